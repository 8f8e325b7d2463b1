//! The functions of one and two arguments: their names, and which kind of arithmetic each does.

use std::cmp::Ordering;

use super::{Evaluator, float, integer};
use crate::term::Number::{Float, Int};
use crate::term::{Atom, Error, Heap, Number, Result};

/// Declares an enum of functions, each with the atoms that name it.
macro_rules! functions {
    ($(#[$doc:meta])* $kind:ident: $($function:ident($($name:ident),+))*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum $kind { $($function),* }

        impl $kind {
            #[inline]
            pub fn named(name: Atom) -> Option<$kind> {
                match name {
                    $($(Atom::$name)|+ => Some($kind::$function),)*
                    _ => None,
                }
            }
        }
    };
}

functions! {
    /// A function of one argument. `Random` is the only one whose value varies.
    Unary:
    Negate(MINUS)  Plus(PLUS)  Abs(ABS)  Sign(SIGN)  Eval(EVAL)  Not(BACKSLASH)  Succ(SUCC)  Msb(MSB)  Lsb(LSB)
    Popcount(POPCOUNT)  Random(RANDOM)  Numerator(NUMERATOR)  Denominator(DENOMINATOR)  Float(FLOAT)  Integer(INTEGER)
    Round(ROUND)  Truncate(TRUNCATE, TRUNC)  Floor(FLOOR)  Ceiling(CEILING, CEIL)  IntegerPart(FLOAT_INTEGER_PART)
    FractionalPart(FLOAT_FRACTIONAL_PART)  Sqrt(SQRT)  Exp(EXP)  Log(LOG)  Log2(LOG2)  Log10(LOG10)  Sin(SIN)  Cos(COS)
    Tan(TAN)  Cot(COT)  Asin(ASIN)  Acos(ACOS)  Atan(ATAN)  Acot(ACOT)  Sinh(SINH)  Cosh(COSH)  Tanh(TANH)  Asinh(ASINH)
    Acosh(ACOSH)  Atanh(ATANH)  Erf(ERF)  Erfc(ERFC)  Lgamma(LGAMMA)
}

functions! {
    /// A function of two arguments.
    Binary:
    Add(PLUS)  Subtract(MINUS)  Multiply(STAR)  Divide(SLASH)  IntDivide(DOUBLE_SLASH)  FloorDivide(DIV)  Mod(MOD)
    Rem(REM)  Min(MIN)  Max(MAX)  And(BIT_AND)  Or(BIT_OR)  Xor(XOR)  ShiftLeft(SHIFT_LEFT)  ShiftRight(SHIFT_RIGHT)
    Power(DOUBLE_STAR)  IntPower(CARET)  Gcd(GCD)  Lcm(LCM)  GetBit(GETBIT)  Atan2(ATAN2, ATAN)  Log(LOG)
    CopySign(COPYSIGN)  NextToward(NEXTTOWARD)
}

impl Unary {
    /// The function on floats that this is, if it takes any number for a float.
    pub fn real(self) -> Option<fn(f64) -> f64> {
        use Unary::*;
        Some(match self {
            Float => |x| x,
            Sqrt => f64::sqrt,
            Exp => f64::exp,
            Log => f64::ln,
            Log2 => f64::log2,
            Log10 => f64::log10,
            Sin => f64::sin,
            Cos => f64::cos,
            Tan => f64::tan,
            Cot => |x| 1.0 / x.tan(),
            Asin => f64::asin,
            Acos => f64::acos,
            Atan => f64::atan,
            Acot => |x| x.recip().atan(),
            Sinh => f64::sinh,
            Cosh => f64::cosh,
            Tanh => f64::tanh,
            Asinh => libm::asinh,
            Acosh => libm::acosh,
            Atanh => libm::atanh,
            Erf => libm::erf,
            Erfc => libm::erfc,
            Lgamma => libm::lgamma,
            _ => return None,
        })
    }
}

impl Evaluator {
    pub fn unary(&mut self, heap: &mut Heap, function: Unary, x: Number) -> Result<Number> {
        use Unary::*;
        let real: fn(f64) -> f64 = match function {
            Plus | Eval => return Ok(x),
            Negate | Abs | Sign | Not | Succ | Msb | Lsb | Popcount | Numerator | Denominator => {
                return match (function, x) {
                    (Negate, Number::Float(x)) => Ok(Number::Float(-x)),
                    (Abs, Number::Float(x)) => Ok(Number::Float(x.abs())),
                    (Sign, Number::Float(x)) => Ok(Number::Float(if x == 0.0 { 0.0 } else { x.signum() })),
                    (_, x) => integer::unary(heap, function, x),
                };
            }
            Random => return integer::random(heap, &mut self.random, x),
            Integer | Round => return Ok(float::to_integer(x, f64::round)),
            Truncate => return Ok(float::to_integer(x, f64::trunc)),
            Floor => return Ok(float::to_integer(x, f64::floor)),
            Ceiling => return Ok(float::to_integer(x, f64::ceil)),
            IntegerPart if is_integer(&x) => return Ok(x),
            FractionalPart if is_integer(&x) => return Ok(Int(0)),
            Log if self.iso && is_zero(&x) => return Err(float::undefined()),
            Cot if is_zero(&x) => return Err(float::undefined()),
            IntegerPart => f64::trunc,
            FractionalPart => f64::fract,
            _ => function.real().expect("the others are above"),
        };
        float::checked(real(float::finite(&x)?))
    }

    #[inline]
    pub fn binary(&mut self, heap: &mut Heap, function: Binary, x: Number, y: Number) -> Result<Number> {
        match (function, &x, &y) {
            (_, &Int(a), &Int(b)) => match integer::small(function, a, b) {
                Some(value) => Ok(Int(value)),
                None => self.general(heap, function, x, y),
            },
            (Binary::Add, Float(a), Float(b)) => float::checked(a + b),
            (Binary::Subtract, Float(a), Float(b)) => float::checked(a - b),
            (Binary::Multiply, Float(a), Float(b)) => float::checked(a * b),
            _ => self.general(heap, function, x, y),
        }
    }

    fn general(&mut self, heap: &mut Heap, function: Binary, x: Number, y: Number) -> Result<Number> {
        use Binary::*;
        let integers = is_integer(&x) && is_integer(&y);
        let real: fn(f64, f64) -> f64 = match function {
            Add if !integers => |x, y| x + y,
            Subtract if !integers => |x, y| x - y,
            Multiply if !integers => |x, y| x * y,
            Divide if integers && !self.iso => return integer::divide(heap, x, y),
            Divide if is_zero(&y) && (integers || !is_zero(&x)) => return Err(integer::zero_divisor()),
            Divide => |x, y| x / y,
            Min => return Ok(extreme(x, y, Ordering::Less)),
            Max => return Ok(extreme(x, y, Ordering::Greater)),
            Power | IntPower => return self.power(heap, function, x, y),
            Atan2 if self.iso && is_zero(&x) && is_zero(&y) => return Err(float::undefined()),
            Atan2 => f64::atan2,
            Log => |base, x| x.ln() / base.ln(),
            CopySign if is_negative(&x) == is_negative(&y) => return Ok(x),
            CopySign => return self.unary(heap, Unary::Negate, x),
            NextToward => libm::nextafter,
            _ => return integer::binary(heap, function, x, y),
        };
        float::checked(real(float::of(&x)?, float::of(&y)?))
    }

    /// `**` and `^` differ only in the standard, where the first always gives a float and the second keeps the type.
    fn power(&self, heap: &mut Heap, function: Binary, x: Number, y: Number) -> Result<Number> {
        let negative = y.compare(&Int(0)) == Some(Ordering::Less);
        if negative && is_zero(&x) {
            return Err(if self.iso { float::undefined() } else { integer::zero_divisor() });
        }
        if is_integer(&x) && is_integer(&y) && !(self.iso && function == Binary::Power) {
            if !negative || matches!(x, Int(1 | -1)) {
                return integer::power(heap, x, y);
            } else if self.iso {
                return Err(Error::wrong_type("float", heap.put_number(&x)));
            }
        }
        match x {
            _ if !self.iso && is_zero(&y) => Ok(Int(1)),
            Int(0 | 1) if !self.iso => Ok(x),
            _ => float::checked(float::power(float::of(&x)?, float::of(&y)?)),
        }
    }
}

fn is_integer(x: &Number) -> bool {
    !matches!(x, Float(_))
}

fn is_zero(x: &Number) -> bool {
    matches!(x, Int(0) | Float(0.0))
}

fn is_negative(x: &Number) -> bool {
    if let Float(x) = x { x.is_sign_negative() } else { x.compare(&Int(0)) == Some(Ordering::Less) }
}

/// The least or greatest. Of an equal integer and float it is the float, and of the two zeros the one with that sign.
fn extreme(x: Number, y: Number, wanted: Ordering) -> Number {
    let first = match (x.compare_rounded(&y), &x, &y) {
        (None, ..) => x.compare(&x).is_some(),
        (Some(Ordering::Equal), Float(a), Float(b)) => a.total_cmp(b) == wanted,
        (Some(Ordering::Equal), Float(a), _) => *a != 0.0 || a.is_sign_positive() || wanted.is_lt(),
        (Some(Ordering::Equal), _, Float(b)) => *b == 0.0 && b.is_sign_negative() && wanted.is_gt(),
        (Some(order), ..) => order == wanted,
    };
    if first { x } else { y }
}
