//! Copying terms between the heap and the host, without recursion, and with shared parts still shared.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::printing::CellNames;
use super::term::{Compound, Term, number};
use crate::term::{Cell, Error, Functor, Heap, Number, Result, View};

/// How many bytes can be copied out of an engine that is full, so that the error which says so can be.
const ALLOWANCE: usize = 1 << 16;

/// A step of a copy: to start on a term, or to put it together from the copies of its arguments.
enum Step<T> {
    Enter(T),
    Build(T),
}

/// Copies the host's terms to the heap.
#[derive(Default)]
pub struct Import {
    pub variables: FxHashMap<Arc<str>, Cell>,
}

impl Import {
    pub fn term(&mut self, heap: &mut Heap, term: &Term) -> Result<Cell> {
        let (mut steps, mut done, mut copies) = (vec![Step::Enter(term)], Vec::new(), FxHashMap::default());
        while let Some(step) = steps.pop() {
            let cell = match step {
                Step::Enter(term @ Term::Compound(compound)) => {
                    let Some(&copy) = compound.shared_address().and_then(|address| copies.get(&address)) else {
                        steps.push(Step::Build(term));
                        steps.extend(compound.args().iter().rev().map(Step::Enter));
                        continue;
                    };
                    copy
                }
                Step::Build(Term::Compound(compound)) => {
                    if compound.args().len() > Functor::MAX_ARITY {
                        return Err(Error::representation("max_arity"));
                    }
                    heap.reserve(compound.args().len() + 1)?;
                    let (name, start) = (heap.atoms.intern(compound.name()), done.len() - compound.args().len());
                    let copy = heap.compound(name, &done[start..]);
                    done.truncate(start);
                    copies.extend(compound.shared_address().map(|address| (address, copy)));
                    copy
                }
                Step::Enter(leaf) | Step::Build(leaf) => self.leaf(heap, leaf)?,
            };
            done.push(cell);
        }
        Ok(done[0])
    }

    fn leaf(&mut self, heap: &mut Heap, term: &Term) -> Result<Cell> {
        Ok(match term {
            Term::Variable(name) if &**name == "_" => heap.new_var(),
            Term::Variable(name) => *self.variables.entry(name.clone()).or_insert_with(|| heap.new_var()),
            Term::Atom(text) => heap.afford(text.len()).map(|()| heap.atom(text))?,
            Term::String(text) => heap.afford(text.len()).map(|()| heap.string(text))?,
            Term::Integer(value) => heap.int(*value),
            Term::BigInteger(value) => heap.put_number(&Number::from((*value.0).clone())),
            Term::Float(value) => heap.float(*value),
            Term::Compound(_) => unreachable!("a compound term is no leaf"),
        })
    }

    /// The names of the variables met so far.
    pub fn names(&self) -> CellNames {
        self.variables.iter().map(|(name, &cell)| (cell, name.to_string())).collect()
    }
}

/// Copies terms off the heap, as long as the copies would fit under the memory limit too.
pub struct Export<'h> {
    heap: &'h Heap,
    /// What stands for each variable, and for each term at which a cycle is cut.
    names: &'h CellNames,
    copies: FxHashMap<Cell, Term>,
    bytes: usize,
}

impl<'h> Export<'h> {
    pub fn new(heap: &'h Heap, names: &'h CellNames) -> Export<'h> {
        Export { heap, names, copies: FxHashMap::default(), bytes: 0 }
    }

    /// Copies a term, all of whose cycles pass through a named term. If the term is such a one, it is opened.
    pub fn term(&mut self, term: Cell) -> Result<Term> {
        let (root, mut steps, mut done) = (self.heap.deref(term), Vec::new(), Vec::new());
        if root.is_compound() && !self.copies.contains_key(&root) {
            self.open(root, &mut steps);
        } else {
            steps.push(Step::Enter(root));
        }
        while let Some(step) = steps.pop() {
            let copy = match step {
                Step::Enter(cell) => match (self.names.get(&cell), self.copies.get(&cell)) {
                    (Some(name), _) if cell != root || cell.is_var() || !steps.is_empty() => Term::variable(name),
                    (_, Some(copy)) => copy.clone(),
                    _ if cell.is_compound() => {
                        self.open(cell, &mut steps);
                        continue;
                    }
                    _ => self.leaf(cell),
                },
                Step::Build(cell) => {
                    let (functor, args) = self.heap.expect_compound(cell)?;
                    self.bytes += Compound::OVERHEAD + args.len() * size_of::<Term>();
                    if self.bytes > ALLOWANCE {
                        self.heap.afford(self.bytes)?;
                    }
                    let args = done.drain(done.len() - args.len()..).collect();
                    let copy = Compound::term(self.heap.atoms.shared_text(functor.name()), args);
                    self.copies.insert(cell, copy.clone());
                    copy
                }
            };
            done.push(copy);
        }
        Ok(done.swap_remove(0))
    }

    fn open(&self, compound: Cell, steps: &mut Vec<Step<Cell>>) {
        steps.push(Step::Build(compound));
        steps.extend(self.heap.args(compound).iter().rev().map(|&arg| Step::Enter(self.heap.deref(arg))));
    }

    fn leaf(&mut self, cell: Cell) -> Term {
        let copy = match self.heap.view(cell) {
            View::Atom(atom) => return Term::Atom(self.heap.atoms.shared_text(atom)),
            View::Int(value) => return Term::Integer(value),
            View::Float(value) => return Term::Float(value),
            View::Var | View::Compound(..) => return Term::Variable(format!("_{}", cell.index()).into()),
            View::String => Term::String(self.heap.string_text(cell).unwrap_or_default().into()),
            View::BigInt => self.heap.number(cell).map_or(Term::Integer(0), number),
        };
        self.copies.insert(cell, copy.clone());
        copy
    }
}
