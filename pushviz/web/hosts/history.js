/** Writes the address bar. Browsers limit how often a page may, so a change waits until the user pauses. */

const SETTLING_MS = 60;
// Safari throws at the 101st write in ten seconds, and a held key pauses often enough for that. So after a burst of
// writes, only a longer pause counts. That makes at most 50 + 40 in any ten seconds.
const [WINDOW_MS, BURST, SLOW_SETTLING_MS] = [10_000, 50, 250];

export class AddressWriter {
  #timer = 0;
  #due = ""; // the address that the timer will write
  /** When the recent writes were due. @type {number[]} */
  #times = [];
  #onWritten;

  /** @param {() => void} onWritten is called after each write */
  constructor(onWritten = () => {}) {
    this.#onWritten = onWritten;
  }

  /** In place. @param {URL} url */
  replace(url) {
    if (url.href === this.#due) return; // or the replies about a slow picture would keep putting it off
    this.#setDue(url.href === location.href ? "" : url.href);
    if (!this.#due) return;
    this.#times = this.#times.filter((time) => Date.now() - time < WINDOW_MS);
    const pause = this.#times.length < BURST ? SETTLING_MS : SLOW_SETTLING_MS;
    this.#timer = setTimeout(() => {
      this.#times.push(Date.now());
      if (pathOf(url) === pathOf(location)) history.replaceState(history.state, "", url);
      this.#onWritten();
      this.#setDue("");
    }, pause);
  }

  /** As a new entry, from which the browser's Back returns. @param {URL} url */
  push(url) {
    this.#setDue("");
    history.pushState(null, "", url);
    this.#onWritten();
  }

  /** In place and at once, whatever the path. @param {URL} url */
  redirect(url) {
    this.#setDue("");
    history.replaceState(null, "", url);
    this.#onWritten();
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
