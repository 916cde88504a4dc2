// Drives a headless Chromium through a pipe, with real input events.
/// <reference path="node.d.ts" />
"use strict";

const { spawn } = require("child_process");

/** @typedef {{x: number, y: number}} Pixel */

/** What Chromium calls the keys that can be held. */
const held = { ctrl: 2, shift: 8 };

class Chromium {
  /** @param {string} program @param {string} profile A folder for it. */
  constructor(program, profile) {
    this.process = spawn(
      program,
      ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--disable-component-update",
       "--no-first-run", "--remote-debugging-pipe", `--user-data-dir=${profile}`, "about:blank"],
      { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
    /** @type {Map<number | string, (message: any) => void>} By a command's id, or an event's name. */
    this.listeners = new Map();
    this.lastId = 0;
    /** @type {string | undefined} */
    this.sessionId = undefined;
    let received = "";
    this.process.stdio[4].on("data", (/** @type {object} */ chunk) => {
      const texts = (received + chunk).split("\0");
      received = texts.pop() ?? "";
      for (const message of texts.map((text) => JSON.parse(text))) this.listeners.get(message.id ?? message.method)?.(message);
    });
  }

  /** @param {string} method @param {object} params */
  async send(method, params = {}) {
    const id = ++this.lastId;
    this.process.stdio[3].write(JSON.stringify({ id, method, params, sessionId: this.sessionId }) + "\0");
    const { result, error } = await new Promise((resolve) => this.listeners.set(id, resolve));
    if (error || result.exceptionDetails) throw new Error(`${method}: ${JSON.stringify(error ?? result)}`);
    return result;
  }

  async openTab() {
    const { targetId } = await this.send("Target.createTarget", { url: "about:blank" });
    this.sessionId = (await this.send("Target.attachToTarget", { targetId, flatten: true })).sessionId;
    for (const domain of ["Page", "Runtime", "Network"]) await this.send(`${domain}.enable`);
  }

  /** @param {number} width @param {number} height @param {boolean} isPhone */
  async setScreen(width, height, isPhone) {
    await this.send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: 1, mobile: isPhone });
    await this.send("Emulation.setTouchEmulationEnabled", { enabled: isPhone, maxTouchPoints: 2 });
  }

  /** @param {string} url */
  async visit(url) {
    const loaded = new Promise((resolve) => this.listeners.set("Page.loadEventFired", resolve));
    await this.send("Page.navigate", { url });
    await loaded;
  }

  /** @param {string} expression @returns {Promise<any>} */
  async evaluate(expression) {
    return (await this.send("Runtime.evaluate", { expression, returnByValue: true, awaitPromise: true })).result.value;
  }

  /** @param {Pixel} pixel */
  hover(pixel) {
    return this.send("Input.dispatchMouseEvent", { type: "mouseMoved", ...pixel });
  }

  /**
   * With one pixel it is a click.
   * @param {Pixel[]} pixels @param {"left" | "middle" | "right"} button
   */
  async drag(pixels, button = "left", modifiers = 0) {
    /** @param {string} type @param {Pixel} pixel */
    const mouse = (type, pixel) => this.send("Input.dispatchMouseEvent", { type, ...pixel, button, modifiers, clickCount: 1 });
    await mouse("mousePressed", pixels[0]);
    for (const pixel of pixels.slice(1)) await mouse("mouseMoved", pixel);
    await mouse("mouseReleased", pixels[pixels.length - 1]);
  }

  /** @param {Pixel[][]} moments Where the fingers are at each. */
  async touch(moments) {
    for (const [i, touchPoints] of moments.entries())
      await this.send("Input.dispatchTouchEvent", { type: i === 0 ? "touchStart" : "touchMove", touchPoints });
    await this.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /** @param {string} key */
  async press(key, modifiers = 0) {
    for (const type of ["keyDown", "keyUp"]) await this.send("Input.dispatchKeyEvent", { type, key, modifiers });
  }

  close() {
    this.process.kill();
  }
}

module.exports = { Chromium, held };
