//! Numbers off the heap, and their way on and off it.

use std::cmp::Ordering;

use dashu_int::{IBig, Sign, UBig, Word};

use super::{Blob, Cell, Heap, Tag};

const WORDS_PER_CELL: usize = size_of::<Cell>() / size_of::<Word>();

/// The value of a number. `Big` is only ever an integer that does not fit an `i64`.
#[derive(Clone, PartialEq, Debug)]
pub enum Number {
    Int(i64),
    Big(IBig),
    Float(f64),
}

impl From<IBig> for Number {
    fn from(big: IBig) -> Number {
        i64::try_from(&big).map_or(Number::Big(big), Number::Int)
    }
}

impl Number {
    /// Compares by value, exactly: no integer is rounded to a float. There is no order if either is not a number.
    pub fn compare(&self, other: &Number) -> Option<Ordering> {
        use Number::{Big, Float, Int};
        match (self, other) {
            (Int(a), Int(b)) => Some(a.cmp(b)),
            (Float(a), Float(b)) => a.partial_cmp(b),
            (Big(a), Big(b)) => Some(a.cmp(b)),
            (Big(a), Int(b)) => Some(a.cmp(&IBig::from(*b))),
            (Int(a), Float(b)) if a.unsigned_abs() < 1 << 53 => (*a as f64).partial_cmp(b),
            (Int(a), Float(b)) => compare_with_float(&IBig::from(*a), *b),
            (Big(a), Float(b)) => compare_with_float(a, *b),
            (Int(_), Big(_)) | (Float(_), _) => other.compare(self).map(Ordering::reverse),
        }
    }
}

/// Compares an integer of at least 53 bits with a float, whose fraction therefore cannot matter.
fn compare_with_float(integer: &IBig, float: f64) -> Option<Ordering> {
    match IBig::try_from(float.trunc()) {
        Ok(whole) => Some(integer.cmp(&whole)),
        Err(_) => 0.0.partial_cmp(&float),
    }
}

impl Cell {
    /// The value of an integer whose magnitude has at most 63 bits.
    #[inline(always)]
    pub fn word_in(self, cells: &[Cell]) -> Option<i64> {
        if self.tag() != Tag::Boxed {
            return self.as_int();
        }
        let word = || i64::try_from(cells[self.index() + 1].bits()).ok();
        match cells[self.index()].blob() {
            (Blob::Positive, 8) => word(),
            (Blob::Negative, 8) => word().map(|magnitude| -magnitude),
            _ => None,
        }
    }
}

impl Heap {
    #[inline]
    pub fn int(&mut self, value: i64) -> Cell {
        Cell::checked_int(value).unwrap_or_else(|| {
            let (at, cells) = self.allocate(2);
            let kind = if value < 0 { Blob::Negative } else { Blob::Positive };
            cells.copy_from_slice(&[Cell::blob_header(kind, 8), Cell::from_bits(value.unsigned_abs())]);
            Cell::pointer(Tag::Boxed, at)
        })
    }

    #[inline]
    pub fn float(&mut self, value: f64) -> Cell {
        let (at, cells) = self.allocate(2);
        cells.copy_from_slice(&[Cell::FLOAT_HEADER, Cell::from_bits(value.to_bits())]);
        Cell::pointer(Tag::Boxed, at)
    }

    /// Puts a number on the heap. An integer that fits a cell is never boxed, so equal integers are equal terms.
    #[inline]
    pub fn put_number(&mut self, number: &Number) -> Cell {
        match number {
            Number::Int(value) => self.int(*value),
            Number::Big(value) => self.big_int(value),
            Number::Float(value) => self.float(*value),
        }
    }

    fn big_int(&mut self, value: &IBig) -> Cell {
        let (sign, words) = value.as_sign_words();
        let kind = if sign == Sign::Negative { Blob::Negative } else { Blob::Positive };
        let (at, cells) = self.allocate(1 + words.len().div_ceil(WORDS_PER_CELL));
        cells[0] = Cell::blob_header(kind, 8 * (cells.len() - 1));
        let (whole, rest) = words.as_chunks::<WORDS_PER_CELL>();
        let join = |words: &[Word]| words.iter().rfold(0, |bits: u128, &word| bits << Word::BITS | u128::from(word));
        cells[1..].iter_mut().zip(whole).for_each(|(cell, words)| *cell = Cell::from_bits(join(words) as u64));
        if let Some(last) = cells.get_mut(1 + whole.len()) {
            *last = Cell::from_bits(join(rest) as u64);
        }
        Cell::pointer(Tag::Boxed, at)
    }

    /// A term's value, if it is a number.
    #[inline]
    pub fn number(&self, cell: Cell) -> Option<Number> {
        number_in(&self.cells, self.deref(cell))
    }
}

#[inline]
pub(super) fn number_in(cells: &[Cell], cell: Cell) -> Option<Number> {
    if cell.tag() != Tag::Boxed || cell.word_in(cells).is_some() {
        return cell.word_in(cells).map(Number::Int);
    }
    let big = |sign| {
        let split = |cell: &Cell| std::array::from_fn(|part| (cell.bits() >> (part as u32 * Word::BITS)) as Word);
        let raw = &cells[cell.index() + 1..][..cells[cell.index()].raw_words()];
        let words: Vec<[Word; WORDS_PER_CELL]> = raw.iter().map(split).collect();
        IBig::from_parts(sign, UBig::from_words(words.as_flattened())).into()
    };
    match cells[cell.index()].blob() {
        (Blob::Float, _) => cell.float_in(cells).map(Number::Float),
        (Blob::Positive, _) => Some(big(Sign::Positive)),
        (Blob::Negative, _) => Some(big(Sign::Negative)),
        (Blob::String, _) => None,
    }
}
