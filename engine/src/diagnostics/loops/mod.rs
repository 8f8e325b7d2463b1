//! Queries that do not end: where one was when memory, a limit or Ctrl-C stopped it, and what its arguments were doing.
//!
//! The machine keeps no history, so that a run pays nothing for this. Its stacks say which recursion it was in and its
//! registers give the latest call. The first calls are found again by `replay`.

mod memory;
mod replay;
pub mod trend;

pub(super) use memory::out_of_memory;

use super::check::Caller;
use super::source_clause::SourceClause;
use super::{Query, calls};
use crate::database::{GoalRef, PredId};
use crate::machine::{ErrorContext, Location, Machine};
use crate::source::{Diagnostic, Severity, SourceSpan, Text, files, words};
use crate::term::{Atom, Cell, HasHeap};
use trend::{Kind, Sample, Trend};

/// A goal that is waiting this many times over, among the innermost calls, is part of the recursion.
const REPEATS: usize = 6;

/// The way out of a cycle of several calls.
pub const REMEMBER: &str = "keep a list of what has been visited";

/// Says where the running query is, if that is in the program. `directive` is the one that is running, if one is.
pub fn whereabouts(m: &mut Machine, directive: Option<&SourceSpan>) -> Option<Diagnostic> {
    let query = m.state::<Query>().text.clone();
    let outermost = directive.map_or((&query, 0), |place| (&place.text, place.span.start));
    let describe = |m: &mut Machine| {
        let context = m.present_context(true);
        let stacks = context.stacks.as_deref()?;
        let recursive = repeated(&stacks.backtrace).into_iter().next().or_else(|| last_call(m, &context, None));
        // At a retry no goal is running, but one has left the choice point.
        let running = context.location.as_ref().map(|location| (location, "it had got here"));
        let retried = stacks.choosers.first().map(|location| (location, "it had backtracked to here"));
        let waiting = stacks.backtrace.first().map(|location| (location, "it was inside this goal"));
        let (location, label) = running.or(retried).or(waiting)?;
        let name = words::indicator(m, m.db[location.pred].functor);
        let mut note = Diagnostic::new(Severity::Note, format!("the query was in {name}"));
        let inside = recursive.as_ref().filter(|it| (it.pred, it.goal) != (location.pred, location.goal));
        for (location, label) in [(location, label)].into_iter().chain(inside.map(|it| (it, "in this recursion"))) {
            let Some(clause) = SourceClause::at(m, location) else { continue };
            let span = if location.goal == GoalRef::HEAD { clause.head(m) } else { clause.goal.1.clone() };
            note = clause.mark(note, span, label);
        }
        recursive.and_then(|location| add_values(m, &mut note, location.pred, &context, Some(outermost)));
        Some(note)
    };
    m.without_limit(|m| m.with_scratch(describe))
}

/// Adds the first calls and the latest of a predicate's recursion, with what they show, and gives the kind of that.
fn add_values(
    m: &mut Machine,
    diagnostic: &mut Diagnostic,
    pred: PredId,
    context: &ErrorContext,
    outermost: Option<(&Text, usize)>,
) -> Option<Kind> {
    let mut latest = latest_call(m, context);
    let is_own = |m: &Machine, goal| m.heap.functor(goal) == Some(m.db[pred].functor);
    let trend = if let Some(samples) = first_calls(m, pred, outermost).filter(|it| it.len() >= trend::FEWEST) {
        let last = latest.take_if(|goal| is_own(m, *goal)).map(|goal| Sample::of(m, goal));
        diagnostic.notes.push(format!("the calls were{}", trend::outline(&samples, last.as_ref())));
        Trend::of(m, pred, &samples, last.as_ref())
    } else {
        // Then the calls that would have come next must tell, unless the latest has been abridged.
        let is_abridged = |goal| m.heap.any_subterm(goal, |it| m.heap.expect_name(it).is_ok_and(|it| it == "..."));
        let start = latest.filter(|&goal| is_own(m, goal) && !is_abridged(goal));
        let samples = start.map(|goal| replay::calls(m, pred, m.db[pred].module, goal));
        Trend::of(m, pred, &samples.unwrap_or_default(), None)
    };
    diagnostic.notes.extend(latest.map(|goal| format!("the latest call was {}", words::plain_goal(m, goal))));
    let Trend { words, kind } = trend?;
    diagnostic.notes.push(words);
    if let Kind::Misses { base, advice } = &kind {
        diagnostic.help = Some(advice.clone());
        if let Some(base) = Caller::Rule(*base).source(m).filter(|_| !diagnostic.excerpts.is_empty()) {
            *diagnostic = base.mark(diagnostic.clone(), base.head(m), "the base case");
        }
    }
    Some(kind)
}

/// The call of the program's that was about to be made.
fn latest_call(m: &mut Machine, context: &ErrorContext) -> Option<Cell> {
    context.goal.as_ref().filter(|_| context.is_at_call).map(|goal| goal.restore(&mut m.heap))
}

/// The first calls of a recursion, found by reading the query or the directive again.
fn first_calls(m: &mut Machine, pred: PredId, outermost: Option<(&Text, usize)>) -> Option<Vec<Sample>> {
    let (text, start) = outermost.filter(|(text, _)| !text.name.is_empty() || !m.state::<Query>().has_values)?;
    let goal = SourceClause::read(m, text, start)?.body.0;
    let recalls = m.heap.any_subterm(goal, |part| m.heap.unpack_named::<1>(part, "$").is_some());
    let module = if text.name.is_empty() { Atom::USER } else { files::module_reading(m, &text.name) };
    (!recalls).then(|| replay::calls(m, pred, module, goal))
}

/// The places that come again and again among some, in the order of the program.
fn repeated(places: &[Location]) -> Vec<Location> {
    let key = |it: &Location| (it.clause.source.as_ref().map(|source| source.offset), it.pred.0, it.goal);
    let is_repeated = |it: &&Location| places.iter().filter(|other| key(other) == key(it)).count() >= REPEATS;
    let mut found: Vec<Location> = places.iter().filter(is_repeated).cloned().collect();
    found.sort_by_key(key);
    found.dedup_by_key(|it| key(it));
    found
}

/// The goals that can fill memory with no help from the clause that they are in.
const GATHERERS: [&str; 7] = ["findall", "bagof", "setof", "aggregate_all", "length", "numlist", "functor"];

/// A recursion by last calls leaves nothing waiting, and yet its choice points or its terms may grow without end.
/// It is taken to be the innermost recursive clause from which the repeated choice points could have been left.
fn last_call(m: &mut Machine, context: &ErrorContext, chooser: Option<&Location>) -> Option<Location> {
    let backtrace = context.stacks.iter().flat_map(|stacks| &stacks.backtrace);
    for location in context.location.iter().chain(backtrace).chain(chooser) {
        let name = location.clause.functor(location.goal).map_or("", |functor| m.heap.name(functor.name()));
        if chooser.is_none() && GATHERERS.contains(&name) {
            return None;
        }
        let goals: Vec<GoalRef> = location.clause.goals().chain([location.goal]).collect();
        let mut places = goals.into_iter().rev().map(|goal| Location { goal, ..location.clone() });
        let recursive = places.find(|it| callee(m, it).is_some_and(|callee| calls::leads_to(m, callee, it.pred)));
        if recursive.is_some() && chooser.is_none_or(|chooser| calls::leads_to(m, location.pred, chooser.pred)) {
            return recursive;
        }
    }
    None
}

/// The predicate of the program that a goal calls.
fn callee(m: &Machine, location: &Location) -> Option<PredId> {
    let functor = location.clause.functor(location.goal).filter(|_| location.goal != GoalRef::HEAD)?;
    let pred = m.db.visible(m.db[location.pred].module, functor)?;
    m.is_users(pred).then_some(pred)
}
