//! why_not/1: finding out why a goal failed. `report` puts that into words.
//!
//! A goal that has succeeded even once is not to blame for anything, so only the goals that have not are followed, and
//! they form a stack. When one fails it is offered to the clause that called it, which keeps the failure that is
//! furthest along its body. Only the top few levels of a failure are kept, and the deepest cause.

mod report;

use std::sync::Arc;

use super::event::{Control, Event, Interest, Observer, Port, Verdict};
use super::frame::{Call, Instance, Scope};
use super::inquiry::{Ending, Reporter};
use super::names::{Names, abridge, variables_in};
use crate::database::{ClauseRef, ModuleKind, PredId};
use crate::machine::Machine;
use crate::term::{Atom, AtomMarks, Attributes, Cell, Record, Result};

/// How many levels of a failure are kept.
const LEVELS: usize = 4;

/// A goal as it was when it failed.
struct Snapshot {
    /// Its roots are the goal, and the list `[Name = Value, ...]` for the variables of the clause that it is in.
    terms: Record,
    /// None for a negation.
    pred: Option<PredId>,
    clause: Option<ClauseRef>,
}

struct Failure {
    goal: Arc<Snapshot>,
    attempts: Vec<Attempt>,
    /// The failure at the end of its longest chain of causes, and the length of that chain.
    deepest: Arc<Snapshot>,
    height: usize,
}

/// The run of one clause, or of the goals that a built-in or a library predicate was given.
#[derive(Default)]
struct Attempt {
    clause: Option<ClauseRef>,
    /// Whether it passed a cut, and whether that cut took solutions from the goals before it.
    cut: bool,
    lost_solutions: bool,
    /// The furthest goal that failed, and how many goals are written before it.
    furthest: Option<(usize, Failure)>,
    /// How many other times the search failed at that goal.
    repeats: usize,
}

/// A goal that has not yet succeeded or failed.
struct Open {
    id: usize,
    attempts: Vec<Attempt>,
    /// The level above the choice points of the call itself, when its latest clause was entered.
    entered_at: usize,
}

#[derive(Default)]
pub struct Failures {
    /// The attempt at the inquiry's own goal.
    query: Attempt,
    open: Vec<Open>,
    /// The bindings of the answer, if there is one after all.
    answer: Vec<String>,
}

impl Failure {
    fn causes(&self) -> impl Iterator<Item = &Failure> {
        self.attempts.iter().filter_map(|attempt| attempt.furthest.as_ref().map(|(_, cause)| cause))
    }

    fn keep_levels(&mut self, levels: usize) {
        if levels == 0 {
            self.attempts = Vec::new();
        }
        let causes = self.attempts.iter_mut().filter_map(|attempt| attempt.furthest.as_mut());
        causes.filter(|(_, cause)| cause.height >= levels - 1).for_each(|(_, cause)| cause.keep_levels(levels - 1));
    }

    fn mark_atoms(&self, marks: &mut AtomMarks) {
        [&self.goal, &self.deepest].iter().for_each(|snapshot| marks.mark_cells(snapshot.terms.cells()));
        self.causes().for_each(|cause| cause.mark_atoms(marks));
    }
}

impl Failures {
    /// The attempt that the goals of a scope belong to, unless its goal has already succeeded.
    fn attempt(&mut self, m: &Machine, scope: &Scope) -> Option<&mut Attempt> {
        let Some(parent) = scope.parent(m) else { return Some(&mut self.query) };
        self.open.last_mut().filter(|open| open.id == parent.id)?.attempts.last_mut()
    }

    fn close(&mut self, call: &Call) -> Option<Open> {
        self.open.pop_if(|open| open.id == call.id)
    }

    /// Offers a failure to the attempt that it is part of.
    fn failed(&mut self, m: &mut Machine, call: &Call, attempts: Vec<Attempt>) -> Result<()> {
        let is_written = call.scope.parent(m).is_none_or(|parent| parent.kind(m) == ModuleKind::User);
        let site = call.scope.clause.filter(|_| is_written).map(|clause| clause.find(m, call.site()));
        let Some(attempt) = self.attempt(m, &call.scope) else { return Ok(()) };
        let position = match (site, &attempt.furthest) {
            // It is inside a negation, or was woken by the head.
            (Some(None), _) => return Ok(()),
            (Some(Some((position, _))), Some((furthest, _))) if position <= *furthest => {
                attempt.repeats += usize::from(position == *furthest);
                return Ok(());
            }
            (Some(Some((position, _))), _) => position,
            (None, _) => 0,
        };
        let goal = Arc::new(snapshot(m, call)?);
        let mut failure = Failure { deepest: goal.clone(), goal, attempts, height: 0 };
        if let Some(cause) = failure.causes().max_by_key(|cause| cause.height) {
            (failure.deepest, failure.height) = (cause.deepest.clone(), cause.height + 1);
        }
        failure.keep_levels(LEVELS);
        (attempt.furthest, attempt.repeats) = (Some((position, failure)), 0);
        Ok(())
    }
}

fn snapshot(m: &mut Machine, call: &Call) -> Result<Snapshot> {
    let (size, top, none) = (m.flags.explain.term_size, m.heap.top, Default::default());
    let clause = if call.scope.parent.is_none() { call.scope.clause } else { call.scope.users_clause(m) };
    let reference = clause.and_then(|clause| clause.reference(&m.heap));
    let variables = match clause {
        Some(query) if reference.is_none() => query.head(&m.heap),
        _ => {
            let mut pairs: Vec<(Atom, Cell)> = clause.iter().flat_map(|clause| clause.variables(m)).collect();
            pairs.iter_mut().for_each(|pair| pair.1 = abridge(&mut m.heap, pair.1, size / 4 + 1, &none));
            let pairs: Vec<Cell> = pairs.iter().map(|it| m.heap.compound(Atom::EQUALS, &[it.0.into(), it.1])).collect();
            m.heap.list(&pairs)
        }
    };
    let goal = abridge(&mut m.heap, call.goal, size, &none);
    let terms = m.copier.record(&mut m.heap, &[goal, variables], Attributes::Drop)?;
    m.heap.top = top;
    Ok(Snapshot { terms, pred: call.pred, clause: reference })
}

impl Observer for Failures {
    fn interest(&self, m: &Machine, call: &Call) -> Interest {
        if call.is_inside_library(m) { Interest::None } else { Interest::Ports }
    }

    fn observe(&mut self, m: &mut Machine, event: Event) -> Result<Verdict> {
        match event {
            Event::Port(Port::Call, call, _) => {
                let given = (call.kind(m) != ModuleKind::User).then(Attempt::default);
                self.open.push(Open { id: call.id, attempts: given.into_iter().collect(), entered_at: 0 });
            }
            Event::Port(Port::Exit | Port::Exception(_), call, _) => {
                self.close(&call);
                // What a built-in was given may fail and then succeed. Only a failure that comes last is its reason.
                if call.scope.parent(m).is_some_and(|parent| parent.kind(m) != ModuleKind::User) {
                    self.attempt(m, &call.scope).into_iter().for_each(|attempt| attempt.furthest = None);
                }
            }
            Event::Port(Port::Fail, call, _) => {
                if let Some(open) = self.close(&call) {
                    self.failed(m, &call, open.attempts)?;
                }
            }
            Event::Enter(call, clause, _) if call.kind(m) == ModuleKind::User => {
                if let Some(open) = self.open.last_mut().filter(|open| open.id == call.id) {
                    open.entered_at = m.level();
                    open.attempts.push(Attempt { clause: clause.reference(&m.heap), ..Attempt::default() });
                }
            }
            Event::Control(Control::Cut(level), scope, _) if scope.owned && scope.site.is_none() => {
                // A cut inside a condition has a level of its own, and does not reach the call's clauses.
                let entered_at = self.open.last().map_or(0, |open| open.entered_at);
                if let Some(attempt) = self.attempt(m, &scope).filter(|_| level <= entered_at) {
                    attempt.cut = true;
                    attempt.lost_solutions |= m.has_alternatives_from(entered_at);
                }
            }
            Event::Control(Control::Proved(goal, _), scope, _) if !scope.in_library => {
                let negation = m.heap.compound(Atom::NOT_PROVABLE, &[goal]);
                let scope = Scope { site: scope.site.or(Some(m.heap.deref(goal))), ..scope };
                self.failed(m, &Call::new(Atom::USER, negation, None, scope, Cell::NIL), Vec::new())?;
            }
            Event::Answer(scope) => {
                let variables = scope.clause.map(|query: Instance| variables_in(&m.heap, query.head(&m.heap)));
                self.answer = Names::load(m).bindings(m, &variables.unwrap_or_default())?;
            }
            _ => {}
        }
        Ok(Verdict::Continue)
    }
}

impl Reporter for Failures {
    fn finish(&mut self, m: &mut Machine, ending: &Ending) -> Result<String> {
        let goal = &ending.goal;
        Ok(match ending {
            Ending { raised: Some(_), .. } => format!("{goal} does not fail: it raises an exception.\n"),
            Ending { stopped: Some(stopped), .. } => format!("{goal} has neither failed nor succeeded.\n{stopped}\n"),
            Ending { answers: 0, .. } => report::text(m, goal, &self.query)?,
            _ if self.answer.is_empty() => format!("{goal} does not fail. why/1 shows its proof.\n"),
            _ => format!("{goal} does not fail: {}. why/1 shows the proof.\n", self.answer.join(", ")),
        })
    }

    fn bytes(&self) -> usize {
        self.open.len() * (size_of::<Open>() + 4 * size_of::<Attempt>())
    }

    fn mark_atoms(&self, marks: &mut AtomMarks) {
        let attempts = self.open.iter().flat_map(|open| &open.attempts).chain([&self.query]);
        attempts.filter_map(|attempt| attempt.furthest.as_ref()).for_each(|(_, failure)| failure.mark_atoms(marks));
    }
}
