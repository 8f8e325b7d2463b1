// Prolog's tokens, as far as colour and layout need them. The engine's reader has the last word on syntax.

import { StringStream } from "@codemirror/language";

export type Kind =
  | "comment" | "string" | "number" | "variable" | "atom" | "functor" | "head" | "control" | "symbol" | "bracket" | "stop"
  | "section";

export interface Lexer {
  inComment: boolean;
  /** The quote of a text that a backslash has carried over to the next line. */
  quote: string | null;
  inClause: boolean;
}

export interface Token {
  readonly kind: Kind;
  readonly from: number;
  readonly to: number;
}

const NUMBER = /^(0'(\\(x?[\da-f]+\\|.)|''|.)|0x[\da-f]+|\d+'[\da-z]+|0[bo]\d+|\d+(_\d+)*(\.\d+)?(e[+-]?\d+)?)/iu;
const VARIABLE = /^[\p{Lu}_][\p{L}\p{M}\p{N}_]*/u;
const WORD = /^\p{L}[\p{L}\p{M}\p{N}_]*/u;
const SYMBOL = /^[-+*/\\^<>=~:.?@#&$]+/;
/** A line that starts a section of a Turbo Prolog file. It ends the declarations before it, which have no full stop. */
const SECTION = /^\s*(global\s+)?(constants|domains|database|facts|predicates|clauses|goal)(\s*-\s*\w+)?\s*(?=%|\/\*|$)/i;
const CONTROL = new Set([":-", "?-", "-->", "=>", "->", "*->", "\\+", "!", ";"]);

export function startLexer(): Lexer {
  return { inComment: false, quote: null, inClause: false };
}

/** Reads a token from a line. Layout and commas have no kind. */
export function nextToken(line: StringStream, lexer: Lexer): Kind | null {
  if (lexer.inComment || (lexer.quote === null && line.match("/*"))) {
    lexer.inComment = !line.match(/^.*?\*\//);
    if (lexer.inComment) line.skipToEnd();
    return "comment";
  }
  if (lexer.quote === null && line.sol() && line.match(SECTION)) {
    lexer.inClause = false;
    return "section";
  }
  if (lexer.quote === null && line.eatSpace()) return null;
  if (lexer.quote === null && line.match(/^%.*/)) return "comment";
  const kind = inClause(line, lexer);
  const isFirst = !lexer.inClause;
  lexer.inClause = kind !== "stop";
  if (kind !== "atom") return kind;
  return isFirst ? "head" : line.peek() === "(" ? "functor" : "atom";
}

function inClause(line: StringStream, lexer: Lexer): Kind | null {
  const quote = lexer.quote ?? line.eat(/['"`]/);
  if (quote) {
    lexer.quote = null;
    for (let char = line.next(); char; char = line.next()) {
      if (char === quote && !line.eat(quote)) break;
      if (char !== "\\") continue;
      if (line.eol()) lexer.quote = quote;
      if (!line.match(/^(x[\da-f]+|[0-7]+)\\/i)) line.next();
    }
    return quote === "'" ? "atom" : "string";
  }
  if (line.match(NUMBER)) return "number";
  if (line.match(VARIABLE)) return "variable";
  if (line.match(WORD)) return "atom";
  if (line.match(/^\.(?=\s|%|$)/)) return "stop";
  if (line.match(SYMBOL) ?? line.eat(/[!;]/)) return CONTROL.has(line.current()) ? "control" : "symbol";
  return /[()[\]{}]/.test(line.next() ?? "") ? "bracket" : null;
}

/** The tokens of a text, without its comments. */
export function* tokensOf(text: string): Generator<Token> {
  const lexer = startLexer();
  let offset = 0;
  for (const content of text.split("\n")) {
    for (const line = new StringStream(content, 4, 4); !line.eol(); line.start = line.pos) {
      const kind = nextToken(line, lexer);
      if (kind && kind !== "comment") yield { kind, from: offset + line.start, to: offset + line.pos };
    }
    offset += content.length + 1;
  }
}

/** A query without a pasted `?-`, its full stop or a comment at its end, so that it can be put inside another. */
export function goalOf(query: string): string {
  let [from, to] = [-1, 0];
  for (const token of tokensOf(query)) {
    if (token.kind === "stop") break;
    if (from < 0 && query.slice(token.from, token.to) === "?-") continue;
    if (from < 0) from = token.from;
    to = token.to;
  }
  return query.slice(from, to);
}

/** Where the first clause that overlaps a stretch of text starts. A directive is not a clause. */
export function clauseStart(text: string, from: number, to: number): number | undefined {
  let first: Token | undefined;
  for (const token of tokensOf(text)) {
    if (token.kind === "section") {
      first = undefined;
      continue;
    }
    first ??= token;
    if (first.from > to) break;
    if (token.to > from) return first.kind === "control" ? undefined : first.from;
    if (token.kind === "stop") first = undefined;
  }
  return undefined;
}
