//! The classic mistakes of beginners, found in a whole program without running it.
//!
//! A false warning is worse than none. So each check names what is certain to go wrong, and is silent wherever a correct
//! program could look the same: nothing is assumed about how a predicate is called.

mod cuts;
mod left_recursion;
mod order;
mod unevaluated;
mod updates;

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::check::Caller;
use super::lint::MAX_MESSAGES;
use super::source_clause::SourceClause;
use super::{Omissions, calls};
use crate::builtins::predicates::EXPANSION_HOOKS;
use crate::database::{ClauseRef, Definition, PredId};
use crate::machine::{Machine, State};
use crate::source::library::Library;
use crate::source::{Diagnostic, SourceSpan, files, report};
use crate::term::{Atom, Cell, HasHeap, Record, Result};

#[derive(Clone, Copy)]
enum Mistake {
    Reassignment,
    UnboundArithmetic,
    UnboundInequality,
    UnevaluatedArgument,
    LeftRecursion,
    StaticUpdate,
    UnreachableClause,
}

/// What style_check/1 calls each kind.
pub const NAMES: [&str; 7] = [
    "reassignment",
    "unbound_arithmetic",
    "unbound_inequality",
    "unevaluated_argument",
    "left_recursion",
    "static_update",
    "unreachable_clause",
];

/// Whether each kind is looked for.
pub type Switches = [bool; NAMES.len()];
pub const ALL: Switches = [true; NAMES.len()];

/// The terms that were read while some kind was switched off, by their files and offsets.
#[derive(Default)]
pub struct Excused(pub FxHashMap<(Atom, usize), Switches>);

impl State for Excused {}

/// A fresh copy of a clause or a directive.
#[derive(Clone)]
struct Rule {
    origin: Caller,
    module: Atom,
    /// A directive has `[]`.
    head: Cell,
    body: Cell,
}

impl Rule {
    fn of(m: &mut Machine, clause: ClauseRef) -> Option<Rule> {
        let instance = m.db.clause(clause)?.instantiate(&mut m.heap);
        let module = m.db[clause.pred].module;
        Some(Rule { origin: Caller::Rule(clause), module, head: instance.head, body: instance.body })
    }

    fn pred(&self) -> Option<PredId> {
        if let Caller::Rule(clause) = self.origin { Some(clause.pred) } else { None }
    }
}

/// How many suspicions about one rule are followed up. Each reads its source again, and a long rule may raise thousands.
const MAX_READINGS: usize = 20;

#[derive(Default)]
struct Warnings {
    found: Vec<Diagnostic>,
    readings: FxHashMap<(Atom, usize), usize>,
}

impl Warnings {
    /// The source of a rule, unless a warning about it is not wanted.
    fn source(&mut self, m: &mut Machine, mistake: Mistake, origin: &Caller) -> Option<SourceClause> {
        let place = match origin {
            Caller::Rule(clause) => m.db.clause(*clause)?.source.as_ref().map(|it| (it.file, it.offset as usize))?,
            Caller::Directive(place) => (place.file, place.span.start),
        };
        let is_on = m.state::<Excused>().0.get(&place).is_none_or(|switches| switches[mistake as usize]);
        let is_wanted = is_on && self.found.len() <= MAX_MESSAGES && !files::is_bundled(m, place.0);
        let readings = is_wanted.then(|| self.readings.entry(place).or_default())?;
        *readings += 1;
        (*readings <= MAX_READINGS).then(|| origin.source(m))?
    }

    /// The same, narrowed to a goal, which is found by how many terms of its name come before it.
    fn goal(&mut self, m: &mut Machine, mistake: Mistake, rule: &Rule, goal: Cell) -> Option<SourceClause> {
        let (mut source, functor, mut earlier) = (self.source(m, mistake, &rule.origin)?, m.heap.functor(goal)?, 0);
        m.heap.walk(rule.body, |part| {
            if part == goal {
                return ControlFlow::Break(());
            }
            earlier += usize::from(m.heap.functor(part) == Some(functor));
            ControlFlow::Continue(())
        })?;
        source.goal = source.callers_of(m, &source.body, functor).into_iter().nth(earlier)?;
        Some(source)
    }

    /// A program in Turbo Prolog has no directive with which to turn a warning off.
    fn add(&mut self, mistake: Mistake, source: &SourceClause, warning: Diagnostic) {
        let note = format!("`:- style_check(-{}).` turns this warning off", NAMES[mistake as usize]);
        self.found.push(if source.is_translated() { warning } else { warning.note(note) });
    }
}

/// Whether the clauses that a predicate has now are all that it will ever have.
fn is_closed(m: &Machine, pred: PredId) -> bool {
    let (it, omissions) = (&m.db[pred], m.states.find::<Omissions>());
    let lacks_some = omissions.is_some_and(|all| all.skipped.contains_key(m.heap.name(it.functor.name())));
    m.is_users(pred) && it.definition() == Definition::Static && !it.multifile && !lacks_some
}

fn clauses(m: &Machine, pred: PredId) -> Vec<ClauseRef> {
    m.db.clauses(pred).map(|(clause, _)| clause).collect()
}

/// Warns of each classic mistake in the program and in `directives`, which were not run.
pub fn report_all(m: &mut Machine, directives: &[(Record, SourceSpan)]) -> Result<()> {
    let mut program = calls::program(m);
    // A program that rewrites itself, or that needs a library which we lack, may not mean what it seems to.
    let is_hook = |&pred: &PredId| EXPANSION_HOOKS.contains(&m.heap.name(m.db[pred].functor.name()));
    let is_rewritten =
        m.db.predicates().any(|(pred, it)| is_hook(&pred) && it.clauses().count() > 0 && is_own(m, pred));
    if is_rewritten || m.state::<Omissions>().hides_names() {
        return Ok(());
    }
    // A test may well make a mistake on purpose.
    program.retain(|&pred| !m.states.get::<Library>().generated.contains(&m.db[pred].functor));

    let mut warnings = Warnings::default();
    m.with_scratch(|m| {
        let directive = |(goal, place): &(Record, SourceSpan)| {
            let (module, body) = (Atom::USER, goal.restore(&mut m.heap));
            Rule { origin: Caller::Directive(place.clone()), module, head: Cell::NIL, body }
        };
        let directives: Vec<Rule> = directives.iter().map(directive).collect();
        let (mut wants, updates) = (unevaluated::Wants::default(), updates::Updates::of(m, &program, &directives));
        let mut check_goals = |m: &mut Machine, warnings: &mut Warnings, rule: &Rule| {
            for step in order::steps(m, rule) {
                order::check(m, warnings, rule, &step);
                wants.check(m, warnings, rule, &step);
                updates.check(m, warnings, rule, &step);
            }
        };
        directives.iter().for_each(|rule| check_goals(m, &mut warnings, rule));
        for &pred in &program {
            m.poll()?;
            for clause in calls::rules(m, pred) {
                m.with_scratch(|m| Rule::of(m, clause).inspect(|rule| check_goals(m, &mut warnings, rule)));
            }
            m.with_scratch(|m| cuts::check(m, &mut warnings, pred));
        }
        left_recursion::check(m, &mut warnings, &program, &directives)
    })?;

    let mut warnings = warnings.found;
    warnings.sort_by(|a, b| a.place().cmp(&b.place()));
    if let Some(last) = warnings.get_mut(MAX_MESSAGES) {
        *last =
            Diagnostic::warning(format!("more than {MAX_MESSAGES} mistakes were found, and the rest are not shown"));
    }
    warnings.into_iter().for_each(|warning| report(m, warning));
    Ok(())
}

/// Whether a predicate has a clause from one of the program's files.
fn is_own(m: &Machine, pred: PredId) -> bool {
    m.db.clauses(pred).any(|(_, it)| it.source.as_ref().is_some_and(|source| files::file(m, source.file).is_some()))
}
