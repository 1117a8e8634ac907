/** The app's one component: controls, figures and status, kept in step with Python. */

import { copyLink, isDark, loadPlotlyFrom, save, showInAddressBar } from "./browser.js";
import { Channel } from "./channel.js";
import { ControlRow } from "./controls.js";
import { applyTheme, button, make, setText } from "./dom.js";
import { Figures } from "./figures.js";
import { unpack } from "./wire.js";

const PANELS = { more: "More", mixture: "Mixture", export: "Export", deck: "Deck", share: "Share" };
const SILENCE = "The server is not answering. This is the last good picture; your change will be sent when it is back.";
const LATE_MS = 400; // after this long without an answer, the pictures are dimmed as out of date
const NOTICE_MS = 3500;

class Board {
  /** @type {Reply | undefined} */
  reply;
  session = "";
  /** The session that gave the last reply. A restarted server has another, and is told the scenario again. */
  answeredBy = "";
  rerunScript = () => {};
  /** @type {Record<string, Picture>} */
  pictures = {};
  saved = 0;
  isDark = false;
  noticeTimer = 0;
  lateTimer = 0;

  constructor() {
    this.channel = new Channel({
      isOpen: () => this.root.isConnected,
      context: () => this.context(),
      receive: (reply) => this.receive(reply),
      onSilence: (isForgotten) => {
        this.say(SILENCE, true);
        // After a restart or a long sleep, only a run of the script makes a new session.
        if (isForgotten) this.rerunScript();
      },
    });
    /** @type {Send} */
    const send = (edit, dragging) => {
      this.lateTimer ||= setTimeout(() => this.root.classList.add("pv-waiting"), LATE_MS);
      this.root.dataset.state = "sending";
      this.channel.send(edit, dragging);
    };
    this.figures = new Figures(send);
    const context = { send, stage: () => this.figures.stage, canUndo: () => Boolean(this.reply?.canUndo) };
    this.rows = [new ControlRow(context), new ControlRow(context)];
    this.panels = Object.fromEntries(
      Object.entries(PANELS).map(([name, label]) => [
        name,
        button(label, () => send({ do: "panel", name: this.reply?.panel === name ? null : name })),
      ]),
    );
    const copy = button("Copy link", () => this.copy());
    const present = button("Present", () => send({ do: "set", present: true }));
    const leave = button("Leave presenter mode", () => send({ do: "set", present: false }), "close");
    this.progress = make("progress", { "aria-label": "Progress" });
    this.status = make("div", { className: "pv-status", hidden: true }, make("span"), this.progress);
    this.message = make("div", { className: "pv-message", role: "alert", hidden: true, onclick: () => this.say("") });
    const menu = make("div", { className: "pv-menu" }, ...Object.values(this.panels), copy, present);
    this.root = make(
      "div",
      { className: "pv-board", "data-testid": "board" },
      make("div", { className: "pv-bar" }, this.rows[0].root, menu, make("div", { className: "pv-leave" }, leave)),
      make("div", { className: "pv-bar" }, this.rows[1].root, this.status),
      this.figures.root,
      this.message,
    );
    addEventListener("resize", () => this.fit());
    addEventListener("keydown", ({ key, defaultPrevented }) => {
      // An embedded page stays as its author set it.
      const mayLeave = this.root.isConnected && this.reply?.present && window === window.top;
      if (key === "Escape" && mayLeave && !defaultPrevented) leave.click();
    });
    loadPlotlyFrom(new URL("../plotly.min.js", import.meta.url).href);
  }

  /** What the server needs to know of this page. */
  context() {
    const have = Object.fromEntries(Object.entries(this.pictures).map(([name, { digest }]) => [name, digest]));
    const restore = this.reply && this.answeredBy !== this.session ? this.reply.query : null;
    return { session: this.session, restore, have, dark: this.isDark, saved: this.saved };
  }

  /** @param {Reply} reply */
  receive(reply) {
    this.answeredBy = reply.session;
    if (reply.rerun) this.rerunScript();
    if (!reply.rows) return;
    const before = this.reply;
    this.reply = reply;
    const { isSettled } = this.channel;
    applyTheme(this.root, reply.theme);
    this.root.classList.toggle("pv-present", reply.present);
    this.root.classList.remove("pv-waiting");
    clearTimeout(this.lateTimer);
    this.lateTimer = 0;
    const isComplete = this.showPictures(reply);
    if (isSettled) this.figures.stage?.settle();
    this.rows.forEach((row, k) => row.update(reply.controls[k], isSettled));
    this.showStatus(reply, before);
    if (isSettled) {
      showInAddressBar(reply.query);
      if (reply.reserve !== before?.reserve || reply.rows.join() !== before.rows.join()) this.fit();
    }
    const { download, progress } = reply;
    const isNew = download && download.id !== this.saved;
    if (isNew) {
      this.saved = download.id;
      save(download).catch(() => this.say("The browser could not make that image. Try a smaller size.", true));
    }
    if (isNew || !isComplete) this.channel.ask();
    else if (progress) this.channel.askAfter(1000 * progress.pollAfter);
    this.root.dataset.state = !isSettled ? "sending" : progress ? "working" : "idle";
  }

  /** Returns false if the server left out a picture that is not here after all. @param {Reply} reply */
  showPictures({ rows, pictures, theme }) {
    this.figures.arrange(rows);
    let isComplete = true;
    for (const [name, figure] of this.figures.byName) {
      const sent = pictures[name];
      if (sent?.kind) this.pictures[name] = sent.kind === "scene" ? unpack(sent) : sent;
      const isHere = sent && this.pictures[name]?.digest === sent.digest;
      if (sent && !isHere) isComplete = false;
      figure.show(isHere ? this.pictures[name] : null, theme);
    }
    return isComplete;
  }

  /** @param {Reply} reply @param {Reply | undefined} before */
  showStatus({ panel, pins, progress, message }, before) {
    for (const [name, toggle] of Object.entries(this.panels)) toggle.ariaPressed = String(name === panel);
    setText(this.panels.deck, pins ? `Deck (${pins})` : "Deck");
    this.status.hidden = !progress;
    setText(this.status.children[0], progress?.label ?? "");
    this.progress.value = progress?.share ?? 0;
    if (message?.id !== before?.message?.id || this.message.textContent === SILENCE)
      this.say(message?.text ?? "", message?.isError);
    // Below a table that has just been read, the new picture would go unseen.
    if (before && message && !message.isError && message.id !== before.message?.id)
      this.root.scrollIntoView({ block: "nearest" });
  }

  /** An error stays until it is dealt with or clicked; a notice fades. @param {string} text */
  say(text, isError = false) {
    clearTimeout(this.noticeTimer);
    setText(this.message, text);
    this.message.hidden = !text;
    this.message.classList.toggle("pv-error", isError);
    if (text && !isError) this.noticeTimer = setTimeout(() => this.say(""), NOTICE_MS);
  }

  async copy() {
    try {
      if (!this.reply?.isWhole) throw new Error("too large for a link");
      await copyLink(this.reply.query);
      this.say("Link copied.");
    } catch {
      this.channel.send({ do: "panel", name: "share" });
    }
  }

  /** Fill the window from the board's top, less the room that the page asks for below it. */
  fit() {
    const scrolled = this.root.closest("[data-testid=stMain]")?.scrollTop ?? 0;
    const top = Math.round(this.root.getBoundingClientRect().top + scrolled);
    const taken = `calc(${top}px + ${this.reply?.reserve ?? 0}rem)`;
    if (this.root.style.getPropertyValue("--pv-taken") !== taken) this.root.style.setProperty("--pv-taken", taken);
  }
}

/** @type {WeakMap<Element, Board>} */
const boards = new WeakMap();

/**
 * Streamlit calls this after each run of the script, and when the theme changes.
 * @param {{ data: { session: string }, parentElement: HTMLElement, setTriggerValue: (name: string, value: number) => void }} component
 */
export default function render({ data, parentElement, setTriggerValue }) {
  const board = boards.get(parentElement) ?? new Board();
  boards.set(parentElement, board);
  if (board.root.parentElement !== parentElement) parentElement.append(board.root);
  board.rerunScript = () => setTriggerValue("rerun", Date.now());
  board.session = data.session;
  board.isDark = isDark(board.root);
  board.fit();
  board.channel.ask();
}
