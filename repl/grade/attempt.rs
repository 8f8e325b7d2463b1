//! One test of one submission, in an engine of its own. runner.pl is the other half of this.

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hornlet::{Answer, Diagnostic, Engine, Error, FromTerm, Severity, Term};

use super::assignment::{Assignment, Test};
use super::class::Submission;
use super::{Limits, message};
use crate::messages;
use crate::terminal::grouped;

/// How often a file may run into a limit while it loads, and how often it may be stopped at all, before it is given up.
const MAX_LIMITS: usize = 10;
const MAX_STOPS: usize = 1000;
/// How many of a submission's messages are kept.
const MAX_MESSAGES: usize = 100;
/// The most characters that are kept of a value, and of an explanation.
const MAX_VALUE: usize = 2000;
const MAX_EXPLANATION: usize = 10_000;

pub enum Verdict {
    Passed,
    /// With what went wrong, in whole lines. For a hidden test that is nothing.
    Failed(String),
}

impl Verdict {
    pub fn has_passed(&self) -> bool {
        matches!(self, Verdict::Passed)
    }

    pub fn points(&self, test: &Test) -> f64 {
        if self.has_passed() { test.points } else { 0.0 }
    }

    pub fn details(&self) -> &str {
        match self {
            Verdict::Passed => "",
            Verdict::Failed(details) => details,
        }
    }
}

impl Limits {
    pub(super) fn impose(self, engine: &mut Engine) {
        engine.set_inference_limit(Some(self.inferences));
        engine.set_time_limit(Some(self.time));
    }

    /// What ended a query or a load, in words that give the limit.
    pub(super) fn explain(self, error: &Error) -> Diagnostic {
        let text = match error {
            Error::InferenceLimit => format!("stopped at the limit of {} inferences", grouped(self.inferences)),
            Error::TimeLimit => format!("stopped at the time limit of {} s", self.time.as_secs_f64()),
            Error::Halt(_) => "the program called halt".into(),
            Error::Aborted => "the program called abort".into(),
            _ => return error.diagnostic(),
        };
        message(Severity::Error, text)
    }
}

/// Standard input, which is empty. While the submission loads, reading it is an error, so that it is reported.
struct NoInput {
    is_loading: Arc<AtomicBool>,
}

impl Read for NoInput {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        match self.is_loading.load(Ordering::Relaxed) {
            true => Err(io::Error::other("there is no input to read while a submission is graded")),
            false => Ok(0),
        }
    }
}

/// An engine that holds the tests' predicates and a submission.
struct Bench<'a> {
    engine: Engine,
    assignment: &'a Assignment,
    messages: Vec<Diagnostic>,
}

/// Marks a test, and gives what loading the submission said. An error is no fault of the submission's.
pub fn run(
    assignment: &Assignment,
    submission: &Submission,
    test: &Test,
    explains: bool,
) -> Result<(Verdict, Vec<Diagnostic>), String> {
    let mut bench = Bench::new(assignment, submission)?;
    let result = bench.mark(test);
    let messages = bench.into_messages();
    let details = match result {
        Ok(verdict) if verdict.name() == Some("passed") => return Ok((Verdict::Passed, messages)),
        _ if test.is_hidden => String::new(),
        Err(error) => format!("{}\n", assignment.limits.explain(&error).message),
        Ok(verdict) => match verdict.args() {
            [number, case, expected, actual] => {
                let [case, expected, actual] = [case, expected, actual].map(|it| abridged(&text_of(it), MAX_VALUE));
                let case = if case.is_empty() { case } else { format!("for:      {case}\n") };
                let why = explains.then(|| Bench::new(assignment, submission)).transpose()?;
                let why = why.and_then(|mut bench| bench.explain(test, number)).unwrap_or_default();
                format!("{case}expected: {expected}\nactual:   {actual}\n{}", abridged(&why, MAX_EXPLANATION))
            }
            [indicator] => format!("the submission does not define {indicator}\n"),
            _ => "the test was not run: its condition failed, or its forall gave no case\n".into(),
        },
    };
    Ok((Verdict::Failed(without_key(&details, &assignment.key)), messages))
}

/// Whether the tests would give everyone full marks.
pub fn passes_with_no_submission(assignment: &Assignment) -> Result<bool, String> {
    for test in &assignment.tests {
        if !run(assignment, &Submission::default(), test, false)?.0.has_passed() {
            return Ok(false);
        }
    }
    Ok(true)
}

impl<'a> Bench<'a> {
    fn new(assignment: &'a Assignment, submission: &Submission) -> Result<Bench<'a>, String> {
        let is_loading = Arc::new(AtomicBool::new(true));
        let builder = Engine::builder().programs(&assignment.toolkit).allow_loading(&submission.loadable);
        let builder = builder.input(NoInput { is_loading: is_loading.clone() }).memory_limit(assignment.limits.memory);
        let mut bench = Bench { engine: builder.build(), assignment, messages: Vec::new() };
        let problem = |error: Error| without_key(&format!("the tests cannot be set up: {error}"), &assignment.key);
        bench.install().map_err(problem)?;
        assignment.limits.impose(&mut bench.engine);
        submission.files.iter().for_each(|file| bench.load(file));
        is_loading.store(false, Ordering::Relaxed);
        Ok(bench)
    }

    fn install(&mut self) -> hornlet::Result<()> {
        let query = self.engine.query("forall(system:'$member'(Step, Steps), Step)")?;
        if !query.bind("Steps", self.assignment.steps.clone())?.succeeds()? {
            return Err(Error::Usage("one of their declarations failed".into()));
        }
        self.assignment.modules.iter().try_for_each(|module| self.engine.seal_module(module))?;
        self.ask(Term::atom("before_loading"))?;
        self.engine.run(&format!("set_prolog_flag(iso, {})", self.assignment.is_iso)).map(drop)
    }

    /// Loads all of a file, whatever its directives do, unless another of the student's files has loaded it.
    fn load(&mut self, file: &Path) {
        let whole = file.canonicalize().map(|path| Term::atom(&path.to_string_lossy()));
        if whole.is_ok_and(|whole| matches!(self.ask(Term::compound("source_file", [whole])), Ok(Some(_)))) {
            return;
        }
        let mut result = match file.to_str() {
            Some(_) => self.engine.consult(file),
            // Prolog has no name for this file.
            None => match std::fs::read(file) {
                Ok(bytes) => self.engine.consult_text(&file.to_string_lossy(), &String::from_utf8_lossy(&bytes)),
                Err(error) => Err(Error::Usage(format!("cannot read {}: {error}", file.display()))),
            },
        };
        let (mut limits, mut stops) = (0, 0);
        while let Err(error) = &result {
            let said = self.engine.take_diagnostics();
            self.keep(said);
            let mut stop = self.assignment.limits.explain(error);
            let Some(place) = self.engine.stopped_at().filter(|_| !matches!(error, Error::Exception { .. })) else {
                return self.keep([stop]);
            };
            limits += usize::from(matches!(error, Error::InferenceLimit | Error::TimeLimit));
            stops += 1;
            let goes_on = limits < MAX_LIMITS && stops < MAX_STOPS;
            stop.excerpts = vec![place];
            stop.notes
                .push(if goes_on { "loading goes on" } else { "this has happened too often to load the rest" }.into());
            self.keep([stop]);
            if !goes_on {
                return;
            }
            result = self.engine.resume_consult();
        }
        self.keep(result.unwrap_or_default());
    }

    fn keep(&mut self, said: impl IntoIterator<Item = Diagnostic>) {
        for mut diagnostic in said {
            let is_first_error = |it: &Diagnostic| it.severity == Severity::Error;
            if self.messages.len() < MAX_MESSAGES
                || is_first_error(&diagnostic) && !self.messages.iter().any(is_first_error)
            {
                diagnostic.message = abridged(&without_key(&diagnostic.message, &self.assignment.key), MAX_VALUE);
                self.messages.push(diagnostic);
            }
        }
    }

    /// Frees the engine.
    fn into_messages(self) -> Vec<Diagnostic> {
        self.messages
    }

    /// Runs a goal of runner.pl, which may have the variable `Result`. The query is read with the student's operators.
    fn ask(&mut self, goal: Term) -> hornlet::Result<Option<Answer>> {
        let goal = Term::compound(":", [Term::atom(&format!("{}grading_runner", self.assignment.key)), goal]);
        self.engine.query("','(Goal, '='(Result, Result))")?.bind("Goal", goal)?.first()
    }

    fn connect(&mut self, purpose: &str, test: &Test) -> hornlet::Result<()> {
        self.engine.set_inference_limit(None);
        self.ask(Term::compound("after_loading", [Term::atom(purpose), test.term.clone()]))?;
        self.assignment.limits.impose(&mut self.engine);
        Ok(())
    }

    fn mark(&mut self, test: &Test) -> hornlet::Result<Term> {
        self.connect("mark", test)?;
        let answer = self.ask(Term::compound("mark", [test.term.clone(), Term::variable("Result")]))?;
        answer.ok_or_else(|| Error::Usage("the test did not come to an end".into()))?.get("Result")
    }

    /// Why the goal of a test's case fails, or where it raises an error.
    fn explain(&mut self, test: &Test, case: &Term) -> Option<String> {
        self.connect("explain", test).ok()?;
        match self.ask(Term::compound("explain", [test.term.clone(), case.clone(), Term::variable("Result")])) {
            Ok(answer) => answer?.get("Result").ok(),
            Err(Error::Exception { diagnostic, .. }) => Some(messages::plain(&diagnostic) + "\n"),
            Err(_) => None,
        }
    }
}

fn text_of(term: &Term) -> String {
    String::from_term(term).unwrap_or_else(|_| term.to_string())
}

/// The start of a long text. If the text ends a line, so does the result.
fn abridged(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...{}", &text[..end], if text.ends_with('\n') { "\n" } else { "" }),
        None => text.into(),
    }
}

/// A text with the tests' modules under the names that the teacher gave them, which are the same in every run.
fn without_key(text: &str, key: &str) -> String {
    text.replace(key, "")
}
