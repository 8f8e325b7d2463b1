//! The built-ins that are written in Rust. Each file is a family: its functions, and one table that declares them.
//!
//! A function takes the machine and its dereferenced arguments, and returns `()`, `bool` or a `Flow`:
//!
//! ```text
//! builtins! {
//!     "atom_length(+Text, -Length) is det", "Length is the number of characters in Text.", atom_length;
//! }
//!
//! fn atom_length(m: &mut Machine, [text, length]: [Cell; 2]) -> Result<bool> { ... }
//! ```

use crate::machine::{Flow, Machine, Native};
use crate::term::{Atom, Cell, Result};

/// Declares a file's `BUILTINS`. A row has the modes, a line of help, and a function or a closure. The name and the
/// arity are read from the modes, where an operator is written like any other name: `=..(?Term, ?List) is det`.
macro_rules! builtins {
    ($($modes:literal, $help:literal, $function:expr;)*) => {
        pub const BUILTINS: &[$crate::builtins::Builtin] = &[$(
            $crate::builtins::Builtin::new($modes, $help, |m, args| {
                $crate::builtins::apply::<{ $crate::builtins::arity_in($modes) }, _>($function, m, args)
            })
        ),*];
    };
}
pub(crate) use builtins;

mod arguments;
mod arithmetic;
pub mod comparison;
mod control;
mod counters;
pub mod database;
mod findall;
pub mod flags;
pub mod format;
pub mod lambdas;
pub mod listing;
mod mutation;
pub mod operators;
pub mod options;
pub mod predicates;
pub mod reading;
mod recorded;
pub mod shapes;
mod solutions;
mod sort;
mod stable_hash;
pub mod statistics;
pub mod streams;
mod structure;
pub mod text;
mod variables;
mod vm_list;
pub mod writing;

/// The tables of this layer.
pub const FAMILIES: &[&[Builtin]] = &[
    // One to a line.
    control::BUILTINS,
    database::BUILTINS,
    predicates::BUILTINS,
    recorded::BUILTINS,
    findall::BUILTINS,
    shapes::BUILTINS,
    listing::BUILTINS,
    vm_list::BUILTINS,
    format::BUILTINS,
    mutation::BUILTINS,
    arithmetic::BUILTINS,
    comparison::BUILTINS,
    structure::BUILTINS,
    variables::BUILTINS,
    sort::BUILTINS,
    text::convert::BUILTINS,
    text::join::BUILTINS,
    text::slice::BUILTINS,
    text::char_type::BUILTINS,
    counters::BUILTINS,
    flags::BUILTINS,
    statistics::BUILTINS,
    operators::BUILTINS,
    reading::BUILTINS,
    streams::characters::BUILTINS,
    streams::files::BUILTINS,
    streams::open::BUILTINS,
    streams::output::BUILTINS,
    streams::properties::BUILTINS,
    streams::protocol::BUILTINS,
    writing::BUILTINS,
];

/// The one declaration of a built-in.
pub struct Builtin {
    pub name: &'static str,
    /// As in `atom_length(+Text, -Length) is det`.
    pub modes: &'static str,
    pub help: &'static str,
    pub native: Native,
}

impl Builtin {
    pub const fn new(
        modes: &'static str,
        help: &'static str,
        run: fn(&mut Machine, &[Cell]) -> Result<Flow>,
    ) -> Builtin {
        let (name, arity) = (modes.split_at(name_length(modes)).0, arity_in(modes));
        Builtin { name, modes, help, native: Native { arity, run } }
    }
}

const fn name_length(modes: &str) -> usize {
    let (bytes, mut length) = (modes.as_bytes(), 0);
    while length < bytes.len() && !matches!(bytes[length], b'(' | b' ') {
        length += 1;
    }
    length
}

pub const fn arity_in(modes: &str) -> usize {
    let (bytes, mut at) = (modes.as_bytes(), name_length(modes));
    let (mut arity, mut depth) = (0, 0);
    while at < bytes.len() {
        match (bytes[at], depth) {
            (b'(', 0) => (arity, depth) = (1, 1),
            (b'(' | b'[', _) => depth += 1,
            (b')' | b']', _) => depth -= 1,
            (b',', 1) => arity += 1,
            _ => {}
        }
        at += 1;
    }
    arity
}

/// A solution for each row of a table that unifies with `wanted`, with no choice point after the last.
pub fn one_row_of<const N: usize>(m: &mut Machine, wanted: [Cell; N], rows: Vec<[Cell; N]>) -> Flow {
    let rows = rows.iter().map(|row| m.heap.compound(Atom::MINUS, row)).collect();
    let wanted = m.heap.compound(Atom::MINUS, &wanted);
    m.one_of(wanted, rows)
}

/// Calls a built-in's function, whose arity the compiler has checked against its modes.
#[inline(always)]
pub fn apply<const N: usize, T: Into<Flow>>(
    function: impl FnOnce(&mut Machine, [Cell; N]) -> Result<T>,
    m: &mut Machine,
    args: &[Cell],
) -> Result<Flow> {
    function(m, std::array::from_fn(|i| args[i])).map(Into::into)
}
