//! Walks over terms that end even if the term is cyclic, and stay linear if its parts are shared.

use std::hash::Hash;
use std::ops::ControlFlow;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Cell, Heap, Tag};

/// Tells a walk when it meets a compound term, or a pair of them, for the second time.
///
/// A walk over a tree cannot enter more compound terms than the heap has room for. Until then nothing is remembered,
/// so ordinary terms pay one decrement each; after that the term has shared parts or cycles, and all are remembered.
pub struct Revisits<K> {
    free_steps: usize,
    seen: FxHashSet<K>,
}

impl<K: Hash + Eq> Revisits<K> {
    #[inline]
    pub fn new(heap_size: usize) -> Revisits<K> {
        Revisits { free_steps: heap_size / 2, seen: FxHashSet::default() }
    }

    /// Whether `key` is known to have been entered before.
    #[inline]
    pub fn again(&mut self, key: K) -> bool {
        if self.free_steps > 0 {
            self.free_steps -= 1;
            return false;
        }
        !self.seen.insert(key)
    }
}

/// A set of unbound variables and compound terms. A large one takes two bits for each cell of the heap.
#[derive(Default)]
pub struct CellSet {
    few: FxHashSet<Cell>,
    bits: Vec<u64>,
}

impl CellSet {
    const FEW: usize = 1 << 12;

    /// Adds a cell, and tells whether it is new.
    #[inline]
    pub fn insert(&mut self, cell: Cell) -> bool {
        if self.few.len() < CellSet::FEW {
            return self.few.insert(cell);
        }
        if self.contains(cell) {
            return false;
        }
        let (word, bit) = CellSet::place(cell);
        self.bits.resize(self.bits.len().max(word + 1), 0);
        self.bits[word] |= bit;
        true
    }

    pub fn contains(&self, cell: Cell) -> bool {
        let (word, bit) = CellSet::place(cell);
        self.bits.get(word).is_some_and(|word| word & bit != 0) || self.few.contains(&cell)
    }

    /// A list and the variable that is its head have the same index.
    fn place(cell: Cell) -> (usize, u64) {
        let number = 2 * cell.index() + usize::from(cell.is_var());
        (number / 64, 1 << (number % 64))
    }
}

/// What follows the last element of a list.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ListEnd {
    Nil,
    /// An unbound variable: the list is partial.
    Open(Cell),
    /// Any other term. A cyclic list ends with one of its own cells.
    Other(Cell),
}

impl Heap {
    /// Counts a list's elements, and says how it ends. Cycles are found by Brent's method.
    pub fn skip_list(&self, list: Cell) -> (usize, ListEnd) {
        let mut rest = self.deref(list);
        let (mut length, mut landmark) = (0_usize, rest);
        while rest.tag() == Tag::List {
            rest = self.deref(self.cells[rest.index() + 1]);
            length += 1;
            if rest == landmark {
                break;
            }
            if length.is_power_of_two() {
                landmark = rest;
            }
        }
        self.note_walk(length);
        let end = match rest {
            Cell::NIL => ListEnd::Nil,
            _ if rest.is_var() => ListEnd::Open(rest),
            _ => ListEnd::Other(rest),
        };
        (length, end)
    }

    /// The dereferenced elements of a list. This never ends on a cyclic one: see `skip_list` or `expect_list` first.
    pub fn elements(&self, list: Cell) -> impl Iterator<Item = Cell> {
        let mut rest = list;
        std::iter::from_fn(move || {
            let cell = self.deref(rest);
            (cell.tag() == Tag::List).then(|| {
                rest = self.cells[cell.index() + 1];
                self.deref(self.cells[cell.index()])
            })
        })
    }

    /// Visits the dereferenced subterms, depth first and left to right. A shared one may be visited once or many times.
    pub fn walk<B>(&self, term: Cell, mut visit: impl FnMut(Cell) -> ControlFlow<B>) -> Option<B> {
        let mut revisits = Revisits::new(self.top());
        let mut waiting = SmallVec::<[_; 4]>::new();
        let mut siblings = std::slice::from_ref(&term);
        loop {
            let Some((&first, rest)) = siblings.split_first() else {
                siblings = waiting.pop()?;
                continue;
            };
            siblings = rest;
            let cell = self.deref(first);
            if let ControlFlow::Break(result) = visit(cell) {
                return Some(result);
            }
            if cell.is_compound() && !revisits.again(cell) {
                if !rest.is_empty() {
                    waiting.push(rest);
                }
                siblings = self.args(cell);
                self.note_walk(1);
            }
        }
    }

    /// Whether any subterm passes the test.
    pub fn any_subterm(&self, term: Cell, mut test: impl FnMut(Cell) -> bool) -> bool {
        self.walk(term, |cell| if test(cell) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }).is_some()
    }

    pub fn is_ground(&self, term: Cell) -> bool {
        !self.any_subterm(term, Cell::is_var)
    }

    /// A term's unbound variables, in the order in which they first occur.
    pub fn variables(&self, term: Cell) -> Vec<Cell> {
        let (mut found, mut seen) = (Vec::new(), CellSet::default());
        self.walk::<()>(term, |cell| {
            if cell.is_var() && seen.insert(cell) {
                found.push(cell);
            }
            ControlFlow::Continue(())
        });
        found
    }

    pub fn is_cyclic(&self, term: Cell) -> bool {
        // A walk that enters no more compound terms than the heap has room for proves the term finite, with no table.
        let mut entered = 0;
        let too_long = self.any_subterm(term, |cell| {
            entered += usize::from(cell.is_compound());
            entered > self.top() / 2
        });
        too_long && !self.cycle_entries(term).is_empty()
    }

    /// The compound subterms that contain themselves and at which a depth-first walk enters a cycle.
    pub fn cycle_entries(&self, term: Cell) -> Vec<Cell> {
        #[derive(PartialEq)]
        enum State {
            Open,
            OpenEntry,
            Closed,
        }
        let (mut states, mut entries) = (FxHashMap::default(), Vec::new());
        let mut path = vec![(Cell::NIL, std::slice::from_ref(&term))];
        while let Some((parent, args)) = path.last_mut() {
            let Some(&arg) = args.split_off_first() else {
                states.insert(*parent, State::Closed);
                path.pop();
                continue;
            };
            let cell = self.deref(arg);
            match states.get_mut(&cell) {
                Some(state) if *state == State::Open => {
                    *state = State::OpenEntry;
                    entries.push(cell);
                }
                None if cell.is_compound() => {
                    states.insert(cell, State::Open);
                    path.push((cell, self.args(cell)));
                }
                _ => {}
            }
        }
        entries
    }
}
