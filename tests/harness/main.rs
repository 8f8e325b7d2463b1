//! The tests of the whole product, as one binary with a module for each harness. Only stress.rs is apart.

mod api;
mod dialect;
mod differential;
mod fuzz;
mod host;
mod hostile;
mod layers;
mod limits;
mod links;
mod paths;
mod plunit;
mod reference;
mod streams;
mod support;
mod tabling;
mod turbo;
// These need a Unix terminal, or `sh`.
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod tracer;
#[cfg(unix)]
mod transcripts;
