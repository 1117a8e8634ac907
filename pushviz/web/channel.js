/**
 * The line to Python (ui/live.py). One request is in flight at a time, and edits of one kind that pile up
 * behind it collapse into the newest. So a drag runs at the server's pace, and its last position always arrives.
 */

const ADDRESS = new URL("../live", import.meta.url);
const PATIENCE_MS = 10_000;
const RETRY_MS = 1500;
const REPEATABLE = ["set", "component", "weigh", "weigh_atoms", "atom"];

/** @typedef {{ isOpen: () => boolean, context: () => object, receive: (reply: Reply) => void, onSilence: (isForgotten: boolean) => void }} Listener */

export class Channel {
  #client = Math.random().toString(36).slice(2);
  /** @type {Edit[]} */
  #queue = [];
  #isDragging = false;
  #isInFlight = false;
  #isNewsDue = false;
  #sequence = 0;
  #timer = 0;

  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
  }

  /** Whether the server has answered every edit. */
  get isSettled() {
    return !this.#isInFlight && !this.#queue.length;
  }

  /** @type {Send} */
  send = (edit, dragging = false) => {
    const last = this.#queue.at(-1);
    if (last && REPEATABLE.includes(edit.do) && kindOf(last) === kindOf(edit)) this.#queue.pop();
    this.#queue.push(edit);
    this.#isDragging = dragging;
    this.ask();
  };

  /** Ask for news now, or as soon as the line is free. */
  ask() {
    this.#isNewsDue = true;
    if (!this.#isInFlight) this.#exchange();
  }

  /** @param {number} milliseconds */
  askAfter(milliseconds) {
    clearTimeout(this.#timer);
    if (!this.#isInFlight) this.#timer = setTimeout(() => this.ask(), milliseconds);
  }

  async #exchange() {
    clearTimeout(this.#timer);
    [this.#isInFlight, this.#isNewsDue] = [true, false];
    const request = {
      client: this.#client,
      sequence: ++this.#sequence,
      edits: this.#queue.splice(0),
      dragging: this.#isDragging,
    };
    // The server acts on a sequence number once, so repeating a request is safe.
    while (this.listener.isOpen()) {
      const reply = await post({ ...request, ...this.listener.context() });
      if (reply) {
        this.#isInFlight = false;
        // The next request leaves first, so that the server works while this reply is painted.
        if (this.#isNewsDue) this.#exchange();
        return this.listener.receive(reply);
      }
      this.listener.onSilence(reply === null);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    this.#isInFlight = false;
  }
}

/**
 * Null if the server does not know the session, and undefined if it cannot be reached.
 * @param {object} request @returns {Promise<Reply | null | undefined>}
 */
async function post(request) {
  try {
    const response = await fetch(ADDRESS, {
      method: "POST",
      body: JSON.stringify(request),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    return response.ok ? await response.json() : undefined;
  } catch {
    return undefined;
  }
}

/** @param {Edit} edit */
const kindOf = (edit) => [edit.do, edit.index, ...Object.keys(edit)].join();
