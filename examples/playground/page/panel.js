// Shows the controls that panel.hpp lists.

/**
 * @typedef {object} Control Beyond `kind` and `label`, it has only the fields that its kind uses.
 * @property {"toolbar" | "heading" | "note" | "help" | "readout" | "button" | "toggle" | "slider" | "choice"} kind
 * @property {string} label
 * @property {string} text
 * @property {string} key
 * @property {number} value
 * @property {number} low
 * @property {number} high
 * @property {number} step
 * @property {string[]} names
 *
 * @typedef {(control: Control) => void} Update Brings a control's elements up to date.
 * @typedef {(parent: HTMLElement, control: Control, edit: (value: number) => void) => Update} Builder
 */

/** @param {Element} button */
const isPressed = (button) => button.getAttribute("aria-pressed") === "true";

/** @param {Element} button @param {boolean} pressed */
const setPressed = (button, pressed) => button.setAttribute("aria-pressed", String(pressed));

/**
 * Text that stays the same is left alone, so that it can be selected.
 * @param {Element} element @param {string} text
 */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {HTMLElement} parent @param {Control} control */
function appendButton(parent, { label, key }) {
  const button = append(parent, "button", label);
  if (key) button.dataset.key = key;
  return button;
}

/** @type {Builder} */
function buildRow(parent, { kind, label }) {
  const row = append(parent, "div", "", kind);
  append(row, "span", label);
  const output = append(row, "output");
  output.setAttribute("aria-live", "off");
  return ({ text }) => setText(output, text);
}

/** @type {Record<Control["kind"], Builder>} */
const builders = {
  toolbar: () => () => {},
  help: buildRow,
  readout: buildRow,
  heading(parent) {
    const heading = append(parent, "h2");
    return ({ label }) => setText(heading, label);
  },
  note(parent) {
    const note = append(parent, "p", "", "note");
    return ({ label }) => setText(note, label);
  },
  button(parent, control, edit) {
    appendButton(parent, control).onclick = () => edit(1);
    return () => {};
  },
  toggle(parent, control, edit) {
    const button = appendButton(parent, control);
    button.onclick = () => edit(isPressed(button) ? 0 : 1);
    return ({ value }) => setPressed(button, value !== 0);
  },
  slider(parent, { label, low, high, step }, edit) {
    const row = append(parent, "label", "", "slider");
    append(row, "span", label);
    const input = Object.assign(append(row, "input"), { type: "range", min: low, max: high, step });
    const output = append(row, "output");
    input.oninput = () => edit(input.valueAsNumber);
    return ({ value }) => {
      input.valueAsNumber = value;
      setText(output, String(Number(value.toFixed(2))));
    };
  },
  choice(parent, { label, names }, edit) {
    const row = append(parent, "div", "", "choice");
    append(row, "span", label);
    const list = append(row, "div");
    const buttons = names.map((name) => append(list, "button", name.replace(/_/g, " ")));
    buttons.forEach((button, index) => (button.onclick = () => edit(index)));
    return ({ value }) => buttons.forEach((button, index) => setPressed(button, index === value));
  },
};

/**
 * Replaces the page's controls. A scene lists the same kinds of control each time.
 * @param {Control[]} controls @param {(index: number, value: number) => void} edit
 * @returns {Update[]}
 */
function buildControls(controls, edit) {
  const toolbar = byId("toolbar"), panel = byId("panel");
  toolbar.textContent = panel.textContent = "";
  let parent = panel;
  return controls.map((control, index) => {
    if (control.kind === "toolbar") parent = toolbar;
    if (control.kind === "heading") parent = panel;
    return builders[control.kind](parent, control, (value) => edit(index, value));
  });
}
