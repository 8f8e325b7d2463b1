// Records in the browser's local storage, whose format is in docs/browser.md.
//
// Each file and each query is a record of its own, so tabs do not write over each other's work, and one damaged record
// spoils no other. A record that cannot be read, as one from a later version cannot, is never changed or removed.

const PREFIX = "hornlet/";
const VERSION = 1;

export type Fields = Readonly<Record<string, unknown>>;

/** Gives the value in a record's fields, or nothing if they are not those of its kind. */
export type Parse<Value> = (fields: Fields) => Value | undefined;

export interface Health {
  /** Why some record has not been written. */
  readonly failure: "refused" | "full" | undefined;
  /** The text of each record that cannot be read, by its key. */
  readonly unreadable: ReadonlyMap<string, string>;
}

/** The records of one kind, by name. */
export interface Shelf<Value> {
  names(): string[];
  read(name: string): Value | undefined;
  isUnreadable(name: string): boolean;
  /** Says whether the record was written. */
  write(name: string, value: Value): boolean;
  remove(name: string): void;
  /** Says that a write which failed is no longer wanted. */
  abandon(name: string): void;
  /** Tells of each record that another tab changes. The name is null if the whole storage has been cleared. */
  watch(listener: (name: string | null) => void): void;
}

export class Store {
  readonly #report: (health: Health) => void;
  readonly #storage = openStorage();
  readonly #unwritten = new Set<string>();
  readonly #unreadable = new Map<string, string>();
  #failure: Health["failure"] = this.#storage ? undefined : "refused";

  /** `report` is called whenever the health changes. */
  constructor(report: (health: Health) => void) {
    this.#report = report;
    this.#tell();
  }

  shelf<Value extends object>(kind: string, parse: Parse<Value>): Shelf<Value> {
    const prefix = `${PREFIX}${kind}/`;
    const isUnreadable = (name: string): boolean =>
      this.#read(prefix + name, parse) === undefined && this.#unreadable.has(prefix + name);
    return {
      names: () =>
        Object.keys(this.#storage ?? {}).filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length)),
      read: (name) => this.#read(prefix + name, parse),
      isUnreadable,
      write: (name, value) => !isUnreadable(name) && this.#write(prefix + name, value),
      remove: (name) => {
        if (!isUnreadable(name)) this.#storage?.removeItem(prefix + name);
        this.#settle(prefix + name);
      },
      abandon: (name) => this.#settle(prefix + name),
      watch: (listener) => {
        addEventListener("storage", ({ key }) => {
          if (key === null || key.startsWith(prefix)) listener(key?.slice(prefix.length) ?? null);
        });
      },
    };
  }

  #read<Value>(key: string, parse: Parse<Value>): Value | undefined {
    const text = this.#storage?.getItem(key) ?? null;
    const fields = text === null ? undefined : fieldsOf(text);
    const value = fields?.version === VERSION ? parse(fields) : undefined;
    const before = this.#unreadable.size;
    if (text !== null && value === undefined) this.#unreadable.set(key, text);
    else this.#unreadable.delete(key);
    if (this.#unreadable.size !== before) this.#tell();
    return value;
  }

  #write(key: string, value: object): boolean {
    if (!this.#storage) return false;
    try {
      this.#storage.setItem(key, JSON.stringify({ version: VERSION, ...value }));
    } catch (error) {
      this.#unwritten.add(key);
      this.#fail(error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "refused");
      return false;
    }
    this.#settle(key);
    return true;
  }

  /** Notes that nothing waits to be written under a key. */
  #settle(key: string): void {
    if (this.#unwritten.delete(key) && this.#unwritten.size === 0) this.#fail(undefined);
  }

  #fail(failure: Health["failure"]): void {
    if (failure === this.#failure) return;
    this.#failure = failure;
    this.#tell();
  }

  #tell(): void {
    this.#report({ failure: this.#failure, unreadable: this.#unreadable });
  }
}

/** The fields of a JSON object, if that is what the text is. */
export function fieldsOf(json: string): Fields | undefined {
  try {
    const value: unknown = JSON.parse(json);
    return typeof value === "object" && value !== null ? (value as Fields) : undefined;
  } catch {
    return undefined;
  }
}

function openStorage(): Storage | null {
  try {
    return localStorage;
  } catch {
    return null;
  }
}
