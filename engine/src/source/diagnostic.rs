//! Messages as data: what is wrong, where, and what to do about it. Hosts render them.

use std::fmt;
use std::ops::Range;

use super::{SourceSpan, Text};
use crate::syntax::{Span, SyntaxError};

/// A marker covers at most this many lines, and labels this close share an excerpt.
const NEARBY_LINES: usize = 4;

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Severity {
    /// Something could not be read or run.
    Error,
    /// Something was accepted, but is probably a mistake.
    Warning,
    /// Nothing is wrong.
    Note,
}

/// A message about a program. `Display` gives its first line, as `file:line:column: error: message`.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// What is wrong, in one line.
    pub message: String,
    /// The source that it is about. The first label of the first excerpt marks the mistake, and the rest are context.
    pub excerpts: Vec<Excerpt>,
    /// More facts, such as what was done about it.
    pub notes: Vec<String>,
    /// The likely fix.
    pub help: Option<String>,
}

/// Some whole lines of a source file, with labels.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Excerpt {
    /// The file's name, as it should be shown.
    pub file: String,
    /// The number of the first line, counting from one.
    pub first_line: usize,
    /// The lines.
    pub text: String,
    /// The marked stretches.
    pub labels: Vec<Label>,
}

/// A marked stretch of an [`Excerpt`].
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Label {
    /// Bytes of the excerpt's text.
    pub span: Range<usize>,
    /// The words beside the marker, which may be none.
    pub text: String,
}

impl Diagnostic {
    /// The file, line and column of the mistake. Lines and columns count from one.
    pub fn place(&self) -> Option<(&str, usize, usize)> {
        self.position(|span| span.start)
    }

    /// The line and column just after the stretch that starts at [`Diagnostic::place`].
    pub fn end(&self) -> Option<(usize, usize)> {
        self.position(|span| span.end).map(|(_, line, column)| (line, column))
    }

    fn position(&self, offset: fn(&Span) -> usize) -> Option<(&str, usize, usize)> {
        let excerpt = self.excerpts.first()?;
        let before = excerpt.text.get(..offset(&excerpt.labels.first()?.span))?;
        let column = before.chars().rev().take_while(|&character| character != '\n').count();
        Some((&excerpt.file, excerpt.first_line + line_breaks(before), column + 1))
    }

    pub(crate) fn new(severity: Severity, message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity, message: message.into(), excerpts: Vec::new(), notes: Vec::new(), help: None }
    }

    pub(crate) fn error(message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::Error, message)
    }

    pub(crate) fn warning(message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::Warning, message)
    }

    pub(crate) fn syntax(file: &str, text: &str, error: &SyntaxError) -> Diagnostic {
        let mut diagnostic = Diagnostic { help: error.help.clone(), ..Diagnostic::error(&error.message) };
        diagnostic.mark(file, text, error.span.clone(), error.label.clone());
        for (span, label) in &error.related {
            diagnostic.mark(file, text, span.clone(), label.clone());
        }
        diagnostic
    }

    /// Marks a stretch of a source.
    pub(crate) fn at(mut self, text: &Text, span: Span, label: impl Into<String>) -> Diagnostic {
        self.mark(&text.name, &text.content, span, label.into());
        self
    }

    /// Marks a whole term of a source.
    pub(crate) fn on(self, place: &SourceSpan, label: impl Into<String>) -> Diagnostic {
        self.at(&place.text, place.span.clone(), label)
    }

    pub(crate) fn note(mut self, note: impl Into<String>) -> Diagnostic {
        self.notes.push(note.into());
        self
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Diagnostic {
        Diagnostic { help: Some(help.into()), ..self }
    }

    fn mark(&mut self, file: &str, source: &str, mut span: Span, text: String) {
        let Some(marked) = source.get(span.clone()) else { return };
        if line_breaks(marked) >= NEARBY_LINES {
            span.end = span.start + marked.lines().next().map_or(0, |line| line.trim_end().len());
        }
        let mut start = source[..span.start].rfind('\n').map_or(0, |at| at + 1);
        let mut end = source[span.end..].find('\n').map_or(source.len(), |at| span.end + at);
        let mut first_line = 1 + line_breaks(&source[..start]);
        let last_line = first_line + line_breaks(&source[start..end]);
        let near = self.excerpts.iter().position(|it| {
            it.file == file
                && it.first_line <= last_line + NEARBY_LINES
                && first_line <= it.first_line + line_breaks(&it.text) + NEARBY_LINES
                && source[line_start(source, it.first_line)..].starts_with(&it.text)
        });
        let mut labels = Vec::new();
        if let Some(near) = near.map(|position| &self.excerpts[position]) {
            let old = line_start(source, near.first_line);
            (start, end, first_line) =
                (start.min(old), end.max(old + near.text.len()), first_line.min(near.first_line));
            let moved = |span: &Span| span.start + old - start..span.end + old - start;
            labels.extend(near.labels.iter().map(|label| Label { span: moved(&label.span), text: label.text.clone() }));
        }
        labels.push(Label { span: span.start - start..span.end - start, text });
        let excerpt = Excerpt { file: file.into(), first_line, text: source[start..end].into(), labels };
        match near {
            Some(position) => self.excerpts[position] = excerpt,
            None => self.excerpts.push(excerpt),
        }
    }

    /// About how much memory this holds.
    pub(super) fn bytes(&self) -> usize {
        let texts = self.excerpts.iter().map(|excerpt| &excerpt.text).chain(&self.notes);
        4 * size_of::<Diagnostic>() + self.message.len() + texts.map(String::len).sum::<usize>()
    }
}

fn line_breaks(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count()
}

fn line_start(source: &str, line: usize) -> usize {
    source.split_inclusive('\n').take(line - 1).map(str::len).sum()
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
        })
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some((file, line, column)) = self.place() {
            write!(f, "{file}:{line}:{column}: ")?;
        }
        write!(f, "{}: {}", self.severity, self.message)
    }
}
