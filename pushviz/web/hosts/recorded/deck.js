/** An exported deck as a host: every reply was computed beforehand (export/decks/writers/html.py). */

import { mount } from "../../board/board.js";
import { clamp } from "../../dom.js";

/** @typedef {{ n: number, reply: Reply }} Variant */
/** @typedef {{ slides: { variants: Variant[], n: number }[], pictures: Record<string, Picture> }} Deck */

/** @param {Deck} deck */
export function present({ slides, pictures }) {
  const slideInAddress = () => clamp(Number(location.hash.slice(1)) || 1, 1, slides.length);
  let current = slideInAddress();
  /** @type {Host["send"]} */
  async function send({ edits }) {
    for (const { fields } of edits) {
      current = Number(fields?.slide ?? current);
      slides[current - 1].n = fields?.n ?? slides[current - 1].n;
    }
    history.replaceState(null, "", `#${current}`);
    const { variants, n } = slides[current - 1];
    const { reply } = variants.find((variant) => variant.n === n) ?? variants[0];
    for (const slot of Object.values(reply.slots)) slot.picture = pictures[slot.digest];
    return reply;
  }
  const board = mount(document.body, { send, isDark: () => false, isLive: false, ownsPage: true, address: "" });
  onhashchange = () => board.send({ do: "set", fields: { slide: slideInAddress() } });
}
