//! Strings on the heap.
//!
//! Text is UTF-8. One that is not all ASCII has *milestones*: where every 8th character starts. A string keeps them in
//! its blob, after the text, and then a word with its length in characters and in bytes.

use super::{Blob, Cell, Heap, Tag, View};

pub const STRIDE: usize = 8;

/// The bytes at which the characters 8, 16 and so on start.
pub(super) fn milestones(text: &str) -> impl Iterator<Item = usize> {
    text.char_indices().step_by(STRIDE).skip(1).map(|(at, _)| at)
}

/// The length of a string in characters and in bytes.
#[inline]
pub fn lengths(cells: &[Cell], string: Cell) -> (usize, usize) {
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
}
