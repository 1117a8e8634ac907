/** Draws what joins the two planes: the flow, the arrow, and the cell and atom in focus. */

import { circle, clip, outline, paintMark, sizeOf, trace, write } from "./paint.js";

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {import("./layout.js").Frame} Frame */

/**
 * Cells and samples at (1 − t)·x + t·∇u(x), seen by a camera that moves from one plane to the other.
 * @param {Pen} pen @param {Frame} source @param {Frame} target @param {number} t
 */
export function paintFlow(pen, source, target, t) {
  const atoms = target.mark("atoms");
  if (!atoms) return;
  const ends = target.pixels(atoms);
  const share = (t * source.scale) / (t * source.scale + (1 - t) * target.scale);
  for (const mark of source.plane.marks) {
    if (!mark.atom_of) continue;
    const pixels = source.pixels(mark);
    for (let k = 0; k < mark.atom_of.length; k++) {
      const end = 2 * mark.atom_of[k];
      for (let i = mark.starts?.[k] ?? k; i < (mark.starts?.[k + 1] ?? k + 1); i++) {
        pixels[2 * i] += share * (ends[end] - pixels[2 * i]);
        pixels[2 * i + 1] += share * (ends[end + 1] - pixels[2 * i + 1]);
      }
    }
    paintMark(pen, { ...mark, edge: null }, pixels, mark.role === "cells" ? 0.8 : 1);
  }
}

/** Outlines a cell and rings its atom. @param {Pen} pen @param {Frame} source @param {Frame} target @param {number} atom @param {string} colour */
export function paintFocus(pen, source, target, atom, colour) {
  const [cells, atoms] = [source.mark("cells"), target.mark("atoms")];
  if (!cells || !atoms || atom < 0) return;
  pen.save();
  clip(pen, source);
  outline(pen, colour, 2.2, () => trace(pen, cells, source.pixels(cells), atom));
  pen.restore();
  const at = target.at(atoms, atom);
  if (target.holds(at)) outline(pen, colour, 2, () => circle(pen, at, sizeOf(atoms, atom) + 3.5));
}

/** @param {Pen} pen @param {Frame[]} frames @param {SceneMap} map @param {Point | null} probe @param {number} atom @param {Theme} theme */
export function paintMap(pen, frames, map, probe, atom, theme) {
  const [source, target] = [frames[0], frames[frames.length - 1]];
  const atoms = target.mark("atoms");
  if (!atoms) return;
  const isStacked = target.top > source.top;
  outline(pen, theme.ink + "59", 0.8, () => {
    for (const j of map.arrows) {
      pen.moveTo(...source.toPixel([map.anchors[2 * j], map.anchors[2 * j + 1]]));
      pen.lineTo(...target.at(atoms, j));
    }
  });
  paintFocus(pen, source, target, atom, theme.ink);
  const tail = probe && source.toPixel(probe);
  if (tail && source.holds(tail)) {
    const head = target.at(atoms, atom);
    /** @type {Point} */
    const bend = isStacked
      ? [source.left + 1.25 * source.width, (tail[1] + head[1]) / 2]
      : [(tail[0] + head[0]) / 2, 2 * (source.top + 0.3 * source.height) - (tail[1] + head[1]) / 2];
    if (frames.length === 2 && target.holds(head))
      paintArrow(pen, tail, bend, head, sizeOf(atoms, atom) + 4.5, theme.ink);
    outline(pen, theme.ink, 2, () => circle(pen, tail, 5), theme.paper);
  }
  map.notes.forEach((note, k) => {
    /** @type {Point} */
    const at = isStacked
      ? [target.left + (k ? 0.24 : 0.68) * target.width, source.top + source.height + 24]
      : [(source.left + source.width + target.left) / 2, source.top + (k ? 0.8 : 0.16) * source.height];
    write(pen, note, at, theme.ink, isStacked ? 13 : 14, theme.paper);
  });
}

/** @param {Pen} pen @param {Point} tail @param {Point} bend @param {Point} head @param {number} clearance @param {string} colour */
function paintArrow(pen, tail, bend, head, clearance, colour) {
  const angle = Math.atan2(head[1] - bend[1], head[0] - bend[0]);
  /** @param {number} back @param {number} aside @returns {Point} */
  const near = (back, aside) => [
    head[0] - (clearance + back) * Math.cos(angle) - aside * Math.sin(angle),
    head[1] - (clearance + back) * Math.sin(angle) + aside * Math.cos(angle),
  ];
  outline(pen, colour, 1.8, () => {
    pen.moveTo(...tail);
    pen.quadraticCurveTo(...bend, ...near(8, 0));
  });
  outline(
    pen,
    colour,
    0.5,
    () => [near(0, 0), near(12, 5), near(12, -5)].forEach((point) => pen.lineTo(...point)),
    colour,
  );
}
