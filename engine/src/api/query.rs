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
use crate::term::{self, Atom, Cell, Limit, Record, Stop};
use crate::toplevel::breaks::{self, Breaks, Pause};
use crate::toplevel::{self, bindings};

/// What stands for a file's name in the diagnostics of a query.
pub(super) const ORIGIN: &str = "query";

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
    is_toplevel: bool,
    /// The level of the break at which this was asked. Above 0, the machine's own query is the one that waits there.
    level: usize,
    time_left: Option<Duration>,
}

enum Stage {
    /// The goal is on the heap, where it stays put because nothing runs.
    Ready {
        goal: Cell,
        variables: Import,
    },
    Running,
    /// The machine stands at an answer, whose term stays put until it goes on.
    Answered {
        answer: Cell,
        has_alternatives: bool,
    },
    AtBreak,
    Over,
}

/// A query's variables, in the order in which they first occur.
pub(super) type Variables = Vec<(String, Cell)>;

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
    pub(super) fn new(engine: &'e mut Engine, goal: Cell, variables: Variables, is_toplevel: bool) -> Query<'e> {
        let names = variables.iter().map(|(name, _)| name.clone()).collect();
        let stage = Stage::Ready {
            goal,
            variables: Import { variables: variables.into_iter().map(|(name, cell)| (name.into(), cell)).collect() },
        };
        Query { time_left: engine.time_limit, level: engine.break_level(), is_toplevel, engine, names, stage }
    }

    pub(super) fn of_goal(engine: &'e mut Engine, goal: Cell) -> Query<'e> {
        Query::new(engine, goal, Vec::new(), false)
    }

    pub(super) fn read(engine: &'e mut Engine, text: &str) -> Result<Query<'e>> {
        let (goal, variables) = read_goal(engine, Atom::USER, text)?;
        Ok(Query::new(engine, goal, variables, false))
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
            crate::diagnostics::note_bound_variable(m);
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
        matches!(self.stage, Stage::Answered { has_alternatives: true, .. })
    }

    /// Has the search for the next answer go on in the tracer.
    pub fn trace(&mut self) {
        if !matches!(self.stage, Stage::Over) {
            crate::explain::start_tracing(&mut self.engine.machine);
        }
    }

    /// The engine, if [`Query::advance`] has stopped at `break/0` and not at an answer. Only a query from
    /// [`Engine::toplevel_query`] does. More of those can be asked meanwhile, and then advancing this one goes on from
    /// the break. A query or a consult of any other kind abandons it.
    ///
    /// ```
    /// let mut engine = hornlet_engine::Engine::new();
    /// let mut query = engine.toplevel_query("break, seen(X)")?;
    /// query.advance()?;
    /// query.at_break().unwrap().toplevel_query("assertz(seen(it))")?.succeeds()?;
    /// assert!(query.advance()? && query.at_break().is_none());
    /// # Ok::<(), hornlet_engine::Error>(())
    /// ```
    pub fn at_break(&mut self) -> Option<&mut Engine> {
        matches!(self.stage, Stage::AtBreak).then_some(self.engine)
    }

    /// The latest answer as a top level prints it, with the program's operators and its `portray/1`.
    pub fn print(&mut self, detail: Detail) -> Result<Printed> {
        let m = &mut *self.engine.machine;
        let (max_depth, module) =
            (toplevel::answer_depth(m), if self.is_toplevel { toplevel::module(m) } else { Atom::USER });
        self.inspect(|m, solution| {
            Solution { max_depth, ..solution }.print(&m.heap, m.operators.of(module), detail, &|| host_poll(m))
        })
    }

    /// The standard streams, which the host shares with the program.
    pub fn streams(&mut self) -> Streams<'_> {
        Streams(self.engine)
    }

    fn inspect<T>(&mut self, look: impl FnOnce(&Machine, Solution) -> term::Result<T>) -> Result<T> {
        let Stage::Answered { answer, .. } = self.stage else {
            return Err(Error::Usage("the query does not stand at an answer".into()));
        };
        let names = self.names.clone();
        self.timed(|m| {
            let result = m.heap.deref(m.heap.args(answer)[0]);
            let &[values, residuals, portrayed] = m.heap.args(result) else { unreachable!("`$query` binds it") };
            let portrayed = m.heap.elements(portrayed).filter_map(|pair| m.heap.unpack(pair, Atom::MINUS));
            let mut solution = Solution {
                constraint_operators: None,
                bindings: names.iter().map(String::as_str).zip(m.heap.elements(values)).collect(),
                residuals: m.heap.elements(residuals).collect(),
                portrayed: portrayed.filter_map(|[term, text]| Some((term, m.heap.string_text(text)?))).collect(),
                max_depth: None,
            };
            if !solution.residuals.is_empty() {
                solution.constraint_operators = clpfd::operators(m);
            }
            look(m, solution).map_err(|error| uncaught(m, &error))
        })
    }

    fn search(&mut self, form: Form) -> Result<bool> {
        let (level, mut guest) = (self.level, None);
        match std::mem::replace(&mut self.stage, Stage::Running) {
            Stage::Ready { goal, variables } => {
                let m = &mut *self.engine.machine;
                let variables = self.names.iter().map(|name| (name.as_str(), variables.variables[name.as_str()]));
                let [goal, answer] = with_answer(m, goal, variables, form);
                if level > 0 {
                    // The loop that calls it is in a module of the system's.
                    let goal = m.heap.qualified(Atom::USER, goal);
                    guest = Some(m.heap.compound(Atom::MINUS, &[goal, answer]));
                } else {
                    m.limits.steps = self.engine.inference_limit.map(|most| m.steps().saturating_add(most));
                    m.start(goal, answer);
                    crate::explain::start_query(m);
                }
            }
            Stage::Over => {
                self.stage = Stage::Over;
                return Ok(false);
            }
            _ => {}
        }
        let is_toplevel = self.is_toplevel;
        let stage = self.timed(|m| {
            if let Some(query) = guest {
                m.state::<Breaks>().query = Some(Record::new(&mut m.heap, query).map_err(|error| uncaught(m, &error))?);
            }
            let stage = next_stage(m, level)?;
            if let (Stage::Answered { answer, .. }, true) = (&stage, is_toplevel) {
                bindings::keep_all(m, *answer);
            }
            Ok(stage)
        });
        match stage {
            Ok(Stage::Over) | Err(_) => {
                let closed = self.finish();
                stage.and(closed).map(|()| false)
            }
            Ok(stage) => {
                self.stage = stage;
                Ok(true)
            }
        }
    }

    fn finish(&mut self) -> Result<()> {
        let (stage, level) = (std::mem::replace(&mut self.stage, Stage::Over), self.level);
        if matches!(stage, Stage::Over) {
            return Ok(());
        }
        if level > 0 {
            return self.timed(|m| back_to_break(m, level, matches!(stage, Stage::Answered { .. })));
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

/// Reads the text of a query with a module's operators.
pub(super) fn read_goal(engine: &mut Engine, module: Atom, text: &str) -> Result<(Cell, Variables)> {
    let read = engine.guard(|m| {
        let mistake = match borrowing::read_query(m, module, text) {
            Ok(Some(read)) if syntax::is_blank(&text[read.end..]) => return Ok(read),
            Ok(Some(_)) => Diagnostic::error("the query goes on after its full stop")
                .help("to run several goals, put commas between them"),
            Ok(None) => Diagnostic::error("the query is empty"),
            Err(error) => Diagnostic::syntax(ORIGIN, text, &error),
        };
        Err(Error::Syntax(Box::new(mistake)))
    })?;
    Ok((read.term, read.variables.iter().map(|variable| (variable.name.into(), variable.cell)).collect()))
}

/// The goal to run, and its answer term. That is `[Result, Name = Variable, ...]`, where the tracer finds the names.
fn with_answer<'n>(
    m: &mut Machine,
    mut goal: Cell,
    named: impl Iterator<Item = (&'n str, Cell)>,
    form: Form,
) -> [Cell; 2] {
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
    [goal, m.heap.list(&answer)]
}

/// Runs the machine, for a query that was asked at a break level, until it has something to show.
fn next_stage(m: &mut Machine, level: usize) -> Result<Stage> {
    let outcome = m.next_answer();
    let pause = m.state::<Breaks>().pause.take().filter(|_| matches!(outcome, Outcome::Answer));
    let ball = match (outcome, pause) {
        (_, Some(Pause::Prompt)) => return Ok(if breaks::level(m) > level { Stage::AtBreak } else { Stage::Over }),
        (_, Some(Pause::Answer { answer, has_alternatives })) => {
            return Ok(Stage::Answered { answer, has_alternatives });
        }
        (_, Some(Pause::Error(ball))) => ball,
        (Outcome::Stopped(stop), None) => return Err(Error::from_stop(stop)),
        // The break itself is gone.
        _ if level > 0 => return Err(Error::Aborted),
        (Outcome::Answer, None) => {
            return Ok(Stage::Answered { answer: m.answer(), has_alternatives: m.has_alternatives() });
        }
        (Outcome::Exhausted, None) => return Ok(Stage::Over),
        (Outcome::Raised(ball), None) => ball,
    };
    let mut error = exception(m, &ball);
    if let Error::Exception { diagnostic, .. } = &mut error {
        report::reword_uncaught(m, &ball, diagnostic);
    }
    Err(error)
}

/// Ends a query that was asked at a break, and runs its cleanup handlers.
fn back_to_break(m: &mut Machine, level: usize, is_answered: bool) -> Result<()> {
    m.state::<Breaks>().is_closing = is_answered;
    let mut closed = Ok(());
    while m.state::<Breaks>().is_serving {
        match next_stage(m, level) {
            Err(error @ Error::Exception { .. }) => closed = Err(error),
            stage => return stage.and(closed),
        }
    }
    closed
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
