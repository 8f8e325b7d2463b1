//! The names of the files that match a pattern, as in a shell.

use std::path::Path;

use glob::{MatchOptions, Pattern};

use super::arguments::text_of;
use super::files::check_file_access;
use crate::host::with_slashes;
use crate::machine::Machine;
use crate::term::{Cell, Error, Result};

const WILDCARDS: [char; 4] = ['*', '?', '[', '{'];

pub(super) fn expand_file_name(m: &mut Machine, [pattern, list]: [Cell; 2]) -> Result<bool> {
    let text = text_of(&m.heap, pattern)?;
    check_file_access(m, Path::new(&text))?;
    let mut text = with_slashes(with_variables(m, &text)?);
    if Path::new(&text).starts_with("~") {
        text = with_slashes(m.host.resolve(&text));
    }
    let mut names = Vec::new();
    if text.contains(WILDCARDS) {
        let mut waiting = vec![text];
        while let Some(text) = waiting.pop() {
            m.poll()?;
            match alternatives(&text) {
                Some(alternatives) => waiting.extend(alternatives),
                None => names.extend(matches(m, &text, pattern)?),
            }
            m.heap.afford(size_of_val(&*names) + waiting.len() * text.len())?;
        }
        names.sort();
        names.dedup();
    } else {
        names.push(text);
    }
    let atoms: Vec<Cell> = names.iter().map(|name| m.heap.atom(name)).collect();
    let found = m.heap.list(&atoms);
    Ok(m.unify(list, found))
}

/// A text with the environment's value for each `$NAME`.
fn with_variables(m: &mut Machine, text: &str) -> Result<String> {
    let mut pieces = text.split('$');
    let mut expanded = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let name = &piece[..piece.len() - rest.len()];
        let value = if name.is_empty() { Some("$".into()) } else { m.host.files.env_var(name) };
        expanded += &value.ok_or_else(|| Error::existence("variable", m.heap.atom(name)))?;
        expanded += rest;
    }
    Ok(expanded)
}

/// The patterns that the first innermost `{a,b}` of a pattern stands for, if it has one.
fn alternatives(pattern: &str) -> Option<Vec<String>> {
    let (start, after) = pattern.split_once('}')?;
    let (before, choices) = start.rsplit_once('{')?;
    Some(choices.split(',').map(|choice| format!("{before}{choice}{after}")).collect())
}

/// The files that match, found one folder at a time so that their names start as the pattern does.
fn matches(m: &mut Machine, text: &str, culprit: Cell) -> Result<Vec<String>> {
    let options = MatchOptions { require_literal_leading_dot: true, ..MatchOptions::new() };
    let mut names = vec![String::new()];
    for part in text.split_inclusive('/') {
        if !part.contains(WILDCARDS) {
            names.iter_mut().for_each(|name| *name += part);
            continue;
        }
        let (part, slash) = part.split_at(part.trim_end_matches('/').len());
        let pattern = Pattern::new(part).map_err(|error| Error::domain("pattern", culprit).because(error.msg))?;
        for folder in std::mem::take(&mut names) {
            m.poll()?;
            let matching = m.host.names_in(&folder).into_iter().filter(|entry| pattern.matches_with(entry, options));
            names.extend(matching.map(|entry| format!("{folder}{entry}{slash}")));
            m.heap.afford(names.len() * (size_of::<String>() + folder.len()))?;
        }
    }
    names.retain(|name| m.host.files.info(&m.host.resolve(name)).is_ok());
    Ok(names)
}
