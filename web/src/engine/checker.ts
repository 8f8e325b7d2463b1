// The worker that serves the editor, one request at a time.

import type { Catalogue, Checked, Decoded, SourceFile } from "./protocol.ts";
import type { Connect, Connection, Request, Response } from "./wire.ts";

interface Job {
  readonly request: Request;
  readonly resolve: (response: Response | null) => void;
}

export class Checker {
  readonly #connect: Connect;
  #connection: Connection | undefined;
  /** The first has been sent. */
  readonly #jobs: Job[] = [];

  constructor(connect: Connect) {
    this.#connect = connect;
  }

  async catalogue(): Promise<Catalogue> {
    const response = await this.#ask({ kind: "catalogue" });
    if (response?.kind === "catalogue") return response.catalogue;
    throw new Error(reason(response));
  }

  async check(files: readonly SourceFile[], program: string): Promise<Checked | null> {
    const overtaken = this.#jobs.findIndex((job, position) => position > 0 && job.request.kind === "check");
    if (overtaken > 0) this.#jobs.splice(overtaken, 1)[0]?.resolve(null);
    const response = await this.#ask({ kind: "check", files, program });
    return response?.kind === "checked" ? response.checked : null;
  }

  async decode(name: string, bytes: Uint8Array): Promise<Decoded> {
    const response = await this.#ask({ kind: "decode", name, bytes });
    if (response?.kind === "decoded") return response.decoded;
    return { text: null, messages: [`${name} could not be read: ${reason(response)}`] };
  }

  close(): void {
    this.#connection?.close();
    this.#connection = undefined;
  }

  #ask(request: Request): Promise<Response | null> {
    return new Promise((resolve) => {
      if (this.#jobs.push({ request, resolve }) === 1) this.#send(request);
    });
  }

  #send(request: Request): void {
    this.#connection ??= this.#connect((response) => {
      // An engine reports this of its own accord as it starts.
      if (response.kind === "progress") return;
      if (response.kind === "trap") this.close();
      this.#jobs.shift()?.resolve(response);
      if (this.#jobs[0]) this.#send(this.#jobs[0].request);
    });
    this.#connection.send(request);
  }
}

function reason(response: Response | null): string {
  return response?.kind === "trap" ? response.reason : "the engine gave no answer";
}
