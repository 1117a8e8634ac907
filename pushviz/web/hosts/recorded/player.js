/** Plays back what export/recording/ made: it answers each request with the frame that the choices lead to. */

import { mount } from "../../board/board.js";
import { make } from "../../dom.js";
import { AddressWriter } from "../history.js";
import { fromHash, onScreen, stopFor, toHash } from "./choices.js";
import { Packs } from "./packs.js";

/** @typedef {import("./choices.js").Position} Position */
/** @typedef {{ key: string, tree: unknown, menu_entry?: string }} RecordedScreen */
/** @typedef {{ screens: RecordedScreen[], packs: Packs["index"], glossary?: Definition[] }} Recording */
/** @typedef {{ stop: string, title: string }} Target */
/** @typedef {{ position: Position, screen: RecordedScreen, stops: Record<string, unknown[]>, reply: Reply, app?: string, target?: Target }} Frame */

const MISSING = "Check the connection and reload. If the site came as a zip, unpack all of it first.";

/**
 * @param {HTMLElement} element @param {Recording} recording
 * @param {{ hasHistory: boolean, onShow?: (frame: Frame) => void }} options `hasHistory` lets Back return to earlier screens
 */
export function play(element, { screens, packs: index, glossary }, { hasHistory, onShow }) {
  const [packs, address] = [new Packs(index), new AddressWriter()];
  /** @type {Frame | undefined} */
  let shown;

  /** Walks a screen's tree, and moves each choice to the stop that it picks. @param {Position} wanted @returns {Promise<Frame>} */
  async function frameAt(wanted) {
    const screen = screens.find(({ key }) => key === wanted.key) ?? screens[0];
    const choices = { ...wanted.choices };
    /** @type {Frame["stops"]} */
    const stopsByField = {};
    let node = await packs.part(screen.tree);
    while (node.branches) {
      const [stops, branches] = await Promise.all([packs.whole(node.stops), packs.part(node.branches)]);
      const stop = stopFor(stops, choices[node.field], node.start);
      if (node.field in choices) choices[node.field] = stops[stop];
      stopsByField[node.field] = stops;
      node = await packs.part(branches[stop]);
    }
    return { position: { key: screen.key, choices }, screen, stops: stopsByField, ...(await packs.whole(node)) };
  }

  /** @param {Position} position @param {Edit[]} edits */
  function showInAddress(position, edits) {
    const url = new URL(toHash(position), location.href);
    if (hasHistory && edits.some((edit) => edit.do === "visit") && url.href !== location.href) address.push(url);
    else address.replace(url);
  }

  /** @type {Host["send"]} */
  async function send({ edits }) {
    try {
      // Each step of a lesson starts as it was written, so no choice goes along to the next.
      const isNewStep = shown?.reply.screen.own_words && edits.some((edit) => edit.do === "visit");
      const from = isNewStep ? { key: "", choices: {} } : (shown?.position ?? fromHash(location.hash));
      const frame = await frameAt(edits.reduce(after, from));
      // One step alone is for an iframe. Quarto may embed that as data, which has no address to write to.
      if (screens.length > 1) showInAddress(frame.position, edits);
      if (frame.screen !== shown?.screen) scrollTo(0, 0);
      frame.reply.screen.controls.unshift(...targetNote(frame));
      onShow?.(frame);
      return { ...(shown = frame).reply, glossary };
    } catch (error) {
      const text = `${/** @type {Error} */ (error).message} ${MISSING}`;
      if (shown) return { ...shown.reply, notices: [{ text, is_error: true }] };
      element.prepend(make("p", { role: "alert" }, text));
      throw error;
    }
  }

  const stopsOf = (/** @type {string} */ field) => shown?.stops[field];
  const board = mount(element, { send, isDark: () => false, stopsOf, isLive: false, ownsPage: true, address: "" });
  onhashchange = ({ newURL }) => board.send({ do: "restore", hash: new URL(newURL).hash });
}

/** @param {Position} position @param {Edit} edit @returns {Position} */
function after({ key, choices }, edit) {
  if (edit.do === "restore") return fromHash(String(edit.hash));
  if (edit.do === "visit") return onScreen(String(edit.page).slice(1), choices);
  const chosen = Object.entries({ ...choices, ...edit.fields }).filter(([, value]) => value !== null);
  return { key, choices: Object.fromEntries(chosen) };
}

/** A line for a screen that does not have the target that was chosen. @param {Frame} frame */
function targetNote({ position: { choices }, target }) {
  if (!target || !("target" in choices) || choices.target === target.stop) return [];
  const value = `This screen has only one target: ${target.title}. The target that you chose returns on other screens.`;
  return [{ kind: "example", label: "Note", field: "", value, options: [], range: { low: 0, high: 0 } }];
}
