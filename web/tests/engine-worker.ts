// What src/engine/worker.ts is to a browser, for Node.

import { parentPort, workerData } from "node:worker_threads";

import { Host } from "../src/engine/host.ts";
import type { Request } from "../src/engine/wire.ts";

const host = new Host(workerData as WebAssembly.Module, {
  respond: (response) => parentPort?.postMessage(response),
  soon: (resume) => setImmediate(resume),
});
parentPort?.on("message", (request: Request) => host.request(request));
