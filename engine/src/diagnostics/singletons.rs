//! The warning for variables that appear only once in a clause, with advice that fits where they stand.

use std::ops::ControlFlow;

use crate::machine::Machine;
use crate::source::words::{self, listed};
use crate::source::{Diagnostic, Text};
use crate::syntax::{ReadTerm, Variable};
use crate::term::{Atom, Cell};

pub fn warning(m: &Machine, text: &Text, read: &ReadTerm, singles: &[&Variable], is_rule: bool) -> Diagnostic {
    let names = listed(singles.iter().map(|it| format!("`{}`", it.name)), "and");
    let mut warning = Diagnostic::warning(match singles {
        [_] => format!("the variable {names} appears only once in this clause"),
        _ => format!("the variables {names} appear only once in this clause"),
    });
    let shown = &singles[..singles.len().min(words::MAX_LISTED)];
    for single in shown {
        warning = warning.at(text, single.offset..single.offset + single.name.len(), "");
    }
    let typo = shown.iter().rev().find_map(|single| {
        let others = read.variables.iter().map(|it| it.name).filter(|name| *name != single.name);
        let is_sibling = |name: &&str| words::stem(name) == words::stem(single.name);
        Some((single.name, words::nearest(single.name, others.filter(|name| !is_sibling(name)))?))
    });
    let question = typo.map(|(single, near)| format!("are `{single}` and `{near}` meant to be the same variable?"));
    if let Some((name, (grouper, collector))) = shown.iter().find_map(|it| Some((it.name, grouping(m, read, it.cell)?)))
    {
        // Writing `_N` would silence the warning and keep the mistake.
        let advice = format!("to collect them all together, write `{name}^` before its goal, or use {collector}");
        return warning
            .note(format!("the clause is loaded, and there {grouper} answers separately for each value of `{name}`"))
            .help(question.unwrap_or(advice));
    }
    let first = singles[0].name;
    let is_argument = m.heap.args(read.term).iter().any(|&arg| m.heap.deref(arg) == singles[0].cell);
    let advice = if is_rule || !is_argument && read.variables.len() > singles.len() {
        format!("check the spelling, or write `_{first}` if its value does not matter")
    } else if read.variables.len() > singles.len() {
        format!("check the spelling; or write `'{first}'` for a constant, or `_{first}` for anything")
    } else {
        let lower = if first.len() > 2 { format!("`{}` or ", first.to_lowercase()) } else { String::new() };
        format!(
            "a name that starts with a capital is a variable: \
            write {lower}`'{first}'` for a constant, or `_{first}` for anything"
        )
    };
    let warning = warning.note("the clause is loaded, and there a variable that appears once stands for anything");
    warning.help(question.unwrap_or(advice))
}

/// The predicate that groups its answers by a variable, if that is free in its goal, and the one that would not.
fn grouping(m: &Machine, read: &ReadTerm, variable: Cell) -> Option<(String, &'static str)> {
    let [_, body] = m
        .heap
        .unpack(read.term, Atom::NECK)
        .or_else(|| ["-->", "=>"].into_iter().find_map(|neck| m.heap.unpack_named(read.term, neck)))?;
    m.heap.walk(body, |term| {
        let Some(functor) = m.heap.functor(term) else { return ControlFlow::Continue(()) };
        let (name, arity) = (m.heap.name(functor.name()), functor.arity());
        let collector = match (name, arity) {
            ("bagof", 3) => "findall/3",
            ("setof", 3) => "findall/3 and sort/2",
            ("aggregate", 3) => "aggregate_all/3",
            ("aggregate", 4) => "aggregate_all/4",
            _ => return ControlFlow::Continue(()),
        };
        let mut goal = m.heap.deref(m.heap.args(term)[arity - 2]);
        while let Some([_, inner]) = m.heap.unpack_named(goal, "^").or_else(|| m.heap.unpack(goal, Atom::COLON)) {
            goal = inner;
        }
        if goal != variable && m.heap.any_subterm(goal, |cell| cell == variable) {
            return ControlFlow::Break((format!("{name}/{arity}"), collector));
        }
        ControlFlow::Continue(())
    })
}
