//! The stepper's records of goals and clauses.
//!
//! They are terms on the heap, so that backtracking and the collector look after them; the types here are copies that
//! last for one primitive. A record leads only to ancestors that are watched, so a loop that nobody watches leaves
//! nothing behind.

use std::sync::Arc;

use super::event::Interest;
use crate::compile::is_control;
use crate::database::{Clause, ClauseRef, Definition, GoalRef, ModuleKind, PredId, Row};
use crate::machine::{Location, Machine};
use crate::term::{Atom, Cell, Error, Functor, Heap, Result, Tag};

fn present(cell: Cell) -> Option<Cell> {
    (cell != Cell::NIL).then_some(cell)
}

/// A fresh copy of a clause: the three numbers of its reference, its head, its body, and its named variables.
#[derive(Clone, Copy)]
pub struct Instance(pub Cell);

impl Instance {
    const HEAD: usize = 3;

    pub fn load(heap: &Heap, cell: Cell) -> Result<Instance> {
        let is_long_enough = heap.args(cell).len() >= Instance::HEAD + 2;
        is_long_enough.then(|| Instance(heap.deref(cell))).ok_or_else(|| Error::wrong_type("instance", cell))
    }

    /// An observed goal, as a clause whose head is the list `[Name = Variable, ...]`.
    pub fn of_goal(heap: &mut Heap, variables: Cell, body: Cell) -> Instance {
        Instance(heap.compound(Atom::NECK, &[Cell::NIL, Cell::NIL, Cell::NIL, variables, body]))
    }

    /// The heap index of the first cell of the clause's record.
    pub fn first_cell(self) -> usize {
        self.0.index() + 1 + Instance::HEAD
    }

    pub fn head(self, heap: &Heap) -> Cell {
        heap.deref(heap.args(self.0)[Instance::HEAD])
    }

    pub fn body(self, heap: &Heap) -> Cell {
        heap.deref(heap.args(self.0)[Instance::HEAD + 1])
    }

    pub fn reference(self, heap: &Heap) -> Option<ClauseRef> {
        let [pred, row, birth] = std::array::from_fn(|i| heap.args(self.0)[i].as_int());
        Some(ClauseRef { pred: PredId(pred? as u32), row: Row(row? as u32), birth: birth? as u64 })
    }

    /// The stored clause, unless it has been erased since.
    pub fn clause(self, m: &Machine) -> Option<&Clause> {
        m.db.clause(self.reference(&m.heap)?)
    }

    /// The variables that have names in the source, each with its dereferenced value.
    pub fn variables(self, m: &Machine) -> impl Iterator<Item = (Atom, Cell)> {
        let names = self.clause(m).and_then(|clause| clause.source.as_ref()).into_iter().flat_map(|it| &it.names);
        names.zip(&m.heap.args(self.0)[Instance::HEAD + 2..]).map(|(&name, &cell)| (name, m.heap.deref(cell)))
    }

    /// Where a compound goal stands in the clause, however deep in other goals it is written.
    fn place_of(self, m: &Machine, goal: Cell) -> Option<GoalRef> {
        let (clause, mut waiting) = (self.clause(m)?, vec![(self.body(&m.heap), GoalRef::BODY)]);
        for _ in clause.term.cells() {
            let (part, place) = waiting.pop()?;
            if clause.cell(place).tag() != Tag::Struct || clause.functor(place) == Some(Functor::UNIFY) {
            } else if m.heap.deref(part) == goal {
                return Some(place);
            } else if clause.functor(place) == m.heap.functor(part) {
                waiting.extend(m.heap.args(part).iter().copied().zip(clause.arguments(place)));
            }
        }
        None
    }

    /// How many of the body's goals are written before one, or before its negation. The clause need not be stored.
    pub fn position(self, m: &Machine, goal: Cell) -> Option<usize> {
        let (mut waiting, mut before) = (vec![self.body(&m.heap)], 0);
        while let Some(part) = waiting.pop() {
            if m.heap.deref(part) == goal || m.heap.unpack(part, Atom::NOT_PROVABLE) == Some([goal]) {
                return Some(before);
            }
            match *m.heap.args(part) {
                [left, right] if m.heap.functor(part).is_some_and(is_control) && before < m.heap.top() => {
                    waiting.extend([right, left]);
                }
                _ => before += 1,
            }
        }
        None
    }
}

/// What the goals of one clause body have in common.
#[derive(Clone, Copy, Default)]
pub struct Scope {
    /// The nearest `Call` above them that is watched.
    pub parent: Option<Cell>,
    pub clause: Option<Instance>,
    /// The goal of that clause on whose behalf they run, such as a findall/3, unless they are its own goals.
    pub site: Option<Cell>,
    /// If the clause is not the user's, the user's `Call` that led to it.
    pub caller: Option<Cell>,
    /// Whether the clause is the parent's own, with no hidden goal between.
    pub owned: bool,
    /// Whether they run for a predicate of the library.
    pub in_library: bool,
    /// Whether they or their ancestors were set off by a binding, the library or a built-in that is not for control.
    pub nested: bool,
    /// Whether they fill a table out of their observer's sight.
    pub is_silent: bool,
    /// Who watches them: zero is the tracer, and the observers of goals count from one.
    pub observer: usize,
    /// The `gauge(Limit, Reached)` of a call_with_depth_limit/3, and how many goals stand between it and them.
    pub gauge: Option<Cell>,
    pub depth: usize,
}

impl Scope {
    pub fn load(heap: &Heap, cell: Cell) -> Result<Scope> {
        let [parent, clause, site, caller, owned, in_library, nested, is_silent, observer, gauge, depth] =
            heap.unpack(cell, Atom::CURLY).ok_or_else(|| Error::wrong_type("scope", cell))?;
        let [owned, in_library, nested, is_silent] =
            [owned, in_library, nested, is_silent].map(|flag| flag == Cell::TRUE);
        let [parent, site, caller, gauge] = [parent, site, caller, gauge].map(present);
        let clause = present(clause).map(|clause| Instance::load(heap, clause)).transpose()?;
        let (observer, depth) = (observer.index(), depth.index());
        Ok(Scope { parent, clause, site, caller, owned, in_library, nested, is_silent, observer, gauge, depth })
    }

    pub fn store(&self, heap: &mut Heap) -> Cell {
        let [parent, clause, site, caller, gauge] =
            [self.parent, self.clause.map(|it| it.0), self.site, self.caller, self.gauge]
                .map(|it| it.unwrap_or(Cell::NIL));
        let [owned, in_library, nested, silent] =
            [self.owned, self.in_library, self.nested, self.is_silent].map(Cell::boolean);
        let [observer, depth] = [self.observer, self.depth].map(Cell::count);
        let fields = [parent, clause, site, caller, owned, in_library, nested, silent, observer, gauge, depth];
        heap.compound(Atom::CURLY, &fields)
    }

    /// Whether its goals are stepped for something other than the tracer.
    pub fn is_observed(&self) -> bool {
        self.observer > 0 || self.gauge.is_some()
    }

    pub fn parent(&self, m: &Machine) -> Option<Call> {
        Call::load(m, self.parent?).ok()
    }

    pub fn caller(&self, m: &Machine) -> Option<Call> {
        Call::load(m, self.caller?).ok()
    }

    /// The user's clause that these goals are written in, or run for.
    pub fn users_clause(&self, m: &Machine) -> Option<Instance> {
        self.caller(m).map_or(self.clause, |caller| caller.scope.clause)
    }
}

/// One call of a goal.
#[derive(Clone, Copy)]
pub struct Call {
    /// The record itself.
    pub cell: Cell,
    /// Numbers the calls in their order. It is zero for one that runs compiled.
    pub id: usize,
    pub module: Atom,
    pub goal: Cell,
    /// The goal with modules added to its meta-arguments, which is what heads are matched with.
    pub qualified: Cell,
    /// None if the predicate is unknown.
    pub pred: Option<PredId>,
    pub scope: Scope,
    /// The list of the goals that are waiting for this one.
    pub rest: Cell,
    /// How many watched ancestors it has, plus one.
    pub depth: usize,
    /// If it is watched, the choice points below this level are older than its clauses.
    pub level: usize,
    pub interest: Interest,
    /// If it is watched, the clause that it is running.
    pub entered: Option<Instance>,
}

impl Call {
    const ENTERED: usize = 1;
    const QUALIFIED: usize = 5;
    const SCOPE: usize = 7;
    const REST: usize = 8;

    pub fn load(m: &Machine, cell: Cell) -> Result<Call> {
        let (cell, wrong) = (m.heap.deref(cell), || Error::wrong_type("call", cell));
        let [entered, id, module, goal, qualified, pred, scope, rest, depth, level, interest] =
            m.heap.unpack(cell, Atom::CALL).ok_or_else(wrong)?;
        Ok(Call {
            cell,
            id: id.index(),
            module: module.as_atom().ok_or_else(wrong)?,
            goal,
            qualified,
            pred: present(pred).filter(|it| it.index() < m.db.entries.len()).map(|it| PredId(it.index() as u32)),
            scope: Scope::load(&m.heap, scope)?,
            rest,
            depth: depth.index(),
            level: level.index(),
            interest: *[Interest::None, Interest::Ports, Interest::EveryClause, Interest::Counts]
                .get(interest.index())
                .ok_or_else(wrong)?,
            entered: present(entered).map(|entered| Instance::load(&m.heap, entered)).transpose()?,
        })
    }

    /// A call that nobody watches yet, and that has no record.
    pub fn new(module: Atom, goal: Cell, pred: Option<PredId>, scope: Scope, rest: Cell) -> Call {
        let (cell, qualified, interest) = (Cell::NIL, goal, Interest::None);
        Call { cell, id: 0, module, goal, qualified, pred, scope, rest, depth: 0, level: 0, interest, entered: None }
    }

    /// Makes the record, given that of the scope.
    pub fn store(&mut self, heap: &mut Heap, scope: Cell) -> Cell {
        let [id, depth, level, interest] = [self.id, self.depth, self.level, self.interest as usize].map(Cell::count);
        let (module, pred) = (self.module.into(), self.pred.map_or(Cell::NIL, |pred| Cell::count(pred.0 as usize)));
        let fields = [Cell::NIL, id, module, self.goal, self.qualified, pred, scope, self.rest, depth, level, interest];
        self.cell = heap.compound(Atom::CALL, &fields);
        self.cell
    }

    /// Notes the clause that it is running, until backtracking.
    pub fn enter(&mut self, m: &mut Machine, instance: Instance) {
        self.entered = Some(instance);
        m.assign(self.cell.index() + Call::ENTERED, instance.0);
    }

    /// Has its clauses run for another goal and in another scope, with nothing waiting for them, until backtracking.
    pub fn redirect(&mut self, m: &mut Machine, goal: Cell, scope: Scope) {
        (self.qualified, self.scope, self.rest) = (goal, scope, Cell::NIL);
        let scope = scope.store(&mut m.heap);
        for (field, value) in [(Call::QUALIFIED, goal), (Call::SCOPE, scope), (Call::REST, Cell::NIL)] {
            m.assign(self.cell.index() + field, value);
        }
    }

    /// Its predicate, if that is tabled and the stepper may run its clauses.
    pub fn tabled(&self, m: &Machine) -> Option<PredId> {
        self.pred.filter(|&pred| m.db[pred].tabled && self.kind(m) == ModuleKind::User)
    }

    pub fn functor(&self, heap: &Heap) -> Functor {
        heap.functor(self.goal).unwrap_or(Functor::CALL)
    }

    pub fn is_watched(&self) -> bool {
        self.interest != Interest::None
    }

    /// Whose clauses define the predicate. A built-in, like an unknown predicate, has none that the stepper runs.
    pub fn kind(&self, m: &Machine) -> ModuleKind {
        kind_of(m, self.pred)
    }

    /// Whether this is one of the library's own goals, and not one that a user gave it.
    pub fn is_inside_library(&self, m: &Machine) -> bool {
        self.scope.in_library && m.db.module_kind(self.module) != ModuleKind::User
    }

    /// Whether this is a built-in whose goals are part of the program's own search.
    pub fn is_control_predicate(&self, m: &Machine) -> bool {
        const NAMES: [&str; 8] = ["once", "ignore", "not", "catch", "forall", "findall", "bagof", "setof"];
        self.kind(m) == ModuleKind::System && NAMES.contains(&m.heap.name(self.functor(&m.heap).name()))
    }

    /// The goal of the scope's clause that this is, or runs for.
    pub fn site(&self) -> Cell {
        self.scope.site.unwrap_or(self.goal)
    }

    /// This call and its watched ancestors, innermost first.
    pub fn lineage(self, m: &Machine) -> impl Iterator<Item = Call> {
        std::iter::successors(Some(self), |call| call.scope.parent(m)).take(self.depth.max(1))
    }

    /// The user's goal that this is, or runs for.
    pub fn location(&self, m: &Machine) -> Option<Location> {
        let call = self.scope.caller(m).unwrap_or(*self);
        let instance = call.scope.clause?;
        let (pred, clause) = (instance.reference(&m.heap)?.pred, Arc::new(instance.clause(m)?.clone()));
        let goal = [self.goal, call.goal, call.site()].into_iter().find_map(|goal| instance.place_of(m, goal));
        let goal = goal.or_else(|| clause.goals().nth(instance.position(m, call.site())?));
        Some(Location { pred, clause, goal: goal.unwrap_or(GoalRef::HEAD) })
    }

    /// The scope of the goals that it runs: those of a clause, or those that a built-in was given.
    pub fn inner_scope(&self, m: &Machine, clause: Option<Instance>) -> Scope {
        let (outer, kind) = (self.scope, self.kind(m));
        let parent = if self.is_watched() { Some(self.cell) } else { outer.parent };
        let scope = Scope { parent, depth: outer.depth + 1, owned: self.is_watched() && clause.is_some(), ..outer };
        match (clause, kind) {
            (Some(_), ModuleKind::User) => Scope { clause, site: None, caller: None, in_library: false, ..scope },
            (Some(_), _) => {
                let caller = outer.caller.or(Some(self.cell));
                Scope { clause, site: None, caller, in_library: true, nested: true, ..scope }
            }
            (None, _) => {
                let nested = outer.nested || !self.is_control_predicate(m);
                Scope { site: Some(self.site()), in_library: self.is_inside_library(m), nested, ..scope }
            }
        }
    }
}

pub fn kind_of(m: &Machine, pred: Option<PredId>) -> ModuleKind {
    let in_prolog = pred.filter(|&pred| matches!(m.db[pred].definition(), Definition::Static | Definition::Dynamic));
    // What is sealed is as opaque as a built-in.
    let kind = in_prolog.map(|pred| m.db.module_kind(m.db[pred].module));
    kind.filter(|&kind| kind != ModuleKind::Sealed).unwrap_or(ModuleKind::System)
}

/// A clause's `file:line`, or a word for one that was not read from a file.
pub fn origin(m: &Machine, clause: Option<&Clause>) -> String {
    match clause.map(|clause| &clause.source) {
        Some(Some(source)) => {
            let path = m.heap.name(source.file);
            format!("{}:{}", path.rsplit(['/', '\\']).next().unwrap_or(path), source.line)
        }
        Some(None) => "asserted".to_owned(),
        None => "retracted".to_owned(),
    }
}

/// The first of a call's clauses, or the first after a given one, whose head unifies with its goal.
pub fn next_match(m: &mut Machine, call: &Call, mut after: Option<ClauseRef>) -> Option<ClauseRef> {
    let pred = call.pred?;
    let args: Vec<Cell> = m.heap.args(call.qualified).iter().map(|&arg| m.heap.deref(arg)).collect();
    loop {
        let mut later = m.db[pred].clauses().iter_after(after.filter(|&it| m.db.clause(it).is_some()).map(|it| it.row));
        let (row, stored) = later.find(|(_, stored)| stored.may_match(&m.heap.cells, &args))?;
        let clause = ClauseRef { pred, row, birth: stored.birth() };
        drop(later);
        if m.head_matches(clause, call.qualified) {
            return Some(clause);
        }
        after = Some(clause);
    }
}

impl Machine {
    /// The predicate that a goal runs. The name is left leading there, as after any call, for assert and retract.
    pub fn resolve_call(&mut self, module: Atom, functor: Functor) -> Result<Option<PredId>> {
        let target = self.resolve(module, functor)?;
        if let Some(target) = target.filter(|&target| module != Atom::USER && self.db[target].module == Atom::USER) {
            let name = self.db.intern_predicate(module, functor);
            self.db.set_target(name, target);
        }
        Ok(target)
    }
}
