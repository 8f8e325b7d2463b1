//! Recorded terms: lists of terms kept under keys, apart from the program.

use std::collections::BTreeMap;
use std::ops::Bound;

use rustc_hash::FxHashMap;

use crate::database::Place;
use crate::machine::{Flow, Machine, Solution, State};
use crate::term::{AtomMarks, Cell, Error, Functor, Record, Result, Tag};

builtins! {
    "recorda(+Key, +Term) is det", "Records a copy of Term, before the others under Key.",
        |m, [key, term]| record(m, key, term, Place::First).map(drop);
    "recordz(+Key, +Term) is det", "Records a copy of Term, after the others under Key.",
        |m, [key, term]| record(m, key, term, Place::Last).map(drop);
    "recorda(+Key, +Term, -Reference) is det", "Like recorda/2, and gives a reference for erase/1.",
        |m, args| record_referenced(m, args, Place::First);
    "recordz(+Key, +Term, -Reference) is det", "Like recordz/2, and gives a reference for erase/1.",
        |m, args| record_referenced(m, args, Place::Last);
    "recorded(?Key, ?Term) is nondet", "Term is recorded under Key.", |m, [key, _]| recorded(m, key);
    "recorded(?Key, ?Term, ?Reference) is nondet", "Like recorded/2, with the record's reference.", recorded_referenced;
    "current_key(?Key) is nondet", "Key has a recorded term.", current_key;
}

/// What a key or a record costs beside the record's cells.
const OVERHEAD: usize = 64;

/// The number of a record's key, and its place among that key's records.
type Position = (usize, i64);

#[derive(Default)]
struct Records {
    /// The keys that have records, by their numbers: each an atom, an integer, or the header of a compound term.
    keys: FxHashMap<usize, Cell>,
    numbers: FxHashMap<Cell, usize>,
    terms: BTreeMap<Position, Record>,
    made: i64,
    bytes: usize,
}

impl State for Records {
    fn bytes(&self) -> usize {
        self.bytes + self.keys.len() * OVERHEAD
    }

    fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.keys.values().for_each(|&key| marks.mark_cells(&[key]));
        self.terms.values().for_each(|record| marks.mark_cells(record.cells()));
    }
}

pub(super) fn expect_key(m: &Machine, key: Cell) -> Result<Cell> {
    match m.heap.functor(key) {
        Some(functor) if key.is_compound() => Ok(functor.header()),
        _ if matches!(key.tag(), Tag::Atom | Tag::Int) => Ok(key),
        _ => Err(Error::expected("key", key)),
    }
}

fn key_term(m: &mut Machine, number: usize) -> Cell {
    let key = m.state::<Records>().keys[&number];
    if key.tag() == Tag::Header { m.heap.skeleton(Functor::from_header(key)) } else { key }
}

fn reference_term(m: &mut Machine, (key, order): Position) -> Cell {
    m.heap.build("$record", &[Cell::count(key), Cell::int(order)])
}

fn position_of(m: &Machine, reference: Cell) -> Option<Position> {
    let [key, order] = m.heap.unpack_named(reference, "$record")?.map(Cell::as_int);
    Some((key?.try_into().ok()?, order?))
}

pub(super) fn is_reference(m: &Machine, reference: Cell) -> bool {
    position_of(m, reference).is_some()
}

/// The key and the term that a reference stands for, unless it has been erased.
pub(super) fn fetch(m: &mut Machine, reference: Cell) -> Option<(Cell, Cell)> {
    fetch_at(m, position_of(m, reference)?)
}

fn fetch_at(m: &mut Machine, position: Position) -> Option<(Cell, Cell)> {
    let term = m.states.get::<Records>().terms.get(&position)?.restore(&mut m.heap);
    Some((key_term(m, position.0), term))
}

/// Whether there was a record to erase, if this is a record's reference.
pub(super) fn erase(m: &mut Machine, reference: Cell) -> Option<bool> {
    let position = position_of(m, reference)?;
    let records = m.state::<Records>();
    let Some(record) = records.terms.remove(&position) else { return Some(false) };
    records.bytes -= record.bytes() + OVERHEAD;
    if records.terms.range((position.0, i64::MIN)..(position.0, i64::MAX)).next().is_none()
        && let Some(key) = records.keys.remove(&position.0)
    {
        records.numbers.remove(&key);
    }
    Some(true)
}

fn record(m: &mut Machine, key: Cell, term: Cell, place: Place) -> Result<Position> {
    let (key, record) = (expect_key(m, key)?, Record::new(&mut m.heap, term)?);
    m.heap.charge(OVERHEAD)?;
    let records = m.state::<Records>();
    let number = *records.numbers.entry(key).or_insert(records.made as usize);
    records.keys.insert(number, key);
    records.made += 1;
    records.bytes += record.bytes() + OVERHEAD;
    let position = (number, if place == Place::First { -records.made } else { records.made });
    records.terms.insert(position, record);
    Ok(position)
}

fn record_referenced(m: &mut Machine, [key, term, reference]: [Cell; 3], place: Place) -> Result<bool> {
    if !reference.is_var() {
        return Err(Error::uninstantiation(reference));
    }
    let position = record(m, key, term, place)?;
    let made = reference_term(m, position);
    Ok(m.unify(reference, made))
}

fn recorded(m: &mut Machine, key: Cell) -> Result<Flow> {
    let (first, last) = if key.is_var() {
        (0, usize::MAX)
    } else {
        let key = expect_key(m, key)?;
        let Some(&number) = m.state::<Records>().numbers.get(&key) else { return Ok(Flow::Fail) };
        (number, number)
    };
    let mut after = (first, i64::MIN);
    Ok(Flow::generate(move |m, args| {
        let rest = m.state::<Records>().terms.range((Bound::Excluded(after), Bound::Included((last, i64::MAX))));
        let mut positions = rest.map(|(&position, _)| position);
        let (next, more) = (positions.next(), positions.next().is_some());
        after = next.unwrap_or(after);
        let matched = next.and_then(|position| fetch_at(m, position)).is_some_and(|(key, term)| {
            let answer = [key, term, reference_term(m, after)];
            args.iter().zip(answer).all(|(&given, own)| m.unify(given, own))
        });
        Ok(Solution { matched, more })
    }))
}

fn recorded_referenced(m: &mut Machine, [key, term, reference]: [Cell; 3]) -> Result<Flow> {
    if reference.is_var() {
        return recorded(m, key);
    }
    let position = position_of(m, reference).ok_or_else(|| Error::wrong_type("db_reference", reference))?;
    Ok(fetch_at(m, position).is_some_and(|(own_key, own)| m.unify(key, own_key) && m.unify(term, own)).into())
}

fn current_key(m: &mut Machine, [key]: [Cell; 1]) -> Result<Flow> {
    let mut numbers: Vec<usize> = m.state::<Records>().terms.keys().map(|&(number, _)| number).collect();
    numbers.dedup();
    let keys = numbers.into_iter().map(|number| key_term(m, number)).collect();
    Ok(m.one_of(key, keys))
}
