//! What the dispatch loop keeps in local variables, and the work of its instructions.
//!
//! Everything here is inlined into the loop, so that `Dispatcher` is never in memory: its fields become machine registers.
//! A closure that captures `self` and is not inlined undoes that, and costs a tenth of the speed.
//! So does any call that returns, and an enum whose payload is left unset can hold a register all round the loop.
//! The next instruction is found by branches where it can be: they are predicted, while a computed address holds up
//! everything after it. That is why some tests here look needless.
//! Whatever is rare leaves the loop with an `Exit`, before changing anything if the instruction is to be done again.

use std::hint::black_box;

use super::Exit;
use super::matching::heap_full;
use crate::compile::{Bits, Fresh, GROUP, Instr, Offset, PredId, Reg, Slot, case_hash};
use crate::database::{Address, Entries, Link};
use crate::machine::poll::Meter;
use crate::machine::stacks::{Attempt, MAX_SLOTS, caller_of, frame_header};
use crate::machine::unify::Trail;
use crate::machine::{Calls, Flags, Machine, Registers};
use crate::term::{Cell, MARGIN, Tag, cold_path, deref};

pub(in crate::machine) type Step<T = ()> = Result<T, Exit>;

/// Leaves the loop, and tells the optimiser that this is not worth making fast.
#[inline(always)]
pub(in crate::machine) fn rarely<T>(exit: Exit) -> Step<T> {
    cold_path();
    Err(exit)
}

/// Changes no length or index, but shows the optimiser that adding to it cannot overflow.
#[inline(always)]
pub(in crate::machine) fn small(length: usize) -> usize {
    if usize::BITS > 32 { length as u32 as usize } else { length & usize::MAX >> 3 }
}

pub(in crate::machine) struct Dispatcher<'m> {
    /// The code from the next instruction to the end of the code space.
    rest: std::slice::Iter<'m, Instr>,
    code: &'m Vec<Instr>,
    pub fuel: i64,
    /// The heap is longer than its end by `MARGIN`, so one check of a term's index serves for its arguments.
    pub cells: &'m mut [Cell],
    pub heap_end: usize,
    // The others lie at fixed distances in the machine, so one register serves for all. A slice would take two more.
    pub top: &'m mut usize,
    pub regs: &'m mut Registers,
    pub trail: &'m mut Trail,
    pub stacks: &'m mut crate::machine::Stacks,
    pub meter: &'m mut Meter,
    pub flags: &'m Flags,
    entries: &'m Vec<Entries>,
    pub links: &'m Vec<Link>,
    pub calls: &'m mut Calls,
}

/// Going places.
impl<'m> Dispatcher<'m> {
    #[inline(always)]
    pub fn new(m: &'m mut Machine) -> Dispatcher<'m> {
        let (cells, top) = m.heap.parts();
        let heap_end = small(cells.len() - MARGIN);
        Dispatcher {
            rest: m.db.code.instrs[m.pc.index()..].iter(),
            code: &m.db.code.instrs,
            fuel: m.meter.fuel,
            cells: &mut cells[..heap_end + MARGIN],
            heap_end,
            top,
            regs: &mut m.regs,
            trail: &mut m.trail,
            stacks: &mut m.stacks,
            meter: &mut m.meter,
            flags: &m.flags,
            entries: &m.db.entries,
            links: &m.db.links,
            calls: &mut m.calls,
        }
    }

    #[inline(always)]
    pub fn heap(&self) -> &[Cell] {
        &self.cells[..self.heap_end]
    }

    #[inline(always)]
    pub fn spend(&mut self, cost: u8) {
        self.fuel -= i64::from(cost);
    }

    /// A register's term, dereferenced.
    #[inline(always)]
    pub fn value(&self, reg: Reg) -> Cell {
        deref(self.heap(), self.regs[reg])
    }

    #[inline(always)]
    pub fn address(&self) -> Address {
        Address(((self.rest.as_slice().as_ptr().addr() - self.code.as_ptr().addr()) / size_of::<Instr>()) as u32)
    }

    #[inline(always)]
    pub fn fetch(&mut self) -> &'m Instr {
        self.rest.next().expect("code ends with a jump")
    }

    #[inline(always)]
    pub fn peek(&self) -> Option<&'m Instr> {
        self.rest.as_slice().first()
    }

    #[inline(always)]
    pub fn rest(&self) -> &'m [Instr] {
        self.rest.as_slice()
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
        Address(self.address().0.wrapping_add_signed(offset.0))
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
    pub fn branch(&mut self, holds: bool, otherwise: &Offset) -> Step {
        if !holds {
            if *otherwise == Offset::FAIL {
                return Err(Exit::Fail);
            }
            self.skip(otherwise.0 as usize);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn call_and_return(&mut self, pred: PredId, cost: u8, noted: bool) -> Step {
        self.stacks.continuation = self.address();
        self.call(pred, cost, noted)
    }

    /// Enters a predicate by the tag of its first argument.
    #[inline(always)]
    pub fn call(&mut self, pred: PredId, cost: u8, noted: bool) -> Step {
        self.stacks.latest_calls[usize::from(noted)] = self.address();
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
            self.go(entries[first.bits() as usize & 7]);
        } else if first.bits() & 4 == 0 {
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
        let wanted = self.value(reg).key_in(self.heap());
        if mask != 0 {
            self.skip((case_hash(wanted) & mask) as usize);
            black_box(());
        }
        loop {
            match *self.fetch() {
                Instr::Case { key, .. } if key != wanted => {}
                Instr::Case { to, .. } | Instr::Jump { to } => return self.jump(to),
                _ => unreachable!("a table follows its lookup"),
            }
        }
    }
}

/// Frames.
impl Dispatcher<'_> {
    #[inline(always)]
    pub fn allocate(&mut self, size: u8, count: u8, regs: &[Reg; GROUP]) -> Step {
        let frame = self.stacks.frames_top() + usize::from(size) + 1;
        let header = frame_header(self.stacks.frame, self.stacks.continuation);
        let Some(window) = self.stacks.window(frame) else { return rarely(Exit::StacksFull) };
        window[MAX_SLOTS] = header;
        unrolled!(position < count, GROUP, window[MAX_SLOTS - 1 - position] = self.regs[regs[position]]);
        (self.stacks.frame, self.stacks.continuation) = (frame, self.address());
        Ok(())
    }

    #[inline(always)]
    pub fn deallocate(&mut self) {
        (self.stacks.frame, self.stacks.continuation) = caller_of(&self.stacks.frames, self.stacks.frame);
    }

    #[inline(always)]
    pub fn make_variables(&mut self, mut fresh: Fresh, regs: &[Reg; GROUP]) -> Step {
        if fresh != 0 {
            let mut top = small(*self.top);
            let cells = self.cells[..self.heap_end].get_mut(top..top + GROUP).ok_or_else(heap_full)?;
            unrolled!(number < GROUP, GROUP, {
                (cells[number], self.regs[regs[fresh.trailing_zeros() as usize % GROUP]]) =
                    (Cell::var(top), Cell::var(top));
                (top, fresh) = (top + 1, fresh & (fresh - 1));
                if fresh == 0 {
                    *self.top = top;
                    return Ok(());
                }
            });
        }
        Ok(())
    }

    #[inline(always)]
    pub fn store(&mut self, first: Slot, count: u8, regs: &[Reg; GROUP]) {
        let slots = self.stacks.window(self.stacks.frame).expect("the frame has been pushed");
        // No frame has so many slots that this changes anything, but it saves a check of each.
        let last = first.index() | Bits::CAPACITY;
        unrolled!(position < count, GROUP, slots[last - position] = self.regs[regs[position]]);
    }

    #[inline(always)]
    pub fn move_all<const N: usize>(&mut self, count: u8, moves: &[(Reg, Reg); N]) {
        unrolled!(number < count, N, self.regs[moves[number].0] = self.regs[moves[number].1]);
    }

    #[inline(always)]
    pub fn load<const N: usize>(&mut self, count: u8, loads: &[(Reg, Slot); N]) {
        let slots = self.stacks.window(self.stacks.frame).expect("the frame has been pushed");
        unrolled!(number < count, N, self.regs[loads[number].0] = slots[loads[number].1.index()]);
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
        self.enter_clause(clause);
    }

    #[inline(always)]
    fn enter_clause(&mut self, clause: Offset) {
        if clause.0 != 0 {
            self.jump(clause);
            black_box(());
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
    pub fn neck(&mut self, arity: &u8) -> Step {
        let Attempt { alternative, heap_top, trail_length, .. } = self.stacks.attempt;
        if alternative != Address::FAIL {
            if !self.stacks.has_room() {
                return rarely(Exit::StacksFull);
            }
            self.stacks.push_choice(alternative, self.stacks.continuation, heap_top, trail_length);
            self.stacks.attempt.alternative = Address::FAIL;
            self.stacks.save_registers(self.regs, *arity);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn choose(&mut self, alternative: Address, continuation: Address) -> Step {
        if !self.stacks.has_room() {
            return rarely(Exit::StacksFull);
        }
        self.stacks.push_choice(alternative, continuation, *self.top, self.trail.entries.len());
        self.trail.boundary = *self.top;
        Ok(())
    }

    #[inline(always)]
    pub fn cut(&mut self, reg: Reg) -> Step {
        let level = self.value(reg).index();
        if level < self.stacks.lowest_plain_cut {
            self.stacks.cut_level = level;
            return rarely(Exit::Cut);
        }
        self.stacks.drop_choices(level, self.trail);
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
        let heap = &mut self.cells[..self.heap_end];
        if self.stacks.attempt.alternative != Address::FAIL {
            self.trail.undo(heap, self.stacks.attempt.trail_length);
            *self.top = self.stacks.attempt.heap_top;
            self.go(self.stacks.attempt.alternative);
            // An attempt at the next clause would note all the same again.
            if let Some(&Instr::TryClause { clause, otherwise }) = self.peek() {
                self.fetch();
                self.stacks.attempt.alternative = self.target(otherwise);
                self.enter_clause(clause);
            } else {
                (self.stacks.attempt.alternative, self.trail.boundary) = (Address::FAIL, self.stacks.attempt.boundary);
            }
            return Ok(());
        }
        self.meter.retries_left -= 1;
        if self.meter.retries_left < 0 {
            return rarely(Exit::Retries);
        }
        let choice = self.stacks.choices.pop().expect("the query's own choice point ends it");
        *self.top = self.trail.heap_top_after_failure(choice.heap_top as usize);
        self.stacks.note_newest(self.trail);
        self.stacks.restore(choice, self.regs);
        self.trail.undo(heap, choice.trail_length as usize);
        self.go(choice.alternative);
        self.then_try_clause();
        Ok(())
    }
}
