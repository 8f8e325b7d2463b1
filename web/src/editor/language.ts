// Prolog for CodeMirror: colours, indentation and brackets. The colours themselves are in styles/editor.css.

import { bracketMatching, HighlightStyle, indentUnit, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { Tag } from "@lezer/highlight";

import { type Kind, nextToken, startLexer } from "./tokens.ts";

const KINDS: readonly Kind[] = [
  "comment", "string", "number", "variable", "atom", "functor", "head", "control", "symbol", "bracket", "stop",
];

/** A token's name in the syntax tree, and its class. The prefix keeps it from CodeMirror's own names. */
export const nameOf = (kind: Kind): string => `pl-${kind}`;

const tags = KINDS.map((kind) => [nameOf(kind), Tag.define()] as const);

const language = StreamLanguage.define({
  name: "prolog",
  startState: () => ({ ...startLexer(), indentation: 0 }),
  token(line, state) {
    if (line.sol()) state.indentation = line.indentation();
    const kind = nextToken(line, state);
    return kind && nameOf(kind);
  },
  indent: (state, _, { unit }) => (state.inComment ? null : state.inClause ? Math.max(state.indentation, unit) : 0),
  tokenTable: Object.fromEntries(tags),
  languageData: { commentTokens: { line: "%" } },
});

export const prologLanguage: Extension = [
  language,
  syntaxHighlighting(HighlightStyle.define(tags.map(([name, tag]) => ({ tag, class: name })))),
  bracketMatching(),
  indentUnit.of("    "),
];
