//! Integer arithmetic without bounds, other than on the size of a result.
//!
//! One operation on big integers cannot be interrupted, so one that would be too large is refused before it starts.

use dashu_int::fast_div::ConstDivisor;
use dashu_int::ops::{Abs, BitTest, DivRem, Gcd, UnsignedAbs};
use dashu_int::{IBig, Sign, UBig};

use super::{Binary, Unary, float};
use crate::term::{Error, Heap, Number, Result};

/// The most bits that a result may have.
const MAX_BITS: usize = 1 << 26;

/// The most products of two words that `gcd/2`, `lcm/2` and `powm/3` may need: their time grows faster than their size.
const MAX_WORK: u64 = 1 << 32;

pub fn zero_divisor() -> Error {
    Error::evaluation("zero_divisor")
}

fn too_large() -> Error {
    Error::resource("memory").because("the integer would have more than 2^26 bits")
}

/// The memory that a number takes outside its enum.
#[inline]
pub fn bytes(number: &Number) -> usize {
    if let Number::Big(value) = number { bits(value) / 8 } else { 0 }
}

/// The length of the magnitude.
fn bits(value: &IBig) -> usize {
    let words = value.as_sign_words().1;
    words.last().map_or(0, |top| 8 * size_of_val(words) - top.leading_zeros() as usize)
}

fn room_for(heap: &Heap, bits: usize) -> Result<()> {
    if bits > MAX_BITS { Err(too_large()) } else { heap.afford(bits / 8) }
}

fn time_for(factors: &[&IBig], rounds: usize) -> Result<()> {
    let work = factors.iter().fold(rounds as u64, |work, factor| work.saturating_mul(bits(factor) as u64 / 64 + 1));
    if work > MAX_WORK { Err(Error::resource("memory").because("the integers are too large")) } else { Ok(()) }
}

fn big(heap: &mut Heap, number: Number) -> Result<IBig> {
    match number {
        Number::Int(value) => Ok(value.into()),
        Number::Big(value) => Ok(value),
        Number::Float(value) => Err(Error::wrong_type("integer", heap.float(value))),
    }
}

/// An integer that must be at least `least`, which is zero or one.
fn natural(heap: &mut Heap, number: Number, least: u8) -> Result<UBig> {
    let value = big(heap, number)?;
    if value < IBig::from(least) {
        let domain = if least == 0 { "not_less_than_zero" } else { "not_less_than_one" };
        return Err(Error::domain(domain, heap.put_number(&value.into())));
    }
    Ok(value.unsigned_abs())
}

/// The result, if it is easily found in 64 bits.
#[inline]
pub fn small(function: Binary, a: i64, b: i64) -> Option<i64> {
    match function {
        Binary::Add => a.checked_add(b),
        Binary::Subtract => a.checked_sub(b),
        Binary::Multiply => a.checked_mul(b),
        Binary::IntDivide => a.checked_div(b),
        Binary::Rem => a.checked_rem(b),
        Binary::Mod => a.checked_rem(b).map(|rest| if rest != 0 && rest ^ b < 0 { rest + b } else { rest }),
        Binary::FloorDivide => a.checked_div(b).map(|quotient| quotient - i64::from(a % b != 0 && a ^ b < 0)),
        Binary::Min => Some(a.min(b)),
        Binary::Max => Some(a.max(b)),
        Binary::And => Some(a & b),
        Binary::Or => Some(a | b),
        Binary::Xor => Some(a ^ b),
        Binary::ShiftLeft if (0..64).contains(&b) => i64::try_from(i128::from(a) << b).ok(),
        Binary::ShiftRight if b >= 0 => Some(a >> b.min(63)),
        Binary::IntPower => a.checked_pow(b.try_into().ok()?),
        _ => None,
    }
}

pub fn unary(heap: &mut Heap, function: Unary, x: Number) -> Result<Number> {
    let count = |count: usize| Number::Int(count as i64);
    Ok(match (function, x) {
        (Unary::Negate, Number::Int(x)) if x != i64::MIN => Number::Int(-x),
        (Unary::Abs, Number::Int(x)) if x != i64::MIN => Number::Int(x.abs()),
        (Unary::Negate, x) => (-big(heap, x)?).into(),
        (Unary::Abs, x) => big(heap, x)?.abs().into(),
        (Unary::Sign, x) => big(heap, x)?.signum().into(),
        (Unary::Not, x) => (!big(heap, x)?).into(),
        (Unary::Succ, x) => binary(heap, Binary::Add, x, Number::Int(1))?,
        (Unary::Msb, x) => count(natural(heap, x, 1)?.bit_len() - 1),
        (Unary::Lsb, x) => count(natural(heap, x, 1)?.trailing_zeros().unwrap_or(0)),
        (Unary::Popcount, x) => count(natural(heap, x, 0)?.count_ones()),
        (_, Number::Float(x)) => return Err(Error::wrong_type("rational", heap.float(x))),
        (Unary::Denominator, _) => Number::Int(1),
        (_, numerator) => numerator,
    })
}

pub fn binary(heap: &mut Heap, function: Binary, x: Number, y: Number) -> Result<Number> {
    use Binary::*;
    if function == GetBit {
        let (value, place) = (natural(heap, x, 0)?, natural(heap, y, 0)?);
        return Ok(Number::Int(usize::try_from(place).is_ok_and(|place| value.bit(place)).into()));
    }
    let (a, b) = (big(heap, x)?, big(heap, y)?);
    let result = match function {
        Add => a + b,
        Subtract => a - b,
        Multiply => multiply(heap, a, b)?,
        IntDivide | FloorDivide | Rem | Mod if b.is_zero() => return Err(zero_divisor()),
        IntDivide => a / b,
        Rem => a % b,
        FloorDivide => floor_divide(a, b).0,
        Mod => floor_divide(a, b).1,
        And => a & b,
        Or => a | b,
        Xor => a ^ b,
        ShiftLeft => shift_left(heap, a, b)?,
        ShiftRight => shift_left(heap, a, -b)?,
        Lcm if a.is_zero() || b.is_zero() => IBig::ZERO,
        Lcm => multiply(heap, &a / gcd(&a, &b)?, b)?.abs(),
        Gcd => gcd(&a, &b)?,
        _ => unreachable!("{function:?} takes floats as well"),
    };
    room_for(heap, bits(&result))?;
    Ok(result.into())
}

fn multiply(heap: &Heap, a: IBig, b: IBig) -> Result<IBig> {
    room_for(heap, (bits(&a) + bits(&b)).saturating_sub(1))?;
    Ok(a * b)
}

/// The quotient rounded down, and the remainder with the sign of the divisor.
fn floor_divide(a: IBig, b: IBig) -> (IBig, IBig) {
    let (quotient, rest) = a.div_rem(&b);
    if rest.is_zero() || rest.sign() == b.sign() { (quotient, rest) } else { (quotient - 1, rest + b) }
}

fn gcd(a: &IBig, b: &IBig) -> Result<IBig> {
    time_for(&[a, b], 1)?;
    Ok(if a.is_zero() { b.abs() } else { a.gcd(b).into() })
}

fn shift_left(heap: &Heap, value: IBig, places: IBig) -> Result<IBig> {
    let (direction, places) = places.into_parts();
    let places = usize::try_from(places).unwrap_or(usize::MAX);
    if direction == Sign::Negative || value.is_zero() {
        let places = places.min(bits(&value));
        return Ok(value >> places);
    }
    room_for(heap, bits(&value).saturating_add(places))?;
    Ok(value << places)
}

/// `/` on integers: an integer if the division is exact, and otherwise a float.
pub fn divide(heap: &mut Heap, x: Number, y: Number) -> Result<Number> {
    let exact = match (&x, &y) {
        (_, Number::Int(0)) => return Err(zero_divisor()),
        (&Number::Int(a), &Number::Int(b)) if b != -1 => (a % b == 0).then(|| Number::Int(a / b)),
        _ => {
            let (quotient, rest) = big(heap, x.clone())?.div_rem(big(heap, y.clone())?);
            rest.is_zero().then(|| quotient.into())
        }
    };
    exact.map_or_else(|| float::checked(float::of(&x)? / float::of(&y)?), Ok)
}

/// A power whose exponent is not negative, unless the base is 1 or -1.
pub fn power(heap: &mut Heap, x: Number, y: Number) -> Result<Number> {
    let (base, exponent) = (big(heap, x)?, big(heap, y)?.unsigned_abs());
    if bits(&base) <= 1 && !exponent.is_zero() {
        return Ok(if exponent.bit(0) { base } else { base.abs() }.into());
    }
    let exponent = usize::try_from(exponent).map_err(|_| too_large())?;
    let dropped = bits(&base).saturating_sub(64);
    let log2 = (&base >> dropped).to_f64().value().abs().log2() + dropped as f64;
    room_for(heap, (log2 * exponent as f64 + 1.0) as usize)?;
    Ok(base.pow(exponent).into())
}

pub fn power_modulo(heap: &mut Heap, base: Number, exponent: Number, modulus: Number) -> Result<Number> {
    let (base, exponent, modulus) = (natural(heap, base, 0)?, natural(heap, exponent, 0)?, natural(heap, modulus, 1)?);
    if modulus.is_one() {
        return Ok(Number::Int(0));
    }
    time_for(&[modulus.as_ibig(), modulus.as_ibig()], exponent.bit_len())?;
    Ok(IBig::from(ConstDivisor::new(modulus).reduce(base).pow(&exponent).residue()).into())
}

/// A uniform choice among the natural numbers below `bound`.
pub fn random(heap: &mut Heap, source: &mut fastrand::Rng, bound: Number) -> Result<Number> {
    if let Number::Int(bound @ 1..) = bound {
        return Ok(Number::Int(source.i64(0..bound)));
    }
    let bound = natural(heap, bound, 1)?;
    let mut bytes = vec![0; bound.bit_len().div_ceil(8)];
    loop {
        source.fill(&mut bytes);
        let candidate = UBig::from_le_bytes(&bytes) >> (8 * bytes.len() - bound.bit_len());
        if candidate < bound {
            return Ok(IBig::from(candidate).into());
        }
    }
}
