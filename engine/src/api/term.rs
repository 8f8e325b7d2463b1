//! Terms that the host owns.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use dashu_int::IBig;
use rustc_hash::FxHashSet;

use super::{Error, printing, transfer};
use crate::syntax::{self, Operators};
use crate::term::{Heap, Number};

/// A Prolog term that belongs to no engine.
///
/// Cloning one is cheap, because its parts are shared. No operation on it recurses, however deep it is. It is always
/// finite: [`Answer::residuals`](crate::Answer::residuals) says how a cyclic answer is given.
///
/// It displays as `writeq/1` writes it with the standard operators. One that has over 16 million subterms when its
/// shared parts are written out is abbreviated.
///
/// ```
/// use hornlet_engine::Term;
///
/// let state = Term::compound("jugs", [4, 3]);
/// let step = Term::compound("-", [state, Term::list(["fill", "Big jug"])]);
/// assert_eq!(step.to_string(), "jugs(4,3)-[fill,'Big jug']");
/// assert_eq!(step.args()[0].name(), Some("jugs"));
/// assert_eq!(step.args()[0].args(), [Term::Integer(4), Term::Integer(3)]);
/// ```
#[derive(Clone, PartialEq)]
pub enum Term {
    /// An unbound variable. Those of one query or answer are the same if their names are, unless the name is `_`.
    Variable(Arc<str>),
    /// An atom, which the empty list is too.
    Atom(Arc<str>),
    /// An integer that fits in 64 bits.
    Integer(i64),
    /// Any other integer.
    BigInteger(BigInteger),
    /// A float.
    Float(f64),
    /// A string, as in `"text"`.
    String(Arc<str>),
    /// A compound term. A list that is not empty is `'.'(Head, Tail)`.
    Compound(Compound),
}

impl Term {
    /// The variable of this name.
    pub fn variable(name: &str) -> Term {
        Term::Variable(name.into())
    }

    /// The atom with this text. `Term::from` gives the same.
    pub fn atom(text: &str) -> Term {
        Term::Atom(text.into())
    }

    /// The string with this text.
    pub fn string(text: &str) -> Term {
        Term::String(text.into())
    }

    /// `name(args...)`.
    pub fn compound(name: &str, args: impl IntoIterator<Item: Into<Term>>) -> Term {
        Compound::term(name.into(), args.into_iter().map(Into::into).collect())
    }

    /// The list of these items.
    pub fn list(items: impl IntoIterator<Item: Into<Term>>) -> Term {
        let (dot, items): (Arc<str>, Vec<Term>) = (".".into(), items.into_iter().map(Into::into).collect());
        items.into_iter().rfold(Term::atom("[]"), |tail, head| Compound::term(dot.clone(), [head, tail].into()))
    }

    /// The name of an atom or a compound term.
    pub fn name(&self) -> Option<&str> {
        match self {
            Term::Atom(name) => Some(name),
            Term::Compound(compound) => Some(compound.name()),
            _ => None,
        }
    }

    /// The arguments of a compound term. Other terms have none.
    pub fn args(&self) -> &[Term] {
        match self {
            Term::Compound(compound) => compound.args(),
            _ => &[],
        }
    }

    /// The elements, if this is a proper list.
    pub fn elements(&self) -> Option<Vec<&Term>> {
        let (mut elements, mut rest) = (Vec::new(), self);
        while let (Some("."), [head, tail]) = (rest.name(), rest.args()) {
            elements.push(head);
            rest = tail;
        }
        matches!(rest, Term::Atom(name) if &**name == "[]").then_some(elements)
    }

    pub(super) fn own_text(&self) -> Option<&str> {
        if let Term::Compound(compound) = self { compound.0.text.as_deref() } else { None }
    }

    /// How many subterms it has when written out, as far as that can be counted.
    pub(super) fn size(&self) -> usize {
        if let Term::Compound(compound) = self { compound.0.size } else { 1 }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Term::Variable(name) => return f.pad(name),
            Term::Atom(name) => return f.pad(&syntax::atom_text(name)),
            Term::Integer(value) => return value.fmt(f),
            _ => {}
        }
        if let Some(text) = self.own_text() {
            return f.pad(text);
        }
        let mut heap = Heap::unlimited();
        let mut import = transfer::Import::default();
        let cell = import.term(&mut heap, self).map_err(|_| fmt::Error)?;
        let text = printing::writeq(&heap, &Operators::default(), cell, &import.names(), self.size());
        f.pad(&text.map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Term {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The name and arguments of a [`Term::Compound`].
#[derive(Clone)]
pub struct Compound(Arc<Node>);

struct Node {
    name: Arc<str>,
    args: Box<[Term]>,
    size: usize,
    /// How it is displayed, if it is a residual goal that needs a library's operators.
    text: Option<Box<str>>,
}

impl Compound {
    /// What one takes beside its arguments, in bytes.
    pub(super) const OVERHEAD: usize = size_of::<Node>() + 48;

    pub(super) fn term(name: Arc<str>, args: Box<[Term]>) -> Term {
        let size = args.iter().map(Term::size).fold(1, usize::saturating_add);
        Term::Compound(Compound(Arc::new(Node { name, args, size, text: None })))
    }

    pub(super) fn with_text(&self, text: String) -> Term {
        let Node { name, args, size, .. } = &*self.0;
        let node = Node { name: name.clone(), args: args.clone(), size: *size, text: Some(text.into()) };
        Term::Compound(Compound(Arc::new(node)))
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The arguments.
    pub fn args(&self) -> &[Term] {
        &self.0.args
    }

    /// What tells this from an equal term, if it has other owners and so may be met again.
    pub(super) fn shared_address(&self) -> Option<usize> {
        (Arc::strong_count(&self.0) > 1).then_some(Arc::as_ptr(&self.0).addr())
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        let mut orphans = std::mem::take(&mut self.args).into_vec();
        while let Some(orphan) = orphans.pop() {
            if let Term::Compound(Compound(node)) = orphan
                && let Some(mut node) = Arc::into_inner(node)
            {
                orphans.extend(std::mem::take(&mut node.args));
            }
        }
    }
}

impl PartialEq for Compound {
    fn eq(&self, other: &Compound) -> bool {
        let (mut waiting, mut compared) = (vec![(self, other)], FxHashSet::default());
        while let Some((a, b)) = waiting.pop() {
            let is_shared = a.shared_address().or(b.shared_address()).is_some();
            if is_shared && !compared.insert((Arc::as_ptr(&a.0), Arc::as_ptr(&b.0))) {
                continue;
            }
            if a.name() != b.name() || a.args().len() != b.args().len() {
                return false;
            }
            for pair in a.args().iter().zip(b.args()) {
                match pair {
                    (Term::Compound(a), Term::Compound(b)) => waiting.push((a, b)),
                    (a, b) if a != b => return false,
                    _ => {}
                }
            }
        }
        true
    }
}

impl fmt::Debug for Compound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Term::Compound(self.clone()).fmt(f)
    }
}

/// An integer of any size. It passes to and from other crates' integers as decimal text.
///
/// ```
/// use hornlet_engine::{BigInteger, Term};
///
/// let big: BigInteger = "100000000000000000000".parse()?;
/// assert_eq!(Term::from(big), Term::from(10_i128.pow(20)));
/// # Ok::<(), hornlet_engine::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct BigInteger(pub(super) Arc<IBig>);

impl fmt::Display for BigInteger {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for BigInteger {
    type Err = Error;

    fn from_str(digits: &str) -> Result<BigInteger, Error> {
        let value =
            digits.parse().map_err(|_| Error::Conversion { expected: "integer", found: Term::string(digits) })?;
        Ok(BigInteger(Arc::new(value)))
    }
}

pub(super) fn number(number: Number) -> Term {
    match number {
        Number::Int(value) => Term::Integer(value),
        Number::Big(value) => Term::BigInteger(BigInteger(Arc::new(value))),
        Number::Float(value) => Term::Float(value),
    }
}
