// The mouse, fingers and keys. Panning and zooming stay in the page, and the rest goes to the scene.

/** As Pointer::Action in scene.hpp. */
const Action = { move: 0, press: 1, release: 2, leave: 3 };

/**
 * @param {HTMLElement} canvas @param {Camera} camera
 * @param {(action: number, metres: Point, event: PointerEvent) => void} tell
 */
function listenToPointer(canvas, camera, tell) {
  /** @type {Map<number, Point>} Where each pointer that is down was last. */
  const held = new Map();
  let isPanning = false;

  /** @param {MouseEvent} event */
  const pixelOf = (event) => ({ x: event.offsetX, y: event.offsetY });
  /** @param {number} action @param {PointerEvent} event */
  const pass = (action, event) => tell(action, camera.toMetres(pixelOf(event)), event);

  /** The middle of the pointers that are down, and how far apart they are. */
  function grip() {
    const [a, b = a] = held.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: Math.max(Math.hypot(a.x - b.x, a.y - b.y), 1) };
  }

  /** @param {PointerEvent} event */
  function lift(event) {
    held.delete(event.pointerId);
    if (held.size === 0) isPanning = false;
  }

  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    held.set(event.pointerId, pixelOf(event));
    isPanning = held.size > 1 || event.button === 1;
    pass(isPanning ? Action.leave : Action.press, event);
  };
  canvas.onpointermove = (event) => {
    const before = isPanning ? grip() : null;
    if (held.has(event.pointerId)) held.set(event.pointerId, pixelOf(event));
    if (before) camera.drag(before, grip(), grip().span / before.span);
    else pass(Action.move, event);
  };
  canvas.onpointerup = (event) => {
    if (!isPanning) pass(Action.release, event);
    lift(event);
  };
  canvas.onpointerleave = canvas.onpointercancel = (event) => {
    pass(Action.leave, event);
    lift(event);
  };
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onmousedown = (event) => event.button !== 1; // The middle button would start to scroll the page.
  // Chromium would take a quick drag for a fling, and swallow the next tap to stop it.
  canvas.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    // Some browsers count in lines, and a pinch on a touchpad comes as small steps with Ctrl.
    const pixels = event.deltaY * (event.deltaMode !== 0 ? 30 : 1) * (event.ctrlKey ? 4 : 1);
    camera.drag(pixelOf(event), pixelOf(event), Math.exp(-0.002 * Math.min(Math.max(pixels, -200), 200)));
  }, { passive: false });
}

/**
 * A key clicks the button that names it in `data-key`.
 * @param {Camera} camera
 * @returns {(seconds: number) => void} Pans for so long by the arrows that are held.
 */
function listenToKeys(camera) {
  const pixelsPerSecond = 700;
  /** @type {Set<string>} */
  const arrows = new Set();

  onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const name = event.key === " " ? "Space" : event.key.length === 1 ? event.key.toUpperCase() : event.key;
    const isArrow = name.startsWith("Arrow");
    if (isArrow && event.target instanceof HTMLInputElement) return;
    const key = (event.shiftKey ? "Shift+" : "") + name;
    const button = [...document.querySelectorAll("button")].find(({ dataset }) => dataset.key === key);
    if (isArrow || button) event.preventDefault();
    if (isArrow) arrows.add(name);
    if (!event.repeat) button?.click();
  };
  onkeyup = (event) => arrows.delete(event.key);
  onblur = () => arrows.clear();

  return (seconds) => {
    /** @param {string} name */
    const pull = (name) => (arrows.has(`Arrow${name}`) ? seconds * pixelsPerSecond : 0);
    if (arrows.size > 0) camera.drag({ x: pull("Right"), y: pull("Down") }, { x: pull("Left"), y: pull("Up") });
  };
}
