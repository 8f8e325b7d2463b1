//! Checking a program without running it: the predicates that it calls and that nothing defines.

use rustc_hash::FxHashSet;

use super::lint::MAX_MESSAGES;
use super::source_clause::SourceClause;
use super::unknown::unknown_predicate;
use super::{Omissions, calls};
use crate::builtins::Builtin;
use crate::database::ClauseRef;
use crate::machine::{Machine, Unknown};
use crate::source::{Diagnostic, Severity, SourceSpan, files, report};
use crate::term::{Atom, Cell, Functor, Record, Result};

#[derive(Clone)]
pub(super) enum Caller {
    Rule(ClauseRef),
    Directive(SourceSpan),
}

impl Caller {
    pub fn source(&self, m: &mut Machine) -> Option<SourceClause> {
        match self {
            Caller::Rule(rule) => SourceClause::of_clause(m, rule.pred, &m.db.clause(*rule)?.clone()),
            Caller::Directive(place) => SourceClause::read(m, &place.text, place.span.start),
        }
    }
}

/// What the goals of a program come to.
#[derive(Default)]
struct Survey {
    /// The first call of each unknown predicate.
    unknown: Vec<(Atom, Functor, Caller)>,
    called: FxHashSet<(Atom, Functor)>,
    asserted: FxHashSet<Functor>,
    /// The built-ins that load files, and whether the program calls one.
    loaders: &'static [Builtin],
    loads_files: bool,
}

impl Survey {
    fn note(&mut self, m: &mut Machine, module: Atom, goal: Cell, caller: &Caller) {
        let Some(functor) = m.heap.functor(goal) else { return };
        self.asserted.extend(calls::asserted_by(m, goal));
        self.loads_files |= calls::is_among(m, (module, goal), self.loaders.iter().map(|it| it.name));
        if self.called.insert((module, functor)) && is_unknown(m, module, functor) {
            self.unknown.push((module, functor, caller.clone()));
        }
    }
}

/// The library's main/0 stands for the program's main/1, so without that it is as good as unknown.
fn is_unknown(m: &mut Machine, module: Atom, functor: Functor) -> bool {
    match m.resolve(module, functor) {
        Ok(Some(pred)) if (m.heap.name(m.db[pred].module), functor.arity()) == ("prolog_main", 0) => {
            is_unknown(m, module, Functor::new(functor.name(), 1))
        }
        found => matches!(found, Ok(None)),
    }
}

/// Reports each predicate that the program calls and that nothing defines, once. The `directives` were not run.
pub fn report_undefined(
    m: &mut Machine,
    directives: Vec<(Record, SourceSpan)>,
    loaders: &'static [Builtin],
    severity: Severity,
) -> Result<()> {
    let mut survey = Survey { loaders, ..Survey::default() };
    for pred in calls::program(m) {
        if !m.db[pred].file.is_some_and(|file| files::is_bundled(m, file)) {
            calls::each_goal(m, pred, |m, rule, module, goal| {
                // What a module calls in `user` is for the program that uses the module to define.
                if module != Atom::USER || m.db[pred].module == Atom::USER {
                    survey.note(m, module, goal, &Caller::Rule(rule));
                }
            });
        }
    }
    for (directive, place) in directives {
        let (body, caller) = (directive.restore(&mut m.heap), Caller::Directive(place));
        calls::goals(m, Atom::USER, body).into_iter().for_each(|(module, goal)| survey.note(m, module, goal, &caller));
    }
    // What a missing library would have defined cannot be known, and that library has been reported.
    if m.state::<Omissions>().hides_names() {
        return Ok(());
    }
    let mut errors = Vec::new();
    for (module, functor, caller) in survey.unknown {
        m.poll()?;
        if m.unknown_in(module) == Unknown::Fail {
            continue;
        }
        let omissions = m.states.get::<Omissions>();
        if survey.asserted.contains(&functor) || omissions.skipped.contains_key(m.heap.name(functor.name())) {
            continue;
        }
        if errors.len() == MAX_MESSAGES {
            let message = format!("more than {MAX_MESSAGES} predicates are unknown, and the rest are not shown");
            errors.push(Diagnostic::new(severity, message));
            break;
        }
        let mut clause = caller.source(m);
        if let Some(clause) = &mut clause {
            clause.goal = clause.callers_of(m, &clause.goal, functor).into_iter().next().unwrap_or(clause.goal.clone());
        }
        let mut error = Diagnostic { severity, ..unknown_predicate(m, module, functor, clause.as_ref()) };
        if survey.loads_files {
            error.severity = Severity::Warning;
            error.notes.push("a file that the program loads as it runs may define it".into());
        }
        errors.push(error);
    }
    errors.sort_by(|a, b| (a.place().is_none(), a.place()).cmp(&(b.place().is_none(), b.place())));
    errors.into_iter().for_each(|error| report(m, error));
    Ok(())
}
