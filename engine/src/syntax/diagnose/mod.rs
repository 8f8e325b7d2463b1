//! From the raw error at which reading stopped to the mistake that the author probably made, and where to read on.
//!
//! The parser knows only where it could not go on. Here the whole clause is looked at again as tokens, and rules are
//! tried from the most particular to the most general. None of this costs anything while clauses are right.

mod brackets;
mod punctuation;
mod spelling;
mod unsupported;

pub use punctuation::stray_full_stop;

use super::error::SyntaxErrorKind::{self, *};
use super::error::{Advice, RawSyntaxError};
use super::token::{Kind, Lexer, Token, skip_layout};
use super::{Operators, Span, SyntaxError};

/// The most tokens that are looked at again. A longer clause was written by a program, and gets a general message.
const MAX_TOKENS: usize = 100_000;
/// The most characters of the source that a message quotes.
const MAX_QUOTED: usize = 40;

fn advice(message: impl Into<String>, span: Span, label: impl Into<String>) -> Advice {
    Advice { message: message.into(), span, label: label.into(), related: Vec::new(), help: None }
}

impl Advice {
    fn also(mut self, span: Span, label: impl Into<String>) -> Advice {
        self.related.push((span, label.into()));
        self
    }

    fn help(self, help: impl Into<String>) -> Advice {
        Advice { help: Some(help.into()), ..self }
    }

    fn into_error(self, kind: SyntaxErrorKind, clause: Span) -> SyntaxError {
        SyntaxError { kind, clause, advice: Box::new(self) }
    }
}

/// Explains a raw error in the clause at which the lexer stands.
pub fn explain(lexer: Lexer, operators: &Operators, raw: RawSyntaxError) -> SyntaxError {
    let start = lexer.offset;
    let clause = Clause::new(lexer, operators, raw);
    let rules = [
        Clause::foreign_comment,
        Clause::curly_quote,
        Clause::percent_operator,
        Clause::open_quote,
        Clause::bad_token,
        Clause::typographic_dash,
        Clause::dict,
        Clause::rational,
        Clause::foreign_operator,
        Clause::joined_symbols,
        Clause::false_functor,
        Clause::unbalanced,
        Clause::bare_operator,
        Clause::second_neck,
        Clause::missing_separator,
    ];
    let advice = rules.iter().find_map(|rule| rule(&clause)).unwrap_or_else(|| clause.general());
    advice.into_error(clause.kind, start..clause.end)
}

/// A clause that could not be read.
struct Clause<'t> {
    text: &'t str,
    operators: &'t Operators,
    /// The good tokens, up to the full stop.
    tokens: Vec<Token<'t>>,
    kind: SyntaxErrorKind,
    span: Span,
    /// The position in `tokens` of the raw error.
    at: usize,
    /// The first comment in another language's style.
    comment: Option<Span>,
    /// The first quote that seems to have run on into other clauses.
    runaway: Option<Span>,
    /// Where the next clause seems to start.
    end: usize,
}

impl<'t> Clause<'t> {
    fn new(
        mut lexer: Lexer<'t>,
        operators: &'t Operators,
        RawSyntaxError { kind, span }: RawSyntaxError,
    ) -> Clause<'t> {
        let (text, tokens) = (lexer.text, Vec::new());
        let mut clause = Clause { text, operators, tokens, kind, span, at: 0, comment: None, runaway: None, end: 0 };
        clause.end = clause.scan(&mut lexer);
        clause.at = clause.tokens.partition_point(|token| token.span.start < clause.span.start);
        clause
    }

    /// Collects the tokens and finds the clause's end. That is its full stop, unless going on from there would
    /// only make more errors of the same mistake.
    fn scan(&mut self, lexer: &mut Lexer<'t>) -> usize {
        let mut depth = 0_isize;
        while self.tokens.len() < MAX_TOKENS {
            lexer.skip_layout();
            let (start, token) = (lexer.offset, lexer.next());
            let is_unclosed = token.as_ref().is_err_and(|raw| matches!(raw.kind, UnclosedQuote(_)));
            if is_unclosed || self.is_runaway(start..lexer.offset) {
                return self.give_up_at(start..start + 1);
            }
            let Ok(token) = token else { continue };
            if self.opens_foreign_comment(&token) {
                self.comment.get_or_insert(token.span.clone());
                let line = lexer.rest().lines().next().unwrap_or_default();
                lexer.offset += line.len();
                if line.trim_end().ends_with('.') && (self.tokens.is_empty() || starts_at_margin(lexer)) {
                    return lexer.offset;
                }
                continue;
            }
            depth += brackets::nesting(&token);
            let is_last = match token.kind {
                Kind::FullStop => depth <= 0 || starts_at_margin(lexer) || !brackets::is_rest_of_clause(lexer.clone()),
                Kind::EndOfText => true,
                _ => false,
            };
            self.tokens.push(token);
            if is_last {
                return lexer.offset;
            }
        }
        lexer.skip_clause();
        lexer.offset
    }

    /// Whether quoted text spans lines, and does not end where an argument would.
    fn is_runaway(&self, token: Span) -> bool {
        let spelling = &self.text[token.clone()];
        spelling.starts_with(['\'', '"', '`'])
            && spelling.split_once('\n').is_some_and(|(line, _)| !line.ends_with('\\') && !line.ends_with("\\c"))
            && !self.text[token.end..].trim_start().starts_with([',', ')', ']'])
    }

    /// After a quote that is not closed the tokens mean nothing, so the clause ends with the next line that has a stop.
    fn give_up_at(&mut self, quote: Span) -> usize {
        let mut end = quote.start;
        for line in self.text[quote.start..].split_inclusive('\n') {
            end += line.len();
            if line.trim_end().ends_with('.')
                || line.split('%').next().is_some_and(|code| code.trim_end().ends_with('.'))
            {
                break;
            }
        }
        self.runaway = Some(quote);
        end
    }

    /// The token this far after the raw error, or before it.
    fn token(&self, distance: isize) -> Option<&Token<'t>> {
        self.tokens.get(self.at.checked_add_signed(distance)?)
    }

    fn spelling(&self, token: &Token) -> &'t str {
        &self.text[token.span.clone()]
    }

    /// Source text, cut short enough to quote in a message.
    fn excerpt(&self, span: &Span) -> String {
        let whole = &self.text[span.clone()];
        let start: String = whole.chars().take_while(|c| !c.is_control()).take(MAX_QUOTED).collect();
        if start.len() < whole.len() { start + "..." } else { start }
    }

    /// What to say when no rule knows better.
    fn general(&self) -> Advice {
        let (span, it) = (self.span.clone(), self.excerpt(&self.span));
        let before = self.token(-1).map_or("", |token| self.spelling(token));
        match (&self.kind, it.as_str()) {
            (OperandExpected, "," | ";") if self.token(1).is_some_and(|next| next.kind == Kind::FullStop) => {
                advice(format!("there is no goal between this `{it}` and the full stop"), span, "nothing follows")
                    .help(format!("remove the `{it}`"))
            }
            (OperandExpected, ":-") => advice("this rule has no body", span, "nothing follows")
                .help("add the goals, or remove the `:-` to make it a fact"),
            (OperandExpected, _) => advice(format!("`{it}` has nothing on its right"), span, "a term must follow")
                .help(format!("add the missing term, or remove the `{it}`")),
            (TermExpected, _) if before.is_empty() => {
                advice(format!("a clause cannot start with `{it}`"), span, "unexpected")
                    .help("remove it, or check whether the clause before ended too early")
            }
            (TermExpected, _) => {
                let surplus = if matches!(before, "," | "|") { before } else { &it };
                advice(format!("there is nothing between `{before}` and `{it}`"), span, "a term must come before this")
                    .help(format!("add the missing term, or remove the `{surplus}`"))
            }
            (ListRest, _) => advice("only one term can follow the `|` of a list", span, "the list must end here")
                .help("put the elements first and the rest of the list last: `[First, Second|Rest]`"),
            (PriorityClash(outer), _) => self.clash(outer),
            (EndOfFile, _) => {
                let last = self.token(-1).map_or(span, |token| token.span.clone());
                advice("the last clause has no full stop", last, "expected `.` after this")
                    .help("end the clause with `.`")
            }
            _ => advice(format!("`{it}` cannot stand here"), span, "unexpected"),
        }
    }

    fn clash(&self, outer: &Span) -> Advice {
        let (inner, other) = (self.excerpt(&self.span), self.excerpt(outer));
        let is_comparison = |name: &str| self.operators.infix(name).is_some_and(|operator| operator.priority == 700);
        if !self.operators.is_operator(&other) {
            let message = format!("an argument with `{inner}` needs brackets");
            return advice(message, self.span.clone(), "binds too loosely")
                .help("put the whole argument between `(` and `)`");
        }
        let (message, help) = if is_comparison(&inner) && is_comparison(&other) && outer.start < self.span.start {
            let help = format!("write two goals, as in `A {other} B, B {inner} C`, or add the comma that is missing");
            (format!("`{other}` and `{inner}` cannot be chained"), help)
        } else {
            let help = format!("put `{inner}` and its operands, if it has any, between `(` and `)`");
            (format!("`{inner}` needs brackets to be an operand of `{other}`"), help)
        };
        advice(message, self.span.clone(), "this operator").also(outer.clone(), "clashes with this one").help(help)
    }
}

/// Whether the next token starts a line, as a clause's first does.
fn starts_at_margin(lexer: &Lexer) -> bool {
    indentation(lexer.text, lexer.text.len() - skip_layout(lexer.rest(), lexer.iso).len()) == Some(0)
}

/// The white space before an offset, if nothing else precedes it on its line.
fn indentation(text: &str, offset: usize) -> Option<usize> {
    let before = text[..offset].trim_end_matches([' ', '\t']);
    (before.is_empty() || before.ends_with('\n')).then_some(offset - before.len())
}
