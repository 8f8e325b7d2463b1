//! The work of the instructions that match and build terms. Like `dispatcher`, this is all inlined into the dispatch loop.

use super::Exit;
use super::dispatcher::{Dispatcher, Step, small};
use crate::compile::{Fresh, GROUP, Instr, Reg};
use crate::machine::unify::Meeting;
use crate::term::{Cell, Functor, MARGIN, Tag, resolve};

#[cold]
#[inline]
pub(super) fn heap_full() -> Exit {
    Exit::HeapFull
}

/// What a compound term is to be unified with: one of its kind, at a heap index, or an unbound variable.
enum Found {
    Term(usize),
    Var((Cell, usize)),
}

impl Dispatcher<'_> {
    /// Unifies two terms, as the last thing that an instruction does.
    #[inline(always)]
    pub fn unify(&mut self, a: Cell, b: Cell) -> Step {
        let left = self.unify_next(0, a, b)?;
        self.finish(left)
    }

    /// Unifies two terms, or adds them to those that the instruction has `left`, and gives the number of those.
    #[inline(always)]
    pub fn unify_next(&mut self, left: usize, a: Cell, b: Cell) -> Step<usize> {
        let meeting = self.trail.meet(&mut self.cells[..self.heap_end], a, b);
        self.note(left, meeting)
    }

    #[inline(always)]
    fn note(&mut self, left: usize, meeting: Meeting) -> Step<usize> {
        match meeting {
            Meeting::Unified => Ok(left),
            Meeting::Different => Err(Exit::Fail),
            Meeting::Left(a, b) => {
                self.trail.left.0[left % GROUP] = (a, b);
                Ok(left + 1)
            }
        }
    }

    #[inline(always)]
    pub fn finish(&mut self, left: usize) -> Step {
        if left > 0 {
            self.trail.left.1 = left;
            return Err(Exit::Unify);
        }
        Ok(())
    }

    /// Does the unification that an instruction has left, if it is one of two flat structures.
    #[inline(always)]
    pub fn unify_flatly(&mut self) -> Step {
        let ([(a, b), ..], 1) = self.trail.left else { return Err(Exit::Unify) };
        match self.trail.meet_arguments(&mut self.cells[..self.heap_end], a, b) {
            Meeting::Unified => Ok(()),
            Meeting::Different => Err(Exit::Fail),
            Meeting::Left(..) => Err(Exit::Unify),
        }
    }

    #[inline(always)]
    pub fn get_const(&mut self, reg: Reg, value: &Cell) -> Step {
        match resolve(self.heap(), self.regs[reg]) {
            (var, true, at) => self.bind((var, at), *value),
            (term, false, _) if term == *value => Ok(()),
            _ => Err(Exit::Fail),
        }
    }

    /// Binds a variable, as the last thing that an instruction does.
    #[inline(always)]
    pub fn bind(&mut self, var: (Cell, usize), value: Cell) -> Step {
        let meeting = self.trail.bind_quickly(&mut self.cells[..self.heap_end], var, value);
        let left = self.note(0, meeting)?;
        self.finish(left)
    }

    /// Unifies registers with the arguments that start at a heap index.
    #[inline(always)]
    pub fn match_args<const N: usize>(
        &mut self,
        at: usize,
        skip: usize,
        fresh: Fresh,
        count: usize,
        args: &[Reg; N],
    ) -> Step {
        // Taking a term apart is the common case, and is kept apart so that the other need not be unrolled.
        if u32::from(fresh) + 1 == 1 << count {
            assert!(at < self.heap_end);
            let cells = &self.cells[at..at + MARGIN];
            unrolled!(position < count, N, self.regs[args[position]] = cells[skip + position]);
            return Ok(());
        }
        let mut left = 0;
        for (position, &reg) in args[..count].iter().enumerate() {
            let arg = self.heap()[at + skip + position];
            if fresh >> position & 1 != 0 {
                self.regs[reg] = arg;
            } else {
                left = self.unify_next(left, self.regs[reg], arg)?;
            }
        }
        self.finish(left)
    }

    /// Builds a list cell, or a structure if there is a functor.
    #[inline(always)]
    pub fn build<const N: usize>(
        &mut self,
        functor: Option<Functor>,
        count: usize,
        fresh: Fresh,
        args: &[Reg; N],
    ) -> Step<Cell> {
        let (start, skip) = (small(*self.top), usize::from(functor.is_some()));
        let cells = self.cells[..self.heap_end].get_mut(start..start + skip + N).ok_or_else(heap_full)?;
        if let Some(functor) = functor {
            cells[0] = functor.header();
        }
        unrolled!(position < count, N, {
            if fresh >> position & 1 != 0 {
                self.regs[args[position]] = Cell::var(start + skip + position);
            }
            cells[skip + position] = self.regs[args[position]];
        });
        *self.top = start + skip + count;
        Ok(Cell::pointer(if functor.is_some() { Tag::Struct } else { Tag::List }, start))
    }

    #[inline(always)]
    pub fn get_list(&mut self, reg: Reg, fresh: Fresh, args: &[Reg; 2]) -> Step {
        match self.find(reg, Tag::List)? {
            Found::Term(at) => self.match_args(at, 0, fresh, 2, args),
            Found::Var(var) => {
                let list = self.build(None, 2, fresh, args)?;
                self.bind(var, list)
            }
        }
    }

    #[inline(always)]
    pub fn get_struct<const N: usize>(
        &mut self,
        reg: Reg,
        functor: &Functor,
        arity: usize,
        fresh: &Fresh,
        args: &[Reg; N],
    ) -> Step {
        match self.find(reg, Tag::Struct)? {
            Found::Term(at) if self.cells[at] != functor.header() => Err(Exit::Fail),
            Found::Term(at) => self.match_args(at, 1, *fresh, arity, args),
            Found::Var(var) => {
                let structure = self.build(Some(*functor), arity, *fresh, args)?;
                self.bind(var, structure)
            }
        }
    }

    /// Dereferences a register that should hold a term with some tag, testing each cell on the way only once.
    #[inline(always)]
    fn find(&self, reg: Reg, tag: Tag) -> Step<Found> {
        let term = self.regs[reg];
        if term.index_if(tag) < self.heap_end {
            return Ok(Found::Term(term.index_if(tag)));
        }
        match resolve(self.heap(), term) {
            (var, true, at) => Ok(Found::Var((var, at))),
            (term, ..) if term.index_if(tag) < self.heap_end => Ok(Found::Term(term.index_if(tag))),
            _ => Err(Exit::Fail),
        }
    }

    #[inline(always)]
    pub fn get_wide(&mut self, reg: Reg, functor: Functor) -> Step {
        match self.find(reg, Tag::Struct)? {
            Found::Term(at) if self.cells[at] == functor.header() => Ok(()),
            Found::Term(_) => Err(Exit::Fail),
            Found::Var(var) => {
                let structure = self.new_structure(functor)?;
                self.bind(var, structure)
            }
        }
    }

    /// A structure whose arguments are new variables.
    #[inline(always)]
    pub fn new_structure(&mut self, functor: Functor) -> Step<Cell> {
        let start = *self.top;
        let cells = self.cells[..self.heap_end].get_mut(start..start + 1 + functor.arity()).ok_or_else(heap_full)?;
        cells.iter_mut().zip(start..).for_each(|(cell, index)| *cell = Cell::var(index));
        cells[0] = functor.header();
        *self.top += cells.len();
        Ok(Cell::pointer(Tag::Struct, start))
    }

    #[inline(always)]
    pub fn new_var(&mut self) -> Step<Cell> {
        let var = Cell::var(*self.top);
        *self.cells[..self.heap_end].get_mut(*self.top).ok_or_else(heap_full)? = var;
        *self.top += 1;
        Ok(var)
    }

    /// Copies the ground term in the instructions that follow, and steps over them.
    #[inline(always)]
    pub fn copy_data(&mut self, length: usize) -> Step<Cell> {
        let start = *self.top;
        let data = self.rest();
        let cells = self.cells[..self.heap_end].get_mut(start..start + length).ok_or_else(heap_full)?;
        for (place, instr) in cells.iter_mut().zip(data) {
            if let Instr::Data { cell, points } = *instr {
                *place = cell.shifted(if points { start } else { 0 });
            }
        }
        *self.top += length;
        self.skip(length);
        Ok(self.heap()[start])
    }
}
