// The parts of web/input/ that need no browser.

import assert from "node:assert/strict";
import { test } from "node:test";

import { componentAt, reshaped } from "../../pushviz/web/input/handles.js";
import { cycled, nextStop } from "../../pushviz/web/input/keys.js";
import { firstOfEachMode, indexAfter, modeOf } from "../../pushviz/web/input/modes.js";

test("a component is found by its own standard deviations, and reshaped by its handle", () => {
  const thin = { x: 0, y: 0, long: 2, short: 0.1, angle: 90 };
  assert.deepEqual([componentAt([thin], [0, 3]), componentAt([thin], [0.5, 0])], [0, -1]);
  assert.deepEqual(reshaped(thin, "long", [1.8, 0], 0.01), { long: 1, angle: 0 });
});

test("choosing by key goes round in both directions", () => {
  assert.deepEqual([cycled(-1, 3, true), cycled(2, 3, true), cycled(-1, 3, false), cycled(1, 3, false)], [0, 0, 2, 0]);
});

test("a group is one mode, and components along a ramp stand alone", () => {
  const components = [0, -1, 0, -1, 2].map((group) => ({ group }));
  assert.deepEqual([modeOf(components, 2), modeOf(components, 3), modeOf(components, -1)], [[0, 2], [3], []]);
  assert.deepEqual(firstOfEachMode(components), [0, 1, 3, 4]);
});

test("the selection stays on its component when another is deleted or restored", () => {
  const [a, b, c] = [0, 1, 2].map((x) => ({ x, y: 0, long: 1, short: 1, group: 0 }));
  assert.deepEqual(
    [0, 1, 2].map((index) => indexAfter([a, b, c], [b, c], index)),
    [-1, 0, 1],
  );
  assert.equal(indexAfter([b, c], [a, b, c], 1), 2);
});

test("an arrow key takes a recorded probe to the next place in its direction", () => {
  const lattice = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => [x, y]));
  assert.deepEqual(nextStop(lattice, [-1, 0], [1, 0]), [0, 0]);
  assert.deepEqual(nextStop(lattice, [0.1, 0.2], [0, 1]), [0, 1]);
  assert.equal(nextStop(lattice, [1, 0], [1, 0]), undefined);
});
