/** The stage by keyboard. */

import { changeComponent, moveAtom, moveProbe, moveView, pointAt, zoomAll } from "./drags.js";

export const KEY_HELP =
  "Square brackets choose a component, and comma and full stop an atom. Arrow keys move it, or else the probe; with " +
  "Shift they pan. Escape lets it go and Delete removes a component. Plus and minus zoom. Space plays the flow.";

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEP = 8;

/** The next of `count` things in a circle, from −1 for none. @param {number} index @param {number} count @param {boolean} isForward */
export const cycled = (index, count, isForward) => (isForward ? index + 1 : Math.max(index, 0) + count - 1) % count;

/** @param {import("../board/stage.js").Stage} stage */
export function listenToKeys(stage) {
  stage.root.onkeydown = (event) => {
    if (event.target !== stage.root || event.ctrlKey || event.metaKey || event.altKey) return;
    const { key } = event;
    const { selectedComponent: component, selectedAtom: atom, components, movableAtoms } = stage;
    if (key in ARROWS && (stage.probe || event.shiftKey)) nudge(stage, ARROWS[key], event.shiftKey);
    else if ("[]".includes(key) && components.length)
      stage.selectComponent(cycled(component, components.length, key === "]"));
    else if (",.".includes(key) && movableAtoms.length)
      stage.selectAtom(cycled(atom, movableAtoms.length, key === "."));
    else if (key === "Escape" && (component >= 0 || atom >= 0)) stage.selectComponent(-1);
    else if ((key === "Delete" || key === "Backspace") && component >= 0) stage.inspector.deleteComponent();
    else if (key === "+" || key === "=") zoomAll(stage, 1.25);
    else if (key === "-") zoomAll(stage, 0.8);
    else if (key === " ") stage.flow.toggle();
    else return;
    event.preventDefault();
  };
}

/** @param {import("../board/stage.js").Stage} stage @param {Point} direction @param {boolean} pans */
function nudge(stage, [dx, dy], pans) {
  /** @param {Point} pixel @returns {Point} */
  const stepped = ([x, y]) => [x + STEP * dx, y + STEP * dy];
  const { source, target, probe, selectedAtomPixel } = stage;
  const component = stage.components[stage.selectedComponent];
  if (pans) {
    for (const frame of stage.frames) moveView(stage, frame, [3 * STEP * dx, 3 * STEP * dy], [0, 0], 1, true);
  } else if (component) {
    const [x, y] = pointAt(target, stepped(target.toPixel([component.x, component.y])));
    changeComponent(stage, stage.selectedComponent, { x, y }, true);
  } else if (selectedAtomPixel) {
    moveAtom(stage, stage.selectedAtom, pointAt(target, stepped(selectedAtomPixel)), true);
  } else if (probe) {
    const pixel = stepped(source.toPixel(probe));
    moveProbe(stage, pointAt(source, pixel), true);
    stage.explain(pixel, stage.probedAtom);
  }
}
