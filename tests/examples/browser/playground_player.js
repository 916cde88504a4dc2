// Plays the playground: finds its controls on the screen, and reads where things are from what it draws.
"use strict";

/** @typedef {import("./chromium.js").Chromium} Chromium @typedef {{x: number, y: number}} Point */

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Point[]} points */
const middleOf = (points) => ({
  x: points.reduce((sum, { x }) => sum + x, 0) / points.length,
  y: points.reduce((sum, { y }) => sum + y, 0) / points.length,
});

/** @param {boolean} isTrue @param {string} what @param {unknown} found */
function expect(isTrue, what, found) {
  if (!isTrue) throw new Error(`Expected that ${what}, but found ${JSON.stringify(found)}`);
  console.log(`ok: ${what}`);
}

class Player {
  /** @param {Chromium} browser */
  constructor(browser) {
    this.browser = browser;
  }

  /**
   * Runs statements in the page, where `playground` is that of main.js.
   * @param {string} statements
   */
  run(statements) {
    return this.browser.evaluate(`started.then(async (playground) => { ${statements} })`);
  }

  /** @param {number} count */
  waitForFrames(count) {
    return this.run(`for (let i = 0; i < ${count}; i++) await new Promise(requestAnimationFrame);`);
  }

  /**
   * Moves a paused scene on, so that no result depends on the speed of the machine.
   * @param {number} seconds
   */
  async advance(seconds) {
    const refusal = await this.run(`
      for (let i = 0; i < ${Math.round(60 * seconds)}; i++) playground.tick();
      playground.showControls();
      return byId("refusal").textContent;`);
    if (refusal) throw new Error(refusal);
  }

  /**
   * The values of each shape of this command in one of these colours, in the order drawn.
   * @param {"dart" | "path" | "circle"} command @param {number[]} colours @returns {Promise<number[][]>}
   */
  shapes(command, colours) {
    return this.run(`
      const numbers = playground.drawing(), found = [];
      let colour = 0;
      forEachCommand(numbers, (command, first, end) => {
        if (command === Command.ink) colour = numbers[first];
        if (command === Command.${command} && (${colours.length === 0} || [${colours}].includes(colour)))
          found.push([...numbers.subarray(first, end)]);
      });
      return found;`);
  }

  /**
   * Of any colour if none is given.
   * @param {number[]} colours
   */
  async darts(...colours) {
    return (await this.shapes("dart", colours)).map(([x, y]) => ({ x, y }));
  }

  /**
   * Where points of the scene are on the screen.
   * @param {Point[]} points @returns {Promise<Point[]>}
   */
  pixels(...points) {
    return this.run(`
      scrollTo(0, 0);
      const box = byId("picture").getBoundingClientRect();
      return ${JSON.stringify(points)}.map(({ x, y }) => playground.camera.toPixels(x, y))
        .map(({ x, y }) => ({ x: box.x + x, y: box.y + y }));`);
  }

  /** @param {Point[]} points @param {"left" | "middle" | "right"} button */
  async drag(points, button = "left", modifiers = 0) {
    await this.browser.drag(await this.pixels(...points), button, modifiers);
  }

  /**
   * Scrolls to a button, a tab or a slider, and gives the pixel at this share of its width.
   * @param {string} label @returns {Promise<Point>}
   */
  find(label, share = 0.5) {
    return this.run(`
      const row = [...document.querySelectorAll("button, nav a, .slider")].find((one) => one.firstChild.textContent === "${label}");
      const element = row.querySelector("input") ?? row;
      element.scrollIntoView({ block: "nearest" });
      const box = element.getBoundingClientRect();
      return { x: box.x + 1 + (box.width - 2) * ${share}, y: box.y + box.height / 2 };`);
  }

  /** @param {string} label */
  async click(label, share = 0.5) {
    await this.browser.drag([await this.find(label, share)]);
    await this.waitForFrames(2);
  }

  /**
   * The numbers in a readout.
   * @param {string} label @returns {Promise<number[]>}
   */
  read(label) {
    return this.run(`
      const row = [...document.querySelectorAll(".readout, .slider")].find((one) => one.firstChild.textContent === "${label}");
      return row.lastChild.textContent.match(/[\\d.]+/g).map(Number);`);
  }

  /** @returns {Promise<string>} */
  code() {
    return this.run(`return byId("code").textContent;`);
  }
}

module.exports = { Player, distance, expect, middleOf };
