// One query in the transcript: its text, what it printed, the files that it wrote, and what can be asked next.

import { button, download, element } from "../dom.ts";
import type { Outcome, Place } from "../engine/protocol.ts";
import { inBytes } from "../words.ts";
import { Output } from "./output.ts";
import { picture } from "./picture.ts";

/** Later pictures can only be downloaded. */
const MOST_PICTURES = 12;
const MOST_FILES = 500;

export class Entry {
  readonly element: HTMLElement;
  readonly output: Output;
  /** Holds the output, and after it the box for a reply. */
  readonly text: HTMLElement;
  readonly #written = element("div", { class: "written" });
  readonly #files = new Map<string, HTMLElement>();
  #pictures = 0;
  #hasTooManyFiles = false;

  constructor(prompt: string, query: string, goTo: (place: Place) => void) {
    this.output = new Output(goTo);
    this.text = element("div", { class: "text" }, this.output.element);
    const heading = element("h3", {}, element("span", { class: "dim" }, prompt), query);
    this.element = element("article", { class: "entry" }, heading, this.text, this.#written);
  }

  /** How many characters fit on a line, leaving room for the margins of a message. */
  get columns(): number {
    const ruler = this.text.appendChild(element("span", {}, "0".repeat(10)));
    const columns = Math.floor(this.text.clientWidth / (ruler.getBoundingClientRect().width / 10)) - 2;
    ruler.remove();
    return columns >= 20 ? columns : 20;
  }

  addFile(name: string, bytes: Uint8Array<ArrayBuffer>): void {
    const earlier = this.#files.get(name);
    if (!earlier && this.#files.size === MOST_FILES) {
      if (!this.#hasTooManyFiles) this.#written.append(element("p", {}, `Only the first ${MOST_FILES} files are listed.`));
      this.#hasTooManyFiles = true;
      return;
    }
    const isPicture = earlier ? earlier.matches("figure") : /\.svg$/i.test(name) && this.#pictures++ < MOST_PICTURES;
    const shown = isPicture
      ? picture(name, bytes)
      : button(`Download ${name} (${inBytes(bytes.length)})`, () => download(name, bytes));
    if (earlier) earlier.replaceWith(shown);
    else this.#written.append(shown);
    this.#files.set(name, shown);
  }

  finish(outcome: Outcome, summary: string, offers: readonly HTMLElement[]): void {
    this.output.finish();
    this.element.dataset.outcome = outcome;
    this.element.append(
      element("footer", {}, element("span", { "aria-live": "off" }, ...offers), element("small", {}, summary)),
    );
  }
}
