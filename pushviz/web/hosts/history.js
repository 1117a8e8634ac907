/** Writes the address bar. Browsers limit how often a page may, so a change waits until the user pauses. */

const SETTLING_MS = 60;

export class AddressWriter {
  #timer = 0;
  #due = ""; // the address that the timer will write

  /** In place. @param {URL} url */
  replace(url) {
    if (url.href === this.#due) return; // or the replies about a slow picture would keep putting it off
    this.#setDue(url.href === location.href ? "" : url.href);
    if (!this.#due) return;
    this.#timer = setTimeout(() => {
      if (pathOf(url) === pathOf(location)) history.replaceState(history.state, "", url);
      this.#setDue("");
    }, SETTLING_MS);
  }

  /** As a new entry, from which the browser's Back returns. @param {URL} url */
  push(url) {
    this.#setDue("");
    history.pushState(null, "", url);
  }

  /** In place and at once, whatever the path. @param {URL} url */
  redirect(url) {
    this.#setDue("");
    history.replaceState(null, "", url);
  }

  /** Drops the write that was due, and says on the page whether one is due now. @param {string} address */
  #setDue(address) {
    clearTimeout(this.#timer);
    this.#due = address;
    document.documentElement.toggleAttribute("data-address-behind", Boolean(address));
  }
}

/** @param {{ pathname: string }} address */
const pathOf = ({ pathname }) => pathname.replace(/\/$/, "");
