//! Tokens. The first character chooses the kind, and a bad token is stepped over like a good one, so that the end of
//! a clause can always be found.

use std::borrow::Cow;

use nom::Parser;
use nom::bytes::complete::take_while;

use super::error::{RawSyntaxError, SyntaxErrorKind};
use super::{Span, chars, number, quoted};
use crate::term::Number;

#[derive(Clone, PartialEq, Debug)]
pub enum Kind<'t> {
    Name(&'t str),
    Variable(&'t str),
    Number(Number),
    /// Text between one of the three kinds of quote.
    Quoted(char, Cow<'t, str>),
    /// One of `( ) [ ] { } , |`.
    Punctuation(char),
    FullStop,
    EndOfText,
}

#[derive(Clone, Debug)]
pub struct Token<'t> {
    pub kind: Kind<'t>,
    pub span: Span,
}

#[derive(Clone)]
pub struct Lexer<'t> {
    pub text: &'t str,
    pub offset: usize,
    pub iso: bool,
}

/// The text after any white space and whole comments.
#[inline]
pub fn skip_layout(mut text: &str, iso: bool) -> &str {
    loop {
        let after = match text.as_bytes() {
            [b' ' | b'\t'..=b'\r', ..] => Some(&text[1..]),
            [0x80..=0xFF, ..] => text.strip_prefix(chars::is_layout),
            [b'%', ..] => Some(&text[run(text, |c| c != '\n').len()..]),
            [b'/', b'*', ..] => after_block_comment(text, iso),
            _ => None,
        };
        let Some(rest) = after else { return text };
        text = rest;
    }
}

/// The text after the comment that it starts with, if that is closed. Comments nest, except in the standard.
fn after_block_comment(text: &str, iso: bool) -> Option<&str> {
    let mut depth = 1_usize;
    for (at, pair) in text.as_bytes().windows(2).enumerate().skip(2) {
        match pair {
            b"/*" if !iso => depth += 1,
            b"*/" if depth == 1 => return Some(&text[at + 2..]),
            b"*/" => depth -= 1,
            _ => {}
        }
    }
    None
}

#[inline]
fn run(text: &str, class: impl Fn(char) -> bool) -> &str {
    take_while::<_, _, ()>(class).parse(text).map_or("", |(_, run)| run)
}

impl<'t> Lexer<'t> {
    #[inline]
    pub fn rest(&self) -> &'t str {
        &self.text[self.offset..]
    }

    #[inline]
    pub fn skip_layout(&mut self) {
        self.offset = self.text.len() - skip_layout(self.rest(), self.iso).len();
    }

    /// Steps over the character if it comes next, with no layout before it.
    #[inline]
    pub fn eat(&mut self, character: char) -> bool {
        let found = self.rest().starts_with(character);
        self.offset += usize::from(found);
        found
    }

    #[inline]
    pub fn next(&mut self) -> Result<Token<'t>, Box<RawSyntaxError>> {
        self.skip_layout();
        let (start, rest) = (self.offset, self.rest());
        let Some(first) = rest.chars().next() else { return Ok(Token { kind: Kind::EndOfText, span: start..start }) };
        let name = |name: &'t str| (name.len(), Ok(Kind::Name(name)));
        let (length, kind) = match first {
            '(' | ')' | '[' | ']' | '{' | '}' | ',' | '|' => (1, Ok(Kind::Punctuation(first))),
            '0'..='9' => {
                let (after, number) = number::number(rest, self.iso);
                (rest.len() - after.len(), number.map(Kind::Number))
            }
            '\'' | '"' | '`' => {
                let text;
                (self.offset, text) = quoted::unquote(self.text, start, first, self.iso);
                return Ok(Token { kind: Kind::Quoted(first, text?), span: start..self.offset });
            }
            '.' if rest[1..].chars().next().is_none_or(|c| c == '%' || chars::is_layout(c)) => (1, Ok(Kind::FullStop)),
            '/' if rest.starts_with("/*") => (rest.len(), Err(SyntaxErrorKind::UnclosedComment)),
            _ if chars::starts_atom(first) => name(run(rest, chars::is_alphanumeric)),
            _ if chars::starts_variable(first) => {
                let variable = run(rest, chars::is_alphanumeric);
                (variable.len(), Ok(Kind::Variable(variable)))
            }
            _ if chars::is_symbol(first) => name(run(rest, chars::is_symbol)),
            _ if chars::is_solo(first) => name(&rest[..first.len_utf8()]),
            _ => (first.len_utf8(), Err(SyntaxErrorKind::IllegalCharacter)),
        };
        self.offset += length;
        match kind {
            Ok(kind) => Ok(Token { kind, span: start..self.offset }),
            Err(kind) => Err(kind.at(start..self.offset)),
        }
    }

    /// Steps past the next full stop, and says whether there was one.
    pub fn skip_clause(&mut self) -> bool {
        loop {
            match self.next().map(|token| token.kind) {
                Ok(Kind::FullStop) => return true,
                Ok(Kind::EndOfText) => return false,
                _ => {}
            }
        }
    }
}
