/** The pages' words. Their HTML is board/prose.py's, in which users' text is escaped. */

import { make } from "../dom.js";

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/** Blocks that have not changed are left alone. @param {HTMLElement} element @param {string[]} blocks @param {"div" | "span"} tag */
export function setProse(element, blocks, tag = "div") {
  if (!element.children.length && element.firstChild) element.replaceChildren(); // it held plain text
  while (element.children.length > blocks.length) element.lastElementChild?.remove();
  blocks.forEach((html, k) => {
    const block = element.children[k] ?? element.appendChild(make(tag));
    if (shown.get(block) === html) return;
    shown.set(block, (block.innerHTML = html));
    for (const link of block.querySelectorAll("a[href^=http]")) link.setAttribute("target", "_blank");
  });
}

/** The last line of a screen: its method, which is folded away, and the way back to the step that it extends. */
export class Footer {
  #method = make("div", { className: "pv-prose pv-notes" });
  #details = make("details", {}, make("summary", {}, "How this is computed"), this.#method);
  #wayBack = make("div", { className: "pv-prose" });
  root = make("div", { className: "pv-footer" }, this.#details, this.#wayBack);

  constructor() {
    this.#details.ontoggle = () => this.#details.open && this.root.scrollIntoView({ block: "nearest" });
  }

  /** @param {string[]} method @param {string} wayBack */
  show(method, wayBack) {
    setProse(this.#method, method);
    setProse(this.#wayBack, wayBack ? [wayBack] : []);
    this.#details.hidden = !method.length;
    this.root.hidden = !method.length && !wayBack;
  }
}

/** A link to another page takes the choices along, and shows its own settings as an example. @param {HTMLElement} root @param {Send} send */
export function followLinks(root, send) {
  root.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest(":is(.pv-prose, h1) a:not([target])");
    if (!link) return;
    event.preventDefault();
    const [page, query] = (link.getAttribute("href") ?? "").replace(/^\.?\//, "").split("?");
    send({ do: "visit", page, fields: Object.fromEntries(new URLSearchParams(query)), title: link.textContent });
  });
}
