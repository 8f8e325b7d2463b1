//! Joining texts, and splitting them.

use rustc_hash::FxHashSet;

use super::{Kind, Reader, any, atomic, expect_atoms_if_iso, give, make, unify};
use crate::machine::{Flow, Machine, Solution};
use crate::term::{Atom, Cell, Error, Heap, ListEnd, Result, View};

builtins! {
    "atom_concat(?Front, ?Back, ?Whole) is nondet",
        "The atom Whole is Front and then Back. Given only Whole, this gives each way to split it.", atom_concat;
    "string_concat(?Front, ?Back, ?Whole) is nondet",
        "The string Whole is Front and then Back. Given only Whole, this gives each way to split it.",
        |m, args| concat(m, args, Kind::String, atomic);
    "text_concat(?Front, ?Back, ?Whole) is nondet",
        "Like atom_concat/3 for any text. The results are strings or lists if an input is one.", text_concat;
    "atomic_concat(+Front, +Back, -Atom) is semidet", "Atom is the text of Front and then that of Back.", atomic_concat;
    "atomic_list_concat(+Parts, -Atom) is semidet", "Atom joins a list of atoms, numbers and strings.",
        |m, [parts, atom]| unify(m, atom, Kind::Atom, &join(&m.heap, parts, "")?);
    "atomic_list_concat(?Parts, +Separator, ?Atom) is semidet",
        "Atom joins Parts with Separator between them. If Parts is not known, Atom is split.", atomic_list_concat;
    "atomics_to_string(+Parts, -String) is semidet", "String joins a list of atoms, numbers and strings.",
        |m, [parts, string]| unify(m, string, Kind::String, &join(&m.heap, parts, "")?);
    "atomics_to_string(+Parts, +Separator, -String) is semidet",
        "String joins Parts with Separator between them.", atomics_to_string;
    "split_string(+Text, +Separators, +Pad, -Fields) is semidet",
        "Splits Text at each of the characters Separators, and strips the characters Pad from each field.",
        split_string;
}

fn atom_concat(m: &mut Machine, args: [Cell; 3]) -> Result<Flow> {
    expect_atoms_if_iso(m, &args)?;
    concat(m, args, Kind::Atom, atomic)
}

fn text_concat(m: &mut Machine, args: [Cell; 3]) -> Result<Flow> {
    let kinds = args.map(|arg| match m.heap.view(arg) {
        View::String => Kind::String,
        View::Compound(_, &[first, _]) if m.heap.expect_char(first).is_ok() => Kind::Chars,
        View::Compound(..) | View::Atom(Atom::NIL) => Kind::Codes,
        _ => Kind::Atom,
    });
    let kind = [Kind::String, Kind::Chars, Kind::Codes].into_iter().find(|kind| kinds.contains(kind));
    concat(m, args, kind.unwrap_or(Kind::Atom), any)
}

#[inline]
fn concat(m: &mut Machine, [front, back, whole]: [Cell; 3], kind: Kind, read: Reader) -> Result<Flow> {
    let name = |cell: Cell| Some(m.heap.name(cell.as_atom().filter(|_| cell != Cell::NIL)?));
    if let (Some(front), Some(back), true) = (name(front), name(back), whole.is_var()) {
        m.heap.afford(front.len() + back.len())?;
        let mut joined = String::with_capacity(front.len() + back.len());
        joined.extend([front, back]);
        return unify(m, whole, kind, &joined).map(Flow::from);
    }
    let text = |cell| m.heap.optional(cell, |heap, cell| read(heap, cell, "atomic"));
    let matched = match (text(front)?, text(back)?, text(whole)?) {
        (Some(front), Some(back), Some(whole)) => whole.strip_prefix(&*front) == Some(&back),
        (Some(front), Some(back), None) => {
            m.heap.afford(front.len() + back.len())?;
            unify(m, whole, kind, &[&*front, &*back].concat())?
        }
        (Some(front), None, Some(whole)) => {
            whole.strip_prefix(&*front).map_or(Ok(false), |rest| unify(m, back, kind, rest))?
        }
        (None, Some(back), Some(whole)) => {
            whole.strip_suffix(&*back).map_or(Ok(false), |rest| unify(m, front, kind, rest))?
        }
        (None, None, Some(whole)) if front == back => {
            let halves = whole.split_at_checked(whole.len() / 2).filter(|(first, second)| first == second);
            halves.map_or(Ok(false), |(half, _)| unify(m, front, kind, half))?
        }
        (None, None, Some(whole)) => {
            let mut middle = 0;
            return Ok(Flow::generate(move |m, args| {
                let (front, back) = whole.split_at(middle);
                middle += back.chars().next().map_or(0, char::len_utf8);
                let matched = unify(m, args[0], kind, front)? && unify(m, args[1], kind, back)?;
                Ok(Solution { matched, more: !back.is_empty() })
            }));
        }
        _ => return Err(Error::instantiation()),
    };
    Ok(matched.into())
}

fn atomic_concat(m: &mut Machine, [front, back, atom]: [Cell; 3]) -> Result<bool> {
    let parts = m.heap.list(&[front, back]);
    give(m, atom, Kind::Atom, &join(&m.heap, parts, "")?)
}

fn join(heap: &Heap, parts: Cell, separator: &str) -> Result<String> {
    heap.expect_length(parts)?;
    let mut joined = String::new();
    for (i, part) in heap.elements(parts).enumerate() {
        let part = atomic(heap, part, "text")?;
        heap.afford(joined.len() + separator.len() + part.len())?;
        joined.extend([if i == 0 { "" } else { separator }, &part]);
    }
    Ok(joined)
}

fn atomics_to_string(m: &mut Machine, [parts, separator, string]: [Cell; 3]) -> Result<bool> {
    unify(m, string, Kind::String, &join(&m.heap, parts, &atomic(&m.heap, separator, "text")?)?)
}

fn atomic_list_concat(m: &mut Machine, [parts, separator, atom]: [Cell; 3]) -> Result<bool> {
    let between = atomic(&m.heap, separator, "text")?;
    let parts_are_known = match m.heap.skip_list(parts).1 {
        ListEnd::Open(_) => false,
        ListEnd::Nil => !m.heap.elements(parts).any(Cell::is_var),
        ListEnd::Other(_) => true,
    };
    if parts_are_known {
        return unify(m, atom, Kind::Atom, &join(&m.heap, parts, &between)?);
    }
    let whole = atomic(&m.heap, atom, "atomic")?;
    if between.is_empty() {
        return Err(Error::domain("non_empty_atom", separator));
    }
    unify_fields(m, parts, Kind::Atom, whole.split(&*between))
}

fn unify_fields<'t>(m: &mut Machine, list: Cell, kind: Kind, fields: impl Iterator<Item = &'t str>) -> Result<bool> {
    let start = m.heap.cons(Cell::NIL, Cell::NIL);
    let mut last = start;
    for field in fields {
        let field = make(&mut m.heap, kind, field)?;
        let pair = m.heap.cons(field, Cell::NIL);
        m.heap.cells[std::mem::replace(&mut last, pair).index() + 1] = pair;
    }
    Ok(m.unify(list, m.heap.cells[start.index() + 1]))
}

/// A test for the characters of a text.
fn char_set(text: &str) -> impl Fn(char) -> bool + use<> {
    let ascii = text.bytes().filter(u8::is_ascii).fold(0_u128, |set, byte| set | 1 << byte);
    let others: FxHashSet<char> = text.chars().filter(|c| !c.is_ascii()).collect();
    move |c| if c.is_ascii() { ascii >> c as u32 & 1 != 0 } else { others.contains(&c) }
}

fn split_string(m: &mut Machine, [text, separators, pad, list]: [Cell; 4]) -> Result<bool> {
    let text = any(&m.heap, text, "text")?;
    let separates = char_set(&any(&m.heap, separators, "text")?);
    let pads = char_set(&any(&m.heap, pad, "text")?);
    let (mut rest, mut after_pad) = (Some(text.trim_matches(&pads)), false);
    let fields = std::iter::from_fn(|| {
        let mut field = rest?;
        // A run of padding swallows the separators in it, unless it starts with one just after a plain separator.
        if after_pad || !field.starts_with(&separates) {
            field = field.trim_start_matches(&pads);
        }
        let (field, after) = field.split_at(field.find(&separates).unwrap_or(field.len()));
        (rest, after_pad) = (after.strip_prefix(&separates), after.starts_with(&pads));
        Some(field.trim_end_matches(&pads))
    });
    unify_fields(m, list, Kind::String, fields)
}
