//! Linking a name to its definition when it is first called: loading the library, and compiling.

use std::sync::Arc;

use super::{Machine, ScanMode, Unknown};
use crate::compile::tree::{Goal, Simple};
use crate::compile::{self, Compiled, Indexing, Linker, NativeId, Owner, Service};
use crate::database::{Address, Clause, Definition, Entries, ModuleKind, OwnCode, PredId, Row};
use crate::term::{Atom, Cell, Error, Functor, Heap, Result};

/// A predicate with more clauses than this is always scanned, which keeps no code for facts and can index any argument.
const MAX_COMPILED_CLAUSES: usize = 512;
/// Compiling a clause takes about as long as scanning this many.
const SCANS_PER_CLAUSE: usize = 64;

/// After so many, a predicate's asserted rules are interpreted the first time, though an error then names no clause.
const FIRST_RUNS: usize = 100;

const SCANNED: Entries = [Address::of(Service::Scan); 8];
/// The most arguments that library(yall) takes in a call of `>>`.
const LAMBDA_ARGUMENTS: usize = 9;

impl Linker for Machine {
    fn checks_occurs(&self) -> bool {
        self.occurs_check()
    }

    fn is_interpreted(&self, goal: Functor) -> bool {
        self.hooks.interpret_after.is_some_and(|(name, _)| goal == Functor::new(name, 0))
    }
    fn predicate(&mut self, module: Atom, functor: Functor) -> PredId {
        self.db.intern_predicate(module, functor)
    }

    fn native(&mut self, functor: Functor) -> Option<NativeId> {
        let pred = self.resolve(Atom::SYSTEM, functor).ok()??;
        if let Definition::Native(native) = self.db[pred].definition() { Some(native) } else { None }
    }

    fn assume_builtin(&mut self, module: Atom, functor: Functor) -> bool {
        self.db.assume_builtin(functor);
        matches!(self.resolve(module, functor), Ok(Some(pred)) if self.owner(self.db[pred].module) == Owner::System)
    }

    fn unfold(&mut self, module: Atom, functor: Functor, call: &Simple, record: &[Cell]) -> Option<Goal> {
        (self.hooks.unfold)(self, module, functor, call, record)
    }

    fn name(&self, atom: Atom) -> &str {
        self.heap.name(atom)
    }

    fn owner(&self, module: Atom) -> Owner {
        match self.db.module_kind(module) {
            ModuleKind::User => Owner::User,
            ModuleKind::Library | ModuleKind::Sealed => Owner::Library,
            ModuleKind::System => Owner::System,
        }
    }
}

impl Machine {
    /// The predicate that a goal in a module would run. It is loaded from the library if need be.
    #[inline]
    pub fn resolve(&mut self, module: Atom, functor: Functor) -> Result<Option<PredId>> {
        self.db.visible(module, functor).map_or_else(|| self.autoload(module, functor), |pred| Ok(Some(pred)))
    }

    #[inline(never)]
    fn autoload(&mut self, module: Atom, functor: Functor) -> Result<Option<PredId>> {
        (self.hooks.autoload)(self, functor)?;
        let is_sealed = self.db.module_kind(module) == ModuleKind::Sealed;
        Ok(self.db.visible(module, functor).or_else(|| self.db.visible(Atom::USER, functor).filter(|_| is_sealed)))
    }

    /// Links the name that has just been called, and enters it.
    pub(super) fn link(&mut self) -> Result<()> {
        let name = self.calls.callee;
        let Some(target) = self.resolve(self.db[name].module, self.db[name].functor)? else {
            return self.call_unknown(name);
        };
        if (self.hooks.is_watched)(self, name, target) {
            self.db.set_target(name, target);
            self.hand_over(name);
            self.enter(self.helpers.step);
            return Ok(());
        }
        let entries = match self.db[target].definition() {
            Definition::Native(_) => [Address::of(Service::Native); 8],
            Definition::Service(service) => [Address::of(service); 8],
            _ if self.db[target].tabled => [Address::of(Service::Tabled); 8],
            _ if self.db[target].meta().is_some() => [Address::of(Service::Qualify); 8],
            _ => self.entries_of(target),
        };
        self.db.link(name, target, entries);
        self.calls.forget(&self.db[name]);
        self.enter(name);
        Ok(())
    }

    fn call_unknown(&mut self, name: PredId) -> Result<()> {
        let mut culprit = self.heap.indicator(self.db[name].functor);
        if self.db[name].module != Atom::USER && self.db.module_kind(self.db[name].module) == ModuleKind::User {
            culprit = self.heap.qualified(self.db[name].module, culprit);
        }
        match self.unknown_in(self.db[name].module) {
            Unknown::Fail => self.pc = Address::FAIL,
            Unknown::Warning => self.call_helper(self.helpers.warn_unknown, &[culprit]),
            Unknown::Error => {
                let kind = self.heap.atom("procedure");
                let formal = self.heap.build("existence_error", &[kind, culprit]);
                return Err(Error::ball(self.heap.compound(Atom::ERROR, &[formal, culprit])));
            }
        }
        Ok(())
    }

    /// Where the clauses of a static or dynamic predicate are entered.
    #[inline]
    pub(super) fn entries_of(&mut self, pred: PredId) -> Entries {
        match self.db[pred].code {
            Some((_, entries)) => entries,
            None if self.db[pred].definition() == Definition::Dynamic => SCANNED,
            None => self.compile_predicate(pred).unwrap_or(SCANNED),
        }
    }

    /// Calls a predicate that has no code. A dynamic one that has stayed the same for long is compiled: that code is
    /// a snapshot, so the calls that are in it when a clause is added or erased have the logical update view.
    #[inline(never)]
    pub(super) fn call_stored(&mut self) -> Result<()> {
        let pred = self.db.link_of(self.calls.callee).target;
        let clauses = self.db[pred].clauses();
        if self.db[pred].scans > SCANS_PER_CLAUSE * (clauses.count() + 1) {
            if !clauses.has_deep_index() && self.compile_predicate(pred).is_some() {
                self.db.unlink(self.db[pred].functor);
            }
            self.db[pred].scans = 0;
        }
        self.scan(pred, ScanMode::Call)
    }

    /// A predicate's code and the clauses that it was made from, unless it must be scanned.
    pub fn compile_clauses(&mut self, pred: PredId, with_notes: bool) -> Option<(Compiled, Vec<Arc<Clause>>)> {
        let predicate = &self.db[pred];
        if predicate.clauses().count() > MAX_COMPILED_CLAUSES {
            return None;
        }
        let indexing = if predicate.definition() == Definition::Dynamic { Indexing::Thorough } else { Indexing::Quick };
        let clauses: Vec<Arc<Clause>> = self.db.clauses(pred).map(|(_, clause)| Arc::new(clause.clone())).collect();
        let records: Vec<&[Cell]> = clauses.iter().map(|clause| clause.term.cells()).collect();
        Some((compile::predicate(predicate.module, &records, indexing, with_notes, self)?, clauses))
    }

    #[cold]
    #[inline(never)]
    fn compile_predicate(&mut self, pred: PredId) -> Option<Entries> {
        let (compiled, clauses) = self.compile_clauses(pred, false)?;
        let offsets = compiled.entries;
        let start = self.db.code.install(pred, compiled, clauses);
        let entries = offsets.map(|offset| Address(start.0 + offset));
        self.db[pred].code = Some((start, entries));
        // The code that this replaces is freed only at a poll, and a file's directives may make too few calls for one.
        self.recount_memory();
        self.poll_if_much_was_done();
        Some(entries)
    }

    /// Compiles one stored clause, for `scan` to run.
    #[cold]
    #[inline(never)]
    pub(super) fn compile_clause(&mut self, pred: PredId, row: Row) -> Address {
        let stored = self.db[pred].clauses().row(row);
        let may_pay =
            stored.code == OwnCode::NotKept || stored.clause.source.is_some() || self.db[pred].first_runs < FIRST_RUNS;
        let compiled = may_pay.then(|| Arc::new(stored.clause.clone())).and_then(|clause| {
            Some((compile::scanned_clause(self.db[pred].module, clause.term.cells(), self)?, vec![clause]))
        });
        let start = compiled.map_or(Address::INTERPRETED, |(code, clauses)| self.db.code.install(pred, code, clauses));
        self.db.set_clause_code(pred, row, start);
        start
    }

    /// Adds the caller's module to the meta-arguments that have none, and enters the predicate.
    pub(super) fn qualify(&mut self) {
        let link = self.db.link_of(self.calls.callee);
        let context = self.db.context_for(link.context, link.target);
        if self.is_users(self.calls.callee) && !self.is_users(link.target) {
            self.push_marker(true);
        }
        let functor = self.db[link.target].functor;
        if functor.name() == Atom::SHIFT_RIGHT && functor.arity() <= LAMBDA_ARGUMENTS {
            let args: [Cell; LAMBDA_ARGUMENTS] = std::array::from_fn(|at| self.regs.0[at]);
            if (self.hooks.lambda)(self, context, link.target, &args[..functor.arity()]).is_some() {
                return;
            }
        }
        add_modules(&mut self.heap, self.db[link.target].meta().unwrap_or_default(), context, &mut self.regs.0);
        let entries = self.entries_of(link.target);
        self.enter_at(&entries);
    }
}

/// Adds a module to each argument that a meta_predicate/1 declaration marks, unless it has one.
#[inline]
pub fn add_modules(heap: &mut Heap, specs: &[Cell], module: Atom, args: &mut [Cell]) {
    for (&spec, arg) in specs.iter().zip(args) {
        let is_meta = spec.as_atom().is_none_or(|name| matches!(name, Atom::COLON | Atom::CARET | Atom::DOUBLE_SLASH));
        if is_meta && heap.functor(*arg) != Some(Functor::QUALIFIED) {
            *arg = heap.qualified(module, *arg);
        }
    }
}
