//! Finding things in a text by its tokens alone, before it is read.

use super::Span;
use super::token::{Kind, Lexer, Token};

/// The characters in which a typesetter joins letters.
const LIGATURES: [(char, &str); 7] =
    [('ﬀ', "ff"), ('ﬁ', "fi"), ('ﬂ', "fl"), ('ﬃ', "ffi"), ('ﬄ', "ffl"), ('ﬅ', "st"), ('ﬆ', "st")];

/// The tokens that can be read.
fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut lexer = Lexer { text, offset: 0, iso: false };
    std::iter::repeat_with(move || lexer.next()).flatten().take_while(|token| token.kind != Kind::EndOfText)
}

/// The name in each `:- encoding(Name).` that starts a line, and its place.
pub fn encoding_directives(text: &str) -> impl Iterator<Item = (String, Span)> {
    let mut tokens = tokens(if text.contains("encoding(") { text } else { "" });
    std::iter::from_fn(move || {
        loop {
            let neck = tokens.find(|token| matches!(token.kind, Kind::Name(":-" | "?-")))?;
            let before = text[..neck.span.start].trim_end_matches([' ', '\t']);
            if (before.is_empty() || before.ends_with(['\n', '.']))
                && tokens.next()?.kind == Kind::Name("encoding")
                && tokens.next()?.kind == Kind::Punctuation('(')
            {
                let name: Vec<_> = tokens.by_ref().take_while(|it| it.kind != Kind::Punctuation(')')).take(9).collect();
                let span = name.first()?.span.start..name.last()?.span.end;
                return Some((text[span.clone()].trim_matches(['\'', '"']).to_owned(), span));
            }
        }
    })
}

/// The first ligature in a name, and the letters that it stands for.
pub fn ligature_in(name: &str) -> Option<(Span, &'static str)> {
    name.char_indices().find_map(|(at, character)| {
        let (_, letters) = LIGATURES.iter().find(|(ligature, _)| *ligature == character)?;
        Some((at..at + character.len_utf8(), *letters))
    })
}

/// Like `ligature_in`, for all the names and variables of a text. Comments and quoted text may have ligatures.
pub fn first_ligature(text: &str) -> Option<(Span, &'static str)> {
    if text.is_ascii() || ligature_in(text).is_none() {
        return None;
    }
    tokens(text).find_map(|Token { kind, span }| {
        let (Kind::Name(name) | Kind::Variable(name)) = kind else { return None };
        ligature_in(name).map(|(inner, letters)| (span.start + inner.start..span.start + inner.end, letters))
    })
}
