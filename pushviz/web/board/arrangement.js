/**
 * Whether a scene's charts stand below it or beside it. Planes keep equal scales, so a wide and low row leaves them small
 * between empty margins. Which way is better depends on the window and on the screen's words, so both are measured.
 */

const LEAST_GAIN = 1.2; // how much larger the planes must become for the charts to move
const MAX_OVERFLOW = 1.03; // how much taller the screen may become for it

export class Arrangement {
  /** The sizes for which the choice was made. It stands until they change, so no edit makes the figures jump. */
  #sizes = "";
  /** @type {import("./stage.js").Stage | undefined} */
  #stage;

  /** @param {HTMLElement} root it holds the rows of figures */
  constructor(root) {
    this.root = root;
    new ResizeObserver(() => requestAnimationFrame(() => this.choose())).observe(root);
  }

  /** Starts a new screen, with its charts below. */
  reset() {
    this.#sizes = "";
    this.root.classList.remove("pv-beside");
  }

  /**
   * Makes the first choice for a screen. Later replies measure nothing, because measuring forces a layout.
   * @param {import("./stage.js").Stage | undefined} stage
   */
  show(stage) {
    this.#stage = stage;
    if (!this.#sizes) this.choose();
  }

  /** Chooses, once every figure has its picture. */
  choose() {
    const [root, stage] = [this.root, this.#stage];
    if (!stage || root.matches(".pv-locked") || !isSceneOverCharts(root)) return;
    const sizes = `${root.offsetWidth} ${document.documentElement.clientHeight}`;
    if (sizes === this.#sizes) return;
    this.#sizes = sizes;
    const [below, beside] = [false, true].map((isBeside) => {
      root.classList.toggle("pv-beside", isBeside);
      return { planes: stage.measurePlanes(), height: root.parentElement?.offsetHeight ?? 0 };
    });
    const isBetter = beside.planes > LEAST_GAIN * below.planes && beside.height <= MAX_OVERFLOW * below.height;
    root.classList.toggle("pv-beside", isBetter);
  }
}

/** @param {HTMLElement} root */
function isSceneOverCharts(root) {
  const kinds = [...root.children].map((row) => [...row.children].map((figure) => figure.getAttribute("data-kind")));
  return kinds.length === 2 && kinds[0].join() === "scene" && kinds[1].every((kind) => kind === "chart");
}
