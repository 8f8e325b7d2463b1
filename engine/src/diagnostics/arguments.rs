//! Errors in a goal's arguments: one that has no value yet, or a value of the wrong kind.

use super::source_clause::{NamedVariable, SourceClause};
use super::{ErrorReport, translated};
use crate::arithmetic::Evaluator;
use crate::builtins::predicates::indicated;
use crate::help;
use crate::machine::Machine;
use crate::source::Diagnostic;
use crate::source::translation::LIBRARY;
use crate::source::words::{self, indicator, listed, term};
use crate::term::{Atom, Cell, Functor, View};

/// The arguments that a goal evaluates, if it is arithmetic.
pub fn evaluated(m: &Machine, module: Atom, functor: Functor) -> Option<Vec<usize>> {
    match (m.heap.name(functor.name()), functor.arity()) {
        ("is", 2) => Some(vec![1]),
        (name, 2) if m.heap.name(module) == LIBRARY && translated::EVALUATORS.contains(&name) => Some(vec![1]),
        ("<" | ">" | "=<" | ">=" | "=:=" | "=\\=", 2) => Some(vec![0, 1]),
        _ => None,
    }
}

/// Explains an instantiation error.
pub fn unbound(m: &mut Machine, report: &ErrorReport) -> Diagnostic {
    let subject = report.subject(m);
    let is_translated = report.clause.as_ref().is_some_and(SourceClause::is_translated);
    let module = if is_translated { m.heap.atoms.intern(LIBRARY) } else { Atom::USER };
    let functor =
        report.clause.as_ref().map(|clause| clause.goal.0).or(report.run).and_then(|goal| m.heap.functor(goal));
    // A whole conjunction is the goal only if it is not known which part of it went wrong.
    let declared = functor.filter(|&functor| functor != Functor::AND).and_then(|functor| help::doc(m, functor));
    let usage = declared.as_ref().filter(|entry| entry.modes.contains('+'));
    let usage = usage.map(|entry| format!("in `{}`, an argument marked `+` must be given", entry.head()));
    let vague = || {
        // With no values to go by, the suspects are the variables in the arguments that must be given.
        let suspects = report.clause.as_ref().zip(declared.as_ref()).map(|(clause, entry)| {
            let inputs = entry.inputs().into_iter().filter_map(|position| clause.argument(m, position));
            listed(inputs.flat_map(|(arg, _)| clause.values(m, arg, arg)).map(|it| format!("`{}`", it.0.text)), "or")
        });
        let turbo = report.clause.as_ref().filter(|clause| clause.is_translated());
        let suspects = turbo.map(|clause| translated::suspects(m, clause)).or(suspects);
        let suspects = suspects.filter(|names| !names.is_empty()).unwrap_or("a variable that has none yet".into());
        let error = report.error_with_values(m, format!("{subject} needs a value for {suspects}"));
        Diagnostic { help: usage.clone(), ..error }
    };
    if report.clause.as_ref().is_some_and(|clause| clause.goal.0.is_var()) {
        return report.error(format!("{subject} is called as a goal, but has no value"), "");
    }
    let Some(((clause, run), functor)) = report.witnessed(m).zip(functor) else { return vague() };
    let arithmetic = evaluated(m, module, functor);
    let lacking = |positions: Vec<usize>| {
        let values = |at: usize| clause.values(m, m.heap.args(clause.goal.0)[at], m.heap.args(run)[at]);
        let mut found: Vec<(&NamedVariable, Cell)> = Vec::new();
        for (name, value) in positions.into_iter().flat_map(values).filter(|&(_, value)| !m.heap.is_ground(value)) {
            found.extend(found.iter().all(|it| it.0.cell != name.cell).then_some((name, value)));
        }
        Some(found).filter(|found| !found.is_empty())
    };
    let inputs = arithmetic.clone().or(declared.as_ref().map(|entry| entry.inputs())).unwrap_or_default();
    let certain = lacking(inputs.clone());
    if certain.is_none() && inputs.iter().any(|&at| m.heap.deref(m.heap.args(run)[at]).is_var()) {
        return Diagnostic { help: usage, ..report.error(format!("{subject} needs a value in place of `_`"), "") };
    }
    let conjunction = if certain.is_some() { "and" } else { "or" };
    let Some(culprits) = certain.or_else(|| lacking((0..functor.arity()).collect())) else { return vague() };
    let names = listed(culprits.iter().map(|(name, _)| format!("`{}`", name.text)), conjunction);
    let (first, value) = culprits[0];
    let mut error = Diagnostic::error(format!("{subject} needs a value for {names}"));
    for &(name, value) in &culprits {
        let place = clause.parts(m, &clause.goal).into_iter().rfind(|part| part.0 == name.cell);
        let label =
            if value.is_var() { "has no value yet".into() } else { format!("is only {} so far", term(m, value)) };
        error = clause.mark(error, place.map_or(clause.goal.1.clone(), |part| part.1), label);
    }
    let others = clause.names.iter().map(|name| name.text.as_str());
    let near = words::nearest(&first.text, others.filter(|other| words::stem(other) != words::stem(&first.text)));
    let is_own_result =
        clause.argument(m, 0).is_some_and(|(result, _)| result == first.cell) && arithmetic == Some(vec![1]);
    if let Some(span) = clause.later_source(m, first.cell).filter(|_| value.is_var() && conjunction == "and") {
        let error = clause.mark(error, span, format!("`{}` may get its value here", first.text));
        error.help(format!("goals run from left to right: put this one after the goal that finds `{}`", first.text))
    } else if let Some(near) = near.filter(|_| first.occurrences == 1) {
        error.help(format!("`{}` appears nowhere else: did you mean `{near}`?", first.text))
    } else if is_own_result {
        error.help(format!("a variable cannot be updated: use a new one for the result, such as `{}1`", first.text))
    } else if arithmetic.is_some() {
        let finder = if clause.pred.is_some() { "the caller or an earlier goal" } else { "an earlier goal" };
        error.help(format!("arithmetic works only on known numbers: {finder} must find {names}"))
    } else {
        Diagnostic { help: usage, ..error }
    }
}

/// Explains a term in arithmetic that is neither a number nor a function.
pub fn not_a_number(m: &mut Machine, report: &ErrorReport, culprit: Cell) -> Diagnostic {
    let subject = report.subject(m);
    let functor = indicated(m, Atom::USER, culprit).ok().map(|(_, functor)| functor);
    let Some(function) = functor.filter(|functor| functor.arity() > 0 && *functor != Functor::CONS) else {
        let culprit = functor.filter(|it| it.arity() == 0).map_or(culprit, |functor| functor.name().into());
        let error =
            report.error_with_values(m, format!("{subject} cannot be computed: {} is not a number", term(m, culprit)));
        let goal = report.clause.as_ref().and_then(|clause| m.heap.functor(clause.goal.0));
        let help = match (m.heap.view(culprit), goal.map(|goal| m.heap.name(goal.name()))) {
            (View::Atom(name), _) if m.heap.name(name).trim().parse::<f64>().is_ok_and(f64::is_finite) => {
                "this is an atom that looks like a number: convert it with atom_number/2"
            }
            (View::Atom(name), _) if report.clause.as_ref().is_some_and(|clause| is_miscased(m, clause, name)) => {
                "the name of a variable starts with a capital letter"
            }
            (_, Some("is")) => "`is` does arithmetic on numbers; to give a variable any other term, use `=`",
            (_, Some("=:=")) => "`=:=` compares numbers; to compare other terms, use `==` or `=`",
            (_, Some("=\\=")) => "`=\\=` compares numbers; to compare other terms, use `\\==` or `\\=`",
            (_, Some("<" | ">" | "=<" | ">=")) => "to put other terms in order, use `@<`, `@>`, `@=<` or `@>=`",
            _ => return error,
        };
        return error.help(help);
    };
    if matches!((m.heap.name(function.name()), function.arity()), ("rdiv", 2) | ("rational" | "rationalize", 1)) {
        let message = format!("{} needs rational numbers, which are not supported", indicator(m, function));
        return report.error(message, "").help("divide with `/` for a float, or keep a fraction as two integers");
    }
    let message = format!("{subject} cannot be computed: {} is not an arithmetic function", indicator(m, function));
    let error = report.error_with_values(m, message);
    let with_arity = |arity| Functor::new(function.name(), arity);
    if let Some(arity) = (0..=3).find(|&arity| Evaluator::knows(&m.heap, with_arity(arity))) {
        error.help(format!("the function of that name takes {}", words::arguments(arity)))
    } else if m.resolve(Atom::USER, with_arity(function.arity() + 1)).is_ok_and(|pred| pred.is_some()) {
        let name = indicator(m, with_arity(function.arity() + 1));
        error.help(format!("a predicate returns nothing: call {name} first, with a variable for its result"))
    } else {
        error
    }
}

/// Whether the goal has an atom where a variable of the same name was meant.
fn is_miscased(m: &Machine, clause: &SourceClause, atom: Atom) -> bool {
    clause.names.iter().any(|name| name.text.eq_ignore_ascii_case(m.heap.name(atom)))
        && m.heap.any_subterm(clause.goal.0, |cell| cell == atom.into())
}

/// Explains a type error or a domain error.
pub fn unfit(m: &mut Machine, report: &ErrorReport, kind: Cell, culprit: Cell) -> Diagnostic {
    let kind = kind.as_atom().map_or_else(|| words::plain_term(m, kind), |kind| m.heap.name(kind).into());
    let wanted = match &*kind {
        "callable" => "a goal".into(),
        "atomic" => "an atom, a number or a string".into(),
        "compound" => "a compound term".into(),
        "text" => "text".into(),
        "bool" | "boolean" => "`true` or `false`".into(),
        "not_less_than_zero" | "nonneg" => "an integer that is not negative".into(),
        "pair" => "a pair `Key-Value`".into(),
        "predicate_indicator" => "a name and a number of arguments, as in `move/2`".into(),
        "stream_or_alias" => "a stream".into(),
        "source_sink" => "the name of a file".into(),
        "btree" => "a table made by empty_assoc/1 or list_to_assoc/2".into(),
        "unique_key_pairs" => "pairs whose keys all differ".into(),
        "key_ordered_pairs" => "pairs in the order of their keys".into(),
        "lambda_parameters" => "a lambda with no more parameters than it is given arguments".into(),
        "lambda_free" => "a lambda's shared variables in braces, as in `{X}/[Y]>>Goal`".into(),
        "aggregate_template" => "count, sum(X), max(X), min(X), bag(X) or set(X)".into(),
        _ if kind.contains('(') => format!("a value of the type `{kind}`"),
        _ if kind.starts_with(['a', 'e', 'i', 'o']) => format!("an {}", kind.replace('_', " ")),
        _ => format!("a {}", kind.replace('_', " ")),
    };
    let message = format!("{} needs {wanted}, but found {}", report.subject(m), term(m, culprit));
    let error = report.error_with_values(m, message);
    let is_sum = |functor: Functor| functor.arity() > 0 && Evaluator::knows(&m.heap, functor);
    match (&*kind, m.heap.view(culprit)) {
        ("integer" | "number", View::Compound(functor, _)) if is_sum(functor) => {
            error.help("an argument is not computed unless you ask: find its value first with `is`")
        }
        ("integer", View::Float(_)) => {
            error.help("round/1 and truncate/1 make an integer of a float, and `//` divides integers")
        }
        ("list", View::String) => {
            error.help("text in double quotes is a string: string_chars/2 and string_codes/2 make a list of it")
        }
        _ => error,
    }
}
