//! Declaring operators, and asking about them.

use crate::machine::{Flow, Machine, State};
use crate::syntax::{Declaration, OperatorKind};
use crate::term::{Atom, Cell, Error, Heap, Result};

builtins! {
    "op(+Priority, +Type, +Names) is det",
        "Makes a name, or each of a list, an operator of the module that is being loaded, or else of user. Priority \
        is up to 1200, where lower binds tighter and 0 removes it. Type is fx, fy, xfx, xfy, yfx, xf or yf.",
        op;
    "current_op(?Priority, ?Type, ?Name) is nondet", "Name is an operator with this Priority and Type.", current_op;
}

/// The module whose text is being loaded, if any is. The atom is pinned.
#[derive(Default)]
pub struct SourceModule(pub Option<Atom>);

impl State for SourceModule {
    fn end_query(&mut self) {
        self.0 = None;
    }
}

/// The module whose operators and flags a goal means if it names none, wherever it is called from.
pub fn source_module(m: &Machine) -> Atom {
    m.states.find::<SourceModule>().and_then(|it| it.0).unwrap_or(Atom::USER)
}

fn priority_of(cell: Cell) -> Result<u16> {
    let priority = cell.as_int().filter(|priority| (0..=1200).contains(priority));
    priority.map(|priority| priority as u16).ok_or_else(|| Error::domain("operator_priority", cell))
}

fn kind_of(heap: &Heap, cell: Cell) -> Result<OperatorKind> {
    let kind = cell.as_atom().and_then(|name| OperatorKind::from_name(heap.name(name)));
    kind.ok_or_else(|| Error::domain("operator_specifier", cell))
}

fn op(m: &mut Machine, args: [Cell; 3]) -> Result<()> {
    declarations(m, source_module(m), args)?.iter().try_for_each(|(module, it)| declare(m, *module, it))
}

/// What the arguments of op/3 declare, each with its module, if all of it is allowed.
pub fn declarations(m: &Machine, module: Atom, [priority, kind, names]: [Cell; 3]) -> Result<Vec<(Atom, Declaration)>> {
    let heap = &m.heap;
    heap.expect_int(priority)?;
    heap.expect_atom(kind)?;
    let (priority, kind) = (priority_of(heap.deref(priority))?, kind_of(heap, heap.deref(kind))?);
    let (module, names) = heap.strip_module(module, names);
    let names = if names.as_atom().is_some() && names != Cell::NIL { vec![names] } else { heap.expect_list(names)? };
    let mut declarations = Vec::new();
    for name in names {
        let (module, name) = heap.strip_module(module, name);
        let name = heap.expect_atom(name)?;
        // Every module sees the operators of `user`, which is what a program wants of those of `system`.
        let module = if module == Atom::SYSTEM { Atom::USER } else { module };
        let roles = m.operators.of(module).roles(heap.name(name));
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
        declarations.push((module, Declaration { priority, kind, name: heap.name(name).into() }));
    }
    Ok(declarations)
}

pub fn declare(m: &mut Machine, module: Atom, declaration: &Declaration) -> Result<()> {
    // The table holds its own copy of the name. Keeping the atom makes the memory limit count it.
    m.heap.atoms.pinned(&declaration.name);
    m.heap.atoms.pin(module);
    let before = m.operators.bytes();
    m.operators.declare(module, declaration);
    m.heap.charge(m.operators.bytes().saturating_sub(before))
}

/// The term `op(Priority, Type, Name)`.
pub fn term_of(m: &mut Machine, Declaration { priority, kind, name }: &Declaration) -> Cell {
    let args = [Cell::int((*priority).into()), m.heap.atom(kind.name()), m.heap.atom(name)];
    m.heap.build("op", &args)
}

fn current_op(m: &mut Machine, [priority, kind, name]: [Cell; 3]) -> Result<Flow> {
    let priority = m.heap.optional(priority, |_, cell| priority_of(cell))?;
    let kind = m.heap.optional(kind, kind_of)?;
    let (module, name) = m.heap.strip_module(source_module(m), name);
    let table = m.operators.of(module);
    let mut found: Vec<_> = match m.heap.optional(name, Heap::expect_atom)?.map(|name| m.heap.name(name)) {
        Some(name) => table.roles(name).iter().map(|operator| (name.to_owned(), operator)).collect(),
        None => table.iter().map(|(name, operator)| (name.to_owned(), operator)).collect(),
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
