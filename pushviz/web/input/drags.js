/** What a press on the stage selects, and what moving it does. */

import { clamp, set } from "../dom.js";
import { componentAt, handleAt, MAX_ALWAYS_SHOWN, reshaped } from "./handles.js";
import { distance, itemAt } from "./hit.js";

/** @typedef {import("../board/stage.js").Stage} Stage */
/** @typedef {import("../draw/layout.js").Frame} Frame */
/** @typedef {{ move: (pixel: Point, isFinal: boolean) => void, cursor: string, component?: number, atom?: number, isProbe?: boolean, isOnHandle?: boolean, finger?: "always" | "never" }} Drag */
// A finger drags only what it has tapped before, or what it moves sideways, unless `finger` says otherwise.

export const MAX_STROKE_POINTS = 2000;
const ON_HANDLE = 0.7; // the share of a pointer's slack within which it is on a handle, and not merely near one

/** @param {Stage} stage @param {Frame} frame @param {Point} pixel @param {number} slack @returns {Drag | null} */
export function dragAt(stage, frame, pixel, slack) {
  const { probe, components } = stage;
  if (frame === stage.source && probe && distance(frame.toPixel(probe), pixel) <= slack + 3) {
    return { cursor: "move", isProbe: true, move: (to, isFinal) => moveProbe(stage, pointAt(frame, to), isFinal) };
  }
  if (frame === stage.target) {
    if (stage.isDrawing && stage.canDraw) return stroke(stage, frame);
    const stretchable = [stage.selectedComponent, stage.hoveredComponent].filter(
      (k) => stage.takenWith(k).length === 1,
    );
    const handle = handleAt(frame, components, stretchable, pixel, slack);
    const atoms = stage.movableAtoms.length ? frame.mark("atoms") : undefined;
    const atom = itemAt(frame, atoms, pixel, slack - 6);
    // A handle is drawn over the atoms, so a press on it is meant for it, unless the user has chosen the atom there.
    const isShown = handle && (components.length <= MAX_ALWAYS_SHOWN || stretchable.includes(handle.index));
    const isOnHandle = isShown && handle.gap <= ON_HANDLE * slack && (atom < 0 || atom !== stage.selectedAtom);
    if (atoms && atom >= 0 && !isOnHandle && !(handle && handle.gap < distance(frame.at(atoms, atom), pixel)))
      return atomDrag(stage, frame, atom);
    const index = handle?.index ?? componentAt(components, frame.toPlane(pixel));
    if (index >= 0) return { ...componentDrag(stage, frame, index, handle?.part ?? "mean", pixel), isOnHandle };
  }
  if (!frame.plane.view_field || !stage.setter.can(frame.plane.view_field)) return null;
  return frame.plane.view_field === "turn" ? turn(stage, pixel) : pan(stage, frame, pixel);
}

/** @param {Stage} stage @param {Point} probe @param {boolean} isFinal */
export function moveProbe(stage, probe, isFinal) {
  if (!stage.isLive && stage.scene.map?.follows_probe) {
    // The probe hops between the places that have a picture, if there are any.
    if (stage.setter.can("probe")) stage.setter.send(set({ probe }), !isFinal);
    return;
  }
  stage.preview.probe = probe;
  stage.paintTop();
  if (isFinal || stage.scene.map?.follows_probe) stage.send(set({ probe }), !isFinal);
}

/** @param {Stage} stage @param {number} index @param {Partial<Component>} changes @param {boolean} isFinal */
function changeComponent(stage, index, changes, isFinal) {
  stage.preview.components[index] = { ...stage.preview.components[index], ...changes };
  stage.paintTop();
  stage.send({ do: "component", index, values: changes }, !isFinal);
}

/** Put a component's mean at a point. Those that are taken with it move as far. @param {Stage} stage @param {number} index @param {Point} at @param {boolean} isFinal */
export function moveComponent(stage, index, [x, y], isFinal) {
  const [{ components, preview }, taken] = [stage, stage.takenWith(index)];
  if (taken.length === 1) return changeComponent(stage, index, { x, y }, isFinal);
  const [dx, dy] = [x - components[index].x, y - components[index].y];
  for (const k of taken) preview.components[k] = { x: components[k].x + dx, y: components[k].y + dy };
  stage.paintTop();
  stage.send({ do: "mode", index, at: [x, y] }, !isFinal);
}

/** @param {Stage} stage @param {number} atom @param {Point} at @param {boolean} isFinal */
export function moveAtom(stage, atom, at, isFinal) {
  stage.preview.atom = at;
  stage.paintTop();
  stage.send({ do: "atom", index: stage.movableAtoms[atom], at }, !isFinal);
}

/**
 * Magnify a frame's window by `factor`, and carry what was under `from` to `to`.
 * @param {Stage} stage @param {Frame} frame @param {Point} from @param {Point} to @param {number} factor @param {boolean} isFinal
 */
export function moveView(stage, frame, from, to, factor, isFinal) {
  const field = frame.plane.view_field;
  if (!stage.isLive || !field.endsWith("_view")) return;
  const [held, under] = [frame.toPlane(from), frame.toPlane(to)];
  const span = frame.window[2] - frame.window[0];
  const [least, most] = field === "source_view" ? [0.02, 200] : [1e-10 + 1e-8 * Math.hypot(...held), 1e11];
  const shrink = clamp(span / factor, Math.min(least, span), Math.max(most, span)) / span;
  const view = shownWindow(stage, frame).map((edge, k) =>
    roundedFor(held[k % 2] + (edge - under[k % 2]) * shrink, span * shrink),
  );
  stage.preview.views[field] = /** @type {Box} */ (view);
  stage.paint();
  stage.send(set({ [field]: view }), !isFinal);
}

/**
 * A frame shows more than its window along one side. A view must hold all that is shown, or else an export of another
 * shape would crop it. Where planes of different shapes share a view, it holds what they all show.
 * @param {Stage} stage @param {Frame} frame
 */
function shownWindow(stage, { window: [left, low, right, high], plane }) {
  const aspects = stage.frames
    .filter((other) => other.plane.view_field === plane.view_field)
    .map(({ width, height }) => width / height);
  const across = Math.max((high - low) * Math.min(...aspects) - (right - left), 0) / 2;
  const up = Math.max((right - left) / Math.max(...aspects) - (high - low), 0) / 2;
  return [left - across, low - up, right + across, high + up];
}

/** @param {Stage} stage @param {number} factor */
export function zoomAll(stage, factor) {
  for (const frame of stage.frames) {
    /** @type {Point} */
    const middle = [frame.left + frame.width / 2, frame.top + frame.height / 2];
    moveView(stage, frame, middle, middle, factor, true);
  }
}

/** The plane's point under a pixel, kept within the frame and free of meaningless digits. @param {Frame} frame @param {Point} pixel @returns {Point} */
export function pointAt(frame, [x, y]) {
  const { left, top, width, height, scale } = frame;
  const point = frame.toPlane([clamp(x, left + 1, left + width - 1), clamp(y, top + 1, top + height - 1)]);
  return [roundedFor(point[0], width / scale), roundedFor(point[1], width / scale)];
}

/** @param {Stage} stage @param {Frame} frame @param {number} index @param {string} part @param {Point} start @returns {Drag} */
function componentDrag(stage, frame, index, part, start) {
  const component = stage.components[index];
  const mean = frame.toPixel([component.x, component.y]);
  return {
    cursor: part === "mean" ? "move" : "crosshair",
    component: index,
    move(to, isFinal) {
      const at = pointAt(frame, [mean[0] + to[0] - start[0], mean[1] + to[1] - start[1]]);
      if (part === "mean") moveComponent(stage, index, at, isFinal);
      else changeComponent(stage, index, reshaped(component, part, frame.toPlane(to), 1.5 / frame.scale), isFinal);
    },
  };
}

/** @param {Stage} stage @param {Frame} frame @param {number} atom @returns {Drag} */
function atomDrag(stage, frame, atom) {
  return { cursor: "pointer", atom, move: (to, isFinal) => moveAtom(stage, atom, pointAt(frame, to), isFinal) };
}

/** @param {Stage} stage @param {Frame} frame @returns {Drag} */
function stroke(stage, frame) {
  /** @type {Point[]} */
  const points = [];
  return {
    cursor: "crosshair",
    finger: "always",
    move(to, isFinal) {
      if (points.length < MAX_STROKE_POINTS) points.push(pointAt(frame, to));
      stage.preview.stroke = points;
      stage.paintTop();
      if (isFinal) stage.send({ do: "stroke", points });
    },
  };
}

/** @param {Stage} stage @param {Frame} frame @param {Point} start @returns {Drag} */
function pan(stage, frame, start) {
  return { cursor: "", finger: "never", move: (to, isFinal) => moveView(stage, frame, start, to, 1, isFinal) };
}

/** @param {Stage} stage @param {Point} start @returns {Drag} */
function turn(stage, start) {
  const before = stage.scene.handles.turn ?? 0;
  /** @param {number} degrees */
  const wrapped = (degrees) => Math.round(degrees - 360 * Math.round(degrees / 360));
  return {
    cursor: "ew-resize",
    move: (to, isFinal) => stage.setter.send(set({ turn: wrapped(before - (to[0] - start[0]) / 2) }), !isFinal),
  };
}

/** Rounded to about a ten-thousandth of `span`. @param {number} value @param {number} span */
function roundedFor(value, span) {
  return Number(value.toFixed(clamp(4 - Math.round(Math.log10(span)), 0, 20)));
}
