//! Terms: how they are held in cells on the heap, and what can be done to them without running a program.
//!
//! Nothing here recurses on the native stack without a small bound, and every walk ends on a cyclic term.

mod atom;
mod cell;
mod compare;
mod error;
mod heap;
mod number;
mod record;
pub mod text;
mod typed;
mod walk;

pub use atom::{Atom, AtomMarks, AtomTable};
pub use cell::{Blob, Cell, Functor, Tag};
pub use compare::{plain_order, plainly_same};
pub use error::{Error, Fault, Limit, Result, Stop};
pub use heap::{HasHeap, Heap, MARGIN, View, cold_path, deref, resolve};
pub use number::Number;
pub use record::{Attributes, Copier, Record};
pub use walk::{CellSet, ListEnd, Revisits};
