//! The steps of labeling/2: reading its options, picking a variable and a value, and making a choice.
//!
//! The loop around these is a few lines of library/system/labeling.pl, so that its choice points, the goals that a
//! choice wakes and the collector are the machine's own. What the steps share is one term:
//!
//! ```text
//! clpfd(Cost, Best, Selection, Order, Branching, Upto, Seed, Depth, Vars)
//! ```
//!
//! In branch and bound, `Best` is the `Cost` of the best solution so far, and every choice must improve on it.

use rustc_hash::FxHashSet;

use super::bound::{Bound, Interval, ONE};
use super::reflect::domain_of;
use super::store::{Failed, Step, Store};
use super::variable::{Var, degree, domain_in, int, record_of};
use super::{explain, search_tree};
use crate::machine::Machine;
use crate::term::{Atom, Cell, Error, Heap, Result, Tag};

const COST: usize = 0;
const BEST: usize = 1;
/// These four each hold a position in their row of `OPTIONS`.
const SELECTION: usize = 2;
const ORDER: usize = 3;
const BRANCHING: usize = 4;
const UPTO: usize = 5;
const SEED: usize = 6;
/// How many choices have been made, if the search is being recorded, and otherwise `[]`.
pub const DEPTH: usize = 7;
pub const VARIABLES: usize = 8;

/// The options that exclude each other. The first of a row is the default.
const OPTIONS: [&[(&str, usize)]; 4] = [
    &[("leftmost", 0), ("ff", 0), ("ffc", 0), ("min", 0), ("max", 0), ("random_variable", 1)],
    &[("up", 0), ("down", 0), ("random_value", 1)],
    &[("step", 0), ("enum", 0), ("bisect", 0)],
    &[("upto_ground", 0), ("upto_in", 0), ("upto_in", 1)],
];

/// The heap index of the first field of a search.
#[derive(Clone, Copy)]
pub struct Search(usize);

impl Search {
    #[inline]
    pub fn load(heap: &Heap, term: Cell) -> Result<Search> {
        let is_search = term.tag() == Tag::Struct && heap.args(term).len() == VARIABLES + 1;
        if is_search { Ok(Search(term.index() + 1)) } else { Err(Error::wrong_type("search", term)) }
    }

    #[inline]
    pub fn get(self, heap: &Heap, field: usize) -> Cell {
        heap.deref(heap.cells[self.0 + field])
    }

    pub fn set(self, m: &mut Machine, field: usize, value: Cell) {
        m.assign(self.0 + field, value);
    }

    /// The position of the option that was chosen from a row.
    #[inline]
    fn setting(self, heap: &Heap, field: usize) -> i64 {
        int(heap.cells[self.0 + field])
    }

    fn is_recorded(self, heap: &Heap) -> bool {
        heap.cells[self.0 + DEPTH] != Cell::NIL
    }

    /// The search's next random number below a limit. Backtracking does not take it back.
    fn random(self, heap: &mut Heap, limit: u64) -> u64 {
        let mut source = fastrand::Rng::with_seed(heap.cells[self.0 + SEED].bits());
        heap.cells[self.0 + SEED] = Cell::int(source.u32(..).into());
        source.u64(..limit)
    }

    /// Whether this is branch and bound.
    pub fn is_optimising(self, heap: &Heap) -> bool {
        self.get(heap, COST) != Cell::NIL
    }
}

const LEFTMOST: i64 = 0;
const FIRST_FAIL: i64 = 1;
const MOST_CONSTRAINED: i64 = 2;
const LEAST_MIN: i64 = 3;
const GREATEST_MAX: i64 = 4;
const UP: i64 = 0;
const DOWN: i64 = 1;
const ENUM: i64 = 1;
const BISECT: i64 = 2;

/// What a choice says of a variable and a value.
pub const RELATIONS: [&str; 4] = ["=", "#\\=", "#=<", "#>"];
const EQUAL: Cell = Cell::int(0);
const DIFFER: Cell = Cell::int(1);
const AT_MOST: Cell = Cell::int(2);
const ABOVE: Cell = Cell::int(3);

pub fn is_objective(name: &str) -> bool {
    matches!(name, "min" | "max" | "minimize" | "maximize")
}

/// `goals` lists the options that optimise, and `count` is the argument of `upto_in/1`.
pub fn begin(m: &mut Machine, [options, variables, search, goals, count]: [Cell; 5]) -> Result<bool> {
    let (given, terms) = (m.heap.expect_list(options)?, m.heap.expect_list(variables)?);
    for (position, &term) in terms.iter().enumerate().filter(|(_, term)| term.as_int().is_none()) {
        let domain = domain_of(&m.heap, term)?;
        if !domain.size().is_finite() {
            return Err(explain::unbounded(m, &terms, position, &domain)?);
        }
    }
    let (mut settings, mut seed, mut objectives) = ([None; OPTIONS.len()], 0, Vec::new());
    for option in given {
        if option.is_var() {
            return Err(Error::instantiation());
        }
        let (name, args) = (m.heap.functor(option).map_or("", |it| m.heap.name(it.name())), m.heap.args(option));
        if is_objective(name) && args.len() == 1 {
            objectives.push(option);
            continue;
        }
        let find = |row: usize| Some((row, OPTIONS[row].iter().position(|&it| it == (name, args.len()))?));
        let (row, position) =
            (0..OPTIONS.len()).find_map(find).ok_or_else(|| Error::domain("labeling_option", option))?;
        match settings[row].replace(position) {
            Some(earlier) if earlier == position => {
                return Err(Error::domain("nonrepeating_labeling_options", options));
            }
            Some(_) => return Err(Error::domain("consistent_labeling_options", options)),
            None => {}
        }
        match *args {
            [solutions] if name == "upto_in" => _ = m.unify(count, solutions),
            [number] => seed ^= m.heap.expect_int(number)? as u32,
            _ => {}
        }
    }
    let [selection, order, branching, upto] = settings.map(|it| Cell::count(it.unwrap_or(0)));
    let fields =
        [Cell::NIL, Cell::NIL, selection, order, branching, upto, Cell::int(seed.into()), Cell::NIL, variables];
    let (made, objectives) = (m.heap.compound(Atom::CLPFD, &fields), m.heap.list(&objectives));
    Ok(m.unify(search, made) && m.unify(goals, objectives))
}

/// Gives the first step of a search. A step is one of these, where `Vars` are those that may still be unbound:
///
/// ```text
/// ;(Var, Relation, Opposite, Value, Vars)    two branches
/// -(Var, Value, Vars)                        a branch for each value from this one on
/// +(Vars)                                    goals have been woken, and the step can be told only when they have run
/// Count                                      nothing is left to choose, and the domains stand for so many solutions
/// ```
pub fn select(m: &mut Machine, [search, variables, step]: [Cell; 3]) -> Result<bool> {
    let (search, mut next) = (Search::load(&m.heap, search)?, Cell::NIL);
    let holds = Store::update(m, Cell::NIL, |store| store.next_step(search, variables).map(|it| next = it))?;
    Ok(holds && m.unify(step, next))
}

/// Takes one branch, and gives the step after it.
pub fn choose(m: &mut Machine, [search, variable, relation, value, variables, step]: [Cell; 6]) -> Result<bool> {
    let (search, mut next) = (Search::load(&m.heap, search)?, Cell::NIL);
    if search.is_recorded(&m.heap) && !search_tree::choose(m, search, variable, relation, value)? {
        return Ok(false);
    }
    m.add_inferences(1);
    let holds = Store::update(m, Cell::NIL, |store| {
        store.take_branch(search, variable, relation, value)?;
        store.propagate()?;
        next = match store.m.has_woken_goals() {
            true => store.m.heap.compound(Atom::PLUS, &[variables]),
            false => store.next_step(search, variables)?,
        };
        Ok(())
    })?;
    Ok(holds && m.unify(step, next))
}

pub fn next(m: &mut Machine, [search, variable, value, next]: [Cell; 4]) -> Result<bool> {
    let search = Search::load(&m.heap, search)?;
    if search.is_recorded(&m.heap) && search_tree::is_full(m) {
        return Ok(false);
    }
    let sign = if search.setting(&m.heap, ORDER) == DOWN { -1 } else { 1 };
    let after = &Bound::of(&m.heap, value).ok_or_else(|| Error::expected("integer", value))? * &Bound::Int(sign);
    let domain = domain_of(&m.heap, variable)?;
    let parts = domain.intervals().iter().map(|part| part.signed(sign)).filter(|part| part.max > after);
    let Some(start) = parts.map(|part| part.min).min() else { return Ok(false) };
    let found = (&start.max(&after + &ONE) * &Bound::Int(sign)).to_term(&mut m.heap);
    Ok(m.unify(next, found))
}

impl Store<'_> {
    #[inline]
    fn take_branch(&mut self, search: Search, variable: Cell, relation: Cell, value: Cell) -> Step {
        match relation {
            EQUAL => self.fix(variable, value),
            DIFFER => self.remove(variable, value),
            AT_MOST => self.restrict(variable, &Interval::at_most(self.value(value).ok_or(Failed)?)),
            _ => self.restrict(variable, &Interval::at_least(&self.value(value).ok_or(Failed)? + &ONE)),
        }?;
        let Some(best) = self.value(search.get(&self.m.heap, BEST)) else { return Ok(()) };
        let result = self.restrict(search.get(&self.m.heap, COST), &Interval::at_most(&best - &ONE));
        if result.is_err() && search.is_recorded(&self.m.heap) {
            search_tree::blame(self.m, explain::no_better());
        }
        result
    }

    fn next_step(&mut self, search: Search, mut variables: Cell) -> Step<Cell> {
        while let Some((_, rest)) = split_first(&self.m.heap, variables).filter(|(first, _)| !first.is_var()) {
            variables = rest;
        }
        let step = match self.pick(search, variables)? {
            Some(var) => self.split(search, var, variables),
            None if variables == Cell::NIL => Cell::int(1),
            None => self.combinations(variables),
        };
        if search.is_recorded(&self.m.heap) {
            let result = search_tree::arrive(self.m, search, !step.is_compound());
            self.check(result)?;
        }
        Ok(step)
    }

    /// The variable to label next. Of several that are as good, it is the first.
    fn pick(&mut self, search: Search, mut list: Cell) -> Step<Option<Var>> {
        let (selection, leaves_free) =
            (search.setting(&self.m.heap, SELECTION), search.setting(&self.m.heap, UPTO) > 0);
        let (mut best, mut least) = (None, (i64::MAX, i64::MAX));
        while let Some((term, rest)) = split_first(&self.m.heap, list) {
            list = rest;
            if !term.is_var() {
                continue;
            }
            let var = self.var(term)?;
            if leaves_free && self.constraints_on(var.record)?.is_empty() {
                continue;
            }
            let key = match selection {
                LEFTMOST => return Ok(Some(var)),
                FIRST_FAIL => (self.size(var) as i64, 0),
                MOST_CONSTRAINED => (self.size(var) as i64, -degree(&self.m.heap, var.record)),
                LEAST_MIN => (var.min, 0),
                GREATEST_MAX => (-var.max, 0),
                _ => (search.random(&mut self.m.heap, 1 << 32) as i64, 0),
            };
            let is_better = match best {
                Some(other) if !var.is_small() && key.0 == least.0 => self.is_exactly_better(selection, var, other),
                _ => false,
            };
            if best.is_none() || key < least || is_better {
                (best, least) = (Some(var), key);
            }
            if selection == FIRST_FAIL && key.0 == 2 {
                break;
            }
        }
        Ok(best)
    }

    /// Breaks a tie that may be due only to rounding.
    #[cold]
    fn is_exactly_better(&self, selection: i64, var: Var, other: Var) -> bool {
        match selection {
            LEAST_MIN => self.bounds(var).min < self.bounds(other).min,
            GREATEST_MAX => self.bounds(var).max > self.bounds(other).max,
            _ => self.domain(var).size() < self.domain(other).size(),
        }
    }

    fn split(&mut self, search: Search, var: Var, variables: Cell) -> Cell {
        let (order, branching) = (search.setting(&self.m.heap, ORDER), search.setting(&self.m.heap, BRANCHING));
        let Interval { min, max } = self.bounds(var);
        let (relations, value) = match order {
            _ if branching == BISECT => {
                let middle = (&min + &max).div_trunc(&Bound::Int(2)).min(&max - &ONE);
                let is_up = order == UP || order != DOWN && search.random(&mut self.m.heap, 2) == 0;
                (if is_up { [AT_MOST, ABOVE] } else { [ABOVE, AT_MOST] }, middle)
            }
            UP => ([EQUAL, DIFFER], min),
            DOWN => ([EQUAL, DIFFER], max),
            _ => ([EQUAL, DIFFER], self.random_value(search, var)),
        };
        let value = value.to_term(&mut self.m.heap);
        if branching == ENUM && matches!(order, UP | DOWN) {
            self.m.heap.compound(Atom::MINUS, &[var.cell, value, variables])
        } else {
            self.m.heap.compound(Atom::SEMICOLON, &[var.cell, relations[0], relations[1], value, variables])
        }
    }

    fn random_value(&mut self, search: Search, var: Var) -> Bound {
        let size = self.size(var);
        let mut skipped = Bound::Int(search.random(&mut self.m.heap, size) as i64);
        for part in self.domain(var).intervals() {
            let value = &part.min + &skipped;
            if value <= part.max {
                return value;
            }
            skipped = &(&value - &part.max) - &ONE;
        }
        self.bounds(var).min
    }

    /// How many ways there are to give values to a list of terms that have no constraints.
    fn combinations(&mut self, list: Cell) -> Cell {
        let heap = &self.m.heap;
        let records: FxHashSet<usize> = heap.elements(list).filter_map(|term| record_of(heap, term)).collect();
        let sizes = records.into_iter().map(|record| domain_in(heap, record).size());
        sizes.fold(ONE, |product, size| &product * &size).to_term(&mut self.m.heap)
    }
}

/// The dereferenced head and tail of a dereferenced list.
#[inline(always)]
fn split_first(heap: &Heap, list: Cell) -> Option<(Cell, Cell)> {
    (list.tag() == Tag::List).then(|| (heap.deref(heap.cells[list.index()]), heap.deref(heap.cells[list.index() + 1])))
}
