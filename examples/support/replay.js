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
 * @typedef {{pen: number, radius: number, interval: number, points: number[]}} Track
 * @typedef {{focus: number[], height: number, axes: number[][]}} Orbit Its axes point right, up and at the eye.
 * @typedef {CanvasRenderingContext2D} Context
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/**
 * @type {{title: string, low: number[], high: number[], yDown: boolean, notes: string[], styles: Style[],
 *         charts: Chart[], heatMaps: HeatMap[], diagrams: Diagram[], backdrop: Drawing, frames: Frame[],
 *         zRange: number[] | null, tracks: Track[]}}
 */
const data = JSON.parse(byId("data").textContent ?? "");
const dimensions = data.zRange ? 3 : 2;
for (const { points } of data.tracks) {
  for (let i = dimensions; i < points.length; i++) points[i] += points[i - dimensions];
}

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

/** @param {number} time @returns {Drawing} */
function tracksAt(time) {
  const shapes = data.tracks.map(({ pen, radius, interval, points }) => {
    const last = points.length / dimensions - 1, at = Math.min(Math.max(time / interval, 0), last);
    const [from, to] = [Math.floor(at), Math.ceil(at)].map((i) => points.slice(i * dimensions, (i + 1) * dimensions));
    return ["d", pen, ...from.map((value, axis) => value + (to[axis] - value) * (at % 1)), radius];
  });
  return { resolution: data.backdrop.resolution, shapes };
}

/** @type {(a: number[], b: number[], times: number) => number[]} */
const plus = (a, b, times) => a.map((value, axis) => value + b[axis] * times);
/** @type {(a: number[], b: number[]) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/**
 * Right, up and toward an eye that has gone round y by `yaw` and risen by `pitch`.
 * @param {number} yaw @param {number} pitch
 */
function axesOf(yaw, pitch) {
  const [sy, cy, sp, cp] = [Math.sin(yaw), Math.cos(yaw), Math.sin(pitch), Math.cos(pitch)];
  return [[cy, 0, -sy], [-sp * sy, cp, -sp * cy], [cp * sy, sp, cp * cy]];
}

/** How far the eye is from its focus, in heights of the view there. Farther flattens the perspective. */
const eyeDistance = 2;

/**
 * Draws shapes in perspective. Their points are measured from the eye: right, up and ahead.
 * @param {Context} context @param {number} near Anything nearer than this is left out.
 */
function lensOf(context, near) {
  const { clientWidth, clientHeight } = context.canvas, focal = eyeDistance * clientHeight;
  /** @type {(point: number[]) => [number, number]} */
  const project = ([x, y, z]) => [clientWidth / 2 + (focal * x) / z, clientHeight / 2 - (focal * y) / z];
  return {
    /** @param {number[][]} points @param {boolean} filled */
    polygon(points, filled) {
      if (points.some((point) => point[2] < near)) return;
      context.beginPath();
      for (const point of points) context.lineTo(...project(point));
      if (filled) context.fill();
      context.stroke();
    },
    /** @param {number[]} point @param {string} text */
    label(point, text) {
      if (point[2] >= near) context.fillText(text, ...project(point));
    },
    /**
     * Off the axis, a ball's outline is an ellipse.
     * @param {number[]} centre @param {number} radius @param {boolean} filled
     */
    ball([x, y, z], radius, filled) {
      if (z - radius < near) return;
      const squared = z * z - radius * radius, middle = project([x, y, squared / z]);
      const short = Math.max((focal * radius) / Math.sqrt(squared), 1.25);
      context.beginPath();
      context.ellipse(...middle, short * Math.sqrt(1 + (x * x + y * y) / squared), short, Math.atan2(-y, x), 0, 2 * Math.PI);
      if (filled) context.fill();
      else context.stroke();
    },
  };
}

/**
 * The triangles of a cone that points `turn` degrees from x toward y, and `lift` degrees toward z.
 * @param {number[]} centre @param {number} radius @param {number} turn @param {number} lift
 */
function coneOf(centre, radius, turn, lift) {
  const [side, other, ahead] = axesOf((turn * Math.PI) / 180, (lift * Math.PI) / 180).map(([x, y, z]) => [z, x, y]);
  /** @param {number} angle */
  const rim = (angle) =>
    plus(plus(plus(centre, ahead, -0.8 * radius), side, 0.5 * radius * Math.cos(angle)), other, 0.5 * radius * Math.sin(angle));
  return Array.from({ length: 10 }, (_, i) => [plus(centre, ahead, radius), rim((i * Math.PI) / 5), rim(((i + 1) * Math.PI) / 5)]);
}

/**
 * Paints from far to near. A ball is as far as its outline, which orders balls and points correctly.
 * @param {Context} context @param {Drawing[]} drawings @param {Orbit} orbit
 */
function paintSpace(context, drawings, { focus, height, axes }) {
  const distance = eyeDistance * height, lens = lensOf(context, distance / 10);
  /** @param {number[]} point */
  const seen = (point) => {
    const [x, y, z] = axes.map((axis) => dot(plus(point, focus, -1), axis));
    return [x, y, distance - z];
  };
  /** @type {{order: number, style: Style, fade: number, draw: () => void}[]} */
  const items = [];
  for (const { resolution, shapes } of drawings) {
    for (const [kind, pen, ...numbers] of shapes) {
      const style = data.styles[pen];
      /** @param {number} i */
      const at = (i) => numbers.slice(i, i + 3).map((value) => value * resolution);
      /** @param {number[]} point @param {number} radius @param {() => void} draw */
      const add = (point, radius, draw) => {
        const order = dot(point, point) - radius * radius;
        // What lies far behind the focus is dimmed, and what hides it is seen through.
        const hides = order < distance * distance && Math.hypot(point[0], point[1]) < radius;
        items.push({ order, style, draw, fade: hides ? 0.45 : Math.min(Math.max(distance / point[2], 0.4), 1) });
      };
      /** @param {number[][]} corners @param {boolean} filled */
      const addPolygon = (corners, filled) => {
        const points = corners.map(seen);
        add(points[0], 0, () => lens.polygon(points, filled));
      };
      const stride = kind === "p" ? 3 : kind === "d" || kind === "t" ? 4 : 6;
      for (let i = 0; i < numbers.length; i += stride) {
        const point = seen(at(i)), radius = numbers[i + 3] * resolution;
        if (kind === "d") add(point, radius, () => lens.ball(point, radius, style.filled));
        if (kind === "t") items.push({ order: 0, style, fade: 1, draw: () => lens.label(point, numbers[i + 3]) });
        if ((kind === "l" || kind === "p") && i + 3 < numbers.length) addPolygon([at(i), at(i + 3)], false);
        if (kind === "a") {
          const size = Math.max(radius, (4 * height) / context.canvas.clientHeight);
          for (const face of coneOf(at(i), size, numbers[i + 4], numbers[i + 5])) addPolygon(face, true);
        }
      }
    }
  }
  for (const { style, fade, draw } of items.sort((a, b) => b.order - a.order)) {
    context.fillStyle = context.strokeStyle = style.colour;
    context.globalAlpha = style.opacity * fade;
    draw();
  }
}

// This file is compiled in as a raw string, and MSVC takes 16 kB at most, so it is cut in two here: )page" R"page(

/**
 * How the viewer has moved the camera. `drag` is in pixels, and `follow` is a frame's camera.
 * @typedef {{paint: (context: Context, drawings: Drawing[], follow: number[] | undefined, zoom: number) => void,
 *            drag: (right: number, down: number, pans: boolean) => void}} View
 */

/** @returns {View} */
function flatView() {
  const flip = data.yDown ? 1 : -1;
  let panX = 0, panY = 0, scale = 1;
  return {
    paint(context, drawings, follow, zoom) {
      const camera = follow
        ? { x: follow[0], y: follow[1], scale: context.canvas.clientHeight / follow[2] }
        : cameraOver(context.canvas, data, flip);
      scale = camera.scale * zoom;
      for (const drawing of drawings) paint(context, drawing, { x: camera.x + panX, y: camera.y + panY, scale, flip });
    },
    drag(right, down) {
      panX -= right / scale;
      panY -= (down / scale) * flip;
    },
  };
}

/** @param {number[]} zRange @returns {View} */
function spaceView(zRange) {
  const low = [...data.low, zRange[0]], size = plus([...data.high, zRange[1]], low, -1);
  const radiansPerPixel = Math.PI / 400;
  let yaw = 0, pitch = 0, pan = [0, 0, 0], scale = 1;
  return {
    paint(context, drawings, follow, zoom) {
      const { clientWidth, clientHeight } = context.canvas;
      const height = (follow ? follow[2] : Math.hypot(...size) * Math.max(clientHeight / clientWidth, 1)) / zoom;
      const centre = follow ? [follow[0], follow[1], follow[3]] : plus(low, size, 0.5);
      scale = clientHeight / height;
      paintSpace(context, drawings, { focus: plus(centre, pan, 1), height, axes: axesOf(yaw, pitch) });
    },
    drag(right, down, pans) {
      if (pans) {
        const axes = axesOf(yaw, pitch);
        pan = plus(plus(pan, axes[0], -right / scale), axes[1], down / scale);
      } else {
        yaw -= right * radiansPerPixel;
        pitch = Math.min(Math.max(pitch + down * radiansPerPixel, -Math.PI / 2), Math.PI / 2);
      }
    },
  };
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
  const freshView = () => (data.zRange ? spaceView(data.zRange) : flatView());
  let view = freshView(), zoom = 1, lastTick = 0;
  /** @type {number[] | null} Where the pointer was, during a drag. */
  let grip = null;

  function draw() {
    const next = frames.findIndex((frame) => frame.time > time);
    const frame = frames[next < 0 ? frames.length - 1 : Math.max(next - 1, 0)];
    const follow = byId("follow").checked ? frame.camera : undefined;
    view.paint(prepare(canvas), [data.backdrop, tracksAt(frame.time), frame], follow, zoom);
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
  on(byId("follow"), "change", () => ([view, zoom] = [freshView(), 1]));
  on(canvas, "dblclick", () => ([view, zoom] = [freshView(), 1]));
  on(canvas, "wheel", (event) => {
    event.preventDefault();
    zoom = Math.min(Math.max(zoom * Math.exp(-event.deltaY / 500), 0.25), 64);
  });
  on(canvas, "pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    grip = [event.clientX, event.clientY];
  });
  on(canvas, "lostpointercapture", () => (grip = null));
  canvas.addEventListener("pointermove", (event) => {
    if (!grip || !event.isPrimary) return;
    view.drag(event.clientX - grip[0], event.clientY - grip[1], event.shiftKey);
    grip = [event.clientX, event.clientY];
    draw();
  });
  addEventListener("resize", draw);

  Object.assign(byId("scrub"), { min: start, max: end });
  byId("following").hidden = !frames.some((frame) => frame.camera);
  byId("follow").checked = address.get("follow") !== "0";
  if (data.zRange) canvas.title = "Drag to turn, Shift-drag to pan, scroll to zoom, double-click to reset";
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
