//! A bundled program that is found where a file of the user's was meant. It may be the answer to their homework, so a
//! host can have that said, or refused.

use super::session::current_session;
use crate::diagnostics;
use crate::machine::{Machine, State};
use crate::source::{Diagnostic, Severity, files, report};
use crate::term::Atom;

/// What happens when a file is missing, and one of [`Builder::programs`](crate::Builder::programs) has its name.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
#[non_exhaustive]
pub enum StandIns {
    /// The program is loaded.
    #[default]
    Silent,
    /// A note says so, if the name has an extension or stands in a file. A program that is a module needs none.
    Noted,
    /// The same, but a name with an extension is an error, as a grader wants. A file can still import a module.
    Refused,
}

impl State for StandIns {}

/// Whether the `file` that was found for a `name` may be loaded. If it is a stand-in, this says so.
pub fn admit(m: &mut Machine, name: &str, file: Atom, asker: Option<Atom>) -> bool {
    let policy = *m.state::<StandIns>();
    let is_users = policy != StandIns::Silent && asker.is_none_or(|asker| !files::is_bundled(m, asker));
    let Some(program) = files::bundled_text(m, file).filter(|_| is_users).cloned() else { return true };
    // A module is a tool that programs share, not somebody's own program.
    let is_tool = program.content.lines().any(|line| line.starts_with(":- module("));
    let (has_extension, query) = (*program.name == *name, diagnostics::query_text(m));
    let (is_from_host, is_typed) = (asker.is_none() && query.is_empty(), asker.is_none() && query.contains(name));
    if has_extension && policy == StandIns::Refused && (is_from_host || !is_tool) {
        return false;
    }
    if !is_tool && (has_extension || !(is_from_host || is_typed)) {
        let mut note = Diagnostic::new(Severity::Note, format!("using the bundled {}", program.name));
        if let Some(session) = current_session(m) {
            note = note.on(&session.place, "");
        }
        report(m, note.note(format!("no file of yours was found for `{name}`")));
    }
    true
}
