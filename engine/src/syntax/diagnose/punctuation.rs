//! Full stops and commas: missing, or one in the place of the other.

use super::brackets::nesting;
use super::{Advice, Clause, advice, indentation};
use crate::syntax::error::SyntaxErrorKind::*;
use crate::syntax::token::{Kind, Token};
use crate::syntax::{Span, SyntaxError};

/// Explains a clause that reads well but makes no sense, if it looks like more of the body of the rule before it.
pub fn stray_full_stop(text: &str, previous: Span, this: Span) -> Option<SyntaxError> {
    let between = text.get(previous.end..this.start)?;
    let margin = indentation(text, previous.start).unwrap_or(0);
    let continues = indentation(text, this.start).map_or(!between.contains('\n'), |indent| indent > margin);
    let first_line = this.start..this.start + text.get(this.clone())?.lines().next()?.len();
    (continues && text[..previous.end].ends_with('.')).then(|| {
        advice("this full stop ends the rule too early", previous.end - 1..previous.end, "the rule ends here")
            .also(first_line, "so this is read as a new clause")
            .help("goals are separated by commas: write `,` instead")
            .into_error(OperatorExpected, this)
    })
}

fn is_neck(token: &Token) -> bool {
    matches!(token.kind, Kind::Name(":-" | "-->" | "?-"))
}

impl Clause<'_> {
    /// Two terms with nothing between them.
    pub(super) fn missing_separator(&self) -> Option<Advice> {
        let (before, after) = self.token(-1).zip(self.token(0)).filter(|_| self.kind == OperatorExpected)?;
        let (earlier, later) = self.tokens.split_at(self.at);
        let (left, right) = (self.excerpt(&before.span), self.excerpt(&after.span));
        let missing = |what: &str, mark: &str| {
            advice(format!("{what} is missing"), before.span.clone(), format!("expected `{mark}` after this"))
        };
        let indent = indentation(self.text, after.span.start);
        let are_words = [before, after].iter().all(|token| self.spelling(token).starts_with(char::is_alphanumeric));
        if earlier.iter().map(nesting).sum::<isize>() > 0 || (indent.is_none() && are_words) {
            return Some(if indent.is_none() && are_words {
                advice(format!("a comma or an operator is missing before `{right}`"), after.span.clone(), "unexpected")
                    .help(format!("separate them with a comma; a name with a space needs quotes: `'{left} {right}'`"))
            } else {
                missing("a comma or an operator", ",").also(after.span.clone(), "the next term").help("add `,`")
            });
        }
        let margin = indentation(self.text, earlier[0].span.start).unwrap_or(0);
        let in_body = earlier.iter().any(is_neck);
        let body_is_flush = earlier[1..].iter().any(|token| indentation(self.text, token.span.start) == Some(margin));
        let starts_clause = match indent {
            _ if later.iter().any(is_neck) => true,
            Some(indent) => indent <= margin && !body_is_flush,
            None => !in_body && !earlier.iter().any(|token| matches!(token.kind, Kind::Variable(_))),
        };
        Some(if starts_clause {
            missing("the full stop at the end of this clause", ".")
                .also(after.span.clone(), "the next clause seems to start here")
                .help("end the clause with `.`; until then, both clauses are skipped")
        } else if in_body {
            missing("a comma between two goals", ",").also(after.span.clone(), "the next goal").help("add `,`")
        } else {
            missing("the `:-` between this head and its body", ":-").help("a rule is written `Head :- Body.`")
        })
    }

    /// Two necks in one clause, which is nearly always two clauses.
    pub(super) fn second_neck(&self) -> Option<Advice> {
        let mut necks = self.tokens.iter().enumerate().filter(|(_, token)| is_neck(token));
        let ((first, _), (second, neck)) = necks.next().zip(necks.next())?;
        if !matches!(self.kind, PriorityClash(_)) || ![first, second].contains(&self.at) {
            return None;
        }
        if indentation(self.text, neck.span.start) == Some(0) && self.tokens[second - 1].kind != Kind::Punctuation(',')
        {
            let last = self.tokens[second - 1].span.clone();
            let message = "the full stop at the end of this clause is missing";
            return Some(advice(message, last, "expected `.` after this").help("end the clause with `.`"));
        }
        let mut depth = 0;
        let separator = self.tokens[first..second].iter().rev().find(|token| {
            depth += nesting(token);
            depth == 0 && matches!(token.kind, Kind::Punctuation(',') | Kind::Name(";"))
        });
        Some(match separator {
            Some(separator) => {
                let message = format!("this clause ends with `{}` instead of a full stop", self.spelling(separator));
                advice(message, separator.span.clone(), "expected `.`")
                    .also(neck.span.clone(), "this belongs to the next clause")
                    .help("end the clause with `.`; until then, both clauses are skipped")
            }
            None => advice("a clause can have only one `:-`", neck.span.clone(), "the second one")
                .help("goals are separated by commas, and a clause ends with `.`"),
        })
    }

    /// A word such as `table` or `dynamic`, meant as an atom but read as a prefix operator.
    pub(super) fn bare_operator(&self) -> Option<Advice> {
        let distance = match self.kind {
            TermExpected => -1,
            OperatorExpected if self.operators.infix(self.spelling(self.token(-1)?)).is_some() => -2,
            _ => return None,
        };
        let token = self.token(distance)?;
        let word = self.spelling(token);
        (word.starts_with(char::is_alphabetic) && self.operators.prefix(word).is_some()).then(|| {
            let message = format!("`{word}` is a prefix operator, so it expects a term after it");
            advice(message, token.span.clone(), "an operator")
                .help(format!("to use it as a plain atom, write `({word})`"))
        })
    }
}
