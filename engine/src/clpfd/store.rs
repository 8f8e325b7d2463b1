//! Propagators on the heap, and the loop that runs them until none can narrow a domain.
//!
//! A propagator is `clpfd(State, Kind, Origin, Arguments...)`. It keeps nothing that cannot be told from its variables'
//! domains, or nothing that it needs to be right, because copy_term/2 may give each variable a copy of its own.

use std::collections::VecDeque;

use super::origin;
use super::propagators::{Kind, Priority};
use super::variable::{self, int};
use crate::machine::{Machine, State};
use crate::term::{Atom, Cell, Error, Functor, Heap, Result, Tag};

const STATE: usize = 1;
const KIND: usize = 2;
const ORIGIN: usize = 3;
const ARGUMENTS: usize = 4;

/// `QUEUED` is never trailed: the queues are empty whenever Prolog runs.
const IDLE: Cell = Cell::int(0);
const QUEUED: Cell = Cell::int(1);
const ENTAILED: Cell = Cell::int(2);

/// How much work is done between polls. A cheap propagator's run is one unit.
const SLICE: u64 = 1024;
/// After this much work for one goal, propagation counts as inferences, so that a program's own limit can stop it.
const UNSETTLED: u64 = 1 << 24;

/// The constraints cannot hold, or else the store has an error to raise.
pub struct Failed;

pub type Step<T = ()> = std::result::Result<T, Failed>;

/// A change to a domain. Each implies those after it.
#[derive(Clone, Copy, PartialEq)]
pub enum Event {
    Fixed,
    Bounds,
    Any,
}

impl Event {
    pub const ALL: [Event; 3] = [Event::Fixed, Event::Bounds, Event::Any];
}

/// What a propagator says after a run.
#[derive(PartialEq)]
pub enum Status {
    /// It can narrow nothing more, and is dropped.
    Entailed,
    /// It is run again if it has narrowed anything.
    Waiting,
    /// A second run would find nothing new.
    Stable,
}

impl Status {
    pub fn entailed_if(is_entailed: bool) -> Status {
        if is_entailed { Status::Entailed } else { Status::Waiting }
    }
}

/// The heap index of a propagator.
#[derive(Clone, Copy, PartialEq)]
pub struct Propagator(usize);

impl Propagator {
    pub fn cell(self) -> Cell {
        Cell::pointer(Tag::Struct, self.0)
    }

    /// The heap index of an argument.
    #[inline(always)]
    pub fn place(self, position: usize) -> usize {
        self.0 + ARGUMENTS + position
    }

    #[inline(always)]
    pub fn kind(self, heap: &Heap) -> Kind {
        Kind::numbered(int(heap.cells[self.0 + KIND]) as usize)
    }

    pub fn origin(self, heap: &Heap) -> Cell {
        heap.cells[self.0 + ORIGIN]
    }
}

/// The buffers of a propagation, which are kept only to save allocating them.
#[derive(Default)]
pub struct Work {
    /// The lists of propagators whose variables have been fixed. These run first, and are not queued one by one.
    fixed: Vec<Cell>,
    /// The cheap propagators, and the costly ones.
    queues: [VecDeque<Propagator>; 2],
    pub ends: Vec<Cell>,
}

#[derive(Default)]
struct Spare(Option<Box<Work>>);

impl State for Spare {}

/// The constraints of a machine, while a built-in works on them.
pub struct Store<'m> {
    pub m: &'m mut Machine,
    pub work: Box<Work>,
    /// The goal that is being posted, or `[]`, and its origin once that has been made.
    goal: Cell,
    origin: Cell,
    running: Option<Propagator>,
    /// Whether a domain has changed since the running propagator began.
    changed: bool,
    effort: u64,
    error: Option<Error>,
}

impl Store<'_> {
    /// Does something to the constraints on behalf of a goal, and propagates that.
    #[inline]
    pub fn update(m: &mut Machine, goal: Cell, action: impl FnOnce(&mut Store) -> Step) -> Result<bool> {
        let work = m.state::<Spare>().0.take().unwrap_or_default();
        let mut store =
            Store { m, work, goal, origin: Cell::NIL, running: None, changed: false, effort: 0, error: None };
        let holds = action(&mut store).and_then(|()| store.propagate()).is_ok();
        if !holds {
            store.give_up();
        }
        store.m.state::<Spare>().0 = Some(store.work);
        store.error.map_or(Ok(holds), Err)
    }

    fn give_up(&mut self) {
        self.work.fixed.clear();
        for Propagator(at) in self.work.queues.iter_mut().flat_map(|queue| queue.drain(..)).chain(self.running) {
            if self.m.heap.cells[at + STATE] == QUEUED {
                self.m.heap.cells[at + STATE] = IDLE;
            }
        }
        let has_culprit = self.error.is_none() && (self.running.is_some() || self.goal != Cell::NIL);
        if has_culprit && super::explain::is_explaining(self.m) {
            let origin = self.origin();
            self.error = super::explain::note_conflict(self.m, origin).err();
        }
    }

    #[cold]
    pub fn raise<T>(&mut self, error: Error) -> Step<T> {
        self.error = Some(error);
        Err(Failed)
    }

    /// Fails unless a condition holds.
    #[inline]
    pub fn require(&self, holds: bool) -> Step {
        if holds { Ok(()) } else { Err(Failed) }
    }

    /// The value of something that may have raised an error.
    #[inline]
    pub fn check<T>(&mut self, result: Result<T>) -> Step<T> {
        result.or_else(|error| self.raise(error))
    }

    /// Counts some work, and now and then looks at the limits.
    #[inline(always)]
    pub fn spend(&mut self, effort: u64) -> Step {
        let before = self.effort;
        self.effort += effort;
        if before / SLICE == self.effort / SLICE { Ok(()) } else { self.poll() }
    }

    #[cold]
    fn poll(&mut self) -> Step {
        if self.effort > UNSETTLED {
            self.m.add_inferences(SLICE as i64);
        }
        let result = self.m.heap.afford(0).and_then(|()| self.m.poll());
        self.check(result)
    }

    /// Whether domains are being narrowed by a propagator, and not by the goal itself.
    pub fn is_propagating(&self) -> bool {
        self.running.is_some()
    }

    /// The origin of the propagators that are made now.
    fn origin(&mut self) -> Cell {
        if let Some(running) = self.running {
            return running.origin(&self.m.heap);
        }
        if self.origin == Cell::NIL {
            self.origin = origin::new(self.m, self.goal);
        }
        self.origin
    }

    /// Makes a propagator that nothing wakes yet.
    pub fn create(&mut self, kind: Kind, args: &[Cell]) -> Step<Propagator> {
        if args.len() + ARGUMENTS > Functor::MAX_ARITY {
            return self.raise(Error::memory());
        }
        self.spend(1 + args.len() as u64 / 8)?;
        let origin = self.origin();
        let (at, cells) = self.m.heap.allocate(ARGUMENTS + args.len());
        let header = Functor::new(Atom::CLPFD, cells.len() - 1).header();
        cells[..ARGUMENTS].copy_from_slice(&[header, IDLE, Cell::count(kind as usize), origin]);
        cells[ARGUMENTS..].copy_from_slice(args);
        Ok(Propagator(at))
    }

    /// Makes a propagator that an event of any variable among its arguments wakes, and has it run.
    pub fn post(&mut self, kind: Kind, event: Event, args: &[Cell]) -> Step {
        let propagator = self.create(kind, args)?;
        for &arg in args.iter().filter(|arg| arg.is_var()) {
            self.subscribe(arg, event, propagator.cell())?;
        }
        self.schedule(propagator);
        Ok(())
    }

    /// A propagator's argument, which is not dereferenced.
    #[inline(always)]
    pub fn arg(&self, propagator: Propagator, position: usize) -> Cell {
        self.m.heap.cells[propagator.place(position)]
    }

    /// Its first arguments, dereferenced.
    #[inline(always)]
    pub fn args<const N: usize>(&self, propagator: Propagator) -> [Cell; N] {
        std::array::from_fn(|position| self.m.heap.deref(self.arg(propagator, position)))
    }

    #[inline(always)]
    pub fn arity(&self, propagator: Propagator) -> usize {
        Functor::from_header(self.m.heap.cells[propagator.0]).arity() + 1 - ARGUMENTS
    }

    /// Its arguments from a position on, dereferenced.
    pub fn args_from(&self, propagator: Propagator, position: usize) -> Vec<Cell> {
        (position..self.arity(propagator)).map(|position| self.m.heap.deref(self.arg(propagator, position))).collect()
    }

    pub fn live_subscribers(&self, record: usize, event: Event) -> Vec<Propagator> {
        let all = self.m.heap.elements(variable::subscribers(&self.m.heap, record, event));
        all.map(|cell| Propagator(cell.index())).filter(|&it| self.is_live(it)).collect()
    }

    pub fn is_live(&self, propagator: Propagator) -> bool {
        self.m.heap.cells[propagator.0 + STATE] != ENTAILED
    }

    pub fn drop_entailed(&mut self, Propagator(at): Propagator) {
        self.m.heap.cells[at + STATE] = IDLE;
        self.m.assign(at + STATE, ENTAILED);
    }

    /// Does something in the name of a propagator that is not running.
    pub fn acting_for(&mut self, propagator: Propagator, action: impl FnOnce(&mut Self) -> Step) -> Step {
        let outer = self.running.replace(propagator);
        let result = action(self);
        // After a failure the propagator is to blame, and the one that was running must be let go of here.
        match (&result, outer) {
            (Ok(()), _) => self.running = outer,
            (Err(_), Some(outer)) => self.work.queues[0].push_back(outer),
            (Err(_), None) => {}
        }
        result
    }

    #[inline(always)]
    pub fn schedule(&mut self, propagator: Propagator) {
        let state = &mut self.m.heap.cells[propagator.0 + STATE];
        if *state == IDLE {
            *state = QUEUED;
            let is_costly = propagator.kind(&self.m.heap).priority() == Priority::Costly;
            self.work.queues[usize::from(is_costly)].push_back(propagator);
        }
    }

    /// Schedules the propagators of a variable's record that wait for an event.
    #[inline]
    pub fn wake(&mut self, record: usize, event: Event) {
        self.changed = true;
        if event == Event::Fixed {
            self.work.fixed.push(variable::subscribers(&self.m.heap, record, Event::Fixed));
        }
        if event != Event::Any {
            self.schedule_all(variable::subscribers(&self.m.heap, record, Event::Bounds));
        }
        self.schedule_all(variable::subscribers(&self.m.heap, record, Event::Any));
    }

    #[inline(always)]
    fn schedule_all(&mut self, mut list: Cell) {
        while let Some(propagator) = self.take_first(&mut list) {
            self.schedule(propagator);
        }
    }

    #[inline(always)]
    fn take_first(&self, list: &mut Cell) -> Option<Propagator> {
        if *list == Cell::NIL {
            return None;
        }
        let pair = &self.m.heap.cells[list.index()..list.index() + 2];
        *list = pair[1];
        Some(Propagator(pair[0].index()))
    }

    /// Runs propagators until all are at rest.
    pub fn propagate(&mut self) -> Step {
        loop {
            while let Some(mut list) = self.work.fixed.pop() {
                while let Some(propagator) = self.take_first(&mut list) {
                    if self.is_live(propagator) && self.run(propagator)? == Status::Entailed {
                        self.drop_entailed(propagator);
                    }
                }
            }
            let [cheap, costly] = &mut self.work.queues;
            let Some(propagator) = cheap.pop_front().or_else(|| costly.pop_front()) else {
                self.running = None;
                return Ok(());
            };
            if !self.is_live(propagator) {
                continue;
            }
            // It stays marked as queued while it runs, so that its own narrowing does not schedule it.
            self.changed = false;
            let status = self.run(propagator)?;
            if status == Status::Entailed {
                self.drop_entailed(propagator);
            } else {
                self.m.heap.cells[propagator.0 + STATE] = IDLE;
                if self.changed && status == Status::Waiting {
                    self.schedule(propagator);
                }
            }
            self.spend(1)?;
        }
    }

    #[inline(always)]
    fn run(&mut self, propagator: Propagator) -> Step<Status> {
        self.running = Some(propagator);
        propagator.kind(&self.m.heap).run(self, propagator)
    }
}
