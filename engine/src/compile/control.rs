//! The control constructs, and turning a term into a clause body.

use smallvec::SmallVec;

use crate::term::{Atom, Cell, Error, Functor, Heap, Result};

const CUT: Functor = Functor::new(Atom::CUT, 0);
const TRUE: Functor = Functor::new(Atom::TRUE, 0);

/// Whether a goal is one that the compiler takes apart, and that counts no inference. call/N is neither.
#[inline]
pub fn is_control(functor: Functor) -> bool {
    has_goal_arguments(functor) || matches!(functor, Functor::QUALIFIED | CUT | TRUE)
}

#[inline]
fn has_goal_arguments(functor: Functor) -> bool {
    matches!(functor, Functor::AND | Functor::OR | Functor::BAR | Functor::IF | Functor::SOFT_IF | Functor::NOT)
}

/// The variable and the term, if a clause's body starts by unifying the two.
pub fn leading_unification(record: &[Cell]) -> Option<(Cell, Cell)> {
    let first = if record[1].functor_in(record)? == Functor::AND { record[1].args_in(record)[0] } else { record[1] };
    let &[left, right] = first.args_in(record) else { return None };
    let is_guard = first.functor_in(record)? == Functor::UNIFY && left.is_var() != right.is_var();
    is_guard.then_some(if left.is_var() { (left, right) } else { (right, left) })
}

impl Heap {
    /// A term as a clause body: with `call(G)` for each goal `G` that is unbound, so that a later cut stays inside it.
    /// It is an error if a goal is not callable, except under `\+`, which finds that out when it runs.
    pub fn as_body(&mut self, body: Cell) -> Result<Cell> {
        let (mut waiting, mut next, mut has_variable) = (SmallVec::<[_; 4]>::new(), Some(body), false);
        let mut steps = 0;
        while let Some(goal) = next.take().or_else(|| waiting.pop()) {
            let goal = self.deref(goal);
            match (self.functor(goal), self.args(goal)) {
                (Some(Functor::NOT), _) => {}
                (Some(Functor::QUALIFIED), &[_, inner]) => next = Some(inner),
                (Some(functor), &[left, right]) if has_goal_arguments(functor) => {
                    next = Some(right);
                    match self.functor(left) {
                        Some(functor) if !is_control(functor) => {}
                        _ => waiting.push(left),
                    }
                }
                (Some(_), _) => {}
                (None, _) if goal.is_var() => has_variable = true,
                (None, _) => return Err(Error::wrong_type("callable", body)),
            }
            steps += 1;
            if steps == self.top() {
                self.expect_acyclic(body)?;
            }
            self.reserve(steps)?;
        }
        Ok(if has_variable { self.wrap_variable_goals(body) } else { body })
    }

    /// The goal that call/N makes of a closure and more arguments.
    pub fn with_arguments(&mut self, closure: Cell, extra: &[Cell]) -> Result<Cell> {
        let name = self.expect_callable(closure)?.name();
        Ok(if extra.is_empty() { closure } else { self.compound(name, &[self.args(closure), extra].concat()) })
    }

    fn wrap_variable_goals(&mut self, body: Cell) -> Cell {
        let root = self.compound(Atom::CALL, &[body]).index() + 1;
        let mut places = vec![root];
        while let Some(place) = places.pop() {
            let goal = self.deref(self.cells[place]);
            self.cells[place] = match (self.functor(goal), self.args(goal)) {
                (Some(functor), &[left, right]) if is_control(functor) => {
                    if functor == Functor::QUALIFIED && self.deref(right).is_var() {
                        continue;
                    }
                    let copy = self.compound(functor.name(), &[left, right]);
                    places.push(copy.index() + 2);
                    places.extend((functor != Functor::QUALIFIED).then_some(copy.index() + 1));
                    copy
                }
                (Some(_), _) => goal,
                (None, _) => self.compound(Atom::CALL, &[goal]),
            };
        }
        self.cells[root]
    }
}
