//! The terms in tables, hash-consed: each compound term or blob is kept once, and is then a single cell.
//!
//! So two stored terms are variants exactly if their cells are equal, a call or an answer is a row with one cell for
//! each argument, and the lists `[a, b, c]` and `[b, c]` share all but one node. A node is laid out as on the heap,
//! after a cell of its own measurements, except that a list has a header too and variables are numbered by their row:
//!
//! ```text
//! p([X, b], X)      row: Struct(5), Var(0)      1: '.'/2, b, []      5: '.'/2, Var(0), Struct(1)
//! ```

use std::hash::{BuildHasher, Hasher};

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::term::{AtomMarks, Cell, Functor, Tag};

/// A node's first cell has its size as a tree, and this bit if it has a variable.
const OPEN: u64 = 1 << 32;
/// What a node takes in the index, which is between half full and full.
const INDEX_BYTES: usize = 8;

#[inline(always)]
pub fn hash(cells: &[Cell]) -> u64 {
    let mut hasher = FxBuildHasher.build_hasher();
    cells.iter().for_each(|cell| hasher.write_u64(cell.bits()));
    hasher.finish()
}

/// Compares two rows of one length, most of which are too short to be worth a call of `memcmp`.
#[inline(always)]
pub fn same(a: &[Cell], b: &[Cell]) -> bool {
    a.iter().zip(b).all(|(a, b)| a == b)
}

#[inline(always)]
fn node_at(cells: &[Cell], at: usize) -> &[Cell] {
    let header = cells[at];
    let rest = if header.is_blob_header() { header.raw_words() } else { Functor::from_header(header).arity() };
    &cells[at..=at + rest]
}

/// Whether a stored term is a node, and not an atom, a small integer or a variable.
#[inline(always)]
pub fn is_node(term: Cell) -> bool {
    matches!(term.tag(), Tag::Struct | Tag::Boxed)
}

#[derive(Default)]
pub struct Store {
    cells: Vec<Cell>,
    /// Where each node's header is.
    index: HashTable<u32>,
    /// The places of the nodes that have been freed, by their length.
    vacant: FxHashMap<usize, Vec<u32>>,
    /// How many cells are in nodes that have not.
    used: usize,
}

impl Store {
    /// A node's header, and its arguments or raw words.
    #[inline]
    pub fn node(&self, term: Cell) -> &[Cell] {
        node_at(&self.cells, term.index())
    }

    /// About how many cells a copy of a term would take if it shared nothing.
    #[inline]
    pub fn size(&self, term: Cell) -> usize {
        if is_node(term) { self.cells[term.index() - 1].bits() as u32 as usize } else { 0 }
    }

    #[inline]
    pub fn is_ground(&self, term: Cell) -> bool {
        if is_node(term) { self.cells[term.index() - 1].bits() & OPEN == 0 } else { !term.is_var() }
    }

    /// The term for a header that is followed by stored terms or raw words.
    pub fn intern(&mut self, node: &[Cell]) -> Cell {
        let (code, tag) = (hash(node), if node[0].is_blob_header() { Tag::Boxed } else { Tag::Struct });
        if let Some(&at) = self.index.find(code, |&at| same(&self.cells[at as usize..], node)) {
            return Cell::pointer(tag, at as usize);
        }
        let args = if tag == Tag::Struct { &node[1..] } else { &[] };
        let size = args.iter().fold(node.len(), |size, &arg| size + self.size(arg)).min(u32::MAX as usize) as u64;
        let measures = Cell::from_bits(if args.iter().all(|&arg| self.is_ground(arg)) { size } else { size | OPEN });
        let at = match self.vacant.get_mut(&node.len()).and_then(Vec::pop) {
            Some(at) => {
                self.cells[at as usize - 1] = measures;
                self.cells[at as usize..][..node.len()].copy_from_slice(node);
                at as usize
            }
            None => {
                self.cells.push(measures);
                self.cells.extend_from_slice(node);
                self.cells.len() - node.len()
            }
        };
        self.used += 1 + node.len();
        if let Entry::Vacant(entry) = self.index.entry(code, |_| false, |&at| hash(node_at(&self.cells, at as usize))) {
            entry.insert(at as u32);
        }
        Cell::pointer(tag, at)
    }

    /// Frees the nodes that no root leads to.
    pub fn sweep(&mut self, roots: impl Iterator<Item = Cell>) {
        let (mut is_live, mut waiting) = (vec![false; self.cells.len()], Vec::new());
        let mut end = 0;
        for root in roots {
            waiting.push(root);
            while let Some(term) = waiting.pop() {
                if is_node(term) && !std::mem::replace(&mut is_live[term.index()], true) {
                    waiting.extend(term.args_in(&self.cells));
                    end = end.max(term.index() + self.node(term).len());
                }
            }
        }
        self.index.retain(|&mut at| {
            if !is_live[at as usize] {
                let length = node_at(&self.cells, at as usize).len();
                self.vacant.entry(length).or_default().push(at);
                self.used -= 1 + length;
            }
            is_live[at as usize]
        });
        self.vacant.retain(|_, places| {
            places.retain(|&at| (at as usize) < end);
            places.shrink_to_fit();
            !places.is_empty()
        });
        self.cells.truncate(end);
        self.cells.shrink_to_fit();
        self.index.shrink_to_fit(|&at| hash(node_at(&self.cells, at as usize)));
    }

    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.index.iter().for_each(|&at| marks.mark_cells(node_at(&self.cells, at as usize)));
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.used * size_of::<Cell>() + self.index.len() * INDEX_BYTES
    }
}
