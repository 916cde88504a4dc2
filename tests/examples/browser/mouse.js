// mouse.js CHROMIUM SCENES FOLDER: opens the pages that the SCENES program writes, moves a real pointer over
// them, and finds the balls in the canvas's pixels.
/// <reference path="node.d.ts" />
"use strict";

const { execFileSync } = require("child_process");
const { mkdirSync } = require("fs");
const { pathToFileURL } = require("url");
const { Chromium, held } = require("./chromium.js");
const [chromium, scenes, folder] = process.argv.slice(2);

mkdirSync(folder, { recursive: true });
execFileSync(scenes, { cwd: folder });
const browser = new Chromium(chromium, `${folder}/profile`);

/** @param {string} page */
const visit = (page) => browser.visit(pathToFileURL(`${folder}/${page}`) + "#t=1.5");

/** Runs in the page. Each ball's middle, right and up from the canvas's middle, or null if it is hidden. */
function findBalls() {
  const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("scene"));
  const { width, height } = canvas;
  const pixels = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")).getImageData(0, 0, width, height).data;
  const [red, green, blue] = [0, 1, 2].map((channel) => {
    let count = 0, x = 0, y = 0;
    for (let i = 0; i < width * height; i++) {
      // The strongest colour counts, since a near ball lets a far one show through.
      const isBall = pixels[4 * i + 3] > 50 && [0, 1, 2].every((other) => pixels[4 * i + channel] >= pixels[4 * i + other]);
      if (isBall) [count, x, y] = [count + 1, x + (i % width) + 0.5, y + Math.floor(i / width) + 0.5];
    }
    return count > 0 ? [x / count - width / 2, height / 2 - y / count] : null;
  });
  return { red, green, blue, height };
}

/** @returns {Promise<ReturnType<typeof findBalls>>} */
const look = () => browser.evaluate(`(${findBalls})()`);

/** @param {string} what @param {"red" | "green" | "blue"} ball @param {number[] | null} expected */
async function expectBall(what, ball, expected) {
  const found = (await look())[ball];
  const isRight = found && expected ? Math.hypot(found[0] - expected[0], found[1] - expected[1]) < 1.5 : found === expected;
  if (!isRight) throw new Error(`${what}: the ${ball} ball should be at ${expected}, but is at ${found}`);
}

/**
 * A pixel this far from where every gesture starts.
 * @param {number} right @param {number} down
 */
const pixel = (right, down) => ({ x: 400 + right, y: 300 + down });

/** @param {number} right @param {number} down */
const drag = (right, down, modifiers = 0) =>
  browser.drag([0, 0.5, 1].map((share) => pixel(right * share, down * share)), "left", modifiers);

async function doubleClick() {
  for (const type of ["mousePressed", "mouseReleased"])
    await browser.send("Input.dispatchMouseEvent", { type, ...pixel(0, 0), button: "left", clickCount: 2 });
}

async function testSpace() {
  await visit("space.html");
  // The view is as high as the world's diagonal, and the red ball is half way from 20 to 80.
  const fifty = (50 * (await look()).height) / (200 * Math.sqrt(3));
  await expectBall("at first", "red", [fifty, 0]);
  await expectBall("at first", "green", [0, 0]);
  await drag(200, 0);
  await expectBall("a quarter turn right", "green", [fifty, 0]);
  await expectBall("a quarter turn right", "blue", [-fifty, 0]);
  await browser.hover(pixel(30, 70));
  await expectBall("with no button held", "green", [fifty, 0]);
  await drag(200, 0);
  await expectBall("a half turn", "red", [-fifty, 0]);
  await doubleClick();
  await expectBall("after a double click", "red", [fifty, 0]);
  await drag(0, 40, held.shift);
  await expectBall("panned", "red", [fifty, -40]);
  await expectBall("behind the green one", "blue", null);
  await doubleClick();
  await drag(0, 450); // Past the canvas's edge, and past straight down.
  await expectBall("from above", "green", [0, -fifty]);
  await drag(30, 20, held.shift);
  await expectBall("panned from above", "green", [30, -fifty - 20]);
}

async function testFlat() {
  await visit("flat.html");
  const fifty = (50 * 0.98 * (await look()).height) / 200;
  await expectBall("flat", "red", [fifty, 0]);
  await drag(40, 25);
  await expectBall("flat and dragged", "red", [fifty + 40, -25]);
  await expectBall("flat and dragged", "blue", [40, -25]);
}

async function run() {
  await browser.openTab();
  await browser.setScreen(1000, 900, false);
  await testSpace();
  await testFlat();
  console.log("The mouse turns the 3D replay, and pans the flat one");
  process.exitCode = 0;
}

process.exitCode = 1;
run().catch(console.error).finally(() => browser.close());
