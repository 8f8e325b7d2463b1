//! The one stream of events, and the trait of those who watch it.

use super::frame::{Call, Instance, Scope};
use crate::database::PredId;
use crate::machine::Machine;
use crate::term::{Cell, Result};

/// A way into or out of a goal.
#[derive(Clone, Copy)]
pub enum Port {
    Call,
    Exit,
    Redo(Retry),
    Fail,
    Exception(Cell),
}

/// What backtracking has come back to a goal for.
#[derive(Clone, Copy)]
pub enum Retry {
    /// The clauses after this one.
    After(Instance),
    /// Another branch of the same clause.
    Branch,
    /// A choice that was made out of sight, as in a built-in.
    Inside,
}

impl Port {
    pub const NAMES: [&str; 5] = ["Call", "Exit", "Redo", "Fail", "Exception"];

    /// Its place in `NAMES`.
    pub fn index(self) -> usize {
        match self {
            Port::Call => 0,
            Port::Exit => 1,
            Port::Redo(_) => 2,
            Port::Fail => 3,
            Port::Exception(_) => 4,
        }
    }
}

/// What a control construct does. A level is that of the oldest choice point that is about to be removed.
#[derive(Clone, Copy)]
pub enum Control {
    Cut(usize),
    /// A disjunction or a negation begins.
    Choose(Cell),
    /// The condition of `->` has succeeded.
    Commit(usize),
    /// The condition of `*->` has succeeded, which removes only the else branch.
    SoftCommit(usize),
    /// The goal of a negation has succeeded, so the negation fails.
    Proved(Cell, usize),
    /// The second branch is taken. This holds what is now known: `\+ Condition`, or just `true`.
    Otherwise(Cell),
    /// A goal that a built-in was given has succeeded.
    Solved,
    /// A clause of a tabled goal has succeeded, which gives an answer to its table and not to the goal.
    Derived,
}

/// Something that the stepper has done. Its cells are good until the observer returns.
#[derive(Clone, Copy)]
pub enum Event {
    /// The last is a list of `Subterm-Text` for what portray/1 wrote, and `Subterm-Rows` for what has a picture.
    Port(Port, Call, Cell),
    /// The head of a clause has matched. The clause's cuts go back to the level.
    Enter(Call, Instance, usize),
    /// The last is the list of goals that are waiting.
    Control(Control, Scope, Cell),
    /// The observed goal has succeeded.
    Answer(Scope),
    /// Backtracking has passed so many Redo ports and so many Fail ports of a predicate. See `Interest::Counts`.
    Passed(PredId, [u64; 2]),
}

/// How closely a goal is to be watched.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Interest {
    /// It has no ports, and so needs no more memory than in compiled code. The goals that it calls are asked about.
    None,
    Ports,
    /// Backtracking also comes back to it for later clauses that cannot match, which indexing would have skipped.
    EveryClause,
    /// The same, but the ports that can only lead to failure are just counted, so that no memory is kept for them.
    Counts,
}

/// What the search is to do after an event.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Continue,
    /// Start the goal of this port again.
    Retry,
    /// Make the goal of this port fail.
    Fail,
    /// Give up the observed goal.
    Stop,
}

pub trait Observer {
    /// Is asked before each goal is called.
    fn interest(&self, m: &Machine, call: &Call) -> Interest {
        if call.is_inside_library(m) { Interest::None } else { Interest::Ports }
    }

    fn observe(&mut self, m: &mut Machine, event: Event) -> Result<Verdict>;
}
