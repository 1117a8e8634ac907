/** A range input that reports while it is dragged: on a linear scale, a log scale, or from stop to stop. */

import { clamp, make, rounded, setText, TextBox } from "../dom.js";

const SIDEWAYS = 8; // pixels that a finger must travel along the slider before it counts as sliding
const ROUND_NUMBERS = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8]; // where the keys stop in each decade of a log scale
const PIXEL_REACH = 0.6; // how far a pointer's value may be rounded, in pixels
/** @type {Record<string, number>} */
const ARROWS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

/** Where a value is on the input. @param {SliderRange} range @param {number} value */
export function positionOf({ is_log, stops }, value) {
  if (!stops?.length) return is_log ? Math.log2(value) : value;
  const gaps = stops.map((stop) => Math.abs(stop - value));
  return gaps.indexOf(Math.min(...gaps));
}

/** @param {SliderRange} range @param {number} position */
export function valueAt({ is_log, is_whole, stops }, position) {
  if (stops?.length) return stops[clamp(Math.round(position), 0, stops.length - 1)];
  if (is_whole) return Math.round(is_log ? 2 ** position : position);
  return is_log ? rounded(2 ** position) : Math.round(position * 1000) / 1000;
}

/** A count on a log scale stops at quarter octaves, whose pictures the server prepares. @param {SliderRange} range @param {number} position */
function snapped({ is_log, is_whole, stops, high }, position) {
  if (!is_log || !is_whole || stops?.length || position >= Math.log2(high) - 1e-9) return position;
  return Math.min(Math.round(4 * position) / 4, Math.log2(high));
}

/** The number with the fewest digits within `reach` of a position, so that a pointer can find 0.5 again. @param {SliderRange} range @param {number} position @param {number} reach */
export function roundestAt(range, position, reach) {
  const value = valueAt(range, position);
  if (range.is_whole || range.stops?.length || value <= range.low || value >= range.high) return value;
  const isNear = (/** @type {number} */ other) =>
    other >= range.low && other <= range.high && Math.abs(positionOf(range, other) - position) <= reach;
  return [0, rounded(value, 1), rounded(value, 2)].find(isNear) ?? value;
}

/** The next round number above (1) or below (−1) a positive value. @param {number} value @param {number} direction */
function nextRoundNumber(value, direction) {
  const decade = Math.floor(Math.log10(value));
  const near = [-1, 0, 1].flatMap((k) => ROUND_NUMBERS.map((digits) => rounded(digits * 10 ** (decade + k))));
  return direction > 0
    ? Math.min(...near.filter((other) => other > rounded(value)))
    : Math.max(...near.filter((other) => other < rounded(value)));
}

/** One press of an arrow key further. @param {SliderRange} range @param {number} value @param {number} direction */
export function stepped(range, value, direction) {
  const { low, high, is_log, is_whole, stops, key_steps = 100 } = range;
  if (is_log && !is_whole && !stops?.length) return clamp(nextRoundNumber(value, direction), low, high);
  const stride = stops?.length
    ? 1
    : is_log
      ? 0.25
      : is_whole
        ? Math.ceil((high - low) / 400)
        : (high - low) / key_steps;
  const further = positionOf(range, value) + direction * stride;
  const next = valueAt(range, snapped(range, further));
  // On a log scale of whole numbers, a step may round back to where it began.
  return clamp(is_whole && next === value ? next + direction : next, low, high);
}

export class Slider {
  value = NaN;
  /** A finger is "undecided" until it moves along the slider, and "scrolling" if the page has taken it. */
  #pointerState = "away";
  #reach = 0;

  /** @param {string} label @param {SliderRange} range @param {(value: number | string, isDragging: boolean) => void} report typed text goes as it is */
  constructor(label, range, report) {
    this.range = range;
    this.report = report;
    const [min, max] = [range.low, range.high].map((value) => positionOf(range, value));
    const step = range.stops?.length || (range.is_whole && !range.is_log) ? 1 : "any";
    this.input = make("input", { type: "range", min, max, step, "aria-label": label });
    this.box = range.exact ? new TextBox(range.exact, (text) => report(text, false)) : undefined;
    this.reading = this.box?.input ?? make("span");
    this.reading.className = "pv-value";
    this.root = make("div", { className: "pv-slider" }, make("span", { "aria-hidden": true }, label));
    this.root.append(this.input, this.reading);
    this.#listen();
  }

  /** @param {number} value */
  set(value) {
    if (this.#pointerState === "sliding" || this.#pointerState === "undecided") return;
    this.input.value = String(positionOf(this.range, value));
    this.#label(value);
  }

  #listen() {
    const { input } = this;
    let start = [0, 0];
    input.onpointerdown = ({ pointerType, clientX, clientY }) => {
      this.#pointerState = pointerType === "touch" ? "undecided" : "sliding";
      start = [clientX, clientY];
      const travel = input.clientWidth - input.clientHeight / 2; // The thumb takes up the rest.
      this.#reach = (PIXEL_REACH * (Number(input.max) - Number(input.min))) / travel;
    };
    input.onpointermove = ({ clientX, clientY }) => {
      const isSideways = Math.abs(clientX - start[0]) > Math.max(SIDEWAYS, Math.abs(clientY - start[1]));
      if (this.#pointerState === "undecided" && isSideways) this.#pointerState = "sliding";
    };
    input.onpointerup = () => {
      this.#pointerState = "sliding";
      this.#choose(false);
      this.#pointerState = "away";
    };
    input.onpointercancel = () => {
      if (this.#pointerState === "sliding") this.#choose(false);
      this.#pointerState = "scrolling";
      this.set(this.value);
    };
    input.addEventListener("touchend", () => setTimeout(() => (this.#pointerState = "away")));
    input.oninput = () => {
      if (this.#pointerState === "scrolling") this.set(this.value);
      else if (this.#pointerState !== "undecided") this.#choose(this.#pointerState === "sliding");
    };
    input.onkeydown = (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      this.set(stepped(this.range, this.value, ARROWS[event.key]));
      this.report(this.value, false);
    };
  }

  /** @param {boolean} isDragging */
  #choose(isDragging) {
    const position = this.input.valueAsNumber;
    const value =
      this.#pointerState === "sliding"
        ? roundestAt(this.range, snapped(this.range, position), this.#reach)
        : valueAt(this.range, position);
    if (isDragging && value === this.value) return;
    this.#label(value);
    this.report(value, isDragging);
  }

  /** @param {number} value */
  #label(value) {
    this.value = value;
    const { labels, is_whole, suffix = "" } = this.range;
    const text = labels?.[value] ?? `${is_whole ? value : rounded(value)}${suffix}`;
    this.input.ariaValueText = text;
    if (this.box) this.box.show(text);
    else setText(this.reading, text.replace(/^-/, "−"));
  }
}
