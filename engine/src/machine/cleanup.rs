//! Choice points that must not vanish unnoticed: those of cleanup handlers, and those that own a generator.

use super::Machine;
use super::native::Generator;
use crate::compile::Service;
use crate::database::Address;
use crate::term::{Atom, Cell};

pub(super) struct Finalizer {
    pub choice: usize,
    /// If there is none, the choice point holds a cleanup handler.
    pub generator: Option<Generator>,
}

impl Machine {
    pub(super) fn push_finalizer(&mut self, finalizer: Finalizer) {
        self.stacks.lowest_plain_cut = finalizer.choice + 1;
        self.finalizers.push(finalizer);
    }

    pub(super) fn pop_finalizer(&mut self) -> Option<Finalizer> {
        let finalizer = self.finalizers.pop();
        self.stacks.lowest_plain_cut = self.finalizers.last().map_or(0, |finalizer| finalizer.choice) + 1;
        finalizer
    }

    /// Pushes a choice point that runs a goal when it is removed, whether by failure, a cut or an exception.
    pub fn push_cleanup(&mut self, handler: Cell) {
        self.push_finalizer(Finalizer { choice: self.level(), generator: None });
        self.push_choice(Address::of(Service::FailCleanup), [handler]);
    }

    /// Drops the finalizers at or above a level, newest first, until one has a cleanup handler, and gives it.
    pub(super) fn next_cleanup(&mut self, level: usize) -> Option<usize> {
        while self.finalizers.last()?.choice >= level {
            if let Finalizer { choice, generator: None } = self.pop_finalizer()? {
                return Some(choice);
            }
        }
        None
    }

    /// Removes the choice points above a level. Their cleanup handlers become pending goals.
    pub fn cut(&mut self, level: usize) {
        let level = level.max(1);
        while let Some(choice) = self.next_cleanup(level) {
            let handler = self.stacks.saved_by(choice)[0];
            self.pending_goals.push(self.heap.compound(Atom::CALL, &[handler]));
        }
        self.drop_choices(level);
    }

    /// Runs the handler of the choice point that backtracking has just removed.
    pub(super) fn clean_up_after_failure(&mut self) {
        self.pop_finalizer();
        self.call_helper(self.helpers.clean_up, &[self.regs.0[0], Cell::atom(Atom::FAIL)]);
    }
}
