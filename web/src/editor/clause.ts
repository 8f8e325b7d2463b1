// The mark on the clause at which the tracer has stopped.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

import type { Port } from "../engine/protocol.ts";

export interface MarkedClause {
  readonly line: number;
  readonly lastLine: number;
  readonly port: Port;
}

export const markClause = StateEffect.define<MarkedClause | null>();

export const markedClause = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(before, { changes, effects, newDoc }) {
    const clause = effects.find((effect) => effect.is(markClause))?.value;
    if (clause === undefined) return before.map(changes);
    if (clause === null) return Decoration.none;
    const mark = Decoration.line({ class: "current-clause", attributes: { "data-port": clause.port } });
    const lines = [];
    for (let line = clause.line; line <= Math.min(clause.lastLine, newDoc.lines); line++) {
      lines.push(mark.range(newDoc.line(line).from));
    }
    return Decoration.set(lines);
  },
  provide: (field) => EditorView.decorations.from(field),
});
