//! Numbers as the directives of `format/2` print them.

use dashu_int::IBig;

/// `~Nd`, `~ND` and `~NI`: the last `decimals` digits follow a point, and a separator comes between groups of the rest.
pub fn integer(value: &IBig, decimals: usize, groups: Option<(char, usize)>) -> String {
    let text = value.to_string();
    let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
    let digits = "0".repeat((decimals + 1).saturating_sub(digits.len())) + digits;
    let (whole, fraction) = digits.split_at(digits.len() - decimals);
    let mut out = sign.to_owned();
    for (i, digit) in whole.chars().enumerate() {
        out.extend(groups.filter(|&(_, size)| i > 0 && (whole.len() - i).is_multiple_of(size)).map(|(mark, _)| mark));
        out.push(digit);
    }
    with_fraction(out, fraction)
}

/// `~Nf` of an integer, which is exact however large it is.
pub fn fixed_integer(value: &IBig, decimals: usize) -> String {
    with_fraction(value.to_string(), &"0".repeat(decimals))
}

fn with_fraction(whole: String, fraction: &str) -> String {
    if fraction.is_empty() { whole } else { whole + "." + fraction }
}

/// No float has a digit other than zero after this many. Rust's formatting refuses a precision far beyond it.
const EXACT_DIGITS: usize = 1100;

fn zeros_beyond(decimals: usize) -> String {
    "0".repeat(decimals.saturating_sub(EXACT_DIGITS))
}

/// `~Nf`, `~Ne` or `~Ng`, as C's `printf` does them.
pub fn float(value: f64, style: char, digits: usize) -> String {
    match style {
        _ if !value.is_finite() => value.to_string().to_lowercase(),
        'f' => fixed(value, digits),
        'e' => with_exponent(scientific(value, digits)),
        _ => general(value, digits.clamp(1, EXACT_DIGITS)),
    }
}

fn fixed(value: f64, decimals: usize) -> String {
    format!("{value:.*}{}", decimals.min(EXACT_DIGITS), zeros_beyond(decimals))
}

fn scientific(value: f64, decimals: usize) -> (String, i32) {
    let text = format!("{value:.*e}", decimals.min(EXACT_DIGITS));
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    (mantissa.to_owned() + &zeros_beyond(decimals), exponent.parse().unwrap_or(0))
}

fn with_exponent((mantissa, exponent): (String, i32)) -> String {
    format!("{mantissa}e{exponent:+03}")
}

fn general(value: f64, significant: usize) -> String {
    let trim = |text: &str| {
        if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { text }.to_owned()
    };
    let (mantissa, exponent) = scientific(value, significant - 1);
    if (-4..significant as i32).contains(&exponent) {
        trim(&fixed(value, (significant as i32 - 1 - exponent) as usize))
    } else {
        with_exponent((trim(&mantissa), exponent))
    }
}

/// A count with commas between its thousands.
pub fn grouped(count: u64) -> String {
    integer(&count.into(), 0, Some((',', 3)))
}
