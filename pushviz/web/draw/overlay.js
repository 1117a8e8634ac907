/** Draws what joins the two planes: the flow, the arrow, and the cell and atom in focus. */

import { TITLE_BAND } from "./layout.js";
import { circle, clip, outline, paintMark, sizeOf, trace, write } from "./paint.js";
import { paintTitle } from "./scene.js";
import { SMALL, textBoxes } from "./text.js";

/** @typedef {import("./layout.js").Frame} Frame */

const ARROW_HEIGHT = 0.42; // how far down the planes the arrow crosses the gap between them
const PATH_DOT_RADIUS = 6.5; // the radius of a dot on a path
const CLOUD_DOT_RADIUS = 1.7;
const CLOUD_OPACITY = 0.75;
const ARROW_WIDTH = 1.8;
const TRUNK_WIDTH = 7; // of an arrow that splits; its branches share this
const SOURCE_EMPTY_AT = 0.85; // the time at which the flow has left the source's plane

/**
 * Cells and samples at (1 − t)·x + t·∇u(x). The camera zooms from one plane's scale to the other's.
 * It crosses late, to be clear of the target at t = ½.
 * @param {CanvasRenderingContext2D} ctx @param {Frame} source @param {Frame} target @param {number} t @param {Theme} theme
 */
export function paintFlow(ctx, source, target, t, theme) {
  const atoms = target.mark("atoms");
  if (!atoms) return;
  paintTitle(ctx, source, `The flow at t = ${t.toFixed(2)}`, theme);
  const ends = target.pixels(atoms);
  const share = (t * source.scale) / (t * source.scale + (1 - t) * target.scale);
  const [lagX, lagY] = [0, 1].map((side) => (t ** 3 - share) * (target.centre[side] - source.centre[side]));
  const left = Math.min(source.left, target.left);
  ctx.save();
  clip(ctx, {
    left,
    top: source.top,
    width: Math.max(source.right, target.right) - left,
    height: target.bottom - source.top,
  });
  for (const mark of source.plane.marks) {
    if (!mark.atom_of) continue;
    const pixels = source.pixels(mark);
    const isCells = mark.role === "cells";
    if (isCells && t > SOURCE_EMPTY_AT)
      paintMark(
        ctx,
        { ...mark, opacity: (mark.opacity * 0.25 * (t - SOURCE_EMPTY_AT)) / (1 - SOURCE_EMPTY_AT) },
        pixels,
        source,
      );
    for (let k = 0; k < mark.atom_of.length; k++) {
      const end = 2 * mark.atom_of[k];
      for (let i = mark.starts?.[k] ?? k; i < (mark.starts?.[k + 1] ?? k + 1); i++) {
        const [x, y] = [pixels[2 * i], pixels[2 * i + 1]];
        pixels[2 * i] = isCells || source.holds([x, y]) ? x + share * (ends[end] - x) + lagX : NaN;
        pixels[2 * i + 1] = y + share * (ends[end + 1] - y) + lagY;
      }
    }
    paintMark(ctx, { ...mark, edge: null, opacity: mark.opacity * (isCells ? 0.8 : 1) }, pixels, source);
  }
  ctx.restore();
}

/** A dot on each of a plane's paths, above those of its cloud, where it is at time t. @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {number} t @param {Theme} theme */
export function paintPathDots(ctx, frame, t, theme) {
  const cloud = { size: CLOUD_DOT_RADIUS, opacity: CLOUD_OPACITY };
  const paths = { size: PATH_DOT_RADIUS, opacity: 1, edge: theme.paper, edge_width: 1.5 };
  ctx.save();
  clip(ctx, frame);
  for (const [role, style] of Object.entries({ cloud, paths })) {
    const lines = frame.mark(role);
    if (!lines?.starts) continue;
    const pixels = positionsAt(frame.pixels(lines), lines.starts, t);
    paintMark(ctx, { ...lines, kind: "dots", starts: null, ...style }, pixels, frame);
  }
  ctx.restore();
}

/** For each line, the point at time t. @param {Float32Array} corners @param {ArrayLike<number>} starts @param {number} t */
function positionsAt(corners, starts, t) {
  return new Float32Array(2 * (starts.length - 1)).map((_, i) => {
    const [line, side] = [Math.floor(i / 2), i % 2];
    const place = starts[line] + t * (starts[line + 1] - 1 - starts[line]);
    const [before, after] = [corners[2 * Math.floor(place) + side], corners[2 * Math.ceil(place) + side]];
    return before + (place % 1) * (after - before);
  });
}

/** Outlines a cell and rings its atom. @param {CanvasRenderingContext2D} ctx @param {Frame} source @param {Frame} target @param {number} atom @param {string} colour */
export function paintFocus(ctx, source, target, atom, colour) {
  const [cells, atoms] = [source.mark("cells"), target.mark("atoms")];
  if (!cells || !atoms || atom < 0) return;
  ctx.save();
  clip(ctx, source);
  outline(ctx, colour, 2.2, () => trace(ctx, cells, source.pixels(cells), atom));
  ctx.restore();
  const at = target.at(atoms, atom);
  if (target.holds(at)) outline(ctx, colour, 2, () => circle(ctx, at, sizeOf(atoms, atom) + 3.5));
}

/** @param {CanvasRenderingContext2D} ctx @param {Frame[]} frames @param {SceneMap} map @param {Point | null} probe @param {number} atom @param {Theme} theme */
export function paintMap(ctx, frames, map, probe, atom, theme) {
  const [source, target] = [frames[0], frames[frames.length - 1]];
  const atoms = target.mark("atoms");
  if (!atoms) return;
  const isStacked = target.isBelow(source);
  ctx.save();
  if (isStacked) keepOffTitle(ctx, source, target);
  outline(ctx, theme.ink + "59", 0.8, () => {
    for (const j of map.arrows) {
      const [from, to] = [source.toPixel([map.anchors[2 * j], map.anchors[2 * j + 1]]), target.at(atoms, j)];
      if (!source.holds(from) || !target.holds(to)) continue; // It would run out of the planes, and over their titles.
      ctx.moveTo(...from);
      ctx.lineTo(...to);
    }
  });
  ctx.restore();
  if (!map.branches.length) paintFocus(ctx, source, target, atom, theme.ink);
  const tail = probe && source.toPixel(probe);
  if (tail && source.holds(tail)) {
    const branches = map.branches.length ? map.branches : [[atom, 1]];
    const shown = branches.filter(([j]) => target.holds(target.at(atoms, j)));
    if (frames.length === 2 && shown.length) {
      const [[leaves, enters], width] = [gapCrossing(source, target), map.branches.length ? TRUNK_WIDTH : ARROW_WIDTH];
      ctx.save();
      keepOffWords(ctx, target);
      outline(ctx, theme.ink, width, () => {
        ctx.moveTo(...tail);
        ctx.quadraticCurveTo(...bend(tail, leaves, enters), ...leaves);
        ctx.lineTo(...enters);
      });
      for (const [j, share] of shown)
        paintBranch(ctx, [leaves, enters, target.at(atoms, j)], sizeOf(atoms, j) + 4.5, share * width, theme.ink);
      ctx.restore();
    }
    outline(ctx, theme.ink, 2, () => circle(ctx, tail, 5), theme.paper);
  }
  if (map.arrows.length) return; // they would run through the notes
  map.notes.forEach((note, k) => {
    /** @type {Point} */
    const at = isStacked
      ? [target.left + (k ? 0.66 : 0.19) * target.width, source.bottom + 22]
      : [(source.right + target.left) / 2, source.top + ARROW_HEIGHT * source.height + (k ? 28 : -28)];
    write(ctx, note, at, theme.ink, isStacked ? SMALL : 14);
  });
}

/** What is drawn next passes behind the title between two stacked planes. @param {CanvasRenderingContext2D} ctx @param {Frame} upper @param {Frame} lower */
function keepOffTitle(ctx, upper, lower) {
  ctx.beginPath();
  ctx.rect(0, upper.top, upper.right + lower.right, lower.top - TITLE_BAND - upper.top);
  ctx.rect(lower.left, lower.top, lower.width, lower.height);
  ctx.clip();
}

/** What is drawn next passes behind the plane's labels. @param {CanvasRenderingContext2D} ctx @param {Frame} frame */
function keepOffWords(ctx, frame) {
  ctx.beginPath();
  ctx.rect(0, 0, frame.right + frame.width, frame.bottom + frame.height);
  for (const mark of frame.shownMarks().filter(({ kind }) => kind === "text"))
    for (const { x, y, across, down } of textBoxes(mark.texts, frame.pixels(mark), sizeOf(mark, 0)))
      ctx.rect(x - across - 2, y - down - 2, 2 * across + 4, 2 * down + 4);
  ctx.clip("evenodd");
}

/** Where the arrow leaves the source and enters the target, clear of the notes and the title. @param {Frame} source @param {Frame} target @returns {Point[]} */
function gapCrossing(source, target) {
  const [x, y] = [target.right - 2, source.top + ARROW_HEIGHT * source.height];
  if (target.isBelow(source)) return [source.bottom, target.top].map((level) => [x, level]);
  return [source.right, target.left].map((edge) => [edge, y]);
}

/** The control point of a curve from `end` that joins the crossing smoothly at `near`. @param {Point} end @param {Point} near @param {Point} far @returns {Point} */
const bend = (end, near, far) =>
  near[1] === far[1] ? [(end[0] + near[0]) / 2, near[1]] : [near[0], (end[1] + near[1]) / 2];

/** The arrow from the end of the crossing to one atom. @param {CanvasRenderingContext2D} ctx @param {Point[]} stops @param {number} clearance @param {number} width @param {string} colour */
function paintBranch(ctx, [leaves, enters, head], clearance, width, colour) {
  const last = bend(head, enters, leaves);
  const angle = Math.atan2(head[1] - last[1], head[0] - last[0]);
  const scale = Math.sqrt(width / ARROW_WIDTH);
  /** @param {number} back @param {number} aside @returns {Point} */
  const near = (back, aside) => [
    head[0] - (clearance + scale * back) * Math.cos(angle) - scale * aside * Math.sin(angle),
    head[1] - (clearance + scale * back) * Math.sin(angle) + scale * aside * Math.cos(angle),
  ];
  outline(ctx, colour, width, () => {
    ctx.moveTo(...enters);
    ctx.quadraticCurveTo(...last, ...near(8, 0));
  });
  const barbs = [near(0, 0), near(12, 5), near(12, -5)];
  outline(ctx, colour, 0.5, () => barbs.forEach((point) => ctx.lineTo(...point)), colour);
}
