// Completion, and help on hover, from the declarations of the engine and of the program.

import {
  acceptCompletion, autocompletion, type CompletionContext, type CompletionResult, completionStatus,
  moveCompletionSelection, selectedCompletionIndex,
} from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import { type Extension, Prec } from "@codemirror/state";
import { type EditorView, hoverTooltip, keymap, type Tooltip, tooltips } from "@codemirror/view";

import { element } from "../dom.ts";
import type { Predicate } from "../engine/protocol.ts";
import { nameOf } from "./language.ts";

const NAMES = new Set((["atom", "functor", "head", "symbol", "control"] as const).map(nameOf));

export class Help {
  readonly #library: readonly Predicate[];
  #byName = new Map<string, Predicate[]>();
  #own = new Set<string>();

  readonly extension: Extension = [
    // Nothing is selected at first, so that Enter after a finished word is still Enter.
    autocompletion({ override: [(context) => this.#complete(context)], selectOnOpen: false, icons: false }),
    Prec.highest(keymap.of([{ key: "Tab", run: takeCompletion }])),
    hoverTooltip((view, position, side) => this.#hover(view, position, side), { hideOnChange: true }),
    tooltips({ parent: document.body }),
  ];

  constructor(library: readonly Predicate[]) {
    this.#library = library;
    this.setProgram([]);
  }

  /** The program's predicates hide those of the library. */
  setProgram(predicates: readonly Predicate[]): void {
    this.#byName = new Map();
    this.#own = new Set(predicates.map(({ name }) => name));
    for (const predicate of [...predicates, ...this.#library]) {
      const others = this.#byName.get(predicate.name) ?? [];
      if (others.every(({ arity }) => arity !== predicate.arity)) this.#byName.set(predicate.name, [...others, predicate]);
    }
  }

  #complete(context: CompletionContext): CompletionResult | null {
    const word = context.matchBefore(/\w*/);
    if (!word || !(context.explicit ? /^([a-z]|$)/ : /^[a-z]../).test(word.text)) return null;
    const token = syntaxTree(context.state).resolveInner(context.pos, -1);
    if (word.text !== "" && (token.from !== word.from || !NAMES.has(token.name))) return null;
    const options = [...this.#byName]
      .filter(([name]) => name.startsWith(word.text) && /^[a-z]\w*$/.test(name))
      .map(([name, predicates]) => ({
        label: name,
        detail: `/${predicates.map(({ arity }) => arity).join(", ")}`,
        info: () => described(predicates),
        boost: this.#own.has(name) ? 10 : 0,
      }));
    return { from: word.from, options, validFor: (text) => text.startsWith(word.text) && /^[a-z]\w*$/.test(text) };
  }

  #hover({ state }: EditorView, position: number, side: -1 | 1): Tooltip | null {
    const { name, from, to } = syntaxTree(state).resolveInner(position, side);
    const predicates = NAMES.has(name) ? this.#byName.get(state.sliceDoc(from, to)) : undefined;
    return predicates ? { pos: from, end: to, above: true, create: () => ({ dom: described(predicates) }) } : null;
  }
}

function takeCompletion(view: EditorView): boolean {
  if (completionStatus(view.state) !== "active") return false;
  if (selectedCompletionIndex(view.state) === null) moveCompletionSelection(true)(view);
  acceptCompletion(view);
  return true;
}

function described(predicates: readonly Predicate[]): HTMLElement {
  const entries = predicates.flatMap(({ modes, help, home }) => [
    element("dt", {}, element("code", {}, modes), " ", element("small", {}, home)),
    element("dd", {}, help),
  ]);
  return element("dl", { class: "help" }, ...entries);
}
