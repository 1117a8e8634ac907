// The parts of web/board/ that need no browser.

import assert from "node:assert/strict";
import { test } from "node:test";

import { EditQueue } from "../../pushviz/web/board/queue.js";
import { unpack } from "../../pushviz/web/board/wire.js";

const tick = () => new Promise((resolve) => setImmediate(resolve));
const set = (fields) => ({ do: "set", fields });

test("a drag collapses into its newest edit, and other edits keep their order", async () => {
  const sent = [];
  const queue = new EditQueue(
    async (edits) => sent.push(edits),
    () => {},
  );
  for (const n of [1, 2, 3]) queue.send(set({ n }), true);
  queue.send(set({ n: 4 }));
  queue.send({ do: "undo" });
  queue.send({ do: "undo" });
  await tick();
  const summary = sent.map((edits) => edits.map(({ fields, gesture }) => [fields?.n ?? "undo", gesture].join()));
  assert.deepEqual(summary, [["1,0"], ["4,0", "undo,1", "undo,2"]]);
  assert.ok(queue.isSettled);
});

test("packed arrays come back as floats", () => {
  const float32 = Buffer.from(new Float32Array([1.5, -2]).buffer).toString("base64");
  assert.deepEqual(unpack({ marks: [{ xy: { float32 } }] }).marks[0].xy, new Float32Array([1.5, -2]));
});
