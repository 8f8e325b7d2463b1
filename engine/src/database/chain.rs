//! Ordered lists of clauses, threaded through a table of links so that adding and removing take constant time.
//!
//! Each chain is two lists. An erased clause leaves the `Live` one at once, so that new calls never step over it, and
//! the `Kept` one only when no older call can still see it.

/// A clause's place in its predicate's table.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Row(pub u32);

impl Row {
    pub const NONE: Row = Row(u32::MAX);

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy)]
pub enum List {
    Live,
    Kept,
}

/// Which end of a predicate a clause joins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    First,
    Last,
}

#[derive(Clone, Copy)]
pub struct Chain {
    first: [Row; 2],
    /// How many live clauses there are.
    pub length: u32,
}

impl Default for Chain {
    fn default() -> Chain {
        Chain { first: [Row::NONE; 2], length: 0 }
    }
}

impl Chain {
    #[inline]
    pub fn first(&self) -> Row {
        self.first[List::Live as usize]
    }

    pub fn first_kept(&self) -> Row {
        self.first[List::Kept as usize]
    }
}

/// The `previous` of a list's first row is its last row.
#[derive(Clone, Copy)]
struct Link {
    previous: Row,
    next: Row,
}

/// The links of chains that share no clause.
#[derive(Default)]
pub struct Links(Vec<[Link; 2]>);

impl Links {
    #[inline]
    fn at(&mut self, row: Row, list: List) -> &mut Link {
        &mut self.0[row.index()][list as usize]
    }

    #[inline]
    pub fn next(&self, row: Row, list: List) -> Row {
        self.0[row.index()][list as usize].next
    }

    #[inline]
    pub fn insert(&mut self, chain: &mut Chain, list: List, row: Row, place: Place) {
        if row.index() >= self.0.len() {
            self.0.resize(row.index() + 1, [Link { previous: Row::NONE, next: Row::NONE }; 2]);
        }
        chain.length += u32::from(matches!(list, List::Live));
        let first = &mut chain.first[list as usize];
        if *first == Row::NONE {
            *self.at(row, list) = Link { previous: row, next: Row::NONE };
            *first = row;
            return;
        }
        let last = std::mem::replace(&mut self.at(*first, list).previous, row);
        match place {
            Place::First => *self.at(row, list) = Link { previous: last, next: std::mem::replace(first, row) },
            Place::Last => {
                *self.at(row, list) = Link { previous: last, next: Row::NONE };
                self.at(last, list).next = row;
            }
        }
    }

    #[inline]
    pub fn remove(&mut self, chain: &mut Chain, list: List, row: Row) {
        chain.length -= u32::from(matches!(list, List::Live));
        let Link { previous, next } = *self.at(row, list);
        let first = &mut chain.first[list as usize];
        if *first == row {
            *first = next;
        } else {
            self.at(previous, list).next = next;
        }
        let follower = if next == Row::NONE { *first } else { next };
        if follower != Row::NONE {
            self.at(follower, list).previous = previous;
        }
    }
}
