//! Answer subsumption: a table that has modes keeps one answer for each value of its other arguments.

use std::cmp::Ordering;

use super::codec::Codec;
use crate::builtins::predicates::indicated;
use crate::machine::Machine;
use crate::term::{Atom, Cell, Error, Functor, Heap, Result};

/// Which value of an argument is kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    First,
    Last,
    Min,
    Max,
    Sum,
    /// What `Module:Name(Old, New, Kept)` gives. The atoms are pinned.
    Lattice(Atom, Atom),
    /// The old one if `Module:Name(Old, New)` holds, and otherwise the new one.
    Order(Atom, Atom),
}

impl Mode {
    /// The mode that an argument of a declaration asks for, unless it is an ordinary argument.
    pub fn of(m: &mut Machine, module: Atom, term: Cell) -> Result<Option<Mode>> {
        let term = m.heap.deref(term);
        let name = m.heap.functor(term).map(|functor| m.heap.atoms.shared_text(functor.name()));
        Ok(Some(match (name.as_deref(), m.heap.args(term)) {
            _ if term.is_var() => return Ok(None),
            (Some("index" | "+"), []) => return Ok(None),
            (Some("first" | "-"), []) => Mode::First,
            (Some("last"), []) => Mode::Last,
            (Some("min"), []) => Mode::Min,
            (Some("max"), []) => Mode::Max,
            (Some("sum"), []) => Mode::Sum,
            (Some("lattice"), &[named]) => predicate(m, module, named, 3, Mode::Lattice)?,
            (Some("po"), &[named]) => predicate(m, module, named, 2, Mode::Order)?,
            _ => return Err(Error::domain("tabled_mode", term)),
        }))
    }

    /// The mode as it is written in a module.
    pub fn to_term(self, heap: &mut Heap, home: Atom) -> Cell {
        let (kind, module, name, arity) = match self {
            Mode::First => return heap.atom("first"),
            Mode::Last => return heap.atom("last"),
            Mode::Min => return heap.atom("min"),
            Mode::Max => return heap.atom("max"),
            Mode::Sum => return heap.atom("sum"),
            Mode::Lattice(module, name) => ("lattice", module, name, 3),
            Mode::Order(module, name) => ("po", module, name, 2),
        };
        let indicator = heap.indicator(Functor::new(name, arity));
        let indicator = if module == home { indicator } else { heap.qualified(module, indicator) };
        heap.build(kind, &[indicator])
    }
}

/// Reads the predicate of a mode, which is `name`, `name/Arity` or `name(_, ...)`.
fn predicate(m: &mut Machine, module: Atom, named: Cell, arity: usize, mode: fn(Atom, Atom) -> Mode) -> Result<Mode> {
    let (module, plain) = m.heap.strip_module(module, named);
    let is_indicator = m.heap.unpack::<2>(plain, Atom::SLASH).is_some();
    let (module, functor) =
        if is_indicator { indicated(m, module, plain)? } else { (module, m.heap.expect_callable(plain)?) };
    if plain.is_compound() && functor.arity() != arity {
        let reason = format!("the predicate of this mode must have {arity} arguments");
        return Err(Error::domain("tabled_mode", plain).because(reason));
    }
    m.heap.atoms.pin(module);
    m.heap.atoms.pin(functor.name());
    Ok(mode(module, functor.name()))
}

/// What has come of a new answer beside an old one.
pub enum Combined {
    Same,
    Changed,
    /// The values are not known until a goal has run.
    By(Cell),
}

/// Replaces the values of a new answer by those that are to be kept, given the stored ones of the old answer.
#[inline]
pub fn combine(
    codec: &mut Codec,
    m: &mut Machine,
    modes: &[(usize, Mode)],
    stored: &[Cell],
    values: &mut [Cell],
) -> Result<Combined> {
    let (mut jobs, mut has_changed) = (Cell::NIL, false);
    for ((&(_, mode), &stored), value) in modes.iter().zip(stored).zip(values) {
        let (old, new) = (codec.decode(m, stored)?, m.heap.deref(*value));
        let order = || m.heap.compare(new, old);
        *value = match mode {
            Mode::Min if order() == Ordering::Less => new,
            Mode::Max if order() == Ordering::Greater => new,
            Mode::First | Mode::Min | Mode::Max => old,
            Mode::Last => new,
            Mode::Sum => {
                let sum = m.heap.compound(Atom::PLUS, &[old, new]);
                let sum = m.evaluate(sum)?;
                m.heap.put_number(&sum)
            }
            Mode::Lattice(module, name) | Mode::Order(module, name) => {
                let (closure, kept) = (m.heap.qualified(module, name.into()), m.heap.new_var());
                let kind = if matches!(mode, Mode::Lattice(..)) { "lattice" } else { "po" };
                let job = m.heap.build(kind, &[closure, old, new, kept]);
                jobs = m.heap.cons(job, jobs);
                kept
            }
        };
        has_changed |= *value != old;
    }
    if jobs == Cell::NIL {
        return Ok(if has_changed { Combined::Changed } else { Combined::Same });
    }
    let goal = m.heap.build("$combine_answers", &[jobs]);
    Ok(Combined::By(m.heap.qualified(Atom::SYSTEM, goal)))
}
