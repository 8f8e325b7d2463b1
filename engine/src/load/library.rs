//! The library, loaded on first use.
//!
//! An engine starts with no predicates. When a name is first needed it is looked up in the tables of built-ins, and
//! then in the index that the build script made of library/. A library file is read whole, and its predicates are
//! compiled one at a time as they are called.

use crate::builtins::{self, Builtin};
use crate::compile::Service;
use crate::database::{Clause, Definition, ModuleKind, Place, Source};
use crate::machine::{Machine, State};
use crate::syntax::{Operators, ReadOptions, ReadTerm, Reader};
use crate::term::{Atom, Attributes, Cell, Error, Functor, Result};

/// A file of the library.
pub struct File {
    pub stem: &'static str,
    /// Whether it holds built-ins.
    pub is_system: bool,
    pub text: &'static str,
}

include!(concat!(env!("OUT_DIR"), "/library_index.rs"));

#[derive(Default)]
struct Library {
    /// The tables of this layer and of those above it.
    families: Vec<&'static [Builtin]>,
    /// The standard operators, which no program can change.
    operators: Operators,
}

impl State for Library {}

/// A machine that has the library, and `families` of built-ins beside those of the `builtins` layer.
pub fn new_machine(families: &[&'static [Builtin]]) -> Machine {
    let mut m = Machine::new(autoload);
    m.state::<Library>().families = [builtins::FAMILIES, families].concat();
    m
}

/// Every built-in that is written in Rust.
pub fn builtins(m: &Machine) -> impl Iterator<Item = &'static Builtin> {
    m.states.find::<Library>().into_iter().flat_map(|library| library.families.iter().copied().flatten())
}

/// The library file that exports a name.
pub fn exporter(name: &str, arity: usize) -> Option<&'static File> {
    let position = EXPORTS.binary_search_by_key(&(name, arity), |&(name, arity, _)| (name, arity)).ok()?;
    Some(&FILES[EXPORTS[position].2])
}

fn autoload(m: &mut Machine, functor: Functor) -> Result<()> {
    let (name, arity) = (m.heap.name(functor.name()), functor.arity());
    let builtin = builtins(m).find(|builtin| builtin.native.arity == arity && builtin.name == name);
    let definition = match (name, builtin) {
        ("call", _) if arity > 0 => Definition::Service(Service::MetaCall),
        ("catch", _) if arity == 3 => Definition::Service(Service::Catch),
        (_, Some(builtin)) => Definition::Native(m.add_native(builtin.native)),
        _ => return exporter(name, arity).map_or(Ok(()), |file| load(m, file).map(drop)),
    };
    let pred = m.db.mention(Atom::SYSTEM, functor);
    m.db.define(pred, definition);
    Ok(())
}

/// Loads a library file unless that has been done, and gives its module.
pub fn load(m: &mut Machine, file: &'static File) -> Result<Atom> {
    let module = m.heap.atoms.pinned(&format!("{}{}", if file.is_system { "$" } else { "" }, file.stem));
    if m.db.module_kind(module) == ModuleKind::User {
        m.db.set_module_kind(module, if file.is_system { ModuleKind::System } else { ModuleKind::Library });
        // A file that is half loaded would stay so, and none is big.
        let (limit, top) = (std::mem::replace(&mut m.heap.limit, usize::MAX), m.heap.top);
        let result = read_clauses(m, module, file);
        (m.heap.limit, m.heap.top) = (limit, top);
        result.map_err(|error| Error::representation("library").because(format!("{}: {error:?}", file.stem)))?;
    }
    Ok(module)
}

fn read_clauses(m: &mut Machine, module: Atom, file: &File) -> Result<()> {
    let path = m.heap.atoms.pinned(&format!("library({})", file.stem));
    let mut reader = Reader::new(file.text);
    loop {
        let read = reader.next(&mut m.heap, &m.states.get::<Library>().operators, &ReadOptions::default());
        let Some(read) = read.map_err(|error| Error::syntax("library").because(&error.message))? else { return Ok(()) };
        match m.heap.unpack(read.term, Atom::NECK) {
            Some([directive]) => declare(m, module, directive)?,
            None => add_clause(m, module, path, &read)?,
        }
    }
}

fn add_clause(m: &mut Machine, module: Atom, file: Atom, read: &ReadTerm) -> Result<()> {
    let [head, body] = m.heap.unpack(read.term, Atom::NECK).unwrap_or([read.term, Cell::TRUE]);
    let pred = m.db.mention(module, m.heap.expect_callable(head)?);
    if m.db[pred].definition() == Definition::None {
        m.db.define(pred, Definition::Static);
    }
    let roots: Vec<Cell> = [head, body].into_iter().chain(read.variables.iter().map(|it| it.cell)).collect();
    let names = read.variables.iter().map(|variable| m.heap.atoms.pinned(variable.name)).collect();
    let source = Source { file, line: read.line as u32, offset: read.start as u32, names };
    let term = m.copier.record(&mut m.heap, &roots, Attributes::Drop)?;
    m.db.add_clause(pred, Clause { term, source: Some(Box::new(source)) }, Place::Last);
    Ok(())
}

/// Obeys one of the three directives that a library file may have.
fn declare(m: &mut Machine, module: Atom, directive: Cell) -> Result<()> {
    if let Some([_, exports]) = m.heap.unpack_named(directive, "module") {
        for export in m.heap.expect_list(exports)? {
            let functor = indicated(m, export)?;
            let (own, shared) = (m.db.mention(module, functor), m.db.mention(Atom::SYSTEM, functor));
            m.db.define(shared, Definition::Imported(own));
        }
    } else if let Some([heads]) = m.heap.unpack_named(directive, "meta_predicate") {
        for head in conjuncts(m, heads) {
            let pred = m.db.mention(module, m.heap.expect_callable(head)?);
            m.db.set_meta(pred, Some(m.heap.args(head).into()));
        }
    } else if let Some([indicators]) = m.heap.unpack_named(directive, "dynamic") {
        for indicator in conjuncts(m, indicators) {
            let pred = m.db.mention(module, indicated(m, indicator)?);
            m.db.define(pred, Definition::Dynamic);
        }
    } else {
        return Err(Error::domain("directive", directive));
    }
    Ok(())
}

fn conjuncts(m: &Machine, mut term: Cell) -> Vec<Cell> {
    let mut all = Vec::new();
    while let Some([first, rest]) = m.heap.unpack(term, Atom::COMMA) {
        all.push(first);
        term = rest;
    }
    all.push(term);
    all
}

/// The functor of `Name/Arity` or `Name//Arity`.
fn indicated(m: &Machine, indicator: Cell) -> Result<Functor> {
    let (slash, args) = m.heap.expect_compound(indicator)?;
    let hidden = if slash == Functor::INDICATOR { 0 } else { 2 };
    Ok(Functor::new(m.heap.expect_atom(args[0])?, m.heap.expect_count(args[1])? + hidden))
}
