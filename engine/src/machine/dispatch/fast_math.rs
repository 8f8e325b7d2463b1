//! The arithmetic that is done without leaving the dispatch loop: small integers, and floats.
//!
//! Anything else, every overflow and error included, is left to the evaluator.

use std::cmp::Ordering;

use super::Exit;
use super::dispatcher::{Dispatcher, Step, small};
use crate::arithmetic::{Binary, Unary};
use crate::compile::{Accept, Reg};
use crate::term::{Cell, Tag, deref};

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
            term = *self.heap().get(term.index_if_var())?;
            if term.tag() != Tag::Int {
                term = Some(deref(self.heap(), term)).filter(|term| term.tag() == Tag::Int)?;
            }
        }
        Some(term.bits() as i64)
    }

    /// The value of a float, or of an integer that a float holds exactly.
    #[inline(always)]
    fn real(&self, mut term: Cell) -> Option<f64> {
        if term.index_if(Tag::Boxed) >= self.heap_end {
            term = deref(self.heap(), term);
            if term.index_if(Tag::Boxed) >= self.heap_end {
                return term.as_int().filter(|value| value.abs() < 1 << 53).map(|value| value as f64);
            }
        }
        let at = term.index_if(Tag::Boxed);
        (self.cells[at] == Cell::FLOAT_HEADER).then_some(f64::from_bits(self.cells[at + 1].bits()))
    }

    #[inline(always)]
    pub fn compare(&self, a: Cell, b: Cell, accept: Accept) -> Step<bool> {
        match self.integers(a, b) {
            Some((a, b)) => Ok(u32::from(accept) >> (u32::from(a >= b) + u32::from(a > b)) & 1 != 0),
            None => Ok(accepts(accept, self.real(a).ok_or_else(slow)?.partial_cmp(&self.real(b).ok_or_else(slow)?))),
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
            _ => self.on_reals(op, a, b),
        };
        self.regs[to] = result.ok_or_else(slow)?;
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
            _ => match (op, self.real(a).ok_or_else(slow)?) {
                (None, _) => Some(a),
                (Some(Unary::Negate), x) => self.float(-x),
                (Some(Unary::Abs), x) => self.float(x.abs()),
                (Some(Unary::Truncate), x) if x.is_finite() => Cell::checked_int(x as i64),
                _ => None,
            },
        };
        self.regs[to] = result.ok_or_else(slow)?;
        Ok(())
    }

    #[inline(always)]
    pub fn float(&mut self, value: f64) -> Option<Cell> {
        let at = small(*self.top);
        let place = self.cells[..self.heap_end].get_mut(at..at + 2)?;
        (place[0], place[1]) = (Cell::FLOAT_HEADER, Cell::from_bits(value.to_bits()));
        *self.top = at + 2;
        Some(Cell::pointer(Tag::Boxed, at))
    }

    #[inline(always)]
    fn on_reals(&mut self, op: Binary, a: Cell, b: Cell) -> Option<Cell> {
        let (a, b) = (self.real(a)?, self.real(b)?);
        let result = match op {
            Binary::Add => a + b,
            Binary::Subtract => a - b,
            Binary::Multiply => a * b,
            Binary::Divide => a / b,
            _ => return None,
        };
        if result.is_finite() { self.float(result) } else { None }
    }
}

/// Works on cells as they are, so an overflow of 64 bits is exactly an overflow of a small integer.
#[inline(always)]
fn on_integers(op: Binary, a: i64, b: i64) -> Option<i64> {
    match op {
        Binary::Add => a.checked_add(b),
        Binary::Subtract => a.checked_sub(b),
        Binary::Multiply => multiply(a, b >> 3),
        Binary::Power | Binary::IntPower if b == 2 * 8 => multiply(a, a >> 3),
        Binary::FloorDivide if b > 0 => Some(a.div_euclid(b) * 8),
        Binary::Divide | Binary::IntDivide => Cell::checked_int(a.checked_div(b)?).map(|it| it.bits() as i64),
        Binary::Rem => a.checked_rem(b),
        Binary::Mod => a.checked_rem(b).map(|rest| if rest != 0 && (rest ^ b) < 0 { rest + b } else { rest }),
        Binary::Min => Some(a.min(b)),
        Binary::Max => Some(a.max(b)),
        Binary::And => Some(a & b),
        Binary::Or => Some(a | b),
        Binary::Xor => Some(a ^ b),
        Binary::ShiftRight if (0..64 * 8).contains(&b) => Some(a >> (b >> 3) & !7),
        Binary::ShiftLeft if (0..60 * 8).contains(&b) => multiply(a, 1 << (b >> 3)),
        _ => None,
    }
}

/// WebAssembly would call a function to check for overflow, so there an estimate decides.
#[inline(always)]
fn multiply(a: i64, b: i64) -> Option<i64> {
    if cfg!(target_family = "wasm") { ((a as f64 * b as f64).abs() < 9e18).then(|| a * b) } else { a.checked_mul(b) }
}
