// Follows the tracer: marks its clause in the editor, shows its stack, and afterwards puts the editor back as it was.

import type { Editor } from "../editor/editor.ts";
import type { Place, SourceFile, TracerStop } from "../engine/protocol.ts";
import type { OpenFile, Workspace } from "../storage/workspace.ts";
import { hideStack, showStack } from "./stack.ts";

export class TracerView {
  readonly #workspace: Workspace;
  readonly #editor: Editor;
  readonly #goTo: (place: Place) => void;
  /** The editor as it was at the first stop. */
  #before: { readonly current: OpenFile; readonly open: readonly OpenFile[] } | undefined;
  /** The names of the files that the tracer has shown, with the latest last. */
  readonly #visited = new Set<string>();

  constructor(workspace: Workspace, editor: Editor, goTo: (place: Place) => void) {
    this.#workspace = workspace;
    this.#editor = editor;
    this.#goTo = goTo;
  }

  /** Whether it was the tracer that chose the file in the editor, and not the user. */
  get isVisiting(): boolean {
    const { current } = this.#workspace;
    return current !== this.#before?.current && current.name === [...this.#visited].at(-1);
  }

  /** `loaded` are the user's files as the query was given them. */
  show(stop: TracerStop, loaded: readonly SourceFile[]): void {
    const { current, open, files } = this.#workspace;
    const { clause, port } = stop;
    this.#before ??= { current, open: [...open] };
    showStack(stop, this.#goTo);
    this.#editor.unmark();
    // Lines mean nothing in a file that has been edited since it was loaded.
    const [now, then] = [files, loaded].map((all) => all.find(({ name }) => name === clause?.file)?.text);
    if (!clause || now !== then) return;
    this.#visited.delete(clause.file);
    this.#visited.add(clause.file);
    this.#editor.mark(clause, port);
  }

  hide(): void {
    const [workspace, editor, before] = [this.#workspace, this.#editor, this.#before];
    if (!before) return;
    hideStack();
    editor.unmark();
    const shown = this.isVisiting && !editor.view.hasFocus ? before.current : workspace.current;
    const kept = new Set([shown, ...before.open].map(({ name }) => name).concat(editor.spyPoints.map(({ file }) => file)));
    const passed = workspace.open.filter(({ name, isBundled }) => isBundled && this.#visited.has(name) && !kept.has(name));
    this.#before = undefined;
    this.#visited.clear();
    workspace.show(shown.name);
    for (const file of passed) workspace.remove(file);
  }
}
