//! Room in the machine for the state of the layers above it, which it does not know by name.

use std::any::{Any, TypeId};

use super::Tabling;
use crate::term::AtomMarks;

/// Something that built-ins keep between calls. It must not hold heap cells, which move: it holds records, or uses
/// the machine's global variables.
pub trait State: Any + Send {
    /// The memory that a program has made this hold. It is asked for often.
    fn bytes(&self) -> usize {
        0
    }

    /// Marks the atoms that this holds and has not pinned, those in records included.
    fn mark_atoms(&self, _marks: &mut AtomMarks) {}

    /// Drops whatever was opened when `Machine::level` was above `level`: an exception has left that part of the
    /// search, or the query has ended.
    fn unwind(&mut self, _level: usize) {}

    /// Drops whatever belongs to one query. This is called at the end of each, however it ends.
    fn end_query(&mut self) {}
}

#[derive(Default)]
pub struct States {
    by_type: Vec<(TypeId, Box<dyn State>)>,
    /// This one is needed at every tabled call, and so is not searched for.
    pub tabling: Option<Box<dyn Tabling>>,
}

impl States {
    /// The state of a type, which is made on first use. This borrows only the states, and leaves the heap free.
    #[inline]
    pub fn get<T: State + Default>(&mut self) -> &mut T {
        let position = self.by_type.iter().rposition(|(id, _)| *id == TypeId::of::<T>()).unwrap_or_else(|| {
            self.by_type.push((TypeId::of::<T>(), Box::new(T::default())));
            self.by_type.len() - 1
        });
        let state: &mut dyn Any = self.by_type[position].1.as_mut();
        state.downcast_mut().expect("a state is filed under its own type")
    }

    /// The state of a type, if it has been used.
    pub fn find<T: State>(&self) -> Option<&T> {
        let filed = self.by_type.iter().rfind(|(id, _)| *id == TypeId::of::<T>()).map(|(_, it)| &**it as &dyn Any);
        filed.or(self.tabling.as_deref().map(|it| it as &dyn Any))?.downcast_ref()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &dyn State> {
        self.by_type.iter().map(|(_, state)| state.as_ref()).chain(self.tabling.as_deref().map(|it| it as &dyn State))
    }

    pub fn unwind(&mut self, level: usize) {
        self.by_type.iter_mut().for_each(|(_, state)| state.unwind(level));
        self.tabling.iter_mut().for_each(|tabling| tabling.unwind(level));
    }

    pub(super) fn end_query(&mut self) {
        self.unwind(0);
        self.by_type.iter_mut().for_each(|(_, state)| state.end_query());
        self.tabling.iter_mut().for_each(|tabling| tabling.end_query());
    }
}
