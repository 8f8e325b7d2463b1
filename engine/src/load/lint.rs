//! What the loader says about a file's clauses. One slip gets one message, so a later symptom of it is kept quiet.

use rustc_hash::FxHashSet;

use super::diagnostic::Text;
use super::messages::words::{self, indicator, listed, plain_indicator};
use super::session::{Loader, Session, Spot, UNIT_TEST};
use super::steps::directive_in;
use super::{Diagnostic, Severity, library, messages, sources};
use crate::compile::is_control;
use crate::database::PredId;
use crate::machine::Machine;
use crate::syntax::{self, ReadTerm, Span, SyntaxError, Variable};
use crate::term::{Atom, Cell, Functor};

/// The words that head the sections of a Turbo Prolog program.
const SECTIONS: [&str; 6] = ["domains", "predicates", "clauses", "database", "constants", "goal"];

/// The libraries that we lack which bring operators, and signs of those in a clause.
const OPERATORS: [(&str, &[&str]); 4] = [
    ("library(clpfd)", &["#", " in ", " ins ", ".."]),
    ("library(clpb)", &["#", "~"]),
    ("library(chr)", &["chr_", "<=>", "==>"]),
    ("library(pce)", &["@", "?", ":->", ":<-"]),
];

#[derive(Default)]
pub struct Lint {
    pub has_terms: bool,
    /// Whether the file is in another language, so that nothing more is worth saying.
    pub is_foreign: bool,
    pub latest_clause: Span,
    /// The term before this one, if it is a rule.
    previous_rule: Option<Span>,
    /// The same for the term that is being loaded.
    rule_before: Option<Span>,
    /// The singleton variables of the latest clause, and the warning, which waits in case the next term explains them.
    singletons: Option<(Vec<String>, Diagnostic)>,
    /// Whether this term is the rest of a rule, and has been reported as that.
    is_stray: bool,
    /// The predicates that have been reported as apart or as protected.
    reported: FxHashSet<Functor>,
    /// The predicates that were taken over, each with its first new clause and its first old one.
    taken: Vec<(PredId, Spot, Option<Spot>)>,
}

pub fn old_encoding(text: &Text) -> Diagnostic {
    let note = Diagnostic::new(Severity::Note, format!("{} is not UTF-8, so it is read as Windows-1252", text.name));
    let first = text.content.char_indices().find(|(_, character)| !character.is_ascii());
    let span = first.map_or(0..0, |(at, character)| at..at + character.len_utf8());
    note.at(text, span, "").help("if this character is wrong, save the file as UTF-8")
}

/// Reports a clause that could not be read.
pub fn unreadable(m: &mut Machine, session: &mut Session, error: &SyntaxError) {
    flush(m, session);
    (session.lint.has_terms, session.lint.previous_rule) = (true, None);
    let text = session.spot.text.clone();
    let clause = &text.content[error.clause.clone()];
    let name = clause.split(|character| !syntax::chars::is_alphanumeric(character)).next().unwrap_or_default();
    let loader = m.state::<Loader>();
    if session.has_room(Severity::Error) {
        loader.skipped.entry(name.into()).or_insert_with(|| session.spot.clone());
    }
    let lacks = |library| loader.unsupported.get(library) == Some(&true);
    if OPERATORS.iter().any(|&(library, signs)| lacks(library) && signs.iter().any(|sign| clause.contains(sign))) {
        return;
    }
    if let Some(word) = turbo_section(clause) {
        let error = Diagnostic::error("this is Turbo Prolog, which is a different language")
            .at(&text, error.clause.start + word.start..error.clause.start + word.end, "Prolog has no sections")
            .note("Turbo Prolog and Visual Prolog declare types, and standard Prolog does not")
            .help("keep only the facts and rules that follow the word `clauses`, and ask the `goal` as a query");
        session.report(m, error);
        session.lint.is_foreign = true;
        m.state::<Loader>().unsupported.insert("Turbo Prolog".into(), true);
    }
    if clause.contains('\0') {
        session.report(m, Diagnostic::error(format!("{} is not a text file", text.name)));
        session.lint.is_foreign = true;
    }
    session.say(m, Severity::Error, |_, _| Diagnostic::syntax(&text.name, &text.content, error));
}

/// Where the name of a section stands on a line of its own, or first before another word.
fn turbo_section(clause: &str) -> Option<Span> {
    let mut offset = 0;
    clause.split_inclusive('\n').find_map(|line| {
        let start = offset + line.len() - line.trim_start().len();
        let is_first = std::mem::replace(&mut offset, start + line.trim_start().len()) == 0;
        let mut words = line.split('%').next()?.split_whitespace();
        let word = words.next().filter(|word| SECTIONS.iter().any(|section| word.eq_ignore_ascii_case(section)))?;
        let is_commented = clause[..start].rfind("/*") > clause[..start].rfind("*/");
        let is_heading = words.next().is_none_or(|next| is_first && next.starts_with(char::is_alphabetic));
        (is_heading && !is_commented).then_some(start..start + word.len())
    })
}

/// Looks over a term that has just been read.
#[inline]
pub fn inspect(m: &mut Machine, session: &mut Session, read: &ReadTerm) {
    let is_rule = m.heap.unpack::<2>(read.term, Atom::NECK).is_some();
    let lint = &mut session.lint;
    lint.rule_before = std::mem::replace(&mut lint.previous_rule, is_rule.then_some(read.start..read.end));
    (lint.has_terms, lint.is_stray) = (true, false);
    if !is_rule && lint.rule_before.is_some() && directive_in(m, read.term).is_none() {
        let waiting = session.lint.singletons.iter().flat_map(|(names, _)| names);
        let shares_variable = waiting.into_iter().any(|name| read.variables.iter().any(|it| it.name == name));
        let is_goal = |functor: Functor| library::is_built_in(m, m.heap.name(functor.name()), functor.arity());
        let error =
            stray_full_stop(session).filter(|_| shares_variable || m.heap.functor(read.term).is_some_and(is_goal));
        if let Some(error) = error {
            (session.lint.singletons, session.lint.is_stray) = (None, true);
            return session.report(m, error);
        }
    }
    flush(m, session);
    let is_single = |variable: &&Variable| variable.occurrences == 1 && !variable.name.starts_with('_');
    let singles: Vec<&Variable> = read.variables.iter().filter(is_single).collect();
    if !singles.is_empty()
        && session.style.singleton
        && session.has_room(Severity::Warning)
        && directive_in(m, read.term).is_none()
    {
        let warning = singleton_warning(&session.spot.text, read, &singles, is_rule);
        session.lint.singletons = Some((singles.iter().map(|it| it.name.into()).collect(), warning));
    }
}

fn stray_full_stop(session: &Session) -> Option<Diagnostic> {
    let Spot { text, span, .. } = &session.spot;
    let error = syntax::stray_full_stop(&text.content, session.lint.rule_before.clone()?, span.clone())?;
    Some(Diagnostic::syntax(&text.name, &text.content, &error))
}

fn flush(m: &mut Machine, session: &mut Session) {
    if let Some((_, warning)) = session.lint.singletons.take() {
        session.report(m, warning);
    }
}

fn singleton_warning(text: &Text, read: &ReadTerm, singles: &[&Variable], is_rule: bool) -> Diagnostic {
    let names = listed(singles.iter().map(|it| format!("`{}`", it.name)), "and");
    let mut warning = Diagnostic::warning(match singles {
        [_] => format!("the variable {names} appears only once in this clause"),
        _ => format!("the variables {names} appear only once in this clause"),
    });
    let shown = &singles[..singles.len().min(words::MOST_LISTED)];
    for single in shown {
        warning = warning.at(text, single.offset..single.offset + single.name.len(), "");
    }
    let slip = shown.iter().rev().find_map(|single| {
        let others = read.variables.iter().map(|it| it.name).filter(|name| *name != single.name);
        let is_sibling = |name: &&str| words::stem(name) == words::stem(single.name);
        Some((single.name, words::nearest(single.name, others.filter(|name| !is_sibling(name)))?))
    });
    let first = singles[0].name;
    warning.note("the clause is loaded, and there a variable that appears once stands for anything").help(match slip {
        Some((single, near)) => format!("are `{single}` and `{near}` meant to be the same variable?"),
        None if !is_rule && first.len() > 2 && read.variables.len() == singles.len() => format!(
            "a name that starts with a capital is a variable: write `{}` for a constant, or `_{first}` for anything",
            first.to_lowercase()
        ),
        None => format!("check the spelling, or write `_{first}` if its value does not matter"),
    })
}

/// Warns that a predicate's clauses start again after those of another.
pub fn apart(m: &mut Machine, session: &mut Session, pred: PredId) {
    let functor = m.db[pred].functor;
    let is_allowed = m.db[pred].discontiguous || !session.style.discontiguous || session.lint.is_stray;
    if is_allowed || m.heap.name(functor.name()) == UNIT_TEST || !session.lint.reported.insert(functor) {
        return;
    }
    session.say(m, Severity::Warning, |m, session| {
        let name = indicator(m, functor);
        let warning = Diagnostic::warning(format!("the clauses of {name} are not together"))
            .on(&session.spot, "it goes on here")
            .on(&session.defined[&pred], "its earlier clauses end here")
            .note("every clause is kept");
        // One odd clause among the others is more likely a slip than a choice of layout.
        let between = session.latest.filter(|&between| m.db[between].clauses().count() == 1);
        let odd = between.filter(|&between| {
            let (own, other) = (m.heap.name(functor.name()), m.heap.name(m.db[between].functor.name()));
            own == other || words::stem(own) != words::stem(other) && words::nearest(own, [other]).is_some()
        });
        match odd {
            Some(odd) => warning
                .on(&session.defined[&odd], format!("this is a clause of {}", indicator(m, m.db[odd].functor)))
                .help(format!("if the clause between them is meant to be one of {name}, check its name and arguments")),
            None => {
                warning.help(format!("move them together, or add `:- discontiguous {}.`", plain_indicator(m, functor)))
            }
        }
    });
}

/// Notes that a predicate's clauses are about to be replaced by this file's.
pub fn taken_over(m: &mut Machine, session: &mut Session, pred: PredId) {
    let old = m.db.clauses(pred).find_map(|(_, clause)| messages::spot_of(m, clause));
    session.lint.taken.push((pred, session.spot.clone(), old));
}

/// Reports a term that could not be loaded because of an error.
pub fn refused(m: &mut Machine, session: &mut Session, term: Cell, ball: Cell) {
    if session.lint.is_stray {
        return;
    }
    session.lint.singletons = None;
    if directive_in(m, term).is_some() {
        return session.say(m, Severity::Error, |m, session| messages::explain_directive(m, ball, &session.spot));
    }
    if let Some(error) = stray_full_stop(session).filter(|_| session.lint.previous_rule.is_none()) {
        return session.report(m, error);
    }
    let protected = messages::refused_predicate(m, ball).filter(|functor| !is_control(*functor));
    if protected.is_none_or(|functor| session.lint.reported.insert(functor)) {
        session.say(m, Severity::Error, |m, session| messages::explain_refusal(m, term, ball, &session.spot));
    }
}

/// Whether a directive's error is about something unsupported that has been reported during this load.
pub fn is_said_already(m: &mut Machine, ball: Cell) -> bool {
    messages::unsupported(m, ball).is_some_and(|what| m.state::<Loader>().unsupported.insert(what, true) == Some(true))
}

pub fn end_text(m: &mut Machine, session: &mut Session) {
    flush(m, session);
    session.lint.previous_rule = None;
}

/// Says what can only be said of a whole file.
pub fn finish(m: &mut Machine, session: &mut Session) {
    let text = session.spot.text.clone();
    if !session.lint.has_terms && !session.is_typed {
        let warning = Diagnostic::warning(format!("{} defines nothing", text.name));
        let start = text.content.len() - text.content.trim_start().len();
        let warning = match text.content[start..].lines().next() {
            None => warning.note("the file is empty").help("check that it has been saved"),
            Some(line) => warning
                .at(&text, start..start + line.trim_end().len(), "")
                .note("the file holds only comments")
                .help("a comment runs from `%` to the end of its line, or from `/*` to `*/`"),
        };
        session.report(m, warning);
    }
    let mut taken = std::mem::take(&mut session.lint.taken);
    while let Some((_, new, old)) = taken.first().cloned() {
        let file = old.as_ref().map(|old| old.file);
        let group: Vec<_> = taken.extract_if(.., |(_, _, old)| old.as_ref().map(|old| old.file) == file).collect();
        let names = listed(group.iter().map(|&(pred, ..)| indicator(m, m.db[pred].functor)), "and");
        let source = old.as_ref().map_or("that were asserted".into(), |old| format!("from {}", old.text.name));
        if sources::is_bundled(m, session.file) || file.is_some_and(|file| sources::is_bundled(m, file)) {
            let message = format!("{} replaces the clauses of {names} {source}", text.name);
            session.report(m, Diagnostic::new(Severity::Note, message));
            continue;
        }
        let first = plain_indicator(m, m.db[group[0].0].functor);
        let warning = Diagnostic::warning(format!("this file replaces the clauses of {names} {source}"))
            .on(&new, "the new definition")
            .note("a predicate belongs to one file, so the earlier clauses are gone")
            .help(format!("to keep both, rename one, or put `:- multifile {first}.` before the first clause"));
        session.report(m, old.iter().fold(warning, |warning, old| warning.on(old, "the earlier one")));
    }
}
