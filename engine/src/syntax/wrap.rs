//! Wrapping text that holds terms: answers, traces, outlines, messages and the labels of pictures.
//!
//! A line breaks between words or arguments, inside as few brackets as it can, so that the largest terms stay whole:
//!
//! ```text
//! path([jugs(0, 0), jugs(4, 0),        and not    path([jugs(0, 0), jugs(4, 0), jugs(1,
//!     jugs(1, 3)])                                    3)])
//! ```
//!
//! Widths are those on the screen, where a character may take two columns and a colour takes none.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::chars::{is_alphanumeric, is_symbol};

/// The cost of a break between the words of a quoted text, and of one inside a word that is wider than a line.
const IN_QUOTES: usize = usize::MAX - 1;
const IN_WORD: usize = usize::MAX;

/// A place at which a line may break: the spaces that the break replaces, which may be none.
#[derive(Clone, Copy)]
struct Gap {
    start: Position,
    end: Position,
    cost: usize,
    follows_operator: bool,
}

#[derive(Clone, Copy, Default)]
struct Position {
    offset: usize,
    column: usize,
}

/// Wraps each line of a text to a width, between words or arguments. A line goes on under its own indentation, after
/// its `%` if it is a comment, and in its last column if it is a row of a table.
///
/// ```
/// let wrapped = hornlet_engine::wrap("% The path is [jugs(0, 0), jugs(4, 0)].", 34);
/// assert_eq!(wrapped, "% The path is\n% [jugs(0, 0), jugs(4, 0)].");
/// ```
pub fn wrap(text: &str, width: usize) -> String {
    let wrap_line = |line: &str| {
        let body = line.trim_start_matches([' ', '%', '│', '├', '└', '─']);
        let lead = &line[..line.len() - body.len()];
        let last_column = body.trim_end().rfind("  ").map(|at| columns(lead) + columns(&body[..at]) + 2);
        let indent = match last_column.or_else(|| list_column(line)) {
            Some(column) if column <= width * 2 / 3 => " ".repeat(column),
            _ => lead.replace('├', "│").replace(['└', '─'], " "),
        };
        wrap_after(lead, &indent, body, width)
    };
    text.split('\n').map(wrap_line).collect::<Vec<_>>().join("\n")
}

/// Wraps one line as [`wrap`] does, with `lead` before its start and `indent` before each further part.
///
/// ```
/// assert_eq!(hornlet_engine::wrap_after("note: ", "      ", "it is never used", 17), "note: it is never\n      used");
/// ```
pub fn wrap_after(lead: &str, indent: &str, line: &str, width: usize) -> String {
    let rooms = [lead, indent].map(|before| width.saturating_sub(columns(before)));
    lead.to_owned() + &pieces(line, rooms).join(&format!("\n{indent}"))
}

/// Wraps a line of an answer. Quoted text stays whole, so that the answer still reads as the same term.
pub fn wrap_answer(line: &str, width: usize) -> String {
    let value = line.find(" = ").map(|at| columns(&line[..at]) + 4);
    let indent = value.filter(|&value| value <= width / 4).unwrap_or(4);
    split(line, [width, width.saturating_sub(indent)], false).join(&format!("\n{:indent$}", ""))
}

/// The parts of a line, given the room for the first and for each other. A word that cannot be broken overflows.
pub fn pieces(line: &str, rooms: [usize; 2]) -> Vec<&str> {
    split(line, rooms, true)
}

/// The columns that a text takes.
pub fn columns(text: &str) -> usize {
    let mut parts = text.split("\x1b[");
    let first = parts.next().map_or(0, str::width);
    first + parts.map(|part| part.split_once('m').map_or(part, |(_, shown)| shown).width()).sum::<usize>()
}

/// Where the elements start in a line such as `2. open = [a, b]`.
fn list_column(line: &str) -> Option<usize> {
    let name = &line[..line.find(" = [")?];
    (name.split_whitespace().count() <= 2).then(|| columns(name) + 4)
}

fn split(line: &str, [mut room, later_room]: [usize; 2], may_break_quotes: bool) -> Vec<&str> {
    let total = columns(line);
    if total <= room {
        return vec![line];
    }
    let all = gaps(line, may_break_quotes);
    let (mut gaps, mut from, mut pieces) = (&all[..], Position::default(), Vec::new());
    while total.saturating_sub(from.column) > room && !gaps.is_empty() {
        // Whether the next line has room for all that comes before a gap of this cost.
        let fits_next = |at: usize, cost: usize| {
            let limit = gaps[at].end.column + later_room;
            let mut later = gaps[at + 1..].iter().take_while(|gap| gap.start.column <= limit);
            total <= limit || later.any(|gap| gap.cost <= cost)
        };
        let rank = |&at: &usize| match gaps[at] {
            Gap { cost: IN_QUOTES | IN_WORD, .. } => (2, gaps[at].cost),
            Gap { follows_operator: true, .. } if !fits_next(at, IN_QUOTES - 1) => (3, 0),
            // A break that wastes half of the line must save one on the next.
            Gap { start, cost, .. } if start.column - from.column >= room / 2 || fits_next(at, cost) => (0, cost),
            _ => (1, 0),
        };
        let fitting = gaps.iter().take_while(|gap| gap.start.column - from.column <= room).count().max(1);
        let best = (0..fitting).rev().min_by_key(rank).unwrap_or(0);
        let is_as_good = |at: &usize| gaps[*at].cost <= gaps[best].cost && rank(at).0 <= 1;
        let chosen = (best..fitting).rfind(is_as_good).unwrap_or(best);
        if !may_break_quotes && rank(&chosen).0 == 3 {
            gaps = &gaps[chosen + 1..];
            continue;
        }
        pieces.push(&line[from.offset..gaps[chosen].start.offset]);
        (from, gaps, room) = (gaps[chosen].end, &gaps[chosen + 1..], later_room);
    }
    pieces.push(&line[from.offset..]);
    pieces
}

/// The places at which a line may break. One costs more for each bracket that it is in, and least after a comma.
fn gaps(line: &str, may_break_quotes: bool) -> Vec<Gap> {
    let (mut gaps, mut measured) = (Vec::new(), Position::default());
    let (mut depth, mut is_code, mut quote) = (0_usize, false, None);
    let (mut previous, mut word, mut at) = (' ', 0, line.len() - line.trim_start_matches(' ').len());
    while let Some(character) = line[at..].chars().next() {
        if character == '\x1b' {
            at += line[at..].find('m').map_or(line.len(), |end| end + 1).min(line.len() - at);
            continue;
        }
        at += character.len_utf8();
        let mut may_end = true;
        match (quote, character) {
            (Some(_), '\\') => at += line[at..].chars().next().map_or(0, char::len_utf8),
            (Some(open), _) => quote = quote.filter(|_| character != open),
            // An apostrophe in a word opens nothing.
            (None, '\'' | '"') if !is_alphanumeric(previous) => {
                quote = Some(character);
            }
            (None, '`') => is_code = !is_code,
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => (depth, may_end) = (depth.saturating_sub(1), false),
            (None, _) => {}
        }
        previous = character;
        let rest = line[at..].trim_start_matches(' ');
        let (Some(next), end) = (rest.chars().next(), line.len() - rest.len()) else { break };
        let (level, is_spaced) = (3 * (depth + usize::from(is_code)), end > at);
        let follows_operator = is_spaced && quote.is_none() && is_operator(&line[word..at]);
        let cost = match character {
            _ if quote.is_some() && !may_break_quotes => None,
            _ if quote.is_some() && is_spaced => Some(IN_QUOTES),
            _ if follows_operator => Some(level + 2),
            _ if is_spaced && is_operator(rest.split(' ').next().unwrap_or(rest)) => {
                may_break_quotes.then_some(IN_WORD)
            }
            ',' if quote.is_none() && (is_spaced || !starts_with_thousands(rest)) => Some(level),
            _ if is_spaced => Some(level + usize::from(level > 0)),
            '(' | '[' | '{' | '|' | ',' => Some(IN_WORD),
            _ if !may_end => (next == character).then_some(IN_WORD),
            _ if !may_break_quotes => None,
            _ => (is_symbol(character) && character != '.' && !is_symbol(next) || character.width() == Some(2))
                .then_some(IN_WORD),
        };
        if let Some(cost) = cost {
            let start = Position { offset: at, column: measured.column + columns(&line[measured.offset..at]) };
            measured = Position { offset: end, column: start.column + end - at };
            gaps.push(Gap { start, end: measured, cost, follows_operator });
        }
        if is_spaced {
            (previous, word, at) = (' ', end, end);
        }
    }
    gaps
}

fn is_operator(word: &str) -> bool {
    word != "..." && word.chars().all(|character| is_symbol(character) || character == '→')
}

/// Whether this is the `200` of `1,200`.
fn starts_with_thousands(text: &str) -> bool {
    text.bytes().take(4).take_while(u8::is_ascii_digit).count() == 3
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_breaks_between_whole_elements() {
        let wrapped = wrap_answer("P = [jugs(0, 0), jugs(4, 0), jugs(1, 3), jugs(1, 0), jugs(0, 1)],", 38);
        assert_eq!(wrapped, "P = [jugs(0, 0), jugs(4, 0),\n     jugs(1, 3), jugs(1, 0),\n     jugs(0, 1)],");
    }

    #[test]
    fn quoted_text_in_an_answer_is_never_broken() {
        assert_eq!(wrap_answer(r#"f('a\', b, c', "d, e, f")"#, 14), "f('a\\', b, c',\n    \"d, e, f\")");
        assert_eq!(wrap_answer("X = 'one two three four'", 12), "X = 'one two three four'");
    }

    #[test]
    fn other_quoted_text_breaks_only_if_it_must() {
        assert_eq!(pieces("say(a, 'one two three')", [18, 18]), ["say(a,", "'one two three')"]);
        assert_eq!(pieces("say('one two three')", [12, 12]), ["say('one two", "three')"]);
    }

    #[test]
    fn a_term_that_fits_on_the_next_line_stays_whole() {
        assert_eq!(pieces("f(1, g(aaa, bbb, ccc))", [18, 18]), ["f(1,", "g(aaa, bbb, ccc))"]);
    }

    #[test]
    fn apostrophes_thousands_and_file_names_are_parts_of_words() {
        let pieces = pieces("the table's 1,200 answers in tictactoe.pro:43", [15, 16]);
        assert_eq!(pieces, ["the table's", "1,200 answers in", "tictactoe.pro:43"]);
    }

    #[test]
    fn a_term_without_spaces_breaks_too() {
        assert_eq!(pieces("[f(1,2),f(3,4),f(5,6)]", [16, 16]), ["[f(1,2),f(3,4),", "f(5,6)]"]);
        assert_eq!(pieces("s(s(s(s(0))))", [7, 7]), ["s(s(s(", "s(0))))"]);
    }

    #[test]
    fn widths_are_those_on_the_screen() {
        assert_eq!(pieces("[東京, 大阪, 京都]", [12, 12]), ["[東京, 大阪,", "京都]"]);
        assert_eq!(pieces("\x1b[1mbold\x1b[0m and plain", [8, 8]), ["\x1b[1mbold\x1b[0m and", "plain"]);
    }

    #[test]
    fn a_line_goes_on_under_its_own_indentation() {
        assert_eq!(wrap("  one two three\n├─ four five six\n", 12), "  one two\n  three\n├─ four five\n│  six\n");
        assert_eq!(wrap("foo/1  does one thing", 16), "foo/1  does one\n       thing");
    }

    #[test]
    fn nothing_but_spaces_is_lost() {
        let mut random = fastrand::Rng::with_seed(3);
        let parts = ["a", "word", " ", "  ", ",", "(", ")", "'", "\\", "=", "東", "e\u{301}", "\x1b[1m", "\x1b", "`"];
        for _ in 0..3000 {
            let line: String = (0..random.usize(..40)).map(|_| parts[random.usize(..parts.len())]).collect();
            let rooms = [random.usize(..30), random.usize(..30)];
            assert_eq!(pieces(&line, rooms).concat().replace(' ', ""), line.replace(' ', ""));
            assert_eq!(wrap_answer(&line, rooms[0]).replace([' ', '\n'], ""), line.replace(' ', ""));
        }
    }
}
