//! Short copies of terms, for messages. They have the same variables, and `...` for what is left out.

use smallvec::SmallVec;

use crate::term::{Atom, Cell, Functor, Heap, View};

pub struct Abridger<'a> {
    /// Each compound term spends its `cost` of this, in the order in which they are written. It bounds the recursion.
    pub budget: usize,
    pub cost: fn(Functor) -> usize,
    /// Whether a term has been left out because the budget would not pay for it.
    pub ran_out: bool,
    /// The longest atom, and the longest string or integer, that is kept whole, in bytes.
    pub longest_atom: usize,
    pub longest_blob: usize,
    /// Whether a subterm is kept as it is, at no cost.
    pub is_kept: &'a dyn Fn(Cell) -> bool,
}

impl Abridger<'_> {
    pub fn new(budget: usize, cost: fn(Functor) -> usize) -> Self {
        let longest = usize::MAX;
        Abridger { budget, cost, ran_out: false, longest_atom: longest, longest_blob: longest, is_kept: &|_| false }
    }

    /// Copies `depth` levels of a term, and as many elements of a list.
    pub fn copy(&mut self, heap: &mut Heap, term: Cell, depth: usize) -> Cell {
        let term = heap.deref(term);
        match heap.view(term) {
            _ if (self.is_kept)(term) => term,
            View::Compound(Functor::CONS, _) if depth > 0 => {
                let (mut elements, mut rest) = (Vec::new(), term);
                while let Some([first, tail]) = heap.unpack(rest, Atom::DOT) {
                    if elements.len() == depth || !self.pays_for(Functor::CONS) {
                        rest = heap.atom("...");
                        break;
                    }
                    elements.push(self.copy(heap, first, depth - 1));
                    rest = tail;
                }
                let tail = self.copy(heap, rest, depth - 1);
                heap.list_with_tail(elements.into_iter(), tail)
            }
            View::Compound(functor, args) if depth > 0 && self.pays_for(functor) => {
                let mut args = SmallVec::<[Cell; 4]>::from_slice(args);
                args.iter_mut().for_each(|arg| *arg = self.copy(heap, *arg, depth - 1));
                heap.compound(functor.name(), &args)
            }
            View::Compound(..) => heap.atom("..."),
            View::String | View::BigInt if size_of_val(heap.blob_cells(term)) > self.longest_blob => heap.atom("..."),
            View::Atom(atom) if heap.name(atom).len() > self.longest_atom => {
                heap.atom(&(heap.name(atom).chars().take(self.longest_atom / 4).collect::<String>() + "..."))
            }
            _ => term,
        }
    }

    fn pays_for(&mut self, functor: Functor) -> bool {
        let left = self.budget.checked_sub((self.cost)(functor));
        (self.budget, self.ran_out) = (left.unwrap_or(self.budget), self.ran_out || left.is_none());
        left.is_some()
    }
}
