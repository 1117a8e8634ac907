/** The box on the contents page. It hides the entries that lack one of the typed words, and asks no host. */

import { make, setText } from "../dom.js";

/** Leaves out case, accents and punctuation, so that "matern" finds "Matérn". @param {string} text */
const plain = (text) =>
  text
    .normalize("NFD")
    .replace(/[\p{M}’']/gu, "")
    .replace(/[^\p{L}\d]+/gu, " ")
    .toLowerCase();

/** @param {string} text @param {string} typed */
export function matches(text, typed) {
  return plain(typed)
    .split(" ")
    .every((word) => plain(text).includes(word));
}

/** @type {WidgetFactory} */
export function filter({ label }) {
  const input = make("input", { type: "text", "aria-label": label, placeholder: label, autocomplete: "off" });
  const count = make("span", { role: "status" });
  const root = make("div", { className: "pv-filter" }, input, count);
  const lists = () => [...(root.closest(".pv-screen")?.querySelectorAll(".pv-notes ul") ?? [])];
  const entries = () => lists().flatMap((list) => [...list.querySelectorAll("li")]);
  input.oninput = () => {
    for (const entry of entries()) entry.hidden = !matches(entry.textContent ?? "", input.value);
    for (const list of lists())
      list.previousElementSibling?.toggleAttribute("hidden", !list.querySelector("li:not([hidden])"));
    const found = entries().filter(({ hidden }) => !hidden).length;
    setText(count, !input.value ? "" : found ? `${found} found` : "Nothing was found. Try fewer or shorter words.");
  };
  input.onkeydown = ({ key }) => {
    const first = entries().find(({ hidden }) => !hidden);
    if (key === "Enter" && input.value) first?.querySelector("a")?.click();
  };
  return { root, update() {} };
}
