//! Taking terms apart, building them and copying them.

use crate::machine::{Flow, Machine};
use crate::syntax::Abridger;
use crate::term::{Atom, Attributes, Cell, Error, Functor, Heap, ListEnd, Result, Tag, View};

builtins! {
    "functor(?Term, ?Name, ?Arity) is semidet",
        "Term has this name and number of arguments. An unbound Term is built with new variables.", functor;
    "arg(?N, +Term, ?Argument) is nondet", "Argument is the Nth argument of Term, counting from 1.", arg;
    "=..(?Term, ?List) is semidet", "List holds the name of Term and then its arguments: f(a, b) =.. [f, a, b].", univ;
    "$skip_blocks(+Count, +List, -Left, -Rest)", "Passes blocks of eight elements, for nth0/3.", skip_blocks;
    "compound_name_arity(?Compound, ?Name, ?Arity) is semidet",
        "Like functor/3, for compound terms only, f() included.", compound_name_arity;
    "compound_name_arguments(?Compound, ?Name, ?Arguments) is semidet",
        "Compound has this name and this list of arguments.", compound_name_arguments;
    "copy_term(@Term, -Copy) is semidet",
        "Copy is Term with new variables.", |m, terms| copy(m, terms, Attributes::Keep);
    "copy_term_nat(@Term, -Copy) is semidet",
        "Like copy_term/2, leaving out the attributes of variables.", |m, terms| copy(m, terms, Attributes::Drop);
    "duplicate_term(@Term, -Copy) is semidet",
        "Like copy_term/2, but even ground terms are copied, for setarg/3.", duplicate_term;
    "is_list(@Term) is semidet",
        "Term is a list that ends in [].", |m, [term]| Ok(m.heap.skip_list(term).1 == ListEnd::Nil);
    "length(?List, ?Length) is nondet",
        "List has Length elements. If neither is known, this gives ever longer lists.", length;
    "memberchk(?Element, +List) is semidet", "Unifies Element with the first element of List that it can.", memberchk;
    "$skip_list(-Length, @List, -Tail)",
        "Tail is what follows the Length elements of List, which may be cyclic.", skip_list;
    "$abridge(@Term, -Short)", "Short has ... for each compound term in Term past the first thousand.", abridge;
}

fn abridge(m: &mut Machine, [term, short]: [Cell; 2]) -> Result<bool> {
    // A very wide term counts as several, which bounds the size of the copy.
    let copy = Abridger::new(1000, |functor| 1 + functor.arity() / 1000).copy(&mut m.heap, term, usize::MAX);
    Ok(m.unify(short, copy))
}

/// Checks that there is room for a compound term.
fn room_for(heap: &Heap, name: Atom, arity: usize) -> Result<Functor> {
    heap.reserve(arity)?;
    if arity > Functor::MAX_ARITY { Err(Error::representation("max_arity")) } else { Ok(Functor::new(name, arity)) }
}

fn no_arguments(term: Cell) -> Error {
    Error::domain("compound_non_zero_arity", term)
}

fn expect_atomic(term: Cell) -> Result<Cell> {
    if term.is_atomic() { Ok(term) } else { Err(Error::expected("atomic", term)) }
}

fn functor(m: &mut Machine, [term, name, arity]: [Cell; 3]) -> Result<bool> {
    match m.heap.view(term) {
        View::Compound(_, []) => Err(no_arguments(term)),
        View::Compound(found, _) => {
            Ok(m.unify(name, found.name().into()) && m.unify(arity, Cell::count(found.arity())))
        }
        View::Var => match (expect_atomic(name)?, m.heap.expect_size(arity)?) {
            (name, 0) => Ok(m.unify(term, name)),
            _ => compound_name_arity(m, [term, name, arity]),
        },
        _ => Ok(m.unify(name, term) && m.unify(arity, Cell::int(0))),
    }
}

fn compound_name_arity(m: &mut Machine, [term, name, arity]: [Cell; 3]) -> Result<bool> {
    if term.is_var() {
        let built = m.heap.skeleton(room_for(&m.heap, m.heap.expect_atom(name)?, m.heap.expect_size(arity)?)?);
        return Ok(m.unify(term, built));
    }
    let found = m.heap.expect_compound(term)?.0;
    Ok(m.unify(name, found.name().into()) && m.unify(arity, Cell::count(found.arity())))
}

fn arg(m: &mut Machine, [n, term, value]: [Cell; 3]) -> Result<Flow> {
    let args = m.heap.expect_compound(term)?.1;
    if n.is_var() && !m.flags.iso {
        return Ok(Flow::each(1..=args.len(), |m, args, n| {
            Ok(m.unify(args[0], Cell::count(n)) && m.unify(args[2], m.heap.args(args[1])[n - 1]))
        }));
    }
    let found = args.get(m.heap.expect_size(n)?.wrapping_sub(1)).copied();
    Ok(found.is_some_and(|found| m.unify(value, found)).into())
}

/// The list of a compound term's arguments.
fn argument_list(heap: &mut Heap, term: Cell) -> Result<Cell> {
    let (first, arity) = (term.index() + usize::from(term.tag() == Tag::Struct), heap.args(term).len());
    heap.reserve(2 * arity)?;
    let list = heap.list_with_tail(std::iter::repeat_n(Cell::NIL, arity), Cell::NIL);
    for i in 0..arity {
        heap.cells[list.index() + 2 * i] = heap.cells[first + i];
    }
    Ok(list)
}

/// The compound term whose arguments are the first `arity` elements of a list.
fn from_list(heap: &mut Heap, name: Atom, mut list: Cell, arity: usize) -> Result<Cell> {
    let term = heap.skeleton(room_for(heap, name, arity)?);
    let first = term.index() + usize::from(term.tag() == Tag::Struct);
    for place in first..first + arity {
        let pair = heap.deref(list).index();
        (heap.cells[place], list) = (heap.deref(heap.cells[pair]), heap.cells[pair + 1]);
    }
    Ok(term)
}

fn univ(m: &mut Machine, [term, list]: [Cell; 2]) -> Result<bool> {
    if term.is_var() {
        let length = m.heap.expect_length(list)?;
        let [name, args] = m.heap.unpack(list, Atom::DOT).ok_or_else(|| Error::domain("non_empty_list", list))?;
        let built = match length - 1 {
            0 => expect_atomic(name)?,
            arity => {
                let name = m.heap.expect_atom(name)?;
                from_list(&mut m.heap, name, args, arity)?
            }
        };
        return Ok(m.unify(term, built));
    }
    m.heap.expect_partial_list(list)?;
    let (name, args) = match m.heap.view(term) {
        View::Compound(_, []) => return Err(no_arguments(term)),
        View::Compound(functor, _) => (functor.name().into(), argument_list(&mut m.heap, term)?),
        _ => (term, Cell::NIL),
    };
    let parts = m.heap.cons(name, args);
    Ok(m.unify(list, parts))
}

fn compound_name_arguments(m: &mut Machine, [term, name, list]: [Cell; 3]) -> Result<bool> {
    if term.is_var() {
        let (name, arity) = (m.heap.expect_atom(name)?, m.heap.expect_length(list)?);
        let built = from_list(&mut m.heap, name, list, arity)?;
        return Ok(m.unify(term, built));
    }
    let found = m.heap.expect_compound(term)?.0.name();
    let args = argument_list(&mut m.heap, term)?;
    Ok(m.unify(name, found.into()) && m.unify(list, args))
}

fn copy(m: &mut Machine, [term, copy]: [Cell; 2], attributes: Attributes) -> Result<bool> {
    let made = if term.is_atomic() { term } else { m.copier.copy(&mut m.heap, term, attributes)? };
    Ok(m.unify(copy, made))
}

fn duplicate_term(m: &mut Machine, [term, copy]: [Cell; 2]) -> Result<bool> {
    let made = m.copier.duplicate(&mut m.heap, term)?;
    Ok(m.unify(copy, made))
}

fn length(m: &mut Machine, [list, length]: [Cell; 2]) -> Result<Flow> {
    let wanted = m.heap.optional(length, Heap::expect_size)?;
    match (m.heap.skip_list(list), wanted) {
        ((_, ListEnd::Other(_)), _) => Err(Error::wrong_type("list", list)),
        ((known, ListEnd::Nil), _) => Ok(m.unify(length, Cell::count(known)).into()),
        ((known, ListEnd::Open(tail)), Some(wanted)) => Ok((wanted >= known && fill(m, tail, wanted - known)?).into()),
        ((_, ListEnd::Open(tail)), None) if tail == length => Ok(Flow::Fail),
        ((known, ListEnd::Open(tail)), None) => Ok(m.call_system("$lengthen", &[tail, Cell::count(known), length])),
    }
}

/// Binds the end of a partial list to a list of new variables.
fn fill(m: &mut Machine, tail: Cell, count: usize) -> Result<bool> {
    m.heap.reserve(count.saturating_mul(2))?;
    let start = m.heap.top();
    let list = m.heap.list_with_tail((0..count).map(|i| Cell::var(start + 2 * i)), Cell::NIL);
    Ok(m.unify(tail, list))
}

fn memberchk(m: &mut Machine, [element, list]: [Cell; 2]) -> Result<Flow> {
    let (mut rest, mut unified) = (list, m.unified_pairs());
    // No list is longer than the heap, unless it is cyclic.
    for _ in 0..m.heap.top() {
        let Some([head, tail]) = m.heap.unpack(rest, Atom::DOT) else { break };
        match m.try_unify(element, head) {
            Some(true) => return Ok(Flow::Succeed),
            Some(false) => rest = tail,
            None => return Ok(m.call_system("$memberchk", &[element, rest])),
        }
        m.poll_after_unifying(&mut unified)?;
    }
    match rest {
        Cell::NIL => Ok(Flow::Fail),
        // What the rest is may depend on the goals that wait for it.
        _ if rest.tag() == Tag::AttVar => Ok(m.call_system("$memberchk", &[element, rest])),
        _ if rest.is_var() => {
            let tail = m.heap.new_var();
            let longer = m.heap.cons(element, tail);
            Ok(m.unify(rest, longer).into())
        }
        _ => Err(Error::wrong_type("list", rest)),
    }
}

fn skip_list(m: &mut Machine, [length, list, tail]: [Cell; 3]) -> Result<bool> {
    let (count, end) = m.heap.skip_list(list);
    let rest = if let ListEnd::Open(rest) | ListEnd::Other(rest) = end { rest } else { Cell::NIL };
    Ok(m.unify(length, Cell::count(count)) && m.unify(tail, rest))
}

/// Passes no block while each goal is being watched, and a bounded number otherwise, since the list may be cyclic.
fn skip_blocks(m: &mut Machine, [count, list, left, rest]: [Cell; 4]) -> Result<bool> {
    const INFERENCES_PER_BLOCK: i64 = 4;
    let Some(whole) = count.as_int().filter(|_| !m.is_stepping()) else {
        return Ok(m.unify(left, count) && m.unify(rest, list));
    };
    let tail = |cell: Cell| (cell.tag() == Tag::List).then(|| m.heap.deref(m.heap.cells[cell.index() + 1]));
    let (mut blocks, mut list) = (0, list);
    while let Some(later) = (0..8).try_fold(list, |cell, _| tail(cell)).filter(|_| blocks < (whole / 8).min(512)) {
        (blocks, list) = (blocks + 1, later);
    }
    m.add_inferences(blocks * INFERENCES_PER_BLOCK);
    Ok(m.unify(left, Cell::int(whole - 8 * blocks)) && m.unify(rest, list))
}
