import assert from "node:assert/strict";
import { test } from "node:test";

import { termFinder } from "../../pushviz/web/board/glossary.js";
import { matches } from "../../pushviz/web/controls/filter.js";

test("a term is found as a whole word, and the longest name wins", () => {
  const find = termFinder([["Mode"], ["Mode collapse"], ["Mass", "masses"]].map((names) => ({ names, html: "" })));
  const found = (text) => find(text).map(({ term }) => term.names[0]);
  assert.deepEqual(found("Mode collapse loses modes and their masses."), ["Mode collapse", "Mode", "Mass"]);
  assert.deepEqual(found("A modern model is massive."), []);
});

test("the filter needs every word, and ignores case, accents and apostrophes", () => {
  assert.ok(matches("Matérn kernels and Sinkhorn’s algorithm", "sinkhorn's MATERN"));
  assert.ok(!matches("Matérn kernels", "matern sinkhorn"));
});
