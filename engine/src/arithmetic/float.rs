//! Floats: conversion to and from integers, and the checks that turn infinities and not-a-numbers into errors.

use std::cmp::Ordering;

use dashu_int::IBig;

use crate::term::{Error, Number, Result};

/// MinGW's own function is off in the last digit for whole exponents, as in `10 ** -2`, and the better for others.
pub fn power(base: f64, exponent: f64) -> f64 {
    let is_inexact = cfg!(all(windows, target_env = "gnu")) && exponent.fract() == 0.0;
    if is_inexact { libm::pow(base, exponent) } else { base.powf(exponent) }
}

pub fn undefined() -> Error {
    Error::evaluation("undefined")
}

/// The result of a floating-point operation, which must be finite.
#[inline]
pub fn checked(value: f64) -> Result<Number> {
    match value {
        _ if value.is_finite() => Ok(Number::Float(value)),
        _ if value.is_nan() => Err(undefined()),
        _ => Err(Error::evaluation("float_overflow")),
    }
}

/// The nearest float.
#[inline]
pub fn of(number: &Number) -> Result<f64> {
    match number {
        Number::Float(value) => Ok(*value),
        Number::Int(value) => Ok(*value as f64),
        Number::Big(value) => finite(&Number::Float(value.to_f64().value())),
    }
}

/// The nearest float, which must be finite.
pub fn finite(number: &Number) -> Result<f64> {
    let value = of(number)?;
    checked(value).map(|_| value)
}

/// Rounds a float to an integer. Infinities and not-a-number stay as they are.
pub fn to_integer(number: Number, round: fn(f64) -> f64) -> Number {
    let Number::Float(value) = number else { return number };
    let whole = round(value);
    if whole.abs() < i64::MAX as f64 {
        return Number::Int(whole as i64);
    }
    IBig::try_from(whole).map_or(number, Number::from)
}

impl Number {
    /// Compares as `</2` and its family do: an integer meets a float as the nearest float, if it has one.
    #[inline]
    pub fn compare_rounded(&self, other: &Number) -> Option<Ordering> {
        if (matches!(self, Number::Float(_)) || matches!(other, Number::Float(_)))
            && let (Ok(a), Ok(b)) = (of(self), of(other))
        {
            return a.partial_cmp(&b);
        }
        self.compare(other)
    }
}
