/** The controls that act on the stage: the flow, the layers and the editing tools. */

import { button, make, setIcon } from "./dom.js";
import { zoomAll } from "./drags.js";
import { Slider } from "./slider.js";

/** @typedef {import("./controls.js").Maker} Maker */

/** @param {unknown} _ @param {Pick<import("./controls.js").Context, "stage">} context */
export function flowTool(_, { stage }) {
  const slider = new Slider({ label: "Flow", low: 0, high: 1 }, (t, dragging) => stage()?.flow.scrub(t, !dragging));
  const play = button("Play", () => stage()?.flow.toggle(), "play");
  slider.root.prepend(play);
  slider.root.classList.add("pv-flow");
  const update = () => {
    const flow = stage()?.flow;
    if (flow) flow.onChange = update;
    slider.set(Math.round(100 * (flow?.t ?? 0)) / 100);
    setIcon(play, flow?.isPlaying ? "Pause" : "Play", flow?.isPlaying ? "pause" : "play");
  };
  return { root: slider.root, update };
}

/** @type {Maker} */
export function layerTool({ options }, { send }) {
  const buttons = options.map(([, text], k) =>
    button(text, () => {
      buttons[k].ariaPressed = String(buttons[k].ariaPressed !== "true");
      send({ do: "set", layers: options.filter((_, j) => buttons[j].ariaPressed === "true").map(([name]) => name) });
    }),
  );
  const root = make(
    "div",
    { className: "pv-group", role: "group", "aria-label": "Layers" },
    make("span", {}, "Show"),
    ...buttons,
  );
  return {
    root,
    update: ({ value }) => buttons.forEach((chip, k) => (chip.ariaPressed = String(value.includes(options[k][0])))),
  };
}

/** @type {Maker} */
export function editTools(_, { send, stage, canUndo }) {
  /** @param {(stage: import("./stage.js").Stage) => void} act */
  const onStage = (act) => () => {
    const current = stage();
    if (current) act(current);
  };
  const draw = button(
    "Draw",
    onStage((current) => {
      Object.assign(current, { isDrawing: !current.isDrawing, strokes: 0 });
      current.selectComponent(-1);
      draw.ariaPressed = String(current.isDrawing);
    }),
  );
  draw.title = "Draw a new target on its plane. Press again when you have finished.";
  draw.ariaPressed = "false";
  const undo = button("Undo", () => send({ do: "undo" }));
  const root = make(
    "div",
    { className: "pv-group", role: "group", "aria-label": "Edit" },
    draw,
    undo,
    button("Reset", () => send({ do: "reset" })),
    button(
      "Zoom in",
      onStage((current) => zoomAll(current, 1.25)),
      "plus",
    ),
    button(
      "Zoom out",
      onStage((current) => zoomAll(current, 0.8)),
      "minus",
    ),
    button("Fit the view", () => send({ do: "set", source_view: null, target_view: null }), "fit"),
  );
  return { root, update: () => (undo.disabled = !canUndo()) };
}
