//! Splitting the first argument of `format/2` into text and directives.

/// The number between a `~` and its directive's letter.
#[derive(Clone, Copy)]
pub enum Count {
    Absent,
    /// Digits, or a backquote and the character whose code it is.
    Given(usize),
    /// `*`: the next argument.
    Starred,
}

pub enum Piece<'t> {
    Text(&'t str),
    /// A template that ends too soon has the letter NUL.
    Directive(Count, char),
}

pub fn pieces(mut template: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let Some(directive) = template.strip_prefix('~') else {
            let (text, rest) =
                template.split_at(template.bytes().position(|byte| byte == b'~').unwrap_or(template.len()));
            template = rest;
            return (!text.is_empty()).then_some(Piece::Text(text));
        };
        let mut rest = directive.chars();
        let count = match rest.next() {
            Some('*') => Count::Starred,
            Some('`') => Count::Given(rest.next().map_or(0, |fill| fill as usize)),
            _ => {
                let after = directive.trim_start_matches(|c: char| c.is_ascii_digit());
                let digits = &directive[..directive.len() - after.len()];
                rest = after.chars();
                if digits.is_empty() { Count::Absent } else { Count::Given(digits.parse().unwrap_or(usize::MAX)) }
            }
        };
        // A colon asks for the locale's way of writing numbers, which is the plain one.
        let letter = rest.next().and_then(|letter| if letter == ':' { rest.next() } else { Some(letter) });
        template = rest.as_str();
        Some(Piece::Directive(count, letter.unwrap_or('\0')))
    })
}

/// How many arguments a directive takes, beside one for a `*`.
pub fn arguments_of(letter: char) -> usize {
    match letter {
        '~' | 'n' | 'N' | 't' | '|' | '+' => 0,
        'W' => 2,
        _ => 1,
    }
}
