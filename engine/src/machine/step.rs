//! What the machine does for the stepper, so that a program behaves the same whether it is stepped through or not.

use super::{Machine, Registers};
use crate::compile::{Instr, Service, case_hash};
use crate::database::{Address, ClauseRef, Definition, PredId, Row};
use crate::term::{Atom, Cell, Functor, Tag};

const BOOKMARK: Address = Address::of(Service::Bookmark);

impl Machine {
    /// Has every goal of the user's or the library's given to `'$step'(Module:Goal)` instead of being run and counted,
    /// from the next call on. Goals inlined in clauses that are already running are not.
    pub fn set_stepping(&mut self, is_on: bool) {
        if std::mem::replace(&mut self.is_stepping, is_on) != is_on {
            self.meter.request_poll();
        }
    }

    pub fn is_stepping(&self) -> bool {
        self.is_stepping
    }

    /// Takes back the inference of the call that has just been made, and makes its goal the argument of '$step'/1.
    pub(super) fn hand_over(&mut self, name: PredId) {
        self.meter.fuel += 1;
        let goal = self.goal_in_registers(name);
        self.regs.0[0] = self.heap.qualified(self.db[name].module, goal);
    }

    /// The user's compiled goal that has just handed over a call of this name, or that called the library that has.
    pub fn blame_call(&mut self, name: PredId) -> Option<super::Location> {
        self.set_stepping(false);
        self.calls.callee = name;
        self.blame()
    }

    /// Pushes a choice point that runs a built-in in place of the current one, but does not count as an alternative.
    pub fn push_bookmark(&mut self, goal: Cell) {
        self.push_choice(BOOKMARK, [goal]);
    }

    /// Whether backtracking would come to a bookmark first.
    pub fn is_at_bookmark(&self) -> bool {
        let mut ways = self.stacks.choices.iter().rev().map(|choice| choice.alternative);
        ways.find(|&way| way != Address::FAIL) == Some(BOOKMARK)
    }

    /// Whether a choice point at or above a level could lead to another solution.
    pub fn has_alternatives_from(&self, level: usize) -> bool {
        let choices = self.stacks.choices.get(level..).unwrap_or_default();
        choices.iter().rev().any(|choice| ![BOOKMARK, Address::FAIL].contains(&choice.alternative))
    }

    /// Removes the choice points at or above a level, none of which is an alternative, and gives the bookmarks' goals.
    pub fn take_bookmarks(&mut self, level: usize) -> Vec<Cell> {
        let bookmarks = (level..self.level()).filter(|&choice| self.stacks.choices[choice].alternative == BOOKMARK);
        let goals = bookmarks.map(|choice| self.stacks.saved_by(choice)[0]).collect();
        self.cut(level);
        goals
    }

    /// Runs `look`, which must leave no binding, on the terms as they were when a choice point was made.
    pub fn as_at<T>(&mut self, choice: usize, look: impl FnOnce(&mut Machine) -> T) -> T {
        let end = self.trail.entries.len();
        let since = self.stacks.choices.get(choice).map_or(end, |choice| choice.trail_length as usize)..end;
        let exchange = |m: &mut Machine, at: usize| {
            let entry = &mut m.trail.entries[at];
            std::mem::swap(&mut m.heap.cells[entry.index], &mut entry.old);
        };
        since.clone().rev().for_each(|at| exchange(self, at));
        let result = look(self);
        since.for_each(|at| exchange(self, at));
        result
    }

    /// A fresh copy of a clause as one term, whose arguments are its reference's three numbers and its record's roots.
    pub fn instance_term(&mut self, clause: ClauseRef) -> Cell {
        let stored = &self.db[clause.pred].clauses().row(clause.row).clause;
        let roots = 2 + stored.source.as_ref().map_or(0, |source| source.names.len());
        let numbers = [clause.pred.0.into(), clause.row.0.into(), clause.birth as i64].map(Cell::int);
        let term = self.heap.compound(Atom::NECK, &numbers);
        self.heap.cells[term.index()] = Functor::new(Atom::NECK, numbers.len() + roots).header();
        stored.instantiate(&mut self.heap);
        term
    }

    /// The last clause that a static predicate's switches would let a call with `scan_args` try.
    pub(super) fn last_indexed_clause(&mut self, pred: PredId) -> Option<Row> {
        if self.db[pred].definition() == Definition::Dynamic {
            return None;
        }
        let first = self.scan_args.first().map_or(Tag::Atom, |first| first.tag());
        let mut at = self.entries_of(pred)[first as usize].index();
        let mut regs = Registers([Cell::NIL; 256]);
        regs.0.iter_mut().zip(&self.scan_args).for_each(|(reg, &arg)| *reg = arg);
        loop {
            at = match self.db.code.instrs.get(at).copied()? {
                Instr::TryClause { otherwise, .. } => otherwise.target(at)?,
                Instr::Seek { clauses } if self.narrowed(pred, clauses).is_some() => return None,
                Instr::Seek { .. } => at + 1,
                Instr::Jump { to } if matches!(self.db.code.instrs[at - 1], Instr::Seek { .. }) => to.target(at)?,
                Instr::Part { to, from, part } => {
                    regs[to] = self.heap.deref(regs[from].part_in(&self.heap.cells, part));
                    at + 1
                }
                Instr::Switch { reg, var, list, boxed } => match regs[reg].tag() {
                    Tag::Ref | Tag::AttVar => var.target(at)?,
                    Tag::List => list.target(at)?,
                    Tag::Boxed => boxed.target(at)?,
                    _ => at + 1,
                },
                Instr::Lookup { reg, mask } => {
                    let wanted = regs[reg].key_in(&self.heap.cells);
                    let mut places = at + 1 + (case_hash(wanted) & mask) as usize..;
                    places.find_map(|place| match self.db.code.instrs[place] {
                        Instr::Case { key, .. } if key != wanted => None,
                        Instr::Case { to, .. } | Instr::Jump { to } => to.target(place),
                        _ => None,
                    })?
                }
                _ => break,
            };
        }
        let (_, site) = self.db.code.site_before(Address(at as u32 + 1))?;
        self.db[pred].clauses().iter().nth(site.clause as usize).map(|(row, _)| row)
    }
}
