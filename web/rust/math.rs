//! The C library's functions that Rust's float methods call, in place of those that come with WebAssembly's target.
//!
//! Those are off in the last digit for up to a fifth of their arguments, `exp(1)` among them. These are correctly
//! rounded, as glibc's nearly always are, so a program prints the numbers that the command prints.

use pxfm::{f_acos, f_asin, f_atan, f_atan2, f_cos, f_exp, f_log, f_log2, f_pow, f_sin, f_tan};

macro_rules! replace {
    ($($name:ident($($argument:ident),+) = $function:ident;)+) => {$(
        // SAFETY: the symbol that this overrides is weak, and has the same signature.
        #[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
        pub extern "C" fn $name($($argument: f64),+) -> f64 {
            $function($($argument),+)
        }
    )+};
}

replace! {
    exp(x) = f_exp;
    log(x) = f_log;
    log2(x) = f_log2;
    pow(base, exponent) = f_pow;
    sin(x) = f_sin;
    cos(x) = f_cos;
    tan(x) = f_tan;
    asin(x) = f_asin;
    acos(x) = f_acos;
    atan(x) = f_atan;
    atan2(y, x) = f_atan2;
    cosh(x) = mean_of_powers;
}

/// glibc's cosh is not correctly rounded: it goes by the definition, wherever that neither cancels nor overflows.
fn mean_of_powers(x: f64) -> f64 {
    let power = f_exp(x.abs());
    if power > std::f64::consts::SQRT_2 && power.is_finite() { 0.5 * power + 0.5 / power } else { libm::cosh(x) }
}
