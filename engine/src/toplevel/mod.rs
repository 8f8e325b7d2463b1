//! What a person at a top level expects beside answers: earlier bindings, a current module, breaks and an editor.

pub mod bindings;
pub mod breaks;
pub mod editing;

use crate::builtins::{Builtin, builtins, flags};
use crate::load;
use crate::machine::{Machine, State};
use crate::source::{Diagnostic, Severity, library, report};
use crate::syntax::atom_text;
use crate::term::{Atom, Cell, Result};

/// The tables of this layer.
pub const FAMILIES: &[&[Builtin]] = &[BUILTINS, breaks::BUILTINS, editing::BUILTINS];

builtins! {
    "module(+Module) is det", "Has the top level read and run queries in Module. It starts in user.", set_module;
    "list_undefined is det", "Warns of each predicate that the program calls and that nothing defines.", list_undefined;
    "check is det", "Warns of classic mistakes in the program, such as left recursion, and of undefined predicates.",
        |m, []| load::check_program(m, Severity::Warning);
}

/// The module of the top level's queries, if it is not `user`. The atom is pinned.
#[derive(Default)]
struct Current(Option<Atom>);

impl State for Current {}

pub fn module(m: &Machine) -> Atom {
    m.states.find::<Current>().and_then(|current| current.0).unwrap_or(Atom::USER)
}

fn set_module(m: &mut Machine, [name]: [Cell; 1]) -> Result<()> {
    let module = m.heap.expect_atom(name)?;
    if load::warn_of_missing_exports(m, module) {
        return Ok(());
    }
    let is_library = library::is_provided(m.heap.name(module));
    if module != Atom::USER
        && !is_library
        && !m.db.predicates().any(|(_, it)| it.module == module && it.clauses().count() > 0)
    {
        let warning = Diagnostic::warning(format!("the module `{}` has no clauses", atom_text(m.heap.name(module))));
        let help = "`module(user).` goes back";
        report(m, warning.help(help));
    }
    m.heap.atoms.pin(module);
    m.state::<Current>().0 = Some(module);
    Ok(())
}

fn list_undefined(m: &mut Machine, []: [Cell; 0]) -> Result<()> {
    load::report_undefined(m, Severity::Warning)
}

/// The `max_depth` in the flag `answer_write_options`, if it has one.
pub fn answer_depth(m: &mut Machine) -> Option<usize> {
    let options = flags::stored(m, "answer_write_options")?;
    let options = m.heap.expect_list(options).ok()?;
    options.into_iter().find_map(|option| m.heap.expect_count(m.heap.unpack_named::<1>(option, "max_depth")?[0]).ok())
}
