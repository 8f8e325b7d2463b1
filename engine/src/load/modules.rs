//! Modules: declaring one, and importing what it exports.
//!
//! An import names its target, which need not be defined yet, so modules can import each other. Operators are global.

use rustc_hash::FxHashMap;

use super::messages::words::indicator;
use super::session::{Session, Spot, with_session};
use super::{Diagnostic, Severity, clauses, library, sources};
use crate::builtins::predicates::{indicated, is_protected, most_general};
use crate::builtins::{builtins, operators};
use crate::database::{Clause, Definition, ModuleKind, Place};
use crate::machine::{Machine, State};
use crate::syntax::Quotes;
use crate::term::{Atom, Attributes, Cell, Error, Functor, Result};

builtins! {
    "module(+Name, +Exports) is det",
        "As a file's first directive, makes it a module that others see only through Exports.", misplaced;
    "export(:Indicators) is det", "Adds predicates to the exports of the module.", export;
    "import(+Indicator) is det", "Imports the predicate Module:Name/Arity.", import_one;
    "$import(:Source, +How)", "Imports from a source, if it is a module or a library.", import;
}

/// A module of the program. Its atoms are pinned.
#[derive(Default)]
struct Module {
    /// Where it is declared.
    spot: Option<Spot>,
    exports: Vec<Functor>,
}

#[derive(Default)]
struct Modules(FxHashMap<Atom, Module>);

impl State for Modules {}

fn module_mut(m: &mut Machine, name: Atom) -> &mut Module {
    m.heap.atoms.pin(name);
    m.state::<Modules>().0.entry(name).or_default()
}

fn add_export(m: &mut Machine, module: Atom, functor: Functor) {
    m.heap.atoms.pin(functor.name());
    let exports = &mut module_mut(m, module).exports;
    if !exports.contains(&functor) {
        exports.push(functor);
    }
}

pub fn is_exported(m: &mut Machine, module: Atom, functor: Functor) -> bool {
    module_mut(m, module).exports.contains(&functor)
}

fn misplaced(m: &mut Machine, [name, _]: [Cell; 2]) -> Result<()> {
    let name = m.heap.expect_atom(name)?;
    Err(Error::permission("declare", "module", name.into()).because("module/2 must be a directive of a file"))
}

/// Obeys `:- module(Name, Exports)`.
pub fn declare(m: &mut Machine, session: &mut Session, name: Cell, exports: Cell) -> Result<()> {
    let (module, exports) = (m.heap.expect_atom(name)?, m.heap.expect_list(exports)?);
    if module == Atom::SYSTEM || m.heap.name(module).starts_with('$') {
        return Err(Error::permission("declare", "module", name).because("the built-ins have that name"));
    }
    library::vacate(m, module);
    let earlier = module_mut(m, module).spot.replace(session.spot.clone());
    if let Some(earlier) = earlier.filter(|earlier| earlier.file != session.spot.file && module != Atom::USER) {
        let message = format!("the module `{}` of {} is replaced", m.heap.name(module), earlier.text.name);
        let is_expected = sources::is_bundled(m, earlier.file) || sources::is_bundled(m, session.file);
        let severity = if is_expected { Severity::Note } else { Severity::Warning };
        session.report(m, Diagnostic::new(severity, message).on(&session.spot, "this module has the same name"));
        clauses::forget(m, earlier.file);
        forget(m, earlier.file);
        sources::file_mut(m, earlier.file).loaded_into = None;
    }
    if module != Atom::USER {
        session.outer_quotes.get_or_insert([m.flags.double_quotes, m.flags.back_quotes]);
        m.flags.double_quotes = if m.flags.iso { Quotes::Codes } else { Quotes::String };
        m.flags.back_quotes = Quotes::Codes;
    }
    session.module = module;
    sources::file_mut(m, session.file).module = Some(module);
    for export in exports {
        match m.heap.unpack_named(export, "op") {
            Some(args) => operators::op(m, args)?,
            None => add_export(m, module, indicated(m, module, export)?.1),
        }
    }
    Ok(())
}

/// Drops the exports of a file that is about to be loaded again.
pub fn forget(m: &mut Machine, file: Atom) {
    if let Some(module) = sources::file_mut(m, file).module.take() {
        module_mut(m, module).exports.clear();
    }
}

/// Reports the exports that a file's module does not define.
pub fn finish(m: &mut Machine, session: &mut Session) {
    let Some(name) = sources::file_mut(m, session.file).module else { return };
    let Module { spot: Some(spot), exports } = module_mut(m, name) else { return };
    let (spot, exports) = (spot.clone(), exports.clone());
    for functor in exports {
        if m.db.find(name, functor).is_none_or(|pred| m.db[pred].definition() == Definition::None) {
            session.say(m, Severity::Error, |m, _| super::messages::undefined_export(m, name, functor, &spot));
        }
    }
}

fn export(m: &mut Machine, [indicators]: [Cell; 1]) -> Result<()> {
    for (module, indicator) in super::declare::items(m, m.context, indicators)? {
        let (module, functor) = indicated(m, module, indicator)?;
        add_export(m, module, functor);
    }
    Ok(())
}

fn import_one(m: &mut Machine, [indicator]: [Cell; 1]) -> Result<()> {
    let (from, functor) = indicated(m, m.context, indicator)?;
    link(m, m.context, from, functor);
    Ok(())
}

fn import(m: &mut Machine, [source, how]: [Cell; 2]) -> Result<()> {
    let (into, source) = m.heap.strip_module(m.context, source);
    let is_reexport = m.heap.name(m.heap.expect_callable(how)?.name()) == "reexport";
    let choice = m.heap.args(how).first().map(|&choice| m.heap.deref(choice));
    let (from, mut functors) = match m.heap.unpack_named(source, "library") {
        // Everything sees the library. Importing it only matters in a module, which would otherwise see `user` first.
        Some(_) if into == Atom::USER && choice.is_none() => return Ok(()),
        Some([name]) => (Atom::SYSTEM, library::exports(m, &sources::spelling(m, name)?)),
        None => match source.as_atom().and_then(|file| sources::file(m, file)?.module) {
            Some(module) => (module, module_mut(m, module).exports.clone()),
            None => return Ok(()),
        },
    };
    let mut renamings = Vec::new();
    if let Some(choice) = choice.filter(|&choice| !m.heap.expect_name(choice).is_ok_and(|word| word == "all")) {
        let excepted = m.heap.unpack_named(choice, "except").map(|[list]| list);
        if excepted.is_none() {
            functors.clear();
        }
        for item in m.heap.expect_list(excepted.unwrap_or(choice))? {
            if let Some([indicator, name]) = m.heap.unpack_named(item, "as") {
                let functor = indicated(m, from, indicator)?.1;
                functors.retain(|&other| other != functor || excepted.is_none());
                renamings.push((functor, m.heap.expect_atom(name)?));
            } else if m.heap.unpack_named::<3>(item, "op").is_none() {
                let functor = indicated(m, from, item)?.1;
                functors.retain(|&other| other != functor);
                functors.extend(excepted.is_none().then_some(functor));
            }
        }
    }
    for functor in functors {
        if from != Atom::SYSTEM || into != Atom::USER {
            link(m, into, from, functor);
        }
        if is_reexport {
            add_export(m, into, functor);
        }
    }
    for (functor, name) in renamings {
        rename(m, into, from, functor, name)?;
        if is_reexport {
            add_export(m, into, Functor::new(name, functor.arity()));
        }
    }
    Ok(())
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
    let is_open = into != from && m.db.module_kind(into) == ModuleKind::User;
    if !is_open || is_protected(m.heap.name(functor.name()), functor.arity()) {
        return;
    }
    let (name, target) = (m.db.mention(into, functor), m.db.mention(from, functor));
    let is_ours = |m: &mut Machine, module| {
        module == Atom::SYSTEM || module_mut(m, module).spot.clone().is_some_and(|it| sources::is_bundled(m, it.file))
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
                let reported = with_session(m, |m, session| session.report(m, warning.clone().on(&session.spot, "")));
                reported.unwrap_or_else(|| super::report(m, warning));
            }
        }
        _ => {}
    }
}
