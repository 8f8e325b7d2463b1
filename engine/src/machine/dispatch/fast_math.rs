//! The arithmetic that is done without leaving the dispatch loop: integers of up to 64 bits, and floats.
//!
//! Anything else, every overflow and error included, is left to the evaluator.

use std::cmp::Ordering;

use super::Exit;
use super::dispatcher::{Dispatcher, Step};
use crate::compile::{Accept, Reg};
use crate::term::{Binary, Cell, Tag, Unary, cold_path, deref, small_result};

#[inline(always)]
pub(in crate::machine) fn accepts(accept: Accept, order: Option<Ordering>) -> bool {
    accept >> order.map_or(3, |order| order as i8 + 1) & 1 != 0
}

#[cold]
#[inline]
fn slow() -> Exit {
    Exit::Slow
}

#[inline(always)]
fn whole(bits: i64) -> Cell {
    Cell::from_bits(bits as u64)
}

impl Dispatcher<'_> {
    /// The cells of two small integers, as numbers: eight times their values.
    #[inline(always)]
    fn integers(&self, a: Cell, b: Cell) -> Option<(i64, i64)> {
        Some((self.integer(a)?, self.integer(b)?))
    }

    #[inline(always)]
    fn integer(&self, mut term: Cell) -> Option<i64> {
        if term.tag() != Tag::Int {
            term = if term.is_var() { self.heap[term.index()] } else { return None };
            if term.tag() != Tag::Int {
                cold_path();
                term = Some(deref(self.heap, term)).filter(|term| term.tag() == Tag::Int)?;
            }
        }
        Some(term.bits() as i64)
    }

    #[inline(always)]
    pub fn compare(&self, a: Cell, b: Cell, accept: Accept) -> Step<bool> {
        match self.integers(a, b) {
            Some((a, b)) => Ok(u32::from(accept) >> (u32::from(a >= b) + u32::from(a > b)) & 1 != 0),
            None => floats(self.heap, a, b).map(|(a, b)| accepts(accept, a.partial_cmp(&b))).ok_or_else(slow),
        }
    }

    #[inline(always)]
    pub fn binary(&mut self, cost: u8, op: Binary, to: Reg, a: Cell, b: Cell) -> Step {
        self.spend(cost);
        let result = match (self.integers(a, b), op) {
            (Some(_), Binary::Divide | Binary::Power) if self.flags.iso => None,
            (Some((a, b)), _) if op != Binary::Divide || a.checked_rem(b) == Some(0) => {
                on_integers(op, a, b).map(whole)
            }
            _ => on_floats(self.heap, op, a, b).and_then(|value| self.float(value)),
        };
        self.regs[to] = match result {
            Some(result) => result,
            None => {
                cold_path();
                let result = on_words(self.heap, *self.top, op, a, b).ok_or(Exit::Slow)?;
                *self.top += if result.tag() == Tag::Boxed { 2 } else { 0 };
                result
            }
        };
        Ok(())
    }

    /// With no operator, this evaluates.
    #[inline(always)]
    pub fn unary(&mut self, cost: u8, op: Option<Unary>, to: Reg, a: Cell) -> Step {
        self.spend(cost);
        let result = match (op, a.tag() == Tag::Int) {
            (None | Some(Unary::Truncate | Unary::Integer | Unary::Round), true) => Some(a),
            (Some(Unary::Negate), true) => (a.bits() as i64).checked_neg().map(whole),
            (Some(Unary::Abs), true) => (a.bits() as i64).checked_abs().map(whole),
            _ => match (op, as_float(self.heap, a).ok_or_else(slow)?) {
                (None, _) => Some(a),
                (Some(Unary::Negate), x) => self.float(-x),
                (Some(Unary::Abs), x) => self.float(x.abs()),
                (Some(Unary::Truncate), x) if x.is_finite() => Cell::checked_int(x as i64),
                (Some(op), x) => on_real(op, x).and_then(|value| self.float(value)),
            },
        };
        self.regs[to] = result.ok_or_else(slow)?;
        Ok(())
    }

    #[inline(always)]
    pub fn float(&mut self, value: f64) -> Option<Cell> {
        let place = self.heap.get_mut(*self.top..*self.top + 2)?;
        (place[0], place[1]) = (Cell::FLOAT_HEADER, Cell::from_bits(value.to_bits()));
        *self.top += 2;
        Some(Cell::pointer(Tag::Boxed, *self.top - 2))
    }
}

/// Works on cells as they are, so an overflow of 64 bits is exactly an overflow of a small integer.
#[inline(always)]
fn on_integers(op: Binary, a: i64, b: i64) -> Option<i64> {
    match op {
        Binary::Add => a.checked_add(b),
        Binary::Subtract => a.checked_sub(b),
        Binary::Multiply => a.checked_mul(b >> 3),
        Binary::Power | Binary::IntPower => (a >> 3).checked_pow(u32::try_from(b >> 3).ok()?)?.checked_mul(8),
        Binary::FloorDivide if b > 0 => a.div_euclid(b).checked_mul(8),
        Binary::Divide | Binary::IntDivide => a.checked_div(b)?.checked_mul(8),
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

/// Works on integers of 64 bits. A result that is too large for a cell is put at `top`.
#[inline(never)]
fn on_words(heap: &mut [Cell], top: usize, op: Binary, a: Cell, b: Cell) -> Option<Cell> {
    let value = small_result(op, deref(heap, a).word_in(heap)?, deref(heap, b).word_in(heap)?)?;
    Cell::checked_int(value).or_else(|| {
        heap.get_mut(top..top + 2)?.copy_from_slice(&Cell::boxed_word(value));
        Some(Cell::pointer(Tag::Boxed, top))
    })
}

#[cold]
#[inline(never)]
fn on_real(op: Unary, x: f64) -> Option<f64> {
    Some(op.real()?(x)).filter(|result| result.is_finite() && x.is_finite())
}

/// The values of two terms that are each a float, or an integer that a float holds exactly.
#[inline(always)]
fn floats(heap: &[Cell], a: Cell, b: Cell) -> Option<(f64, f64)> {
    Some((as_float(heap, a)?, as_float(heap, b)?))
}

#[inline(always)]
fn as_float(heap: &[Cell], term: Cell) -> Option<f64> {
    let cell = deref(heap, term);
    match cell.as_int() {
        Some(value) => (value.abs() < 1 << 53).then_some(value as f64),
        None => cell.float_in(heap),
    }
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
