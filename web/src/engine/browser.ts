// Starts workers from the code and the WebAssembly that are embedded in the page.

import packed from "embedded:wasm";
import code from "embedded:worker";

import { Prolog } from "./client.ts";
import type { Request, Response } from "./wire.ts";

export function startProlog(): Prolog {
  const module = compile();
  const url = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  return new Prolog((receive) => {
    const worker = new Worker(url);
    worker.onmessage = (event: MessageEvent<Response>) => {
      receive(event.data);
    };
    const ready = module.then((compiled) => {
      worker.postMessage(compiled);
    });
    return {
      send(request: Request) {
        void ready.then(() => {
          worker.postMessage(request);
        });
      },
      close() {
        worker.onmessage = null;
        worker.terminate();
      },
    };
  });
}

async function compile(): Promise<WebAssembly.Module> {
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new globalThis.Response(stream).arrayBuffer());
}
