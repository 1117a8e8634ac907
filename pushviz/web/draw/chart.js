/** A chart as plain SVG. figures/render/plotly/chart.py draws the same description for exports. */

import { clamp, make, set, setText, zoomOf } from "../dom.js";
import { AxisScale, seriesElements, svg, swatch } from "./series.js";
import { shortened, textWidth } from "./text.js";

const GESTURE_MS = 700; // changes closer together than this count as one, so a drag keeps the curve that it began with
const FONT_SIZE = 12;
const MARGIN = { top: 8, right: 8, bottom: 22, title: 18, tick: 7 };
const READOUT_REACH = 40; // pixels
/** What each key adds to the number of the curve, and of the place on it. @type {Record<string, Point>} */
const KEY_STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

export class ChartView {
  #surface = svg("svg");
  #area = make("div", { className: "pv-plot-area" }, this.#surface);
  #footer = make("div", { className: "pv-legend" });
  #readout = make("div", { className: "pv-readout", role: "tooltip", hidden: true });
  root = make("div", { className: "pv-plot", role: "img", tabIndex: -1 }, this.#area, this.#footer, this.#readout);
  /** @type {Series | undefined} */ #previous;
  /** @type {AxisScale[]} */ #axes = [];
  #changedAt = -Infinity;
  #legend = "";
  #size = [0, 0];
  #zoom = 1;
  /** The curve that was last pointed at, among those with picks, and the place on it. @type {Point | null} */
  #picked = null;

  /** @param {Chart} chart @param {Theme} theme @param {Send | null} [send] for charts whose points can be picked */
  constructor(chart, theme, send = null) {
    this.send = send;
    this.chart = chart;
    this.theme = theme;
    new ResizeObserver(() => this.resize()).observe(this.#area);
    this.#area.onpointermove = (event) => this.#readOut(event);
    this.#area.onpointerenter = () => (this.#picked = null); // another chart may have been pointed at since
    this.#area.onpointerdown = (event) => {
      const isOnPick = this.#readOut(event);
      // A finger cannot point without pressing, so it only picks.
      const opens = isOnPick && event.pointerType !== "touch" && event.button === 0;
      this.#area.onclick = opens ? () => this.#open() : null;
    };
    // A finger leaves as it lifts, so its read-out stays until something else is tapped.
    this.#area.onpointerleave = ({ pointerType }) => (this.#readout.hidden ||= pointerType !== "touch");
    this.#area.onpointercancel = this.root.onblur = () => (this.#readout.hidden = true);
  }

  /** @param {Chart} chart @param {Theme} theme */
  show(chart, theme) {
    if (chart.previous_key !== this.chart.previous_key) {
      if (performance.now() - this.#changedAt > GESTURE_MS) this.#previous = asPrevious(this.chart);
      this.#changedAt = performance.now();
    } else if (!agree(currentCurve(this.chart), currentCurve(chart))) this.#previous = undefined; // other atoms
    this.chart = chart;
    this.theme = theme;
    this.root.ariaLabel = `${chart.title}. ${chart.caption}`;
    this.#readout.hidden = true;
    this.#showLegend();
    this.#draw();
  }

  /** The arrows move along a curve and between curves, and Enter opens the case. @param {KeyboardEvent} event */
  onKey(event) {
    const curves = this.#curves();
    const [across, along] = KEY_STEPS[event.key] ?? [0, 0];
    if (!curves.length || !(across || along || event.key === "Enter")) return;
    event.preventDefault();
    const [curve, k] = this.#picked ?? [0, Math.floor(curves[0].x.length / 2)];
    const series = curves[clamp(curve + across, 0, curves.length - 1)];
    const place = clamp(k + along, 0, series.x.length - 1);
    this.#pick(series, place);
    if (event.key === "Enter") this.#open();
    else if ("y" in series) this.#tell(series, place, series.y[place]);
  }

  #curves() {
    return this.send ? this.chart.series.filter(({ picks }) => picks.length) : [];
  }

  /** @param {Series} series @param {number} k */
  #pick(series, k) {
    const before = String(this.#picked);
    this.#picked = [this.#curves().indexOf(series), k];
    if (String(this.#picked) !== before) this.send?.(set(series.picks[k]));
  }

  #open() {
    this.send?.({ do: "open" });
  }

  resize() {
    const { width, height } = this.#area.getBoundingClientRect();
    this.#zoom = Math.max(zoomOf(this.root), 1);
    this.#size = [width / this.#zoom, height / this.#zoom];
    this.#draw();
  }

  /** The legend shares a row with the title of the x axis. Changing it costs a layout, so that is avoided. */
  #showLegend() {
    const { x, message } = this.chart;
    const listed = [...this.chart.series, ...this.#previousCurves()].filter(({ in_legend }) => in_legend);
    const legend = JSON.stringify([listed.map(({ name, colour }) => [name, colour]), x.title, message]);
    if (legend === this.#legend) return;
    this.#legend = legend;
    this.#footer.replaceChildren(
      make("span", { className: message ? "pv-plot-message" : "pv-axis-title" }, message || x.title),
      ...listed.map((one) => make("span", { className: "pv-entry" }, swatch(one, this.theme), one.name)),
    );
  }

  #draw() {
    const { chart, theme } = this;
    const [width, height] = this.#size;
    if (!width) return;
    this.root.dataset.digest = chart.digest;
    this.#surface.setAttribute("viewBox", `0 0 ${width} ${height}`);
    if (chart.message) return this.#surface.replaceChildren();

    const widest = Math.max(0, ...chart.y.ticks.map(([, label]) => textWidth(label, FONT_SIZE)));
    const overhang = textWidth(chart.x.ticks.at(-1)?.[1] ?? "", FONT_SIZE) / 2;
    const x = new AxisScale(chart.x, MARGIN.title + widest + MARGIN.tick, width - Math.max(MARGIN.right, overhang));
    const y = new AxisScale(chart.y, height - MARGIN.bottom, MARGIN.top);
    this.#axes = [x, y];

    const box = { x: x.start, y: y.end, width: Math.max(x.end - x.start, 1), height: Math.max(y.start - y.end, 1) };
    const clipped = svg("svg", { ...box, viewBox: Object.values(box).join(" "), class: "pv-plot-data" });
    const dots = svg("g");
    for (const series of [...this.#previousCurves(), ...chart.series])
      (series.kind === "dots" ? dots : clipped).append(...seriesElements(series, x, y, theme));
    this.#surface.replaceChildren(...axes(x, y, height, theme), clipped, dots);
  }

  /** The curve from before the last change of `previous_key`, if there is one. @returns {Series[]} */
  #previousCurves() {
    return this.#previous && this.chart.previous_key ? [{ ...this.#previous, colour: this.theme.muted }] : [];
  }

  /** Tells the numbers of the point nearest to the pointer. Returns whether it picked one. @param {PointerEvent} event */
  #readOut({ clientX, clientY }) {
    const [x, y] = this.#axes;
    if (!x) return false;
    const { left, top } = this.#area.getBoundingClientRect();
    const pointer = [(clientX - left) / this.#zoom, (clientY - top) / this.#zoom];
    const points = this.chart.series.flatMap((series) =>
      series.x.flatMap((value, k) =>
        ("y" in series ? [series.y[k]] : [series.low[k], series.high[k]]).map((level) => {
          return { series, k, level, gap: Math.hypot(x.place(value) - pointer[0], y.place(level) - pointer[1]) };
        }),
      ),
    );
    const near = points.filter(({ gap }) => gap < READOUT_REACH).sort((a, b) => a.gap - b.gap);
    const curves = this.#curves();
    const picked = near.find(({ series }) => curves.includes(series));
    const nearest = picked ?? near[0];
    if (picked) this.#pick(picked.series, picked.k);
    this.#area.classList.toggle("pv-pickable", Boolean(picked));
    this.#readout.hidden = true;
    if (nearest) this.#tell(nearest.series, nearest.k, nearest.level);
    return Boolean(picked);
  }

  /** @param {Series} series @param {number} k @param {number} value the height of its point k */
  #tell(series, k, value) {
    const [x, y] = this.#axes;
    const { width, height } = this.#area.getBoundingClientRect();
    this.#readout.hidden = false;
    setText(this.#readout, describe(this.chart, series, k));
    const [across, down] = [x.place(series.x[k]) * this.#zoom, y.place(value) * this.#zoom];
    const { offsetWidth, offsetHeight } = this.#readout;
    const beside = across + 12 + offsetWidth < width ? across + 12 : Math.max(across - 12 - offsetWidth, 0);
    const level = Math.max(Math.min(down - offsetHeight / 2, height - offsetHeight), 0);
    this.#readout.style.translate = `${beside}px ${level}px`;
  }
}

/** @param {Chart} chart */
const currentCurve = ({ series }) => series.filter((one) => one.kind === "line").find(({ role }) => role === "own");

/** Dotted, and named for the setting that it was measured with. @param {Chart} chart @returns {Series | undefined} */
function asPrevious(chart) {
  const [curve, name] = [currentCurve(chart), `before${chart.y.detail && `: ${chart.y.detail}`}`];
  return curve?.x.length ? { ...curve, name, role: "previous", in_legend: true, width: 1.4, dash: [2, 3] } : undefined;
}

/** Whether two curves have the same height wherever both are measured. @param {{ x: number[], y: number[] }} [a] @param {{ x: number[], y: number[] }} [b] */
const agree = (a, b) => !a || !b || a.x.every((x, k) => !(Math.abs(b.y[b.x.indexOf(x)] / a.y[k] - 1) > 1e-3));

/** The grid, the two axes and their labels. @param {AxisScale} x @param {AxisScale} y @param {number} height @param {Theme} theme */
function axes(x, y, height, theme) {
  const across = x.ticks((label) => textWidth(label, FONT_SIZE) + 8);
  const up = y.ticks(() => FONT_SIZE + 4);
  const frame = [
    `M${x.start},${y.end}V${y.start}H${x.end}`,
    ...across.map(([at]) => `M${at},${y.start}v3`),
    ...up.map(([at]) => `M${x.start},${at}h-3`),
  ];
  const { title, detail } = y.scale;
  const whole = detail ? `${title} (${detail})` : title;
  const turned = { transform: `translate(8 ${height / 2}) rotate(-90)` };
  return [
    svg("path", { d: up.map(([at]) => `M${x.start},${at}H${x.end}`).join(""), stroke: theme.grid }),
    svg("path", { d: frame.join(""), stroke: theme.muted, fill: "none", class: "pv-plot-frame" }),
    ...across.map(([at, label]) => svg("text", { x: at, y: y.start + 14 }, label)),
    ...up.map(([at, label]) => svg("text", { x: x.start - MARGIN.tick + 1, y: at, class: "pv-end" }, label)),
    svg("text", turned, textWidth(whole, FONT_SIZE) < height ? whole : shortened(title, height)),
  ];
}

/** @param {Chart} chart @param {Series} series @param {number} k */
function describe({ x, y }, series, k) {
  const value = "y" in series ? plain(series.y[k]) : `${plain(series.low[k])} to ${plain(series.high[k])}`;
  const place = x.ticks.find(([at, label]) => at === series.x[k] && label)?.[1] ?? plain(series.x[k]);
  return `${series.name}\n${x.title ? `${x.title}: ` : ""}${place}\n${y.title}: ${value}`;
}

/** @param {number} value */
function plain(value) {
  const size = Math.abs(value);
  const isExtreme = size > 0 && (size < 1e-4 || size >= 1e9);
  const text = isExtreme
    ? value.toExponential(2)
    : value.toLocaleString("en", size < 1000 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });
  return text.replaceAll("-", "−");
}
