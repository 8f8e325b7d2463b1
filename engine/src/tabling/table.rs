//! The tables, how the one for a call is found, and how they are abolished.
//!
//! A table's key is the row of its call. An answer is the row of values for that call's variables, so the table for
//! `path(a, Y)` has the key `a, Var(0)` and answers of one cell each.

use std::sync::Arc;

use hashbrown::HashTable;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Tables;
use super::modes::Mode;
use super::store::{hash, same};
use crate::database::PredId;
use crate::machine::Machine;
use crate::term::{Atom, Cell, Result};

/// What a table takes beside its cells: itself, its place in an index, and its allocation's header.
const TABLE_BYTES: usize = size_of::<Table>() + 24;
/// Stands in place of the stamp of an answer that a better one has replaced.
const SUPERSEDED: Cell = Cell::NIL;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TableId(pub u32);

#[derive(Default)]
pub struct Table {
    pub pred: PredId,
    /// Its place among the unfinished tables, if it is one.
    pub position: Option<u32>,
    /// Whether it is to be freed once it is complete and nobody is reading it.
    is_abolished: bool,
    arity: u8,
    /// How many values an answer has.
    width: u32,
    length: u32,
    /// The key, and then each answer after its stamp, which counts the answers that any table had found before it.
    cells: Vec<Cell>,
}

impl Table {
    #[inline]
    pub fn key(&self) -> &[Cell] {
        &self.cells[..self.arity.into()]
    }

    /// How many answers there are, superseded ones included.
    #[inline]
    pub fn len(&self) -> usize {
        self.length as usize
    }

    #[inline]
    pub fn width(&self) -> usize {
        self.width as usize
    }

    /// Whether it will get no more answers. A call with no variables has at most one.
    #[inline]
    pub fn is_final(&self) -> bool {
        self.position.is_none() || self.width == 0 && self.length > 0
    }

    #[inline]
    fn start(&self, answer: usize) -> usize {
        usize::from(self.arity) + answer * (1 + self.width())
    }

    #[inline]
    pub fn answer(&self, answer: usize) -> &[Cell] {
        &self.cells[self.start(answer) + 1..][..self.width()]
    }

    #[inline]
    pub fn stamp(&self, answer: usize) -> Cell {
        self.cells[self.start(answer)]
    }

    /// The first answer from a place on that has not been superseded.
    #[inline]
    pub fn next_answer(&self, from: usize) -> Option<usize> {
        (from..self.len()).find(|&answer| self.stamp(answer) != SUPERSEDED)
    }
}

/// A tabled predicate.
#[derive(Default)]
pub struct Tabled {
    /// The arguments that have a mode, in order.
    pub modes: Option<Arc<[(usize, Mode)]>>,
    /// The file that declared it.
    pub file: Option<Atom>,
    index: HashTable<TableId>,
}

#[derive(Default)]
pub struct Space {
    pub predicates: FxHashMap<PredId, Tabled>,
    tables: Vec<Table>,
    vacant: Vec<TableId>,
    /// The complete tables that have been abolished and not yet freed.
    abolished: Vec<TableId>,
    cell_count: usize,
    stamps: i64,
    /// The size of the stored terms that freed tables had, since the store was last swept.
    freed: usize,
}

impl std::ops::Index<TableId> for Space {
    type Output = Table;

    #[inline]
    fn index(&self, id: TableId) -> &Table {
        &self.tables[id.0 as usize]
    }
}

impl Space {
    #[inline]
    pub fn find(&self, tabled: &Tabled, key: &[Cell]) -> Option<TableId> {
        tabled.index.find(hash(key), |&id| same(&self[id].cells, key)).copied()
    }

    /// The table that has a number, if it has not been abolished.
    pub fn numbered(&self, number: usize) -> Option<TableId> {
        let table = self.tables.get(number)?;
        self.find(self.predicates.get(&table.pred)?, table.key()).filter(|id| id.0 as usize == number)
    }

    /// Makes an unfinished table.
    pub fn create(&mut self, pred: PredId, key: &[Cell], width: usize, position: usize) -> TableId {
        let mut cells = Vec::with_capacity(key.len() + 1 + width);
        cells.extend_from_slice(key);
        self.cell_count += key.len();
        let (position, arity, width) = (Some(position as u32), key.len() as u8, width as u32);
        let table = Table { pred, position, is_abolished: false, arity, width, length: 0, cells };
        let id = self.vacant.pop().unwrap_or(TableId(self.tables.len() as u32));
        match self.tables.get_mut(id.0 as usize) {
            Some(place) => *place = table,
            None => self.tables.push(table),
        }
        if let Some(tabled) = self.predicates.get_mut(&pred) {
            tabled.index.insert_unique(hash(key), id, |other| hash(self.tables[other.0 as usize].key()));
        }
        id
    }

    #[inline]
    pub fn push_answer(&mut self, id: TableId, row: &[Cell]) {
        let table = &mut self.tables[id.0 as usize];
        self.stamps += 1;
        table.cells.push(Cell::int(self.stamps));
        table.cells.extend(row.iter().copied());
        table.length += 1;
        self.cell_count += 1 + row.len();
    }

    /// Puts a row in the place of an answer, or else marks that as superseded.
    pub fn replace_answer(&mut self, id: TableId, answer: usize, row: Option<&[Cell]>) {
        let table = &mut self.tables[id.0 as usize];
        let start = table.start(answer);
        self.stamps += 1;
        table.cells[start] = if row.is_some() { Cell::int(self.stamps) } else { SUPERSEDED };
        table.cells[start + 1..].iter_mut().zip(row.unwrap_or_default()).for_each(|(place, &cell)| *place = cell);
    }

    /// Marks a table as complete, and closes the gaps that superseded answers have left.
    pub fn complete(&mut self, id: TableId, has_gaps: bool) {
        let table = &mut self.tables[id.0 as usize];
        if has_gaps {
            let mut kept = 0;
            for answer in 0..table.len() {
                if table.stamp(answer) != SUPERSEDED {
                    let (from, to) = (table.start(answer)..table.start(answer + 1), table.start(kept));
                    table.cells.copy_within(from, to);
                    kept += 1;
                }
            }
            self.cell_count -= table.cells.len() - table.start(kept);
            table.cells.truncate(table.start(kept));
            table.length = kept as u32;
        }
        table.position = None;
        if table.length > 1 {
            table.cells.shrink_to_fit();
        }
        if table.is_abolished {
            self.abolish(id);
        }
    }

    /// Has later calls make a new table. An unfinished one is still needed, and goes when it is complete.
    pub fn abolish(&mut self, id: TableId) {
        let table = &mut self.tables[id.0 as usize];
        table.is_abolished = true;
        if table.position.is_none() {
            let index = self.predicates.get_mut(&table.pred).map(|tabled| &mut tabled.index);
            if let Some(Ok(entry)) = index.map(|index| index.find_entry(hash(table.key()), |&other| other == id)) {
                entry.remove();
            }
            self.abolished.push(id);
        }
    }

    pub fn tables_of(&self, pred: PredId) -> Vec<TableId> {
        self.tables_where(pred, |_| true)
    }

    /// Those tables of a predicate whose keys pass a test, oldest first unless some have been abolished.
    pub fn tables_where(&self, pred: PredId, test: impl Fn(&[Cell]) -> bool) -> Vec<TableId> {
        let all = self.predicates.get(&pred).into_iter().flat_map(|tabled| &tabled.index).copied();
        let mut ids: Vec<TableId> = all.filter(|&id| test(self[id].key())).collect();
        ids.sort_unstable_by_key(|id| id.0);
        ids
    }

    /// The tabled predicates, in the order in which they were first mentioned.
    pub fn tabled_predicates(&self) -> Vec<PredId> {
        let mut preds: Vec<PredId> = self.predicates.keys().copied().collect();
        preds.sort_unstable_by_key(|pred| pred.0);
        preds
    }

    pub fn cells(&self) -> impl Iterator<Item = &[Cell]> {
        self.tables.iter().map(|table| table.cells.as_slice())
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.cell_count * size_of::<Cell>() + (self.tables.len() - self.vacant.len()) * TABLE_BYTES
    }
}

impl Tables {
    /// Looks for the table of the call whose arguments are in `terms`.
    ///
    /// This leaves the call's key in `row`. In `terms` it leaves what an answer has values for: the call's variables,
    /// and then the arguments that have modes. Those are no part of the key, which has variables in their places.
    #[inline]
    pub(super) fn look_up(&mut self, m: &mut Machine, pred: PredId) -> Result<Option<TableId>> {
        let Some(tabled) = self.space.predicates.get(&pred) else { return Ok(None) };
        let (modes, arity) = (tabled.modes.as_deref().unwrap_or_default(), self.terms.len());
        for &(position, _) in modes {
            let arg = std::mem::replace(&mut self.terms[position], Cell::NIL);
            self.terms.push(arg);
        }
        self.codec.encode(&mut m.heap, arity, |_, n| self.terms[n], &mut self.row)?;
        for (number, &(position, _)) in (self.codec.variables.len()..).zip(modes) {
            self.row[position] = Cell::var(number);
        }
        if modes.is_empty() {
            self.terms.clone_from(&self.codec.variables);
        } else {
            self.terms.splice(..arity, self.codec.variables.iter().copied());
        }
        Ok(self.space.find(tabled, &self.row))
    }

    pub(super) fn table_of(&mut self, m: &mut Machine, pred: PredId, goal: Cell) -> Result<Option<TableId>> {
        self.terms.clear();
        self.terms.extend_from_slice(m.heap.args(goal));
        self.look_up(m, pred)
    }

    /// A table's call, with some values for its variables, or with new variables if there are none.
    pub(super) fn goal(&mut self, m: &mut Machine, id: TableId, values: &[Cell]) -> Result<Cell> {
        let table = &self.space[id];
        values.clone_into(&mut self.codec.variables);
        let args = table.key().iter().map(|&arg| self.codec.decode(m, arg)).collect::<Result<Vec<Cell>>>()?;
        let name = m.db[table.pred].functor.name();
        Ok(if args.is_empty() { name.into() } else { m.heap.compound(name, &args) })
    }

    /// A table's call as one of its answers has it.
    pub(super) fn answer_goal(&mut self, m: &mut Machine, id: TableId, answer: usize) -> Result<Cell> {
        self.codec.variables.clear();
        let values = self.space[id].answer(answer).iter().map(|&value| self.codec.decode(m, value));
        let values = values.collect::<Result<Vec<Cell>>>()?;
        self.goal(m, id, &values)
    }

    /// Abolishes some tables, and frees all that can be freed.
    pub(super) fn abolish(&mut self, m: &mut Machine, ids: impl IntoIterator<Item = TableId>) {
        ids.into_iter().for_each(|id| self.space.abolish(id));
        if !self.space.abolished.is_empty() {
            let read: FxHashSet<TableId> = m.retries().filter_map(super::schedule::table_read_by).collect();
            self.free_abolished(|id| read.contains(&id));
            self.codec.release_copies(m);
        }
    }

    pub(super) fn free_abolished(&mut self, is_read: impl Fn(TableId) -> bool) {
        let (space, store) = (&mut self.space, &self.codec.store);
        if space.abolished.is_empty() {
            return;
        }
        for id in space.abolished.extract_if(.., |id| !is_read(*id)) {
            let table = std::mem::take(&mut space.tables[id.0 as usize]);
            space.cell_count -= table.cells.len();
            space.freed += table.cells.iter().map(|&cell| 1 + store.size(cell)).sum::<usize>();
            space.vacant.push(id);
        }
        if space.vacant.len() == space.tables.len() {
            let mut predicates = std::mem::take(&mut space.predicates);
            predicates.values_mut().for_each(|tabled| tabled.index = HashTable::new());
            *space = Space { predicates, ..Space::default() };
            self.codec.store = Default::default();
            self.codec.drop_copies();
        } else if 4 * space.freed >= space.cell_count + space.tables.len() + store.bytes() / size_of::<Cell>() {
            // A sweep looks at every table, so it waits until a fair share of the store may be garbage.
            space.freed = 0;
            self.codec.store.sweep(space.cells().chain(self.schedule.rows()).flatten().copied());
            self.codec.drop_copies();
        }
    }
}
