// A browser's worker. Its first message is the engine, and the rest are requests. An engine that comes packed is
// compiled, and sent back for the page's other workers.

import { Host } from "./host.ts";
import { unpacked } from "./packing.ts";
import type { Request } from "./wire.ts";

// A timer would wait for 4 ms each time.
const { port1, port2 } = new MessageChannel();

async function compiled(engine: string | WebAssembly.Module): Promise<WebAssembly.Module> {
  if (typeof engine !== "string") return engine;
  const module = await WebAssembly.compileStreaming(unpacked(engine, "application/wasm"));
  postMessage(module);
  return module;
}

onmessage = ({ data: engine }: MessageEvent<string | WebAssembly.Module>) => {
  const host = new Host(compiled(engine), {
    respond: (response) => postMessage(response),
    soon(resume) {
      port1.onmessage = resume;
      port2.postMessage(null);
    },
  });
  onmessage = ({ data: request }: MessageEvent<Request>) => host.request(request);
};
