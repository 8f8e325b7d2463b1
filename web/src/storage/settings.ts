// How the page was left: each setting is a record of its own, and the last tab to change it wins.

import type { Shelf, Store } from "./store.ts";

export type Setting = "file" | "query" | "theme" | "size" | "split";

export class Settings {
  readonly #shelf: Shelf<{ value: string }>;
  readonly #values = new Map<Setting, string>();
  readonly #unstored = new Map<Setting, string>();

  constructor(store: Store) {
    this.#shelf = store.shelf("setting", ({ value }) => (typeof value === "string" ? { value } : undefined));
  }

  get(name: Setting): string | undefined {
    return this.#values.get(name) ?? this.#shelf.read(name)?.value;
  }

  set(name: Setting, value: string): void {
    if (this.#values.get(name) === value) return;
    this.#values.set(name, value);
    this.#unstored.set(name, value);
    this.store();
  }

  /** Writes what has yet to be written. */
  store(): void {
    for (const [name, value] of this.#unstored) {
      if (this.#shelf.write(name, { value })) this.#unstored.delete(name);
    }
  }
}
