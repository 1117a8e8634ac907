/** The progress bar, and notices. An error stays until the next edit or a click; other notices fade. */

import { make, setText } from "../dom.js";

const FADE_MS = 2500;
const MS_A_LETTER = 55;

export class Status {
  #label = make("span");
  #bar = make("progress", { "aria-label": "Progress" });
  #progress = make("div", { className: "pv-status", hidden: true }, this.#label, this.#bar);
  #message = make("div", { className: "pv-message", role: "alert", hidden: true, onclick: () => this.say([]) });
  root = make("div", { className: "pv-overlays" }, this.#progress, this.#message);
  #timer = 0;
  #isWarning = false;

  /** @param {Reply["progress"]} progress @param {Notice[]} notices */
  update(progress, notices) {
    this.#progress.hidden = !progress;
    setText(this.#label, progress?.label ?? "");
    this.#bar.value = progress?.share ?? 0;
    if (notices.length || this.#isWarning) this.say(notices);
  }

  /** Until the next reply. @param {string} text */
  warn(text) {
    this.say([{ text, is_error: true }]);
    this.#isWarning = true;
  }

  dismissErrors() {
    if (this.#message.matches(".pv-error") && !this.#isWarning) this.say([]);
  }

  /** @param {Notice[]} notices */
  say(notices) {
    const text = [...new Set(notices.map((notice) => notice.text))].join("\n");
    const isError = notices.some((notice) => notice.is_error);
    clearTimeout(this.#timer);
    this.#isWarning = false;
    setText(this.#message, text);
    this.#message.hidden = !text;
    this.#message.classList.toggle("pv-error", isError);
    if (text && !isError) this.#timer = setTimeout(() => this.say([]), FADE_MS + MS_A_LETTER * text.length);
  }
}
