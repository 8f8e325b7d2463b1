//! Running out of memory, which is most often a recursion that never ends, or choice points that nothing cuts.

use super::source_clause::SourceClause;
use super::{ErrorReport, calls, tables};
use crate::builtins::format::grouped;
use crate::database::{GoalRef, PredId};
use crate::host::HAS_COMMAND_LINE;
use crate::machine::{ErrorContext, FullStacks, Location, Machine};
use crate::source::words::{indicator, listed, shortened};
use crate::source::{Diagnostic, SourceSpan};
use crate::term::{Atom, Functor};

/// A goal that is waiting this many times over, among the innermost calls, is part of the recursion.
const REPEATS: usize = 6;
/// The goals that can fill memory with no help from the clause that they are in.
const GATHERERS: [&str; 7] = ["findall", "bagof", "setof", "aggregate_all", "length", "numlist", "functor"];

pub fn out_of_memory(m: &mut Machine, report: &ErrorReport, context: &ErrorContext) -> Diagnostic {
    let stacks = context.stacks.as_deref().cloned().unwrap_or_default();
    if let Some(pred) = stacks.tabled {
        return tables::out_of_memory(m, report, pred).note(limit_note(m));
    }
    let (waiting, choosers) = (repeated(&stacks.backtrace), repeated(&stacks.choosers));
    let cycle = match stacks.depth {
        _ if waiting.is_empty() => last_call(m, context, &stacks, choosers.first()).into_iter().collect(),
        None => waiting,
        Some(_) => Vec::new(),
    };
    let Some(first) = cycle.first() else {
        if let Some((count, depth)) = stacks.choice_points.zip(stacks.depth) {
            return choice_points(m, &choosers, count, depth);
        }
        return report
            .error(format!("{} ran out of memory", report.subject(m)), "")
            .note(limit_note(m))
            .help("look for a search with no end, or a term that keeps growing");
    };
    let name = indicator(m, m.db[first.pred].functor);
    let passes_sum = cycle.iter().any(has_sum);
    let is_left = cycle.iter().all(is_first_goal) && !passes_sum;
    let mut through: Vec<PredId> = cycle.iter().map(|it| it.pred).chain(callee(m, first)).collect();
    through.sort_by_key(|pred| pred.0);
    through.dedup();
    let through = through.into_iter().filter(|&pred| pred != first.pred).map(|pred| indicator(m, m.db[pred].functor));
    let through =
        Some(listed(through, "and")).filter(|names| !names.is_empty()).map(|names| format!(" through {names}"));
    let through = through.unwrap_or_default();
    let mut error = Diagnostic::error(match is_left {
        true => format!("left recursion: {name} calls itself{through} before it does anything else"),
        false => format!("endless recursion: {name} keeps calling itself{through}"),
    });
    for (position, location) in cycle.iter().enumerate() {
        if let Some(clause) = SourceClause::at(m, location) {
            let label = if position == 0 { "this call repeated until memory ran out" } else { "and so did this one" };
            error = clause.mark(error, clause.goal.1.clone(), label);
        }
    }
    let room = match choosers.first().filter(|_| stacks.choice_points.is_some() && !is_left) {
        Some(chooser) => format!(
            "if it does end, the choice points that {} leaves are what filled the memory: a cut would free them",
            indicator(m, m.db[chooser.pred].functor)
        ),
        None if !HAS_COMMAND_LINE => "if it does end, it is too deep for the memory that there is here".into(),
        None => "if it does end, and is only deep, `--stack-limit` gives it more room".into(),
    };
    error = error.note(room);
    let help = if passes_sum {
        "an argument such as `N-1` is passed on as it is written: compute it first, as in `M is N-1`"
    } else if is_left {
        "put a goal that makes progress before the recursive call, and the clause that ends the recursion first"
    } else {
        "check that each call comes closer to a clause that ends the recursion, and that it cannot go past that"
    };
    if passes_sum || m.db[first.pred].tabled {
        return error.help(help);
    }
    let is_grammar =
        SourceSpan::of(m, &first.clause).is_some_and(|place| place.text.content[place.span].contains("-->"));
    let start = if is_left { "or" } else { "or, if the same call comes round again," };
    error.help(format!("{help};\n{start} {}", tables::advice(m, first.pred, is_grammar)))
}

fn limit_note(m: &Machine) -> String {
    let advice = if HAS_COMMAND_LINE { ", which `--stack-limit` can raise" } else { "" };
    format!("the memory limit is {}{advice}", size(m.heap.limit()))
}

/// Explains a search that is not deep, but keeps every alternative that it has not tried.
fn choice_points(m: &mut Machine, choosers: &[Location], count: usize, depth: usize) -> Diagnostic {
    let mut names: Vec<String> = choosers.iter().map(|it| indicator(m, m.db[it.pred].functor)).collect();
    names.dedup();
    let mut error = Diagnostic::error(match names.is_empty() {
        true => "choice points filled the memory".into(),
        false => format!("choice points that {} left behind filled the memory", listed(names, "and")),
    });
    let mut cuts = Vec::new();
    for chooser in choosers {
        let Some(clause) = SourceClause::at(m, chooser) else { continue };
        if chooser.goal != GoalRef::HEAD {
            error = clause.mark(error, clause.goal.1.clone(), "each time this succeeds, another way is kept to try");
            continue;
        }
        let head = clause.head(m);
        let rest = if chooser.clause.is_fact() { "!." } else { "Tests, !, ..." };
        cuts.push(format!("`{} :- {rest}`", shortened(&clause.text.content[head.clone()])));
        error = clause.mark(error, head, "each time this clause is used, a later one is kept to try");
    }
    let help = match cuts.is_empty() {
        true => "where only one solution is wanted, add a cut (`!`) after the goal, or use once/1".into(),
        false => format!("if no later clause should be tried, add a cut: {}", listed(cuts, "and")),
    };
    let note =
        format!("the recursion was only {depth} calls deep, but {} choice points were kept", grouped(count as u64));
    error.note(note).note(limit_note(m)).help(help)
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

/// A recursion by last calls leaves nothing waiting, and yet its choice points or its terms may grow without end.
/// It is taken to be the innermost recursive clause from which the repeated choice points could have been left.
fn last_call(
    m: &mut Machine,
    context: &ErrorContext,
    stacks: &FullStacks,
    chooser: Option<&Location>,
) -> Option<Location> {
    for location in context.location.iter().chain(&stacks.backtrace).chain(chooser) {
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

/// Whether a goal has an argument such as `N-1`.
fn has_sum(Location { clause, goal, .. }: &Location) -> bool {
    clause.arguments(*goal).any(|arg| {
        clause.functor(arg).is_some_and(|it| matches!((it.name(), it.arity()), (Atom::PLUS | Atom::MINUS, 2)))
            && clause.arguments(arg).skip(1).all(|step| clause.cell(step).as_int().is_some())
    })
}

/// Whether a goal is the first of its clause, or of a branch that is.
fn is_first_goal(location: &Location) -> bool {
    let first = |functor| match functor {
        Functor::OR => 2,
        _ => usize::from(matches!(functor, Functor::AND | Functor::IF | Functor::NOT)),
    };
    location.clause.parts(first).any(|part| part == location.goal)
}

fn size(bytes: usize) -> String {
    let (shift, unit) =
        [(30, "GB"), (20, "MB")].into_iter().find(|(shift, _)| bytes >> shift > 0).unwrap_or((10, "kB"));
    format!("{} {unit}", (bytes as f64 / f64::from(1 << shift) * 10.0).round() / 10.0)
}
