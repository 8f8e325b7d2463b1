//! What the machine notes when an exception is raised, so that a message can be made after the stacks have unwound.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::blame::SEARCHED_FRAMES;
use super::{Location, Machine};
use crate::compile::{Instr, Service};
use crate::database::{Address, Clause, GoalRef, PredId};
use crate::syntax::Abridger;
use crate::term::{Atom, AtomMarks, Attributes, Cell, Error, Fault, Functor, Record};

/// How many of the innermost calls, and of the newest choice points, a memory error keeps.
const KEPT_FRAMES: usize = 64;
/// How much of the goal is kept.
const KEPT_SUBTERMS: usize = 59;

#[derive(Default, Clone)]
pub struct ErrorContext {
    /// The user's goal that raised the error, or that called the library that did, if that is certain.
    pub location: Option<Location>,
    /// The goal that raised the error, as it was then, with `...` for the far parts of a large one. If there is no
    /// location, a second root is the query's answer term at that time.
    pub goal: Option<Record>,
    /// Whether that goal is one of the library's own, and so stands nowhere in the user's text.
    pub is_in_library: bool,
    /// Whether it is instead a call of the user's that was about to be made, when a poll stopped the query.
    pub is_at_call: bool,
    pub stacks: Option<Box<FullStacks>>,
    /// Set by whoever throws a ball again, so that the next exception leaves this as it is.
    pub keep: bool,
    /// A hash of the ball that this is about. Others may have been thrown and caught before it is thrown again.
    ball: u64,
}

/// What was on the stacks when memory ran out, or when the query was stopped.
#[derive(Default, Clone)]
pub struct FullStacks {
    /// The innermost of the user's calls that were waiting.
    pub backtrace: Vec<Location>,
    /// How many there were in all, if they were few.
    pub depth: Option<usize>,
    /// How many choice points there were, if they and the frames that they kept were what filled the memory.
    pub choice_points: Option<usize>,
    /// What left the newest choice points: a goal, or the head of a clause that had others after it.
    pub choosers: Vec<Location>,
    /// The predicate whose table was being filled, if tables had much of the memory.
    pub tabled: Option<PredId>,
}

impl ErrorContext {
    pub fn locations(&self) -> impl Iterator<Item = &Location> {
        self.location.iter().chain(self.stacks.iter().flat_map(|it| it.backtrace.iter().chain(&it.choosers)))
    }

    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        let clauses = self.locations().map(|location| &location.clause.term);
        clauses.chain(&self.goal).for_each(|record| marks.mark_cells(record.cells()));
    }
}

impl Machine {
    /// Fills in the context for an error that is being raised, and gives the built-in that raised it, if one did.
    pub(super) fn note_error_context(&mut self, error: &Error) -> Option<Functor> {
        if self.error_context.keep || matches!(error.fault(), Fault::Stop(_)) {
            return None;
        }
        self.error_context = self.present_context(error.is_memory());
        let goal = self.error_context.goal.as_ref().filter(|_| !self.error_context.is_at_call)?.cells();
        let functor = goal[0].functor_in(goal).filter(|it| !self.heap.name(it.name()).starts_with('$'))?;
        self.db.find(Atom::SYSTEM, functor).and(Some(functor))
    }

    /// Where the query is now.
    pub fn present_context(&mut self, with_stacks: bool) -> ErrorContext {
        let (location, running, is_at_call) = (self.blame(), self.running_goal(), self.calls.is_polling);
        let stacks = with_stacks.then(|| Box::new(self.full_stacks()));
        let context = ErrorContext { location, stacks, is_at_call, ..ErrorContext::default() };
        let Some((goal, is_users)) = running else { return context };
        let answer = if context.location.is_none() { self.answer() } else { Cell::NIL };
        let abridger = || Abridger { longest_blob: 256, ..Abridger::new(KEPT_SUBTERMS, |it| it.arity().max(1)) };
        let roots = [goal, answer].map(|term| abridger().copy(&mut self.heap, term, usize::MAX));
        let goal = self.copier.record(&mut self.heap, &roots, Attributes::Drop).ok();
        ErrorContext { goal, is_in_library: !is_users, ..context }
    }

    /// Ties the context to its ball. A ball that is thrown again keeps the context only if that is still its own.
    pub(super) fn note_ball(&mut self, ball: &Record) {
        let ball = FxBuildHasher.hash_one(ball.cells());
        if std::mem::take(&mut self.error_context.keep) && self.error_context.ball != ball {
            self.error_context = ErrorContext::default();
        }
        self.error_context.ball = ball;
    }

    fn full_stacks(&mut self) -> FullStacks {
        let backtrace: Vec<Location> = self.user_frames(KEPT_FRAMES).take(KEPT_FRAMES).collect();
        let is_counted = self.stacks.continuations().nth(SEARCHED_FRAMES).is_none()
            && (!self.is_stepping || backtrace.len() < KEPT_FRAMES);
        let depth = is_counted.then(|| self.user_frames(KEPT_FRAMES).count());
        // If few calls are waiting, whatever else is on the stacks is there for a choice point.
        let fills = depth.is_some() && self.stacks.bytes() > self.heap.memory() / 4;
        let newest = (0..self.level()).rev().take(KEPT_FRAMES);
        let choosers = newest.filter_map(|choice| self.chooser(choice)).collect();
        let tabling = self.states.tabling.as_ref().filter(|tabling| tabling.bytes() > self.heap.memory() / 4);
        let tabled = tabling.and_then(|tabling| tabling.filling());
        FullStacks { backtrace, depth, choice_points: fills.then(|| self.level()), choosers, tabled }
    }

    /// The user's clause or goal that left a choice point.
    fn chooser(&mut self, choice: usize) -> Option<Location> {
        let (point, saved) = (self.stacks.choices[choice], self.stacks.saved_by(choice).to_vec());
        let (pred, args, earlier): (_, _, Vec<Arc<Clause>>) = if point.alternative == Address::of(Service::Rescan) {
            let (pred, args, next) = self.suspended_scan(&saved)?;
            let earlier = self.db[pred].clauses().iter().take_while(|&(row, _)| row != next).take(SEARCHED_FRAMES);
            (pred, args, earlier.map(|(_, stored)| Arc::new(stored.clause.clone())).collect())
        } else {
            let next = match self.db.code.instrs[point.alternative.index()] {
                Instr::TryClause { clause, .. } => point.alternative.0.wrapping_add_signed(clause.0 + 1),
                _ => point.alternative.0,
            };
            match self.db.code.site_before(Address(next + 1)).filter(|(unit, _)| self.is_users(unit.pred)) {
                None => return self.user_location(point.latest_call).filter(|_| point.alternative != Address::FAIL),
                // This is the other branch of a disjunction.
                Some(_) if point.alternative == point.continuation => {
                    return self
                        .user_location(point.alternative)
                        .map(|clause| Location { goal: GoalRef::BODY, ..clause });
                }
                Some((unit, site)) => (unit.pred, saved, unit.clauses[..site.clause as usize].to_vec()),
            }
        };
        // The clauses between the one that ran and the alternative were passed over because they do not match.
        let clause = earlier.into_iter().rev().find(|clause| {
            let head = clause.instantiate(&mut self.heap).head;
            let own = self.heap.args(head).to_vec();
            let (own, given) = (self.heap.list(&own), self.heap.list(&args));
            self.unifiable(own, given)
        })?;
        self.is_users(pred).then_some(Location { pred, clause, goal: GoalRef::HEAD })
    }

    /// The goal that is being run, if its arguments are still at hand, and whether the user wrote it.
    fn running_goal(&mut self) -> Option<(Cell, bool)> {
        if let Some((unit, site)) = self.db.code.site_before(self.pc) {
            let operands = site.operands.as_ref()?;
            let instance = unit.clauses.get(site.clause as usize)?.instantiate(&mut self.heap);
            for &(variable, reg) in operands {
                self.heap.cells[instance.start + variable as usize] = self.regs[reg];
            }
            return Some((self.heap.cells[instance.start + site.goal as usize], self.is_written_by_user(unit.pred)));
        }
        let (entering, name) = (self.db.code.instr_before(self.pc), self.calls.callee);
        let is_entering = matches!(entering, Some(Instr::Service(Service::Native | Service::Link)));
        (is_entering || self.calls.is_polling && self.is_users(self.db.link_of(name).target))
            .then(|| (self.goal_in_registers(name), self.is_written_by_user(name)))
    }
}
