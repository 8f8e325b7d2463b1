//! The small change of messages: terms and names in backquotes, lists, and guesses at what a name was meant to be.

use crate::builtins::format::grouped;
use crate::machine::Machine;
use crate::syntax::{self, WriteOptions};
use crate::term::{Cell, Functor};

/// How many items of a list are named.
pub const MAX_LISTED: usize = 8;
/// How many characters of a term are shown.
const WIDTH: usize = 70;

pub fn plain_indicator(m: &Machine, functor: Functor) -> String {
    let name = m.heap.name(functor.name());
    let text = shortened(&syntax::atom_text(name));
    if m.operators.is_operator(name) && !name.starts_with(char::is_alphabetic) {
        format!("({text})/{}", functor.arity())
    } else {
        format!("{text}/{}", functor.arity())
    }
}

pub fn indicator(m: &Machine, functor: Functor) -> String {
    format!("`{}`", plain_indicator(m, functor))
}

/// A term as an answer would show it, cut short if it is long, with `_` for each variable.
pub fn plain_term(m: &Machine, term: Cell) -> String {
    shortened(&written(m, term, 12))
}

/// The same for a goal, which gives up some depth before it gives up its last arguments.
pub fn plain_goal(m: &Machine, goal: Cell) -> String {
    let fitting = [12, 8, 6, 5, 4].into_iter().map(|depth| written(m, goal, depth)).find(|it| it.len() <= WIDTH - 6);
    shortened(&fitting.unwrap_or_else(|| written(m, goal, 12)))
}

fn written(m: &Machine, term: Cell, max_depth: usize) -> String {
    let names = |cell: Cell| cell.is_var().then(|| "_".into());
    let options = WriteOptions { max_depth, names: Some(&names), ..WriteOptions::ANSWER };
    syntax::write(&m.heap, &m.operators, term, &options).unwrap_or("...".into())
}

pub fn term(m: &Machine, term: Cell) -> String {
    format!("`{}`", plain_term(m, term))
}

/// Text on one line, cut short if it is long.
pub fn shortened(text: &str) -> String {
    let mut characters = text.lines().flat_map(|line| [" ", line.trim()]).skip(1).flat_map(str::chars);
    let start: String = characters.by_ref().take(WIDTH).collect();
    if characters.next().is_some() { start + "..." } else { start }
}

/// `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    if items.len() > MAX_LISTED {
        let more = items.drain(MAX_LISTED - 1..).count();
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// A count with its thousands marked, and its noun in the right number: `1,200 answers`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

pub fn arguments(count: usize) -> String {
    if count == 0 { "no arguments".into() } else { counted(count, "argument") }
}

/// A name without what tells it from its siblings, as in `State1` and `States`.
pub fn stem(name: &str) -> &str {
    name.trim_end_matches(|character: char| character.is_ascii_digit())
}

/// The first of the candidates that are closest to a name, if they are close enough to be a slip of the keys.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let fold = |name: &str| name.to_lowercase().replace('_', "");
    let (wanted, length) = (fold(name), name.chars().count());
    let allowed = match length {
        0..3 | 80.. => 0,
        3..7 => 1,
        _ => 2,
    };
    let near = candidates.into_iter().filter(|other| *other != name && other.len().abs_diff(name.len()) <= 8);
    let scored = near.take_while(|_| length < 80).map(|other| (strsim::osa_distance(&wanted, &fold(other)), other));
    scored.filter(|&(distance, _)| distance <= allowed).min_by_key(|&(distance, _)| distance).map(|(_, other)| other)
}
