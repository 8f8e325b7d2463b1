//! Where an exception was raised, in terms of the user's clauses.
//!
//! Last calls leave no frame, so the machine also remembers the latest call that the user's code made.

use std::sync::Arc;

use super::Machine;
use crate::compile::Service;
use crate::database::{Address, Clause, Definition, ModuleKind, PredId};
use crate::term::{Atom, AtomMarks, Cell, Error, Fault, Functor, Record, View};

/// How many frames are searched for the user's, and how many of those a memory error keeps.
const SEARCHED_FRAMES: usize = 2000;
const KEPT_FRAMES: usize = 64;
/// How much of the goal is kept.
const KEPT_SUBTERMS: usize = 60;

/// A goal in a clause.
#[derive(Clone)]
pub struct Location {
    pub pred: PredId,
    pub clause: Arc<Clause>,
    /// The cell of the clause's record that holds the goal, or 0 for the head.
    pub goal: usize,
}

#[derive(Default, Clone)]
pub struct Incident {
    /// The user's goal that raised the error, or that called the library that did.
    pub location: Option<Location>,
    /// The goal that raised the error, as it was then, with `...` for the far parts of a large one.
    pub goal: Option<Record>,
    /// For a memory error, the user's calls that were waiting, innermost first.
    pub backtrace: Vec<Location>,
    /// For a memory error, the predicates that left the newest choice points.
    pub choosers: Vec<PredId>,
    /// Set by whoever throws a ball again, so that the next exception leaves this as it is.
    pub keep: bool,
}

impl Incident {
    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        let clauses = self.location.iter().chain(&self.backtrace).map(|location| &location.clause.term);
        clauses.chain(&self.goal).for_each(|record| marks.mark_cells(record.cells()));
    }
}

impl Machine {
    /// Fills in the incident for an error that is being raised, and gives the built-in that raised it, if one did.
    pub(super) fn note_incident(&mut self, error: &Error) -> Option<Functor> {
        if std::mem::take(&mut self.incident.keep) || matches!(error.fault(), Fault::Stop(_)) {
            return None;
        }
        let goal = self.running_goal();
        let backtrace = if error.is_memory() { self.user_frames().take(KEPT_FRAMES).collect() } else { Vec::new() };
        let newest = self.stacks.choices.iter().rev().take(if error.is_memory() { KEPT_FRAMES } else { 0 });
        let choosers = newest.filter_map(|it| Some(self.user_location(Address(it.alternative.0 + 1))?.pred)).collect();
        let abridged = goal.map(|goal| self.abridge(goal, &mut { KEPT_SUBTERMS }));
        self.incident = Incident {
            location: self.blame(),
            goal: abridged.and_then(|goal| Record::new(&mut self.heap, goal).ok()),
            backtrace,
            choosers,
            keep: false,
        };
        let functor = self.heap.functor(goal?).filter(|it| !self.heap.name(it.name()).starts_with('$'))?;
        self.db.find(Atom::SYSTEM, functor).and(Some(functor))
    }

    /// Keeps the calls made so far from being blamed for a later error.
    pub fn forget_calls(&mut self) {
        self.calls.sites = Default::default();
    }

    /// The user's goal that called the running built-in, or the library that it is in.
    pub fn blame(&self) -> Option<Location> {
        if let Some(inlined) = self.user_location(self.pc) {
            return Some(inlined);
        }
        if let Some(mut stepped) = self.stepper.and_then(|_| (self.stepped_goals)(self, 1)) {
            return stepped.pop();
        }
        // The latest call may have succeeded long ago. It is believed if it is the call that went wrong, if it went into
        // a library predicate that runs no goals, or if it went into the library and no frame is waiting for that.
        let (latest, is_inlined) = (self.calls.sites[1], self.is_in_shape(self.pc));
        let is_current = self.callee_at(latest).is_some_and(|name| {
            let target = &self.db[self.db.link_of(name).target];
            let in_prolog = target.definition() == Definition::Static && target.meta().is_none();
            let is_in_library = in_prolog && self.is_library(name) && self.is_library_call();
            !is_inlined && (name == self.calls.callee || is_in_library)
        });
        let mut waiting = self.stacks.continuations().take(SEARCHED_FRAMES).map(|(_, at)| at);
        let waiting = waiting.find(|&at| self.user_location(at).is_some());
        let calls_library = |at| self.callee_at(at).is_some_and(|name| self.is_library(name));
        match waiting {
            Some(at) if !is_current && calls_library(at) => self.user_location(at),
            None if !is_current && !calls_library(latest) && (is_inlined || self.is_library(self.calls.callee)) => None,
            _ => self.user_location(latest),
        }
    }

    /// Whether the error comes from a goal in the library's own code.
    fn is_library_call(&self) -> bool {
        let latest = self.calls.sites[0];
        self.db.code.site_before(self.pc).is_some()
            || self.callee_at(latest) == Some(self.calls.callee) && !self.is_in_shape(latest)
    }

    /// Whether some code is that of a goal which the user handed to findall/3 or its like.
    fn is_in_shape(&self, after: Address) -> bool {
        self.db.code.site_before(after).is_some_and(|(unit, _)| self.db[unit.pred].module == Atom::SHAPES)
    }

    fn is_library(&self, name: PredId) -> bool {
        self.db.module_kind(self.db[self.db.link_of(name).target].module) != ModuleKind::User
    }

    fn callee_at(&self, after: Address) -> Option<PredId> {
        self.db.code.instrs.get(after.index().checked_sub(1)?)?.callee()
    }

    fn user_location(&self, after: Address) -> Option<Location> {
        let (unit, site) = self.db.code.site_before(after)?;
        let clause = unit.clauses.get(site.clause as usize)?;
        (self.db.module_kind(self.db[unit.pred].module) == ModuleKind::User).then(|| Location {
            pred: unit.pred,
            clause: clause.clone(),
            goal: site.goal as usize,
        })
    }

    /// The user's goals that are waiting for a call to succeed, innermost first.
    pub fn user_frames(&self) -> impl Iterator<Item = Location> {
        let stepped = self.stepper.and_then(|_| (self.stepped_goals)(self, KEPT_FRAMES)).unwrap_or_default();
        let compiled = self.stacks.continuations().take(SEARCHED_FRAMES).filter_map(|(_, at)| self.user_location(at));
        stepped.into_iter().chain(compiled)
    }

    /// The goal that is being run, if its arguments are still at hand.
    fn running_goal(&mut self) -> Option<Cell> {
        if let Some((unit, site)) = self.db.code.site_before(self.pc) {
            let operands = site.operands.as_ref()?;
            let instance = unit.clauses.get(site.clause as usize)?.instantiate(&mut self.heap);
            for &(variable, reg) in operands {
                self.heap.cells[instance.start + variable as usize] = self.regs[reg];
            }
            return Some(self.heap.cells[instance.start + site.goal as usize]);
        }
        let entering = [Service::Native, Service::Link].map(|service| Address(Address::of(service).0 + 1));
        entering.contains(&self.pc).then(|| self.goal_in_registers(self.calls.callee))
    }

    /// A copy of the first subterms of a term, with the same variables. The budget bounds the recursion.
    fn abridge(&mut self, term: Cell, budget: &mut usize) -> Cell {
        match self.heap.view(term) {
            View::Compound(functor, args) if args.len() < *budget => {
                let mut args = args.to_vec();
                *budget -= args.len().max(1);
                args.iter_mut().for_each(|arg| *arg = self.abridge(*arg, budget));
                self.heap.compound(functor.name(), &args)
            }
            View::Compound(..) => self.heap.atom("..."),
            View::String | View::BigInt if self.heap.blob_cells(self.heap.deref(term)).len() > 32 => {
                self.heap.atom("...")
            }
            _ => term,
        }
    }
}
