/** A range input that reports while it is dragged, on a linear or a log scale. */

import { clamp, make, rounded, setText } from "./dom.js";

/** @typedef {{ label: string, low: number, high: number, log?: boolean, whole?: boolean, exact?: string, suffix?: string }} Range `exact` names a box for typing a value */

export class Slider {
  value = NaN;
  isHeld = false;

  /** @param {Range} range @param {(value: number, dragging: boolean) => void} report */
  constructor(range, report) {
    this.range = range;
    const [min, max] = [range.low, range.high].map((value) => this.#position(value));
    const step = range.whole && !range.log ? 1 : "any";
    this.input = make("input", { type: "range", min, max, step, "aria-label": range.label });
    this.box = range.exact
      ? make("input", { type: "text", inputMode: "decimal", "aria-label": range.exact })
      : make("span");
    this.box.className = "pv-value";
    this.root = make(
      "div",
      { className: "pv-slider" },
      make("span", { "aria-hidden": true }, range.label),
      this.input,
      this.box,
    );

    /** @param {number} value @param {boolean} dragging */
    const choose = (value, dragging) => {
      if (dragging && value === this.value) return;
      this.#label(value);
      report(value, dragging);
    };
    const dragged = () => this.#valueAt(this.input.valueAsNumber);
    this.input.onpointerdown = () => (this.isHeld = true);
    this.input.onpointerup = this.input.onpointercancel = () => {
      this.isHeld = false;
      choose(dragged(), false);
    };
    this.input.oninput = () => choose(dragged(), this.isHeld);
    this.input.onkeydown = (event) => {
      const direction = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
      if (!direction) return;
      event.preventDefault();
      // On a log scale of whole numbers, a fixed step may round back to where it began.
      const stepped = this.#valueAt(
        this.#position(this.value) + direction * (range.log ? 0.25 : step === 1 ? 1 : (max - min) / 100),
      );
      this.set(clamp(range.whole && stepped === this.value ? stepped + direction : stepped, range.low, range.high));
      report(this.value, false);
    };
    const box = this.box;
    if (box instanceof HTMLInputElement) {
      // What is not a number goes as typed, and the server says what is wrong with it.
      box.onchange = () => {
        report(/** @type {number} */ (box.value.trim() && Number.isFinite(+box.value) ? +box.value : box.value), false);
        box.blur();
      };
    }
  }

  /** @param {number} value */
  set(value) {
    if (this.isHeld) return;
    this.input.value = String(this.#position(value));
    this.#label(value);
  }

  /** @param {number} value */
  #label(value) {
    this.value = value;
    const text = (this.input.ariaValueText = `${this.range.whole ? value : rounded(value)}${this.range.suffix ?? ""}`);
    if (!(this.box instanceof HTMLInputElement)) setText(this.box, text);
    else if (document.activeElement !== this.box) this.box.value = text;
  }

  /** @param {number} value */
  #position(value) {
    return this.range.log ? Math.log2(value) : value;
  }

  /** @param {number} position */
  #valueAt(position) {
    const value = this.range.log ? 2 ** position : Math.round(position * 1000) / 1000;
    return this.range.whole ? Math.round(value) : rounded(value);
  }
}
