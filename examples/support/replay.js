// Plays what replay.cpp recorded. An address ending in #t=12 opens paused at 12 seconds; &follow=0 shows the
// whole world.
"use strict";

/**
 * @typedef {{name: string, colour: string, opacity: number, filled: boolean}} Style
 * @typedef {{resolution: number, shapes: any[][]}} Drawing
 * @typedef {Drawing & {time: number, caption: string, camera?: number[]}} Frame
 * @typedef {Drawing & {title: string, low: number[], high: number[]}} Diagram
 * @typedef {{name: string, colour: string, points: number[][]}} Series
 * @typedef {{title: string, xLabel: string, yLabel: string, logarithmic: boolean, series: Series[]}} Chart
 * @typedef {{title: string, rows: string[], columns: string[], values: number[]}} HeatMap
 * @typedef {{x: number, y: number, scale: number, flip: number}} Camera
 * @typedef {CanvasRenderingContext2D} Context
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/**
 * @type {{title: string, low: number[], high: number[], yDown: boolean, notes: string[], styles: Style[],
 *         charts: Chart[], heatMaps: HeatMap[], diagrams: Diagram[], backdrop: Drawing, frames: Frame[]}}
 */
const data = JSON.parse(byId("data").textContent ?? "");

/** @param {Element} parent @param {string} tag @param {string} text */
function append(parent, tag, text = "") {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = text;
  return child;
}

/**
 * Matches a canvas to its size on screen, and clears it.
 * @param {HTMLCanvasElement} canvas
 */
function prepare(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const context = /** @type {Context} */ (canvas.getContext("2d"));
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = "13px system-ui, sans-serif";
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.lineJoin = "round";
  context.lineWidth = 1.25;
  return context;
}

/** @param {HTMLCanvasElement} canvas @param {{low: number[], high: number[]}} box @param {number} flip */
function cameraOver(canvas, { low, high }, flip) {
  const scale = 0.98 * Math.min(canvas.clientWidth / (high[0] - low[0]), canvas.clientHeight / (high[1] - low[1]));
  return { x: (low[0] + high[0]) / 2, y: (low[1] + high[1]) / 2, scale, flip };
}

/** @param {Context} context @param {Drawing} drawing @param {Camera} camera */
function paint(context, drawing, camera) {
  const step = drawing.resolution * camera.scale;
  const originX = context.canvas.clientWidth / 2 - camera.x * camera.scale;
  const originY = context.canvas.clientHeight / 2 - camera.y * camera.scale * camera.flip;
  for (const [kind, pen, ...numbers] of drawing.shapes) {
    const style = data.styles[pen];
    const stride = kind === "p" ? 2 : kind === "d" || kind === "t" ? 3 : 4;
    const marks = new Path2D();
    context.fillStyle = context.strokeStyle = style.colour;
    context.globalAlpha = style.opacity;
    context.beginPath();
    for (let i = 0; i < numbers.length; i += stride) {
      const x = originX + numbers[i] * step, y = originY + numbers[i + 1] * step * camera.flip;
      const endX = originX + numbers[i + 2] * step, endY = originY + numbers[i + 3] * step * camera.flip;
      const radius = Math.max(numbers[i + 2] * step, kind === "a" ? 3 : 1.25);
      const angle = (numbers[i + 3] * camera.flip * Math.PI) / 180;
      /** @type {(turn: number, share: number) => [number, number]} */
      const rim = (turn, share) =>
        [x + share * radius * Math.cos(angle + turn), y + share * radius * Math.sin(angle + turn)];
      if (kind === "t") context.fillText(numbers[i + 2], x, y);
      if (kind === "p") context.lineTo(x, y);
      if (kind === "b") context.rect(x, y, endX - x, endY - y);
      if (kind === "l") {
        context.moveTo(x, y);
        context.lineTo(endX, endY);
      }
      if (kind === "d" || kind === "u") {
        context.moveTo(x + radius, y);
        context.arc(x, y, radius, 0, 2 * Math.PI);
      }
      if (kind === "u" && radius > 2.5) {
        marks.moveTo(x, y);
        marks.lineTo(...rim(0, 1));
      }
      if (kind === "a") {
        context.moveTo(...rim(0, 1));
        for (const [turn, share] of [[2.5, 1], [Math.PI, 0.4], [-2.5, 1], [0, 1]]) context.lineTo(...rim(turn, share));
      }
    }
    if (style.filled && kind !== "l" && kind !== "p") {
      context.fill();
      context.strokeStyle = "#0c0e12";
    } else {
      context.stroke();
    }
    context.stroke(marks);
  }
}

/** @param {Element} parent @param {{name: string, colour: string, filled?: boolean, opacity?: number}[]} entries */
function fillLegend(parent, entries) {
  parent.className = "legend";
  for (const entry of entries.filter(({ name }) => name)) {
    const item = append(parent, "span");
    const swatch = append(item, "span");
    swatch.className = "swatch";
    swatch.style.borderColor = entry.colour;
    swatch.style.opacity = String(Math.max(entry.opacity ?? 1, 0.4));
    if (entry.filled !== false) swatch.style.background = entry.colour;
    item.append(entry.name);
  }
}

function startPlayer() {
  const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("scene"));
  const { frames } = data;
  const start = frames[0].time, end = frames[frames.length - 1].time;
  const address = new URLSearchParams(location.hash.slice(1));
  let time = Math.min(Number(address.get("t")) || start, end), playing = !address.has("t");
  let zoom = 1, panX = 0, panY = 0, scale = 1, lastTick = 0;
  const flip = data.yDown ? 1 : -1;

  function draw() {
    const next = frames.findIndex((frame) => frame.time > time);
    const frame = frames[next < 0 ? frames.length - 1 : Math.max(next - 1, 0)];
    const camera = cameraOver(canvas, data, flip);
    if (frame.camera && byId("follow").checked) {
      Object.assign(camera, { x: frame.camera[0], y: frame.camera[1], scale: canvas.clientHeight / frame.camera[2] });
    }
    scale = camera.scale * zoom;
    const context = prepare(canvas);
    for (const drawing of [data.backdrop, frame]) {
      paint(context, drawing, { x: camera.x + panX, y: camera.y + panY, scale, flip });
    }
    byId("scrub").value = String(time);
    byId("clock").textContent = `${time.toFixed(1)} / ${end.toFixed(1)} s`;
    byId("caption").textContent = frame.caption;
    byId("play").textContent = playing ? "Pause" : "Play";
  }

  /** @param {number} now */
  function tick(now) {
    if (playing) {
      time = Math.min(time + Math.min((now - lastTick) / 1000, 0.1) * Number(byId("speed").value), end);
      playing = time < end;
      draw();
    }
    lastTick = now;
    requestAnimationFrame(tick);
  }

  /** @param {EventTarget} target @param {string} name @param {(event: any) => void} change */
  const on = (target, name, change) => target.addEventListener(name, (event) => (change(event), draw()));
  on(byId("play"), "click", () => {
    if (time >= end) time = start;
    playing = !playing;
  });
  on(byId("scrub"), "input", () => (time = Number(byId("scrub").value)));
  on(byId("follow"), "change", () => ([zoom, panX, panY] = [1, 0, 0]));
  on(canvas, "dblclick", () => ([zoom, panX, panY] = [1, 0, 0]));
  on(canvas, "wheel", (event) => {
    event.preventDefault();
    zoom = Math.min(Math.max(zoom * Math.exp(-event.deltaY / 500), 0.25), 64);
  });
  on(canvas, "pointermove", (event) => {
    if (event.buttons !== 1) return;
    panX -= event.movementX / scale;
    panY -= (event.movementY / scale) * flip;
  });
  addEventListener("resize", draw);

  Object.assign(byId("scrub"), { min: start, max: end });
  byId("following").hidden = !frames.some((frame) => frame.camera);
  byId("follow").checked = address.get("follow") !== "0";
  fillLegend(byId("legend"), data.styles);
  draw();
  requestAnimationFrame(tick);
}

/**
 * Round values that span `values`.
 * @param {number[]} values @param {number} leastStep
 */
function ticksOver(values, leastStep) {
  const low = values.reduce((a, b) => Math.min(a, b)), high = values.reduce((a, b) => Math.max(a, b));
  const rough = (high - low || 1) / 6, power = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(([1, 2, 5].find((factor) => factor * power >= rough) ?? 10) * power, leastStep);
  const first = Math.floor(low / step), count = Math.max(Math.ceil(high / step) - first, 1);
  return Array.from({ length: count + 1 }, (_, i) => Number(((first + i) * step).toPrecision(6)));
}

/** @param {Context} context @param {Chart} chart */
function plot(context, chart) {
  const lines = chart.series.map(({ points }) =>
    points
      .map(([x, y]) => [x, chart.logarithmic ? Math.log10(y) : y])
      .filter((point) => point.every(Number.isFinite)));
  if (lines.flat().length === 0) return;
  const xs = ticksOver(lines.flat().map(([x]) => x), 0);
  const ys = ticksOver(lines.flat().map(([, y]) => y), chart.logarithmic ? 1 : 0);
  const left = 70, top = 34, right = context.canvas.clientWidth - 30, bottom = context.canvas.clientHeight - 48;
  /** @type {(ticks: number[], value: number, from: number, to: number) => number} */
  const place = (ticks, value, from, to) =>
    from + ((value - ticks[0]) / (ticks[ticks.length - 1] - ticks[0])) * (to - from);

  context.fillStyle = "#9aa5b1";
  context.strokeStyle = "#262c35";
  for (const x of xs) context.fillText(String(x), place(xs, x, left, right), bottom + 14);
  for (const y of ys) {
    context.strokeRect(left, place(ys, y, bottom, top), right - left, 0);
    context.fillText(chart.logarithmic ? `1e${y}` : String(y), left - 30, place(ys, y, bottom, top));
  }
  context.fillText(chart.xLabel, (left + right) / 2, bottom + 34);
  context.textAlign = "left";
  context.fillText(chart.yLabel, 12, 14);
  context.lineWidth = 2;
  lines.forEach((points, index) => {
    context.strokeStyle = chart.series[index].colour;
    context.beginPath();
    for (const [x, y] of points) context.lineTo(place(xs, x, left, right), place(ys, y, bottom, top));
    context.stroke();
  });
}

/** @param {string} title */
function addPanel(title) {
  const panel = append(byId("panels"), "section");
  append(panel, "h2", title);
  return panel;
}

/** @param {string} title @param {(context: Context) => void} draw */
function addCanvasPanel(title, draw) {
  const panel = addPanel(title);
  const canvas = /** @type {HTMLCanvasElement} */ (append(panel, "canvas"));
  new ResizeObserver(() => draw(prepare(canvas))).observe(canvas);
  return panel;
}

/** @param {HeatMap} map */
function addHeatMap(map) {
  const table = append(addPanel(map.title), "table");
  const head = append(table, "tr");
  for (const name of ["", ...map.columns]) {
    const cell = append(head, "th");
    cell.setAttribute("scope", "col");
    append(cell, "span", name);
  }
  map.rows.forEach((name, row) => {
    const line = append(table, "tr");
    append(line, "th", name);
    map.columns.forEach((_, column) => {
      const share = map.values[row * map.columns.length + column];
      const cell = append(line, "td", (100 * share).toFixed(0));
      cell.style.background = `hsl(${share > 0.5 ? 208 : 26} ${170 * Math.abs(share - 0.5)}% ${17 + 42 * Math.abs(share - 0.5)}%)`;
    });
  });
}

document.title = byId("title").textContent = data.title;
for (const note of data.notes) append(byId("notes"), "p", note);
if (data.frames.length > 0) startPlayer();
else byId("player").hidden = true;
data.heatMaps.forEach(addHeatMap);
for (const chart of data.charts) {
  fillLegend(append(addCanvasPanel(chart.title, (context) => plot(context, chart)), "div"), chart.series);
}
for (const diagram of data.diagrams) {
  addCanvasPanel(diagram.title, (context) => paint(context, diagram, cameraOver(context.canvas, diagram, -1)));
}
