//! The texts of programs and of the library, and the means of saying something about a place in them.

pub mod borrowing;
pub mod decoding;
pub mod diagnostic;
pub mod files;
pub mod grammar;
pub mod report;
pub mod words;

pub use diagnostic::{Diagnostic, Excerpt, Label, Severity};
pub use report::report;
