//! The dialect's tokens.

use crate::syntax::{Span, chars, parse_number};
use crate::term::Number;

/// Longer signs come before those that they start with.
const SIGNS: [&str; 23] = [
    ":-", "::", "<=", ">=", "<>", "><", ":", ",", ";", ".", "!", "|", "(", ")", "[", "]", "+", "-", "*", "/", "=", "<",
    ">",
];

/// The signs of other languages, and what to write in their place.
const FOREIGN: [(&[&str], &str); 9] = [
    (&["=\\=", "\\==", "\\=", "!="], "write `<>`"),
    (&["=:=", "=="], "write `=`, which compares too"),
    (&["=<"], "write `<=`"),
    (&["=>"], "write `>=`"),
    (&["\\+"], "write `not(Goal)`"),
    (&["->"], "write a clause for each case, with a cut after its condition"),
    (&["//"], "to divide integers write `div`, and start a comment with `%`"),
    (&["?-"], "a goal goes after the word `goal`"),
    (&["“", "”", "‘", "’"], "type straight quotes: `\"` around text, and `'` around a char"),
];

/// How the sections are often misspelled.
const MISSPELLED: [(&str, &str); 4] =
    [("domain", "domains"), ("predicate", "predicates"), ("clause", "clauses"), ("goals", "goal")];

#[derive(Clone, PartialEq)]
pub enum Kind {
    /// In small letters.
    Name(String),
    Number(Number),
    Text(String),
    Char(char),
    Sign(&'static str),
    /// What is wrong, and what to do.
    Bad(String, &'static str),
    End,
}

#[derive(Clone)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
    pub line: usize,
    /// How far the token is indented, if it is the first of its line.
    pub indent: Option<usize>,
}

impl Token {
    pub fn is(&self, word: &str) -> bool {
        self.word() == word
    }

    /// The name or the sign, or else nothing.
    pub fn word(&self) -> &str {
        match &self.kind {
            Kind::Name(name) => name,
            Kind::Sign(sign) => sign,
            _ => "",
        }
    }

    pub fn is_name(&self) -> bool {
        matches!(self.kind, Kind::Name(_))
    }
}

/// The tokens of a text, the last of which is `End`, and the places of its comments.
pub fn tokens(text: &str) -> (Vec<Token>, Vec<Span>) {
    // A `*/` outside any comment shows that the author took comments to nest.
    let (mut tokens, mut comments) = scan(text, false);
    if tokens.windows(2).any(|it| it[0].is("*") && it[1].is("/")) {
        let nested = scan(text, true);
        if !nested.0.iter().any(|it| text[it.span.clone()].starts_with("/*")) {
            (tokens, comments) = nested;
        }
    }
    // Such a word is a heading if it has a line to itself, occurs only there, and the section is otherwise missing.
    for (wrong, right) in MISSPELLED {
        let uses: Vec<usize> = (0..tokens.len()).filter(|&at| tokens[at].is(wrong) || tokens[at].is(right)).collect();
        if let [at] = uses[..]
            && tokens[at..at + 2].iter().all(|it| it.is_name() && it.indent.is_some())
        {
            tokens[at].kind = Kind::Name(right.into());
        }
    }
    (tokens, comments)
}

/// The length of the block comment that a text starts with, if it is closed.
fn comment_length(text: &str, nests: bool) -> Option<usize> {
    let (mut rest, mut depth) = (text.strip_prefix("/*")?.as_bytes(), 1);
    while depth > 0 {
        (rest, depth) = match rest {
            [b'*', b'/', rest @ ..] => (rest, depth - 1),
            [b'/', b'*', rest @ ..] if nests => (rest, depth + 1),
            _ => (rest.get(1..)?, depth),
        };
    }
    Some(text.len() - rest.len())
}

fn scan(text: &str, nests: bool) -> (Vec<Token>, Vec<Span>) {
    // DOS reads no further than Ctrl-Z, and its editors left old bytes after that.
    let text = text.split('\x1A').next().unwrap_or(text);
    let (mut tokens, mut comments, mut start, mut line) = (Vec::<Token>::new(), Vec::new(), 0, 1);
    let mut indent = Some(0);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let is_remark = rest.starts_with("//") && (indent.is_some() || tokens.last().is_some_and(|it| it.is(".")));
        let length = if first.is_whitespace() || first.is_ascii_control() || chars::is_unseen(first) {
            indent = if first == '\n' { Some(0) } else { indent.map(|it| it + if first == '\t' { 8 } else { 1 }) };
            first.len_utf8()
        } else if first == '%' || is_remark {
            let length = rest.find('\n').unwrap_or(rest.len());
            comments.push(start..start + length);
            length
        } else if let Some(length) = comment_length(rest, nests) {
            comments.push(start..start + length);
            indent = indent.or(rest[..length].contains('\n').then_some(0));
            length
        } else {
            let (kind, length) = token(rest, first);
            tokens.push(Token { kind, span: start..start + length, line, indent: indent.take() });
            length
        };
        line += rest[..length].matches('\n').count();
        start += length;
    }
    // Decoding has obeyed `:- encoding(Name).`, which its note recommends.
    if matches!(&tokens[..], [neck, name, ..] if neck.is(":-") && name.is("encoding")) {
        tokens.drain(..tokens.iter().position(|token| token.is(".")).map_or(0, |stop| stop + 1));
    }
    tokens.push(Token { kind: Kind::End, span: start..start, line, indent: Some(0) });
    (tokens, comments)
}

/// A name may hold any character beyond ASCII, since a DOS code page may have been taken for another.
fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || !(c.is_ascii() || c.is_whitespace() || chars::is_unseen(c))
}

fn token(rest: &str, first: char) -> (Kind, usize) {
    let foreign =
        |(signs, help): &(&[&'static str], _)| Some((*signs.iter().find(|it| rest.starts_with(**it))?, *help));
    if rest.starts_with("/*") {
        (Kind::Bad("this comment is never closed".into(), "end it with `*/`"), rest.len())
    } else if first == '"' || first == '\'' {
        quoted(rest, first)
    } else if let Some(number) = number(rest) {
        number
    } else if let Some((sign, help)) = FOREIGN.iter().find_map(foreign) {
        (Kind::Bad(format!("Turbo Prolog has no `{sign}`"), help), sign.len())
    } else if is_in_name(first) {
        let length = rest.find(|c| !is_in_name(c)).unwrap_or(rest.len());
        (Kind::Name(rest[..length].to_lowercase()), length)
    } else {
        // The halves of a sign may have blanks between them, as in `: -`.
        let length_of = |sign: &str| {
            let after = rest.strip_prefix(&sign[..1])?;
            let after = if sign.len() == 1 { after } else { after.trim_start_matches(' ').strip_prefix(&sign[1..])? };
            Some(rest.len() - after.len())
        };
        SIGNS.into_iter().find_map(|sign| Some((Kind::Sign(sign), length_of(sign)?))).unwrap_or_else(|| {
            (Kind::Bad(format!("`{first}` can stand only in quotes or in a comment"), ""), first.len_utf8())
        })
    }
}

fn number(rest: &str) -> Option<(Kind, usize)> {
    let digits = |from: usize, radix| rest[from..].chars().take_while(|c| c.is_digit(radix)).count();
    let valued = |text: &str, length| match parse_number(text, false) {
        // A whole real is an integer, here as at run time.
        Some(Number::Float(real)) if real.fract() == 0.0 && real < 1e15 => {
            (Kind::Number(Number::Int(real as i64)), length)
        }
        Some(number) => (Kind::Number(number), length),
        None => (Kind::Bad("this number is too large".into(), ""), length),
    };
    for (prefix, standard, radix) in [("$", "0x", 16), ("0x", "0x", 16), ("0X", "0x", 16), ("0o", "0o", 8)] {
        if rest.starts_with(prefix) && digits(prefix.len(), radix) > 0 {
            let end = prefix.len() + digits(prefix.len(), radix);
            return Some(valued(&format!("{standard}{}", &rest[prefix.len()..end]), end));
        }
    }
    let mut end = Some(digits(0, 10)).filter(|&count| count > 0)?;
    for marks in [&["."][..], &["e-", "e+", "e", "E-", "E+", "E"]] {
        if let Some(mark) =
            marks.iter().find(|mark| rest[end..].starts_with(**mark) && digits(end + mark.len(), 10) > 0)
        {
            end += mark.len() + digits(end + mark.len(), 10);
        }
    }
    Some(valued(&rest[..end], end))
}

/// Whether the text that starts here, if its line does not close it, goes on and has not just lost its quote. That is so
/// if the next quote ends an argument, and the others of its line are in pairs.
fn spans_lines(rest: &str) -> bool {
    let Some((inside, after)) = rest[1..].split_once('"') else { return false };
    let is_paired = || after.lines().next().unwrap_or("").matches('"').count() % 2 == 0;
    inside.contains('\n') && !inside.ends_with('\\') && after.trim_start().starts_with([',', ')']) && is_paired()
}

fn quoted(rest: &str, quote: char) -> (Kind, usize) {
    let (mut text, mut at) = (String::new(), 1);
    if rest.starts_with("'''") || rest.starts_with("'\\'") && !rest.starts_with("'\\''") {
        return (Kind::Char(rest.as_bytes()[1].into()), 3);
    }
    let is_long = quote == '"' && spans_lines(rest);
    while let Some(next) = rest[at..].chars().next().filter(|&next| next != '\n' || is_long) {
        at += next.len_utf8();
        let code = rest[at..].bytes().take(3).take_while(u8::is_ascii_digit).count();
        match (next, rest[at..].chars().next()) {
            ('"', _) if quote == '"' => return (Kind::Text(text), at),
            ('\'', _) if quote == '\'' => {
                let bad = Kind::Bad("single quotes hold one character".into(), "put text in double quotes");
                return (text.parse().map_or(bad, Kind::Char), at);
            }
            ('\\', _) if code > 0 => {
                text.extend(rest[at..at + code].parse().ok().and_then(char::from_u32));
                at += code;
            }
            ('\\', Some(escaped)) => {
                text.extend(match escaped {
                    '\n' => None,
                    'n' => Some('\n'),
                    't' => Some('\t'),
                    'r' => Some('\r'),
                    _ => Some(escaped),
                });
                at += escaped.len_utf8();
            }
            _ => text.push(next),
        }
    }
    // A full stop at the end of the line is left to end the clause.
    let line = rest[..at].trim_end();
    let help = if quote == '"' { "end the text with `\"`, on the same line" } else { "end the char with `'`" };
    (Kind::Bad("this quote is never closed".into(), help), line.strip_suffix('.').unwrap_or(line).len())
}
