//! Loading a program to check it: declarations are obeyed, and the other goals are only kept to be looked at.

use super::session::{Loader, Session};
use super::{consult, hooks};
use crate::diagnostics::calls::{self, is_among};
use crate::diagnostics::{check, mistakes};
use crate::machine::Machine;
use crate::source::library::Library;
use crate::term::{Atom, Cell, Record, Result};

/// The directives that say how the rest of the program is to be read, beside those that load files.
const DECLARATIONS: &str = "dynamic discontiguous multifile meta_predicate thread_local table op set_prolog_flag \
    style_check no_style_check module_transparent unknown arithmetic_function export import";

/// The goals that a condition may be made of, if it is to be run.
const HARMLESS: &str = "fail false = \\= == \\== < > =< >= current_predicate current_prolog_flag current_op \
    predicate_property exists_source";

/// The goals with which a directive works out a folder for a search path.
const NAMING: &str = "= prolog_load_context source_location file_directory_name directory_file_path atom_concat \
    atomic_list_concat absolute_file_name";

/// The condition of a `:- if`, or `true` if running it could do anything.
pub fn harmless_condition(m: &mut Machine, module: Atom, condition: Cell) -> Cell {
    let goals = calls::goals(m, module, condition);
    if goals.into_iter().all(|goal| is_among(m, goal, HARMLESS.split_whitespace())) { condition } else { Cell::TRUE }
}

/// Whether a directive adds to a search path, and does nothing else.
fn adds_search_path(m: &mut Machine, module: Atom, directive: Cell) -> bool {
    let mut goals = calls::goals(m, module, directive);
    let is_search_hook = |m: &Machine, goal| m.heap.functor(goal).is_some_and(|it| hooks::is_search_hook(m, it));
    goals.retain(|&goal| !is_among(m, goal, NAMING.split_whitespace()));
    !goals.is_empty()
        && goals.into_iter().all(|(module, goal)| {
            is_among(m, (module, goal), ["assert", "asserta", "assertz"].into_iter())
                && matches!(m.heap.args(goal), &[fact] if is_search_hook(m, m.heap.strip_module(module, fact).1))
        })
}

fn is_declaration(m: &mut Machine, (module, goal): (Atom, Cell)) -> bool {
    // Finding the predicate loads its library, which names its own declarations.
    let pred = m.heap.functor(goal).and_then(|functor| m.resolve(module, functor).ok()?);
    pred.is_some_and(|pred| !m.is_users(pred) && m.states.get::<Library>().declarations.contains(&m.db[pred].functor))
        || is_among(m, (module, goal), DECLARATIONS.split_whitespace())
}

/// The part of a directive that is obeyed. The rest is kept for `report_undefined`.
pub fn declarations_in(m: &mut Machine, session: &Session, directive: Cell) -> Result<Cell> {
    if adds_search_path(m, session.module, directive) {
        return Ok(directive);
    }
    let (mut rest, mut obeyed) = (Some(directive), Cell::TRUE);
    while let Some(goals) = rest.take() {
        let goal = m.heap.unpack(goals, Atom::COMMA).map_or(goals, |[first, others]| {
            rest = Some(others);
            first
        });
        let plain = m.heap.strip_module(session.module, goal);
        let loads = is_among(m, plain, consult::BUILTINS.iter().map(|it| it.name));
        if m.heap.is_ground(goal) && loads || is_declaration(m, plain) {
            obeyed = m.heap.compound(Atom::COMMA, &[obeyed, goal]);
        } else {
            let goal = m.heap.qualified(session.module, goal);
            let record = Record::new(&mut m.heap, goal)?;
            m.state::<Loader>().unrun.push((record, session.place.clone()));
        }
    }
    Ok(obeyed)
}

/// Warns of the classic mistakes in the program, and then does as `report_undefined` does.
pub fn check_program(m: &mut Machine, severity: crate::source::Severity) -> Result<()> {
    let directives = std::mem::take(&mut m.state::<Loader>().unrun);
    mistakes::report_all(m, &directives)?;
    check::report_undefined(m, directives, consult::BUILTINS, severity)
}

/// Reports each predicate that the files which have been checked call, and that nothing defines.
pub fn report_undefined(m: &mut Machine, severity: crate::source::Severity) -> Result<()> {
    let directives = std::mem::take(&mut m.state::<Loader>().unrun);
    check::report_undefined(m, directives, consult::BUILTINS, severity)
}
