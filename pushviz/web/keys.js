/** The stage by keyboard. */

import { changeComponent, moveProbe, moveView, pointAt, zoomAll } from "./drags.js";

export const KEY_HELP =
  "Arrow keys move the probe, or the chosen component; with Shift they pan. Square brackets choose a component, " +
  "Escape lets it go and Delete removes it. Plus and minus zoom. Space plays the flow. Control Z undoes.";

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEP = 8;

/** @param {import("./stage.js").Stage} stage */
export function listenToKeys(stage) {
  stage.root.onkeydown = (event) => {
    if (event.target !== stage.root) return;
    const { key } = event;
    const [index, count] = [stage.selectedComponent, stage.components.length];
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z") return;
      stage.send({ do: "undo" });
    } else if (key in ARROWS && (stage.probe || event.shiftKey)) nudge(stage, ARROWS[key], event.shiftKey);
    else if (key === "]" && count) stage.selectComponent((index + 1) % count);
    else if (key === "[" && count) stage.selectComponent((Math.max(index, 0) + count - 1) % count);
    else if (key === "Escape" && index >= 0) stage.selectComponent(-1);
    else if ((key === "Delete" || key === "Backspace") && index >= 0) stage.inspector.deleteComponent();
    else if (key === "+" || key === "=") zoomAll(stage, 1.25);
    else if (key === "-") zoomAll(stage, 0.8);
    else if (key === " ") stage.flow.toggle();
    else return;
    event.preventDefault();
  };
}

/** @param {import("./stage.js").Stage} stage @param {Point} direction @param {boolean} pans */
function nudge(stage, [dx, dy], pans) {
  /** @param {Point} pixel @returns {Point} */
  const stepped = ([x, y]) => [x + STEP * dx, y + STEP * dy];
  const { source, target, probe } = stage;
  const component = stage.components[stage.selectedComponent];
  if (pans) {
    for (const frame of stage.frames) moveView(stage, frame, [3 * STEP * dx, 3 * STEP * dy], [0, 0], 1, true);
  } else if (component) {
    const [x, y] = pointAt(target, stepped(target.toPixel([component.x, component.y])));
    changeComponent(stage, stage.selectedComponent, { x, y }, true);
  } else if (probe) {
    const pixel = stepped(source.toPixel(probe));
    moveProbe(stage, pointAt(source, pixel), true);
    stage.explain(pixel, stage.selectedAtom);
  }
}
