//! The toolkit: those of the host's programs that are modules for any program to use, and what they export.
//!
//! A program says what it is in its first line, `% games.pro: minimax for any game`. One that is `part of` another is
//! reached only through that. Nothing is read until somebody asks, and nothing is loaded.

use crate::builtins::predicates::indicated;
use crate::machine::Machine;
use crate::source::files::{self, Sources};
use crate::source::library::Library;
use crate::source::{Text, directive_in};
use crate::syntax::{self, ReadOptions};
use crate::term::{Atom, Cell, HasHeap};

/// How many times a predicate may be passed on by reexport/1,2.
const MAX_REEXPORTS: usize = 8;

/// One module of the toolkit.
pub struct Kit {
    /// The `Name` of `library(Name)`.
    pub name: String,
    pub summary: String,
    pub tools: Vec<Tool>,
}

pub struct Tool {
    pub name: String,
    pub arity: usize,
    /// The program that has its declaration.
    pub text: Text,
}

/// The name and the summary of a program, if it is a module of the toolkit.
fn title(program: &Text) -> Option<(&str, &str)> {
    let summary = program.content.lines().next()?.strip_prefix('%')?.split_once(": ")?.1;
    let is_module = program.content.lines().any(|line| line.starts_with(":- module("));
    let name = program.name.rsplit_once('.').map_or(&*program.name, |(stem, _)| stem);
    (is_module && !summary.starts_with("part of")).then_some((name, summary))
}

pub fn names(m: &Machine) -> impl Iterator<Item = &str> {
    files::programs(m).iter().filter_map(title).map(|(name, _)| name)
}

/// The source of `library(Name)`, if that is in the toolkit. No file of the user's can hide it, but a copy of it that has
/// been loaded, such as one that was exported to be edited, is not replaced.
pub fn source(m: &mut Machine, name: &str) -> Option<Atom> {
    let number = files::programs(m).iter().position(|program| title(program).is_some_and(|it| it.0 == name))?;
    let first_line = files::programs(m)[number].content.lines().next();
    let mut loaded = m.states.find::<Sources>()?.files.iter().filter(|file| file.module.is_some());
    let copy = loaded.rfind(|file| file.text.content.lines().next() == first_line).map(|file| file.name);
    Some(copy.unwrap_or_else(|| files::program(m, number)))
}

pub fn kits(m: &mut Machine) -> Vec<Kit> {
    let programs = files::programs(m).to_vec();
    let kit = |program: &Text| {
        let (name, summary) = title(program)?;
        Some(Kit { name: name.into(), summary: summary.into(), tools: m.with_scratch(|m| exports(m, program, 0)) })
    };
    programs.iter().filter_map(kit).collect()
}

fn exports(m: &mut Machine, program: &Text, depth: usize) -> Vec<Tool> {
    let mut tools = Vec::new();
    for (start, _) in [":- module(", ":- reexport("].iter().flat_map(|word| program.content.match_indices(word)) {
        let (text, operators) = (&program.content[start..], &m.states.get::<Library>().operators);
        let read = syntax::read_text(text, &mut m.heap, operators, &ReadOptions::default()).ok().flatten();
        let is_directive = start == 0 || program.content[..start].ends_with('\n');
        let Some(goal) = read.and_then(|read| directive_in(m, read.term)).filter(|_| is_directive) else { continue };
        let listed = m.heap.args(goal).get(1).map(|&list| indicators(m, list));
        if m.heap.unpack_named::<2>(goal, "module").is_some() {
            tools.extend(listed.into_iter().flatten().map(|(name, arity)| Tool { name, arity, text: program.clone() }));
            continue;
        }
        let name = files::spelling(m, m.heap.args(goal)[0]).unwrap_or_default();
        let other = files::program_named(m, &name).map(|number| files::programs(m)[number].clone());
        let passed = other.filter(|_| depth < MAX_REEXPORTS).map(|other| exports(m, &other, depth + 1));
        let is_taken = |it: &Tool| listed.as_ref().is_none_or(|all| all.contains(&(it.name.clone(), it.arity)));
        tools.extend(passed.into_iter().flatten().filter(is_taken));
    }
    tools
}

fn indicators(m: &Machine, list: Cell) -> Vec<(String, usize)> {
    let functors = m.heap.elements(list).filter_map(|item| indicated(m, Atom::USER, item).ok());
    functors.map(|(_, functor)| (m.heap.name(functor.name()).to_owned(), functor.arity())).collect()
}
