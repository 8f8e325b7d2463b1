// What the benchmark needs of a Prolog in a page.

import type { SourceFile } from "../src/engine/protocol.ts";

export interface Job {
  readonly files: readonly SourceFile[];
  readonly program: string;
  readonly goal: string;
  /** Whether `started` matters, so that the Prolog must be ready by then. */
  readonly isTimedAlone: boolean;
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
