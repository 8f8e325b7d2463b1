//! The public API. Nothing here hands out a cell or an atom: all that a host holds is owned, and outlives its engine.

mod answer;
mod builder;
mod convert;
mod define;
mod dialect;
mod editor;
mod engine;
mod error;
mod monitor;
mod printing;
mod query;
mod streams;
mod term;
mod toplevel;
mod transfer;

pub use answer::Answer;
pub use builder::Builder;
pub use convert::{FromTerm, Inputs, Outputs};
pub use editor::decode_source;
pub use engine::Engine;
pub use error::{Error, Result};
pub use monitor::{InterruptHandle, Interruption, Progress};
pub use printing::{Detail, Printed};
pub use query::Query;
pub use streams::{Streams, query_end};
pub use term::{BigInteger, Compound, Term};

pub use crate::explain::Mode as TracerMode;
pub use crate::explain::stop::{ClausePlace, TracerFrame, TracerStop};
pub use crate::help::Description;
pub use crate::host::streams::{Protocol, Terminal};
pub use crate::host::{Clock, FileInfo, FileSystem, MemoryFiles, OpenFile, OpenMode};
pub use crate::load::StandIns;
pub use crate::source::{Diagnostic, Excerpt, Label, Severity};
pub use crate::syntax::visible;
pub use crate::syntax::wrap::{wrap, wrap_after};
