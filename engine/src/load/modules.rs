//! Modules: declaring one, and asking about one.

use super::session::{Session, with_session};
use super::{autoload, clauses, consult};
use crate::builtins::predicates::{declared_items, indicated};
use crate::builtins::{builtins, one_row_of, operators};
use crate::database::{Definition, ModuleKind};
use crate::diagnostics;
use crate::machine::{Flow, Machine};
use crate::source::exports::{self, Exports, Module, Modules, add_export, module_mut};
use crate::source::{Diagnostic, Severity, files, library};
use crate::syntax::{Quotes, atom_text};
use crate::term::{Atom, Cell, Error, Heap, Result};

builtins! {
    "module(+Name, +Exports) is det",
        "As a file's first directive, makes it a module that others see only through Exports.", misplaced;
    "module_property(?Module, ?Property) is nondet",
        "Module has a Property: class(Class), file(File), line_count(Line), exports(List) or exported_operators(List).",
        module_property;
    "export(:Indicators) is det", "Adds predicates to the exports of the module.", export;
}

/// Warns of module/1 if it is a directive, and says whether it was.
pub fn warn_of_missing_exports(m: &mut Machine, name: Atom) -> bool {
    let written = atom_text(m.heap.name(name)).to_string();
    let warning = Diagnostic::warning("this does not make the file a module")
        .note("it has no list of exports, so the clauses are loaded as if it were not there")
        .help(format!("write `:- module({written}, [name/1, other/2]).`, with the predicates that others may call"));
    with_session(m, |m, session| session.report(m, warning.on(&session.place, ""))).is_some()
}

fn misplaced(m: &mut Machine, [name, _]: [Cell; 2]) -> Result<()> {
    let name = m.heap.expect_atom(name)?;
    Err(Error::permission("declare", "module", name.into()).because("module/2 must be a directive of a file"))
}

/// Obeys `:- module(Name, Exports)`.
pub fn declare(m: &mut Machine, session: &mut Session, name: Cell, exports: Cell) -> Result<()> {
    let (module, exports) = (m.heap.expect_atom(name)?, m.heap.expect_list(exports)?);
    let module = session.given_name.unwrap_or(module);
    if module == Atom::SYSTEM || m.heap.name(module).starts_with('$') {
        return Err(Error::permission("declare", "module", name).because("the built-ins have that name"));
    }
    autoload::vacate(m, module);
    let earlier = module_mut(m, module).place.replace(session.place.clone());
    if let Some(earlier) = earlier.filter(|earlier| earlier.file != session.place.file && module != Atom::USER) {
        let message = format!("the module `{}` of {} is replaced", m.heap.name(module), earlier.text.name);
        let is_expected = files::is_bundled(m, earlier.file) || files::is_bundled(m, session.file);
        let severity = if is_expected { Severity::Note } else { Severity::Warning };
        session.report(m, Diagnostic::new(severity, message).on(&session.place, "this module has the same name"));
        clauses::forget(m, earlier.file);
        forget(m, earlier.file);
        files::file_mut(m, earlier.file).loaded_into = None;
    }
    if module != Atom::USER {
        session.outer_quotes.get_or_insert([m.flags.double_quotes, m.flags.back_quotes]);
        m.flags.double_quotes = if m.flags.iso { Quotes::Codes } else { Quotes::String };
        m.flags.back_quotes = Quotes::Codes;
    }
    session.module = module;
    files::file_mut(m, session.file).module = Some(module);
    for export in exports {
        match m.heap.unpack_named(export, "op") {
            Some(args) => {
                for (_, operator) in operators::declarations(m, module, args)? {
                    operators::declare(m, module, &operator)?;
                    module_mut(m, module).exports.operators.push(operator);
                }
            }
            None => add_export(m, module, indicated(m, module, export)?.1),
        }
    }
    Ok(())
}

/// Drops the exports of a file that is about to be loaded again.
pub fn forget(m: &mut Machine, file: Atom) {
    if let Some(module) = files::file_mut(m, file).module.take() {
        module_mut(m, module).exports = Exports::default();
    }
}

/// Reports the exports that a file's module does not define.
pub fn finish(m: &mut Machine, session: &mut Session) {
    let Some(name) = files::file_mut(m, session.file).module else { return };
    let Module { place: Some(place), exports } = module_mut(m, name) else { return };
    let (place, exports) = (place.clone(), exports.predicates.clone());
    for functor in exports {
        if m.db.find(name, functor).is_none_or(|pred| m.db[pred].definition() == Definition::None) {
            session.lint.say(m, Severity::Error, |m| diagnostics::undefined_export(m, name, functor, &place));
        }
    }
}

fn export(m: &mut Machine, [indicators]: [Cell; 1]) -> Result<()> {
    for (module, indicator) in declared_items(m, m.context, indicators)? {
        let (module, functor) = indicated(m, module, indicator)?;
        add_export(m, module, functor);
    }
    Ok(())
}

fn module_property(m: &mut Machine, [module, property]: [Cell; 2]) -> Result<Flow> {
    let wanted = m.heap.optional(module, Heap::expect_atom)?;
    if let Some(module) = wanted {
        autoload::load_named(m, module)?;
    }
    let declared = m.state::<Modules>().0.iter().filter(|(_, it)| it.place.is_some()).map(|(&name, _)| name);
    let mut names: Vec<Atom> = declared.chain([Atom::USER, Atom::SYSTEM]).collect();
    names.extend(m.db.predicates().filter(|(_, it)| it.definition() != Definition::None).map(|(_, it)| it.module));
    names.retain(|&name| wanted.map_or(!m.heap.name(name).starts_with('$'), |wanted| wanted == name));
    names.retain(|&name| m.db.module_kind(name) != ModuleKind::Sealed);
    names.sort_by_key(|&name| m.heap.name(name));
    names.dedup();
    let mut pairs = Vec::new();
    for name in names {
        pairs.extend(properties(m, name)?.into_iter().map(|(key, value)| [name.into(), m.heap.build(key, &[value])]));
    }
    Ok(one_row_of(m, [module, property], pairs))
}

fn properties(m: &mut Machine, module: Atom) -> Result<Vec<(&'static str, Cell)>> {
    let (class, Exports { predicates, operators }) = match m.db.module_kind(module) {
        ModuleKind::User => ("user", exports::of(m, module).clone()),
        ModuleKind::System | ModuleKind::Sealed => ("system", Exports::default()),
        ModuleKind::Library => {
            let name = m.heap.atoms.shared_text(module);
            let predicates = library::exports(m, &name);
            ("library", Exports { predicates, operators: library::exported_operators(m, &name)? })
        }
    };
    let mut found = vec![("class", m.heap.atom(class))];
    if let Some(place) = module_mut(m, module).place.clone() {
        found.extend([("file", consult::full_name(m, place.file)), ("line_count", Cell::count(place.line))]);
    }
    let predicates: Vec<Cell> = predicates.into_iter().map(|functor| m.heap.indicator(functor)).collect();
    let operators: Vec<Cell> = operators.iter().map(|operator| operators::term_of(m, operator)).collect();
    found.extend([("exports", m.heap.list(&predicates)), ("exported_operators", m.heap.list(&operators))]);
    Ok(found)
}
