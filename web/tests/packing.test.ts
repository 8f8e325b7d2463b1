import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { fromBase85, toBase85, unpacked } from "../src/engine/packing.ts";

test("bytes of any length and value come back from text that is plain in HTML", () => {
  for (let length = 0; length < 300; length++) {
    for (const bytes of [new Uint8Array(length).fill(255), Uint8Array.from({ length }, (_, at) => at * length)]) {
      assert.match(toBase85(bytes), /^[!-%'-;=-~]+$/);
      assert.deepEqual(fromBase85(toBase85(bytes)), bytes);
    }
  }
});

test("text that has been cut short is refused", async () => {
  const text = toBase85(gzipSync("a(b). ".repeat(1000)));
  assert.equal((await unpacked(text, "text/plain").text()).length, 6000);
  await assert.rejects(async () => unpacked(text.slice(0, -12), "text/plain").text());
});
