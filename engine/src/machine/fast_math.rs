//! The arithmetic that is done without leaving the dispatch loop: small integers, and floats.
//!
//! Anything else, every overflow and error included, is left to the evaluator.

use std::cmp::Ordering;

use super::dispatch::Exit;
use super::hot::{Hot, Step};
use crate::compile::{Accept, Reg};
use crate::term::{Binary, Blob, Cell, Tag, Unary, deref};

const FLOAT_HEADER: Cell = Cell::blob_header(Blob::Float, 8);

#[inline(always)]
pub(super) fn accepts(accept: Accept, order: Option<Ordering>) -> bool {
    accept >> order.map_or(3, |order| order as i8 + 1) & 1 != 0
}

#[cold]
#[inline]
fn slow() -> Exit {
    Exit::Slow
}

impl Hot<'_> {
    /// The cells of two small integers, as numbers: eight times their values.
    #[inline(always)]
    fn integers(&self, mut a: Cell, mut b: Cell) -> Option<(i64, i64)> {
        if (a.bits() | b.bits()) & 7 != 0 {
            (a, b) = (deref(self.heap, a), deref(self.heap, b));
        }
        ((a.bits() | b.bits()) & 7 == 0).then_some((a.bits() as i64, b.bits() as i64))
    }

    #[inline(always)]
    pub fn compare(&self, a: Cell, b: Cell, accept: Accept) -> Step<bool> {
        match self.integers(a, b) {
            Some((a, b)) => Ok(accepts(accept, Some(a.cmp(&b)))),
            None => floats(self.heap, a, b).map(|(a, b)| accepts(accept, a.partial_cmp(&b))).ok_or_else(slow),
        }
    }

    #[inline(always)]
    pub fn binary(&mut self, cost: u8, op: Binary, to: Reg, a: Cell, b: Cell) -> Step {
        self.spend(cost);
        self.regs[to] = match self.integers(a, b) {
            Some((a, b)) => Cell::from_bits(on_integers(op, a, b).ok_or_else(slow)? as u64),
            None => self.float(on_floats(self.heap, op, a, b))?,
        };
        Ok(())
    }

    /// With no operator, this evaluates.
    #[inline(always)]
    pub fn unary(&mut self, cost: u8, op: Option<Unary>, to: Reg, a: Cell) -> Step {
        self.spend(cost);
        let result = match op {
            _ if a.tag() != Tag::Int => None,
            None => Some(a.bits() as i64),
            Some(Unary::Negate) => (a.bits() as i64).checked_neg(),
            Some(Unary::Abs) => (a.bits() as i64).checked_abs(),
            Some(_) => None,
        };
        self.regs[to] = Cell::from_bits(result.ok_or_else(slow)? as u64);
        Ok(())
    }

    #[inline(always)]
    fn float(&mut self, value: Option<f64>) -> Step<Cell> {
        let (Some(value), Some([header, word])) = (value, self.heap.get_mut(self.top..self.top + 2)) else {
            return Err(Exit::Slow);
        };
        (*header, *word) = (FLOAT_HEADER, Cell::from_bits(value.to_bits()));
        self.top += 2;
        Ok(Cell::pointer(Tag::Boxed, self.top - 2))
    }
}

/// Works on cells as they are, so an overflow of 64 bits is exactly an overflow of a small integer.
#[inline(always)]
fn on_integers(op: Binary, a: i64, b: i64) -> Option<i64> {
    match op {
        Binary::Add => a.checked_add(b),
        Binary::Subtract => a.checked_sub(b),
        Binary::Multiply => a.checked_mul(b >> 3),
        Binary::IntDivide => a.checked_div(b)?.checked_mul(8),
        Binary::Rem => a.checked_rem(b),
        Binary::Mod => a.checked_rem(b).map(|rest| if rest != 0 && (rest ^ b) < 0 { rest + b } else { rest }),
        Binary::Min => Some(a.min(b)),
        Binary::Max => Some(a.max(b)),
        Binary::And => Some(a & b),
        Binary::Or => Some(a | b),
        Binary::Xor => Some(a ^ b),
        Binary::ShiftRight if (0..64 * 8).contains(&b) => Some(a >> (b >> 3) & !7),
        Binary::ShiftLeft if (0..60 * 8).contains(&b) => a.checked_mul(1 << (b >> 3)),
        _ => None,
    }
}

/// The values of two terms that are each a float, or an integer that a float holds exactly.
#[inline(never)]
fn floats(heap: &[Cell], a: Cell, b: Cell) -> Option<(f64, f64)> {
    let value = |term| match deref(heap, term) {
        cell if cell.tag() == Tag::Boxed && heap[cell.index()] == FLOAT_HEADER => {
            Some(f64::from_bits(heap[cell.index() + 1].bits()))
        }
        cell => cell.as_int().filter(|value| value.abs() < 1 << 53).map(|value| value as f64),
    };
    value(a).zip(value(b))
}

#[inline(always)]
fn on_floats(heap: &[Cell], op: Binary, a: Cell, b: Cell) -> Option<f64> {
    let (a, b) = floats(heap, a, b)?;
    let result = match op {
        Binary::Add => a + b,
        Binary::Subtract => a - b,
        Binary::Multiply => a * b,
        Binary::Divide => a / b,
        _ => return None,
    };
    Some(result).filter(|result| result.is_finite())
}
