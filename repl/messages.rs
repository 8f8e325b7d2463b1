//! Diagnostics, drawn with their lines of source.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use hornlet::{Diagnostic, Severity, visible};

use crate::terminal::Screen;

/// Shows a diagnostic, and says whether anything still reads standard error. No text in it can command the terminal.
pub fn show(screen: &Screen, diagnostic: &Diagnostic) -> bool {
    let renderer = if screen.err.has_colour { Renderer::styled() } else { Renderer::plain() };
    screen.message(&render(diagnostic, &screen.width().into_iter().fold(renderer, Renderer::term_width)))
}

/// A diagnostic as text for a file.
pub fn plain(diagnostic: &Diagnostic) -> String {
    render(diagnostic, &Renderer::plain())
}

fn render(diagnostic: &Diagnostic, renderer: &Renderer) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let mut group = Group::with_title(level.primary_title(visible(&diagnostic.message)));
    let mut kinds = std::iter::once(AnnotationKind::Primary).chain(std::iter::repeat(AnnotationKind::Context));
    for excerpt in &diagnostic.excerpts {
        let marks = excerpt.labels.iter().zip(&mut kinds).map(|(label, kind)| {
            kind.span(label.span.clone()).label(Some(visible(&label.text)).filter(|text| !text.is_empty()))
        });
        // The renderer draws ASCII's controls as pictures. The others give way to a mark of the same length in bytes.
        let source = excerpt.text.replace(|c: char| c.is_control() && !c.is_ascii(), "¿");
        let snippet = Snippet::source(source).path(visible(&excerpt.file)).line_start(excerpt.first_line);
        group = group.element(snippet.fold(true).annotations(marks));
    }
    let notes = diagnostic.notes.iter().map(|note| Level::NOTE.message(visible(note)));
    group = group.elements(notes).elements(diagnostic.help.iter().map(|help| Level::HELP.message(visible(help))));
    renderer.render(&[group])
}
