//! Errors in the clauses of a Turbo Prolog program. Their goals are quoted from the source as any others are, but they
//! may have run in the dialect's library, and advice on standard Prolog is of no use to their author.

use super::ErrorReport;
use super::source_clause::SourceClause;
use crate::database::Definition;
use crate::machine::Machine;
use crate::source::Diagnostic;
use crate::source::translation::built_ins;
use crate::source::words::{self, listed};
use crate::term::{Cell, Functor};

/// The library's predicates that evaluate their second argument, with is/2.
pub const EVALUATORS: [&str; 2] = ["evaluate", "rounded"];

impl SourceClause {
    pub fn is_translated(&self) -> bool {
        self.text.translation.is_some()
    }
}

/// Finds the clause's goal for an error in the library. That is in the error's `details`, as `goal(Goal)`, or else it
/// has passed an expression to is/2.
pub fn trace_back(m: &mut Machine, report: &mut ErrorReport, details: Cell, answer: Cell) -> Option<()> {
    let clause = report.clause.as_mut().filter(|clause| clause.is_translated())?;
    let runs = match m.heap.unpack_named(details, "goal") {
        Some([goal]) => vec![goal],
        None => {
            let args: [Cell; 2] = m.heap.unpack_named(report.run?, "is")?;
            EVALUATORS.map(|name| m.heap.build(name, &args)).to_vec()
        }
    };
    let is_found =
        |run: &Cell| m.heap.functor(*run).is_some_and(|functor| clause.narrow(m, functor, Some(*run), answer));
    report.run = Some(runs.into_iter().find(is_found)?);
    Some(())
}

/// The variables of a goal, one of which has had no value.
pub fn suspects(m: &Machine, clause: &SourceClause) -> String {
    let names = clause.values(m, clause.goal.0, clause.goal.0).into_iter().filter(|it| it.0.occurrences > 0);
    listed(names.map(|it| format!("`{}`", it.0.text)), "or")
}

/// Leaves out the advice for an error of some kind that would have one write standard Prolog.
pub fn trim_advice(kind: &str, mut error: Diagnostic) -> Diagnostic {
    error.help.take_if(|help| match kind {
        "instantiation_error" => help.starts_with("in `"),
        _ => matches!(kind, "type_error" | "domain_error" | "permission_error"),
    });
    error
}

/// Says what an unknown predicate may have been meant for: one of the program's, or of the dialect's.
pub fn unknown(m: &Machine, functor: Functor, error: Diagnostic) -> Diagnostic {
    let is_defined = |definition| !matches!(definition, Definition::None | Definition::Imported(_));
    let known = m.db.predicates().filter(|(pred, it)| is_defined(it.definition()) && m.is_users(*pred));
    let mut known: Vec<_> = known.map(|(_, it)| (m.heap.name(it.functor.name()), it.functor.arity())).collect();
    known.extend([("write", functor.arity()), ("writef", functor.arity()), ("not", 1)]);
    known.extend(built_ins().map(|[name, letters, _]| (name, letters.len())));
    let (name, arity) = (m.heap.name(functor.name()), functor.arity());
    known.sort_by_key(|it| it.1.abs_diff(arity));
    let near = known
        .iter()
        .map(|it| it.0)
        .find(|it| *it == name)
        .or_else(|| words::nearest(name, known.iter().map(|it| it.0)));
    error.help(match known.iter().find(|it| Some(it.0) == near) {
        Some((other, count)) if *other == name => {
            format!("there is `{name}/{count}`, but this has {}", words::arguments(arity))
        }
        Some((other, count)) => format!("did you mean `{other}/{count}`?"),
        None => "declare it under `predicates`, and give it clauses".into(),
    })
}
