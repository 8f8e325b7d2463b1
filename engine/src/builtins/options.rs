//! Tables of the words that options take, and the options that a built-in does not act on.

use crate::machine::{Flow, Machine};
use crate::term::{Atom, Cell, Functor};

/// The value that a word has in a table.
pub fn lookup<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|row| row.0 == name).map(|row| row.1)
}

/// The first word that a table has for a value.
pub fn name_of<T: PartialEq>(table: &[(&'static str, T)], value: T) -> &'static str {
    table.iter().find(|row| row.1 == value).map_or("", |row| row.0)
}

/// How the built-in `name/arity` succeeds when it has done its work: with a warning of any options that it `ignored`.
/// library/system/options.pl gives that once for each.
pub fn warn_ignored(m: &mut Machine, name: &str, arity: usize, ignored: &[Cell]) -> Flow {
    if ignored.is_empty() {
        return true.into();
    }
    let functor = Functor::new(m.heap.atoms.intern(name), arity);
    let args = [m.heap.indicator(functor), m.heap.list(ignored)];
    m.call_system("$ignored_options", &args)
}

/// Has a built-in give the `warning` that `warn_ignored` made, and then leave its work to a goal of `system`.
pub fn warn_and_call(m: &mut Machine, warning: Flow, goal: Cell) -> Flow {
    let goals = if let Flow::Call(warning) = warning { m.heap.compound(Atom::COMMA, &[warning, goal]) } else { goal };
    Flow::Call(m.heap.qualified(Atom::SYSTEM, goals))
}
