//! Errors put in a beginner's words, the lints of a file, and the search for predicates that nothing defines.
//!
//! The ball says what went wrong, and the machine's error context says where. The clause there is read again from its
//! source, so that a message can mark the goal and speak of its variables by name.

mod answer;
mod arguments;
pub mod calls;
pub mod check;
mod constraints;
pub mod lint;
pub mod loops;
pub mod mistakes;
mod refusal;
mod singletons;
pub mod source_clause;
mod standard;
mod tables;
mod translated;
mod unknown;

pub use tables::advice as table_advice;
pub use unknown::undefined_export;

use rustc_hash::FxHashMap;

use crate::builtins::predicates::indicated;
use crate::builtins::{Builtin, builtins};
use crate::diagnostics::source_clause::SourceClause;
use crate::machine::{ErrorContext, Machine, State};
use crate::source::{Diagnostic, Severity, SourceSpan, Text, files, report, words};
use crate::term::{Atom, Cell, Functor, HasHeap, Record, Result};

builtins! {
    "$report_raised(+Ball)", "Reports the exception that has just been caught.", report_raised;
    "$report_message(+Kind, +Message)", "Reports an error term, or a text.", report_message;
    "$error_text(+Error, -Text)", "Text is what is said of an error term.", error_text;
}

/// What loading has left out, so that the errors which follow from that can be explained, or kept quiet.
#[derive(Default)]
pub struct Omissions {
    /// What programs have asked for that is not supported, and whether that was said during this load.
    pub unsupported: FxHashMap<String, bool>,
    /// The clauses that were skipped for an error, by the names that they seem to define.
    pub skipped: FxHashMap<String, SourceSpan>,
}

impl State for Omissions {}

impl Omissions {
    /// Whether something is missing that might have defined any name.
    fn hides_names(&self) -> bool {
        self.unsupported.keys().any(|what| what != "module_transparent")
    }
}

/// The query that is running.
#[derive(Default)]
struct Query {
    text: Text,
    /// Whether the host has given its variables values, which the text does not show.
    has_values: bool,
}

impl State for Query {}

/// Gives the text of the next query, so that errors in it can name its variables.
pub fn set_query_text(m: &mut Machine, text: &str) {
    set_query(m, Text::new("", text));
}

/// The same, for a query that may have been translated.
pub fn set_query(m: &mut Machine, text: Text) {
    *m.state::<Query>() = Query { text, has_values: false };
}

/// Notes that the host has given a variable of the query a value.
pub fn note_bound_variable(m: &mut Machine) {
    m.state::<Query>().has_values = true;
}

/// The text of the running query, which is empty while the host loads a file.
pub fn query_text(m: &mut Machine) -> std::sync::Arc<str> {
    m.state::<Query>().text.content.clone()
}

/// An error that is being explained.
struct ErrorReport {
    formal: Cell,
    /// The predicate in the error's context, and the words beside it.
    raiser: Option<Functor>,
    reason: Option<String>,
    /// The goal that raised the error, as it was run.
    run: Option<Cell>,
    clause: Option<SourceClause>,
    /// The query or the directive, by its text and its offset.
    outermost: Option<(Text, usize)>,
}

impl ErrorReport {
    /// The goal to speak of, in backquotes.
    fn subject(&self, m: &Machine) -> String {
        let is_subject = |goal| m.heap.functor(goal) != Some(Functor::AND) && !is_throw(m, goal);
        match (&self.clause, self.run, self.raiser) {
            (Some(clause), ..) if is_subject(clause.goal.0) => clause.quoted(),
            (_, Some(run), _) => words::term(m, run),
            (_, _, Some(raiser)) => words::indicator(m, raiser),
            _ => "a goal".into(),
        }
    }

    /// The clause and the goal as it was run, if the clause's goal is that one.
    fn witnessed(&self, m: &Machine) -> Option<(&SourceClause, Cell)> {
        self.clause.as_ref().zip(self.run).filter(|&(clause, run)| m.heap.functor(clause.goal.0) == m.heap.functor(run))
    }

    /// A diagnostic that marks the goal.
    fn error(&self, message: impl Into<String>, label: impl Into<String>) -> Diagnostic {
        let error = Diagnostic::error(message);
        match &self.clause {
            Some(clause) => clause.mark(error, clause.goal.1.clone(), label),
            None => error,
        }
    }

    /// The values that the goal's variables had: `with N = 0`.
    fn values(&self, m: &Machine) -> Option<String> {
        let (clause, run) = self.witnessed(m)?;
        let bound = clause.values(m, clause.goal.0, run).into_iter().filter(|(_, value)| !value.is_var());
        let bound: Vec<_> =
            bound.map(|(name, value)| format!("{} = {}", name.text, words::plain_term(m, value))).collect();
        (!bound.is_empty()).then(|| format!("with {}", bound.join(", ")))
    }

    /// A diagnostic that marks the goal and gives the values of its variables.
    fn error_with_values(&self, m: &Machine, message: impl Into<String>) -> Diagnostic {
        let values = self.values(m);
        let mut error = self.error(message, values.clone().unwrap_or_default());
        error
            .notes
            .extend(values.filter(|_| error.excerpts.is_empty()).map(|values| format!("it was called {values}")));
        error
    }
}

fn is_throw(m: &Machine, goal: Cell) -> bool {
    m.heap.unpack_named::<1>(goal, "throw").is_some()
}

/// Explains the exception that has just ended a query.
pub fn explain_error(m: &mut Machine, ball: &Record) -> Diagnostic {
    let ball = ball.restore(&mut m.heap);
    explain_raised(m, ball, None, &[])
}

/// Explains the latest exception, which may have come out of a directive of a file that one of `loaders` loads.
pub fn explain_raised(m: &mut Machine, ball: Cell, directive: Option<&SourceSpan>, loaders: &[Builtin]) -> Diagnostic {
    let mut context = m.error_context.clone();
    // The goal that loads a file is not to blame for that file's directives.
    context.location.take_if(|location| {
        let name = location.clause.functor(location.goal).map(|functor| m.heap.name(functor.name()));
        loaders.iter().any(|builtin| Some(builtin.name) == name)
    });
    // A bundled module is like the library to its users, who cannot mend anything there.
    let in_toolkit = context.location.take_if(|location| {
        let pred = &m.db[location.pred];
        pred.module != Atom::USER && pred.file.is_some_and(|file| files::is_bundled(m, file))
    });
    context.is_in_library |= in_toolkit.is_some();
    let query = m.state::<Query>().text.clone();
    let outermost = directive.map_or((&query, 0), |place| (&place.text, place.span.start));
    let mut diagnostic = explain(m, ball, &context, Some(outermost));
    if let Some(location) = context.location.as_ref().filter(|location| SourceSpan::of(m, &location.clause).is_none()) {
        let pred = words::indicator(m, m.db[location.pred].functor);
        diagnostic.notes.push(format!("this happened in a clause of {pred} that was asserted"));
    }
    match directive {
        Some(place) if diagnostic.excerpts.is_empty() => diagnostic.on(place, ""),
        Some(place) if context.location.is_some() && place.text.translation.is_none() => {
            diagnostic.on(place, "while this directive ran")
        }
        _ => diagnostic,
    }
}

/// Explains an error in a directive that the loader obeys by itself.
fn explain_directive(m: &mut Machine, ball: Cell, place: &SourceSpan) -> Diagnostic {
    explain(m, ball, &ErrorContext::default(), Some((&place.text, place.span.start)))
}

/// `outermost` is the directive or query, which is read if the error is in no clause.
fn explain(m: &mut Machine, ball: Cell, context: &ErrorContext, outermost: Option<(&Text, usize)>) -> Diagnostic {
    answer::explain(m, ball).unwrap_or_else(|| m.without_limit(|m| explain_ball(m, ball, context, outermost)))
}

fn explain_ball(m: &mut Machine, ball: Cell, context: &ErrorContext, outermost: Option<(&Text, usize)>) -> Diagnostic {
    // A call that was only about to be made has raised nothing.
    let roots = context.goal.as_ref().filter(|_| !context.is_at_call).map(|goal| m.heap.paste(goal.cells()));
    let (run, answer) = (roots.map(|at| m.heap.cells[at]), roots.map_or(Cell::NIL, |at| m.heap.cells[at + 1]));
    let clause = match &context.location {
        Some(location) => SourceClause::at(m, location),
        None => outermost.and_then(|(text, start)| SourceClause::read(m, text, start)),
    };
    let outermost = outermost.map(|(text, start)| (text.clone(), start));
    let mut report = ErrorReport { formal: ball, raiser: None, reason: None, run, clause, outermost };
    // The clause, if the goal that went wrong ran for the clause's goal but cannot be found in it.
    let mut around = None;
    let diagnostic = match m.heap.unpack(ball, Atom::ERROR) {
        Some([formal, details]) if formal.is_callable() => {
            if let Some([raiser, reason]) = m.heap.unpack_named(details, "context") {
                report.raiser = indicated(m, Atom::USER, raiser).ok().map(|(_, functor)| functor);
                report.reason = m.heap.string_text(reason).or(reason.as_atom().map(|it| m.heap.name(it).into()));
            }
            let is_internal =
                |functor: Functor| matches!(m.heap.name(functor.name()).split_at_checked(1), Some(("$", _)));
            report.formal = formal;
            let is_thrown = report.run.take_if(|run| is_throw(m, *run)).is_some();
            report.run.take_if(|run| m.heap.functor(*run).is_none_or(is_internal));
            let is_traced = context.is_in_library && translated::trace_back(m, &mut report, details, answer).is_some();
            match (&mut report.clause, report.run.and_then(|run| m.heap.functor(run)), report.raiser) {
                _ if is_traced => {}
                (Some(clause), Some(culprit), _) if !context.is_in_library => {
                    let is_found = clause.narrow(m, culprit, report.run, answer);
                    around = report.clause.take_if(|_| !is_found);
                }
                (Some(clause), None, Some(raiser)) if !is_thrown || context.is_in_library => {
                    clause.narrow(m, raiser, None, answer);
                }
                _ => {}
            }
            let error = standard::explain(m, &mut report, context);
            match m.heap.functor(formal).filter(|_| report.clause.as_ref().is_some_and(SourceClause::is_translated)) {
                Some(kind) => translated::trim_advice(m.heap.name(kind.name()), error),
                None => error,
            }
        }
        _ if m.heap.expect_name(ball).is_ok_and(|name| name == "time_limit_exceeded") => {
            report.error("the time that call_with_time_limit/2 allows has run out", "")
        }
        _ => {
            let is_here = report.clause.as_ref().is_some_and(|clause| is_throw(m, clause.goal.0));
            let label = if is_here { "thrown here" } else { "while this ran" };
            report
                .error(format!("nothing caught the exception {}", words::term(m, ball)), label)
                .help("to handle it, call the goal through `catch(Goal, Ball, Recovery)`")
        }
    };
    match around {
        Some(clause) => clause.mark(diagnostic, clause.goal.1.clone(), "while this ran"),
        None => diagnostic,
    }
}

fn report_raised(m: &mut Machine, [ball]: [Cell; 1]) -> Result<()> {
    let diagnostic = explain_raised(m, ball, None, &[]);
    report::offer(m, diagnostic);
    Ok(())
}

fn report_message(m: &mut Machine, [kind, message]: [Cell; 2]) -> Result<()> {
    let severity = match m.heap.name(m.heap.expect_callable(kind)?.name()) {
        "error" => Severity::Error,
        "warning" => Severity::Warning,
        _ => Severity::Note,
    };
    let diagnostic = match m.heap.string_text(message) {
        Some(text) => Diagnostic::error(text.trim_end()),
        None => explain(m, message, &ErrorContext::default(), None),
    };
    report(m, Diagnostic { severity, ..diagnostic });
    Ok(())
}

fn error_text(m: &mut Machine, [error, text]: [Cell; 2]) -> Result<bool> {
    let diagnostic = explain(m, error, &ErrorContext::default(), None);
    let notes: String = diagnostic.notes.iter().map(|note| format!(" ({note})")).collect();
    let words = m.heap.string(&(diagnostic.message + &notes));
    Ok(m.unify(text, words))
}
