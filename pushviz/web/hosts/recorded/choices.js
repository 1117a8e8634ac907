/** A visitor's choices on the course site: how they stand in the address, and which recorded value each one picks. */

/** @typedef {{ key: string, choices: Record<string, unknown> }} Position */

/** @param {Position} position */
export function toHash({ key, choices }) {
  const pairs = Object.entries(choices).map(([field, value]) => [
    field,
    typeof value === "string" ? value : JSON.stringify(value),
  ]);
  return `#${key}${pairs.length ? "?" : ""}${new URLSearchParams(pairs)}`;
}

/** @param {string} hash @returns {Position} */
export function fromHash(hash) {
  const [key, query] = hash.slice(1).split("?");
  return {
    key,
    choices: Object.fromEntries([...new URLSearchParams(query)].map(([name, text]) => [name, read(text)])),
  };
}

/** Where a visitor arrives on another screen. Only their target goes along. @param {string} key @param {Position["choices"]} choices @returns {Position} */
export const onScreen = (key, choices) => ({ key, choices: "target" in choices ? { target: choices.target } : {} });

/** The index of the stop that equals `value`, or of the nearest number or point, or else `start`. @param {unknown[]} stops @param {unknown} value @param {number} start */
export function stopFor(stops, value, start) {
  const gaps = stops.map((stop) => (JSON.stringify(stop) === JSON.stringify(value) ? 0 : gap(stop, value)));
  const least = Math.min(...gaps);
  return least < Infinity ? gaps.indexOf(least) : start;
}

/** @param {unknown} a @param {unknown} b @returns {number} */
function gap(a, b) {
  if (typeof a === "number" && typeof b === "number") return Math.abs(a - b);
  if (Array.isArray(a) && Array.isArray(b)) return Math.hypot(gap(a[0], b[0]), gap(a[1], b[1]));
  return Infinity;
}

/** @param {string} text */
function read(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
