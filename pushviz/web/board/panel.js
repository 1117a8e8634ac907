/** The side panel. Only the browser knows which one is open; what is in it comes from board/panels.py. */

import { ControlRow } from "../controls/row.js";
import { button, make, setText } from "../dom.js";

const TITLES = { mixture: "Mixture", more: "More", lesson: "Lesson", share: "Share" };

export class Panel {
  /** @type {string | null} */ name = null;
  /** @type {Map<string, { root: HTMLElement, row: ControlRow }>} */ #groups = new Map();
  #wantedFigure = "";
  #title = make("h2");
  #body = make("div");
  #close = button("Close the panel", () => this.name && this.toggle(this.name), "close");
  root = make(
    "aside",
    { className: "pv-panel", hidden: true },
    make("header", {}, this.#title, this.#close),
    this.#body,
  );
  toggles = Object.entries(TITLES).map(([name, title]) =>
    Object.assign(
      button(title, () => this.toggle(name)),
      { name, ariaExpanded: "false" },
    ),
  );

  /** @param {Context} context @param {() => void} refresh */
  constructor(context, refresh) {
    this.context = context;
    this.refresh = refresh;
  }

  /** @param {string} name */
  toggle(name) {
    const pressed = this.toggles.find((toggle) => toggle.name === name);
    this.name = this.name === name ? null : name;
    this.root.hidden = !this.name;
    this.root.dataset.name = name;
    setText(this.#title, (this.root.ariaLabel = pressed?.textContent ?? ""));
    for (const toggle of this.toggles) toggle.ariaExpanded = String(toggle.name === this.name);
    this.#groups.clear();
    this.#body.replaceChildren();
    this.context.figures().stage?.setDrawing(false);
    (this.name ? this.#close : pressed)?.focus({ preventScroll: true });
    this.refresh();
  }

  /** The others lose their buttons, and close. @param {string[]} names */
  allow(names) {
    if (this.name && !names.includes(this.name)) this.toggle(this.name);
    for (const toggle of this.toggles) toggle.hidden = !names.includes(toggle.name);
  }

  /** @param {string} name */
  open(name) {
    if (this.name !== name) this.toggle(name);
  }

  /** Open at the downloads of one figure. @param {string} figure */
  offer(figure) {
    this.#wantedFigure = figure;
    if (this.name === "share") this.refresh();
    else this.toggle("share");
  }

  /** @param {Group[]} groups @param {boolean} isSettled */
  update(groups, isSettled) {
    if (!this.name) return;
    const earlier = this.#groups;
    this.#groups = new Map(groups.map(({ title }) => [title, earlier.get(title) ?? this.#group(title)]));
    if ([...earlier.keys()].join("|") !== [...this.#groups.keys()].join("|") || earlier.size !== groups.length)
      this.#body.replaceChildren(...[...this.#groups.values()].map(({ root }) => root));
    for (const { title, controls } of groups) this.#groups.get(title)?.row.update(controls, isSettled);
    const chooser = this.#wantedFigure && this.#body.querySelector("select[aria-label=Figure]");
    if (chooser instanceof HTMLSelectElement) {
      chooser.value = this.#wantedFigure;
      this.#wantedFigure = "";
      chooser.dispatchEvent(new Event("change"));
      chooser.closest("details")?.setAttribute("open", "");
      chooser.focus();
    }
  }

  /** @param {string} title */
  #group(title) {
    const row = new ControlRow(this.context);
    return { row, root: title ? make("details", {}, make("summary", {}, title), row.root) : row.root };
  }
}
