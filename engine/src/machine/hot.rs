//! What the dispatch loop keeps in local variables, and the work of its instructions.
//!
//! Everything here is inlined into the loop, so that `Hot` is never in memory: its fields become machine registers.
//! Whatever is rare leaves the loop with an `Exit`, before changing anything if the instruction is to be done again.

use super::dispatch::Exit;
use super::poll::Meter;
use super::stacks::{Attempt, Choice, caller_of, frame_header, slot_index};
use super::unify::{NOTHING_WOKEN, Trail};
use super::{Calls, Machine, Registers};
use crate::compile::{Fresh, Instr, Offset, PredId, Reg, Slot, case_hash};
use crate::database::{Address, Entries};
use crate::term::{AtomTable, Cell, Functor, Tag, deref};

pub(super) type Step<T = ()> = Result<T, Exit>;

pub(super) struct Hot<'m> {
    pub code: &'m [Instr],
    pub pc: usize,
    pub heap: &'m mut [Cell],
    pub top: usize,
    pub fuel: i64,
    pub regs: &'m mut Registers,
    pub trail: &'m mut Trail,
    pub stacks: &'m mut super::Stacks,
    pub meter: &'m mut Meter,
    pub atoms: &'m AtomTable,
    entries: &'m Vec<Entries>,
    calls: &'m mut Calls,
}

/// Going places.
impl<'m> Hot<'m> {
    #[inline(always)]
    pub fn new(m: &'m mut Machine) -> Hot<'m> {
        Hot {
            code: &m.db.code.instrs,
            pc: m.pc.index(),
            heap: &mut m.heap.cells,
            top: m.heap.top,
            fuel: m.meter.fuel,
            regs: &mut m.regs,
            trail: &mut m.trail,
            stacks: &mut m.stacks,
            meter: &mut m.meter,
            atoms: &m.heap.atoms,
            entries: &m.db.entries,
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
    pub fn target(&self, offset: Offset) -> Address {
        Address((self.pc as u32).wrapping_add_signed(offset.0))
    }

    #[inline(always)]
    pub fn jump(&mut self, offset: Offset) {
        self.pc = self.target(offset).index();
    }

    /// Goes on if a test holds.
    #[inline(always)]
    pub fn branch(&mut self, holds: bool, otherwise: Offset) -> Step {
        if !holds {
            if otherwise == Offset::FAIL {
                return Err(Exit::Fail);
            }
            self.jump(otherwise);
        }
        Ok(())
    }

    /// Enters a predicate by the tag of its first argument.
    #[inline(always)]
    pub fn call(&mut self, pred: PredId, cost: u8, user: bool) -> Step {
        self.calls.sites[usize::from(user)] = Address(self.pc as u32);
        self.calls.callee = pred;
        self.spend(cost);
        if self.fuel < 0 {
            return Err(Exit::Attention(cost));
        }
        let first = self.value(Reg(0));
        self.regs[Reg(0)] = first;
        self.pc = self.entries[pred.0 as usize][first.tag() as usize].index();
        Ok(())
    }

    #[inline(always)]
    pub fn lookup(&mut self, reg: Reg, mask: u32) {
        let term = self.value(reg);
        let wanted = if term.tag() == Tag::Struct { self.heap[term.index()] } else { term };
        let mut hash = case_hash(wanted);
        loop {
            let at = self.pc + (hash & mask) as usize;
            let Instr::Case { key, to } = self.code[at] else { unreachable!("a table follows its lookup") };
            if key == wanted || key.is_var() {
                self.pc = at + 1;
                return self.jump(to);
            }
            hash += 1;
        }
    }
}

/// Frames.
impl Hot<'_> {
    #[inline(always)]
    pub fn allocate(&mut self, size: u8) -> Step {
        let frame = self.stacks.frames_top() + usize::from(size) + 1;
        let header = frame_header(self.stacks.frame, self.stacks.continuation);
        *self.stacks.frames.get_mut(frame - 1).ok_or(Exit::FramesFull)? = header;
        (self.stacks.frame, self.stacks.continuation) = (frame, Address(self.pc as u32));
        Ok(())
    }

    #[inline(always)]
    pub fn deallocate(&mut self) {
        (self.stacks.frame, self.stacks.continuation) = caller_of(&self.stacks.frames, self.stacks.frame);
    }

    #[inline(always)]
    pub fn store<const N: usize>(&mut self, first: Slot, count: u8, regs: &[Reg; N]) {
        let (start, frames) = (slot_index(self.stacks.frame, first.0.into()), &mut self.stacks.frames[..]);
        each_of(count, regs, |position, reg| frames[start - position] = self.regs[reg]);
    }

    #[inline(always)]
    pub fn load<const N: usize>(&mut self, count: u8, loads: &[(Reg, Slot); N]) {
        let (frame, frames) = (self.stacks.frame, &self.stacks.frames[..]);
        each_of(count, loads, |_, (reg, slot)| self.regs[reg] = frames[slot_index(frame, slot.0.into())]);
    }
}

/// Goes through the first `count` operands. The loop has a constant bound, so that it is unrolled.
#[inline(always)]
pub(super) fn each_of<T: Copy, const N: usize>(count: u8, operands: &[T; N], mut visit: impl FnMut(usize, T)) {
    for (position, &operand) in operands.iter().enumerate() {
        if position == usize::from(count) {
            break;
        }
        visit(position, operand);
    }
}

/// Choices.
impl Hot<'_> {
    #[inline(always)]
    pub fn attempt(&mut self, otherwise: Offset) {
        let attempt = &mut self.stacks.attempt;
        attempt.alternative = Address((self.pc as u32).wrapping_add_signed(otherwise.0));
        (attempt.heap_top, attempt.trail_length) = (self.top, self.trail.entries.len());
        attempt.boundary = std::mem::replace(&mut self.trail.boundary, self.top);
    }

    #[inline(always)]
    pub fn commit(&mut self) -> Step {
        if self.stacks.attempt.alternative == Address::FAIL {
            return Err(Exit::Cut(self.stacks.attempt.level as u32));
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
        self.stacks.push_choice(alternative, alternative, self.top, self.trail.entries.len());
        self.trail.boundary = self.top;
    }

    #[inline(always)]
    pub fn cut(&mut self, reg: Reg) -> Step {
        let level = self.value(reg).index();
        if level < self.stacks.lowest_plain_cut {
            return Err(Exit::Cut(level as u32));
        }
        self.stacks.drop_choices(level);
        self.trail.set_boundary(self.stacks.choices.last());
        Ok(())
    }

    #[inline(always)]
    pub fn soft_cut(&mut self, reg: Reg) -> Step {
        let level = self.value(reg).index();
        if level + 1 == self.stacks.choices.len() {
            return self.cut(reg);
        }
        self.stacks.choices[level].alternative = Address::FAIL;
        Ok(())
    }

    /// Goes to the alternative of the attempt, or else to that of the newest choice point, which is removed.
    #[inline(always)]
    pub fn backtrack(&mut self) -> Step {
        let attempt = self.stacks.attempt;
        if attempt.alternative != Address::FAIL {
            self.stacks.attempt.alternative = Address::FAIL;
            self.trail.undo(self.heap, attempt.trail_length);
            (self.pc, self.top, self.trail.boundary) =
                (attempt.alternative.index(), attempt.heap_top, attempt.boundary);
            return Ok(());
        }
        self.meter.retries_left -= 1;
        if self.meter.retries_left < 0 {
            return Err(Exit::Retries);
        }
        let choice: Choice = self.stacks.pop_choice(self.regs);
        self.trail.undo(self.heap, choice.trail_length as usize);
        self.top = self.trail.heap_top_after_failure(choice.heap_top as usize);
        self.trail.set_boundary(self.stacks.choices.last());
        self.pc = choice.alternative.index();
        Ok(())
    }
}

/// Terms.
impl Hot<'_> {
    /// Unifies two terms, and tells whether that may have woken a goal.
    #[inline(always)]
    fn unify(&mut self, a: Cell, b: Cell) -> Step<bool> {
        let (a, b) = (deref(self.heap, a), deref(self.heap, b));
        if a == b {
        } else if a.tag() == Tag::Ref && (b.tag() != Tag::Ref || b.bits() < a.bits()) {
            self.trail.bind_plain(self.heap, a, b);
        } else if b.tag() == Tag::Ref {
            self.trail.bind_plain(self.heap, b, a);
        } else if (a.bits() & 3 == 0 || b.bits() & 3 == 0) && !a.is_var() && !b.is_var() {
            // One is an atom or a small integer, which is equal only to itself.
            return Err(Exit::Fail);
        } else if self.trail.unify(self.heap, a, b) {
            return Ok(self.trail.first_woken != NOTHING_WOKEN);
        } else {
            return Err(Exit::Fail);
        }
        Ok(false)
    }

    #[inline(always)]
    pub fn get_value(&mut self, a: Reg, b: Reg) -> Step {
        wake_if(self.unify(self.regs[a], self.regs[b])?)
    }

    #[inline(always)]
    pub fn get_const(&mut self, reg: Reg, value: Cell) -> Step {
        match self.value(reg) {
            term if term == value => Ok(()),
            term if term.is_var() => self.bind(term, value),
            _ => Err(Exit::Fail),
        }
    }

    /// Binds a variable, as the last thing that an instruction does.
    #[inline(always)]
    fn bind(&mut self, var: Cell, value: Cell) -> Step {
        self.trail.bind(self.heap, var, value);
        wake_if(var.tag() == Tag::AttVar)
    }

    /// Unifies registers with the arguments that start at a heap index.
    #[inline(always)]
    pub fn match_args<const N: usize>(&mut self, start: usize, fresh: Fresh, count: u8, args: &[Reg; N]) -> Step {
        let mut woken = false;
        for (position, &reg) in args.iter().enumerate() {
            if position == usize::from(count) {
                break;
            }
            let arg = self.heap[start + position];
            if fresh >> position & 1 != 0 {
                self.regs[reg] = arg;
            } else {
                woken |= self.unify(self.regs[reg], arg)?;
            }
        }
        wake_if(woken)
    }

    /// Builds a list cell, or a structure if there is a functor.
    #[inline(always)]
    pub fn build<const N: usize>(&mut self, functor: Option<Functor>, fresh: Fresh, args: &[Reg; N]) -> Step<Cell> {
        let (start, skip) = (self.top, usize::from(functor.is_some()));
        let count = functor.map_or(2, Functor::arity);
        let cells = self.heap.get_mut(start..start + skip + N).ok_or(Exit::HeapFull)?;
        if let Some(functor) = functor {
            cells[0] = functor.header();
        }
        each_of(count as u8, args, |position, reg| {
            if fresh >> position & 1 != 0 {
                self.regs[reg] = Cell::var(start + skip + position);
            }
            cells[skip + position] = self.regs[reg];
        });
        self.top = start + skip + count;
        Ok(Cell::pointer(if functor.is_some() { Tag::Struct } else { Tag::List }, start))
    }

    #[inline(always)]
    pub fn get_list(&mut self, reg: Reg, fresh: Fresh, args: &[Reg; 2]) -> Step {
        let term = self.value(reg);
        if term.tag() == Tag::List {
            self.match_args(term.index(), fresh, 2, args)
        } else if term.is_var() {
            let list = self.build(None, fresh, args)?;
            self.bind(term, list)
        } else {
            Err(Exit::Fail)
        }
    }

    #[inline(always)]
    pub fn get_struct<const N: usize>(&mut self, reg: Reg, functor: Functor, fresh: Fresh, args: &[Reg; N]) -> Step {
        let term = self.value(reg);
        if term.tag() == Tag::Struct && self.heap[term.index()] == functor.header() {
            self.match_args(term.index() + 1, fresh, functor.arity() as u8, args)
        } else if term.is_var() {
            let structure = self.build(Some(functor), fresh, args)?;
            self.bind(term, structure)
        } else {
            Err(Exit::Fail)
        }
    }

    #[inline(always)]
    pub fn get_wide(&mut self, reg: Reg, functor: Functor) -> Step {
        let term = self.value(reg);
        if !term.is_var() {
            return self.branch(term.tag() == Tag::Struct && self.heap[term.index()] == functor.header(), Offset::FAIL);
        }
        let start = self.top;
        let cells = self.heap.get_mut(start..start + 1 + functor.arity()).ok_or(Exit::HeapFull)?;
        cells.iter_mut().zip(start..).for_each(|(cell, index)| *cell = Cell::var(index));
        cells[0] = functor.header();
        self.top += cells.len();
        self.bind(term, Cell::pointer(Tag::Struct, start))
    }

    #[inline(always)]
    pub fn new_var(&mut self) -> Step<Cell> {
        let var = Cell::var(self.top);
        *self.heap.get_mut(self.top).ok_or(Exit::HeapFull)? = var;
        self.top += 1;
        Ok(var)
    }

    /// Copies the ground term in the instructions that follow, and steps over them.
    #[inline(always)]
    pub fn copy_data(&mut self, length: usize) -> Step<Cell> {
        let start = self.top;
        let cells = self.heap.get_mut(start..start + length).ok_or(Exit::HeapFull)?;
        for (place, instr) in cells.iter_mut().zip(&self.code[self.pc..]) {
            if let Instr::Data { cell, points } = *instr {
                *place = cell.shifted(if points { start } else { 0 });
            }
        }
        (self.top, self.pc) = (start + length, self.pc + length);
        Ok(self.heap[start])
    }
}

#[inline(always)]
fn wake_if(woken: bool) -> Step {
    if woken { Err(Exit::Woken) } else { Ok(()) }
}
