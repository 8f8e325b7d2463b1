//! Integers of any size with `inf` and `sup` at their ends, and intervals of those.
//!
//! This is the exact arithmetic of the solver. The busiest propagators have a quicker path in machine words.

use std::ops::{Add, Mul, Neg, Sub};
use std::sync::Arc;

use dashu_int::IBig;
use dashu_int::ops::{BitTest, DivRem, UnsignedAbs};

use crate::term::{Cell, Heap, Number};

/// The most bits that a power is worked out to when it is only a bound.
const MAX_POWER_BITS: usize = 1 << 18;

/// An end of an interval. The variants are in the order of their values.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Bound {
    Inf,
    /// Too negative for an `i64`.
    Below(Arc<IBig>),
    Int(i64),
    Above(Arc<IBig>),
    Sup,
}

use Bound::{Above, Below, Inf, Int, Sup};

pub const ZERO: Bound = Int(0);
pub const ONE: Bound = Int(1);

impl From<IBig> for Bound {
    fn from(big: IBig) -> Bound {
        match i64::try_from(&big) {
            Ok(small) => Int(small),
            Err(_) if big < IBig::ZERO => Below(big.into()),
            Err(_) => Above(big.into()),
        }
    }
}

impl Bound {
    /// The value of a term that is an integer.
    #[inline]
    pub fn of(heap: &Heap, term: Cell) -> Option<Bound> {
        Bound::from_number(heap.number(term)?)
    }

    #[inline]
    pub fn from_number(number: Number) -> Option<Bound> {
        match number {
            Number::Int(value) => Some(Int(value)),
            Number::Big(value) => Some(value.into()),
            Number::Float(_) => None,
        }
    }

    /// An integer, `inf` or `sup`.
    #[inline]
    pub fn to_term(&self, heap: &mut Heap) -> Cell {
        match self {
            Int(value) => heap.int(*value),
            Inf => heap.atom("inf"),
            Sup => heap.atom("sup"),
            Below(_) | Above(_) => heap.put_number(&self.to_number()),
        }
    }

    /// The value of one that is finite.
    pub fn to_number(&self) -> Number {
        if let Int(value) = self { Number::Int(*value) } else { self.big().into() }
    }

    fn big(&self) -> IBig {
        match self {
            Int(value) => IBig::from(*value),
            Below(value) | Above(value) => IBig::clone(value),
            Inf | Sup => unreachable!("infinities are dealt with first"),
        }
    }

    #[inline]
    pub fn is_finite(&self) -> bool {
        !matches!(self, Inf | Sup)
    }

    /// The nearest `i64`.
    #[inline]
    pub fn saturated(&self) -> i64 {
        match self {
            Inf | Below(_) => i64::MIN,
            Int(value) => *value,
            Above(_) | Sup => i64::MAX,
        }
    }

    #[inline]
    pub fn sign(&self) -> i64 {
        self.saturated().signum()
    }

    pub fn abs(&self) -> Bound {
        if self.sign() < 0 { -self } else { self.clone() }
    }

    /// The infinity of a sign, or zero.
    fn infinite(sign: i64) -> Bound {
        match sign {
            0 => ZERO,
            1.. => Sup,
            _ => Inf,
        }
    }

    /// The quotient rounded down. The divisor is not zero, and an infinite one gives the limit, zero.
    #[inline]
    pub fn div_floor(&self, divisor: &Bound) -> Bound {
        match (self, divisor) {
            (_, Int(1)) => self.clone(),
            (&Int(a), &Int(b)) if a != i64::MIN => Int(a / b - i64::from(a % b != 0 && a ^ b < 0)),
            (_, Inf | Sup) => ZERO,
            (Inf | Sup, _) => Bound::infinite(self.sign() * divisor.sign()),
            _ => {
                let (quotient, rest) = self.big().div_rem(divisor.big());
                (quotient - u8::from(!rest.is_zero() && self.sign() != divisor.sign())).into()
            }
        }
    }

    pub fn div_ceil(&self, divisor: &Bound) -> Bound {
        -&(-self).div_floor(divisor)
    }

    /// The quotient rounded towards zero.
    pub fn div_trunc(&self, divisor: &Bound) -> Bound {
        if self.sign() == divisor.sign() { self.div_floor(divisor) } else { self.div_ceil(divisor) }
    }

    /// The quotient of two integers, if it is one too.
    pub fn div_exact(&self, divisor: &Bound) -> Option<Bound> {
        Some(self.div_floor(divisor)).filter(|quotient| quotient * divisor == *self)
    }

    pub fn gcd(&self, other: &Bound) -> Bound {
        let (mut a, mut b) = (self.abs(), other.abs());
        while b != ZERO {
            let rest = &a - &(&a.div_floor(&b) * &b);
            (a, b) = (b, rest);
        }
        a
    }

    /// A power, unless it is infinite or huge. Neither number is negative.
    pub fn power(&self, exponent: &Bound) -> Option<Bound> {
        match (self, exponent) {
            (_, Int(0)) => Some(ONE),
            (Int(0 | 1), _) => Some(self.clone()),
            (Int(base), &Int(n @ ..64)) if base.checked_pow(n as u32).is_some() => Some(Int(base.pow(n as u32))),
            (Int(_) | Above(_), &Int(n)) => {
                let (base, n) = (self.big(), usize::try_from(n).ok()?);
                (base.bit_len().saturating_mul(n) <= MAX_POWER_BITS).then(|| base.pow(n).into())
            }
            _ => None,
        }
    }

    /// The `n`th root, rounded down, of a bound that is not negative.
    pub fn root(&self, n: &Bound) -> Bound {
        match (self, n) {
            (Sup | Int(0), _) => self.clone(),
            (Int(value), Int(2)) => Int(value.isqrt()),
            _ if *n >= Int(self.big().bit_len() as i64) => ONE,
            _ => self.big().nth_root(n.saturated() as usize).into(),
        }
    }

    /// The logarithm, rounded down, of a positive bound. The base is at least two.
    pub fn log(&self, base: &Bound) -> Bound {
        match (self, base) {
            (Sup, _) => Sup,
            (_, Sup) => ZERO,
            _ => Int(self.big().ilog(&base.big().unsigned_abs()) as i64),
        }
    }

    #[cold]
    fn add_slowly(&self, other: &Bound) -> Bound {
        (self.big() + other.big()).into()
    }

    #[cold]
    fn multiply_slowly(&self, other: &Bound) -> Bound {
        if self.is_finite() && other.is_finite() {
            (self.big() * other.big()).into()
        } else {
            Bound::infinite(self.sign() * other.sign())
        }
    }
}

/// Opposite infinities are never added.
impl Add for &Bound {
    type Output = Bound;

    #[inline]
    fn add(self, other: &Bound) -> Bound {
        match (self, other) {
            (Int(a), Int(b)) => a.checked_add(*b).map_or_else(|| self.add_slowly(other), Int),
            (Inf, _) | (_, Inf) => Inf,
            (Sup, _) | (_, Sup) => Sup,
            _ => self.add_slowly(other),
        }
    }
}

impl Sub for &Bound {
    type Output = Bound;

    #[inline]
    fn sub(self, other: &Bound) -> Bound {
        self + &-other
    }
}

/// Zero times an infinity is zero.
impl Mul for &Bound {
    type Output = Bound;

    #[inline]
    fn mul(self, other: &Bound) -> Bound {
        let small = if let (Int(a), Int(b)) = (self, other) { a.checked_mul(*b) } else { None };
        small.map_or_else(|| self.multiply_slowly(other), Int)
    }
}

impl Neg for &Bound {
    type Output = Bound;

    #[inline]
    fn neg(self) -> Bound {
        match self {
            &Int(value) if value != i64::MIN => Int(-value),
            Inf => Sup,
            Sup => Inf,
            _ => self.multiply_slowly(&Int(-1)),
        }
    }
}

/// The integers from `min` to `max`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct Interval {
    pub min: Bound,
    pub max: Bound,
}

impl Interval {
    pub const ALL: Interval = Interval::new(Inf, Sup);

    pub const fn new(min: Bound, max: Bound) -> Interval {
        Interval { min, max }
    }

    pub fn point(value: Bound) -> Interval {
        Interval::new(value.clone(), value)
    }

    pub fn at_least(min: Bound) -> Interval {
        Interval::new(min, Sup)
    }

    pub fn at_most(max: Bound) -> Interval {
        Interval::new(Inf, max)
    }

    /// The least interval that holds them all.
    pub fn around<const N: usize>(bounds: [Bound; N]) -> Interval {
        let (min, max) = (bounds.iter().min(), bounds.iter().max());
        Interval::new(min.map_or(Sup, Bound::clone), max.map_or(Inf, Bound::clone))
    }

    pub fn is_empty(&self) -> bool {
        self.min > self.max || self.min == Sup || self.max == Inf
    }

    pub fn meet(&self, other: &Interval) -> Interval {
        Interval::new((&self.min).max(&other.min).clone(), (&self.max).min(&other.max).clone())
    }

    /// The least interval that holds both.
    pub fn join(&self, other: &Interval) -> Interval {
        Interval::new((&self.min).min(&other.min).clone(), (&self.max).max(&other.max).clone())
    }

    /// Where `factor * x + offset` lies.
    #[inline]
    pub fn image(&self, factor: &Bound, offset: &Bound) -> Interval {
        let (a, b) = (&(&self.min * factor) + offset, &(&self.max * factor) + offset);
        if factor.sign() < 0 { Interval::new(b, a) } else { Interval::new(a, b) }
    }

    /// The integers `x` for which `factor * x + offset` lies in this. The factor is not zero.
    pub fn preimage(&self, factor: &Bound, offset: &Bound) -> Interval {
        let (low, high) = if factor.sign() < 0 { (&self.max, &self.min) } else { (&self.min, &self.max) };
        Interval::new((low - offset).div_ceil(factor), (high - offset).div_floor(factor))
    }

    /// Where `sign * x` lies.
    #[inline]
    pub fn signed(&self, sign: i64) -> Interval {
        if sign < 0 { Interval::new(-&self.max, -&self.min) } else { self.clone() }
    }

    /// Where `abs(x)` lies.
    pub fn abs(&self) -> Interval {
        let nearest = (&self.min).max(&-&self.max).max(&ZERO).clone();
        Interval::new(nearest, self.min.abs().max(self.max.abs()))
    }
}
