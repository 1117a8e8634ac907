/** The live stage: a scene on two canvases. The lower holds the planes, the upper all that moves. */

import { make, onPixelRatioChange, rounded, setText, zoomOf } from "../dom.js";
import { Flow } from "./flow.js";
import { listenToPointer } from "../input/gestures.js";
import { paintHandles } from "../input/handles.js";
import { cellAt } from "../input/hit.js";
import { Inspector } from "./inspector.js";
import { KEY_HELP, listenToKeys } from "../input/keys.js";
import { indexAfter, modeOf } from "../input/modes.js";
import { paintArrowheads } from "../input/offscreen.js";
import { Frame, LINE, NARROW, rectangles, stackedHeight, TITLE_BAND } from "../draw/layout.js";
import { paintFlow, paintFocus, paintMap, paintPathDots } from "../draw/overlay.js";
import { circle, outline } from "../draw/paint.js";
import { paintScene } from "../draw/scene.js";

const PRINT_PIXEL_RATIO = 2.5; // about 350 dots an inch

/** What the user has done that the server has not yet confirmed. */
class Preview {
  /** @type {Record<string, Box>} */ views = {};
  /** @type {Point | null} */ probe = null;
  /** @type {Point | null} */ atom = null;
  /** @type {Point[]} */ stroke = [];
  /** @type {Record<number, Partial<Component>>} */ components = {};
}

/** @param {Scene} scene */
const atomsAndViews = ({ planes }) =>
  planes.map(({ window, marks }) => [window, marks.find(({ role }) => role === "atoms")?.xy]).join();

export class Stage {
  /** @type {Frame[]} */ frames = [];
  /** @type {Point | null} */ pointer = null;
  /** @type {Point | null} */ #tipPixel = null;
  preview = new Preview();
  hoveredAtom = -1;
  hoveredComponent = -1;
  selectedComponent = -1;
  selectedAtom = -1;
  isProbeSelected = false;
  /** Whether gestures take one component out of its mode. */
  takesOneComponent = false;
  isPointerDown = false;
  isDrawing = false;
  /** A stroke made with the arrow keys. Its last point is the cursor. @type {{ points: Point[], isDown: boolean } | null} */
  keyStroke = null;
  /** @type {Box[]} */ #rectangles = [];
  /** An invisible strip as tall as the planes that are to be scrolled into view. */
  #revealed = make("div", { className: "pv-revealed" });
  #heightInView = Infinity;
  size = [0, 0];
  zoom = 1;
  painted = 0;
  #given = "";

  /** @param {Scene} scene @param {Theme} theme @param {Send | null} send null where there is no server @param {Setter} setter */
  constructor(scene, theme, send, setter) {
    this.scene = scene;
    this.theme = theme;
    this.isLive = send !== null;
    /** @type {Send} */
    this.send = send ?? (() => {});
    this.setter = setter;
    this.canvases = [make("canvas"), make("canvas")];
    this.tip = make("div", { className: "pv-tip", role: "tooltip", hidden: true });
    this.flow = new Flow(this);
    this.inspector = new Inspector(this);
    const role = { role: "application", "aria-description": KEY_HELP, "data-testid": "stage" };
    this.root = make(
      "div",
      { className: "pv-stage", tabIndex: 0, stage: this, ...role },
      ...this.canvases,
      this.#revealed,
      this.tip,
      this.inspector.root,
    );
    listenToPointer(this, this.canvases[1]);
    listenToKeys(this);
    new ResizeObserver(() => this.resize()).observe(this.root);
    onPixelRatioChange(this.root, () => this.paint());
    document.fonts.ready.then(() => this.paint());
  }

  /** @param {Scene} scene @param {Theme} theme */
  show(scene, theme) {
    // A tap moves the probe, and so brings a new scene. What the tap asked about stays up.
    const atom = this.hoveredAtom >= 0 && atomsAndViews(scene) === atomsAndViews(this.scene) ? this.hoveredAtom : -1;
    const [before, after] = [this.scene, scene].map(({ handles }) => handles.components ?? []);
    this.selectedComponent = indexAfter(before, after, this.selectedComponent);
    this.scene = scene;
    this.theme = theme;
    this.root.ariaLabel = scene.title;
    this.#showTip(this.#tipPixel, atom);
    this.inspector.update();
    this.paint();
  }

  /** The server has answered everything, so its scene replaces the preview. A recording ignores edits, so the
   * user's probe and time stay until it brings others. */
  settle() {
    const given = JSON.stringify([this.scene.map?.probe, this.scene.map?.t]);
    if (this.isPointerDown || (!this.isLive && given === this.#given)) return;
    this.#given = given;
    const hadPreview = JSON.stringify(this.preview) !== JSON.stringify(new Preview());
    this.preview = new Preview();
    this.inspector.showShares();
    if (this.flow.adopt(this.scene.map?.t ?? 0) || hadPreview) this.paint();
  }

  get source() {
    return this.frames[0];
  }

  get target() {
    return this.frames[this.frames.length - 1];
  }

  /** Whether the source is on its way to the target. A scene with paths holds still, and dots travel along them. */
  get #isCrossing() {
    return this.flow.t > 0 && !this.target.mark("paths") && !this.flowsInPlace;
  }

  /** Whether each plane has its own atoms, toward which its cells flow. */
  get flowsInPlace() {
    return this.scene.planes[0].marks.some(({ role }) => role === "atoms");
  }

  /** @returns {Component[]} */
  get components() {
    const components = this.isLive ? (this.scene.handles.components ?? []) : [];
    return components.map((component, index) => ({ ...component, ...this.preview.components[index] }));
  }

  /** The components that a gesture on one of them moves or deletes. @param {number} index */
  takenWith(index) {
    const mode = modeOf(this.components, index);
    return this.takesOneComponent ? mode.filter((k) => k === index) : mode;
  }

  get canDraw() {
    return this.isLive && this.scene.planes.at(-1)?.view_field === "target_view";
  }

  get hasSelection() {
    return this.selectedComponent >= 0 || this.selectedAtom >= 0;
  }

  /** For each atom, the number by which an edit names it; empty if there are too many to move. */
  get movableAtoms() {
    return this.isLive ? (this.scene.handles.atomRows ?? []) : [];
  }

  get selectedAtomPixel() {
    const atoms = this.target.mark("atoms");
    if (this.preview.atom) return this.target.toPixel(this.preview.atom);
    return atoms && this.selectedAtom in this.movableAtoms ? this.target.at(atoms, this.selectedAtom) : null;
  }

  get probe() {
    return this.preview.probe ?? this.scene.map?.probe ?? null;
  }

  /** The atom that the probe goes to. */
  get probedAtom() {
    const cell = this.preview.probe ? cellAt(this.source, this.source.toPixel(this.preview.probe)) : -1;
    return cell >= 0 ? cell : (this.scene.map?.selected ?? -1);
  }

  /** @param {number} index */
  selectComponent(index) {
    this.selectedComponent = index;
    this.selectedAtom = -1;
    this.isProbeSelected = false;
    this.takesOneComponent &&= index >= 0;
    this.inspector.update();
    this.inspector.showShares();
    this.inspector.root.scrollIntoView({ block: "nearest" });
    this.paintTop();
  }

  /** The strip closes, and returns the focus to the stage if it had it. */
  deselect() {
    if (this.inspector.root.matches(":focus-within")) this.root.focus({ preventScroll: true });
    this.selectComponent(-1);
  }

  /** Choose an atom for the arrow keys, or a finger, to move. @param {number} atom */
  selectAtom(atom) {
    this.selectComponent(-1);
    this.selectedAtom = atom;
    this.preview.atom = null;
    this.paintTop();
  }

  /** @param {boolean} isDrawing */
  setDrawing(isDrawing) {
    this.isDrawing = isDrawing;
    this.keyStroke = null;
    this.selectComponent(-1);
    if (isDrawing) this.#reveal(this.target, this.target);
  }

  /** Scrolls to the planes in which the flow moves. */
  revealFlow() {
    this.resize(); // The window's height may have changed, and the stage's size does not show that.
    if (this.frames.length) this.#reveal(this.target.mark("paths") ? this.target : this.source, this.target);
  }

  /** Scrolls to some planes and their titles, if they are not in view. @param {Frame} first @param {Frame} last */
  #reveal(first, last) {
    if (!first) return;
    const top = first.top - TITLE_BAND;
    this.#revealed.style.top = `${top * this.zoom}px`;
    this.#revealed.style.height = `${Math.min(last.bottom + LINE - top, this.#heightInView) * this.zoom}px`;
    this.#revealed.scrollIntoView({ block: "nearest" });
  }

  /** Tell what is known about an atom, or say `text`, beside a pixel. @param {Point | null} pixel @param {number} atom @param {string} [text] */
  explain(pixel, atom, text = "") {
    this.#showTip(pixel, atom, text);
    this.paintTop();
  }

  /** @param {Point | null} pixel @param {number} atom */
  #showTip(pixel, atom, text = "") {
    this.#tipPixel = pixel;
    const facts =
      atom < 0
        ? []
        : (this.scene.map?.facts ?? []).map(([label, values, style]) => {
            const value =
              style === "percent"
                ? `${rounded(100 * values[atom])}%`
                : String(rounded(values[atom], 4)).replace("-", "−");
            return label.startsWith("of ") ? `${value} ${label}` : `${label} ${value}`;
          });
    setText(this.tip, facts.length ? [`Atom ${atom + 1}`, ...facts].join("\n") : text);
    this.hoveredAtom = atom;
    this.tip.hidden = !pixel || !this.tip.textContent;
    if (pixel && !this.tip.hidden) {
      const [x, y] = pixel.map((value) => value * this.zoom);
      const left = Math.min(x + 14, this.root.clientWidth - this.tip.offsetWidth);
      this.tip.style.translate = `${left}px ${y > this.tip.offsetHeight + 12 ? y - this.tip.offsetHeight - 12 : y + 18}px`;
    }
  }

  /** Measures how tall the planes are in the room that the stage now has. It is 0 if they would be stacked. */
  measurePlanes() {
    const zoom = zoomOf(this.root);
    const [width, height] = [this.root.clientWidth / zoom, this.root.clientHeight / zoom];
    return width < NARROW ? 0 : rectangles(this.scene, width, height)[0][3];
  }

  paint() {
    const [width, height] = this.size.map((length) => length / this.zoom);
    if (!(width > 40)) return;
    const stacked = width < NARROW && stackedHeight(this.scene, width, this.#heightInView);
    this.root.style.minHeight = stacked ? `${Math.ceil(stacked * this.zoom)}px` : "";
    // A new key or longer ticks would move the planes under the pointer.
    if (!this.isPointerDown || this.#rectangles.length !== this.scene.planes.length)
      this.#rectangles = rectangles(this.scene, width, Math.max(height, 60), this.#heightInView);
    this.frames = this.#rectangles.map((rectangle, k) => {
      const plane = this.scene.planes[k];
      return new Frame(plane, this.preview.views[plane.view_field] ?? plane.window, rectangle);
    });
    const ctx = this.#cleared(this.canvases[0]);
    paintScene(ctx, this.scene, this.frames, width, this.theme, this.#isCrossing, this.flow.t);
    this.paintTop();
  }

  paintTop() {
    if (!this.frames.length) return;
    const { theme, source, target, preview, scene } = this;
    const ctx = this.#cleared(this.canvases[1]);
    if (this.#isCrossing) paintFlow(ctx, source, target, this.flow.t, theme);
    else if (scene.map) paintMap(ctx, this.frames, scene.map, this.probe, this.probedAtom, theme);
    if (this.flow.t > 0) paintPathDots(ctx, target, this.flow.t, theme);
    if (!this.flowsInPlace) paintFocus(ctx, source, target, this.hoveredAtom, theme.ink);
    else if (!this.flow.t) for (const frame of this.frames) paintFocus(ctx, frame, frame, this.hoveredAtom, theme.ink);
    const showsHandles = this.pointer || this.selectedComponent >= 0 || !this.root.closest(".pv-present");
    if (showsHandles && !this.isDrawing) {
      const active = [this.selectedComponent, this.hoveredComponent].map((index) => this.takenWith(index));
      paintHandles(ctx, target, this.components, active, theme);
      paintArrowheads(ctx, target, this.components, theme);
    }
    const [cursor, stroke] = [this.keyStroke?.points.at(-1), this.keyStroke?.points ?? preview.stroke];
    const ringed = cursor ? target.toPixel(cursor) : this.selectedAtomPixel;
    if (ringed) outline(ctx, theme.accent, 2.5, () => circle(ctx, ringed, 9));
    outline(ctx, theme.accent + "99", 10, () => stroke.forEach((point) => ctx.lineTo(...target.toPixel(point))));
    this.root.dataset.n = String((target.mark("atoms")?.xy.length ?? 0) / 2);
    this.root.dataset.frame = String(++this.painted);
  }

  resize() {
    this.size = [this.root.clientWidth, this.root.clientHeight];
    this.zoom = this.#fittingZoom();
    const covered = parseFloat(getComputedStyle(this.#revealed).scrollMarginTop) || 0;
    this.#heightInView = (document.documentElement.clientHeight - covered) / this.zoom;
    this.#rectangles = [];
    this.paint();
  }

  /** A stage that shares a wide screen with charts is magnified less, if its planes would otherwise be stacked. */
  #fittingZoom() {
    const [usual, largest] = [zoomOf(this.root), this.size[0] / (NARROW + 1)];
    const isScreenWide = (this.root.closest(".pv-screen")?.clientWidth ?? 0) / usual >= NARROW;
    return isScreenWide && largest >= 1 ? Math.min(usual, largest) : usual;
  }

  /** @param {HTMLCanvasElement} canvas */
  #cleared(canvas) {
    const ratio = this.root.closest(".pv-printing") ? PRINT_PIXEL_RATIO : devicePixelRatio;
    const [width, height] = this.size.map((size) => Math.round(size * ratio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    ctx.resetTransform();
    ctx.clearRect(0, 0, width, height);
    ctx.scale(this.zoom * ratio, this.zoom * ratio);
    return ctx;
  }
}
