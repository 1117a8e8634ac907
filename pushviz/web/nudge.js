/**
 * Moves the lines and points of a chart that Plotly has drawn, when nothing else about it has changed.
 * Nine tenths of a Plotly redraw is bookkeeping, which would halve the frame rate of a drag.
 */

/** Returns false, perhaps halfway, if Plotly must do it after all. @param {HTMLElement} surface @param {any[]} traces @param {any} layout */
export function nudge(surface, traces, { xaxis, yaxis }) {
  const area = surface.querySelector(".nsewdrag");
  if (!area || !xaxis.range || !yaxis.range) return false;
  /** @param {any} axis @param {number} value */
  const share = ({ type, range: [low, high] }, value) =>
    ((type === "log" ? Math.log10(value) : value) - low) / (high - low);
  const [width, height] = ["width", "height"].map((side) => Number(area.getAttribute(side)));
  const points = traces.map(({ x, y }) =>
    /** @type {number[]} */ (x).map(
      (value, k) => `${(width * share(xaxis, value)).toFixed(2)},${(height * (1 - share(yaxis, y[k]))).toFixed(2)}`,
    ),
  );
  return traces.every(({ uid, type, mode, fill, error_y }, k) => {
    const group = surface.querySelector(`.trace${uid}`);
    if (type !== "scatter" || error_y || !group || /NaN|Infinity/.test(points[k].join())) return false;
    if (mode === "markers")
      return place(
        [...group.querySelectorAll(".point")],
        "transform",
        points[k].map((at) => `translate(${at})`),
      );
    if (mode !== "lines" || !place([...group.querySelectorAll(".js-line")], "d", path(points[k]))) return false;
    // A band's fill belongs to the trace of its lower end.
    const fills = [...surface.querySelectorAll(`.trace${traces[k - 1]?.uid} .js-fill`)];
    return !fill || place(fills, "d", path([...points[k], ...[...points[k - 1]].reverse()]));
  });
}

/** @param {string[]} points */
const path = (points) => (points.length ? [`M${points.join("L")}`] : []);

/** @param {Element[]} elements @param {string} attribute @param {string[]} values */
function place(elements, attribute, values) {
  elements.forEach((element, k) => {
    element.setAttribute("visibility", k < values.length ? "inherit" : "hidden");
    if (k < values.length) element.setAttribute(attribute, values[k]);
  });
  return values.length <= elements.length;
}
