/** Draws planes and their marks on a canvas. */

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {import("./layout.js").Frame} Frame */

const FONT = '"Source Sans", Helvetica, Arial, sans-serif';
const TAU = 2 * Math.PI;
const MOST_ROUND_DOTS = 1500; // more, and tiny ones, are drawn as squares: several times faster

/** @param {Pen} pen @param {Frame} frame @param {Theme} theme @param {boolean} isFlowing */
export function paintPlane(pen, frame, theme, isFlowing) {
  const { plane, left, top, width, height } = frame;
  pen.save();
  clip(pen, frame);
  pen.beginPath();
  for (const [x] of ticks(frame, 0)) pen.rect(x - 0.5, top, 1, height);
  for (const [y] of ticks(frame, 1)) pen.rect(left, y - 0.5, width, 1);
  pen.fillStyle = theme.muted + "24";
  pen.fill();
  for (const mark of plane.marks) {
    if (isFlowing && mark.role === "samples") continue;
    const fitted = mark.tallest ? { ...mark, size: Math.min(sizeOf(mark, 0), mark.tallest * frame.scale) } : mark;
    paintMark(pen, fitted, frame.pixels(mark), isFlowing && mark.role === "cells" ? 0.16 : 1, mark.at_rest);
  }
  pen.restore();
  const size = Math.min(16, (1.95 * (width + 20)) / plane.title.length);
  write(pen, plane.title, [left + width / 2, top - 13], theme.ink, size);
  for (const [x, label] of ticks(frame, 0)) write(pen, label, [x, top + height - 8], theme.muted, 11);
  for (const [y, label] of ticks(frame, 1)) write(pen, label, [left + 2, y], theme.muted, 11, null, "left");
  write(pen, plane.axis_names[0], [left + width - 2, top + height - 24], theme.muted, 12, theme.paper, "right");
  write(pen, plane.axis_names[1], [left + 2, top + 9], theme.muted, 12, theme.paper, "left");
}

/** @param {Pen} pen @param {Mark} mark @param {Float32Array} pixels @param {number} fade @param {number | null} most */
export function paintMark(pen, mark, pixels, fade = 1, most = null) {
  if (!mark.opacity) return;
  const count = Math.min(most ?? Infinity, mark.starts ? mark.starts.length - 1 : pixels.length / 2);
  /** @type {number[][]} */
  const byColour = mark.palette.map(() => []);
  for (let k = 0; k < count; k++) byColour[mark.colour_of?.[k] ?? 0].push(k);
  pen.save();
  pen.globalAlpha = mark.opacity * fade;
  pen.lineJoin = "bevel";
  pen.setLineDash(mark.dashed ? [4, 3] : []);
  byColour.forEach((items, index) => {
    const colour = (pen.fillStyle = mark.palette[index]);
    if (mark.kind === "text") {
      for (const k of items)
        write(pen, mark.texts[k], [pixels[2 * k], pixels[2 * k + 1]], colour, sizeOf(mark, k), mark.edge);
    } else if (mark.kind === "dots" && !mark.edge && count > MOST_ROUND_DOTS && typeof mark.size === "number") {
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

/** @param {Pen} pen @param {string} text @param {Point} centre @param {string} colour @param {number} size @param {string | null} halo @param {CanvasTextAlign} align */
export function write(pen, text, [x, y], colour, size, halo = null, align = "center") {
  pen.font = `${size}px ${FONT}`;
  pen.textAlign = align;
  pen.textBaseline = "middle";
  pen.fillStyle = colour;
  text.split("\n").forEach((line, k, lines) => {
    const middle = y + (k - (lines.length - 1) / 2) * 1.25 * size;
    if (halo) {
      Object.assign(pen, { strokeStyle: halo, lineWidth: 3, lineJoin: "round" });
      pen.strokeText(line, x, middle);
    }
    pen.fillText(line, x, middle);
  });
}

/** @param {Pen} pen @param {Frame} frame */
export function clip(pen, { left, top, width, height }) {
  pen.beginPath();
  pen.rect(left, top, width, height);
  pen.clip();
}

/** @param {Mark} mark @param {number} k */
export const sizeOf = ({ size }, k) => (typeof size === "number" ? size : size[k]);

/** @param {Frame} frame @param {number} side @returns {[number, string][]} */
function ticks(frame, side) {
  const [start, length] = side ? [frame.top, frame.height] : [frame.left, frame.width];
  return frame.plane.ticks[side]
    .map(([value, label]) => /** @type {[number, string]} */ ([frame.toPixel([value, value])[side], label]))
    .filter(([at]) => at > start + 24 && at < start + length - 22);
}
