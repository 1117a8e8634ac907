/** The stage by keyboard. */

import { MAX_STROKE_POINTS, moveAtom, moveComponent, moveProbe, moveView, pointAt, zoomAll } from "./drags.js";
import { firstOfEachMode } from "./modes.js";

/** @typedef {import("../board/stage.js").Stage} Stage */

export const KEY_HELP =
  "Square brackets choose a mode. Comma and full stop choose an atom. Arrow keys move what you chose, or else the " +
  "probe. With Shift, they pan. Escape deselects, Delete removes a mode, plus and minus zoom, and Space plays " +
  "the flow. " +
  "While Draw is on, arrow keys move a cursor, and Enter starts and ends a stroke.";

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEP = 8;

/** The next of `count` things in a circle, from −1 for none. @param {number} index @param {number} count @param {boolean} isForward */
export const cycled = (index, count, isForward) => (isForward ? index + 1 : Math.max(index, 0) + count - 1) % count;

/**
 * The nearest of the places that lie in a direction. One that is straight ahead beats one that is off to the side.
 * @param {Point[]} stops @param {Point} from @param {Point} direction @returns {Point | undefined}
 */
export function nextStop(stops, [x, y], [dx, dy]) {
  const ahead = (/** @type {Point} */ stop) => (stop[0] - x) * dx + (stop[1] - y) * dy;
  const aside = (/** @type {Point} */ stop) => Math.abs((stop[0] - x) * dy - (stop[1] - y) * dx);
  const detour = (/** @type {Point} */ stop) => ahead(stop) + 3 * aside(stop);
  return stops.filter((stop) => ahead(stop) > 1e-3).sort((a, b) => detour(a) - detour(b))[0];
}

/** @param {Stage} stage */
export function listenToKeys(stage) {
  stage.root.onkeydown = (event) => {
    if (event.target !== stage.root || event.ctrlKey || event.metaKey || event.altKey) return;
    const { key } = event;
    const { selectedComponent: component, selectedAtom: atom, components, movableAtoms } = stage;
    const isDrawing = stage.isDrawing && stage.canDraw && !event.shiftKey;
    if (key in ARROWS && isDrawing) moveCursor(stage, ARROWS[key]);
    else if (key === "Enter" && isDrawing) startOrEndStroke(stage);
    else if (key in ARROWS && (stage.probe || event.shiftKey)) nudge(stage, ARROWS[key], event.shiftKey);
    else if ("[]".includes(key) && components.length) selectNextMode(stage, key === "]");
    else if (",.".includes(key) && movableAtoms.length)
      stage.selectAtom(cycled(atom, movableAtoms.length, key === "."));
    else if ((key === "Delete" || key === "Backspace") && component >= 0) stage.inspector.deleteSelection();
    else if (key === "+" || key === "=") zoomAll(stage, 1.25);
    else if (key === "-") zoomAll(stage, 0.8);
    else if (key === " ") stage.flow.toggle();
    else return;
    event.preventDefault();
  };
}

/** Or the next component, while gestures take one. @param {Stage} stage @param {boolean} isForward */
function selectNextMode(stage, isForward) {
  const firsts = stage.takesOneComponent ? [...stage.components.keys()] : firstOfEachMode(stage.components);
  const current = firsts.indexOf(stage.takenWith(stage.selectedComponent)[0]);
  stage.selectComponent(firsts[cycled(current, firsts.length, isForward)]);
}

/** It starts in the middle of the plane. @param {Stage} stage */
const keyStrokeOf = (stage) =>
  (stage.keyStroke ??= { points: [pointAt(stage.target, stage.target.centre)], isDown: false });

/** @param {Stage} stage @param {Point} direction */
function moveCursor(stage, [dx, dy]) {
  const { points, isDown } = keyStrokeOf(stage);
  const [x, y] = stage.target.toPixel(points[points.length - 1]);
  if (!isDown || points.length === MAX_STROKE_POINTS) points.pop();
  points.push(pointAt(stage.target, [x + STEP * dx, y + STEP * dy]));
  stage.paintTop();
}

/** @param {Stage} stage */
function startOrEndStroke(stage) {
  const { points, isDown } = keyStrokeOf(stage);
  if (isDown) stage.send({ do: "stroke", points });
  stage.keyStroke = { points: points.slice(-1), isDown: !isDown };
  stage.paintTop();
}

/** @param {Stage} stage @param {Point} direction @param {boolean} pans */
function nudge(stage, [dx, dy], pans) {
  /** @param {Point} pixel @returns {Point} */
  const stepped = ([x, y]) => [x + STEP * dx, y + STEP * dy];
  const { source, target, probe, selectedAtomPixel } = stage;
  const component = stage.components[stage.selectedComponent];
  if (pans) {
    for (const frame of stage.frames) moveView(stage, frame, [3 * STEP * dx, 3 * STEP * dy], [0, 0], 1, true);
  } else if (component) {
    const mean = target.toPixel([component.x, component.y]);
    moveComponent(stage, stage.selectedComponent, pointAt(target, stepped(mean)), true);
  } else if (selectedAtomPixel) {
    moveAtom(stage, stage.selectedAtom, pointAt(target, stepped(selectedAtomPixel)), true);
  } else if (probe && !stage.isLive && stage.scene.map?.follows_probe) {
    const stop = nextStop(stage.setter.stopsOf("probe") ?? [], probe, [dx, -dy]);
    if (stop) moveProbe(stage, stop, true);
  } else if (probe) {
    const pixel = stepped(source.toPixel(probe));
    moveProbe(stage, pointAt(source, pixel), true);
    stage.explain(pixel, stage.probedAtom);
  }
}
