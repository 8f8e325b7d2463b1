//! Diagnostics, drawn with their lines of source.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use hornlet::{Diagnostic, Severity};

use crate::screen::Screen;

pub fn show(screen: &Screen, diagnostic: &Diagnostic) {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let mut group = Group::with_title(level.primary_title(&diagnostic.message));
    let mut kinds = std::iter::once(AnnotationKind::Primary).chain(std::iter::repeat(AnnotationKind::Context));
    for excerpt in &diagnostic.excerpts {
        let marks = excerpt.labels.iter().zip(&mut kinds).map(|(label, kind)| {
            kind.span(label.span.clone()).label(Some(label.text.as_str()).filter(|text| !text.is_empty()))
        });
        let snippet = Snippet::source(&excerpt.text).path(&excerpt.file).line_start(excerpt.first_line);
        group = group.element(snippet.fold(true).annotations(marks));
    }
    let notes = diagnostic.notes.iter().map(|note| Level::NOTE.message(note));
    group = group.elements(notes).elements(diagnostic.help.iter().map(|help| Level::HELP.message(help)));

    let renderer = if screen.err.has_colour { Renderer::styled() } else { Renderer::plain() };
    let renderer = screen.width().into_iter().fold(renderer, Renderer::term_width);
    screen.message(&renderer.render(&[group]));
}
