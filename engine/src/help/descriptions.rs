//! The declarations as data, for a host's editor.

use rustc_hash::FxHashMap;

use super::{Doc, Home, docs, documented};
use crate::machine::Machine;
use crate::source::{files, words};
use crate::term::Atom;

/// What `help/1` knows of a predicate.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Description {
    /// Its name, without quotes.
    pub name: String,
    /// How many arguments it has.
    pub arity: usize,
    /// As in `append(?List1, ?List2, ?Both) is nondet`, or `name/arity` if nothing is declared.
    pub modes: String,
    /// What it does, if that is declared.
    pub help: String,
    /// `built-in`, `library(lists)`, the name of a file, or `asserted`.
    pub home: String,
}

impl Doc<'_> {
    fn description(&self) -> Description {
        let Doc { name, arity, modes, help, home } = self.clone();
        Description { name: name.into(), arity, modes: modes.into(), help, home: home.text() }
    }
}

pub fn describe_library(m: &Machine) -> Vec<Description> {
    docs(m).iter().map(Doc::description).collect()
}

/// The program's predicates that a query can call, by name.
pub fn describe_program(m: &Machine) -> Vec<Description> {
    let (mut by_file, mut all) = (FxHashMap::default(), Vec::new());
    for (pred, it) in m.db.predicates() {
        let (name, arity) = (m.heap.name(it.functor.name()), it.functor.arity());
        if !m.is_users(pred) || m.db.visible(Atom::USER, it.functor) != Some(pred) || name.starts_with('$') {
            continue;
        }
        let file = it.file.and_then(|file| files::file(m, file));
        let home = Home::Program(file.map_or("asserted", |file| &file.text.name));
        let declared = by_file.entry(it.file).or_insert_with(|| {
            let docs = file.into_iter().flat_map(|file| documented(&file.text.content, home)).rev();
            docs.map(|doc| ((doc.name, doc.arity), doc)).collect::<FxHashMap<_, _>>()
        });
        all.push(match declared.get(&(name, arity)) {
            Some(doc) => doc.description(),
            None => {
                let modes = &words::plain_indicator(m, it.functor);
                Doc { name, arity, modes, help: String::new(), home }.description()
            }
        });
    }
    all.sort_by(|a, b| (&a.name, a.arity).cmp(&(&b.name, b.arity)));
    all
}
