//! A constrained variable's record on the heap.
//!
//! The first attribute of the variable is `clpfd(Min, Max, Set, Info, Fixed, Bounds, Any)`. The last three list the
//! propagators that wait for each event. `Set` takes one of three forms:
//!
//! ```text
//! X in 3..5 \/ 8            Min = 3, Max = 8,    Set = 0b100111          bits from Min up, if they fit in a cell
//! X in 0..1000              Min = 0, Max = 1000, Set = []                no holes
//! X in 0..9 \/ 500..sup     Min = 0, Max = SUP,  Set = -(0, 9, 500, [])  the ends of the intervals, [] for none
//! ```
//!
//! `Min` and `Max` are exact while they are small. Beyond that they are rounded outwards, and `Set` has the truth.
//! A record that is older than the newest choice point is copied before it is changed, so a variable costs one trail
//! entry for each choice, however often it is narrowed.

use super::bound::{Bound, Interval};
use super::domain::Domain;
use super::store::{Event, Failed, Step, Store};
use crate::term::{Atom, Cell, Error, Functor, Heap, Tag, View};

const MIN: usize = 1;
const MAX: usize = 2;
const SET: usize = 3;
const INFO: usize = 4;
const SUBSCRIBERS: usize = 5;
const RECORD: Functor = Functor::new(Atom::CLPFD, 7);

/// An integer is small if it lies strictly between these.
const SUP: i64 = Cell::MAX_INT;
const INF: i64 = -SUP;
/// How many values the bits of a cell can stand for.
pub const WIDTH: i64 = 61;

/// `Info` holds two marks, a count of narrowings that left the domain infinite, and the number of propagators.
const CREEP: i64 = 1 << 2;
const DEGREE: i64 = 1 << 8;
/// The solver made the variable for its own use.
pub const HIDDEN: i64 = 1;
/// The variable's domain is among the residual goals that are being listed.
pub const SHOWN: i64 = 2;
/// `X #> Y, Y #> X, X #> 0` could raise its bounds for ever. So after this many narrowings that leave a domain infinite,
/// more of them wake nobody, until a new constraint mentions the variable. Becoming finite always wakes.
const MAX_CREEP: i64 = 6;

/// An integer or a constrained variable, as it was when it was looked at.
#[derive(Clone, Copy)]
pub struct Var {
    /// Dereferenced.
    pub cell: Cell,
    pub min: i64,
    pub max: i64,
    /// The heap index of its record, or zero for an integer.
    pub record: usize,
}

impl Var {
    #[inline(always)]
    pub fn is_fixed(&self) -> bool {
        self.record == 0
    }

    /// Whether `min` and `max` are exact.
    #[inline(always)]
    pub fn is_small(&self) -> bool {
        self.min > INF && self.max < SUP
    }

    #[inline(always)]
    pub fn rounded(cell: Cell, min: i64, max: i64, record: usize) -> Var {
        Var { cell, min: min.clamp(INF, SUP - 1), max: max.clamp(INF + 1, SUP), record }
    }
}

/// The value of a cell that is known to be a small integer.
#[inline(always)]
pub fn int(cell: Cell) -> i64 {
    cell.bits() as i64 >> 3
}

/// The positions of a word's ones, from the lowest.
#[inline]
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// A word with ones from position `low` to position `high`.
#[inline(always)]
pub fn span(low: i64, high: i64) -> u64 {
    (u64::MAX << low) & (u64::MAX >> (63 - high))
}

/// The heap index of a dereferenced term's record, if it is a constrained variable.
#[inline(always)]
pub fn record_of(heap: &Heap, cell: Cell) -> Option<usize> {
    if cell.tag() != Tag::AttVar {
        return None;
    }
    let att = heap.cells[cell.index() + 1].index();
    let &[module, record] = heap.cells.get(att + 1..att + 3)? else { return None };
    (module == Cell::atom(Atom::CLPFD) && is_record(heap, record)).then_some(record.index())
}

#[inline(always)]
pub fn is_record(heap: &Heap, cell: Cell) -> bool {
    cell.tag() == Tag::Struct && heap.cells[cell.index()] == RECORD.header()
}

/// The list of the propagators in a record that wait for an event.
pub fn subscribers(heap: &Heap, record: usize, event: Event) -> Cell {
    heap.cells[record + SUBSCRIBERS + event as usize]
}

/// How many propagators have ever been attached.
pub fn degree(heap: &Heap, record: usize) -> i64 {
    int(heap.cells[record + INFO]) / DEGREE
}

/// Whether a variable has any of some marks.
pub fn is_marked(heap: &Heap, record: usize, marks: i64) -> bool {
    int(heap.cells[record + INFO]) & marks != 0
}

pub fn domain_in(heap: &Heap, record: usize) -> Domain {
    let [min, max, set] = [MIN, MAX, SET].map(|field| heap.cells[record + field]);
    let (min, max) = (int(min), int(max));
    match set.tag() {
        Tag::Int => {
            let bits = set.bits() >> 3;
            let runs = ones(bits & !(bits << 1)).zip(ones(bits & !(bits >> 1)));
            let at = |position: usize| Bound::Int(min + position as i64);
            Domain::from_sorted(runs.map(|(first, last)| Interval::new(at(first), at(last))).collect())
        }
        Tag::Struct => unpack_domain(heap, set),
        _ => plain_interval(min, max).into(),
    }
}

pub fn plain_interval(min: i64, max: i64) -> Interval {
    let end = |value, infinity| if value == INF || value == SUP { infinity } else { Bound::Int(value) };
    Interval::new(end(min, Bound::Inf), end(max, Bound::Sup))
}

fn interval_between(heap: &Heap, min: Cell, max: Cell) -> Interval {
    Interval::new(Bound::of(heap, min).unwrap_or(Bound::Inf), Bound::of(heap, max).unwrap_or(Bound::Sup))
}

/// A domain in the third form of `Set`.
pub fn pack_domain(heap: &mut Heap, intervals: &[Interval]) -> Cell {
    let ends = intervals.iter().flat_map(|part| [&part.min, &part.max]);
    let ends: Vec<Cell> = ends.map(|end| if end.is_finite() { end.to_term(heap) } else { Cell::NIL }).collect();
    heap.compound(Atom::MINUS, &ends)
}

pub fn unpack_domain(heap: &Heap, packed: Cell) -> Domain {
    let pairs = heap.args(packed).chunks_exact(2);
    Domain::from_sorted(pairs.map(|pair| interval_between(heap, pair[0], pair[1])).collect())
}

/// Looking at variables.
impl Store<'_> {
    /// Looks at a term that must be an integer or a variable. A variable that has no domain is given `inf..sup`.
    #[inline(always)]
    pub fn var(&mut self, term: Cell) -> Step<Var> {
        let heap = &self.m.heap;
        let cell = heap.deref(term);
        if let Some(value) = cell.as_int() {
            return Ok(Var::rounded(cell, value, value, 0));
        }
        match record_of(heap, cell) {
            Some(record) => {
                Ok(Var { cell, min: int(heap.cells[record + MIN]), max: int(heap.cells[record + MAX]), record })
            }
            None => self.unusual_var(cell),
        }
    }

    #[cold]
    #[inline(never)]
    fn unusual_var(&mut self, cell: Cell) -> Step<Var> {
        match (self.m.heap.view(cell), Bound::of(&self.m.heap, cell)) {
            (View::Var, _) => Ok(self.add_record(cell, [Cell::int(INF), Cell::int(SUP), Cell::NIL, Cell::int(0)])),
            (_, Some(big)) => Ok(Var::rounded(cell, big.saturated(), big.saturated(), 0)),
            _ => self.raise(Error::wrong_type("integer", cell)),
        }
    }

    fn add_record(&mut self, variable: Cell, [min, max, set, info]: [Cell; 4]) -> Var {
        let record = self.m.heap.compound(Atom::CLPFD, &[min, max, set, info, Cell::NIL, Cell::NIL, Cell::NIL]);
        let attributes = self.m.heap.compound(Atom::ATT, &[Atom::CLPFD.into(), record, self.m.attributes(variable)]);
        self.m.set_attributes(variable, attributes);
        Var { cell: self.m.heap.deref(variable), min: int(min), max: int(max), record: record.index() }
    }

    /// A variable for the solver's own use.
    pub fn new_var(&mut self) -> Cell {
        let variable = self.m.heap.new_var();
        self.add_record(variable, [Cell::int(INF), Cell::int(SUP), Cell::NIL, Cell::int(HIDDEN)]).cell
    }

    /// The same, with the domain `0..1`.
    pub fn new_truth(&mut self) -> Cell {
        let variable = self.m.heap.new_var();
        self.add_record(variable, [0, 1, 0b11, HIDDEN].map(Cell::int)).cell
    }

    #[inline(always)]
    fn field(&self, var: Var, field: usize) -> Cell {
        self.m.heap.cells[var.record + field]
    }

    /// The values of a variable as bits from `min` up, if that is how they are held.
    #[inline(always)]
    pub fn bits(&self, var: Var) -> Option<u64> {
        if var.is_fixed() {
            return var.is_small().then_some(1);
        }
        let set = self.field(var, SET);
        (set.tag() == Tag::Int).then_some(set.bits() >> 3)
    }

    /// The values of a variable as bits from `base` up. They must all fit.
    #[inline]
    pub fn bits_from(&self, var: Var, base: i64) -> u64 {
        match self.bits(var) {
            Some(bits) => bits << (var.min - base),
            None => self.ends(var).chunks_exact(2).map(|pair| span(int(pair[0]) - base, int(pair[1]) - base)).sum(),
        }
    }

    /// The ends of the intervals of a variable whose values are not held as bits.
    #[inline]
    pub fn ends(&self, var: Var) -> &[Cell] {
        match self.field(var, SET) {
            Cell::NIL => &self.m.heap.cells[var.record + MIN..=var.record + MAX],
            set => set.args_in(&self.m.heap.cells),
        }
    }

    /// Whether a variable is sure to take every value between its bounds, which are small or infinite.
    pub fn is_plain_interval(&self, var: Var) -> bool {
        self.bits(var).map_or(!var.is_fixed() && self.field(var, SET) == Cell::NIL, |bits| bits & (bits + 1) == 0)
    }

    /// How many values there are, or `i64::MAX` if there are more.
    #[inline]
    pub fn size(&self, var: Var) -> u64 {
        match self.bits(var) {
            Some(bits) => bits.count_ones().into(),
            None if var.is_small() => {
                self.ends(var).chunks_exact(2).map(|it| (int(it[1]) - int(it[0]) + 1) as u64).sum()
            }
            None => self.domain(var).size().saturated() as u64,
        }
    }

    /// Whether a variable can take the value of a dereferenced integer.
    #[inline(always)]
    pub fn contains(&self, var: Var, value: Cell) -> bool {
        let Some(small) = value.as_int().filter(|_| var.is_small()) else { return self.contains_slowly(var, value) };
        if small < var.min || small > var.max {
            return false;
        }
        self.bits(var).map_or_else(|| self.is_between_ends(var, small), |bits| bits >> (small - var.min) & 1 != 0)
    }

    fn is_between_ends(&self, var: Var, value: i64) -> bool {
        let ends = self.ends(var);
        let above = ends.partition_point(|&end| int(end) < value);
        above % 2 == 1 || int(ends[above]) == value
    }

    #[cold]
    fn contains_slowly(&self, var: Var, value: Cell) -> bool {
        Bound::of(&self.m.heap, value).is_some_and(|value| self.domain(var).contains(&value))
    }

    #[inline]
    pub fn bounds(&self, var: Var) -> Interval {
        if var.is_small() { Interval::new(Bound::Int(var.min), Bound::Int(var.max)) } else { self.wide_bounds(var) }
    }

    fn wide_bounds(&self, var: Var) -> Interval {
        if var.is_fixed() {
            return interval_between(&self.m.heap, var.cell, var.cell);
        }
        match *self.m.heap.args(self.field(var, SET)) {
            [min, .., max] => interval_between(&self.m.heap, min, max),
            _ => plain_interval(var.min, var.max),
        }
    }

    /// The bounds that a term has now.
    #[inline]
    pub fn bounds_of(&mut self, term: Cell) -> Step<Interval> {
        self.var(term).map(|var| self.bounds(var))
    }

    pub fn domain(&self, var: Var) -> Domain {
        if var.is_fixed() { self.bounds(var).into() } else { domain_in(&self.m.heap, var.record) }
    }

    pub fn domain_of(&mut self, term: Cell) -> Step<Domain> {
        self.var(term).map(|var| self.domain(var))
    }

    /// The value of a term that is an integer.
    #[inline]
    pub fn value(&self, term: Cell) -> Option<Bound> {
        Bound::of(&self.m.heap, term)
    }
}

/// Changing records.
impl Store<'_> {
    /// The heap index of a record for the variable that may be changed without trailing.
    #[inline(always)]
    fn own_record(&mut self, var: Var) -> usize {
        if !self.m.is_trailed(var.record) {
            return var.record;
        }
        let (copy, _) = self.m.heap.allocate(1 + RECORD.arity());
        self.m.heap.cells.copy_within(var.record..var.record + 1 + RECORD.arity(), copy);
        let att = self.m.heap.cells[var.cell.index() + 1].index();
        self.m.assign(att + 2, Cell::pointer(Tag::Struct, copy));
        copy
    }

    #[inline(always)]
    pub fn write(&mut self, var: Var, min: i64, max: i64, set: Cell) -> usize {
        let record = self.own_record(var);
        self.m.heap.cells[record + MIN..record + INFO].copy_from_slice(&[Cell::int(min), Cell::int(max), set]);
        record
    }

    /// Counts a narrowing that has left a record's domain infinite, and tells whether it may wake anything.
    pub fn may_creep(&mut self, record: usize, turns: i64) -> bool {
        let info = int(self.m.heap.cells[record + INFO]);
        let may = info % DEGREE / CREEP < MAX_CREEP;
        if may {
            self.m.heap.cells[record + INFO] = Cell::int(info + CREEP * turns);
        }
        may
    }

    pub fn bind(&mut self, var: Var, value: Cell) {
        self.overwrite(var, value);
        self.wake(var.record, Event::Fixed);
    }

    /// Binds a variable. The machine calls its hooks only if it has attributes besides ours.
    #[inline]
    fn overwrite(&mut self, var: Var, value: Cell) {
        let at = var.cell.index();
        if self.m.heap.cells[self.m.heap.cells[at + 1].index() + 3] == Cell::NIL {
            self.m.assign(at, value);
            // Its constraints would otherwise be kept alive, and with them every earlier variable of a long loop.
            self.m.assign(at + 1, Cell::NIL);
        } else {
            self.m.unify(var.cell, value);
        }
    }

    /// Makes two terms the same. This must be the last thing that a propagator does.
    pub fn equate(&mut self, a: Cell, b: Cell) -> Step {
        let (a, b) = (self.var(a)?, self.var(b)?);
        match (a.is_fixed(), b.is_fixed()) {
            _ if a.cell == b.cell => Ok(()),
            (true, _) => self.fix(b.cell, a.cell),
            (_, true) => self.fix(a.cell, b.cell),
            _ => {
                let (older, younger) = if a.cell.index() < b.cell.index() { (a, b) } else { (b, a) };
                let has_other_hooks = self.m.heap.args(self.m.attributes(younger.cell))[2] != Cell::NIL;
                self.overwrite(younger, older.cell);
                if has_other_hooks { Ok(()) } else { self.hand_over(younger.record, older.cell) }
            }
        }
    }

    /// Passes on the domain and the propagators of a variable that has just been bound to `heir`.
    pub fn hand_over(&mut self, record: usize, heir: Cell) -> Step {
        let (cells, heir) = (&self.m.heap.cells, self.m.heap.deref(heir));
        let gone = Var { cell: heir, min: int(cells[record + MIN]), max: int(cells[record + MAX]), record };
        if self.var(heir)?.is_fixed() {
            if !self.contains(gone, heir) {
                return Err(Failed);
            }
            self.wake(record, Event::Fixed);
            return Ok(());
        }
        let var = self.var(heir)?;
        let own = self.own_record(var);
        let [info, other] = [own, record].map(|it| int(self.m.heap.cells[it + INFO]));
        self.m.heap.cells[own + INFO] = Cell::int((info / DEGREE + other / DEGREE) * DEGREE + (info & other & HIDDEN));
        let mut moved = Vec::new();
        for event in Event::ALL {
            for propagator in self.live_subscribers(record, event) {
                self.add_subscriber(own, event, propagator.cell());
                moved.push(propagator);
            }
        }
        self.wake(record, Event::Fixed);
        self.intersect(heir, &self.domain(gone))?;
        moved.into_iter().try_for_each(|propagator| self.merge_terms(propagator))
    }

    /// Has a propagator woken by an event of a term, unless that is an integer.
    pub fn subscribe(&mut self, term: Cell, event: Event, propagator: Cell) -> Step {
        let var = self.var(term)?;
        if !var.is_fixed() {
            let record = self.own_record(var);
            self.add_subscriber(record, event, propagator);
            let info = int(self.m.heap.cells[record + INFO]);
            let creep = if self.is_propagating() { 0 } else { info % DEGREE - info % CREEP };
            self.m.heap.cells[record + INFO] = Cell::int(info + DEGREE - creep);
        }
        Ok(())
    }

    fn add_subscriber(&mut self, record: usize, event: Event, propagator: Cell) {
        let list = self.m.heap.cons(propagator, subscribers(&self.m.heap, record, event));
        self.m.heap.cells[record + SUBSCRIBERS + event as usize] = list;
    }

    /// Gives a term a mark, if it is a variable.
    pub fn mark(&mut self, term: Cell, mark: i64) -> Step {
        let var = self.var(term)?;
        if !var.is_fixed() {
            let info = self.own_record(var) + INFO;
            self.m.heap.cells[info] = Cell::int(int(self.m.heap.cells[info]) | mark);
        }
        Ok(())
    }
}
