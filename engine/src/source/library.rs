//! What the engine offers: the tables of built-ins, and the index that the build script made of library/.

use crate::builtins::{Builtin, operators};
use crate::machine::{Machine, State};
use crate::syntax::{self, Declaration, Operators, ReadOptions};
use crate::term::{Atom, Cell, Functor, Result};

/// A file of the library.
pub struct File {
    pub stem: &'static str,
    /// Whether it holds built-ins.
    pub is_system: bool,
    /// Whether its predicates are seen only where it is imported. They count and are traced as built-ins are.
    pub needs_import: bool,
    pub text: &'static str,
    /// The `op(Priority, Type, Name)` items of its export list, with commas between them.
    operators: &'static str,
}

include!(concat!(env!("OUT_DIR"), "/library_index.rs"));

/// The libraries of other Prologs whose predicates are built-ins here, or are in a file of another name.
const ALSO_PROVIDED: &str = "ansi_term apply_macros arithmetic backcomp between charsio check dialect dif edinburgh \
    freeze listing main old_names operators pio porter_stem prolog_stack quintus statistics sundries system tabling \
    time tty when";

/// Libraries of an earlier release, and the files that have their predicates now. The name still works as a module's.
const FORMER_NAMES: [(&str, &[&str]); 2] = [
    ("old_names", &["arithmetic_predicates", "predicate_synonyms"]),
    ("sundries", &["across_modules", "integer_roots", "process_control", "text_lookup", "written_terms"]),
];

pub fn former_name(file: &File) -> Option<&'static str> {
    FORMER_NAMES.iter().find(|(_, stems)| stems.contains(&file.stem)).map(|&(name, _)| name)
}

/// Other names for libraries, each with the files that it stands for.
const ALIASES: [(&str, &[&str]); 4] = [
    ("clp/clpfd", &["clpfd"]),
    ("clpz", &["clpfd", "clpz"]),
    ("clp/bounds", &["clpfd", "clpfd_bounds"]),
    ("bounds", &["clpfd", "clpfd_bounds"]),
];

#[derive(Default)]
pub struct Library {
    /// The tables of every layer.
    pub families: Vec<&'static [Builtin]>,
    /// The standard operators, which no program can change.
    pub operators: Operators,
    /// The files whose modules have given up their names to modules of the program.
    pub displaced: Vec<&'static str>,
    /// What files have named in `:- declaration(Indicators)`: directives that are obeyed even in checking a program.
    pub declarations: Vec<Functor>,
    /// And in `:- generated(Indicators)`: predicates whose clauses they make, and that messages do not speak of.
    pub generated: Vec<Functor>,
}

impl State for Library {}

/// Every built-in that is written in Rust.
pub fn builtins(m: &Machine) -> impl Iterator<Item = &'static Builtin> {
    m.states.find::<Library>().into_iter().flat_map(|library| library.families.iter().copied().flatten())
}

/// The library file that exports a name. One that needs no import comes before any that does.
pub fn exporter(name: &str, arity: usize) -> Option<&'static File> {
    let first = EXPORTS.get(EXPORTS.partition_point(|export| (export.0, export.1) < (name, arity)))?;
    ((first.0, first.1) == (name, arity)).then(|| &FILES[first.2])
}

pub fn is_built_in(m: &Machine, name: &str, arity: usize) -> bool {
    exporter(name, arity).is_some_and(|file| file.is_system)
        || builtins(m).any(|builtin| builtin.native.arity == arity && builtin.name == name)
}

/// The file that `library(Name)` stands for.
pub fn named(name: &str) -> Option<&'static File> {
    FILES.iter().find(|file| !file.is_system && file.stem == name.replace('/', "_"))
}

/// The names of the files that `library(Name)` imports.
pub fn parts(name: &str) -> Vec<&str> {
    ALIASES.iter().find(|alias| alias.0 == name).map_or(vec![name], |alias| alias.1.to_vec())
}

/// The `Name` of `library(Name)` that a program uses for a file.
pub fn title(stem: &str) -> String {
    let alias = ALIASES.iter().find(|alias| alias.1[1..].contains(&stem));
    alias.map_or_else(|| stem.replace("dcg_", "dcg/"), |alias| alias.0.into())
}

/// The names that `library(Name)` accepts.
pub fn provided() -> impl Iterator<Item = &'static str> {
    FILES.iter().filter(|file| !file.is_system).map(|file| file.stem).chain(ALSO_PROVIDED.split_whitespace())
}

pub fn is_provided(name: &str) -> bool {
    provided().any(|provided| provided == parts(name)[0].replace('/', "_"))
}

/// What `library(Name)` exports. This loads nothing.
pub fn exports(m: &mut Machine, name: &str) -> Vec<Functor> {
    let stem = named(name).map(|file| file.stem);
    let own = EXPORTS.iter().filter(|it| Some(FILES[it.2].stem) == stem || former_name(&FILES[it.2]) == Some(name));
    own.map(|&(name, arity, _)| Functor::new(m.heap.atoms.intern(name), arity)).collect()
}

/// The operators that `library(Name)` exports. This loads nothing.
pub fn exported_operators(m: &mut Machine, name: &str) -> Result<Vec<Declaration>> {
    let Some(file) = named(name).filter(|file| !file.operators.is_empty()) else { return Ok(Vec::new()) };
    let (text, standard) = (format!("[{}]", file.operators), &m.states.get::<Library>().operators);
    let read = syntax::read_text(&text, &mut m.heap, standard, &ReadOptions::default());
    let list = read.map_err(|error| error.to_error(&mut m.heap))?.map_or(Cell::NIL, |read| read.term);
    operators_among(m, &m.heap.expect_list(list)?)
}

/// What the terms `op(Priority, Type, Names)` among some others declare.
pub fn operators_among(m: &Machine, terms: &[Cell]) -> Result<Vec<Declaration>> {
    let mut found = Vec::new();
    for args in terms.iter().filter_map(|&term| m.heap.unpack_named(term, "op")) {
        found.extend(operators::declarations(m, Atom::USER, args)?.into_iter().map(|(_, it)| it));
    }
    Ok(found)
}
