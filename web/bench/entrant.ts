// What the benchmark needs of a Prolog in a page.

import type { SourceFile } from "../src/engine/protocol.ts";

export interface Job {
  readonly files: readonly SourceFile[];
  readonly program: string;
  readonly goal: string;
  /** The milliseconds for which the Prolog is left idle first, as it is while a user types. */
  readonly pause?: number;
}

/** Readings of the page's clock, which starts at navigation, and what the goal printed. */
export interface Result {
  readonly started: number;
  readonly ended: number;
  readonly output: string;
}

declare global {
  /** Starts the Prolog, and then times it as it loads the program and runs the goal. */
  var perform: (job: Job) => Promise<Result>;
}
