/** A mixture's components, as the modes that a user sees. */

/** The components of one group. Those along a ramp stand alone. @param {Component[]} components @param {number} index */
export function modeOf(components, index) {
  const group = components[index]?.group;
  return [...components.keys()].filter((k) => k === index || (components[k].group === group && group >= 0));
}

/** The first component of each mode. @param {Component[]} components */
export const firstOfEachMode = (components) => [...components.keys()].filter((k) => modeOf(components, k)[0] === k);

/** Where a component is once others have been added or deleted; −1 if it is gone. @param {Component[]} before @param {Component[]} after @param {number} index */
export function indexAfter(before, after, index) {
  if (index < 0 || before.length === after.length) return index;
  const identity = (/** @type {Component} */ { x, y, long, short, group }) => [x, y, long, short, group].join();
  return after.map(identity).indexOf(identity(before[index]));
}
