//! Getting diagnostics to the host: at once if it has a reporter, and in a list that it can take.
//!
//! If the program has message hooks, the loader's diagnostics are held until library/system/messages.pl can run those.

use std::collections::VecDeque;

use super::files::Sources;
use super::{Diagnostic, Severity};
use crate::builtins::builtins;
use crate::host::streams::Streams;
use crate::machine::{Machine, Outcome, State};
use crate::term::{Atom, Cell, Functor, Record, Result};

builtins! {
    "$holds_messages", "A diagnostic is waiting for the hooks.", |m, []| Ok(!m.state::<Reports>().held.is_empty());
    "$next_held(-Kind, -Text)", "Takes up the oldest diagnostic that is waiting.", next_held;
    "$release(+Verdict)", "Says that the one taken up last is `taken` by a hook, is `unchanged`, or has a new text.",
        release;
}

/// How much is kept for a host that does not take it.
const MAX_KEPT_BYTES: usize = 1 << 22;

pub type Reporter = Box<dyn FnMut(&Diagnostic) + Send>;

#[derive(Default)]
struct Reports {
    reporter: Option<Reporter>,
    kept: Vec<Diagnostic>,
    bytes: usize,
    held: VecDeque<Diagnostic>,
    /// Those whose hooks are running, innermost last.
    offered: Vec<Diagnostic>,
}

impl State for Reports {}

pub fn set_reporter(m: &mut Machine, reporter: Reporter) {
    m.state::<Reports>().reporter = Some(reporter);
}

/// The diagnostics since this was last called. Of a flood only the start is kept, and the first error.
pub fn take_diagnostics(m: &mut Machine) -> Vec<Diagnostic> {
    let reports = m.state::<Reports>();
    reports.bytes = 0;
    std::mem::take(&mut reports.kept)
}

pub fn report(m: &mut Machine, diagnostic: Diagnostic) {
    // The program's output comes first. If it cannot be written, the program finds that out when it next writes.
    m.state::<Streams>().flush_all();
    let reports = m.state::<Reports>();
    if let Some(reporter) = &mut reports.reporter {
        reporter(&diagnostic);
    }
    keep(reports, diagnostic);
}

fn keep(reports: &mut Reports, diagnostic: Diagnostic) {
    let is_error = |diagnostic: &Diagnostic| diagnostic.severity == Severity::Error;
    if reports.bytes < MAX_KEPT_BYTES || is_error(&diagnostic) && !reports.kept.iter().rev().any(is_error) {
        reports.bytes += diagnostic.bytes();
        reports.kept.push(diagnostic);
    }
}

/// Reports a diagnostic of the loader's, or holds it for the program's hooks.
pub fn offer(m: &mut Machine, diagnostic: Diagnostic) {
    let is_hooked = has_hook(m, "user", "message_hook") || has_wording(m);
    if is_hooked && !m.state::<Sources>().is_checking {
        m.state::<Reports>().held.push_back(diagnostic);
    } else {
        report(m, diagnostic);
    }
}

fn has_hook(m: &mut Machine, module: &str, name: &str) -> bool {
    let [module, name]: [Atom; 2] = [module, name].map(|text| m.heap.atoms.intern(text));
    m.db.find(module, Functor::new(name, 3)).is_some_and(|pred| m.db[pred].clauses().count() > 0)
}

fn has_wording(m: &mut Machine) -> bool {
    has_hook(m, "prolog", "message") || has_hook(m, "prolog", "error_message")
}

fn next_held(m: &mut Machine, [kind, text]: [Cell; 2]) -> Result<bool> {
    let Some(diagnostic) = m.state::<Reports>().held.pop_front() else { return Ok(false) };
    let word = m.heap.atom(match diagnostic.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "informational",
    });
    let message = m.heap.string(&diagnostic.message);
    m.state::<Reports>().offered.push(diagnostic);
    Ok(m.unify(kind, word) && m.unify(text, message))
}

fn release(m: &mut Machine, [verdict]: [Cell; 1]) -> Result<()> {
    let Some(mut diagnostic) = m.state::<Reports>().offered.pop() else { return Ok(()) };
    if m.heap.expect_atom(verdict).is_ok_and(|word| m.heap.name(word) == "taken") {
        // A hook decides what is shown, but cannot hide from a grader that a file had an error.
        if diagnostic.severity == Severity::Error {
            keep(m.state::<Reports>(), diagnostic);
        }
    } else {
        reword(m, verdict, &mut diagnostic);
        report(m, diagnostic);
    }
    Ok(())
}

/// Gives a diagnostic the program's words, if `text` is a string. It keeps only its place.
fn reword(m: &Machine, text: Cell, diagnostic: &mut Diagnostic) {
    if let Some(text) = m.heap.string_text(text) {
        (diagnostic.message, diagnostic.notes, diagnostic.help) = (text.trim_end().into(), Vec::new(), None);
    }
}

/// Puts the ball that has ended a query in the program's words, if it has any. That takes a query of its own, which is
/// left open in the place of the first.
pub fn reword_uncaught(m: &mut Machine, ball: &Record, diagnostic: &mut Diagnostic) {
    if !has_wording(m) {
        return;
    }
    m.reset();
    let (ball, text) = (ball.restore(&mut m.heap), m.heap.new_var());
    let goal = m.heap.build("$own_text", &[ball, text]);
    m.start(goal, text);
    if matches!(m.next_answer(), Outcome::Answer) {
        reword(m, m.heap.deref(m.answer()), diagnostic);
    }
}
