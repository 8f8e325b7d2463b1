//! One predicate's clauses, with the logical update view.
//!
//! Every change takes a new generation, and a call sees the clauses that were alive in the generation when it began.
//! A call that leaves a choice point is a reader. An erased clause is freed as soon as no reader is new enough to see it.

use super::Clause;
use super::chain::{Chain, Links, List, Place, Row};
use super::code::Address;
use super::guards::Guards;
use super::index::Index;
use super::pattern::Pattern;
use crate::term::{Cell, Record, Tag};

/// So few clauses are quicker to try than to look up.
const FEW: u32 = 8;
/// How many arguments may be indexed.
const INDEXED_ARGUMENTS: usize = 32;
/// How many indexes on more than one part a predicate may have, and from how many clauses its outline is found.
const MAX_PATTERNS: usize = 16;
const SAMPLED_CLAUSES: usize = 1024;
const ALIVE: u64 = u64::MAX;
const BOTH: &[List] = &[List::Live, List::Kept];

pub struct Stored {
    pub clause: Clause,
    /// The generation of birth, negated if the clause was put first. So this also orders the clauses.
    order: i64,
    death: u64,
    pub code: OwnCode,
}

/// A stored clause keeps code of its own once it has been run twice.
#[derive(Clone, Copy, PartialEq)]
pub enum OwnCode {
    NeverRun,
    NotKept,
    At(Address),
}

impl OwnCode {
    #[inline]
    pub fn start(self) -> Option<Address> {
        if let OwnCode::At(start) = self { Some(start) } else { None }
    }
}

impl Stored {
    #[inline]
    pub fn birth(&self) -> u64 {
        self.order.unsigned_abs()
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.death == ALIVE
    }

    /// Whether the head could match these dereferenced arguments, going by their outermost layer.
    #[inline(always)]
    pub fn may_match(&self, heap: &[Cell], args: &[Cell]) -> bool {
        let cells = self.clause.term.cells();
        for (&given, &own) in args.iter().zip(self.clause.args_onward()) {
            if given.is_var() {
                continue;
            }
            let differs = match cells.get(own.index_if(Tag::Struct)) {
                _ if own.is_simple() => own != given,
                Some(functor) => heap.get(given.index_if(Tag::Struct)) != Some(functor),
                None => !own.is_var() && own.tag() != given.tag(),
            };
            if differs {
                return false;
            }
        }
        true
    }
}

/// A call's place among the clauses: the next visible one in each of the two chains that it merges, the earlier first.
#[derive(Clone, Copy)]
pub struct Cursor {
    pub generation: u64,
    /// Which index the chains belong to, counting from one. Zero is the chain of all clauses.
    pub index: u32,
    pub rows: [Row; 2],
}

/// A choice point that holds a cursor. It may have been removed since: the machine is asked.
#[derive(Clone, Copy)]
pub struct Reader {
    pub choice: usize,
    pub generation: u64,
}

/// What a predicate's clauses looked like when they were last examined.
struct Outline {
    pattern: Pattern,
    /// How many more clauses may be added before they are examined again.
    additions_left: usize,
    /// The index that serves each set of parts that calls have had bound.
    indexes: Vec<(u128, usize)>,
    latest: Option<usize>,
}

#[derive(Default)]
pub struct Clauses {
    outline: Option<Box<Outline>>,
    rows: Vec<Stored>,
    free: Vec<Row>,
    all: Chain,
    links: Links,
    indexes: Vec<Index>,
    /// These are as they were at some change, which may not be the last.
    guards: Option<(u64, Box<Guards>)>,
    /// Whether a clause with a body has ever been added.
    pub has_rules: bool,
    pub last_change: u64,
    last_erasure: u64,
    /// Oldest first.
    readers: Vec<Reader>,
    /// Erased clauses that some reader could still see.
    lingering: Vec<Row>,
}

impl Clauses {
    /// How many clauses are alive.
    pub fn count(&self) -> usize {
        self.all.length as usize
    }

    #[inline]
    pub fn row(&self, row: Row) -> &Stored {
        &self.rows[row.index()]
    }

    pub fn get(&self, row: Row) -> Option<&Stored> {
        self.rows.get(row.index())
    }

    pub(super) fn row_mut(&mut self, row: Row) -> &mut Stored {
        &mut self.rows[row.index()]
    }

    /// The live clauses, in order.
    pub fn iter(&self) -> impl Iterator<Item = (Row, &Stored)> {
        self.iter_after(None)
    }

    /// The live clauses that follow a live one, or all of them.
    pub fn iter_after(&self, row: Option<Row>) -> impl Iterator<Item = (Row, &Stored)> {
        let present = |row: Row| (row != Row::NONE).then_some(row);
        let first = row.map_or(self.all.first(), |row| self.links.next(row, List::Live));
        std::iter::successors(present(first), move |&row| present(self.links.next(row, List::Live)))
            .map(|row| (row, self.row(row)))
    }

    /// Every record that is held, alive or not.
    pub(super) fn records(&self) -> impl Iterator<Item = &Record> {
        self.rows.iter().map(|stored| &stored.clause.term)
    }

    pub(super) fn take_code(&mut self) -> impl Iterator<Item = Address> {
        self.rows.iter_mut().filter_map(|stored| std::mem::replace(&mut stored.code, OwnCode::NotKept).start())
    }

    pub(super) fn add(&mut self, clause: Clause, place: Place, generation: u64) -> Row {
        let row = self.free.pop().unwrap_or(Row(self.rows.len() as u32));
        BOTH.iter().for_each(|&list| self.links.insert(&mut self.all, list, row, place));
        self.indexes.iter_mut().for_each(|index| index.insert(&clause, BOTH, row, place));
        self.outline.take_if(|outline| {
            outline.additions_left -= 1;
            outline.additions_left == 0
        });
        (self.has_rules, self.last_change) = (self.has_rules || !clause.is_fact(), generation);
        let order = if place == Place::First { -(generation as i64) } else { generation as i64 };
        let stored = Stored { clause, order, death: ALIVE, code: OwnCode::NeverRun };
        match self.rows.get_mut(row.index()) {
            Some(vacant) => *vacant = stored,
            None => self.rows.push(stored),
        }
        row
    }

    /// Hides a live clause from later calls. `reclaim` frees it.
    pub(super) fn erase(&mut self, row: Row, generation: u64) {
        self.row_mut(row).death = generation;
        (self.last_erasure, self.last_change) = (generation, generation);
        self.unlink(row, List::Live);
        self.lingering.push(row);
    }

    fn unlink(&mut self, row: Row, list: List) {
        self.links.remove(&mut self.all, list, row);
        let clause = &self.rows[row.index()].clause;
        self.indexes.iter_mut().for_each(|index| index.remove(clause, &[list], row));
    }

    #[inline]
    pub fn has_lingering(&self) -> bool {
        !self.lingering.is_empty()
    }

    /// Frees the lately erased clauses that were born after the newest reader began, and hands each to `freed`.
    pub(super) fn reclaim(&mut self, is_open: impl Fn(Reader) -> bool, mut freed: impl FnMut(Clause, Option<Address>)) {
        while self.readers.pop_if(|reader| !is_open(*reader)).is_some() {}
        let newest = self.readers.last().map_or(0, |reader| reader.generation);
        while let Some(row) = self.lingering.pop_if(|row| self.rows[row.index()].birth() > newest) {
            self.unlink(row, List::Kept);
            let stored = self.row_mut(row);
            let vacant = Clause { term: Record::default(), source: None };
            freed(
                std::mem::replace(&mut stored.clause, vacant),
                std::mem::replace(&mut stored.code, OwnCode::NeverRun).start(),
            );
            self.free.push(row);
        }
        if self.rows.len() > 256 && self.free.len() == self.rows.len() && self.readers.is_empty() {
            *self = Clauses::default();
        }
    }

    /// Notes that the newest choice point holds a cursor on these clauses.
    #[inline]
    pub(super) fn add_reader(&mut self, reader: Reader) {
        while self.readers.pop_if(|older| older.choice >= reader.choice).is_some() {}
        self.readers.push(reader);
    }

    /// A cursor on all the clauses.
    #[inline]
    pub fn all(&self, generation: u64) -> Cursor {
        Cursor { generation, index: 0, rows: [self.all.first(), Row::NONE] }
    }

    /// A cursor for a call with these dereferenced arguments, on the shortest chain that an index can offer, and the
    /// length of that. The first bound argument is tried, then all the bound parts together, then each other argument.
    #[inline(always)]
    pub(super) fn open(&mut self, heap: &[Cell], args: &[Cell], generation: u64) -> (Cursor, u32) {
        let mut best = (self.all(generation), self.all.length);
        // The deep index that served last will nearly always serve again, and none can do better than one clause.
        if let Some(position) = self.outline.as_ref().and_then(|it| it.latest).filter(|_| !args.is_empty()) {
            let mut found = best;
            self.consult(position, heap, args, &mut found);
            if found.1 <= 1 {
                return found;
            }
        }
        let mut is_first = true;
        for (argument, &term) in args.iter().enumerate().take(INDEXED_ARGUMENTS) {
            if best.1 <= FEW {
                break;
            } else if term.is_var() {
                continue;
            }
            let found = self.indexes.iter().position(|index| index.pattern.only_argument() == Some(argument));
            let position = found.unwrap_or_else(|| self.build_index(Pattern::argument(argument)));
            self.consult(position, heap, args, &mut best);
            let has_more_parts = || term.is_compound() || args[argument + 1..].iter().any(|it| !it.is_var());
            if std::mem::take(&mut is_first) && best.1 > FEW && has_more_parts() {
                best = self.consult_patterns(heap, args, best);
            }
        }
        best
    }

    /// The guards are looked at only once the predicate `is_settled`, since any change undoes that work.
    pub(super) fn pass_guards(
        &mut self,
        heap: &[Cell],
        args: &[Cell],
        at: &mut Cursor,
        is_settled: bool,
    ) -> Option<u32> {
        self.guards.take_if(|(made, _)| *made != self.last_change);
        if self.guards.is_none() && is_settled {
            self.guards = Some((self.last_change, Box::new(Guards::new(self))));
        }
        let (_, guards) = self.guards.as_mut().filter(|(made, _)| *made <= at.generation)?;
        let (row, passed) = guards.pass(heap, args, at.rows[0])?;
        at.rows[0] = row;
        Some(passed)
    }

    /// Takes an index's chain for a call, if it is shorter than the best so far.
    #[inline(always)]
    fn consult(&self, position: usize, heap: &[Cell], args: &[Cell], best: &mut (Cursor, u32)) {
        let index = &self.indexes[position];
        let Some(keyed) = index.pattern.key(heap, args).map(|key| index.chain(key)) else { return };
        if keyed.length + index.unkeyed.length < best.1 {
            let rows = self.in_order(keyed.first(), index.unkeyed.first());
            *best = (Cursor { index: position as u32 + 1, rows, ..best.0 }, keyed.length + index.unkeyed.length);
        }
    }

    fn consult_patterns(&mut self, heap: &[Cell], args: &[Cell], mut best: (Cursor, u32)) -> (Cursor, u32) {
        let mut outline = self.outline.take().unwrap_or_else(|| {
            let sample = self.iter().step_by(self.count().div_ceil(SAMPLED_CLAUSES));
            let pattern = Pattern::outline(&sample.map(|(_, stored)| &stored.clause).collect::<Vec<_>>());
            Box::new(Outline { pattern, additions_left: self.count(), indexes: Vec::new(), latest: None })
        });
        let bound = outline.pattern.bound_in(heap, args);
        let known = outline.indexes.iter().find(|it| it.0 == bound).map(|it| it.1);
        let position = known.or_else(|| {
            let position = self.index_on(outline.pattern.subset(bound))?;
            outline.indexes.push((bound, position));
            Some(position)
        });
        outline.latest = position;
        self.outline = Some(outline);
        // With no index of its own, a call makes do with any whose parts it has bound.
        for position in position.map_or(0..self.indexes.len(), |own| own..own + 1) {
            self.consult(position, heap, args, &mut best);
        }
        best
    }

    fn index_on(&mut self, pattern: Pattern) -> Option<usize> {
        let has_room = self.deep_indexes() < MAX_PATTERNS && !pattern.is_empty();
        let found = self.indexes.iter().position(|index| index.pattern == pattern);
        found.or_else(|| has_room.then(|| self.build_index(pattern)))
    }

    #[cold]
    fn build_index(&mut self, pattern: Pattern) -> usize {
        let mut index = Index::new(pattern);
        let mut row = self.all.first_kept();
        while row != Row::NONE {
            let stored = self.row(row);
            index.insert(&stored.clause, if stored.is_alive() { BOTH } else { &[List::Kept] }, row, Place::Last);
            row = self.links.next(row, List::Kept);
        }
        self.indexes.push(index);
        self.indexes.len() - 1
    }

    /// How many indexes look at more than the outermost layer of one argument.
    fn deep_indexes(&self) -> usize {
        self.indexes.iter().filter(|index| index.pattern.only_argument().is_none()).count()
    }

    /// Whether calls have needed such an index to find their clauses.
    pub fn has_deep_index(&self) -> bool {
        self.deep_indexes() > 0
    }

    /// The memory of the indexes beyond the first, which `Clause::bytes` allows for.
    pub(super) fn index_bytes(&self) -> usize {
        self.indexes.len().saturating_sub(1) * self.rows.len() * 48 + self.guards.as_ref().map_or(0, |it| it.1.bytes)
    }

    #[inline(always)]
    fn in_order(&self, a: Row, b: Row) -> [Row; 2] {
        if b != Row::NONE && (a == Row::NONE || self.row(b).order < self.row(a).order) { [b, a] } else { [a, b] }
    }

    /// The clause that the cursor is at.
    #[inline]
    pub fn peek(&self, cursor: &Cursor) -> Option<(Row, &Stored)> {
        Some((cursor.rows[0], self.get(cursor.rows[0])?))
    }

    /// Reads what is kept of the clause after the cursor's, so that a retry need not wait for memory three times over.
    #[inline(always)]
    pub fn prefetch(&self, cursor: Cursor) {
        let links = self.links_of(&cursor);
        let row = links.next(cursor.rows[0], List::Kept);
        std::hint::black_box(
            self.get(row).map_or(0, |it| it.clause.term.cells().len() ^ links.next(row, List::Kept).index()),
        );
    }

    #[inline(always)]
    fn links_of(&self, cursor: &Cursor) -> &Links {
        self.indexes.get((cursor.index as usize).wrapping_sub(1)).map_or(&self.links, |index| &index.links)
    }

    /// Moves the cursor, which must be at a clause, to the next one that it can see.
    #[inline(always)]
    pub fn advance(&self, cursor: &mut Cursor) {
        let links = self.links_of(cursor);
        let list = if self.last_erasure <= cursor.generation { List::Live } else { List::Kept };
        let mut row = links.next(cursor.rows[0], list);
        while let Some(stored) = self.get(row).filter(|_| self.last_change > cursor.generation) {
            if stored.order > cursor.generation as i64 {
                // This clause was added after the call began, and so were all that follow it.
                row = Row::NONE;
            } else if stored.death <= cursor.generation {
                row = links.next(row, list);
            } else {
                break;
            }
        }
        cursor.rows = self.in_order(row, cursor.rows[1]);
    }
}
