//! The heap collector: mark in a side bitmap, then slide.
//!
//! Sliding keeps cells in order, so backtracking still frees memory and variables keep their age. A cell's new index is
//! the number of marks below it, which a table of running totals gives without a forwarding pass. Cells below a `base`
//! are left alone: the trail lists those of them that have changed since they became old.
//!
//! ```text
//! index    0     1     2     3     4     5
//! before   f/1   ->4   dead  dead  g/1   a       marks 110011, so cell 4 has two marks below it
//! after    f/1   ->2   g/1   a
//! ```
//!
//! The roots are the call's arguments, the live slots of every frame, the registers that choice points have saved, the
//! global variables, and the old values on the trail. This is the mark-and-compact collection of Appleby, Carlsson,
//! Haridi and Sahlin, with a bitmap in place of pointer reversal.

use rustc_hash::FxHashSet;

use crate::compile::Service;
use crate::database::Address;
use crate::machine::Machine;
use crate::machine::continuation::MARK_CELLS;
use crate::machine::stacks::{MAX_SLOTS, caller_of, slot_index};
use crate::machine::throw::CATCH_SLOTS;
use crate::machine::unify::{NOTHING_WOKEN, TrailEntry};
use crate::term::{Cell, Functor, Tag};

pub(in crate::machine) struct Bitmap(Vec<u64>);

impl Bitmap {
    /// Has room for `length` itself, so that the end of a range has a rank too.
    fn new(length: usize) -> Bitmap {
        Bitmap(vec![0; length / 64 + 1])
    }

    /// Sets a bit, and tells whether it was clear.
    #[inline(always)]
    fn insert(&mut self, index: usize) -> bool {
        let (word, bit) = (&mut self.0[index / 64], 1 << (index % 64));
        let was_clear = *word & bit == 0;
        *word |= bit;
        was_clear
    }

    fn contains(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 != 0
    }

    #[inline(always)]
    fn for_each(&self, mut visit: impl FnMut(usize)) {
        for (position, &word) in self.0.iter().enumerate() {
            let mut rest = word;
            while rest != 0 {
                visit(position * 64 + rest.trailing_zeros() as usize);
                rest &= rest - 1;
            }
        }
    }
}

/// The live cells at and above `base`.
struct Marks {
    base: usize,
    bits: Bitmap,
    waiting: Vec<Cell>,
    /// How many marks there are before each word of the bitmap.
    totals: Vec<u32>,
    /// No cell below this moves.
    first_gap: usize,
}

impl Marks {
    #[inline(always)]
    fn covers(&self, cell: Cell) -> bool {
        cell.is_pointer() && cell.index() >= self.base
    }

    #[inline]
    fn mark(&mut self, heap: &[Cell], root: Cell) {
        // Depth first, with the next cell kept out of the stack. A cell is marked before what it holds is followed.
        let mut next = self.covers(root).then_some(root);
        while let Some(cell) = next.take().or_else(|| self.waiting.pop()) {
            let at = cell.index();
            // A variable inside a structure keeps only its own cell alive.
            let cells = match cell.tag() {
                Tag::Ref => at..at + 1,
                Tag::List | Tag::AttVar => at..at + 2,
                _ if !self.bits.insert(at - self.base) => continue,
                Tag::Struct => at + 1..at + 1 + Functor::from_header(heap[at]).arity(),
                _ => {
                    (1..=heap[at].raw_words()).for_each(|word| _ = self.bits.insert(at + word - self.base));
                    continue;
                }
            };
            // The first argument is followed first, so that the stack stays short along a list.
            for index in cells.rev() {
                if self.bits.insert(index - self.base) && self.covers(heap[index]) {
                    self.waiting.extend(next.replace(heap[index]));
                }
            }
        }
    }

    fn count(&mut self) {
        let mut total = 0;
        self.totals = Vec::with_capacity(self.bits.0.len());
        for word in &self.bits.0 {
            self.totals.push(total);
            total += word.count_ones();
        }
        self.first_gap = self.base + 64 * self.bits.0.iter().take_while(|&&word| word == u64::MAX).count();
    }

    /// Where the cell at an index goes, or where the next live one does.
    #[inline(always)]
    fn moved(&self, index: usize) -> usize {
        if index < self.first_gap {
            return index;
        }
        let (word, bit) = ((index - self.base) / 64, (index - self.base) % 64);
        self.base + self.totals[word] as usize + (self.bits.0[word] & !(u64::MAX << bit)).count_ones() as usize
    }

    #[inline(always)]
    fn updated(&self, cell: Cell) -> Cell {
        if cell.is_pointer() { Cell::pointer(cell.tag(), self.moved(cell.index())) } else { cell }
    }

    /// Moves the live cells down, and gives the new top.
    fn compact(&self, heap: &mut [Cell]) -> usize {
        let (mut top, mut raw) = (self.base, 0);
        self.bits.for_each(|offset| {
            let cell = heap[self.base + offset];
            if raw > 0 {
                // The words of a blob may look like anything.
                (heap[top], raw) = (cell, raw - 1);
            } else {
                heap[top] = self.updated(cell);
                raw = if cell.tag() == Tag::Header { cell.raw_words() } else { 0 };
            }
            top += 1;
        });
        top
    }
}

impl Machine {
    /// Collects the heap above `base`, at a call that has its arguments in so many registers.
    pub(in crate::machine) fn slide(&mut self, registers: usize, base: usize) {
        let bits = Bitmap::new(self.heap.top() - base);
        let mut marks = Marks { base, bits, waiting: Vec::new(), totals: Vec::new(), first_gap: base };
        let slots = self.live_slots();
        let mut heap = std::mem::take(&mut self.heap.cells);

        // Mark: from the old cells that now point at young ones, from the roots, and from what backtracking would restore.
        let changed_old = self.trail.entries.iter().filter(|entry| entry.index < base);
        let changed_old: Vec<(usize, Cell)> =
            changed_old.map(|entry| (entry.index, heap[entry.index])).filter(|it| marks.covers(it.1)).collect();
        changed_old.iter().for_each(|&(_, cell)| marks.mark(&heap, cell));
        self.visit_roots(registers, &slots, |root| marks.mark(&heap, *root));
        self.tidy_trail();
        for entry in self.trail.entries.iter().filter(|entry| entry.old != Cell::var(entry.index)) {
            marks.mark(&heap, entry.old);
        }

        // Update every index that is held outside the young cells. The trail forgets the cells that are dead.
        marks.count();
        changed_old.iter().for_each(|&(index, cell)| heap[index] = marks.updated(cell));
        self.visit_roots(registers, &slots, |root| *root = marks.updated(*root));
        self.retain_trail(|_, _, entry| {
            let is_live = entry.index < base || marks.bits.contains(entry.index - base);
            *entry = TrailEntry { index: marks.moved(entry.index), old: marks.updated(entry.old) };
            is_live
        });
        for choice in &mut self.stacks.choices {
            choice.heap_top = marks.moved(choice.heap_top as usize) as u32;
        }
        // Slide, updating the young cells on the way. All that survive are old from now on.
        self.heap.set_top(marks.compact(&mut heap));
        self.heap.cells = heap;
        self.trail.frozen_top = marks.moved(self.trail.frozen_top);
        (self.trail.old_top, self.trail.boundary) = (self.heap.top(), self.heap.top());
        self.trail.first_woken = NOTHING_WOKEN;
    }

    /// Drops the trail entries of cells that backtracking would free anyway, and all but the first assignment to a
    /// cell since each choice point.
    fn tidy_trail(&mut self) {
        let (frozen_top, mut assigned) = (self.trail.frozen_top, FxHashSet::default());
        self.retain_trail(|level, heap_top, entry| {
            entry.index < heap_top.max(frozen_top)
                && (entry.old == Cell::var(entry.index) || assigned.insert((level, entry.index)))
        });
    }

    /// Keeps the trail entries that pass a test, which is told the level at which each was made, and the heap top of
    /// the choice point that would undo it.
    fn retain_trail(&mut self, mut keep: impl FnMut(usize, usize, &mut TrailEntry) -> bool) {
        let (entries, choices) = (&mut self.trail.entries, &mut self.stacks.choices);
        let (mut next, mut kept, mut heap_top) = (0, 0, 0);
        for level in 0..=choices.len() {
            let end = choices.get(level).map_or(entries.len(), |choice| choice.trail_length as usize);
            for position in next..end {
                let mut entry = entries[position];
                if keep(level, heap_top, &mut entry) {
                    entries[kept] = entry;
                    kept += 1;
                }
            }
            next = end;
            if let Some(choice) = choices.get_mut(level) {
                (choice.trail_length, heap_top) = (kept as u32, choice.heap_top as usize);
            }
        }
        entries.truncate(kept);
    }

    /// Visits every frame that success or failure can reach, with each place in its code from which it is reached.
    pub(in crate::machine) fn visit_frames(&self, mut visit: impl FnMut(usize, Address)) {
        let mut seen = Bitmap::new(self.stacks.frames_top());
        let choices = self.stacks.choices.iter().map(|choice| (choice.frame as usize, choice.continuation));
        for (mut frame, mut at) in choices.chain([(self.stacks.frame, self.stacks.continuation)]) {
            while frame != 0 {
                visit(frame, at);
                if !seen.insert(frame) {
                    break;
                }
                (frame, at) = caller_of(&self.stacks.frames, frame);
            }
        }
    }

    /// The cells of the frame stack that will be read again.
    pub(in crate::machine) fn live_slots(&self) -> Bitmap {
        let mut live = Bitmap::new(self.stacks.frames_top() + MAX_SLOTS);
        // In a deep recursion nearly every frame is at the same place as the one before.
        let mut latest = (Address::FAIL, None);
        self.visit_frames(|frame, at| {
            let insert = |slot: usize| _ = live.insert(slot_index(frame, slot));
            if latest.0 != at {
                latest = (at, self.db.code.site_before(at));
            }
            match latest.1 {
                Some((_, site)) => site.slots.iter().map(usize::from).for_each(insert),
                None if at == Address::of(Service::ExitCatch) => (0..CATCH_SLOTS).for_each(insert),
                None if at == Address::of(Service::Resume) => (0..self.trap_frame_size(frame)).for_each(insert),
                None if at == Address::of(Service::ExitDelimiter) => (0..MARK_CELLS).for_each(insert),
                None => (0..1).for_each(insert),
            }
        });
        live
    }

    /// Visits, once each, the cells outside the heap and the trail that lead into the heap.
    pub(in crate::machine) fn visit_roots(
        &mut self,
        registers: usize,
        slots: &Bitmap,
        mut visit: impl FnMut(&mut Cell),
    ) {
        slots.for_each(|index| visit(&mut self.stacks.frames[index]));
        self.regs.0[..registers].iter_mut().for_each(&mut visit);
        self.stacks.saved.iter_mut().for_each(&mut visit);
        self.globals.values_mut().chain(&mut self.pending_goals).for_each(visit);
    }
}
