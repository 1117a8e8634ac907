/** What is under the pointer. This is geometry on the drawn shapes; the transport is Python's. */

import { sizeOf } from "../draw/paint.js";

/** @typedef {import("../draw/layout.js").Frame} Frame */

/** The cell that holds a pixel, or −1. @param {Frame} frame @param {Point} pixel */
export function cellAt(frame, [x, y]) {
  const cells = frame.mark("cells");
  if (!cells?.starts) return -1;
  const p = frame.pixels(cells);
  for (let k = 0; k + 1 < cells.starts.length; k++) {
    let isInside = false;
    for (let i = 2 * cells.starts[k]; i + 2 < 2 * cells.starts[k + 1]; i += 2) {
      const crosses = p[i + 1] > y !== p[i + 3] > y;
      if (crosses && x < p[i] + ((y - p[i + 1]) / (p[i + 3] - p[i + 1])) * (p[i + 2] - p[i])) isInside = !isInside;
    }
    if (isInside) return k;
  }
  return -1;
}

/** The nearest dot or straight line within `slack` pixels, or −1. @param {Frame} frame @param {Mark | undefined} mark @param {Point} pixel @param {number} slack */
export function itemAt(frame, mark, pixel, slack) {
  let [best, least] = [-1, slack];
  const count = !mark ? 0 : mark.starts ? mark.starts.length - 1 : mark.xy.length / 2;
  for (let k = 0; mark && k < count; k++) {
    const gap = mark.starts
      ? toSegment(pixel, frame.at(mark, mark.starts[k]), frame.at(mark, mark.starts[k] + 1))
      : distance(pixel, frame.at(mark, k)) - sizeOf(mark, k);
    if (gap < least) [best, least] = [k, gap];
  }
  return best;
}

/** The topmost item that has something to say. @param {Frame} frame @param {Point} pixel */
export function tipAt(frame, pixel) {
  for (const mark of [...frame.plane.marks].reverse()) {
    if (mark.kind === "text" || !mark.texts.length) continue;
    const k = mark.role === "cells" ? cellAt(frame, pixel) : itemAt(frame, mark, pixel, 3);
    if (k >= 0) return { text: mark.texts[k], pick: mark.picks[k] };
  }
  return null;
}

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @param {Point} p @param {Point} a @param {Point} b */
function toSegment(p, a, b) {
  const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
  const along = Math.min(Math.max(((p[0] - a[0]) * dx + (p[1] - a[1]) * dy) / (dx * dx + dy * dy), 0), 1);
  return distance(p, [a[0] + along * dx, a[1] + along * dy]);
}
