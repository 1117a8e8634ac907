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
 * Takes the caption off a picture. With only "names", a chart or a table has its plain title unless its own is a
 * measurement. Planes then lose what their titles say after a colon, unless that tells them apart, and the arrow loses
 * its notes. export/decks/lesson.py does the same for slides.
 * @param {Picture} picture @param {StockWords} words @param {string} plainTitle @returns {Picture}
 */
export function withStockWords(picture, words, plainTitle) {
  if (words === "all") return picture;
  if (words === "labels" || (picture.kind !== "scene" && picture.title.includes(" = ")))
    return { ...picture, caption: "" };
  if (picture.kind !== "scene") return { ...picture, caption: "", title: plainTitle };
  const names = picture.planes.map(({ title }) => title.split(":")[0]);
  const planes = picture.planes.map((plane, k) =>
    names.indexOf(names[k]) === names.lastIndexOf(names[k]) ? { ...plane, title: names[k] } : plane,
  );
  return {
    ...picture,
    caption: "",
    title: plainTitle,
    planes,
    map: picture.map && { ...picture.map, notes: ["", ""] },
  };
}
