//! The slow paths of instructions, which need the whole machine.

use super::fast_math::accepts;
use crate::compile::{Accept, Instr, Offset, Reg};
use crate::database::Address;
use crate::machine::Machine;
use crate::term::{Binary, Cell, Number, Result};

impl Machine {
    /// Does the instruction that the dispatch loop has just given up on.
    #[inline(never)]
    pub(in crate::machine) fn run_slowly(&mut self, instr: Instr) -> Result<()> {
        match instr {
            Instr::Arg(call) | Instr::Functor(call) | Instr::CompareTerms(call) => self.run_inline(call),
            Instr::Add { to, a, b, .. } => self.binary(Binary::Add, to, a, self.regs[b]),
            Instr::Subtract { to, a, b, .. } => self.binary(Binary::Subtract, to, a, self.regs[b]),
            Instr::Multiply { to, a, b, .. } => self.binary(Binary::Multiply, to, a, self.regs[b]),
            Instr::AddInt { to, a, b, .. } => self.binary(Binary::Add, to, a, b),
            Instr::MultiplyInt { to, a, b, .. } => self.binary(Binary::Multiply, to, a, b),
            Instr::Binary { op, to, a, b, .. } => self.binary(op, to, a, self.regs[b]),
            Instr::BinaryInt { op, to, a, b, .. } => self.binary(op, to, a, b),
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
            Instr::Differ { a, b, verdict, .. } => {
                let answer = self.heap.new_var();
                self.pending_goals.push(self.heap.build("differ", &[self.regs[a], self.regs[b], answer]));
                self.regs[verdict] = answer;
                self.set_trap();
                Ok(())
            }
            Instr::Tick => {
                self.tick();
                Ok(())
            }
            _ => unreachable!("{instr:?} has no slow path"),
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

    fn binary(&mut self, op: Binary, to: Reg, a: Reg, b: Cell) -> Result<()> {
        if let Some(result) = self.heap.wide_result(op, self.regs[a], b) {
            return self.set_result(to, result, 0);
        } else if let Some(result) = self.heap.big_result(op, self.regs[a], b) {
            return self.set_result(to, result, self.heap.top() - result.index());
        }
        let (a, b) = (self.evaluate(self.regs[a])?, self.evaluate(b)?);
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
        self.poll_if_memory_grew();
        if words > 256 { self.poll() } else { Ok(()) }
    }

    fn compare(&mut self, a: Reg, b: Cell, accept: Accept, otherwise: Offset) -> Result<()> {
        let (a, b) = (self.evaluate(self.regs[a])?, self.evaluate(b)?);
        if !accepts(accept, a.compare_rounded(&b)) {
            let target = Address(self.pc.0.wrapping_add_signed(otherwise.0));
            self.pc = if otherwise == Offset::FAIL { Address::FAIL } else { target };
        }
        Ok(())
    }
}
