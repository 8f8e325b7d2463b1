// Spy points in the gutter. Each sits at the first line of a clause, and moves with it.

import { type EditorState, type Extension, RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import { type BlockInfo, EditorView, gutter, GutterMarker, keymap, lineNumbers } from "@codemirror/view";

import { element } from "../dom.ts";
import { clauseStart } from "./tokens.ts";

const dot = new (class extends GutterMarker {
  override toDOM(): Node {
    return element("span", { class: "spy-point", title: "Spy point" });
  }
})();

const setLines = StateEffect.define<readonly number[]>();

const points = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty as RangeSet<GutterMarker>,
  update(before, { changes, effects, newDoc, startState }) {
    const given = effects.find((effect) => effect.is(setLines))?.value;
    if (!given && changes.empty) return before;
    const starts = new Set(given?.map((line) => newDoc.line(line).from));
    for (const line of given ? [] : linesOf(before, startState.doc)) {
      // A point goes when nothing is left of its line.
      const { from, to } = startState.doc.line(line);
      if (changes.mapPos(from, 1) < changes.mapPos(to, -1)) starts.add(newDoc.lineAt(changes.mapPos(from, 1)).from);
    }
    return RangeSet.of([...starts].map((start) => dot.range(start)), true);
  },
});

export function spiedLines(state: EditorState): number[] {
  return linesOf(state.field(points), state.doc);
}

function linesOf(markers: RangeSet<GutterMarker>, doc: Text): number[] {
  const lines: number[] = [];
  markers.between(0, doc.length, (from) => void lines.push(doc.lineAt(from).number));
  return lines;
}

function toggle(view: EditorView, position: number): boolean {
  const { doc } = view.state;
  const [clicked, lines] = [doc.lineAt(position), new Set(spiedLines(view.state))];
  const start = lines.has(clicked.number) ? clicked.from : clauseStart(doc.toString(), clicked.from, clicked.to);
  if (start === undefined) return true;
  const line = doc.lineAt(start).number;
  const wasSet = lines.delete(line);
  view.dispatch({
    effects: [
      setLines.of(wasSet ? [...lines] : [...lines, line]),
      EditorView.announce.of(`Spy point ${wasSet ? "removed from" : "set at"} line ${line}`),
    ],
  });
  return true;
}

const domEventHandlers = { click: (view: EditorView, line: BlockInfo) => toggle(view, line.from) };

/** The gutters of spy points and of line numbers. A click in either sets a point. */
export const spyGutters: Extension = [
  points,
  gutter({ class: "spy-gutter", markers: (view) => view.state.field(points), renderEmptyElements: true, domEventHandlers }),
  lineNumbers({ domEventHandlers }),
  keymap.of([{ key: "F9", run: (view) => toggle(view, view.state.selection.main.head) }]),
];
