//! Conversions between Rust values and terms.

use dashu_int::IBig;

use super::term::number;
use super::{BigInteger, Error, Result, Term};

/// A Rust type that a term can be read as. The other direction is `Into<Term>`.
///
/// | Rust | Prolog |
/// |---|---|
/// | any integer type, [`BigInteger`] | an integer |
/// | `f64` | a float; any number reads as one |
/// | `String`, `&str` | an atom; a string reads as one too |
/// | `Vec<T>`, arrays, slices | a list |
/// | `bool` | reads `true` and `false` |
///
/// ```
/// use hornlet_engine::{Engine, Error, FromTerm, Result, Term};
///
/// #[derive(PartialEq, Debug)]
/// struct Jugs(u8, u8);
///
/// impl FromTerm for Jugs {
///     fn from_term(term: &Term) -> Result<Jugs> {
///         match (term.name(), term.args()) {
///             (Some("jugs"), [big, small]) => Ok(Jugs(u8::from_term(big)?, u8::from_term(small)?)),
///             _ => Err(Error::Conversion { expected: "jugs", found: term.clone() }),
///         }
///     }
/// }
///
/// let answer = Engine::new().query("Path = [jugs(0, 0), jugs(4, 0)]")?.first()?.unwrap();
/// assert_eq!(answer.get::<Vec<Jugs>>("Path")?, [Jugs(0, 0), Jugs(4, 0)]);
/// # Ok::<(), Error>(())
/// ```
pub trait FromTerm: Sized {
    /// Reads a term, or gives [`Error::Conversion`].
    fn from_term(term: &Term) -> Result<Self>;
}

fn expect<T>(value: Option<T>, expected: &'static str, term: &Term) -> Result<T> {
    value.ok_or_else(|| Error::Conversion { expected, found: term.clone() })
}

macro_rules! integers {
    ($($integer:ident)*) => {$(
        impl From<$integer> for Term {
            fn from(value: $integer) -> Term {
                number(IBig::from(value).into())
            }
        }

        impl FromTerm for $integer {
            fn from_term(term: &Term) -> Result<$integer> {
                let value = match term {
                    Term::Integer(value) => (*value).try_into().ok(),
                    _ => (&*BigInteger::from_term(term)?.0).try_into().ok(),
                };
                expect(value, stringify!($integer), term)
            }
        }
    )*};
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl From<BigInteger> for Term {
    fn from(value: BigInteger) -> Term {
        i64::try_from(&*value.0).map_or(Term::BigInteger(value), Term::Integer)
    }
}

impl FromTerm for BigInteger {
    fn from_term(term: &Term) -> Result<BigInteger> {
        match term {
            Term::Integer(value) => Ok(BigInteger(IBig::from(*value).into())),
            Term::BigInteger(value) => Ok(value.clone()),
            _ => expect(None, "integer", term),
        }
    }
}

impl From<f64> for Term {
    fn from(value: f64) -> Term {
        Term::Float(value)
    }
}

impl FromTerm for f64 {
    fn from_term(term: &Term) -> Result<f64> {
        match term {
            Term::Float(value) => Ok(*value),
            Term::Integer(value) => Ok(*value as f64),
            Term::BigInteger(value) => expect(Some(value.0.to_f64().value()).filter(|it| it.is_finite()), "f64", term),
            _ => expect(None, "number", term),
        }
    }
}

impl From<&str> for Term {
    fn from(text: &str) -> Term {
        Term::atom(text)
    }
}

impl From<String> for Term {
    fn from(text: String) -> Term {
        Term::Atom(text.into())
    }
}

impl FromTerm for String {
    fn from_term(term: &Term) -> Result<String> {
        match term {
            Term::Atom(text) | Term::String(text) => Ok(text.to_string()),
            _ => expect(None, "text", term),
        }
    }
}

impl FromTerm for bool {
    fn from_term(term: &Term) -> Result<bool> {
        expect(if let Term::Atom(name) = term { name.parse().ok() } else { None }, "bool", term)
    }
}

impl From<&Term> for Term {
    fn from(term: &Term) -> Term {
        term.clone()
    }
}

impl FromTerm for Term {
    fn from_term(term: &Term) -> Result<Term> {
        Ok(term.clone())
    }
}

impl<T: Into<Term>> From<Vec<T>> for Term {
    fn from(items: Vec<T>) -> Term {
        Term::list(items)
    }
}

impl<T: Into<Term>, const N: usize> From<[T; N]> for Term {
    fn from(items: [T; N]) -> Term {
        Term::list(items)
    }
}

impl<T: Into<Term> + Clone> From<&[T]> for Term {
    fn from(items: &[T]) -> Term {
        Term::list(items.iter().cloned())
    }
}

impl<T: FromTerm> FromTerm for Vec<T> {
    fn from_term(term: &Term) -> Result<Vec<T>> {
        expect(term.elements(), "list", term)?.into_iter().map(T::from_term).collect()
    }
}

/// The first arguments of a predicate written in Rust, which its closure is given: `()`, one [`FromTerm`] value, or a
/// tuple of them. See [`Engine::define`](crate::Engine::define).
pub trait Inputs: Sized {
    /// How many arguments these are.
    const ARITY: usize;

    /// Reads exactly `ARITY` arguments.
    fn from_args(args: &[Term]) -> Result<Self>;
}

/// What the closure of a predicate written in Rust returns, to be unified with the last arguments: `()`, one
/// `Into<Term>` value, or a tuple of them. `false` and `None` make the call fail.
pub trait Outputs {
    /// How many arguments these are.
    const ARITY: usize;

    /// Exactly `ARITY` terms, or `None` to fail.
    fn into_args(self) -> Option<Vec<Term>>;
}

impl<T: FromTerm> Inputs for T {
    const ARITY: usize = 1;

    fn from_args(args: &[Term]) -> Result<T> {
        T::from_term(&args[0])
    }
}

impl<T: Into<Term>> Outputs for T {
    const ARITY: usize = 1;

    fn into_args(self) -> Option<Vec<Term>> {
        Some(vec![self.into()])
    }
}

impl Outputs for bool {
    const ARITY: usize = 0;

    fn into_args(self) -> Option<Vec<Term>> {
        self.then(Vec::new)
    }
}

impl<T: Outputs> Outputs for Option<T> {
    const ARITY: usize = T::ARITY;

    fn into_args(self) -> Option<Vec<Term>> {
        self?.into_args()
    }
}

macro_rules! tuples {
    ($($arity:literal: $($type:ident $position:tt)*;)*) => {$(
        impl<$($type: FromTerm),*> Inputs for ($($type,)*) {
            const ARITY: usize = $arity;

            fn from_args(_args: &[Term]) -> Result<Self> {
                Ok(($($type::from_term(&_args[$position])?,)*))
            }
        }

        impl<$($type: Into<Term>),*> Outputs for ($($type,)*) {
            const ARITY: usize = $arity;

            fn into_args(self) -> Option<Vec<Term>> {
                Some(vec![$(self.$position.into()),*])
            }
        }
    )*};
}

tuples! {
    0: ;
    1: A 0;
    2: A 0 B 1;
    3: A 0 B 1 C 2;
    4: A 0 B 1 C 2 D 3;
    5: A 0 B 1 C 2 D 3 E 4;
    6: A 0 B 1 C 2 D 3 E 4 F 5;
}
