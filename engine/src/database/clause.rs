//! A stored clause: its term, and where it came from.

use crate::term::{Atom, Cell, Heap, Record, Tag};

/// Where a clause was read. Its atoms are pinned.
#[derive(Clone, Debug)]
pub struct Source {
    pub file: Atom,
    pub line: u32,
    /// The byte at which the clause starts in the file's text.
    pub offset: u32,
    /// The names of the variables that follow the head and the body among the record's roots.
    pub names: Box<[Atom]>,
}

/// A clause as it was written. Listing, tracing and compiling all start from this.
#[derive(Clone, Debug)]
pub struct Clause {
    /// The roots are the head, the body, and the variables that have names.
    pub term: Record,
    pub source: Option<Box<Source>>,
}

/// A goal of a clause, or another part of it, by the cell of the clause's record that holds it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GoalRef(pub usize);

impl GoalRef {
    pub const HEAD: GoalRef = GoalRef(0);
    pub const BODY: GoalRef = GoalRef(1);
}

/// A fresh copy of a clause on the heap. Cell `i` of the record is at heap index `start + i`.
#[derive(Clone, Copy)]
pub struct Instance {
    pub start: usize,
    pub head: Cell,
    pub body: Cell,
}

impl Clause {
    #[inline]
    pub fn is_fact(&self) -> bool {
        self.term.cells()[1] == Cell::TRUE
    }

    /// The head's arguments, as cells of the record.
    #[inline]
    pub fn args(&self) -> &[Cell] {
        self.term.cells()[0].args_in(self.term.cells())
    }

    /// `args`, found more quickly, and followed by the rest of the record.
    #[inline(always)]
    pub(super) fn args_onward(&self) -> &[Cell] {
        let cells = self.term.cells();
        cells.get(cells[0].index() + usize::from(cells[0].tag() == Tag::Struct)..).unwrap_or_default()
    }

    #[inline]
    pub fn instantiate(&self, heap: &mut Heap) -> Instance {
        let start = heap.paste(self.term.cells());
        Instance { start, head: heap.cells[start], body: heap.cells[start + 1] }
    }

    /// The named variables of an instance of this clause.
    pub fn variables(&self, instance: Instance) -> impl Iterator<Item = (Atom, Cell)> {
        let names = self.source.iter().flat_map(|source| &source.names);
        names.zip(instance.start + 2..).map(|(&name, index)| (name, Cell::var(index)))
    }

    /// The memory that keeping this clause takes, with its share of the lists and indexes that lead to it.
    pub fn bytes(&self) -> usize {
        let source = self.source.as_ref().map_or(0, |source| size_of::<Source>() + size_of_val(&*source.names) + 32);
        self.term.bytes() + source + 128
    }
}
