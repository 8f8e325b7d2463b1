//! What a program declares. Domains are never checked: they say where a number is converted, which comparison is
//! meant, and how a value prints.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Mistake;
use super::parser::{Parsed, Tree};
use crate::syntax::Span;

/// How many aliases, or lists within lists, are followed. Either may go round in a circle.
const MAX_STEPS: usize = 16;
/// Each use of a constant copies its value, `write` is told a domain's functors, and `save` a database's predicates.
/// This is how many such terms a program may come to, as they can far outgrow its text.
const MAX_COPIED: usize = 1 << 20;

/// A predicate's name in small letters, and its arity.
pub type Key = (String, usize);

#[derive(Clone, PartialEq, Default)]
pub enum Domain {
    #[default]
    Any,
    Integer,
    Real,
    Char,
    Text,
    List(Arc<Domain>),
    /// Once it is resolved, this is a domain of functors.
    Named(Arc<str>),
}

impl Domain {
    pub fn is_number(&self) -> bool {
        matches!(self, Domain::Integer | Domain::Real)
    }
}

pub enum Definition {
    Alias(Domain),
    Functors(Vec<Key>),
}

pub struct Functor {
    pub spelling: String,
    pub args: Vec<Domain>,
    pub domain: Domain,
}

#[derive(Default)]
pub struct Predicate {
    /// The domains of its arguments, in each of its declarations.
    pub declarations: Vec<Vec<Domain>>,
    /// How many were declared before it.
    pub position: usize,
    /// The name of its database, which is empty for the unnamed one.
    pub database: Option<String>,
    /// Whether it always has one fact, which asserting replaces.
    pub is_single: bool,
    /// The domain of its last argument, if it is called as a function that returns that.
    pub result: Option<Domain>,
}

#[derive(Default)]
pub struct Scope {
    pub domains: FxHashMap<String, Definition>,
    pub functors: BTreeMap<Key, Vec<Functor>>,
    pub predicates: BTreeMap<Key, Predicate>,
    pub constants: FxHashMap<String, Tree>,
    pub copied: Cell<usize>,
}

impl Scope {
    /// Counts terms that are copied out of the declarations.
    pub fn copy(&self, terms: usize, span: &Span) -> Parsed<()> {
        self.copied.set(self.copied.get() + terms);
        if terms > 0 && self.copied.get() > MAX_COPIED {
            let message = format!("the uses of constants and domains stand for more than {MAX_COPIED} terms");
            return Err(Mistake::error(span.clone(), message));
        }
        Ok(())
    }

    pub fn resolve<'a>(&'a self, mut domain: &'a Domain) -> Domain {
        for _ in 0..MAX_STEPS {
            let Domain::Named(name) = domain else { return domain.clone() };
            domain = match (&**name, self.domains.get(&**name)) {
                ("integer", _) => &Domain::Integer,
                ("real", _) => &Domain::Real,
                ("char", _) => &Domain::Char,
                ("string" | "symbol" | "file", _) => &Domain::Text,
                (_, Some(Definition::Alias(other))) => other,
                (_, Some(Definition::Functors(_))) => return domain.clone(),
                ("byte" | "sbyte" | "word" | "dword" | "short" | "ushort" | "long" | "ulong" | "unsigned", _) => {
                    &Domain::Integer
                }
                _ => break,
            };
        }
        Domain::Any
    }

    pub fn is_domain(&self, name: &str) -> bool {
        self.domains.contains_key(name) || self.resolve(&Domain::Named(name.into())) != Domain::Any
    }

    /// What is known of a value that may be of either domain.
    pub fn either(&self, one: &Domain, other: &Domain) -> Domain {
        self.either_within(one, other, MAX_STEPS)
    }

    fn either_within(&self, one: &Domain, other: &Domain, steps: usize) -> Domain {
        match (self.resolve(one), self.resolve(other)) {
            (one, other) if one == other => one,
            (one, other) if one.is_number() && other.is_number() => Domain::Real,
            (Domain::List(one), Domain::List(other)) if steps > 0 => {
                Domain::List(self.either_within(&one, &other, steps - 1).into())
            }
            _ => Domain::Any,
        }
    }

    /// The domains of the arguments of something that may have been declared several times.
    pub fn common<'a>(&self, arity: usize, declarations: impl Iterator<Item = &'a Vec<Domain>>) -> Vec<Domain> {
        let merge = |known: Option<Vec<Domain>>, next: &Vec<Domain>| {
            Some(known.as_ref().unwrap_or(next).iter().zip(next).map(|(a, b)| self.either(a, b)).collect())
        };
        declarations.take(MAX_STEPS).fold(None, merge).unwrap_or_else(|| vec![Domain::Any; arity])
    }

    pub fn arguments(&self, key: &Key) -> Vec<Domain> {
        self.common(key.1, self.predicates.get(key).into_iter().flat_map(|it| &it.declarations))
    }

    /// The same, by those of its declarations that suit what is `known` of a call's arguments.
    pub fn arguments_given(&self, key: &Key, known: &[Domain]) -> Vec<Domain> {
        let suits = |(declared, known): (&Domain, &Domain)| {
            self.innermost(known).0 == Domain::Any || self.innermost(&self.either(declared, known)).0 != Domain::Any
        };
        let all = self.predicates.get(key).into_iter().flat_map(|it| &it.declarations).take(MAX_STEPS);
        let mut suiting = all.filter(|declared| declared.iter().zip(known).all(suits)).peekable();
        if suiting.peek().is_some() { self.common(key.1, suiting) } else { self.arguments(key) }
    }

    /// The domain of a list's elements, or of theirs if they are lists too, and how many lists are around them.
    pub fn innermost(&self, domain: &Domain) -> (Domain, usize) {
        let mut domain = self.resolve(domain);
        for lists in 0..MAX_STEPS {
            let Domain::List(element) = &domain else { return (domain, lists) };
            domain = self.resolve(element);
        }
        (Domain::Any, 0)
    }

    /// The functors that values of some domains may hold.
    pub fn functors_within(&self, domains: &[Domain]) -> Vec<&Functor> {
        let (mut waiting, mut seen, mut found) = (domains.to_vec(), FxHashSet::default(), Vec::new());
        while let Some(domain) = waiting.pop() {
            match self.innermost(&domain).0 {
                Domain::Any => return self.functors.values().flatten().collect(),
                Domain::Named(name) if seen.insert(name.clone()) => {
                    let Some(Definition::Functors(keys)) = self.domains.get(&*name) else { continue };
                    let own = |it: &&Functor| it.domain == Domain::Named(name.clone());
                    for functor in keys.iter().filter_map(|key| self.functors.get(key)?.iter().find(own)) {
                        waiting.extend_from_slice(&functor.args);
                        found.push(functor);
                    }
                }
                _ => {}
            }
        }
        found
    }
}
