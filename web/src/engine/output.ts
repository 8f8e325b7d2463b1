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

/** How many characters a query may show before it next waits, and how many of its last are shown if it goes past that. */
const HEAD = 1_000_000;
const TAIL = 4_000;
/** What an event counts as, apart from its text. */
const OVERHEAD = 100;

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
    if (!this.#isCut && text.length > this.#room + TAIL) {
      const head = text.slice(0, Math.max(0, this.#room));
      const notice = "\n% There is too much output, so only the end of the rest will be shown.\n";
      this.#pieces.push({ words, text: head }, { words: { kind: "text", channel: "note" }, text: notice });
      this.flush();
      [this.#isCut, text] = [true, text.slice(head.length)];
    }
    const last = this.#pieces.at(-1);
    if (last?.words.kind === "text" && words.kind === "text" && last.words.channel === words.channel) last.text += text;
    else this.#pieces.push({ words, text });
    this.#room -= text.length + OVERHEAD;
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
