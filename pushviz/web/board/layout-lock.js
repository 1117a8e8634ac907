/**
 * Nothing moves under a pointer that is down. From a press until its release, each block of the screen keeps its
 * height, and one that was hidden stays hidden, whatever the replies in between put into it.
 */

const BLOCKS = ".pv-screen > *, .pv-menu > *, .pv-screen figure > :not(.pv-problem)";

export class LayoutLock {
  /** @type {HTMLElement[]} */ #blocks = [];
  /** @type {Set<number>} */ #pointers = new Set();
  /** @type {AbortController | null} */ #listening = null;

  /** @param {HTMLElement} root @param {() => void} onRelease */
  constructor(root, onRelease) {
    this.root = root;
    this.onRelease = onRelease;
    root.addEventListener("pointerdown", (event) => this.#press(event), { capture: true });
  }

  get isLocked() {
    return this.#listening !== null;
  }

  /** @param {PointerEvent} event */
  #press({ pointerId, button, target }) {
    // The browser's own menus swallow the release.
    if (button || target instanceof HTMLSelectElement) return;
    this.#pointers.add(pointerId);
    if (this.isLocked) return;
    this.#listening = new AbortController();
    const options = { capture: true, signal: this.#listening.signal };
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"]))
      addEventListener(type, (event) => this.#lift(event), options);
    addEventListener("pointermove", (event) => event.buttons || this.#lift(event), options); // lifted outside the page

    this.#blocks = /** @type {HTMLElement[]} */ ([...this.root.querySelectorAll(BLOCKS)]);
    const heights = this.#blocks.map((block) => block.getClientRects().length && getComputedStyle(block).height);
    this.#blocks.forEach((block, k) => {
      block.classList.add(heights[k] ? "pv-locked" : "pv-locked-hidden");
      block.style.setProperty("--pv-locked-height", heights[k] || null);
    });
  }

  /** The release waits for the click that follows, which must still find its button. @param {PointerEvent} event */
  #lift({ pointerId }) {
    if (this.#pointers.delete(pointerId)) setTimeout(() => this.#pointers.size || this.#release());
  }

  #release() {
    this.#listening?.abort();
    this.#listening = null;
    for (const block of this.#blocks.splice(0)) block.classList.remove("pv-locked", "pv-locked-hidden");
    this.onRelease();
  }
}
