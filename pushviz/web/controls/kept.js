/** The curves that the user has kept. Each set has a chip in its colour, to make it current, name it or remove it. */

import { button, keepRows, make, removeButton, setText, TextBox } from "../dom.js";

const MAX_NAME_LENGTH = 40;

/** @type {WidgetFactory} */
export function keptCurves({ label }, { send }) {
  const root = make("div", { className: "pv-group", role: "group", "aria-label": label });
  return { root, update: keepRows(root, (index) => chip(index, send)) };
}

/** @param {number} index @param {Send} send @returns {Widget} */
function chip(index, send) {
  let savedName = "";
  const use = button("", () => send({ do: "use_curves", index }));
  use.title = "Make these settings current again";
  const box = new TextBox("Name of these curves", (name) => send({ do: "name_curves", index, name }));
  Object.assign(box.input, { hidden: true, maxLength: MAX_NAME_LENGTH, placeholder: "Name" });

  /** While the curves are being named, the box takes the place of their label. @param {boolean} isNaming */
  const showBox = (isNaming) => {
    box.input.hidden = !isNaming;
    use.hidden = isNaming;
  };
  const startNaming = () => {
    box.input.value = savedName;
    box.input.style.width = `max(${use.offsetWidth}px, 7em)`;
    showBox(true);
    box.input.focus();
    box.input.select();
  };
  const rename = button("Name these curves", startNaming, "rename");
  box.input.addEventListener("blur", () => showBox(false));
  box.input.addEventListener("keydown", (event) => {
    if (event.key === "Escape") box.input.removeAttribute("data-typing");
    else if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    rename.focus();
  });

  const remove = removeButton("Remove these curves", () => send({ do: "remove_curves", index }));
  const root = make("span", { className: "pv-kept" }, use, box.input, rename, remove);
  return {
    root,
    update({ words, name, colour }) {
      savedName = name;
      setText(use, words);
      root.style.setProperty("--pv-curve", colour);
    },
  };
}
