//! Importing the predicates and operators that a module or a library exports.
//!
//! An import names its target, which need not be defined yet, so modules can import each other.

use super::clauses;
use super::options::LoadOptions;
use super::session::report_here;
use crate::builtins::predicates::{indicated, is_protected, most_general};
use crate::builtins::{builtins, operators};
use crate::database::{Clause, Definition, ModuleKind, Place};
use crate::machine::Machine;
use crate::source::exports::{self, Exports, is_exported};
use crate::source::words::indicator;
use crate::source::{Diagnostic, files, library};
use crate::term::{Atom, Attributes, Cell, Functor, Result};

builtins! {
    "import(+Indicator) is det", "Imports the predicate Module:Name/Arity.", import_one;
    "$import(:Source, +Options)", "Imports from a source, if it is a module or a library.", import;
}

fn import_one(m: &mut Machine, [indicator]: [Cell; 1]) -> Result<()> {
    let (from, functor) = indicated(m, m.context, indicator)?;
    link(m, m.context, from, functor);
    Ok(())
}

fn import(m: &mut Machine, [source, options]: [Cell; 2]) -> Result<()> {
    let (into, source) = m.heap.strip_module(m.context, source);
    let LoadOptions { imports, reexport, .. } = LoadOptions::parse(m, options)?;
    let Some([name]) = m.heap.unpack_named(source, "library") else {
        let Some(module) = source.as_atom().and_then(|file| files::file(m, file)?.module) else { return Ok(()) };
        let offered = exports::of(m, module).clone();
        return take(m, into, module, offered, imports, reexport);
    };
    let name = files::spelling(m, name)?;
    // A list of imports names those of the library itself, and none of what another name for it adds.
    for name in library::parts(&name).into_iter().take(if imports.is_some() { 1 } else { usize::MAX }) {
        let from = super::autoload::home(m, name)?;
        // Everything sees most of the library's predicates. Only a module, which sees `user` first, need import those.
        let is_seen = from == Atom::SYSTEM && into == Atom::USER && imports.is_none();
        let predicates = if is_seen { Vec::new() } else { library::exports(m, name) };
        let offered = Exports { predicates, operators: library::exported_operators(m, name)? };
        take(m, into, from, offered, imports, reexport)?;
    }
    Ok(())
}

fn take(
    m: &mut Machine,
    into: Atom,
    from: Atom,
    offered: Exports,
    imports: Option<Cell>,
    reexport: bool,
) -> Result<()> {
    let mut renamings = Vec::new();
    let mut taken = match imports {
        Some(imports) => choose(m, from, offered, imports, &mut renamings)?,
        None => offered,
    };
    for operator in &taken.operators {
        operators::declare(m, into, operator)?;
    }
    if from != Atom::SYSTEM || into != Atom::USER {
        taken.predicates.iter().for_each(|&functor| link(m, into, from, functor));
    }
    for (functor, name) in renamings {
        rename(m, into, from, functor, name)?;
        taken.predicates.push(Functor::new(name, functor.arity()));
    }
    if reexport {
        exports::add_exports(m, into, taken);
    }
    Ok(())
}

/// What a list of imports, or `except(List)`, takes of a module's exports under their own names.
fn choose(
    m: &mut Machine,
    from: Atom,
    mut offered: Exports,
    imports: Cell,
    renamings: &mut Vec<(Functor, Atom)>,
) -> Result<Exports> {
    let (excepted, mut named) = (m.heap.unpack_named(imports, "except").map(|[list]| list), Exports::default());
    for item in m.heap.expect_list(excepted.unwrap_or(imports))? {
        if let Some([indicator, name]) = m.heap.unpack_named(item, "as") {
            let functor = indicated(m, from, indicator)?.1;
            renamings.push((functor, m.heap.expect_atom(name)?));
            named.predicates.extend(excepted.and(Some(functor)));
        } else if let Some(args) = m.heap.unpack_named(item, "op") {
            if m.heap.is_ground(item) {
                named.operators.extend(operators::declarations(m, from, args)?.into_iter().map(|(_, it)| it));
                continue;
            }
            for operator in &offered.operators {
                let term = operators::term_of(m, operator);
                named.operators.extend(m.unifiable(item, term).then(|| operator.clone()));
            }
        } else if let Some(name) = m.heap.deref(item).as_atom() {
            named.predicates.extend(offered.predicates.iter().filter(|functor| functor.name() == name));
        } else {
            named.predicates.push(indicated(m, from, item)?.1);
        }
    }
    if excepted.is_none() {
        return Ok(named);
    }
    offered.predicates.retain(|functor| !named.predicates.contains(functor));
    offered.operators.retain(|operator| !named.operators.contains(operator));
    Ok(offered)
}

/// Imports a predicate under another name, as a clause that calls it.
fn rename(m: &mut Machine, into: Atom, from: Atom, functor: Functor, name: Atom) -> Result<()> {
    let (goal, own) = (most_general(m, functor), Functor::new(name, functor.arity()));
    let args = m.heap.args(goal).to_vec();
    let head = if args.is_empty() { name.into() } else { m.heap.compound(name, &args) };
    let (pred, body) = (clauses::own_entry(m, into, own)?, m.heap.qualified(from, goal));
    if m.db[pred].clauses().count() == 0 {
        let term = m.copier.record(&mut m.heap, &[head, body], Attributes::Drop)?;
        m.db.define(pred, Definition::Static);
        m.db.add_clause(pred, Clause { term, source: None }, Place::Last);
    }
    Ok(())
}

/// Imports a predicate. The module's own definition wins, and a program's import wins over a bundled one.
fn link(m: &mut Machine, into: Atom, from: Atom, functor: Functor) {
    let is_open = into != from && m.db.module_kind(into).is_program();
    if !is_open || is_protected(m.heap.name(functor.name()), functor.arity()) {
        return;
    }
    let (name, target) = (m.db.intern_predicate(into, functor), m.db.intern_predicate(from, functor));
    let is_ours = |m: &mut Machine, module| {
        m.db.module_kind(module) != ModuleKind::User
            || exports::file_of(m, module).is_some_and(|file| files::is_bundled(m, file))
    };
    match m.db[name].definition() {
        Definition::None => m.db.define(name, Definition::Imported(target)),
        Definition::Imported(earlier) if earlier != target => {
            let rival = m.db[earlier].module;
            if is_ours(m, rival) || !is_exported(m, rival, functor) {
                m.db.define(name, Definition::Imported(target));
            } else if !is_ours(m, from) && m.db.visible(rival, functor) != m.db.visible(from, functor) {
                let (name, rival, from) = (indicator(m, functor), m.heap.name(rival), m.heap.name(from));
                let warning = Diagnostic::warning(format!("the modules `{rival}` and `{from}` both export {name}"))
                    .note(format!("the one from `{rival}` is kept"))
                    .help(format!("write `{from}:` before a goal to call the other"));
                report_here(m, warning);
            }
        }
        _ => {}
    }
}
