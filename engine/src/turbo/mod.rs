//! Turbo Prolog and Visual Prolog 5, which are run by translating them to standard clauses.
//!
//! `token`, `parser` and `sections` read a program. `goals`, `values` and `built_in` translate each clause, by the
//! declarations in `domains`, into one whose parts keep their places in the source. What standard Prolog lacks is in
//! library/on_import/turbo_support.pl. `load/turbo.rs` stores the clauses, and `listing` prints them.

mod built_in;
mod domains;
mod goals;
pub mod listing;
mod parser;
mod program;
mod recognise;
mod sections;
mod token;
mod values;

pub use goals::Target;
pub use program::Program;
pub use recognise::is_dialect;

use domains::Scope;
use goals::Translator;
use parser::Parser;

use crate::machine::{Machine, State};
use crate::source::translation::Translated;
use crate::source::{Diagnostic, Severity, Text, report};
use crate::syntax::Span;

/// About how much memory reading and translating takes for each byte of a text.
pub const BYTES_PER_BYTE: usize = 100;

/// A diagnostic that has not been given its excerpt, which takes a pass over the file.
pub struct Mistake {
    pub severity: Severity,
    span: Span,
    message: String,
    label: &'static str,
    help: String,
}

impl Mistake {
    fn error(span: Span, message: impl Into<String>) -> Box<Mistake> {
        Box::new(Mistake { severity: Severity::Error, span, message: message.into(), label: "", help: String::new() })
    }

    fn warning(span: Span, message: impl Into<String>) -> Box<Mistake> {
        Box::new(Mistake { severity: Severity::Warning, ..*Mistake::error(span, message) })
    }

    fn label(mut self: Box<Self>, label: &'static str) -> Box<Mistake> {
        self.label = label;
        self
    }

    fn help(mut self: Box<Self>, help: &str) -> Box<Mistake> {
        self.help = help.into();
        self
    }

    pub fn diagnostic(&self, text: &Text) -> Diagnostic {
        let diagnostic = Diagnostic::new(self.severity, &self.message).at(text, self.span.clone(), self.label);
        if self.help.is_empty() { diagnostic } else { diagnostic.help(&self.help) }
    }
}

/// The declarations by which queries are read, while the file that was loaded last is in the dialect.
#[derive(Default)]
pub struct Queries(Option<(Scope, Target)>);

impl State for Queries {}

/// Has queries read as standard Prolog again.
pub fn leave(m: &mut Machine) {
    if is_current(m) {
        m.state::<Queries>().0 = None;
    }
}

fn is_current(m: &Machine) -> bool {
    m.states.find::<Queries>().is_some_and(|queries| queries.0.is_some())
}

/// Why a query has no translation.
pub enum Untranslated {
    /// The dialect is not the current one.
    Standard,
    /// It may be standard Prolog, such as `[family]` or `X is 1 + 2`.
    Unreadable(Box<Diagnostic>),
    Wrong(Box<Diagnostic>),
}

/// Reads a query in the dialect, and reports any warnings.
pub fn query(m: &mut Machine, text: &Text) -> Result<Translated, Untranslated> {
    let (scope, target) =
        is_current(m).then(|| m.state::<Queries>().0.take()).flatten().ok_or(Untranslated::Standard)?;
    scope.copied.set(0);
    let (tokens, _) = token::tokens(&text.content);
    let body =
        Parser::new(&text.content, &tokens).query().map_err(|it| Untranslated::Unreadable(it.diagnostic(text).into()));
    let mut translator = Translator::new(m, &scope, &target, &text.content);
    translator.is_query = true;
    let translated = body.and_then(|body| {
        let goal = sections::substitute(&scope, body, false).and_then(|body| translator.body(&body));
        goal.map(|goal| translator.finish(goal, 1)).map_err(|it| Untranslated::Wrong(it.diagnostic(text).into()))
    });
    translator.warnings.into_iter().for_each(|warning| report(m, warning.diagnostic(text)));
    m.state::<Queries>().0 = Some((scope, target));
    translated
}
