//! What is kept while tables are being filled: the unfinished tables, their generators and their consumers.

use std::sync::Arc;

use hashbrown::HashTable;

use super::modes::Mode;
use super::store::{hash, same};
use super::table::{Space, Table, TableId};
use crate::term::Cell;

/// A table with no more answers than this is searched without an index.
const FEW_ANSWERS: usize = 8;
/// What an answer takes in the index of an unfinished table.
pub const INDEX_BYTES: usize = 8;

/// A table that is not complete. It is known by its position on the stack of them.
pub struct Unfinished {
    pub id: TableId,
    pub modes: Option<Arc<[(usize, Mode)]>>,
    /// The position of the table whose clause first called it.
    pub caller: u32,
    /// The numbers of its answers, by those values that have no mode.
    pub index: HashTable<u32>,
    /// No consumer has seen this answer or a later one.
    pub unseen: u32,
    /// The consumers that have seen every answer.
    pub idle: Queue,
}

/// A generator whose choice point is still there.
pub struct Generator {
    pub position: u32,
    /// The oldest table that has been waited for since it began, or its own.
    pub oldest: u32,
    /// The table that the code which is running works for: its own, or the owner of the consumer that it is feeding.
    pub owner: u32,
    /// The number of its choice point, and how many consumers there were before it.
    pub choice: u32,
    pub consumers: u32,
    /// The consumers that may have answers to see.
    pub ready: Queue,
}

pub struct Consumer {
    pub table: u32,
    pub owner: u32,
    /// The next answer for it to see.
    pub answer: u32,
    /// The consumer after it in its queue.
    pub next: u32,
    /// Its own values, the first two cells of its owner's delimiter, and its steps: as a record, or as a stored row.
    pub continuation: Box<[Cell]>,
    pub is_stored: bool,
}

/// The first and the last of a chain of consumers. First in is first out, which suits shortest paths.
#[derive(Default)]
pub struct Queue(Option<(u32, u32)>);

impl Queue {
    #[inline]
    pub fn of(consumer: usize) -> Queue {
        Queue(Some((consumer as u32, consumer as u32)))
    }

    #[inline]
    pub fn append(&mut self, other: Queue, consumers: &mut [Consumer]) {
        match (&mut self.0, other.0) {
            (Some((_, last)), Some((first, new_last))) => {
                consumers[*last as usize].next = first;
                *last = new_last;
            }
            (None, _) => *self = other,
            (_, None) => {}
        }
    }

    #[inline]
    pub fn pop(&mut self, consumers: &[Consumer]) -> Option<usize> {
        let (first, last) = self.0?;
        self.0 = (first != last).then(|| (consumers[first as usize].next, last));
        Some(first as usize)
    }
}

/// Three stacks. What has been pushed since a generator began is popped when it completes or is abandoned.
#[derive(Default)]
pub struct Schedule {
    pub unfinished: Vec<Unfinished>,
    pub generators: Vec<Generator>,
    pub consumers: Vec<Consumer>,
    /// The memory of continuations and of indexes.
    pub held: usize,
    /// The number of the complete table that was last read, and the stamp of that answer.
    pub latest: (usize, Cell),
}

impl Schedule {
    #[inline]
    pub fn bytes(&self) -> usize {
        let stacks = size_of_val(self.unfinished.as_slice()) + size_of_val(self.generators.as_slice());
        stacks + size_of_val(self.consumers.as_slice()) + self.held
    }

    pub fn cells(&self) -> impl Iterator<Item = &[Cell]> {
        self.consumers.iter().map(|consumer| &*consumer.continuation)
    }

    /// The continuations that are rows of stored terms.
    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.consumers.iter().filter(|consumer| consumer.is_stored).map(|consumer| &*consumer.continuation)
    }

    /// Adds a new answer to the owner's table, filed by so many of its values, and wakes that table's consumers.
    #[inline]
    pub fn push_answer(&mut self, space: &mut Space, row: &[Cell], indexed: usize) {
        let generator = self.generators.last_mut().expect("answers are found only while a generator runs");
        let own = &mut self.unfinished[generator.owner as usize];
        space.push_answer(own.id, row);
        let before = own.index.len();
        own.index_last(&space[own.id], indexed);
        self.held += (own.index.len() - before) * INDEX_BYTES;
        generator.ready.append(std::mem::take(&mut own.idle), &mut self.consumers);
    }

    /// The table that the running code works for.
    pub fn owner(&self) -> Option<TableId> {
        self.generators.last().map(|generator| self.unfinished[generator.owner as usize].id)
    }

    /// Each pair of an unfinished table and one that it has called.
    pub fn calls(&self) -> impl Iterator<Item = (TableId, TableId)> {
        let id = |position: u32| self.unfinished[position as usize].id;
        let first_calls = self.unfinished.iter().skip(1).map(move |table| (id(table.caller), table.id));
        first_calls.chain(self.consumers.iter().map(move |consumer| (id(consumer.owner), id(consumer.table))))
    }
}

impl Unfinished {
    /// The answer whose first values are those of a row.
    #[inline]
    pub fn find(&self, table: &Table, row: &[Cell]) -> Option<usize> {
        if self.index.is_empty() {
            // An answer comes after those that it has superseded.
            return (0..table.len()).rfind(|&answer| same(table.answer(answer), row));
        }
        self.index.find(hash(row), |&answer| same(table.answer(answer as usize), row)).map(|&answer| answer as usize)
    }

    /// Files the table's last answer, by so many values, in place of any that it supersedes.
    #[inline]
    fn index_last(&mut self, table: &Table, values: usize) {
        if table.len() > FEW_ANSWERS {
            let key = |answer: &u32| &table.answer(*answer as usize)[..values];
            for answer in if self.index.is_empty() { 0 } else { table.len() as u32 - 1 }..table.len() as u32 {
                let own = key(&answer);
                self.index.entry(hash(own), |other| same(key(other), own), |other| hash(key(other))).insert(answer);
            }
        }
    }
}
