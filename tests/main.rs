//! The tests of the whole product, as one binary with a module for each harness.

mod dialect;
mod fuzz;
mod plunit;
mod streams;
mod stress;
mod support;
mod transcripts;
