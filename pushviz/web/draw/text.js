/** The room that words take. The allowances are the same as in figures/model/layout.py. */

export const FONT = '"Source Sans", Helvetica, Arial, sans-serif';
export const SMALL = 12; // the least height of any text
export const LEADING = 1.3; // from one line to the next, as a share of the text's height
const LETTER = 0.53; // the width allowed for a letter, likewise
const TITLE = 16;

/** @type {CanvasRenderingContext2D | undefined} */
let measuringContext;

/** The true width of one line, found without making the page lay itself out. @param {string} text @param {number} size */
export function textWidth(text, size) {
  measuringContext ??= /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  measuringContext.font = `${size}px ${FONT}`;
  return measuringContext.measureText(text).width;
}

/** The width allowed for one line, which is the same in any font. @param {string} text */
export const allowedWidth = (text, size = SMALL) => LETTER * size * text.length;

/** @param {string} text @param {number} width */
export function shortened(text, width) {
  const most = Math.max(Math.floor(width / (LETTER * SMALL)), 2);
  return text.length <= most ? text : `${text.slice(0, most - 1)}…`;
}

/** The words and their size: smaller on a narrow plane, and then in two lines. @param {string} title @param {number} width @returns {[string, number]} */
export function fittedTitle(title, width) {
  const size = Math.min(TITLE, width / allowedWidth(title || " ", 1));
  if (size >= SMALL) return [title, size];
  const space = title.lastIndexOf(" ", Math.floor(width / (LETTER * SMALL)));
  if (space < 0) return [shortened(title, width), SMALL];
  return [`${title.slice(0, space)}\n${shortened(title.slice(space + 1), width)}`, SMALL];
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
    const across = Math.max(...lines.map((line) => allowedWidth(line, size))) / 2;
    return { x: pixels[2 * k], y: pixels[2 * k + 1], across, down: (size * (1 + LEADING * (lines.length - 1))) / 2 };
  });
}
