//! why_not/1: finding out why a goal failed. `report` puts that into words.
//!
//! A goal that has succeeded even once is not to blame for anything, so only the goals that have not are followed, and
//! they form a stack. When one fails it is offered to the clause that called it, which keeps the failure that is
//! furthest along its body. Only the top few levels of a failure are kept, and the deepest cause.

mod report;

use std::sync::Arc;

use super::causes;
use super::event::{Control, Event, Observer, Port, Verdict};
use super::frame::{Call, Scope, next_match};
use super::names::{Namer, abridge, variables_in};
use super::observed::{Ending, Reporter};
use super::tables::Manner;
use crate::database::{ClauseRef, ModuleKind, PredId};
use crate::explain::flags;
use crate::machine::Machine;
use crate::source::words::counted;
use crate::tabling;
use crate::term::{Atom, AtomMarks, Attributes, Cell, HasHeap, Record, Result};

/// How many levels of a failure are kept.
const LEVELS: usize = 4;

/// A goal as it was when it failed.
struct Snapshot {
    /// Its roots are the goal, the list `[Name = Variable, ...]` of its own variables, and the list
    /// `[Name = Value, ...]` for those of the clause that it is in. The last is what a negation found to be true.
    terms: Record,
    /// The generation of the database when it was called.
    generation: u64,
    /// None for a negation.
    pred: Option<PredId>,
    clause: Option<ClauseRef>,
    /// What built-ins said of the failure: lines, each with its place.
    causes: Vec<(String, String)>,
    /// For a tabled goal, the reason that lies in its table and not in its clauses.
    table: Option<String>,
}

struct Failure {
    goal: Arc<Snapshot>,
    attempts: Vec<Attempt>,
    /// The failure at the end of its longest chain of causes, and the length of that chain.
    deepest: Arc<Snapshot>,
    height: usize,
    /// If it is a recursion that has been folded, how many calls down its one cause is.
    folded: usize,
}

/// The run of one clause, or of the goals that a built-in or a library predicate was given.
#[derive(Default)]
struct Attempt {
    clause: Option<ClauseRef>,
    /// Whether it passed a cut, and whether that cut took solutions from the goals before it.
    cut: bool,
    lost_solutions: bool,
    /// Whether that cut removed any choice point at all.
    pruned: bool,
    /// The clause of one of its goals whose cut took that goal's other solutions away.
    earlier_cut: Option<ClauseRef>,
    /// The furthest goal that failed, and how many goals are written before it.
    furthest: Option<(usize, Failure)>,
    /// How many other times the search failed at that goal.
    repeats: usize,
    /// Whether that goal is all of the body.
    is_whole_goal: bool,
}

/// A goal that has not yet succeeded or failed.
#[derive(Default)]
struct Open {
    id: usize,
    generation: u64,
    attempts: Vec<Attempt>,
    /// The level above the choice points of the call itself, when its latest clause was entered.
    entered_at: usize,
    /// If it is tabled, whether a clause has succeeded although its table had no answer for it.
    is_derived: bool,
}

#[derive(Default)]
pub struct Failures {
    /// The attempt at the observed goal itself.
    query: Attempt,
    open: Vec<Open>,
    /// The bindings of the answer, if there is one after all.
    answer: Vec<String>,
}

impl Failure {
    fn causes(&self) -> impl Iterator<Item = &Failure> {
        self.attempts.iter().filter_map(|attempt| attempt.furthest.as_ref().map(|(_, cause)| cause))
    }

    /// If its deepest cause is a call of the same predicate, keeps only the last call of that recursion.
    fn fold(&mut self) {
        let (pred, height) = (self.goal.pred, self.height);
        let recurses = |(_, cause): &mut (usize, Failure)| cause.goal.pred == pred && cause.height + 1 == height;
        let Some((_, next)) = self.attempts.iter_mut().find_map(|attempt| attempt.furthest.take_if(recurses)) else {
            return;
        };
        self.folded = next.folded + 1;
        self.attempts = match next.folded {
            0 => vec![Attempt { furthest: Some((0, next)), ..Attempt::default() }],
            _ => next.attempts,
        };
    }

    fn causes_mut(&mut self) -> impl Iterator<Item = &mut Failure> {
        self.attempts.iter_mut().filter_map(|attempt| attempt.furthest.as_mut().map(|(_, cause)| cause))
    }

    fn keep_levels(&mut self, levels: usize) {
        if levels == 0 {
            self.attempts = Vec::new();
        }
        self.causes_mut().filter(|cause| cause.height + 1 >= levels).for_each(|cause| cause.keep_levels(levels - 1));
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
    fn failed(&mut self, m: &mut Machine, call: &Call, open: Open, proved: Cell) -> Result<()> {
        let is_written = call.scope.parent(m).is_none_or(|parent| parent.kind(m) == ModuleKind::User);
        let site = call.scope.clause.filter(|_| is_written).map(|clause| clause.position(m, call.site()));
        let Some(attempt) = self.attempt(m, &call.scope) else { return Ok(()) };
        let position = match (site, &attempt.furthest) {
            // It is inside a negation, or was woken by the head.
            (Some(None), _) => return Ok(()),
            (Some(Some(position)), Some((furthest, _))) if position <= *furthest => {
                attempt.repeats += usize::from(position == *furthest);
                return Ok(());
            }
            (Some(Some(position)), _) => position,
            (None, _) => 0,
        };
        let table = reason_in_table(m, call, &open)?;
        let goal = Arc::new(Snapshot { table, ..m.with_scratch(|m| snapshot(m, call, open.generation, proved))? });
        let mut failure = Failure { deepest: goal.clone(), goal, attempts: open.attempts, height: 0, folded: 0 };
        if let Some(cause) = failure.causes().max_by_key(|cause| cause.height) {
            (failure.deepest, failure.height) = (cause.deepest.clone(), cause.height + 1);
        }
        failure.causes_mut().filter(|cause| cause.goal.pred == call.pred).for_each(Failure::fold);
        failure.keep_levels(LEVELS);
        attempt.is_whole_goal = call.scope.clause.is_some_and(|clause| clause.body(&m.heap) == call.goal);
        (attempt.furthest, attempt.repeats) = (Some((position, failure)), 0);
        Ok(())
    }
}

fn snapshot(m: &mut Machine, call: &Call, generation: u64, proved: Cell) -> Result<Snapshot> {
    let (size, none) = (flags(m).term_size, Default::default());
    let clause = call.scope.users_clause(m).filter(|_| call.scope.parent.is_some());
    let mut values = Vec::new();
    for (name, value) in clause.iter().flat_map(|clause| clause.variables(m)).collect::<Vec<_>>() {
        let value = abridge(&mut m.heap, value, size / 4 + 1, &none);
        values.push(m.heap.compound(Atom::EQUALS, &[name.into(), value]));
    }
    let (goal, values) = (abridge(&mut m.heap, call.goal, size, &none), m.heap.list(&values));
    let mut names = Namer::load(m);
    names.look_in(m, &call.scope);
    let both = m.heap.cons(goal, values);
    let roots = [goal, names.list_of(m, both), values, proved];
    let terms = m.copier.record(&mut m.heap, &roots, Attributes::Drop)?;
    let causes = causes::take(m);
    let clause = clause.and_then(|clause| clause.reference(&m.heap));
    Ok(Snapshot { terms, generation, pred: call.pred, clause, causes, table: None })
}

fn reason_in_table(m: &mut Machine, call: &Call, open: &Open) -> Result<Option<String>> {
    let Some(pred) = call.tabled(m) else { return Ok(None) };
    let Some(table) = tabling::status(m, pred, call.qualified)? else { return Ok(None) };
    Ok(match tabling::first_answer(m, table.number)? {
        Some(answer) => {
            let (answers, text) = (counted(table.answers, "answer"), Namer::default().text(m, answer, 999)?);
            let others = if table.answers > 1 { ", ..." } else { "" };
            Some(format!("it does not fit its table, which has {answers}: {text}{others}"))
        }
        None if open.is_derived => {
            Some("its table has no answers, but its clauses now have: abolish_all_tables/0 empties old tables".into())
        }
        None if open.attempts.is_empty() && next_match(m, call, None).is_some() => {
            Some("its table has no answers".into())
        }
        None => None,
    })
}

impl Observer for Failures {
    fn observe(&mut self, m: &mut Machine, event: Event) -> Result<Verdict> {
        match event {
            Event::Port(Port::Call, call, _) => {
                let given = (call.kind(m) != ModuleKind::User).then(Attempt::default);
                let (generation, attempts) = (m.db.generation(), given.into_iter().collect());
                self.open.push(Open { id: call.id, generation, attempts, ..Open::default() });
            }
            Event::Port(Port::Exit | Port::Exception(_), call, _) => {
                let last = self.close(&call).and_then(|mut open| open.attempts.pop());
                if let Some(cut) = last.filter(|attempt| attempt.pruned)
                    && let Some(attempt) = self.attempt(m, &call.scope).filter(|it| it.furthest.is_none())
                {
                    attempt.earlier_cut = cut.clause;
                }
                // What a built-in was given may fail and then succeed. Only a failure that comes last is its reason.
                if call.scope.parent(m).is_some_and(|parent| parent.kind(m) != ModuleKind::User) {
                    self.attempt(m, &call.scope).into_iter().for_each(|attempt| attempt.furthest = None);
                }
            }
            Event::Port(Port::Fail, call, _) => {
                if let Some(open) = self.close(&call) {
                    self.failed(m, &call, open, Cell::NIL)?;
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
                    attempt.pruned |= m.has_alternatives_from(level);
                    attempt.lost_solutions |= m.has_alternatives_from(entered_at);
                }
            }
            Event::Control(Control::Derived, ..) => {
                self.open.last_mut().into_iter().for_each(|it| it.is_derived = true)
            }
            Event::Control(Control::Proved(goal, level), scope, _) if !scope.in_library => {
                let negation = m.heap.compound(Atom::NOT_PROVABLE, &[goal]);
                let body = scope.clause.map(|clause| clause.body(&m.heap));
                let negation =
                    body.filter(|&body| m.heap.unpack(body, Atom::NOT_PROVABLE) == Some([goal])).unwrap_or(negation);
                let scope = Scope { site: scope.site.or(Some(goal)), ..scope };
                let size = flags(m).term_size;
                let proved = abridge(&mut m.heap, goal, size, &Default::default());
                let proved = m.copier.duplicate(&mut m.heap, proved)?;
                let call = Call::new(Atom::USER, negation, None, scope, Cell::NIL);
                m.as_at(level, |m| self.failed(m, &call, Open::default(), proved))?;
            }
            Event::Answer(scope) => {
                let variables = scope.clause.map(|query| variables_in(&m.heap, query.head(&m.heap)));
                self.answer = Namer::load(m).bindings(m, &variables.unwrap_or_default())?;
            }
            _ => {}
        }
        if let Event::Port(..) = event {
            causes::take(m);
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

    fn manner(&self) -> Manner {
        Manner::Failing
    }

    fn bytes(&self) -> usize {
        self.open.len() * (size_of::<Open>() + 4 * size_of::<Attempt>())
    }

    fn mark_atoms(&self, marks: &mut AtomMarks) {
        let attempts = self.open.iter().flat_map(|open| &open.attempts).chain([&self.query]);
        attempts.filter_map(|attempt| attempt.furthest.as_ref()).for_each(|(_, failure)| failure.mark_atoms(marks));
    }
}
