/** The address bar, which always holds the page and the user's choices, so that a reload loses nothing. */

import { AddressWriter } from "../history.js";
import { showQueryInOuterAddress } from "./internals.js";
import { load, save } from "./store.js";

export class AddressBar {
  #writer = new AddressWriter(showQueryInOuterAddress);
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
    const address = this.#addressOf(kept);
    if (!this.#readPart) this.#writer.replace(address);
    else if (address.href !== this.#readPart) this.push(kept);
  }

  /** Show a new page or step, from which the browser's Back returns. @param {SavedState} kept */
  push(kept) {
    this.#readPart = "";
    this.#writer.push(this.#addressOf(kept));
  }

  /** Show the page that an old address now leads to. Back skips the old one. @param {SavedState} kept */
  redirect(kept) {
    if (this.#readPart) this.push(kept);
    else this.#writer.redirect(this.#addressOf(kept));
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
