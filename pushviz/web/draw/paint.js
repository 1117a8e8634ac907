/** Draws marks and words on a canvas. */

import { paintImages } from "./images.js";
import { FONT, LEADING, legible } from "./text.js";

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {import("./layout.js").Frame} Frame */

export const DASHES = [4, 3];
const TAU = 2 * Math.PI;
const MAX_ROUND_DOTS = 1500; // more, and tiny ones, are drawn as squares: several times faster

/**
 * The first `most` items of a mark, whose points are at `pixels`.
 * @param {Pen} pen @param {Mark} mark @param {Float32Array} pixels @param {Frame} frame @param {number | null} most
 */
export function paintMark(pen, mark, pixels, frame, most = null) {
  if (!mark.opacity) return;
  if (mark.kind === "images") return paintImages(pen, mark, pixels);
  const count = Math.min(most ?? Infinity, mark.starts ? mark.starts.length - 1 : pixels.length / 2);
  const shown = mark.kind === "text" ? legible(mark.texts, pixels, sizeOf(mark, 0), frame) : Array(count).keys();
  /** @type {number[][]} */
  const byColour = mark.palette.map(() => []);
  for (const k of shown) byColour[mark.colour_of?.[k] ?? 0].push(k);
  pen.save();
  pen.globalAlpha = mark.opacity;
  pen.lineJoin = "bevel";
  pen.setLineDash(mark.dashed ? DASHES : []);
  byColour.forEach((items, index) => {
    const colour = (pen.fillStyle = mark.palette[index]);
    if (mark.kind === "text") {
      for (const k of items) write(pen, mark.texts[k], [pixels[2 * k], pixels[2 * k + 1]], colour, sizeOf(mark, k));
    } else if (mark.kind === "dots" && !mark.edge && count > MAX_ROUND_DOTS && typeof mark.size === "number") {
      const half = 0.89 * mark.size;
      for (const k of items) pen.fillRect(pixels[2 * k] - half, pixels[2 * k + 1] - half, 2 * half, 2 * half);
    } else if (items.length) {
      pen.beginPath();
      for (const k of items) trace(pen, mark, pixels, k);
      if (mark.kind !== "lines") pen.fill();
      pen.strokeStyle = mark.edge ?? colour;
      pen.lineWidth = mark.kind === "lines" ? sizeOf(mark, 0) : mark.edge_width;
      if (mark.kind === "lines" || mark.edge) pen.stroke();
    }
  });
  pen.restore();
}

/** Adds one item's outline to the current path. @param {Pen} pen @param {Mark} mark @param {Float32Array} pixels @param {number} k */
export function trace(pen, mark, pixels, k) {
  if (!mark.starts) return circle(pen, [pixels[2 * k], pixels[2 * k + 1]], sizeOf(mark, k));
  for (let i = mark.starts[k]; i < mark.starts[k + 1]; i++) {
    if (i === mark.starts[k]) pen.moveTo(pixels[2 * i], pixels[2 * i + 1]);
    else pen.lineTo(pixels[2 * i], pixels[2 * i + 1]);
  }
}

/** @param {Pen} pen @param {Point} centre @param {number} radius */
export function circle(pen, [x, y], radius) {
  pen.moveTo(x + radius, y);
  pen.arc(x, y, radius, 0, TAU);
}

/** Strokes, and perhaps first fills, the path that `build` makes. @param {Pen} pen @param {string} colour @param {number} width @param {() => void} build @param {string} [fill] */
export function outline(pen, colour, width, build, fill) {
  pen.beginPath();
  build();
  pen.lineJoin = "round";
  if (fill) {
    pen.fillStyle = fill;
    pen.fill();
  }
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}

/** @param {Pen} pen @param {string} text @param {Point} centre @param {string} colour @param {number} size @param {CanvasTextAlign} align */
export function write(pen, text, [x, y], colour, size, align = "center") {
  pen.font = `${size}px ${FONT}`;
  pen.textAlign = align;
  pen.textBaseline = "middle";
  pen.fillStyle = colour;
  text.split("\n").forEach((line, k, lines) => {
    const middle = y + (k - (lines.length - 1) / 2) * LEADING * size;
    pen.fillText(line, x, middle);
  });
}

/** @param {Pen} pen @param {Record<"left" | "top" | "width" | "height", number>} box */
export function clip(pen, { left, top, width, height }) {
  pen.beginPath();
  pen.rect(left, top, width, height);
  pen.clip();
}

/** @param {Mark} mark @param {number} k */
export const sizeOf = ({ size }, k) => (typeof size === "number" ? size : size[k]);
