//! What a clause calls, as far as can be told without running it.

use rustc_hash::FxHashSet;

use crate::builtins::predicates::{declared_items, indicated};
use crate::compile::is_control;
use crate::database::{ClauseRef, ModuleKind, PredId};
use crate::machine::Machine;
use crate::source::grammar;
use crate::term::{Atom, Cell, Functor, HasHeap, View};

/// The built-ins that only print, and never fail.
pub const OUTPUT: [(&str, usize); 7] =
    [("write", 1), ("writeln", 1), ("writeq", 1), ("nl", 0), ("tab", 1), ("format", 1), ("format", 2)];

/// The goals of a body, in order, each with its module. Those given to findall/3, maplist/2 and the like are among
/// them, with variables for the arguments that a closure lacks.
pub fn goals(m: &mut Machine, module: Atom, body: Cell) -> Vec<(Atom, Cell)> {
    let (mut waiting, mut found) = (vec![(module, body)], Vec::new());
    // A body with shared parts may stand for far more goals than it has cells.
    for _ in 0..2 * m.heap.top() + 1 {
        let Some((module, goal)) = waiting.pop().map(|(module, goal)| m.heap.strip_module(module, goal)) else { break };
        let args = m.heap.args(goal).to_vec();
        match m.heap.functor(goal) {
            Some(Functor::QUALIFIED) => {}
            Some(functor) if is_control(functor) => waiting.extend(args.into_iter().rev().map(|arg| (module, arg))),
            None => found.push((module, goal)),
            Some(functor) => {
                found.push((module, goal));
                for (spec, arg) in meta_arguments(m, module, functor).into_iter().zip(args).rev() {
                    waiting.extend(goal_in(m, module, spec, arg));
                }
            }
        }
    }
    found
}

/// The arguments of a predicate's meta_predicate/1 declaration, or the first of them if the rest are not goals.
pub fn meta_arguments(m: &mut Machine, module: Atom, functor: Functor) -> Vec<Cell> {
    match (m.heap.name(functor.name()), functor.arity()) {
        ("call", arity @ 1..) => vec![Cell::count(arity - 1)],
        ("catch", 3) => vec![Cell::int(0), Cell::NIL, Cell::int(0)],
        ("initialization", 1 | 2) => vec![Cell::int(0)],
        ("phrase", 2 | 3) => vec![Atom::DOUBLE_SLASH.into()],
        _ => m.resolve(module, functor).ok().flatten().and_then(|pred| m.db[pred].meta()).unwrap_or_default().to_vec(),
    }
}

/// The goal that an argument stands for, if its meta_predicate/1 declaration says that it is one.
fn goal_in(m: &mut Machine, module: Atom, spec: Cell, arg: Cell) -> Option<(Atom, Cell)> {
    let (module, mut arg) = m.heap.strip_module(module, arg);
    let name = m.heap.functor(arg).filter(|&functor| functor != Functor::QUALIFIED)?.name();
    let goal = match m.heap.view(spec) {
        View::Int(0) => arg,
        View::Int(extra @ 1..=9) => {
            let mut args = m.heap.args(arg).to_vec();
            args.extend((0..extra).map(|_| m.heap.new_var()));
            m.heap.compound(name, &args)
        }
        View::Atom(Atom::CARET) => {
            while let Some([_, goal]) = m.heap.unpack(arg, Atom::CARET) {
                arg = goal;
            }
            arg
        }
        View::Atom(Atom::DOUBLE_SLASH) => grammar::body_goal(&mut m.heap, arg).ok()?,
        _ => return None,
    };
    Some((module, goal))
}

/// Gives `visit` the goals of each rule of a predicate. The heap is left as it was.
pub fn each_goal(m: &mut Machine, pred: PredId, mut visit: impl FnMut(&mut Machine, ClauseRef, Atom, Cell)) {
    for rule in rules(m, pred) {
        m.with_scratch(|m| {
            let Some(body) = m.db.clause(rule).map(|clause| clause.instantiate(&mut m.heap).body) else { return };
            goals(m, m.db[pred].module, body).into_iter().for_each(|(module, goal)| visit(m, rule, module, goal));
        });
    }
}

/// The clauses of a predicate that have a body.
pub fn rules(m: &Machine, pred: PredId) -> Vec<ClauseRef> {
    m.db.clauses(pred).filter(|(_, it)| !it.is_fact()).map(|(rule, _)| rule).collect()
}

/// The predicate that a goal calls, if it is the program's.
pub fn users_callee(m: &Machine, module: Atom, goal: Cell) -> Option<PredId> {
    m.db.visible(module, m.heap.functor(goal)?).filter(|&it| m.is_users(it))
}

/// The name of a goal, unless the program has a predicate of its own for it.
pub fn built_in_name(m: &Machine, module: Atom, goal: Cell) -> Option<&str> {
    m.heap.functor(goal).filter(|_| users_callee(m, module, goal).is_none()).map(|it| m.heap.name(it.name()))
}

/// The head of the clauses that a goal adds or removes, with its module.
pub fn changed_head(m: &Machine, module: Atom, goal: Cell) -> Option<(Atom, Cell)> {
    let changes =
        matches!(built_in_name(m, module, goal)?, "assert" | "asserta" | "assertz" | "retract" | "retractall");
    let (module, clause) = m.heap.strip_module(module, *m.heap.args(goal).first().filter(|_| changes)?);
    Some(m.heap.strip_module(module, m.heap.unpack(clause, Atom::NECK).map_or(clause, |[head, _]| head)))
}

/// The predicates of the program that have clauses.
pub fn program(m: &Machine) -> Vec<PredId> {
    let own = m.db.predicates().filter(|(_, it)| m.db.module_kind(it.module) == ModuleKind::User);
    own.filter(|(_, it)| it.clauses().count() > 0).map(|(pred, _)| pred).collect()
}

/// The predicates that a goal makes dynamic by being run.
pub fn asserted_by(m: &Machine, goal: Cell) -> Vec<Functor> {
    let (Some(functor), Some(&first)) = (m.heap.functor(goal), m.heap.args(goal).first()) else { return Vec::new() };
    match m.heap.name(functor.name()) {
        "assert" | "asserta" | "assertz" | "retractall" => {
            let clause = m.heap.strip_module(Atom::USER, first).1;
            let head = m.heap.unpack(clause, Atom::NECK).map_or(clause, |[head, _]| head);
            m.heap.functor(m.heap.strip_module(Atom::USER, head).1).into_iter().collect()
        }
        "dynamic" => {
            let items = declared_items(m, Atom::USER, first).unwrap_or_default().into_iter();
            items.filter_map(|(module, it)| Some(indicated(m, module, it).ok()?.1)).collect()
        }
        _ => Vec::new(),
    }
}

/// Whether any rule of the program asserts clauses of this name.
pub fn is_asserted(m: &mut Machine, functor: Functor) -> bool {
    let mut is_found = false;
    for pred in program(m) {
        each_goal(m, pred, |m, _, _, goal| is_found |= asserted_by(m, goal).contains(&functor));
    }
    is_found
}

/// Whether one predicate is another, or calls it through others of the program.
pub fn leads_to(m: &mut Machine, start: PredId, end: PredId) -> bool {
    let (mut waiting, mut seen) = (vec![start], FxHashSet::from_iter([start]));
    while let Some(pred) = waiting.pop().filter(|_| !seen.contains(&end)) {
        each_goal(m, pred, |m, _, module, goal| {
            waiting.extend(users_callee(m, module, goal).filter(|&it| seen.insert(it)));
        });
    }
    seen.contains(&end)
}

/// Whether a goal is one of some built-ins, and not a predicate of the program that has the same name.
pub fn is_among<'a>(m: &Machine, (module, goal): (Atom, Cell), mut names: impl Iterator<Item = &'a str>) -> bool {
    built_in_name(m, module, goal).is_some_and(|own| names.any(|name| name == own))
}
