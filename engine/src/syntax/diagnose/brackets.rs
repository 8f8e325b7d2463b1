//! Brackets that do not match.

use super::{Advice, Clause, advice};
use crate::syntax::error::SyntaxErrorKind;
use crate::syntax::token::{Kind, Lexer, Token};

/// How a token changes the number of open brackets.
pub fn nesting(token: &Token) -> isize {
    match token.kind {
        Kind::Punctuation('(' | '[' | '{') => 1,
        Kind::Punctuation(')' | ']' | '}') => -1,
        _ => 0,
    }
}

/// Whether the text up to the next full stop must be the rest of a clause that ended too early: it closes more
/// brackets than it opens, or its first line has a quote with no partner.
pub fn is_rest_of_clause(mut lexer: Lexer) -> bool {
    let line = lexer.rest().split(['\n', '%']).next().unwrap_or_default();
    if ['\'', '"'].iter().any(|&quote| line.matches(quote).count() % 2 == 1) {
        return true;
    }
    let mut depth = 0;
    while depth >= 0 {
        match lexer.next() {
            Ok(Token { kind: Kind::FullStop | Kind::EndOfText, .. }) | Err(_) => return false,
            Ok(token) => depth += nesting(&token),
        }
    }
    true
}

fn closer_of(opener: &str) -> &'static str {
    match opener {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}

/// An opening bracket, and the commas directly inside it, as positions among the tokens.
struct Group {
    opener: usize,
    commas: Vec<usize>,
}

impl Clause<'_> {
    pub(super) fn unbalanced(&self) -> Option<Advice> {
        let (mut open, mut closed) = (Vec::<Group>::new(), Vec::new());
        for (position, token) in self.tokens.iter().enumerate() {
            match (&token.kind, open.last_mut()) {
                _ if nesting(token) > 0 => open.push(Group { opener: position, commas: Vec::new() }),
                (Kind::Punctuation(','), Some(group)) => group.commas.push(position),
                (Kind::FullStop, Some(_)) if position + 1 < self.tokens.len() => {
                    let message = "this full stop ends the clause while a bracket is still open";
                    return Some(advice(message, token.span.clone(), "the clause ends here").help("use a comma: `,`"));
                }
                (Kind::FullStop | Kind::EndOfText, Some(group)) => {
                    return Some(self.never_closed(group.opener, &closed));
                }
                (_, Some(group)) if self.closes(token, group) => closed.extend(open.pop()),
                _ if nesting(token) < 0 => return Some(self.stray_closer(position, &open)),
                _ => {}
            }
        }
        // The clause was too long to look at again.
        (self.kind == SyntaxErrorKind::Unbalanced)
            .then(|| advice("the brackets do not match", self.span.clone(), "noticed here"))
    }

    fn closes(&self, token: &Token, group: &Group) -> bool {
        self.spelling(token) == closer_of(self.spelling(&self.tokens[group.opener]))
    }

    /// The name that a bracket directly follows.
    fn functor(&self, opener: usize) -> Option<&str> {
        let name = self.tokens.get(opener.checked_sub(1)?)?;
        (matches!(name.kind, Kind::Name(_)) && name.span.end == self.tokens[opener].span.start)
            .then(|| self.spelling(name))
    }

    fn never_closed(&self, opener: usize, closed: &[Group]) -> Advice {
        let token = &self.tokens[opener];
        let (bracket, closer) = (self.spelling(token), closer_of(self.spelling(token)));
        let message = match self.functor(opener) {
            Some(name) if bracket == "(" => format!("the `(` after `{name}` is never closed"),
            _ => format!("this `{bracket}` is never closed"),
        };
        let advice = advice(message, token.span.clone(), "opened here");
        // The bracket that is really missing may be an inner one, whose term then has more arguments than its twin.
        let inner = closed.last().filter(|inner| inner.opener > opener);
        let overfull = inner.and_then(|inner| {
            let name = self.functor(inner.opener)?;
            let is_twin =
                |other: &&Group| self.functor(other.opener) == Some(name) && other.commas.len() < inner.commas.len();
            let twin = closed.iter().find(is_twin)?;
            Some((name, twin.commas.len() + 1, &self.tokens[inner.commas[twin.commas.len()]]))
        });
        let neck = self.tokens[opener..].iter().find(|token| token.kind == Kind::Name(":-"));
        match (overfull, neck, self.tokens.last()) {
            (Some((name, arity, comma)), ..) => advice
                .also(comma.span.clone(), "perhaps a `)` belongs before this")
                .help(format!("add the missing `)`; the other `{name}` here is `{name}/{arity}`")),
            (_, Some(neck), _) => {
                advice.also(neck.span.clone(), "still open here").help(format!("add `{closer}` before the `:-`"))
            }
            (_, _, Some(stop)) if stop.kind == Kind::FullStop => {
                advice.also(stop.span.clone(), "the clause ends here").help(format!("add the missing `{closer}`"))
            }
            _ => advice.help(format!("add the missing `{closer}`")),
        }
    }

    fn stray_closer(&self, position: usize, open: &[Group]) -> Advice {
        let token = &self.tokens[position];
        let (closer, surplus) = (self.spelling(token), -self.tokens.iter().map(nesting).sum::<isize>());
        let Some(opener) = open.last().map(|group| &self.tokens[group.opener]).filter(|_| surplus <= 0) else {
            return advice(format!("this `{closer}` closes nothing"), token.span.clone(), "one too many")
                .help("remove it, or add the opening bracket that is missing");
        };
        let (bracket, expected) = (self.spelling(opener), closer_of(self.spelling(opener)));
        if surplus < 0 {
            advice(format!("this `{bracket}` is never closed"), opener.span.clone(), "opened here")
                .also(token.span.clone(), "still open here")
                .help(format!("add `{expected}` before the `{closer}`"))
        } else {
            advice(format!("`{bracket}` is closed by `{closer}`"), token.span.clone(), format!("expected `{expected}`"))
                .also(opener.span.clone(), "opened here")
                .help(format!("write `{expected}` instead"))
        }
    }
}
