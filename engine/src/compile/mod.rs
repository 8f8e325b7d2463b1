//! The compiler, from stored clauses to instructions.
//!
//! `lower` turns a clause into a tree of goals, and `liveness` notes which variables each goal leaves for later.
//! `generate` then walks the tree once, with `registers` keeping track of where each variable is, and `index` puts the
//! switches in front of a predicate's clauses.
//!
//! The passes recurse, so they take only clauses of ordinary size. For one that is nested too deeply, or needs more
//! registers than there are, the result is `None`, and the machine runs it from its stored term as it would a call/1.

mod assemble;
mod control;
mod expression;
mod generate;
mod index;
mod instr;
mod liveness;
mod lower;
mod registers;
mod site;
pub mod tree;
mod unify;

pub use control::{is_control, leading_unification};
pub use generate::Arrival;
pub use index::Indexing;
pub use instr::{Accept, Fresh, GROUP, InPlace, Instr, NativeId, Offset, PredId, Reg, Service, Slot, case_hash, class};
pub use registers::SCRATCH;
pub use site::{Bits, Compiled, LevelSlot, Note, Site};

use crate::term::{Atom, Cell, Functor};
use assemble::Assembler;

/// The most arguments that are passed in registers.
pub const MAX_ARGUMENTS: usize = 100;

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
    fn name(&self, atom: Atom) -> &str;
    fn owner(&self, module: Atom) -> Owner;
    /// The predicate that a goal in a module names.
    fn predicate(&mut self, module: Atom, functor: Functor) -> PredId;
    /// Whether a name in a module stands for the built-in. If that changes, the code is dropped.
    fn assume_builtin(&mut self, module: Atom, functor: Functor) -> bool;
    /// A goal that does the work of a call more quickly, if a library knows one.
    fn unfold(&mut self, module: Atom, functor: Functor, call: &tree::Simple, record: &[Cell]) -> Option<tree::Goal>;
    /// A built-in that is written in Rust.
    fn native(&mut self, functor: Functor) -> Option<NativeId>;

    /// Whether no unification may make a cyclic term. If that changes, the code is dropped.
    fn checks_occurs(&self) -> bool;

    /// Whether a program's clause that has this goal must be left uncompiled.
    fn is_interpreted(&self, goal: Functor) -> bool;
}

/// Compiles a predicate, from the records of its clauses.
pub fn predicate(
    module: Atom,
    records: &[&[Cell]],
    indexing: Indexing,
    with_notes: bool,
    linker: &mut dyn Linker,
) -> Option<Compiled> {
    let clauses = records.iter().map(|record| lower::clause(module, record, linker)).collect::<Option<Vec<_>>>()?;
    let mut code = Assembler::new(with_notes);
    let (entries, wanted) = index::switches(records, indexing, &mut code);
    for body in wanted {
        if let Some((label, attempt)) = body.attempt {
            code.place(label);
            code.emit_outside(attempt);
        }
        code.place(body.label);
        generate::clause(&clauses[body.clause], body.clause, body.arrival, &mut code)?;
    }
    Some(code.finish(entries))
}

/// Compiles a clause that the machine will choose by itself, leaving the level for its cuts after the arguments.
pub fn scanned_clause(module: Atom, record: &[Cell], linker: &mut dyn Linker) -> Option<Compiled> {
    let mut code = Assembler::new(false);
    let start = code.label_here();
    generate::clause(&lower::clause(module, record, linker)?, 0, Arrival::Scanned, &mut code)?;
    Some(code.finish([start; 8]))
}
