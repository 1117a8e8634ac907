/** Arrowheads on a plane's edge, which point to the modes that are out of view. */

import { outline, write } from "../draw/paint.js";
import { SMALL } from "../draw/text.js";
import { distance } from "./hit.js";
import { firstOfEachMode, modeOf } from "./modes.js";

/** @typedef {import("../draw/layout.js").Frame} Frame */

export const OFFSCREEN_TIP = "A mode is out of view this way. Tap to fit the view.";
const INSET = 12;
const RADIUS = 9;

/** @param {Frame} frame @param {Component[]} components @returns {{ at: Point, angle: number, colour: string }[]} */
function offscreenModes(frame, components) {
  const means = components.map(({ x, y }) => frame.toPixel([x, y]));
  if (means.every((mean) => frame.holds(mean))) return [];
  return firstOfEachMode(components)
    .filter((first) => !modeOf(components, first).some((k) => frame.holds(means[k])))
    .map((first) => {
      const [dx, dy] = [0, 1].map((side) => means[first][side] - frame.centre[side]);
      const share = Math.min((frame.width / 2 - INSET) / Math.abs(dx), (frame.height / 2 - INSET) / Math.abs(dy));
      /** @type {Point} */
      const at = [frame.centre[0] + share * dx, frame.centre[1] + share * dy];
      return { at, angle: Math.atan2(dy, dx), colour: components[first].colour };
    });
}

/** @param {Frame} frame @param {Component[]} components @param {Point} pixel */
export const isOnArrowhead = (frame, components, pixel) =>
  offscreenModes(frame, components).some(({ at }) => distance(at, pixel) <= 2 * RADIUS);

/** @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {Component[]} components @param {Theme} theme */
export function paintArrowheads(ctx, frame, components, theme) {
  const modes = offscreenModes(frame, components);
  for (const { at, angle, colour } of modes) {
    const corner = (/** @type {number} */ turn) =>
      ctx.lineTo(at[0] + RADIUS * Math.cos(angle + turn), at[1] + RADIUS * Math.sin(angle + turn));
    outline(ctx, theme.ink, 1.2, () => [0, 2.4, -2.4, 0].forEach(corner), colour);
  }
  if (!modes.length) return;
  const [x, y] = modes[0].at;
  const words = `${modes.length} ${modes.length > 1 ? "modes" : "mode"} out of view`;
  const [side, align] = /** @type {[number, CanvasTextAlign]} */ (x > frame.centre[0] ? [-1, "right"] : [1, "left"]);
  write(ctx, words, [x + side * (RADIUS + 5), y], theme.ink, SMALL, align);
}
