//! The slow paths of instructions, which need the whole machine.

use super::fast_math::accepts;
use crate::arithmetic::{Binary, small_result};
use crate::compile::{Accept, InPlace, Instr, Offset, Reg};
use crate::database::Address;
use crate::machine::{Machine, Registers};
use crate::term::{Cell, Number, Result};

impl Machine {
    /// Does the instruction that the dispatch loop has just given up on, if it compares terms or works on numbers of one
    /// word, and says whether it did.
    #[inline(never)]
    pub(in crate::machine) fn run_briefly(&mut self) -> bool {
        let instr = &self.db.code.instrs[self.pc.index() - 1];
        let (heap, regs) = (&mut self.heap, &mut self.regs);
        if let Some((op, to, a, b)) = as_binary(instr, regs) {
            let word = |term| heap.deref(term).word_in(&heap.cells);
            let result = word(a).zip(word(b)).and_then(|(a, b)| small_result(op, a, b));
            return result.map(|result| regs[to] = heap.int(result)).is_some();
        }
        match *instr {
            Instr::Unary { op, to, a, .. } => {
                let x = heap.deref(regs[a]).float_in(&heap.cells).filter(|x| x.is_finite());
                let result = x.zip(op.real()).map(|(x, real)| real(x)).filter(|result| result.is_finite());
                return result.map(|result| regs[to] = heap.float(result)).is_some();
            }
            Instr::CompareTerms(InPlace { fresh: 0b001, args: [to, a, b], .. }) => {
                regs[to] = heap.compare(regs[a], regs[b]).into();
            }
            Instr::Identical { a, b, equal, otherwise, .. } => {
                let order = heap.compare(regs[a], regs[b]);
                self.branch(order.is_eq() == equal, otherwise);
            }
            Instr::Order { a, b, accept, otherwise, .. } => {
                let order = heap.compare(regs[a], regs[b]);
                self.branch(accepts(accept, Some(order)), otherwise);
            }
            Instr::Differ { a, b, verdict, otherwise, .. } => self.differ(a, b, verdict, otherwise),
            Instr::Tick => self.tick(),
            _ => return false,
        }
        self.poll_if_much_was_done();
        true
    }

    /// Does any other instruction that the dispatch loop has just given up on.
    #[inline(never)]
    pub(in crate::machine) fn run_slowly(&mut self) -> Result<()> {
        let instr = self.db.code.instrs[self.pc.index() - 1];
        if let Some((op, to, a, b)) = as_binary(&instr, &self.regs) {
            return self.binary(op, to, a, b);
        }
        match instr {
            Instr::Arg(_) | Instr::Functor(_) | Instr::CompareTerms(_) => self.run_inline(),
            Instr::Unary { op, to, a, .. } => {
                let a = self.evaluate(self.regs[a])?;
                let result = self.evaluator.unary(&mut self.heap, op, a)?;
                self.set_number(to, &result)
            }
            Instr::Evaluate { to, a, .. } => {
                let result = self.evaluate(self.regs[a])?;
                self.set_number(to, &result)
            }
            Instr::Compare { a, b, accept, otherwise, .. } => self.compare(a, self.regs[b], accept, otherwise),
            Instr::CompareInt { a, b, accept, otherwise, .. } => self.compare(a, b, accept, otherwise),
            _ => unreachable!("{instr:?} has no slow path"),
        }
    }

    fn differ(&mut self, a: Reg, b: Reg, verdict: Reg, otherwise: Offset) {
        let (a, b) = (self.heap.deref(self.regs[a]), self.heap.deref(self.regs[b]));
        if let Some(unify) = self.trail.would_unify(&mut self.heap.cells, a, b) {
            self.pc.0 += u32::from(!unify);
            return self.branch(!unify, otherwise);
        }
        let answer = self.heap.new_var();
        self.pending_goals.push(self.heap.build("differ", &[a, b, answer]));
        self.regs[verdict] = answer;
        self.set_trap();
    }

    /// Does the unifications that the dispatch loop has just left.
    #[inline]
    pub(in crate::machine) fn finish_unifying(&mut self) {
        let pairs = self.trail.pairs;
        let unified = (0..self.trail.left.1).all(|number| {
            let ((a, b), heap) = (self.trail.left.0[number], &mut self.heap.cells);
            // A variable may have been bound since it was left.
            if number == 0 && !a.is_var() { self.trail.unify_deeply(heap, a, b) } else { self.trail.unify(heap, a, b) }
        });
        self.heap.note_walk(self.trail.pairs.wrapping_sub(pairs));
        self.poll_if_much_was_done();
        if !unified {
            self.pc = Address::FAIL;
        } else if self.has_woken_goals() {
            self.set_trap();
        }
    }

    /// The value of an expression.
    #[inline]
    pub fn evaluate(&mut self, expression: Cell) -> Result<Number> {
        let mut outcome = self.evaluator.start(&mut self.heap, expression)?;
        loop {
            match outcome {
                Some(value) => return Ok(value),
                None => self.poll()?,
            }
            outcome = self.evaluator.resume(&mut self.heap)?;
        }
    }

    fn binary(&mut self, op: Binary, to: Reg, a: Cell, b: Cell) -> Result<()> {
        if let Some(result) = self.heap.wide_result(op, a, b) {
            return self.set_result(to, result, 0);
        } else if let Some(result) = self.heap.big_result(op, a, b) {
            return self.set_result(to, result, self.heap.top() - result.index());
        }
        let (a, b) = (self.evaluate(a)?, self.evaluate(b)?);
        let result = self.evaluator.binary(&mut self.heap, op, a, b)?;
        self.set_number(to, &result)
    }

    fn set_number(&mut self, to: Reg, number: &Number) -> Result<()> {
        let words = if let Number::Big(big) = number { big.as_sign_words().1.len() } else { 0 };
        if words > 0 {
            self.heap.reserve(words)?;
        }
        let result = self.heap.put_number(number);
        self.set_result(to, result, words)
    }

    /// Polls too, if work on an integer of so many words may have taken long.
    fn set_result(&mut self, to: Reg, result: Cell, words: usize) -> Result<()> {
        self.regs[to] = result;
        self.poll_if_much_was_done();
        if words > 256 { self.poll() } else { Ok(()) }
    }

    fn compare(&mut self, a: Reg, b: Cell, accept: Accept, otherwise: Offset) -> Result<()> {
        let (a, b) = (self.evaluate(self.regs[a])?, self.evaluate(b)?);
        self.branch(accepts(accept, a.compare_rounded(&b)), otherwise);
        Ok(())
    }

    fn branch(&mut self, holds: bool, otherwise: Offset) {
        if !holds {
            let target = Address(self.pc.0.wrapping_add_signed(otherwise.0));
            self.pc = if otherwise == Offset::FAIL { Address::FAIL } else { target };
        }
    }
}

/// The function, the destination and the operands of an instruction that has two of those.
#[inline(always)]
fn as_binary(instr: &Instr, regs: &Registers) -> Option<(Binary, Reg, Cell, Cell)> {
    Some(match *instr {
        Instr::Add { to, a, b, .. } => (Binary::Add, to, regs[a], regs[b]),
        Instr::Subtract { to, a, b, .. } => (Binary::Subtract, to, regs[a], regs[b]),
        Instr::Multiply { to, a, b, .. } => (Binary::Multiply, to, regs[a], regs[b]),
        Instr::AddInt { to, a, b, .. } => (Binary::Add, to, regs[a], b),
        Instr::MultiplyInt { to, a, b, .. } => (Binary::Multiply, to, regs[a], b),
        Instr::Binary { op, to, a, b, .. } => (op, to, regs[a], regs[b]),
        Instr::BinaryInt { op, to, a, b, .. } => (op, to, regs[a], b),
        _ => return None,
    })
}
