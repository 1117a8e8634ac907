/** An exported deck as a host (export/decks/writers/html.py). */

import { play } from "./player.js";

/** @param {import("./player.js").Recording} deck */
export const show = (deck) => play(document.body, deck, { hasHistory: false });
