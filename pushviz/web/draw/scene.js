/** Draws what holds still in a scene: its planes, with their titles, axes and colour bars, and its key. */

import { LINE, MARGIN, SWATCH, TITLE_BAND, gutter, keyPlaces } from "./layout.js";
import { DASHES, circle, clip, outline, paintMark, write } from "./paint.js";
import { SMALL, fittedTitle, shortened } from "./text.js";

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {import("./layout.js").Frame} Frame */

/**
 * While the source crosses to the target, its plane is left to `paintFlow`.
 * @param {Pen} pen @param {Scene} scene @param {Frame[]} frames @param {number} width @param {Theme} theme @param {boolean} isCrossing @param {number} t
 */
export function paintScene(pen, scene, frames, width, theme, isCrossing, t = 0) {
  for (const frame of isCrossing ? frames.slice(1) : frames) {
    paintPlane(pen, frame, theme, t);
    paintTitle(pen, frame, frame.plane.title, theme);
    paintAxes(pen, frame, theme);
    if (frame.plane.bar) paintBar(pen, frame, frame.plane.bar, theme);
  }
  if (isCrossing) return;
  for (const { entry, x, y } of keyPlaces(scene, frames, width)) paintKeyEntry(pen, entry, x, y, theme);
}

/** @param {Pen} pen @param {Frame} frame @param {string} title @param {Theme} theme */
export function paintTitle(pen, frame, title, theme) {
  const [words, size] = fittedTitle(title, frame.width + MARGIN);
  write(pen, words, [frame.centre[0], frame.top - TITLE_BAND / 2], theme.ink, size);
}

/** @param {Pen} pen @param {Frame} frame @param {Theme} theme @param {number} t */
function paintPlane(pen, frame, theme, t) {
  pen.save();
  clip(pen, frame);
  pen.beginPath();
  for (const [x] of frame.ticks(0)) pen.rect(x - 0.5, frame.top, 1, frame.height);
  for (const [y] of frame.ticks(1)) pen.rect(frame.left, y - 0.5, frame.width, 1);
  pen.fillStyle = theme.muted + "24";
  pen.fill();
  for (const mark of frame.shownMarks()) paintMark(pen, mark, flowed(frame, mark, t), frame, mark.at_rest);
  pen.restore();
}

/** A mark's pixels at time t. Cells that share a plane with their atoms move to (1 − t)·x + t·y. @param {Frame} frame @param {Mark} mark @param {number} t */
function flowed(frame, mark, t) {
  const [pixels, atoms, { atom_of, starts }] = [frame.pixels(mark), frame.mark("atoms"), mark];
  if (!t || !atoms || !atom_of || !starts) return pixels;
  atom_of.forEach((atom, k) => {
    const end = frame.at(atoms, atom);
    for (let i = 2 * starts[k]; i < 2 * starts[k + 1]; i++) pixels[i] += t * (end[i % 2] - pixels[i]);
  });
  return pixels;
}

/** @param {Pen} pen @param {Frame} frame @param {Theme} theme */
function paintAxes(pen, frame, { muted }) {
  for (const [x, label] of frame.ticks(0)) write(pen, label, [x, frame.bottom + LINE / 2], muted, SMALL);
  for (const [y, label] of frame.ticks(1)) write(pen, label, [frame.right + 4, y], muted, SMALL, "left");
  const [across, up] = frame.plane.axis_names;
  write(pen, shortened(across, frame.width), [frame.centre[0], frame.bottom + 1.5 * LINE], muted, SMALL);
  pen.save();
  pen.translate(frame.right + gutter(frame.plane) - LINE / 2, frame.centre[1]);
  pen.rotate(-Math.PI / 2);
  write(pen, shortened(up, frame.height), [0, 0], muted, SMALL);
  pen.restore();
}

/** @param {Pen} pen @param {Frame} frame @param {ColourBar} bar @param {Theme} theme */
function paintBar(pen, frame, bar, { muted }) {
  const [left, top, width, height] = frame.barBox(bar);
  bar.palette.forEach((colour, k) => {
    // Each step reaches under the next, so that no seam shows.
    const start = (k * width) / bar.palette.length;
    pen.fillStyle = colour;
    pen.fillRect(left + start, top, width - start, height);
  });
  write(pen, bar.low, [left - 5, top + height / 2], muted, SMALL, "right");
  write(pen, bar.high, [left + width + 5, top + height / 2], muted, SMALL, "left");
}

/** @param {Pen} pen @param {LegendEntry} entry @param {number} x @param {number} y @param {Theme} theme */
function paintKeyEntry(pen, { words, colour, shape }, x, y, theme) {
  if (shape === "disc") {
    outline(pen, colour, 1, () => circle(pen, [x + 6, y], 4.5), colour);
  } else if (shape === "ring") {
    pen.setLineDash(DASHES);
    outline(pen, colour, 1.2, () => circle(pen, [x + 6, y], 5.5));
    pen.setLineDash([]);
  } else {
    outline(pen, colour, 2, () => [x, x + 12].forEach((end) => pen.lineTo(end, y)));
  }
  write(pen, words, [x + SWATCH, y], theme.ink, SMALL, "left");
}
