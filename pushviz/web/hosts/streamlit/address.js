/** The address bar, which always holds the page and the user's choices, so that a reload loses nothing. */

import { load, save } from "./store.js";

const SETTLING_MS = 60; // browsers limit how often a page may change its address

/** Says on the page whether the address bar has yet to follow the last reply. @param {boolean} isBehind */
const markBehind = (isBehind) => document.documentElement.toggleAttribute("data-address-behind", isBehind);

export class AddressBar {
  #timer = 0;
  #saved = "";

  /** @param {URL} app the app's own address, ending in a slash */
  constructor(app) {
    this.app = app;
  }

  get page() {
    return location.pathname.slice(this.app.pathname.length).replace("/", "");
  }

  /** @returns {Promise<SavedState>} */
  async read() {
    const digests = new URLSearchParams(location.search).get("kept")?.split(",");
    // Where the browser refuses storage, the server says what the link lacks.
    const overflow = digests ? await load(digests).catch(() => ({})) : {};
    return { page: this.page, query: location.search.slice(1), overflow };
  }

  /** Show new choices in place. @param {SavedState} kept */
  replace(kept) {
    clearTimeout(this.#timer);
    const address = this.#addressOf(kept);
    markBehind(address.href !== location.href);
    this.#timer = setTimeout(() => {
      if (this.page === kept.page) history.replaceState(history.state, "", address);
      markBehind(false);
    }, SETTLING_MS);
  }

  /** Show a new page or step, from which the browser's Back returns. @param {SavedState} kept */
  push(kept) {
    clearTimeout(this.#timer);
    history.pushState(null, "", this.#addressOf(kept));
    markBehind(false);
  }

  /** @param {SavedState} kept */
  #addressOf({ page, query, overflow }) {
    const digests = Object.keys(overflow).join();
    if (digests && digests !== this.#saved) save(overflow).catch(() => (this.#saved = ""));
    this.#saved = digests;
    const embedding = [...new URLSearchParams(location.search)].filter(([name]) => name.startsWith("embed"));
    const parameters = [query, digests && `kept=${digests}`, String(new URLSearchParams(embedding))];
    return new URL(`${page}?${parameters.filter(Boolean).join("&")}`, this.app);
  }
}
