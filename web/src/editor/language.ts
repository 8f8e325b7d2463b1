// Prolog for CodeMirror: colours, indentation and brackets. The colours themselves are in styles/editor.css.

import { bracketMatching, HighlightStyle, indentUnit, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { Tag } from "@lezer/highlight";

import { type Kind, nextToken, startLexer } from "./tokens.ts";

const KINDS: readonly Kind[] = [
  "comment", "string", "number", "variable", "atom", "functor", "head", "control", "symbol", "bracket", "stop", "section",
];

/** A token's name in the syntax tree, and its class. The prefix keeps it from CodeMirror's own names. */
export const nameOf = (kind: Kind): string => `pl-${kind}`;

const tags = KINDS.map((kind) => [nameOf(kind), Tag.define()] as const);

const language = StreamLanguage.define({
  name: "prolog",
  startState: () => ({ ...startLexer(), indentation: 0, margin: 0 }),
  token(line, state) {
    if (line.sol()) state.indentation = line.indentation();
    const kind = nextToken(line, state);
    if (kind === "head" || kind === "section") state.margin = state.indentation;
    return kind && nameOf(kind);
  },
  // A clause starts where the last one did, and its body is further in.
  indent: ({ inComment, inClause, indentation, margin }, _, { unit }) =>
    inComment ? null : inClause ? Math.max(indentation, margin + unit) : margin,
  tokenTable: Object.fromEntries(tags),
  languageData: { commentTokens: { line: "%" } },
});

export const prologLanguage: Extension = [
  language,
  syntaxHighlighting(HighlightStyle.define(tags.map(([name, tag]) => ({ tag, class: name })))),
  bracketMatching(),
  indentUnit.of("    "),
];
