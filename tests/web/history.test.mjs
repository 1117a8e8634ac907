import assert from "node:assert/strict";
import { test } from "node:test";
import { AddressWriter } from "../../pushviz/web/hosts/history.js";

for (const gap of [10, 61, 83, 99, 240])
  test(`changes ${gap} ms apart stay under Safari's 100 writes in ten seconds, and the last is written`, (context) => {
    context.mock.timers.enable({ apis: ["setTimeout", "Date"] });
    const times = [];
    globalThis.location = new URL("http://127.0.0.1/");
    globalThis.document = { documentElement: { toggleAttribute() {} } };
    globalThis.history = {
      replaceState(state, title, url) {
        times.push(Date.now());
        globalThis.location = url;
      },
    };
    const wait = (milliseconds) => Array.from({ length: milliseconds }, () => context.mock.timers.tick(1));
    const writer = new AddressWriter();
    for (let n = 1; n <= 400; n++) {
      writer.replace(new URL(`http://127.0.0.1/?n=${n}`));
      wait(gap);
    }
    wait(300);
    assert.equal(globalThis.location.search, "?n=400");
    assert.ok(times.slice(100).every((time, k) => time - times[k] > 10_000));
  });
