// What the engine sends, made fit for the page: gathered into few events, cut if it is endless, and styled.

import { Painter } from "./painter.ts";
import type { Channel, Query, Severity } from "./protocol.ts";
import type { Response } from "./wire.ts";

type Words = { kind: "text"; channel: Channel } | { kind: "message"; severity: Severity };

/** A `Response` as Rust sends it. Its text or its file is in the bytes that follow. */
export type Frame =
  | Words
  | { kind: "file"; name: string }
  | { kind: "bundled"; names: string[] }
  | Exclude<Response, { kind: "text" | "message" | "file" }>;

/** The weight that a query may show before it next waits, and how many of its last characters if it goes past that. */
const HEAD = 700_000;
const TAIL = 4_000;
/** A character weighs one. These cost a page more to show: an event, and a new line or a change of style. */
const OVERHEAD = 100;
const BREAK = 40;

/** The length of the longest start of a text that fits in some room, and the room that is left. */
function fit(text: string, room: number): [length: number, left: number] {
  let length = 0;
  for (; length < text.length && room > 0; length++) room -= text[length] === "\n" || text[length] === "\x1b" ? 1 + BREAK : 1;
  return [length, room];
}

export class Output {
  readonly #respond: (response: Response) => void;
  readonly #painter = new Painter();
  /** What has not been sent. Once there is no room, this is the tail. */
  #pieces: { readonly words: Words; text: string }[] = [];
  #room = HEAD;
  #isCut = false;

  constructor(respond: (response: Response) => void) {
    this.#respond = respond;
  }

  begin(query: Query): void {
    this.#painter.begin(query);
  }

  add(frame: Frame, bytes: Uint8Array<ArrayBuffer>): void {
    if (frame.kind === "text" || frame.kind === "message") {
      this.#write(frame, new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes));
    } else if (frame.kind === "bundled") {
      this.#painter.bundled = frame.names;
    } else if (frame.kind === "progress") {
      this.#respond(frame);
    } else {
      [this.#room, this.#isCut] = [HEAD, false];
      this.flush();
      this.#respond(frame.kind === "file" ? { ...frame, bytes: bytes.slice() } : frame);
    }
  }

  flush(): void {
    if (this.#isCut) return;
    for (const { words, text } of this.#pieces.splice(0)) {
      this.#respond({ ...words, chunks: this.#painter.paint(words.kind === "text" ? words.channel : "message", text) });
    }
  }

  #write(words: Words, text: string): void {
    const [length, left] = fit(text, this.#room);
    this.#room = left - OVERHEAD;
    if (!this.#isCut && length < text.length) {
      // A cut inside a line might split a change of style.
      const head = text.slice(0, length).replace(/\n.{0,200}$/, "");
      const notice = "\n% There is too much output, so only the end of the rest will be shown.\n";
      this.#pieces.push({ words, text: head }, { words: { kind: "text", channel: "note" }, text: notice });
      this.flush();
      [this.#isCut, text] = [true, text.slice(head.length)];
    }
    const last = this.#pieces.at(-1);
    if (last?.words.kind === "text" && words.kind === "text" && last.words.channel === words.channel) last.text += text;
    else this.#pieces.push({ words, text });
    if (this.#isCut) this.#trim();
  }

  #trim(): void {
    let room = TAIL;
    const start = this.#pieces.findLastIndex((piece) => (room -= piece.text.length + OVERHEAD) < 0);
    this.#pieces.splice(0, start);
    const [first] = this.#pieces;
    if (first && first.text.length > TAIL) first.text = first.text.slice(-TAIL).replace(/^.{0,200}\n/, "");
  }
}
