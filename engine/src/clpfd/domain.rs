//! Sets of integers, off the heap, and their form as terms: `1..3 \/ 5 \/ 9..sup`.

use super::bound::{Bound, Interval, ONE, ZERO};
use crate::term::{Atom, Cell, Error, Heap, Result};

/// How deeply complements may nest in a domain that is read.
const MAX_COMPLEMENTS: usize = 200;

/// Intervals in ascending order, none of them empty, with a gap between each and the next.
#[derive(Clone, PartialEq, Eq, Default, Debug)]
pub struct Domain(Vec<Interval>);

/// The union of any intervals.
impl FromIterator<Interval> for Domain {
    fn from_iter<I: IntoIterator<Item = Interval>>(intervals: I) -> Domain {
        let mut parts: Vec<Interval> = intervals.into_iter().collect();
        parts.retain(|part| !part.is_empty());
        parts.sort_unstable();
        parts.dedup_by(|next, last| {
            let touches = next.min <= &last.max + &ONE;
            if touches && next.max > last.max {
                last.max = next.max.clone();
            }
            touches
        });
        Domain(parts)
    }
}

impl From<Interval> for Domain {
    fn from(interval: Interval) -> Domain {
        Domain(if interval.is_empty() { Vec::new() } else { vec![interval] })
    }
}

impl Domain {
    /// A domain of intervals that are already in order and apart.
    pub fn from_sorted(intervals: Vec<Interval>) -> Domain {
        Domain(intervals)
    }

    pub fn intervals(&self) -> &[Interval] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// From its least value to its greatest.
    pub fn hull(&self) -> Interval {
        let ends = self.0.first().zip(self.0.last());
        ends.map_or(Interval::new(ONE, ZERO), |(first, last)| first.join(last))
    }

    pub fn size(&self) -> Bound {
        self.0.iter().fold(ZERO, |size, part| &(&size + &ONE) + &(&part.max - &part.min))
    }

    pub fn contains(&self, value: &Bound) -> bool {
        self.0.get(self.0.partition_point(|part| part.max < *value)).is_some_and(|part| part.min <= *value)
    }

    /// The values of a finite domain, in order.
    pub fn values(&self) -> impl Iterator<Item = Bound> {
        self.0.iter().flat_map(|part| {
            std::iter::successors(Some(part.min.clone()), |value| (*value < part.max).then(|| value + &ONE))
        })
    }

    pub fn map(&self, function: impl Fn(&Interval) -> Interval) -> Domain {
        self.0.iter().map(function).collect()
    }

    pub fn intersection(&self, other: &Domain) -> Domain {
        let (mut left, mut right, mut parts) = (&self.0[..], &other.0[..], Vec::new());
        while let (Some(a), Some(b)) = (left.first(), right.first()) {
            if a.min <= b.max && b.min <= a.max {
                parts.push(a.meet(b));
            }
            if a.max < b.max { left = &left[1..] } else { right = &right[1..] }
        }
        Domain(parts)
    }

    pub fn complement(&self) -> Domain {
        let starts = [Bound::Inf].into_iter().chain(self.0.iter().map(|part| &part.max + &ONE));
        let ends = self.0.iter().map(|part| &part.min - &ONE).chain([Bound::Sup]);
        starts.zip(ends).map(|(min, max)| Interval::new(min, max)).collect()
    }

    /// Reads a domain as in/2 takes it.
    pub fn read(heap: &Heap, term: Cell) -> Result<Domain> {
        if !heap.is_ground(term) {
            return Err(Error::instantiation().because("a domain must have no variables"));
        }
        let domain = if heap.is_cyclic(term) { None } else { Domain::parse(heap, term, MAX_COMPLEMENTS) };
        domain.ok_or_else(|| Error::domain("clpfd_domain", term))
    }

    fn parse(heap: &Heap, term: Cell, complements: usize) -> Option<Domain> {
        let end = |term, name, infinity| {
            Bound::of(heap, term).or_else(|| heap.expect_name(term).is_ok_and(|it| it == name).then_some(infinity))
        };
        let (mut parts, mut waiting) = (Vec::new(), vec![term]);
        let mut revisits = crate::term::Revisits::new(heap.top());
        while let Some(term) = waiting.pop() {
            if let Some(value) = Bound::of(heap, term) {
                parts.push(Interval::point(value));
            } else if let Some([min, max]) = heap.unpack_named(term, "..") {
                parts.push(Interval::new(end(min, "inf", Bound::Inf)?, end(max, "sup", Bound::Sup)?));
            } else if let Some(sides) = heap.unpack::<2>(term, Atom::BIT_OR) {
                waiting.extend(sides.into_iter().rev().filter(|&side| !revisits.again(side)));
            } else if let Some([inner]) = heap.unpack(term, Atom::BACKSLASH) {
                parts.extend(Domain::parse(heap, inner, complements.checked_sub(1)?)?.complement().0);
            } else {
                let [mut rest] = heap.unpack(term, Atom::CURLY)?;
                while let Some([first, others]) = heap.unpack(rest, Atom::COMMA) {
                    parts.push(Interval::point(Bound::of(heap, first)?));
                    rest = others;
                }
                parts.push(Interval::point(Bound::of(heap, rest)?));
            }
        }
        Some(parts.into_iter().collect())
    }

    /// The domain as fd_dom/2 gives it. One with a single value is `V..V`, and the empty one `1..0`.
    pub fn to_term(&self, heap: &mut Heap) -> Cell {
        let range = |heap: &mut Heap, part: &Interval| {
            let ends = [part.min.to_term(heap), part.max.to_term(heap)];
            heap.build("..", &ends)
        };
        if self.0.len() < 2 {
            return range(heap, &self.hull());
        }
        let mut union = None;
        for part in &self.0 {
            let part = if part.min == part.max { part.min.to_term(heap) } else { range(heap, part) };
            union = Some(union.map_or(part, |earlier| heap.compound(Atom::BIT_OR, &[earlier, part])));
        }
        union.unwrap_or(Cell::NIL)
    }
}
