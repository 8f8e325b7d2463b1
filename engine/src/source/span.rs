//! The text of a source, and places in it.

use std::sync::Arc;

use super::files;
use super::translation::Translated;
use crate::database::{Clause, PredId};
use crate::machine::Machine;
use crate::syntax::{self, Span};
use crate::term::Atom;

/// A source's name and content, which are cheap to share.
#[derive(Clone, Default)]
pub struct Text {
    pub name: Arc<str>,
    pub content: Arc<str>,
    /// If it is in another dialect, the clauses that it stands for, in order.
    pub translation: Option<Arc<[Arc<Translated>]>>,
}

impl Text {
    pub fn new(name: impl Into<Arc<str>>, content: impl Into<Arc<str>>) -> Text {
        Text { name: name.into(), content: content.into(), translation: None }
    }

    /// What the first clause from an offset on has been translated to.
    pub fn translated(&self, start: usize) -> Option<&Translated> {
        let clauses = self.translation.as_ref()?;
        clauses.get(clauses.partition_point(|clause| clause.term.span.start < start)).map(Arc::as_ref)
    }
}

/// Where a term stands in a source file.
#[derive(Clone)]
pub struct SourceSpan {
    pub file: Atom,
    pub text: Text,
    pub span: Span,
    pub line: usize,
}

impl SourceSpan {
    /// Where a clause stands in its file, if it has one.
    pub fn of(m: &Machine, clause: &Clause) -> Option<SourceSpan> {
        let source = clause.source.as_ref()?;
        let (text, start) = (files::file(m, source.file)?.text.clone(), source.offset as usize);
        let end = match text.translated(start) {
            Some(clause) => clause.term.span.end,
            None => start + syntax::clause_end(text.content.get(start..)?, true)?,
        };
        Some(SourceSpan { file: source.file, text, span: start..end, line: source.line as usize })
    }

    /// Where the first of a predicate's clauses that has a file stands.
    pub fn of_first(m: &Machine, pred: PredId) -> Option<SourceSpan> {
        m.db.clauses(pred).find_map(|(_, clause)| SourceSpan::of(m, clause))
    }
}
