//! The calls that cannot wait for a table, and the error for the loop that has brought one about.
//!
//! A consumer fails, and gets its answers later. That is wrong if something draws a conclusion from the failure: a
//! negation, an else branch, a findall/3, or the next clause after `Goal, fail`. So the clauses of a continuation are
//! looked at when it is captured. Such a call then depends on its own outcome, since a table is unfinished only while
//! it leads to the running goal.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::Tables;
use super::table::TableId;
use crate::database::GoalRef;
use crate::machine::{Location, Machine};
use crate::syntax::{self, WriteOptions};
use crate::term::{Atom, Cell, Error, Functor, Result, deref};

/// How many calls of a loop are named.
const MAX_CALLS: usize = 6;

/// What keeps a continuation from being captured.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    Negation,
    Findall,
    /// The condition of an if-then-else that has an else branch.
    Condition,
    /// A loop that is driven by failure.
    Failure,
    WokenGoal,
    /// The delimiter of a table, for a shift.
    Table,
    /// There is no delimiter.
    Query,
}

/// The outermost construct of a clause that needs every answer of one of its goals.
pub fn around(m: &Machine, location: &Location) -> Option<Obstacle> {
    let (clause, mut waiting) = (&location.clause, vec![(GoalRef::BODY, None)]);
    while let Some((goal, outer)) = waiting.pop() {
        if goal == location.goal {
            return outer;
        }
        let Some(functor) = clause.functor(goal) else { continue };
        let mut inside = |part, own: Option<Obstacle>| {
            // It matters most that a findall/3 is there, as not even a shift can leave that.
            waiting.push((part, if own == Some(Obstacle::Findall) { own } else { outer.or(own) }));
        };
        let parts: Vec<GoalRef> = clause.arguments(goal).collect();
        match (m.heap.name(functor.name()), &parts[..]) {
            (",", &[first, rest]) => {
                inside(first, ending(m, clause.term.cells(), clause.cell(rest)));
                inside(rest, None);
            }
            (";" | "|", &[either, or]) if matches!(clause.functor(either), Some(Functor::IF | Functor::SOFT_IF)) => {
                let (condition, then) =
                    (GoalRef(clause.cell(either).index() + 1), GoalRef(clause.cell(either).index() + 2));
                let is_negation = clause.cell(then) == Atom::FAIL.into();
                inside(condition, Some(if is_negation { Obstacle::Negation } else { Obstacle::Condition }));
                inside(then, None);
                inside(or, None);
            }
            (";" | "|" | "->" | "*->" | ":", [_, _]) | ("once", [_]) => parts.iter().for_each(|&it| inside(it, None)),
            ("forall", [_, _]) | ("\\+" | "not", [_]) => {
                parts.iter().for_each(|&it| inside(it, Some(Obstacle::Negation)))
            }
            ("ignore", &[tried]) => inside(tried, Some(Obstacle::Condition)),
            ("findall", &[_, search, _]) => inside(search, Some(Obstacle::Findall)),
            _ => {}
        }
    }
    None
}

/// The obstacle that some goals are to the one before them, if the last of them always fails.
pub fn ending(m: &Machine, cells: &[Cell], goals: Cell) -> Option<Obstacle> {
    // A variable of a record is its own value, like one on the heap that is unbound.
    let (mut last, mut has_cut) = (deref(cells, goals), false);
    for _ in 0..cells.len() {
        let (Some(Functor::AND), &[first, rest]) = (last.functor_in(cells), last.args_in(cells)) else { break };
        (last, has_cut) = (deref(cells, rest), deref(cells, first) == Atom::CUT.into());
    }
    let functor = last.functor_in(cells)?;
    match (m.heap.name(functor.name()), functor.arity()) {
        ("fail" | "false", 0) => Some(if has_cut { Obstacle::Negation } else { Obstacle::Failure }),
        ("$add_to_bag", 1) => Some(Obstacle::Findall),
        _ => None,
    }
}

impl Tables {
    /// `permission_error(Action, incomplete_table, Goal)`, with the loop in words as its reason.
    #[cold]
    pub(super) fn loop_error(&mut self, m: &mut Machine, id: TableId, obstacle: Obstacle) -> Error {
        let (action, last_step) = match obstacle {
            Obstacle::Negation => ("negate", "negates"),
            Obstacle::Findall | Obstacle::Failure => ("collect", "needs every answer of"),
            Obstacle::Condition => ("test", "has a condition on"),
            _ => ("await", "wakes a goal that calls"),
        };
        let error = self.loop_text(m, id, last_step).and_then(|text| Ok((self.goal(m, id, &[])?, text)));
        error.map_or_else(
            |error| error,
            |(goal, text)| Error::permission(action, "incomplete_table", goal).because(text),
        )
    }

    /// `p` calls `q`, which calls `r`, which negates `p`.
    fn loop_text(&mut self, m: &mut Machine, start: TableId, last_step: &str) -> Result<String> {
        let path = self.path_to_owner(start);
        let mut text = "the loop is that ".to_owned();
        for (number, &id) in path.iter().enumerate() {
            if number < MAX_CALLS - 1 || number + 1 == path.len() {
                text += &self.call_text(m, id)?;
                text += if number == 0 { " " } else { ", which " };
                text += if number + 1 == path.len() { last_step } else { "calls" };
                text += " ";
            } else if number == MAX_CALLS - 1 {
                text += &format!("a chain of {} more, whose last calls ", path.len() - MAX_CALLS);
            }
        }
        Ok(text + &self.call_text(m, start)?)
    }

    fn call_text(&mut self, m: &mut Machine, id: TableId) -> Result<String> {
        let (goal, names) = (self.goal(m, id, &[])?, |cell: Cell| cell.is_var().then(|| "_".into()));
        let options = WriteOptions { max_depth: 8, names: Some(&names), ..WriteOptions::ANSWER };
        Ok(format!("`{}`", syntax::write(&m.heap, &m.operators, goal, &options)?))
    }

    /// A shortest chain of calls from a table to the one that the running code works for.
    fn path_to_owner(&self, start: TableId) -> Vec<TableId> {
        let mut callers: FxHashMap<TableId, Vec<TableId>> = FxHashMap::default();
        self.schedule.calls().for_each(|(caller, callee)| callers.entry(callee).or_default().push(caller));
        let owner = self.schedule.owner().unwrap_or(start);
        let (mut next, mut waiting) = (FxHashMap::from_iter([(owner, None)]), VecDeque::from([owner]));
        while let Some(callee) = waiting.pop_front() {
            for caller in callers.remove(&callee).unwrap_or_default() {
                next.entry(caller).or_insert(Some(callee));
                waiting.push_back(caller);
            }
        }
        std::iter::successors(Some(start), |id| *next.get(id)?).collect()
    }
}
