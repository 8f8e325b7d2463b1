//! global_cardinality/2 and nvalue/2.

use super::graph::{Assignment, Graph};
use crate::clpfd::bound::{Bound, Interval};
use crate::clpfd::domain::Domain;
use crate::clpfd::store::{Failed, Propagator, Status, Step, Store};
use crate::clpfd::variable::int;
use crate::term::Cell;

/// A key's count lies between the variables that have it and those that may.
pub fn cardinality(s: &mut Store, p: Propagator) -> Step<Status> {
    let (by_flow, length, args) = (s.arg(p, 0) == Cell::TRUE, int(s.arg(p, 1)) as usize, s.args_from(p, 2));
    let (keys, counts, terms) = (&args[..length], &args[length..2 * length], &args[2 * length..]);
    let (mut choices, mut open) = (Graph::default(), Vec::new());
    let [mut sure, mut possible] = [0; 2].map(|none| vec![none; length]);
    for &term in terms {
        let var = s.var(term)?;
        let mut own = (0..length).filter(|&key| s.contains(var, keys[key]));
        if var.is_fixed() {
            sure[own.next().ok_or(Failed)?] += 1;
        } else {
            choices.add_node(own.inspect(|&key| possible[key] += 1));
            open.push(var.cell);
        }
    }
    s.spend((terms.len() * length / 8) as u64)?;
    // How many of the open variables each key needs and allows.
    let mut uses = Vec::with_capacity(length);
    for key in 0..length {
        s.restrict(counts[key], &Interval::new(Bound::Int(sure[key]), Bound::Int(sure[key] + possible[key])))?;
        let count = s.var(counts[key])?;
        uses.push((count.min - sure[key]) as usize..=(count.max - sure[key]) as usize);
    }
    let assignment = if by_flow { Some(Assignment::find(&choices, &uses).ok_or(Failed)?) } else { None };
    for (number, &term) in open.iter().enumerate() {
        for &key in choices.targets(number) {
            if *uses[key].end() == 0 || assignment.as_ref().is_some_and(|it| !it.allows(number, key)) {
                s.remove(term, keys[key])?;
            } else if *uses[key].start() == possible[key] as usize {
                s.fix(term, keys[key])?;
            }
        }
    }
    Ok(Status::entailed_if(open.is_empty()))
}

/// There are at least as many values as are used already, and at most one more for each variable that can find one.
pub fn value_count(s: &mut Store, p: Propagator) -> Step<Status> {
    let (count, terms) = (s.arg(p, 0), s.args_from(p, 1));
    s.spend(terms.len() as u64)?;
    let used: Domain = terms.iter().filter_map(|&term| s.value(term)).map(Interval::point).collect();
    let (unused, mut open, mut offered) = (used.complement(), Vec::new(), Vec::new());
    let mut must_add = false;
    for &term in &terms {
        let domain = s.domain_of(term)?;
        let fresh = domain.intersection(&unused);
        if !fresh.is_empty() {
            must_add |= fresh == domain;
            offered.extend_from_slice(fresh.intervals());
            open.push(term);
        }
    }
    let (least, all_new) = (used.size(), Bound::Int(open.len() as i64));
    let most = &least + (&all_new).min(&offered.into_iter().collect::<Domain>().size());
    s.restrict(count, &Interval::new(&least + &Bound::Int(must_add.into()), most))?;
    let wanted = s.bounds_of(count)?;
    if wanted.max == least {
        open.iter().try_for_each(|&term| s.intersect(term, &used))?;
    } else if wanted.min == &least + &all_new {
        open.iter().try_for_each(|&term| s.intersect(term, &unused))?;
    }
    Ok(Status::entailed_if(open.is_empty()))
}
