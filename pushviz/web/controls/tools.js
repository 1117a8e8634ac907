/** The controls that act on the stage. */

import { button, make, setEnabled, setIcon } from "../dom.js";
import { Slider } from "./slider.js";

/** @type {WidgetFactory} */
export function flowTool(_, { figures }) {
  const flow = () => figures().stage?.flow;
  const slider = new Slider("Flow", { low: 0, high: 1 }, (t, isDragging) => flow()?.scrub(Number(t), !isDragging));
  const play = button("Play", () => flow()?.toggle(), "play");
  slider.root.prepend(play);
  slider.root.classList.add("pv-flow");
  const update = () => {
    const clock = flow();
    if (clock) clock.onChange = update;
    slider.set(Math.round(100 * (clock?.t ?? 0)) / 100);
    const isFlowing = Boolean(clock?.isPlaying || clock?.t);
    if (isFlowing && !slider.root.matches(".pv-flowing")) noteHeightAbove(slider.root);
    slider.root.classList.toggle("pv-flowing", isFlowing);
    setIcon(play, clock?.isPlaying ? "Pause" : "Play", clock?.isPlaying ? "pause" : "play");
  };
  return { root: slider.root, update };
}

/** On a phone, board.css lets the controls above the flow's scroll out of sight. @param {HTMLElement} control */
function noteHeightAbove(control) {
  const row = control.parentElement;
  const height = row && control.getBoundingClientRect().top - row.getBoundingClientRect().top;
  row?.style.setProperty("--pv-above-flow", `${height}px`);
}

/** @type {WidgetFactory} */
export function editTools(_, { send, figures, canUndo }) {
  const update = () => {
    const { stage } = figures();
    setEnabled(draw, Boolean(stage?.canDraw)).ariaPressed = String(Boolean(stage?.isDrawing));
    setEnabled(undo, canUndo());
  };
  const draw = button("Draw", () => {
    figures().stage?.setDrawing(draw.ariaPressed !== "true");
    update();
  });
  draw.title = "Draw a new target on its plane. Press again when you have finished.";
  const undo = button("Undo", () => send({ do: "undo" }));
  const reset = button("Reset", () => send({ do: "reset" }));
  return {
    root: make("div", { className: "pv-group", role: "group", "aria-label": "Edit" }, draw, undo, reset),
    update,
  };
}
