/** A lesson's question, with its hidden answer, and the figures' own words, which must not give that answer away. */

import { make } from "../dom.js";
import { setProse } from "./prose.js";

export class Question {
  #question = make("div", { className: "pv-prose" });
  #answer = make("div", { className: "pv-prose" });
  #summary = make("summary", {}, "Show the answer");
  #details = make("details", {}, this.#summary, this.#answer);
  root = make("div", { className: "pv-question", role: "group", "aria-label": "Question", hidden: true });
  #place = "";
  #hasCaptions = true;

  /** @param {() => void} onToggle */
  constructor(onToggle) {
    this.root.append(this.#question, this.#details);
    this.#details.ontoggle = () => {
      this.#summary.textContent = this.#details.open ? "Hide the answer" : "Show the answer";
      onToggle();
    };
  }

  /** The answer stays open while its numbers change, and closes on a new screen. @param {BoardScreen} screen */
  show({ page, place, own_words }) {
    const { question = "", answer = "", hides_captions = false } = own_words ?? {};
    if (this.#place !== `${page}#${place}`) this.#details.open = false;
    this.#place = `${page}#${place}`;
    this.#hasCaptions = !hides_captions;
    setProse(this.#question, question ? [question] : []);
    setProse(this.#answer, answer ? [answer] : []);
    this.#details.hidden = !answer;
    this.root.hidden = !question && !answer;
  }

  /** Which of their own words the figures may show. @returns {StockWords} */
  get stockWords() {
    if (!this.#details.hidden && !this.#details.open) return "names";
    return this.#hasCaptions ? "all" : "labels";
  }
}

/**
 * Takes the caption off a picture. With only "names", the planes also lose what their titles say after a colon, and the
 * arrow loses its notes. export/decks/lesson.py does the same for slides.
 * @param {Picture} picture @param {StockWords} words @returns {Picture}
 */
export function withStockWords(picture, words) {
  if (words === "all") return picture;
  if (words === "labels" || picture.kind !== "scene") return { ...picture, caption: "" };
  const planes = picture.planes.map((plane) => ({ ...plane, title: plane.title.split(":")[0] }));
  return { ...picture, caption: "", planes, map: picture.map && { ...picture.map, notes: ["", ""] } };
}
