/**
 * Where a scene's planes and labels go. figures/model/layout.py follows the same rules for exports.
 * Titles stand above a plane, ticks to its right and below it, and the key below them all, so no label covers data.
 */

import { textWidth } from "./text.js";

export const NARROW = 620; // below this width, planes stand one above another
export const LINE = 17;
export const TITLE_BAND = 28;
export const MARGIN = 8;
export const SWATCH = 16;
const KEY_GAP = 12;
const GAP = 20;
const NOTE_GAP = 170;
const STACKED_GAP = 6;
const STACKED_NOTE_GAP = 42;
const STACKED_SIDE = 270;
const MIN_STACKED_SIDE = 180;
const MAX_BAR_WIDTH = 130;
const STRETCH = 1.3; // how much wider than its aspect a wide plane may grow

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
    this.right = left + width;
    this.bottom = top + height;
    /** @type {Point} */
    this.centre = [left + width / 2, top + height / 2];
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
    return x >= this.left && x <= this.right && y >= this.top && y <= this.bottom;
  }

  /** Whether the two planes are stacked, as on a narrow screen. @param {Frame} other */
  isBelow(other) {
    return this.top > other.bottom;
  }

  /** @param {string} role */
  mark(role) {
    return this.plane.marks.find((mark) => mark.role === role);
  }

  /** The marks that are meant for this scale. */
  shownMarks() {
    return this.plane.marks.filter(
      ({ scales: [least, most] }) => least <= this.scale && this.scale < (most ?? Infinity),
    );
  }

  /** The pixels and labels of the ticks that fit along the x (0) or the y (1) axis. @param {number} side */
  ticks(side) {
    const [start, end] = side ? [this.top, this.bottom] : [this.left, this.right];
    const room = side ? LINE : longest(this.plane.ticks[0]) + 8;
    const inside = this.plane.ticks[side]
      .map(([value, label]) => /** @type {Tick} */ ([this.toPixel([value, value])[side], label]))
      .filter(([at]) => at >= start + room / 2 && at <= end - room / 2);
    return thinned(inside, () => room);
  }

  /** The colours of the plane's colour bar, without its two labels. @param {ColourBar} bar @returns {Box} */
  barBox(bar) {
    const [low, high] = [bar.low, bar.high].map((label) => textWidth(label) + 5);
    const width = Math.max(Math.min(MAX_BAR_WIDTH, this.width - low - high), 12);
    return [this.centre[0] + (low - high - width) / 2, this.bottom + foot(this.plane) - LINE + 4, width, 10];
  }
}

/** Every k-th tick, for the least k at which no labels touch. @param {Tick[]} ticks @param {(label: string) => number} room */
export function thinned(ticks, room) {
  for (let stride = 1; ; stride++) {
    const kept = ticks.filter((_, k) => k % stride === 0);
    const areApart = kept
      .slice(1)
      .every(([at, label], k) => Math.abs(at - kept[k][0]) >= (room(label) + room(kept[k][1])) / 2);
    if (areApart) return kept;
  }
}

/**
 * Places the planes side by side, or one above another on a narrow screen.
 * @param {Scene} scene @param {number} width @param {number} height
 * @param {number} heightInView how much of a narrow screen can be seen at once @returns {Box[]}
 */
export function rectangles(scene, width, height, heightInView = Infinity) {
  if (width < NARROW) return stacked(scene, width, heightInView);
  const roomiest = sideBySide(scene, keyAt(scene, Infinity), width, height);
  return sideBySide(scene, keyAt(scene, lastScale(scene, roomiest)), width, height);
}

/** @param {Scene} scene @param {LegendEntry[]} key @param {number} width @param {number} height @returns {Box[]} */
function sideBySide(scene, key, width, height) {
  const { planes } = scene;
  const gap = hasNotes(scene) ? NOTE_GAP : GAP;
  const room = width - 2 * MARGIN - gap * (planes.length - 1) - sum(planes.map(gutter));
  const tallest = Math.max(height - TITLE_BAND - Math.max(...planes.map(foot)) - keyHeight(key, width), 20);
  const aspects = planes.map((plane) => plane.aspect);
  const side = Math.min(tallest, room / sum(aspects));
  const wide = side * sum(aspects.filter((aspect) => aspect > 1));
  const stretch = Math.min(STRETCH, 1 + (room - side * sum(aspects)) / (wide || 1));
  const widths = aspects.map((aspect) => side * aspect * (aspect > 1 ? stretch : 1));
  let left = MARGIN + (room - sum(widths)) / 2;
  return planes.map((plane, k) => {
    /** @type {Box} */
    const rectangle = [left, TITLE_BAND + (tallest - side) / 2, widths[k], side];
    left += widths[k] + gutter(plane) + gap;
    return rectangle;
  });
}

/** The height that a scene takes on a narrow screen. @param {Scene} scene @param {number} width */
export function stackedHeight(scene, width, heightInView = Infinity) {
  const last = scene.planes.length - 1;
  const boxes = stacked(scene, width, heightInView);
  const [, top, , height] = boxes[last];
  return top + height + foot(scene.planes[last]) + keyHeight(keyAt(scene, lastScale(scene, boxes)), width);
}

/** Each entry of the key, with its left end and its middle. @param {Scene} scene @param {Frame[]} frames @param {number} width */
export function keyPlaces(scene, frames, width) {
  const top = Math.max(...frames.map((frame) => frame.bottom + foot(frame.plane))) + 2;
  const key = keyAt(scene, frames[frames.length - 1].scale);
  return keyRows(key, width).flatMap((row, line) => {
    const widths = row.map(entryWidth);
    const left = (width - sum(widths) + KEY_GAP) / 2;
    return row.map((entry, k) => ({ entry, x: left + sum(widths.slice(0, k)), y: top + (line + 0.5) * LINE }));
  });
}

/** The room to a plane's right, for its ticks and the name of its y axis. @param {Plane} plane */
export function gutter({ ticks, axis_names }) {
  if (!ticks[1].length) return 0;
  const least = textWidth("−0.5"); // so that the plane holds still while short labels change
  return 6 + Math.max(longest(ticks[1]), least) + (axis_names[1] ? LINE : 0);
}

/** The two planes of a flow shrink until both are in view. @param {Scene} scene @param {number} width @param {number} heightInView @returns {Box[]} */
function stacked(scene, width, heightInView) {
  const { planes, map } = scene;
  const gap = hasNotes(scene) ? STACKED_NOTE_GAP : STACKED_GAP;
  const labels = 2 * TITLE_BAND + gap + sum(planes.map((plane) => Math.max(foot(plane), LINE)));
  const isFlow = planes.length === 2 && typeof map?.t === "number";
  const tallest = isFlow ? Math.max((heightInView - labels) / 2, MIN_STACKED_SIDE) : Infinity;
  let top = TITLE_BAND;
  return planes.map((plane) => {
    const [room, isWide] = [width - MARGIN - gutter(plane), plane.aspect > 1];
    const height = Math.min((isWide ? room : Math.min(room, STACKED_SIDE)) / plane.aspect, tallest);
    const planeWidth = Math.min(room, height * plane.aspect * (isWide ? STRETCH : 1));
    /** @type {Box} */
    const rectangle = [(MARGIN + room - planeWidth) / 2, top, planeWidth, height];
    top += height + foot(plane) + gap + TITLE_BAND;
    return rectangle;
  });
}

/** The room below a plane, for its ticks, the name of its x axis and its colour bar. @param {Plane} plane */
function foot({ ticks, axis_names, bar }) {
  return LINE * [ticks[0].length, axis_names[0], bar].filter(Boolean).length;
}

/** @param {Scene} scene @param {Box[]} boxes */
function lastScale({ planes }, boxes) {
  const plane = planes[planes.length - 1];
  return new Frame(plane, plane.window, boxes[planes.length - 1]).scale;
}

/** @param {Scene} scene @param {number} scale */
const keyAt = ({ key }, scale) => key.filter(({ below }) => below === null || scale < below);

/** @param {LegendEntry[]} key @param {number} width */
function keyRows(key, width) {
  /** @type {LegendEntry[][]} */
  const rows = [];
  for (const entry of key) {
    const row = rows.at(-1);
    if (row && sum([...row, entry].map(entryWidth)) - KEY_GAP <= width) row.push(entry);
    else rows.push([entry]);
  }
  return rows;
}

/** @param {LegendEntry[]} key @param {number} width */
const keyHeight = (key, width) => LINE * keyRows(key, width).length + 4;

/** @param {LegendEntry} entry */
const entryWidth = ({ words }) => SWATCH + textWidth(words) + KEY_GAP;

/** @param {Scene} scene */
const hasNotes = ({ map }) => map?.notes.some(Boolean);

/** @param {Tick[]} ticks */
const longest = (ticks) => Math.max(0, ...ticks.map(([, label]) => textWidth(label)));

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);
