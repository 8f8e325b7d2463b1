//! A program as the text of a standard one, with the part of library/on_import/turbo_support.pl that it uses.

use std::fmt::Write;
use std::ops::ControlFlow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::domains::{Key, Scope};
use super::goals::support_name;
use super::{Program, Target};
use crate::builtins::listing::clause_text;
use crate::machine::Machine;
use crate::source::library;
use crate::source::translation::Translated;
use crate::syntax::{self, WriteOptions, atom_text, chars};
use crate::term::{Atom, Cell, HasHeap, Result};

/// What translated clauses call beside the support and the protected built-ins, and what SWI-Prolog compiles in line.
const ALSO_NEEDED: &str = "exists_file delete_file rename_file string rational";

/// The library's paragraphs, each of which defines one name.
fn support() -> Vec<(&'static str, &'static str)> {
    let paragraphs = library::named("turbo_support").map_or("", |file| file.text).split("\n\n");
    let named = paragraphs.filter_map(|paragraph| Some((names_in(paragraph).next()?, paragraph)));
    named.filter(|(name, _)| *name != "module").collect()
}

fn names_in(paragraph: &str) -> impl Iterator<Item = &str> {
    let code = paragraph.lines().filter(|line| !line.starts_with('%'));
    code.flat_map(|line| line.split(|it| !chars::is_alphanumeric(it))).filter(|word| !word.is_empty())
}

/// Translates a file for `text`.
pub fn program(m: &mut Machine, file: Atom) -> Result<Program> {
    let support = support();
    let words: FxHashSet<&str> = support.iter().flat_map(|it| names_in(it.1)).collect();
    Program::new(m, file, |m, keys| {
        let is_needed = |(name, arity): &&Key| {
            words.contains(&**name) && library::is_built_in(m, name, *arity)
                || ALSO_NEEDED.split(' ').any(|it| it == name)
                || *arity == 0 && m.operators.roles(name).prefix.is_some()
        };
        Target { module: None, needed: keys.into_iter().filter(is_needed).cloned().collect() }
    })
}

pub fn text(m: &mut Machine, program: &Program) -> Result<String> {
    let (mut out, mut called) = (String::new(), FxHashSet::default());
    let (mut runs, mut apart) = (FxHashMap::<&Key, usize>::default(), Vec::new());
    for run in program.clauses.chunk_by(|one, next| one.key == next.key) {
        let count = runs.entry(&run[0].key).and_modify(|count| *count += 1).or_insert(1);
        apart.extend((*count == 2).then(|| run[0].key.clone()));
    }
    for (declaration, keys) in [("dynamic", &program.dynamic), ("dynamic", &program.empty), ("discontiguous", &apart)] {
        keys.iter().for_each(|(name, arity)| _ = writeln!(out, ":- {declaration}({}/{arity}).", operand(m, name)));
    }
    let (mut comments, mut latest) = (program.comments.clone(), None);
    for clause in &program.clauses {
        if latest.replace(&clause.key) != Some(&clause.key) && !out.is_empty() {
            out.push('\n');
        }
        // A clause takes the comments before it, in it, and on its last line. The goal, which has moved, has none.
        let (source, end) = (&program.parts[clause.part].1.content, clause.translated.term.span.end);
        let (line_end, own) =
            (source[end..].find('\n').map_or(source.len(), |at| end + at), &mut comments[clause.part]);
        for comment in own.drain(..own.partition_point(|comment| comment.start < line_end)) {
            out += &as_lines(&source[comment]);
        }
        out += &written(m, &clause.translated, false, &mut called)?;
    }
    let start = program.start.as_ref().map(|start| written(m, start, true, &mut called)).transpose()?;
    out += &needed_support(&program.scope, &called);
    start.iter().for_each(|start| _ = write!(out, "\n{start}"));
    Ok(if out.is_ascii() { out } else { format!(":- encoding(utf8).\n\n{out}") })
}

/// A comment with `%` before each line, since block comments nest in standard Prolog and not in the dialect.
fn as_lines(comment: &str) -> String {
    let inside = match comment.strip_prefix("/*") {
        Some(block) => block.trim_end_matches("*/").trim_end().trim_start_matches('\n'),
        None => comment.strip_prefix("//").unwrap_or(&comment[1..]),
    };
    inside.split('\n').map(|line| format!("%{}\n", line.replace(char::is_control, " ").trim_end())).collect()
}

/// A name as it is written before `/`.
fn operand(m: &Machine, name: &str) -> String {
    let (roles, text) = (m.operators.of(Atom::USER).roles(name), atom_text(name));
    if roles.prefix.or(roles.infix).is_some() || text.ends_with(chars::is_symbol) {
        format!("({text})")
    } else {
        text.into()
    }
}

/// The text of a clause, or of the directive that starts the goal. Its names are added to `called`.
fn written(m: &mut Machine, clause: &Translated, is_start: bool, called: &mut FxHashSet<String>) -> Result<String> {
    m.poll()?;
    m.with_scratch(|m| {
        let read = clause.read(&mut m.heap);
        m.heap.walk::<()>(read.term, |term| {
            called.extend(m.heap.functor(term).filter(|it| it.arity() > 0).map(|it| m.heap.name(it.name()).to_owned()));
            ControlFlow::Continue(())
        });
        let named = read.variables.iter().filter(|it| chars::is_variable_name(it.name));
        let names: FxHashMap<Cell, String> = named.map(|it| (it.cell, it.name.into())).collect();
        if !is_start {
            return clause_text(m, read.term, names);
        }
        let name = |cell| names.get(&cell).cloned();
        let options = WriteOptions { priority: 999, names: Some(&name), ..WriteOptions::ANSWER };
        Ok(format!(":- initialization({}).\n", syntax::write(&m.heap, &m.operators, read.term, &options)?))
    })
}

/// The paragraphs of the library that define some names, and those that these need in turn.
fn needed_support(scope: &Scope, called: &FxHashSet<String>) -> String {
    let support = support();
    let mut needed: Vec<&str> =
        support.iter().map(|it| it.0).filter(|it| called.contains(&support_name(scope, it))).collect();
    let mut done = 0;
    while let Some(&name) = needed.get(done) {
        for word in support.iter().filter(|it| it.0 == name).flat_map(|it| names_in(it.1)) {
            needed.extend((support.iter().any(|it| it.0 == word) && !needed.contains(&word)).then_some(word));
        }
        done += 1;
    }
    let mut out = String::from(if needed.is_empty() { "" } else { "\n% What Turbo Prolog has built in\n" });
    for (_, paragraph) in support.iter().filter(|it| needed.contains(&it.0)) {
        out.push('\n');
        for piece in paragraph.trim_end().split_inclusive(|it| !chars::is_alphanumeric(it)) {
            let word = piece.trim_end_matches(|it| !chars::is_alphanumeric(it));
            out +=
                &if needed.contains(&word) { support_name(scope, word) + &piece[word.len()..] } else { piece.into() };
        }
        out.push('\n');
    }
    out
}
