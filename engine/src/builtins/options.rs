//! Options that a built-in does not act on. library/system/options.pl gives the warning.

use crate::machine::{Flow, Machine};
use crate::term::{Cell, Functor};

/// How the built-in `name/arity` succeeds when it has done its work: with a warning of any options that it `ignored`.
pub fn warn_ignored(m: &mut Machine, name: &str, arity: usize, ignored: &[Cell]) -> Flow {
    if ignored.is_empty() {
        return true.into();
    }
    let functor = Functor::new(m.heap.atoms.intern(name), arity);
    let args = [m.heap.indicator(functor), m.heap.list(ignored)];
    m.call_system("$ignored_options", &args)
}
