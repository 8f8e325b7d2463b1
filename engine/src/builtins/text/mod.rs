//! Text: reading it from the terms that can stand for it, and making those terms.
//!
//! Most text built-ins take any atomic term for text, and some a list of characters or codes too. An output that is
//! already bound is compared as text, so `atom_concat(1, 2, 12)` succeeds.

pub mod char_type;
pub mod convert;
pub mod join;
mod positions;
pub mod slice;

use std::ops::Deref;
use std::sync::Arc;

use crate::machine::Machine;
use crate::syntax::number_text;
use crate::term::{Atom, Cell, Error, Heap, ListEnd, Result, Tag, View};

/// Text that can be held while the heap changes.
pub enum Text {
    Atom(Arc<str>),
    Made(String),
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Text::Atom(text) => text,
            Text::Made(text) => text,
        }
    }
}

/// The kinds of term that text is made into.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Atom,
    String,
    Chars,
    Codes,
}

/// `atomic` or `any`.
type Reader = fn(&Heap, Cell, &'static str) -> Result<Text>;

/// The text of an atom, a number or a string. Any other term is not of the `expected` type.
#[inline]
pub fn atomic(heap: &Heap, cell: Cell, expected: &'static str) -> Result<Text> {
    match cell.as_atom() {
        Some(atom) => Ok(Text::Atom(heap.atoms.shared_text(atom))),
        None => {
            let text = heap.string_text(cell).or_else(|| heap.number(cell).as_ref().map(number_text));
            text.map(Text::Made).ok_or_else(|| Error::expected(expected, cell))
        }
    }
}

/// The text of an atomic term, or of a list of characters or codes.
pub fn any(heap: &Heap, cell: Cell, expected: &'static str) -> Result<Text> {
    if cell == Cell::NIL || cell.tag() == Tag::List { list(heap, cell, None) } else { atomic(heap, cell, expected) }
}

/// The text of a list of characters or of codes, whichever it starts with, or of a string. The standard's built-ins
/// take `only` one kind of list.
pub fn list(heap: &Heap, cell: Cell, only: Option<Kind>) -> Result<Text> {
    let (length, end) = heap.skip_list(cell);
    if let ListEnd::Other(_) = end {
        return heap.string_text(cell).map(Text::Made).ok_or_else(|| Error::wrong_type("list", cell));
    }
    let starts_with_char = || heap.unpack(cell, Atom::DOT).is_some_and(|[first, _]| heap.expect_char(first).is_ok());
    let chars = only.map_or_else(starts_with_char, |kind| kind == Kind::Chars);
    let mut text = String::with_capacity(length);
    for element in heap.elements(cell) {
        text.push(if chars { heap.expect_char(element) } else { code(heap, element, only.is_some()) }?);
    }
    if end == ListEnd::Nil { Ok(Text::Made(text)) } else { Err(Error::instantiation()) }
}

/// The character with a code.
#[inline]
fn code(heap: &Heap, cell: Cell, iso: bool) -> Result<char> {
    let character = cell.as_int().and_then(|code| char::from_u32(code.try_into().ok()?));
    character.ok_or_else(|| match heap.view(cell) {
        View::Int(_) | View::BigInt if iso => Error::representation("character_code"),
        _ => Error::expected(if iso { "integer" } else { "character_code" }, cell),
    })
}

/// Under the `iso` flag, checks that each term is an atom or unbound.
#[inline]
fn expect_atoms_if_iso(m: &Machine, cells: &[Cell]) -> Result<()> {
    cells.iter().filter(|cell| m.flags.iso && !cell.is_var()).try_for_each(|&cell| m.heap.expect_atom(cell).map(drop))
}

/// Puts text on the heap, if it fits under the memory limit.
pub fn make(heap: &mut Heap, kind: Kind, text: &str) -> Result<Cell> {
    if let Kind::Atom | Kind::String = kind {
        heap.afford(text.len())?;
        return Ok(if kind == Kind::Atom { heap.atom(text) } else { heap.string(text) });
    }
    let length = if text.is_ascii() { text.len() } else { text.chars().count() };
    heap.reserve(2 * length)?;
    if kind == Kind::Codes && length == text.len() {
        return Ok(heap.list_with_tail(text.bytes().map(|byte| Cell::int(byte.into())), Cell::NIL));
    }
    let list = heap.list_with_tail(std::iter::repeat_n(Cell::NIL, length), Cell::NIL);
    for (i, character) in text.chars().enumerate() {
        let element = if kind == Kind::Chars { heap.char(character) } else { Cell::int(character as i64) };
        heap.cells[list.index() + 2 * i] = element;
    }
    Ok(list)
}

/// Unifies a term with text of one kind.
pub fn unify(m: &mut Machine, cell: Cell, kind: Kind, text: &str) -> Result<bool> {
    let made = make(&mut m.heap, kind, text)?;
    Ok(m.unify(cell, made))
}

/// Like `unify`, but an atomic term of any kind matches if it has the same text.
fn give(m: &mut Machine, cell: Cell, kind: Kind, text: &str) -> Result<bool> {
    if cell.is_atomic() && cell != Cell::NIL {
        Ok(*atomic(&m.heap, cell, "text")? == *text)
    } else {
        unify(m, cell, kind, text)
    }
}
