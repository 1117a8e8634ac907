/** The room that words take. They are measured in the font of exports, as in figures/model/text.py. */

const EXPORT_FONT = "Helvetica, Arial, sans-serif";
export const FONT = `"Source Sans", ${EXPORT_FONT}`; // which is no wider
export const SMALL = 12; // the least height of any text
export const LEADING = 1.3; // from one line to the next, as a share of the text's height
const TITLE = 16;
const UNITS_PER_EM = 2048; // measured at the font's own resolution, no width is rounded

/** The width of each character met so far, as a share of its height. @type {Map<string, number>} */
const widths = new Map();
const segmenter = new Intl.Segmenter();
/** @type {CanvasRenderingContext2D | undefined} */
let measuringContext;

/** As a reader counts them: an emoji or an accented letter is one. @param {string} text */
const charactersOf = (text) =>
  /^[ -~]*$/.test(text) ? [...text] : Array.from(segmenter.segment(text), ({ segment }) => segment);

/** @param {string} character */
function characterWidth(character) {
  if (!widths.has(character)) {
    measuringContext ??= /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
    measuringContext.font = `${UNITS_PER_EM}px ${EXPORT_FONT}`;
    widths.set(character, measuringContext.measureText(character).width / UNITS_PER_EM);
  }
  return widths.get(character) ?? 0;
}

/** Of one line, without kerning. @param {string} text */
export const textWidth = (text, size = SMALL) =>
  size * charactersOf(text).reduce((total, character) => total + characterWidth(character), 0);

/** It ends in an ellipsis if it is too long. @param {string} text @param {number} width */
export function shortened(text, width) {
  if (textWidth(text) <= width) return text;
  let room = width - textWidth("…");
  const kept = charactersOf(text).filter((character, k) => (room -= textWidth(character)) >= 0 || k === 0);
  return `${kept.join("")}…`;
}

/** The words and their size: smaller on a narrow plane, and then in two lines. @param {string} title @param {number} width @returns {[string, number]} */
export function fittedTitle(title, width) {
  const size = Math.min(TITLE, width / textWidth(title || " ", 1));
  if (size >= SMALL) return [title, size];
  const rest = title.split(" ");
  let first = rest.shift() ?? "";
  while (rest.length && textWidth(`${first} ${rest[0]}`) <= width) first += ` ${rest.shift()}`;
  const lines = [first, rest.join(" ")].filter(Boolean);
  return [lines.map((line) => shortened(line, width)).join("\n"), SMALL];
}

/**
 * Which of the texts, centred at `pixels`, are wholly in the box and clear of the earlier ones.
 * @param {string[]} texts @param {Float32Array} pixels @param {number} size @param {{ holds(pixel: Point): boolean }} box
 */
export function legible(texts, pixels, size, box) {
  const boxes = textBoxes(texts, pixels, size);
  /** @type {number[]} */
  const kept = [];
  boxes.forEach(({ x, y, across, down }, k) => {
    const isInside = box.holds([x - across, y - down]) && box.holds([x + across, y + down]);
    const isClear = kept
      .map((j) => boxes[j])
      .every(
        (other) => Math.abs(x - other.x) > across + other.across + 1 || Math.abs(y - other.y) > down + other.down + 1,
      );
    if (isInside && isClear) kept.push(k);
  });
  return kept;
}

/** The centre of each text, and how far it may reach across and down from there. @param {string[]} texts @param {Float32Array} pixels @param {number} size */
export function textBoxes(texts, pixels, size) {
  return texts.map((text, k) => {
    const lines = text.split("\n");
    const across = Math.max(...lines.map((line) => textWidth(line, size))) / 2;
    return { x: pixels[2 * k], y: pixels[2 * k + 1], across, down: (size * (1 + LEADING * (lines.length - 1))) / 2 };
  });
}
