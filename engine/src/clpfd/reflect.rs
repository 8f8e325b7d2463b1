//! Telling a program about its variables: their domains, and the goals that would constrain others alike.

use super::bound::{Bound, Interval};
use super::domain::Domain;
use super::origin;
use super::store::{Step, Store};
use super::variable::{self, HIDDEN, SHOWN, domain_in, is_marked, record_of};
use crate::database::ModuleKind;
use crate::machine::Machine;
use crate::source::library;
use crate::syntax::Operators;
use crate::term::{Atom, Cell, Error, Heap, Result};

/// The domain of a dereferenced term. Unlike the store, this gives a plain variable no attribute.
pub fn domain_of(heap: &Heap, term: Cell) -> Result<Domain> {
    match (record_of(heap, term), Bound::of(heap, term)) {
        (Some(record), _) => Ok(domain_in(heap, record)),
        (_, Some(value)) => Ok(Interval::point(value).into()),
        _ if term.is_var() => Ok(Interval::ALL.into()),
        _ => Err(Error::wrong_type("integer", term)),
    }
}

pub fn domain(m: &mut Machine, [term, domain]: [Cell; 2]) -> Result<bool> {
    let found = domain_of(&m.heap, term)?.to_term(&mut m.heap);
    Ok(m.unify(domain, found))
}

pub fn degree(m: &mut Machine, [term, count]: [Cell; 2]) -> Result<bool> {
    domain_of(&m.heap, term)?;
    let degree = record_of(&m.heap, term).map_or(0, |record| variable::degree(&m.heap, record));
    Ok(m.unify(count, Cell::int(degree)))
}

pub fn set(m: &mut Machine, [domain, set]: [Cell; 2]) -> Result<bool> {
    let simplest = Domain::read(&m.heap, domain)?.to_term(&mut m.heap);
    Ok(m.unify(set, simplest))
}

pub fn measure(m: &mut Machine, [domain, min, max, size]: [Cell; 4]) -> Result<bool> {
    let domain = Domain::read(&m.heap, domain)?;
    let hull = domain.hull();
    Ok([(min, hull.min), (max, hull.max), (size, domain.size())].into_iter().all(|(result, value)| {
        let value = value.to_term(&mut m.heap);
        m.unify(result, value)
    }))
}

/// The operators of `user` with the library's own, if it has been loaded. Residual goals are written with those.
pub fn operators(m: &mut Machine) -> Option<Operators> {
    let mut table = (m.db.module_kind(Atom::CLPFD) == ModuleKind::System).then(|| Operators::clone(&m.operators))?;
    for name in ["clpfd_bounds", "clpfd"] {
        library::exported_operators(m, name).ok()?.iter().for_each(|operator| operator.apply_to(&mut table));
    }
    Some(table)
}

pub fn goals(m: &mut Machine, [variable, goals, tail]: [Cell; 3]) -> Result<bool> {
    let mut found = Vec::new();
    if let Some(record) = record_of(&m.heap, variable) {
        Store::update(m, Cell::NIL, |store| store.add_goals(variable, record, &mut found))?;
    }
    let list = m.heap.list_with_tail(found.into_iter(), tail);
    Ok(m.unify(goals, list))
}

impl Store<'_> {
    fn add_goals(&mut self, variable: Cell, record: usize, goals: &mut Vec<Cell>) -> Step {
        let propagators = self.constraints_on(record)?;
        // `X in inf..sup` says that X is an integer, which any other constraint says too.
        if propagators.is_empty() || domain_in(&self.m.heap, record).intervals() != [Interval::ALL] {
            self.add_domain(variable, goals)?;
        }
        for propagator in propagators {
            let origin = propagator.origin(&self.m.heap);
            if !self.defines_hidden_truth(propagator) && origin::mark_shown(self.m, origin) {
                let goal = origin::goal(&self.m.heap, origin);
                // This one cannot be posted until its variables have their domains.
                if self.m.heap.functor(goal).is_some_and(|functor| self.m.heap.name(functor.name()) == "cumulative") {
                    self.m.heap.variables(goal).into_iter().try_for_each(|term| self.add_domain(term, goals))?;
                }
                goals.push(goal);
            }
        }
        Ok(())
    }

    /// Adds a variable's domain, unless that has been done. copy_term/3 undoes the mark that says so.
    fn add_domain(&mut self, variable: Cell, goals: &mut Vec<Cell>) -> Step {
        let heap = &mut self.m.heap;
        let Some(record) = record_of(heap, variable).filter(|&record| !is_marked(heap, record, HIDDEN | SHOWN)) else {
            return Ok(());
        };
        let domain = domain_in(heap, record).to_term(heap);
        goals.push(heap.build("in", &[variable, domain]));
        self.mark(variable, SHOWN)
    }
}
