//! The library, loaded on first use.
//!
//! An engine starts with no predicates. When a name is first needed it is looked up in the tables of built-ins, and
//! then in the library's index. A file is read whole, and its predicates are compiled one at a time as they are called.

use super::{clauses, declare, steps};
use crate::builtins::Builtin;
use crate::builtins::database::{Parts, erase_clauses, undefine};
use crate::builtins::predicates::{declared_items, indicated};
use crate::compile::Service;
use crate::database::{Definition, ModuleKind};
use crate::machine::Machine;
use crate::source::library::{
    File, Library, builtins, exported_operators, exporter, exports, former_name, named, operators_among,
};
use crate::source::{files, grammar};
use crate::syntax::{Declaration, Operators, ReadOptions, ReadTerm, Reader};
use crate::term::{Atom, Cell, Error, Functor, HasHeap, Result};

/// A machine that has the library, and `families` of built-ins beside those of this layer and the ones below.
pub fn new_machine(families: &[&'static [Builtin]]) -> Machine {
    let mut m = Machine::default();
    m.hooks.autoload = autoload;
    m.state::<Library>().families = [crate::builtins::FAMILIES, super::FAMILIES, families].concat();
    m
}

/// The module that holds the exports of `library(Name)`. A file that needs importing is loaded now.
pub fn home(m: &mut Machine, name: &str) -> Result<Atom> {
    named(name).filter(|file| file.needs_import).map_or(Ok(Atom::SYSTEM), |file| load(m, file))
}

/// Loads the library file whose module this is, if there is one.
pub fn load_named(m: &mut Machine, module: Atom) -> Result<()> {
    let file = (module != Atom::USER).then(|| named(m.heap.name(module))).flatten();
    match file.filter(|file| !m.state::<Library>().displaced.contains(&file.stem)) {
        Some(file) => load(m, file).map(drop),
        None => Ok(()),
    }
}

/// Frees a name for a module of the program. If a library module has it, that goes by another from now on.
pub fn vacate(m: &mut Machine, module: Atom) {
    if let Some(file) = named(m.heap.name(module)).filter(|file| !m.state::<Library>().displaced.contains(&file.stem)) {
        m.state::<Library>().displaced.push(file.stem);
        if m.db.module_kind(module) != ModuleKind::User {
            let new = module_of(m, file);
            m.db.rename_module(module, new);
        }
    }
}

fn module_of(m: &mut Machine, file: &File) -> Atom {
    let prefix = match file.is_system {
        true => "$",
        false if m.state::<Library>().displaced.contains(&file.stem) => "library_",
        false => "",
    };
    m.heap.atoms.pinned(&format!("{prefix}{}", file.stem))
}

fn autoload(m: &mut Machine, functor: Functor) -> Result<()> {
    super::hooks::supply(m, functor);
    let (name, arity) = (m.heap.name(functor.name()), functor.arity());
    let builtin = builtins(m).find(|builtin| builtin.native.arity == arity && builtin.name == name);
    let definition = match (name, builtin) {
        ("call", _) if arity > 0 => Definition::Service(Service::MetaCall),
        ("$count_up", _) if arity == 3 => Definition::Service(Service::CountUp),
        ("catch", _) if arity == 3 => Definition::Service(Service::Catch),
        (_, Some(builtin)) => Definition::Native(m.add_native(builtin.native)),
        _ => {
            return exporter(name, arity)
                .filter(|file| !file.needs_import)
                .map_or(Ok(()), |file| load(m, file).map(drop));
        }
    };
    let pred = m.db.intern_predicate(Atom::SYSTEM, functor);
    m.db.define(pred, definition);
    Ok(())
}

/// Loads a library file unless that has been done, and gives its module.
pub fn load(m: &mut Machine, file: &'static File) -> Result<Atom> {
    let module = module_of(m, file);
    if m.db.module_kind(module) == ModuleKind::User {
        if m.db.has_sealed() {
            empty(m, module);
        }
        m.db.set_module_kind(
            module,
            if file.is_system || file.needs_import { ModuleKind::System } else { ModuleKind::Library },
        );
        // A file that is half loaded would stay so, and none is big.
        let result = m.without_limit(|m| m.with_scratch(|m| read_clauses(m, module, file)));
        result.map_err(|error| Error::representation("library").because(format!("{}: {error:?}", file.stem)))?;
        keep_former_name(m, module, file);
    }
    Ok(module)
}

/// Removes what a program has put into a library's module before that was loaded.
fn empty(m: &mut Machine, module: Atom) {
    let planted: Vec<_> = m.db.predicates().filter(|(_, it)| it.module == module).map(|(pred, _)| pred).collect();
    for pred in planted {
        erase_clauses(m, pred, |_| true);
        undefine(m, pred);
    }
}

/// Lets `sundries:Goal` reach the library's predicate even where the program has one of that name.
fn keep_former_name(m: &mut Machine, module: Atom, file: &File) {
    let Some(former) = former_name(file).map(|name| m.heap.atoms.pinned(name)) else { return };
    for functor in exports(m, file.stem) {
        let (own, alias) = (m.db.intern_predicate(module, functor), m.db.intern_predicate(former, functor));
        if m.db[alias].definition() == Definition::None {
            m.db.define(alias, Definition::Imported(own));
        }
    }
}

fn read_clauses(m: &mut Machine, module: Atom, file: &File) -> Result<()> {
    let path = m.heap.atoms.pinned(&format!("library({})", file.stem));
    let (mut reader, mut own_table) = (Reader::new(file.text), None);
    loop {
        let table = own_table.as_ref().unwrap_or(&m.states.get::<Library>().operators);
        let read = reader.next(&mut m.heap, table, &ReadOptions::default());
        let Some(read) = read.map_err(|error| Error::syntax("library").because(&error.message))? else { return Ok(()) };
        match m.heap.unpack(read.term, Atom::NECK) {
            Some([directive]) => {
                for operator in declare(m, module, file, directive)? {
                    operator.apply_to(own_table.get_or_insert_with(Operators::default));
                }
            }
            None => add_clause(m, module, path, &read)?,
        }
    }
}

fn add_clause(m: &mut Machine, module: Atom, file: Atom, read: &ReadTerm) -> Result<()> {
    let clause = grammar::expand(&mut m.heap, read.term)?;
    let (parts, names) = (Parts::of(m, module, clause)?, steps::names_in(m, read));
    let pred = m.db.intern_predicate(parts.module, parts.functor);
    if m.db[pred].definition() == Definition::None {
        m.db.define(pred, Definition::Static);
    }
    clauses::store(m, pred, parts, &names, (file, read.line, read.start))
}

/// Obeys one of the few directives that a library file may have, and gives the operators that it adds to the file.
fn declare(m: &mut Machine, module: Atom, file: &File, directive: Cell) -> Result<Vec<Declaration>> {
    if let Some([_, exports]) = m.heap.unpack_named(directive, "module") {
        let exports = m.heap.expect_list(exports)?;
        for &export in &exports {
            if file.needs_import || m.heap.unpack_named::<3>(export, "op").is_some() {
                continue;
            }
            let functor = indicated(m, module, export)?.1;
            let (own, shared) = (m.db.intern_predicate(module, functor), m.db.intern_predicate(Atom::SYSTEM, functor));
            m.db.define(shared, Definition::Imported(own));
        }
        return operators_among(m, &exports);
    } else if m.heap.unpack_named::<3>(directive, "op").is_some() {
        return operators_among(m, &[directive]);
    } else if let Some([spec]) = m.heap.unpack_named(directive, "use_module")
        && let Some([name]) = m.heap.unpack_named(spec, "library")
    {
        return exported_operators(m, &files::spelling(m, name)?);
    } else if let Some([heads]) = m.heap.unpack_named(directive, "meta_predicate") {
        for (_, head) in declared_items(m, module, heads)? {
            let pred = m.db.intern_predicate(module, m.heap.expect_callable(head)?);
            declare::set_meta(m, pred, head)?;
        }
    } else {
        let unknown = Error::domain("directive", directive);
        let (kind, &[indicators]) = m.heap.expect_compound(directive)? else { return Err(unknown) };
        for (_, indicator) in declared_items(m, module, indicators)? {
            let functor = indicated(m, module, indicator)?.1;
            match m.heap.name(kind.name()) {
                "declaration" => m.state::<Library>().declarations.push(functor),
                "generated" => m.state::<Library>().generated.push(functor),
                "dynamic" => {
                    let pred = m.db.intern_predicate(module, functor);
                    m.db.define(pred, Definition::Dynamic);
                }
                _ => return Err(unknown),
            }
        }
    }
    Ok(Vec::new())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::database::PredId;
    use crate::diagnostics::calls;
    use crate::source::library::{EXPORTS, FILES};
    use crate::source::words::plain_indicator;

    /// A machine with the built-ins of every layer, and the whole library loaded.
    fn whole_machine() -> Box<Machine> {
        let mut m = crate::Engine::new().machine;
        for file in FILES {
            load(&mut m, file).unwrap_or_else(|error| panic!("{error:?}"));
        }
        m
    }

    /// Each call in the library that passes a test, which is given the caller's kind and the callee.
    fn calls_where(test: impl Fn(&Machine, ModuleKind, Option<PredId>) -> bool) -> Vec<String> {
        let (mut m, mut found) = (whole_machine(), Vec::new());
        for pred in m.db.predicates().map(|(pred, _)| pred).collect::<Vec<_>>() {
            calls::each_goal(&mut m, pred, |m, _, module, goal| {
                // A call into a program's module is a hook.
                let is_ours = m.db.module_kind(module) != ModuleKind::User;
                let Some(functor) = m.heap.functor(goal).filter(|_| is_ours) else { return };
                let callee = m.resolve(module, functor).unwrap();
                let is_instruction = matches!(m.heap.name(functor.name()), "$level" | "$is_level" | "$cut");
                if !is_instruction && test(m, m.db.module_kind(m.db[pred].module), callee) {
                    let (caller, callee) = (plain_indicator(m, m.db[pred].functor), plain_indicator(m, functor));
                    found.push(format!("{}:{caller} calls {callee}", m.heap.name(m.db[pred].module)));
                }
            });
        }
        found
    }

    #[test]
    fn every_export_is_defined_and_is_no_rust_built_in() {
        let mut m = whole_machine();
        for &(name, arity, file) in EXPORTS {
            let (functor, module) =
                (Functor::new(m.heap.atoms.intern(name), arity), home(&mut m, FILES[file].stem).unwrap());
            assert!(m.db.visible(module, functor).is_some(), "{name}/{arity} is not defined");
            assert!(!builtins(&m).any(|it| (it.name, it.native.arity) == (name, arity)), "{name}/{arity} is doubled");
        }
    }

    #[test]
    fn the_library_calls_nothing_undefined() {
        assert_eq!(calls_where(|_, _, callee| callee.is_none()), [""; 0]);
    }

    #[test]
    fn built_ins_call_no_library_predicate_whose_goals_would_count() {
        let is_library = |m: &Machine, pred: PredId| m.db.module_kind(m.db[pred].module) == ModuleKind::Library;
        let counted =
            calls_where(|m, kind, callee| kind == ModuleKind::System && callee.is_some_and(|it| is_library(m, it)));
        assert_eq!(counted, [""; 0]);
    }
}
