// The box in which a query is typed, with completion and history.

import { defaultKeymap, history as undoHistory, historyKeymap, insertNewline } from "@codemirror/commands";
import { EditorView, keymap, placeholder } from "@codemirror/view";

import { part } from "../dom.ts";
import type { Help } from "../editor/help.ts";
import { prologLanguage } from "../editor/language.ts";
import type { History } from "../storage/history.ts";

export interface Actions {
  submit(): void;
  /** Is offered what is typed into the empty box, and says whether it has taken it. */
  intercept(typed: string): boolean;
  changed(text: string): void;
}

export class QueryBox {
  readonly #view: EditorView;
  readonly #history: History;
  /** While the history is being gone through: what had been typed, and then the queries. */
  #recalled: string[] = [];
  #index = 0;

  constructor(help: Help, history: History, actions: Actions) {
    this.#history = history;
    const submit = (): boolean => {
      if (this.text.trim() !== "") actions.submit();
      else actions.intercept("\n");
      return true;
    };
    this.#view = new EditorView({
      parent: part("query", HTMLElement),
      extensions: [
        prologLanguage,
        help.extension,
        undoHistory(),
        placeholder("Type a query"),
        EditorView.lineWrapping,
        keymap.of([
          { key: "Enter", run: submit, shift: insertNewline },
          // The page runs the query.
          { key: "Mod-Enter", run: () => true },
          { key: "ArrowUp", run: () => this.recall(1) },
          { key: "ArrowDown", run: () => this.recall(-1) },
          ...defaultKeymap, ...historyKeymap,
        ]),
        EditorView.inputHandler.of((_view, _from, _to, typed) => this.text === "" && actions.intercept(typed)),
        EditorView.contentAttributes.of({ "aria-label": "Query", enterkeyhint: "go" }),
        EditorView.updateListener.of(({ docChanged }) => {
          if (docChanged) actions.changed(this.text);
        }),
      ],
    });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  set text(text: string) {
    this.#recalled = [];
    this.#index = 0;
    this.#put(text);
  }

  focus(): void {
    this.#view.focus();
  }

  /** Takes the focus, except on a touch screen, where a keyboard would come up over the answers. */
  offerFocus(): void {
    if (!matchMedia("(pointer: coarse)").matches) this.focus();
  }

  /** Goes back or forward in the history, unless the cursor has a line of the query to move to. */
  recall(step: 1 | -1): boolean {
    const { doc, selection } = this.#view.state;
    const isUntouched = this.#index > 0 && this.text === this.#recalled[this.#index] && selection.main.head === doc.length;
    if (!isUntouched && doc.lineAt(selection.main.head).number !== (step === 1 ? 1 : doc.lines)) return false;
    if (this.#index === 0) this.#recalled = ["", ...this.#history.queries];
    this.#recalled[this.#index] = this.text;
    const text = this.#recalled[this.#index + step];
    if (text === undefined) return false;
    this.#index += step;
    this.#put(text);
    return true;
  }

  #put(text: string): void {
    const insert = this.#view.state.toText(text);
    const changes = { from: 0, to: this.#view.state.doc.length, insert };
    this.#view.dispatch({ changes, selection: { anchor: insert.length }, scrollIntoView: true });
  }
}
