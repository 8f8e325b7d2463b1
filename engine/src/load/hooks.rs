//! The predicates by which a program changes how it is loaded: those that rewrite terms, and those that find files.
//!
//! They are run by library/system/expansion.pl and search_path.pl, which are not read unless a program has some.

use crate::builtins::builtins;
use crate::builtins::operators::SourceModule;
use crate::builtins::predicates::EXPANSION_HOOKS;
use crate::database::Definition;
use crate::diagnostics::calls;
use crate::machine::{Flow, Machine};
use crate::source::files::Sources;
use crate::term::{Atom, Cell, Functor, Result};

builtins! {
    "expand_term(+Term, -Expanded) is det",
        "Rewrites Term as loading would: by term_expansion/2, then as a grammar rule, then by goal_expansion/2.",
        |m, args| Ok(expand(m, "$expand_term", args));
    "expand_goal(+Goal, -Expanded) is det",
        "Rewrites Goal and the goals inside it by goal_expansion/2, until none changes.",
        |m, args| Ok(expand(m, "$expand_goal", args));
    "$hook_owners(+Module, +Name, -Owners)", "The modules whose hooks of this Name rewrite Module's terms, in order.",
        hook_owners;
    "$has_hook(:Goal)", "Goal's predicate has clauses in this very module.", has_hook;
    "$meta_arguments(:Goal, -Kinds)", "What Goal's arguments are, as meta_predicate/1 would put it.", meta_arguments;
    "$is_aliased(+Spec)", "Spec is Alias(Name), and the program has folders in which to look for it.",
        |m, [spec]| Ok(is_aliased(m, spec));
}

const SEARCH_HOOKS: [(&str, usize); 2] = [("file_search_path", 2), ("library_directory", 1)];

pub fn is_search_hook(m: &Machine, functor: Functor) -> bool {
    SEARCH_HOOKS.contains(&(m.heap.name(functor.name()), functor.arity()))
}

pub fn is_expansion_hook(m: &Machine, functor: Functor) -> bool {
    matches!(functor.arity(), 2 | 4) && EXPANSION_HOOKS.contains(&m.heap.name(functor.name()))
}

/// Whether a predicate is dynamic and multifile without being declared so.
pub fn is_open(m: &Machine, module: Atom, functor: Functor) -> bool {
    matches!(module, Atom::USER | Atom::SYSTEM) && (is_expansion_hook(m, functor) || is_search_hook(m, functor))
}

/// Lets a program ask for its search paths before it has any.
pub fn supply(m: &mut Machine, functor: Functor) {
    if is_search_hook(m, functor) {
        let pred = m.db.intern_predicate(Atom::USER, functor);
        if m.db[pred].definition() == Definition::None {
            m.db.define(pred, Definition::Dynamic);
        }
    }
}

/// The module that has the clauses which a name stands for in another, if there are any.
fn owner(m: &Machine, module: Atom, functor: Functor) -> Option<Atom> {
    let pred = m.db.visible(module, functor)?;
    (m.db[pred].clauses().count() > 0).then_some(m.db[pred].module)
}

fn has_hook(m: &mut Machine, [goal]: [Cell; 1]) -> Result<bool> {
    let (module, goal) = m.heap.strip_module(m.context, goal);
    Ok(owner(m, module, m.heap.expect_callable(goal)?) == Some(module))
}

pub fn is_aliased(m: &mut Machine, spec: Cell) -> bool {
    m.heap.args(spec).len() == 1
        && SEARCH_HOOKS.iter().any(|&(name, arity)| {
            let hook = Functor::new(m.heap.atoms.intern(name), arity);
            owner(m, Atom::USER, hook).is_some()
        })
}

/// The modules whose hooks of a name apply to a module: itself, the one that it is in, `user` and `system`.
pub fn owners(m: &mut Machine, module: Atom, name: &str) -> Vec<Atom> {
    let mut owners = Vec::new();
    if m.state::<Sources>().is_checking {
        return owners;
    }
    let name = m.heap.atoms.intern(name);
    for module in [Some(module), m.db.outer_module(module), Some(Atom::USER), Some(Atom::SYSTEM)].into_iter().flatten()
    {
        for arity in [2, 4] {
            owners.extend(owner(m, module, Functor::new(name, arity)).filter(|it| !owners.contains(it)));
        }
    }
    owners
}

fn hook_owners(m: &mut Machine, [module, name, list]: [Cell; 3]) -> Result<bool> {
    let (module, name) = (m.heap.expect_atom(module)?, m.heap.atoms.shared_text(m.heap.expect_atom(name)?));
    let owners: Vec<Cell> = owners(m, module, &name).into_iter().map(Cell::from).collect();
    let owners = m.heap.list(&owners);
    Ok(m.unify(list, owners))
}

fn expand(m: &mut Machine, helper: &str, [term, expanded]: [Cell; 2]) -> Flow {
    let module = m.state::<SourceModule>().0.unwrap_or(m.context);
    m.call_system(helper, &[module.into(), term, expanded])
}

fn meta_arguments(m: &mut Machine, [goal, kinds]: [Cell; 2]) -> Result<bool> {
    let (module, goal) = m.heap.strip_module(m.context, goal);
    let specs = calls::meta_arguments(m, module, m.heap.expect_callable(goal)?);
    let specs = m.heap.list(&specs);
    Ok(m.unify(kinds, specs))
}
