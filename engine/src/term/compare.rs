//! The standard order of terms: variables by age, then numbers by value, strings, atoms, and compound terms by
//! arity, name and arguments.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::number::number_in;
use super::text::string_bytes;
use super::{Atom, AtomTable, Blob, Cell, Functor, Heap, Number, Revisits, Tag, deref};

impl Heap {
    #[inline]
    pub fn compare(&self, a: Cell, b: Cell) -> Ordering {
        let (a, b) = (self.deref(a), self.deref(b));
        plain_order(&self.cells, a, b).unwrap_or_else(|| compare_terms(self, a, b))
    }
}

impl From<Ordering> for Cell {
    #[inline]
    fn from(order: Ordering) -> Cell {
        Cell::atom([Atom::LESS, Atom::EQUALS, Atom::GREATER][(order as isize + 1) as usize])
    }
}

/// The order of two dereferenced terms, if it is that of two integers. Most terms that are compared have one functor.
#[inline(always)]
pub fn plain_order(cells: &[Cell], a: Cell, b: Cell) -> Option<Ordering> {
    let (a, b) = first_difference(cells, a, b);
    (a == b || (a.tag(), b.tag()) == (Tag::Int, Tag::Int)).then(|| (a.bits() as i64).cmp(&(b.bits() as i64)))
}

/// Whether two dereferenced terms are the same, if that can be told without going far into them. For a test of whether
/// they would unify, variables tell nothing.
#[inline(always)]
pub fn plainly_same(cells: &[Cell], a: Cell, b: Cell, do_variables_tell: bool) -> Option<bool> {
    match first_difference(cells, a, b) {
        (a, b) if a == b => Some(true),
        (a, b) if a.is_var() || b.is_var() => do_variables_tell.then_some(false),
        (a, b) if a.is_simple() || a.tag() != b.tag() => Some(false),
        (a, b) => (a.tag() == Tag::Struct && cells[a.index()] != cells[b.index()]).then_some(false),
    }
}

/// For two structures with one functor, the first arguments that are different cells, or else two that are the same.
/// Other terms are given back.
#[inline(always)]
fn first_difference(cells: &[Cell], a: Cell, b: Cell) -> (Cell, Cell) {
    let (x, y) = (a.index_if(Tag::Struct), b.index_if(Tag::Struct));
    if x >= cells.len() || y >= cells.len() || cells[x] != cells[y] {
        return (a, b);
    }
    for position in 1..Functor::from_header(cells[x]).arity() + 1 {
        let (a, b) = (deref(cells, cells[x + position]), deref(cells, cells[y + position]));
        if a != b {
            return (a, b);
        }
    }
    (Cell::NIL, Cell::NIL)
}

#[inline(never)]
fn compare_terms(heap: &Heap, mut a: Cell, mut b: Cell) -> Ordering {
    let (cells, atoms) = (&heap.cells[..], &heap.atoms);
    let mut revisits = Revisits::new(cells.len());
    let mut waiting = SmallVec::<[_; 4]>::new();
    let mut siblings: (&[Cell], &[Cell]) = (&[], &[]);
    loop {
        if a != b {
            let order = compare_outermost(cells, atoms, a, b);
            if order.is_ne() {
                return order;
            }
            // A pair met again is equal so far, or the walk would have ended.
            if a.is_compound() && !revisits.again((a, b)) {
                if !siblings.0.is_empty() {
                    waiting.push(siblings);
                }
                siblings = (a.args_in(cells), b.args_in(cells));
                heap.note_walk(1);
            }
        }
        (a, b) = loop {
            match (siblings.0.split_off_first(), siblings.1.split_off_first()) {
                (Some(&x), Some(&y)) => break (deref(cells, x), deref(cells, y)),
                _ => match waiting.pop() {
                    Some(next) => siblings = next,
                    None => return Ordering::Equal,
                },
            }
        };
    }
}

/// Compares two terms, leaving out their arguments.
#[inline(always)]
fn compare_outermost(cells: &[Cell], atoms: &AtomTable, a: Cell, b: Cell) -> Ordering {
    let by_name =
        |f: Functor, g: Functor| f.arity().cmp(&g.arity()).then_with(|| atoms.text(f.name()).cmp(atoms.text(g.name())));
    let (rank_a, rank_b) = match (a.tag(), b.tag()) {
        (Tag::Int, Tag::Int) => return (a.bits() as i64).cmp(&(b.bits() as i64)),
        (Tag::List, Tag::List) => return Ordering::Equal,
        (Tag::Struct, Tag::Struct) if cells[a.index()] == cells[b.index()] => return Ordering::Equal,
        _ => (rank(cells, a), rank(cells, b)),
    };
    rank_a.cmp(&rank_b).then_with(|| match (rank_a, a.functor_in(cells).zip(b.functor_in(cells))) {
        (_, Some((f, g))) => by_name(f, g),
        (Rank::Var, _) => a.index().cmp(&b.index()),
        _ => compare_boxed(cells, a, b),
    })
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Var,
    Number,
    String,
    Atom,
    Compound,
}

#[inline(always)]
fn rank(cells: &[Cell], term: Cell) -> Rank {
    match term.tag() {
        Tag::Boxed if cells[term.index()].blob().0 == Blob::String => Rank::String,
        Tag::Int | Tag::Boxed => Rank::Number,
        Tag::Atom => Rank::Atom,
        Tag::List | Tag::Struct => Rank::Compound,
        Tag::Ref | Tag::AttVar | Tag::Header => Rank::Var,
    }
}

/// Compares two numbers or two strings.
#[inline(never)]
fn compare_boxed(cells: &[Cell], a: Cell, b: Cell) -> Ordering {
    match number_in(cells, a).zip(number_in(cells, b)) {
        Some((m, n)) => compare_numbers(&m, &n),
        None => string_bytes(cells, a).cmp(&string_bytes(cells, b)),
    }
}

/// By value, with a float before an equal integer, and not-a-number before everything.
fn compare_numbers(a: &Number, b: &Number) -> Ordering {
    let is_nan = |n: &Number| matches!(n, Number::Float(value) if value.is_nan());
    match (a.compare(b), a, b) {
        (None, ..) => is_nan(b).cmp(&is_nan(a)),
        (Some(order), Number::Float(x), Number::Float(y)) => order.then(x.total_cmp(y)),
        (Some(order), Number::Float(_), _) => order.then(Ordering::Less),
        (Some(order), _, Number::Float(_)) => order.then(Ordering::Greater),
        (Some(order), ..) => order,
    }
}
