//! All that touches the world outside the engine. This layer uses no other.

pub mod streams;
