//! Where each module of the program is declared, and what it exports.

use rustc_hash::FxHashMap;

use super::{SourceSpan, library};
use crate::machine::{Machine, State};
use crate::syntax::Declaration;
use crate::term::{Atom, Functor};

#[derive(Clone, Default)]
pub struct Exports {
    pub predicates: Vec<Functor>,
    pub operators: Vec<Declaration>,
}

/// A module of the program. Its atoms are pinned.
#[derive(Default)]
pub struct Module {
    /// Where it is declared.
    pub place: Option<SourceSpan>,
    pub exports: Exports,
}

#[derive(Default)]
pub struct Modules(pub FxHashMap<Atom, Module>);

impl State for Modules {}

pub fn module_mut(m: &mut Machine, name: Atom) -> &mut Module {
    m.heap.atoms.pin(name);
    m.state::<Modules>().0.entry(name).or_default()
}

pub fn add_export(m: &mut Machine, module: Atom, functor: Functor) {
    m.heap.atoms.pin(functor.name());
    let exports = &mut module_mut(m, module).exports.predicates;
    if !exports.contains(&functor) {
        exports.push(functor);
    }
}

pub fn add_exports(m: &mut Machine, module: Atom, Exports { predicates, mut operators }: Exports) {
    predicates.into_iter().for_each(|functor| add_export(m, module, functor));
    let exported = &mut module_mut(m, module).exports.operators;
    operators.retain(|operator| !exported.contains(operator));
    exported.extend(operators);
}

pub fn of(m: &mut Machine, module: Atom) -> &Exports {
    &module_mut(m, module).exports
}

pub fn is_exported(m: &mut Machine, module: Atom, functor: Functor) -> bool {
    of(m, module).predicates.contains(&functor)
}

/// The name of a module or a library that exports an operator.
pub fn exporter_of(m: &mut Machine, operator: &Declaration) -> Option<String> {
    let exporters = m.states.get::<Modules>().0.iter().filter(|(_, it)| it.exports.operators.contains(operator));
    let own = exporters.map(|(&module, _)| m.heap.name(module)).min().map(String::from);
    let exports = |name: &&str| library::exported_operators(m, name).is_ok_and(|all| all.contains(operator));
    own.or_else(|| library::provided().find(exports).map(|name| format!("library({name})")))
}

/// The file that declares a module.
pub fn file_of(m: &mut Machine, module: Atom) -> Option<Atom> {
    module_mut(m, module).place.as_ref().map(|place| place.file)
}
