// Commands the playground's blue army with a mouse and keys, and with fingers.
"use strict";

const { held } = require("./chromium.js");
const { distance, expect, middleOf } = require("./playground_player.js");

/** @typedef {import("./playground_player.js").Player} Player @typedef {{x: number, y: number}} Point */

/** @param {number} x @param {number} y */
const at = (x, y) => ({ x, y });
/** @param {Player} player */
const blues = (player) => player.darts(0x4da6ff, 0x8fe3ff);
/** @param {Player} player */
const reds = (player) => player.darts(0xff6b5e, 0xffc2b0);
/** @param {Player} player */
const selected = (player) => player.darts(0xe8edf3);
/**
 * The first is the northern one of the front line.
 * @param {Player} player
 */
const company = async (player, index = 0) => (await blues(player)).slice(32 * index, 32 * (index + 1));

/** @param {Point[]} points */
function boxRound(points) {
  const xs = points.map(({ x }) => x), ys = points.map(({ y }) => y);
  return [at(Math.min(...xs) - 1, Math.min(...ys) - 1), at(Math.max(...xs) + 1, Math.max(...ys) + 1)];
}

/**
 * Lets the armies take their places, and selects the first company.
 * @param {Player} player
 */
async function begin(player) {
  await player.click("Reset");
  await player.advance(5);
  await player.drag(boxRound(await company(player)));
}

/**
 * Where the middle of the first company is, four times a second.
 * @param {Player} player @param {number} seconds
 */
async function follow(player, seconds) {
  const track = [];
  for (let i = 0; i < 4 * seconds; i++) {
    await player.advance(0.25);
    track.push(middleOf(await company(player)));
  }
  return { track, end: track[track.length - 1] };
}

/** @param {Player} player */
async function testSelecting(player) {
  await begin(player);
  const first = await company(player);
  expect(JSON.stringify(await selected(player)) === JSON.stringify(first), "a drag selects what it encloses", await selected(player));
  await player.drag(boxRound(await company(player, 2)), "left", held.ctrl);
  const countSelected = async () => (await selected(player)).length;
  expect((await countSelected()) === 64, "Ctrl adds to the selection", await countSelected());
  await player.browser.press("g");
  await player.drag([first[0]]);
  expect((await countSelected()) === 64, "after G, a click on one unit selects both companies", await countSelected());
  await player.browser.press("G", held.shift);
  await player.drag([first[0]]);
  expect((await countSelected()) === 1, "after Shift+G, it selects that unit", await countSelected());

  await player.drag([at(45, 60)], "right");
  await player.advance(8);
  const [loose, other] = await company(player);
  expect(distance(loose, at(45, 60)) < 1 && distance(other, first[1]) < 1, "that unit moves alone", [loose, other]);
}

/** @param {Player} player */
async function testOrders(player) {
  await begin(player);
  const bystanders = middleOf(await company(player, 2));
  await player.drag([at(44, 60)], "right");
  await player.drag([at(44, 32)], "right", held.shift);
  const { track, end } = await follow(player, 22);
  expect(track.some((point) => distance(point, at(44, 60)) < 4), "a right-click moves the selected units", track);
  expect(distance(end, at(44, 32)) < 4, "Shift queues the next move", end);
  expect(distance(middleOf(await company(player, 2)), bystanders) < 0.5, "the others stay", await company(player, 2));

  await player.drag([at(46, 58), at(46, 35), at(46, 12)], "right");
  await player.advance(15);
  const [low, high] = boxRound(await company(player));
  expect(low.x > 44 && high.x < 48 && low.y < 14 && high.y > 56, "they form on a dragged line", [low, high]);

  await player.drag([at(42, 34)], "right");
  await player.click("circle");
  await player.advance(18);
  const ring = await company(player), radii = ring.map((unit) => distance(unit, middleOf(ring)));
  expect(Math.min(...radii) > 4 && Math.max(...radii) - Math.min(...radii) < 1, "the layout becomes a circle", radii);
  await player.click("ranks");
}

/** @param {Player} player */
async function testFighting(player) {
  await begin(player);
  await player.click("focus");
  await player.click("overrun");
  await player.drag([(await company(player, 1))[0]]);
  expect((await player.code()).includes("Behaviour::advance_and_hold"), "another group keeps its behaviour", await player.code());
  await player.drag([(await company(player))[0]]);
  expect(/::focus;\s.*::overrun;/.test(await player.code()), "a group takes the chosen targets and behaviour", await player.code());

  const before = await reds(player);
  await player.drag([before[0]], "right");
  await player.advance(30);
  expect((await reds(player)).length < before.length, "a right-click on an enemy attacks", (await reds(player)).length);
  await player.click("nearby");
  await player.click("advance and hold");
}

/** @param {Player} player */
async function testWalls(player) {
  /** @param {number} x */
  const widestSwing = async (x) => {
    await player.click("order");
    await player.drag([at(x, 50)]);
    const { track, end } = await follow(player, 18);
    expect(distance(end, at(x, 50)) < 4, `they arrive at x = ${x}`, end);
    return Math.max(...track.map(({ y }) => Math.abs(y - 50)));
  };
  await begin(player);
  const wall = [at(40, 41), at(40, 59)];
  await player.click("wall");
  await player.drag(wall);
  const round = await widestSwing(49);
  expect(round > 7, "they went round the wall", round);
  await player.click("erase");
  await player.drag(wall);
  const straight = await widestSwing(33);
  expect(straight < 3, "they went straight once it was erased", straight);
  await player.click("select");
}

/** @param {Player} player */
async function testView(player) {
  await begin(player);
  const marks = [at(30, 30), at(40, 30)], before = await player.pixels(...marks);
  await player.browser.send("Input.dispatchMouseEvent", { type: "mouseWheel", ...before[0], deltaX: 0, deltaY: -120 });
  await player.waitForFrames(3);
  const zoomed = await player.pixels(...marks);
  const growth = distance(zoomed[0], zoomed[1]) / distance(before[0], before[1]);
  expect(growth > 1.2 && distance(zoomed[0], before[0]) < 2, "the wheel zooms in on the pointer", zoomed);
  await player.browser.drag([at(500, 400), at(560, 370)], "middle");
  const [panned] = await player.pixels(marks[0]);
  expect(distance(panned, at(zoomed[0].x + 60, zoomed[0].y - 30)) < 2, "the middle button pans", panned);
  const second = await company(player, 1);
  await player.drag([second[0]]);
  expect(distance(middleOf(await selected(player)), middleOf(second)) === 0, "a click still hits", await selected(player));

  await player.click("Units a side", 1);
  await player.advance(0.5);
  expect((await blues(player)).length === 2048, "the slider sets the number of units", (await blues(player)).length);
  await player.click("Units a side", 0);
}

/** @param {Player} player */
async function testWithMouse(player) {
  for (const test of [testSelecting, testOrders, testFighting, testWalls, testView]) await test(player);
}

/** @param {Player} player */
async function testWithFingers(player) {
  const { browser } = player;
  await player.advance(5);
  await browser.touch((await player.pixels(...boxRound(await company(player)))).map((pixel) => [pixel]));
  expect((await selected(player)).length === 32, "a finger selects", (await selected(player)).length);
  await browser.touch([[await player.find("order")]]);
  await player.waitForFrames(3);
  await browser.touch([await player.pixels(at(44, 58))]);

  const marks = [at(30, 30), at(40, 30)], before = await player.pixels(...marks);
  await browser.touch([40, 60, 80].map((half) => [at(195 - half, 400), at(195 + half, 400)]));
  const after = await player.pixels(...marks);
  const growth = distance(after[0], after[1]) / distance(before[0], before[1]);
  expect(Math.abs(growth - 2) < 0.05, "two fingers zoom", growth);
  const { end } = await follow(player, 8);
  expect(distance(end, at(44, 58)) < 4, "a tap gives an order, and a pinch gives none", end);
}

module.exports = { testWithFingers, testWithMouse };
