//! Running woken goals in the middle of a clause.
//!
//! Compiled code never asks whether a binding has woken a goal. Instead, the rare instruction that binds an attributed
//! variable sets a trap, like a debugger's breakpoint, at the end of its site: after the head or the unification, and
//! before whatever test or cut comes next. The trap saves the live registers in a frame and calls the goals. Cleanup
//! handlers that a cut sets off run the same way.

use super::Machine;
use super::unify::NOTHING_WOKEN;
use crate::compile::{Reg, Service};
use crate::database::Address;
use crate::term::{Atom, Cell, Functor, Tag};

/// The slots of the frame that a trap pushes: three numbers, and then the registers.
const SLOT_COUNT: usize = 0;
const ALTERNATIVE: usize = 1;
const LEVEL: usize = 2;
const REGISTERS: usize = 3;

impl Machine {
    #[inline(always)]
    pub fn has_woken_goals(&self) -> bool {
        self.trail.first_woken != NOTHING_WOKEN || !self.pending_goals.is_empty()
    }

    /// The list of what '$wake'/1 is to do, if there is anything.
    fn take_woken_goals(&mut self) -> Option<Cell> {
        let mut goals = std::mem::take(&mut self.pending_goals);
        // The mark may be left from a unification that failed, but then the bindings after it are gone too.
        let first = std::mem::replace(&mut self.trail.first_woken, NOTHING_WOKEN);
        for entry in self.trail.entries.get(first..).unwrap_or_default() {
            if entry.old == Cell::pointer(Tag::AttVar, entry.index) {
                let (value, attributes) = (self.heap.cells[entry.index], self.heap.cells[entry.index + 1]);
                goals.push(self.heap.compound(Atom::EQUALS, &[attributes, value]));
            }
        }
        (!goals.is_empty()).then(|| self.heap.list(&goals))
    }

    /// Calls the woken goals, at a point where no register is live.
    #[cold]
    pub(super) fn call_woken_goals(&mut self) {
        if let Some(goals) = self.take_woken_goals() {
            self.call_helper(self.helpers.wake, &[goals]);
        }
    }

    /// A goal that runs the woken goals, if there are any, and then `goal`.
    #[inline]
    pub(super) fn after_woken_goals(&mut self, goal: Cell) -> Cell {
        let Some(goals) = self.has_woken_goals().then(|| self.take_woken_goals()).flatten() else { return goal };
        let wake = self.heap.compound(Functor::WAKE.name(), &[goals]);
        let wake = self.heap.qualified(Atom::SYSTEM, wake);
        self.heap.compound(Atom::COMMA, &[wake, goal])
    }

    /// Arranges to stop at the end of the site whose instruction has just run.
    #[cold]
    pub(super) fn set_trap(&mut self) {
        match self.db.code.site_before(self.pc) {
            Some((unit, site)) => self.db.code.set_trap(Address(unit.start.0 + site.end)),
            None => self.call_woken_goals(),
        }
    }

    pub(super) fn spring_trap(&mut self) {
        self.pc.0 -= 1;
        self.db.code.clear_trap(self.pc);
        let Some(goals) = self.take_woken_goals() else { return };
        let (_, site) = self.db.code.site_before(self.pc).expect("a trap is set at the end of a site");
        let (live, framed, commits) = (site.regs, site.framed, site.commits);

        let attempt = self.stacks.attempt;
        let in_attempt = attempt.alternative != Address::FAIL;
        let level = if in_attempt { self.level() } else { attempt.level };
        let mut slots = vec![Cell::NIL, Cell::count(attempt.alternative.index()), Cell::count(level)];
        slots.extend(live.iter().map(|reg| self.regs[Reg(reg)]));
        slots[SLOT_COUNT] = Cell::count(slots.len());
        if !framed {
            self.stacks.push_frame(&[], self.pc);
        }
        self.stacks.continuation = self.pc;
        self.stacks.push_frame(&slots, Address::of(Service::Resume));

        if in_attempt {
            self.stacks.attempt.alternative = Address::FAIL;
            self.push_choice(Address::of(Service::Reattempt), []);
            self.stacks.choices[level].heap_top = attempt.heap_top as u32;
            self.stacks.choices[level].trail_length = attempt.trail_length as u32;
        }
        self.call_helper(if commits { self.helpers.wake_once } else { self.helpers.wake }, &[goals]);
    }

    /// How many slots the frame of a trap has.
    pub(super) fn trap_frame_size(&self, frame: usize) -> usize {
        self.stacks.slot(frame, SLOT_COUNT).index()
    }

    /// Restores what a trap saved, and goes on from there or, after failure, from the attempt's alternative.
    pub(super) fn resume(&mut self, failed: bool) {
        let frame = self.stacks.frame;
        self.stacks.attempt.level = self.stacks.slot(frame, LEVEL).index();
        self.stacks.pop_frame();
        let trap = self.stacks.continuation;
        let (_, site) = self.db.code.site_before(trap).expect("a trap is set at the end of a site");
        for (slot, reg) in (REGISTERS..).zip(site.regs.iter()) {
            self.regs[Reg(reg)] = self.stacks.slot(frame, slot);
        }
        if !site.framed {
            self.stacks.pop_frame();
        }
        self.pc = if failed { Address(self.stacks.slot(frame, ALTERNATIVE).index() as u32) } else { trap };
    }
}
