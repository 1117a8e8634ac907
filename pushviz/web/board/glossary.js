/** The glossary in place. The first use of a term on a screen opens its definition by hover, tap or keyboard. */

import { clamp, make } from "../dom.js";
import { setProse } from "./prose.js";

// Where terms are looked for. The title of a scene is not shown, since its planes have titles of their own.
const WORDS = ".pv-screen :is(.pv-prose, figure:not([data-kind=scene]) h2, figcaption)";
const NOT_WORDS = "a, math, code, summary, th";
const HOVER_MS = 250; // before a definition opens or closes, so that the pointer can pass over a term or reach the link
const MARGIN = 6;

/**
 * Returns a function that lists the terms in a text. A longer name wins over a shorter one inside it.
 * @param {Definition[]} definitions
 */
export function termFinder(definitions) {
  const byName = new Map(definitions.flatMap((term) => term.names.map((name) => [name.toLowerCase(), term])));
  const names = [...byName.keys()].sort((first, second) => second.length - first.length);
  const pattern = new RegExp(`(?<![\\p{L}\\d-])(${names.join("|")})s?(?![a-z\\d-])`, "giu");
  return (/** @type {string} */ text) =>
    [...text.matchAll(pattern)].map(({ 0: whole, 1: name, index }) => ({
      term: /** @type {Definition} */ (byName.get(name.toLowerCase())),
      start: index,
      end: index + whole.length,
    }));
}

export class Glossary {
  root = make("div", { className: "pv-prose pv-definition", role: "note", hidden: true, tabIndex: -1 });
  /** @type {ReturnType<typeof termFinder> | undefined} */ #find;
  /** @type {WeakMap<Element, Definition>} */ #terms = new WeakMap();
  /** The term whose definition is open. @type {HTMLElement | undefined} */ #open;
  #timer = 0;

  /** @param {HTMLElement} board */
  constructor(board) {
    this.board = board;
    this.root.onpointerenter = () => clearTimeout(this.#timer);
    this.root.onpointerleave = (event) => this.#hover(event, () => this.close());
    // The definition stands at the end of the page, so Tab goes back to its term.
    this.root.onkeydown = (event) => {
      if (event.key !== "Tab") return;
      event.preventDefault();
      this.close();
    };
    this.root.onclick = ({ target }) => target instanceof HTMLAnchorElement && this.close();
    board.addEventListener("pointerdown", ({ target }) => {
      if (target instanceof Element && !target.closest(".pv-term, .pv-definition")) this.close();
    });
  }

  get isLoaded() {
    return Boolean(this.#find);
  }

  get isOpen() {
    return Boolean(this.#open);
  }

  /** @param {Definition[]} definitions */
  load(definitions) {
    if (definitions.length) this.#find ??= termFinder(definitions);
  }

  /** Marks that are still first uses stay as they are, so that they keep the focus. */
  markFirstUses() {
    /** @type {Set<Definition>} */
    const seen = new Set();
    for (const words of this.board.querySelectorAll(WORDS)) this.#markIn(words, seen);
    if (this.#open && !this.#open.isConnected) this.close();
  }

  close() {
    clearTimeout(this.#timer);
    if (this.root.matches(":focus-within")) this.#open?.focus();
    this.#open?.setAttribute("aria-expanded", "false");
    this.#open = undefined;
    this.root.hidden = true;
  }

  /** @param {Node} parent @param {Set<Definition>} seen */
  #markIn(parent, seen) {
    for (const node of [...parent.childNodes]) {
      if (node instanceof Text) this.#markText(node, seen);
      else if (node instanceof Element && !node.matches(NOT_WORDS)) {
        const term = this.#terms.get(node);
        if (!term) this.#markIn(node, seen);
        else if (seen.has(term)) node.replaceWith(node.textContent ?? "");
        else seen.add(term);
      }
    }
  }

  /** @param {Text} node @param {Set<Definition>} seen */
  #markText(node, seen) {
    const [text, parts] = [node.data, /** @type {(string | Node)[]} */ ([])];
    let done = 0;
    for (const { term, start, end } of this.#find?.(text) ?? []) {
      if (seen.has(term)) continue;
      seen.add(term);
      parts.push(text.slice(done, start), this.#mark(text.slice(start, end), term));
      done = end;
    }
    if (parts.length) node.replaceWith(...parts, text.slice(done));
  }

  /** @param {string} words @param {Definition} term */
  #mark(words, term) {
    const mark = make("span", { className: "pv-term", role: "button", tabIndex: 0, ariaExpanded: "false" }, words);
    this.#terms.set(mark, term);
    mark.onclick = () => this.#show(mark, term);
    mark.onpointerenter = (event) => this.#hover(event, () => this.#show(mark, term));
    mark.onpointerleave = (event) => this.#hover(event, () => this.close());
    mark.onkeydown = (event) => {
      if (event.key === "Tab") this.close();
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      this.#show(mark, term);
      (this.root.querySelector("a") ?? this.root).focus();
    };
    return mark;
  }

  /** Only a mouse with no button down can hover. @param {PointerEvent} event @param {() => void} act */
  #hover({ pointerType, buttons }, act) {
    if (pointerType !== "mouse" || buttons) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, HOVER_MS);
  }

  /** Opens the definition below its term, or above it if the window ends there. @param {HTMLElement} mark @param {Definition} term */
  #show(mark, term) {
    this.close();
    (this.#open = mark).ariaExpanded = "true";
    setProse(this.root, [term.html]);
    Object.assign(this.root, { hidden: false }).style.left = "0";
    const [at, board, size] = [mark, this.board, this.root].map((element) => element.getBoundingClientRect());
    const fitsBelow = at.bottom + size.height + MARGIN < innerHeight;
    this.root.style.left = `${clamp(at.left - board.left, 0, Math.max(board.width - size.width, 0))}px`;
    this.root.style.top = `${(fitsBelow ? at.bottom + MARGIN : at.top - size.height - MARGIN) - board.top}px`;
  }
}
