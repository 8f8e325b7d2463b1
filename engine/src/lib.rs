//! The Hornlet Prolog engine.

#![forbid(unsafe_code)]

mod builtins;
mod compile;
mod database;
mod explain;
mod load;
mod machine;
mod syntax;
mod term;
