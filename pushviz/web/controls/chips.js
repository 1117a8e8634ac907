/** The line that names an example, and the chips of settings that have no control on the screen (board/chips.py). */

import { button, make, removeButton, setText } from "../dom.js";

/** Its value is the edit that resets the setting, or null where that cannot be done. @type {WidgetFactory} */
export function chip({ label, value }, { send }) {
  const reset = removeButton(`Reset: ${label}`, () => send(value));
  const root = make("span", { className: "pv-chip" }, make("span", {}, label));
  /** @param {Edit | null} edit */
  const update = (edit) => {
    value = edit;
    if (!edit) reset.remove();
    else if (!reset.parentElement) root.append(reset);
  };
  return { root, update };
}

/** @type {WidgetFactory} */
export function example({ label, options }, { send }) {
  const words = make("span");
  const buttons = options.map(({ label, edit }) => button(label, () => edit && send(edit)));
  const root = make("div", { className: "pv-example", role: "group", "aria-label": label }, words, ...buttons);
  return { root, update: (text) => setText(words, text) };
}
