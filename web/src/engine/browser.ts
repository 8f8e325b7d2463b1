// Starts workers from the code and the WebAssembly that are embedded in the page.

import code from "embedded:worker";

import { Prolog } from "./client.ts";
import { warmUp } from "./warm-up.ts";
import type { Connect, Response as Reply } from "./wire.ts";

/** Long enough for the page to have been drawn, and a first query to have been answered. */
const WARM_UP_DELAY_MS = 700;

export function startProlog(): Prolog {
  const url = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  // The first workers start while the module is compiled.
  const module = Promise.resolve().then(compile);
  const connect: Connect = (receive) => {
    let isOpen = true;
    const deliver = (reply: Reply): void => {
      if (isOpen) receive(reply);
    };
    const fail = (why: unknown): void => deliver({ kind: "trap", reason: `the engine could not start: ${String(why)}` });
    const worker = new Worker(url);
    worker.onmessage = (event: MessageEvent<Reply>) => deliver(event.data);
    worker.onerror = (event) => fail(event.message);
    const ready = module.then((compiled) => worker.postMessage(compiled)).catch(fail);
    return {
      send: (request) => void ready.then(() => worker.postMessage(request)),
      close() {
        isOpen = false;
        worker.terminate();
      },
    };
  };
  setTimeout(() => warmUp(connect), WARM_UP_DELAY_MS);
  return new Prolog(connect);
}

function compile(): Promise<WebAssembly.Module> {
  const text = atob(document.getElementById("engine")?.textContent ?? "");
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  const { readable, writable } = new DecompressionStream("gzip");
  // Any fault in this reaches the reader too.
  const writer = writable.getWriter();
  Promise.all([writer.write(packed), writer.close()]).catch(() => undefined);
  return WebAssembly.compileStreaming(new Response(readable, { headers: { "Content-Type": "application/wasm" } }));
}
