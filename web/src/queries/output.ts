// What one query has printed. Of a great deal, the start and the latest part are kept.
//
// Text goes into blocks of a few thousand characters, so that the browser lays out only the new ones.

import { button, element } from "../dom.ts";
import type { Channel, Chunk, Place, Severity } from "../engine/protocol.ts";
import { counted } from "../words.ts";

// Sizes are weights, which follow the cost of layout: one for a character, and more for a line, for a change of style,
// and for a character such as an emoji, which may need another font.
const LINE = 40;
const SPAN = 20;
const WIDE = 40;
const BLOCK = 4_000;
/** A block ends with a line, unless the line is longer than this. */
const LONGEST = 20_000;
const HEAD = 400_000;
const TAIL = 50_000;

interface Block {
  readonly element: HTMLElement;
  characters: number;
  weight: number;
}

export class Output {
  readonly element = element("span");
  readonly #goTo: (place: Place) => void;
  readonly #gap = element("span", { class: "block gap" });
  readonly #tail: Block[] = [];
  #open: Block | undefined;
  #headWeight = 0;
  #tailWeight = 0;
  #omitted = 0;
  #isAtLineStart = true;

  constructor(goTo: (place: Place) => void) {
    this.#goTo = goTo;
  }

  get weight(): number {
    return this.#headWeight + this.#tailWeight;
  }

  endLine(): void {
    if (!this.#isAtLineStart) this.write("note", [{ text: "\n", styles: [] }]);
  }

  /** Removes the empty line with which a terminal parts one query from the next. */
  finish(): void {
    const last = this.element.lastElementChild?.lastElementChild;
    if (!last?.matches(".from-answer")) return;
    if (last.textContent === "\n" && (last.previousSibling?.textContent ?? "\n").endsWith("\n")) last.remove();
    else last.textContent = last.textContent.replace(/\n\n$/, "\n");
  }

  write(channel: Channel | "typed", chunks: readonly Chunk[]): void {
    for (const chunk of chunks) {
      for (let rest = chunk.text; rest !== ""; ) {
        const block = (this.#open ??= this.#start(element("span")));
        const text = rest.slice(0, fill(block, rest));
        const [made, last] = [this.#styled({ ...chunk, text }, channel), block.element.lastElementChild];
        if (!chunk.place && last?.className === made.className) {
          last.append(text);
        } else {
          block.element.append(made);
          block.weight += SPAN;
        }
        rest = rest.slice(text.length);
        this.#isAtLineStart = text.endsWith("\n");
        if (block.weight >= (this.#isAtLineStart ? BLOCK : LONGEST)) this.#close();
      }
    }
  }

  /** Its words wrap, but the lines that it quotes scroll together, so that each marker stays under its place. */
  message(severity: Severity, chunks: readonly Chunk[]): void {
    this.#close();
    const block = this.#start(element("span", { class: `message ${severity}` }));
    let holder: HTMLElement | undefined;
    for (const line of linesOf(chunks)) {
      const text = line.map((chunk) => chunk.text).join("");
      const kind = /^(\s*\d* \||\.\.\.)/.test(text) ? "block excerpt" : "block";
      if (holder?.className !== kind) holder = block.element.appendChild(element("span", { class: kind }));
      holder.append(...line.map((chunk) => this.#styled(chunk, "")));
      block.characters += text.length;
      block.weight += text.length + LINE + line.length * SPAN;
    }
    this.#open = block;
    this.#close();
  }

  #start(holder: HTMLElement): Block {
    this.element.append(holder);
    return { element: holder, characters: 0, weight: 0 };
  }

  #close(): void {
    const block = this.#open;
    if (!block) return;
    this.#open = undefined;
    this.#isAtLineStart = true;
    block.element.classList.add("block");
    if (this.#headWeight < HEAD) {
      this.#headWeight += block.weight;
      return;
    }
    this.#tail.push(block);
    this.#tailWeight += block.weight;
    for (let oldest; (oldest = this.#tail[0]) && this.#tailWeight - oldest.weight >= TAIL; this.#tail.shift()) {
      this.#tailWeight -= oldest.weight;
      this.#omitted += oldest.characters;
      this.#gap.textContent = `${counted(this.#omitted, "character")} of output are left out here.`;
      if (this.#gap.parentNode) oldest.element.remove();
      else oldest.element.replaceWith(this.#gap);
    }
  }

  #styled({ text, styles, place }: Chunk, channel: string): HTMLElement {
    const classes = [channel && `from-${channel}`, ...styles].join(" ");
    return place ? placeLink(text, place, this.#goTo, classes) : element("span", { class: classes }, text);
  }
}

export function placeLink(text: string, place: Place, goTo: (place: Place) => void, classes = ""): HTMLElement {
  return button(text, () => goTo(place), { class: `place ${classes}`, role: "link" });
}

/** Counts as much of a text into a block as belongs there, and gives the length of that. */
function fill(block: Block, text: string): number {
  let end = 0;
  for (const character of text) {
    end += character.length;
    block.weight += character === "\n" ? LINE : character >= "\u2600" ? WIDE : 1;
    if (block.weight >= (character === "\n" ? BLOCK : LONGEST)) break;
  }
  block.characters += end;
  return end;
}

function linesOf(chunks: readonly Chunk[]): Chunk[][] {
  const lines: Chunk[][] = [[]];
  for (const chunk of chunks) {
    for (const text of chunk.text.split(/(?<=\n)/)) {
      lines.at(-1)?.push({ ...chunk, text });
      if (text.endsWith("\n")) lines.push([]);
    }
  }
  return lines.filter((line) => line.length > 0);
}
