//! Hornlet for embedding: all of [`hornlet_engine`], and the course programs that come with the `hornlet` command.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub use hornlet_engine::*;

// The command and the browser share this. It is no part of the API, and may change in any release.
#[doc(hidden)]
pub mod toplevel;

/// The bundled programs, each as its file name and its text, for [`Builder::programs`].
///
/// ```
/// let mut engine = hornlet::Engine::builder().programs(hornlet::PROGRAMS).build();
/// engine.consult("jugs")?;
/// assert!(engine.run("move(jugs(0, 0), jugs(4, 0))")?);
/// # Ok::<(), hornlet::Error>(())
/// ```
pub const PROGRAMS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/programs.rs"));

/// The Rust in the manual runs as tests.
#[cfg(doctest)]
#[allow(rustdoc::invalid_codeblock_attributes)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/embedding.md")]
struct Manual;
