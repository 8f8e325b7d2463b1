//! Mistakes within a token or two: quotes, escapes, numbers, and the habits of other languages.

use super::{Advice, Clause, advice, indentation};
use crate::syntax::error::SyntaxErrorKind::*;
use crate::syntax::token::{Kind, Token};
use crate::syntax::{Span, chars};

/// Operators of other languages and of mathematics, and what to write instead.
const FOREIGN: &[(&str, &str)] = &[
    ("<= ≤", "\"less than or equal\" is written `=<`"),
    ("=> ≥", "\"greater than or equal\" is written `>=`"),
    ("!= !== <> /= /== =/= =! ~= ≠", "write `\\=` for terms that do not unify, or `=\\=` for numbers that differ"),
    ("===", "write `==` for identical terms, or `=:=` for equal numbers"),
    ("&& & and AND ∧", "\"and\" is written `,`"),
    ("|| or OR ∨", "\"or\" is written `;`"),
    ("not ! ~ ¬ /+", "\"not\" is written `\\+ Goal`"),
    ("<- -: ;- :_ :-- ←", "a rule is written `Head :- Body.`"),
    ("if then else", "a rule is written `Head :- Body.`, and a choice `( Condition -> Then ; Else )`"),
    ("+= -= *= ++ --", "a variable never changes: give the new value a new name, as in `Next is N + 1`"),
    ("×", "multiplication is written `*`"),
    ("#<=", "as a constraint, \"at most\" is written `#=<`"),
    ("#=>", "as a constraint, \"at least\" is written `#>=`, and \"implies\" `#==>`"),
    ("#<=>", "as a constraint, \"exactly if\" is written `#<==>`"),
    ("#== #=:=", "as a constraint, \"equals\" is written `#=`"),
    ("#/= #\\== #=\\= #<>", "as a constraint, \"differs\" is written `#\\=`"),
    ("?", "a clause or a query ends with `.`"),
    (
        "#= #\\= #< #> #=< #>= #<==> #==> #<== #\\/ #/\\ in ins ..",
        "it belongs to library(clpfd): first add `:- use_module(library(clpfd)).`",
    ),
];

const CURLY_QUOTES: [char; 7] = ['‘', '’', '´', '“', '”', '„', '«'];
const DASHES: [char; 7] = ['‐', '‑', '‒', '–', '—', '―', '−'];

impl Clause<'_> {
    pub(super) fn opens_foreign_comment(&self, token: &Token) -> bool {
        let Kind::Name(name) = token.kind else { return false };
        let follows_goal = self.tokens.last().is_none_or(|last| matches!(self.spelling(last), "," | ":-"));
        let is_argument = self.text[token.span.end..].trim_start_matches(' ').starts_with([',', ')', ']', '(']);
        ["//", "#", "--"].iter().any(|opener| name.starts_with(opener))
            && self.operators.prefix(name).is_none()
            && !is_argument
            && (follows_goal
                || token.span.start == self.span.start && indentation(self.text, token.span.start).is_some())
    }

    pub(super) fn foreign_comment(&self) -> Option<Advice> {
        let span = self.comment.clone().filter(|comment| comment.start <= self.span.start)?;
        let advice =
            advice(format!("`{}` does not start a comment in Prolog", self.excerpt(&span)), span, "not a comment");
        let loss = if self.tokens.len() > 1 { "; until then, the clause that it runs into is skipped" } else { "" };
        Some(advice.help(format!("start a comment with `%`, or put it between `/*` and `*/`{loss}")))
    }

    /// `N % 2`, which has made a comment of the rest of its line.
    pub(super) fn percent_operator(&self) -> Option<Advice> {
        let starts_operand = |text: &str| text.starts_with(|c: char| c.is_ascii_digit() || c.is_uppercase());
        self.tokens.iter().take(self.at + 1).find_map(|token| {
            let comment = self.text[token.span.end..].trim_start_matches(' ').strip_prefix('%')?;
            let (percent, comment) = (self.text.len() - comment.len() - 1, comment.lines().next()?.trim());
            let after = comment.trim_start_matches(char::is_alphanumeric).trim_start();
            let code = self.text[..percent].rsplit('\n').next()?;
            let is_arithmetic = code.contains(" is ") || code.contains("=:=") || after.starts_with(['=', '<', '>']);
            let has_left = starts_operand(self.spelling(token)) || self.spelling(token) == ")";
            let has_right = starts_operand(comment) && !after.starts_with(char::is_alphabetic);
            (is_arithmetic && has_left && has_right).then(|| {
                advice("`%` starts a comment in Prolog", percent..percent + 1, "the rest of this line is ignored")
                    .help("the remainder of a division is written `mod`, as in `N mod 2`")
            })
        })
    }

    pub(super) fn curly_quote(&self) -> Option<Advice> {
        let mut names = self.tokens.iter().take(self.at + 1).filter(|token| matches!(token.kind, Kind::Name(_)));
        let (start, curly) = names.find_map(|token| {
            let (offset, curly) = self.spelling(token).char_indices().find(|(_, c)| CURLY_QUOTES.contains(c))?;
            Some((token.span.start + offset, curly))
        })?;
        let straight = if CURLY_QUOTES[..3].contains(&curly) { '\'' } else { '"' };
        let message = format!("`{curly}` is a curly quote, which Prolog does not read");
        let help = format!("write the straight quote `{straight}` at both ends; word processors often change it");
        Some(advice(message, start..start + curly.len_utf8(), "curly").help(help))
    }

    /// A dash that a word processor has put for a hyphen, alone or in a symbol such as `:–`.
    pub(super) fn typographic_dash(&self) -> Option<Advice> {
        let mut near = [0, -1].into_iter().filter_map(|distance| self.token(distance));
        let (name, span) = near.find_map(|token| match token.kind {
            Kind::Name(name) if name.contains(DASHES) && !self.operators.is_operator(name) => {
                Some((self.excerpt(&token.span), token.span.clone()))
            }
            _ => None,
        })?;
        // An em dash is what `--` becomes.
        let plain = name.replace("—>", "-->").replace(DASHES, "-");
        let advice = advice(format!("`{name}` has a typographic dash, which Prolog does not read"), span, "not `-`");
        Some(advice.help(format!("write `{plain}`; word processors and PDF files often change it")))
    }

    pub(super) fn open_quote(&self) -> Option<Advice> {
        if let (Some(Token { kind: Kind::Quoted(quote, _), span }), OperatorExpected) = (self.token(-1), &self.kind)
            && span.end == self.span.start
            && self.text[span.end..].starts_with(char::is_alphanumeric)
        {
            let (opening, closing) = (span.start..span.start + 1, span.end - 1..span.end);
            return Some(if self.text[..closing.start].ends_with(['(', ',']) {
                unclosed(*quote, opening).also(closing, "so the text runs on to here")
            } else {
                advice("this quote ends the text too early", closing, "the text ends here")
                    .also(opening, "it starts here")
                    .help(format!("inside the text, write the quote as `\\{quote}`"))
            });
        }
        let span = self.runaway.clone()?;
        let quote = self.text[span.start..].chars().next()?;
        match self.text.get(self.span.start..span.start) {
            None | Some("") => Some(unclosed(quote, span)),
            Some(between) if between.contains('\n') => None,
            Some(_) => Some(
                advice("this quote has no partner", span, "the last one on its line")
                    .also(self.span.clone(), "this is outside the quotes")
                    .help(format!("add the {quote} that is missing")),
            ),
        }
    }

    pub(super) fn bad_token(&self) -> Option<Advice> {
        let (span, text) = (self.span.clone(), &self.text[self.span.clone()]);
        Some(match self.kind {
            UnclosedQuote(quote) => unclosed(quote, span),
            UnclosedComment => {
                let nested =
                    if text.contains("*/") { "; comments nest, so each `/*` inside needs its own" } else { "" };
                advice("this comment is never closed", span.start..span.start + 2, "opened here")
                    .help(format!("end it with `*/`{nested}"))
            }
            UndefinedEscape(_) => advice(format!("`{}` is not an escape", self.excerpt(&span)), span, "unknown escape")
                .help("a backslash itself is written `\\\\`"),
            IllegalCharacterCode => advice("no character has this code", span, "not in Unicode"),
            IllegalCharacter => {
                let code = text.chars().next().map_or(0, u32::from);
                advice(format!("the character U+{code:04X} cannot stand here"), span, "it may be invisible")
                    .help("delete it, or type the line again")
            }
            IllegalNumber => advice("this is not a number", span, "badly formed"),
            FloatOverflow => advice("this number is too large for a float", span, "above 1.8e308"),
            IntegerTooLarge => advice("this integer is too large", span.start..span.start + 1, "over 2^26 bits"),
            Memory => advice("this clause does not fit in the memory limit", span.start..span.start, "reached here"),
            _ => return None,
        })
    }

    pub(super) fn foreign_operator(&self) -> Option<Advice> {
        let here = self.token(0)?;
        // Some of these are two tokens, and some are noticed only at the token after them.
        let pair = |first: &Token, second: &Token| {
            (first.span.end == second.span.start).then_some(first.span.start..second.span.end)
        };
        let before = self.token(-1);
        let continues_line = |span: &Span| match &self.text[span.clone()] {
            "!" => span.end == here.span.start,
            _ => indentation(self.text, here.span.start).is_none(),
        };
        let candidates = match &self.kind {
            PriorityClash(outer) => [Some(here.span.clone()), Some(outer.clone()), None, None, None],
            OperatorExpected | TermExpected => [
                self.token(1).and_then(|next| pair(here, next)),
                before.and_then(|before| pair(before, here)),
                self.token(-2).zip(before).and_then(|(first, second)| pair(first, second)),
                Some(here.span.clone()).filter(|_| self.spelling(here) != "!"),
                before.map(|before| before.span.clone()).filter(continues_line),
            ],
            _ => return None,
        };
        candidates.into_iter().flatten().find_map(|span| {
            let text = &self.text[span.clone()];
            let (_, help) =
                FOREIGN.iter().find(|(spellings, _)| spellings.split(' ').any(|spelling| spelling == text))?;
            let what = if text == "=>" { "a comparison" } else { "an operator" };
            let is_declared = self.operators.is_operator(text) && text != "=>";
            (!is_declared)
                .then(|| advice(format!("`{text}` is not {what} in Prolog"), span, "unknown here").help(*help))
        })
    }

    /// A run of symbol characters that is no operator, and was probably meant as two tokens.
    pub(super) fn joined_symbols(&self) -> Option<Advice> {
        let is_unknown = |token: &&Token| {
            let name = self.spelling(token);
            token.kind == Kind::Name(name) && name.starts_with(chars::is_symbol) && !self.operators.is_operator(name)
        };
        let token = [0, -1].into_iter().filter_map(|distance| self.token(distance)).find(is_unknown);
        let token = token.filter(|_| self.kind == OperatorExpected)?;
        let (name, span) = (self.spelling(token), token.span.clone());
        let halves = name.char_indices().take(8).map(|(at, _)| name.split_at(at)).find(|&(left, right)| {
            self.operators.is_operator(left)
                && (right == "." || right.starts_with("/*") || self.operators.prefix(right).is_some())
        });
        let name = self.excerpt(&span);
        Some(match (name.as_str(), halves) {
            (".", _) if self.text[span.end..].starts_with(|c: char| c.is_ascii_digit()) => {
                advice("a float needs plain digits before its point", span, "this point").help("write it like `0.5`")
            }
            (".", _) => advice(
                "this full stop has no space after it, so it does not end the clause",
                span,
                "joined to what follows",
            )
            .help("add a space, or write a comma; a name with a dot in it needs quotes, as in `'family.pl'`"),
            (".." | "...", _) => advice(format!("`{name}` is not an operator"), span, "unknown here")
                .help("a clause ends with one `.`; for a range of integers, use `between(Low, High, N)`"),
            ("*/", _) => advice("this `*/` closes no comment", span, "unexpected").help("remove it, or add the `/*`"),
            (_, Some((left, right))) => advice(format!("`{name}` is read as one symbol"), span, "not an operator")
                .help(format!("put a space between `{left}` and `{}`", right.get(..2).unwrap_or(right))),
            _ => advice(format!("`{name}` is not an operator"), span, "unknown here")
                .help("put text between quotes, or declare the operator first with `:- op(Priority, Type, Name).`"),
        })
    }

    /// Something before a bracket or a word that looks like a name, but is not one.
    pub(super) fn false_functor(&self) -> Option<Advice> {
        let (before, here) = self.token(-1).zip(self.token(0)).filter(|_| self.kind == OperatorExpected)?;
        let (name, gap) = (self.excerpt(&before.span), before.span.end..here.span.start);
        Some(match (&before.kind, &here.kind) {
            (Kind::Variable(_), Kind::Punctuation('(')) if gap.is_empty() => {
                let mut letters = name.trim_start_matches('_').chars();
                let lowered: String = letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect();
                let message = format!("`{name}` is a variable, so it cannot have arguments");
                advice(message, before.span.clone(), "a variable").help(format!(
                    "a name starts with a small letter: `{lowered}(...)`; to call a variable, write `call({name}, ...)`"
                ))
            }
            (Kind::Name(_) | Kind::Quoted('\'', _), Kind::Punctuation('('))
                if !self.text[gap.clone()].contains('\n') && name != "!" =>
            {
                advice(format!("there is a space between `{name}` and its `(`"), gap, "remove this space")
                    .help(format!("write `{name}(...)`"))
            }
            (Kind::Name(_) | Kind::Variable(_), Kind::Punctuation('[' | '{')) if gap.is_empty() => {
                advice(format!("`{}` cannot follow `{name}`", self.spelling(here)), here.span.clone(), "unexpected")
                    .help("arguments go between round brackets and are separated by commas: `name(First, [Second])`")
            }
            (Kind::Number(_), Kind::Name(_) | Kind::Variable(_) | Kind::Punctuation('('))
                if gap.is_empty() && self.spelling(here) != "!" =>
            {
                let span = before.span.start..here.span.end;
                advice(format!("`{}` is neither a number nor a name", self.excerpt(&span)), span, "starts with a digit")
                    .help("a name that starts with a digit needs quotes, and a product needs `*`")
            }
            _ => return None,
        })
    }
}

fn unclosed(quote: char, span: Span) -> Advice {
    advice("this quote is never closed", span, "opened here").help(format!("add the closing {quote} on the same line"))
}
