//! The flag `occurs_check`, under which no unification makes a cyclic term.
//!
//! Compiled code binds variables without looking. That is safe at a variable's first occurrence, which cannot make a
//! cycle. So while the flag is on, clauses are compiled with a call of =/2 for each later one, which comes here.

use smallvec::SmallVec;

use super::Machine;
use super::unify::Trail;
use crate::term::{Cell, Result, Revisits, Tag, deref};

impl Trail {
    #[cold]
    #[inline(never)]
    pub(super) fn unify_finitely(&mut self, heap: &mut [Cell], a: Cell, b: Cell) -> bool {
        match (deref(heap, a), deref(heap, b)) {
            (var, term) | (term, var) if var.tag() == Tag::Ref && !term.is_var() => {
                return self.bind_finitely(heap, var, term);
            }
            _ => self.occurs_check = false,
        }
        let bindings = self.trial_unify(heap, (a, b), |heap, entries| {
            entries.iter().map(|entry| (entry.old, heap[entry.index])).collect::<Vec<_>>()
        });
        self.occurs_check = true;
        bindings.is_some_and(|all| all.into_iter().all(|(var, value)| self.bind_finitely(heap, var, value)))
    }

    /// Binds a variable, unless it occurs in the term.
    fn bind_finitely(&mut self, heap: &mut [Cell], var: Cell, term: Cell) -> bool {
        let (mut revisits, mut waiting) = (Revisits::new(heap.len()), SmallVec::<[Cell; 16]>::from_slice(&[term]));
        while let Some(part) = waiting.pop().map(|part| deref(heap, part)) {
            self.pairs = self.pairs.wrapping_add(1);
            if part == var {
                return false;
            } else if part.is_compound() && !revisits.again(part) {
                waiting.extend_from_slice(part.args_in(heap));
            }
        }
        self.bind(heap, var, term);
        true
    }
}

impl Machine {
    /// Unifies two terms with the occurs check, whatever the flag says.
    pub fn unify_finitely(&mut self, a: Cell, b: Cell) -> Result<bool> {
        let (Some(bindings), mut walked) = (self.unifier(a, b), self.unified_pairs()) else { return Ok(false) };
        for (var, value) in bindings {
            if !self.trail.bind_finitely(&mut self.heap.cells, var, value) {
                return Ok(false);
            }
            self.poll_after_unifying(&mut walked)?;
        }
        Ok(true)
    }
    pub fn occurs_check(&self) -> bool {
        self.trail.occurs_check
    }

    /// Sets the flag, for every call from now on. Clauses that are already running go on as they were compiled.
    pub fn set_occurs_check(&mut self, on: bool) {
        if std::mem::replace(&mut self.trail.occurs_check, on) != on {
            self.db.drop_all_code();
        }
    }
}
