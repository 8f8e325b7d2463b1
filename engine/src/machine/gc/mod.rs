//! When to collect, and what: the heap, atoms, erased clauses and retired code, all under one memory limit.
//!
//! There are two generations. A poll collects the young cells when the nursery is full, and the old ones too when they
//! have doubled. It collects everything when the atoms have doubled, or before it says that memory has run out. So a
//! loop that keeps 1 MB alive pays for that megabyte once, and after that only for what it has lately made.

mod slide;

use crate::database::{Address, PredId};
use crate::machine::Machine;
use crate::machine::stacks::MAX_SLOTS;
use crate::term::{Cell, Error, Heap, Result};

const CELL: usize = size_of::<Cell>();
/// The least growth of the heap, in cells, between collections. It is small enough to stay in the processor's cache.
const NURSERY: usize = 1 << 17;
/// The least growth, in bytes, of old cells or atoms before they are looked at again.
const OLD_GROWTH: usize = 1 << 21;
/// How many cells may be walked over between polls.
const LONG_WALK: usize = 1 << 20;
/// The least retired code, in bytes, that is worth collecting.
const RETIRED_CODE: usize = 1 << 18;

/// How much of a memory limit the frames and choice points may take. Recursion that is ten million calls deep is nearly
/// always a mistake, and filling the whole default limit would only make the student wait three times as long to hear
/// of it. Whatever is added to that limit is theirs too.
fn stack_allowance(limit: usize) -> usize {
    const OF_DEFAULT: usize = 320 << 20;
    OF_DEFAULT + limit.saturating_sub(Heap::DEFAULT_LIMIT)
}

/// The collector's settings and figures.
pub struct Collector {
    /// Collect at every opportunity, to test that doing so changes nothing.
    pub always: bool,
    pub collections: u64,
    pub freed_bytes: u64,
    /// The heap top at which young cells are collected, and the amount of old ones at which all are.
    young_at: usize,
    old_at: usize,
    /// The size of the atom table at which it is collected.
    atoms_at: usize,
    /// The memory in use at which a built-in asks for the next call to poll.
    poll_at: usize,
    /// Whether the next poll collects everything.
    demanded: bool,
}

impl Default for Collector {
    fn default() -> Collector {
        Collector {
            always: false,
            collections: 0,
            freed_bytes: 0,
            young_at: NURSERY,
            old_at: OLD_GROWTH / CELL,
            atoms_at: OLD_GROWTH,
            poll_at: 0,
            demanded: false,
        }
    }
}

impl Machine {
    /// Has the next call collect everything.
    pub fn collect_soon(&mut self) {
        self.collector.demanded = true;
        self.meter.request_poll();
    }

    /// The memory of frames and choice points, and of the trail, in bytes.
    pub fn stack_bytes(&self) -> (usize, usize) {
        (self.stacks.bytes(), size_of_val(self.trail.entries.as_slice()))
    }

    /// Brings the figure of `Heap::memory` up to date.
    pub fn recount_memory(&mut self) {
        let ((stacks, trail), states) = (self.stack_bytes(), self.states.iter().map(|state| state.bytes()));
        self.heap.elsewhere = stacks + trail + self.db.bytes() + self.operators.bytes() + states.sum::<usize>();
    }

    /// Asks for a poll if a built-in has taken much memory, or has walked far, so that a loop of long steps can be stopped.
    #[inline(always)]
    pub(in crate::machine) fn poll_if_much_was_done(&mut self) {
        if self.heap.memory() > self.collector.poll_at || self.heap.walked.get() > LONG_WALK {
            self.meter.set_retries(0);
            self.meter.request_poll();
        }
    }

    /// Collects whatever is due, at a call that has its arguments in so many registers.
    pub(in crate::machine) fn manage_memory(&mut self, registers: usize) -> Result<()> {
        self.heap.walked.set(0);
        self.recount_memory();
        let (stacks, trail) = self.stack_bytes();
        let over_limit = self.heap.afford(0).is_err();
        // What must be collected again and again to stay under the limit is as good as over it.
        let nearly_full = self.heap.limit() / 16 * 15;
        if stacks > stack_allowance(self.heap.limit()) || over_limit && stacks > self.heap.limit() / 4 * 3 {
            return Err(Error::memory());
        }
        // Collecting at every call takes time in proportion to what there is, so big programs are let off.
        let forced = self.collector.always && self.heap.top() * CELL + stacks < 1 << 15;
        let atoms_due = self.heap.atoms.bytes() > self.collector.atoms_at;
        let rarely = forced && self.collector.collections.is_multiple_of(64);
        if std::mem::take(&mut self.collector.demanded) || over_limit || atoms_due || rarely {
            self.collect_everything(registers);
        } else if self.heap.top() > self.collector.young_at || trail > self.collector.young_at * CELL * 2 || forced {
            let all = self.trail.old_top > self.collector.old_at || forced && self.collector.collections % 2 == 1;
            self.collect_heap(registers, all);
        } else if self.db.code.retired_bytes > RETIRED_CODE + stacks {
            self.collect_code();
        }
        let memory = self.heap.memory();
        if over_limit && memory > nearly_full {
            return Err(Error::memory());
        }
        if memory < nearly_full {
            self.heap.spare = 0;
        }
        self.collector.poll_at = (memory + NURSERY * CELL).min(self.heap.limit().saturating_add(self.heap.spare));
        Ok(())
    }

    fn collect_heap(&mut self, registers: usize, all: bool) {
        let (before, base) = (self.heap.top(), if all { 0 } else { self.trail.old_top });
        self.slide(registers, base);
        self.collector.collections += 1;
        self.collector.freed_bytes += ((before - self.heap.top()) * CELL) as u64;
        self.recount_memory();
        // Young cells that survive are often about to die, so they are given longer.
        let survivors = if all { 0 } else { self.heap.top() - base };
        self.plan_collections(all, (16 * survivors).min((self.heap.top() / 2).max(3 * NURSERY)));
    }

    /// Spaces collections so that their cost stays in proportion to the program's own work.
    fn plan_collections(&mut self, after_all: bool, least_nursery: usize) {
        let (stacks, trail) = self.stack_bytes();
        let room = (self.heap.limit().saturating_sub(self.heap.memory()) / CELL).max(NURSERY);
        let roots = (stacks + trail) / CELL;
        self.collector.young_at = self.heap.top() + NURSERY.max(roots).max(least_nursery);
        if after_all {
            self.collector.old_at = self.heap.top() + (OLD_GROWTH / CELL).max(self.heap.top()).min(room / 2);
        }
    }

    fn collect_everything(&mut self, registers: usize) {
        for pred in 0..self.db.entries.len() {
            self.reclaim(PredId(pred as u32));
        }
        self.collect_code();
        self.collect_names();
        self.collect_heap(registers, true);
        self.collect_atoms(registers);
        self.release_memory();
    }

    fn collect_code(&mut self) {
        let mut in_frames = vec![self.stacks.latest_call()];
        self.visit_frames(|frame, at| {
            let at = if at == Address::RETURN { self.marked_call(frame) } else { at };
            if in_frames.last() != Some(&at) {
                in_frames.push(at);
            }
        });
        let in_choices = self.stacks.choices.iter().flat_map(|choice| [choice.alternative, choice.latest_call]);
        self.db.code.sweep(in_choices.chain(in_frames));
    }

    /// Frees the entries of unknown and abolished predicates. The stepper's records name entries, so it must be idle.
    fn collect_names(&mut self) {
        if !self.is_stepping {
            let in_use = self.error_context.locations().map(|location| location.pred).chain([self.calls.callee]);
            self.db.free_names(in_use, |predicate| self.calls.forget(predicate));
        }
    }

    /// Frees unused atoms. The heap has just been collected, so all that is on it is in use.
    fn collect_atoms(&mut self, registers: usize) {
        let mut marks = self.heap.atoms.marks();
        marks.mark_cells(&self.heap.cells[..self.heap.top()]);
        self.visit_roots(registers, &self.live_slots(), |root| marks.mark_cells(&[*root]));
        self.trail.entries.iter().for_each(|entry| marks.mark_cells(&[entry.old]));
        self.globals.keys().for_each(|&name| marks.mark(name));
        self.db.mark_atoms(&mut marks);
        self.error_context.mark_atoms(&mut marks);
        self.states.iter().for_each(|state| state.mark_atoms(&mut marks));
        self.heap.atoms.sweep(&marks);
        let room = self.heap.limit().saturating_sub(self.heap.memory());
        self.collector.atoms_at = self.heap.atoms.bytes() + OLD_GROWTH.max(self.heap.memory()).min(room / 2);
    }

    /// Gives the system back the memory that the stacks no longer need.
    pub(in crate::machine) fn release_memory(&mut self) {
        fn trim<T>(stack: &mut Vec<T>, used: usize) {
            if stack.capacity() > 2 * (used + NURSERY) {
                stack.truncate(used);
                stack.shrink_to(used + NURSERY);
            }
        }
        let (top, frames_top) = (self.heap.top(), self.stacks.frames_top() + MAX_SLOTS + 1);
        trim(&mut self.heap.cells, top);
        trim(&mut self.stacks.frames, frames_top);
        let (choices, saved, entries) = (self.level(), self.stacks.saved.len(), self.trail.entries.len());
        trim(&mut self.stacks.choices, choices);
        trim(&mut self.stacks.saved, saved);
        trim(&mut self.trail.entries, entries);
        self.recount_memory();
        let collector = &mut self.collector;
        collector.young_at = collector.young_at.min(top + NURSERY.max(self.stacks.bytes() / CELL));
        collector.old_at = collector.old_at.min(top + top.max(OLD_GROWTH / CELL));
    }
}
