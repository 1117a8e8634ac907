/** Where a scene's planes go. figures/layout.py follows the same rules for exports. */

const TITLE_BAND = 26;
const GAP = 20;
const NOTE_GAP = 170;
const STRETCH = 1.3;
const STACKED_NOTE_GAP = 46;
export const NARROW = 620;

/** A plane's rectangle on the canvas, and its camera. */
export class Frame {
  /** @param {Plane} plane @param {Box} window @param {Box} rectangle left, top, width, height */
  constructor(plane, window, [left, top, width, height]) {
    this.plane = plane;
    this.window = window;
    this.left = left;
    this.top = top;
    this.width = width;
    this.height = height;
    this.scale = Math.min(width / (window[2] - window[0]), height / (window[3] - window[1]));
    // The pixel of the plane's origin, from which its marks are measured.
    this.x0 = left + width / 2 + (plane.origin[0] - (window[0] + window[2]) / 2) * this.scale;
    this.y0 = top + height / 2 - (plane.origin[1] - (window[1] + window[3]) / 2) * this.scale;
  }

  /** @param {Point} point @returns {Point} */
  toPixel([x, y]) {
    return [this.x0 + (x - this.plane.origin[0]) * this.scale, this.y0 - (y - this.plane.origin[1]) * this.scale];
  }

  /** @param {Point} pixel @returns {Point} */
  toPlane([x, y]) {
    return [this.plane.origin[0] + (x - this.x0) / this.scale, this.plane.origin[1] - (y - this.y0) / this.scale];
  }

  /** The pixel of one of a mark's points. @param {Mark} mark @param {number} k @returns {Point} */
  at({ xy }, k) {
    return [this.x0 + xy[2 * k] * this.scale, this.y0 - xy[2 * k + 1] * this.scale];
  }

  /** The pixels of all of a mark's points. @param {Mark} mark */
  pixels({ xy }) {
    const pixels = new Float32Array(xy.length);
    for (let i = 0; i < xy.length; i += 2) {
      pixels[i] = this.x0 + xy[i] * this.scale;
      pixels[i + 1] = this.y0 - xy[i + 1] * this.scale;
    }
    return pixels;
  }

  /** @param {Point} pixel */
  holds([x, y]) {
    return x >= this.left && x <= this.left + this.width && y >= this.top && y <= this.top + this.height;
  }

  /** @param {string} role */
  mark(role) {
    return this.plane.marks.find((mark) => mark.role === role);
  }
}

/** Side by side, or one above another on a narrow screen. @param {Scene} scene @param {number} width @param {number} height @returns {Box[]} */
export function rectangles(scene, width, height) {
  if (width < NARROW) return stacked(scene, width);
  const gap = scene.map?.notes.some(Boolean) ? NOTE_GAP : GAP;
  const aspects = scene.planes.map((plane) => plane.aspect);
  const room = width - 2 * 8 - gap * (aspects.length - 1);
  const side = Math.min(height - TITLE_BAND - 6, room / sum(aspects));
  const wide = side * sum(aspects.filter((aspect) => aspect > 1));
  const stretch = Math.min(STRETCH, 1 + (room - side * sum(aspects)) / (wide || 1));
  const widths = aspects.map((aspect) => side * aspect * (aspect > 1 ? stretch : 1));
  const top = TITLE_BAND + (height - TITLE_BAND - side) / 2;
  return widths.map((own, k) => [8 + (room - sum(widths)) / 2 + sum(widths.slice(0, k)) + k * gap, top, own, side]);
}

/** @param {Scene} scene @param {number} width @returns {Box[]} */
export function stacked(scene, width) {
  const gap = scene.map?.notes.some(Boolean) ? STACKED_NOTE_GAP : 6;
  let top = TITLE_BAND;
  return scene.planes.map(({ aspect }) => {
    const own = aspect > 1 ? width : Math.min(width, 270);
    /** @type {Box} */
    const rectangle = [(width - own) / 2, top, own, own / aspect];
    top += own / aspect + gap + TITLE_BAND;
    return rectangle;
  });
}

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);
