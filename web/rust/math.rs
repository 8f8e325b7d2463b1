//! The C library's functions that Rust's float methods call, in place of those that come with WebAssembly's target.
//!
//! Those are off in the last digit for up to a fifth of their arguments, `exp(1)` among them. These are correctly
//! rounded, as glibc's nearly always are, so a program prints the numbers that the command prints.

macro_rules! replace {
    ($($name:ident($($argument:ident),+) = $function:ident;)+) => {$(
        // SAFETY: the symbol that this overrides is weak, and has the same signature.
        #[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
        pub extern "C" fn $name($($argument: f64),+) -> f64 {
            pxfm::$function($($argument),+)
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
}
