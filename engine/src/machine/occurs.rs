//! The flag `occurs_check`, under which no unification makes a cyclic term.
//!
//! Compiled code binds variables without looking. So while the flag is on, only the built-ins stay compiled: other
//! clauses run from their stored terms, and every unification of theirs comes here.

use super::Machine;
use super::unify::Trail;
use crate::database::{ModuleKind, PredId};
use crate::term::{Cell, Revisits, deref};

impl Trail {
    #[cold]
    #[inline(never)]
    pub(super) fn unify_finitely(&mut self, heap: &mut [Cell], a: Cell, b: Cell) -> bool {
        self.occurs_check = false;
        let bindings = self.trial_unify(heap, (a, b), |heap, entries| {
            entries.iter().map(|entry| (entry.old, heap[entry.index])).collect::<Vec<_>>()
        });
        self.occurs_check = true;
        let Some(bindings) = bindings else { return false };
        bindings.into_iter().all(|(var, value)| {
            let is_finite = !occurs(heap, var, value);
            if is_finite {
                self.bind(heap, var, value);
            }
            is_finite
        })
    }
}

fn occurs(heap: &[Cell], var: Cell, term: Cell) -> bool {
    let (mut revisits, mut waiting) = (Revisits::new(heap.len()), vec![term]);
    while let Some(part) = waiting.pop().map(|part| deref(heap, part)) {
        if part == var {
            return true;
        } else if part.is_compound() && !revisits.again(part) {
            waiting.extend(part.args_in(heap));
        }
    }
    false
}

impl Machine {
    pub fn occurs_check(&self) -> bool {
        self.trail.occurs_check
    }

    /// Sets the flag, for every call from now on. Clauses that are already running go on as they were compiled.
    pub fn set_occurs_check(&mut self, on: bool) {
        if std::mem::replace(&mut self.trail.occurs_check, on) != on {
            self.db.drop_all_code();
        }
    }

    pub(super) fn may_compile(&self, pred: PredId) -> bool {
        !self.trail.occurs_check || self.db.module_kind(self.db[pred].module) == ModuleKind::System
    }
}
