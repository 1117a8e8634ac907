// The parts of web/controls/ that need no browser.

import assert from "node:assert/strict";
import { test } from "node:test";

import { positionOf, roundestAt, stepped, valueAt } from "../../pushviz/web/controls/slider.js";

test("arrow keys reach both ends of a slider, and always move it", () => {
  const ranges = [
    { low: 1, high: 4096, is_log: true, is_whole: true },
    { low: 0.5, high: 0.999 },
    { low: 1, high: 64, is_whole: true, stops: [1, 4, 20, 64] },
  ];
  for (const range of ranges) {
    for (let value = range.low; value < range.high; value = stepped(range, value, 1)) {
      assert.ok(stepped(range, value, 1) > value);
      assert.equal(valueAt(range, positionOf(range, value)), value);
    }
    assert.equal(stepped(range, range.low, -1), range.low);
  }
});

test("keys and the pointer both find a round number on a log scale again", () => {
  const range = { low: 0.001, high: 100, is_log: true };
  for (const start of [0.001, 0.0137, 0.5, 0.707, 100]) {
    let value = start;
    while (value > 0.5) value = stepped(range, value, -1);
    while (value < 0.5) value = stepped(range, value, 1);
    assert.equal(value, 0.5);
  }
  assert.equal(stepped(range, stepped(range, 0.1, 1), -1), 0.1);
  const pixel = Math.log2(1e5) / 150;
  const values = Array.from({ length: 151 }, (_, k) => roundestAt(range, Math.log2(0.001) + k * pixel, 0.6 * pixel));
  assert.ok([0.001, 0.1, 0.5, 2, 100].every((value) => values.includes(value)));
  assert.ok(values.every((value, k) => !k || value >= values[k - 1]));
});
