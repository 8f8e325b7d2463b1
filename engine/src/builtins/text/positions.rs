//! Finding a character of an atom or a string by its position, from the milestones that term/text.rs keeps.

use std::borrow::Cow;
use std::ops::Range;

use crate::term::text::{STRIDE, lengths};
use crate::term::{Cell, Heap, View};

/// The bytes that some characters take, given a text's bytes and its milestones.
fn span(part: Range<usize>, byte: impl Fn(usize) -> u8, milestone: impl Fn(usize) -> usize) -> Range<usize> {
    let width = |first| if first < 0x80 { 1 } else { u8::leading_ones(first) as usize };
    let after = |start, count| (0..count).fold(start, |at, _| at + width(byte(at)));
    let passed = part.start.saturating_sub(1) / STRIDE;
    let start = after(passed.checked_sub(1).map_or(0, milestone), part.start - passed * STRIDE);
    start..after(start, part.len())
}

impl Heap {
    /// How many characters an atom or a string has, which takes no time to find.
    #[inline]
    pub fn text_length(&self, cell: Cell) -> Option<usize> {
        match self.view(cell) {
            View::Atom(atom) => Some(self.atoms.length(atom)),
            View::String => Some(lengths(&self.cells, self.deref(cell)).0),
            _ => None,
        }
    }

    /// Some of the characters of an atom or a string, which must have them.
    pub fn subtext(&self, cell: Cell, part: Range<usize>) -> Cow<'_, str> {
        match self.bytes_of(cell, part) {
            (Bytes::Atom(text), span) => text[span].into(),
            (bytes, span) => String::from_utf8(span.map(|at| bytes.get(at)).collect()).unwrap_or_default().into(),
        }
    }

    /// Whether those characters are all of another atom or string.
    pub fn is_subtext(&self, cell: Cell, part: Range<usize>, other: Cell) -> bool {
        let ((own, whole), (bytes, span)) = (self.bytes_of(other, 0..part.len()), self.bytes_of(cell, part));
        span.len() == whole.len() && span.zip(whole).all(|(at, from)| bytes.get(at) == own.get(from))
    }

    /// The bytes of an atom or a string, and where some of its characters are among them.
    #[inline(always)]
    fn bytes_of(&self, cell: Cell, part: Range<usize>) -> (Bytes<'_>, Range<usize>) {
        let cell = self.deref(cell);
        if let Some(atom) = cell.as_atom() {
            let (text, milestones) = (self.name(atom), self.atoms.milestones(atom));
            let find = |part| span(part, |at| text.as_bytes()[at], |number| milestones[number]);
            return (Bytes::Atom(text), if text.len() == self.atoms.length(atom) { part } else { find(part) });
        }
        let ((characters, bytes), words) = (lengths(&self.cells, cell), &self.blob_cells(cell)[1..]);
        let milestone = |number: usize| words[bytes.div_ceil(8) + number].bits() as usize;
        let find = |part| span(part, |at| Bytes::String(words).get(at), milestone);
        (Bytes::String(words), if characters == bytes { part } else { find(part) })
    }
}

#[derive(Clone, Copy)]
enum Bytes<'h> {
    Atom(&'h str),
    String(&'h [Cell]),
}

impl Bytes<'_> {
    #[inline(always)]
    fn get(self, at: usize) -> u8 {
        match self {
            Bytes::Atom(text) => text.as_bytes()[at],
            Bytes::String(words) => (words[at / 8].bits() >> (at % 8 * 8)) as u8,
        }
    }
}
