//! Loading programs and the library, and telling the programmer what is wrong with them.

mod check;
mod clauses;
mod consult;
mod declare;
mod diagnostic;
mod grammar;
pub mod library;
mod lint;
mod messages;
mod modules;
mod report;
mod session;
mod sources;
mod steps;

pub use check::{report_undefined, set_checking};
pub use consult::{file_goal, text_goal};
pub use diagnostic::{Diagnostic, Excerpt, Label, Severity};
pub use messages::explain_error;
pub use report::{report, set_reporter, take_diagnostics};
pub use sources::{add_program, source_text};

use crate::builtins::Builtin;

/// The tables of this layer.
const FAMILIES: &[&[Builtin]] =
    &[consult::BUILTINS, declare::BUILTINS, grammar::BUILTINS, messages::BUILTINS, modules::BUILTINS, steps::BUILTINS];

pub fn completions(m: &mut crate::machine::Machine) -> Vec<String> {
    library::builtins(m).map(|it| it.name.to_string()).collect()
}
