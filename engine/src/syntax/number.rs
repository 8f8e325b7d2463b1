//! How numbers are spelled, in both directions.

use dashu_int::IBig;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while1};
use nom::character::complete::{char, digit1, one_of};
use nom::combinator::{cond, opt, recognize, value, verify};
use nom::multi::many0_count;
use nom::{IResult, Parser};

use super::error::SyntaxErrorKind;
use super::{chars, quoted, token};
use crate::term::Number;

/// The most bits that an integer may have. Converting a longer one could not be interrupted.
const MAX_BITS: f64 = (1 << 26) as f64;

/// The number that is the whole of the text, after any layout and a sign.
pub fn parse_number(text: &str, iso: bool) -> Option<Number> {
    let text = token::skip_layout(text, iso);
    let unsigned = text.strip_prefix('-').or(text.strip_prefix('+').filter(|_| !iso)).unwrap_or(text);
    let unsigned = if iso { token::skip_layout(unsigned, iso) } else { unsigned };
    match unsigned.starts_with(|c: char| c.is_ascii_digit()).then(|| number(unsigned, iso))? {
        ("", Ok(number)) => Some(if text.starts_with('-') { negated(number) } else { number }),
        _ => None,
    }
}

pub(super) fn negated(number: Number) -> Number {
    match number {
        Number::Int(value) => value.checked_neg().map_or_else(|| (-IBig::from(value)).into(), Number::Int),
        Number::Big(value) => (-value).into(),
        Number::Float(value) => Number::Float(if value.is_nan() { value } else { -value }),
    }
}

/// Reads the unsigned number at the start of the text, which is a digit, and gives the text after it.
pub(super) fn number(text: &str, iso: bool) -> (&str, Result<Number, SyntaxErrorKind>) {
    let (rest, whole) = digits(text, 10, iso).unwrap_or((text, ""));
    let special = match rest.as_bytes().first() {
        Some(b'\'') if whole == "0" => character_code(&rest[1..], iso),
        Some(b'\'') if !iso => whole.parse().ok().and_then(|radix| in_radix(&rest[1..], radix, iso)),
        Some(b'x') if whole == "0" => in_radix(&rest[1..], 16, iso),
        Some(b'o') if whole == "0" => in_radix(&rest[1..], 8, iso),
        Some(b'b') if whole == "0" => in_radix(&rest[1..], 2, iso),
        Some(b'.') if is_grouped(whole) => grouped_float(whole, rest),
        Some(b'.' | b'e' | b'E') => float(text, iso),
        _ => None,
    };
    special.unwrap_or_else(|| (rest, integer(whole, 10)))
}

/// Digits, which outside the standard may be in groups: `1_000_000`, or `1 000 000` if no digit is a letter.
fn digits(text: &str, radix: u32, iso: bool) -> IResult<&str, &str, ()> {
    let group = || take_while1(move |c: char| c.is_digit(radix));
    let layout = |text| Ok((token::skip_layout(text, iso), ()));
    let gap = alt((recognize((char('_'), layout)), verify(tag(" "), |_: &str| radix <= 10)));
    recognize((group(), cond(!iso, many0_count((gap, group()))))).parse(text)
}

fn is_grouped(digits: &str) -> bool {
    digits.contains(['_', ' '])
}

/// The digits without what stands between their groups, which may be comments.
fn ungrouped(mut groups: &str) -> String {
    let mut digits = String::with_capacity(groups.len());
    while let Some((group, rest)) = groups.split_once(['_', ' ']) {
        digits += group;
        groups = token::skip_layout(rest, false);
    }
    digits + groups
}

/// A float such as `1 000.5`, if `rest` starts with a fraction.
fn grouped_float<'t>(whole: &str, rest: &'t str) -> Option<(&'t str, Result<Number, SyntaxErrorKind>)> {
    let (rest, fraction) = fraction(rest).ok()?;
    Some((rest, finite((ungrouped(whole) + fraction).parse().ok()?)))
}

fn in_radix(text: &str, radix: u32, iso: bool) -> Option<(&str, Result<Number, SyntaxErrorKind>)> {
    let (rest, digits) = (2..=36).contains(&radix).then(|| digits(text, radix, iso).ok())??;
    Some((rest, integer(digits, radix)))
}

fn integer(digits: &str, radix: u32) -> Result<Number, SyntaxErrorKind> {
    if let Ok(small) = i64::from_str_radix(digits, radix) {
        return Ok(Number::Int(small));
    }
    let digits = ungrouped(digits);
    if (digits.len() as f64 - 1.0) * f64::from(radix).log2() > MAX_BITS {
        return Err(SyntaxErrorKind::IntegerTooLarge);
    }
    IBig::from_str_radix(&digits, radix).map(Number::from).map_err(|_| SyntaxErrorKind::IllegalNumber)
}

/// What follows `0'`. Where the standard allows no character, the zero is a number by itself.
fn character_code(text: &str, iso: bool) -> Option<(&str, Result<Number, SyntaxErrorKind>)> {
    let first = text.chars().next()?;
    let after = &text[first.len_utf8()..];
    let (rest, character) = match first {
        '\'' if after.starts_with('\'') => (&after[1..], Ok('\'')),
        '\\' if after.starts_with('\n') => return None,
        '\\' => {
            let (rest, escaped) = quoted::escape(after, iso);
            (rest, escaped.and_then(|character| character.ok_or(SyntaxErrorKind::IllegalNumber)))
        }
        _ if iso && (first == '\'' || chars::is_unseen(first)) => return None,
        _ => (after, Ok(first)),
    };
    Some((rest, character.map(|character| Number::Int(character as i64))))
}

fn float(text: &str, iso: bool) -> Option<(&str, Result<Number, SyntaxErrorKind>)> {
    let mut special = alt((value(f64::INFINITY, tag::<_, _, ()>("1.0Inf")), value(f64::NAN, tag("1.5NaN"))));
    if let (Ok((rest, float)), false) = (special.parse(text), iso) {
        return Some((rest, Ok(Number::Float(float))));
    }
    let (rest, spelling) = recognize((digit1, alt((fraction, exponent)))).parse(text).ok()?;
    let float: f64 = spelling.parse().ok().filter(|_| !iso || spelling.contains('.'))?;
    Some((rest, finite(float)))
}

fn fraction(text: &str) -> IResult<&str, &str, ()> {
    recognize((char('.'), digit1, opt(exponent))).parse(text)
}

fn exponent(text: &str) -> IResult<&str, &str, ()> {
    recognize((one_of("eE"), opt(one_of("+-")), digit1)).parse(text)
}

fn finite(float: f64) -> Result<Number, SyntaxErrorKind> {
    if float.is_finite() { Ok(Number::Float(float)) } else { Err(SyntaxErrorKind::FloatOverflow) }
}

pub fn number_text(number: &Number) -> String {
    match number {
        Number::Int(value) => value.to_string(),
        Number::Big(value) => value.to_string(),
        Number::Float(value) => float_text(*value, false),
    }
}

/// The shortest text that reads back as the same float. With `iso` it is laid out as by C's `%.17g`.
pub(super) fn float_text(value: f64, iso: bool) -> String {
    match value {
        f64::INFINITY => return "1.0Inf".into(),
        f64::NEG_INFINITY => return "-1.0Inf".into(),
        _ if value.is_nan() => return "1.5NaN".into(),
        _ => {}
    }
    let plain = 1e-4..if iso { 1e17 } else { 1e15 };
    let is_plain = value == 0.0 || plain.contains(&value.abs()) || (value.abs() > 1.0 && value.fract() != 0.0);
    let shortest = if is_plain { value.to_string() } else { format!("{value:e}") };
    let (digits, exponent) = shortest.split_once('e').unwrap_or((&shortest, ""));
    let mut text = match digits.split_once('.') {
        // Of two shortest texts that are equally near, Rust picks the higher, but a fixed precision the even one.
        Some((_, fraction)) if is_plain && digits.len() > 16 => {
            let even = format!("{value:.*}", fraction.len());
            if even.parse() == Ok(value) { even } else { digits.to_owned() }
        }
        Some(_) => digits.to_owned(),
        None => format!("{digits}.0"),
    };
    if !is_plain {
        let (sign, size) = exponent.strip_prefix('-').map_or(("e+", exponent), |size| ("e-", size));
        text.extend([sign, if iso && size.len() == 1 { "0" } else { "" }, size]);
    }
    text
}
