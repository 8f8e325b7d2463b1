//! Wrapping an answer to the terminal. Lines break after commas, between the largest terms that fit.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// A space at which a line may break.
#[derive(Clone, Copy)]
struct Gap {
    offset: usize,
    /// The width of the text before it.
    column: usize,
    /// How many brackets are open.
    depth: usize,
}

pub fn wrap(text: &str, width: usize) -> String {
    text.lines().map(|line| wrap_line(line, width)).collect::<Vec<_>>().join("\n")
}

fn wrap_line(line: &str, width: usize) -> String {
    // Later lines hang under the first element of `Name = [`.
    let value = line.find(" = ").map_or(0, |at| line[..at].width() + 4);
    let indent = if (1..=width / 4).contains(&value) { value } else { 4 };
    let (all, total) = (gaps(line), line.width());
    let (mut wrapped, mut gaps, mut offset, mut start, mut room) = (String::new(), &all[..], 0, 0, width);
    while total - start > room && !gaps.is_empty() {
        let fitting = gaps.iter().take_while(|gap| gap.column - start <= room).count().max(1);
        // A break that wastes half the line is a last resort.
        let cost = |&at: &usize| (gaps[at].column - start < room / 2 && at + 1 < fitting, gaps[at].depth);
        let chosen = (0..fitting).rev().min_by_key(cost).unwrap_or(0);
        let gap = gaps[chosen];
        wrapped += &format!("{}\n{:indent$}", &line[offset..gap.offset], "");
        (gaps, offset, start) = (&gaps[chosen + 1..], gap.offset + 1, (gap.column + 1).min(total));
        room = width.saturating_sub(indent);
    }
    wrapped + &line[offset..]
}

/// The spaces that follow commas, outside quotes.
fn gaps(line: &str) -> Vec<Gap> {
    let (mut gaps, mut column, mut depth) = (Vec::new(), 0, 0_usize);
    let (mut quote, mut previous) = (None, ' ');
    for (offset, mut character) in line.char_indices() {
        let width = character.width().unwrap_or(0);
        match (quote, character) {
            (Some(_), _) if previous == '\\' => character = ' ',
            (Some(open), _) if open == character => quote = None,
            (Some(_), _) => {}
            (None, '\'' | '"') => quote = Some(character),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth = depth.saturating_sub(1),
            (None, ' ') if previous == ',' => gaps.push(Gap { offset, column, depth }),
            (None, _) => {}
        }
        (previous, column) = (character, column + width);
    }
    gaps
}

#[cfg(test)]
mod tests {
    use super::wrap;

    #[test]
    fn lines_break_between_whole_elements() {
        let wrapped = wrap("P = [jugs(0, 0), jugs(4, 0), jugs(1, 3), jugs(1, 0), jugs(0, 1)],\nN = 5", 38);
        assert_eq!(wrapped, "P = [jugs(0, 0), jugs(4, 0),\n     jugs(1, 3), jugs(1, 0),\n     jugs(0, 1)],\nN = 5");
    }

    #[test]
    fn quoted_text_is_never_broken() {
        assert_eq!(wrap(r#"f('a\', b, c', "d, e, f")"#, 8), "f('a\\', b, c',\n    \"d, e, f\")");
    }
}
