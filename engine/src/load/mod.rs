//! Loading programs and the library: consulting, declarations and modules.

mod autoload;
mod clauses;
mod consult;
mod declare;
mod dry_run;
mod hooks;
mod imports;
mod modules;
mod options;
mod session;
mod stand_ins;
mod steps;
pub mod stopped;
mod turbo;
mod typed;

pub use autoload::{new_machine, vacate};
pub use consult::{file_goal, text_goal};
pub use dry_run::{check_program, report_undefined};
pub use modules::warn_of_missing_exports;
pub use session::{loading_file, loading_place};
pub use stand_ins::StandIns;
pub use turbo::translate;

use crate::builtins::Builtin;
use crate::source::{grammar, report};
use crate::{diagnostics, help};

/// The tables of this layer, and of those between it and `builtins`.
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
