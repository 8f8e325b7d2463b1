//! Telling a program in the dialect from a standard one whose first clause has a mistake.

use super::Mistake;
use super::parser::Parser;
use super::sections::{INCLUDERS, SETTINGS, SWITCHES};
use super::token::{Kind, tokens};

/// Whether a text is Turbo Prolog or Visual Prolog. It is asked only of one that does not start with a standard term.
pub fn is_dialect(text: &str) -> bool {
    let (tokens, _) = tokens(text);
    let (mut parser, mut sections) = (Parser::new(text, &tokens), Vec::new());
    let (first, second) = (parser.peek(0), parser.peek(1));
    let starts_with_section = parser.is_at_section() && !second.is(":");
    let starts_with_directive = SWITCHES.contains(&first.word()) && second.is_name()
        || SETTINGS.contains(&first.word()) && second.is("=")
        || INCLUDERS.contains(&first.word()) && matches!(second.kind, Kind::Text(_));
    while parser.peek(0).kind != Kind::End {
        let is_heading = starts_with_section || starts_with_directive || !parser.is_on_same_line();
        sections.extend((is_heading && parser.is_at_section()).then(|| parser.peek(0).word()));
        parser.take();
    }
    let has = |section| sections.contains(&section);
    // A standard program may have a heading such as `Facts` or `Predicates`, whose `%` was forgotten.
    let has_rules = tokens.iter().any(|token| token.is(":-"));
    let has_several_clauses = tokens.iter().filter(|token| token.is(".")).count() > 1;
    let is_sectioned = has("clauses")
        || has("predicates") && (has("domains") || has("goal"))
        || !has_rules
            && (has("predicates") || has("domains") || has("goal") && !(first.is("facts") && has_several_clauses));
    (starts_with_section || starts_with_directive) && is_sectioned
        || has("clauses") && (has("predicates") || has("domains"))
        || later_version(text).is_some_and(|_| {
            has("clauses")
                || has("predicates")
                || tokens.windows(2).any(|it| it[0].is("end") && it[1].is(first.word()))
                || text.contains(".ph\"")
        })
}

/// Refuses a program for Visual Prolog 6 or later, or one with the classes of version 5.
pub fn later_version(text: &str) -> Option<Box<Mistake>> {
    let (tokens, _) = tokens(text);
    let mut is_declaring = false;
    let sign = tokens.windows(3).enumerate().find(|(position, next)| {
        let is_first = next[0].indent.is_some();
        match (next[0].word(), next[1].word(), next[2].word()) {
            ("predicates" | "facts" | "clauses" | "goal", ..) if is_first => {
                is_declaring = matches!(next[0].word(), "predicates" | "facts");
                false
            }
            ("implement" | "interface" | "class" | "namespace", ..) if *position == 0 => next[1].is_name(),
            ("end", "implement" | "interface" | "class", _)
            | ("endclass", ..)
            | ("open", "core", _)
            | ("class", "predicates" | "facts", _) => is_first,
            (_, "include" | "requires", _) => &text[next[0].span.clone()] == "#",
            (_, "::", _) => next[0].is_name() && next[2].is_name(),
            (_, ":", "(") => is_declaring,
            _ => false,
        }
    });
    let span = sign.map(|(_, next)| next[0].span.start..next[1].span.end)?;
    let message = match tokens.iter().any(|token| token.is("endclass")) {
        true => "the classes of Visual Prolog 5 are not supported",
        false => "this is Visual Prolog 6 or later, which is not supported",
    };
    Some(Mistake::error(span, message).help("console programs for Turbo Prolog and Visual Prolog 5 can be run"))
}
