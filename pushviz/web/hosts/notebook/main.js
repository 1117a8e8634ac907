/** A notebook's cell as a host (notebook/board.py). A shadow root keeps its styles and the board's apart. */

import { mount } from "../../board/board.js";
import { applyTheme, button, make } from "../../dom.js";
import { KernelConnection } from "./connection.js";

const OWN_TARGET = "To use your own target in a notebook, call pv.show(samples) or board.update(samples).";

/** Returns what undoes it. @param {import("./connection.js").Model} model @param {HTMLElement} element */
export function render(model, element) {
  /** @type {{ styles: string, pages: [string, string][], still: string }} */
  const { styles, pages, still } = model.get("_assets");
  const kernel = new KernelConnection(model);
  const pageButtons = pages.map(([page, title]) => button(title, () => board.send({ do: "visit", page })));
  const hint = make("p", { className: "pv-own-target", hidden: true }, OWN_TARGET);
  const frame = make("div", { className: "pv-notebook" }, make("nav", { "aria-label": "Pages" }, ...pageButtons), hint);
  const resize = () => frame.style.setProperty("--pv-height", `${model.get("_height")}px`);
  resize();
  model.on("change:_height", resize);
  const shell = make("div", { "data-lm-suppress-shortcuts": true }); // JupyterLab's way to leave keys alone
  shell.attachShadow({ mode: "open" }).append(make("style", {}, styles), frame);
  // The saved picture is for readers without a kernel.
  element.append(shell, make("style", {}, `.${still}, .jp-OutputArea-child:has(.${still}) { display: none; }`));
  element.append(make("style", {}, ...(styles.match(/@font-face {.*?}/gs) ?? []))); // a shadow root ignores its own
  shareInput(frame);

  const board = mount(frame, {
    send: (request, warn) => kernel.send(request, warn),
    isDark: () => hasLightText(element),
    isLive: true,
    ownsPage: false,
    get address() {
      return model.get("_address");
    },
    get plotly() {
      return kernel.plotly();
    },
    onSettled({ screen }) {
      pageButtons.forEach((pageButton, k) => (pageButton.ariaCurrent = pages[k][0] === screen.page ? "page" : null));
      hint.hidden = screen.page !== "data";
      applyTheme(frame, screen.theme);
    },
  });
  board.refresh();
  model.on("change:_revision", board.refresh);
  const stopWatching = watchTheme(element, board.refresh);
  return () => {
    kernel.close();
    model.off("change:_height", resize);
    model.off("change:_revision", board.refresh);
    stopWatching();
  };
}

/** Keys on the board are the board's. The wheel scrolls the notebook until the board is clicked. @param {HTMLElement} frame */
function shareInput(frame) {
  frame.addEventListener("keydown", (event) => event.stopPropagation());
  frame.addEventListener("wheel", (event) => frame.matches(":focus-within") || event.stopPropagation(), {
    capture: true,
    passive: true,
  });
}

/** Each kind of notebook names its themes in its own way, but all write light on dark. @param {HTMLElement} element */
function hasLightText(element) {
  const green = getComputedStyle(element).color.match(/[\d.]+/g)?.[1];
  return Number(green) > 128;
}

/** Returns what stops it. @param {HTMLElement} element @param {() => void} changed */
function watchTheme(element, changed) {
  let wasDark = hasLightText(element);
  const check = () => {
    if (wasDark === hasLightText(element)) return;
    wasDark = !wasDark;
    changed();
  };
  const [attributes, size] = [new MutationObserver(check), new ResizeObserver(check)];
  for (const root of [document.documentElement, document.body]) attributes.observe(root, { attributes: true });
  size.observe(element); // it has no colour until it is on the page
  return () => [attributes, size].forEach((observer) => observer.disconnect());
}
