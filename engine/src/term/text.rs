//! Strings on the heap, and finding a character of a text by its position.
//!
//! Text is UTF-8. One that is not all ASCII has *milestones*: where every 16th character starts. A string keeps them in
//! its blob, after the text, and then a word with its length in characters and in bytes.

use std::ops::Range;

use super::{Blob, Cell, Heap, Tag, View};

const STRIDE: usize = 16;

/// The bytes at which the characters 16, 32 and so on start.
pub(super) fn milestones(text: &str) -> impl Iterator<Item = usize> {
    text.char_indices().step_by(STRIDE).skip(1).map(|(at, _)| at)
}

/// The bytes that some characters take, given a text's bytes and its milestones.
fn span(part: Range<usize>, byte: impl Fn(usize) -> u8, milestone: impl Fn(usize) -> usize) -> Range<usize> {
    let width = |first| if first < 0x80 { 1 } else { u8::leading_ones(first) as usize };
    let after = |start, count| (0..count).fold(start, |at, _| at + width(byte(at)));
    let passed = part.start.saturating_sub(1) / STRIDE;
    let start = after(passed.checked_sub(1).map_or(0, milestone), part.start - passed * STRIDE);
    start..after(start, part.len())
}

/// The length of a string in characters and in bytes.
#[inline]
fn lengths(cells: &[Cell], string: Cell) -> (usize, usize) {
    let header = cells[string.index()];
    if header.bits() & Cell::ASCII != 0 {
        return (header.blob().1, header.blob().1);
    }
    let at = string.index() + header.raw_words();
    (cells[at - 1].bits() as usize, cells[at].bits() as usize)
}

pub(super) fn string_bytes(cells: &[Cell], string: Cell) -> Vec<u8> {
    let length = lengths(cells, string).1;
    let words = cells[string.index() + 1..][..length.div_ceil(8)].iter();
    let mut bytes = words.map(|word| word.bits().to_le_bytes()).collect::<Vec<_>>().into_flattened();
    bytes.truncate(length);
    bytes
}

impl Heap {
    pub fn string(&mut self, text: &str) -> Cell {
        let is_ascii = text.is_ascii();
        let extra: Vec<usize> =
            if is_ascii { Vec::new() } else { milestones(text).chain([text.chars().count(), text.len()]).collect() };
        let words = text.len().div_ceil(8);
        let (at, cells) = self.allocate(1 + words + extra.len());
        cells[0] = match is_ascii {
            true => Cell::from_bits(Cell::blob_header(Blob::String, text.len()).bits() | Cell::ASCII),
            false => Cell::blob_header(Blob::String, 8 * (cells.len() - 1)),
        };
        for (cell, chunk) in cells[1..].iter_mut().zip(text.as_bytes().chunks(8)) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            *cell = Cell::from_bits(u64::from_le_bytes(word));
        }
        cells[1 + words..].iter_mut().zip(extra).for_each(|(cell, number)| *cell = Cell::from_bits(number as u64));
        Cell::pointer(Tag::Boxed, at)
    }

    pub fn string_text(&self, cell: Cell) -> Option<String> {
        match self.view(cell) {
            View::String => String::from_utf8(string_bytes(&self.cells, self.deref(cell))).ok(),
            _ => None,
        }
    }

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
    pub fn subtext(&self, cell: Cell, part: Range<usize>) -> String {
        let cell = self.deref(cell);
        if let Some(atom) = cell.as_atom() {
            let (text, milestones) = (self.name(atom), self.atoms.milestones(atom));
            let find = |part| span(part, |at| text.as_bytes()[at], |number| milestones[number]);
            return text[if text.len() == self.atoms.length(atom) { part } else { find(part) }].into();
        }
        let ((characters, bytes), words) = (lengths(&self.cells, cell), &self.blob_cells(cell)[1..]);
        let byte = |at: usize| (words[at / 8].bits() >> (at % 8 * 8)) as u8;
        let find = |part| span(part, byte, |number| words[bytes.div_ceil(8) + number].bits() as usize);
        String::from_utf8(if characters == bytes { part } else { find(part) }.map(byte).collect()).unwrap_or_default()
    }
}
