/** The clock of the flow from source to atoms. */

import { clamp, prefersReducedMotion, set } from "../dom.js";

const TRAVEL_MS = 3200;
const REST_MS = 700;

export class Flow {
  t = 0;
  isPlaying = false;
  onChange = () => {};
  #request = 0;

  /** @param {import("./stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  /** Take the server's time, unless the clock is running. Returns whether that changed anything. @param {number} t */
  adopt(t) {
    if (this.isPlaying || this.t === t) return false;
    this.t = t;
    this.onChange();
    return true;
  }

  /** @param {number} t @param {boolean} isFinal */
  scrub(t, isFinal) {
    cancelAnimationFrame(this.#request);
    this.isPlaying = false;
    this.stage.isPointerDown = !isFinal;
    this.#go(Math.round(t * 1000) / 1000);
    if (!isFinal) return;
    this.stage.send(set({ t: this.t }));
    this.stage.revealFlow();
  }

  toggle() {
    if (typeof this.stage.scene.map?.t !== "number") return;
    if (this.isPlaying) return this.scrub(this.t, true);
    if (prefersReducedMotion()) return this.scrub(this.t >= 1 ? 0 : Math.min(this.t + 0.5, 1), true);
    this.isPlaying = true;
    this.stage.revealFlow();
    const start = performance.now() - (this.t < 1 ? (Math.acos(1 - 2 * this.t) / Math.PI) * TRAVEL_MS : 0);
    const tick = () => {
      if (!this.stage.root.isConnected) return;
      const clock = (performance.now() - start) % (TRAVEL_MS + 2 * REST_MS);
      const phase = clock > TRAVEL_MS + REST_MS ? 0 : clamp(clock / TRAVEL_MS, 0, 1);
      this.#go((1 - Math.cos(Math.PI * phase)) / 2);
      this.#request = requestAnimationFrame(tick);
    };
    tick();
  }

  /** @param {number} t */
  #go(t) {
    const startsOrStops = t > 0 !== this.t > 0;
    this.t = t;
    if (startsOrStops || this.stage.flowsInPlace) this.stage.paint();
    else this.stage.paintTop();
    this.onChange();
  }
}
