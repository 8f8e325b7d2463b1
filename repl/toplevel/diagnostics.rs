//! Diagnostics, drawn with their lines of source.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use hornlet_engine::{Diagnostic, Excerpt, Severity, visible, wrap_after};
use unicode_width::UnicodeWidthStr;

/// A diagnostic as it is shown, in so many columns if that is known. No text in it can command a terminal.
pub fn render(diagnostic: &Diagnostic, has_colour: bool, width: Option<usize>) -> String {
    let renderer = if has_colour { Renderer::styled() } else { Renderer::plain() };
    match width {
        Some(width) => fitted(diagnostic, renderer, width),
        None => draw(diagnostic, &renderer),
    }
}

/// A diagnostic for a terminal. The renderer cuts long lines of source, and the words are wrapped here.
fn fitted(diagnostic: &Diagnostic, renderer: Renderer, width: usize) -> String {
    let last_lines = diagnostic.excerpts.iter().map(|excerpt| excerpt.first_line + excerpt.text.matches('\n').count());
    let gutter = last_lines.max().map_or(1, |line| line.to_string().len());
    let fit = |text: &mut String, lead: usize| {
        let room = width.saturating_sub(lead);
        *text = visible(text).lines().map(|line| wrap_after("", "", line, room)).collect::<Vec<_>>().join("\n");
    };
    let mut diagnostic = diagnostic.clone();
    fit(&mut diagnostic.message, format!("{}: ", diagnostic.severity).len());
    diagnostic.notes.iter_mut().chain(&mut diagnostic.help).for_each(|note| fit(note, gutter + " = note: ".len()));

    // The renderer keeps all that is marked in view, and so cannot cut a line whose marks are far apart.
    let is_too_wide =
        |line: &str| line.trim_start().starts_with(|it: char| it.is_ascii_digit()) && line.width() > width;
    if draw(&diagnostic, &Renderer::plain().term_width(width)).lines().any(is_too_wide) {
        let room = width.saturating_sub(gutter + " | ... ...".len() + 4).max(1);
        diagnostic.excerpts = diagnostic.excerpts.iter().flat_map(|excerpt| apart(excerpt, room)).collect();
    }

    // Where a label lands is known only once it has been drawn. The plain drawing has the same lines, without colours.
    let [drawn, plain] = [renderer, Renderer::plain()].map(|it| draw(&diagnostic, &it.term_width(width)));
    let labels = diagnostic.excerpts.iter().flat_map(|excerpt| &excerpt.labels).map(|label| visible(&label.text));
    let labels: Vec<String> = labels.filter(|label| !label.is_empty()).collect();
    let fit_label = |(line, plain): (&str, &str)| {
        let is_marks = plain.trim_start().starts_with('|') && plain.width() > width;
        let label =
            labels.iter().filter(|label| is_marks && plain.ends_with(*label)).max_by_key(|label| label.len())?;
        let ((before, after), marks) = (line.rsplit_once(label)?, plain.strip_suffix(label)?);
        // The bars that lead to other labels go on past this one.
        let bars: String = marks.chars().map(|mark| if mark == '|' { mark } else { ' ' }).collect();
        Some(if bars.len() <= width * 2 / 3 {
            wrap_after(before, &bars, label, width) + after
        } else {
            let start = width.saturating_sub(label.width()).clamp(0, bars.len()).max(bars.trim_end().len() + 1);
            let indent = format!("{:start$}", bars.trim_end());
            format!("{}\n{}{after}", before.trim_end(), wrap_after(&indent, &indent, label, width))
        })
    };
    let lines = drawn.lines().zip(plain.lines()).map(|pair| fit_label(pair).unwrap_or_else(|| pair.0.to_owned()));
    lines.collect::<Vec<_>>().join("\n")
}

/// Shares out an excerpt's labels, so that those of each part span only so many columns. A long mark keeps its start.
fn apart(excerpt: &Excerpt, room: usize) -> Vec<Excerpt> {
    let mut parts: Vec<(Excerpt, Range<usize>)> = Vec::new();
    for mut label in excerpt.labels.iter().cloned() {
        let Some((before, marked)) = excerpt.text.get(..label.span.start).zip(excerpt.text.get(label.span.clone()))
        else {
            continue;
        };
        let marked = marked.lines().next().unwrap_or("");
        let ends = marked.char_indices().map(|(at, it)| at + it.len_utf8()).take(room);
        let kept = &marked[..ends.take_while(|&end| marked[..end].width() <= room).last().unwrap_or(0)];
        let start = before.rsplit('\n').next().unwrap_or("").width();
        let with = |columns: &Range<usize>| columns.start.min(start)..columns.end.max(start + kept.width());
        label.span.end = label.span.start + kept.len();
        if let Some((part, columns)) = parts.last_mut().filter(|(_, columns)| with(columns).len() <= room) {
            part.labels.push(label);
            *columns = with(columns);
        } else {
            let mut part = excerpt.clone();
            part.labels = vec![label];
            parts.push((part, start..start + kept.width()));
        }
    }
    parts.into_iter().map(|(part, _)| part).collect()
}

fn draw(diagnostic: &Diagnostic, renderer: &Renderer) -> String {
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
