// What the benchmark needs of a Prolog in a page.

import type { SourceFile } from "../src/engine/protocol.ts";

export interface Job {
  readonly files: readonly SourceFile[];
  readonly program: string;
  readonly goal: string;
}

/** Readings of the page's clock, which starts at navigation, and what the goal printed. */
export interface Result {
  readonly started: number;
  readonly ended: number;
  readonly output: string;
}

declare global {
  /** The Prolog starts with its page. */
  var ready: Promise<unknown>;
  /** Times the Prolog as it loads the program and runs the goal. */
  var perform: (job: Job) => Promise<Result>;
}
