/** The curves that the user has kept: a chip for each, in its colour, which makes it current again or removes it. */

import { button, keepRows, make, removeButton, setText } from "../dom.js";

/** @type {WidgetFactory} */
export function keptCurves({ label }, { send }) {
  const root = make("div", { className: "pv-group", role: "group", "aria-label": label });
  const update = keepRows(root, (index) => {
    const use = button("", () => send({ do: "use_curves", index }));
    const remove = removeButton("Remove these curves", () => send({ do: "remove_curves", index }));
    const chip = make("span", { className: "pv-kept" }, use, remove);
    use.title = "Make these settings current again";
    return {
      root: chip,
      update({ words, colour }) {
        setText(use, words);
        chip.style.setProperty("--pv-curve", colour);
      },
    };
  });
  return { root, update };
}
