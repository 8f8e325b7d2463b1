//! Showing what a query does.
//!
//! The stepper interprets a program's stored clauses and tells an observer of each event. The tracer is one observer;
//! the others each observe one goal, and make a report: a proof, the reason for a failure, a
//! search tree or a profile. The machine runs compiled code whenever nothing is watching, so then this costs nothing.

mod caller;
pub mod causes;
mod cycles;
pub mod depth;
mod event;
mod failure;
mod flags;
mod frame;
pub mod names;
mod observed;
mod profile;
mod proof;
mod search_tree;
mod stepper;
mod tables;
mod term_tree;
mod tracer;

pub use flags::flags;
pub use observed::stopped_at;
pub use stepper::install;
pub use tracer::pace::refresh as start_query;
pub use tracer::{Mode, mode, set_interactive, set_mode, set_spy, start_tracing, step_thoroughly, stop};

/// The tables of this layer.
pub const FAMILIES: &[&[crate::builtins::Builtin]] =
    &[depth::BUILTINS, observed::BUILTINS, stepper::BUILTINS, tables::BUILTINS, term_tree::BUILTINS, tracer::BUILTINS];
