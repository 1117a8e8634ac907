/** The controls above the pictures, made from Python's descriptions of them (ui/controls.py). */

import { button, make, setIcon, setText } from "./dom.js";
import { Slider } from "./slider.js";
import { editTools, flowTool, layerTool } from "./tools.js";

/** @typedef {{ send: Send, stage: () => import("./stage.js").Stage | undefined, canUndo: () => boolean }} Context */
/** @typedef {{ root: HTMLElement, update: (control: Control) => void }} Widget */
/** @typedef {(control: Control, context: Context) => Widget} Maker */

const STEP_MS = 700;

/** @type {Maker} */
function select({ field, label, options }, { send }) {
  const input = make(
    "select",
    { "aria-label": label },
    ...options.map(([value, text]) => make("option", { value }, text)),
  );
  input.onchange = () => send({ do: "set", [field]: input.value });
  const root = make("div", { className: "pv-select" }, make("span", { "aria-hidden": true }, label), input);
  return { root, update: ({ value }) => input.value !== value && (input.value = value) };
}

/** @type {Maker} */
function slider(control, { send }) {
  const widget = new Slider(control, (value, dragging) => send({ do: "set", [control.field]: value }, dragging));
  const median = button("Median", () =>
    send({ do: "set", bandwidth: median.ariaPressed === "true" ? widget.value : "median" }),
  );
  median.title = "Use the median distance between samples of the target";
  if (control.field === "bandwidth") widget.root.append(median);
  return {
    root: widget.root,
    update({ value, isMedian }) {
      widget.set(value);
      median.ariaPressed = String(Boolean(isMedian));
    },
  };
}

/** @type {Maker} */
function tabs({ field, label, options }, { send }) {
  const buttons = options.map(([value, text]) => button(text, () => send({ do: "set", [field]: value })));
  const root = make("div", { className: "pv-tabs", role: "group", "aria-label": label }, ...buttons);
  return {
    root,
    update: ({ value }) => buttons.forEach((tab, k) => (tab.ariaPressed = String(options[k][0] === value))),
  };
}

/** A slider that can also step and play. @type {Maker} */
function stepper(control, { send }) {
  let timer = 0;
  /** @param {number} value @param {boolean} [dragging] */
  const go = (value, dragging) => {
    widget.set(Math.min(Math.max(value, 0), control.high));
    send({ do: "set", [control.field]: widget.value }, dragging);
  };
  const stop = () => {
    clearInterval(timer);
    timer = 0;
    setIcon(play, "Play", "play");
  };
  const widget = new Slider(control, go);
  const play = button(
    "Play",
    () => {
      if (timer) return stop();
      if (widget.value >= control.high) go(0);
      setIcon(play, "Pause", "pause");
      const stride = () => Math.max(1, Math.floor(widget.value / 8));
      timer = setInterval(
        () => (widget.value < control.high && play.isConnected ? go(widget.value + stride()) : stop()),
        STEP_MS,
      );
    },
    "play",
  );
  widget.root.append(
    button("Step back", () => go(widget.value - 1), "back"),
    play,
    button("Step forward", () => go(widget.value + 1), "next"),
  );
  return { root: widget.root, update: ({ value }) => widget.set(value) };
}

/** One slider for each atom's weight. @type {Maker} */
function weights({ low, high, options }, { send }) {
  /** @param {number} _ @param {boolean} dragging */
  const report = (_, dragging) => send({ do: "set", weights: sliders.map(({ value }) => value) }, dragging);
  const sliders = options.map(([, label]) => new Slider({ label, low, high }, report));
  const buttons = [
    button("Let Newton finish", () => send({ do: "finish" })),
    button("Back to zero", () => send({ do: "set", weights: [] })),
  ];
  const root = make("div", { className: "pv-weights" }, ...sliders.map((widget) => widget.root), ...buttons);
  return { root, update: ({ value }) => sliders.forEach((widget, k) => widget.set(value[k])) };
}

/** The tour's way forward and back, by button and by arrow key. @type {Maker} */
function steps({ high }, { send }) {
  let current = 1;
  /** @param {number} step */
  const go = (step) => step >= 1 && step <= high && send({ do: "step", step: (current = step) });
  const [back, next, place] = [
    button("Back", () => go(current - 1)),
    button("Next", () => go(current + 1)),
    make("span"),
  ];
  next.className = "pv-primary";
  const root = make(
    "div",
    { className: "pv-steps" },
    back,
    place,
    next,
    button("Open in the playground", () => send({ do: "open" })),
  );
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    if (!root.isConnected) return document.removeEventListener("keydown", onKey);
    const isTaken =
      event.defaultPrevented ||
      event.altKey ||
      (event.target instanceof Element && event.target.closest("input, select, textarea"));
    const direction = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }[event.key];
    if (direction && !isTaken) go(current + direction);
  };
  document.addEventListener("keydown", onKey);
  return {
    root,
    update({ value }) {
      setText(place, `Step ${(current = value)} of ${high}`);
      [back.disabled, next.disabled] = [value <= 1, value >= high];
    },
  };
}

/** @type {Maker} */
function tour({ label }, { send }) {
  const root = button(label, () => send({ do: "tour" }));
  root.className = "pv-primary pv-tour";
  return { root, update: () => {} };
}

/** @type {Record<string, Maker>} */
const MAKERS = {
  select,
  slider,
  tabs,
  stepper,
  weights,
  steps,
  tour,
  flow: flowTool,
  layers: layerTool,
  edit: editTools,
};

/** A row of controls. A widget lives for as long as its description stays the same but for its value. */
export class ControlRow {
  root = make("div", { className: "pv-controls" });
  /** @type {Map<string, Widget>} */
  #widgets = new Map();

  /** @param {Context} context */
  constructor(context) {
    this.context = context;
  }

  /** @param {Control[]} controls @param {boolean} isSettled false while the user is ahead of the server */
  update(controls, isSettled) {
    /** @type {Map<string, Widget>} */
    const widgets = new Map();
    for (const control of controls) {
      const key = JSON.stringify({ ...control, value: null, isMedian: null });
      const widget = this.#widgets.get(key) ?? MAKERS[control.kind](control, this.context);
      if (isSettled || !this.#widgets.has(key)) widget.update(control);
      widgets.set(key, widget);
    }
    for (const [key, { root }] of this.#widgets) if (!widgets.has(key)) root.remove();
    [...widgets.values()].forEach(
      ({ root }, k) => root !== this.root.children[k] && this.root.insertBefore(root, this.root.children[k] ?? null),
    );
    this.#widgets = widgets;
  }
}
