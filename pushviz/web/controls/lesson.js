/** The widgets of a lesson's editor (board/lessons/editor.py). */

import { button, keepRows, make, removeButton, setEnabled, setText } from "../dom.js";

const PAUSE_MS = 350; // in typing, after which the preview follows

/** A box for a title or for Markdown. It reports at each pause, and is not overwritten while it has the focus. @type {WidgetFactory} */
export function words({ label, field, value: { limit, is_a_line }, options: [{ edit }] }, { send }) {
  const box = is_a_line ? make("input", { type: "text", autocomplete: "off" }) : make("textarea", { rows: 2 });
  const problem = make("p", { className: "pv-mistake", role: "status" });
  let timer = 0;
  const report = () => {
    if (timer && edit) send({ ...edit, fields: { [field]: box.value } });
    clearTimeout(timer);
    timer = 0;
  };
  Object.assign(box, { maxLength: limit, name: field, ariaLabel: label });
  box.oninput = () => {
    box.setAttribute("data-typing", "");
    clearTimeout(timer);
    timer = setTimeout(report, PAUSE_MS);
  };
  box.onblur = () => {
    report();
    box.removeAttribute("data-typing");
  };
  return {
    root: make("div", { className: "pv-words" }, make("span", { "aria-hidden": true }, label), box, problem),
    update(value) {
      if (!box.hasAttribute("data-typing") && box.value !== value.words) box.value = value.words;
      setText(problem, value.problem);
    },
  };
}

/** The cover and the steps. Its field is the path of the page that plays them. @type {WidgetFactory} */
export function lessonSteps({ label, field: page }, { send }) {
  const root = make("ol", { className: "pv-lesson-steps", "aria-label": label });
  /** @param {number} step is 0 for the cover @returns {Widget} */
  const row = (step) => {
    const index = step - 1;
    const show = button("", () => send({ do: "visit", page, fields: { step } }));
    const open = button("Open", () => send({ do: "open_step", index }));
    const update = button("Update", () => send({ do: "update_step", index }));
    const up = button(`Move step ${step} up`, () => send({ do: "move_pin", index, to: index - 1 }), "up");
    const down = button(`Move step ${step} down`, () => send({ do: "move_pin", index, to: index + 1 }), "down");
    const remove = removeButton(`Remove step ${step}`, () => send({ do: "move_pin", index, to: null }));
    open.ariaLabel = `Open step ${step}`;
    update.ariaLabel = `Update step ${step}`;
    return {
      root: make("li", {}, show, ...(step ? [open, update, up, down, remove] : [])),
      update({ title, has_view, is_shown, can_update }) {
        setText(show, title);
        show.title = `Preview and edit: ${title}`;
        show.ariaPressed = String(is_shown);
        setEnabled(open, has_view);
        setEnabled(update, can_update);
        setEnabled(up, index > 0);
        setEnabled(down, step < root.children.length - 1);
      },
    };
  };
  return { root, update: keepRows(root, row) };
}

/** A button that sends its value, if it has one, and then opens the panel that its field names. @type {WidgetFactory} */
export function opener({ label, field, value }, { send, whenSettled, openPanel }) {
  const press = () => {
    if (value) send(value);
    whenSettled(() => openPanel(field));
  };
  return { root: button(label, press), update() {} };
}
