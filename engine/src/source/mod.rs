//! The texts of programs and of the library, and the means of saying something about a place in them.

pub mod borrowing;
pub mod decoding;
mod diagnostic;
pub mod exports;
pub mod files;
mod goals;
pub mod grammar;
pub mod library;
pub mod report;
mod span;
pub mod translation;
pub mod words;

pub use diagnostic::{Diagnostic, Excerpt, Label, Severity};
pub use report::report;
pub use span::{SourceSpan, Text};

use crate::machine::Machine;
use crate::term::{Atom, Cell};

/// The goal of a term of a source, if that is a directive.
pub fn directive_in(m: &Machine, term: Cell) -> Option<Cell> {
    m.heap.unpack(term, Atom::NECK).or_else(|| m.heap.unpack_named(term, "?-")).map(|[goal]| goal)
}
