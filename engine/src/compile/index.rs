//! Indexing: the switches that take a call to the clauses that could match it.
//!
//! The first argument's tag picks the predicate's arrival, and a hash table then picks by its value or functor. If that
//! argument is unbound, or leaves many clauses, the next one that can tell them apart is switched on, or a part of it,
//! such as the word at the head of a grammar's list. What is left is a chain of attempts, which ends in a clause that is
//! compiled for having no alternative.
//!
//! ```text
//! colour(sky, blue).     an atom goes to   lookup x0                      a variable goes to   switch x1
//! colour(sea, blue).                       case sky: clause 1                                  lookup x1
//! colour(sea, green).                      case sea: try 2, else 3                             case blue: try 1, else 2
//!                                          jump to fail                                        case green: clause 3
//! ```
//!
//! `select` chooses a column for a set of clauses, `switch` and `lookup` split the set by it, and `after` goes on with
//! each part. Code is shared between equal sets, and stops growing at sixteen instructions a clause. A long
//! chain of clauses whose heads differ in ways that no switch sees starts with `Seek`, which asks database/index.rs.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHashSet, FxHasher};

use super::assemble::{Assembler, Label};
use super::generate::Arrival;
use super::registers::SCRATCH;
use super::{Instr, Reg, case_hash};
use crate::term::{Cell, Tag};

/// How many arguments are switched on, and how many parts of each.
const INDEXED_ARGUMENTS: usize = 32;
const INDEXED_PARTS: usize = 8;
/// A part with fewer different keys than this is not worth fetching.
const FEWEST_PART_KEYS: usize = 4;
/// So few keys are quicker to try in turn than to hash.
const FEW_KEYS: usize = 6;
/// The most attempts that one switch may add by repeating the clauses that match every key.
const MAX_REPEATS: usize = 2048;

/// A chain of so many different heads takes longer to attempt than to look up outside the dispatch loop.
const LONG_CHAIN: usize = 24;

/// How far switches go: each value is the longest chain of attempts that gets no further switch.
#[derive(Clone, Copy)]
pub enum Indexing {
    /// As far as saves time.
    Quick = 8,
    /// As far as they can, so as to leave no more choice points than a scan of the clauses does.
    Thorough = 1,
}

/// An argument's tag, and what `Cell::key_in` gives. A variable has no key.
type Key = (Tag, Cell);

/// What a switch looks at: an argument, or one of that argument's own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Column {
    arg: usize,
    part: Option<usize>,
}

impl Column {
    const FIRST: Column = Column::whole(0);
    const END: Column = Column::whole(INDEXED_ARGUMENTS);

    const fn whole(arg: usize) -> Column {
        Column { arg, part: None }
    }

    /// The next column, leaving out the parts of this one.
    fn next(self) -> Column {
        let part = self.part.map(|part| part + 1).filter(|&part| part < INDEXED_PARTS);
        Column { arg: self.arg + usize::from(part.is_none()), part }
    }

    fn parts(self) -> impl Iterator<Item = Column> {
        (0..INDEXED_PARTS).filter(move |_| self.part.is_none()).map(move |part| Column { part: Some(part), ..self })
    }

    fn reg(self) -> Reg {
        if self.part.is_some() { SCRATCH } else { Reg(self.arg as u8) }
    }

    fn key(self, record: &[Cell]) -> Option<Key> {
        let arg = *record[0].args_in(record).get(self.arg)?;
        let term = self.part.map_or(Some(&arg), |part| arg.args_in(record).get(part))?;
        match term.tag() {
            Tag::Int | Tag::Atom | Tag::Struct | Tag::Boxed => Some((term.tag(), term.key_in(record))),
            Tag::List => Some((Tag::List, Cell::NIL)),
            _ => None,
        }
    }
}

/// A clause whose code is to be placed at a label.
pub struct Body {
    pub clause: usize,
    pub arrival: Arrival,
    pub label: Label,
    /// The first attempt at it that was made, which goes just before it and so need not jump.
    pub attempt: Option<(Label, Instr)>,
}

/// The entries of a predicate by tag, and the clauses that they lead to.
pub fn switches(records: &[&[Cell]], indexing: Indexing, code: &mut Assembler) -> ([Label; 8], Vec<Body>) {
    let mut index = Index { records, indexing, code, bodies: Vec::new(), made: FxHashMap::default() };
    let all: Vec<usize> = (0..records.len()).collect();
    let tags = [Tag::List, Tag::Struct, Tag::Atom, Tag::Int, Tag::Boxed];
    let mut bound = Vec::new();
    if index.tells_apart(&all, Column::FIRST) {
        bound.extend(tags.map(|tag| (tag, index.by_tag(&all, Column::FIRST, tag))));
    }
    // A call whose first argument is of no help goes on to the other arguments.
    let mut entries = [index.select(&all, Column::FIRST.next()); 8];
    for (tag, label) in bound {
        entries[tag as usize] = label;
    }
    (entries, index.bodies)
}

struct Index<'a> {
    records: &'a [&'a [Cell]],
    indexing: Indexing,
    code: &'a mut Assembler,
    bodies: Vec<Body>,
    /// The code that has been made for some clauses, by the first column that it switches on.
    made: FxHashMap<(Vec<usize>, Column), Label>,
}

impl Index<'_> {
    fn distinct_keys(&self, clauses: &[usize], column: Column) -> Vec<Key> {
        let mut keys: Vec<Key> = clauses.iter().filter_map(|&clause| column.key(self.records[clause])).collect();
        keys.sort_by_key(|&(tag, value)| (tag as u8, value.bits()));
        keys.dedup();
        keys
    }

    /// The clauses that match a key. With none, those that match every key.
    fn matching(&self, clauses: &[usize], column: Column, key: Option<Key>) -> Vec<usize> {
        clauses.iter().copied().filter(|&clause| [None, key].contains(&column.key(self.records[clause]))).collect()
    }

    fn tells_apart(&self, clauses: &[usize], column: Column) -> bool {
        if clauses.len() < 2 {
            return false;
        }
        let keys = self.distinct_keys(clauses, column).len();
        // A clause with a variable here is open: it must be repeated under every key.
        let open = if keys > 0 { self.matching(clauses, column, None).len() } else { 0 };
        let is_worth_it = match (column.part, keys) {
            (Some(_), _) => keys >= FEWEST_PART_KEYS,
            // The first argument's switch costs nothing, so it is worth having even if it can only reject a call.
            (None, 1) => column == Column::FIRST || open > 0 || self.telling_part(clauses, column).is_some(),
            (None, _) => keys > 1,
        };
        is_worth_it && keys * open <= MAX_REPEATS
    }

    fn telling_part(&self, clauses: &[usize], column: Column) -> Option<Column> {
        column.parts().find(|&part| self.tells_apart(clauses, part))
    }

    /// Code that runs some clauses, switching on the first column from `from` on that tells them apart.
    fn select(&mut self, clauses: &[usize], from: Column) -> Label {
        let arity = self.records.first().map_or(0, |record| record[0].args_in(record).len());
        let columns = std::iter::successors(Some(from), |column| Some(column.next()));
        let mut columns = columns.take_while(|column| column.arg < arity.min(INDEXED_ARGUMENTS));
        let column = columns.find(|&it| self.tells_apart(clauses, it)).unwrap_or(Column::END);
        let memo = (clauses.to_vec(), column);
        if let Some(&label) = self.made.get(&memo) {
            return label;
        }
        let label = if column == Column::END { self.chain(clauses) } else { self.switch(clauses, column) };
        self.made.insert(memo, label);
        label
    }

    /// Code for the clauses that match a key.
    fn narrowed(&mut self, clauses: &[usize], column: Column, key: Option<Key>) -> Label {
        self.after(self.matching(clauses, column, key), column)
    }

    /// Code for the clauses that a switch on a column has left.
    fn after(&mut self, left: Vec<usize>, column: Column) -> Label {
        let next = if self.code.len() >= 16 * self.records.len() {
            Column::END
        } else if let Some(part) = self.telling_part(&left, column) {
            part
        } else if left.len() > self.indexing as usize {
            column.next()
        } else {
            Column::END
        };
        self.select(&left, next)
    }

    fn by_tag(&mut self, clauses: &[usize], column: Column, tag: Tag) -> Label {
        let mut keys = self.distinct_keys(clauses, column);
        keys.retain(|key| key.0 == tag);
        match keys[..] {
            [] => self.narrowed(clauses, column, None),
            // If there is nothing else to try, the clause's own head can reject a wrong value.
            [only] if tag == Tag::List || self.matching(clauses, column, None).is_empty() => {
                self.narrowed(clauses, column, Some(only))
            }
            _ => self.lookup(clauses, column, &keys, &[]),
        }
    }

    fn switch(&mut self, clauses: &[usize], column: Column) -> Label {
        let var = self.select(clauses, column.next());
        let [list, boxed] = [Tag::List, Tag::Boxed].map(|tag| self.by_tag(clauses, column, tag));
        let mut keys = self.distinct_keys(clauses, column);
        keys.retain(|key| !matches!(key.0, Tag::List | Tag::Boxed));
        let fetch = column.part.map(|part| Instr::Part { to: SCRATCH, from: Reg(column.arg as u8), part: part as u8 });
        let lead: Vec<Instr> =
            fetch.into_iter().chain([Instr::Switch { reg: column.reg(), var, list, boxed }]).collect();
        self.lookup(clauses, column, &keys, &lead)
    }

    /// A hash table with linear probing, after the instructions that lead into it. A few keys all start at one place.
    fn lookup(&mut self, clauses: &[usize], column: Column, keys: &[Key], lead: &[Instr]) -> Label {
        let vacant = Instr::Jump { to: self.narrowed(clauses, column, None) };
        let mask = if keys.len() <= FEW_KEYS { 0 } else { (2 * keys.len()).next_power_of_two() - 1 };
        let mut table = vec![vacant; mask + 1];
        let keyed: Vec<_> = clauses.iter().map(|&clause| (clause, column.key(self.records[clause]))).collect();
        for &key in keys {
            let left = keyed.iter().filter(|(_, own)| own.is_none_or(|own| own == key)).map(|&(clause, _)| clause);
            let mut at = case_hash(key.1) as usize & mask;
            while table[at] != vacant {
                at += 1;
            }
            table[at] = Instr::Case { key: key.1, to: self.after(left.collect(), column) };
            // Probing never wraps round, so the table must end with a vacant place.
            table.resize(table.len().max(at + 2), vacant);
        }
        let (label, lookup) = (self.code.label_here(), Instr::Lookup { reg: column.reg(), mask: mask as u32 });
        lead.iter().copied().chain([lookup]).chain(table).for_each(|instr| self.code.emit_outside(instr));
        label
    }

    /// Code that attempts each of some clauses in turn. It is made from the last, since each attempt names the next.
    fn chain(&mut self, clauses: &[usize]) -> Label {
        let Some((&last, earlier)) = clauses.split_last() else {
            let label = self.code.label_here();
            self.code.emit_outside(Instr::Fail { cost: 0 });
            return label;
        };
        let first = earlier.iter().rfold(self.body(last, Arrival::Last).label, |otherwise, &clause| {
            let label = self.code.label();
            let body = self.body(clause, Arrival::Attempted);
            let attempt = Instr::TryClause { clause: body.label, otherwise };
            if body.attempt.is_none() {
                body.attempt = Some((label, attempt));
            } else {
                self.code.place(label);
                self.code.emit_outside(attempt);
            }
            label
        });
        if clauses.len() < LONG_CHAIN || self.distinct_heads(clauses) < LONG_CHAIN {
            return first;
        }
        let label = self.code.label_here();
        self.code.emit_outside(Instr::Seek { clauses: clauses.len() as u32 });
        self.code.emit_outside(Instr::Jump { to: first });
        label
    }

    /// How many clauses differ in their heads or leading unifications by more than variables, as far as hashes tell.
    fn distinct_heads(&self, clauses: &[usize]) -> usize {
        let hash = |record: &[Cell]| {
            let (mut hasher, mut waiting) = (FxHasher::default(), vec![record[0]]);
            waiting.extend(super::leading_unification(record).map(|(_, term)| term));
            for _ in record {
                let Some(term) = waiting.pop() else { break };
                (!term.is_var() && term.tag() != Tag::List).then(|| term.key_in(record)).hash(&mut hasher);
                waiting.extend(term.args_in(record));
            }
            hasher.finish()
        };
        clauses.iter().map(|&clause| hash(self.records[clause])).collect::<FxHashSet<_>>().len()
    }

    fn body(&mut self, clause: usize, arrival: Arrival) -> &mut Body {
        let found = self.bodies.iter().position(|body| (body.clause, body.arrival) == (clause, arrival));
        let position = found.unwrap_or_else(|| {
            self.bodies.push(Body { clause, arrival, label: self.code.label(), attempt: None });
            self.bodies.len() - 1
        });
        &mut self.bodies[position]
    }
}
