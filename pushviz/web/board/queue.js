/**
 * The one queue of edits. One request is in flight at a time, and the edits of a drag that pile up behind it collapse
 * into the newest. So a drag runs at the host's pace, and every edit is applied in the order in which it was made.
 */

const MAX_BATCH = 16;

export class EditQueue {
  /** @type {Edit[]} */
  #queue = [];
  #gesture = 0;
  #isDragging = false;
  #isInFlight = false;
  #isRefreshDue = false;
  #timer = 0;

  /** @param {(edits: Edit[], isDragging: boolean) => Promise<Reply>} exchange @param {(reply: Reply) => void} receive */
  constructor(exchange, receive) {
    this.exchange = exchange;
    this.receive = receive;
  }

  /** Whether every edit has been answered. */
  get isSettled() {
    return !this.#isInFlight && !this.#queue.length;
  }

  /** @type {Send} */
  send = (edit, isDragging = false) => {
    const last = this.#queue.at(-1);
    const numbered = { ...edit, gesture: this.#gesture };
    if (last && shapeOf(last) === shapeOf(numbered)) this.#queue.pop();
    this.#queue.push(numbered);
    this.#isDragging = isDragging;
    if (!isDragging) this.#gesture++;
    this.ask();
  };

  /** Request a reply now, or as soon as the request in flight has been answered. */
  ask() {
    this.#isRefreshDue = true;
    if (!this.#isInFlight) this.#run();
  }

  /** @param {number} milliseconds */
  askAfter(milliseconds) {
    clearTimeout(this.#timer);
    if (!this.#isInFlight) this.#timer = setTimeout(() => this.ask(), milliseconds);
  }

  async #run() {
    clearTimeout(this.#timer);
    const edits = this.#queue.splice(0, MAX_BATCH);
    this.#isRefreshDue = this.#queue.length > 0;
    this.#isInFlight = true;
    const reply = await this.exchange(edits, this.#isDragging).finally(() => (this.#isInFlight = false));
    // The next request leaves first, so that the host works while this reply is painted.
    if (this.#isRefreshDue) this.#run();
    this.receive(reply);
  }
}

/** Edits of one shape differ only in their values, so the later one replaces the earlier. @param {Edit} edit */
const shapeOf = ({ gesture, do: tag, index, fields, values }) =>
  [gesture, tag, index, ...Object.keys(fields ?? values ?? {})].join();
