//! Type tests, unification and the comparison of terms. In a clause body the compiler does the common ones itself.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

use super::stable_hash::StableHasher;
use crate::machine::{Flow, Machine};
use crate::term::{Atom, Cell, CellSet, Error, Heap, Result, Revisits, Tag, View};

builtins! {
    "var(@Term) is semidet", "Term is an unbound variable.", |_, [term]| Ok(term.is_var());
    "nonvar(@Term) is semidet", "Term is not an unbound variable.", |_, [term]| Ok(!term.is_var());
    "atom(@Term) is semidet", "Term is an atom.", |_, [term]| Ok(term.tag() == Tag::Atom);
    "number(@Term) is semidet", "Term is an integer or a float.",
        |m, [term]| Ok(matches!(m.heap.view(term), View::Int(_) | View::BigInt | View::Float(_)));
    "integer(@Term) is semidet", "Term is an integer.", is_integer;
    "rational(@Term) is semidet", "Term is an integer: there are no other rational numbers.", is_integer;
    "float(@Term) is semidet",
        "Term is a floating-point number.", |m, [term]| Ok(matches!(m.heap.view(term), View::Float(_)));
    "string(@Term) is semidet", "Term is a string.", |m, [term]| Ok(matches!(m.heap.view(term), View::String));
    "atomic(@Term) is semidet", "Term is an atom, a number or a string.", |_, [term]| Ok(term.is_atomic());
    "compound(@Term) is semidet",
        "Term has a name and arguments, as f(x) and [a] have.", |_, [term]| Ok(term.is_compound());
    "callable(@Term) is semidet", "Term is an atom or a compound term.", |_, [term]| Ok(term.is_callable());
    "ground(@Term) is semidet", "Term holds no unbound variables.", |m, [term]| Ok(m.heap.is_ground(term));
    "cyclic_term(@Term) is semidet",
        "Term contains itself, or a part that does.", |m, [term]| Ok(m.heap.is_cyclic(term));
    "acyclic_term(@Term) is semidet", "Term is finite.", |m, [term]| Ok(!m.heap.is_cyclic(term));

    "=(?Term1, ?Term2) is semidet",
        "Unifies two terms: binds their variables so as to make them the same.", |m, [a, b]| Ok(m.unify(a, b));
    "\\=(@Term1, @Term2) is semidet", "The terms do not unify.", differ;
    "unify_with_occurs_check(?Term1, ?Term2) is semidet",
        "Like =/2, but fails rather than bind a variable to a term that contains it.", |m, [a, b]| m.unify_finitely(a, b);
    "unifiable(@Term1, @Term2, -Bindings) is semidet",
        "Bindings lists each Variable=Value that unifying the terms would need.", unifiable;
    "?=(@Term1, @Term2) is semidet",
        "The terms are identical or cannot unify, so no later binding can change how they compare.",
        |m, [a, b]| Ok(m.unifier(a, b).is_none_or(|bindings| bindings.is_empty()));
    "subsumes_term(@General, @Specific) is semidet",
        "Binding only variables of General can make it the same as Specific.", subsumes_term;

    "==(@Term1, @Term2) is semidet",
        "The terms are identical, without binding anything.", |m, [a, b]| Ok(m.heap.compare(a, b).is_eq());
    "\\==(@Term1, @Term2) is semidet", "The terms are not identical.", |m, [a, b]| Ok(m.heap.compare(a, b).is_ne());
    "@<(@Term1, @Term2) is semidet",
        "Term1 comes before Term2 in the standard order.", |m, [a, b]| Ok(m.heap.compare(a, b).is_lt());
    "@>(@Term1, @Term2) is semidet",
        "Term1 comes after Term2 in the standard order.", |m, [a, b]| Ok(m.heap.compare(a, b).is_gt());
    "@=<(@Term1, @Term2) is semidet",
        "Term1 does not come after Term2 in the standard order.", |m, [a, b]| Ok(m.heap.compare(a, b).is_le());
    "@>=(@Term1, @Term2) is semidet",
        "Term1 does not come before Term2 in the standard order.", |m, [a, b]| Ok(m.heap.compare(a, b).is_ge());
    "compare(?Order, @Term1, @Term2) is semidet",
        "Order is <, = or >. The standard order is variables, numbers, strings, atoms, compound terms.", compare;
    "=@=(@Term1, @Term2) is semidet",
        "The terms are variants: the same but for the names of their variables.", |m, [a, b]| are_variants(m, a, b);
    "\\=@=(@Term1, @Term2) is semidet", "The terms are not variants.", |m, [a, b]| Ok(!are_variants(m, a, b)?);
    "same_term(@Term1, @Term2) is semidet",
        "The terms are one and the same in memory, so that setarg/3 changes both.", same_term;
    "term_hash(@Term, -Hash) is det",
        "Hash is an integer that is the same for identical terms. It stays unbound unless Term is ground.", term_hash;
    "variant_hash(@Term, -Hash) is det", "Hash is an integer that is the same for terms that are variants.",
        |m, [term, code]| Ok(m.unify(code, hash(&m.heap, term)));
}

/// How many subterms a hash is made from. With a bound, a cyclic or shared term hashes like its tree.
const HASHED_SUBTERMS: usize = 1 << 16;

fn is_integer(m: &mut Machine, [term]: [Cell; 1]) -> Result<bool> {
    Ok(matches!(m.heap.view(term), View::Int(_) | View::BigInt))
}

fn differ(m: &mut Machine, [a, b]: [Cell; 2]) -> Result<Flow> {
    Ok(match m.unifier(a, b) {
        // Only the goals that the bindings wake can decide.
        Some(bindings) if bindings.iter().any(|(var, _)| var.tag() == Tag::AttVar) => {
            let unification = m.heap.compound(Atom::EQUALS, &[a, b]);
            m.call_system("\\+", &[unification])
        }
        bindings => bindings.is_none().into(),
    })
}

fn unifiable(m: &mut Machine, [a, b, list]: [Cell; 3]) -> Result<bool> {
    let bindings = if a.is_var() && a != b { Some(vec![(a, b)]) } else { m.unifier(a, b) };
    let Some(bindings) = bindings else { return Ok(false) };
    m.heap.reserve(5 * bindings.len())?;
    let newest_first = bindings.into_iter().fold(Cell::NIL, |rest, (var, value)| {
        let binding = m.heap.compound(Atom::EQUALS, &[var, value]);
        m.heap.cons(binding, rest)
    });
    Ok(m.unify(list, newest_first))
}

pub fn subsumes_term(m: &mut Machine, [general, specific]: [Cell; 2]) -> Result<bool> {
    let variables = m.heap.variables(specific);
    let mut distinct = CellSet::default();
    Ok(m.tentatively(|m| {
        m.unify(general, specific)
            && variables.iter().map(|&var| m.heap.deref(var)).all(|value| value.is_var() && distinct.insert(value))
    }))
}

fn compare(m: &mut Machine, [order, a, b]: [Cell; 3]) -> Result<bool> {
    const ORDERS: [Atom; 3] = [Atom::LESS, Atom::EQUALS, Atom::GREATER];
    if !order.is_var() && !ORDERS.contains(&m.heap.expect_atom(order)?) {
        return Err(Error::domain("order", order));
    }
    Ok(m.unify(order, m.heap.compare(a, b).into()))
}

fn are_variants(m: &Machine, a: Cell, b: Cell) -> Result<bool> {
    /// What a pair of variables takes in the two tables, which may have just grown.
    const PAIR_BYTES: usize = 80;
    let (mut forth, mut back) = (FxHashMap::default(), FxHashMap::default());
    let mut revisits = Revisits::new(m.heap.top());
    let mut waiting = vec![(a, b)];
    while let Some((x, y)) = waiting.pop() {
        let (x, y) = (m.heap.deref(x), m.heap.deref(y));
        match (m.heap.view(x), m.heap.view(y)) {
            (View::Var, View::Var) => match (forth.insert(x, y), back.insert(y, x)) {
                (None, None) => {
                    m.heap.afford(forth.len() * PAIR_BYTES)?;
                    waiting.push((m.attributes(x), m.attributes(y)));
                }
                partners if partners == (Some(y), Some(x)) => {}
                _ => return Ok(false),
            },
            (View::Compound(..), View::Compound(..)) if revisits.again((x, y)) => {}
            (View::Compound(f, xs), View::Compound(g, ys)) if f == g => {
                waiting.extend(xs.iter().copied().zip(ys.iter().copied()).rev());
            }
            _ if m.heap.compare(x, y).is_ne() => return Ok(false),
            _ => {}
        }
    }
    Ok(true)
}

fn same_term(m: &mut Machine, [a, b]: [Cell; 2]) -> Result<bool> {
    Ok(a == b || (a.is_atomic() && m.heap.compare(a, b).is_eq()))
}

fn term_hash(m: &mut Machine, [term, code]: [Cell; 2]) -> Result<bool> {
    Ok(!m.heap.is_ground(term) || m.unify(code, hash(&m.heap, term)))
}

/// A hash of 24 bits, which depends on no address and so is the same in every run, on every platform.
fn hash(heap: &Heap, term: Cell) -> Cell {
    let (mut hasher, mut numbers) = (StableHasher::default(), FxHashMap::default());
    let (mut parts, mut next) = (vec![term], 0);
    while let Some(part) = parts.get(next).map(|&part| heap.deref(part)) {
        next += 1;
        match heap.view(part) {
            View::Var => numbers.entry(part).or_insert(next).hash(&mut hasher),
            View::Int(_) => part.hash(&mut hasher),
            View::Atom(name) => heap.name(name).hash(&mut hasher),
            View::Compound(functor, args) => {
                (heap.name(functor.name()), args.len()).hash(&mut hasher);
                parts.extend(args.iter().take(HASHED_SUBTERMS - parts.len()));
            }
            _ => heap.blob_cells(part).hash(&mut hasher),
        }
    }
    Cell::count((hasher.finish() & 0xFF_FFFF) as usize)
}
