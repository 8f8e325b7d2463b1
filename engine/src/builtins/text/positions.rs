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
        let cell = self.deref(cell);
        if let Some(atom) = cell.as_atom() {
            let (text, milestones) = (self.name(atom), self.atoms.milestones(atom));
            let find = |part| span(part, |at| text.as_bytes()[at], |number| milestones[number]);
            return text[if text.len() == self.atoms.length(atom) { part } else { find(part) }].into();
        }
        let ((characters, bytes), words) = (lengths(&self.cells, cell), &self.blob_cells(cell)[1..]);
        let byte = |at: usize| (words[at / 8].bits() >> (at % 8 * 8)) as u8;
        let find = |part| span(part, byte, |number| words[bytes.div_ceil(8) + number].bits() as usize);
        let part = if characters == bytes { part } else { find(part) };
        String::from_utf8(part.map(byte).collect()).unwrap_or_default().into()
    }
}
