//! Hash indexes on some parts of a large predicate's heads, each built when a call first has those parts bound.
//!
//! This is the demand-driven indexing of Santos Costa, Sagonas and Lopes. An index has a chain of clauses for each key,
//! and one for the clauses that have a variable there. A call merges the chain of its key with that one, by the
//! clauses' order. With `p(a)`, `p(X)`, `p(b)` and `p(a)`, the call `p(a)` merges 1, 4 with 2. Keys are hashes, so a
//! chain may hold clauses that do not match, but never lacks one that does.

use rustc_hash::FxHashMap;

use super::Clause;
use super::chain::{Chain, Links, List, Place, Row};
use super::pattern::Pattern;

pub struct Index {
    pub pattern: Pattern,
    pub links: Links,
    keyed: FxHashMap<u32, Chain>,
    /// The clauses that have no key, and so may match any call.
    pub unkeyed: Chain,
}

impl Index {
    pub fn new(pattern: Pattern) -> Index {
        Index { pattern, links: Links::default(), keyed: FxHashMap::default(), unkeyed: Chain::default() }
    }

    #[inline]
    pub fn chain(&self, key: u32) -> Chain {
        self.keyed.get(&key).copied().unwrap_or_default()
    }

    fn key_of(&self, clause: &Clause) -> Option<u32> {
        self.pattern.key(clause.term.cells(), clause.args())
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
