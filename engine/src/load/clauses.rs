//! Storing a file's clauses: who owns a predicate, and what loading a file again takes away.

use super::session::Session;
use super::steps::VariableNames;
use super::{autoload, hooks};
use crate::builtins::database::{Parts, erase_clauses, undefine};
use crate::builtins::predicates::{expect_unprotected, most_general};
use crate::database::{Clause, ClauseRef, Definition, ModuleKind, Place, PredId, Source};
use crate::diagnostics::lint;
use crate::machine::Machine;
use crate::source::SourceSpan;
use crate::source::files::{self, Sources};
use crate::term::{Atom, Attributes, Cell, Functor, Result};

/// Stores a clause that was read from `file` at a line and an offset.
pub fn store(
    m: &mut Machine,
    pred: PredId,
    parts: Parts,
    names: &VariableNames,
    at: (Atom, usize, usize),
) -> Result<()> {
    let term = if names.is_empty() {
        m.copier.record(&mut m.heap, &[parts.head, parts.body], Attributes::Drop)?
    } else {
        let roots: Vec<Cell> = [parts.head, parts.body].into_iter().chain(names.iter().map(|it| it.1)).collect();
        m.copier.record(&mut m.heap, &roots, Attributes::Drop)?
    };
    let names = names.iter().map(|it| it.0).collect();
    let source = Source { file: at.0, line: at.1 as u32, offset: at.2 as u32, names };
    m.db.add_clause(pred, Clause { term, source: Some(Box::new(source)) }, Place::Last);
    Ok(())
}

/// Adds a clause of the file that is being loaded.
pub fn add(m: &mut Machine, session: &mut Session, clause: Cell, names: VariableNames) -> Result<()> {
    let matching = m.heap.unpack_named(clause, "=>").map(|rule| matching_rule(m, rule)).transpose()?;
    let parts = Parts::of(m, session.module, matching.unwrap_or(clause))?;
    let is_latest = |&pred: &PredId| {
        let it = &m.db[pred];
        (it.module, it.functor) == (parts.module, parts.functor) && it.definition() != Definition::None
    };
    let pred = match session.latest.filter(is_latest) {
        Some(pred) => pred,
        None => turn_to(m, session, parts.module, parts.functor)?,
    };
    if matching.is_some() && !session.matching.contains(&pred) {
        session.matching.push(pred);
    }
    session.lint.latest_clause = session.place.span.clone();
    store(m, pred, parts, &names, (session.place.file, session.place.line, session.place.span.start))
}

/// A module's own entry for a name that a program is about to define or declare.
pub fn own_entry(m: &mut Machine, module: Atom, functor: Functor) -> Result<PredId> {
    autoload::load_named(m, module)?;
    expect_unprotected(m, module, functor)?;
    let pred = m.db.intern_predicate(module, functor);
    let is_shared = |&it: &PredId| m.db[it].multifile && m.is_users(it);
    Ok(match m.db[pred].definition() {
        Definition::Imported(_) => m.db.visible(module, functor).filter(is_shared).unwrap_or(pred),
        _ => pred,
    })
}

/// What a predicate is when a file gives it a clause or declares it.
pub fn first_definition(m: &Machine, pred: PredId) -> Definition {
    if hooks::is_open(m, m.db[pred].module, m.db[pred].functor) { Definition::Dynamic } else { Definition::Static }
}

/// Starts a run of clauses for a predicate, which the file takes over if it is another's.
fn turn_to(m: &mut Machine, session: &mut Session, module: Atom, functor: Functor) -> Result<PredId> {
    let pred = own_entry(m, module, functor)?;
    if matches!(m.db[pred].definition(), Definition::None | Definition::Imported(_)) {
        m.db.define(pred, first_definition(m, pred));
    }
    let is_hook = hooks::is_open(m, module, functor)
        || hooks::is_expansion_hook(m, functor)
        || m.heap.name(functor.name()) == "portray";
    let is_shared = is_hook || m.db[pred].multifile || m.db.module_kind(module) != ModuleKind::User;
    if session.defined.contains_key(&pred) {
        if !is_shared {
            lint::apart(m, &mut session.lint, &session.place, pred, &session.defined, session.latest);
        }
    } else if !is_shared {
        let owner = m.db[pred].file;
        let is_dynamic = m.db[pred].definition() == Definition::Dynamic;
        let joins = session.declared.contains(&pred) || session.is_typed && is_dynamic;
        if owner != Some(session.file) && m.db[pred].clauses().count() > 0 && !joins {
            lint::taken_over(m, &mut session.lint, &session.place, pred);
            erase_clauses(m, pred, |_| true);
            m.with_tabling(|tabling, m| tabling.note_unload(m, None));
        }
        m.db[pred].file = Some(session.file);
    }
    if let Some(ended) = session.latest.replace(pred).and_then(|latest| session.defined.get_mut(&latest))
        && ended.file == session.place.file
    {
        ended.span = session.lint.latest_clause.clone();
    }
    session.defined.insert(pred, session.place.clone());
    Ok(pred)
}

/// The clause for `Head, Guard => Body`, whose head matches a call only if that binds none of the call's variables.
fn matching_rule(m: &mut Machine, [left, body]: [Cell; 2]) -> Result<Cell> {
    let [head, guard] = m.heap.unpack(left, Atom::COMMA).unwrap_or([left, Cell::TRUE]);
    let call = most_general(m, m.heap.expect_callable(head)?);
    let tests = [m.heap.build("subsumes_term", &[head, call]), m.heap.compound(Atom::EQUALS, &[head, call])];
    let goals = tests.into_iter().chain((guard != Cell::TRUE).then_some(guard)).chain([Atom::CUT.into()]);
    let body = goals.rev().fold(body, |rest, goal| m.heap.compound(Atom::COMMA, &[goal, rest]));
    Ok(m.heap.compound(Atom::NECK, &[call, body]))
}

/// Puts in place the clauses that must follow the file's own: those that did when it was loaded before, and for each
/// predicate made of `=>` rules the one that raises an error when none of them matches.
pub fn finish(m: &mut Machine, session: &mut Session) -> Result<()> {
    for other in std::mem::take(&mut session.trailing) {
        if let Some(clause) = m.db.clause(other).cloned() {
            m.erase(other);
            m.db.add_clause(other.pred, clause, Place::Last);
        }
    }
    for pred in std::mem::take(&mut session.matching) {
        let (module, functor) = (m.db[pred].module, m.db[pred].functor);
        let (head, kind) = (most_general(m, functor), m.heap.atom("matching_rule"));
        let body = m.heap.build("existence_error", &[kind, head]);
        let body = m.heap.qualified(Atom::SYSTEM, body);
        let Some(SourceSpan { file, line, span, .. }) = session.defined.get(&pred) else { continue };
        store(m, pred, Parts { module, functor, head, body }, &Vec::new(), (*file, *line, span.start))?;
    }
    Ok(())
}

/// Removes what a file and those that it includes have defined. Other clauses of the same predicates stay, and the
/// result is those of them that did not stand before the file's own.
pub fn forget(m: &mut Machine, file: Atom) -> Vec<ClauseRef> {
    let parts = m.state::<Sources>().files.iter().filter(|part| part.part_of == Some(file)).map(|part| part.name);
    let files: Vec<Atom> = parts.chain([file]).collect();
    let preds: Vec<PredId> = m.db.predicates().map(|(pred, _)| pred).collect();
    let is_own = |clause: &Clause| clause.source.as_ref().is_some_and(|source| files.contains(&source.file));
    let mut trailing = Vec::new();
    for pred in preds {
        let first = m.db.clauses(pred).position(|(_, clause)| is_own(clause));
        if let Some(first) = first.or((m.db[pred].file == Some(file)).then_some(0)) {
            trailing.extend(m.db.clauses(pred).skip(first).filter(|(_, it)| !is_own(it)).map(|(it, _)| it));
        }
        erase_clauses(m, pred, is_own);
        let it = &m.db[pred];
        if it.file == Some(file) && it.definition() == Definition::Static && it.clauses().count() == 0 {
            undefine(m, pred);
        }
    }
    for part in files.into_iter().filter(|&part| part != file) {
        files::file_mut(m, part).part_of = None;
    }
    m.with_tabling(|tabling, m| tabling.note_unload(m, Some(file)));
    trailing
}
