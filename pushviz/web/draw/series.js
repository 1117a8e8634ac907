/** The SVG of each kind of series in figures/model/series.py. */

import { thinned } from "./layout.js";

const BAND_OPACITY = 0.22;

/** Turns an axis's values into pixels, from `start` at its low end to `end` at its high end. */
export class AxisScale {
  /** @param {Scale} scale @param {number} start @param {number} end */
  constructor(scale, start, end) {
    this.scale = scale;
    this.start = start;
    this.end = end;
  }

  /** @param {number} value */
  place(value) {
    const { low, high, is_log } = this.scale;
    const share = is_log
      ? Math.log(Math.max(value, Number.MIN_VALUE) / low) / Math.log(high / low)
      : (value - low) / (high - low);
    return Math.round(100 * (this.start + Math.min(Math.max(share, -1e3), 1e3) * (this.end - this.start))) / 100;
  }

  /** Pixels and labels of every tick, or of every second or third if they need more `room`. @param {(label: string) => number} room */
  ticks(room) {
    const all = this.scale.ticks.map(([value, label]) => /** @type {Tick} */ ([this.place(value), label]));
    return thinned(all, room);
  }
}

/** @param {Series} series @param {AxisScale} x @param {AxisScale} y @param {Theme} theme @returns {SVGElement[]} */
export function seriesElements(series, x, y, theme) {
  /** @param {number[]} levels */
  const points = (levels) => series.x.map((value, k) => `${x.place(value)},${y.place(levels[k])}`);
  /** @param {string} d @param {Record<string, string | number>} style */
  const path = (d, style) => svg("path", { d, fill: "none", class: `pv-${series.role || series.kind}`, ...style });
  const { colour } = series;
  if (!series.x.length) return [];
  switch (series.kind) {
    case "line": {
      const style = { stroke: colour, "stroke-width": series.width, "stroke-dasharray": series.dash.join(" ") };
      return [path(`M${points(series.y).join("L")}`, { ...style, "stroke-linejoin": "round" })];
    }
    case "band": {
      const outline = [...points(series.low), ...points(series.high).reverse()];
      return [path(`M${outline.join("L")}Z`, { fill: colour, "fill-opacity": BAND_OPACITY })];
    }
    case "errors": {
      const tops = points(series.high);
      const strokes = points(series.low).map((bottom, k) => `M${bottom}L${tops[k]}`);
      return [path(strokes.join(""), { stroke: colour, "stroke-width": 1.5 })];
    }
    case "dots": {
      const r = series.radius;
      const shape = series.shape === "dash" ? `h${2 * r}` : `a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0Z`;
      const outlines = points(series.y).map((centre) => `M${centre}m${-r},0${shape}`);
      const fill = series.shape === "ring" ? theme.paper : colour;
      return [path(outlines.join(""), { fill, stroke: colour, "stroke-width": 2 })];
    }
    case "bars":
      return series.x.map((value, k) => {
        const [left, right] = [x.place(value - series.width / 2), x.place(value + series.width / 2)];
        return path(`M${left},${y.place(0)}V${y.place(series.y[k])}H${right}V${y.place(0)}Z`, {
          fill: series.colours[k] ?? colour,
        });
      });
  }
}

/** A small sample of a series, for the legend. @param {Series} series @param {Theme} theme */
export function swatch(series, theme) {
  const unit = { title: "", detail: "", low: 0, high: 1, ticks: [], is_log: false };
  const x = series.kind === "line" || series.kind === "band" ? [0, 1] : [0.5];
  const sample = { ...series, role: "swatch", x, y: [0.5, 0.5], low: [0, 0], high: [1, 1] };
  const picture = svg("svg", { viewBox: "0 0 20 12" });
  picture.append(...seriesElements(sample, new AxisScale(unit, 0, 20), new AxisScale(unit, 12, 0), theme));
  return picture;
}

/** @param {string} tag @param {Record<string, string | number>} [attributes] @param {string} [text] */
export function svg(tag, attributes = {}, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  if (text) element.textContent = text;
  return element;
}
