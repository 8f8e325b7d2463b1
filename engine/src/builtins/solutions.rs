//! Ways for a built-in to have several solutions.

use crate::machine::{Flow, Machine, Solution};
use crate::term::{Atom, Cell, Functor, Result};

impl Flow {
    /// A solution for each item that `unify` accepts, with no choice point after the last item.
    pub fn each<T: Send + 'static>(
        items: impl IntoIterator<Item = T, IntoIter: Send + 'static>,
        mut unify: impl FnMut(&mut Machine, &[Cell], T) -> Result<bool> + Send + 'static,
    ) -> Flow {
        let mut items = items.into_iter().peekable();
        Flow::generate(move |m, args| {
            let matched = items.next().map_or(Ok(false), |item| unify(m, args, item))?;
            Ok(Solution { matched, more: items.peek().is_some() })
        })
    }
}

impl Machine {
    /// A solution for each of some terms that unifies with `target`, with no choice point after the last.
    pub fn one_of(&mut self, target: Cell, mut candidates: Vec<Cell>) -> Flow {
        candidates.retain(|&candidate| self.unifiable(target, candidate));
        match candidates[..] {
            [] => Flow::Fail,
            [only] => self.unify(target, only).into(),
            _ => {
                let list = self.heap.list(&candidates);
                let goal = self.heap.compound(Functor::MEMBER.name(), &[target, list]);
                Flow::Call(self.heap.qualified(Atom::SYSTEM, goal))
            }
        }
    }
}
