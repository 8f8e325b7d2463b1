//! The Hornlet Prolog engine.

#![forbid(unsafe_code)]

mod syntax;
mod term;
