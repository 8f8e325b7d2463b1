//! Arithmetic where the integers lie on the heap: on two words, the sum of two of one sign, the product with a word.
//!
//! These are most of what programs do with big integers, and copying them off and on would take longer than the work.

use super::Binary;
use crate::term::{Blob, Cell, Heap, Number, Tag};

impl Heap {
    /// The result, if it and the operands fit in 128 bits.
    pub fn wide_result(&mut self, function: Binary, a: Cell, b: Cell) -> Option<Cell> {
        let wide = |cell: Cell| match (cell.tag() == Tag::Boxed).then(|| &self.cells[cell.index()..]) {
            Some(&[header, low, high, ..]) if header == Cell::blob_header(Blob::Positive, 16) => {
                i128::try_from(u128::from(high.bits()) << 64 | u128::from(low.bits())).ok()
            }
            Some(&[header, word, ..]) if header == Cell::blob_header(Blob::Positive, 8) => Some(word.bits().into()),
            _ => cell.as_int().map(i128::from),
        };
        let (a, b) = (wide(self.deref(a))?, wide(self.deref(b))?);
        let value = match function {
            Binary::Add => a.checked_add(b)?,
            Binary::Multiply => a.checked_mul(b)?,
            Binary::Mod if b > 0 => a.rem_euclid(b),
            Binary::And => a & b,
            _ => return None,
        };
        Some(self.put_number(&i64::try_from(value).map_or_else(|_| Number::Big(value.into()), Number::Int)))
    }

    pub fn big_result(&mut self, function: Binary, a: Cell, b: Cell) -> Option<Cell> {
        let magnitude = |cell: Cell| match (cell.tag() == Tag::Boxed).then(|| self.cells[cell.index()].blob())? {
            (kind @ (Blob::Positive | Blob::Negative), bytes) => Some((bytes / 8, kind == Blob::Negative)),
            _ => None,
        };
        let (a, b) = (self.deref(a), self.deref(b));
        let (a, b) = if magnitude(a) < magnitude(b) { (b, a) } else { (a, b) };
        let (length, is_negative) = magnitude(a).filter(|it| (2..1 << 16).contains(&it.0))?;
        let (factor, added) = match function {
            Binary::Multiply => (b.word_in(&self.cells).filter(|&factor| factor != 0)?, 0),
            Binary::Add => (1, magnitude(b).filter(|it| it.1 == is_negative)?.0),
            _ => return None,
        };
        self.reserve(length + 2).ok()?;
        let at = self.allocate(length + 2).0;
        let (old, new) = self.cells.split_at_mut(at);
        let (words, addend) = (&old[a.index() + 1..][..length], if added == 0 { &[] } else { &old[b.index() + 1..] });
        let carry = add(&mut new[1..=added], words, addend);
        let carry = multiply(&mut new[1 + added..=length], &words[added..], factor.unsigned_abs(), carry.into());
        let kind = if is_negative == (factor < 0) { Blob::Positive } else { Blob::Negative };
        let used = length + usize::from(carry != 0);
        (new[0], new[length + 1]) = (Cell::blob_header(kind, 8 * used), Cell::from_bits(carry));
        self.set_top(at + 1 + used);
        Some(Cell::pointer(Tag::Boxed, at))
    }
}

/// Within a chunk, the carry stays in the processor's flag.
#[inline(never)]
fn add(sum: &mut [Cell], a: &[Cell], b: &[Cell]) -> bool {
    let step = |carry: bool, (sum, (a, b)): (&mut Cell, (&Cell, &Cell))| {
        let (part, first) = a.bits().overflowing_add(b.bits());
        let (whole, second) = part.overflowing_add(carry.into());
        *sum = Cell::from_bits(whole);
        // WebAssembly has no such flag. A branch that is seldom taken keeps each word from waiting for the last.
        match cfg!(target_family = "wasm") {
            true if part != u64::MAX => first,
            true => std::hint::black_box(carry),
            false => first | second,
        }
    };
    let (chunks, rest) = sum.as_chunks_mut::<8>();
    let done = 8 * chunks.len();
    let chunks = chunks.iter_mut().zip(a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0));
    let carry = chunks.fold(false, |carry, (sum, (a, b))| sum.iter_mut().zip(a.iter().zip(b)).fold(carry, step));
    rest.iter_mut().zip(a[done..].iter().zip(&b[done..])).fold(carry, step)
}

#[inline(never)]
fn multiply(product: &mut [Cell], words: &[Cell], factor: u64, carry: u64) -> u64 {
    let pairs = product.iter_mut().zip(words);
    if cfg!(target_family = "wasm") && factor >> 32 == 0 {
        // WebAssembly multiplies no more than halves of words in full.
        return pairs.fold(carry, |carry, (place, word)| {
            let low = (word.bits() & 0xFFFF_FFFF) * factor + carry;
            *place = Cell::from_bits(word.bits().wrapping_mul(factor).wrapping_add(carry));
            ((word.bits() >> 32) * factor + (low >> 32)) >> 32
        });
    }
    pairs.fold(carry, |carry, (place, word)| {
        let total = u128::from(word.bits()) * u128::from(factor) + u128::from(carry);
        *place = Cell::from_bits(total as u64);
        (total >> 64) as u64
    })
}
