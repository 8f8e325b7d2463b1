// The box in which a program is answered, at the end of what it has printed.
//
// It stays while the program works between two questions, and lines that are typed or pasted ahead are used in order.

import { element } from "../dom.ts";

export class Reply {
  readonly element: HTMLTextAreaElement = element("textarea", {
    class: "reply", rows: "1", wrap: "off", "aria-label": "Input for the program", enterkeyhint: "send",
    autocapitalize: "off", autocomplete: "off", autocorrect: "off", spellcheck: "false",
  });
  readonly #ahead: (string | null)[] = [];
  #takeLine: ((line: string | null) => void) | undefined;
  #takeKey: ((key: string) => void) | undefined;

  constructor() {
    const box = this.element;
    box.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing) box.value += "\n";
      else if (event.key === "d" && event.ctrlKey) this.end();
      else return;
      event.preventDefault();
      this.#deliver();
    });
    box.addEventListener("input", () => this.#deliver());
  }

  /** Waits for a line. Null is the end of the input. */
  line(take: (line: string | null) => void): void {
    this.#takeLine = take;
    this.#deliver();
  }

  key(take: (key: string) => void): void {
    this.#takeKey = take;
    this.#deliver();
  }

  /** Ends the input, after any line that has been begun. */
  end(): void {
    if (this.element.value !== "") this.#ahead.push(this.element.value);
    this.element.value = "";
    this.#ahead.push(null);
    this.#deliver();
  }

  #deliver(): void {
    const [box, takeLine, takeKey] = [this.element, this.#takeLine, this.#takeKey];
    const [key] = box.value;
    if (takeKey && key !== undefined) {
      box.value = box.value.slice(key.length);
      this.#takeKey = undefined;
      takeKey(key);
    }
    const lines = box.value.split("\n");
    if (lines.length > 1) {
      box.value = lines.pop() ?? "";
      for (const line of lines) this.#ahead.push(line);
    }
    if (takeLine && this.#ahead.length > 0) {
      this.#takeLine = undefined;
      takeLine(this.#ahead.shift() ?? null);
    }
  }
}
