/** A row of controls, made from Python's descriptions of them (board/widgets.py). */

import { chip, example } from "./chips.js";
import { components } from "./components.js";
import { filter } from "./filter.js";
import { keptCurves } from "./kept.js";
import { lessonSteps, opener, words } from "./lesson.js";
import { make } from "../dom.js";
import { code, deckFiles, figureFiles, file, link, ownWork, pins } from "./sharing.js";
import { editTools, flowTool } from "./tools.js";
import { action, menu, note, select, slider, stepper, steps, tabs, toggles, weights } from "./widgets.js";

/** @type {Record<string, WidgetFactory>} */
const FACTORIES = {
  ...{ select, slider, stepper, steps, tabs, toggles, menu, weights, note, button: action, chip, example },
  ...{ filter, flow: flowTool, edit: editTools, components, kept_curves: keptCurves },
  ...{ words, opener, lesson_steps: lessonSteps },
  ...{ link, code, file, pins, own_work: ownWork, figure_files: figureFiles, deck_files: deckFiles },
};

export class ControlRow {
  root = make("div", { className: "pv-controls" });
  /** @type {Map<string, Widget>} */
  #widgets = new Map();

  /** @param {Context} context */
  constructor(context) {
    this.context = context;
  }

  /**
   * A widget lives for as long as its description stays the same but for its value.
   * @param {Control[]} controls @param {boolean} isSettled false while the user is ahead of the host
   */
  update(controls, isSettled) {
    if (this.context.isLayoutLocked()) {
      if (isSettled) for (const control of controls) this.#widgets.get(keyOf(control))?.update(control.value);
      return;
    }
    const focused = [...this.#widgets.values()].findIndex(({ root }) => root.matches(":focus-within"));
    const earlier = this.#widgets;
    this.#widgets = new Map();
    for (const control of controls) {
      const key = keyOf(control);
      const widget = earlier.get(key) ?? FACTORIES[control.kind](control, this.context);
      if (isSettled || !earlier.has(key)) widget.update(control.value);
      this.#widgets.set(key, widget);
    }
    for (const [key, { root }] of earlier) if (!this.#widgets.has(key)) root.remove();
    const roots = [...this.#widgets.values()].map(({ root }) => root);
    roots.forEach((root, k) => root !== this.root.children[k] && this.root.insertBefore(root, this.root.children[k]));
    if (focused >= 0 && !this.root.matches(":focus-within")) focusIn(roots[focused] ?? roots.at(-1));
  }
}

/** @param {Control} control */
const keyOf = (control) => JSON.stringify({ ...control, value: null });

/** @param {HTMLElement | undefined} widget */
function focusIn(widget) {
  /** @type {HTMLElement | null | undefined} */
  const inner = widget?.querySelector("select, input, button");
  (inner ?? widget)?.focus({ preventScroll: true });
}
