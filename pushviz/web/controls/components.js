/** The table of a mixture's components. */

import { keepRows, make, removeButton, rounded, TextBox } from "../dom.js";

const COLUMNS = {
  weight: "Weights need not sum to one.",
  x: "The mean.",
  y: "The mean.",
  long: "The standard deviation along the angle.",
  short: "The standard deviation across it.",
  angle: "In degrees, anticlockwise.",
  group: "Components of one group share a colour and count as one mode; −1 colours them along a ramp.",
  atoms: "Its weight among the atoms, where that should differ from the target's. 0 drops it.",
};

/** @type {WidgetFactory} */
export function components(_, { send }) {
  const body = make("tbody");
  const head = make("tr", {}, ...Object.entries(COLUMNS).map(([name, title]) => make("th", { title }, name)));
  const root = make("table", { className: "pv-components" }, make("thead", {}, head), body);
  return { root, update: keepRows(body, (index) => row(index, send)) };
}

/** @param {number} index @param {Send} send @returns {Widget} */
function row(index, send) {
  const names = Object.keys(COLUMNS);
  /** @param {string} name @param {string} text @returns {Edit} */
  const editOf = (name, text) =>
    name === "atoms"
      ? { do: "atom_weight", index, weight: text.trim() || null }
      : { do: "component", index, values: { [name]: text } };
  const boxes = names.map(
    (name) => new TextBox(`${name} of component ${index + 1}`, (text) => send(editOf(name, text))),
  );
  const remove = removeButton(`Delete component ${index + 1}`, () => send({ do: "delete", index }));
  const root = make("tr", {}, ...[...boxes.map(({ input }) => input), remove].map((cell) => make("td", {}, cell)));
  return {
    root,
    update(component) {
      root.style.setProperty("--pv-hue", component.colour);
      // A centre far from the origin needs more digits than a size does.
      const digits = 3 + Math.max(0, Math.floor(Math.log10(Math.hypot(component.x, component.y) / component.long / 3)));
      names.forEach((name, k) => {
        const value = component[name];
        const precision = name === "x" || name === "y" ? Math.min(digits, 15) : name === "group" ? 4 : 3;
        boxes[k].show(value === null ? "" : String(Math.abs(value) < 1e-12 ? 0 : rounded(value, precision)));
      });
    },
  };
}
