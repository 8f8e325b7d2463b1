//! The length of a text, and its parts by position.
//!
//! Positions count characters. In an atom or a string they are found at once, so a loop over a long text stays linear.

use std::borrow::Cow;

use super::{Kind, Reader, Text, any, atomic, expect_atoms_if_iso, unify};
use crate::machine::{Flow, Machine, Solution};
use crate::term::{Cell, Error, Heap, Result, Tag, View};

builtins! {
    "atom_length(+Text, -Length) is semidet", "Length is the number of characters in Text.", atom_length;
    "string_length(+Text, -Length) is semidet", "Length is the number of characters in Text.",
        |m, [text, length]| unify_length(m, length, &Source::new(&m.heap, text, any, "text")?);
    "string_code(?Index, +Text, ?Code) is nondet",
        "Code is that of the character at Index, counting from 1.", string_code;
    "sub_atom(+Atom, ?Before, ?Length, ?After, ?Part) is nondet",
        "The atom Part has Length characters, with Before and After characters of Atom around it.", sub_atom;
    "sub_string(+Text, ?Before, ?Length, ?After, ?Part) is nondet",
        "Like sub_atom/5, but Part is a string.", |m, args| sub_text(m, args, Kind::String, "string");
}

/// A text that is read in slices.
struct Source {
    /// An atom or a string has none: it is read where it lies.
    characters: Option<Vec<char>>,
    length: usize,
}

impl Source {
    #[inline]
    fn new(heap: &Heap, cell: Cell, read: Reader, expected: &'static str) -> Result<Source> {
        if let Some(length) = heap.text_length(cell).filter(|_| cell != Cell::NIL) {
            return Ok(Source { characters: None, length });
        }
        let characters: Vec<char> = read(heap, cell, expected)?.chars().collect();
        Ok(Source { length: characters.len(), characters: Some(characters) })
    }

    /// A part that lies within the text of `cell`.
    fn slice<'h>(&self, heap: &'h Heap, cell: Cell, start: usize, length: usize) -> Cow<'h, str> {
        match &self.characters {
            Some(characters) => characters[start..start + length].iter().copied().collect(),
            None => heap.subtext(cell, start..start + length),
        }
    }
}

fn atom_length(m: &mut Machine, [text, length]: [Cell; 2]) -> Result<bool> {
    if m.flags.iso {
        m.heap.expect_atom(text)?;
        m.heap.optional(length, Heap::expect_size)?;
    }
    unify_length(m, length, &Source::new(&m.heap, text, if text.tag() == Tag::List { any } else { atomic }, "text")?)
}

fn unify_length(m: &mut Machine, length: Cell, source: &Source) -> Result<bool> {
    match m.heap.view(length) {
        View::Var | View::Int(_) | View::BigInt => Ok(m.unify(length, Cell::count(source.length))),
        _ => Err(Error::wrong_type("integer", length)),
    }
}

fn string_code(m: &mut Machine, args @ [index, text, _]: [Cell; 3]) -> Result<Flow> {
    let source = Source::new(&m.heap, text, any, "text")?;
    let indices = 1..=source.length;
    let at = move |m: &mut Machine, args: &[Cell], index: usize| {
        let code = source.slice(&m.heap, args[1], index - 1, 1).chars().next().map_or(0, u32::from);
        Ok(m.unify(args[0], Cell::count(index)) && m.unify(args[2], Cell::int(code.into())))
    };
    match m.heap.optional(index, Heap::expect_size)? {
        Some(index) => Ok((indices.contains(&index) && at(m, &args, index)?).into()),
        None => Ok(Flow::each(indices, at)),
    }
}

fn sub_atom(m: &mut Machine, args: [Cell; 5]) -> Result<Flow> {
    expect_atoms_if_iso(m, &[args[0], args[4]])?;
    sub_text(m, args, Kind::Atom, "atom")
}

/// Unifies Before, Length and After with the place of a part in a text of `size` characters.
fn unify_place(m: &mut Machine, args: &[Cell], size: usize, (start, length): (usize, usize)) -> bool {
    [start, length, size - start - length].into_iter().zip(&args[1..]).all(|(n, &arg)| m.unify(arg, Cell::count(n)))
}

fn sub_text(m: &mut Machine, args: [Cell; 5], kind: Kind, expected: &'static str) -> Result<Flow> {
    let source = Source::new(&m.heap, args[0], atomic, expected)?;
    let size = source.length;
    let count = |cell| m.heap.optional(cell, Heap::expect_size);
    let (before, length, after) = (count(args[1])?, count(args[2])?, count(args[3])?);
    // Testing for a known text at a known place is the inner loop of most scans.
    let known = m.heap.text_length(args[4]).filter(|_| args[4] != Cell::NIL && source.characters.is_none());
    if let (Some(start), Some(length)) = (before, known) {
        let matches = size.checked_sub(length).is_some_and(|last| start <= last)
            && m.heap.is_subtext(args[0], start..start + length, args[4]);
        return Ok((matches && unify_place(m, &args, size, (start, length))).into());
    }
    let part = m.heap.optional(args[4], |heap, cell| atomic(heap, cell, expected))?;
    let length = part.as_ref().map(|part| part.chars().count()).or(length);
    let Some(spare) = [before, length, after].into_iter().flatten().try_fold(size, usize::checked_sub) else {
        return Ok(Flow::Fail);
    };
    let place = match (before, length, after, part.is_some()) {
        (Some(before), Some(length), ..) => (before, length),
        (Some(before), None, Some(_), _) => (before, spare),
        (None, Some(length), Some(_), _) => (spare, length),
        _ => {
            return match part {
                Some(part) => Ok(search(atomic(&m.heap, args[0], expected)?, size, part)),
                None => Ok(enumerate(source, kind, [before, length, after], spare)),
            };
        }
    };
    let found = source.slice(&m.heap, args[0], place.0, place.1);
    let matches = match part {
        Some(part) => *part == *found,
        None => {
            let found = found.into_owned();
            unify(m, args[4], kind, &found)?
        }
    };
    Ok((matches && unify_place(m, &args, size, place)).into())
}

/// Gives every place that fits the one count, if any, that is known. The others share `spare` characters.
fn enumerate(source: Source, kind: Kind, [before, length, after]: [Option<usize>; 3], spare: usize) -> Flow {
    let size = source.length;
    let places = before.map_or(0..=spare, |start| start..=start).flat_map(move |start| {
        let lengths = length.or(after.map(|_| spare - start)).map_or(0..=size - start, |length| length..=length);
        lengths.map(move |length| (start, length))
    });
    Flow::each(places, move |m, args, place @ (start, length)| {
        if !unify_place(m, args, size, place) {
            return Ok(false);
        }
        let found = source.slice(&m.heap, args[0], start, length).into_owned();
        unify(m, args[4], kind, &found)
    })
}

/// Gives every place where a known part occurs, overlaps included.
fn search(text: Text, size: usize, part: Text) -> Flow {
    let (length, mut start, mut from) = (part.chars().count(), 0, 0);
    Flow::generate(move |m, args| {
        let Some(skipped) = text[from..].find(&*part) else { return Ok(Solution { matched: false, more: false }) };
        start += text[from..from + skipped].chars().count();
        let solution = Solution { matched: unify_place(m, args, size, (start, length)), more: start + length < size };
        from += skipped + text[from + skipped..].chars().next().map_or(0, char::len_utf8);
        start += 1;
        Ok(solution)
    })
}
