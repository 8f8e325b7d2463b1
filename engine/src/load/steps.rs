//! Reading a file's terms. Clauses are stored here and now; whatever needs a goal run is handed back as a step.
//!
//! | Step | What library/system/loading.pl does |
//! |---|---|
//! | `run(Goal)` | runs a directive or an initialization goal |
//! | `test(Goal)` | runs the condition of `:- if` or `:- elif`, and takes the branch if it holds |
//! | `test_expanded(Module:Goal)` | the same, after goal expansion |
//! | `expand(Module:Term, Names)` | runs the expansion hooks, and gives each term to '$accept'/3 |
//! | `more`, `done` | asks for the next step, or stops |

use std::ops::ControlFlow::{Break, Continue};

use super::session::{Branch, Loader, Session, current_session, with_session};
use super::{clauses, consult, dry_run, hooks, modules, turbo, typed};
use crate::builtins::predicates::EXPANSION_HOOKS;
use crate::builtins::{builtins, reading};
use crate::diagnostics::{self, lint};
use crate::machine::Machine;
use crate::source::files::{self, Sources};
use crate::source::{Diagnostic, Severity, SourceSpan, Text, borrowing, directive_in, grammar};
use crate::syntax::{ReadTerm, Reader, Span};
use crate::term::{Atom, Cell, Error, HasHeap, Result};

builtins! {
    "$next_step(+Depth, -Step)", "Goes on with the load at Depth until it needs a goal run.", next_step;
    "$accept(+Term, +Names, -Step)", "Loads a term that expansion made.", accept_expanded;
    "$include_source(+Spec)", "Reads a file as if it stood after the directive that is running.",
        |m, [spec]| with_session(m, |m, session| include(m, session, spec)).unwrap_or(Ok(()));
    "$take_branch", "Says that the latest condition holds.", take_branch;
    "$step_failed", "Reports that the goal of a step failed.", step_failed;
    "$step_raised(+Ball)", "Reports that the goal of a step raised an exception.", step_raised;
}

/// How many terms are read between looks at the limits.
const BATCH: usize = 1024;

/// The named variables of a term.
pub type VariableNames = Vec<(Atom, Cell)>;

fn next_step(m: &mut Machine, [depth, step]: [Cell; 2]) -> Result<bool> {
    // A load that an exception has ended is over for good, once another has gone on.
    m.state::<Loader>().stopped.clear();
    let is_open = m.heap.expect_count(depth)? < m.state::<Loader>().sessions.len();
    let next = if is_open { with_session(m, advance).transpose()?.flatten() } else { None };
    let next = next.unwrap_or_else(|| m.heap.atom("done"));
    m.forget_calls();
    Ok(m.unify(step, next))
}

fn advance(m: &mut Machine, session: &mut Session) -> Result<Option<Cell>> {
    if !session.is_read {
        return Ok(Some(read_terms(m, session)?.unwrap_or_else(|| m.heap.atom("more"))));
    }
    session.is_done = session.afterwards.is_empty();
    Ok(session.afterwards.pop_front().map(|(goal, place)| {
        session.place = place;
        let goal = goal.restore(&mut m.heap);
        m.heap.build("run", &[goal])
    }))
}

fn read_terms(m: &mut Machine, session: &mut Session) -> Result<Option<Cell>> {
    let (SourceSpan { file, text, span, line }, options) = (session.place.clone(), reading::options(m));
    let mut reader = Reader::resuming(&text.content, span, line);
    let [rewrites_terms, rewrites_goals] =
        EXPANSION_HOOKS.map(|name| !hooks::owners(m, session.module, name).is_empty());
    let is_expanding = rewrites_terms || rewrites_goals || m.state::<Loader>().expanding.contains(&session.module);
    if !std::mem::replace(&mut session.has_begun, true) && rewrites_terms {
        let begin_of_file = m.heap.atom("begin_of_file");
        return Ok(Some(expansion_step(m, session.module, begin_of_file, Vec::new())));
    }
    let end_of_file = m.heap.atom("end_of_file");
    let mut take_term = |m: &mut Machine| {
        let is_taking = session.branches.last().is_none_or(|(branch, _)| *branch == Branch::Taking);
        let mut read = reader.next(&mut m.heap, m.operators.of(session.module), &options);
        if let (Err(error), true) = (&read, is_taking)
            && let Some(term) = read_borrowing(m, session, &text, &error.clause, reader.line())
        {
            reader = Reader::resuming(&text.content, term.start..term.end, term.line);
            read = Ok(Some(term));
        }
        let read = match read {
            Ok(Some(read)) if read.term != end_of_file || !is_taking => read,
            Ok(None) if session.awaits_typing && session.includers.is_empty() && !session.has_ended => {
                return typed::extend(m, session).map(|()| Break(None));
            }
            Ok(_) if rewrites_terms && session.includers.is_empty() && !session.has_ended => {
                skip_to_end(session);
                return Ok(Break(Some(expansion_step(m, session.module, end_of_file, Vec::new()))));
            }
            Ok(_) => return end_text(m, session).map(|()| Break(None)),
            Err(error) if error.is_memory() => return Err(Error::memory()),
            Err(_) if turbo::is_dialect(m, session) => {
                return turbo::load(m, session).map(|()| Break(None));
            }
            Err(error) => {
                (session.place.span, session.place.line) = (error.clause.clone(), reader.line());
                if is_taking {
                    lint::unreadable(m, &mut session.lint, &session.place, &error);
                }
                return Ok(Continue(()));
            }
        };
        (session.place.span, session.place.line) = (read.start..read.end, read.line);
        let directive = directive_in(m, read.term);
        let step = if let Some(step) = directive.and_then(|directive| branch(m, session, directive)) {
            step
        } else if !is_taking {
            None
        } else {
            lint::inspect(m, &mut session.lint, &session.place, &read);
            let names = names_in(m, &read);
            if is_expanding {
                Some(expansion_step(m, session.module, read.term, names))
            } else {
                accept(m, session, read.term, names)?
            }
        };
        // A directive may have changed the file, the module or the flags, and a clause may be the first of a hook.
        let is_hook = session.latest.is_some_and(|pred| hooks::is_expansion_hook(m, m.db[pred].functor));
        if step.is_some() || directive.is_some() || is_hook || session.place.file != file {
            return Ok(Break(step));
        }
        Ok(Continue(()))
    };
    for _ in 0..BATCH {
        // A clause that has been stored is needed no longer.
        if let Break(step) = m.with_scratch_unless(|taken| !matches!(taken, Ok(Continue(()))), &mut take_term)? {
            return Ok(step);
        }
    }
    m.recount_memory();
    m.poll().map(|()| None)
}

/// Reads a clause that starts on a line with the operators of other modules, if that helps, and warns once of each.
fn read_borrowing<'t>(
    m: &mut Machine,
    session: &mut Session,
    text: &'t Text,
    clause: &Span,
    line: usize,
) -> Option<ReadTerm<'t>> {
    let options = reading::options(m);
    let (read, loans) = borrowing::retry(m, session.module, &text.content[clause.clone()], |heap, table| {
        Reader::resuming(&text.content, clause.start..clause.start, line).next(heap, table, &options)
    })?;
    for loan in loans {
        if !session.loans.contains(&loan) {
            session.lint.say(m, Severity::Warning, |m| loan.warning(m).at(text, read.start..read.end, ""));
            session.loans.push(loan);
        }
    }
    Some(read)
}

/// Passes over the rest of the text that is being read.
fn skip_to_end(session: &mut Session) {
    let SourceSpan { text, span, line, .. } = &mut session.place;
    *line += text.content[span.start..].matches('\n').count();
    *span = text.content.len()..text.content.len();
    session.has_ended |= session.includers.is_empty();
}

pub fn names_in(m: &mut Machine, read: &ReadTerm) -> VariableNames {
    read.variables.iter().map(|variable| (m.heap.atoms.pinned(variable.name), variable.cell)).collect()
}

fn expansion_step(m: &mut Machine, module: Atom, term: Cell, names: VariableNames) -> Cell {
    let pairs = names.into_iter().map(|(name, variable)| m.heap.compound(Atom::EQUALS, &[name.into(), variable]));
    let pairs: Vec<Cell> = pairs.collect();
    let args = [m.heap.qualified(module, term), m.heap.list(&pairs)];
    m.heap.build("expand", &args)
}

/// Obeys a directive if it is `if`, `elif`, `else` or `endif`, and gives its step if it has one.
fn branch(m: &mut Machine, session: &mut Session, directive: Cell) -> Option<Option<Cell>> {
    let word = m.heap.atoms.shared_text(m.heap.functor(directive)?.name());
    let condition = match (&*word, m.heap.args(directive)) {
        ("if" | "elif", &[condition]) => condition,
        ("else" | "endif", []) => Cell::TRUE,
        _ => return None,
    };
    let (outer, place) = (session.branches.last().map(|(branch, _)| *branch), session.place.clone());
    let next = match (&*word, outer) {
        ("if", None | Some(Branch::Taking)) => Branch::Seeking,
        ("if", _) => Branch::Over,
        (_, None) => {
            let error = Diagnostic::error(format!("this `{word}` has no `:- if` before it"));
            session.report(m, error.on(&place, "it is ignored"));
            return Some(None);
        }
        ("endif", _) => return Some(session.branches.pop().and(None)),
        (_, Some(Branch::Seeking)) => Branch::Seeking,
        _ => Branch::Over,
    };
    let opening = if &*word == "if" { place } else { session.branches.pop()?.1 };
    session.branches.push((next, opening));
    session.lint.has_terms = true;
    let condition = if m.state::<Sources>().is_checking {
        dry_run::harmless_condition(m, session.module, condition)
    } else {
        condition
    };
    let goal = m.heap.qualified(session.module, condition);
    let step = if hooks::owners(m, session.module, "goal_expansion").is_empty() { "test" } else { "test_expanded" };
    Some((next == Branch::Seeking).then(|| m.heap.build(step, &[goal])))
}

fn take_branch(m: &mut Machine, []: [Cell; 0]) -> Result<()> {
    if let Some((branch, _)) = current_session(m).and_then(|session| session.branches.last_mut()) {
        *branch = Branch::Taking;
    }
    Ok(())
}

fn accept_expanded(m: &mut Machine, [term, names, step]: [Cell; 3]) -> Result<bool> {
    m.heap.expect_acyclic(term)?;
    let pairs = m.heap.expect_list(names)?.into_iter().filter_map(|pair| m.heap.unpack(pair, Atom::EQUALS));
    let names = pairs.filter_map(|[name, variable]| Some((name.as_atom()?, variable))).filter(|it| it.1.is_var());
    let names = names.collect();
    let next = with_session(m, |m, session| {
        match m.heap.expect_name(term) {
            Ok("begin_of_file") => {}
            Ok("end_of_file") => skip_to_end(session),
            _ => return accept(m, session, term, names),
        }
        Ok(None)
    });
    let next = next.transpose()?.flatten().unwrap_or_else(|| m.heap.atom("more"));
    Ok(m.unify(step, next))
}

/// Loads a clause or a directive. An error in it is reported, unless it is one that must end the load.
fn accept(m: &mut Machine, session: &mut Session, term: Cell, names: VariableNames) -> Result<Option<Cell>> {
    let result = match directive_in(m, term) {
        Some(goal) => obey(m, session, goal),
        None if is_spaced_rule(m, term) => Err(Error::wrong_type("callable", term)),
        None => grammar::expand(&mut m.heap, term).and_then(|it| clauses::add(m, session, it, names)).map(|()| None),
    };
    result.or_else(|error| {
        if error.is_memory() {
            return Err(error);
        }
        let ball = error.to_term(&mut m.heap, None)?;
        lint::refused(m, &mut session.lint, &session.place, term, ball);
        Ok(None)
    })
}

/// `go : - start` reads as a clause for `-/1` in a module `go`, which nobody means.
fn is_spaced_rule(m: &Machine, term: Cell) -> bool {
    m.heap.unpack(term, Atom::COLON).is_some_and(|[_, body]| m.heap.unpack::<1>(body, Atom::MINUS).is_some())
}

fn obey(m: &mut Machine, session: &mut Session, goal: Cell) -> Result<Option<Cell>> {
    if let Some([name, exports]) = m.heap.unpack_named(goal, "module") {
        modules::declare(m, session, name, exports)?;
    } else if let Some([spec]) = m.heap.unpack_named(goal, "include") {
        if hooks::is_aliased(m, spec) {
            let goal = m.heap.build("$include", &[spec]);
            return Ok(Some(m.heap.build("run", &[goal])));
        }
        include(m, session, spec)?;
    } else if m.heap.unpack_named::<1>(goal, "encoding").is_none() {
        let goal = if m.state::<Sources>().is_checking { dry_run::declarations_in(m, session, goal)? } else { goal };
        let goal = m.heap.qualified(session.module, goal);
        return Ok(Some(m.heap.build("run", &[goal])));
    }
    Ok(None)
}

fn include(m: &mut Machine, session: &mut Session, spec: Cell) -> Result<()> {
    let file = consult::locate(m, spec, Some(session.place.file))?;
    if session.includers.iter().chain([&session.place]).any(|place| place.file == file) {
        return Err(Error::permission("include", "source_sink", spec).because("it would include itself for ever"));
    }
    let beginning = consult::beginning(m, file)?;
    files::file_mut(m, file).part_of = Some(session.file);
    session.includers.push(std::mem::replace(&mut session.place, beginning));
    Ok(())
}

/// Goes back to the file that included this one, or else finishes the reading.
pub fn end_text(m: &mut Machine, session: &mut Session) -> Result<()> {
    lint::end_text(m, &mut session.lint);
    if let Some(includer) = session.includers.pop() {
        session.place = includer;
        return Ok(());
    }
    session.is_read = true;
    session.restore_flags(m);
    for (_, place) in std::mem::take(&mut session.branches) {
        let error = Diagnostic::error("this `:- if` is never closed").on(&place, "");
        session.report(m, error.help("add `:- endif.` after the clauses that depend on it"));
    }
    clauses::finish(m, session)?;
    modules::finish(m, session);
    lint::finish(m, &mut session.lint, &session.place, session.is_typed);
    Ok(())
}

fn step_failed(m: &mut Machine, []: [Cell; 0]) -> Result<()> {
    with_session(m, |m, session| {
        session.lint.say(m, Severity::Warning, |_| {
            let what = if session.is_read { "initialization goal" } else { "directive" };
            Diagnostic::warning(format!("this {what} failed")).on(&session.place, "").note("loading goes on")
        })
    });
    Ok(())
}

fn step_raised(m: &mut Machine, [ball]: [Cell; 1]) -> Result<()> {
    with_session(m, |m, session| {
        if !lint::is_said_already(m, ball) {
            session.lint.say(m, Severity::Error, |m| {
                diagnostics::explain_raised(m, ball, Some(&session.place), consult::BUILTINS)
            });
        }
    });
    Ok(())
}
