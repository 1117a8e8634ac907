// The parts of web/draw/ that need no browser.

import assert from "node:assert/strict";
import { test } from "node:test";

import { cellAt } from "../../pushviz/web/input/hit.js";
import { Frame } from "../../pushviz/web/draw/layout.js";

test("a frame keeps equal scales, and finds the cell under a pixel", () => {
  const square = (x) => [x, 0, x + 1, 0, x + 1, 1, x, 1, x, 0];
  const cells = { role: "cells", xy: [...square(0), ...square(1)], starts: [0, 5, 10] };
  const frame = new Frame({ origin: [0, 0], marks: [cells] }, [0, 0, 2, 1], [10, 10, 200, 300]);
  assert.deepEqual(frame.toPixel([2, 1]), [210, 110]);
  assert.deepEqual(frame.toPlane([110, 160]), [1, 0.5]);
  const found = [0.5, 1.5, 2.5].map((x) => cellAt(frame, frame.toPixel([x, 0.5])));
  assert.deepEqual(found, [0, 1, -1]);
});
