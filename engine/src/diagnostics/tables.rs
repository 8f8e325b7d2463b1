//! The errors of tabling and of shift/1, and the advice to table a predicate.

use super::ErrorReport;
use crate::database::PredId;
use crate::machine::Machine;
use crate::source::words::{MAX_LISTED, indicator, plain_indicator, term};
use crate::source::{Diagnostic, SourceSpan};
use crate::term::{Cell, Functor};

/// Explains an error, given the names of its formal term and of its arguments, if it is one of these.
pub fn explain(m: &Machine, report: &mut ErrorReport, name: &str, args: &[Cell]) -> Option<Diagnostic> {
    let word = |position: usize| args.get(position).and_then(|&arg| m.heap.expect_name(arg).ok()).unwrap_or("");
    let culprit = term(m, *args.last()?);
    let error = match (name, word(0), word(1)) {
        ("permission_error", action, "incomplete_table") => {
            let (what, help) = match action {
                "negate" => ("negation", "negate only goals that do not lead back to the one that is being solved"),
                "test" => ("an if-then-else", "call the goal before the `->`, or write a clause for each case"),
                "collect" => (
                    "a goal that collects answers",
                    "to keep only the best answer, give the table a mode, as in `:- table path(_, _, min).`",
                ),
                _ => ("a woken goal", "call the tabled goal from the clause itself"),
            };
            report
                .error(format!("{culprit} depends on itself through {what}"), "its table is not finished here")
                .help(help)
        }
        ("permission_error", "tnot", "non_tabled_procedure") => report
            .error(format!("tnot/1 needs a tabled goal, and {culprit} is not tabled"), "")
            .help("use `\\+` instead, or name the predicate in a `:- table` line"),
        ("type_error", "free_of_attvar", _) => report
            .error(format!("the answer {culprit} has a constrained variable, which a table cannot keep"), "")
            .help("give the variable a value first, or add the constraint after the tabled call"),
        ("domain_error", "table_option", _) => report
            .error(format!("tabling `as {}` is not supported", culprit.trim_matches('`')), "nothing here is tabled")
            .help("leave the option out, and call abolish_all_tables/0 when the facts that tables rest on change"),
        ("domain_error", "tabled_mode", _) => report
            .error(format!("{culprit} is not a mode of a table"), "nothing here is tabled")
            .help("an argument may be `_`, min, max, sum, first, last, lattice(Name/3) or po(Name/2)"),
        ("existence_error", "reset", _) => {
            report.error(format!("no reset/3 is waiting for the shift of {culprit}"), "")
        }
        _ => return None,
    };
    Some(report.reason.take().into_iter().fold(error, Diagnostic::note))
}

/// Explains that tables have filled the memory, while one of a predicate's was unfinished.
pub fn out_of_memory(m: &Machine, report: &ErrorReport, pred: PredId) -> Diagnostic {
    let name = indicator(m, m.db[pred].functor);
    report
        .error(format!("memory ran out while the tables of {name} were being filled"), "")
        .note("a tabled predicate ends only if it has finitely many calls and answers")
        .help("look for an argument that keeps growing, such as a counter or a path")
}

/// The advice to table a predicate that repeats itself, after some `joint`. For Turbo Prolog, which has no tables, it is
/// empty.
pub fn advice(m: &Machine, pred: PredId, joint: &str) -> String {
    let places = || m.db.clauses(pred).take(MAX_LISTED).filter_map(|(_, clause)| SourceSpan::of(m, clause));
    if places().any(|place| place.text.translation.is_some()) {
        return String::new();
    }
    let is_grammar = places().any(|place| place.text.content[place.span].contains("-->"));
    let functor = m.db[pred].functor;
    let declared = match functor.arity().checked_sub(2).filter(|_| is_grammar) {
        Some(arity) => {
            plain_indicator(m, Functor::new(functor.name(), arity)).replace(&format!("/{arity}"), &format!("//{arity}"))
        }
        None => plain_indicator(m, functor),
    };
    format!("{joint} add `:- table {declared}.` to have each call solved only once")
}
