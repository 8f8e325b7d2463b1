//! The Hornlet Prolog engine, for embedding in Rust programs.
//!
//! An [`Engine`] holds a program, and a [`Query`] iterates over [`Answer`]s, whose values are [`Term`]s. Nothing is
//! allowed until the host allows it: see [`Builder`] for streams, files and limits.
//!
//! ```
//! use hornlet_engine::Engine;
//!
//! let mut engine = Engine::builder().inference_limit(1_000_000).build();
//! engine.consult_text("roads.pl", "road(york, leeds, 24). road(york, hull, 38). road(leeds, hull, 60).")?;
//! engine.define("kilometres", |miles: f64| Ok((miles * 1.609).round() as u32))?;
//!
//! let mut trips = Vec::new();
//! for answer in engine.query("road(From, To, Miles), kilometres(Miles, Km)")?.bind("From", "york")? {
//!     let answer = answer?;
//!     trips.push((answer.get::<String>("To")?, answer.get::<u32>("Km")?));
//! }
//! assert_eq!(trips, [("leeds".into(), 39), ("hull".into(), 61)]);
//! # Ok::<(), hornlet_engine::Error>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod api;
mod arithmetic;
mod builtins;
mod clpfd;
mod compile;
mod database;
mod diagnostics;
mod draw;
mod explain;
mod help;
mod host;
mod load;
mod machine;
mod source;
mod syntax;
mod tabling;
mod term;
mod toplevel;
mod turbo;

pub use api::*;

/// The example in the README runs as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
