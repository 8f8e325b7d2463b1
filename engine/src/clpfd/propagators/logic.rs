//! Truth values and orders.

use crate::clpfd::bound::Interval;
use crate::clpfd::store::{Failed, Propagator, Status, Step, Store};
use crate::clpfd::sum::{FALSE, TRUE};
use crate::clpfd::variable::{int, unpack_domain};
use crate::term::{Atom, Cell};

pub fn is(s: &mut Store, p: Propagator) -> Step<Status> {
    let [truth, x, value, sense] = s.args(p);
    let (truth, var) = (s.var(truth)?, s.var(x)?);
    if !s.contains(var, value) {
        s.decide(truth.cell, sense == FALSE)?;
    } else if var.is_fixed() {
        s.decide(truth.cell, sense == TRUE)?;
    } else if truth.cell == sense {
        s.fix(x, value)?;
    } else if truth.is_fixed() {
        s.remove(x, value)?;
    } else {
        return Ok(Status::Stable);
    }
    Ok(Status::Entailed)
}

pub fn member(s: &mut Store, p: Propagator) -> Step<Status> {
    let [truth, x, domain] = s.args(p);
    let domain = unpack_domain(&s.m.heap, domain);
    if s.var(truth)?.is_fixed() {
        return s.post_membership(x, &domain, truth).map(|()| Status::Entailed);
    }
    let values = s.domain_of(x)?;
    let inside = values.intersection(&domain);
    if inside.is_empty() || inside == values {
        return s.decide(truth, inside == values).map(|()| Status::Entailed);
    }
    Ok(Status::Stable)
}

/// Keeps the values that occur in some row of the truth table that is still possible.
pub fn gate(s: &mut Store, p: Propagator) -> Step<Status> {
    let [truth, a, b, table] = s.args(p);
    // The rows, as bits of the table, in which each term is true.
    let columns = [(truth, int(table)), (a, 0b1100), (b, 0b1010)];
    let mut rows = 0b1111;
    for (term, column) in columns {
        rows &= match s.var(term)?.cell {
            TRUE => column,
            FALSE => !column,
            _ => 0b1111,
        };
    }
    s.require(rows != 0)?;
    let mut open = 0;
    for (term, column) in columns {
        if rows & column == 0 || rows & !column == 0 {
            s.decide(term, rows & column != 0)?;
        } else {
            open += 1;
        }
    }
    Ok(Status::entailed_if(rows.count_ones() == 1 << open))
}

pub fn compare(s: &mut Store, p: Propagator) -> Step<Status> {
    let [order, x, y] = s.args(p);
    let (a, b) = (s.bounds_of(x)?, s.bounds_of(y)?);
    let name = match () {
        // Binding the order has posted the comparison itself.
        _ if !order.is_var() => return Ok(Status::Entailed),
        _ if a.max < b.min => Atom::LESS,
        _ if a.min > b.max => Atom::GREATER,
        _ if x == y || !x.is_var() && !y.is_var() => Atom::EQUALS,
        _ => return Ok(Status::Stable),
    };
    s.m.unify(order, name.into());
    Ok(Status::Entailed)
}

/// The first pair that is not known to be equal must be in order.
pub fn lexical(s: &mut Store, p: Propagator) -> Step<Status> {
    let length = int(s.arg(p, 0)) as usize;
    let other_length = s.arity(p) - 1 - length;
    for position in 1..=length.min(other_length) {
        let [x, y]: [Cell; 2] = [position, length + position].map(|it| s.m.heap.deref(s.arg(p, it)));
        let (a, b) = (s.bounds_of(x)?, s.bounds_of(y)?);
        if a.max < b.min {
            return Ok(Status::Entailed);
        }
        if x != y && (x.is_var() || a != b) {
            s.restrict(x, &Interval::at_most(b.max))?;
            return s.restrict(y, &Interval::at_least(a.min)).map(|()| Status::Waiting);
        }
    }
    if length == other_length { Ok(Status::Entailed) } else { Err(Failed) }
}
