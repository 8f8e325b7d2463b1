//! Loading programs and the library, and telling the programmer what is wrong with them.

mod borrowing;
mod calls;
mod check;
mod clauses;
mod consult;
mod declare;
mod decoding;
mod diagnostic;
mod grammar;
mod help;
mod hooks;
mod imports;
pub mod library;
mod lint;
mod messages;
mod modules;
mod options;
mod report;
mod session;
mod singletons;
mod sources;
mod stand_ins;
mod steps;

pub use borrowing::read_query;
pub use check::{report_undefined, set_checking};
pub use consult::{file_goal, text_goal};
pub use diagnostic::{Diagnostic, Excerpt, Label, Severity};
pub use help::completions;
pub use messages::{explain_error, set_query_text};
pub use report::{report, reword_uncaught, set_reporter, take_diagnostics};
pub use sources::{add_program, permit};
pub use stand_ins::StandIns;

use crate::builtins::Builtin;

/// The tables of this layer.
const FAMILIES: &[&[Builtin]] = &[
    consult::BUILTINS,
    declare::BUILTINS,
    grammar::BUILTINS,
    help::BUILTINS,
    hooks::BUILTINS,
    imports::BUILTINS,
    messages::BUILTINS,
    modules::BUILTINS,
    report::BUILTINS,
    steps::BUILTINS,
];
