// Paints the commands that canvas.hpp lists.

const Command = { picture: 0, ink: 1, circle: 2, dart: 3, path: 4, label: 5 };
/** Browsers are slow to fill one path of thousands of darts or circles. */
const mostInBatch = 32;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @template {keyof HTMLElementTagNameMap} Tag @param {Element} parent @param {Tag} tag */
function append(parent, tag, text = "", className = "") {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = text;
  child.className = className;
  return child;
}

/** @param {Float32Array} numbers @param {(command: number, first: number, end: number) => void} visit */
function forEachCommand(numbers, visit) {
  for (let at = 0; at < numbers.length; at += 2 + numbers[at + 1]) visit(numbers[at], at + 2, at + 2 + numbers[at + 1]);
}

/** One canvas. Shapes of one ink are painted together, which is quicker and leaves no seams between them. */
class Picture {
  /** @param {HTMLCanvasElement} canvas @param {Camera} camera */
  constructor(canvas, camera) {
    this.canvas = canvas;
    this.camera = camera;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.ink = { rgb: 0, opacity: 0, width: 0 };
    this.unpainted = 0;
  }

  /** @param {Point} low @param {Point} high */
  begin(low, high) {
    const { canvas, context } = this;
    const width = Math.round(canvas.clientWidth * devicePixelRatio), height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, canvas.clientWidth + 1, canvas.clientHeight + 1);
    Object.assign(context, { font: "11px system-ui, sans-serif", textBaseline: "middle", lineCap: "round", lineJoin: "round" });
    this.camera.frame(low, high, canvas.clientWidth, canvas.clientHeight);
  }

  flush() {
    if (this.unpainted === 0) return;
    const { context, ink } = this;
    if (ink.width > 0) context.stroke();
    else context.fill();
    context.beginPath();
    this.unpainted = 0;
  }

  /**
   * A `width` of 0 fills.
   * @param {number} rgb @param {number} opacity @param {number} width
   */
  setInk(rgb, opacity, width) {
    if (rgb === this.ink.rgb && opacity === this.ink.opacity && width === this.ink.width) return;
    this.flush();
    this.ink = { rgb, opacity, width };
  }

  /** Call it before each shape. */
  useInk(batchSize = Infinity) {
    if (this.unpainted >= batchSize) this.flush();
    if (this.unpainted++ > 0) return;
    const { context, ink } = this;
    context.fillStyle = context.strokeStyle = `rgba(${ink.rgb >> 16},${(ink.rgb >> 8) & 255},${ink.rgb & 255},${ink.opacity})`;
    if (ink.width > 0) context.lineWidth = ink.width;
  }

  /** @param {Point} centre @param {number} radius */
  circle({ x, y }, radius) {
    this.useInk(mostInBatch);
    this.context.moveTo(x + radius, y);
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
  }

  /** @param {Point} middle @param {Point} tip */
  dart({ x, y }, tip) {
    const { context } = this;
    const dx = tip.x - x, dy = tip.y - y;
    this.useInk(mostInBatch);
    context.moveTo(tip.x, tip.y);
    context.lineTo(x - 0.75 * dx - 0.65 * dy, y - 0.75 * dy + 0.65 * dx);
    context.lineTo(x - 0.4 * dx, y - 0.4 * dy);
    context.lineTo(x - 0.75 * dx + 0.65 * dy, y - 0.75 * dy - 0.65 * dx);
    context.lineTo(tip.x, tip.y);
  }

  /** @param {Float32Array} numbers @param {number} first @param {number} end */
  path(numbers, first, end) {
    this.useInk();
    for (let i = first; i < end; i += 2) {
      const { x, y } = this.camera.toPixels(numbers[i], numbers[i + 1]);
      if (i === first) this.context.moveTo(x, y);
      else this.context.lineTo(x, y);
    }
  }

  /** @param {Point} place @param {number} align @param {string} text */
  label({ x, y }, align, text) {
    this.useInk();
    this.context.textAlign = /** @type {const} */ (["left", "center", "right"])[align];
    this.context.fillText(text, x, y);
  }
}

class Painter {
  /** @param {Camera} camera */
  constructor(camera) {
    /** The main picture, and then the insets. */
    this.pictures = [new Picture(/** @type {HTMLCanvasElement} */ (byId("picture")), camera)];
    this.painted = { numbers: new Float32Array(), view: "" };
  }

  /**
   * Remembers what is about to be painted. Returns false if it would look the same, as while a scene is paused.
   * @param {Float32Array} numbers
   */
  takeIfChanged(numbers) {
    const { canvas, camera } = this.pictures[0], last = this.painted;
    const view = JSON.stringify([camera.zoom, camera.shift, canvas.clientWidth, canvas.clientHeight, devicePixelRatio]);
    if (view === last.view && numbers.length === last.numbers.length && numbers.every((number, i) => number === last.numbers[i]))
      return false;
    this.painted = { numbers: numbers.slice(), view };
    return true;
  }

  /** @param {string} title */
  addInset(title) {
    const figure = append(byId("insets"), "figure");
    append(figure, "figcaption", title);
    this.pictures.push(new Picture(append(figure, "canvas"), new Camera(false)));
  }

  /** @param {Float32Array} numbers */
  paint(numbers) {
    if (!this.takeIfChanged(numbers)) return;
    let picture = this.pictures[0], begun = 0;
    /** @param {number} at */
    const pixelAt = (at) => picture.camera.toPixels(numbers[at], numbers[at + 1]);
    /** @param {number} first @param {number} end */
    const textAt = (first, end) => String.fromCharCode(...numbers.subarray(first, end));

    forEachCommand(numbers, (command, first, end) => {
      const a = numbers[first], b = numbers[first + 1], c = numbers[first + 2], d = numbers[first + 3];
      switch (command) {
        case Command.picture:
          picture.flush();
          if (begun === this.pictures.length) this.addInset(textAt(first + 4, end));
          picture = this.pictures[begun++];
          return picture.begin({ x: a, y: b }, { x: c, y: d });
        case Command.ink: return picture.setInk(a, b, c);
        case Command.circle: return picture.circle(pixelAt(first), c * picture.camera.scale);
        case Command.dart: return picture.dart(pixelAt(first), picture.camera.toPixels(a + c, b + d));
        case Command.path: return picture.path(numbers, first, end);
        case Command.label: return picture.label(pixelAt(first), c, textAt(first + 3, end));
      }
    });
    picture.flush();
    for (const unused of this.pictures.splice(begun)) unused.canvas.parentElement?.remove();
  }
}
