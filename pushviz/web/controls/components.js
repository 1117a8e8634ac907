/** The table of a mixture's components. */

import { keepRows, make, removeButton, rounded, TextBox } from "../dom.js";

/** @typedef {[field: string, heading: string, explanation: string]} Column */

/** @type {Column[]} */
const ELLIPSE = [
  ["x", "x", "The x coordinate of the mean."],
  ["y", "y", "The y coordinate of the mean."],
  ["long", "long", "The standard deviation along the long axis."],
  ["short", "short", "The standard deviation along the short axis."],
  ["angle", "angle", "The direction of the long axis, in degrees anticlockwise from the x axis."],
];

/** Two axes in different units have no lengths or angles in common. @param {string[]} axes @returns {Column[]} */
const inDataUnits = ([x, y]) => [
  ["mean_x", "x", `The mean of ${x}.`],
  ["mean_y", "y", `The mean of ${y}.`],
  ["sd_x", "sd x", `The standard deviation of ${x}.`],
  ["sd_y", "sd y", `The standard deviation of ${y}.`],
  ["correlation", "corr", "The correlation between the two coordinates."],
];

/** The control's options name the axes, if the table is in their units. @type {WidgetFactory} */
export function components({ options }, { send }) {
  /** @type {Column[]} */
  const columns = [
    ["weight", "weight", "The component’s mixing proportion. These weights need not add up to 1."],
    ...(options.length ? inDataUnits(options.map(({ label }) => label)) : ELLIPSE),
    ["group", "group", "Components of one group have one colour and count as one mode. In group −1, the colours vary."],
    ["atoms", "atoms", "A different weight, which is used only to draw the atoms. With 0 the component gets no atoms."],
  ];
  const body = make("tbody");
  const head = make("tr", {}, ...columns.map(([, heading, title]) => make("th", { title }, heading)));
  const root = make("table", { className: "pv-components" }, make("thead", {}, head), body);
  return { root, update: keepRows(body, (index) => row(index, columns, send)) };
}

/** A centre far from the origin needs more digits than a size does. @param {number} distance @param {number} size */
const digitsFor = (distance, size) =>
  Math.min(3 + Math.max(0, Math.floor(Math.log10(Math.abs(distance) / size / 3))), 15);

/** @param {number} index @param {Column[]} columns @param {Send} send @returns {Widget} */
function row(index, columns, send) {
  /** @param {string} name @param {string} text @returns {Edit} */
  const editOf = (name, text) =>
    name === "atoms"
      ? { do: "atom_weight", index, weight: text.trim() || null }
      : { do: "component", index, values: { [name]: text } };
  const boxes = columns.map(
    ([name, heading]) => new TextBox(`${heading} of component ${index + 1}`, (text) => send(editOf(name, text))),
  );
  const remove = removeButton(`Delete component ${index + 1}`, () => send({ do: "delete", index }));
  const root = make("tr", {}, ...[...boxes.map(({ input }) => input), remove].map((cell) => make("td", {}, cell)));
  return {
    root,
    update(component) {
      root.style.setProperty("--pv-hue", component.colour);
      const { x, y, long, mean_x, mean_y, sd_x, sd_y } = component;
      const centre = digitsFor(Math.hypot(x, y), long);
      /** @type {Record<string, number>} */
      const digits = {
        x: centre,
        y: centre,
        mean_x: digitsFor(mean_x, sd_x),
        mean_y: digitsFor(mean_y, sd_y),
        group: 4,
      };
      columns.forEach(([name], k) => {
        const value = component[name];
        boxes[k].show(value === null ? "" : String(Math.abs(value) < 1e-12 ? 0 : rounded(value, digits[name] ?? 3)));
      });
    },
  };
}
