//! Text between quotes, and its escapes, in both directions.

use std::borrow::Cow;
use std::fmt::Write;

use nom::Parser;
use nom::bytes::complete::{take_till, take_while_m_n, take_while1};
use nom::character::complete::char;
use nom::combinator::opt;
use nom::sequence::terminated;

use super::chars;
use super::error::{RawSyntaxError, SyntaxErrorKind};
use crate::term::{Functor, Heap};

/// The escapes that stand for control characters in every Prolog.
const CONTROLS: [(char, char); 7] =
    [('a', '\x07'), ('b', '\x08'), ('t', '\t'), ('n', '\n'), ('v', '\x0B'), ('f', '\x0C'), ('r', '\r')];

/// Reads the quoted text that opens at `start`, and gives the offset after it, even if one of its escapes is bad.
pub(super) fn unquote(
    source: &str,
    start: usize,
    quote: char,
    iso: bool,
) -> (usize, Result<Cow<'_, str>, Box<RawSyntaxError>>) {
    let offset = |rest: &str| source.len() - rest.len();
    let ends_run = |c: char| c == quote || c == '\\' || (iso && c.is_control());
    let (mut rest, mut text, mut fault) = (&source[start + 1..], Cow::Borrowed(""), None);
    loop {
        let (after, run) = take_till::<_, _, ()>(ends_run).parse(rest).unwrap_or((rest, ""));
        text += run;
        let mut characters = after.chars();
        let next = characters.next();
        rest = characters.as_str();
        let character = match next {
            None | Some('\n') => {
                return (offset(rest), Err(SyntaxErrorKind::UnclosedQuote(quote).at(start..start + 1)));
            }
            Some('\\') => {
                let escaped;
                (rest, escaped) = escape(rest, iso);
                escaped
            }
            Some(c) if c != quote => Err(SyntaxErrorKind::IllegalCharacter),
            Some(_) if rest.starts_with(quote) => {
                rest = &rest[1..];
                Ok(Some(quote))
            }
            Some(_) => return (offset(rest), fault.map_or(Ok(text), Err)),
        };
        match character {
            Ok(character) => text.to_mut().extend(character),
            Err(kind) => fault = fault.or_else(|| Some(kind.at(offset(after)..offset(rest)))),
        }
    }
}

/// Reads what follows a backslash. An escape that only joins lines stands for no character.
pub(super) fn escape<'t>(text: &'t str, iso: bool) -> (&'t str, Result<Option<char>, SyntaxErrorKind>) {
    let Some(first) = text.chars().next() else { return (text, Ok(None)) };
    let rest = &text[first.len_utf8()..];
    let numeric = |text: &'t str, radix| {
        let digits = take_while1::<_, _, ()>(move |c: char| c.is_digit(radix));
        let (rest, digits) = terminated(digits, opt(char('\\'))).parse(text).ok()?;
        let is_closed = digits.len() + rest.len() < text.len();
        (is_closed || !iso).then(|| (rest, with_code(digits, radix)))
    };
    let unicode = |count| {
        let (rest, digits) =
            take_while_m_n::<_, _, ()>(count, count, |c: char| c.is_ascii_hexdigit()).parse(rest).ok()?;
        Some((rest, with_code(digits, 16)))
    };
    let plain = |character| Some((rest, Ok(Some(character))));
    let escaped = match first {
        '\\' | '\'' | '"' | '`' => plain(first),
        'x' => numeric(rest, 16),
        '0'..='7' => numeric(text, 8),
        '\n' if iso => Some((rest, Ok(None))),
        '\n' => Some((rest.trim_start_matches(|c| c != '\n' && chars::is_layout(c)), Ok(None))),
        'c' if !iso => Some((rest.trim_start_matches(chars::is_layout), Ok(None))),
        'e' if !iso => plain('\x1B'),
        's' if !iso => plain(' '),
        'u' if !iso => unicode(4),
        'U' if !iso => unicode(8),
        _ => CONTROLS.iter().find(|(letter, _)| *letter == first).and_then(|&(_, control)| plain(control)),
    };
    escaped.unwrap_or((rest, Err(SyntaxErrorKind::UndefinedEscape(first))))
}

fn with_code(digits: &str, radix: u32) -> Result<Option<char>, SyntaxErrorKind> {
    let character = u32::from_str_radix(digits, radix).ok().and_then(char::from_u32);
    character.map(Some).ok_or(SyntaxErrorKind::IllegalCharacterCode)
}

/// Whether an atom reads back as itself only between quotes.
pub(super) fn needs_quotes(name: &str) -> bool {
    let mut characters = name.chars();
    match characters.next() {
        Some(first) if chars::starts_atom(first) => !characters.all(chars::is_alphanumeric),
        Some(first) if chars::is_symbol(first) => {
            name == "." || name.starts_with("/*") || !characters.all(chars::is_symbol)
        }
        Some(first) if chars::is_solo(first) => characters.next().is_some(),
        _ => name != "[]" && name != "{}",
    }
}

/// An atom as `writeq/1` shows it.
pub fn atom_text(name: &str) -> Cow<'_, str> {
    if needs_quotes(name) { quote(name, '\'', Escapes::Hex).into() } else { name.into() }
}

/// A predicate as `name/2`.
pub fn indicator_text(heap: &Heap, functor: Functor) -> String {
    format!("{}/{}", atom_text(heap.name(functor.name())), functor.arity())
}

/// A text for a message, with an escape for each character that a terminal would obey, other than newline and tab.
///
/// ```
/// assert_eq!(hornlet_engine::visible("\x1b[2J"), r"\x1B\[2J");
/// ```
pub fn visible(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        let is_obeyed = c.is_control() && c != '\n' && c != '\t';
        let _ = if is_obeyed { write!(out, "\\x{:X}\\", c as u32) } else { out.write_char(c) };
    }
    out
}

/// How a quote and a character that cannot be seen are written between quotes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Escapes {
    /// `\'` and `\x1B\`
    Hex,
    /// `\'` and `\u001B`
    Unicode,
    /// `''` and `\x1b\`
    Iso,
}

/// Puts text between quotes.
pub(super) fn quote(text: &str, quote: char, escapes: Escapes) -> String {
    let mut out = String::with_capacity(text.len() + 2);
    out.push(quote);
    for c in text.chars() {
        let _ = match CONTROLS.iter().find(|(_, control)| *control == c) {
            Some((letter, _)) => write!(out, "\\{letter}"),
            None if c == quote && escapes == Escapes::Iso => write!(out, "{c}{c}"),
            None if c == quote || c == '\\' => write!(out, "\\{c}"),
            None if !chars::is_unseen(c) => out.write_char(c),
            None if escapes == Escapes::Iso => write!(out, "\\x{:x}\\", c as u32),
            None if escapes == Escapes::Hex => write!(out, "\\x{:X}\\", c as u32),
            None if c <= '\u{FFFF}' => write!(out, "\\u{:04X}", c as u32),
            None => write!(out, "\\U{:08X}", c as u32),
        };
    }
    out.push(quote);
    out
}
