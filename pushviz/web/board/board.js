/** The board: it sends edits to a host, and shows what the host replies. It holds no scenario of its own. */

import { EditQueue } from "./queue.js";
import { ControlRow } from "../controls/row.js";
import { applyTheme, button, make, onKey, set, setEnabled, setText } from "../dom.js";
import { Figures } from "./figures.js";
import { Glossary } from "./glossary.js";
import { LayoutLock } from "./layout-lock.js";
import { Panel } from "./panel.js";
import { prepareForPrinting } from "./printing.js";
import { Footer, followLinks, setProse } from "./prose.js";
import { Question } from "./question.js";
import { save } from "./saving.js";
import { Status } from "./status.js";

const LATE_MS = 400; // after this long without an answer, the pictures are dimmed as out of date
const NEIGHBOURS_MS = 150; // between requests for the pictures at the next stops of n

/** @param {HTMLElement} element @param {Host} host */
export function mount(element, host) {
  const board = new Board(host);
  element.append(board.root);
  board.queue.ask();
  return { send: board.send, refresh: () => board.queue.ask() };
}

class Board {
  root = make("div", { className: "pv-board", "data-testid": "board", tabIndex: -1 });
  status = new Status();
  heading = make("h1");
  lead = make("div", { className: "pv-prose pv-lead" });
  notes = make("div", { className: "pv-prose pv-notes" });
  question = new Question(() => this.figures.allow(this.question.stockWords));
  footer = new Footer();
  glossary = new Glossary(this.root);
  undo = button("Undo", () => this.send({ do: "undo" }));
  /** @type {(() => void)[]} */
  waiting = [];
  /** @type {Reply | undefined} */
  reply;
  lock = new LayoutLock(this.root, () => this.reply && this.showControls(this.reply));
  isPresented = false;
  lateTimer = 0;

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.queue = new EditQueue(
      (edits, isDragging) => host.send(this.request(edits, isDragging), (text) => this.status.warn(text)),
      (reply) => this.receive(reply),
    );
    /** @type {Context} */
    const context = {
      send: this.send,
      say: (text, isError = false) => this.status.say([{ text, is_error: isError }]),
      whenSettled: (act) => (this.queue.isSettled ? act() : this.waiting.push(act)),
      figures: () => this.figures,
      openPanel: (name) => this.panel.open(name),
      canUndo: () => Boolean(this.reply?.can_undo),
      fileStyle: {},
      isLayoutLocked: () => this.lock.isLocked,
      keys: host.ownsPage ? document : this.root,
    };
    /** @type {Record<"navigation" | "controls" | "tools" | "extras", ControlRow>} */
    this.rows = {
      navigation: new ControlRow(context),
      controls: new ControlRow(context),
      tools: new ControlRow(context),
      extras: new ControlRow(context),
    };
    this.panel = new Panel(context, () => this.queue.ask());
    /** @type {Setter} */
    const setter = {
      can: (field) => host.isLive || Boolean(host.stopsOf?.(field)),
      stopsOf: (field) => host.stopsOf?.(field),
      send: this.send,
    };
    const offer = (/** @type {string} */ name) => this.panel.offer(name);
    /** @type {Figures} */
    this.figures = new Figures(host.isLive ? this.send : null, setter, this.rows.tools.root, offer);
    this.layOut();
    this.listen(context.keys);
    if (host.ownsPage) prepareForPrinting(this.root, () => this.figures.resize());
  }

  layOut() {
    const { navigation, controls, extras } = this.rows;
    const leave = button("Leave presenter mode", () => this.send(set({ present: false })), "close");
    leave.classList.add("pv-leave");
    navigation.root.classList.add("pv-navigation");
    this.undo.hidden = true;
    const menu = make("div", { className: "pv-menu" }, this.undo, ...this.panel.toggles);
    const top = make("header", {}, this.heading, navigation.root, ...(this.host.isLive ? [menu, leave] : []));
    const above = [top, this.lead, this.question.root, controls.root];
    const parts = [...above, this.figures.root, this.notes, extras.root, this.footer.root];
    this.root.append(make("div", { className: "pv-screen" }, ...parts), this.panel.root, this.status.root);
    this.root.append(this.glossary.root);
  }

  /** @param {HTMLElement | Document} keys */
  listen(keys) {
    followLinks(this.root, this.send);
    onKey(keys, this.root, (event) => {
      if (event.key === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey) this.send({ do: "undo" });
      else if (event.key !== "Escape" || !this.closeTopmost()) return;
      event.preventDefault();
    });
    // What has been typed counts before whatever is pressed next. A touch would otherwise leave the box in focus.
    this.root.addEventListener(
      "pointerdown",
      ({ target }) => {
        const box = this.root.querySelector(":is(input[type=text], textarea):focus");
        if (box instanceof HTMLElement && box !== target) box.blur();
      },
      { capture: true },
    );
  }

  /** What Escape does. Returns whether anything was open. */
  closeTopmost() {
    const { stage } = this.figures;
    const menu = this.root.querySelector(".pv-popup[open]");
    if (this.glossary.isOpen) this.glossary.close();
    else if (menu) {
      menu.querySelector("summary")?.focus();
      menu.removeAttribute("open");
    } else if (stage?.hasSelection) stage.deselect();
    else if (this.panel.name) this.panel.toggle(this.panel.name);
    // An embedded page stays as its author set it.
    else if (this.isPresented && window === window.top) this.send(set({ present: false }));
    else return false;
    return true;
  }

  /** @type {Send} */
  send = (edit, isDragging) => {
    this.lateTimer ||= setTimeout(() => this.root.classList.add("pv-waiting"), LATE_MS);
    this.root.dataset.state = "sending";
    this.status.dismissErrors();
    this.queue.send(edit, isDragging);
    this.figures.preview(edit);
  };

  /** @param {Edit[]} edits @param {boolean} isDragging @returns {BoardRequest} */
  request(edits, isDragging) {
    const { host, figures, panel } = this;
    const have = [...figures.digests(), ...(this.glossary.isLoaded ? ["glossary"] : [])];
    return { edits, is_dragging: isDragging, have, panel: panel.name, is_dark: host.isDark(), address: host.address };
  }

  /** @param {Reply} reply */
  receive(reply) {
    const { screen, progress, files } = reply;
    const { isSettled } = this.queue;
    clearTimeout(this.lateTimer);
    this.lateTimer = 0;
    this.root.classList.remove("pv-waiting");
    this.showScreen(screen);
    this.question.show(screen);
    this.figures.allow(this.question.stockWords);
    const isComplete = this.figures.show(reply, isSettled);
    this.showControls((this.reply = reply));
    if (reply.glossary) this.glossary.load(reply.glossary);
    if (screen.defines_terms && isSettled) this.glossary.markFirstUses();
    this.undo.hidden &&= !reply.can_undo;
    setEnabled(this.undo, reply.can_undo);
    this.status.update(progress, reply.notices);
    for (const file of files) save(file, this.host).catch((error) => this.status.warn(error.message));
    if (isSettled) {
      this.host.onSettled?.(reply);
      for (const act of this.waiting.splice(0)) act();
    }
    // One more request lets the server forget a file that has arrived.
    if (!isComplete || files.length) this.queue.ask();
    else if (progress) this.queue.askAfter(1000 * progress.ask_after);
    else if (reply.neighbours?.are_coming) this.queue.askAfter(NEIGHBOURS_MS);
    this.root.dataset.state = !isSettled || !isComplete ? "sending" : progress ? "working" : "idle";
  }

  /** @param {Reply} reply */
  showControls({ screen, panel }) {
    for (const name of /** @type {const} */ (["navigation", "controls", "tools", "extras"]))
      this.rows[name].update(screen[name], this.queue.isSettled);
    this.panel.update(panel, this.queue.isSettled);
  }

  /** @param {BoardScreen} screen */
  showScreen({ theme, heading, lead, notes, method, way_back, is_presented, panels, page, place, own_words }) {
    applyTheme(this.root, theme);
    this.panel.allow(is_presented ? [] : panels);
    this.isPresented = is_presented && this.host.isLive;
    this.root.classList.toggle("pv-present", is_presented);
    this.root.dataset.place = `${page}#${place}`;
    this.root.classList.toggle("pv-lesson", Boolean(own_words));
    if (own_words) setProse(this.heading, own_words.heading ? [own_words.heading] : [], "span");
    else setText(this.heading, heading);
    setProse(this.lead, lead ? [lead] : []);
    setProse(this.notes, notes);
    this.footer.show(method, way_back);
  }
}
