// The bar above the query box, with the buttons and keys for whatever the query is waiting for.

import { button, element, part } from "../dom.ts";
import type { AnswerKey, TracerKey } from "../engine/protocol.ts";

export type Mode = "idle" | "running" | "answer" | "abbreviated" | "tracer" | "line" | "key";

type Choice<Key> = readonly [label: string, key: Key, meaning: string];

const ANSWER: readonly Choice<AnswerKey>[] = [
  ["Next", ";", "Find the next answer"],
  ["All", "a", "Find all the other answers"],
  ["Trace next", "t", "Look for the next answer in the tracer"],
];

const TRACER: readonly Choice<TracerKey>[] = [
  ["Creep", "c", "Go to the next port. Enter and space do this too."],
  ["Skip", "s", "Go to the end of this goal"],
  ["Up", "u", "Go to the end of its caller"],
  ["Leap", "l", "Go to the next spy point"],
  ["Retry", "r", "Start this goal again"],
  ["Fail", "f", "Make this goal fail"],
  ["No debug", "n", "Go on without the tracer"],
];

const CHOICES: Partial<Record<Mode, readonly Choice<string>[]>> = {
  answer: ANSWER,
  abbreviated: [...ANSWER, ["In full", "w", "Print this answer in full"]],
  tracer: TRACER,
};

const STATUS: Record<Mode, string> = {
  idle: "",
  running: "Running…",
  answer: "There may be more answers.",
  abbreviated: "There may be more answers.",
  tracer: "",
  line: "Type your reply, and press Enter.",
  key: "Press a key.",
};

export interface Actions {
  key(key: string): void;
  endInput(): void;
}

export class Controls {
  readonly element = part("controls", HTMLElement);
  readonly #buttons = part("choices", HTMLElement);
  readonly #status = part("status", HTMLElement);
  readonly #actions: Actions;
  #mode: Mode = "idle";

  constructor(actions: Actions) {
    this.#actions = actions;
    this.element.addEventListener("keydown", (event) => {
      const { key, target, ctrlKey, metaKey, altKey } = event;
      const pressesButton = target !== this.element && (key === "Enter" || key === " ");
      if (!CHOICES[this.#mode] || pressesButton || ctrlKey || metaKey || altKey) return;
      if (key.length > 1 && key !== "Enter") return;
      event.preventDefault();
      actions.key(key === "Enter" ? "\n" : key);
    });
  }

  /** The buttons stay as they are until the mode changes, and so keep the focus from one step to the next. */
  show(mode: Mode): void {
    this.status = STATUS[mode];
    if (mode === this.#mode) return;
    this.#mode = this.element.dataset.mode = mode;
    this.element.ariaLabel = mode === "tracer" ? "Tracer" : "The running query";
    const buttons = (CHOICES[mode] ?? []).map(([label, key, title]) => {
      const made = button(label, () => this.#actions.key(key), { title, "aria-keyshortcuts": key });
      // At an answer the focus is in the query box, where a letter starts the next query.
      if (mode === "tracer" || key === ";") made.append(element("kbd", { "aria-hidden": "true" }, key));
      return made;
    });
    if (mode === "line") buttons.push(button("End input", () => this.#actions.endInput(), { title: "Ctrl-D" }));
    this.#buttons.replaceChildren(...buttons);
  }

  set status(text: string) {
    this.#status.textContent = text;
  }
}
