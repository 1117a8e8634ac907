/** The connection to ui/live.py. It keeps the whole scenario, and sends it to any server that turns out not to have it. */

const TIMEOUT_MS = 15_000;
const RETRY_MS = 1000;
const NO_ANSWER =
  "The server is not answering. This is the last good picture; your change will be sent when it is back.";
const NO_UNDO =
  "The server has restarted or has forgotten this visit, so earlier steps can no longer be undone. Your work is kept.";
const REFUSALS = [400, 413];

export class Connection {
  #visitor = crypto.getRandomValues(new Uint32Array(4)).join("-");
  #number = 0;
  #wasWorking = false;

  /** @param {URL} address @param {SavedState} kept @param {{ texts: Record<string, string> }} work */
  constructor(address, kept, work = { texts: {} }) {
    this.work = work;
    this.address = address;
    this.kept = kept;
  }

  /** Tries until there is an answer. @type {Host["send"]} */
  async send(request, warn) {
    const number = ++this.#number;
    let { edits } = request;
    let isFresh = number === 1;
    /** @type {Notice[]} */
    const notices = [];
    for (;;) {
      const { page, query, overflow } = this.kept;
      const whole = [query, ...Object.values(overflow)].join("&");
      const restore = isFresh ? [{ do: "restore", page, query: whole, work: this.work.texts }] : [];
      const have = [...request.have, ...Object.keys(overflow)];
      const body = {
        ...request,
        have,
        edits: [...restore, ...edits],
        visitor: this.#visitor,
        number,
        is_fresh: isFresh,
      };
      const reply = await post(this.address, body);
      if (reply === "forgotten") {
        isFresh = true;
        if (edits.some((edit) => edit.do === "undo")) notices.push(error(NO_UNDO));
        if (this.#wasWorking) notices.push(error("The server restarted while making your file. Ask for it again."));
      } else if (reply === "refused" && edits.length) {
        edits = [];
        notices.push(error("That was too large for the server to take. Nothing was changed."));
      } else if (typeof reply === "string") {
        warn(NO_ANSWER);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      } else {
        this.#keep(reply);
        return { ...reply, notices: [...notices, ...reply.notices] };
      }
    }
  }

  /** @param {Reply} reply */
  #keep({ screen, query, overflow, progress }) {
    const parts = Object.entries(overflow).map(([digest, part]) => [digest, part ?? this.kept.overflow[digest]]);
    this.kept = { page: screen.page, query, overflow: Object.fromEntries(parts) };
    this.#wasWorking = Boolean(progress?.is_task);
  }
}

/** @param {URL} address @param {object} request @returns {Promise<Reply | "forgotten" | "refused" | "silent">} */
async function post(address, request) {
  const body = JSON.stringify(request);
  try {
    const response = await fetch(address, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body,
      signal: AbortSignal.timeout(TIMEOUT_MS + Math.round(body.length / 50)), // a large file takes its time
    });
    if (response.ok) return (await response.json()) ?? "forgotten";
    return REFUSALS.includes(response.status) ? "refused" : "silent";
  } catch {
    return "silent";
  }
}

/** @param {string} text */
const error = (text) => ({ text, is_error: true });
