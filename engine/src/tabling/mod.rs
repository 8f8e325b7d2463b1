//! Tabling, and the delimited continuations that it is built on.
//!
//! The method is SLG resolution (Chen and Warren) with local scheduling, on continuations as Desouter, van Dooren and
//! Schrijvers proposed. The first call of a goal runs its clauses and keeps their answers. A call that meets an
//! unfinished table saves what is waiting for it, and that is run once for each answer.
//!
//! | File | Job |
//! |---|---|
//! | `schedule` | The algorithm: calls, answers, consumers and completion |
//! | `pending` | Its three stacks |
//! | `table` | The tables, how one is found, and abolishing |
//! | `store`, `codec` | The terms in tables, each kept once, and their way from and to the heap |
//! | `modes` | Tables that keep one answer, such as the least |
//! | `continuation` | Capturing and resuming, with reset/3 and shift/1 |
//! | `loops` | The calls that cannot wait for a table, such as those under negation |
//! | `declare` | table/1 and the other built-ins |
//!
//! The machine comes here only through the trait `Tabling`.

mod codec;
mod continuation;
mod declare;
mod loops;
mod modes;
mod pending;
mod schedule;
mod store;
mod table;

use std::any::Any;

use crate::builtins::Builtin;
use crate::database::PredId;
use crate::machine::{Flow, Machine, Mark, State, Tabling};
use crate::term::{Atom, AtomMarks, Cell, Result};
use codec::Codec;
use continuation::Layouts;
use pending::Schedule;
use table::{Space, Table, TableId};

/// The tables of built-ins of this layer.
pub const FAMILIES: &[&[Builtin]] = &[continuation::BUILTINS, declare::BUILTINS];

/// All that this layer keeps.
#[derive(Default)]
struct Tables {
    space: Space,
    codec: Codec,
    schedule: Schedule,
    layouts: Layouts,
    /// Room for some heap terms and for a row of stored ones, during one step.
    terms: Vec<Cell>,
    row: Vec<Cell>,
    /// The memory that the heap has been told of.
    counted: usize,
}

impl Tables {
    /// Does one step, and counts the memory that it took. The machine polls if that has passed the limit.
    #[inline(always)]
    fn step<T>(&mut self, m: &mut Machine, step: impl FnOnce(&mut Tables, &mut Machine) -> T) -> T {
        self.codec.follow_collector(m);
        let result = step(self, m);
        let bytes = self.bytes();
        m.heap.elsewhere = (m.heap.elsewhere + bytes).saturating_sub(std::mem::replace(&mut self.counted, bytes));
        result
    }
}

/// Does one step for a built-in.
fn with_tables<T>(m: &mut Machine, step: impl FnOnce(&mut Tables, &mut Machine) -> T) -> T {
    m.states.tabling.get_or_insert_with(|| Box::new(Tables::default()));
    let own = |tabling: &mut dyn Tabling, m: &mut Machine| {
        Some((tabling as &mut dyn Any).downcast_mut::<Tables>()?.step(m, step))
    };
    m.with_tabling(own).flatten().expect("the tables have just been made")
}

impl State for Tables {
    #[inline]
    fn bytes(&self) -> usize {
        self.space.bytes() + self.codec.bytes() + self.schedule.bytes()
    }

    fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.space.cells().chain(self.schedule.cells()).for_each(|cells| marks.mark_cells(cells));
        self.codec.store.mark_atoms(marks);
    }

    fn unwind(&mut self, level: usize) {
        self.abandon(level);
        self.counted = self.bytes();
    }

    fn end_query(&mut self) {
        self.free_abolished(|_| false);
        self.counted = self.bytes();
    }
}

impl Tabling for Tables {
    fn call(&mut self, m: &mut Machine, pred: PredId) -> Result<Option<Flow>> {
        self.step(m, |tables, m| tables.call_tabled(m, pred))
    }

    fn exit(&mut self, m: &mut Machine, mark: Mark) -> Result<Flow> {
        match mark {
            [continuation::RESET, _, rest] => Ok(m.unify(rest, Cell::int(0)).into()),
            _ => self.step(m, |tables, m| tables.add_answer(m, mark)),
        }
    }

    fn retry(&mut self, m: &mut Machine, mark: Mark) -> Result<Flow> {
        self.step(m, |tables, m| tables.go_on(m, mark))
    }

    fn note_edit(&mut self, m: &Machine, term: Cell) {
        self.codec.follow_collector(m);
        self.codec.note_edit(term);
    }

    fn note_unload(&mut self, m: &mut Machine, file: Option<Atom>) {
        self.step(m, |tables, m| tables.unload(m, file));
    }

    fn declaration(&self, m: &mut Machine, pred: PredId) -> Cell {
        declare::declaration(m, pred, self.space.predicates.get(&pred).and_then(|tabled| tabled.modes.as_deref()))
    }

    fn filling(&self) -> Option<PredId> {
        self.schedule.owner().map(|id| self.space[id].pred)
    }
}

/// What the stepper is told of a table.
pub struct Status {
    /// No other table has this number while this one lasts.
    pub number: usize,
    /// Whether it will get no more answers.
    pub is_final: bool,
    pub answers: usize,
}

/// The table for a goal, if there is one.
pub fn status(m: &mut Machine, pred: PredId, goal: Cell) -> Result<Option<Status>> {
    with_tables(m, |tables, m| {
        let status = |id: TableId, table: &Table| Status {
            number: id.0 as usize,
            is_final: table.is_final(),
            answers: table.len(),
        };
        Ok(tables.table_of(m, pred, goal)?.map(|id| status(id, &tables.space[id])))
    })
}

/// A new copy of the call of one of a predicate's tables, unless that has gone.
pub fn call_of(m: &mut Machine, pred: PredId, number: usize) -> Result<Option<Cell>> {
    with_tables(m, |tables, m| {
        let id = tables.space.numbered(number).filter(|&id| tables.space[id].pred == pred);
        id.map(|id| tables.goal(m, id, &[])).transpose()
    })
}

pub fn first_answer(m: &mut Machine, number: usize) -> Result<Option<Cell>> {
    with_tables(m, |tables, m| {
        let first = tables.space.numbered(number).and_then(|id| Some((id, tables.space[id].next_answer(0)?)));
        first.map(|(id, answer)| tables.answer_goal(m, id, answer)).transpose()
    })
}

/// Calls a tabled goal for the stepper. If its table is new, `run_clauses` is given the goal to fill it from.
pub fn call(
    m: &mut Machine,
    pred: PredId,
    goal: Cell,
    run_clauses: impl FnOnce(&mut Machine, Cell) -> Flow,
) -> Result<Flow> {
    let mut args = m.heap.args(goal).to_vec();
    m.registers(args.len()).copy_from_slice(&args);
    if let Some(flow) = with_tables(m, |tables, m| tables.call_tabled(m, pred))? {
        return Ok(flow);
    }
    let arity = args.len();
    args.copy_from_slice(m.registers(arity));
    let goal = if args.is_empty() { goal } else { m.heap.compound(m.db[pred].functor.name(), &args) };
    Ok(run_clauses(m, goal))
}

/// The table that gave the latest answer, and that answer's stamp. An answer's is above those that it follows from.
pub fn latest_answer(m: &mut Machine) -> (usize, Cell) {
    with_tables(m, |tables, _| tables.schedule.latest)
}
