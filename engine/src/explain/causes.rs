//! What a built-in can say of its own failure, for why_not/1 to pass on. A constraint solver names its conflicts here.

use super::names::Namer;
use super::stepper;
use crate::builtins::format::grouped;
use crate::machine::{Machine, State};

/// How many different causes of one failure are counted, and how many of those are reported.
const MAX_COUNTED: usize = 1000;
const MAX_REPORTED: usize = 4;

/// A reason for failing.
#[derive(Default)]
pub struct Cause {
    /// A sentence, as in `X #< Y empties a domain`.
    pub what: String,
    /// The values that were involved, if there are any to show.
    pub details: String,
    /// `file:line`, if there is one.
    pub place: String,
}

/// The causes since the latest port, each with its key and with how often it has been met.
#[derive(Default)]
struct Causes {
    are_wanted: bool,
    met: Vec<(Option<usize>, Cause, u64)>,
}

impl State for Causes {
    fn end_query(&mut self) {
        *self = Causes::default();
    }
}

#[inline]
pub fn are_wanted(m: &Machine) -> bool {
    m.is_stepping() && m.states.find::<Causes>().is_some_and(|causes| causes.are_wanted)
}

/// The names that the running goal has for its variables.
pub fn names(m: &mut Machine) -> Namer {
    let mut names = Namer::load(m);
    names.look_in(m, &stepper::current_scope(m));
    names
}

/// Counts a cause again if one with this key has been noted, which saves putting it into words.
pub fn repeat(m: &mut Machine, key: usize) -> bool {
    m.state::<Causes>().met.iter_mut().find(|it| it.0 == Some(key)).map(|it| it.2 += 1).is_some()
}

pub fn note(m: &mut Machine, key: Option<usize>, cause: Cause) {
    let met = &mut m.state::<Causes>().met;
    match met.iter().position(|it| it.0 == key && it.1.what == cause.what) {
        Some(position) => met[position].2 += 1,
        None if met.len() < MAX_COUNTED => met.push((key, cause, 1)),
        None => {}
    }
}

/// Starts afresh, and gives a line and its place for each of the commonest causes so far.
pub(super) fn take(m: &mut Machine) -> Vec<(String, String)> {
    let mut met = std::mem::replace(m.state(), Causes { are_wanted: true, met: Vec::new() }).met;
    met.sort_by_key(|it| std::cmp::Reverse(it.2));
    let line = |(_, Cause { what, details, place }, count): (_, Cause, u64)| match (count, details.is_empty()) {
        (1, true) => (what, place),
        (1, false) => (format!("{what}, with {details}"), place),
        (_, true) => (format!("{what} {} times", grouped(count)), place),
        (_, false) => (format!("{what} {} times, first with {details}", grouped(count)), place),
    };
    met.into_iter().take(MAX_REPORTED).map(line).collect()
}
