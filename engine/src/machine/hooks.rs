//! All that the machine knows of the layers above it: the hooks that they set, and the predicates that it calls.

use super::{Event, Flow, Location, Machine, Mark, State};
use crate::compile::tree::{Goal, Simple};
use crate::database::{Database, PredId};
use crate::term::{Atom, Cell, Functor, Result, Stop};

/// A goal, if there is one, that is quicker than a call which a module makes in the clause with this record.
type Unfold = fn(&mut Machine, Atom, Functor, &Simple, &[Cell]) -> Option<Goal>;

/// Each does nothing until it is set.
pub struct Hooks {
    /// Defines a name in the module `system`, if it is a built-in or an export of the library.
    pub autoload: fn(&mut Machine, Functor) -> Result<()>,
    /// Is asked by the compiler about each call.
    pub unfold: Unfold,
    /// Is asked about each call of a `>>` from a module, and may enter another predicate in its place.
    pub lambda: fn(&mut Machine, Atom, PredId, &[Cell]) -> Option<()>,
    /// Is told of interrupts and of passing time. An error from it is raised in the query.
    pub monitor: fn(&mut Machine, Event) -> Result<()>,
    /// While goals are handed over, gives so many of the user's that are running, innermost first, if any are.
    pub running_goals: fn(&Machine, usize) -> Option<Vec<Location>>,
    /// Whether the calls of a name, which lead to this predicate, are handed over even while other goals are not.
    pub is_watched: fn(&Machine, PredId, PredId) -> bool,
    /// A goal after which the rest of its clause must be seen one goal at a time, and the predicate that is given such
    /// a clause to run, as `Name(Goal, Instance, Level)`.
    pub interpret_after: Option<(Atom, PredId)>,
    /// A module that catches exceptions only to report them, and so does not see that there is no memory to do it with.
    pub reporting_module: Option<Atom>,
    /// A system module whose clauses are made of goals that the user wrote.
    pub compiled_goals: Option<Atom>,
}

impl Default for Hooks {
    fn default() -> Hooks {
        Hooks {
            autoload: |_, _| Ok(()),
            unfold: |_, _, _, _, _| None,
            lambda: |_, _, _, _| None,
            monitor: |_, event| if event == Event::Interrupt { Err(Stop::Abort.into()) } else { Ok(()) },
            running_goals: |_, _| None,
            is_watched: |_, _, _| false,
            interpret_after: None,
            reporting_module: None,
            compiled_goals: None,
        }
    }
}

/// The hooks of `tabling`, which puts itself among the states when it is first used.
pub trait Tabling: State {
    /// A tabled predicate is called, with its arguments in the registers. No request means that its clauses are to run.
    fn call(&mut self, m: &mut Machine, pred: PredId) -> Result<Option<Flow>>;

    /// Success has come to a delimiter, which has been popped.
    fn exit(&mut self, m: &mut Machine, mark: Mark) -> Result<Flow>;

    /// Backtracking has come to a retry, which has been popped.
    fn retry(&mut self, m: &mut Machine, mark: Mark) -> Result<Flow>;

    /// An argument of a compound term is about to be overwritten.
    fn note_edit(&mut self, m: &Machine, term: Cell);

    /// Loading has taken clauses away: all those of a file, or else those of a predicate that is being defined again.
    fn note_unload(&mut self, m: &mut Machine, file: Option<Atom>);

    /// The argument of table/1 that declares a tabled predicate, for listing/1.
    fn declaration(&self, m: &mut Machine, pred: PredId) -> Cell;

    /// The predicate whose table the running code works for.
    fn filling(&self) -> Option<PredId>;
}

/// The entries of the predicates in library/system that the machine goes to by itself.
pub(super) struct Helpers {
    pub call: PredId,
    pub call_body: PredId,
    pub wake: PredId,
    pub wake_once: PredId,
    pub clean_up: PredId,
    pub warn_unknown: PredId,
    pub step: PredId,
}

impl Helpers {
    pub fn new(db: &mut Database) -> Helpers {
        let mut entry = |functor| db.intern_predicate(Atom::SYSTEM, functor);
        Helpers {
            call: entry(Functor::CALL),
            call_body: entry(Functor::CALL_BODY),
            wake: entry(Functor::WAKE),
            wake_once: entry(Functor::WAKE_ONCE),
            clean_up: entry(Functor::CLEAN_UP),
            warn_unknown: entry(Functor::WARN_UNKNOWN),
            step: entry(Functor::STEP),
        }
    }
}
