//! Frames and choice points.
//!
//! A frame's last cell holds the caller's frame and continuation, and its slots lie below that, so a frame needs no
//! record of its size. It is named by the index of the lowest slot that it could have. The continuation always points
//! into the code that owns the current frame, which is how the collector knows the frame's live slots.

use super::dispatch::small;
use super::unify::Trail;
use super::{Machine, Registers};
use crate::compile::MAX_ARGUMENTS;
use crate::database::Address;
use crate::term::{Cell, cold_path};

/// As many slots as a `Slot` can name.
pub(super) const MAX_SLOTS: usize = 256;
/// More cells than a choice point saves.
const MOST_SAVED: usize = MAX_ARGUMENTS + 8;

#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(super) struct Choice {
    pub alternative: Address,
    pub continuation: Address,
    pub frame: u32,
    /// The frames below this are kept for the alternative, even if their clauses have succeeded.
    pub frames_kept: u32,
    pub heap_top: u32,
    pub trail_length: u32,
    /// Where its registers start in `Stacks::saved`.
    pub saved_from: u32,
    pub latest_call: Address,
}

/// A choice point that has not been made yet, and never is if the head or a leading test fails, or a cut is reached.
#[derive(Clone, Copy, Default)]
pub(super) struct Attempt {
    /// `Address::FAIL` if there is no attempt.
    pub alternative: Address,
    pub heap_top: usize,
    pub trail_length: usize,
    /// The trail's boundary from before the attempt.
    pub boundary: usize,
    /// If woken goals have turned the attempt into a choice point, the level that `Commit` cuts to.
    pub level: usize,
}

#[derive(Default)]
pub(super) struct Stacks {
    /// Like the heap's cells, these are made ready ahead of their use.
    pub frames: Vec<Cell>,
    pub frame: usize,
    pub continuation: Address,
    /// While a query runs, the first is the query's own.
    pub choices: Vec<Choice>,
    /// That of the newest choice point.
    pub frames_kept: usize,
    pub saved: Vec<Cell>,
    /// How many registers the latest retry restored.
    pub restored: usize,
    pub attempt: Attempt,
    /// The second is just after the latest call that was noted, for `blame`. Other calls write the first, to save a test.
    pub latest_calls: [Address; 2],
    /// A cut to a level below this passes a choice point that has a finalizer.
    pub lowest_plain_cut: usize,
    /// The level of such a cut, on its way out of the dispatch loop.
    pub cut_level: usize,
}

#[inline(always)]
pub(super) fn frame_header(caller: usize, continuation: Address) -> Cell {
    Cell::from_bits((caller as u64) << 32 | u64::from(continuation.0))
}

/// The caller's frame and the continuation that a frame holds.
#[inline(always)]
pub(super) fn caller_of(frames: &[Cell], frame: usize) -> (usize, Address) {
    let header = frames[small(frame) + MAX_SLOTS].bits();
    ((header >> 32) as usize, Address(header as u32))
}

#[inline(always)]
pub(super) const fn slot_index(frame: usize, slot: usize) -> usize {
    frame + MAX_SLOTS - 1 - slot
}

/// Adds to a stack that is known to have room, and so with no call that might grow it.
#[inline(always)]
pub(super) fn push<T: Copy, const N: usize>(stack: &mut Vec<T>, items: [T; N]) {
    assert!(stack.capacity() - stack.len() >= N);
    stack.extend_from_slice(&items);
}

impl Stacks {
    #[inline(always)]
    pub fn latest_call(&self) -> Address {
        self.latest_calls[1]
    }

    /// Whatever could be a frame's slots, last first, and then its header, so that one check of bounds serves for all.
    #[inline(always)]
    pub fn window(&mut self, frame: usize) -> Option<&mut [Cell; MAX_SLOTS + 1]> {
        let start = small(frame);
        self.frames.get_mut(start..start + MAX_SLOTS + 1)?.try_into().ok()
    }

    /// Where the next frame starts.
    #[inline(always)]
    pub fn frames_top(&self) -> usize {
        self.frame.max(self.frames_kept)
    }

    /// Whether a choice point can be pushed, with all that it may save.
    #[inline(always)]
    pub fn has_room(&self) -> bool {
        self.choices.capacity() > self.choices.len() && self.saved.capacity() - self.saved.len() >= MOST_SAVED
    }

    /// Makes room for a frame and a choice point.
    #[cold]
    pub fn grow(&mut self) {
        self.choices.reserve(1);
        self.saved.reserve(MOST_SAVED);
        let length = self.frames_top() + (1 << 12);
        if length > self.frames.capacity() {
            self.frames.reserve_exact(length + length / 2 - self.frames.len());
        }
        self.frames.resize(length.max(self.frames.len()), Cell::default());
    }

    #[inline]
    pub fn push_frame(&mut self, slots: &[Cell], continuation: Address) {
        let frame = self.frames_top() + slots.len() + 1;
        if frame + MAX_SLOTS >= self.frames.len() {
            self.grow();
        }
        self.frames[frame + MAX_SLOTS] = frame_header(self.frame, self.continuation);
        for (slot, &cell) in slots.iter().enumerate() {
            self.frames[slot_index(frame, slot)] = cell;
        }
        (self.frame, self.continuation) = (frame, continuation);
    }

    pub fn pop_frame(&mut self) {
        (self.frame, self.continuation) = caller_of(&self.frames, self.frame);
    }

    pub fn slot(&self, frame: usize, slot: usize) -> Cell {
        self.frames[slot_index(frame, slot)]
    }

    /// The frames that success will return through, innermost first, each with its place in its own code.
    pub fn continuations(&self) -> impl Iterator<Item = (usize, Address)> {
        let present = |step: (usize, Address)| (step.0 != 0).then_some(step);
        let first = present((self.frame, self.continuation));
        std::iter::successors(first, move |&(frame, _)| present(caller_of(&self.frames, frame)))
    }

    #[inline(always)]
    pub fn push_choice(&mut self, alternative: Address, continuation: Address, heap_top: usize, trail_length: usize) {
        self.frames_kept = self.frames_top();
        push(
            &mut self.choices,
            [Choice {
                alternative,
                continuation,
                frame: self.frame as u32,
                frames_kept: self.frames_kept as u32,
                heap_top: heap_top as u32,
                trail_length: trail_length as u32,
                saved_from: self.saved.len() as u32,
                latest_call: self.latest_calls[1],
            }],
        );
    }

    /// Adds the first registers to the newest choice point.
    #[inline(always)]
    pub fn save_registers(&mut self, regs: &Registers, count: u8) {
        // Copying a fixed number, and dropping those too many, is quicker than a loop.
        let (start, count) = (self.saved.len(), usize::from(count));
        push(&mut self.saved, [0, 1, 2, 3].map(|number| regs.0[number]));
        if count > 4 {
            regs.0[4..].as_chunks::<4>().0.iter().take((count - 1) / 4).for_each(|&four| push(&mut self.saved, four));
        }
        self.saved.truncate(start + count);
    }

    /// Restores the frame and the registers that a choice point saved, which has just been removed.
    #[inline(always)]
    pub fn restore(&mut self, choice: Choice, regs: &mut Registers) {
        (self.frame, self.continuation) = (choice.frame as usize, choice.continuation);
        self.latest_calls[1] = choice.latest_call;
        let saved = &self.saved[choice.saved_from as usize..];
        self.restored = saved.len();
        unrolled!(number < saved.len(), 8, regs.0[number] = saved[number]);
        if saved.len() > 8 {
            cold_path();
            regs.0.iter_mut().zip(saved).for_each(|(reg, &cell)| *reg = std::hint::black_box(cell));
        }
        self.saved.truncate(choice.saved_from as usize);
    }

    /// Removes the choice points above a level.
    #[inline(always)]
    pub fn drop_choices(&mut self, level: usize, trail: &mut Trail) {
        if level < self.choices.len() {
            let saved_from = self.choices[level].saved_from as usize;
            self.choices.truncate(level);
            self.note_newest(trail);
            self.saved.truncate(saved_from);
        }
    }

    /// Goes back to what the choice point that is now the newest protects.
    #[inline(always)]
    pub fn note_newest(&mut self, trail: &mut Trail) {
        let newest = if let [.., newest] = self.choices[..] { newest } else { Choice::default() };
        self.frames_kept = newest.frames_kept as usize;
        trail.boundary = trail.old_top.max(newest.heap_top as usize);
    }

    /// The registers that a choice point has saved.
    pub fn saved_by(&self, choice: usize) -> &[Cell] {
        let end = self.choices.get(choice + 1).map_or(self.saved.len(), |next| next.saved_from as usize);
        &self.saved[self.choices[choice].saved_from as usize..end]
    }

    pub fn bytes(&self) -> usize {
        (self.frames_top() + self.saved.len()) * size_of::<Cell>() + size_of_val(self.choices.as_slice())
    }
}

impl Machine {
    /// How many choice points there are.
    #[inline]
    pub fn level(&self) -> usize {
        self.stacks.choices.len()
    }

    /// Pushes a choice point that will put `saved` in the first registers and go to `alternative`.
    #[inline]
    pub(super) fn push_choice(&mut self, alternative: Address, saved: impl IntoIterator<Item = Cell>) {
        if !self.stacks.has_room() {
            self.stacks.grow();
        }
        self.stacks.push_choice(alternative, self.stacks.continuation, self.heap.top(), self.trail.entries.len());
        self.stacks.saved.extend(saved);
        self.trail.boundary = self.heap.top();
    }

    /// Removes the choice points above a level, whether or not they have finalizers.
    #[inline]
    pub(super) fn drop_choices(&mut self, level: usize) {
        self.stacks.drop_choices(level, &mut self.trail);
    }

    /// Returns the heap and the frames to how they were when a choice point was made, and makes that the newest.
    pub(super) fn rewind_to(&mut self, choice: usize) {
        let Choice { continuation, frame, heap_top, trail_length, latest_call, .. } = self.stacks.choices[choice];
        self.stacks.latest_calls[1] = latest_call;
        self.trail.undo(&mut self.heap.cells, trail_length as usize);
        self.heap.set_top(self.trail.heap_top_after_failure(heap_top as usize));
        (self.stacks.frame, self.stacks.continuation) = (frame as usize, continuation);
        self.trail.boundary = self.heap.top();
        self.drop_choices(choice + 1);
    }
}
