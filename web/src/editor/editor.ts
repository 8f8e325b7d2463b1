// The editor: one view of the current file, with a state for each file that keeps its undo history and spy points.

import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import {
  type ChangeSpec, Compartment, countColumn, EditorState, type Extension, type StateEffect, Transaction,
} from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, highlightSpecialChars, keymap, placeholder } from "@codemirror/view";

import { part } from "../dom.ts";
import type { ClausePlace, Place, Port } from "../engine/protocol.ts";
import { isData } from "../storage/names.ts";
import type { OpenFile, Workspace } from "../storage/workspace.ts";
import { markClause, markedClause } from "./clause.ts";
import type { Help } from "./help.ts";
import { prologLanguage } from "./language.ts";
import { spiedLines, spyGutters } from "./spy.ts";

/** A file that is not being shown. */
interface Parked {
  readonly state: EditorState;
  readonly scroll: StateEffect<unknown>;
}

/** Holds what only a program has, since a new name can make data of a program, or a program of data. */
const support = new Compartment();
const FOR_DATA: Extension = [];

export class Editor {
  readonly view: EditorView;
  readonly #workspace: Workspace;
  readonly #forPrograms: Extension;
  readonly #parked = new WeakMap<OpenFile, Parked>();
  #file: OpenFile;
  /** The text in the view. */
  #text: string;

  constructor(workspace: Workspace, help: Help) {
    this.#workspace = workspace;
    this.#forPrograms = [prologLanguage, help.extension, placeholder("Write facts and rules here.")];
    this.#file = workspace.current;
    this.#text = this.#file.text;
    this.view = new EditorView({ parent: part("editor", HTMLElement), state: this.#stateFor(this.#file) });
    workspace.watch(() => this.#follow());
  }

  get spyPoints(): Place[] {
    return this.#workspace.open.flatMap((file) => {
      const state = file === this.#file ? this.view.state : this.#parked.get(file)?.state;
      return state ? spiedLines(state).map((line) => ({ file: file.name, line })) : [];
    });
  }

  /** Puts the cursor at a place, and says whether its file is there. */
  goTo({ file, line, column = 1 }: Place): boolean {
    if (!this.#workspace.show(file)) return false;
    const { doc } = this.view.state;
    const { from, text } = doc.line(Math.max(1, Math.min(line, doc.lines)));
    const anchor = from + Array.from(text).slice(0, column - 1).join("").length;
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.focus();
    return true;
  }

  mark(clause: ClausePlace, port: Port): void {
    if (!this.#workspace.show(clause.file)) return;
    const { doc } = this.view.state;
    const start = doc.line(Math.min(clause.line, doc.lines)).from;
    const [{ top, bottom }, scroller] = [this.view.lineBlockAt(start), this.view.scrollDOM];
    const end = top + (bottom - top) * (clause.lastLine - clause.line + 1);
    const isInSight = top >= scroller.scrollTop && end <= scroller.scrollTop + scroller.clientHeight;
    const scroll = EditorView.scrollIntoView(start, { y: isInSight ? "nearest" : "start", yMargin: isInSight ? 0 : 40 });
    this.view.dispatch({ effects: [markClause.of({ ...clause, port }), scroll] });
  }

  unmark(): void {
    this.view.dispatch({ effects: markClause.of(null) });
  }

  /** Shows the workspace's current file, whose text another tab may have changed. */
  #follow(): void {
    const file = this.#workspace.current;
    if (file !== this.#file) {
      this.unmark();
      this.#parked.set(this.#file, { state: this.view.state, scroll: this.view.scrollSnapshot() });
      const parked = this.#parked.get(file);
      this.#file = file;
      this.view.setState(parked?.state ?? this.#stateFor(file));
      this.#text = this.view.state.doc.toString();
      this.view.dispatch({ effects: parked?.scroll ?? EditorView.scrollIntoView(0) });
    }
    const wanted = this.#supportFor(file);
    if (support.get(this.view.state) !== wanted) this.view.dispatch({ effects: support.reconfigure(wanted) });
    if (file.text !== this.#text) {
      const changes = difference(this.#text, file.text);
      this.#text = file.text;
      this.view.dispatch({ changes, annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)] });
    }
  }

  #supportFor({ name }: OpenFile): Extension {
    return isData(name) ? FOR_DATA : this.#forPrograms;
  }

  #stateFor(file: OpenFile): EditorState {
    const extensions: Extension = [
      support.of(this.#supportFor(file)),
      spyGutters,
      markedClause,
      history(),
      highlightSpecialChars(),
      highlightActiveLineGutter(),
      keymap.of([
        { key: "Tab", run: tab, shift: indentLess },
        // The page runs the query.
        { key: "Mod-Enter", run: () => true },
        ...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap,
      ]),
      EditorView.contentAttributes.of({ "aria-label": "Program", "aria-describedby": "editor-hint", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (!docChanged || transactions.some((change) => change.annotation(Transaction.remote))) return;
        this.#text = state.doc.toString();
        this.#workspace.edit(file, this.#text);
      }),
    ];
    return EditorState.create({ doc: file.text, extensions });
  }
}

/** Indents a selection, or else types spaces up to the next tab stop. */
function tab(view: EditorView): boolean {
  const { state } = view;
  const { empty, head } = state.selection.main;
  if (!empty) return indentMore(view);
  const column = countColumn(state.sliceDoc(state.doc.lineAt(head).from, head), state.tabSize);
  view.dispatch(state.replaceSelection(" ".repeat(state.tabSize - (column % state.tabSize))), { userEvent: "input" });
  return true;
}

/** One change that leaves alone what two texts share at each end, and so the cursor and spy points there. */
function difference(before: string, after: string): ChangeSpec {
  const most = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < most && before[start] === after[start]) start++;
  while (end < most - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}
