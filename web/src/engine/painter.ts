// Turns a terminal's text into chunks: its colours become styles, and `family.pl:12` becomes a place.

import type { Chunk, Query, Style } from "./protocol.ts";

const EFFECTS: Partial<Record<number, Style>> = { 1: "bold", 2: "dim", 3: "italic", 4: "underline" };
const COLOURS: readonly Style[] = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];
// eslint-disable-next-line no-control-regex -- This is what starts a terminal's commands.
const COMMAND = /\x1b\[([\d;?]*)([A-Za-z])/;

export class Painter {
  bundled: readonly string[] = [];
  /** Each name by which a file may be called, and its whole name. */
  #files = new Map<string, string>();
  #places: RegExp | undefined;
  #query: Query | undefined;
  /** The styles that each stream has left in force. */
  readonly #styles = new Map<string, readonly Style[]>();

  begin(query: Query): void {
    [this.#query, this.#places] = [query, undefined];
    this.#styles.clear();
  }

  paint(stream: string, text: string): Chunk[] {
    const [parts, chunks] = [text.split(COMMAND), [] as Chunk[]];
    let styles = this.#styles.get(stream) ?? [];
    for (let at = 0; at < parts.length; at += 3) {
      const [plain = "", codes = "", command] = parts.slice(at, at + 3);
      this.#link(plain, styles, chunks);
      if (command === "m") styles = restyle(styles, codes.split(";").map(Number));
    }
    this.#styles.set(stream, styles);
    return chunks;
  }

  #link(text: string, styles: readonly Style[], chunks: Chunk[]): void {
    let end = 0;
    for (const match of text.matchAll((this.#places ??= this.#findNames()))) {
      const [whole, name = "", line, column] = match;
      const place = { file: this.#files.get(name) ?? name, line: Number(line), ...(column && { column: Number(column) }) };
      if (match.index > end) chunks.push({ text: text.slice(end, match.index), styles });
      chunks.push({ text: whole, styles, place });
      end = match.index + whole.length;
    }
    if (text.length > end) chunks.push({ text: text.slice(end), styles });
  }

  /** A trace leaves out a file's folder, so a bare name is taken to be beside the program if it can be. */
  #findNames(): RegExp {
    const own = this.#query?.files.map((file) => file.name) ?? [];
    const folder = (name = ""): string => name.slice(0, name.lastIndexOf("/") + 1);
    const bare = (name: string): [string, string] => [name.slice(folder(name).length), name];
    const beside = own.filter((name) => folder(name) === folder(this.#query?.program));
    const whole = [...this.bundled, ...own].map((name): [string, string] => [name, name]);
    this.#files = new Map([...own.map(bare), ...whole, ...beside.map(bare)]);
    const names = [...this.#files.keys()].map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    return new RegExp(`(?<![\\w-])(${names.join("|")}):(\\d+)(?::(\\d+))?`, "g");
  }
}

function restyle(styles: readonly Style[], codes: number[]): readonly Style[] {
  for (let code = codes.shift(); code !== undefined; code = codes.shift()) {
    const [effect, ended, colour] = [EFFECTS[code], EFFECTS[code - 20], COLOURS[(code % 60) - 30]];
    if (code === 0) styles = [];
    else if (effect) styles = [...styles.filter((style) => style !== effect), effect];
    else if (ended) styles = styles.filter((style) => style !== ended && (code !== 22 || style !== "bold"));
    // A colour by number, or by its red, green and blue, has no style.
    else if (code === 38 || code === 48) codes.splice(0, codes[0] === 5 ? 2 : 4);
    else if (colour ?? code === 39) styles = [...styles.filter((it) => !COLOURS.includes(it)), ...(colour ? [colour] : [])];
  }
  return styles;
}
