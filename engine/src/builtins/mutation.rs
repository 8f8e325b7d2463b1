//! Assignment: arguments, global variables and attributes.

use crate::machine::{Flow, Machine};
use crate::term::{Atom, Cell, Error, Result, Tag};

builtins! {
    "setarg(+N, +Term, +Value) is semidet", "Replaces the Nth argument of Term, until backtracking.", setarg;
    "nb_setarg(+N, +Term, +Value) is semidet", "Replaces the Nth argument of Term by a copy of Value, for good.", nb_setarg;
    "nb_linkarg(+N, +Term, +Value) is semidet", "The same as nb_setarg/3.", nb_setarg;
    "b_setval(+Name, +Value) is det", "Sets a global variable, until backtracking.", b_setval;
    "b_getval(+Name, -Value) is semidet", "Value is that of a global variable.", getval;
    "nb_setval(+Name, +Value) is det", "Sets a global variable to a copy of Value. Backtracking does not undo this.", nb_setval;
    "nb_linkval(+Name, +Value) is det", "The same as nb_setval/2.", nb_setval;
    "nb_getval(+Name, -Value) is semidet", "Value is that of a global variable.", getval;
    "nb_current(?Name, ?Value) is nondet", "There is a global variable with this name and value.", nb_current;
    "nb_delete(+Name) is det", "Removes a global variable.", nb_delete;
    "attvar(@Term) is semidet", "Term is a variable that has attributes.", |_, [term]| Ok(term.tag() == Tag::AttVar);
    "put_attr(-Var, +Module, +Value) is det", "Gives Var an attribute. Binding Var then calls Module:attr_unify_hook/2.", put_attr;
    "get_attr(@Var, +Module, -Value) is semidet", "Var has this attribute.", get_attr;
    "del_attr(@Var, +Module) is det", "Removes an attribute, if Var has it.", del_attr;
    "get_attrs(@Var, -Attributes) is semidet", "Var has the attributes att(Module, Value, Rest).", get_attrs;
    "del_attrs(@Var) is det", "Removes all the attributes of Var.", del_attrs;
}

/// The heap index of a compound term's Nth argument, if it has one, which is about to be overwritten.
fn argument_place(m: &mut Machine, n: Cell, term: Cell) -> Result<Option<usize>> {
    let (n, arity) = (m.heap.expect_count(n)?, m.heap.expect_compound(term)?.0.arity());
    m.with_tabling(|tabling, m| tabling.note_edit(m, term));
    Ok((1..=arity).contains(&n).then(|| term.index() + n - usize::from(term.tag() == Tag::List)))
}

fn setarg(m: &mut Machine, [n, term, value]: [Cell; 3]) -> Result<bool> {
    let Some(place) = argument_place(m, n, term)? else { return Ok(false) };
    m.assign(place, value);
    Ok(true)
}

fn nb_setarg(m: &mut Machine, [n, term, value]: [Cell; 3]) -> Result<bool> {
    let Some(place) = argument_place(m, n, term)? else { return Ok(false) };
    m.assign_non_backtrackable(place, value).map(|()| true)
}

fn b_setval(m: &mut Machine, [name, value]: [Cell; 2]) -> Result<()> {
    let place = m.global_place(m.heap.expect_atom(name)?);
    m.assign(place, value);
    Ok(())
}

fn nb_setval(m: &mut Machine, [name, value]: [Cell; 2]) -> Result<()> {
    let place = m.global_place(m.heap.expect_atom(name)?);
    m.assign_non_backtrackable(place, value)
}

fn getval(m: &mut Machine, [name, value]: [Cell; 2]) -> Result<bool> {
    let current = m.global(m.heap.expect_atom(name)?).ok_or_else(|| Error::existence("variable", name))?;
    Ok(m.unify(value, current))
}

fn nb_current(m: &mut Machine, [name, value]: [Cell; 2]) -> Result<Flow> {
    if let Some(name) = name.as_atom() {
        return Ok(m.global(name).is_some_and(|current| m.unify(value, current)).into());
    }
    let public = m.global_names().filter(|&name| !m.heap.name(name).starts_with('$'));
    let pairs = public.filter_map(|name| Some([name.into(), m.global(name)?])).collect();
    Ok(super::one_row_of(m, [name, value], pairs))
}

fn nb_delete(m: &mut Machine, [name]: [Cell; 1]) -> Result<()> {
    m.delete_global(m.heap.expect_atom(name)?);
    Ok(())
}

/// A variable's attributes, each as its module and its value.
fn attributes(m: &Machine, var: Cell) -> impl Iterator<Item = [Cell; 2]> {
    let first = m.heap.unpack::<3>(m.attributes(var), Atom::ATT);
    let chain = std::iter::successors(first, |&[_, _, rest]| m.heap.unpack(rest, Atom::ATT));
    chain.take(m.heap.top()).map(|[module, value, _]| [module, value])
}

fn set_attributes(m: &mut Machine, var: Cell, all: &[[Cell; 2]]) {
    let chain =
        all.iter().rfold(Cell::NIL, |rest, &[module, value]| m.heap.compound(Atom::ATT, &[module, value, rest]));
    m.set_attributes(var, chain);
}

fn put_attr(m: &mut Machine, [var, module, value]: [Cell; 3]) -> Result<()> {
    m.heap.expect_atom(module)?;
    if !var.is_var() {
        return Err(Error::uninstantiation(var));
    }
    let mut all: Vec<[Cell; 2]> = attributes(m, var).collect();
    match all.iter_mut().find(|attribute| attribute[0] == module) {
        Some(attribute) => attribute[1] = value,
        None => all.push([module, value]),
    }
    set_attributes(m, var, &all);
    Ok(())
}

fn get_attr(m: &mut Machine, [var, module, value]: [Cell; 3]) -> Result<bool> {
    m.heap.expect_atom(module)?;
    let found = attributes(m, var).find(|attribute| attribute[0] == module);
    Ok(found.is_some_and(|attribute| m.unify(value, attribute[1])))
}

fn del_attr(m: &mut Machine, [var, module]: [Cell; 2]) -> Result<()> {
    m.heap.expect_atom(module)?;
    let others: Vec<[Cell; 2]> = attributes(m, var).filter(|attribute| attribute[0] != module).collect();
    set_attributes(m, var, &others);
    Ok(())
}

fn get_attrs(m: &mut Machine, [var, all]: [Cell; 2]) -> Result<bool> {
    Ok(var.tag() == Tag::AttVar && m.unify(all, m.attributes(var)))
}

fn del_attrs(m: &mut Machine, [var]: [Cell; 1]) -> Result<()> {
    m.set_attributes(var, Cell::NIL);
    Ok(())
}

impl Machine {
    /// The `att(Module, Value, Rest)` chain of a dereferenced term, which is `[]` if it has no attributes.
    pub fn attributes(&self, var: Cell) -> Cell {
        if var.tag() == Tag::AttVar { self.heap.deref(self.heap.cells[var.index() + 1]) } else { Cell::NIL }
    }

    /// Replaces the attributes of an unbound variable. With `[]` it becomes a plain one.
    pub fn set_attributes(&mut self, var: Cell, attributes: Cell) {
        // While call_residue_vars/2 runs, this global variable lists the variables whose attributes have been set.
        if let Some(list) = self.global(Atom::ATTRIBUTED).filter(|&list| list != Cell::FALSE) {
            let (place, longer) = (self.global_place(Atom::ATTRIBUTED), self.heap.cons(var, list));
            self.assign(place, longer);
        }
        if var.tag() == Tag::AttVar {
            self.assign(var.index() + 1, attributes);
            if attributes == Cell::NIL {
                let plain = self.heap.new_var();
                self.assign(var.index(), plain);
            }
        } else if attributes != Cell::NIL {
            let (at, cells) = self.heap.allocate(2);
            let attributed = Cell::pointer(Tag::AttVar, at);
            cells.copy_from_slice(&[attributed, attributes]);
            self.assign(var.index(), attributed);
        }
    }
}
