//! The wording of each kind of `error(Formal, Context)`.

use super::{ErrorReport, arguments, constraints, loops, tables, unknown};
use crate::builtins::predicates::{indicated, is_protected};
use crate::machine::{ErrorContext, Machine};
use crate::source::words::{self, indicator, term};
use crate::source::{Diagnostic, SourceSpan};
use crate::term::{Atom, Cell, Functor};

pub fn explain(m: &mut Machine, report: &mut ErrorReport, context: &ErrorContext) -> Diagnostic {
    let args: Vec<Cell> = m.heap.args(report.formal).iter().map(|&arg| m.heap.deref(arg)).collect();
    let word = |cell: Cell| m.heap.functor(cell).map_or("".into(), |it| m.heap.atoms.shared_text(it.name()));
    let (name, kind, subject) =
        (word(report.formal), word(args.first().copied().unwrap_or(Cell::NIL)), report.subject(m));
    if let Some(diagnostic) = tables::explain(m, report, &name, &args) {
        return diagnostic;
    }
    if let Some(diagnostic) = constraints::explain(m, report, &name, &kind, &args) {
        return diagnostic;
    }
    let mut diagnostic = match (&*name, &*kind, &args[..]) {
        ("instantiation_error", _, []) => arguments::unbound(m, report),
        ("uninstantiation_error", _, &[found]) => {
            report.error_with_values(m, format!("{subject} needs a new variable, but found {}", term(m, found)))
        }
        ("type_error", "evaluable" | "[]", &[_, culprit]) => return arguments::not_a_number(m, report, culprit),
        ("type_error" | "domain_error", _, &[kind, culprit]) => arguments::unfit(m, report, kind, culprit),
        ("existence_error", _, &[_, culprit, ..]) => missing(m, report, &kind, culprit),
        ("permission_error", _, &[_, object, culprit]) => forbidden(m, report, [&kind, &word(object)], culprit),
        ("evaluation_error", "zero_divisor", _) => report.error_with_values(m, format!("{subject} divides by zero")),
        ("evaluation_error", "undefined", _) => report.error_with_values(m, format!("{subject} has no defined value")),
        ("evaluation_error", "float_overflow", _) => {
            report.error_with_values(m, format!("the result of {subject} is too large for a float"))
        }
        ("resource_error", "memory", _) => loops::out_of_memory(m, report, context),
        ("resource_error", "integer_size", _) => {
            report.error_with_values(m, format!("{subject} would make an integer of more than 2^26 bits"))
        }
        ("resource_error" | "system_error", ..) if report.reason.is_some() => {
            let reason = report.reason.take().unwrap_or_default();
            report.error(reason, "")
        }
        ("representation_error", "acyclic_term", _) => report
            .error(format!("{subject} cannot handle a cyclic term"), "")
            .note("a goal such as `X = f(X)` makes a term that contains itself"),
        ("representation_error" | "resource_error" | "evaluation_error", _, &[what]) => {
            let limit = match &*kind {
                "character_code" | "in_character_code" => "the range of character codes".into(),
                "max_arity" => "the most arguments that a term can have".into(),
                "int64_t" => "the range of 64-bit integers".into(),
                _ => format!("the limit {}", term(m, what)),
            };
            report.error_with_values(m, format!("{subject} goes beyond {limit}"))
        }
        ("syntax_error", _, [_]) => {
            let why = report.reason.take().unwrap_or(kind.replace('_', " "));
            let error = report.error_with_values(m, format!("{subject} met text that it cannot read: {why}"));
            match report.raiser.filter(|raiser| matches!(m.heap.name(raiser.name()), "read" | "read_term")) {
                Some(_) => error.help("type one term, and end it with a full stop"),
                None => error,
            }
        }
        ("format", _, [_]) => report.error(format!("{subject} cannot be printed: {kind}"), ""),
        ("format_argument_type", _, &[_, found]) => report
            .error(format!("`~{kind}` in {subject} cannot print {}", term(m, found)), "")
            .help("`~w` prints any term"),
        ("assertion_error", _, &[reason, goal]) => {
            let goal = term(m, m.heap.strip_module(Atom::USER, goal).1);
            match &*kind {
                "fail" => report.error(format!("the assertion {goal} does not hold"), ""),
                _ => report.error(format!("the assertion {goal} raised {}", term(m, reason)), ""),
            }
        }
        ("io_error", ..) => report.error(format!("{subject} could not {kind}"), ""),
        _ => report.error(format!("nothing caught the error {}", term(m, report.formal)), "raised here"),
    };
    diagnostic.notes.extend(report.reason.take());
    diagnostic
}

fn missing(m: &mut Machine, report: &mut ErrorReport, kind: &str, culprit: Cell) -> Diagnostic {
    let name = term(m, culprit);
    match (kind, indicated(m, Atom::USER, culprit)) {
        ("procedure", Ok((module, functor))) => {
            if let (Some(clause), None) = (&mut report.clause, report.run) {
                clause.narrow(m, functor, None, Cell::NIL);
            }
            unknown::unknown_predicate(m, module, functor, report.clause.as_ref())
        }
        ("source_sink", _) => unknown::unknown_source(m, report, culprit),
        ("feature", _) if m.heap.expect_name(culprit).is_ok_and(|name| name == "module_transparent") => report
            .error("`module_transparent` is not supported", "")
            .help("say which arguments are goals instead, as in `:- meta_predicate twice(0).`"),
        ("variable", _) => report
            .error(format!("the global variable {name} has no value"), "")
            .help("give it one first, with nb_setval/2 or b_setval/2"),
        ("stream", _) => report.error(format!("{name} is not an open stream"), ""),
        ("matching_rule", _) => report.error(format!("no `=>` rule matches {name}"), ""),
        _ => report.error(format!("there is no {} {name}", kind.replace('_', " ")), ""),
    }
}

fn forbidden(m: &mut Machine, report: &ErrorReport, [action, object]: [&str; 2], culprit: Cell) -> Diagnostic {
    let (subject, name, kind) = (report.subject(m), term(m, culprit), object.replace('_', " "));
    let error = |message: String| report.error(message, "");
    match (action, object, indicated(m, Atom::USER, culprit)) {
        ("modify", "static_procedure", Ok((module, functor))) => unchangeable(m, report, module, functor),
        ("access", "private_procedure", _) => error(format!("the clauses of {name} cannot be inspected"))
            .help("a meta-interpreter should call a goal for which `predicate_property(Goal, built_in)` holds"),
        ("input", "past_end_of_stream", _) => {
            error(format!("{subject} reads past the end of its input")).help("stop when a read gives `end_of_file`")
        }
        (_, "source_sink", _) => {
            let name = m.heap.expect_name(culprit).map_or(name, |it| format!("`{}`", words::shortened(it)));
            error(format!("cannot {action} the file {name}"))
        }
        ("input" | "output", ..) => error(format!("{subject} cannot use the {kind} {name} for {action}")),
        _ => error(format!("cannot {action} the {kind} {name}")),
    }
}

fn unchangeable(m: &Machine, report: &ErrorReport, module: Atom, functor: Functor) -> Diagnostic {
    let (subject, name) = (report.subject(m), indicator(m, functor));
    if is_protected(m.heap.name(functor.name()), functor.arity()) {
        return report.error(format!("{subject} cannot change the built-in {name}"), "").help(match functor {
            Functor::AND => "assert one clause at a time, and write a rule as `(Head :- Body)`",
            _ => "give your predicate another name",
        });
    }
    let mut error = report.error(format!("{subject} cannot change {name}, which is static"), "");
    let first = m.db.visible(module, functor).and_then(|pred| m.db.clauses(pred).next());
    if let Some(place) = first.and_then(|(_, clause)| SourceSpan::of(m, clause)) {
        error = error.on(&place, "a predicate is static if a file defines it like this");
    }
    error.help(format!("add `:- dynamic {}.` before its first clause", words::plain_indicator(m, functor)))
}
