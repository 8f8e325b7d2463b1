//! Loading programs and the library, and telling the programmer what is wrong with them.

mod clauses;
pub mod consult;
pub mod declare;
pub mod hooks;
mod imports;
pub mod library;
pub mod modules;
mod options;
pub mod session;
mod stand_ins;
pub mod steps;

pub use consult::{file_goal, text_goal};
pub use stand_ins::StandIns;

use crate::builtins::Builtin;
use crate::source::{grammar, report};
use crate::{diagnostics, help};

/// The tables of this layer.
const FAMILIES: &[&[Builtin]] = &[
    consult::BUILTINS,
    declare::BUILTINS,
    grammar::BUILTINS,
    help::BUILTINS,
    hooks::BUILTINS,
    imports::BUILTINS,
    diagnostics::BUILTINS,
    modules::BUILTINS,
    report::BUILTINS,
    steps::BUILTINS,
];
