//! Where a propagator came from: the goal as the program posted it, and that goal's place in the source.
//!
//! An origin is `clpfd(Goal, Site, Shown)`, and is shared by all the propagators of one goal. Answers show the goal in
//! their place, and bind `Shown` so as to show it once.

use rustc_hash::FxHashMap;

use crate::database::GoalRef;
use crate::machine::{Location, Machine, State};
use crate::term::{Atom, AtomMarks, Cell, Heap};

/// The goals in the program's files that have posted constraints. A site is a position in this list.
#[derive(Default)]
struct Sites {
    locations: Vec<Location>,
    /// By file, the clause's offset in it, and the goal's place in the clause.
    numbers: FxHashMap<(Atom, u32, GoalRef), usize>,
}

impl State for Sites {
    fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.locations.iter().for_each(|location| marks.mark_cells(location.clause.term.cells()));
    }
}

/// The origin for a goal that is being posted.
pub fn new(m: &mut Machine, goal: Cell) -> Cell {
    let site = m.blame().and_then(|location| {
        let source = location.clause.source.as_ref()?;
        let Sites { locations, numbers } = m.state();
        let number = *numbers.entry((source.file, source.offset, location.goal)).or_insert(locations.len());
        // The file may have been loaded again since.
        match locations.get_mut(number) {
            Some(known) => *known = location,
            None => locations.push(location),
        }
        Some(Cell::count(number))
    });
    let origin = m.heap.compound(Atom::CLPFD, &[goal, site.unwrap_or(Cell::NIL), Cell::NIL]);
    m.heap.cells[origin.index() + 3] = Cell::var(origin.index() + 3);
    origin
}

pub fn goal(heap: &Heap, origin: Cell) -> Cell {
    heap.deref(heap.args(origin)[0])
}

pub fn site(heap: &Heap, origin: Cell) -> Option<usize> {
    heap.args(origin)[1].as_int().map(|site| site as usize)
}

pub fn location(m: &Machine, origin: Cell) -> Option<&Location> {
    m.states.find::<Sites>()?.locations.get(site(&m.heap, origin)?)
}

/// Notes, until backtracking, that an origin's goal has been shown, and tells whether this is the first time.
pub fn mark_shown(m: &mut Machine, origin: Cell) -> bool {
    let shown = m.heap.deref(m.heap.args(origin)[2]);
    shown.is_var() && m.unify(shown, Cell::TRUE)
}
