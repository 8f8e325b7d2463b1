// The engine, as the page uses it.

import type { Catalogue, Checked, Query, QueryEvent, SourceFile } from "./protocol.ts";
import type { Connect, Connection, Request, Response } from "./wire.ts";

export type Listener = (event: QueryEvent) => void;

interface Run {
  readonly query: Query;
  readonly listener: Listener;
}

/** A top level in one worker, and a checker in another, so that neither waits for the other. */
export class Prolog {
  readonly #connect: Connect;
  readonly #checker: Checker;
  #connection: Connection;
  /** The first has been sent, and the others wait for it to stop. */
  #runs: Run[] = [];

  constructor(connect: Connect) {
    this.#connect = connect;
    this.#connection = this.#open();
    this.#checker = new Checker(connect);
  }

  /** Runs a query, once any earlier one has been stopped and is `done`. */
  run(query: Query, listener: Listener): void {
    this.#runs.push({ query, listener });
    this.#connection.send(this.#runs.length === 1 ? { kind: "query", query } : { kind: "stop" });
  }

  /** Replies to a wait for an answer, a key or the tracer. At any other time it does nothing. */
  key(key: string): void {
    this.#connection.send({ kind: "key", key });
  }

  /** Replies to a wait for a line, without its newline. Null is the end of the input. */
  line(line: string | null): void {
    this.#connection.send({ kind: "line", line });
  }

  /** Ends the query, whether it is running or waiting, and keeps the database. */
  stop(): void {
    this.#connection.send({ kind: "stop" });
  }

  /** Ends the query, and starts again with an empty database. */
  restart(): void {
    this.#replace("stopped");
  }

  /** Does what `--check` does. The result is null if a later check has overtaken this one. */
  check(files: readonly SourceFile[], program: string): Promise<Checked | null> {
    return this.#checker.check(files, program);
  }

  catalogue(): Promise<Catalogue> {
    return this.#checker.catalogue;
  }

  close(): void {
    this.#connection.close();
    this.#checker.close();
  }

  #open(): Connection {
    return this.#connect((response) => {
      this.#receive(response);
    });
  }

  #receive(response: Response): void {
    if (response.kind === "trap") {
      const text = `error: ${response.reason}\nA new engine has been started, with an empty database.\n`;
      this.#runs[0]?.listener({ kind: "message", severity: "error", chunks: [{ text, styles: [] }] });
      this.#replace("crashed");
    } else if (response.kind === "done") {
      this.#finish(response);
    } else if (response.kind !== "checked" && response.kind !== "catalogue") {
      this.#runs[0]?.listener(response);
    }
  }

  #replace(outcome: "stopped" | "crashed"): void {
    this.#connection.close();
    this.#connection = this.#open();
    this.#finish({ kind: "done", outcome, inferences: 0, prompt: "?- " });
  }

  #finish(done: QueryEvent): void {
    const [run, next] = [this.#runs.shift(), this.#runs[0]];
    if (next) this.#connection.send({ kind: "query", query: next.query });
    if (this.#runs.length > 1) this.stop();
    run?.listener(done);
  }
}

interface Check {
  readonly request: Request;
  readonly resolve: (checked: Checked | null) => void;
}

class Checker {
  readonly catalogue: Promise<Catalogue>;
  #connection: Connection;
  #running: Check | undefined;
  #waiting: Check | undefined;

  constructor(connect: Connect) {
    let deliver: (catalogue: Catalogue) => void;
    this.catalogue = new Promise((resolve) => (deliver = resolve));
    const receive = (response: Response): void => {
      if (response.kind === "catalogue") deliver(response.catalogue);
      if (response.kind === "checked") this.#finish(response.checked);
      if (response.kind === "trap") {
        this.#connection.close();
        this.#connection = connect(receive);
        this.#finish(null);
      }
    };
    this.#connection = connect(receive);
    this.#connection.send({ kind: "catalogue" });
  }

  check(files: readonly SourceFile[], program: string): Promise<Checked | null> {
    return new Promise((resolve) => {
      this.#waiting?.resolve(null);
      this.#waiting = { request: { kind: "check", files, program }, resolve };
      if (!this.#running) this.#finish(null);
    });
  }

  close(): void {
    this.#connection.close();
  }

  #finish(checked: Checked | null): void {
    this.#running?.resolve(checked);
    [this.#running, this.#waiting] = [this.#waiting, undefined];
    if (this.#running) this.#connection.send(this.#running.request);
  }
}
