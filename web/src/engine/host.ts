// Runs the WebAssembly, and is the other side of rust/host.rs.
//
// The engine is ordinary blocking code. Asyncify lets its one call of `wait` unwind the stack into memory, so that the
// worker can take messages, and a later call of `serve` rewinds it.

import { type Frame, Output } from "./output.ts";
import type { Request, Response } from "./wire.ts";

/** What the worker provides. */
export interface Thread {
  respond(response: Response): void;
  /** Calls `resume` once the messages that have come in have been handled. */
  soon(resume: () => void): void;
}

interface Exports {
  readonly memory: WebAssembly.Memory;
  serve(): void;
  asyncify_start_unwind(data: number): void;
  asyncify_stop_unwind(): void;
  asyncify_start_rewind(data: number): void;
  asyncify_stop_rewind(): void;
}

const PAGE_BYTES = 1 << 16;
/** The room for a stack that has been unwound. */
const STACK_PAGES = 32;
const NEWLINE = 10;

export class Host {
  readonly #thread: Thread;
  readonly #output: Output;
  readonly #requests: Uint8Array[] = [];
  #wake: (() => void) | undefined;

  constructor(module: WebAssembly.Module | Promise<WebAssembly.Module>, thread: Thread) {
    this.#thread = thread;
    this.#output = new Output((response) => thread.respond(response));
    this.#run(module).catch((error: unknown) => {
      this.#output.add({ kind: "trap", reason: `the engine failed (${String(error)})` }, new Uint8Array());
    });
  }

  request(request: Request): void {
    if (request.kind === "query") this.#output.begin(request.query);
    // JSON would keep half of a surrogate pair as an escape, which is no character to Rust.
    const whole = (key: string, value: unknown): unknown =>
      key === "bytes" ? undefined : typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
    const line = new TextEncoder().encode(JSON.stringify(request, whole) + "\n");
    const bytes = request.kind === "decode" ? request.bytes : [];
    const message = new Uint8Array(line.length + bytes.length);
    message.set(line);
    message.set(bytes, line.length);
    this.#requests.push(message);
    this.#wake?.();
  }

  async #run(module: WebAssembly.Module | Promise<WebAssembly.Module>): Promise<void> {
    /** The milliseconds of the wait that is suspended. */
    let waiting: number | undefined;
    const origin = performance.now();
    // An address over 2 GB comes as a negative number.
    const bytesAt = (start: number, length: number): Uint8Array<ArrayBuffer> =>
      new Uint8Array(wasm.memory.buffer, start >>> 0, length >>> 0);
    const host = {
      send: (start: number, length: number) => {
        const message = bytesAt(start, length);
        const end = message.indexOf(NEWLINE);
        const frame = JSON.parse(new TextDecoder().decode(message.subarray(0, end))) as Frame;
        this.#output.add(frame, message.subarray(end + 1));
      },
      wait: (milliseconds: number): number => {
        if (waiting !== undefined) {
          wasm.asyncify_stop_rewind();
          waiting = undefined;
        } else if (this.#requests.length === 0) {
          new Uint32Array(wasm.memory.buffer, stack, 2).set([stack + 8, stack + STACK_PAGES * PAGE_BYTES]);
          wasm.asyncify_start_unwind(stack);
          waiting = milliseconds;
        }
        return this.#requests[0]?.length ?? 0;
      },
      receive: (start: number, length: number) => bytesAt(start, length).set(this.#requests.shift() ?? []),
      elapsed: () => performance.now() - origin,
      unix_time: () => Date.now(),
      seed: () => crypto.getRandomValues(new BigInt64Array(1))[0],
    };
    const wasm = (await WebAssembly.instantiate(await module, { host })).exports as unknown as Exports;
    const stack = wasm.memory.grow(STACK_PAGES) * PAGE_BYTES;
    for (;;) {
      wasm.serve();
      wasm.asyncify_stop_unwind();
      this.#output.flush();
      await this.#pause(waiting ?? 0);
      wasm.asyncify_start_rewind(stack);
    }
  }

  /** Waits for a request, but for so many milliseconds at most. */
  async #pause(milliseconds: number): Promise<void> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    await new Promise<void>((resume) => {
      if (milliseconds > 0) this.#wake = resume;
      if (milliseconds === 0) this.#thread.soon(resume);
      else if (milliseconds < Infinity) timer = setTimeout(resume, Math.ceil(milliseconds));
    });
    clearTimeout(timer);
    this.#wake = undefined;
  }
}
