// playground.js CHROMIUM PAGE COMPILER [FLAG...]: plays each scene of the playground with a real pointer and
// keys, checks what its units then do, and compiles the C++ that it offers.
/// <reference path="node.d.ts" />
"use strict";

const { execFileSync } = require("child_process");
const { writeFileSync } = require("fs");
const { pathToFileURL } = require("url");
const { Chromium } = require("./chromium.js");
const armies = require("./playground_armies.js");
const { Player, distance, expect } = require("./playground_player.js");

const [chromium, page, compiler, ...flags] = process.argv.slice(2);
const address = String(pathToFileURL(page));
const browser = new Chromium(chromium, `${page}.profile`);
const player = new Player(browser);

async function testClock() {
  const where = async () => JSON.stringify(await player.darts());
  await player.click("Flock");
  const start = await where();
  await player.waitForFrames(10);
  expect((await where()) !== start, "a scene runs by itself", "no change");
  await browser.press(" ");
  await player.click("Reset");
  const paused = await where();
  await player.waitForFrames(10);
  expect((await where()) === paused, "Space pauses", "a change");
  await player.advance(2);
  const time = await player.run(`return byId("tick-time").textContent;`);
  expect(/\d ms$/.test(time), "the time of a tick is shown", time);
  await player.click("Reset");
  expect((await where()) === paused, "Reset starts again", "another start");

  const [bird] = await player.darts();
  const pixel = await player.run(`
    const { x, y } = playground.camera.toPixels(${bird.x}, ${bird.y});
    return [...byId("picture").getContext("2d").getImageData(x, y, 1, 1).data];`);
  expect(pixel[2] > 100, "a boid is painted where it is", pixel);
}

async function testFlock() {
  const pointer = { x: 0, y: 0 };
  /** @param {string} mood */
  const countNear = async (mood) => {
    await player.click(mood);
    await player.click("Reset");
    await browser.hover((await player.pixels(pointer))[0]);
    await player.advance(6);
    return (await player.darts()).filter((bird) => distance(bird, pointer) < 10).length;
  };
  const [chasing, fleeing] = [await countNear("chase"), await countNear("flee")];
  expect(chasing > 100, "the flock chases the pointer", chasing);
  expect(fleeing === 0, "the flock flees the pointer", fleeing);

  await player.click("Top, m/s", 0);
  await player.advance(2);
  const before = await player.darts();
  await player.advance(0.5);
  const after = await player.darts();
  const farthest = Math.max(...before.slice(0, 100).map((bird) => Math.min(...after.map((one) => distance(one, bird)))));
  expect(farthest > 0.4 && farthest < 0.51, "a slider slows the flock to 1 m/s", farthest);
  expect((await player.code()).includes("settings.top_speed = 1;"), "the C++ follows the slider", await player.code());
}

async function testTurrets() {
  await player.click("Turrets");
  const goal = { x: 60, y: 0 };
  /** The hits on the ship while it flies straight across the field. */
  const countHits = async () => {
    await player.click("Reset");
    await browser.hover((await player.pixels(goal))[0]);
    await player.advance(4.5);
    return (await player.read("Hits"))[0];
  };
  const perfect = await countHits();
  expect(perfect > 25, "perfect guns lead the ship", perfect);
  await player.advance(2);
  const [ship] = await player.darts();
  expect(distance(ship, goal) < 0.5, "the ship flies to the pointer", ship);
  for (const [label, worst] of /** @type {const} */ ([["Accuracy", 0], ["Honing, s", 1], ["Spread, rad", 1]])) {
    await player.click(label, worst);
    const hits = await countHits();
    expect(hits < perfect / 2, `"${label}" at its worst spoils the aim`, hits);
    await player.click(label, 1 - worst);
  }
}

async function testLander() {
  await player.click("Lander");
  await player.click("Genomes a tick", 1);
  await player.advance(2.5);
  const [generation] = await player.read("Generation");
  const [curve] = await player.shapes("path", [0x5fdc9a]);
  expect(generation === 30 && curve.length === 60, "the chart has a point for each of 30 generations", [generation, curve]);
  expect(curve[59] > curve[1] + 15, "the best fitness rises", curve);

  await player.click("Genomes a tick", 0);
  await browser.press("n");
  let landings = 0;
  for (let second = 0; second < 40 && landings < 2; second++) {
    await player.advance(1);
    [landings] = await player.read("Landings");
  }
  expect(landings >= 2, "the pilot that it learnt lands on planets", landings);
}

/** @param {string} scene */
async function testDebugAndCode(scene) {
  await player.click(scene);
  if (scene !== "Lander") await player.click("Reset");
  await player.advance(1);
  const plain = (await player.shapes("path", [])).length;
  await browser.press("d");
  const debug = (await player.shapes("path", [])).length;
  await browser.press("d");
  expect(debug > plain, `D shows the debug drawing of ${scene}`, [plain, debug]);

  // The first stands as it would be pasted. Those for each other choice follow, in namespaces of their own.
  let source = await player.code();
  const choices = await player.run(`return [...document.querySelectorAll("aside .choice button")].map((one) => one.textContent);`);
  for (const [i, choice] of choices.entries()) {
    await player.click(choice);
    source += `namespace choice_${i} {\n${await player.code()}}\n`;
  }
  writeFileSync(`${page}.snippet.cpp`, source);
  execFileSync(compiler, [...flags, `${page}.snippet.cpp`], { stdio: "inherit" });
  console.log(`ok: the C++ of ${scene} compiles`);
}

async function testPhone() {
  await browser.visit("about:blank");
  await browser.setScreen(390, 780, true);
  await browser.visit(address);
  for (const label of ["Pause", "Reset"]) {
    await browser.touch([[await player.find(label)]]);
    await player.waitForFrames(3);
  }
  await armies.testWithFingers(player);
  for (const scene of ["Flock", "Turrets", "Lander", "Armies"]) {
    await player.click(scene);
    const width = await player.run("return document.documentElement.scrollWidth;");
    expect(width <= 390, `${scene} fits a phone's width`, width);
  }
}

async function run() {
  /** @type {unknown[]} */
  const faults = [];
  await browser.openTab();
  browser.listeners.set("Runtime.exceptionThrown", ({ params }) => faults.push(params));
  browser.listeners.set("Network.requestWillBeSent", ({ params: { request: { url } } }) => {
    if (url !== address && !url.startsWith("data:")) faults.push(url);
  });
  await browser.setScreen(1366, 720, false);
  await browser.visit(address);
  await testClock();
  await testFlock();
  await testTurrets();
  await testLander();
  await player.click("Armies");
  await armies.testWithMouse(player);
  for (const scene of ["Armies", "Flock", "Turrets", "Lander"]) await testDebugAndCode(scene);
  await testPhone();
  expect(faults.length === 0, "the page throws nothing and asks for no other file", faults);
  console.log(`Open ${page}`);
  process.exitCode = 0;
}

process.exitCode = 1;
run().catch(console.error).finally(() => browser.close());
