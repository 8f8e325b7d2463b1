//! Text to terms and back: the operator table, the reader with its error messages, and the writer.
//!
//! The syntax is SWI-Prolog's, or the standard's under the `iso` option. Nothing here recurses on the native stack.

mod abridge;
pub mod chars;
mod diagnose;
mod error;
mod listing;
mod names;
mod number;
mod operators;
mod parser;
mod quoted;
mod reader;
mod skim;
mod tables;
#[cfg(test)]
mod tests;
mod token;
pub mod wrap;
mod writer;

pub use abridge::Abridger;
pub use diagnose::stray_full_stop;
pub use error::SyntaxError;
pub use listing::{Layout, is_control};
pub use names::{name_variables, variable_name};
pub use number::{number_text, parse_number};
pub use operators::{Operator, OperatorKind, Operators};
pub use quoted::{atom_text, indicator_text, visible};
pub use reader::{
    Quotes, ReadOptions, ReadTerm, Reader, Spans, Variable, clause_end, clause_end_in, is_blank, read_text,
};
pub use skim::{encoding_directives, first_ligature, ligature_in};
pub use tables::{Declaration, OperatorTables};
pub use writer::{WriteOptions, write};

/// A stretch of source text, in bytes.
pub type Span = std::ops::Range<usize>;
