//! element/3 and tuples_in/2. Both keep exactly the values that some entry supports.

use super::linear::shifted;
use crate::clpfd::bound::Interval;
use crate::clpfd::store::{Propagator, Status, Step, Store};
use crate::clpfd::sum::TRUE;
use crate::clpfd::variable::{Var, int};
use crate::term::Cell;

/// The values of a variable that have been found to be possible.
struct Support {
    var: Var,
    /// If the variable's values are held as bits, those, and the ones among them that have been found.
    bits: Option<(u64, u64)>,
    intervals: Vec<Interval>,
}

impl Support {
    fn new(s: &mut Store, term: Cell) -> Step<Support> {
        let var = s.var(term)?;
        Ok(Support { var, bits: s.bits(var).map(|all| (all, 0)), intervals: Vec::new() })
    }

    #[inline(always)]
    fn allows(&self, s: &Store, value: Cell) -> bool {
        match (self.bits, value.as_int()) {
            (Some((all, _)), Some(value)) => {
                ((value - self.var.min) as u64) < 64 && all >> (value - self.var.min) & 1 != 0
            }
            _ => s.contains(self.var, value),
        }
    }

    /// Adds an integer that the variable can take.
    #[inline]
    fn add(&mut self, s: &Store, value: Cell) {
        match &mut self.bits {
            Some((_, found)) => *found |= 1 << (int(value) - self.var.min),
            None => self.intervals.extend(s.value(value).map(Interval::point)),
        }
    }

    /// Adds the values that the variable has in common with another, and tells whether there are any.
    fn add_common(&mut self, s: &Store, other: Var) -> bool {
        if let (Some((all, found)), Some(others)) = (&mut self.bits, s.bits(other)) {
            let common = *all & shifted(others, other.min - self.var.min);
            *found |= common;
            return common != 0;
        }
        let common = s.domain(self.var).intersection(&s.domain(other));
        match self.bits {
            Some(_) => common.values().for_each(|value| self.add(s, Cell::int(value.saturated()))),
            None => self.intervals.extend_from_slice(common.intervals()),
        }
        !common.is_empty()
    }

    /// Takes the other values from the variable, which may have been narrowed since this was begun.
    fn enforce(self, s: &mut Store) -> Step {
        match self.bits {
            Some((all, found)) if all == found => Ok(()),
            Some((_, found)) => {
                s.var(self.var.cell).and_then(|now| s.keep_bits(now, found >> (now.min - self.var.min)))
            }
            None => s.intersect(self.var.cell, &self.intervals.into_iter().collect()),
        }
    }
}

pub fn element(s: &mut Store, p: Propagator) -> Step<Status> {
    let [index, value] = s.args(p);
    let (mut indices, mut values) = (Support::new(s, index)?, Support::new(s, value)?);
    let (index, length) = (indices.var, s.arity(p) as i64 - 2);
    s.require(index.min >= 1 && index.max <= length)?;
    if index.is_fixed() {
        return s.equate(value, s.arg(p, 1 + index.min as usize)).map(|()| Status::Entailed);
    }
    s.spend((index.max - index.min) as u64 / 8)?;
    let mut is_table = true;
    for position in index.min..=index.max {
        if !indices.allows(s, Cell::int(position)) {
            continue;
        }
        let entry = s.var(s.arg(p, 1 + position as usize))?;
        is_table &= entry.is_fixed();
        if entry.is_fixed() && values.allows(s, entry.cell) {
            values.add(s, entry.cell);
        } else if entry.is_fixed() || !values.add_common(s, entry) {
            continue;
        }
        indices.add(s, Cell::int(position));
    }
    indices.enforce(s)?;
    values.enforce(s)?;
    Ok(match s.m.heap.deref(value).is_var() {
        _ if !is_table || index.cell == value => Status::Waiting,
        true => Status::Stable,
        false => Status::Entailed,
    })
}

/// Simple tabular reduction: a row that no longer fits is swapped behind the others, and only their count is trailed.
pub fn table(s: &mut Store, p: Propagator) -> Step<Status> {
    let [cells, rows, count] = s.args(p);
    let (cells, rows, before) = (cells.index() + 1, rows.index() + 1, int(count) as usize);
    let terms = s.args_from(p, 3);
    let mut columns = Vec::with_capacity(terms.len());
    for &term in &terms {
        columns.push(Support::new(s, term)?);
    }
    // The columns that hold a variable which an earlier one holds too, each with that one.
    let first_of = |column: usize| columns.iter().position(|it| it.var.cell == columns[column].var.cell);
    let twins: Vec<(usize, usize)> = (0..columns.len())
        .filter(|&column| !columns[column].var.is_fixed())
        .filter_map(|column| Some((column, first_of(column).filter(|&first| first != column)?)))
        .collect();
    s.spend(before as u64 / 4)?;
    let (mut live, mut next) = (before, 0);
    while next < live {
        let start = cells + int(s.m.heap.cells[rows + next]) as usize;
        let row = &s.m.heap.cells[start..start + columns.len()];
        if columns.iter().zip(row).all(|(column, &value)| column.allows(s, value))
            && twins.iter().all(|&(a, b)| s.value(row[a]) == s.value(row[b]))
        {
            columns.iter_mut().zip(row).for_each(|(column, &value)| column.add(s, value));
            next += 1;
        } else {
            live -= 1;
            s.m.heap.cells.swap(rows + next, rows + live);
        }
    }
    s.require(live > 0)?;
    if live < before {
        s.m.assign(p.place(2), Cell::count(live));
    }
    columns.into_iter().try_for_each(|column| column.enforce(s))?;
    let open = terms.iter().filter(|&&term| s.m.heap.deref(term).is_var()).count();
    Ok(if open <= 1 { Status::Entailed } else { Status::Stable })
}

pub fn table_if(s: &mut Store, p: Propagator) -> Step<Status> {
    let [truth, tuples, rows] = s.args(p);
    if truth == TRUE {
        s.post_tuples(tuples, rows)?;
    }
    Ok(Status::entailed_if(!truth.is_var()))
}
