//! Narrowing a domain, and waking those who wait for that.
//!
//! Bits are narrowed in a word, and other small domains in the cells of their ends. The rest go by way of a `Domain`.
//! What takes a `Var` needs one that has not been changed since it was looked at.

use super::bound::{Bound, Interval};
use super::domain::Domain;
use super::store::{Event, Failed, Step, Store};
use super::variable::{Var, WIDTH, int, pack_domain, plain_interval, span};
use crate::term::{Atom, Cell};

impl Store<'_> {
    /// Keeps the values from `min` to `max` of a term whose bounds are small.
    #[inline]
    pub fn narrow(&mut self, term: Cell, min: i64, max: i64) -> Step {
        let var = self.var(term)?;
        let (min, max) = (min.max(var.min), max.min(var.max));
        if min > max {
            return Err(Failed);
        }
        if min == var.min && max == var.max {
            return Ok(());
        }
        if let Some(bits) = self.bits(var) {
            return self.set_bits(var, bits & span(min - var.min, max - var.min));
        }
        self.edit_ends(var, |low, high, ends| {
            if low <= max && min <= high {
                ends.extend([low.max(min), high.min(max)].map(Cell::int));
            }
        })
    }

    /// Keeps the values of a term that lie in an interval.
    #[inline]
    pub fn restrict(&mut self, term: Cell, interval: &Interval) -> Step {
        let var = self.var(term)?;
        if var.is_small() {
            return self.narrow(var.cell, interval.min.saturated(), interval.max.saturated());
        }
        let old = self.bounds(var);
        let new = old.meet(interval);
        match (new == old, self.is_plain_interval(var)) {
            (true, _) => Ok(()),
            (false, true) => self.require(!new.is_empty()).and_then(|()| self.set_intervals(var, &old, &[new])),
            (false, false) => self.intersect(term, &new.into()),
        }
    }

    /// Keeps the values of a term that are in a domain.
    pub fn intersect(&mut self, term: Cell, domain: &Domain) -> Step {
        let var = self.var(term)?;
        if let Some(bits) = self.bits(var) {
            let parts =
                domain.intervals().iter().map(|it| (it.min.saturated().max(var.min), it.max.saturated().min(var.max)));
            let kept: u64 =
                parts.filter(|(min, max)| min <= max).map(|(min, max)| span(min - var.min, max - var.min)).sum();
            return self.keep_bits(var, bits & kept);
        }
        if let [interval] = domain.intervals()
            && (var.is_small() || self.is_plain_interval(var))
        {
            return self.restrict(term, interval);
        }
        let old = self.domain(var);
        let new = old.intersection(domain);
        if new == old { Ok(()) } else { self.set_intervals(var, &old.hull(), new.intervals()) }
    }

    /// Takes the value of a dereferenced integer from a term's domain.
    #[inline(always)]
    pub fn remove(&mut self, term: Cell, value: Cell) -> Step {
        let var = self.var(term)?;
        match (value.as_int(), self.bits(var)) {
            (Some(value), Some(bits)) => {
                let position = (value - var.min) as u64;
                if position < 64 && bits >> position & 1 != 0 {
                    self.set_bits(var, bits ^ 1 << position)
                } else {
                    Ok(())
                }
            }
            _ => self.remove_from_intervals(var, value),
        }
    }

    #[inline(never)]
    fn remove_from_intervals(&mut self, var: Var, value: Cell) -> Step {
        match self.value(value).filter(|_| self.contains(var, value)) {
            None => Ok(()),
            Some(Bound::Int(value)) if var.is_small() => self.edit_ends(var, |low, high, ends| {
                if low < value {
                    ends.extend([low, high.min(value - 1)].map(Cell::int));
                }
                if value < high {
                    ends.extend([low.max(value + 1), high].map(Cell::int));
                }
            }),
            Some(value) => self.intersect(var.cell, &Domain::from(Interval::point(value)).complement()),
        }
    }

    /// Gives a term the value of a dereferenced integer.
    #[inline]
    pub fn fix(&mut self, term: Cell, value: Cell) -> Step {
        let var = self.var(term)?;
        if !self.contains(var, value) {
            return Err(Failed);
        }
        if !var.is_fixed() {
            self.bind(var, value);
        }
        Ok(())
    }

    /// Keeps those values of a variable that is held as bits whose bits are given.
    #[inline]
    pub fn keep_bits(&mut self, var: Var, kept: u64) -> Step {
        let bits = self.bits(var).unwrap_or(0);
        if bits & !kept == 0 { Ok(()) } else { self.set_bits(var, bits & kept) }
    }

    /// Replaces a variable's values by fewer, given as bits from its `min` up.
    #[inline(never)]
    fn set_bits(&mut self, var: Var, bits: u64) -> Step {
        if bits == 0 {
            return Err(Failed);
        }
        let (low, high) = (bits.trailing_zeros(), bits.ilog2());
        let (min, max) = (var.min + i64::from(low), var.min + i64::from(high));
        if min == max {
            self.bind(var, Cell::int(min));
        } else {
            self.write(var, min, max, Cell::from_bits(bits >> low << 3));
            self.wake(var.record, if min == var.min && max == var.max { Event::Any } else { Event::Bounds });
        }
        Ok(())
    }

    /// Replaces each interval of a small variable by what `edit` makes of it, which leaves out some value.
    fn edit_ends(&mut self, var: Var, edit: impl Fn(i64, i64, &mut Vec<Cell>)) -> Step {
        let mut ends = std::mem::take(&mut self.work.ends);
        ends.clear();
        self.ends(var).chunks_exact(2).for_each(|pair| edit(int(pair[0]), int(pair[1]), &mut ends));
        let result = self.set_ends(var, &ends);
        self.work.ends = ends;
        result
    }

    /// Replaces a variable's values by fewer, given as the small ends of their intervals.
    fn set_ends(&mut self, var: Var, ends: &[Cell]) -> Step {
        let &[first, .., last] = ends else { return Err(Failed) };
        let (min, max) = (int(first), int(last));
        if min == max {
            self.bind(var, first);
            return Ok(());
        }
        let set = match ends.len() {
            _ if max - min < WIDTH => {
                let bits: u64 = ends.chunks_exact(2).map(|pair| span(int(pair[0]) - min, int(pair[1]) - min)).sum();
                Cell::from_bits(bits << 3)
            }
            2 => Cell::NIL,
            _ => self.m.heap.compound(Atom::MINUS, ends),
        };
        self.write(var, min, max, set);
        self.wake(var.record, if min == var.min && max == var.max { Event::Any } else { Event::Bounds });
        Ok(())
    }

    /// Replaces a variable's values, which have the bounds `old`, by fewer.
    fn set_intervals(&mut self, var: Var, old: &Interval, intervals: &[Interval]) -> Step {
        let (first, last) = intervals.first().zip(intervals.last()).ok_or(Failed)?;
        let hull = Interval::new(first.min.clone(), last.max.clone());
        let new = Var::rounded(var.cell, hull.min.saturated(), hull.max.saturated(), 0);
        if new.is_small() {
            let ends = intervals.iter().flat_map(|part| [&part.min, &part.max]);
            return self.set_ends(var, &ends.map(|end| Cell::int(end.saturated())).collect::<Vec<_>>());
        }
        if hull.min == hull.max {
            let value = hull.min.to_term(&mut self.m.heap);
            self.bind(var, value);
            return Ok(());
        }
        let has_small_ends = hull == plain_interval(new.min, new.max);
        let is_plain = has_small_ends && intervals.len() == 1;
        let set = if is_plain { Cell::NIL } else { pack_domain(&mut self.m.heap, intervals) };
        let record = self.write(var, new.min, new.max, set);
        let is_creeping = self.is_propagating() && !(hull.min.is_finite() && hull.max.is_finite());
        // Big bounds may be growing by whole powers, so they get fewer turns.
        if !is_creeping || self.may_creep(record, if has_small_ends { 1 } else { 3 }) {
            self.wake(record, if hull == *old { Event::Any } else { Event::Bounds });
        }
        Ok(())
    }
}
