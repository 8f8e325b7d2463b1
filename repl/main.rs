//! The `hornlet` command.

#![forbid(unsafe_code)]

fn main() {}
