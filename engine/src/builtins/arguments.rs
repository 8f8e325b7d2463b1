//! The typed accessors that only built-ins need, beside those of term/typed.rs.

use crate::term::{Cell, Error, Functor, Heap, ListEnd, Number, Result, View};

impl Heap {
    #[inline]
    pub fn expect_int(&self, cell: Cell) -> Result<i64> {
        match self.number(cell) {
            Some(Number::Int(value)) => Ok(value),
            Some(Number::Big(_)) => Err(Error::representation("int64_t")),
            _ => Err(Error::expected("integer", self.deref(cell))),
        }
    }

    /// An atom's text.
    pub fn expect_name(&self, cell: Cell) -> Result<&str> {
        Ok(self.name(self.expect_atom(cell)?))
    }

    pub fn expect_bool(&self, cell: Cell) -> Result<bool> {
        let cell = self.deref(cell);
        match cell.as_atom().map(|atom| self.name(atom)) {
            Some("true" | "on") => Ok(true),
            Some("false" | "off") => Ok(false),
            _ => Err(Error::expected("bool", cell)),
        }
    }

    /// An integer that is not negative. Where a `usize` has 32 bits, one that does not fit is `usize::MAX`.
    pub fn expect_count(&self, cell: Cell) -> Result<usize> {
        self.expect_int(cell).and_then(|_| self.expect_size(cell))
    }

    /// Like `expect_count`, but a big integer is `usize::MAX`: beyond any position, and too much to allocate.
    #[inline]
    pub fn expect_size(&self, cell: Cell) -> Result<usize> {
        match self.number(cell) {
            Some(Number::Int(size @ 0..)) => Ok(usize::try_from(size).unwrap_or(usize::MAX)),
            Some(Number::Big(size)) if size > 0.into() => Ok(usize::MAX),
            Some(Number::Int(_) | Number::Big(_)) => Err(Error::domain("not_less_than_zero", cell)),
            _ => Err(Error::expected("integer", self.deref(cell))),
        }
    }

    /// The character with a code.
    pub fn expect_code(&self, cell: Cell) -> Result<char> {
        let code = u32::try_from(self.expect_int(cell)?).ok();
        code.and_then(char::from_u32).ok_or_else(|| Error::representation("character_code"))
    }

    #[inline]
    pub fn expect_compound(&self, cell: Cell) -> Result<(Functor, &[Cell])> {
        match self.view(cell) {
            View::Compound(functor, args) => Ok((functor, args)),
            _ => Err(Error::expected("compound", self.deref(cell))),
        }
    }

    /// The length of a proper list.
    pub fn expect_length(&self, cell: Cell) -> Result<usize> {
        match self.skip_list(cell) {
            (length, ListEnd::Nil) => Ok(length),
            (_, ListEnd::Open(_)) => Err(Error::instantiation()),
            (_, ListEnd::Other(_)) => Err(Error::wrong_type("list", cell)),
        }
    }

    /// The dereferenced elements of a proper list.
    pub fn expect_list(&self, cell: Cell) -> Result<Vec<Cell>> {
        let mut items = Vec::with_capacity(self.expect_length(cell)?);
        items.extend(self.elements(cell));
        Ok(items)
    }

    /// Checks an output argument that must be a list or a partial list.
    pub fn expect_partial_list(&self, cell: Cell) -> Result<()> {
        match self.skip_list(cell).1 {
            ListEnd::Other(_) => Err(Error::wrong_type("list", cell)),
            _ => Ok(()),
        }
    }

    /// `None` for an unbound variable, and otherwise what the accessor gives: `heap.optional(n, Heap::expect_int)?`.
    pub fn optional<T>(&self, cell: Cell, accessor: impl FnOnce(&Heap, Cell) -> Result<T>) -> Result<Option<T>> {
        if self.deref(cell).is_var() { Ok(None) } else { accessor(self, cell).map(Some) }
    }
}
