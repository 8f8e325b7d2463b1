//! What is known about a file while it loads.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::builtins::operators::SourceModule;
use crate::database::{ClauseRef, PredId};
use crate::diagnostics::lint::{Lint, Style};
use crate::machine::{Machine, State};
use crate::source::borrowing::Loan;
use crate::source::{Diagnostic, SourceSpan, report};
use crate::syntax::Quotes;
use crate::term::{Atom, AtomMarks, Record};

/// Where a `:- if` has got to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Branch {
    Taking,
    /// No condition has held so far.
    Seeking,
    Over,
}

/// One load of one file.
pub struct Session {
    pub file: Atom,
    /// The term that was read last. The next one is read from its end.
    pub place: SourceSpan,
    /// The `:- include` directives that are being obeyed, outermost first.
    pub includers: Vec<SourceSpan>,
    /// The module that clauses and directives go to.
    pub module: Atom,
    pub branches: Vec<(Branch, SourceSpan)>,
    /// The initialization goals.
    pub afterwards: VecDeque<(Record, SourceSpan)>,
    /// Whether the hooks have been shown `begin_of_file`, and `end_of_file`.
    pub has_begun: bool,
    pub has_ended: bool,
    pub is_read: bool,
    /// Whether the initialization goals have been run too.
    pub is_done: bool,
    /// The name that the file's module gets, in place of the one that it declares. The atom is pinned.
    pub given_name: Option<Atom>,
    /// Whether this is typed text, whose clauses join those that were typed before.
    pub is_typed: bool,
    /// Whether more of it may be typed yet.
    pub awaits_typing: bool,
    /// The double_quotes and back_quotes flags to go back to, if this is a module, which has its own.
    pub outer_quotes: Option<[Quotes; 2]>,
    /// The clauses that stood after the file's own when it was loaded before, and must end up there again.
    pub trailing: Vec<ClauseRef>,
    /// The predicates that have been given clauses, each with the last clause of its latest run.
    pub defined: FxHashMap<PredId, SourceSpan>,
    /// The predicates that the file declared before any other had them. Its clauses join those that they have by then.
    pub declared: FxHashSet<PredId>,
    /// The predicate of the latest clause.
    pub latest: Option<PredId>,
    /// The predicates that have `=>` rules.
    pub matching: Vec<PredId>,
    /// The operators of other modules that the file has been warned of using.
    pub loans: Vec<Loan>,
    pub lint: Lint,
}

impl Session {
    pub fn restore_flags(&mut self, m: &mut Machine) {
        if let Some(quotes) = self.outer_quotes.take() {
            [m.flags.double_quotes, m.flags.back_quotes] = quotes;
        }
    }

    pub fn report(&mut self, m: &mut Machine, diagnostic: Diagnostic) {
        self.lint.report(m, diagnostic);
    }
}

#[derive(Default)]
pub struct Loader {
    /// The loads under way, outermost first.
    pub sessions: Vec<Session>,
    /// The loads that were under way when the latest query ended, outermost first.
    pub stopped: Vec<Session>,
    /// The directives that were passed over.
    pub unrun: Vec<(Record, SourceSpan)>,
    /// The style outside any file.
    pub style: Style,
    /// The goal of `initialization(Goal, main)`.
    pub main: Option<Record>,
    /// The modules whose clauses must be expanded in Prolog although no hook is defined.
    pub expanding: FxHashSet<Atom>,
}

impl State for Loader {
    fn bytes(&self) -> usize {
        self.sessions
            .iter()
            .map(|session| size_of::<Session>() + session.afterwards.len() * size_of::<SourceSpan>())
            .sum()
    }

    fn mark_atoms(&self, marks: &mut AtomMarks) {
        let sessions = self.sessions.iter().chain(&self.stopped);
        let goals = sessions.flat_map(|session| &session.afterwards).chain(&self.unrun).map(|it| &it.0);
        goals.chain(&self.main).for_each(|goal| marks.mark_cells(goal.cells()));
    }

    fn end_query(&mut self) {
        self.stopped.splice(..0, self.sessions.drain(..));
    }
}

/// Does something with the innermost load, if there is one. It is off the stack meanwhile.
pub fn with_session<T>(m: &mut Machine, action: impl FnOnce(&mut Machine, &mut Session) -> T) -> Option<T> {
    let mut session = m.state::<Loader>().sessions.pop()?;
    let result = action(m, &mut session);
    m.state::<Loader>().sessions.push(session);
    note_source_module(m);
    Some(result)
}

/// Tells the built-ins which module is being read, after that may have changed.
pub fn note_source_module(m: &mut Machine) {
    let reading = m.state::<Loader>().sessions.iter().rfind(|session| !session.is_read);
    m.state::<SourceModule>().0 = reading.map(|session| session.module);
}

/// Reports a diagnostic at the directive that is running, if one is.
pub fn report_here(m: &mut Machine, diagnostic: Diagnostic) {
    let reported = with_session(m, |m, session| session.report(m, diagnostic.clone().on(&session.place, "")));
    reported.unwrap_or_else(|| report(m, diagnostic));
}

pub fn current_session(m: &mut Machine) -> Option<&mut Session> {
    m.state::<Loader>().sessions.last_mut()
}

/// The term that is being loaded, or the initialization goal that is running.
pub fn loading_place(m: &mut Machine) -> Option<SourceSpan> {
    current_session(m).map(|session| session.place.clone())
}

/// The file that is being loaded, if one is.
pub fn loading_file(m: &mut Machine) -> Option<Atom> {
    current_session(m).map(|session| session.file)
}
