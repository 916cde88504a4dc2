// Runs the scene that the address names, such as #flock.

/**
 * @typedef {object} Scenes What exports.cpp exports, and two things of Emscripten's.
 * @property {(index: number) => void} _scene_open
 * @property {() => void} _scene_reset
 * @property {() => void} _scene_tick
 * @property {(action: number, x: number, y: number, pixel: number, isRight: boolean, hasShift: boolean, hasCtrl: boolean) => void} _scene_point
 * @property {(control: number, value: number) => void} _scene_edit
 * @property {() => number} _scene_controls
 * @property {() => number} _scene_refusal
 * @property {(pixel: number, showsDebug: boolean) => number} _scene_draw
 * @property {() => number} _scene_drawing
 * @property {Float32Array} HEAPF32
 * @property {(address: number) => string} UTF8ToString
 */

/** In milliseconds. A tick is as long as `dt` in scene.hpp. */
const tickLength = 1000 / 60, panelInterval = 250, refusalTime = 5000;
/** A scene that needs more of a frame than this runs in slow motion, so that the page still answers. */
const mostWorkInFrame = 20;

class Playground {
  /** @param {Scenes} scenes */
  constructor(scenes) {
    this.scenes = scenes;
    this.camera = new Camera(true);
    this.painter = new Painter(this.camera);
    /** @type {Update[]} */
    this.updates = [];
    /** Since the time of a tick was last shown. */
    this.work = { ticks: 0, milliseconds: 0 };
    /** How far the scene is behind the clock. */
    this.owed = 0;
    this.lastFrame = this.lastPanel = performance.now();
    this.lastRefusal = -Infinity;
    this.pan = listenToKeys(this.camera);
    this.listen();
    this.open();
    requestAnimationFrame((now) => this.frame(now));
  }

  listen() {
    listenToPointer(byId("picture"), this.camera, (action, { x, y }, event) => {
      const hasCtrl = event.ctrlKey || event.metaKey;
      this.scenes._scene_point(action, x, y, 1 / this.camera.scale, event.button === 2, event.shiftKey, hasCtrl);
      if (action === Action.release) this.showControls();
    });
    for (const button of ["pause", "debug", "show-code"].map(byId)) {
      button.onclick = () => {
        setPressed(button, !isPressed(button));
        byId("code-card").hidden = !isPressed(byId("show-code"));
      };
    }
    byId("reset").onclick = () => {
      this.scenes._scene_reset();
      this.showControls();
    };
    byId("fit").onclick = () => this.camera.reset();
    byId("copy").onclick = () => {
      // It is selected too, for a browser that keeps the clipboard from a local file.
      getSelection()?.selectAllChildren(byId("code"));
      navigator.clipboard?.writeText(byId("code").textContent ?? "").catch(() => {});
    };
    onhashchange = () => this.open();
  }

  open() {
    const tabs = [.../** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("nav a"))];
    const index = Math.max(tabs.findIndex(({ hash }) => hash === location.hash), 0);
    tabs.forEach((tab, i) => tab.setAttribute("aria-current", String(i === index)));
    this.scenes._scene_open(index);
    this.updates = buildControls(this.listControls().controls, (control, value) => {
      this.scenes._scene_edit(control, value);
      this.showControls();
    });
    this.work = { ticks: 0, milliseconds: 0 };
    setText(byId("tick-time"), "–");
    this.showControls();
    this.camera.reset();
    this.paint();
  }

  /** @returns {{controls: Control[], code: string}} */
  listControls() {
    return JSON.parse(this.scenes.UTF8ToString(this.scenes._scene_controls()));
  }

  showControls() {
    const { controls, code } = this.listControls();
    controls.forEach((control, index) => this.updates[index](control));
    setText(byId("code"), code);

    const refusal = this.scenes.UTF8ToString(this.scenes._scene_refusal());
    if (refusal) {
      setText(byId("refusal"), `The library refused: ${refusal}`);
      this.lastRefusal = performance.now();
    }
    byId("refusal").hidden = performance.now() - this.lastRefusal > refusalTime;

    // Browsers blur their clocks, so only a mean of many ticks says anything.
    const { ticks, milliseconds } = this.work;
    if (ticks < 60 && milliseconds < 100) return;
    const mean = milliseconds / ticks;
    setText(byId("tick-time"), mean < 0.01 ? "< 0.01 ms" : `${mean.toFixed(2)} ms`);
    this.work = { ticks: 0, milliseconds: 0 };
  }

  tick() {
    const start = performance.now();
    this.scenes._scene_tick();
    this.work.milliseconds += performance.now() - start;
    this.work.ticks++;
  }

  /** It holds until the next call into the scene. */
  drawing() {
    const count = this.scenes._scene_draw(1 / this.camera.scale, isPressed(byId("debug")));
    const first = this.scenes._scene_drawing() / Float32Array.BYTES_PER_ELEMENT;
    return this.scenes.HEAPF32.subarray(first, first + count);
  }

  paint() {
    this.painter.paint(this.drawing());
  }

  /** @param {number} now */
  frame(now) {
    const elapsed = Math.min(Math.max(now - this.lastFrame, 0), 4 * tickLength);
    this.lastFrame = now;
    this.pan(elapsed / 1000);
    if (!isPressed(byId("pause"))) {
      // Rounded, so that a screen at about 60 Hz gets one tick in each frame.
      const due = Math.round((this.owed + elapsed) / tickLength);
      this.owed += elapsed - due * tickLength;
      const deadline = performance.now() + mostWorkInFrame;
      for (let i = 0; i < due && performance.now() < deadline; i++) this.tick();
    }
    this.paint();
    if (now - this.lastPanel > panelInterval) {
      this.lastPanel = now;
      this.showControls();
    }
    requestAnimationFrame((next) => this.frame(next));
  }
}

// Emscripten's script defines `loadScenes`.
/** @type {Promise<Playground>} */
const started = /** @type {any} */ (window).loadScenes().then((/** @type {Scenes} */ scenes) => new Playground(scenes));
started.catch((error) => {
  setText(byId("refusal"), `The playground could not start. It needs a browser with WebAssembly SIMD. ${error}`);
  byId("refusal").hidden = false;
});
