// Starts workers from the code and the WebAssembly that are embedded in the page.

import packed from "embedded:wasm";
import code from "embedded:worker";

import { Prolog } from "./client.ts";
import type { Response as Reply } from "./wire.ts";

export function startProlog(): Prolog {
  const module = compile();
  const url = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  return new Prolog((receive) => {
    let isOpen = true;
    const deliver = (reply: Reply): void => {
      if (isOpen) receive(reply);
    };
    const fail = (why: unknown): void => deliver({ kind: "trap", reason: `the engine could not start: ${String(why)}` });
    const started = module.then((compiled) => {
      const worker = new Worker(url);
      worker.onmessage = (event: MessageEvent<Reply>) => deliver(event.data);
      worker.onerror = (event) => fail(event.message);
      worker.postMessage(compiled);
      return worker;
    });
    const worker = started.catch(fail);
    return {
      send: (request) => void worker.then((it) => it?.postMessage(request)),
      close() {
        isOpen = false;
        void worker.then((it) => it?.terminate());
      },
    };
  });
}

async function compile(): Promise<WebAssembly.Module> {
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}
