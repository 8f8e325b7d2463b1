//! Indexing: the switches that take a call to the clauses that could match it.
//!
//! The first argument's tag picks the predicate's entry, and a hash table then picks by its value or functor. If that
//! argument is unbound, or leaves many clauses, the next one that can tell them apart is switched on. What is left is a
//! chain of attempts, which ends in a clause that is compiled for having no alternative.

use rustc_hash::FxHashMap;

use super::assemble::{Assembler, Label};
use super::generate::Entry;
use super::tree::{Clause, Term};
use super::{Instr, Reg, case_hash};
use crate::term::{Cell, Functor, Tag};

/// How many arguments are switched on.
const INDEXED_ARGUMENTS: usize = 6;
/// A chain longer than this is worth another switch.
const LONG_CHAIN: usize = 8;
/// The most attempts that one switch may add by repeating the clauses that match every key.
const MOST_REPEATS: usize = 2048;

/// An argument's tag, and its value or functor if it is an integer, an atom or a structure. A variable has no key.
type Key = (Tag, Cell);

/// The entries of a predicate by tag, and the clause bodies that are to be placed at labels.
pub fn switches(clauses: &[Clause], code: &mut Assembler) -> ([Label; 8], Vec<(usize, Entry, Label)>) {
    let keys = clauses.iter().map(|clause| clause.head.iter().map(|arg| key(clause, arg)).collect()).collect();
    let mut index = Index { keys, code, bodies: Vec::new(), made: FxHashMap::default() };
    let all: Vec<usize> = (0..clauses.len()).collect();
    let entries = if index.tells_apart(&all, 0) {
        let var = index.select(&all, 1);
        let mut by_tag = |tag| index.by_tag(&all, 0, tag);
        [by_tag(Tag::Int), var, by_tag(Tag::List), by_tag(Tag::Struct), by_tag(Tag::Atom), var, by_tag(Tag::Boxed), var]
    } else {
        [index.select(&all, 1); 8]
    };
    (entries, index.bodies)
}

fn key(clause: &Clause, arg: &Term) -> Option<Key> {
    let of_functor = |functor: Functor| match functor {
        Functor::CONS => (Tag::List, Cell::NIL),
        _ => (Tag::Struct, functor.header()),
    };
    match *arg {
        Term::Var(_) => None,
        Term::Const(cell) => Some((cell.tag(), cell)),
        Term::Compound { functor, .. } => Some(of_functor(functor)),
        Term::Literal(cell) => Some(cell.functor_in(clause.record).map_or((Tag::Boxed, Cell::NIL), of_functor)),
    }
}

struct Index<'a> {
    /// By clause and argument.
    keys: Vec<Vec<Option<Key>>>,
    code: &'a mut Assembler,
    bodies: Vec<(usize, Entry, Label)>,
    /// The code that has been made for some clauses, by the first argument that it may switch on.
    made: FxHashMap<(Vec<usize>, usize), Label>,
}

impl Index<'_> {
    fn distinct_keys(&self, clauses: &[usize], arg: usize) -> Vec<Key> {
        let mut keys: Vec<Key> = clauses.iter().filter_map(|&clause| *self.keys[clause].get(arg)?).collect();
        keys.sort_by_key(|&(tag, value)| (tag as u8, value.bits()));
        keys.dedup();
        keys
    }

    /// The clauses that match a key. With none, those that match every key.
    fn matching(&self, clauses: &[usize], arg: usize, key: Option<Key>) -> Vec<usize> {
        clauses.iter().copied().filter(|&clause| [None, key].contains(&self.keys[clause][arg])).collect()
    }

    fn tells_apart(&self, clauses: &[usize], arg: usize) -> bool {
        let keys = self.distinct_keys(clauses, arg).len();
        let open = if keys > 0 { self.matching(clauses, arg, None).len() } else { 0 };
        // The first argument's switch costs nothing, so it is worth having even if it can only reject a call.
        clauses.len() > 1 && keys > usize::from(arg > 0 && open == 0) && keys * open <= MOST_REPEATS
    }

    /// Code that runs some clauses, switching on the first argument from `from` on that tells them apart.
    fn select(&mut self, clauses: &[usize], from: usize) -> Label {
        let arg = (from..INDEXED_ARGUMENTS).find(|&arg| self.tells_apart(clauses, arg));
        let memo = (clauses.to_vec(), arg.unwrap_or(INDEXED_ARGUMENTS));
        if let Some(&label) = self.made.get(&memo) {
            return label;
        }
        let label = match arg {
            Some(arg) => self.switch(clauses, arg),
            None => self.chain(clauses),
        };
        self.made.insert(memo, label);
        label
    }

    /// Code for the clauses that match a key.
    fn narrowed(&mut self, clauses: &[usize], arg: usize, key: Option<Key>) -> Label {
        let left = self.matching(clauses, arg, key);
        let is_table = left.len() > LONG_CHAIN && self.code.len() < 16 * self.keys.len();
        self.select(&left, if is_table { arg + 1 } else { INDEXED_ARGUMENTS })
    }

    fn by_tag(&mut self, clauses: &[usize], arg: usize, tag: Tag) -> Label {
        let mut keys = self.distinct_keys(clauses, arg);
        keys.retain(|key| key.0 == tag);
        match keys[..] {
            [] => self.narrowed(clauses, arg, None),
            // If there is nothing else to try, the clause's own head can reject a wrong value.
            [only] if matches!(tag, Tag::List | Tag::Boxed) || self.matching(clauses, arg, None).is_empty() => {
                self.narrowed(clauses, arg, Some(only))
            }
            _ => self.lookup(clauses, arg, &keys, None),
        }
    }

    fn switch(&mut self, clauses: &[usize], arg: usize) -> Label {
        let var = self.select(clauses, arg + 1);
        let [list, boxed] = [Tag::List, Tag::Boxed].map(|tag| self.by_tag(clauses, arg, tag));
        let mut keys = self.distinct_keys(clauses, arg);
        keys.retain(|key| !matches!(key.0, Tag::List | Tag::Boxed));
        self.lookup(clauses, arg, &keys, Some(Instr::Switch { reg: Reg(arg as u8), var, list, boxed }))
    }

    /// A hash table with linear probing, at most half full, after the instruction that leads into it.
    fn lookup(&mut self, clauses: &[usize], arg: usize, keys: &[Key], lead: Option<Instr>) -> Label {
        let vacant = Instr::Case { key: Cell::var(0), to: self.narrowed(clauses, arg, None) };
        let mut table = vec![vacant; (2 * keys.len()).next_power_of_two()];
        let mask = table.len() - 1;
        for &key in keys {
            let mut at = case_hash(key.1) as usize & mask;
            while table[at] != vacant {
                at = (at + 1) & mask;
            }
            table[at] = Instr::Case { key: key.1, to: self.narrowed(clauses, arg, Some(key)) };
        }
        let (label, lookup) = (self.code.label_here(), Instr::Lookup { reg: Reg(arg as u8), mask: mask as u32 });
        lead.into_iter().chain([lookup]).chain(table).for_each(|instr| self.code.emit_outside(instr));
        label
    }

    fn chain(&mut self, clauses: &[usize]) -> Label {
        let Some((&last, earlier)) = clauses.split_last() else {
            let label = self.code.label_here();
            self.code.emit_outside(Instr::Fail { cost: 0 });
            return label;
        };
        earlier.iter().rfold(self.body(last, Entry::Last), |otherwise, &clause| {
            let (clause, label) = (self.body(clause, Entry::Attempted), self.code.label_here());
            self.code.emit_outside(Instr::TryClause { clause, otherwise });
            label
        })
    }

    fn body(&mut self, clause: usize, entry: Entry) -> Label {
        if let Some(&(.., label)) = self.bodies.iter().find(|body| (body.0, body.1) == (clause, entry)) {
            return label;
        }
        self.bodies.push((clause, entry, self.code.label()));
        self.bodies[self.bodies.len() - 1].2
    }
}
