//! Indexing clauses that are told apart by a unification at the start of their bodies, their *guard*.
//!
//! ```text
//! noun(n(cat), S0, S) :- S0 = [cat|S].      is looked up as      noun(n(cat), [cat|S], S)
//! ```
//!
//! A guard is a goal, and counts an inference if its head matches. So clauses are passed over only for a call that is
//! sure to match every guarded head, and then each of those is counted as if it had been tried.

use super::chain::{Place, Row};
use super::{Clause, Clauses};
use crate::compile::leading_unification;
use crate::term::{Cell, Tag};

#[derive(Default)]
pub struct Guards {
    /// The clauses as they are once their guards have succeeded. Each row is the clause's number.
    heads: Clauses,
    /// Each clause's own row, and how many guards come before it. The last entry is for the end.
    clauses: Vec<(Row, u32)>,
    /// The numbers of the clauses, by their own rows.
    numbers: Vec<u32>,
    /// The arguments in which some guarded head has more than a new variable.
    demanding: Vec<usize>,
    /// By argument, the constant that every guarded head has there, if they all have the same.
    common: Vec<Option<Cell>>,
    pub bytes: usize,
}

impl Guards {
    /// There are none unless most of the clauses have one.
    pub fn new(clauses: &Clauses) -> Guards {
        let (mut guards, mut count) = (Guards::default(), 0);
        if clauses.iter().filter(|(_, stored)| guard(&stored.clause).is_some()).count() * 2 < clauses.count() {
            return guards;
        }
        for (number, (row, stored)) in (0..).zip(clauses.iter()) {
            let (args, mut cells) = (stored.clause.args(), stored.clause.term.cells().to_vec());
            guards.clauses.push((row, count));
            guards.numbers.resize(guards.numbers.len().max(row.index() + 1), 0);
            guards.numbers[row.index()] = number;
            if let Some((position, value)) = guard(&stored.clause) {
                let is_demanding = |&at: &usize| !args[at].is_var() || args[..at].contains(&args[at]);
                guards.demanding.extend((0..args.len()).filter(is_demanding));
                if count == 0 {
                    guards.common = args.iter().map(|&arg| arg.is_simple().then_some(arg)).collect();
                }
                guards.common.iter_mut().zip(args).for_each(|(common, arg)| _ = common.take_if(|it| it != arg));
                let place = cells[0].index() + 1 + position;
                (cells[place], count) = (value, count + 1);
            }
            let head = Clause { term: cells.into(), source: None };
            guards.bytes += head.bytes() + 128;
            guards.heads.add(head, Place::Last, u64::from(number) + 1);
        }
        guards.clauses.push((Row::NONE, count));
        guards.demanding.sort_unstable();
        guards.demanding.dedup();
        guards
    }

    /// The first clause from one on that is worth trying for a call, and how many guards would fail before it.
    pub fn pass(&mut self, heap: &[Cell], args: &[Cell], from: Row) -> Option<(Row, u32)> {
        let start = *self.numbers.get(from.index())? as usize;
        // Heads always match where a call has different plain variables, or the constants that they all have.
        let is_free = |(done, &at): (usize, &usize)| {
            args[at].tag() == Tag::Ref && self.demanding[..done].iter().all(|&other| args[other] != args[at])
                || self.common[at] == Some(args[at])
        };
        self.demanding.iter().enumerate().all(is_free).then_some(())?;
        let (mut cursor, left) = self.heads.open(heap, args, self.clauses.len() as u64);
        // Each retry goes along the chain from its start, so a long one is not worth it.
        (u64::from(left).pow(2) <= 4 * self.clauses.len() as u64).then_some(())?;
        while self.heads.peek(&cursor).is_some_and(|(row, _)| row.index() < start) {
            self.heads.advance(&mut cursor);
        }
        let (row, before) = self.clauses[self.heads.peek(&cursor).map_or(self.heads.count(), |(row, _)| row.index())];
        Some((row, before - self.clauses[start].1))
    }
}

/// The argument of the head that a clause's guard unifies, and with what.
fn guard(clause: &Clause) -> Option<(usize, Cell)> {
    let (variable, value) = leading_unification(clause.term.cells())?;
    Some((clause.args().iter().position(|&arg| arg == variable)?, value))
}
