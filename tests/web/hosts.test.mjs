// The parts of web/hosts/ that need no browser.

import assert from "node:assert/strict";
import { test } from "node:test";

import { fromHash, stopFor, toHash } from "../../pushviz/web/hosts/recorded/choices.js";
import { Connection } from "../../pushviz/web/hosts/streamlit/connection.js";

test("a server that has forgotten gets the whole scenario before the new edit", async (t) => {
  const reply = { screen: { page: "solver" }, query: "v=1&n=5", overflow: { ab: "rows=xyz" }, notices: [] };
  const [answers, bodies] = [[reply, null, { ...reply, overflow: { ab: null } }], []];
  t.mock.method(globalThis, "fetch", async (_, { body }) => {
    bodies.push(JSON.parse(body));
    return Response.json(answers.shift());
  });
  const connection = new Connection(new URL("http://127.0.0.1/"), { page: "", query: "", overflow: {} });
  await connection.send({ edits: [], have: [] });
  await connection.send({ edits: [{ do: "undo" }], have: [] });
  assert.deepEqual(bodies[2].edits, [
    { do: "restore", page: "solver", query: "v=1&n=5&rows=xyz", work: {} },
    { do: "undo" },
  ]);
  assert.equal(bodies[2].number, bodies[1].number);
  assert.deepEqual(connection.kept.overflow, { ab: "rows=xyz" });
});

test("a position on the course site survives its address", () => {
  const position = { key: "tour-6", choices: { target: "ring", n: 16, probe: [-0.5, 1], atom_weights: [] } };
  assert.deepEqual(fromHash(toHash(position)), position);
  assert.deepEqual(fromHash(""), { key: "", choices: {} });
});

test("a choice picks the equal stop, or the nearest, or else the start", () => {
  const picks = [15, 1e9, "many", undefined].map((value) => stopFor([1, 4, 16, 64], value, 1));
  assert.deepEqual(picks, [2, 3, 1, 1]);
  const points = [0, 1, 2].map((x) => [x, 0]);
  assert.deepEqual([stopFor(points, [1.2, 5], 0), stopFor(points, [], 2), stopFor([null, []], [], 0)], [1, 2, 1]);
});
