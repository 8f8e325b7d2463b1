// The engine, as the page uses it.

import { Checker } from "./checker.ts";
import type { Catalogue, Checked, Decoded, Query, QueryEvent, SourceFile } from "./protocol.ts";
import type { Connect, Connection, Response } from "./wire.ts";

export type Listener = (event: QueryEvent) => void;

/** How long a query may ignore a stop, in milliseconds. One step, such as a huge power, cannot be interrupted. */
const PATIENCE = 3000;

interface Run {
  readonly query: Query;
  readonly listener: Listener;
}

/** A top level in one worker, and a checker in another, so that neither waits for the other. */
export class Prolog {
  /** It is rejected if the engine cannot run in this browser. */
  readonly started: Promise<void>;
  #onFirst: ((response: Response) => void) | undefined;
  readonly #connect: Connect;
  readonly #checker: Checker;
  /** After a trap there is none until the next query, so a worker that cannot start is not started for ever. */
  #connection: Connection | undefined;
  /** The first has been sent, and the others wait for it to stop. */
  #runs: Run[] = [];
  #deadline: ReturnType<typeof setTimeout> | undefined;

  constructor(connect: Connect) {
    this.started = new Promise((resolve, reject) => {
      this.#onFirst = (response) => (response.kind === "trap" ? reject(new Error(response.reason)) : resolve());
    });
    // A query is told of the failure too, so nobody need ask.
    this.started.catch(() => undefined);
    this.#connect = connect;
    this.#connection = this.#open();
    this.#checker = new Checker(connect);
  }

  /** Runs a query, once any earlier one has been stopped and is `done`. */
  run(query: Query, listener: Listener): void {
    this.#runs.push({ query, listener });
    if (this.#runs.length === 1) this.#send(query);
    else this.stop();
  }

  /** Replies to a wait for an answer, a key or the tracer. At any other time it does nothing. */
  key(key: string): void {
    this.#connection?.send({ kind: "key", key });
  }

  /** Replies to a wait for a line, without its newline. Null is the end of the input. */
  line(line: string | null): void {
    this.#connection?.send({ kind: "line", line });
  }

  /** Ends the query, whether it is running or waiting, and keeps the database. */
  stop(): void {
    if (this.#runs.length === 0) return;
    this.#connection?.send({ kind: "stop" });
    if (this.#deadline === undefined) this.#setDeadline();
  }

  /** Ends the query, and starts again with an empty database. */
  restart(): void {
    this.#replace("stopped");
  }

  /** Does what `--check` does. The result is null if a later check has overtaken this one. */
  check(files: readonly SourceFile[], program: string): Promise<Checked | null> {
    return this.#checker.check(files, program);
  }

  /** Reads the bytes of a file that is opened. */
  decode(name: string, bytes: Uint8Array): Promise<Decoded> {
    return this.#checker.decode(name, bytes);
  }

  /** The page has this from when it was built. */
  catalogue(): Promise<Catalogue> {
    return this.#checker.catalogue();
  }

  close(): void {
    clearTimeout(this.#deadline);
    this.#connection?.close();
    this.#checker.close();
  }

  #setDeadline(): void {
    clearTimeout(this.#deadline);
    this.#deadline = setTimeout(() => this.#crash("the query was in a step that cannot be interrupted"), PATIENCE);
  }

  #open(): Connection {
    return this.#connect((response) => this.#receive(response));
  }

  #send(query: Query): void {
    (this.#connection ??= this.#open()).send({ kind: "query", query });
  }

  #receive(response: Response): void {
    this.#onFirst?.(response);
    if (response.kind === "trap") {
      this.#crash(response.reason);
    } else if (response.kind === "done") {
      this.#finish(response);
    } else if (response.kind !== "checked" && response.kind !== "decoded" && response.kind !== "catalogue") {
      this.#runs[0]?.listener(response);
      // The query may have stopped, and the word of it be queued behind its output.
      if (this.#deadline !== undefined && response.kind !== "progress") this.#setDeadline();
    }
  }

  #crash(reason: string): void {
    const chunks = [
      { text: "error", styles: ["bold", "red"] },
      { text: `: ${reason}\nA new engine has been started, with an empty database.\n`, styles: [] },
    ] as const;
    this.#runs[0]?.listener({ kind: "message", severity: "error", chunks });
    this.#replace("crashed");
  }

  #replace(outcome: "stopped" | "crashed"): void {
    this.#connection?.close();
    this.#connection = undefined;
    this.#finish({ kind: "done", outcome, inferences: 0, prompt: "?- " });
  }

  #finish(done: QueryEvent): void {
    clearTimeout(this.#deadline);
    this.#deadline = undefined;
    const [run, next] = [this.#runs.shift(), this.#runs[0]];
    if (next) this.#send(next.query);
    if (this.#runs.length > 1) this.stop();
    run?.listener(done);
  }
}
