/** One view's connection to notebook/board.py, by the widget's messages. */

/**
 * @typedef {object} Model anywidget's
 * @property {(name: string) => any} get
 * @property {(message: object) => void} send
 * @property {(event: string, act: (message: any) => void) => void} on
 * @property {(event: string, act: (message: any) => void) => void} off
 * @property {any} [widget_manager] in JupyterLab, the way to the notebook's document
 */

const TIMEOUT_MS = 5000;
const MAX_REQUEST_BYTES = 9e6; // Jupyter's server closes the kernel's connection at 10 MB
const NO_ANSWER =
  "The kernel has not answered. If it is busy, the board will wait. If it has restarted, run the cell again.";
const TOO_LARGE = { text: "That is too large to send to a kernel. Nothing was changed.", is_error: true };

export class KernelConnection {
  #view = crypto.getRandomValues(new Uint32Array(2)).join("-");
  #number = 0;
  #isClosed = false;
  /** @type {Map<string, (text: string) => void>} */
  #waiting = new Map();

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    model.on("msg:custom", this.#receive);
  }

  /** The first reply came with the widget, unless the board has changed since. @type {Host["send"]} */
  async send(request, warn) {
    if (!this.#number && this.model.get("_opening")) {
      this.#number++;
      return JSON.parse(this.model.get("_opening"));
    }
    if (JSON.stringify(request).length > MAX_REQUEST_BYTES)
      return { ...(await this.send({ ...request, edits: [] }, warn)), notices: [TOO_LARGE] };
    const timer = setTimeout(() => warn(NO_ANSWER), TIMEOUT_MS);
    const text = await this.#ask({ wants: "reply", request });
    clearTimeout(timer);
    return JSON.parse(text);
  }

  /** An address for the plotly.js that came with Python's Plotly. */
  async plotly() {
    return URL.createObjectURL(new Blob([await this.#ask({ wants: "plotly" })], { type: "text/javascript" }));
  }

  /** Nothing is sent or answered after this, so a board that has left the page asks for no more work. */
  close() {
    this.#isClosed = true;
    this.model.off("msg:custom", this.#receive);
  }

  /** @param {object} message @returns {Promise<string>} */
  #ask(message) {
    const id = `${this.#view}/${++this.#number}`;
    return new Promise((resolve) => {
      this.#waiting.set(id, resolve);
      if (!this.#isClosed) this.model.send({ id, ...message });
    });
  }

  /** @param {{ id: string, text: string }} answer */
  #receive = ({ id, text }) => {
    this.#waiting.get(id)?.(text);
    this.#waiting.delete(id);
  };
}
