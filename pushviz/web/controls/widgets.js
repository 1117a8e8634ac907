/** The plain widgets. Each sends edits, and shows the value that comes back. */

import { button, clamp, dropdown, make, onKey, set, setEnabled, setIcon, setText } from "../dom.js";
import { Slider, stepped } from "./slider.js";

const STEP_MS = 700;
/** @type {Record<string, number>} */
const PAGING_KEYS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

/** @type {WidgetFactory} */
export function select({ label, options }, { send }) {
  const { root, input } = dropdown(label, Object.fromEntries(options.map((option) => [option.value, option.label])));
  input.onchange = () => {
    const edit = options.find(({ value }) => value === input.value)?.edit;
    if (edit) send(edit);
  };
  return { root, update: (value) => input.value !== value && (input.value = value) };
}

/** @type {WidgetFactory} */
export function slider({ label, field, range }, { send }) {
  const widget = new Slider(label, range, (value, isDragging) => send(set({ [field]: value }), isDragging));
  return { root: widget.root, update: (value) => widget.set(value) };
}

/** A button, whose value is the edit that it sends. @type {WidgetFactory} */
export function action({ label, value }, { send }) {
  return { root: button(label, () => send(value)), update: (edit) => (value = edit) };
}

/** @type {WidgetFactory} */
export const note = ({ label }) => ({ root: make("p", { className: "pv-note" }, label), update() {} });

/** @type {WidgetFactory} */
export function tabs({ label, options }, { send }) {
  const buttons = options.map(({ label, edit }) => button(label, () => edit && send(edit)));
  const root = make("div", { className: "pv-group pv-tabs", role: "group", "aria-label": label }, ...buttons);
  return { root, update: (value) => buttons.forEach((tab, k) => (tab.ariaPressed = `${options[k].value === value}`)) };
}

/** Any number of the options. @type {WidgetFactory} */
export function toggles({ label, field, options }, { send }) {
  const chosen = () => options.filter((_, k) => boxes[k].checked).map(({ value }) => value);
  const boxes = options.map(({ edit }) =>
    make("input", { type: "checkbox", onchange: () => send(edit ?? set({ [field]: chosen() })) }),
  );
  const labels = options.map((option, k) => make("label", {}, boxes[k], option.label));
  const root = make("fieldset", {}, make("legend", {}, label), ...labels);
  return { root, update: (values) => boxes.forEach((box, k) => (box.checked = values.includes(options[k].value))) };
}

/** The same, behind a button. @type {WidgetFactory} */
export function menu(control, context) {
  const { root: list, update } = toggles(control, context);
  return { root: popup(make("summary", { role: "button" }, control.label), list), update };
}

/** A list that opens below its button, and closes when the focus leaves it. @param {HTMLElement} summary @param {HTMLElement} list */
function popup(summary, list) {
  const root = make("details", { className: "pv-popup" }, summary, list);
  list.tabIndex = -1;
  root.addEventListener("focusout", ({ relatedTarget }) => {
    if (!(relatedTarget instanceof Node && root.contains(relatedTarget))) root.open = false;
  });
  return root;
}

/** A slider that can also step and play. @type {WidgetFactory} */
export function stepper({ label, field, range }, { send }) {
  let timer = 0;
  /** @param {number | string} value @param {boolean} [isDragging] */
  const go = (value, isDragging) => {
    widget.set(clamp(Number(value), range.low, range.high));
    send(set({ [field]: widget.value }), isDragging);
  };
  /** @param {number} steps */
  const move = (steps) =>
    go(range.stops?.length ? stepped(range, widget.value, Math.sign(steps)) : widget.value + steps);
  const advance = () => {
    if (widget.value < range.high && play.isConnected) move(Math.max(1, Math.floor(widget.value / 8)));
    else toggle();
  };
  const toggle = () => {
    clearInterval(timer);
    if (!timer && widget.value >= range.high) go(range.low);
    timer = timer ? 0 : setInterval(advance, STEP_MS);
    setIcon(play, timer ? "Pause" : "Play", timer ? "pause" : "play");
  };
  const widget = new Slider(label, range, go);
  const play = button("Play", toggle, "play");
  const back = button("Step back", () => move(-1), "back");
  const forward = button("Step forward", () => move(1), "next");
  widget.root.append(back, play, forward);
  return { root: widget.root, update: (value) => widget.set(value) };
}

/** One slider for each atom's weight. @type {WidgetFactory} */
export function weights({ range, options }, { send }) {
  /** @param {unknown} _ @param {boolean} isDragging */
  const report = (_, isDragging) => send(set({ weights: sliders.map(({ value }) => value) }), isDragging);
  const sliders = options.map(({ label }) => new Slider(label, { ...range, key_steps: 400 }, report));
  const root = make("div", { className: "pv-weights" }, ...sliders.map((widget) => widget.root));
  return { root, update: (values) => sliders.forEach((widget, k) => widget.set(values[k])) };
}

/** The way forward and back through steps or slides, by button and by arrow key. @type {WidgetFactory} */
export function steps({ options }, { send, keys }) {
  let current = 0;
  /** @param {number} index */
  const go = (index) => {
    const edit = options[index]?.edit;
    if (!edit) return;
    current = index;
    send(edit);
  };
  const restart = button("Start again", () => go(0), "restart");
  const back = button("Back", () => go(current - 1));
  const next = Object.assign(
    button("Next", () => go(current + 1)),
    { className: "pv-primary" },
  );
  const hasList = options.some(({ detail }) => detail);
  const place = hasList ? make("summary", { role: "button", title: "Show the list of steps" }) : make("span");
  const entries = options.map(({ label, detail = "" }, index) => {
    const entry = button("", () => {
      go(index);
      list.open = false;
      place.focus();
    });
    entry.append(make("small", {}, label), detail);
    return entry;
  });
  const list = popup(hasList ? place : make("summary"), make("fieldset", { "aria-label": "Steps" }, ...entries));
  const root = make("div", { className: "pv-group pv-steps" }, restart, back, hasList ? list : place, next);
  onKey(keys, root, (event) => {
    // A control in focus keeps the arrows, but not the keys that a presenter's clicker sends.
    const isInControl = event.target instanceof Element && event.target.closest("input, select");
    const isTaken = event.altKey || event.ctrlKey || event.metaKey || (isInControl && event.key.startsWith("Arrow"));
    if (!(event.key in PAGING_KEYS) || isTaken) return;
    event.preventDefault();
    go(current + PAGING_KEYS[event.key]);
  });
  return {
    root,
    update(value) {
      current = options.findIndex((option) => option.value === value);
      setText(place, options[current].label);
      entries.forEach((entry, index) => (entry.ariaCurrent = index === current ? "step" : null));
      for (const backward of [restart, back]) setEnabled(backward, current > 0);
      setEnabled(next, current < options.length - 1);
    },
  };
}
