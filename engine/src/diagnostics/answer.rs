//! Errors that a program raises about another's clause, as when a search is given a cost that is no number.
//!
//! The ball is `error(Formal, context(clause(Reference), Reason))`. The first line of the reason is the message, and
//! the rest is advice.

use crate::builtins::database::expect_clause;
use crate::machine::Machine;
use crate::source::{Diagnostic, SourceSpan};
use crate::term::{Atom, Cell};

/// The error at the clause that a ball names, if it is of that form.
pub fn explain(m: &Machine, ball: Cell) -> Option<Diagnostic> {
    let [_, context] = m.heap.unpack(ball, Atom::ERROR)?;
    let [culprit, reason] = m.heap.unpack_named(context, "context")?;
    let [reference] = m.heap.unpack_named(culprit, "clause")?;
    let reason = m.heap.expect_name(reason).ok()?;
    let error = match reason.split_once('\n') {
        Some((message, advice)) => Diagnostic::error(message).help(advice),
        None => Diagnostic::error(reason),
    };
    let clause = expect_clause(m, reference).ok().and_then(|reference| m.db.clause(reference));
    Some(match clause.and_then(|clause| SourceSpan::of(m, clause)) {
        Some(place) => error.on(&place, ""),
        None => error,
    })
}
