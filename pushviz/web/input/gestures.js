/** Turns pointer, touch and wheel events into hovers, taps, drags and pinches. */

import { set } from "../dom.js";
import { dragAt, moveProbe, moveView, pointAt } from "./drags.js";
import { componentAt } from "./handles.js";
import { cellAt, distance, itemAt, tipAt } from "./hit.js";
import { isOnArrowhead, OFFSCREEN_TIP } from "./offscreen.js";

/** @typedef {import("../board/stage.js").Stage} Stage */
/** @typedef {import("../draw/layout.js").Frame} Frame */
/** @typedef {import("./drags.js").Drag} Drag */

const MOUSE_SLACK = 9;
const FINGER_SLACK = 18;
const TAP_TRAVEL = 4;
const SIDEWAYS_TRAVEL = 12;
const WHEEL_PAUSE_MS = 180;

/** @param {Stage} stage @param {HTMLElement} surface */
export function listenToPointer(stage, surface) {
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  /** @type {{ frame: Frame, start: Point[], drag: Drag | null, hasMoved: boolean, mayScroll: boolean } | null} */
  let press = null;
  let wheelTimer = 0;

  /** @param {{ clientX: number, clientY: number }} event @returns {Point} */
  const pixelOf = ({ clientX, clientY }) => {
    const { left, top } = surface.getBoundingClientRect();
    return [(clientX - left) / stage.zoom, (clientY - top) / stage.zoom];
  };
  /** @param {Point} pixel */
  const frameAt = (pixel) => stage.frames.find((frame) => frame.holds(pixel));

  /** @param {boolean} isFinal */
  const follow = (isFinal) => {
    const now = [...fingers.values()];
    if (press?.start.length === 2) {
      const factor = distance(now[0], now[1]) / (distance(press.start[0], press.start[1]) || 1);
      moveView(stage, press.frame, between(press.start), between(now), factor || 1, isFinal);
    } else press?.drag?.move(now[0], isFinal);
  };

  surface.onpointerdown = (event) => {
    const pixel = pixelOf(event);
    const frame = press?.frame ?? frameAt(pixel);
    if (!frame || event.button || fingers.size === 2) return;
    surface.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pixel);
    const drag = dragAt(stage, frame, pixel, event.pointerType === "mouse" ? MOUSE_SLACK : FINGER_SLACK);
    const mayScroll = event.pointerType === "touch" && fingers.size === 1 && !isSelected(stage, drag);
    press = { frame, start: [...fingers.values()], drag, hasMoved: fingers.size > 1, mayScroll };
    stage.isPointerDown = true;
    if (drag?.finger === "always") follow(false);
  };

  surface.onpointermove = (event) => {
    const pixel = (stage.pointer = pixelOf(event));
    if (!press) return hover(stage, surface, frameAt(pixel), pixel);
    if (!fingers.has(event.pointerId)) return;
    fingers.set(event.pointerId, pixel);
    if (press.drag?.finger !== "never" && isSideways(press.start[0], pixel)) press.mayScroll = false;
    if (!press.hasMoved && !press.mayScroll && distance(pixel, press.start[0]) > TAP_TRAVEL) {
      press.hasMoved = true;
      stage.explain(null, -1);
      if (press.drag?.component !== undefined) stage.hoveredComponent = press.drag.component;
    }
    if (press.hasMoved) follow(false);
  };

  surface.onpointerup = surface.onpointercancel = (event) => {
    if (!press) return;
    stage.isPointerDown = false;
    const isTap = event.type === "pointerup" && distance(pixelOf(event), press.start[0]) <= SIDEWAYS_TRAVEL;
    if (press.hasMoved || press.drag?.finger === "always") follow(true);
    else if (isTap) tap(stage, press.frame, press.start[0], press.drag, event.pointerType === "touch");
    press = null;
    fingers.clear();
  };

  surface.onpointerleave = (event) => {
    if (event.pointerType !== "mouse") return;
    stage.pointer = null;
    stage.hoveredComponent = -1;
    stage.explain(null, -1);
  };

  surface.ondblclick = (event) => {
    const pixel = pixelOf(event);
    if (frameAt(pixel) !== stage.target || !stage.scene.handles.components || stage.isDrawing) return;
    stage.send({ do: "add", at: pointAt(stage.target, pixel) });
  };

  // A finger that drags or pinches does not scroll the page as well.
  surface.addEventListener(
    "touchmove",
    (event) => {
      if (event.cancelable && press && !press.mayScroll) event.preventDefault();
    },
    { passive: false },
  );

  surface.addEventListener(
    "wheel",
    (event) => {
      const pixel = pixelOf(event);
      const frame = frameAt(pixel);
      if (!stage.isLive || !frame?.plane.view_field.endsWith("_view")) return;
      event.preventDefault();
      stage.isPointerDown = true;
      moveView(stage, frame, pixel, pixel, Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.0015)), false);
      clearTimeout(wheelTimer);
      wheelTimer = setTimeout(() => {
        stage.isPointerDown = false;
        moveView(stage, frameAt(pixel) ?? frame, pixel, pixel, 1, true);
      }, WHEEL_PAUSE_MS);
    },
    { passive: false },
  );
}

/** @param {Stage} stage @param {HTMLElement} surface @param {Frame | undefined} frame @param {Point} pixel */
function hover(stage, surface, frame, pixel) {
  const tip = frame && tipFor(stage, frame, pixel);
  stage.hoveredComponent =
    frame === stage.target ? componentAt(stage.components, stage.target.toPlane(pixel), 2.8) : -1;
  surface.style.cursor =
    tip?.pick && stage.isLive ? "pointer" : ((frame && dragAt(stage, frame, pixel, MOUSE_SLACK)?.cursor) ?? "");
  stage.explain(pixel, frame && !stage.isDrawing ? atomAt(stage, frame, pixel) : -1, tip?.text);
}

/** @param {Stage} stage @param {Frame} frame @param {Point} pixel @param {Drag | null} drag @param {boolean} isFinger */
function tap(stage, frame, pixel, drag, isFinger) {
  const [tip, map] = [tipFor(stage, frame, pixel), stage.scene.map];
  const atom = drag?.isOnHandle ? -1 : atomAt(stage, frame, pixel);
  if (tip?.pick) stage.send(set({ ...tip.pick }));
  if (map?.probe && atom >= 0) {
    const probe =
      frame === stage.source ? pixel : stage.source.toPixel([map.anchors[2 * atom], map.anchors[2 * atom + 1]]);
    if (probe.every(Number.isFinite)) moveProbe(stage, pointAt(stage.source, probe), true);
  }
  if (drag?.atom === undefined) stage.selectComponent(drag?.component ?? -1);
  else stage.selectAtom(drag.atom);
  stage.isProbeSelected = frame === stage.source;
  // A finger's tooltip stays up, so it goes where it covers no handle.
  const { left, top, height } = stage.source;
  const isSpent = tip?.text === OFFSCREEN_TIP;
  stage.explain(
    isFinger && frame === stage.target && map ? [left, top + height] : pixel,
    atom,
    isSpent ? "" : tip?.text,
  );
}

/** Whether the user has already chosen what a drag would move. @param {Stage} stage @param {Drag | null} drag */
const isSelected = (stage, drag) =>
  drag?.finger === "always" ||
  (drag?.isProbe && stage.isProbeSelected) ||
  stage.takenWith(stage.selectedComponent).some((index) => index === drag?.component) ||
  drag?.atom === stage.selectedAtom;

/** What a pixel has to say, and the fields that a tap on it sets. @param {Stage} stage @param {Frame} frame @param {Point} pixel */
const tipFor = (stage, frame, pixel) =>
  frame === stage.target && !stage.isDrawing && isOnArrowhead(frame, stage.components, pixel)
    ? { text: OFFSCREEN_TIP, pick: { target_view: null } }
    : tipAt(frame, pixel);

/** @param {Point} from @param {Point} to */
const isSideways = (from, to) => Math.abs(to[0] - from[0]) > Math.max(SIDEWAYS_TRAVEL, 2 * Math.abs(to[1] - from[1]));

/** The atom that a pixel stands for, by its cell or by itself, or −1. @param {Stage} stage @param {Frame} frame @param {Point} pixel */
function atomAt(stage, frame, pixel) {
  if (!stage.scene.map) return -1;
  return frame === stage.source || stage.flowsInPlace
    ? cellAt(frame, pixel)
    : itemAt(frame, frame.mark("atoms"), pixel, 4);
}

/** @param {Point[]} points @returns {Point} */
const between = ([a, b]) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
