/** The user's own work: pins, lessons, targets and samples. All tabs of a browser share it (board/saved_work.py). */

import { loadWork, saveWork } from "./store.js";

const NOT_SAVED = "This browser is not storing your pins and targets. Save them as a file under Share to keep them.";

export class SavedWork {
  /** The text of each item, by its key. The most recent comes first. @type {Record<string, string>} */
  texts = {};
  #channel = new BroadcastChannel("pushviz-work");
  #isStale = true;
  #hasFailed = false;

  /** @param {() => void} onChange is called when this tab is in view, and another one may have changed the store */
  constructor(onChange) {
    const notice = () => {
      this.#isStale = true;
      if (!document.hidden) onChange();
    };
    this.#channel.onmessage = notice;
    addEventListener("pageshow", ({ persisted }) => persisted && notice());
    document.addEventListener("visibilitychange", () => this.#isStale && notice());
  }

  /** Reads the store again if need be, and returns whether it has changed. */
  async refresh() {
    if (!this.#isStale || this.#hasFailed) return false;
    this.#isStale = false;
    const before = this.texts;
    this.texts = await loadWork().catch(() => before);
    return Object.keys({ ...before, ...this.texts }).some((key) => before[key] !== this.texts[key]);
  }

  /** If the store fails, this tab still has the work. @param {WorkPatch} patch @returns {Promise<Notice[]>} */
  async write(patch) {
    const others = Object.entries(this.texts).filter(([key]) => !(key in patch.added || patch.removed.includes(key)));
    this.texts = Object.fromEntries([...Object.entries(patch.added).reverse(), ...others]);
    try {
      await saveWork(patch);
      this.#channel.postMessage(null);
      return [];
    } catch {
      const isNews = !this.#hasFailed;
      this.#hasFailed = true;
      return isNews ? [{ text: NOT_SAVED, is_error: true }] : [];
    }
  }
}
