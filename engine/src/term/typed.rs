//! Typed accessors: each gives a term's value, or the ISO error for a term of another kind.

use super::{Atom, Cell, Error, Functor, Heap, Number, Result};

impl Heap {
    #[inline]
    pub fn expect_atom(&self, cell: Cell) -> Result<Atom> {
        let cell = self.deref(cell);
        cell.as_atom().ok_or_else(|| Error::expected("atom", cell))
    }

    pub fn expect_number(&self, cell: Cell) -> Result<Number> {
        self.number(cell).ok_or_else(|| Error::expected("number", self.deref(cell)))
    }

    /// The character of a one-character atom.
    #[inline]
    pub fn expect_char(&self, cell: Cell) -> Result<char> {
        let cell = self.deref(cell);
        let mut characters = cell.as_atom().map_or("", |atom| self.name(atom)).chars();
        match (characters.next(), characters.next()) {
            (Some(character), None) => Ok(character),
            _ => Err(Error::expected("character", cell)),
        }
    }

    /// The name and arity of an atom or a compound term.
    #[inline]
    pub fn expect_callable(&self, cell: Cell) -> Result<Functor> {
        self.functor(cell).ok_or_else(|| Error::expected("callable", self.deref(cell)))
    }

    pub fn expect_acyclic(&self, cell: Cell) -> Result<()> {
        if self.is_cyclic(cell) { Err(Error::representation("acyclic_term")) } else { Ok(()) }
    }
}
