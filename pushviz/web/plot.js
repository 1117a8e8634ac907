/** A Plotly chart. Charts redraw one at a time, after the stage, so that they never hold up a drag. */

import { make, zoomOf } from "./dom.js";
import { nudge } from "./nudge.js";

const SHORTEST_WITH_LEGEND = 110;
const GESTURE_MS = 700; // changes closer together than this leave one ghost between them

/** @type {Set<Plot>} */
const waiting = new Set();
let isBusy = false;
/** Resolves once Plotly may be used. The app replaces it; an offline deck has Plotly already. */
export const library = { ready: () => Promise.resolve() };

async function drawWaiting() {
  if (isBusy) return;
  isBusy = true;
  try {
    await library.ready();
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    for (const plot of waiting) {
      waiting.delete(plot);
      await plot.draw();
    }
  } finally {
    isBusy = false;
  }
}

export class Plot {
  surface = make("div");
  root = make("div", { className: "pv-plot", role: "img" }, this.surface);
  /** @type {any} */
  #ghost = null;
  #changedAt = 0;
  #shape = "";
  #isNudged = false;

  /** @param {Chart} chart @param {Theme} theme */
  constructor(chart, theme) {
    this.chart = chart;
    this.theme = theme;
    new ResizeObserver(() => this.#queue()).observe(this.root);
    // After a nudge, Plotly's own copy of the numbers is old, and hovering reads that copy.
    this.root.onpointerenter = () => this.#isNudged && this.#queue();
  }

  /** @param {Chart} chart @param {Theme} theme */
  show(chart, theme) {
    if (chart.ghost_key !== this.chart.ghost_key) {
      if (performance.now() - this.#changedAt > GESTURE_MS)
        this.#ghost = this.chart.data.find(({ uid }) => uid === "own");
      this.#changedAt = performance.now();
    }
    this.chart = chart;
    this.theme = theme;
    this.root.ariaLabel = `${chart.title}. ${chart.caption}`;
    const { traces, shape } = this.#traces();
    this.#isNudged = shape === this.#shape && !waiting.has(this) && nudge(this.surface, traces, chart.layout);
    if (this.#isNudged) this.root.dataset.digest = chart.digest;
    if (!this.#isNudged || this.root.matches(":hover")) this.#queue();
  }

  async draw() {
    if (!this.root.isConnected) return;
    const { layout, digest } = this.chart;
    const zoom = zoomOf(this.root);
    const [width, height] = [this.root.clientWidth / zoom, this.root.clientHeight / zoom];
    if (width < 60 || height < 60) return;
    const { traces, shape } = this.#traces();
    // Plotly drops a trace with no points, and its legend entry with it.
    const kept = traces.map((trace) => (trace.x.length ? trace : { ...trace, x: [null], y: [null] }));
    this.surface.style.transform = `scale(${zoom})`;
    for (const hidden of this.surface.querySelectorAll("[visibility]")) hidden.removeAttribute("visibility");
    [this.#shape, this.#isNudged] = ["", false];
    const sized = { ...structuredClone(layout), width, height, datarevision: performance.now() };
    sized.showlegend &&= height > SHORTEST_WITH_LEGEND;
    await Plotly.react(this.surface, structuredClone(kept), sized, { displayModeBar: false });
    this.#shape = shape;
    this.root.dataset.digest = digest;
  }

  /** The traces to draw, and everything about the chart but their points. */
  #traces() {
    const { data, layout, ghost_key } = this.chart;
    // Until there is an earlier curve, the ghost hides under the current one.
    const { x, y } = this.#ghost ?? data.find(({ uid }) => uid === "own") ?? {};
    const line = { color: this.theme.muted, width: 1.4, dash: "dot" };
    const ghost = { type: "scatter", mode: "lines", x, y, line, showlegend: false, hoverinfo: "skip", uid: "ghost" };
    const traces = [...(ghost_key ? [ghost] : []), ...data].map((trace, k) => ({ uid: `at${k}`, ...trace }));
    return { traces, shape: JSON.stringify([layout, traces.map((trace) => ({ ...trace, x: 0, y: 0 }))]) };
  }

  #queue() {
    waiting.add(this);
    drawWaiting();
  }
}
