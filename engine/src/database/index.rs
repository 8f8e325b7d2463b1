//! Hash indexes on one argument of a large predicate, built when a call first has that argument bound.
//!
//! This is the demand-driven indexing of Santos Costa, Sagonas and Lopes. An index has a chain of clauses for each key,
//! and one for the clauses that have a variable there. A call merges the chain of its key with that one, by the
//! clauses' order. With `p(a)`, `p(X)`, `p(b)` and `p(a)`, the call `p(a)` merges 1, 4 with 2. Keys are hashes, so a
//! chain may hold clauses that do not match, but never lacks one that does.

use rustc_hash::FxHashMap;

use super::Clause;
use super::chain::{Chain, Links, List, Place, Row};
use crate::term::{Cell, Functor, Tag, deref};

/// How much of an argument an index looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// Its value if it is atomic, and otherwise its name and arity.
    Outer,
    /// Its first `DEEP_CELLS` subterms, breadth first, which tells `jugs(4, 2)` from `jugs(0, 3)`.
    Inner,
}

const DEEP_CELLS: usize = 48;

/// The hash of a term in `cells`, which are the heap or a record. There is none if it would depend on a variable.
#[inline]
pub fn key(cells: &[Cell], term: Cell, depth: Depth) -> Option<u32> {
    let hash = match depth {
        Depth::Outer => mix(0, outer_bits(cells, deref(cells, term))?),
        Depth::Inner => inner_hash(cells, term)?,
    };
    Some((hash >> 32) as u32)
}

#[inline]
fn mix(hash: u64, bits: u64) -> u64 {
    (hash.rotate_left(26) ^ bits).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

#[inline]
fn outer_bits(cells: &[Cell], cell: Cell) -> Option<u64> {
    match cell.tag() {
        Tag::Int | Tag::Atom | Tag::Struct | Tag::Boxed => Some(cell.key_in(cells).bits()),
        Tag::List => Some(Functor::CONS.header().bits()),
        Tag::Ref | Tag::AttVar | Tag::Header => None,
    }
}

fn inner_hash(cells: &[Cell], term: Cell) -> Option<u64> {
    let mut queue = [term; DEEP_CELLS];
    let (mut hash, mut done, mut queued) = (0, 0, 1);
    while done < queued {
        let cell = deref(cells, queue[done]);
        hash = mix(hash, outer_bits(cells, cell)?);
        let args = cell.args_in(cells);
        let taken = args.len().min(DEEP_CELLS - queued);
        queue[queued..queued + taken].copy_from_slice(&args[..taken]);
        (done, queued) = (done + 1, queued + taken);
    }
    Some(hash)
}

pub struct Index {
    pub argument: usize,
    pub depth: Depth,
    pub links: Links,
    keyed: FxHashMap<u32, Chain>,
    /// The clauses that have no key, and so may match any call.
    pub unkeyed: Chain,
}

impl Index {
    pub fn new(argument: usize, depth: Depth) -> Index {
        Index { argument, depth, links: Links::default(), keyed: FxHashMap::default(), unkeyed: Chain::default() }
    }

    #[inline]
    pub fn chain(&self, key: u32) -> Chain {
        self.keyed.get(&key).copied().unwrap_or_default()
    }

    fn key_of(&self, clause: &Clause) -> Option<u32> {
        key(clause.term.cells(), clause.args()[self.argument], self.depth)
    }

    pub fn insert(&mut self, clause: &Clause, lists: &[List], row: Row, place: Place) {
        let chain = match self.key_of(clause) {
            Some(key) => self.keyed.entry(key).or_default(),
            None => &mut self.unkeyed,
        };
        lists.iter().for_each(|&list| self.links.insert(chain, list, row, place));
    }

    pub fn remove(&mut self, clause: &Clause, lists: &[List], row: Row) {
        let key = self.key_of(clause);
        let chain = key.and_then(|key| self.keyed.get_mut(&key)).unwrap_or(&mut self.unkeyed);
        lists.iter().for_each(|&list| self.links.remove(chain, list, row));
        if let (Some(key), Row::NONE) = (key, chain.first_kept()) {
            self.keyed.remove(&key);
        }
    }
}
