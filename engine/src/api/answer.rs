//! An answer that the host owns.

use std::fmt;
use std::sync::Arc;

use super::printing::Solution;
use super::transfer::{Export, Import};
use super::{Detail, Error, FromTerm, Result, Term};
use crate::syntax::Operators;
use crate::term::{self, Heap};

/// The values of a query's variables in one answer. It displays as the top level shows it.
///
/// ```
/// use hornlet_engine::Engine;
///
/// let answer = Engine::new().query("msort([3, 1, 2], Sorted), dif(Other, 1)")?.first()?.unwrap();
/// assert_eq!(answer.get::<Vec<i64>>("Sorted")?, [1, 2, 3]);
/// assert_eq!(answer.residuals()[0].to_string(), "dif(Other,1)");
/// assert_eq!(answer.to_string(), "Sorted = [1, 2, 3],\ndif(Other, 1)");
/// # Ok::<(), hornlet_engine::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Answer {
    names: Arc<[String]>,
    values: Vec<Term>,
    residuals: Vec<Term>,
}

impl Answer {
    /// The value of a variable, as any type that is [`FromTerm`], such as [`Term`] itself.
    pub fn get<T: FromTerm>(&self, variable: &str) -> Result<T> {
        let found = self.bindings().find(|&(name, _)| name == variable);
        T::from_term(found.ok_or_else(|| Error::Usage(format!("the query has no variable {variable}")))?.1)
    }

    /// Every variable with its value, in the order of the query. One that is still unbound is a [`Term::Variable`].
    pub fn bindings(&self) -> impl Iterator<Item = (&str, &Term)> {
        self.names.iter().map(String::as_str).zip(&self.values)
    }

    /// The goals that must also hold, such as those that `dif/2` and `freeze/2` leave waiting.
    ///
    /// A cycle is cut by putting a variable in it. After `X = f(X)`, `X` has the value `f(X)`. Where no variable of
    /// the query will do, a new one is defined by a goal here, as in `_S1 = g(_S1)`.
    pub fn residuals(&self) -> &[Term] {
        &self.residuals
    }

    pub(super) fn copy(heap: &Heap, names: Arc<[String]>, solution: &Solution) -> term::Result<Answer> {
        let naming = solution.naming(heap);
        let mut export = Export::new(heap, &naming.names);
        let values = solution.bindings.iter().map(|&(_, value)| export.term(value)).collect::<term::Result<_>>()?;
        let mut residuals = Vec::new();
        for &(_, cycle) in &naming.cycles {
            residuals.push(Term::compound("=", [Term::variable(&naming.names[&cycle]), export.term(cycle)?]));
        }
        for &goal in &solution.residuals {
            let term = export.term(goal)?;
            residuals.push(match (&solution.constraint_operators, &term) {
                (Some(operators), Term::Compound(compound)) => {
                    compound.with_text(super::printing::constraint(heap, operators, goal, &naming.names, term.size())?)
                }
                _ => term,
            });
        }
        Ok(Answer { names, values, residuals })
    }

    fn text(&self) -> term::Result<String> {
        let (mut heap, mut import) = (Heap::unlimited(), Import::default());
        let mut solution = Solution::default();
        for (name, value) in self.bindings() {
            solution.bindings.push((name, import.term(&mut heap, value)?));
        }
        for goal in &self.residuals {
            let cell = import.term(&mut heap, goal)?;
            solution.residuals.push(cell);
            solution.portrayed.extend(goal.own_text().map(|text| (cell, text.to_owned())));
        }
        let naming = super::printing::Naming { names: import.names(), ..Default::default() };
        Ok(solution.print_with(&naming, &heap, &Operators::default(), Detail::Brief, &|| Ok(()))?.text)
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.text().map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_map().entries(self.bindings()).entries(self.residuals.iter().map(|goal| ("where", goal))).finish()
    }
}
