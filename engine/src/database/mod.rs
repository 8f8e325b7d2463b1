//! The database: modules, predicates, their clauses and their code.
//!
//! A call names a predicate as its own module sees it. That name is linked to a definition when it is first called,
//! and whatever could change the answer unlinks it again, so redefinition needs no recompiling of callers.

mod chain;
mod clause;
mod clauses;
mod code;
mod gaps;
mod guards;
mod index;
mod pattern;

use rustc_hash::{FxHashMap, FxHashSet};

pub use crate::compile::PredId;
use crate::compile::{NativeId, Service};
use crate::term::{Atom, AtomMarks, Cell, Functor};
pub use chain::{Place, Row};
pub use clause::{Clause, GoalRef, Source};
pub use clauses::{Clauses, Cursor, OwnCode, Reader};
pub use code::{Address, Code};

/// The least number of unused entries that is worth freeing. With fewer, entries stay in the order of their making.
const UNUSED_NAMES: usize = 1024;

/// Whose code a module holds.
#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
pub enum ModuleKind {
    /// A program's. It sees its own predicates, then those of `user`, then those of `system`.
    #[default]
    User,
    /// A library's. It never sees `user`, so nothing that a program defines can change it.
    Library,
    /// Built-ins that are written in Prolog: like a library, but its goals count no inferences.
    System,
    /// A host's, which programs can neither find, read nor change. It sees the library before `user`.
    Sealed,
}

impl ModuleKind {
    /// Whether it holds a program's clauses, and not the engine's own.
    pub fn is_program(self) -> bool {
        matches!(self, ModuleKind::User | ModuleKind::Sealed)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Definition {
    /// The module only mentions the name.
    None,
    Static,
    Dynamic,
    /// A built-in that is written in Rust.
    Native(NativeId),
    /// A built-in that the machine runs itself.
    Service(Service),
    /// Another name for a predicate of another module.
    Imported(PredId),
}

pub struct Predicate {
    pub module: Atom,
    pub functor: Functor,
    definition: Definition,
    /// The arguments of its meta_predicate/1 declaration: integers and atoms.
    meta: Option<Box<[Cell]>>,
    clauses: Clauses,
    /// Its code, if it has been compiled since it last changed: where that starts, and its entries.
    pub code: Option<(Address, Entries)>,
    /// How often a call has tried one of its stored clauses since it last changed.
    pub scans: usize,
    /// How many of its clauses have been compiled for their first run.
    pub first_runs: usize,
    /// Whether calling this name through call/N is an inference: not if a built-in does so for its own ends.
    pub counted: bool,
    pub discontiguous: bool,
    pub multifile: bool,
    /// Whether its calls go to `Tabling::call`.
    pub tabled: bool,
    /// The file that defines or declares it. The atom is pinned.
    pub file: Option<Atom>,
}

impl Predicate {
    #[inline]
    pub fn definition(&self) -> Definition {
        self.definition
    }

    pub fn meta(&self) -> Option<&[Cell]> {
        self.meta.as_deref()
    }

    #[inline]
    pub fn clauses(&self) -> &Clauses {
        &self.clauses
    }
}

/// Where a call goes, for each tag that its first argument may have.
pub type Entries = [Address; 8];

const UNLINKED: Entries = [Address::of(Service::Link); 8];

/// What a linked name stands for.
#[derive(Clone, Copy)]
pub struct Link {
    pub target: PredId,
    /// The module that the name belongs to, in which the target's meta-arguments are to be run.
    pub context: Atom,
    pub arity: u32,
}

/// A clause, for as long as it lives.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct ClauseRef {
    pub pred: PredId,
    pub row: Row,
    pub birth: u64,
}

#[derive(Default)]
pub struct Database {
    predicates: Vec<Predicate>,
    by_name: FxHashMap<(Atom, Functor), PredId>,
    /// The entries that have been freed, and can be given to other names.
    vacant: Vec<PredId>,
    kinds: FxHashMap<Atom, ModuleKind>,
    /// The module that another sees before `user`, as a unit of tests sees the one that it is in. Both are pinned.
    outer: FxHashMap<Atom, Atom>,
    /// By predicate. This is all that a call looks at.
    pub entries: Vec<Entries>,
    pub links: Vec<Link>,
    /// The linked predicates, by name and arity.
    linked: FxHashMap<Functor, Vec<PredId>>,
    /// The built-ins that have been inlined although a program could redefine them.
    assumed: FxHashSet<Functor>,
    pub code: Code,
    generation: u64,
    clause_bytes: usize,
}

impl std::ops::Index<PredId> for Database {
    type Output = Predicate;

    #[inline]
    fn index(&self, pred: PredId) -> &Predicate {
        &self.predicates[pred.0 as usize]
    }
}

impl std::ops::IndexMut<PredId> for Database {
    #[inline]
    fn index_mut(&mut self, pred: PredId) -> &mut Predicate {
        &mut self.predicates[pred.0 as usize]
    }
}

/// Names.
impl Database {
    pub fn module_kind(&self, module: Atom) -> ModuleKind {
        match module {
            Atom::USER => ModuleKind::User,
            Atom::SYSTEM => ModuleKind::System,
            _ => self.kinds.get(&module).copied().unwrap_or_default(),
        }
    }

    pub fn set_module_kind(&mut self, module: Atom, kind: ModuleKind) {
        self.kinds.insert(module, kind);
        let own = self.predicates.iter_mut().filter(|predicate| predicate.module == module);
        own.for_each(|predicate| predicate.counted = kind != ModuleKind::System);
    }

    /// Whether any module is sealed, in which case no program may change what the library does.
    pub fn has_sealed(&self) -> bool {
        self.kinds.values().any(|&kind| kind == ModuleKind::Sealed)
    }

    /// The module that a call gives its meta-arguments. A sealed one keeps its name from the program.
    #[inline]
    pub fn context_for(&self, caller: Atom, target: PredId) -> Atom {
        let is_kept = caller != Atom::USER
            && self.module_kind(caller) == ModuleKind::Sealed
            && self.module_kind(self[target].module) == ModuleKind::User;
        if is_kept { Atom::USER } else { caller }
    }

    pub fn outer_module(&self, module: Atom) -> Option<Atom> {
        self.outer.get(&module).copied()
    }

    pub fn set_outer_module(&mut self, module: Atom, outer: Atom) {
        self.outer.insert(module, outer);
    }

    /// Moves every predicate of a module to a new one, which leaves the old name free.
    pub fn rename_module(&mut self, old: Atom, new: Atom) {
        let kind = self.kinds.remove(&old).unwrap_or_default();
        self.kinds.insert(new, kind);
        let moved: Vec<PredId> = self.predicates().filter(|(_, it)| it.module == old).map(|(pred, _)| pred).collect();
        for pred in moved {
            self.by_name.remove(&(old, self[pred].functor));
            self.by_name.insert((new, self[pred].functor), pred);
            (self[pred].module, self.links[pred.0 as usize].context) = (new, new);
            self.invalidate(pred);
        }
    }

    /// A module's own entry for a name, if it has one.
    #[inline]
    pub fn find(&self, module: Atom, functor: Functor) -> Option<PredId> {
        self.by_name.get(&(module, functor)).copied()
    }

    /// A module's own entry for a name, which is made, with no definition, if need be.
    #[inline]
    pub fn intern_predicate(&mut self, module: Atom, functor: Functor) -> PredId {
        self.find(module, functor).unwrap_or_else(|| self.create(module, functor))
    }

    #[cold]
    fn create(&mut self, module: Atom, functor: Functor) -> PredId {
        let pred = self.vacant.pop().unwrap_or(PredId(self.predicates.len() as u32));
        self.put_entry(pred, module, functor);
        self.by_name.insert((module, functor), pred);
        pred
    }

    /// Makes or replaces an entry.
    fn put_entry(&mut self, pred: PredId, module: Atom, functor: Functor) {
        fn put<T>(table: &mut Vec<T>, pred: PredId, item: T) {
            match table.get_mut(pred.0 as usize) {
                Some(place) => *place = item,
                None => table.push(item),
            }
        }
        let predicate = Predicate {
            module,
            functor,
            definition: Definition::None,
            meta: None,
            clauses: Clauses::default(),
            code: None,
            scans: 0,
            first_runs: 0,
            counted: self.module_kind(module) != ModuleKind::System,
            discontiguous: false,
            multifile: false,
            tabled: false,
            file: None,
        };
        put(&mut self.predicates, pred, predicate);
        put(&mut self.entries, pred, UNLINKED);
        put(&mut self.links, pred, Link { target: pred, context: module, arity: functor.arity() as u32 });
    }

    /// Frees the entries in the program's modules that say nothing, and that no code, link or import leads to.
    pub fn free_names(&mut self, in_use: impl Iterator<Item = PredId>, mut freed: impl FnMut(&Predicate)) {
        let is_blank = |(pred, it): (PredId, &Predicate)| {
            let is_declared = it.meta.is_some() || it.file.is_some() || it.discontiguous || it.multifile || it.tabled;
            (it.definition, it.clauses.count(), self.link_of(pred).target) == (Definition::None, 0, pred)
                && !is_declared
                && !it.clauses.has_lingering()
                && self.module_kind(it.module) == ModuleKind::User
        };
        let mut is_unused: Vec<bool> = self.predicates().map(is_blank).collect();
        if is_unused.iter().filter(|&&it| it).count() < UNUSED_NAMES {
            return;
        }
        let led_to = self.predicates().filter_map(|(pred, it)| match it.definition {
            Definition::Imported(from) => Some(from),
            _ => Some(self.link_of(pred).target).filter(|&target| target != pred),
        });
        in_use.chain(led_to).chain(self.code.predicates()).for_each(|pred| is_unused[pred.0 as usize] = false);
        for (pred, _) in (0..).map(PredId).zip(is_unused).filter(|it| it.1) {
            freed(&self[pred]);
            self.by_name.remove(&(self[pred].module, self[pred].functor));
            self.clause_bytes -= self[pred].clauses.index_bytes();
            self.put_entry(pred, Atom::SYSTEM, Functor::new(Atom::NIL, 0));
            self.vacant.push(pred);
        }
    }

    /// Every entry of every module, in the order in which they were first mentioned.
    pub fn predicates(&self) -> impl Iterator<Item = (PredId, &Predicate)> {
        (0..).map(PredId).zip(&self.predicates)
    }

    /// The definition that a name has in a module, among those loaded. `Machine::resolve` also loads the library.
    #[inline]
    pub fn visible(&self, module: Atom, functor: Functor) -> Option<PredId> {
        let defined_in = |module| self.definer(self.find(module, functor)?);
        let own = self.find(module, functor);
        // An import from a library that is not loaded yet has no definition, but it still hides that of `user`.
        let is_open = || own.is_none_or(|own| self[own].definition == Definition::None);
        let inherited =
            || self.outer.get(&module).and_then(|&outer| defined_in(outer)).or_else(|| defined_in(Atom::USER));
        own.and_then(|own| self.definer(own))
            .or_else(|| (self.module_kind(module) == ModuleKind::User && is_open()).then(inherited)?)
            .or_else(|| defined_in(Atom::SYSTEM))
    }

    /// Follows imports to the predicate that has the definition.
    #[inline]
    fn definer(&self, mut pred: PredId) -> Option<PredId> {
        // Modules that import a name from each other, and never define it, go round in a circle.
        for _ in 0..64 {
            match self[pred].definition {
                Definition::None => return None,
                Definition::Imported(from) => pred = from,
                _ => return Some(pred),
            }
        }
        None
    }
}

/// Definitions and links.
impl Database {
    /// Changes what kind of predicate this is. Its clauses stay.
    pub fn define(&mut self, pred: PredId, definition: Definition) {
        self[pred].definition = definition;
        self.invalidate(pred);
        if self[pred].counted && self.assumed.remove(&self.predicates[pred.0 as usize].functor) {
            self.drop_all_code();
        }
    }

    /// Has every predicate compiled again when it is next called.
    pub fn drop_all_code(&mut self) {
        for pred in (0..self.predicates.len() as u32).map(PredId) {
            self.invalidate(pred);
            self.predicates[pred.0 as usize].clauses.take_code().for_each(|start| self.code.retire(start));
        }
    }

    /// Has all code dropped if a program defines this name.
    pub fn assume_builtin(&mut self, functor: Functor) {
        self.assumed.insert(functor);
    }

    pub fn set_meta(&mut self, pred: PredId, meta: Option<Box<[Cell]>>) {
        self[pred].meta = meta;
        self.invalidate(pred);
    }

    /// Drops a predicate's code, and unlinks every name that might lead to it.
    fn invalidate(&mut self, pred: PredId) {
        if let Some((start, _)) = self[pred].code.take() {
            self.code.retire(start);
        }
        self.unlink(self[pred].functor);
    }

    /// Has every name of this kind linked again when it is next called.
    pub fn unlink(&mut self, functor: Functor) {
        for name in self.linked.remove(&functor).into_iter().flatten() {
            self.entries[name.0 as usize] = UNLINKED;
        }
    }

    /// Sends calls of `name` to `entries`, which run `target`. An import must have the name and arity of its target.
    pub fn link(&mut self, name: PredId, target: PredId, entries: Entries) {
        self.entries[name.0 as usize] = entries;
        self.set_target(name, target);
        self.linked.entry(self[name].functor).or_default().push(name);
    }

    /// Notes which predicate a name led to when it was last called.
    pub fn set_target(&mut self, name: PredId, target: PredId) {
        self.links[name.0 as usize].target = target;
    }

    #[inline]
    pub fn link_of(&self, name: PredId) -> Link {
        self.links[name.0 as usize]
    }
}

/// Clauses.
impl Database {
    /// No clause was born later than this.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Adds a clause to a static or dynamic predicate.
    pub fn add_clause(&mut self, pred: PredId, clause: Clause, place: Place) -> ClauseRef {
        self.change(pred);
        self.clause_bytes += clause.bytes();
        let birth = self.generation;
        ClauseRef { pred, row: self.with_clauses(pred, |clauses, _| clauses.add(clause, place, birth)), birth }
    }

    /// Erases a clause, unless that has been done. Its memory comes back at the next `reclaim`.
    pub fn erase(&mut self, clause: ClauseRef) -> bool {
        let alive = self.clause(clause).is_some();
        if alive {
            self.change(clause.pred);
            let generation = self.generation;
            self[clause.pred].clauses.erase(clause.row, generation);
        }
        alive
    }

    #[inline]
    fn change(&mut self, pred: PredId) {
        self.generation += 1;
        self[pred].scans = 0;
        if self[pred].definition != Definition::Dynamic || self[pred].code.is_some() {
            self.invalidate(pred);
        }
    }

    /// Frees the erased clauses of a predicate that no open reader can see.
    pub fn reclaim(&mut self, pred: PredId, is_open: impl Fn(Reader) -> bool) {
        let mut freed = 0;
        self.with_clauses(pred, |clauses, code| {
            clauses.reclaim(is_open, |clause, start| {
                freed += clause.bytes();
                start.into_iter().for_each(|start| code.retire(start));
            });
        });
        self.clause_bytes -= freed;
    }

    /// Does something to a predicate's clauses that may change the size of their indexes.
    #[inline(always)]
    fn with_clauses<T>(&mut self, pred: PredId, action: impl FnOnce(&mut Clauses, &mut Code) -> T) -> T {
        let clauses = &mut self.predicates[pred.0 as usize].clauses;
        self.clause_bytes -= clauses.index_bytes();
        let result = action(clauses, &mut self.code);
        self.clause_bytes += clauses.index_bytes();
        result
    }

    /// A clause, unless it has been erased.
    #[inline]
    pub fn clause(&self, clause: ClauseRef) -> Option<&Clause> {
        let stored = self.predicates.get(clause.pred.0 as usize)?.clauses.get(clause.row)?;
        (stored.birth() == clause.birth && stored.is_alive()).then_some(&stored.clause)
    }

    /// A predicate's live clauses, in order.
    pub fn clauses(&self, pred: PredId) -> impl Iterator<Item = (ClauseRef, &Clause)> {
        self[pred].clauses.iter().map(move |(row, it)| (ClauseRef { pred, row, birth: it.birth() }, &it.clause))
    }

    /// Starts a call's pass over the clauses that could match its dereferenced arguments, and gives their number.
    #[inline(always)]
    pub fn open(&mut self, pred: PredId, heap: &[Cell], args: &[Cell]) -> (Cursor, u32) {
        let generation = self.generation;
        self.with_clauses(
            pred,
            #[inline(always)]
            |clauses, _| clauses.open(heap, args, generation),
        )
    }

    /// Moves a cursor on all the clauses past those whose guards must fail, and gives their number, if guards can tell.
    pub fn pass_guards(&mut self, pred: PredId, heap: &[Cell], args: &[Cell], cursor: &mut Cursor) -> Option<u32> {
        let is_settled = self[pred].code.is_some() || self[pred].scans > 4 * self[pred].clauses.count();
        self.with_clauses(pred, |clauses, _| clauses.pass_guards(heap, args, cursor, is_settled))
    }

    #[inline]
    pub fn add_reader(&mut self, pred: PredId, reader: Reader) {
        self[pred].clauses.add_reader(reader);
    }

    /// Takes the code that has just been compiled to run a clause. Many rules run only once, so it is not kept at first.
    pub fn set_clause_code(&mut self, pred: PredId, row: Row, start: Address) {
        let stored = self[pred].clauses.row_mut(row);
        if std::mem::replace(&mut stored.code, OwnCode::NotKept) == OwnCode::NotKept {
            stored.code = OwnCode::At(start);
        } else if start != Address::INTERPRETED {
            self.code.retire(start);
            self[pred].first_runs += 1;
        }
    }

    /// The memory of predicates, clauses and code.
    pub fn bytes(&self) -> usize {
        self.clause_bytes + self.code.bytes() + self.by_name.len() * (size_of::<Predicate>() + 128)
    }

    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.kinds.keys().for_each(|&module| marks.mark(module));
        self.code.clauses().for_each(|clause| marks.mark_cells(clause.term.cells()));
        for predicate in &self.predicates {
            marks.mark(predicate.module);
            marks.mark(predicate.functor.name());
            marks.mark_cells(predicate.meta().unwrap_or_default());
            predicate.clauses.records().for_each(|record| marks.mark_cells(record.cells()));
        }
    }
}
