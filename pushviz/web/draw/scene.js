/** Draws what holds still in a scene: its planes, with their titles, axes and colour bars, and its key. */

import { LINE, MARGIN, SWATCH, TITLE_BAND, gutter, keyPlaces } from "./layout.js";
import { DASHES, circle, clip, outline, paintMark, write } from "./paint.js";
import { SMALL, fittedTitle, shortened } from "./text.js";

/** @typedef {import("./layout.js").Frame} Frame */

/**
 * While the source crosses to the target, its plane is left to `paintFlow`.
 * @param {CanvasRenderingContext2D} ctx @param {Scene} scene @param {Frame[]} frames @param {number} width @param {Theme} theme @param {boolean} isCrossing @param {number} t
 */
export function paintScene(ctx, scene, frames, width, theme, isCrossing, t = 0) {
  for (const frame of isCrossing ? frames.slice(1) : frames) {
    paintPlane(ctx, frame, theme, t);
    // An arrow enters a plane that is below the source at its right edge, so its title keeps away from there.
    const isEntered = scene.map && frame.isBelow(frames[0]);
    paintTitle(ctx, frame, frame.plane.title, theme, isEntered ? -2 * MARGIN : MARGIN);
    paintAxes(ctx, frame, theme);
    if (frame.plane.bar) paintBar(ctx, frame, frame.plane.bar, theme);
  }
  if (isCrossing) return;
  for (const { entry, x, y } of keyPlaces(scene, frames, width)) paintKeyEntry(ctx, entry, x, y, theme);
}

/** @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {string} title @param {Theme} theme @param {number} overhang how much wider than the plane it may be */
export function paintTitle(ctx, frame, title, theme, overhang = MARGIN) {
  const [words, size] = fittedTitle(title, frame.width + overhang);
  write(ctx, words, [frame.centre[0], frame.top - TITLE_BAND / 2], theme.ink, size);
}

/** @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {Theme} theme @param {number} t */
function paintPlane(ctx, frame, theme, t) {
  ctx.save();
  clip(ctx, frame);
  ctx.fillStyle = theme.muted + "24";
  for (const [x] of frame.ticks(0)) ctx.fillRect(x - 0.5, frame.top, 1, frame.height);
  for (const [y] of frame.ticks(1)) ctx.fillRect(frame.left, y - 0.5, frame.width, 1);
  for (const mark of frame.shownMarks()) paintMark(ctx, mark, flowed(frame, mark, t), frame, mark.at_rest);
  ctx.restore();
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

/** @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {Theme} theme */
function paintAxes(ctx, frame, { muted }) {
  for (const [x, label] of frame.ticks(0)) write(ctx, label, [x, frame.bottom + LINE / 2], muted, SMALL);
  for (const [y, label] of frame.ticks(1)) write(ctx, label, [frame.right + 4, y], muted, SMALL, "left");
  const [across, up] = frame.plane.axis_names;
  write(ctx, shortened(across, frame.width), [frame.centre[0], frame.bottom + 1.5 * LINE], muted, SMALL);
  ctx.save();
  ctx.translate(frame.right + gutter(frame.plane) - LINE / 2, frame.centre[1]);
  ctx.rotate(-Math.PI / 2);
  write(ctx, shortened(up, frame.height), [0, 0], muted, SMALL);
  ctx.restore();
}

/** @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {ColourBar} bar @param {Theme} theme */
function paintBar(ctx, frame, bar, { muted }) {
  const [left, top, width, height] = frame.barBox(bar);
  bar.palette.forEach((colour, k) => {
    // Each step reaches under the next, so that no seam shows.
    const start = (k * width) / bar.palette.length;
    ctx.fillStyle = colour;
    ctx.fillRect(left + start, top, width - start, height);
  });
  write(ctx, bar.low, [left - 5, top + height / 2], muted, SMALL, "right");
  write(ctx, bar.high, [left + width + 5, top + height / 2], muted, SMALL, "left");
}

/** @param {CanvasRenderingContext2D} ctx @param {LegendEntry} entry @param {number} x @param {number} y @param {Theme} theme */
function paintKeyEntry(ctx, { words, colour, shape }, x, y, theme) {
  if (shape === "disc") {
    outline(ctx, colour, 1, () => circle(ctx, [x + 6, y], 4.5), colour);
  } else if (shape === "ring" || shape === "dashed ring") {
    ctx.setLineDash(shape === "ring" ? [] : DASHES);
    outline(ctx, colour, 1.2, () => circle(ctx, [x + 6, y], 5.5));
    ctx.setLineDash([]);
  } else {
    outline(ctx, colour, 2, () => [x, x + 12].forEach((end) => ctx.lineTo(end, y)));
  }
  write(ctx, words, [x + SWATCH, y], theme.ink, SMALL, "left");
}
