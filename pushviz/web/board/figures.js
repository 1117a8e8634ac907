/** Rows of figures, each with its title, its picture, its caption and the tools that appear when it is pointed at. */

import { button, make, set, setText } from "../dom.js";
import { zoomAll } from "../input/drags.js";
import { ChartView } from "../draw/chart.js";
import { TableView } from "../draw/table.js";
import { Arrangement } from "./arrangement.js";
import { withStockWords } from "./question.js";
import { Stage } from "./stage.js";
import { unpack } from "./wire.js";

const MAX_CACHED = 160; // pictures that are kept, so that they need not be sent again

/** @param {Scene} scene */
const hintFor = ({ handles }) =>
  handles.components?.length ? "Drag a mode, or tap it" : handles.atomRows?.length ? "Drag an atom" : "";

class Figure {
  /** @type {Stage | ChartView | TableView | undefined} */ body;
  /** @type {Picture | undefined} */ picture;
  /** @type {StockWords} */ words;
  title = make("h2");
  caption = make("figcaption");
  hint = make("span", { className: "pv-hint", hidden: true });
  tools = make("div", { className: "pv-tools" });
  placeholder = make("div", { className: "pv-placeholder" }, "Measuring…");
  problem = make("p", { className: "pv-problem", role: "alert", hidden: true });

  /** @param {string} name @param {Figures} all */
  constructor(name, { send, setter, offer, words, plainTitles }) {
    this.words = words;
    this.plainTitle = plainTitles[name.split("@")[0]] ?? "";
    this.send = send;
    this.setter = setter;
    if (send) {
      const pin = button("Pin this figure to the deck", () => send({ do: "pin", figure: name }), "pin");
      this.tools.append(
        button("Download this figure", () => offer(name), "download"),
        pin,
      );
    }
    const [header, footer] = [make("header", {}, this.title, this.tools), make("footer", {}, this.caption)];
    this.root = make("figure", { "data-figure": name, tabIndex: 0 }, header, this.placeholder, footer, this.problem);
  }

  /** Without a picture, the last one stays, dimmed. @param {Picture | undefined} picture @param {Theme} theme @param {string} problem */
  show(picture, theme, problem) {
    this.root.classList.toggle("pv-stale", !picture || (picture.kind === "chart" && picture.is_pending));
    this.problem.hidden = !problem;
    setText(this.problem, problem);
    if (!picture || picture === this.picture) return;
    if (picture.kind !== this.picture?.kind) this.#makeBody(picture, theme);
    this.picture = picture;
    this.root.classList.toggle("pv-strip", picture.kind === "scene" && picture.planes.length > 3);
    setText(this.hint, this.send && picture.kind === "scene" ? hintFor(picture) : "");
    this.hint.hidden = !this.hint.textContent;
    this.paint(theme);
  }

  /** @param {Theme} theme */
  paint(theme) {
    const picture = this.picture && withStockWords(this.picture, this.words, this.plainTitle);
    setText(this.title, (this.root.ariaLabel = picture?.title ?? ""));
    setText(this.caption, picture?.caption ?? "");
    if (picture) this.body?.show(/** @type {any} */ (picture), theme);
  }

  /** @param {Picture} picture @param {Theme} theme */
  #makeBody(picture, theme) {
    const { send } = this;
    const earlier = this.body?.root ?? this.placeholder;
    if (picture.kind === "chart") {
      const chart = (this.body = new ChartView(picture, theme, send));
      this.root.onkeydown = (event) => {
        if (event.target === this.root) chart.onKey(event);
      };
      // The page's own example gives way to the settings that were on screen.
      const sweep = () => [{ do: "visit", page: "sweep" }, { do: "close_example" }].forEach((edit) => send?.(edit));
      if (send && picture.can_sweep) this.tools.prepend(button("Sweep a setting", sweep, "sweep"));
    } else if (picture.kind === "table") this.body = new TableView(send);
    else {
      const stage = (this.body = new Stage(picture, theme, send, this.setter));
      if (send && picture.planes.some((plane) => plane.view_field.endsWith("_view")))
        this.tools.prepend(
          button("Zoom in", () => zoomAll(stage, 1.25), "plus"),
          button("Zoom out", () => zoomAll(stage, 0.8), "minus"),
          button("Fit the view", () => send(set({ source_view: null, target_view: null })), "fit"),
        );
      // A scene's planes have titles of their own, and the stage takes the focus.
      this.caption.after(this.hint, this.tools);
      this.root.tabIndex = -1;
    }
    earlier.replaceWith(this.body.root);
    this.root.dataset.kind = picture.kind;
  }
}

export class Figures {
  root = make("div", { className: "pv-figures" });
  /** @type {Map<string, Figure>} */
  #byName = new Map();
  /** By digest, the one shown longest ago first. @type {Map<string, Picture>} */
  #seen = new Map();
  #screen = "";
  #arrangement = new Arrangement(this.root);
  /** @type {StockWords} */
  words = "all";
  /** In a lesson, titles that state no result, by the figure's name. @type {Record<string, string>} */
  plainTitles = {};
  /** The first figure's digest at other values of n. @type {Map<string, string>} */
  #neighbours = new Map();
  /** The figure that is ahead of the replies, which must not take it back. @type {Figure | undefined} */
  #previewed;
  /** @type {Theme | undefined} */
  #shownTheme;

  /**
   * @param {Send | null} send null where the pictures were computed beforehand
   * @param {Setter} setter @param {HTMLElement} stageTools @param {(name: string) => void} offer opens a figure's downloads
   */
  constructor(send, setter, stageTools, offer) {
    this.send = send;
    this.setter = setter;
    this.stageTools = stageTools;
    this.offer = offer;
  }

  /** Returns false if a picture is still to be asked for. @param {Reply} reply @param {boolean} isSettled whether it answers the newest edit */
  show({ screen: { page, place, rows, theme, own_words }, slots, neighbours }, isSettled) {
    this.plainTitles = own_words?.figure_titles ?? {};
    this.#arrange(`${page}#${place}`, rows);
    if (theme.name !== this.theme) this.#neighbours.clear();
    this.#shownTheme = theme;
    if (isSettled) this.#previewed = undefined;
    for (const [n, { digest, picture }] of Object.entries((isSettled && neighbours?.slots) || {}))
      if (this.#recall(digest, picture)) this.#neighbours.set(n, digest);
    let isComplete = true;
    for (const [name, figure] of this.#byName) {
      const { digest, picture: sent, problem, is_deferred } = slots[name];
      const picture = this.#recall(digest, sent);
      if (is_deferred || (digest && !picture)) isComplete = false;
      else if (figure !== this.#previewed) figure.show(picture, theme, problem);
      // While its picture is being computed, what the user moved stays where they put it.
      if (isSettled && figure.body instanceof Stage && (picture || problem)) figure.body.settle();
      if (figure.body instanceof Stage && !this.root.contains(this.stageTools)) figure.tools.prepend(this.stageTools);
    }
    this.#arrangement.show(this.stage);
    return isComplete;
  }

  /** Shows a step of n at once, if its picture is here. Any other edit outdates those pictures. @param {Edit} edit */
  preview({ do: tag, fields }) {
    const isStep = tag === "set" && Object.keys(fields ?? {}).join() === "n";
    if (!isStep) this.#neighbours.clear();
    const picture = this.#seen.get(this.#neighbours.get(String(fields?.n)) ?? "");
    [this.#previewed] = picture ? this.#byName.values() : [];
    if (this.#shownTheme) this.#previewed?.show(picture, this.#shownTheme, "");
  }

  /** Chooses which of their own words the figures show. @param {StockWords} words */
  allow(words) {
    if (words === this.words) return;
    this.words = words;
    for (const figure of this.#byName.values()) {
      figure.words = words;
      if (this.#shownTheme) figure.paint(this.#shownTheme);
    }
  }

  /** Redraws at the present size, without waiting for the browser to report it. */
  resize() {
    this.#arrangement.choose();
    for (const { body } of this.#byName.values()) if (body && "resize" in body) body.resize();
  }

  get theme() {
    return this.#shownTheme?.name ?? "light";
  }

  digests() {
    return [...this.#seen.keys()];
  }

  /** The picture that was sent now or earlier. @param {string} digest @param {Picture | null} sent */
  #recall(digest, sent) {
    /** @type {Picture | undefined} */
    const picture = this.#seen.get(digest) ?? (sent?.kind === "scene" ? unpack(sent) : (sent ?? undefined));
    this.#seen.delete(digest);
    if (picture) this.#seen.set(digest, picture);
    if (this.#seen.size > MAX_CACHED) this.#seen.delete(this.digests()[0]);
    return picture;
  }

  /** @param {string} name */
  kindOf(name) {
    return this.#byName.get(name)?.picture?.kind;
  }

  get stage() {
    return [...this.#byName.values()].map(({ body }) => body).find((body) => body instanceof Stage);
  }

  /** A new screen gets new figures, so nothing stays playing or selected. @param {string} screen @param {string[][]} rows */
  #arrange(screen, rows) {
    const key = JSON.stringify([screen, rows]);
    if (key === this.#screen) return;
    this.#screen = key;
    this.#arrangement.reset();
    const byName = (this.#byName = new Map(rows.flat().map((name) => [name, new Figure(name, this)])));
    const roots = rows.map((row) => row.flatMap((name) => byName.get(name)?.root ?? []));
    this.root.replaceChildren(...roots.map((row) => make("div", { className: "pv-row" }, ...row)));
  }
}
