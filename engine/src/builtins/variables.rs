//! Finding the variables of a term, and naming them.

use std::ops::ControlFlow;

use super::options::warn_ignored;
use super::reading::option_parts;
use crate::machine::{Flow, Machine};
use crate::term::{Cell, CellSet, Error, Heap, Result, Tag};

builtins! {
    "term_variables(@Term, -Variables) is semidet",
        "Variables lists those of Term, in the order in which they first occur.", term_variables;
    "term_variables(@Term, -Variables, ?Tail) is semidet",
        "Like term_variables/2, with Tail in place of the empty list at the end.",
        |m, [term, list, tail]| unify_list(m, list, &m.heap.variables(term), tail);
    "term_singletons(@Term, -Variables) is semidet", "Variables lists those that occur only once in Term.",
        |m, [term, list]| unify_list(m, list, &singletons(&m.heap, term), Cell::NIL);
    "term_attvars(@Term, -Variables) is semidet",
        "Variables lists the attributed variables in Term and in their attributes.", term_attvars;
    "nonground(@Term, -Variable) is semidet", "Variable is the first unbound variable in Term.", nonground;
    "numbervars(?Term, +Start, -End) is semidet",
        "Binds the variables of Term to '$VAR'(Start) and so on, which print as A, B, C.",
        |m, [term, start, end]| numbervars(m, [term, start, end, Cell::NIL]);
    "numbervars(?Term, +Start, -End, +Options) is semidet",
        "The options are singletons(true), functor_name(Name) and attvar(bind, skip or error).", numbervars;
}

fn unify_list(m: &mut Machine, list: Cell, items: &[Cell], tail: Cell) -> Result<bool> {
    m.heap.reserve(2 * items.len())?;
    let built = m.heap.list_with_tail(items.iter().copied(), tail);
    Ok(m.unify(list, built))
}

fn term_variables(m: &mut Machine, [term, list]: [Cell; 2]) -> Result<bool> {
    if m.flags.iso {
        m.heap.expect_partial_list(list)?;
    }
    unify_list(m, list, &m.heap.variables(term), Cell::NIL)
}

fn singletons(heap: &Heap, term: Cell) -> Vec<Cell> {
    let (mut found, repeated) = heap.occurrences(term);
    found.retain(|&var| !repeated.contains(var));
    found
}

fn term_attvars(m: &mut Machine, [term, list]: [Cell; 2]) -> Result<bool> {
    let (mut found, mut seen, mut waiting) = (Vec::new(), CellSet::default(), Vec::new());
    if m.heap.any_subterm(term, |part| part.tag() == Tag::AttVar) {
        waiting.push(term);
    }
    while let Some(part) = waiting.pop().map(|part| m.heap.deref(part)) {
        if part.tag() == Tag::AttVar && seen.insert(part) {
            found.push(part);
            waiting.push(m.attributes(part));
        } else if part.is_compound() && seen.insert(part) {
            waiting.extend(m.heap.args(part).iter().rev());
        }
    }
    unify_list(m, list, &found, Cell::NIL)
}

fn nonground(m: &mut Machine, [term, var]: [Cell; 2]) -> Result<bool> {
    let first =
        m.heap.walk(term, |part| if part.is_var() { ControlFlow::Break(part) } else { ControlFlow::Continue(()) });
    Ok(first.is_some_and(|first| m.unify(var, first)))
}

fn numbervars(m: &mut Machine, [term, start, end, options]: [Cell; 4]) -> Result<Flow> {
    let mut next = m.heap.expect_int(start)?;
    let mut name = m.heap.atoms.intern("$VAR");
    let (mut variables, mut repeated) = (m.heap.variables(term), None);
    let (mut may_bind_attributed, mut ignored) = (false, Vec::new());
    for option in m.heap.expect_list(options)? {
        match option_parts(m, option, "numbervar_option") {
            Ok(("functor_name", value)) => name = m.heap.expect_atom(value)?,
            Ok(("singletons", value)) if m.heap.expect_bool(value)? => repeated = Some(m.heap.occurrences(term).1),
            Ok(("singletons", _)) => {}
            Ok(("attvar", value)) => match m.heap.expect_name(value)? {
                "skip" => variables.retain(|var| var.tag() == Tag::Ref),
                action @ ("bind" | "error") => may_bind_attributed = action == "bind",
                _ => return Err(Error::domain("numbervar_attvar_option", value)),
            },
            _ => ignored.push(option),
        }
    }
    m.heap.reserve(2 * variables.len())?;
    for var in variables {
        if var.tag() == Tag::AttVar && !may_bind_attributed {
            return Err(Error::instantiation().because("a variable has attributes"));
        }
        let label = if repeated.as_ref().is_some_and(|repeated| !repeated.contains(var)) {
            m.heap.atom("_")
        } else {
            next = next.checked_add(1).ok_or_else(|| Error::representation("int64_t"))?;
            m.heap.int(next - 1)
        };
        let named = m.heap.compound(name, &[label]);
        m.unify(var, named);
    }
    let next = m.heap.int(next);
    Ok(if m.unify(end, next) { warn_ignored(m, "numbervars", 4, &ignored) } else { false.into() })
}
