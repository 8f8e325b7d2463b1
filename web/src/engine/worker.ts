// A browser's worker. Its first message is the compiled engine, and the rest are requests.

import { Host } from "./host.ts";
import type { Request } from "./wire.ts";

// A timer would wait for 4 ms each time.
const { port1, port2 } = new MessageChannel();

onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  const host = new Host(module, {
    respond: (response) => postMessage(response),
    soon(resume) {
      port1.onmessage = resume;
      port2.postMessage(null);
    },
  });
  onmessage = ({ data: request }: MessageEvent<Request>) => host.request(request);
};
