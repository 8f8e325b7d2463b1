// The queries that have been run, in this tab and in others.

import type { Fields, Shelf, Store } from "./store.ts";

const MOST = 500;

interface QueryRecord {
  readonly text: string;
  readonly time: number;
}

export class History {
  readonly #shelf: Shelf<QueryRecord>;
  readonly #unstored = new Map<string, QueryRecord>();

  constructor(store: Store) {
    this.#shelf = store.shelf("query", parse);
  }

  /** The latest comes first. */
  get queries(): string[] {
    return this.#records().map(([, { text }]) => text);
  }

  add(text: string): void {
    const records = this.#records();
    const latest = records[0]?.[1];
    if (latest?.text === text) return;
    for (const [name] of records.slice(MOST - 1)) {
      this.#unstored.delete(name);
      this.#shelf.remove(name);
    }
    const time = Math.max(Date.now(), (latest?.time ?? 0) + 1);
    this.#unstored.set(`${time}-${Math.random().toString(36).slice(2, 8)}`, { text, time });
    this.store();
  }

  /** Writes what has yet to be written. */
  store(): void {
    for (const [name, record] of this.#unstored) {
      if (!this.#shelf.write(name, record)) return;
      this.#unstored.delete(name);
    }
  }

  #records(): [string, QueryRecord][] {
    const records = [...this.#unstored];
    for (const name of this.#shelf.names()) {
      const record = this.#shelf.read(name);
      if (record) records.push([name, record]);
    }
    return records.sort(([, one], [, other]) => other.time - one.time);
  }
}

function parse({ text, time }: Fields): QueryRecord | undefined {
  return typeof text === "string" && typeof time === "number" ? { text, time } : undefined;
}
