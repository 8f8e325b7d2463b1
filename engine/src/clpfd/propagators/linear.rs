//! Linear equations, inequalities and disequalities.
//!
//! A sum is narrowed by its bounds. In `2*X + Y - 10 =< 0` with both in `1..9`, the least that the sum can be is -7. So
//! no term may exceed its own least value by more than 7, which leaves `X in 1..4` and `Y in 1..8`.

use crate::clpfd::bound::{Bound, Interval, ONE, ZERO};
use crate::clpfd::store::{Failed, Propagator, Status, Step, Store};
use crate::clpfd::sum::{FALSE, Relation, Sum, TRUE};
use crate::clpfd::variable::int;
use crate::term::Cell;

/// The position of a linear propagator's first coefficient.
const TERMS: usize = 3;
/// With coefficients below this, and small bounds, no sum that fits in memory overflows an `i128`.
const MAX_COEFFICIENT: u64 = 1 << 40;

#[inline(always)]
pub fn not_equal(s: &mut Store, p: Propagator) -> Step<Status> {
    let [x, y] = s.args(p);
    let (a, b) = (int(s.arg(p, 2)), int(s.arg(p, 3)));
    let (other, first, second) = match (x.as_int(), y.as_int()) {
        (Some(x), _) => (y, x - a, x - b),
        (_, Some(y)) => (x, y + a, y + b),
        _ => return not_equal_slowly(s, x, y, [a, b]),
    };
    let value = s.m.heap.int(first);
    s.remove(other, value)?;
    if a != b {
        let value = s.m.heap.int(second);
        s.remove(other, value)?;
    }
    // It is woken only when a variable is fixed, which is rarer than the trail entry for dropping it would be.
    Ok(Status::Stable)
}

#[inline(never)]
fn not_equal_slowly(s: &mut Store, x: Cell, y: Cell, offsets: [i64; 2]) -> Step<Status> {
    if x.is_var() && y.is_var() && x != y {
        return Ok(Status::Stable);
    }
    for offset in offsets {
        s.post_sum(Sum::of([(1, x), (-1, y)], Bound::Int(-offset)), Relation::Differ, TRUE)?;
    }
    Ok(Status::Entailed)
}

/// Whether the domains of a `NotEqual` propagator still allow what it forbids.
pub fn may_be_equal(s: &mut Store, p: Propagator) -> Step<bool> {
    let [x, y, a, b] = s.args(p);
    let (x, y) = (s.domain_of(x)?, s.domain_of(y)?);
    Ok([a, b]
        .iter()
        .any(|&offset| !y.map(|part| part.image(&ONE, &Bound::Int(int(offset)))).intersection(&x).is_empty()))
}

pub fn affine(s: &mut Store, p: Propagator) -> Step<Status> {
    let [x, y, factor, offset] = s.args(p);
    let (left, right) = (s.var(x)?, s.var(y)?);
    let words = (factor.as_int(), offset.as_int(), s.bits(left), s.bits(right));
    if let (Some(sign @ (1 | -1)), Some(offset), Some(xs), Some(ys)) = words
        && x != y
    {
        // With the sign -1, bit `i` of `mirror(ys)` stands for Y's greatest value less `i`.
        let mirror = |bits: u64| if sign > 0 { bits } else { bits.reverse_bits() >> (63 - (right.max - right.min)) };
        let distance = offset + if sign > 0 { right.min } else { -right.max } - left.min;
        let common = xs & shifted(mirror(ys), distance);
        s.keep_bits(left, common)?;
        s.keep_bits(right, mirror(shifted(common, -distance)))?;
        return Ok(if common.is_power_of_two() { Status::Entailed } else { Status::Stable });
    }
    let [factor, offset] = [factor, offset].map(|it| s.value(it).unwrap_or(ZERO));
    if left.is_fixed() || right.is_fixed() || x == y {
        let sum = Sum { terms: vec![(Bound::Int(-1), x), (factor, y)], constant: offset };
        return s.post_sum(sum, Relation::Equal, TRUE).map(|()| Status::Entailed);
    }
    if s.is_plain_interval(left) && s.is_plain_interval(right) {
        s.restrict(y, &s.bounds(left).preimage(&factor, &offset))?;
        let bounds = s.bounds_of(y)?;
        s.restrict(x, &bounds.image(&factor, &offset))?;
    } else {
        s.intersect(y, &s.domain(left).map(|part| part.preimage(&factor, &offset)))?;
        let domain = s.domain_of(y)?;
        s.intersect(x, &domain.map(|part| part.image(&factor, &offset)))?;
    }
    Ok(if s.m.heap.deref(y).is_var() { Status::Stable } else { Status::Entailed })
}

/// Bits moved up by a distance, or down if it is negative.
pub fn shifted(bits: u64, distance: i64) -> u64 {
    match distance {
        0..64 => bits << distance,
        -63..0 => bits >> -distance,
        _ => 0,
    }
}

/// What one pass over a sum of small numbers finds.
struct Summary {
    min: i128,
    max: i128,
    /// The greatest difference between the bounds of one term.
    widest: i128,
    /// How many terms are not fixed, how many of those have the coefficient 1 or -1, and the position of the last.
    open: usize,
    units: usize,
    last: usize,
}

#[inline(always)]
fn summarise(s: &mut Store, p: Propagator) -> Step<Option<Summary>> {
    let Some(constant) = s.arg(p, 2).as_int() else { return Ok(None) };
    let mut sum = Summary { min: constant.into(), max: 0, widest: 0, open: 0, units: 0, last: 0 };
    for position in (TERMS..s.arity(p)).step_by(2) {
        let (coefficient, var) = (s.arg(p, position).as_int(), s.var(s.arg(p, position + 1))?);
        let Some(a) = coefficient.filter(|a| a.unsigned_abs() < MAX_COEFFICIENT && var.is_small()) else {
            return Ok(None);
        };
        sum.min += i128::from(a) * i128::from(if a > 0 { var.min } else { var.max });
        if !var.is_fixed() {
            let width = i128::from(a.abs()) * i128::from(var.max - var.min);
            (sum.max, sum.widest) = (sum.max + width, sum.widest.max(width));
            (sum.open, sum.units, sum.last) = (sum.open + 1, sum.units + usize::from(a.abs() == 1), position);
        }
    }
    sum.max += sum.min;
    Ok(Some(sum))
}

pub fn linear(s: &mut Store, p: Propagator) -> Step<Status> {
    let (truth, relation) = (s.var(s.arg(p, 0))?.cell, Relation::ALL[int(s.arg(p, 1)) as usize]);
    let Some(sum) = summarise(s, p)? else { return linear_slowly(s, p, relation, truth) };
    if relation == Relation::AtMost {
        return match truth {
            _ if sum.max <= 0 || sum.min > 0 => s.decide(truth, sum.max <= 0).map(|()| Status::Entailed),
            TRUE => narrow_terms(s, p, &sum, -sum.min, i128::MAX),
            FALSE => narrow_terms(s, p, &sum, i128::MAX, sum.max - 1),
            _ => Ok(Status::Stable),
        };
    }
    let is_equation = relation == Relation::Equal;
    if sum.min > 0 || sum.max < 0 || sum.open == 0 {
        return s.decide(truth, (sum.min == 0 && sum.max == 0) == is_equation).map(|()| Status::Entailed);
    }
    let must_be_zero = truth.as_int().map(|truth| (truth == 1) == is_equation);
    if sum.open == 1 {
        let (a, var) = (int(s.arg(p, sum.last)), s.var(s.arg(p, sum.last + 1))?);
        let steps = quotient(-sum.min, a.abs());
        let value = Cell::int(if a > 0 { var.min + steps } else { var.max - steps });
        match must_be_zero {
            _ if i128::from(steps) * i128::from(a.abs()) != -sum.min || !s.contains(var, value) => {
                s.decide(truth, !is_equation)?
            }
            Some(true) => s.fix(var.cell, value)?,
            Some(false) => s.remove(var.cell, value)?,
            None => return Ok(Status::Stable),
        }
        return Ok(Status::Entailed);
    }
    match must_be_zero {
        Some(true) if sum.open == 2 && sum.units == 2 => repost(s, p, relation, truth),
        Some(true) => narrow_terms(s, p, &sum, -sum.min, sum.max),
        _ => Ok(Status::Stable),
    }
}

/// A quotient that is known to be small. Neither number is negative.
#[inline(always)]
fn quotient(dividend: i128, divisor: i64) -> i64 {
    match u64::try_from(dividend) {
        _ if divisor == 1 => dividend as i64,
        Ok(word) => (word / divisor as u64) as i64,
        Err(_) => (dividend / i128::from(divisor)) as i64,
    }
}

/// Keeps each term from being more than `rise` above its least value, or more than `fall` below its greatest.
#[inline]
fn narrow_terms(s: &mut Store, p: Propagator, sum: &Summary, rise: i128, fall: i128) -> Step<Status> {
    if sum.widest <= rise.min(fall) {
        return Ok(Status::Stable);
    }
    for position in (TERMS..=sum.last).step_by(2) {
        let (a, var) = (int(s.arg(p, position)), s.var(s.arg(p, position + 1))?);
        let width = i128::from(a.abs()) * i128::from(var.max - var.min);
        if width > rise.min(fall) {
            let (up, down) = if a > 0 { (rise, fall) } else { (fall, rise) };
            let max = if width > up { var.min + quotient(up, a.abs()) } else { var.max };
            let min = if width > down { var.max - quotient(down, a.abs()) } else { var.min };
            s.narrow(var.cell, min, max)?;
        }
    }
    Ok(Status::Waiting)
}

fn sum_of(s: &Store, p: Propagator) -> Sum {
    let value = |position| s.value(s.arg(p, position)).unwrap_or(ZERO);
    let terms =
        (TERMS..s.arity(p)).step_by(2).map(|position| (value(position), s.m.heap.deref(s.arg(p, position + 1))));
    Sum { terms: terms.collect(), constant: value(2) }
}

/// Replaces a propagator by whatever suits the terms that it has left.
#[inline(never)]
fn repost(s: &mut Store, p: Propagator, relation: Relation, truth: Cell) -> Step<Status> {
    s.post_sum(sum_of(s, p), relation, truth).map(|()| Status::Entailed)
}

/// Replaces a propagator that has come to hold one variable twice.
pub fn merge_terms(s: &mut Store, p: Propagator) -> Step {
    let mut sum = sum_of(s, p);
    let open = sum.terms.iter().filter(|(_, term)| term.is_var()).count();
    s.simplify(&mut sum)?;
    if sum.terms.len() == open {
        return Ok(());
    }
    s.drop_entailed(p);
    s.post_sum(sum, Relation::ALL[int(s.arg(p, 1)) as usize], s.arg(p, 0))
}

/// The same reasoning for sums with big numbers or infinite bounds.
#[inline(never)]
fn linear_slowly(s: &mut Store, p: Propagator, relation: Relation, truth: Cell) -> Step<Status> {
    let mut sum = sum_of(s, p);
    let written = sum.terms.len();
    s.simplify(&mut sum)?;
    let is_short = sum.terms.len() <= 2 && sum.terms.len() < written;
    if is_short || truth == FALSE || truth == TRUE && s.arg(p, 0) != TRUE {
        return s.post_sum(sum, relation, truth).map(|()| Status::Entailed);
    }
    let mut total = Interval::point(sum.constant.clone());
    for (coefficient, term) in &sum.terms {
        let part = s.bounds_of(*term)?.image(coefficient, &ZERO);
        total = Interval::new(&total.min + &part.min, &total.max + &part.max);
    }
    let verdict = match relation {
        _ if total.min > ZERO => Some(relation == Relation::Differ),
        Relation::AtMost => (total.max <= ZERO).then_some(true),
        _ => (total.max < ZERO).then_some(relation == Relation::Differ),
    };
    if let Some(holds) = verdict {
        return s.decide(truth, holds).map(|()| Status::Entailed);
    }
    if sum.terms.is_empty() {
        return s.decide(truth, relation == Relation::Equal).map(|()| Status::Entailed);
    }
    if truth == TRUE && relation != Relation::Differ {
        keep_at_most_zero(s, &sum)?;
        if relation == Relation::Equal {
            sum.scale(&Bound::Int(-1));
            keep_at_most_zero(s, &sum)?;
        }
    }
    Ok(Status::Waiting)
}

fn keep_at_most_zero(s: &mut Store, sum: &Sum) -> Step {
    let least = sum.terms.iter().map(|(coefficient, term)| Ok(s.bounds_of(*term)?.image(coefficient, &ZERO).min));
    let least = least.collect::<Result<Vec<Bound>, Failed>>()?;
    let unbounded = least.iter().filter(|it| !it.is_finite()).count();
    let total = least.iter().filter(|it| it.is_finite()).fold(sum.constant.clone(), |total, it| &total + it);
    for ((coefficient, term), own) in sum.terms.iter().zip(&least) {
        // A term is bounded by the others only if they all have a least value.
        let others = match (unbounded, own.is_finite()) {
            (0, _) => &total - own,
            (1, false) => total.clone(),
            _ => continue,
        };
        s.restrict(*term, &Interval::at_most(ZERO).preimage(coefficient, &others))?;
    }
    Ok(())
}
