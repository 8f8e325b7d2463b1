//! The standard order of terms: variables by age, then numbers by value, strings, atoms, and compound terms by
//! arity, name and arguments.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::number::number_in;
use super::text::string_bytes;
use super::{AtomTable, Blob, Cell, Functor, Heap, Number, Revisits, Tag, deref};

impl Heap {
    #[inline]
    pub fn compare(&self, a: Cell, b: Cell) -> Ordering {
        standard_order(&self.cells, &self.atoms, self.deref(a), self.deref(b))
    }
}

/// Compares two dereferenced terms.
#[inline(always)]
pub fn standard_order(cells: &[Cell], atoms: &AtomTable, a: Cell, b: Cell) -> Ordering {
    match (a.tag(), b.tag()) {
        (Tag::Int, Tag::Int) => (a.bits() as i64).cmp(&(b.bits() as i64)),
        _ => compare_records(cells, atoms, a, b),
    }
}

/// Most terms that are compared have one functor, and first differ at an integer.
#[inline(never)]
fn compare_records(cells: &[Cell], atoms: &AtomTable, a: Cell, b: Cell) -> Ordering {
    if (a.tag(), b.tag()) == (Tag::Struct, Tag::Struct) && cells[a.index()] == cells[b.index()] {
        let pairs = a.args_in(cells).iter().zip(b.args_in(cells));
        match pairs.map(|(&x, &y)| (deref(cells, x), deref(cells, y))).find(|(x, y)| x != y) {
            Some((x, y)) if (x.tag(), y.tag()) == (Tag::Int, Tag::Int) => return x.as_int().cmp(&y.as_int()),
            Some(_) => {}
            None => return Ordering::Equal,
        }
    }
    compare_terms(cells, atoms, a, b)
}

/// Whether two dereferenced terms are the same. Most that are not can be told so without putting them in order.
#[inline(always)]
pub fn are_identical(cells: &[Cell], atoms: &AtomTable, a: Cell, b: Cell) -> bool {
    a == b || could_be_copies(a, b) && are_copies(cells, atoms, a, b)
}

#[inline(always)]
fn could_be_copies(a: Cell, b: Cell) -> bool {
    a.tag() == b.tag() && !a.is_simple() && !a.is_var()
}

#[inline(never)]
fn are_copies(cells: &[Cell], atoms: &AtomTable, a: Cell, b: Cell) -> bool {
    if a.tag() == Tag::Struct && cells[a.index()] != cells[b.index()] {
        return false;
    }
    let pairs = a.args_in(cells).iter().zip(b.args_in(cells));
    match pairs.map(|(&x, &y)| (deref(cells, x), deref(cells, y))).find(|(x, y)| x != y) {
        Some((x, y)) if !could_be_copies(x, y) => false,
        None if a.is_compound() => true,
        _ => compare_terms(cells, atoms, a, b).is_eq(),
    }
}

#[inline(never)]
fn compare_terms(cells: &[Cell], atoms: &AtomTable, mut a: Cell, mut b: Cell) -> Ordering {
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
