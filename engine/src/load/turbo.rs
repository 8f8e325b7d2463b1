//! Loading a program in Turbo Prolog, as the clauses that it is translated to.

use super::session::Session;
use super::{autoload, clauses, consult, steps};
use crate::builtins::database::erase_clauses;
use crate::database::Definition;
use crate::diagnostics::Omissions;
use crate::diagnostics::lint::Lint;
use crate::machine::Machine;
use crate::source::files::{self, Sources};
use crate::source::{Diagnostic, Severity, SourceSpan, report, translation, words};
use crate::syntax::{self, Span};
use crate::term::{Atom, Functor, HasHeap, Record, Result};
use crate::turbo::{self, Program, Target};

/// Whether a file whose next term could not be read is in the dialect. That term must be its first, but for an encoding.
pub fn is_dialect(m: &Machine, session: &Session) -> bool {
    let text = &session.place.text.content;
    !session.is_typed
        && (!session.lint.has_terms || is_first_encoding(text, session.place.span.clone()))
        && session.includers.is_empty()
        && m.heap.afford(text.len() * turbo::BYTES_PER_BYTE / 2).is_ok()
        && turbo::is_dialect(text)
}

/// Whether a term is `:- encoding(Name).`, and the first of its text.
fn is_first_encoding(text: &str, term: Span) -> bool {
    text.get(term.clone()).is_some_and(|it| syntax::encoding_directives(it).next().is_some())
        && syntax::is_blank(&text[..term.start])
}

/// Loads all of the file, and leaves its goal to be run afterwards.
pub fn load(m: &mut Machine, session: &mut Session) -> Result<()> {
    (session.is_read, session.lint.style.discontiguous) = (true, false);
    import_library(m)?;
    let target = Target { module: Some(m.heap.name(session.module).into()), ..Target::default() };
    let mut program = Program::new(m, session.file, |_, _| target)?;
    if program.is_refused {
        report_mistakes(m, &mut session.lint, &program);
        return Ok(());
    }
    let note = Diagnostic::new(Severity::Note, format!("{} is read as Turbo Prolog", session.place.text.name));
    let renamed = Some(program.renamed()).filter(|names| !names.is_empty());
    let renamed = renamed.map(|names| format!("standard Prolog keeps some names, so {}", words::listed(names, "and")));
    let is_unanswered = program.needs_user && m.state::<Sources>().is_unattended;
    let unanswered = is_unanswered.then(|| "its goal is not run, since it could read, use a file or exit".into());
    session.report(m, renamed.into_iter().chain(unanswered).fold(note, Diagnostic::note));
    report_mistakes(m, &mut session.lint, &program);

    for (part, (file, text)) in program.parts.iter_mut().enumerate() {
        let mut own: Vec<_> =
            program.clauses.iter().filter(|it| it.part == part).map(|it| it.translated.clone()).collect();
        own.sort_by_key(|clause| clause.term.span.start);
        text.translation = Some(own.into());
        let file = files::file_mut(m, *file);
        (file.text, file.part_of) = (text.clone(), if part > 0 { Some(session.file) } else { file.part_of });
    }
    let place = |part: usize, span, line| {
        let (file, text) = program.parts[part].clone();
        SourceSpan { file, text, span, line }
    };
    for (name, part, span) in &program.skipped {
        m.state::<Omissions>().skipped.entry(name.clone()).or_insert(place(*part, span.clone(), 1));
    }
    // A file that is missing may have defined any name, unless it is a Visual Prolog project's, which has only domains.
    let missing = program.missing.iter().filter(|name| !name.to_lowercase().ends_with(".inc"));
    m.state::<Omissions>().unsupported.extend(missing.map(|name| (name.clone(), true)));
    let goal = program.start.as_ref().and(program.clauses.last());
    let dynamic = program.dynamic.iter().map(|key| (key, Definition::Dynamic));
    let fixed = program.empty.iter().chain(goal.map(|goal| &goal.key)).map(|key| (key, Definition::Static));
    for ((name, arity), definition) in dynamic.chain(fixed) {
        let functor = Functor::new(m.heap.atoms.intern(name), *arity);
        declare(m, session, functor, definition)?;
    }
    for clause in &program.clauses {
        session.place = place(clause.part, clause.translated.term.span.clone(), clause.translated.line);
        m.with_scratch(|m| {
            let read = clause.translated.read(&mut m.heap);
            let names = steps::names_in(m, &read);
            clauses::add(m, session, read.term, names)
        })?;
    }
    if let Some(start) = program.start.as_ref().filter(|_| !is_unanswered && !m.state::<Sources>().is_checking) {
        let start = start.read(&mut m.heap).term;
        let start = m.heap.qualified(session.module, start);
        session.afterwards.push_back((Record::new(&mut m.heap, start)?, session.place.clone()));
    }
    session.lint.has_terms = true;
    program.enter(m);
    m.recount_memory();
    steps::end_text(m, session)
}

/// Imports the dialect's library into a module of its own. There it takes no name from a program, and its calls are
/// counted and traced, as those in a module of built-ins would not be.
fn import_library(m: &mut Machine) -> Result<()> {
    let (home, module) = (autoload::home(m, "turbo_support")?, m.heap.atoms.pinned(translation::LIBRARY));
    let own = m.db.predicates().filter(|(_, it)| it.module == home && it.definition() == Definition::Static);
    for (pred, functor) in own.map(|(pred, it)| (pred, it.functor)).collect::<Vec<_>>() {
        let alias = m.db.intern_predicate(module, functor);
        if m.db[alias].definition() == Definition::None {
            m.db.define(alias, Definition::Imported(pred));
        }
    }
    Ok(())
}

/// Defines a predicate. A program starts afresh, so what it or another in the dialect has left there is erased.
fn declare(m: &mut Machine, session: &mut Session, functor: Functor, definition: Definition) -> Result<()> {
    let pred = clauses::own_entry(m, session.module, functor)?;
    let owner = m.db[pred].file.and_then(|file| files::file(m, file));
    if owner.is_some_and(|file| file.text.translation.is_some()) {
        erase_clauses(m, pred, |_| true);
    }
    if m.db[pred].clauses().count() == 0 {
        m.db[pred].file = Some(session.file);
        session.declared.insert(pred);
    }
    if definition == Definition::Dynamic
        || matches!(m.db[pred].definition(), Definition::None | Definition::Imported(_))
    {
        m.db.define(pred, definition);
    }
    Ok(())
}

fn report_mistakes(m: &mut Machine, lint: &mut Lint, program: &Program) {
    for (part, mistake) in &program.mistakes {
        lint.say(m, mistake.severity, |_| mistake.diagnostic(&program.parts[*part].1));
    }
}

/// The text of a standard program that does what the file which the host has named does. There is none if the file is
/// not in the dialect, or cannot be run. What is wrong with it is reported.
pub fn translate(m: &mut Machine, name: &str) -> Result<Option<String>> {
    files::permit(m, name);
    let spec = m.heap.atom(name);
    let file: Atom = consult::locate(m, spec, None)?;
    let text = consult::beginning(m, file)?.text;
    m.heap.afford(text.content.len() * turbo::BYTES_PER_BYTE)?;
    let options = crate::builtins::reading::options(m);
    let first = syntax::clause_end(&text.content, true);
    let start = first.filter(|&end| is_first_encoding(&text.content, 0..end)).unwrap_or(0);
    let mut reader = syntax::Reader::resuming(&text.content, start..start, 1);
    if reader.next(&mut m.heap, &m.operators, &options).is_ok() || !turbo::is_dialect(&text.content) {
        let error = Diagnostic::error(format!("{} is not Turbo Prolog, so there is nothing to translate", text.name));
        report(m, error.note("a Turbo Prolog program starts with a section, such as `domains` or `predicates`"));
        return Ok(None);
    }
    let program = turbo::listing::program(m, file)?;
    report_mistakes(m, &mut Lint::new(&text, Default::default()), &program);
    (!program.is_refused).then(|| turbo::listing::text(m, &program)).transpose()
}
