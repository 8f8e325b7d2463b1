//! The machine word.
//!
//! A cell is a `u64` with three low tag bits. Cells that point hold a heap index, never an address.

use super::Atom;

/// What a cell holds. Integers have tag zero so that they add and compare without being unpacked. The two kinds of
/// variable share their two low bits, and the commonest other terms are even, so that one bit mostly tells them apart.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(u8)]
pub enum Tag {
    /// An integer of 61 bits.
    Int = 0,
    /// Points at a variable, which is unbound while it points at itself.
    Ref = 1,
    /// Points at a head and a tail. `'.'/2` is never held any other way.
    List = 2,
    /// Points at a blob header, which raw words follow: a float, a big integer or a string.
    Boxed = 3,
    Atom = 4,
    /// Like `Ref`, with the variable's attributes in the next cell.
    AttVar = 5,
    /// Points at a functor, which the arguments follow.
    Struct = 6,
    /// Not a term: a functor or a blob header.
    Header = 7,
}

/// What the raw words after a blob header mean.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Blob {
    Float = 1,
    Positive = 2,
    Negative = 3,
    String = 4,
}

/// The header kind that stands in for a variable while its term is being copied.
const FORWARD: u64 = 5;

/// A term, or a part of one.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default, Debug)]
pub struct Cell(u64);

impl Cell {
    pub const NIL: Cell = Cell::atom(Atom::NIL);
    pub const TRUE: Cell = Cell::atom(Atom::TRUE);
    pub const FALSE: Cell = Cell::atom(Atom::FALSE);
    pub const FLOAT_HEADER: Cell = Cell::blob_header(Blob::Float, 8);
    pub const MAX_INT: i64 = (1 << 60) - 1;
    pub const MIN_INT: i64 = -(1 << 60);
    /// Set in the header of a string whose characters are one byte each.
    pub(super) const ASCII: u64 = 1 << 63;

    #[inline(always)]
    pub const fn from_bits(bits: u64) -> Cell {
        Cell(bits)
    }

    #[inline(always)]
    pub const fn bits(self) -> u64 {
        self.0
    }

    #[inline(always)]
    pub const fn pointer(tag: Tag, index: usize) -> Cell {
        Cell((index as u64) << 3 | tag as u64)
    }

    #[inline(always)]
    pub const fn var(index: usize) -> Cell {
        Cell::pointer(Tag::Ref, index)
    }

    #[inline(always)]
    pub const fn atom(atom: Atom) -> Cell {
        Cell::pointer(Tag::Atom, atom.index())
    }

    /// An integer that is known to fit, such as a length or a character code. Others go through `Heap::int`.
    #[inline(always)]
    pub const fn int(value: i64) -> Cell {
        Cell((value << 3) as u64)
    }

    /// A length, position or other count of things in memory.
    #[inline(always)]
    pub const fn count(value: usize) -> Cell {
        Cell::int(value as i64)
    }

    #[inline(always)]
    pub fn checked_int(value: i64) -> Option<Cell> {
        (Cell::MIN_INT..=Cell::MAX_INT).contains(&value).then_some(Cell::int(value))
    }

    pub const fn boolean(value: bool) -> Cell {
        if value { Cell::TRUE } else { Cell::FALSE }
    }

    #[inline(always)]
    pub const fn tag(self) -> Tag {
        match self.0 & 7 {
            0 => Tag::Int,
            1 => Tag::Ref,
            2 => Tag::List,
            3 => Tag::Boxed,
            4 => Tag::Atom,
            5 => Tag::AttVar,
            6 => Tag::Struct,
            _ => Tag::Header,
        }
    }

    /// The heap index that a pointing cell holds.
    #[inline(always)]
    pub const fn index(self) -> usize {
        (self.0 >> 3) as usize
    }

    /// The index if the cell has this tag, and otherwise one that is beyond any heap, as the wrong bits go to the top.
    /// So one comparison checks both the tag and the bounds.
    #[inline(always)]
    pub const fn index_if(self, tag: Tag) -> usize {
        (self.0 as usize).wrapping_sub(tag as usize).rotate_right(3)
    }

    /// `index_if` for a variable of either kind.
    #[inline(always)]
    pub const fn index_if_var(self) -> usize {
        (self.0 as usize).wrapping_sub(Tag::Ref as usize).rotate_right(2) / 2
    }

    /// Whether this is a variable of either kind. It is an unbound one if the cell has been dereferenced.
    #[inline(always)]
    pub const fn is_var(self) -> bool {
        self.0 & 3 == 1
    }

    /// Whether this variable is an `AttVar`.
    #[inline(always)]
    pub const fn has_attributes(self) -> bool {
        self.0 & 4 != 0
    }

    #[inline(always)]
    pub const fn is_compound(self) -> bool {
        self.0 & 3 == 2
    }

    /// Whether this is an atom or a small integer, and so the same term as no other cell.
    #[inline(always)]
    pub const fn is_simple(self) -> bool {
        self.0 & 3 == 0
    }

    #[inline(always)]
    pub const fn is_atomic(self) -> bool {
        matches!(self.tag(), Tag::Int | Tag::Atom | Tag::Boxed)
    }

    #[inline(always)]
    pub const fn is_callable(self) -> bool {
        matches!(self.tag(), Tag::Atom | Tag::List | Tag::Struct)
    }

    /// Whether the cell holds a heap index.
    #[inline(always)]
    pub const fn is_pointer(self) -> bool {
        0b0110_1110 >> (self.0 & 7) & 1 != 0
    }

    #[inline(always)]
    pub fn as_int(self) -> Option<i64> {
        (self.tag() == Tag::Int).then_some(self.0 as i64 >> 3)
    }

    #[inline(always)]
    pub fn as_atom(self) -> Option<Atom> {
        (self.tag() == Tag::Atom).then_some(Atom::from_index(self.index()))
    }

    /// The arguments of a compound term that is laid out in `cells`: the heap or a record. Other terms have none.
    #[inline(always)]
    pub fn args_in(self, cells: &[Cell]) -> &[Cell] {
        let at = self.index();
        match self.tag() {
            Tag::List => &cells[at..at + 2],
            Tag::Struct => &cells[at + 1..at + 1 + Functor::from_header(cells[at]).arity()],
            _ => &[],
        }
    }

    /// One of `args_in`, or `[]` if there are too few.
    #[inline(always)]
    pub fn part_in(self, cells: &[Cell], part: u8) -> Cell {
        self.args_in(cells).get(usize::from(part)).copied().unwrap_or(Cell::NIL)
    }

    /// What an index files a term under: itself, its functor, or a hash of its blob. It is of no use for a list.
    #[inline(always)]
    pub fn key_in(self, cells: &[Cell]) -> Cell {
        if let Some(&functor) = cells.get(self.index_if(Tag::Struct)) {
            return functor;
        } else if self.tag() != Tag::Boxed {
            return self;
        }
        super::cold_path();
        let blob = &cells[self.index()..][..1 + cells[self.index()].raw_words()];
        let mix = |hash: u64, word: &Cell| (hash ^ word.0).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(26);
        Cell(blob.iter().fold(0, mix) & !7)
    }

    /// The name and arity of an atom, or of a compound term that is laid out in `cells`.
    #[inline(always)]
    pub fn functor_in(self, cells: &[Cell]) -> Option<Functor> {
        match self.tag() {
            Tag::Atom => Some(Functor::new(Atom::from_index(self.index()), 0)),
            Tag::List => Some(Functor::CONS),
            Tag::Struct => Some(Functor::from_header(cells[self.index()])),
            _ => None,
        }
    }

    /// The value of a float that is laid out in `cells`.
    #[inline(always)]
    pub fn float_in(self, cells: &[Cell]) -> Option<f64> {
        let is_float = self.tag() == Tag::Boxed && cells[self.index()] == Cell::FLOAT_HEADER;
        is_float.then(|| f64::from_bits(cells[self.index() + 1].0))
    }

    /// The same pointer, `distance` cells further on.
    #[inline(always)]
    pub const fn shifted(self, distance: usize) -> Cell {
        Cell(self.0 + ((distance as u64) << 3))
    }

    /// The header of a blob of `bytes` bytes.
    #[inline(always)]
    pub const fn blob_header(kind: Blob, bytes: usize) -> Cell {
        Cell((bytes as u64) << 6 | (kind as u64) << 3 | Tag::Header as u64)
    }

    /// The kind and the length in bytes of a blob, from its header.
    #[inline(always)]
    pub const fn blob(self) -> (Blob, usize) {
        let kind = match self.0 >> 3 & 7 {
            1 => Blob::Float,
            2 => Blob::Positive,
            3 => Blob::Negative,
            _ => Blob::String,
        };
        (kind, ((self.0 & !Cell::ASCII) >> 6) as usize)
    }

    #[inline(always)]
    pub const fn is_functor(self) -> bool {
        self.0 & 63 == Tag::Header as u64
    }

    #[inline(always)]
    pub const fn is_blob_header(self) -> bool {
        matches!(self.tag(), Tag::Header) & !self.is_functor()
    }

    /// How many raw words follow this header: none after a functor. A scan of cells must step over them.
    #[inline(always)]
    pub const fn raw_words(self) -> usize {
        if self.0 >> 3 & 7 == 0 { 0 } else { self.blob().1.div_ceil(8) }
    }

    pub(super) const fn forward(index: usize) -> Cell {
        Cell((index as u64) << 6 | FORWARD << 3 | Tag::Header as u64)
    }

    /// Where the variable's copy is, if this cell was made by `forward`.
    #[inline(always)]
    pub(super) fn as_forward(self) -> Option<usize> {
        (self.0 & 63 == FORWARD << 3 | Tag::Header as u64).then_some((self.0 >> 6) as usize)
    }
}

impl From<Atom> for Cell {
    fn from(atom: Atom) -> Cell {
        Cell::atom(atom)
    }
}

/// A name and an arity, held as the header cell of a structure. Constants of this type can be patterns.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Functor(u64);

impl Functor {
    pub const MAX_ARITY: usize = (1 << 26) - 1;

    pub const CONS: Functor = Functor::new(Atom::DOT, 2);
    pub const AND: Functor = Functor::new(Atom::COMMA, 2);
    pub const OR: Functor = Functor::new(Atom::SEMICOLON, 2);
    pub const BAR: Functor = Functor::new(Atom::BAR, 2);
    pub const IF: Functor = Functor::new(Atom::ARROW, 2);
    pub const SOFT_IF: Functor = Functor::new(Atom::SOFT_ARROW, 2);
    pub const NOT: Functor = Functor::new(Atom::NOT_PROVABLE, 1);
    pub const RULE: Functor = Functor::new(Atom::NECK, 2);
    pub const QUALIFIED: Functor = Functor::new(Atom::COLON, 2);
    pub const UNIFY: Functor = Functor::new(Atom::EQUALS, 2);
    pub const CALL: Functor = Functor::new(Atom::CALL, 1);

    #[inline(always)]
    pub const fn new(name: Atom, arity: usize) -> Functor {
        Functor((name.index() as u64) << 32 | (arity as u64) << 6 | Tag::Header as u64)
    }

    /// The same name, with more arguments.
    #[inline(always)]
    pub const fn with_more(self, arguments: usize) -> Functor {
        Functor(self.0 + ((arguments as u64) << 6))
    }

    #[inline(always)]
    pub const fn from_header(header: Cell) -> Functor {
        Functor(header.0)
    }

    #[inline(always)]
    pub const fn header(self) -> Cell {
        Cell(self.0)
    }

    #[inline(always)]
    pub const fn name(self) -> Atom {
        Atom::from_index((self.0 >> 32) as usize)
    }

    #[inline(always)]
    pub const fn arity(self) -> usize {
        (self.0 as u32 >> 6) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_is_one_word() {
        assert_eq!(size_of::<Cell>(), 8);
    }

    #[test]
    fn small_integers_end_at_61_bits() {
        for value in [Cell::MIN_INT, -1, 0, Cell::MAX_INT] {
            assert_eq!(Cell::checked_int(value).and_then(Cell::as_int), Some(value));
        }
        assert_eq!(Cell::checked_int(Cell::MAX_INT + 1), None);
        assert_eq!(Cell::checked_int(Cell::MIN_INT - 1), None);
    }

    #[test]
    fn only_the_wanted_tag_gives_an_index_within_a_heap() {
        let largest_heap = isize::MAX as usize / size_of::<Cell>();
        for cell in (0..8).flat_map(|tag| [0, 5, largest_heap as u64 - 1].map(|index| Cell(index << 3 | tag))) {
            let within = |index: usize| (index < largest_heap).then_some(index);
            assert_eq!(within(cell.index_if_var()), cell.is_var().then_some(cell.index()));
            for tag in [Tag::List, Tag::Struct, Tag::Boxed] {
                assert_eq!(within(cell.index_if(tag)), (cell.tag() == tag).then_some(cell.index()));
            }
        }
    }
}
