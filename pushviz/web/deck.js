/** An exported deck: slides that work with no server. export/html.py puts it on a page. */

import { applyTheme, button, clamp, make, setText } from "./dom.js";
import { Figures } from "./figures.js";
import { Slider } from "./slider.js";
import { flowTool } from "./tools.js";
import { unpack } from "./wire.js";

/** @typedef {{ n: number, digests: Record<string, string> }} Variant */
/** @typedef {{ title: string, caption: string, link: string, rows: string[][], variants: Variant[], start: number }} Slide */
/** @typedef {{ theme: Theme, slides: Slide[], pictures: Record<string, Picture> }} Deck */

/** @param {Deck} deck */
export function present(deck) {
  const page = make("div");
  const place = make("span");
  let current = 0;
  /** @param {number} index */
  const go = (index) => {
    current = clamp(index || 0, 0, deck.slides.length - 1);
    history.replaceState(null, "", `#${current + 1}`);
    setText(place, `${current + 1} / ${deck.slides.length}`);
    showSlide(page, deck.slides[current], deck);
  };
  const [back, next] = [
    button("Previous slide", () => go(current - 1), "back"),
    button("Next slide", () => go(current + 1), "next"),
  ];
  const root = make(
    "main",
    { className: "pv-board pv-deck" },
    page,
    make("nav", { className: "pv-group" }, back, place, next),
  );
  applyTheme(root, deck.theme);
  document.body.append(root);
  document.onkeydown = (event) => {
    const direction = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }[event.key];
    if (direction && !event.defaultPrevented) go(current + direction);
  };
  onhashchange = () => go(Number(location.hash.slice(1)) - 1);
  go(Number(location.hash.slice(1)) - 1);
}

/** @param {HTMLElement} page @param {Slide} slide @param {Deck} deck */
function showSlide(page, slide, { pictures, theme }) {
  const figures = new Figures(null);
  figures.arrange(slide.rows);
  figures.root.classList.toggle("pv-single", slide.rows.flat().length === 1);
  const tools = make("div", { className: "pv-controls" });
  page.replaceChildren(make("h1", {}, slide.title), figures.root, make("p", {}, slide.caption), tools);
  /** @param {number} k */
  const show = (k) => {
    const { n, digests } = slide.variants[k];
    for (const [name, figure] of figures.byName) figure.show(unpack(pictures[digests[name]]), theme);
    setText(slider.box, (slider.input.ariaValueText = String(n)));
  };
  const slider = new Slider({ label: "Atoms (n)", low: 0, high: slide.variants.length - 1, whole: true }, show);
  slider.set(slide.start);
  show(slide.start);
  figures.stage?.settle();
  if (slide.variants.length > 1) tools.append(slider.root);
  if (typeof figures.stage?.scene.map?.t === "number") {
    const flow = flowTool(null, { stage: () => figures.stage });
    flow.update();
    tools.append(flow.root);
  }
  tools.append(make("a", { href: slide.link, target: "_blank", rel: "noreferrer" }, "Open in pushviz"));
}
