//! Reading a term that needs an operator which only another module has.
//!
//! Such a term is a syntax error in its own module. Since it is plain what is meant, it is read again with the fewest
//! operators of other modules that will do, and the programmer is told to export or import them.

use super::{Diagnostic, Text, exports, files, report};
use crate::builtins::reading;
use crate::machine::Machine;
use crate::syntax::{self, Declaration, Operators, ReadOptions, ReadTerm, Reader, SyntaxError, atom_text};
use crate::term::{Atom, HasHeap, Heap};

/// Each operator that is tried costs a reading of the term.
const MAX_CANDIDATES: usize = 64;

pub type Reading<'t> = Result<Option<ReadTerm<'t>>, SyntaxError>;

/// An operator, and the module that has it.
#[derive(Clone, PartialEq)]
pub struct Loan {
    owner: Atom,
    operator: Declaration,
}

/// Reads a query with a module's operators. Its full stop may be left out.
pub fn read_query<'t>(m: &mut Machine, module: Atom, text: &'t str) -> Reading<'t> {
    let options = reading::options(m);
    let (query, loans) = read(m, module, text, |heap, table| syntax::read_text(text, heap, table, &options));
    for loan in loans {
        let warning = loan.warning(m);
        report(m, warning);
    }
    query
}

/// Reads the term at an offset of a source again, or the query if the text has no name.
pub fn read_again<'t>(m: &mut Machine, text: &'t Text, start: usize, options: &ReadOptions) -> Reading<'t> {
    if let Some(clause) = text.translated(start) {
        return Ok(Some(clause.read(&mut m.heap)));
    }
    let module = files::module_reading(m, &text.name);
    let read_with = |heap: &mut Heap, table: &Operators| match &*text.name {
        "" => syntax::read_text(&text.content, heap, table, options),
        _ => Reader::resuming(&text.content, start..start, 1).next(heap, table, options),
    };
    read(m, module, &text.content, read_with).0
}

/// Has `read` read a term with a module's operators, and with those of others if it cannot otherwise.
fn read<'t>(
    m: &mut Machine,
    module: Atom,
    text: &str,
    read: impl Fn(&mut Heap, &Operators) -> Reading<'t>,
) -> (Reading<'t>, Vec<Loan>) {
    match read(&mut m.heap, m.operators.of(module)) {
        Err(error) => match retry(m, module, &text[error.clause.clone()], read) {
            Some((term, loans)) => (Ok(Some(term)), loans),
            None => (Err(error), Vec::new()),
        },
        reading => (reading, Vec::new()),
    }
}

/// Has `read` read a clause that a module's operators did not do for, and gives the operators that it needs.
pub fn retry<'t>(
    m: &mut Machine,
    module: Atom,
    clause: &str,
    read: impl Fn(&mut Heap, &Operators) -> Reading<'t>,
) -> Option<(ReadTerm<'t>, Vec<Loan>)> {
    let (own, heap) = (m.operators.of(module), &mut m.heap);
    let mut loans: Vec<Loan> = Vec::new();
    for (owner, operator) in m.operators.local().filter(|(_, it)| it.priority > 0 && !it.holds_in(own)) {
        if loans.len() < MAX_CANDIDATES
            && clause.contains(&operator.name)
            && loans.iter().all(|loan| loan.operator != *operator)
        {
            loans.push(Loan { owner, operator: operator.clone() });
        }
    }
    let attempt = |heap: &mut Heap, loans: &[Loan]| {
        let mut table = loans.first().map(|_| own.clone())?;
        loans.iter().for_each(|loan| loan.operator.apply_to(&mut table));
        read(heap, &table).ok().flatten()
    };
    // One module's new meaning for `-` must not come along with another operator, so new names are tried alone first.
    let new_names: Vec<Loan> = loans.iter().filter(|loan| loan.operator.rival_in(own).is_none()).cloned().collect();
    let singly = loans.iter().map(|loan| vec![loan.clone()]);
    let mut choices = [new_names].into_iter().chain(singly).chain([loans.clone()]);
    let mut needed = choices.find(|loans| heap.with_scratch(|heap| attempt(heap, loans).is_some()))?;
    for position in (0..needed.len()).rev() {
        let loan = needed.remove(position);
        if heap.with_scratch(|heap| attempt(heap, &needed).is_none()) {
            needed.insert(position, loan);
        }
    }
    Some((attempt(heap, &needed)?, needed))
}

impl Loan {
    /// The warning for having read a term with this operator.
    pub fn warning(&self, m: &mut Machine) -> Diagnostic {
        let Declaration { priority, kind, name } = &self.operator;
        let written = format!("op({priority}, {}, {})", kind.name(), atom_text(name));
        let exporter = exports::exporter_of(m, &self.operator);
        let (owner, is_unit) = (m.heap.name(self.owner), m.db.outer_module(self.owner).is_some());
        let (place, help) = match exporter {
            Some(exporter) => {
                (format!("the module `{exporter}`"), format!("import `{written}` from it with use_module/1,2"))
            }
            None if is_unit => ("a unit of tests".into(), format!("put `:- {written}.` before the unit")),
            None => (format!("the module `{owner}`"), format!("add `{written}` to the exports of `{owner}`")),
        };
        let warning = Diagnostic::warning(format!("the operator `{name}` belongs to {place}"));
        warning.note("it is used here anyway, where SWI-Prolog would report a syntax error").help(help)
    }
}
