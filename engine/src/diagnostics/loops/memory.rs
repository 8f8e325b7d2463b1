//! Running out of memory, which is most often a recursion that never ends, or choice points that nothing cuts.

use super::trend::Kind;
use super::{REMEMBER, add_values, callee, last_call, repeated};
use crate::builtins::format::grouped;
use crate::database::{GoalRef, PredId};
use crate::diagnostics::source_clause::SourceClause;
use crate::diagnostics::{ErrorReport, tables};
use crate::host::HAS_COMMAND_LINE;
use crate::machine::{ErrorContext, Location, Machine};
use crate::source::Diagnostic;
use crate::source::words::{indicator, listed, shortened};
use crate::term::{Atom, Functor};

pub fn out_of_memory(m: &mut Machine, report: &ErrorReport, context: &ErrorContext) -> Diagnostic {
    let stacks = context.stacks.as_deref().cloned().unwrap_or_default();
    if let Some(pred) = stacks.tabled {
        return tables::out_of_memory(m, report, pred).note(limit_note(m));
    }
    let (waiting, choosers) = (repeated(&stacks.backtrace), repeated(&stacks.choosers));
    let cycle = match stacks.depth {
        _ if waiting.is_empty() => last_call(m, context, choosers.first()).into_iter().collect(),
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
    let mut through: Vec<PredId> = cycle.iter().map(|it| it.pred).chain(callee(m, first)).collect();
    through.sort_by_key(|pred| pred.0);
    through.dedup();
    let through = through.into_iter().filter(|&pred| pred != first.pred).map(|pred| indicator(m, m.db[pred].functor));
    let through =
        Some(listed(through, "and")).filter(|names| !names.is_empty()).map(|names| format!(" through {names}"));
    let through = through.unwrap_or_default();
    let mut error = Diagnostic::error(format!("endless recursion: {name} keeps calling itself{through}"));
    for (position, location) in cycle.iter().enumerate() {
        if let Some(clause) = SourceClause::at(m, location) {
            let label = if position == 0 { "this call repeated until memory ran out" } else { "and so did this one" };
            error = clause.mark(error, clause.goal.1.clone(), label);
        }
    }
    let outermost = report.outermost.as_ref().map(|(text, start)| (text, *start));
    let kind = add_values(m, &mut error, first.pred, context, outermost);
    if matches!(kind, Some(Kind::Misses { .. })) {
        return error;
    }
    // A goal such as once/1 or a lambda may do anything before it recurs.
    let recurs_at_once = |location| is_first_goal(location) && callee(m, location).is_some();
    let is_left = cycle.iter().all(recurs_at_once) && !passes_sum && !matches!(kind, Some(Kind::Drifts));
    if is_left {
        error.message = format!("left recursion: {name} calls itself{through} before it does anything else");
    }
    let room = match choosers.first().filter(|_| stacks.choice_points.is_some() && !is_left) {
        Some(chooser) => format!(
            "if it does end, the choice points that {} leaves are what filled the memory: a cut would free them",
            indicator(m, m.db[chooser.pred].functor)
        ),
        None if !HAS_COMMAND_LINE => "if it does end, it is too deep for the memory that there is here".into(),
        None => "if it does end, and is only deep, `--stack-limit` gives it more room".into(),
    };
    let repeats = matches!(kind, Some(Kind::Repeats));
    error.notes.extend((!repeats).then_some(room));
    let help = if passes_sum {
        "an argument such as `N-1` is passed on as it is written: compute it first, as in `M is N-1`"
    } else if is_left {
        "put a goal that makes progress before the recursive call, and the clause that ends the recursion first"
    } else if repeats {
        REMEMBER
    } else {
        "check that each call comes closer to a clause that ends the recursion, and that it cannot go past that"
    };
    if passes_sum || m.db[first.pred].tabled || matches!(kind, Some(Kind::Drifts)) {
        return error.help(help);
    }
    let start = if is_left || repeats { ";\nor" } else { ";\nor, if the same call comes round again," };
    error.help(format!("{help}{}", tables::advice(m, first.pred, start)))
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
