//! all_different/1, all_distinct/1 and circuit/1.

use super::graph::{Assignment, Graph};
use crate::clpfd::bound::Bound;
use crate::clpfd::domain::Domain;
use crate::clpfd::store::{Failed, Propagator, Status, Step, Store};
use crate::clpfd::variable::{Var, int, ones};
use crate::term::Cell;

pub fn different(s: &mut Store, p: Propagator) -> Step<Status> {
    let (all, own) = (s.arg(p, 1), int(s.arg(p, 0)) as usize);
    let (first, count) = (all.index() + 1, s.m.heap.args(all).len());
    let var = s.var(s.m.heap.cells[first + own])?;
    s.spend(count as u64 / 16)?;
    let mut equal = 0;
    for place in first..first + count {
        let other = s.m.heap.deref(s.m.heap.cells[place]);
        if other == var.cell {
            equal += 1;
        } else if other.as_int().is_none() && var.is_fixed() {
            s.remove(other, var.cell)?;
        }
    }
    s.require(equal == 1).map(|()| Status::Stable)
}

/// Régin's filtering by matching. The values of fixed variables have been taken from the others by `different`.
pub fn distinct(s: &mut Store, p: Propagator) -> Step<Status> {
    let (mut open, mut min, mut max) = (Vec::with_capacity(s.arity(p)), i64::MAX, i64::MIN);
    for position in 0..s.arity(p) {
        let var = s.var(s.arg(p, position))?;
        if !var.is_fixed() {
            (min, max) = (min.min(var.min), max.max(var.max));
            open.push(var);
        }
    }
    s.spend(open.len() as u64)?;
    if open.len() < 2 {
        return Ok(Status::Entailed);
    }
    if max - min < 64 && open.iter().all(Var::is_small) {
        match_bits(s, &open, min)?;
    } else {
        match_values(s, &open)?;
    }
    Ok(Status::Stable)
}

/// The same as `Assignment` does, with each set of values in one word.
fn match_bits(s: &mut Store, open: &[Var], base: i64) -> Step {
    // For each value that is taken, the domain of the variable that holds it, and that variable.
    let (mut reach, mut holder, mut taken) = ([0_u64; 64], [0_u8; 64], 0);
    s.require(open.len() <= 64)?;
    for (number, &var) in open.iter().enumerate() {
        let domain = s.bits_from(var, base);
        s.require(place(domain, number as u8, &mut reach, &mut holder, &mut taken, &mut 0))?;
    }
    // Warshall's closure: the values that can be reached by a chain of moves.
    let domains = reach;
    for via in ones(taken) {
        let further = reach[via];
        ones(taken).for_each(|value| reach[value] |= further * (reach[value] >> via & 1));
    }
    let vital = ones(taken).fold(0, |vital, value| vital | u64::from(reach[value] & !taken == 0) << value);
    for own in ones(taken) {
        // The holder of a vital value can make room only by a chain of moves that ends at this variable's own value.
        for value in ones(domains[own] & vital).filter(|&value| reach[value] >> own & 1 == 0) {
            s.remove(open[usize::from(holder[own])].cell, Cell::int(base + value as i64))?;
        }
    }
    Ok(())
}

/// Finds a value for a variable, moving others aside. The recursion is at most 64 deep.
fn place(
    domain: u64,
    number: u8,
    domains: &mut [u64; 64],
    holder: &mut [u8; 64],
    taken: &mut u64,
    tried: &mut u64,
) -> bool {
    let value = ones(domain & !*taken).next().or_else(|| {
        let untried = domain & !*tried;
        *tried |= untried;
        ones(untried).find(|&value| place(domains[value], holder[value], domains, holder, taken, tried))
    });
    let Some(value) = value else { return false };
    (domains[value], holder[value]) = (domain, number);
    *taken |= 1 << value;
    true
}

fn match_values(s: &mut Store, open: &[Var]) -> Step {
    // A variable with a value for each of the others to spare can be in nobody's way.
    let (tight, loose): (Vec<Var>, Vec<Var>) = open.iter().partition(|&&var| s.size(var) < open.len() as u64);
    let domains: Vec<_> = tight.iter().map(|&var| s.domain(var)).collect();
    let all: Domain = domains.iter().flat_map(|it| it.intervals()).cloned().collect();
    let values: Vec<Bound> = all.values().collect();
    let mut choices = Graph::default();
    for domain in &domains {
        let position = |end: &Bound| values.partition_point(|value| value < end);
        choices.add_node(domain.intervals().iter().flat_map(|part| position(&part.min)..position(&part.max) + 1));
    }
    s.spend(choices.edges() as u64)?;
    let assignment = Assignment::find(&choices, &vec![0..=1; values.len()]).ok_or(Failed)?;
    let mut remove = |var: &Var, value: usize| {
        let value = values[value].to_term(&mut s.m.heap);
        s.remove(var.cell, value)
    };
    for (number, var) in tight.iter().enumerate() {
        choices
            .targets(number)
            .iter()
            .filter(|&&it| !assignment.allows(number, it))
            .try_for_each(|&it| remove(var, it))?;
    }
    assignment.vital().try_for_each(|value| loose.iter().try_for_each(|var| remove(var, value)))
}

pub fn connected(s: &mut Store, p: Propagator) -> Step<Status> {
    let (mut graph, mut is_fixed, nodes) = (Graph::default(), true, s.arity(p));
    for position in 0..nodes {
        let var = s.var(s.arg(p, position))?;
        // A variable may have been bound to anything by a unification whose hook has yet to run.
        s.require(var.min >= 1 && var.max <= nodes as i64)?;
        is_fixed &= var.is_fixed();
        match s.bits(var) {
            Some(bits) => graph.add_node(ones(bits).map(|bit| bit + var.min as usize - 1)),
            None => graph.add_node(s.domain(var).values().map(|value| value.saturated() as usize - 1)),
        }
    }
    s.spend(graph.edges() as u64)?;
    s.require(graph.components().windows(2).all(|pair| pair[0] == pair[1]))?;
    Ok(Status::entailed_if(is_fixed))
}
