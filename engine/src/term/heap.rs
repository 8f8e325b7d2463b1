//! The heap: where terms are built and read, and where the memory limit is kept.
//!
//! Building a term cannot fail. Whoever is about to build one of a size that a program chose calls `reserve` first.
//! Cells stay valid until the machine next calls a predicate, since only then does it collect.

use super::{Atom, AtomTable, Blob, Cell, Error, Functor, Result, Tag};

/// How many cells are made ready at a time. Memory that has been asked for but not made ready costs nothing.
const GROWTH: usize = 1 << 13;

/// The cells that the dispatch loop has beyond its limit, so that it can read a term's arguments with no more checks.
pub const MARGIN: usize = 9;

/// Follows bound variables to a value or an unbound variable.
#[inline(always)]
pub fn deref(cells: &[Cell], cell: Cell) -> Cell {
    resolve(cells, cell).0
}

/// Like `deref`, and also tells whether that is a variable, and its index if so. The optimiser would keep the empty
/// half of an `Option` in a register all round the dispatch loop.
#[inline(always)]
pub fn resolve(cells: &[Cell], mut cell: Cell) -> (Cell, bool, usize) {
    while cell.bits() & 1 != 0 {
        match cells.get(cell.index_if_var()) {
            Some(&next) if next == cell => return (cell, true, cell.index_if_var()),
            Some(&next) => cell = next,
            None => break,
        }
    }
    (cell, false, 0)
}

/// Tells the optimiser that the branch that calls this is seldom taken.
#[cold]
#[inline]
pub fn cold_path() {}

/// A term's outermost layer, for matching. Arguments are not dereferenced.
#[derive(Clone, Copy, Debug)]
pub enum View<'h> {
    Var,
    Atom(Atom),
    Int(i64),
    /// An integer beyond 61 bits. `Heap::number` gives its value.
    BigInt,
    Float(f64),
    /// `Heap::string_text` gives its text.
    String,
    /// Lists included, as `'.'/2`.
    Compound(Functor, &'h [Cell]),
}

/// Every term that a running program can reach, and the atoms in them.
pub struct Heap {
    /// The cells below `top` are in use, and the rest are ready.
    pub cells: Vec<Cell>,
    top: usize,
    pub atoms: AtomTable,
    /// The most memory that the engine may hold, in bytes.
    limit: usize,
    is_limit_lifted: bool,
    /// What may be held beyond the limit after it has been reached, so that a handler has room to free the rest.
    pub spare: usize,
    /// The memory held outside the heap and the atom table: the machine's last count, and what was charged since.
    pub elsewhere: usize,
    /// How many cells have been walked over since the machine last polled, which is a measure of time.
    pub walked: std::cell::Cell<usize>,
}

impl Default for Heap {
    fn default() -> Heap {
        Heap {
            cells: Vec::new(),
            top: 0,
            atoms: AtomTable::default(),
            limit: Heap::DEFAULT_LIMIT,
            is_limit_lifted: false,
            spare: 0,
            elsewhere: 0,
            walked: 0.into(),
        }
    }
}

/// The heap, or whatever holds it. These are the only ways for the layers above the machine to free cells or to pass
/// the limit.
pub trait HasHeap: Sized {
    fn heap(&mut self) -> &mut Heap;

    /// Does some work, and frees the terms that it built. It must leave nothing that leads to them.
    fn with_scratch<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.with_scratch_unless(|_| false, work)
    }

    /// Like `with_scratch`, but the terms stay if the result `needs` them.
    fn with_scratch_unless<T>(&mut self, needs: impl FnOnce(&T) -> bool, work: impl FnOnce(&mut Self) -> T) -> T {
        let top = self.heap().top;
        let result = work(self);
        if !needs(&result) {
            self.heap().top = top;
        }
        result
    }

    /// Does some small work that must not run out of memory, such as saying that memory has run out.
    fn without_limit<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let was_lifted = std::mem::replace(&mut self.heap().is_limit_lifted, true);
        let result = work(self);
        self.heap().is_limit_lifted = was_lifted;
        result
    }
}

impl HasHeap for Heap {
    fn heap(&mut self) -> &mut Heap {
        self
    }
}

/// Memory.
impl Heap {
    pub const DEFAULT_LIMIT: usize = 1 << 30;

    /// A heap of its own, for terms that the host already holds.
    pub fn unlimited() -> Heap {
        Heap { limit: usize::MAX, ..Heap::default() }
    }

    #[inline(always)]
    pub fn top(&self) -> usize {
        self.top
    }

    /// This is for the machine, which builds terms, backtracks and collects by itself.
    #[inline(always)]
    pub fn set_top(&mut self, top: usize) {
        self.top = top;
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    /// Sets the limit, and puts it in force if a panic has left it lifted.
    pub fn set_limit(&mut self, bytes: usize) {
        (self.limit, self.is_limit_lifted) = (bytes, false);
    }

    /// All the memory that counts against the limit, in bytes.
    pub fn memory(&self) -> usize {
        self.top * size_of::<Cell>() + self.atoms.bytes() + self.elsewhere
    }

    #[inline]
    pub fn note_walk(&self, cells: usize) {
        self.walked.set(self.walked.get().wrapping_add(cells));
    }

    /// Checks that `bytes` more would fit under the limit.
    #[inline]
    pub fn afford(&self, bytes: usize) -> Result<()> {
        if self.memory().saturating_add(bytes) > self.limit.saturating_add(self.spare) && !self.is_limit_lifted {
            Err(Error::memory())
        } else {
            Ok(())
        }
    }

    /// Checks that `cells` more cells would fit under the limit.
    #[inline]
    pub fn reserve(&self, cells: usize) -> Result<()> {
        self.afford(cells.saturating_mul(size_of::<Cell>()))
    }

    /// Accounts for `bytes` that are about to be kept outside the heap. Nothing is paid back: the machine counts again.
    #[inline]
    pub fn charge(&mut self, bytes: usize) -> Result<()> {
        self.afford(bytes)?;
        self.elsewhere += bytes;
        Ok(())
    }

    /// The cells and the top, for the dispatch loop.
    #[inline(always)]
    pub fn parts(&mut self) -> (&mut [Cell], &mut usize) {
        (&mut self.cells, &mut self.top)
    }

    /// Makes at least `count` cells ready above the top.
    #[cold]
    pub fn grow(&mut self, count: usize) {
        let length = self.top + count + GROWTH;
        if length > self.cells.capacity() {
            self.cells.reserve_exact(length + length / 2 - self.cells.len());
        }
        self.cells.resize(length.max(self.cells.len()), Cell::default());
    }

    /// Takes `count` cells, all of which the caller must fill, and gives the index of the first.
    #[inline]
    pub fn allocate(&mut self, count: usize) -> (usize, &mut [Cell]) {
        let start = self.top;
        if start + count > self.cells.len() {
            self.grow(count);
        }
        self.top += count;
        (start, &mut self.cells[start..start + count])
    }
}

/// Building terms.
impl Heap {
    #[inline]
    pub fn new_var(&mut self) -> Cell {
        let (at, cells) = self.allocate(1);
        cells[0] = Cell::var(at);
        cells[0]
    }

    pub fn atom(&mut self, text: &str) -> Cell {
        Cell::atom(self.atoms.intern(text))
    }

    /// The atom of one character.
    pub fn char(&mut self, character: char) -> Cell {
        Cell::atom(self.atoms.char(character))
    }

    #[inline]
    pub fn cons(&mut self, head: Cell, tail: Cell) -> Cell {
        let (at, cells) = self.allocate(2);
        cells.copy_from_slice(&[head, tail]);
        Cell::pointer(Tag::List, at)
    }

    pub fn list(&mut self, items: &[Cell]) -> Cell {
        self.list_with_tail(items.iter().copied(), Cell::NIL)
    }

    pub fn list_with_tail(&mut self, items: impl ExactSizeIterator<Item = Cell>, tail: Cell) -> Cell {
        let (start, cells) = self.allocate(2 * items.len());
        for (i, (pair, item)) in cells.chunks_exact_mut(2).zip(items).enumerate() {
            pair.copy_from_slice(&[item, Cell::pointer(Tag::List, start + 2 * i + 2)]);
        }
        let Some(last) = cells.last_mut() else { return tail };
        *last = tail;
        Cell::pointer(Tag::List, start)
    }

    /// A compound term, even if it has no arguments, as in `foo()`.
    #[inline]
    pub fn compound(&mut self, name: Atom, args: &[Cell]) -> Cell {
        if let (Atom::DOT, &[head, tail]) = (name, args) {
            return self.cons(head, tail);
        }
        let (at, cells) = self.allocate(1 + args.len());
        cells[0] = Functor::new(name, args.len()).header();
        cells[1..].copy_from_slice(args);
        Cell::pointer(Tag::Struct, at)
    }

    /// A compound term whose arguments are new variables.
    pub fn skeleton(&mut self, functor: Functor) -> Cell {
        let is_list = functor == Functor::CONS;
        let (at, cells) = self.allocate(functor.arity() + usize::from(!is_list));
        cells.iter_mut().zip(at..).for_each(|(cell, index)| *cell = Cell::var(index));
        if is_list {
            return Cell::pointer(Tag::List, at);
        }
        cells[0] = functor.header();
        Cell::pointer(Tag::Struct, at)
    }

    /// `name(args...)`, or the atom if there are no arguments.
    pub fn build(&mut self, name: &str, args: &[Cell]) -> Cell {
        let name = self.atoms.intern(name);
        if args.is_empty() { Cell::atom(name) } else { self.compound(name, args) }
    }

    /// `Name/Arity`.
    pub fn indicator(&mut self, functor: Functor) -> Cell {
        self.compound(Atom::SLASH, &[functor.name().into(), Cell::count(functor.arity())])
    }

    /// `Module:Term`.
    pub fn qualified(&mut self, module: Atom, term: Cell) -> Cell {
        self.compound(Atom::COLON, &[module.into(), term])
    }
}

/// Reading terms. Each of these dereferences the cell that it is given.
impl Heap {
    #[inline(always)]
    pub fn deref(&self, cell: Cell) -> Cell {
        deref(&self.cells, cell)
    }

    #[inline]
    pub fn view(&self, cell: Cell) -> View<'_> {
        let cell = self.deref(cell);
        let at = cell.index();
        match cell.tag() {
            Tag::Int => View::Int(cell.bits() as i64 >> 3),
            Tag::Atom => View::Atom(Atom::from_index(at)),
            Tag::List => View::Compound(Functor::CONS, &self.cells[at..at + 2]),
            Tag::Struct => {
                let functor = Functor::from_header(self.cells[at]);
                View::Compound(functor, &self.cells[at + 1..at + 1 + functor.arity()])
            }
            Tag::Boxed => match self.cells[at].blob().0 {
                Blob::Float => View::Float(f64::from_bits(self.cells[at + 1].bits())),
                Blob::Positive | Blob::Negative => View::BigInt,
                Blob::String => View::String,
            },
            Tag::Ref | Tag::AttVar | Tag::Header => View::Var,
        }
    }

    /// An atom's text.
    #[inline]
    pub fn name(&self, atom: Atom) -> &str {
        self.atoms.text(atom)
    }

    /// The name and arity of an atom or a compound term.
    #[inline]
    pub fn functor(&self, cell: Cell) -> Option<Functor> {
        self.deref(cell).functor_in(&self.cells)
    }

    /// A compound term's arguments, not dereferenced. Other terms have none.
    #[inline]
    pub fn args(&self, cell: Cell) -> &[Cell] {
        self.deref(cell).args_in(&self.cells)
    }

    /// The dereferenced arguments of a compound term, if it has this name and `N` of them.
    #[inline(always)]
    pub fn unpack<const N: usize>(&self, cell: Cell, name: Atom) -> Option<[Cell; N]> {
        let (cell, functor) = (self.deref(cell), Functor::new(name, N));
        let first = match cell.tag() {
            Tag::List if functor == Functor::CONS => cell.index(),
            Tag::Struct if functor != Functor::CONS && self.cells[cell.index()] == functor.header() => cell.index() + 1,
            _ => return None,
        };
        let mut args = *self.cells[first..].first_chunk()?;
        args.iter_mut().for_each(|arg| *arg = self.deref(*arg));
        Some(args)
    }

    /// Like `unpack`, for a name that has no constant.
    pub fn unpack_named<const N: usize>(&self, cell: Cell, name: &str) -> Option<[Cell; N]> {
        let found = self.functor(cell)?.name();
        if self.name(found) == name { self.unpack(cell, found) } else { None }
    }

    /// The header and the raw words of a boxed cell. Two blobs are the same term exactly if these are equal.
    #[inline]
    pub fn blob_cells(&self, boxed: Cell) -> &[Cell] {
        let at = boxed.index();
        &self.cells[at..=at + self.cells[at].raw_words()]
    }

    /// Removes the `Module:` prefixes of a term, and gives the innermost module, or `module` if there is none.
    #[inline]
    pub fn strip_module(&self, mut module: Atom, term: Cell) -> (Atom, Cell) {
        let mut term = self.deref(term);
        // No chain of prefixes is longer than the heap, unless it is cyclic.
        for _ in 0..self.top {
            let Some([prefix, rest]) = self.unpack(term, Atom::COLON) else { break };
            let Some(name) = prefix.as_atom() else { break };
            (module, term) = (name, rest);
        }
        (module, term)
    }
}
