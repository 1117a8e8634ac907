/** The address bar, which always holds the page and the user's choices, so that a reload loses nothing. */

import { load, save } from "./store.js";

const SETTLING_MS = 60; // browsers limit how often a page may change its address

export class AddressBar {
  #timer = 0;
  #due = ""; // the address that the timer will write
  #saved = "";
  #readPart = ""; // of an address that is being preserved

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

  /**
   * Part of the address could not be read, so it is never overwritten: it stays until something changes, and then in
   * the browser's history. @param {SavedState} readPart
   */
  preserve(readPart) {
    this.#readPart = this.#addressOf(readPart).href;
    history.replaceState({ isUnread: true }, "");
  }

  /** Show new choices in place. @param {SavedState} kept */
  replace(kept) {
    const address = this.#addressOf(kept).href;
    if (this.#readPart) return void (address === this.#readPart || this.push(kept));
    if (address === this.#due) return; // or the replies about a slow picture would keep putting it off
    this.#setDue(address === location.href ? "" : address);
    if (!this.#due) return;
    this.#timer = setTimeout(() => {
      if (this.page === kept.page) history.replaceState(history.state, "", address);
      this.#setDue("");
    }, SETTLING_MS);
  }

  /** Show a new page or step, from which the browser's Back returns. @param {SavedState} kept */
  push(kept) {
    this.#setDue("");
    this.#readPart = "";
    history.pushState(null, "", this.#addressOf(kept));
  }

  /** Drops the write that was due, and says on the page whether one is due now. @param {string} address */
  #setDue(address) {
    clearTimeout(this.#timer);
    this.#due = address;
    document.documentElement.toggleAttribute("data-address-behind", Boolean(address));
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
