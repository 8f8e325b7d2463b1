//! Declaring operators, and asking about them.

use crate::machine::{Flow, Machine};
use crate::syntax::OperatorKind;
use crate::term::{Atom, Cell, Error, Heap, Result};

builtins! {
    "op(+Priority, +Type, +Names) is det",
        "Makes a name, or each of a list, an operator. Priority is up to 1200, where lower binds tighter and 0 \
        removes it. Type is fx, fy, xfx, xfy, yfx, xf or yf.",
        op;
    "current_op(?Priority, ?Type, ?Name) is nondet", "Name is an operator with this Priority and Type.", current_op;
}

fn priority_of(cell: Cell) -> Result<u16> {
    let priority = cell.as_int().filter(|priority| (0..=1200).contains(priority));
    priority.map(|priority| priority as u16).ok_or_else(|| Error::domain("operator_priority", cell))
}

fn kind_of(heap: &Heap, cell: Cell) -> Result<OperatorKind> {
    let kind = cell.as_atom().and_then(|name| OperatorKind::from_name(heap.name(name)));
    kind.ok_or_else(|| Error::domain("operator_specifier", cell))
}

pub fn op(m: &mut Machine, [priority, kind, names]: [Cell; 3]) -> Result<()> {
    let heap = &m.heap;
    heap.expect_int(priority)?;
    heap.expect_atom(kind)?;
    let (priority, kind) = (priority_of(priority)?, kind_of(heap, kind)?);
    // There is one table for all modules.
    let unqualified = |name| heap.strip_module(Atom::USER, name).1;
    let names = unqualified(names);
    let names = if names.as_atom().is_some() && names != Cell::NIL { vec![names] } else { heap.expect_list(names)? };
    let names: Vec<Atom> = names.into_iter().map(|name| heap.expect_atom(unqualified(name))).collect::<Result<_>>()?;
    for &name in &names {
        let roles = m.operators.roles(heap.name(name));
        let is_allowed = match name {
            Atom::COMMA => return Err(Error::permission("modify", "operator", name.into())),
            Atom::BAR => kind.is_infix() && (priority == 0 || priority > 1000),
            Atom::NIL | Atom::CURLY => false,
            _ if !m.flags.iso || priority == 0 || kind.is_prefix() => true,
            _ => if kind.is_infix() { roles.postfix } else { roles.infix }.is_none(),
        };
        if !is_allowed {
            return Err(Error::permission("create", "operator", name.into()));
        }
    }
    for name in names {
        // The table holds its own copy of the name. Keeping the atom makes the memory limit count it.
        m.heap.atoms.pin(name);
        m.operators.define(m.heap.name(name), priority, kind);
    }
    Ok(())
}

fn current_op(m: &mut Machine, [priority, kind, name]: [Cell; 3]) -> Result<Flow> {
    let priority = m.heap.optional(priority, |_, cell| priority_of(cell))?;
    let kind = m.heap.optional(kind, kind_of)?;
    let name =
        m.heap.optional(m.heap.strip_module(Atom::USER, name).1, Heap::expect_atom)?.map(|name| m.heap.name(name));
    let mut found: Vec<_> = match name {
        Some(name) => m.operators.roles(name).iter().map(|operator| (name.to_owned(), operator)).collect(),
        None => m.operators.iter().map(|(name, operator)| (name.to_owned(), operator)).collect(),
    };
    found.retain(|(_, it)| {
        priority.is_none_or(|wanted| wanted == it.priority) && kind.is_none_or(|wanted| wanted == it.kind)
    });
    found.sort_by(|(a, _), (b, _)| a.cmp(b));
    Ok(Flow::each(found, |m, args, (name, operator)| {
        let (kind, name) = (m.heap.atom(operator.kind.name()), m.heap.atom(&name));
        let unqualified = m.heap.strip_module(Atom::USER, args[2]).1;
        Ok(m.unify(args[0], Cell::int(operator.priority.into()))
            && m.unify(args[1], kind)
            && m.unify(unqualified, name))
    }))
}
