//! The clause of a goal that compiled code has handed over, so that its ports have their place and their names.
//!
//! The machine knows which goal of which clause is running. Matching that goal, as it is written, with the goal as it is
//! now gives the values of the clause's variables that can be seen in it.

use super::frame::{Call, Instance, Scope};
use super::stepper;
use crate::database::{GoalRef, ModuleKind};
use crate::machine::{Location, Machine};
use crate::term::{Atom, Cell, Functor, Heap};

/// The scope of a goal if compiled code called it, given the one that the stepper was last in.
pub fn compiled_scope(m: &mut Machine, module: Atom, goal: Cell, outer: Scope) -> Option<Scope> {
    let (functor, place) = (m.heap.functor(goal)?, stepper::place(m));
    let running = if place == Cell::NIL { None } else { Some(Call::load(m, place).ok().filter(|it| it.id == 0)?) };
    let Location { pred, clause, goal: site } = m.blame_call(m.db.find(module, functor)?)?;
    // Under a built-in or the library, any other goal that is found may be one from outside the stepper.
    if running.is_some_and(|it| it.kind(m) != ModuleKind::User) && clause.functor(site) != Some(functor) {
        return None;
    }
    let start = |it: &crate::database::Clause| it.source.as_ref().map(|source| (source.file, source.offset));
    let (stored, _) = m.db.clauses(pred).find(|(_, it)| start(it).is_some() && start(it) == start(&clause))?;
    let instance = Instance(m.instance_term(stored));
    let (first, heap) = (instance.first_cell(), &mut m.heap);
    let part = |heap: &Heap, part: GoalRef| heap.cells[first + part.0];

    let mut inside = vec![site];
    let written = std::iter::from_fn(|| inside.pop().inspect(|&it| inside.extend(clause.arguments(it).rev())));
    let named = written.take(clause.term.cells().len()).find(|&it| clause.functor(it) == Some(functor));
    let closure = clause.functor(site).filter(|it| it.name() == Atom::CALL).map(|_| (site, 1));
    if let Some((written, skipped)) = named.filter(|_| functor.arity() > 0).map(|it| (it, 0)).or(closure) {
        for (own, given) in
            clause.arguments(written).skip(skipped).rev().zip(heap.args(goal).to_vec().into_iter().rev())
        {
            fill_in(heap, first, part(heap, own), given);
        }
    }
    // An earlier `Board = [A, B, C]` names the variables inside Board.
    let earlier: Vec<GoalRef> = clause.goals().take(clause.goals().position(|it| it == site).unwrap_or(0)).collect();
    for &unification in earlier.iter().rev().filter(|&&it| clause.functor(it) == Some(Functor::UNIFY)) {
        let [left, right] = heap.unpack(part(heap, unification), Atom::EQUALS)?;
        fill_in(heap, first, right, left);
    }
    Some(Scope { clause: Some(instance), site: Some(part(heap, site)), caller: None, in_library: false, ..outer })
}

/// Gives the variables of a new term, whose cells start at `first`, the values that they have in an old one.
fn fill_in(heap: &mut Heap, first: usize, new: Cell, old: Cell) {
    let mut pairs = vec![(new, old)];
    for _ in first..heap.top() {
        let Some((new, old)) = pairs.pop().map(|(new, old)| (heap.deref(new), heap.deref(old))) else { break };
        if !new.is_pointer() || new.index() < first || old.is_pointer() && old.index() >= first {
        } else if new.is_var() {
            heap.cells[new.index()] = old;
        } else if heap.functor(new) == heap.functor(old) {
            pairs.extend(heap.args(new).iter().copied().zip(heap.args(old).iter().copied()));
        }
    }
}
