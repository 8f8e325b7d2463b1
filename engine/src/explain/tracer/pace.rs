//! Which goals the stepper runs for the tracer. The others run compiled, so watching costs only what is watched.
//!
//! A name that has a point is never linked, so that compiled code hands its calls over. Under such a call, and while a
//! spy point or the end of a skip may yet start the tracer, a predicate is stepped only until it has been called often.
//! So a short run has every ancestor and every choice on record, and a long one spends its time in compiled code.

use rustc_hash::FxHashMap;

use super::{Kind, Mode, Point, Settings, settings};
use crate::database::{ModuleKind, PredId};
use crate::explain::flags;
use crate::explain::frame::{Call, Scope, kind_of};
use crate::explain::stepper;
use crate::machine::Machine;
use crate::term::{Atom, Cell, Functor};

/// How many calls of each predicate are stepped under a trace point, and how many if the tracer may stop.
const CALLS_UNDER_POINT: usize = 250;
const CALLS_BEFORE_STOP: usize = 2000;
/// How many conjunctions are stepped for each of those calls, before a loop within one clause is let go.
const CONJUNCTIONS_PER_CALL: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// The calls of points are stepped, and the first calls under them.
    Points,
    /// The first calls of every predicate are.
    FirstCalls,
    Every,
}

#[derive(Default)]
pub struct Pacing {
    /// Whether debug mode steps every goal, which is how the stepper is tested.
    pub is_thorough: bool,
    /// Whether a point is on a predicate that the compiler may inline.
    has_inlined_point: bool,
    /// Whether the program has a spy point, or calls trace/0.
    may_stop: bool,
    calls: FxHashMap<Option<PredId>, usize>,
    /// By the predicate that they are written in, and whether they were given to one of its goals.
    conjunctions: FxHashMap<(Option<PredId>, bool), usize>,
}

impl Pacing {
    /// Counts calls afresh.
    pub fn restart(&mut self) {
        self.calls.clear();
        self.conjunctions.clear();
    }
}

pub fn pace(m: &Machine) -> Pace {
    let Some(Settings { mode, skipping, pacing, points, .. }) = m.states.find() else { return Pace::Points };
    let is_debugging = *mode != Mode::Off;
    let has_points = points.iter().any(|point| is_debugging || point.kind == Kind::Trace);
    if *mode == Mode::Trace && skipping.is_none()
        || is_debugging && pacing.is_thorough
        || has_points && (pacing.has_inlined_point || flags(m).trace_library)
    {
        Pace::Every
    } else if *mode == Mode::Trace || is_debugging && pacing.may_stop {
        Pace::FirstCalls
    } else {
        Pace::Points
    }
}

/// Whether the tracer could show nothing.
pub fn is_idle(m: &Machine) -> bool {
    pace(m) == Pace::Points
        && m.states.find::<Settings>().is_none_or(|it| it.points.iter().all(|p| p.kind == Kind::Spy))
}

fn allowance(pace: Pace) -> usize {
    if pace == Pace::Points { CALLS_UNDER_POINT } else { CALLS_BEFORE_STOP }
}

/// Whether a predicate has a point that could show a port now.
pub fn is_point(m: &Machine, functor: Functor) -> bool {
    m.states.find::<Settings>().is_some_and(|it| {
        it.has(Kind::Trace, functor) && it.lines <= flags(m).trace_lines
            || it.mode != Mode::Off && it.has(Kind::Spy, functor)
    })
}

/// Counts a call, and says whether the stepper is to run it.
pub fn follows(m: &mut Machine, call: &Call) -> bool {
    let pace = pace(m);
    if pace == Pace::Every || is_point(m, call.functor(&m.heap)) {
        return true;
    } else if pace == Pace::Points && call.scope.parent.is_none() {
        return false;
    }
    // A clause's own built-ins are stepped with it, so that their errors have a place.
    let is_own_builtin = call.scope.site.is_none() && call.kind(m) == ModuleKind::System;
    let calls = settings(m).pacing.calls.entry(call.pred).or_default();
    *calls += usize::from(!is_own_builtin);
    is_own_builtin || *calls <= allowance(pace)
}

/// Counts a conjunction, and says whether it is to run without the stepper.
pub fn lets_go(m: &mut Machine, scope: &Scope) -> bool {
    let (pace, pred) = (pace(m), scope.clause.and_then(|it| it.reference(&m.heap)).map(|it| it.pred));
    if pace == Pace::Every || scope.owned && pred.is_some_and(|pred| is_point(m, m.db[pred].functor)) {
        return false;
    }
    let count = settings(m).pacing.conjunctions.entry((pred, scope.site.is_some())).or_default();
    *count += 1;
    *count > CONJUNCTIONS_PER_CALL * allowance(pace) || pace == Pace::Points && scope.parent.is_none()
}

/// Takes account of a new query, mode or point.
pub fn refresh(m: &mut Machine) {
    let Some(Settings { mode, points, .. }) = m.states.find() else { return };
    let may_stop = *mode != Mode::Off && (points.iter().any(|it| it.kind == Kind::Spy) || calls_trace(m));
    let names = unlink_points(m);
    let is_inlined =
        |pred: PredId| kind_of(m, Some(pred)) == ModuleKind::System || m.heap.name(m.db[pred].module) == "clpfd";
    let has_inlined_point = names.iter().filter_map(|&functor| m.db.visible(Atom::USER, functor)).any(is_inlined);
    let pacing = &mut settings(m).pacing;
    (pacing.has_inlined_point, pacing.may_stop) = (has_inlined_point, may_stop);
    pacing.restart();
    stepper::update(m);
}

/// Has the machine ask again about each name that has a point, and gives those names.
pub fn unlink_points(m: &mut Machine) -> Vec<Functor> {
    let covered = |point: Point| m.db.predicates().map(|(_, it)| it.functor).filter(move |&it| point.covers(it));
    let points = m.states.find::<Settings>().into_iter().flat_map(|settings| &settings.points);
    let names: Vec<Functor> = points.copied().flat_map(covered).collect();
    names.iter().for_each(|&functor| m.db.unlink(functor));
    names
}

fn calls_trace(m: &Machine) -> bool {
    let Some((trace, _)) = m.hooks.interpret_after else { return false };
    let mut clauses = m.db.predicates().filter(|it| m.is_users(it.0)).flat_map(|(pred, _)| m.db.clauses(pred));
    clauses.any(|(_, clause)| !clause.is_fact() && clause.term.cells().contains(&Cell::atom(trace)))
}
