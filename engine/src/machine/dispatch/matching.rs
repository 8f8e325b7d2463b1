//! The work of the instructions that match and build terms. Like `dispatcher`, this is all inlined into the dispatch loop.

use super::Exit;
use super::dispatcher::{Dispatcher, Step, each_of, rarely};
use crate::compile::{Fresh, Instr, Offset, Reg};
use crate::machine::unify::NOTHING_WOKEN;
use crate::term::{Cell, Functor, Tag, deref};

#[cold]
#[inline]
fn heap_full() -> Exit {
    Exit::HeapFull
}

/// What a compound term is to be unified with: one of its kind, at a heap index, or an unbound variable.
enum Found {
    Term(usize),
    Var(Cell),
}

impl Dispatcher<'_> {
    /// Unifies two terms, and tells whether that may have woken a goal.
    #[inline(always)]
    pub fn unify(&mut self, a: Cell, b: Cell) -> Step<bool> {
        let (a, b) = (deref(self.heap, a), deref(self.heap, b));
        if a == b || self.trail.bind_either(self.heap, a, b) {
        } else if (a.is_simple() || b.is_simple()) && !a.is_var() && !b.is_var() {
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
    pub fn bind(&mut self, var: Cell, value: Cell) -> Step {
        if var.tag() == Tag::AttVar {
            self.trail.bind_attributed(self.heap, var, value);
            return rarely(Exit::Woken);
        }
        self.trail.bind_plain(self.heap, var, value);
        Ok(())
    }

    /// Unifies registers with the arguments that start at a heap index.
    #[inline(always)]
    pub fn match_args<const N: usize>(&mut self, start: usize, fresh: Fresh, count: u8, args: &[Reg; N]) -> Step {
        let mut woken = false;
        assert!(start + usize::from(count) <= self.heap.len());
        // Taking a term apart is the common case, and is kept apart so that the other need not be unrolled.
        if N > 1 && u32::from(fresh) + 1 == 1 << count {
            each_of(count, args, |position, reg| self.regs[reg] = self.heap[start + position]);
            return Ok(());
        }
        for (position, &reg) in args[..usize::from(count)].iter().enumerate() {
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
        // Every index fits in 32 bits, and saying so saves a test for overflow.
        let (start, skip) = (*self.top as u32 as usize, usize::from(functor.is_some()));
        let count = functor.map_or(2, Functor::arity);
        let cells = self.heap.get_mut(start..start + skip + N).ok_or_else(heap_full)?;
        if let Some(functor) = functor {
            cells[0] = functor.header();
        }
        each_of(count as u8, args, |position, reg| {
            if fresh >> position & 1 != 0 {
                self.regs[reg] = Cell::var(start + skip + position);
            }
            cells[skip + position] = self.regs[reg];
        });
        *self.top = start + skip + count;
        Ok(Cell::pointer(if functor.is_some() { Tag::Struct } else { Tag::List }, start))
    }

    #[inline(always)]
    pub fn get_list(&mut self, reg: Reg, fresh: Fresh, args: &[Reg; 2]) -> Step {
        match self.find(reg, Tag::List)? {
            Found::Term(at) => self.match_args(at, fresh, 2, args),
            Found::Var(var) => {
                let list = self.build(None, fresh, args)?;
                self.bind(var, list)
            }
        }
    }

    #[inline(always)]
    pub fn get_struct<const N: usize>(&mut self, reg: Reg, functor: Functor, fresh: Fresh, args: &[Reg; N]) -> Step {
        match self.find(reg, Tag::Struct)? {
            Found::Term(at) if self.heap[at] != functor.header() => Err(Exit::Fail),
            Found::Term(at) => self.match_args(at + 1, fresh, functor.arity() as u8, args),
            Found::Var(var) => {
                let structure = self.build(Some(functor), fresh, args)?;
                self.bind(var, structure)
            }
        }
    }

    /// Dereferences a register that should hold a term with some tag, testing each cell on the way only once.
    #[inline(always)]
    fn find(&self, reg: Reg, tag: Tag) -> Step<Found> {
        let mut term = self.regs[reg];
        while term.tag() != tag {
            if !term.is_var() {
                return Err(Exit::Fail);
            }
            let next = self.heap[term.index()];
            if next == term {
                return Ok(Found::Var(term));
            }
            term = next;
        }
        Ok(Found::Term(term.index()))
    }

    #[inline(always)]
    pub fn get_wide(&mut self, reg: Reg, functor: Functor) -> Step {
        let term = self.value(reg);
        if !term.is_var() {
            return self.branch(term.tag() == Tag::Struct && self.heap[term.index()] == functor.header(), Offset::FAIL);
        }
        let structure = self.new_structure(functor)?;
        self.bind(term, structure)
    }

    /// A structure whose arguments are new variables.
    #[inline(always)]
    pub fn new_structure(&mut self, functor: Functor) -> Step<Cell> {
        let start = *self.top;
        let cells = self.heap.get_mut(start..start + 1 + functor.arity()).ok_or_else(heap_full)?;
        cells.iter_mut().zip(start..).for_each(|(cell, index)| *cell = Cell::var(index));
        cells[0] = functor.header();
        *self.top += cells.len();
        Ok(Cell::pointer(Tag::Struct, start))
    }

    #[inline(always)]
    pub fn new_var(&mut self) -> Step<Cell> {
        let var = Cell::var(*self.top);
        *self.heap.get_mut(*self.top).ok_or_else(heap_full)? = var;
        *self.top += 1;
        Ok(var)
    }

    /// Copies the ground term in the instructions that follow, and steps over them.
    #[inline(always)]
    pub fn copy_data(&mut self, length: usize) -> Step<Cell> {
        let start = *self.top;
        let cells = self.heap.get_mut(start..start + length).ok_or_else(heap_full)?;
        for (place, instr) in cells.iter_mut().zip(self.rest.as_slice()) {
            if let Instr::Data { cell, points } = *instr {
                *place = cell.shifted(if points { start } else { 0 });
            }
        }
        *self.top += length;
        self.skip(length);
        Ok(self.heap[start])
    }
}

#[inline(always)]
pub(in crate::machine) fn wake_if(woken: bool) -> Step {
    if woken { rarely(Exit::Woken) } else { Ok(()) }
}
