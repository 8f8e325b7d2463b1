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

use std::sync::Arc;

use hashbrown::HashTable;

use super::Tables;
use super::codec::Codec;
use super::continuation::Reach;
use super::modes::{self, Combined, Mode};
use super::store::{hash, same};
use super::table::{Table, TableId};
use crate::database::PredId;
use crate::machine::{Flow, Machine, Mark};
use crate::term::{Atom, Attributes, Cell, Error, Result};

/// A table's delimiter is `[ANSWER, Values, _]`, with the values of its call's variables as the arguments of one term.
const ANSWER: Cell = Cell::TRUE;
/// The same, for values that have already been combined with the answer that they replace.
const COMBINED: Cell = Cell::FALSE;

/// A retry is `[GENERATE, _, Values]`, `[FEED, Consumer, Continuation]`, or `[Table, Answer, Values]` for a reader.
const GENERATE: Cell = Cell::TRUE;
const FEED: Cell = Cell::FALSE;

/// A table with no more answers than this is searched without an index.
const FEW_ANSWERS: usize = 8;
/// What an answer takes in the index of an unfinished table.
const INDEX_BYTES: usize = 8;

/// The table that a retry is giving the answers of.
pub fn table_read_by(mark: &[Cell]) -> Option<TableId> {
    mark[0].as_int().map(|id| TableId(id as u32))
}

/// A table that is not complete. It is known by its position on the stack of them.
struct Unfinished {
    id: TableId,
    modes: Option<Arc<[(usize, Mode)]>>,
    /// The position of the table whose clause first called it.
    caller: u32,
    /// The numbers of its answers, by those values that have no mode.
    index: HashTable<u32>,
    /// No consumer has seen this answer or a later one.
    unseen: u32,
    /// The consumers that have seen every answer.
    idle: Queue,
}

/// A generator whose choice point is still there.
struct Generator {
    position: u32,
    /// The oldest table that has been waited for since it began, or its own.
    oldest: u32,
    /// The table that the code which is running works for: its own, or the owner of the consumer that it is feeding.
    owner: u32,
    /// The number of its choice point, and how many consumers there were before it.
    choice: u32,
    consumers: u32,
    /// The consumers that may have answers to see.
    ready: Queue,
}

struct Consumer {
    table: u32,
    owner: u32,
    /// The next answer for it to see.
    answer: u32,
    /// The consumer after it in its queue.
    next: u32,
    /// Its own values, the first two cells of its owner's delimiter, and its steps: as a record, or as a stored row.
    continuation: Box<[Cell]>,
    is_stored: bool,
}

/// The first and the last of a chain of consumers. First in is first out, which suits shortest paths.
#[derive(Default)]
struct Queue(Option<(u32, u32)>);

impl Queue {
    #[inline]
    fn of(consumer: usize) -> Queue {
        Queue(Some((consumer as u32, consumer as u32)))
    }

    #[inline]
    fn append(&mut self, other: Queue, consumers: &mut [Consumer]) {
        match (&mut self.0, other.0) {
            (Some((_, last)), Some((first, new_last))) => {
                consumers[*last as usize].next = first;
                *last = new_last;
            }
            (None, _) => *self = other,
            (_, None) => {}
        }
    }

    #[inline]
    fn pop(&mut self, consumers: &[Consumer]) -> Option<usize> {
        let (first, last) = self.0?;
        self.0 = (first != last).then(|| (consumers[first as usize].next, last));
        Some(first as usize)
    }
}

/// Three stacks. What has been pushed since a generator began is popped when it completes or is abandoned.
#[derive(Default)]
pub struct Schedule {
    unfinished: Vec<Unfinished>,
    generators: Vec<Generator>,
    consumers: Vec<Consumer>,
    /// The memory of continuations and of indexes.
    held: usize,
    /// The number of the complete table that was last read, and the stamp of that answer.
    pub latest: (usize, Cell),
}

impl Schedule {
    #[inline]
    pub fn bytes(&self) -> usize {
        let stacks = size_of_val(self.unfinished.as_slice()) + size_of_val(self.generators.as_slice());
        stacks + size_of_val(self.consumers.as_slice()) + self.held
    }

    pub fn cells(&self) -> impl Iterator<Item = &[Cell]> {
        self.consumers.iter().map(|consumer| &*consumer.continuation)
    }

    /// The continuations that are rows of stored terms.
    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.consumers.iter().filter(|consumer| consumer.is_stored).map(|consumer| &*consumer.continuation)
    }

    /// The table that the running code works for.
    pub fn owner(&self) -> Option<TableId> {
        self.generators.last().map(|generator| self.unfinished[generator.owner as usize].id)
    }

    /// Each pair of an unfinished table and one that it has called.
    pub fn calls(&self) -> impl Iterator<Item = (TableId, TableId)> {
        let id = |position: u32| self.unfinished[position as usize].id;
        let first_calls = self.unfinished.iter().skip(1).map(move |table| (id(table.caller), table.id));
        first_calls.chain(self.consumers.iter().map(move |consumer| (id(consumer.owner), id(consumer.table))))
    }
}

impl Unfinished {
    /// The answer whose first values are those of a row.
    #[inline]
    fn find(&self, table: &Table, row: &[Cell]) -> Option<usize> {
        if self.index.is_empty() {
            // An answer comes after those that it has superseded.
            return (0..table.len()).rfind(|&answer| same(table.answer(answer), row));
        }
        self.index.find(hash(row), |&answer| same(table.answer(answer as usize), row)).map(|&answer| answer as usize)
    }

    /// Files the table's last answer, by so many values, in place of any that it supersedes.
    #[inline]
    fn index_last(&mut self, table: &Table, values: usize) {
        if table.len() > FEW_ANSWERS {
            let key = |answer: &u32| &table.answer(*answer as usize)[..values];
            for answer in if self.index.is_empty() { 0 } else { table.len() as u32 - 1 }..table.len() as u32 {
                let own = key(&answer);
                self.index.entry(hash(own), |other| same(key(other), own), |other| hash(key(other))).insert(answer);
            }
        }
    }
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
    fn read(&mut self, m: &mut Machine, id: TableId, answer: usize, values: Cell) -> Result<Flow> {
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
        let Some(generator) = self.schedule.generators.last_mut() else { return Ok(Flow::Fail) };
        let own = &mut self.schedule.unfinished[generator.owner as usize];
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
        self.space.push_answer(id, &self.row);
        let before = own.index.len();
        own.index_last(&self.space[id], indexed);
        self.schedule.held += (own.index.len() - before) * INDEX_BYTES;
        generator.ready.append(std::mem::take(&mut own.idle), &mut self.schedule.consumers);
        // A call with no variables needs no second proof.
        Ok(if self.row.is_empty() { m.cut_and_fail(generator.choice as usize + 1) } else { Flow::Fail })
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
        let consumer = &mut self.schedule.consumers[number];
        let own = &mut self.schedule.unfinished[consumer.table as usize];
        let table = &self.space[own.id];
        let Some(answer) = table.next_answer(consumer.answer as usize) else {
            own.idle.append(Queue::of(number), &mut self.schedule.consumers);
            return Ok(Flow::Fail);
        };
        consumer.answer = answer as u32 + 1;
        own.unseen = own.unseen.max(consumer.answer);
        m.push_retry([FEED, Cell::count(number), continuation]);
        let [values, kind, own_values, steps] = std::array::from_fn(|n| m.heap.cells[continuation.index() + 1 + n]);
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
