//! Checking a program without running it: declarations are obeyed, and the other goals are only looked at.

use rustc_hash::FxHashSet;

use super::{Scene, calls, unknown_predicate};
use crate::database::{ClauseRef, ModuleKind};
use crate::load::session::{Loader, MAX_MESSAGES, Session, Spot};
use crate::load::{consult, hooks};
use crate::machine::{Machine, Unknown};
use crate::source::{Diagnostic, Severity, files, report};
use crate::term::{Atom, Cell, Functor, Record, Result};

/// The directives that say how the rest of the program is to be read, beside those that load files.
const DECLARATIONS: &str = "dynamic discontiguous multifile meta_predicate thread_local table op set_prolog_flag \
    style_check no_style_check module_transparent unknown arithmetic_function export import begin_tests end_tests";

/// The goals that a condition may be made of, if it is to be run.
const HARMLESS: &str = "fail false = \\= == \\== < > =< >= current_predicate current_prolog_flag current_op \
    predicate_property exists_source";

/// The goals with which a directive works out a folder for a search path.
const NAMING: &str = "= prolog_load_context source_location file_directory_name directory_file_path atom_concat \
    atomic_list_concat absolute_file_name";

/// Has the files that are loaded from now on checked, and not run.
pub fn set_checking(m: &mut Machine, on: bool) {
    m.state::<Loader>().is_checking = on;
}

/// Whether a goal is one of some built-ins, and not a predicate of the program that has the same name.
fn is_among<'a>(m: &Machine, (module, goal): (Atom, Cell), mut names: impl Iterator<Item = &'a str>) -> bool {
    let Some(functor) = m.heap.functor(goal) else { return false };
    let is_own = |pred| m.db.module_kind(m.db[pred].module) == ModuleKind::User;
    names.any(|name| name == m.heap.name(functor.name())) && !m.db.visible(module, functor).is_some_and(is_own)
}

fn loads(m: &Machine, goal: (Atom, Cell)) -> bool {
    is_among(m, goal, consult::BUILTINS.iter().map(|it| it.name))
}

/// The condition of a `:- if`, or `true` if running it could do anything.
pub fn harmless_condition(m: &mut Machine, module: Atom, condition: Cell) -> Cell {
    let goals = calls::goals(m, module, condition);
    if goals.into_iter().all(|goal| is_among(m, goal, HARMLESS.split_whitespace())) { condition } else { Cell::TRUE }
}

/// Whether a directive adds to a search path, and does nothing else.
fn adds_search_path(m: &mut Machine, module: Atom, directive: Cell) -> bool {
    let mut goals = calls::goals(m, module, directive);
    let is_search_hook = |m: &Machine, goal| m.heap.functor(goal).is_some_and(|it| hooks::is_search_hook(m, it));
    goals.retain(|&goal| !is_among(m, goal, NAMING.split_whitespace()));
    !goals.is_empty()
        && goals.into_iter().all(|(module, goal)| {
            is_among(m, (module, goal), ["assert", "asserta", "assertz"].into_iter())
                && matches!(m.heap.args(goal), &[fact] if is_search_hook(m, m.heap.strip_module(module, fact).1))
        })
}

/// The part of a directive that is obeyed. The rest is kept for `report_undefined`.
pub fn declarations_in(m: &mut Machine, session: &Session, directive: Cell) -> Result<Cell> {
    if adds_search_path(m, session.module, directive) {
        return Ok(directive);
    }
    let (mut rest, mut obeyed) = (Some(directive), Cell::TRUE);
    while let Some(goals) = rest.take() {
        let goal = m.heap.unpack(goals, Atom::COMMA).map_or(goals, |[first, others]| {
            rest = Some(others);
            first
        });
        let plain = m.heap.strip_module(session.module, goal);
        if m.heap.is_ground(goal) && loads(m, plain) || is_among(m, plain, DECLARATIONS.split_whitespace()) {
            obeyed = m.heap.compound(Atom::COMMA, &[obeyed, goal]);
        } else {
            let goal = m.heap.qualified(session.module, goal);
            let record = Record::new(&mut m.heap, goal)?;
            m.state::<Loader>().unrun.push((record, session.spot.clone()));
        }
    }
    Ok(obeyed)
}

#[derive(Clone)]
enum Caller {
    Rule(ClauseRef),
    Directive(Spot),
}

/// What the goals of a program come to.
#[derive(Default)]
struct Survey {
    /// The first call of each unknown predicate.
    unknown: Vec<(Atom, Functor, Caller)>,
    called: FxHashSet<(Atom, Functor)>,
    asserted: FxHashSet<Functor>,
    /// Whether the program loads more files as it runs.
    loads_files: bool,
}

impl Survey {
    fn note(&mut self, m: &mut Machine, module: Atom, goal: Cell, caller: &Caller) {
        let Some(functor) = m.heap.functor(goal) else { return };
        self.asserted.extend(calls::asserted_by(m, goal));
        self.loads_files |= loads(m, (module, goal));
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

/// Reports each predicate that the program calls and that nothing defines, once.
pub fn report_undefined(m: &mut Machine) -> Result<()> {
    let mut survey = Survey::default();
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
    for (directive, spot) in std::mem::take(&mut m.state::<Loader>().unrun) {
        let (body, caller) = (directive.restore(&mut m.heap), Caller::Directive(spot));
        calls::goals(m, Atom::USER, body).into_iter().for_each(|(module, goal)| survey.note(m, module, goal, &caller));
    }
    // What a missing library would have defined cannot be known, and that library has been reported.
    let hides_names = |what: &String| !matches!(what.as_str(), "tabling" | "module_transparent");
    if m.state::<Loader>().unsupported.keys().any(hides_names) {
        return Ok(());
    }
    let mut errors = Vec::new();
    for (module, functor, caller) in survey.unknown {
        m.poll()?;
        if m.unknown_in(module) == Unknown::Fail {
            continue;
        }
        let loader = m.states.get::<Loader>();
        if survey.asserted.contains(&functor) || loader.skipped.contains_key(m.heap.name(functor.name())) {
            continue;
        }
        if errors.len() == MAX_MESSAGES {
            let message = format!("more than {MAX_MESSAGES} predicates are unknown, and the rest are not shown");
            errors.push(Diagnostic::error(message));
            break;
        }
        let mut scene = match caller {
            Caller::Rule(rule) => m.db.clause(rule).cloned().and_then(|clause| Scene::of_clause(m, rule.pred, &clause)),
            Caller::Directive(spot) => Scene::read(m, &spot.text, spot.span.start),
        };
        if let Some(scene) = &mut scene {
            scene.goal = scene.callers_of(m, &scene.goal, functor).into_iter().next().unwrap_or(scene.goal.clone());
        }
        let mut error = unknown_predicate(m, module, functor, scene.as_ref());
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
