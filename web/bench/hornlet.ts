// Hornlet in its worker, as the page runs it.

import { startProlog } from "../src/engine/browser.ts";
import type { Query } from "../src/engine/protocol.ts";

const prolog = startProlog();
globalThis.ready = prolog.started;

globalThis.perform = async ({ files, program, goal }) => {
  let output = "";
  const ask = (query: Query): Promise<number> =>
    new Promise((resolve) => {
      prolog.run(query, (event) => {
        if (event.kind === "text" && event.channel === "output") output += event.chunks.map((it) => it.text).join("");
        if (event.kind === "done") resolve(performance.now());
      });
    });
  const started = performance.now();
  const ended = await ask({ text: `consult('${program}'), once((${goal}))`, files });
  return { started, ended, output };
};
