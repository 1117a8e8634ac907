/** Draws marks and words on a canvas. */

import { paintImages } from "./images.js";
import { FONT, LEADING, legible } from "./text.js";

/** @typedef {import("./layout.js").Frame} Frame */

export const DASHES = [4, 3];
const TAU = 2 * Math.PI;
const MAX_ROUND_DOTS = 1500; // more, and tiny ones, are drawn as squares: several times faster

/**
 * The first `most` items of a mark, whose points are at `pixels`.
 * @param {CanvasRenderingContext2D} ctx @param {Mark} mark @param {Float32Array} pixels @param {Frame} frame @param {number | null} most
 */
export function paintMark(ctx, mark, pixels, frame, most = null) {
  if (!mark.opacity) return;
  if (mark.kind === "images") return paintImages(ctx, mark, pixels);
  const count = Math.min(most ?? Infinity, mark.starts ? mark.starts.length - 1 : pixels.length / 2);
  const shown = mark.kind === "text" ? legible(mark.texts, pixels, sizeOf(mark, 0), frame) : Array(count).keys();
  /** @type {number[][]} */
  const byColour = mark.palette.map(() => []);
  for (const k of shown) byColour[mark.colour_of?.[k] ?? 0].push(k);
  ctx.save();
  ctx.globalAlpha = mark.opacity;
  ctx.lineJoin = "bevel";
  ctx.setLineDash(mark.dashed ? DASHES : []);
  byColour.forEach((items, index) => {
    const colour = (ctx.fillStyle = mark.palette[index]);
    if (mark.kind === "text") {
      for (const k of items) write(ctx, mark.texts[k], [pixels[2 * k], pixels[2 * k + 1]], colour, sizeOf(mark, k));
    } else if (mark.kind === "dots" && !mark.edge && count > MAX_ROUND_DOTS && typeof mark.size === "number") {
      const half = 0.89 * mark.size;
      for (const k of items) ctx.fillRect(pixels[2 * k] - half, pixels[2 * k + 1] - half, 2 * half, 2 * half);
    } else if (items.length) {
      ctx.beginPath();
      for (const k of items) trace(ctx, mark, pixels, k);
      if (mark.kind !== "lines") ctx.fill();
      ctx.strokeStyle = mark.edge ?? colour;
      ctx.lineWidth = mark.kind === "lines" ? sizeOf(mark, 0) : mark.edge_width;
      if (mark.kind === "lines" || mark.edge) ctx.stroke();
    }
  });
  ctx.restore();
}

/** Adds one item's outline to the current path. @param {CanvasRenderingContext2D} ctx @param {Mark} mark @param {Float32Array} pixels @param {number} k */
export function trace(ctx, mark, pixels, k) {
  if (!mark.starts) return circle(ctx, [pixels[2 * k], pixels[2 * k + 1]], sizeOf(mark, k));
  for (let i = mark.starts[k]; i < mark.starts[k + 1]; i++) {
    if (i === mark.starts[k]) ctx.moveTo(pixels[2 * i], pixels[2 * i + 1]);
    else ctx.lineTo(pixels[2 * i], pixels[2 * i + 1]);
  }
}

/** @param {CanvasRenderingContext2D} ctx @param {Point} centre @param {number} radius */
export function circle(ctx, [x, y], radius) {
  ctx.moveTo(x + radius, y);
  ctx.arc(x, y, radius, 0, TAU);
}

/** Strokes, and perhaps first fills, the path that `build` makes. @param {CanvasRenderingContext2D} ctx @param {string} colour @param {number} width @param {() => void} build @param {string} [fill] */
export function outline(ctx, colour, width, build, fill) {
  ctx.beginPath();
  build();
  ctx.lineJoin = "round";
  if (fill) {
    ctx.fillStyle = fill;
    ctx.fill();
  }
  ctx.strokeStyle = colour;
  ctx.lineWidth = width;
  ctx.stroke();
}

/** @param {CanvasRenderingContext2D} ctx @param {string} text @param {Point} centre @param {string} colour @param {number} size @param {CanvasTextAlign} align */
export function write(ctx, text, [x, y], colour, size, align = "center") {
  ctx.font = `${size}px ${FONT}`;
  ctx.textRendering = "geometricPrecision"; // Otherwise letters are spaced unevenly on a magnified canvas.
  ctx.textAlign = align;
  ctx.textBaseline = "middle";
  ctx.fillStyle = colour;
  text.split("\n").forEach((line, k, lines) => {
    const middle = y + (k - (lines.length - 1) / 2) * LEADING * size;
    ctx.fillText(line, x, middle);
  });
}

/**
 * To whole pixels, as a soft edge would slow all that is drawn inside it.
 * @param {CanvasRenderingContext2D} ctx @param {Record<"left" | "top" | "width" | "height", number>} box
 */
export function clip(ctx, { left, top, width, height }) {
  const scale = ctx.getTransform().a;
  const [x, y, right, bottom] = [left, top, left + width, top + height].map((at) => Math.round(at * scale) / scale);
  ctx.beginPath();
  ctx.rect(x, y, right - x, bottom - y);
  ctx.clip();
}

/** @param {Mark} mark @param {number} k */
export const sizeOf = ({ size }, k) => (typeof size === "number" ? size : size[k]);
