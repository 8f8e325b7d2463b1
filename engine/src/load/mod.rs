//! Loading programs, and the library.

pub mod library;
