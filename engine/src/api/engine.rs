//! The engine: loading programs, and starting queries.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::monitor::{self, Monitor};
use super::printing::CellNames;
use super::transfer::Export;
use super::{Builder, Diagnostic, Error, Excerpt, InterruptHandle, Query, Result, Streams, Term, TracerMode, define};
use crate::builtins::lambdas;
use crate::builtins::streams::{self, StreamId};
use crate::clpfd;
use crate::database::ModuleKind;
use crate::diagnostics::{self};
use crate::machine::Machine;
use crate::source::files::Sources;
use crate::source::report;
use crate::term::{self, Atom, Cell, HasHeap, Record};
use crate::{explain, help, load};

/// One Prolog system: its program, its streams and its limits. Engines share nothing, and can move between threads.
///
/// ```
/// use hornlet_engine::Engine;
///
/// let mut engine = Engine::new();
/// engine.consult_text("family.pl", "parent(ann, bob). parent(ann, cy).")?;
/// let children = engine.query("parent(Who, Child)")?.bind("Who", "ann")?;
/// let children: Vec<String> = children.map(|answer| answer?.get("Child")).collect::<Result<_, _>>()?;
/// assert_eq!(children, ["bob", "cy"]);
/// # Ok::<(), hornlet_engine::Error>(())
/// ```
pub struct Engine {
    pub(crate) machine: Box<Machine>,
    pub(super) inference_limit: Option<u64>,
    pub(super) time_limit: Option<Duration>,
    /// Whether the machine has a query, which it still does if the host has leaked that.
    pub(super) is_busy: bool,
}

impl Default for Engine {
    fn default() -> Engine {
        let mut machine = Box::new(load::new_machine(
            &[
                explain::FAMILIES,
                clpfd::FAMILIES,
                crate::tabling::FAMILIES,
                crate::toplevel::FAMILIES,
                &[crate::draw::BUILTINS, define::BUILTINS],
            ]
            .concat(),
        ));
        machine.hooks.monitor = monitor::observe;
        explain::install(&mut machine);
        machine.hooks.lambda = lambdas::call;
        machine.hooks.unfold = |m, module, functor, call, record| {
            let unfolders = [clpfd::unfold, lambdas::unfold, lambdas::unfold_spending, explain::depth::unfold];
            unfolders.iter().find_map(|unfold| unfold(m, module, functor, call, record))
        };
        Engine { machine, inference_limit: None, time_limit: None, is_busy: false }
    }
}

impl Engine {
    /// An engine with no input, no output and no access to files.
    pub fn new() -> Engine {
        Engine::default()
    }

    /// Sets up an engine with streams, limits or access to files.
    pub fn builder() -> Builder {
        Builder(Engine::new(), Vec::new())
    }

    /// Loads a file, and gives its errors, warnings and notes. A clause with a mistake is left out, and the rest load.
    ///
    /// The name is tried as it is, then with `.pro`, then with `.pl`, and then among [`Builder::programs`]. Since the
    /// host has named it, the file is read even if files are not allowed. It is an error if there is no such file, or
    /// if loading is stopped by `halt` or a limit.
    pub fn consult(&mut self, file: impl AsRef<Path>) -> Result<Vec<Diagnostic>> {
        self.load(|m| load::file_goal(m, &file.as_ref().to_string_lossy()))
    }

    /// Loads a text as if it were the file `name`. Loading that name again replaces its clauses.
    ///
    /// ```
    /// use hornlet_engine::{Engine, Severity};
    ///
    /// let mut engine = Engine::new();
    /// let diagnostics = engine.consult_text("jugs.pl", "full(4).\nempty(0.\nhalf(2).")?;
    /// assert_eq!(diagnostics[0].severity, Severity::Error);
    /// assert_eq!(diagnostics[0].place(), Some(("jugs.pl", 2, 6)));
    /// assert!(engine.run("full(4), half(2)")?);
    /// # Ok::<(), hornlet_engine::Error>(())
    /// ```
    pub fn consult_text(&mut self, name: &str, text: &str) -> Result<Vec<Diagnostic>> {
        self.load(|m| load::text_goal(m, name, text))
    }

    /// Loads files without running their goals, and gives their diagnostics, with an error for each predicate that is
    /// called but not defined, and a warning for each classic mistake, such as `N is N + 1` or left recursion.
    pub fn check(&mut self, files: impl IntoIterator<Item: AsRef<Path>>) -> Result<Vec<Diagnostic>> {
        self.machine.state::<Sources>().is_checking = true;
        let loaded: Result<Vec<_>> = files.into_iter().map(|file| self.consult(file)).collect();
        self.machine.state::<Sources>().is_checking = false;
        let mut diagnostics = loaded?.concat();
        self.guard(|m| {
            let _ = load::check_program(m, super::Severity::Error);
            Ok(())
        })?;
        diagnostics.extend(self.take_diagnostics());
        Ok(diagnostics)
    }

    fn load(&mut self, goal: impl FnOnce(&mut Machine) -> Cell) -> Result<Vec<Diagnostic>> {
        self.begin();
        self.take_diagnostics();
        let goal = self.guard(|m| Ok(goal(m)))?;
        Query::of_goal(self, goal).succeeds()?;
        Ok(self.take_diagnostics())
    }

    /// The directive or clause at which the latest consult was stopped, if it has ended with an error part of the way in.
    pub fn stopped_at(&mut self) -> Option<Excerpt> {
        load::stopped::place(&mut self.machine)
    }

    /// Goes on with a consult that `halt`, `abort` or a limit has just stopped, from the term after
    /// [`Engine::stopped_at`], and with the limits counted afresh. If there is no such consult, this does nothing.
    ///
    /// ```
    /// use hornlet_engine::{Engine, Error};
    ///
    /// let mut engine = Engine::new();
    /// assert_eq!(engine.consult_text("rash.pl", ":- halt.\nlate(fact)."), Err(Error::Halt(0)));
    /// assert_eq!(engine.stopped_at().unwrap().text, ":- halt.");
    /// engine.resume_consult()?;
    /// assert!(engine.run("late(fact)")?);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn resume_consult(&mut self) -> Result<Vec<Diagnostic>> {
        let stopped = load::stopped::take(&mut self.machine);
        self.load(|m| stopped.goal(m))
    }

    /// Puts a module out of the reach of programs that do not know its name, as a grader does with its tests.
    ///
    /// The module is left out of every listing and trace, and its static predicates cannot be read or changed. A name
    /// that it does not define or import is the library's, or failing that the one in `user`. A program's
    /// meta-predicate that it calls is not told of it, and runs its goals in `user`. From now on, no program can change
    /// what a library predicate does by defining something in the library's modules.
    ///
    /// ```
    /// let mut engine = hornlet_engine::Engine::new();
    /// engine.consult_text("check.pl", ":- module(k7f3, []). check :- answer(X), last([1, 2], X).")?;
    /// engine.seal_module("k7f3")?;
    /// engine.consult_text("work.pl", "last(_, _). answer(3).")?;
    /// assert!(!engine.run("k7f3:check")? && !engine.run("current_predicate(_:check/0)")?);
    /// # Ok::<(), hornlet_engine::Error>(())
    /// ```
    pub fn seal_module(&mut self, name: &str) -> Result<()> {
        let m = &mut *self.machine;
        let module = m.heap.atoms.pinned(name);
        if module == Atom::USER || !m.db.module_kind(module).is_program() || name.starts_with('$') {
            return Err(Error::Usage(format!("the module {name} cannot be sealed")));
        }
        self.begin();
        self.guard(|m| {
            load::vacate(m, module);
            m.db.set_module_kind(module, ModuleKind::Sealed);
            m.db.drop_all_code();
            Ok(())
        })
    }

    /// The diagnostics that queries have given rise to, by loading files for instance, since the last consult or the
    /// last call of this. If a consult ended with an error, these start with its own.
    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        report::take_diagnostics(&mut self.machine)
    }

    /// Reads a query, whose full stop may be left out. Nothing is run until an answer is asked for.
    pub fn query(&mut self, text: &str) -> Result<Query<'_>> {
        self.begin();
        diagnostics::set_query_text(&mut self.machine, text);
        Query::read(self, text)
    }

    /// Runs a goal once, and says whether it succeeded.
    pub fn run(&mut self, goal: &str) -> Result<bool> {
        self.query(goal)?.succeeds()
    }

    /// Runs the goal of a loaded `initialization(Goal, main)` directive, if there is one. That ends in [`Error::Halt`].
    pub fn run_main(&mut self) -> Result<()> {
        self.run("system:'$run_main'").map(drop)
    }

    /// The standard streams, which the host shares with the program.
    pub fn streams(&mut self) -> Streams<'_> {
        Streams(self)
    }

    /// The names of the program's predicates, the built-ins and the library, in order, as for completion.
    pub fn predicate_names(&mut self) -> Vec<String> {
        help::completions(&mut self.machine)
    }

    /// The inferences made since the engine was built, as `time/1` counts them.
    ///
    /// ```
    /// let mut engine = hornlet_engine::Engine::new();
    /// engine.run("X = 1, Y is X + 1, Y > X")?;
    /// assert_eq!(engine.inferences(), 3);
    /// # Ok::<(), hornlet_engine::Error>(())
    /// ```
    pub fn inferences(&self) -> u64 {
        self.machine.inferences()
    }

    /// Changes or removes [`Builder::inference_limit`].
    pub fn set_inference_limit(&mut self, inferences: Option<u64>) {
        self.inference_limit = inferences;
    }

    /// Changes or removes [`Builder::time_limit`].
    pub fn set_time_limit(&mut self, time: Option<Duration>) {
        self.time_limit = time;
    }

    /// What the tracer will do with the next query, as `trace/0`, `debug/0` and `nodebug/0` have left it.
    ///
    /// ```
    /// use hornlet_engine::{Engine, TracerMode};
    ///
    /// let mut engine = Engine::new();
    /// engine.run("debug")?;
    /// assert_eq!(engine.tracer_mode(), TracerMode::Debug);
    /// # Ok::<(), hornlet_engine::Error>(())
    /// ```
    pub fn tracer_mode(&self) -> TracerMode {
        explain::mode(&self.machine)
    }

    /// Lets the tracer stop at ports and take keys from the [`Builder::terminal`]. Otherwise it only prints them.
    pub fn set_tracer_stops(&mut self, stops: bool) {
        explain::set_interactive(&mut self.machine, stops);
    }

    /// A handle with which another thread can interrupt this engine.
    pub fn interrupt_handle(&self) -> InterruptHandle {
        InterruptHandle(self.machine.limits.interrupt.clone())
    }

    /// Makes the machine ready for a new query.
    pub(super) fn begin(&mut self) {
        if std::mem::replace(&mut self.is_busy, true) {
            self.machine.reset();
        }
        load::stopped::take(&mut self.machine);
        self.machine.limits.interrupt.store(false, Ordering::Relaxed);
        self.machine.state::<Monitor>().first_inference = self.machine.inferences();
    }

    /// Does some work on the machine, and flushes its output. A panic drops the open query and becomes an error.
    pub(super) fn guard<T>(&mut self, work: impl FnOnce(&mut Machine) -> Result<T>) -> Result<T> {
        let m = &mut *self.machine;
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let result = work(m);
            let flushed = streams::flush(m, StreamId::USER_OUTPUT).map_err(|error| uncaught(m, &error));
            m.state::<streams::Streams>().flush_all();
            match (result, flushed) {
                (Err(Error::Halt(_)), Err(error @ Error::Exception { .. })) | (Ok(_), Err(error)) => Err(error),
                (result, _) => result,
            }
        }));
        outcome.unwrap_or_else(|panic| {
            m.heap.set_limit(m.heap.limit());
            m.reset();
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Err(Error::Panic(text.unwrap_or("a panic").to_owned()))
        })
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Engine").field("inferences", &self.inferences()).finish_non_exhaustive()
    }
}

/// The host's error for a ball that nothing caught.
pub(super) fn exception(m: &mut Machine, ball: &Record) -> Error {
    let diagnostic = Box::new(diagnostics::explain_error(m, ball));
    let ball = ball.restore(&mut m.heap);
    let cycles = if m.heap.is_cyclic(ball) { m.heap.cycle_entries(ball) } else { Vec::new() };
    let names: CellNames = cycles.into_iter().zip(1..).map(|(entry, number)| (entry, format!("_S{number}"))).collect();
    let ball = Export::new(&m.heap, &names).term(ball).unwrap_or_else(|_| Term::atom("..."));
    Error::Exception { ball, diagnostic }
}

/// The host's error for one that arose in work done for the host, where no program can catch it.
pub(super) fn uncaught(m: &mut Machine, error: &term::Error) -> Error {
    let ball = m.heap.without_limit(|heap| error.to_term(heap, None).map(|ball| Record::new(heap, ball)));
    m.error_context = Default::default();
    match ball {
        Ok(Ok(ball)) => exception(m, &ball),
        Ok(Err(_)) => Error::Aborted,
        Err(stop) => Error::from_stop(stop),
    }
}
