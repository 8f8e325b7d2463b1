//! What the dispatch loop keeps in local variables, and the work of its instructions.
//!
//! Everything here is inlined into the loop, so that `Dispatcher` is never in memory: its fields become machine registers.
//! A closure that captures `self` and is not inlined undoes that, and costs a tenth of the speed.
//! The next instruction is found by branches where it can be: they are predicted, while a computed address holds up
//! everything after it. That is why some tests here look needless.
//! Whatever is rare leaves the loop with an `Exit`, before changing anything if the instruction is to be done again.

use std::hint::black_box;

use super::Exit;
use crate::compile::{Fresh, GROUP, Instr, Offset, PredId, Reg, Slot, case_hash};
use crate::database::{Address, Entries, Link};
use crate::machine::poll::Meter;
use crate::machine::stacks::{Attempt, Choice, MAX_SLOTS, caller_of, frame_header};
use crate::machine::unify::Trail;
use crate::machine::{Calls, Flags, Machine, Registers};
use crate::term::{AtomTable, Cell, Tag, cold_path, deref};

pub(in crate::machine) type Step<T = ()> = Result<T, Exit>;

/// Leaves the loop, and tells the optimiser that this is not worth making fast.
#[inline(always)]
pub(in crate::machine) fn rarely<T>(exit: Exit) -> Step<T> {
    cold_path();
    Err(exit)
}

pub(in crate::machine) struct Dispatcher<'m> {
    /// The code from the next instruction to the end of the code space.
    pub rest: std::slice::Iter<'m, Instr>,
    pub heap: &'m mut [Cell],
    pub fuel: i64,
    // The others lie at fixed distances in the machine, so one register serves for all. A slice would take two more.
    code: &'m Vec<Instr>,
    pub top: &'m mut usize,
    pub regs: &'m mut Registers,
    pub trail: &'m mut Trail,
    pub stacks: &'m mut crate::machine::Stacks,
    pub meter: &'m mut Meter,
    pub atoms: &'m AtomTable,
    pub flags: &'m Flags,
    entries: &'m Vec<Entries>,
    pub links: &'m Vec<Link>,
    pub calls: &'m mut Calls,
}

/// Going places.
impl<'m> Dispatcher<'m> {
    #[inline(always)]
    pub fn new(m: &'m mut Machine) -> Dispatcher<'m> {
        let (heap, top, atoms) = m.heap.parts();
        Dispatcher {
            code: &m.db.code.instrs,
            rest: m.db.code.instrs[m.pc.index()..].iter(),
            fuel: m.meter.fuel,
            top,
            heap,
            regs: &mut m.regs,
            trail: &mut m.trail,
            stacks: &mut m.stacks,
            meter: &mut m.meter,
            atoms,
            flags: &m.flags,
            entries: &m.db.entries,
            links: &m.db.links,
            calls: &mut m.calls,
        }
    }

    #[inline(always)]
    pub fn spend(&mut self, cost: u8) {
        self.fuel -= i64::from(cost);
    }

    /// A register's term, dereferenced.
    #[inline(always)]
    pub fn value(&self, reg: Reg) -> Cell {
        deref(self.heap, self.regs[reg])
    }

    #[inline(always)]
    pub fn pc(&self) -> Address {
        Address(((self.rest.as_slice().as_ptr().addr() - self.code.as_ptr().addr()) / size_of::<Instr>()) as u32)
    }

    #[inline(always)]
    pub fn go(&mut self, address: Address) {
        self.rest = self.code[address.index()..].iter();
    }

    #[inline(always)]
    pub fn skip(&mut self, count: usize) {
        self.rest = self.rest.as_slice()[count..].iter();
    }

    #[inline(always)]
    pub fn target(&self, offset: Offset) -> Address {
        Address(self.pc().0.wrapping_add_signed(offset.0))
    }

    #[inline(always)]
    pub fn jump(&mut self, offset: Offset) {
        match usize::try_from(offset.0) {
            Ok(count) => self.skip(count),
            Err(_) => self.go(self.target(offset)),
        }
    }

    /// Goes on if a test holds.
    #[inline(always)]
    pub fn branch(&mut self, holds: bool, otherwise: Offset) -> Step {
        if !holds {
            if otherwise == Offset::FAIL {
                return Err(Exit::Fail);
            }
            self.skip(otherwise.0 as usize);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn call_and_return(&mut self, pred: PredId, cost: u8, noted: bool) -> Step {
        self.stacks.continuation = self.pc();
        self.call(pred, cost, noted)
    }

    /// Enters a predicate by the tag of its first argument.
    #[inline(always)]
    pub fn call(&mut self, pred: PredId, cost: u8, noted: bool) -> Step {
        self.stacks.latest_calls[usize::from(noted)] = self.pc();
        self.enter(pred, cost)
    }

    #[inline(always)]
    pub fn enter(&mut self, pred: PredId, cost: u8) -> Step {
        self.calls.callee = pred;
        self.spend(cost);
        if self.fuel < 0 {
            self.calls.cost = cost;
            return rarely(Exit::Poll);
        }
        let entries = &self.entries[pred.0 as usize];
        let first = self.value(Reg(0));
        self.regs[Reg(0)] = first;
        // `black_box` keeps these cases from being folded into the first.
        if !first.is_compound() {
            self.go(entries[first.tag() as usize]);
        } else if first.tag() == Tag::List {
            self.go(entries[Tag::List as usize]);
            black_box(());
        } else {
            black_box(());
            self.go(entries[Tag::Struct as usize]);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn lookup(&mut self, reg: Reg, mask: u32) {
        let wanted = self.value(reg).key_in(self.heap);
        if mask != 0 {
            self.skip((case_hash(wanted) & mask) as usize);
        }
        while let Some(&Instr::Case { key, to }) = self.rest.next() {
            if key == wanted || key.is_var() {
                return self.jump(to);
            }
        }
        unreachable!("a table follows its lookup");
    }
}

/// Frames.
impl Dispatcher<'_> {
    #[inline(always)]
    pub fn allocate(&mut self, size: u8, count: u8, regs: &[Reg; GROUP]) -> Step {
        let frame = self.stacks.frames_top() + usize::from(size) + 1;
        let header = frame_header(self.stacks.frame, self.stacks.continuation);
        let Some(window) = self.stacks.window(frame) else { return rarely(Exit::FramesFull) };
        window[MAX_SLOTS] = header;
        each_of(count, regs, |position, reg| window[MAX_SLOTS - 1 - position] = self.regs[reg]);
        (self.stacks.frame, self.stacks.continuation) = (frame, self.pc());
        Ok(())
    }

    #[inline(always)]
    pub fn deallocate(&mut self) {
        (self.stacks.frame, self.stacks.continuation) = caller_of(&self.stacks.frames, self.stacks.frame);
    }

    #[inline(always)]
    pub fn make_variables(&mut self, mut fresh: Fresh, regs: &[Reg; GROUP]) -> Step {
        while fresh != 0 {
            self.regs[regs[fresh.trailing_zeros() as usize]] = self.new_var()?;
            fresh &= fresh - 1;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn store(&mut self, first: Slot, count: u8, regs: &[Reg; GROUP]) {
        let slots = self.stacks.window(self.stacks.frame).expect("the query's frame is of the largest size");
        each_of(count, regs, |position, reg| {
            slots[usize::from(!first.0.wrapping_add(position as u8))] = self.regs[reg]
        });
    }

    #[inline(always)]
    pub fn move_all<const N: usize>(&mut self, count: u8, moves: &[(Reg, Reg); N]) {
        each_of(count, moves, |_, (to, from)| self.regs[to] = self.regs[from]);
    }

    #[inline(always)]
    pub fn load<const N: usize>(&mut self, count: u8, loads: &[(Reg, Slot); N]) {
        let slots = self.stacks.window(self.stacks.frame).expect("the query's frame is of the largest size");
        each_of(count, loads, |_, (reg, slot)| self.regs[reg] = slots[usize::from(!slot.0)]);
    }
}

/// Goes through the first `count` operands. The loop has a constant bound, so that it is unrolled.
#[inline(always)]
pub(in crate::machine) fn each_of<T: Copy, const N: usize>(
    count: u8,
    operands: &[T; N],
    mut visit: impl FnMut(usize, T),
) {
    for (position, &operand) in operands.iter().enumerate() {
        if position == usize::from(count) {
            break;
        }
        visit(position, operand);
    }
}

/// Choices.
impl Dispatcher<'_> {
    #[inline(always)]
    pub fn attempt(&mut self, otherwise: Offset) {
        self.stacks.attempt.alternative = self.target(otherwise);
        let attempt = &mut self.stacks.attempt;
        (attempt.heap_top, attempt.trail_length) = (*self.top, self.trail.entries.len());
        attempt.boundary = std::mem::replace(&mut self.trail.boundary, *self.top);
    }

    #[inline(always)]
    pub fn try_clause(&mut self, clause: Offset, otherwise: Offset) {
        self.attempt(otherwise);
        if clause.0 != 0 {
            self.jump(clause);
        }
    }

    #[inline(always)]
    pub fn commit(&mut self) -> Step {
        if self.stacks.attempt.alternative == Address::FAIL {
            self.stacks.cut_level = self.stacks.attempt.level;
            return rarely(Exit::Cut);
        }
        self.stacks.attempt.alternative = Address::FAIL;
        self.trail.boundary = self.stacks.attempt.boundary;
        Ok(())
    }

    #[inline(always)]
    pub fn neck(&mut self, arity: u8) {
        let Attempt { alternative, heap_top, trail_length, .. } = self.stacks.attempt;
        if alternative != Address::FAIL {
            self.stacks.attempt.alternative = Address::FAIL;
            self.stacks.push_choice(alternative, self.stacks.continuation, heap_top, trail_length);
            self.stacks.save_registers(self.regs, arity);
        }
    }

    #[inline(always)]
    pub fn choose(&mut self, otherwise: Offset) {
        let alternative = self.target(otherwise);
        self.stacks.push_choice(alternative, alternative, *self.top, self.trail.entries.len());
        self.trail.boundary = *self.top;
    }

    #[inline(always)]
    pub fn cut(&mut self, reg: Reg) -> Step {
        let level = self.value(reg).index();
        if level < self.stacks.lowest_plain_cut {
            self.stacks.cut_level = level;
            return rarely(Exit::Cut);
        }
        self.stacks.drop_choices(level);
        self.trail.set_boundary(self.stacks.newest());
        Ok(())
    }

    #[inline(always)]
    pub fn soft_cut(&mut self, reg: Reg) -> Step {
        let level = self.value(reg).index();
        if level + 1 == self.stacks.choices.len() {
            return self.cut(reg);
        }
        // There is no such choice point for a frame that has been put back from a continuation.
        if let Some(choice) = self.stacks.choices.get_mut(level) {
            choice.alternative = Address::FAIL;
        }
        Ok(())
    }

    /// Goes to the alternative of the attempt, or else to that of the newest choice point, which is removed.
    #[inline(always)]
    pub fn backtrack(&mut self) -> Step {
        let attempt = self.stacks.attempt;
        if attempt.alternative != Address::FAIL {
            self.stacks.attempt.alternative = Address::FAIL;
            self.trail.undo(self.heap, attempt.trail_length);
            (*self.top, self.trail.boundary) = (attempt.heap_top, attempt.boundary);
            self.go(attempt.alternative);
            return Ok(());
        }
        self.meter.retries_left -= 1;
        if self.meter.retries_left < 0 {
            return rarely(Exit::Retries);
        }
        let choice: Choice = self.stacks.pop_choice(self.regs);
        self.trail.undo(self.heap, choice.trail_length as usize);
        *self.top = self.trail.heap_top_after_failure(choice.heap_top as usize);
        self.trail.set_boundary(self.stacks.newest());
        self.go(choice.alternative);
        Ok(())
    }
}
