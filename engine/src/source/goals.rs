//! The goals of a stored clause, and the terms inside them, each named by where it stands.

use crate::compile::is_control;
use crate::database::{Clause, GoalRef};
use crate::term::{Cell, Functor, Tag};

impl Clause {
    pub fn cell(&self, goal: GoalRef) -> Cell {
        self.term.cells()[goal.0]
    }

    pub fn functor(&self, goal: GoalRef) -> Option<Functor> {
        self.cell(goal).functor_in(self.term.cells())
    }

    pub fn arguments(&self, goal: GoalRef) -> impl DoubleEndedIterator<Item = GoalRef> + ExactSizeIterator + use<> {
        let cell = self.cell(goal);
        let first = cell.index() + usize::from(cell.tag() == Tag::Struct);
        (first..first + cell.args_in(self.term.cells()).len()).map(GoalRef)
    }

    /// The goals of the body, in order: `a, (b -> c ; \+ d)` has `a`, `b`, `c` and `\+ d`.
    pub fn goals(&self) -> impl Iterator<Item = GoalRef> {
        let joins = |functor: Functor| is_control(functor) && functor.arity() == 2;
        let parts = self.parts(move |functor| if joins(functor) { 2 } else { 0 });
        parts.filter(move |&part| !self.functor(part).is_some_and(joins))
    }

    /// The body and the terms in it, as they are written. `entered` says how many of a term's arguments to go into.
    pub fn parts(&self, entered: impl Fn(Functor) -> usize) -> impl Iterator<Item = GoalRef> {
        let mut waiting = vec![GoalRef::BODY];
        // A body with shared parts may stand for far more terms than it has cells.
        self.term.cells().iter().map_while(move |_| {
            let part = waiting.pop()?;
            waiting.extend(self.arguments(part).take(self.functor(part).map_or(0, &entered)).rev());
            Some(part)
        })
    }
}
