//! The compiler, from stored clauses to instructions.

mod control;
mod instr;
mod site;

pub use control::is_control;
pub use instr::{Accept, Fresh, GROUP, Instr, NativeId, Offset, PredId, Reg, Service, Slot, class};
pub use site::{Bits, Compiled, Site};

use crate::term::{Atom, Cell, Functor};

/// The most arguments that are passed in registers.
pub const MOST_ARGUMENTS: usize = 100;

/// Whose code a clause is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    User,
    Library,
    /// A built-in's, whose goals count no inferences.
    System,
}

/// What the compiler needs to know about the rest of the program.
pub trait Linker {
    /// The predicate that a goal in a module names.
    fn predicate(&mut self, module: Atom, functor: Functor) -> PredId;
    /// The function of a built-in that is written in Rust.
    fn native(&mut self, functor: Functor) -> Option<NativeId>;
    fn owner(&self, module: Atom) -> Owner;
}

pub fn predicate(_module: Atom, _clauses: &[&[Cell]], _linker: &mut dyn Linker) -> Option<Compiled> {
    None
}

pub fn scanned_clause(_module: Atom, _clause: &[Cell], _linker: &mut dyn Linker) -> Option<Compiled> {
    None
}
