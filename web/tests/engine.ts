// Runs dist/hornlet.wasm in Node, through the client that the page uses.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";

import { buildSync } from "esbuild";

import { Prolog } from "../src/engine/client.ts";
import type { Channel, Outcome, Query, QueryEvent, Wait } from "../src/engine/protocol.ts";
import type { Connect, Response } from "../src/engine/wire.ts";

export const inProject = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const module = new WebAssembly.Module(readFileSync(inProject("web/dist/hornlet.wasm")));
const entryPoints = [inProject("web/tests/engine-worker.ts")];
const code = buildSync({ entryPoints, bundle: true, platform: "node", write: false }).outputFiles[0]?.text ?? "";

export const connect: Connect = (receive) => {
  // Chromium gives a worker no more stack than this.
  const worker = new Worker(code, { eval: true, execArgv: [], workerData: module, resourceLimits: { stackSizeMb: 0.7 } });
  worker.on("message", (response: Response) => receive(response));
  return {
    send: (request) => worker.postMessage(request),
    close: () => void worker.removeAllListeners("message").terminate(),
  };
};

/** What a query did. `text` is all that it showed, in order. */
export interface Run extends Record<Channel | "message" | "text", string> {
  readonly events: QueryEvent[];
  readonly outcome: Outcome;
  readonly inferences: number;
}

export interface Asking extends Partial<Query> {
  /** Without this, no wait gets a reply but the one for more answers, which gets them all. */
  readonly onWait?: (wait: Wait) => void;
  readonly onEvent?: (event: QueryEvent) => void;
}

export class Session {
  readonly prolog: Prolog;
  /** What is in the editor. The first is the program. */
  files: Record<string, string>;

  constructor(files: Record<string, string> = {}, connection: Connect = connect) {
    this.prolog = new Prolog(connection);
    this.files = files;
  }

  ask(text: string, { onWait, onEvent, ...rest }: Asking = {}): Promise<Run> {
    const files = Object.entries(this.files).map(([name, text]) => ({ name, text }));
    const events: QueryEvent[] = [];
    const shown = { output: "", error: "", answer: "", note: "", message: "", text: "" };
    return new Promise((resolve) => {
      this.prolog.run({ text, files, program: files[0]?.name, ...rest }, (event) => {
        events.push(event);
        onEvent?.(event);
        if (event.kind === "text" || event.kind === "message") {
          const words = event.chunks.map((chunk) => chunk.text).join("");
          shown[event.kind === "text" ? event.channel : "message"] += words;
          shown.text += words;
        } else if (event.kind === "wait") {
          if (onWait) onWait(event.wait);
          else if (event.wait.for === "answer") this.prolog.key("a");
        } else if (event.kind === "done") {
          resolve({ ...shown, events, outcome: event.outcome, inferences: event.inferences });
        }
      });
    });
  }

  /** All that a query shows, without the empty line at its end. */
  async shows(text: string, asking?: Asking): Promise<string> {
    return (await this.ask(text, asking)).text.trimEnd();
  }

  [Symbol.dispose](): void {
    this.prolog.close();
  }
}
