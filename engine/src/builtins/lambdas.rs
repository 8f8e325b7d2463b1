//! Compiled code for lambdas. One that is written as the closure of a predicate of library(apply) needs no term:
//!
//! ```text
//! maplist([X, Y]>>(Y is N * X), Xs, Ys)      is compiled as      maplist('$shape1'(N), Xs, Ys)
//!
//! '$shape1'(N, A, B) :- ( ground(N), X = A, Y = B -> '$spend', Y is N * X ; call([X, Y]>>(Y is N * X), A, B) ).
//! ```
//!
//! library(yall) calls a copy of the lambda. A new instance of the clause is such a copy, provided that the variables
//! which also occur outside the lambda are ground. The inferences are those that the library would have made.
//!
//! Any other lambda stays a term, since the program may look at it, and each call finds a clause by the term's shape.

use std::ops::ControlFlow;

use super::shapes::{MAX_NODES, Outline, Role, goal_term, hidden_predicate, terms_of, with_outline};
use crate::compile::tree::{Action, Goal, Simple, Step, Term};
use crate::database::{ModuleKind, PredId};
use crate::machine::Machine;
use crate::term::{Atom, Attributes, Cell, Functor, HasHeap, Heap};

/// The inferences that library(yall) makes to call a lambda, before those of its body.
const COST: i64 = 7;
/// And those that a `{Free}/` adds.
const COST_OF_FREE: i64 = 3;

/// The `{Free}` of a lambda, if it has one, and its list of parameters.
fn parts_of_head(lambda: Cell, cells: &[Cell]) -> (Option<Cell>, Cell) {
    let head = lambda.args_in(cells)[0];
    let is = |term: Cell, name, arity| term.functor_in(cells) == Some(Functor::new(name, arity));
    match head.args_in(cells) {
        &[free, parameters] if is(head, Atom::SLASH, 2) && is(free, Atom::CURLY, 1) => (Some(free), parameters),
        _ => (None, head),
    }
}

/// The goal that does the work of a call with a lambda. `record` is its clause.
pub fn unfold(m: &mut Machine, module: Atom, functor: Functor, call: &Simple, record: &[Cell]) -> Option<Goal> {
    let (lambda, goal) = (call.args.first()?, record[call.place as usize]);
    let count = parameters(m, module, functor, goal, record)?;
    let outside = variables_outside_lambdas(m, module, record)?;
    // The lambda's term and its cells have their variables in the same order.
    let (mut variables, mut shared, mut waiting) = (Vec::new(), Vec::new(), vec![goal.args_in(record)[0]]);
    lambda.for_each_var(&mut |var| variables.push(var));
    let cells = std::iter::from_fn(|| waiting.pop().inspect(|cell| waiting.extend(cell.args_in(record).iter().rev())));
    for pair in cells.filter(|cell| cell.is_var()).zip(variables) {
        shared.extend((outside.contains(&pair.0) && !shared.contains(&pair)).then_some(pair));
    }
    let name = m.with_scratch(|m| {
        let start = m.heap.paste(record);
        let lambda = m.heap.args(m.heap.cells[start + call.place as usize])[0];
        let shared: Vec<Cell> = shared.iter().map(|(cell, _)| cell.shifted(start)).collect();
        define(m, module, lambda, &shared, count).map(|pred| m.db[pred].functor.name())
    })?;
    let closure = match shared.iter().map(|&(_, var)| Term::Var(var)).collect::<Vec<_>>() {
        args if args.is_empty() => Term::Const(name.into()),
        args => Term::Compound { functor: Functor::new(name, args.len()), args, literal: None },
    };
    let mut call = call.clone();
    let args = vec![Term::Const(m.hooks.compiled_goals?.into()), closure];
    call.args[0] = Term::Compound { functor: Functor::QUALIFIED, args, literal: None };
    Some(Goal::new(Step::Simple(call)))
}

/// How many parameters a goal's lambda has, if the library does nothing with it but call it with that many.
fn parameters(m: &mut Machine, module: Atom, functor: Functor, goal: Cell, record: &[Cell]) -> Option<usize> {
    let lambda = *goal.args_in(record).first()?;
    let arrow = lambda.functor_in(record).filter(|it| it.arity() == 2 && m.heap.name(it.name()) == ">>")?;
    if m.occurs_check() || m.db.module_kind(module) == ModuleKind::System {
        return None;
    }
    let count = m.with_scratch(|m| {
        let lambda = lambda.shifted(m.heap.paste(record));
        m.heap.expect_length(parts_of_head(lambda, &m.heap.cells).1).ok()
    })?;
    let mut library = |functor: Functor, name: &str| {
        let pred = m.resolve(module, functor).ok()??;
        m.db.assume_builtin(functor);
        is_library(m, m.db[pred].module, name).then_some(pred)
    };
    let (applier, _) = (library(functor, "apply")?, library(Functor::new(arrow.name(), 2 + count), "yall")?);
    (m.db[applier].meta()?.first() == Some(&Cell::count(count))).then_some(count)
}

fn variables_outside_lambdas(m: &mut Machine, module: Atom, record: &[Cell]) -> Option<Vec<Cell>> {
    let (mut found, mut waiting) = (Vec::new(), vec![(record[0], false), (record[1], true)]);
    // A clause whose parts are shared may take longer than this, and is not worth it.
    for _ in 0..=record.len() {
        let Some((term, is_goal)) = waiting.pop() else { return Some(found) };
        let functor = term.functor_in(record).filter(|_| is_goal);
        let is_control = functor.is_some_and(|it| crate::compile::is_control(it) && it != Functor::QUALIFIED);
        let is_applied = functor.is_some_and(|functor| parameters(m, module, functor, term, record).is_some());
        found.extend(term.is_var().then_some(term));
        let free = is_applied.then(|| parts_of_head(term.args_in(record)[0], record).0).flatten();
        waiting.extend(free.map(|free| (free, false)));
        waiting.extend(term.args_in(record).iter().skip(is_applied.into()).map(|&arg| (arg, is_control)));
    }
    None
}

fn define(m: &mut Machine, module: Atom, lambda: Cell, shared: &[Cell], count: usize) -> Option<PredId> {
    let ((free, parameters), body) = (parts_of_head(lambda, &m.heap.cells), m.heap.args(lambda)[1]);
    let tracer = m.hooks.interpret_after.map(|(name, _)| Cell::atom(name));
    let traces =
        m.heap.walk(body, |it| if Some(it) == tracer { ControlFlow::Break(()) } else { ControlFlow::Continue(()) });
    // A goal that is a variable might be a cut by the time of the call.
    if m.heap.as_body(body).ok()? != body || traces.is_some() {
        return None;
    }
    let key = m.copier.record(&mut m.heap, &[&[module.into(), lambda], shared].concat(), Attributes::Drop).ok()?;
    hidden_predicate(m, key.cells(), |heap, name| {
        let given: Vec<Cell> = (0..count).map(|_| heap.new_var()).collect();
        let tests = shared.iter().map(|&variable| ground(heap, variable)).collect();
        let pairs: Vec<[Cell; 2]> = heap.elements(parameters).zip(&given).map(|(own, &given)| [own, given]).collect();
        let slow = [&[heap.qualified(module, lambda)], &given[..]].concat();
        let ways = [spending(heap, cost(free), module, body), heap.compound(Atom::CALL, &slow)];
        [goal_term(heap, name, &[shared, &given].concat()), choice(heap, tests, &pairs, ways)]
    })
}

/// Enters the clause that does the work of a call of `>>`, which has been counted, if that is the library's.
pub fn call(m: &mut Machine, module: Atom, arrow: PredId, args: &[Cell]) -> Option<()> {
    let library = m.db[arrow].module;
    let suits = is_library(m, library, "yall") && m.db.module_kind(module) == ModuleKind::User;
    if !suits || m.is_stepping() || m.occurs_check() {
        return None;
    }
    with_outline(m, module, |m, outline| enter(m, outline, [module, library], args))
}

#[inline(always)]
fn enter(m: &mut Machine, outline: &mut Outline, [module, library]: [Atom; 2], args: &[Cell]) -> Option<()> {
    let (&[head, body], given) = args.split_first_chunk()?;
    let (free, mut parameters) = match m.heap.unpack(head, Atom::SLASH) {
        Some([free, parameters]) => (Some(m.heap.unpack::<1>(free, Atom::CURLY)?[0]), parameters),
        None => (None, head),
    };
    let shared = free.map_or_else(Vec::new, |free| m.heap.variables(free));
    outline.shared = Some(Some(shared).filter(|it| it.len() < MAX_NODES)?);
    // No other key has a number in this place.
    outline.shape.push(Cell::int(cost(free)));
    outline.add(&m.heap, body, Role::Goal)?;
    for _ in given {
        let [parameter, rest] = m.heap.unpack(parameters, Functor::CONS.name())?;
        outline.add(&m.heap, parameter, Role::Data)?;
        parameters = rest;
    }
    if m.heap.deref(parameters) != Cell::NIL || outline.variables.is_empty() {
        return None;
    }
    let pred = hidden_predicate(m, &outline.shape, |heap, name| {
        let (terms, shared) = terms_of(heap, &outline.shape[2..]);
        let (body, own) = (terms[0], &terms[1..]);
        let given: Vec<Cell> = own.iter().map(|_| heap.new_var()).collect();
        let pairs: Vec<[Cell; 2]> = own.iter().zip(&given).map(|(&own, &given)| [own, given]).collect();
        let mut head = heap.list(own);
        if free.is_some() {
            let all = heap.list(&shared);
            let parts = [heap.compound(Atom::CURLY, &[all]), head];
            head = heap.compound(Atom::SLASH, &parts);
        }
        let slow = [head, heap.qualified(module, body), heap.list(&given)];
        let slow = heap.build("apply_lambda", &slow);
        let ways = [spending(heap, cost(free) - 1, module, body), heap.qualified(library, slow)];
        [goal_term(heap, name, &[shared, given].concat()), choice(heap, Vec::new(), &pairs, ways)]
    })?;
    // Ground terms are copied too, since setarg/3 may change them.
    for argument in outline.arguments.iter_mut().filter(|it| it.is_compound()) {
        *argument = m.copier.duplicate(&mut m.heap, *argument).ok()?;
    }
    outline.arguments.extend(given);
    m.call_helper(pred, &outline.arguments);
    Some(())
}

fn is_library(m: &Machine, module: Atom, name: &str) -> bool {
    m.db.module_kind(module) == ModuleKind::Library && m.heap.name(module) == name
}

fn cost(free: Option<Cell>) -> i64 {
    COST + free.map_or(0, |_| COST_OF_FREE)
}

/// `( Tests, Own = Given, ... -> Quick ; Slow )`
fn choice(heap: &mut Heap, mut tests: Vec<Cell>, pairs: &[[Cell; 2]], [quick, slow]: [Cell; 2]) -> Cell {
    tests.extend(pairs.iter().map(|pair| heap.compound(Atom::EQUALS, pair)));
    let test = tests.into_iter().rfold(Cell::TRUE, |rest, first| heap.compound(Atom::COMMA, &[first, rest]));
    let branches = [heap.build("->", &[test, quick]), slow];
    heap.build(";", &branches)
}

fn spending(heap: &mut Heap, cost: i64, module: Atom, body: Cell) -> Cell {
    let goals = [heap.build("$spend", &[Cell::int(cost)]), heap.qualified(module, body)];
    heap.compound(Atom::COMMA, &goals)
}

fn ground(heap: &mut Heap, term: Cell) -> Cell {
    let quick = [heap.build("atomic", &[term]), Cell::TRUE];
    let branches = [heap.build("->", &quick), heap.build("ground", &[term])];
    heap.build(";", &branches)
}

/// `'$spend'(N)` in a system module needs no call: it adds to the cost of the next instruction.
pub fn unfold_spending(m: &mut Machine, _: Atom, functor: Functor, call: &Simple, _: &[Cell]) -> Option<Goal> {
    let [Term::Const(cost)] = call.args[..] else { return None };
    let cost =
        u8::try_from(cost.as_int()?).ok().filter(|_| call.cost == 0 && m.heap.name(functor.name()) == "$spend")?;
    Some(Goal::new(Step::Simple(Simple { action: Action::Count, args: Vec::new(), cost, place: call.place })))
}
