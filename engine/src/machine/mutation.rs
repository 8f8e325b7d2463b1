//! Changing terms in place: arguments and global variables.

use super::Machine;
use super::unify::TrailEntry;
use crate::term::{Atom, Cell, Result};

/// What a global variable's box holds when it has no value.
const UNSET: Cell = crate::term::Functor::new(Atom::NIL, 0).header();

impl Machine {
    /// Overwrites a heap cell, until backtracking.
    #[inline]
    pub fn assign(&mut self, index: usize, value: Cell) {
        let old = std::mem::replace(&mut self.heap.cells[index], value);
        if index < self.trail.boundary {
            self.trail.entries.push(TrailEntry { index, old });
        }
    }

    /// Whether a change to a heap cell must be trailed. If not, nothing that backtracking can return to has seen it.
    #[inline(always)]
    pub fn is_trailed(&self, index: usize) -> bool {
        index < self.trail.boundary
    }

    /// Overwrites a heap cell with a copy of a term, for good.
    pub fn assign_non_backtrackable(&mut self, index: usize, value: Cell) -> Result<()> {
        let mut value = self.heap.deref(value);
        if value.is_pointer() {
            value = self.copier.duplicate(&mut self.heap, value)?;
            self.freeze_heap();
        }
        self.heap.cells[index] = value;
        Ok(())
    }

    /// Gives a global variable a term that holds no bindings, for good and without copying it.
    pub fn keep_in_global(&mut self, name: Atom, term: Cell) {
        let place = self.global_place(name);
        self.freeze_heap();
        self.heap.cells[place] = term;
    }

    /// Keeps all that is now on the heap from being freed by backtracking. The collector still frees what is unused.
    fn freeze_heap(&mut self) {
        let top = self.heap.top();
        (self.trail.frozen_top, self.trail.old_top, self.trail.boundary) = (top, top, top.max(self.trail.boundary));
    }

    /// The heap index of a global variable's value, to `assign` to.
    pub fn global_place(&mut self, name: Atom) -> usize {
        if let Some(place) = self.globals.get(&name) {
            return place.index();
        }
        let place = self.heap.new_var();
        self.heap.cells[place.index()] = UNSET;
        self.freeze_heap();
        self.globals.insert(name, place);
        place.index()
    }

    pub fn global(&self, name: Atom) -> Option<Cell> {
        Some(self.heap.cells[self.globals.get(&name)?.index()]).filter(|&value| value != UNSET)
    }

    pub fn global_names(&self) -> impl Iterator<Item = Atom> {
        self.globals.keys().copied()
    }

    pub fn delete_global(&mut self, name: Atom) {
        self.globals.remove(&name);
    }
}
