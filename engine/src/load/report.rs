//! Getting diagnostics to the host: at once if it has a reporter, and in a list that it can take.

use super::{Diagnostic, Severity};
use crate::builtins::streams::Streams;
use crate::machine::{Machine, State};

/// How much is kept for a host that does not take it.
const MOST_KEPT_BYTES: usize = 1 << 22;

pub type Reporter = Box<dyn FnMut(&Diagnostic) + Send>;

#[derive(Default)]
struct Reports {
    reporter: Option<Reporter>,
    kept: Vec<Diagnostic>,
    bytes: usize,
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
    let is_error = |diagnostic: &Diagnostic| diagnostic.severity == Severity::Error;
    if reports.bytes < MOST_KEPT_BYTES || is_error(&diagnostic) && !reports.kept.iter().rev().any(is_error) {
        reports.bytes += diagnostic.bytes();
        reports.kept.push(diagnostic);
    }
}
