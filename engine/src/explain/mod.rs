//! Showing what a query does.

pub mod drawing;
