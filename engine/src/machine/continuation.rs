//! What tabling and reset/3 need of the machine: frames and choice points of their own, and a way to take the frames
//! that are waiting off the stack and to put them back.
//!
//! A clause's frame is its return address and its live slots. Those slots that hold the levels of cuts mean nothing
//! once the choice points have changed, so they are not saved, and get new values when the frame is put back.

use super::link::add_modules;
use super::stacks::{MAX_SLOTS, caller_of, slot_index};
use super::{Flow, Location, Machine, Tabling};
use crate::compile::{LevelSlot, Service};
use crate::database::{Address, GoalRef};
use crate::term::{Cell, Result};

/// How many cells a delimiter's frame or a retry's choice point has.
pub(super) const MARK_CELLS: usize = 3;

/// What a delimiter or a retry holds. The machine only keeps the cells alive.
pub type Mark = [Cell; MARK_CELLS];

const DELIMITER: Address = Address::of(Service::ExitDelimiter);
const RETRY: Address = Address::of(Service::Retry);

/// A frame that is waiting for a call to succeed, and where it will then go on.
#[derive(Clone, Copy)]
pub struct Frame {
    index: usize,
    pub at: Address,
}

pub enum FrameKind {
    Clause,
    /// One that is there only for `blame`.
    Marker,
    /// The catcher, the recovery goal and its module.
    Catch([Cell; 3]),
    Delimiter(Mark),
    /// Woken goals have interrupted a clause, whose registers this holds.
    Trap,
    Query,
}

/// What the frames that wait at one address have in common.
pub struct FrameLayout {
    pub goal: Location,
    at: Address,
    size: usize,
    terms: Box<[u8]>,
    levels: Box<[LevelSlot]>,
}

impl FrameLayout {
    /// How many terms a copy of such a frame has.
    pub fn term_count(&self) -> usize {
        self.terms.len() + self.levels.len()
    }

    pub fn has_levels(&self) -> bool {
        !self.levels.is_empty()
    }
}

/// Delimiters and retries.
impl Machine {
    /// The first registers.
    #[inline]
    pub fn registers(&mut self, count: usize) -> &mut [Cell] {
        &mut self.regs.0[..count]
    }

    /// Pushes a frame that the goal which runs next will succeed to.
    #[inline]
    pub fn push_delimiter(&mut self, mark: Mark) {
        self.stacks.push_frame(&mark, DELIMITER);
    }

    #[inline]
    pub fn push_retry(&mut self, mark: Mark) {
        self.push_choice(RETRY, []);
        self.stacks.saved.extend_from_slice(&mark);
    }

    /// The marks of the retries that backtracking can still come to.
    pub fn retries(&self) -> impl Iterator<Item = &[Cell]> {
        let own = (0..self.level()).filter(|&choice| self.stacks.choices[choice].alternative == RETRY);
        own.map(|choice| self.stacks.saved_by(choice))
    }

    /// The request to remove the choice points above a level, run their cleanup handlers, and backtrack.
    pub fn cut_and_fail(&mut self, level: usize) -> Flow {
        self.cut(level);
        if self.has_woken_goals() { self.call_system("fail", &[]) } else { Flow::Fail }
    }

    /// Calls a hook, unless nothing has ever been tabled or reset.
    #[inline(always)]
    pub fn with_tabling<T>(&mut self, hook: impl FnOnce(&mut dyn Tabling, &mut Machine) -> T) -> Option<T> {
        let mut tabling = self.states.tabling.take()?;
        let result = hook(tabling.as_mut(), self);
        self.states.tabling = Some(tabling);
        Some(result)
    }

    /// Runs one of the three services that belong to the hooks.
    #[inline]
    pub(super) fn run_tabling_hook(&mut self, service: Service) -> Result<()> {
        let flow = match service {
            Service::Retry => {
                let mark = std::array::from_fn(|number| self.regs.0[number]);
                self.with_tabling(|tabling, m| tabling.retry(m, mark)).transpose().inspect_err(|_| {
                    // The error is that of the call which left the choice point.
                    self.calls.callee = self.callee_at(self.stacks.latest_call()).unwrap_or(self.calls.callee);
                })?
            }
            Service::ExitDelimiter => {
                let mark = self.first_slots(self.stacks.frame);
                self.stacks.pop_frame();
                self.with_tabling(|tabling, m| tabling.exit(m, mark)).transpose()?
            }
            _ => {
                let link = self.db.link_of(self.calls.callee);
                let specs = self.db[link.target].meta().unwrap_or_default();
                add_modules(&mut self.heap, specs, link.context, &mut self.regs.0);
                let flow = self.with_tabling(|tabling, m| tabling.call(m, link.target)).transpose()?.flatten();
                if flow.is_none() {
                    self.poll_if_much_was_done();
                    let entries = self.entries_of(link.target);
                    self.enter_at(&entries);
                    return Ok(());
                }
                flow
            }
        };
        match flow.unwrap_or(Flow::Fail) {
            Flow::Succeed => self.proceed(),
            Flow::Fail => {
                self.poll_if_much_was_done();
                self.pc = Address::FAIL;
            }
            request => return self.run_request(request, &[]),
        }
        Ok(())
    }

    #[inline]
    fn first_slots<const N: usize>(&self, frame: usize) -> [Cell; N] {
        std::array::from_fn(|slot| self.stacks.slot(frame, slot))
    }
}

/// Capturing and resuming.
impl Machine {
    #[inline]
    pub fn innermost_frame(&self) -> Frame {
        Frame { index: self.stacks.frame, at: self.stacks.continuation }
    }

    /// The frame that waits for another, which must not be the query's.
    #[inline]
    pub fn frame_around(&self, frame: Frame) -> Frame {
        let (index, at) = caller_of(&self.stacks.frames, frame.index);
        Frame { index, at }
    }

    #[inline]
    pub fn frame_kind(&self, frame: Frame) -> FrameKind {
        match frame.at {
            Address::RETURN => FrameKind::Marker,
            DELIMITER => FrameKind::Delimiter(self.first_slots(frame.index)),
            at if at == Address::of(Service::ExitCatch) => FrameKind::Catch(self.first_slots(frame.index)),
            at if at == Address::of(Service::Resume) => FrameKind::Trap,
            at if at == Address::of(Service::Answer) => FrameKind::Query,
            _ => FrameKind::Clause,
        }
    }

    /// Has the next success go to a frame, past all those inside it.
    pub fn return_to(&mut self, frame: Frame) {
        (self.stacks.frame, self.stacks.continuation) = (frame.index, frame.at);
    }

    /// The layout of a clause's frame. Its code is never freed after this, as copies of the frame may be anywhere.
    pub fn frame_layout(&mut self, Frame { at, .. }: Frame) -> Option<FrameLayout> {
        self.db.code.pin(at);
        let (unit, site) = self.db.code.site_before(at)?;
        let clause = unit.clauses.get(site.clause as usize)?.clone();
        let terms =
            site.slots.iter().filter(|&slot| site.levels.iter().all(|level| level.slot.number() != slot)).collect();
        let goal = Location { pred: unit.pred, clause, goal: GoalRef(site.goal as usize) };
        Some(FrameLayout { goal, at, size: self.db.code.frame_size(at)?, terms, levels: site.levels.clone() })
    }

    /// The terms in a frame's live slots, and then whether each level has been set. One that lies beyond the join of
    /// two branches is a variable until then.
    #[inline]
    pub fn frame_terms(&self, frame: Frame, layout: &FrameLayout) -> impl Iterator<Item = Cell> {
        let term = move |slot: u8| self.stacks.slot(frame.index, slot.into());
        let is_set = move |level: &LevelSlot| Cell::boolean(!self.heap.deref(term(level.slot.number())).is_var());
        layout.terms.iter().copied().map(term).chain(layout.levels.iter().map(is_set))
    }

    /// Pushes a copy of a frame, whose terms start at a heap index. Its cuts will go back to `level`.
    #[inline]
    pub fn push_frame_copy(&mut self, layout: &FrameLayout, terms: usize, level: usize) {
        self.stacks.push_frame(&[Cell::NIL; MAX_SLOTS][..layout.size], layout.at);
        let (frame, frames) = (self.stacks.frame, &mut self.stacks.frames);
        for (&slot, &term) in layout.terms.iter().zip(&self.heap.cells[terms..]) {
            frames[slot_index(frame, slot.into())] = term;
        }
        for (own, place) in layout.levels.iter().zip(terms + layout.terms.len()..) {
            frames[slot_index(frame, own.slot.number().into())] = match self.heap.cells[place] {
                Cell::FALSE => self.heap.new_var(),
                // The choice point that a soft cut would disable is not there any more.
                _ if own.is_soft => Cell::int(u32::MAX.into()),
                _ => Cell::count(level),
            };
        }
    }
}
