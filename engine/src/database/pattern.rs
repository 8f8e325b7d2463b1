//! Which parts of a head an index looks at, and the key that they give a clause or a call.
//!
//! A pattern is a tree of *parts*. A predicate's *outline* is the pattern of all the parts that nearly all of its
//! clauses have bound. A call is looked up by those of them that it has bound too:
//!
//! ```text
//! clauses   noun(n(cat), [cat|S], S).   noun(n(dog), [dog|S], S).   ...
//! outline   noun(n(*),   [*|_],   _)
//! call      noun(Tree,   [dog, barks], Rest)      is looked up by the list and its first element
//! ```

use smallvec::SmallVec;

use super::Clause;
use crate::term::{Cell, Functor, Tag, deref};

/// The most parts that an outline has, so that a set of them is a `u128`.
const MAX_PARTS: usize = 128;
/// How many subterms of a part that is taken whole go into a key. With a bound, a cyclic call has a key too.
const MAX_SUBTERMS: usize = 1 << 12;

#[derive(Clone, Copy, PartialEq)]
struct Part {
    /// The earlier part that this is an argument of, and the functor that it must have. None is the head.
    parent: Option<(usize, Functor)>,
    position: usize,
    /// Whether all its subterms count, and not only its own value or functor.
    is_whole: bool,
}

#[derive(Clone, Default, PartialEq)]
pub struct Pattern(Vec<Part>);

impl Pattern {
    pub fn argument(position: usize) -> Pattern {
        Pattern(vec![Part { parent: None, position, is_whole: false }])
    }

    /// The argument whose outermost layer is all that this looks at, if it is such a pattern.
    #[inline]
    pub fn only_argument(&self) -> Option<usize> {
        if let [Part { position, is_whole: false, .. }] = self.0[..] { Some(position) } else { None }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Finds the outline of some clauses, breadth first.
    pub fn outline(clauses: &[&Clause]) -> Pattern {
        // Each candidate comes with the subterms that the clauses have there.
        let argument = |position| clauses.iter().map(|it| (it.term.cells(), it.args()[position])).collect::<Vec<_>>();
        let arity = clauses.first().map_or(0, |clause| clause.args().len()).min(MAX_PARTS);
        let mut waiting: std::collections::VecDeque<_> = (0..arity).map(|at| (None, at, argument(at))).collect();
        let mut parts = Vec::new();
        while let Some((parent, position, terms)) = waiting.pop_front() {
            // A clause that has a variable in any part of a pattern must be tried for every key.
            if terms.iter().filter(|(_, term)| term.is_var()).count() * 8 > terms.len() {
                continue;
            }
            let compounds = terms.iter().filter(|(_, term)| term.is_compound());
            let mut compounds: Vec<_> =
                compounds.filter_map(|&(cells, it)| Some((it.functor_in(cells)?, cells, it))).collect();
            compounds.sort_by_key(|it| it.0.header().bits());
            let groups: Vec<_> = compounds.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1).collect();
            let children: usize = groups.iter().map(|group| group[0].0.arity()).sum();
            let is_whole = parts.len() + 1 + waiting.len() + children > MAX_PARTS;
            for group in groups.into_iter().filter(|_| !is_whole) {
                for at in 0..group[0].0.arity() {
                    let args = group.iter().map(|&(_, cells, term)| (cells, term.args_in(cells)[at]));
                    waiting.push_back((Some((parts.len(), group[0].0)), at, args.collect()));
                }
            }
            parts.push(Part { parent, position, is_whole });
        }
        Pattern(parts)
    }

    /// Visits each part that some arguments have, with its number and its term.
    #[inline]
    fn visit(
        &self,
        cells: &[Cell],
        args: &[Cell],
        mut visit: impl FnMut(usize, &Part, Cell) -> Option<()>,
    ) -> Option<()> {
        let (mut few, mut many) = ([Cell::NIL; 8], None);
        let terms: &mut [Cell] = if self.0.len() <= few.len() { &mut few } else { many.insert([Cell::NIL; MAX_PARTS]) };
        for (number, part) in self.0.iter().enumerate() {
            let siblings = match part.parent {
                None => args,
                Some((parent, functor)) if terms[parent].functor_in(cells) == Some(functor) => {
                    terms[parent].args_in(cells)
                }
                Some(_) => continue,
            };
            terms[number] = deref(cells, siblings[part.position]);
            visit(number, part, terms[number])?;
        }
        Some(())
    }

    /// The set of the parts that a call has bound.
    pub fn bound_in(&self, heap: &[Cell], args: &[Cell]) -> u128 {
        let mut bound = 0;
        self.visit(heap, args, |number, part, term| {
            bound |=
                u128::from(if part.is_whole { whole_hash(heap, term).is_some() } else { !term.is_var() }) << number;
            Some(())
        });
        bound
    }

    /// The pattern of a set of the parts, which must hold the parent of each.
    pub fn subset(&self, set: u128) -> Pattern {
        let renumbered = |number: usize| (set & ((1 << number) - 1)).count_ones() as usize;
        let kept = self.0.iter().enumerate().filter(|(number, _)| set >> number & 1 != 0);
        Pattern(
            kept.map(|(_, &part)| Part { parent: part.parent.map(|(at, it)| (renumbered(at), it)), ..part }).collect(),
        )
    }

    /// The hash of these parts of a head or a call. There is none if it would depend on a variable.
    #[inline(always)]
    pub fn key(&self, cells: &[Cell], args: &[Cell]) -> Option<u32> {
        let hash = match self.only_argument() {
            Some(position) => mix(0, outer_bits(cells, deref(cells, args[position]))?),
            None => self.hash(cells, args)?,
        };
        Some((hash >> 32) as u32)
    }

    #[inline(never)]
    fn hash(&self, cells: &[Cell], args: &[Cell]) -> Option<u64> {
        let mut hash = 0;
        self.visit(cells, args, |_, part, term| {
            hash = mix(hash, if part.is_whole { whole_hash(cells, term) } else { outer_bits(cells, term) }?);
            Some(())
        })?;
        Some(hash)
    }
}

#[inline]
fn mix(hash: u64, bits: u64) -> u64 {
    (hash.rotate_left(26) ^ bits).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

#[inline]
fn outer_bits(cells: &[Cell], cell: Cell) -> Option<u64> {
    match cell.tag() {
        Tag::Int | Tag::Atom | Tag::Struct | Tag::Boxed => Some(cell.key_in(cells).bits()),
        Tag::List => Some(Functor::CONS.header().bits()),
        Tag::Ref | Tag::AttVar | Tag::Header => None,
    }
}

fn whole_hash(cells: &[Cell], term: Cell) -> Option<u64> {
    let (mut hash, mut waiting) = (0, SmallVec::<[Cell; 16]>::from_slice(&[term]));
    for _ in 0..MAX_SUBTERMS {
        let Some(cell) = waiting.pop().map(|cell| deref(cells, cell)) else { break };
        hash = mix(hash, outer_bits(cells, cell)?);
        waiting.extend(cell.args_in(cells).iter().take(MAX_SUBTERMS - waiting.len()).rev().copied());
    }
    Some(hash)
}
