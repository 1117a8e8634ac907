/** The handles with which a component is moved, stretched and turned. */

import { distance } from "./hit.js";
import { circle, clip, outline } from "../draw/paint.js";

/** @typedef {import("../draw/layout.js").Frame} Frame */

const REACH = 1.8; // the handles sit on the ellipse at this many standard deviations
export const MAX_ALWAYS_SHOWN = 8;

/** @param {Frame} frame @param {Component} component @returns {Record<string, Point>} */
function handlesOf(frame, { x, y, long, short, angle }) {
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  return {
    mean: frame.toPixel([x, y]),
    long: frame.toPixel([x + REACH * long * cos, y + REACH * long * sin]),
    short: frame.toPixel([x - REACH * short * sin, y + REACH * short * cos]),
  };
}

/** The component nearest in its own standard deviations, if within `most` of them, or −1. @param {Component[]} components @param {Point} point @param {number} most */
export function componentAt(components, [px, py], most = REACH) {
  const reaches = components.map(({ x, y, long, short, angle }) => {
    const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
    return Math.hypot(((px - x) * cos + (py - y) * sin) / long, ((py - y) * cos - (px - x) * sin) / short);
  });
  const least = Math.min(...reaches);
  return least <= most ? reaches.indexOf(least) : -1;
}

/** The nearest handle within `slack` pixels. Axes count only for the `active` components. @param {Frame} frame @param {Component[]} components @param {number[]} active @param {Point} pixel @param {number} slack */
export function handleAt(frame, components, active, pixel, slack) {
  const found = components.flatMap((component, index) =>
    Object.entries(handlesOf(frame, component))
      .filter(([part]) => part === "mean" || active.includes(index))
      .map(([part, at]) => ({ index, part, gap: distance(at, pixel) })),
  );
  return found.filter(({ gap }) => gap <= slack).sort((a, b) => a.gap - b.gap)[0];
}

/** What changes when an axis's handle is at `point`. @param {Component} component @param {string} part @param {Point} point @param {number} least */
export function reshaped({ x, y }, part, point, least) {
  const length = Math.max(distance(point, [x, y]) / REACH, least);
  const angle = (Math.atan2(point[1] - y, point[0] - x) * 180) / Math.PI - (part === "short" ? 90 : 0);
  return { [part]: Number(length.toPrecision(4)), angle: Math.round(angle * 10) / 10 };
}

/**
 * Each of `active` is the components that one gesture would take. Only one that is taken alone can be stretched.
 * @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {Component[]} components @param {number[][]} active @param {Theme} theme */
export function paintHandles(ctx, frame, components, active, theme) {
  ctx.save();
  clip(ctx, frame);
  components.forEach((component, index) => {
    const { mean, long, short } = handlesOf(frame, component);
    const taken = active.find((indices) => indices.includes(index));
    if (taken) {
      const turn = (-component.angle * Math.PI) / 180;
      outline(ctx, theme.ink, taken.length > 1 ? 0.7 : 1.2, () =>
        ctx.ellipse(...mean, distance(mean, long), distance(mean, short), turn, 0, 2 * Math.PI),
      );
      if (taken.length > 1) return;
      outline(ctx, theme.ink, 1.5, () => [long, short].forEach(([x, y]) => ctx.rect(x - 4, y - 4, 8, 8)), theme.paper);
    } else if (components.length > MAX_ALWAYS_SHOWN) return;
    outline(ctx, theme.ink, 1.2, () => circle(ctx, mean, 6), theme.paper);
    outline(ctx, theme.ink, 1.2, () => {
      ctx.moveTo(mean[0] - 3.5, mean[1]);
      ctx.lineTo(mean[0] + 3.5, mean[1]);
      ctx.moveTo(mean[0], mean[1] - 3.5);
      ctx.lineTo(mean[0], mean[1] + 3.5);
    });
  });
  ctx.restore();
}
