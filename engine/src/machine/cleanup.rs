//! Choice points that must not vanish unnoticed: those of cleanup handlers, and those that own a generator.

use super::Machine;
use super::native::Generator;
use crate::compile::Service;
use crate::database::Address;
use crate::term::{Atom, Cell};

pub(super) struct Watch {
    pub choice: usize,
    /// If there is none, the choice point holds a cleanup handler.
    pub generator: Option<Generator>,
}

impl Machine {
    pub(super) fn watch(&mut self, watch: Watch) {
        self.stacks.lowest_plain_cut = watch.choice + 1;
        self.watches.push(watch);
    }

    pub(super) fn unwatch(&mut self) -> Option<Watch> {
        let watch = self.watches.pop();
        self.stacks.lowest_plain_cut = self.watches.last().map_or(0, |watch| watch.choice) + 1;
        watch
    }

    /// Pushes a choice point that runs a goal when it is removed, whether by failure, a cut or an exception.
    pub fn push_cleanup(&mut self, handler: Cell) {
        self.watch(Watch { choice: self.level(), generator: None });
        self.push_choice(Address::of(Service::FailCleanup), [handler]);
    }

    /// Stops watching choice points at or above a level, newest first, until one has a cleanup handler, and gives it.
    pub(super) fn next_cleanup(&mut self, level: usize) -> Option<usize> {
        while self.watches.last()?.choice >= level {
            if let Watch { choice, generator: None } = self.unwatch()? {
                return Some(choice);
            }
        }
        None
    }

    /// Removes the choice points above a level. Their cleanup handlers become urgent goals.
    pub(super) fn cut(&mut self, level: usize) {
        let level = level.max(1);
        while let Some(choice) = self.next_cleanup(level) {
            let handler = self.stacks.saved_by(choice)[0];
            self.urgent.push(self.heap.compound(Atom::CALL, &[handler]));
        }
        self.drop_choices(level);
    }

    /// Runs the handler of the choice point that backtracking has just removed.
    pub(super) fn clean_up_after_failure(&mut self) {
        self.unwatch();
        self.call_helper(self.helpers.clean_up, &[self.regs.0[0], Cell::atom(Atom::FAIL)]);
    }
}
