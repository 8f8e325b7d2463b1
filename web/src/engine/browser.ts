// Starts workers from the code and the WebAssembly that are embedded in the page.
//
// The script comes before the engine in the file. So the first worker starts while the rest is read, and then unpacks and
// compiles the engine while the page puts its editor together.

import code from "embedded:worker";

import { Prolog } from "./client.ts";
import { unpacked } from "./packing.ts";
import type { Catalogue } from "./protocol.ts";
import { warmUp } from "./warm-up.ts";
import type { Connect, Response as Reply } from "./wire.ts";

/** Long enough for the page to have been drawn, and a first query to have been answered. */
const WARM_UP_DELAY_MS = 700;

const isRead = new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));

async function embedded(id: string): Promise<string> {
  await isRead;
  const holder = document.getElementById(id);
  if (!(holder instanceof HTMLTemplateElement)) throw new Error("this file is incomplete");
  return holder.content.textContent;
}

export async function readCatalogue(): Promise<Catalogue> {
  return (await unpacked(await embedded("catalogue"), "application/json").json()) as Catalogue;
}

export function startProlog(): Prolog {
  const url = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  let engine: Promise<string | WebAssembly.Module> = embedded("engine");
  const connect: Connect = (receive) => {
    let isOpen = true;
    const deliver = (reply: Reply): void => {
      if (isOpen) receive(reply);
    };
    const fail = (why: unknown): void => deliver({ kind: "trap", reason: `the engine could not start: ${String(why)}` });
    const worker = new Worker(url);
    worker.onmessage = ({ data }: MessageEvent<Reply | WebAssembly.Module>) => {
      if (data instanceof WebAssembly.Module) engine = Promise.resolve(data);
      else deliver(data);
    };
    worker.onerror = (event) => fail(event.message);
    const ready = engine.then((it) => worker.postMessage(it)).catch(fail);
    return {
      send: (request) => void ready.then(() => worker.postMessage(request)),
      close() {
        isOpen = false;
        worker.terminate();
      },
    };
  };
  const prolog = new Prolog(connect);
  prolog.started.then(() => setTimeout(() => warmUp(connect), WARM_UP_DELAY_MS), () => undefined);
  return prolog;
}
