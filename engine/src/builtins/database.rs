//! Adding, inspecting and removing clauses while a program runs.

use super::predicates::{expect_unprotected, indicated, is_built_in, is_sealed, static_error};
use crate::compile::is_control;
use crate::database::{Clause, ClauseRef, Definition, ModuleKind, Place, PredId, Predicate, Row};
use crate::machine::{Flow, Machine, ScanMode};
use crate::term::{Atom, Attributes, Cell, Error, Functor, HasHeap, Result};

builtins! {
    "assertz(:Clause) is det", "Adds Clause after the other clauses of its predicate.",
        |m, [clause]| assert(m, clause, Place::Last).map(drop);
    "asserta(:Clause) is det", "Adds Clause before the other clauses of its predicate.",
        |m, [clause]| assert(m, clause, Place::First).map(drop);
    "assert(:Clause) is det", "The same as assertz/1.", |m, [clause]| assert(m, clause, Place::Last).map(drop);
    "assertz(:Clause, -Reference) is det", "Like assertz/1, and gives a reference for erase/1 and clause/3.",
        |m, args| assert_referenced(m, args, Place::Last);
    "asserta(:Clause, -Reference) is det", "Like asserta/1, and gives a reference for erase/1 and clause/3.",
        |m, args| assert_referenced(m, args, Place::First);
    "assert(:Clause, -Reference) is det", "The same as assertz/2.", |m, args| assert_referenced(m, args, Place::Last);
    "retract(:Clause) is nondet",
        "Removes the first clause that unifies with Clause, and the next one on backtracking.", retract;
    "retractall(:Head) is det",
        "Removes every clause whose head unifies with Head. An unknown predicate becomes dynamic.", retractall;
    "clause(:Head, ?Body) is nondet", "Head :- Body is a clause of the program. The Body of a fact is true.",
        |m, [head, body]| inspect(m, head, body, Cell::NIL);
    "clause(:Head, ?Body, ?Reference) is nondet", "Like clause/2, with the clause's reference.", clause_referenced;
    "nth_clause(:Head, ?N, ?Reference) is nondet",
        "Reference is that of the Nth clause of Head's predicate, counting from 1.", nth_clause;
    "erase(+Reference) is semidet", "Removes the clause or the recorded term that Reference stands for.", erase;
    "instance(+Reference, -Term) is semidet", "Term is the clause or the recorded term that Reference stands for.",
        instance;
    "abolish(:Indicator) is det", "Removes the predicate Name/Arity, so that it is unknown again.", abolish;
    "abolish(:Name, +Arity) is det", "The same as abolish(Name/Arity).", abolish_named;
}

/// A clause taken apart, ready to be stored.
#[derive(Clone, Copy)]
pub struct Parts {
    pub module: Atom,
    pub functor: Functor,
    pub head: Cell,
    pub body: Cell,
}

impl Parts {
    /// Splits a clause that was given in `context`. A body stays in that module when only the head names another.
    #[inline]
    pub fn of(m: &mut Machine, context: Atom, clause: Cell) -> Result<Parts> {
        let (outer, clause) = m.heap.strip_module(context, clause);
        let Some([head, body]) = m.heap.unpack(clause, Atom::NECK) else {
            return Ok(Parts { module: outer, functor: head_functor(m, clause)?, head: clause, body: Cell::TRUE });
        };
        let (module, head) = m.heap.strip_module(outer, head);
        let functor = head_functor(m, head)?;
        let mut body = m.heap.as_body(body)?;
        if module != outer && body != Cell::TRUE {
            body = m.heap.qualified(outer, body);
        }
        Ok(Parts { module, functor, head, body })
    }
}

/// The name and arity of a head whose module has been stripped.
#[inline]
fn head_functor(m: &Machine, head: Cell) -> Result<Functor> {
    let functor = m.heap.expect_callable(head)?;
    if functor == Functor::QUALIFIED {
        let module = m.heap.deref(m.heap.args(head)[0]);
        module.as_atom().ok_or_else(|| Error::expected("module", module))?;
    }
    Ok(functor)
}

/// The dynamic predicate that a change to a name in a module goes to. An unknown one is made.
#[inline]
fn writable(m: &mut Machine, module: Atom, functor: Functor) -> Result<PredId> {
    match m.db.find(module, functor) {
        Some(pred) if m.db[pred].definition() == Definition::Dynamic => Ok(pred),
        _ => make_writable(m, module, functor),
    }
}

/// Whether a name stands for another module's predicate. Calling a dynamic one of `user` imports it, as in SWI-Prolog,
/// so that a test can clean up the facts that it has looked at.
#[inline]
fn is_imported(m: &Machine, name: PredId) -> bool {
    match m.db[name].definition() {
        Definition::None => m.db[m.db.link_of(name).target].definition() == Definition::Dynamic,
        definition => matches!(definition, Definition::Imported(_)),
    }
}

#[cold]
fn make_writable(m: &mut Machine, module: Atom, functor: Functor) -> Result<PredId> {
    expect_unprotected(m, module, functor)?;
    m.heap.charge(size_of::<Predicate>())?;
    let mut pred = m.db.intern_predicate(module, functor);
    if is_imported(m, pred) {
        let imported = m.resolve(module, functor)?;
        pred = imported.filter(|&it| m.db.module_kind(m.db[it].module).is_program()).unwrap_or(pred);
    }
    match m.db[pred].definition() {
        Definition::Dynamic => {}
        _ if m.db[pred].clauses().count() > 0 => return Err(static_error(m, pred)),
        _ => m.db.define(pred, Definition::Dynamic),
    }
    Ok(pred)
}

#[inline]
fn assert(m: &mut Machine, clause: Cell, place: Place) -> Result<ClauseRef> {
    let Parts { module, functor, head, body } = Parts::of(m, m.context, clause)?;
    let term = m.copier.record(&mut m.heap, &[head, body], Attributes::Drop)?;
    if m.copier.saw_sharing() {
        m.heap.expect_acyclic(clause)?;
    }
    let pred = writable(m, module, functor)?;
    Ok(m.db.add_clause(pred, Clause { term, source: None }, place))
}

fn assert_referenced(m: &mut Machine, [clause, reference]: [Cell; 2], place: Place) -> Result<bool> {
    if !reference.is_var() {
        return Err(Error::uninstantiation(reference));
    }
    let added = assert(m, clause, place)?;
    let term = m.clause_term(added);
    Ok(m.unify(reference, term))
}

/// The dynamic predicate of this name that a module defines or imports. Those of `user` are not another's to change.
#[inline]
fn retractable(m: &mut Machine, module: Atom, functor: Functor) -> Result<Option<PredId>> {
    let own = m.db.find(module, functor);
    let own = if own.is_some_and(|name| is_imported(m, name)) { m.resolve(module, functor)? } else { own };
    match own {
        Some(pred) if m.db[pred].definition() == Definition::Dynamic => Ok(Some(pred)),
        Some(pred) if m.db.module_kind(m.db[pred].module) == ModuleKind::User && m.db[pred].clauses().count() > 0 => {
            Err(static_error(m, pred))
        }
        _ => expect_unprotected(m, module, functor).map(|()| None),
    }
}

fn retract(m: &mut Machine, [clause]: [Cell; 1]) -> Result<Flow> {
    let (module, clause) = m.heap.strip_module(m.context, clause);
    let [head, body] = m.heap.unpack(clause, Atom::NECK).unwrap_or([clause, Cell::TRUE]);
    let (module, head) = m.heap.strip_module(module, head);
    let pred = retractable(m, module, head_functor(m, head)?)?;
    Ok(pred.map_or(Flow::Fail, |pred| m.each_clause(pred, ScanMode::Retract, [head, body, Cell::NIL])))
}

fn retractall(m: &mut Machine, [head]: [Cell; 1]) -> Result<()> {
    let (module, head) = m.heap.strip_module(m.context, head);
    let functor = head_functor(m, head)?;
    match retractable(m, module, functor)? {
        Some(pred) => m.erase_matching(pred, head)?,
        None => drop(writable(m, module, functor)?),
    }
    Ok(())
}

/// The predicate whose clauses a head asks for, and the head without its module.
#[inline]
fn readable(m: &mut Machine, head: Cell) -> Result<Option<(PredId, Cell)>> {
    let (module, head) = m.heap.strip_module(m.context, head);
    let functor = head_functor(m, head)?;
    let pred = m.resolve(module, functor)?;
    let is_private = match pred {
        Some(pred) if m.db[pred].definition() == Definition::Dynamic => false,
        Some(pred) if is_sealed(m, pred) => true,
        // The library is not held to the standard: plunit reads a unit's clauses.
        Some(pred) => is_built_in(m, pred) || (m.flags.iso && m.db.module_kind(m.context) != ModuleKind::Library),
        None => is_control(functor),
    };
    if is_private {
        return Err(Error::permission("access", "private_procedure", m.heap.indicator(functor)));
    }
    Ok(pred.map(|pred| (pred, head)))
}

fn inspect(m: &mut Machine, head: Cell, body: Cell, reference: Cell) -> Result<Flow> {
    let found = readable(m, head)?;
    if !body.is_var() {
        m.heap.expect_callable(body)?;
    }
    Ok(found.map_or(Flow::Fail, |(pred, head)| m.each_clause(pred, ScanMode::Inspect, [head, body, reference])))
}

fn clause_referenced(m: &mut Machine, [head, body, reference]: [Cell; 3]) -> Result<Flow> {
    if reference.is_var() {
        return inspect(m, head, body, reference);
    }
    let Some(clause) = m.db.clause(expect_clause(m, reference)?) else { return Ok(Flow::Fail) };
    let (own, head) = (clause.instantiate(&mut m.heap), m.heap.strip_module(m.context, head).1);
    Ok((m.unify(head, own.head) && m.unify(body, own.body)).into())
}

fn nth_clause(m: &mut Machine, [head, number, reference]: [Cell; 3]) -> Result<Flow> {
    let (pred, general) = if reference.is_var() {
        let Some((pred, _)) = readable(m, head)? else { return Ok(Flow::Fail) };
        (pred, head)
    } else {
        let clause = expect_clause(m, reference)?;
        if m.db.clause(clause).is_none() {
            return Ok(Flow::Fail);
        }
        (clause.pred, super::predicates::most_general(m, m.db[clause.pred].functor))
    };
    let clauses: Vec<ClauseRef> = m.db.clauses(pred).map(|(clause, _)| clause).collect();
    m.heap.reserve(8 * clauses.len())?;
    let rows = clauses.into_iter().zip(1..).map(|(it, n)| [general, Cell::count(n), m.clause_term(it)]).collect();
    Ok(super::one_row_of(m, [head, number, reference], rows))
}

pub fn expect_clause(m: &Machine, reference: Cell) -> Result<ClauseRef> {
    // Anyone can write a reference, so one into a sealed module holds only where its predicate is seen.
    let is_hidden = |&clause: &ClauseRef| {
        m.db.clause(clause).is_some() && is_sealed(m, clause.pred) && {
            let it = &m.db[clause.pred];
            it.definition() != Definition::Dynamic || m.db.visible(m.context, it.functor) != Some(clause.pred)
        }
    };
    m.clause_ref(reference)
        .filter(|clause| !is_hidden(clause))
        .ok_or_else(|| Error::expected("db_reference", reference))
}

fn erase(m: &mut Machine, [reference]: [Cell; 1]) -> Result<bool> {
    if let Some(erased) = super::recorded::erase(m, reference) {
        return Ok(erased);
    }
    let clause = expect_clause(m, reference)?;
    if m.db.clause(clause).is_some() && m.db[clause.pred].definition() != Definition::Dynamic {
        return Err(static_error(m, clause.pred));
    }
    Ok(m.erase(clause))
}

fn instance(m: &mut Machine, [reference, term]: [Cell; 2]) -> Result<bool> {
    let found = match super::recorded::fetch(m, reference) {
        Some((_, recorded)) => Some(recorded),
        None if super::recorded::is_reference(m, reference) => None,
        None => m.db.clause(expect_clause(m, reference)?).map(|clause| {
            let own = clause.instantiate(&mut m.heap);
            m.heap.compound(Atom::NECK, &[own.head, own.body])
        }),
    };
    Ok(found.is_some_and(|found| m.unify(term, found)))
}

fn abolish(m: &mut Machine, [indicator]: [Cell; 1]) -> Result<()> {
    let (module, functor) = indicated(m, m.context, indicator)?;
    expect_unprotected(m, module, functor)?;
    let Some(pred) = m.db.find(module, functor) else { return Ok(()) };
    if m.flags.iso && m.db[pred].definition() == Definition::Static {
        return Err(static_error(m, pred));
    }
    erase_clauses(m, pred, |_| true);
    undefine(m, pred);
    Ok(())
}

fn abolish_named(m: &mut Machine, [name, arity]: [Cell; 2]) -> Result<()> {
    let indicator = m.heap.compound(Atom::SLASH, &[name, arity]);
    abolish(m, [indicator])
}

/// Erases those clauses of a predicate, static or dynamic, that pass a test.
pub fn erase_clauses(m: &mut Machine, pred: PredId, test: impl Fn(&Clause) -> bool) {
    let doomed: Vec<ClauseRef> = m.db.clauses(pred).filter(|(_, clause)| test(clause)).map(|(it, _)| it).collect();
    for clause in doomed {
        m.db.erase(clause);
    }
    m.reclaim(pred);
}

/// Makes a predicate that has no clauses unknown again.
pub fn undefine(m: &mut Machine, pred: PredId) {
    m.db.define(pred, Definition::None);
    m.db.set_meta(pred, None);
    let predicate = &mut m.db[pred];
    (predicate.discontiguous, predicate.multifile, predicate.file) = (false, false, None);
}

impl Machine {
    /// Erases every clause whose head unifies with a term.
    pub fn erase_matching(&mut self, pred: PredId, head: Cell) -> Result<()> {
        let mut unified = self.unified_pairs();
        let args: Vec<Cell> = self.heap.args(head).iter().map(|&arg| self.heap.deref(arg)).collect();
        let mut cursor = self.db.open(pred, &self.heap.cells, &args).0;
        while let Some((row, stored)) = self.db[pred].clauses().peek(&cursor) {
            let (clause, may_match) =
                (ClauseRef { pred, row, birth: stored.birth() }, stored.may_match(&self.heap.cells, &args));
            self.db[pred].clauses().advance(&mut cursor);
            if may_match && self.head_matches(clause, head) {
                self.db.erase(clause);
            }
            self.poll_after_unifying(&mut unified)?;
        }
        self.reclaim(pred);
        Ok(())
    }

    /// Whether the head of a clause unifies with a goal. Nothing is bound.
    pub fn head_matches(&mut self, clause: ClauseRef, goal: Cell) -> bool {
        self.with_scratch(|m| {
            let head = m.db[clause.pred].clauses().row(clause.row).clause.instantiate(&mut m.heap).head;
            m.unifiable(goal, head)
        })
    }

    /// The clause that a term stands for, which may have been erased since.
    pub fn clause_ref(&self, term: Cell) -> Option<ClauseRef> {
        let [pred, row, birth] = self.heap.unpack_named(term, "$clause")?.map(Cell::as_int);
        let (pred, row) = (PredId(pred?.try_into().ok()?), Row(row?.try_into().ok()?));
        Some(ClauseRef { pred, row, birth: birth?.try_into().ok()? })
    }
}
