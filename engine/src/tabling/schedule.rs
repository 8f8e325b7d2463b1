//! SLG resolution with local scheduling.
//!
//! - The first call of a goal is its *generator*. It runs the clauses over a choice point of its own and under a
//!   delimiter, at which each solution is added to the table and then fails.
//! - A call whose table is unfinished becomes a *consumer*: its continuation is saved, as far as the delimiter of the
//!   table that it works for, and it fails.
//! - Backtracking at last comes to the generator's choice point. If nothing since has waited for an older table, the
//!   generator leads a strongly connected component, as in Tarjan's algorithm. It gives each consumer each answer once,
//!   completes all the component's tables together, and only then returns its answers. If not, it becomes a consumer
//!   itself, and leaves the work to the leader.
//!
//! With `path(X, Y) :- path(X, Z), edge(Z, Y)` and `path(X, Y) :- edge(X, Y)`, the call `path(a, Y)` saves one
//! consumer, `edge(Z, Y)`. The second clause finds `b`. The consumer is run with `Z = b` and finds `c`, then with `Z =
//! c`, and so on.
//!
//! No answer leaves a generator before its choice point has gone, so no cut can remove one. An exception can, and the
//! tables made since are then thrown away.

use hashbrown::HashTable;

use super::Tables;
use super::codec::Codec;
use super::continuation::Reach;
use super::modes::{self, Combined};
use super::pending::{Consumer, Generator, INDEX_BYTES, Queue, Schedule, Unfinished};
use super::store::same;
use super::table::TableId;
use crate::database::PredId;
use crate::machine::{Flow, FrameKind, Machine, Mark};
use crate::term::{Atom, Attributes, Cell, Error, Result};

/// A table's delimiter is `[ANSWER, Values, _]`, with the values of its call's variables as the arguments of one term.
const ANSWER: Cell = Cell::TRUE;
/// The same, for values that have already been combined with the answer that they replace.
const COMBINED: Cell = Cell::FALSE;

/// A retry is `[GENERATE, _, Values]`, `[FEED, Consumer, Continuation]`, or `[Table, Answer, Values]` for a reader.
const GENERATE: Cell = Cell::TRUE;
const FEED: Cell = Cell::FALSE;

/// How many answers are worth making a pattern for in `forward`, and how many it takes before the machine may poll.
const MIN_FORWARDED: usize = 3;
const MAX_FORWARDED: usize = 256;

/// The table that a retry is giving the answers of.
pub fn table_read_by(mark: &[Cell]) -> Option<TableId> {
    mark[0].as_int().map(|id| TableId(id as u32))
}

/// Calls.
impl Tables {
    /// Calls a predicate whose arguments are in the registers. There is no request if its clauses are to run.
    #[inline(always)]
    pub(super) fn call_tabled(&mut self, m: &mut Machine, pred: PredId) -> Result<Option<Flow>> {
        self.terms.clear();
        self.terms.extend(m.registers(m.db[pred].functor.arity()).iter().copied());
        let found = self.look_up(m, pred)?;
        let values = m.heap.compound(Atom::MINUS, &self.terms);
        match found {
            Some(id) => self.consume(m, id, values).map(Some),
            None => self.generate(m, pred, values).map(|()| None),
        }
    }

    /// Starts a table for the call that has just been looked up.
    fn generate(&mut self, m: &mut Machine, pred: PredId, values: Cell) -> Result<()> {
        let modes = self.space.predicates.get(&pred).and_then(|tabled| tabled.modes.clone());
        // A table is for every caller, so its clauses see neither this one's constraints nor its moded arguments.
        let is_constrained = self.codec.saw_attributes();
        let mut own_values = values;
        if is_constrained || modes.is_some() {
            let kept = if is_constrained { 0 } else { self.codec.variables.len() };
            self.codec.variables.truncate(kept);
            self.codec.variables.resize_with(self.terms.len(), || m.heap.new_var());
            own_values = m.heap.compound(Atom::MINUS, &self.codec.variables);
        }
        self.codec.is_filling = true;
        for (position, &arg) in self.row.iter().enumerate() {
            if is_constrained || self.codec.is_large(arg) || arg.is_var() && modes.is_some() {
                m.registers(self.row.len())[position] = self.codec.decode(m, arg)?;
            }
        }

        let Schedule { unfinished, generators, consumers, .. } = &mut self.schedule;
        let id = self.space.create(pred, &self.row, self.terms.len(), unfinished.len());
        let (position, caller) = (unfinished.len() as u32, generators.last().map_or(0, |generator| generator.owner));
        let (choice, consumers, ready) = (m.level() as u32, consumers.len() as u32, Queue::default());
        unfinished.push(Unfinished { id, modes, caller, index: HashTable::new(), unseen: 0, idle: Queue::default() });
        generators.push(Generator { position, oldest: position, owner: position, choice, consumers, ready });
        m.push_retry([GENERATE, Cell::NIL, values]);
        m.push_delimiter([ANSWER, own_values, Cell::NIL]);
        Ok(())
    }

    /// Gives a call the answers of its table: now if it can have no more, and otherwise as they come.
    #[inline]
    fn consume(&mut self, m: &mut Machine, id: TableId, values: Cell) -> Result<Flow> {
        match self.space[id].position.filter(|_| !self.space[id].is_final()) {
            Some(position) => self.suspend(m, position, values),
            None if self.space[id].len() == 0 => Ok(Flow::Fail),
            None => self.read(m, id, 0, values),
        }
    }

    #[inline]
    fn read(&mut self, m: &mut Machine, id: TableId, mut answer: usize, values: Cell) -> Result<Flow> {
        if answer + MIN_FORWARDED <= self.space[id].len()
            && let FrameKind::Delimiter([ANSWER, own_values, _]) = m.frame_kind(m.innermost_frame())
        {
            answer = self.forward(m, id, answer, values, own_values)?;
            if answer == self.space[id].len() {
                return Ok(Flow::Fail);
            }
        }
        let table = &self.space[id];
        if answer + 1 < table.len() {
            m.push_retry([Cell::int(id.0.into()), Cell::count(answer + 1), values]);
        }
        self.schedule.latest = (id.0 as usize, table.stamp(answer));
        unify_answer(&mut self.codec, m, table.answer(answer), values).map(Flow::from)
    }

    fn suspend(&mut self, m: &mut Machine, table: u32, values: Cell) -> Result<Flow> {
        let (steps, [kind, own_values, _]) = match self.layouts.capture(m, Reach::Table) {
            Ok(captured) => captured,
            Err(obstacle) => return Err(self.loop_error(m, self.schedule.unfinished[table as usize].id, obstacle)),
        };
        let roots = [values, kind, own_values, steps];
        // A record is quicker to make, but would hold all of a large term, and bring it back as a stranger.
        let is_stored = self.codec.has_copies()
            && self.codec.encode(&mut m.heap, roots.len(), |_, n| roots[n], &mut self.row).is_ok()
            && !self.codec.saw_attributes();
        if !is_stored {
            self.row.clear();
            m.copier.append(&mut m.heap, &roots, Attributes::Keep, &mut self.row);
        }
        let Schedule { generators, consumers, held, .. } = &mut self.schedule;
        let generator = generators.last_mut().expect("a table is unfinished only while a generator runs");
        let continuation: Box<[Cell]> = self.row.as_slice().into();
        *held += size_of_val(&*continuation);
        consumers.push(Consumer { table, owner: generator.owner, answer: 0, next: 0, continuation, is_stored });
        generator.oldest = generator.oldest.min(table);
        generator.ready.append(Queue::of(consumers.len() - 1), consumers);
        Ok(Flow::Fail)
    }
}

/// Unifies the arguments of `values` with an answer.
#[inline(always)]
fn unify_answer(codec: &mut Codec, m: &mut Machine, answer: &[Cell], values: Cell) -> Result<bool> {
    codec.variables.clear();
    for (place, &stored) in (values.index() + 1..).zip(answer) {
        let value = codec.decode(m, stored)?;
        if !m.unify(m.heap.cells[place], value) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Answers.
impl Tables {
    /// Adds a solution that has come to a table's delimiter, unless the table has it or a better one.
    #[inline]
    pub(super) fn add_answer(&mut self, m: &mut Machine, [kind, values, _]: Mark) -> Result<Flow> {
        let Some(generator) = self.schedule.generators.last() else { return Ok(Flow::Fail) };
        let own = &self.schedule.unfinished[generator.owner as usize];
        let (id, modes) = (own.id, own.modes.as_deref().unwrap_or_default());
        let (first, width) = (values.index() + 1, self.space[id].width());
        let indexed = width - modes.len();
        self.codec.encode(&mut m.heap, indexed, |heap, n| heap.cells[first + n], &mut self.row)?;
        let old = own.find(&self.space[id], &self.row);
        if !modes.is_empty() {
            m.heap.args(values).clone_into(&mut self.terms);
            if let Some(old) = old.filter(|_| kind == ANSWER) {
                let old = &self.space[id].answer(old)[indexed..];
                match modes::combine(&mut self.codec, m, modes, old, &mut self.terms[indexed..])? {
                    Combined::Same => return Ok(Flow::Fail),
                    Combined::Changed => {}
                    Combined::By(goal) => {
                        let values = m.heap.compound(Atom::MINUS, &self.terms);
                        m.push_delimiter([COMBINED, values, Cell::NIL]);
                        return Ok(Flow::Call(goal));
                    }
                }
            }
            self.codec.encode(&mut m.heap, width, |_, n| self.terms[n], &mut self.row)?;
        }
        if self.codec.saw_attributes() {
            let values = m.heap.args(values).to_vec();
            let answer = self.goal(m, id, &values)?;
            return Err(Error::wrong_type("free_of_attvar", answer));
        }
        match old {
            Some(old) if modes.is_empty() || same(self.space[id].answer(old), &self.row) => return Ok(Flow::Fail),
            Some(old) if old >= own.unseen as usize => {
                self.space.replace_answer(id, old, Some(&self.row));
                return Ok(Flow::Fail);
            }
            Some(old) => self.space.replace_answer(id, old, None),
            None => {}
        }
        let choice = generator.choice as usize;
        self.schedule.push_answer(&mut self.space, &self.row, indexed);
        // A call with no variables needs no second proof.
        Ok(if self.row.is_empty() { m.cut_and_fail(choice + 1) } else { Flow::Fail })
    }

    /// Adds some answers of a table straight to the owner's, for a call that ends its clause, and gives the first that
    /// is left. Each new row is a pattern of stored terms, filled in from the old one, so nothing goes by the heap.
    fn forward(
        &mut self,
        m: &mut Machine,
        from: TableId,
        first: usize,
        values: Cell,
        own_values: Cell,
    ) -> Result<usize> {
        let Some(owner) = self.schedule.generators.last().map(|generator| generator.owner as usize) else {
            return Ok(first);
        };
        let to = self.schedule.unfinished[owner].id;
        let (width, own_width) = (self.space[from].width(), self.space[to].width());
        if own_width == 0 || self.schedule.unfinished[owner].modes.is_some() {
            return Ok(first);
        }
        let place = |n: usize| 1 + if n < width { values.index() + n } else { own_values.index() + n - width };
        self.codec.encode(&mut m.heap, width + own_width, |heap, n| heap.cells[place(n)], &mut self.terms)?;
        let (store, (given, pattern)) = (&self.codec.store, self.terms.split_at(width));
        let is_plain = given.iter().enumerate().all(|(n, &value)| value == Cell::var(n))
            && pattern.iter().all(|&value| value.is_var() || store.is_ground(value))
            && self.codec.variables.len() == width
            && !self.codec.saw_attributes();
        let mut next = first;
        while let Some(answer) = self.space[from].next_answer(next).filter(|_| is_plain && next < first + MAX_FORWARDED)
        {
            let values = self.space[from].answer(answer);
            if !values.iter().all(|&value| store.is_ground(value)) {
                break;
            }
            self.row.clear();
            self.row.extend(pattern.iter().map(|&value| if value.is_var() { values[value.index()] } else { value }));
            if self.schedule.unfinished[owner].find(&self.space[to], &self.row).is_none() {
                self.schedule.push_answer(&mut self.space, &self.row, own_width);
            }
            next = answer + 1;
        }
        Ok(next)
    }
}

/// Backtracking.
impl Tables {
    #[inline(always)]
    pub(super) fn go_on(&mut self, m: &mut Machine, mark: Mark) -> Result<Flow> {
        match (table_read_by(&mark), mark) {
            (Some(id), [_, answer, values]) => self.read(m, id, answer.index(), values),
            (None, [FEED, consumer, continuation]) => self.feed(m, consumer.index(), continuation),
            (None, [.., values]) => self.schedule(m, values),
        }
    }

    /// Goes on with the newest generator, which has run its clauses: feeds its next consumer, or else ends it.
    fn schedule(&mut self, m: &mut Machine, values: Cell) -> Result<Flow> {
        let Schedule { unfinished, generators, consumers, .. } = &mut self.schedule;
        let Some(mut generator) = generators.pop() else { return Ok(Flow::Fail) };
        let id = unfinished[generator.position as usize].id;
        if let Some(outer) = generators.last_mut().filter(|_| generator.oldest < generator.position) {
            outer.oldest = outer.oldest.min(generator.oldest);
            outer.ready.append(generator.ready, consumers);
            return self.consume(m, id, values);
        }
        while let Some(number) = generator.ready.pop(consumers) {
            let Consumer { table, owner, answer, .. } = consumers[number];
            if self.space[unfinished[owner as usize].id].is_final() {
                continue;
            }
            let table = &mut unfinished[table as usize];
            if answer as usize == self.space[table.id].len() {
                table.idle.append(Queue::of(number), consumers);
                continue;
            }
            generators.push(Generator { owner, ..generator });
            m.push_retry([GENERATE, Cell::NIL, values]);
            let continuation = self.restore(m, number)?;
            return self.feed(m, number, continuation);
        }
        self.pop_tables(&generator, true);
        self.consume(m, id, values)
    }

    /// Puts a consumer's continuation on the heap, as the arguments of one term.
    fn restore(&mut self, m: &mut Machine, consumer: usize) -> Result<Cell> {
        let Consumer { continuation, is_stored, .. } = &self.schedule.consumers[consumer];
        let mut roots = [Cell::NIL; 4];
        if *is_stored {
            self.codec.variables.clear();
            for (root, &stored) in roots.iter_mut().zip(continuation) {
                *root = self.codec.decode(m, stored)?;
            }
        } else {
            m.heap.reserve(continuation.len())?;
            let start = m.heap.paste(continuation);
            roots.copy_from_slice(&m.heap.cells[start..start + 4]);
        }
        Ok(m.heap.compound(Atom::MINUS, &roots))
    }

    /// Runs a consumer with its next answer.
    #[inline]
    fn feed(&mut self, m: &mut Machine, number: usize, continuation: Cell) -> Result<Flow> {
        let [values, kind, own_values, steps] = std::array::from_fn(|n| m.heap.cells[continuation.index() + 1 + n]);
        let Consumer { table, answer, .. } = self.schedule.consumers[number];
        let (id, mut next) = (self.schedule.unfinished[table as usize].id, answer as usize);
        if steps == Cell::NIL && next + MIN_FORWARDED <= self.space[id].len() {
            next = self.forward(m, id, next, values, own_values)?;
        }
        let (consumer, own) = (&mut self.schedule.consumers[number], &mut self.schedule.unfinished[table as usize]);
        (consumer.answer, own.unseen) = (next as u32, own.unseen.max(next as u32));
        let table = &self.space[own.id];
        let Some(answer) = table.next_answer(next) else {
            own.idle.append(Queue::of(number), &mut self.schedule.consumers);
            return Ok(Flow::Fail);
        };
        consumer.answer = answer as u32 + 1;
        own.unseen = own.unseen.max(consumer.answer);
        m.push_retry([FEED, Cell::count(number), continuation]);
        if !unify_answer(&mut self.codec, m, table.answer(answer), values)? {
            return Ok(Flow::Fail);
        }
        m.push_delimiter([kind, own_values, Cell::NIL]);
        self.layouts.resume_all(m, steps)
    }

    /// Takes the tables that a generator leads off the stack, and keeps them or not.
    fn pop_tables(&mut self, generator: &Generator, are_complete: bool) {
        let schedule = &mut self.schedule;
        for table in schedule.unfinished.drain(generator.position as usize..) {
            schedule.held -= table.index.len() * INDEX_BYTES;
            if !are_complete {
                self.space.abolish(table.id);
            }
            self.space.complete(table.id, table.modes.is_some());
        }
        for consumer in schedule.consumers.drain(generator.consumers as usize..) {
            schedule.held -= size_of_val(&*consumer.continuation);
        }
        self.codec.is_filling = !schedule.generators.is_empty();
        if schedule.generators.is_empty() && schedule.unfinished.capacity() + schedule.consumers.capacity() > 1 << 12 {
            *schedule = Schedule::default();
        }
    }

    /// Throws away the tables that have been begun since a choice point that an exception has gone back to.
    pub(super) fn abandon(&mut self, choice: usize) {
        let generators = &mut self.schedule.generators;
        let kept = generators.partition_point(|generator| generator.choice as usize <= choice);
        let Some(oldest) = generators.drain(kept..).next() else { return };
        let lost = self.schedule.unfinished[oldest.position as usize..].iter().map(|table| table.id);
        let lost: rustc_hash::FxHashSet<TableId> = lost.collect();
        self.pop_tables(&oldest, false);
        self.free_abolished(|id| !lost.contains(&id));
    }
}
