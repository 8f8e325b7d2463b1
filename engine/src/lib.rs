//! The Hornlet Prolog engine.

#![forbid(unsafe_code)]

mod explain;
mod syntax;
mod term;
