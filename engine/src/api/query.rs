//! A query, from its text to its last answer.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::engine::{exception, uncaught};
use super::printing::Solution;
use super::transfer::Import;
use super::{Answer, Detail, Diagnostic, Engine, Error, Printed, Result, Streams, Term};
use crate::clpfd;
use crate::machine::{Machine, Outcome};
use crate::source::{borrowing, report};
use crate::syntax;
use crate::term::{self, Atom, Cell, Limit, Stop};

/// What stands for a file's name in the diagnostics of a query.
const ORIGIN: &str = "query";

/// An open query: an iterator that searches for each answer when it is asked for it.
///
/// An error is the last item. Dropping a query undoes its bindings and runs its cleanup handlers.
///
/// ```
/// use hornlet_engine::Engine;
///
/// let mut engine = Engine::new();
/// let mut squares = Vec::new();
/// for answer in engine.query("between(Low, inf, N), Square is N * N")?.bind("Low", 3)?.take(3) {
///     squares.push(answer?.get::<u32>("Square")?);
/// }
/// assert_eq!(squares, [9, 16, 25]);
/// # Ok::<(), hornlet_engine::Error>(())
/// ```
#[must_use = "a query runs nothing until an answer is asked for"]
pub struct Query<'e> {
    engine: &'e mut Engine,
    /// The query's variables, in the order in which they first occur.
    names: Arc<[String]>,
    stage: Stage,
    time_left: Option<Duration>,
}

enum Stage {
    /// The goal is on the heap, where it stays put because nothing runs.
    Ready {
        goal: Cell,
        variables: Import,
    },
    /// The machine stands at an answer.
    Answered,
    Over,
}

/// What the host wants of each answer, beside knowing that there is one.
#[derive(Clone, Copy)]
enum Form {
    Nothing,
    Terms,
    Text,
}

impl Form {
    fn name(self) -> Option<&'static str> {
        match self {
            Form::Nothing => None,
            Form::Terms => Some("terms"),
            Form::Text => Some("text"),
        }
    }
}

impl<'e> Query<'e> {
    pub(super) fn of_goal(engine: &'e mut Engine, goal: Cell) -> Query<'e> {
        let stage = Stage::Ready { goal, variables: Import::default() };
        Query { time_left: engine.time_limit, engine, names: Arc::default(), stage }
    }

    pub(super) fn read(engine: &'e mut Engine, text: &str) -> Result<Query<'e>> {
        let read = engine.guard(|m| {
            let mistake = match borrowing::read_query(m, text) {
                Ok(Some(read)) if syntax::is_blank(&text[read.end..]) => return Ok(read),
                Ok(Some(_)) => Diagnostic::error("the query goes on after its full stop")
                    .help("to run several goals, put commas between them"),
                Ok(None) => Diagnostic::error("the query is empty"),
                Err(error) => Diagnostic::syntax(ORIGIN, text, &error),
            };
            Err(Error::Syntax(Box::new(mistake)))
        })?;
        let variables = Import { variables: read.variables.iter().map(|it| (it.name.into(), it.cell)).collect() };
        let names = read.variables.iter().map(|variable| variable.name.to_owned()).collect();
        Ok(Query { time_left: engine.time_limit, engine, names, stage: Stage::Ready { goal: read.term, variables } })
    }

    /// Gives one of the query's variables a value, before it runs. The value is never read as Prolog text, so it needs
    /// no quoting. A [`Term::Variable`] in it that has the name of one in the query is that variable.
    pub fn bind(mut self, variable: &str, value: impl Into<Term>) -> Result<Query<'e>> {
        let Stage::Ready { variables, .. } = &mut self.stage else {
            return Err(Error::Usage(format!("{variable} cannot be bound, because the query has started")));
        };
        let Some(&cell) = variables.variables.get(variable) else {
            return Err(Error::Usage(format!("the query has no variable {variable}")));
        };
        self.engine.guard(|m| {
            let value = variables.term(&mut m.heap, &value.into()).map_err(|error| uncaught(m, &error))?;
            if m.unify(cell, value) { Ok(()) } else { Err(Error::Usage(format!("{variable} is bound already"))) }
        })?;
        Ok(self)
    }

    /// Finds the first answer, if there is one, and closes the query.
    pub fn first(mut self) -> Result<Option<Answer>> {
        let answer = self.next().transpose()?;
        self.close().map(|()| answer)
    }

    /// Says whether there is an answer, and closes the query.
    pub fn succeeds(mut self) -> Result<bool> {
        let found = self.search(Form::Nothing)?;
        self.close().map(|()| found)
    }

    /// Closes the query as dropping it does, but reports an error in its cleanup handlers.
    pub fn close(mut self) -> Result<()> {
        self.finish()
    }

    /// Searches for the next answer without copying it out of the engine, and says whether there was one.
    ///
    /// ```
    /// use hornlet_engine::{Detail, Engine};
    ///
    /// let mut engine = Engine::new();
    /// let mut query = engine.query("member(X, [a, b]), Y = f(X, _)")?;
    /// assert!(query.advance()? && query.has_alternatives());
    /// assert_eq!(query.print(Detail::Brief)?.text, "X = a,\nY = f(a, _)");
    /// assert!(query.advance()? && !query.has_alternatives());
    /// assert!(!query.advance()?);
    /// # Ok::<(), hornlet_engine::Error>(())
    /// ```
    pub fn advance(&mut self) -> Result<bool> {
        self.search(Form::Text)
    }

    /// Whether the latest answer left a choice point. If it did not, it is the last.
    pub fn has_alternatives(&self) -> bool {
        matches!(self.stage, Stage::Answered) && self.engine.machine.has_alternatives()
    }

    /// The latest answer as a top level prints it, with the program's operators and its `portray/1`.
    pub fn print(&mut self, detail: Detail) -> Result<Printed> {
        self.inspect(|m, solution| solution.print(&m.heap, &m.operators, detail, &|| host_poll(m)))
    }

    /// The standard streams, which the host shares with the program.
    pub fn streams(&mut self) -> Streams<'_> {
        Streams(self.engine)
    }

    fn inspect<T>(&mut self, look: impl FnOnce(&Machine, Solution) -> term::Result<T>) -> Result<T> {
        if !matches!(self.stage, Stage::Answered) {
            return Err(Error::Usage("the query does not stand at an answer".into()));
        }
        let names = self.names.clone();
        self.timed(|m| {
            let result = m.heap.args(m.answer())[0];
            let &[values, residuals, portrayed] = m.heap.args(result) else { unreachable!("`$query` binds it") };
            let portrayed = m.heap.elements(portrayed).filter_map(|pair| m.heap.unpack(pair, Atom::MINUS));
            let mut solution = Solution {
                constraint_operators: None,
                bindings: names.iter().map(String::as_str).zip(m.heap.elements(values)).collect(),
                residuals: m.heap.elements(residuals).collect(),
                portrayed: portrayed.filter_map(|[term, text]| Some((term, m.heap.string_text(text)?))).collect(),
            };
            if !solution.residuals.is_empty() {
                solution.constraint_operators = clpfd::operators(m);
            }
            look(m, solution).map_err(|error| uncaught(m, &error))
        })
    }

    fn search(&mut self, form: Form) -> Result<bool> {
        match std::mem::replace(&mut self.stage, Stage::Answered) {
            Stage::Ready { goal, variables } => {
                let m = &mut *self.engine.machine;
                m.limits.steps = self.engine.inference_limit.map(|most| m.steps().saturating_add(most));
                let variables = self.names.iter().map(|name| (name.as_str(), variables.variables[name.as_str()]));
                start(m, goal, variables, form);
            }
            Stage::Answered => {}
            Stage::Over => {
                self.stage = Stage::Over;
                return Ok(false);
            }
        }
        let found = self.timed(|m| match m.next_answer() {
            Outcome::Raised(ball) => {
                let mut error = exception(m, &ball);
                if let Error::Exception { diagnostic, .. } = &mut error {
                    report::reword_uncaught(m, &ball, diagnostic);
                }
                Err(error)
            }
            outcome => result_of(m, outcome),
        });
        if !matches!(found, Ok(true)) {
            let closed = self.finish();
            return found.and(closed).map(|()| false);
        }
        found
    }

    fn finish(&mut self) -> Result<()> {
        if matches!(std::mem::replace(&mut self.stage, Stage::Over), Stage::Over) {
            return Ok(());
        }
        let closed = self.timed(|m| m.close().map_or(Ok(true), |outcome| result_of(m, outcome)));
        // The words for an error in a cleanup handler are made on the heap, after the machine has emptied it.
        self.engine.is_busy = closed.is_err();
        self.engine.machine.limits.steps = None;
        closed.map(drop)
    }

    /// Does some work that spends the query's time.
    fn timed<T>(&mut self, work: impl FnOnce(&mut Machine) -> Result<T>) -> Result<T> {
        let deadline = self.time_left.and_then(|left| self.engine.machine.host.clock.elapsed().checked_add(left));
        self.engine.machine.limits.deadline = deadline;
        let result = self.engine.guard(work);
        self.engine.machine.limits.deadline = None;
        self.time_left = deadline.map(|deadline| deadline.saturating_sub(self.engine.machine.host.clock.elapsed()));
        if let Err(Error::Panic(_)) = result {
            self.stage = Stage::Over;
        }
        result
    }
}

/// Starts a goal. The machine's answer is `[Result, Name = Variable, ...]`, where the tracer finds the names.
fn start<'n>(m: &mut Machine, mut goal: Cell, named: impl Iterator<Item = (&'n str, Cell)>, form: Form) {
    let (result, mut variables) = (m.heap.new_var(), Vec::new());
    let mut answer = vec![result];
    for (name, variable) in named {
        let name = m.heap.atom(name);
        answer.push(m.heap.compound(Atom::EQUALS, &[name, variable]));
        variables.push(variable);
    }
    if let Some(form) = form.name() {
        let (variables, form) = (m.heap.list(&variables), m.heap.atom(form));
        goal = m.heap.build("$query", &[goal, variables, form, result]);
        goal = m.heap.qualified(Atom::SYSTEM, goal);
    }
    let answer = m.heap.list(&answer);
    m.start(goal, answer);
}

fn result_of(m: &mut Machine, outcome: Outcome) -> Result<bool> {
    match outcome {
        Outcome::Answer => Ok(true),
        Outcome::Exhausted => Ok(false),
        Outcome::Raised(ball) => Err(exception(m, &ball)),
        Outcome::Stopped(stop) => Err(Error::from_stop(stop)),
    }
}

/// Stops the writing of a huge answer at an interrupt or at the time limit.
fn host_poll(m: &Machine) -> term::Result<()> {
    if m.limits.interrupt.swap(false, Ordering::Relaxed) {
        return Err(Stop::Abort.into());
    }
    match m.limits.deadline {
        Some(deadline) if m.host.clock.elapsed() >= deadline => Err(Stop::Limit(Limit::Time).into()),
        _ => Ok(()),
    }
}

impl Iterator for Query<'_> {
    type Item = Result<Answer>;

    fn next(&mut self) -> Option<Result<Answer>> {
        match self.search(Form::Terms) {
            Ok(false) => None,
            Ok(true) => {
                let names = self.names.clone();
                let answer = self.inspect(|m, solution| Answer::copy(&m.heap, names, &solution));
                Some(answer.inspect_err(|_| _ = self.finish()))
            }
            Err(error) => Some(Err(error)),
        }
    }
}

impl std::iter::FusedIterator for Query<'_> {}

impl Drop for Query<'_> {
    fn drop(&mut self) {
        let _ = self.finish();
    }
}

impl fmt::Debug for Query<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Query").field("variables", &self.names).finish_non_exhaustive()
    }
}
