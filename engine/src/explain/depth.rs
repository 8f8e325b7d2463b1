//! Compiled code for a long search under call_with_depth_limit/3.
//!
//! The stepper measures the first goals. After those, a static predicate is run as its *twin*, whose clauses have two
//! more arguments: the gauge, and the depth of their goals.
//!
//! ```text
//! path(A, C) :- edge(A, B), path(B, C).
//! '$twin1'(A, C, G, D) :- reach(G, D), edge(A, B), reach(G, D), '$spend'(1), E is D + 1, '$twin1'(B, C, G, E).
//! ```
//!
//! A goal that has no twin and may run others goes back to the stepper. Twins last for one query.

use rustc_hash::FxHashMap;

use super::frame::{Call, kind_of};
use crate::builtins::builtins;
use crate::builtins::shapes::hidden_module;
use crate::compile::{Instr, Linker, MAX_ARGUMENTS, is_control, tree};
use crate::database::{Clause, Definition, ModuleKind, Place, PredId};
use crate::machine::{Machine, State};
use crate::term::{Atom, Attributes, Cell, Error, Functor, HasHeap, Result};

builtins! {
    "$reach(+Gauge, +Depth)", "Notes a depth that is the greatest so far.", reach;
    "$has_rules(+Predicate)", "The predicate with this number has had a clause with a body.", has_rules;
}

/// How many goals a query steps through first, so that the errors of a short search have their places.
const STEPPED_GOALS: usize = 1000;
/// The most cells that a clause may have, which bounds the recursion of `body`.
const MAX_CELLS: usize = 1500;
/// The predicates that attach a program's goals to variables. Only the stepper knows how deep those are when woken.
const COROUTINES: [(&str, usize); 3] = [("freeze", 2), ("when", 2), ("put_attr", 3)];
/// Likewise for the handlers that these leave for a cut to set off.
const CLEANUPS: [&str; 3] = ["setup_call_cleanup", "call_cleanup", "setup_call_catcher_cleanup"];

#[derive(Default)]
struct Twins {
    goals: usize,
    /// The name of each predicate's twin, if it can have one.
    names: FxHashMap<PredId, Option<Atom>>,
    /// What each name in a module stood for when the twins were made.
    seen: FxHashMap<(Atom, Functor), Option<Version>>,
    /// Every twin that has been defined, of which those from `used` on belong to earlier queries.
    defined: Vec<PredId>,
    used: usize,
    named: usize,
    waiting: Vec<PredId>,
    has_coroutines: bool,
}

/// A predicate, its kind, whether it is tabled, and when it last changed if it is static.
type Version = (PredId, Definition, bool, u64);

impl State for Twins {
    fn end_query(&mut self) {
        *self = Twins { defined: std::mem::take(&mut self.defined), ..Twins::default() };
    }
}

fn reach(m: &mut Machine, [gauge, depth]: [Cell; 2]) -> Result<()> {
    let [_, _] = m.heap.unpack_named(gauge, "gauge").ok_or_else(|| Error::wrong_type("gauge", gauge))?;
    m.heap.cells[gauge.index() + 2] = Cell::count(m.heap.expect_count(depth)?);
    Ok(())
}

fn has_rules(m: &mut Machine, [pred]: [Cell; 1]) -> Result<bool> {
    let pred = m.heap.expect_count(pred)?;
    Ok(pred < m.db.entries.len() && m.db[PredId(pred as u32)].clauses().has_rules)
}

/// Has the compiler inline the built-ins above, so that they need no frame.
pub fn unfold(m: &mut Machine, _: Atom, functor: Functor, call: &tree::Simple, _: &[Cell]) -> Option<tree::Goal> {
    BUILTINS.iter().find(|builtin| builtin.name == m.heap.name(functor.name()) && call.cost == 0)?;
    let action = tree::Action::Inline(m.native(functor)?, functor.name(), Instr::Inline);
    Some(tree::Goal::new(tree::Step::Simple(tree::Simple { action, ..call.clone() })))
}

fn version(m: &Machine, pred: PredId) -> Version {
    let changed = if m.db[pred].definition() == Definition::Static { m.db[pred].clauses().last_change } else { 0 };
    (pred, m.db[pred].definition(), m.db[pred].tabled, changed)
}

/// Forgets the twins if the program has changed since they were made.
pub fn revise(m: &mut Machine) {
    let Some(twins) = m.states.find::<Twins>() else { return };
    let now = |&(module, functor)| m.db.visible(module, functor).map(|pred| version(m, pred));
    if twins.seen.iter().any(|(name, then)| now(name) != *then) {
        let twins = m.state::<Twins>();
        (twins.names, twins.seen) = Default::default();
    }
}

/// The goal that runs a call as compiled code, if it is time for that and the predicate has a twin.
pub fn twin_goal(m: &mut Machine, call: &Call) -> Result<Option<Cell>> {
    let (Some(gauge), Some(pred), twins) = (call.scope.gauge, call.pred, m.state::<Twins>()) else { return Ok(None) };
    twins.goals += 1;
    if twins.goals <= STEPPED_GOALS || m.occurs_check() {
        return Ok(None);
    }
    let Some(name) = twin_of(m, pred) else { return Ok(None) };
    let is_attached = COROUTINES.iter().any(|&(name, arity)| {
        let functor = Functor::new(m.heap.atoms.pinned(name), arity);
        m.db.find(Atom::USER, functor).is_some()
    });
    while let Some(pred) = m.state::<Twins>().waiting.pop() {
        m.with_scratch(|m| define(m, pred))?;
    }
    if m.state::<Twins>().has_coroutines || is_attached {
        return Ok(None);
    }
    m.add_inferences(1);
    let args = [m.heap.args(call.goal), &[gauge, Cell::count(call.scope.depth + 2)]].concat();
    let (module, goal) = (hidden_module(m), m.heap.compound(name, &args));
    Ok(Some(m.heap.qualified(module, goal)))
}

/// The name of a predicate's twin. A new one waits to be defined.
fn twin_of(m: &mut Machine, pred: PredId) -> Option<Atom> {
    if let Some(&name) = m.state::<Twins>().names.get(&pred) {
        return name;
    }
    let (it, tracer) = (&m.db[pred], m.hooks.interpret_after.map(|(name, _)| Cell::atom(name)));
    let is_plain = |cells: &[Cell]| cells.len() <= MAX_CELLS && !cells.iter().any(|&cell| Some(cell) == tracer);
    let suits = it.definition() == Definition::Static
        && kind_of(m, Some(pred)) != ModuleKind::System
        && (!it.tabled && it.meta().is_none() && it.functor.arity() + 2 <= MAX_ARGUMENTS && it.clauses().has_rules)
        && m.db.clauses(pred).all(|(_, clause)| is_plain(clause.term.cells()));
    let (key, then, twins) = ((it.module, it.functor), version(m, pred), m.state::<Twins>());
    twins.named += usize::from(suits);
    let number = twins.named;
    let name = suits.then(|| m.heap.atoms.pinned(&format!("$twin{number}")));
    let twins = m.state::<Twins>();
    twins.seen.insert(key, Some(then));
    twins.names.insert(pred, name);
    twins.waiting.extend(name.and(Some(pred)));
    name
}

fn define(m: &mut Machine, pred: PredId) -> Result<()> {
    let Some(name) = twin_of(m, pred) else { return Ok(()) };
    let (home, module) = (hidden_module(m), m.db[pred].module);
    let twins = m.state::<Twins>();
    for old in twins.defined.split_off(twins.used) {
        let clauses: Vec<_> = m.db.clauses(old).map(|(clause, _)| clause).collect();
        clauses.into_iter().for_each(|clause| _ = m.erase(clause));
    }
    let twin = m.db.intern_predicate(home, Functor::new(name, m.db[pred].functor.arity() + 2));
    m.db.define(twin, Definition::Static);
    let twins = m.state::<Twins>();
    twins.defined.push(twin);
    twins.used += 1;
    for clause in m.db.clauses(pred).map(|(_, clause)| clause.clone()).collect::<Vec<_>>() {
        let (instance, gauge, depth) = (clause.instantiate(&mut m.heap), m.heap.new_var(), m.heap.new_var());
        let head = m.heap.compound(name, &[m.heap.args(instance.head), &[gauge, depth]].concat());
        let body = Translation { gauge, depth, module, is_within: false }.body(m, instance.body)?;
        let term = m.copier.record(&mut m.heap, &[head, body], Attributes::Drop)?;
        m.db.add_clause(twin, Clause { term, source: None }, Place::Last);
    }
    Ok(())
}

/// The variables of a twin's clause, and the module of the goals that are being translated.
#[derive(Clone, Copy)]
struct Translation {
    gauge: Cell,
    depth: Cell,
    module: Atom,
    /// Whether an earlier goal has found this depth within the limit.
    is_within: bool,
}

impl Translation {
    fn body(self, m: &mut Machine, goal: Cell) -> Result<Cell> {
        let (args, own) = (m.heap.args(goal).to_vec(), m.heap.qualified(self.module, goal));
        let Some(functor) = m.heap.functor(goal).filter(|&it| it != Functor::QUALIFIED && it.name() != Atom::CALL)
        else {
            return Ok(self.stepped(m, own));
        };
        if let (Functor::AND, &[first, rest]) = (functor, &args[..]) {
            let is_call = |it: Functor| it != Functor::UNIFY && it.name() != Atom::CALL && !is_control(it);
            let is_within = self.is_within || m.heap.functor(first).is_some_and(is_call);
            let parts = [self.body(m, first)?, Translation { is_within, ..self }.body(m, rest)?];
            return Ok(all_of(m, &parts));
        } else if is_control(functor) {
            let parts = args.into_iter().map(|part| self.body(m, part)).collect::<Result<Vec<_>>>()?;
            return Ok(if parts.is_empty() { goal } else { m.heap.compound(functor.name(), &parts) });
        } else if functor == Functor::UNIFY {
            return Ok(own);
        }
        let pred = m.resolve_call(self.module, functor)?;
        let then = pred.map(|pred| version(m, pred));
        let name = m.heap.name(functor.name());
        let is_coroutine = COROUTINES.contains(&(name, functor.arity()))
            || CLEANUPS.contains(&name) && m.db.module_kind(self.module) == ModuleKind::User;
        let twins = m.state::<Twins>();
        twins.seen.insert((self.module, functor), then);
        twins.has_coroutines |= is_coroutine;
        let Some(pred) = pred else { return Ok(self.stepped(m, own)) };

        let (it, deeper) = (&m.db[pred], Translation { depth: m.heap.new_var(), is_within: false, ..self });
        let (is_plain, has_rules) = (!it.tabled && it.meta().is_none(), it.clauses().has_rules);
        let is_builtin = kind_of(m, Some(pred)) == ModuleKind::System;
        let (definition, goals) = (it.definition(), goal_arguments(m.heap.name(functor.name()), functor.arity()));
        let call = if let Some(name) = twin_of(m, pred) {
            m.heap.compound(name, &[&args[..], &[self.gauge, deeper.depth]].concat())
        } else if is_builtin
            && !goals.is_empty()
            && goals.clone().all(|at| m.heap.as_body(args[at]).ok() == Some(args[at]))
        {
            let mut args = args;
            for at in goals {
                args[at] = deeper.body(m, args[at])?;
            }
            m.heap.compound(functor.name(), &args)
        } else {
            let direct = self.measured(m, own);
            return Ok(match definition {
                Definition::Native(_) => direct,
                Definition::Static if is_plain && (is_builtin || !has_rules) => direct,
                Definition::Dynamic if is_plain => {
                    let test = [m.heap.build("$has_rules", &[Cell::count(pred.0 as usize)]), self.stepped(m, own)];
                    let branches = [m.heap.build("->", &test), direct];
                    m.heap.build(";", &branches)
                }
                _ => self.stepped(m, own),
            });
        };
        let sum = [deeper.depth, m.heap.build("+", &[self.depth, Cell::int(1)])];
        let first = [m.heap.build("$spend", &[Cell::int(1)]), m.heap.build("is", &sum)];
        let call = all_of(m, &[first[0], first[1], call]);
        Ok(self.measured(m, call))
    }

    /// `Gauge = gauge(Limit, Reached), ( Depth > Reached -> '$reach'(Gauge, Depth) ; true ), Depth =< Limit`
    fn measured(self, m: &mut Machine, goal: Cell) -> Cell {
        let (heap, Translation { gauge, depth, is_within, .. }) = (&mut m.heap, self);
        let [limit, reached] = [heap.new_var(), heap.new_var()];
        let note = [heap.build(">", &[depth, reached]), heap.build("$reach", &[gauge, depth])];
        let branches = [heap.build("->", &note), Cell::TRUE];
        let parts = [gauge, heap.build("gauge", &[limit, reached])];
        let goals = [heap.build("=", &parts), heap.build(";", &branches), heap.build("=<", &[depth, limit]), goal];
        // The gauge starts again after each answer, so even a depth that is within the limit is noted.
        all_of(m, &if is_within { vec![goals[0], goals[1], goal] } else { goals.to_vec() })
    }

    fn stepped(self, m: &mut Machine, goal: Cell) -> Cell {
        m.heap.build("$step_at_depth", &[goal, self.depth])
    }
}

/// Which arguments are goals, for the built-ins that the compiler takes apart.
fn goal_arguments(name: &str, arity: usize) -> std::ops::Range<usize> {
    match (name, arity) {
        ("once" | "ignore" | "not", 1) | ("forall", 2) => 0..arity,
        ("findall", 3) => 1..2,
        _ => 0..0,
    }
}

fn all_of(m: &mut Machine, goals: &[Cell]) -> Cell {
    goals.iter().copied().rev().reduce(|rest, first| m.heap.compound(Atom::COMMA, &[first, rest])).unwrap_or(Cell::TRUE)
}
