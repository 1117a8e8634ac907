// The parts of web/controls/ that need no browser.

import assert from "node:assert/strict";
import { test } from "node:test";

import { positionOf, stepped, valueAt } from "../../pushviz/web/controls/slider.js";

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
