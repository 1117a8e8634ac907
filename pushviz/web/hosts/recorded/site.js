/** The course site as a host: every reply was computed beforehand (export/site/). */

import { mount } from "../../board/board.js";
import { fromHash, stopFor, toHash } from "./choices.js";
import { applyTheme, make } from "../../dom.js";
import { Packs } from "./packs.js";

/** @typedef {import("./choices.js").Position} Position */
/** @typedef {{ key: string, menu_entry: string, tree: unknown }} Place */
/** @typedef {{ places: Place[], packs: Packs["index"], theme: Theme }} Site */
/** @typedef {{ position: Position, place: Place, fields: string[], reply: Reply, app: string }} Frame */

const MISSING = "Check the connection and reload. If the site came as a zip, unpack all of it first.";

/** @param {Site} site */
export function show({ places, packs: index, theme }) {
  const packs = new Packs(index);
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  /** @type {Frame | undefined} */
  let shown;

  /** Walks a place's tree, and moves each choice to the stop that it picks. @param {Position} wanted @returns {Promise<Frame>} */
  async function frameAt(wanted) {
    const place = places.find(({ key }) => key === wanted.key) ?? places[0];
    const choices = { ...wanted.choices };
    const fields = [];
    let node = await packs.part(place.tree);
    while (node.branches) {
      const [stops, branches] = await Promise.all([packs.whole(node.stops), packs.part(node.branches)]);
      const stop = stopFor(stops, choices[node.field], node.start);
      if (node.field in choices) choices[node.field] = stops[stop];
      fields.push(node.field);
      node = await packs.part(branches[stop]);
    }
    return { position: { key: place.key, choices }, place, fields, ...(await packs.whole(node)) };
  }

  /** @type {Host["send"]} */
  async function send({ edits }) {
    try {
      const frame = await frameAt(edits.reduce(after, shown?.position ?? fromHash(location.hash)));
      const isVisit = edits.some((edit) => edit.do === "visit");
      if (toHash(frame.position) !== location.hash)
        history[isVisit ? "pushState" : "replaceState"](null, "", toHash(frame.position));
      if (frame.place !== shown?.place) scrollTo(0, 0);
      showMenu((shown = frame));
      return frame.reply;
    } catch (error) {
      const text = `${/** @type {Error} */ (error).message} ${MISSING}`;
      if (shown) return { ...shown.reply, notices: [{ text, is_error: true }] };
      main.prepend(make("p", { role: "alert" }, text));
      throw error;
    }
  }

  applyTheme(document.documentElement, theme);
  const isDark = () => theme.name === "dark";
  const hasRecorded = (/** @type {string} */ field) => shown?.fields.includes(field) ?? false;
  const board = mount(main, { send, isDark, hasRecorded, isLive: false, ownsPage: true, address: "" });
  onhashchange = ({ newURL }) => board.send({ do: "restore", hash: new URL(newURL).hash });
}

/** Only the target goes along to the next screen, where that screen has it. @param {Position} position @param {Edit} edit @returns {Position} */
function after({ key, choices }, edit) {
  if (edit.do === "restore") return fromHash(String(edit.hash));
  if (edit.do === "visit")
    return { key: String(edit.page).slice(1), choices: "target" in choices ? { target: choices.target } : {} };
  const chosen = Object.entries({ ...choices, ...edit.fields }).filter(([, value]) => value !== null);
  return { key, choices: Object.fromEntries(chosen) };
}

/** @param {Frame} frame */
function showMenu({ place, app, reply }) {
  document.title = `${reply.screen.heading} · pushviz`;
  for (const link of document.querySelectorAll(".pv-site a"))
    link.ariaCurrent = link.textContent === place.menu_entry ? "page" : null;
  document.getElementById("app")?.setAttribute("href", app);
}
