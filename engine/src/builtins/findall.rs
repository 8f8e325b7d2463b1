//! The bags in which findall/3 keeps its results while it backtracks.

use crate::machine::{Machine, State};
use crate::term::{AtomMarks, Attributes, Cell, Error, Result, Tag};

builtins! {
    "$open_bag(?Results)", "Starts a new bag, for a findall/3 whose result is Results.", open_bag;
    "$add_to_bag(+Term)", "Adds a copy of Term to the newest bag, and fails.", add_to_bag;
    "$close_bag(-List, ?Tail)", "List holds the terms in the newest bag, which is dropped.", close_bag;
}

/// How many closed bags are kept for their room, and how large they may be.
const SPARE_BAGS: usize = 16;
const SPARE_CELLS: usize = 1 << 10;

/// A list under construction, laid out as a record, so that closing the bag is one copy.
struct Bag {
    level: usize,
    cells: Vec<Cell>,
    /// The cell that is the list's tail.
    tail: usize,
}

#[derive(Default)]
struct Bags {
    open: Vec<Bag>,
    /// The cells in all but the newest bag.
    outer_cells: usize,
    /// The room of small bags that have been closed, for the next ones.
    spare: Vec<Vec<Cell>>,
}

impl Bags {
    fn pop(&mut self) -> Option<Bag> {
        let bag = self.open.pop();
        self.outer_cells -= self.open.last().map_or(0, |outer| outer.cells.len());
        bag
    }
}

impl State for Bags {
    fn bytes(&self) -> usize {
        let cells = self.outer_cells + self.open.last().map_or(0, |bag| bag.cells.len());
        cells * size_of::<Cell>() + self.open.len() * (size_of::<Bag>() + 32)
    }

    fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.open.iter().for_each(|bag| marks.mark_cells(&bag.cells));
    }

    fn unwind(&mut self, level: usize) {
        while self.open.last().is_some_and(|bag| bag.level > level) {
            self.pop();
        }
    }
}

fn open_bag(m: &mut Machine, [results]: [Cell; 1]) -> Result<()> {
    if m.flags.iso {
        m.heap.expect_partial_list(results)?;
    }
    let level = m.level();
    let bags = m.state::<Bags>();
    bags.outer_cells += bags.open.last().map_or(0, |outer| outer.cells.len());
    let mut cells = bags.spare.pop().unwrap_or_default();
    cells.push(Cell::NIL);
    bags.open.push(Bag { level, cells, tail: 0 });
    Ok(())
}

fn add_to_bag(m: &mut Machine, [term]: [Cell; 1]) -> Result<bool> {
    let bag = m.states.get::<Bags>().open.last_mut().ok_or_else(|| Error::existence("bag", term))?;
    let start = bag.cells.len();
    if start + 64 > bag.cells.capacity() && start > 1 << 20 {
        bag.cells.reserve_exact(start / 4);
    }
    if term.is_pointer() {
        m.copier.append(&mut m.heap, &[term, Cell::NIL], Attributes::Keep, &mut bag.cells);
    } else {
        bag.cells.extend([term, Cell::NIL]);
    }
    bag.cells[std::mem::replace(&mut bag.tail, start + 1)] = Cell::pointer(Tag::List, start);
    m.heap.charge(size_of_val(&bag.cells[start..]))?;
    Ok(false)
}

fn close_bag(m: &mut Machine, [list, tail]: [Cell; 2]) -> Result<bool> {
    let bags = m.states.get::<Bags>();
    let mut bag = bags.pop().ok_or_else(|| Error::existence("bag", list))?;
    m.heap.reserve(bag.cells.len())?;
    let start = m.heap.paste(&bag.cells);
    m.heap.cells[start + bag.tail] = tail;
    m.heap.elsewhere = m.heap.elsewhere.saturating_sub(size_of_val(bag.cells.as_slice()));
    if bag.cells.capacity() <= SPARE_CELLS && bags.spare.len() < SPARE_BAGS {
        bag.cells.clear();
        bags.spare.push(bag.cells);
    }
    Ok(m.unify(list, m.heap.cells[start]))
}
