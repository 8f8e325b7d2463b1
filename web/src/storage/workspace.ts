// The open files. Each edit is stored as it is made, and the edits of other tabs are taken in as they arrive.

import type { SourceFile } from "../engine/protocol.ts";
import { numbered } from "./names.ts";
import type { Fields, Shelf, Store } from "./store.ts";

/** It stays the same object when it is edited or renamed. */
export interface OpenFile extends SourceFile {
  /** A bundled program becomes one of the user's files when it is first edited. */
  readonly isBundled: boolean;
}

interface FileRecord {
  readonly text: string;
  readonly created: number;
  readonly edited?: number;
  /** The `edited` of the last record that the tab which wrote this one had taken in. */
  readonly base?: number;
}

interface Held {
  name: string;
  text: string;
  isBundled: boolean;
  created: number;
  /** The text that was in storage when this tab last looked. */
  stored?: string;
  /** When this tab stored that text, if it was this tab. */
  edited?: number;
  base?: number;
}

/** What is shown when nothing else is open. */
export const FIRST_PROGRAM = "jugs.pro";

export class Workspace {
  readonly #shelf: Shelf<FileRecord>;
  readonly #bundled: ReadonlyMap<string, string>;
  readonly #say: (text: string) => void;
  readonly #listeners: (() => void)[] = [];
  #open: Held[] = [];
  #current: Held | undefined;

  constructor(store: Store, bundled: readonly SourceFile[], say: (text: string) => void) {
    this.#shelf = store.shelf("file", parse);
    this.#bundled = new Map(bundled.map(({ name, text }) => [name, text]));
    this.#say = say;
    for (const name of this.#shelf.names()) this.#takeIn(name);
    this.#open.sort((one, other) => one.created - other.created);
    this.#shelf.watch((name) => {
      if (name !== null) this.#takeIn(name);
      else for (const file of this.#open) file.stored = undefined;
      this.#changed();
    });
  }

  get open(): readonly OpenFile[] {
    return this.#open;
  }

  get current(): OpenFile {
    if (!this.#current || !this.#open.includes(this.#current)) {
      this.#current = this.#open[0] ?? this.#hold(FIRST_PROGRAM, this.#bundled.get(FIRST_PROGRAM) ?? "", true);
    }
    return this.#current;
  }

  /** The user's own files, as they are now. */
  get files(): SourceFile[] {
    return this.#open.filter((file) => !file.isBundled).map(({ name, text }) => ({ name, text }));
  }

  get isStored(): boolean {
    return !this.#open.some(isUnstored);
  }

  watch(listener: () => void): void {
    this.#listeners.push(listener);
  }

  /** The text of the user's file of this name, or else of the bundled program. */
  text(name: string): string | undefined {
    return this.#find(name)?.text ?? this.#bundled.get(name);
  }

  /** Whether giving a file this name would overwrite another. */
  isTaken(name: string): boolean {
    const isStored = this.#shelf.read(name) !== undefined || this.#shelf.isUnreadable(name);
    return isStored || this.#find(name)?.isBundled === false;
  }

  /** The first name like this one that neither overwrites a file nor hides a bundled program. */
  freeName(name: string): string {
    for (let number = 1; ; number++) {
      const candidate = numbered(name, number);
      if (!this.isTaken(candidate) && !this.#bundled.has(candidate)) return candidate;
    }
  }

  /** Makes a file or a bundled program the current one, and says whether there is one of that name. */
  show(name: string): boolean {
    const text = this.text(name);
    if (text === undefined) return false;
    this.#current = this.#find(name) ?? this.#hold(name, text, true);
    this.#changed();
    return true;
  }

  /** Adds a file and shows it. It gets another name if this one is taken. */
  add(name: string, text: string): OpenFile {
    const free = this.isTaken(name) ? this.freeName(name) : name;
    this.#drop(this.#find(free));
    this.#current = this.#hold(free, text, false);
    this.#changed();
    return this.#current;
  }

  edit(file: OpenFile, text: string): void {
    const held = this.#find(file.name);
    if (!held) return;
    held.text = text;
    held.isBundled = false;
    this.#changed();
  }

  /** Says whether it could be done. A stored file keeps its name unless it can be stored under the new one. */
  rename(file: OpenFile, name: string): boolean {
    const held = this.#find(file.name);
    if (!held || this.isTaken(name)) return false;
    const isWritten = this.#write(name, held);
    if (!isWritten && held.stored !== undefined) {
      this.#shelf.abandon(name);
      return false;
    }
    this.#unstore(held);
    this.#drop(this.#find(name));
    Object.assign(held, { name, isBundled: false, stored: isWritten ? held.text : undefined });
    this.#changed();
    return true;
  }

  remove(file: OpenFile): void {
    const held = this.#find(file.name);
    if (!held) return;
    this.#unstore(held);
    this.#drop(held);
    this.#changed();
  }

  #find(name: string): Held | undefined {
    return this.#open.find((file) => file.name === name);
  }

  #hold(name: string, text: string, isBundled: boolean): Held {
    const created = Math.max(Date.now(), (this.#open.at(-1)?.created ?? 0) + 1);
    const held = { name, text, isBundled, created };
    this.#open.push(held);
    return held;
  }

  #drop(held: Held | undefined): void {
    const index = this.#open.findIndex((file) => file === held);
    if (index < 0) return;
    this.#open.splice(index, 1);
    if (held === this.#current) this.#current = this.#open[index] ?? this.#open.at(-1);
  }

  /** Removes a file's record, unless another tab has changed it since this one looked. */
  #unstore(held: Held): void {
    if (this.#shelf.read(held.name)?.text === held.stored) this.#shelf.remove(held.name);
  }

  /** Follows what is stored under a name, unless this tab has edits to it that are not stored. */
  #takeIn(name: string): void {
    const [record, held] = [this.#shelf.read(name), this.#find(name)];
    if (held && isUnstored(held)) return;
    if (held?.edited !== undefined && record && (record.base ?? Infinity) < held.edited) {
      // Storage has no locks. This is either this tab's own record, or that of a tab which wrote over it unawares.
      if (record.text !== held.text) held.stored = undefined;
    } else if (record) {
      const { text, created, edited: base } = record;
      const file = held ?? this.#hold(name, text, false);
      Object.assign(file, { text, created, base, edited: undefined, isBundled: false, stored: text });
    } else if (held?.isBundled === false && !this.#shelf.isUnreadable(name)) {
      this.#drop(held);
    }
  }

  #store(held: Held): void {
    const { name } = held;
    const theirs = this.#shelf.read(name)?.text;
    const isUnreadable = this.#shelf.isUnreadable(name);
    if (isUnreadable || (theirs !== undefined && theirs !== held.stored && theirs !== held.text)) {
      Object.assign(held, { name: this.freeName(name), stored: undefined });
      this.#shelf.abandon(name);
      this.#takeIn(name);
      const reason = isUnreadable ? "is stored in a form that this page cannot read" : "was changed in another tab";
      this.#say(`${name} ${reason}, so the text that you are editing is now ${held.name}.`);
    }
    if (this.#write(held.name, held)) held.stored = held.text;
  }

  #write(name: string, held: Held): boolean {
    const { text, created, base = 0 } = held;
    const edited = Math.max(Date.now(), (held.edited ?? base) + 1);
    const isWritten = this.#shelf.write(name, { text, created, edited, base });
    if (isWritten) held.edited = edited;
    return isWritten;
  }

  #changed(): void {
    for (const held of this.#open) {
      if (isUnstored(held)) this.#store(held);
      else this.#shelf.abandon(held.name);
    }
    for (const listener of this.#listeners) listener();
  }
}

function isUnstored(held: Held): boolean {
  return !held.isBundled && held.text !== held.stored;
}

function parse({ text, created, edited, base }: Fields): FileRecord | undefined {
  if (typeof text !== "string" || typeof created !== "number") return undefined;
  return typeof edited === "number" && typeof base === "number" ? { text, created, edited, base } : { text, created };
}

/** A text with the editor's line ends, so that an offset means the same to it and to the engine. */
export function withPlainLineEnds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}
