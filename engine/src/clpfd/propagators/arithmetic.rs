//! The functions that are not linear. Most reason on bounds, and on each sign of an argument by itself.

use crate::arithmetic::{Binary, Unary};
use crate::clpfd::bound::{Bound, Interval, ONE, ZERO};
use crate::clpfd::domain::Domain;
use crate::clpfd::store::{Event, Failed, Propagator, Status, Step, Store};
use crate::clpfd::sum::{FALSE, Relation, Sum, TRUE};
use crate::clpfd::variable::int;
use crate::term::{Atom, Cell};

use super::Kind;

const MINUS_ONE: Bound = Bound::Int(-1);
const POSITIVE: Interval = Interval::new(ONE, Bound::Sup);
const NATURAL: Interval = Interval::new(ZERO, Bound::Sup);
/// Joined with any interval, this gives that interval.
const NOTHING: Interval = Interval::new(Bound::Sup, Bound::Inf);

/// The numbers whose negative powers are integers.
pub fn units() -> Domain {
    [MINUS_ONE, ONE].into_iter().map(Interval::point).collect()
}

/// The value of a function of integers, as is/2 gives it. This fails for a power that is no integer.
pub fn evaluate(s: &mut Store, name: Atom, args: &[Bound]) -> Step<Cell> {
    let m = &mut *s.m;
    let result = match (args, Unary::named(name), Binary::named(name)) {
        ([base, exponent], _, Some(Binary::IntPower)) if exponent.sign() < 0 && base.abs() != ONE => {
            return Err(Failed);
        }
        ([x], Some(function), _) => m.evaluator.unary(&mut m.heap, function, x.to_number()),
        ([x, y], _, Some(function)) => m.evaluator.binary(&mut m.heap, function, x.to_number(), y.to_number()),
        _ => return Err(Failed),
    };
    let value = s.check(result)?;
    Ok(s.m.heap.put_number(&value))
}

/// Fixes `result` if the arguments of its function are all fixed, and tells whether they were.
fn is_evaluated<const N: usize>(s: &mut Store, result: Cell, name: Atom, args: [Cell; N]) -> Step<bool> {
    for arg in args {
        if !s.var(arg)?.is_fixed() {
            return Ok(false);
        }
    }
    let value = evaluate(s, name, &args.map(|arg| s.value(arg).unwrap_or(ZERO)))?;
    s.fix(result, value).map(|()| true)
}

pub fn function(s: &mut Store, p: Propagator) -> Step<Status> {
    let [z, name, x] = s.args(p);
    let name = name.as_atom().ok_or(Failed)?;
    let is_done =
        if s.arity(p) == 3 { is_evaluated(s, z, name, [x]) } else { is_evaluated(s, z, name, [x, s.arg(p, 3)]) };
    is_done.map(Status::entailed_if)
}

fn may_be_zero(s: &mut Store, term: Cell) -> Step<bool> {
    s.var(term).map(|var| s.contains(var, FALSE))
}

/// The bounds of `abs(term)`, among the values that have a sign.
fn sizes_with_sign(s: &mut Store, term: Cell, sign: i64) -> Step<Interval> {
    let var = s.var(term)?;
    if var.min >= 0 || var.max <= 0 {
        return Ok(s.bounds(var).signed(sign).meet(&POSITIVE));
    }
    Ok(s.domain(var).intersection(&POSITIVE.signed(sign).into()).hull().signed(sign))
}

pub fn product(s: &mut Store, p: Propagator) -> Step<Status> {
    let [z, x, y] = s.args(p);
    if is_evaluated(s, z, Atom::STAR, [x, y])? {
        return Ok(Status::Entailed);
    }
    for (factor, other) in [(x, y), (y, x)] {
        if let Some(factor) = s.value(factor) {
            let sum = Sum { terms: vec![(factor, other), (MINUS_ONE, z)], constant: ZERO };
            return s.post_sum(sum, Relation::Equal, TRUE).map(|()| Status::Entailed);
        }
        if factor == z && !may_be_zero(s, z)? {
            return s.fix(other, TRUE).map(|()| Status::Entailed);
        }
    }
    if x == y {
        return s.post(Kind::Power, Event::Bounds, &[z, x, Cell::int(2)]).map(|()| Status::Entailed);
    }
    let (a, b) = (s.bounds_of(x)?, s.bounds_of(y)?);
    s.restrict(z, &Interval::around([&a.min * &b.min, &a.min * &b.max, &a.max * &b.min, &a.max * &b.max]))?;
    let (total, is_zero_possible) = (s.bounds_of(z)?, may_be_zero(s, z)?);
    for (factor, other) in [(x, y), (y, x)] {
        if !is_zero_possible {
            s.remove(factor, FALSE)?;
        } else if may_be_zero(s, other)? {
            continue;
        }
        let mut quotients = NOTHING;
        for sign in [1, -1] {
            let (d, n) = (sizes_with_sign(s, other, sign)?, total.signed(sign));
            if d.is_empty() {
                continue;
            }
            let min = n.min.div_ceil(if n.min.sign() < 0 { &d.min } else { &d.max });
            let max = n.max.div_floor(if n.max.sign() > 0 { &d.min } else { &d.max });
            if min <= max {
                quotients = quotients.join(&Interval::new(min, max));
            }
        }
        s.restrict(factor, &quotients)?;
    }
    Ok(Status::Waiting)
}

pub fn quotient(s: &mut Store, p: Propagator) -> Step<Status> {
    let [z, x, y, is_floored] = s.args(p);
    let is_floored = is_floored == TRUE;
    if is_evaluated(s, z, if is_floored { Atom::DIV } else { Atom::DOUBLE_SLASH }, [x, y])? {
        return Ok(Status::Entailed);
    }
    if x == y {
        return s.fix(z, TRUE).map(|()| Status::Entailed);
    }
    if let Some(divisor) = s.value(y) {
        return quotient_by(s, z, x, &divisor, is_floored);
    }
    // Each combination of signs is a reflection of the case in which nothing is negative.
    let (dividends, divisors, quotients) = (s.bounds_of(x)?, s.bounds_of(y)?, s.bounds_of(z)?);
    let mut found = [NOTHING; 3];
    for (sign, is_negative) in [(1, false), (1, true), (-1, false), (-1, true)] {
        let offset = if is_floored { MINUS_ONE } else { ZERO };
        let reflect = |it: &Interval| if is_negative { it.image(&MINUS_ONE, &offset) } else { it.clone() };
        let (n, d) = (reflect(&dividends.signed(sign)).meet(&NATURAL), divisors.signed(sign).meet(&POSITIVE));
        if n.is_empty() || d.is_empty() {
            continue;
        }
        let q = reflect(&quotients).meet(&Interval::new(n.min.div_floor(&d.max), n.max.div_floor(&d.min)));
        if q.is_empty() {
            continue;
        }
        let next = &q.max + &ONE;
        let most = if q.min == ZERO { Bound::Sup } else { n.max.div_floor(&q.min) };
        let d = d.meet(&Interval::new(&n.min.div_floor(&next) + &ONE, most));
        let n = n.meet(&Interval::new(&q.min * &d.min, &(&next * &d.max) - &ONE));
        if !d.is_empty() && !n.is_empty() {
            let parts = [reflect(&n).signed(sign), d.signed(sign), reflect(&q)];
            found.iter_mut().zip(parts).for_each(|(all, part)| *all = all.join(&part));
        }
    }
    [x, y, z].into_iter().zip(found).try_for_each(|(term, bounds)| s.restrict(term, &bounds))?;
    Ok(Status::Waiting)
}

/// Division by a constant carries holes both ways.
fn quotient_by(s: &mut Store, z: Cell, x: Cell, divisor: &Bound, is_floored: bool) -> Step<Status> {
    let divide = |n: &Bound| if is_floored { n.div_floor(divisor) } else { n.div_trunc(divisor) };
    let dividends = s.domain_of(x)?;
    s.intersect(z, &dividends.map(|part| Interval::around([divide(&part.min), divide(&part.max)])))?;
    let (size, quotients) = (divisor.abs(), s.domain_of(z)?);
    let rest = &size - &ONE;
    let dividends = quotients.map(|q| {
        let exact = q.image(&size, &ZERO);
        let min = if is_floored || q.min.sign() > 0 { exact.min } else { &exact.min - &rest };
        let max = if is_floored || q.max.sign() >= 0 { &exact.max + &rest } else { exact.max };
        Interval::new(min, max).signed(divisor.sign())
    });
    s.intersect(x, &dividends)?;
    Ok(Status::entailed_if(quotients.size() == ONE))
}

pub fn remainder(s: &mut Store, p: Propagator) -> Step<Status> {
    let [z, x, y, is_floored] = s.args(p);
    let is_floored = is_floored == TRUE;
    if is_evaluated(s, z, if is_floored { Atom::MOD } else { Atom::REM }, [x, y])? {
        return Ok(Status::Entailed);
    }
    if x == y {
        return s.fix(z, FALSE).map(|()| Status::Entailed);
    }
    // Negating all three numbers keeps the constraint, so each rule is written for one side.
    for sign in [1, -1] {
        let (n, d) = (s.bounds_of(x)?.signed(sign), s.bounds_of(y)?.signed(sign));
        let mut most = &(if is_floored { d.max } else { d.abs().max }) - &ONE;
        if !is_floored || n.min.sign() >= 0 {
            most = most.min(n.max);
        }
        s.restrict(z, &Interval::at_most(most.max(ZERO)).signed(sign))?;
        let least = s.bounds_of(z)?.signed(sign).min;
        if least.sign() > 0 {
            let (term, min) = if is_floored { (y, &least + &ONE) } else { (x, least) };
            s.restrict(term, &Interval::at_least(min).signed(sign))?;
        }
    }
    let Some(divisor) = s.value(y) else { return Ok(Status::Waiting) };
    for sign in [1, -1] {
        // The dividend's bound moves on to the first value whose remainder is within bounds.
        let (n, r, d) = (s.bounds_of(x)?.signed(sign).min, s.bounds_of(z)?.signed(sign), &divisor * &Bound::Int(sign));
        if n.is_finite() {
            let rest = &n - &(&d * &if is_floored { n.div_floor(&d) } else { n.div_trunc(&d) });
            let first = if is_floored || n.sign() < 0 { r.min } else { r.min.max(ZERO) };
            let step = if rest > r.max { &(&first - &rest) + &d.abs() } else { &first - &rest };
            s.restrict(x, &Interval::at_least(&n + &step).signed(sign))?;
        }
    }
    Ok(Status::Waiting)
}

pub fn power(s: &mut Store, p: Propagator) -> Step<Status> {
    let [z, x, y] = s.args(p);
    if is_evaluated(s, z, Atom::CARET, [x, y])? {
        return Ok(Status::Entailed);
    }
    if let Some(exponent) = s.value(y) {
        return power_of(s, z, x, &exponent);
    }
    if s.domain_of(x)?.intersection(&units()).is_empty() {
        s.restrict(y, &NATURAL)?;
    }
    let (base, exponent) = (s.bounds_of(x)?, s.bounds_of(y)?);
    let size = base.abs();
    let most = size.max.power(&exponent.max.max(ZERO)).unwrap_or(Bound::Sup).max(ONE);
    let least = match base.min.sign() {
        1 => base.min.power(&exponent.min.max(ZERO)).unwrap_or(ONE),
        0 => ZERO,
        _ => -&most,
    };
    s.restrict(z, &Interval::new(least, most))?;
    let result = s.bounds_of(z)?.abs();
    if size.min > ONE {
        s.require(result.max > ZERO)?;
        s.restrict(y, &Interval::at_most(result.max.log(&size.min)))?;
    }
    if result.min > ONE {
        s.require(size.max > ONE)?;
        s.restrict(y, &Interval::at_least(&(&result.min - &ONE).log(&size.max) + &ONE))?;
    }
    if s.bounds_of(y)?.min > ZERO {
        s.restrict(x, &Interval::new(-&result.max, result.max))?;
    }
    Ok(Status::Waiting)
}

fn power_of(s: &mut Store, z: Cell, x: Cell, n: &Bound) -> Step<Status> {
    let is_even = n.div_exact(&Bound::Int(2)).is_some();
    if n.sign() < 0 {
        s.intersect(x, &units())?;
    }
    if *n <= ONE {
        return s.equate(z, if is_even { TRUE } else { x }).map(|()| Status::Entailed);
    }
    let (mut powers, mut roots) = (NOTHING, Vec::new());
    let (bases, results) = (s.bounds_of(x)?, s.bounds_of(z)?);
    for sign in [1, -1] {
        let result_sign = if is_even { 1 } else { sign };
        let r = results.signed(result_sign).meet(&NATURAL);
        if r.is_empty() {
            continue;
        }
        let least = if r.min == ZERO { ZERO } else { &(&r.min - &ONE).root(n) + &ONE };
        let b = bases.signed(sign).meet(&Interval::new(least, r.max.root(n)));
        if !b.is_empty() {
            let image = Interval::new(b.min.power(n).unwrap_or(ONE), b.max.power(n).unwrap_or(Bound::Sup));
            powers = powers.join(&image.signed(result_sign));
            roots.push(b.signed(sign));
        }
    }
    s.intersect(x, &roots.into_iter().collect())?;
    s.restrict(z, &powers)?;
    Ok(Status::entailed_if(!z.is_var()))
}

pub fn absolute(s: &mut Store, p: Propagator) -> Step<Status> {
    let [z, x] = s.args(p);
    if is_evaluated(s, z, Atom::ABS, [x])? {
        return Ok(Status::Entailed);
    }
    let values = s.domain_of(x)?;
    s.intersect(z, &values.map(Interval::abs))?;
    let sizes = s.domain_of(z)?;
    let both_signs = sizes.intervals().iter().rev().map(|it| it.signed(-1)).chain(sizes.intervals().iter().cloned());
    s.intersect(x, &both_signs.collect())?;
    Ok(if sizes.size() == ONE { Status::Entailed } else { Status::Stable })
}

pub fn extreme(s: &mut Store, p: Propagator) -> Step<Status> {
    let (z, sign, positions) = (s.arg(p, 0), int(s.arg(p, 1)), 2..s.arity(p));
    let mut greatest = Interval::point(Bound::Inf);
    for position in positions.clone() {
        let bounds = s.bounds_of(s.arg(p, position))?.signed(sign);
        greatest = Interval::new(greatest.min.max(bounds.min), greatest.max.max(bounds.max));
    }
    s.restrict(z, &greatest.signed(sign))?;
    let (result, mut candidates) = (s.bounds_of(z)?.signed(sign), (0, z));
    let mut is_reached = false;
    for position in positions {
        let term = s.arg(p, position);
        s.restrict(term, &Interval::at_most(result.max.clone()).signed(sign))?;
        let bounds = s.bounds_of(term)?.signed(sign);
        is_reached |= bounds.min == result.max;
        if bounds.max >= result.min {
            candidates = (candidates.0 + 1, term);
        }
    }
    match candidates {
        (0, _) => Err(Failed),
        (1, only) => s.equate(z, only).map(|()| Status::Entailed),
        _ => Ok(Status::entailed_if(is_reached && result.min == result.max)),
    }
}
