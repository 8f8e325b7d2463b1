//! `--grade`: marking a class. Like the rest of the command, it uses only the engine's public API.
//!
//! The teacher's file is loaded once, and turned into an [`Assignment`], which holds terms and no engine. Each test of
//! each submission then gets a new engine, with a sealed copy of the teacher's predicates, the student's files, and that
//! one test.

mod assignment;
mod attempt;
mod class;
mod feedback;
mod reports;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use hornlet::{Diagnostic, Engine, Error, Severity};

use crate::options::Options;
use crate::terminal::Screen;
use crate::{messages, session};
use assignment::Assignment;
use attempt::Verdict;
use class::Submission;

const DEFAULT_INFERENCES: u64 = 10_000_000;
const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// That of a main thread, which is what the engine is tested with.
const WORKER_STACK: usize = 8 << 20;

/// The form of the report.
#[derive(Clone, Copy, PartialEq, Eq, Default, clap::ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Csv,
    Gradescope,
    Junit,
}

/// What each test is allowed.
#[derive(Clone, Copy)]
struct Limits {
    inferences: u64,
    time: Duration,
    memory: usize,
}

/// How one submission did.
struct Marks<'s> {
    submission: &'s Submission,
    /// What was said while it loaded.
    messages: Vec<Diagnostic>,
    /// One for each test.
    verdicts: Vec<Verdict>,
}

impl Marks<'_> {
    fn score(&self, assignment: &Assignment) -> f64 {
        rounded(assignment.tests.iter().zip(&self.verdicts).map(|(test, verdict)| verdict.points(test)).sum())
    }

    /// What a teacher should know before trusting the score.
    fn remarks(&self) -> Vec<String> {
        let errors = self.messages.iter().filter(|it| it.severity == Severity::Error).count();
        let errors =
            (errors > 0).then(|| format!("{errors} error{} while loading", if errors == 1 { "" } else { "s" }));
        self.submission.problems.iter().cloned().chain(errors).collect()
    }
}

/// A sum of points, without the error that adding fractions leaves.
fn rounded(points: f64) -> f64 {
    (points * 1e6).round() / 1e6 + 0.0
}

/// A text in the form of a diagnostic.
fn message(severity: Severity, text: String) -> Diagnostic {
    let mut diagnostic = Error::Usage(text).diagnostic();
    diagnostic.severity = severity;
    diagnostic
}

/// Grades the class that the options name, and gives the exit status.
pub fn run(options: &Options) -> u8 {
    let screen = Screen::new(&Engine::builder().protocol());
    let say = |diagnostic: &Diagnostic| {
        if !(options.quiet && diagnostic.severity == Severity::Note) {
            messages::show(&screen, diagnostic);
        }
    };
    match grade(options, &say, screen.err.is_capable) {
        Ok(report) => crate::status_of_printing(io::stdout().write_all(report.as_bytes())),
        Err(problem) => {
            say(&message(Severity::Error, problem));
            session::ERROR
        }
    }
}

fn grade(options: &Options, say: &dyn Fn(&Diagnostic), shows_progress: bool) -> Result<String, String> {
    let [submissions, tests] = &options.files[..] else {
        return Err("--grade takes the submissions and then the tests, as in `--grade submissions tests.pl`".into());
    };
    let (format, feedback) = (options.format.unwrap_or_default(), options.feedback.as_deref());
    let limits = Limits {
        inferences: options.max_inferences.unwrap_or(DEFAULT_INFERENCES),
        time: options.timeout.unwrap_or(DEFAULT_TIME),
        memory: options.stack_limit,
    };
    let assignment = Assignment::read(tests, limits, options, say)?;
    let alone = (format == Format::Gradescope).then(|| class::one_student(submissions, tests, &assignment.submitted));
    let class = match alone.flatten() {
        Some(submission) => vec![submission],
        None => class::find(submissions, tests, feedback, &assignment.submitted, say)?,
    };
    if format == Format::Gradescope && class.len() > 1 {
        return Err(format!(
            "the format gradescope is for one submission, and {} holds {}: if those are one student's files, name them \
             in the tests with `:- submitted([File, ...]).`",
            submissions.display(),
            class.len()
        ));
    }
    if let Some(folder) = feedback {
        fs::create_dir_all(folder).map_err(|error| cannot_write(folder, &error))?;
    }
    if attempt::passes_with_no_submission(&assignment)? {
        let text = "an empty file passes every test: if the tests load a model answer, say `:- under_test([...]).`";
        say(&message(Severity::Warning, text.into()));
    }

    let marks = mark(&assignment, &class, feedback.is_some() || format == Format::Gradescope, shows_progress)?;
    for marks in &marks {
        if let Some(folder) = feedback {
            let path: PathBuf = folder.join(format!("{}.txt", marks.submission.name));
            fs::write(&path, feedback::letter(&assignment, marks)).map_err(|error| cannot_write(&path, &error))?;
        }
        // The other reports have a place for these.
        for remark in marks.remarks().into_iter().filter(|_| format == Format::Csv) {
            say(&message(Severity::Warning, format!("{}: {remark}", marks.submission.name)));
        }
    }
    reports::write(format, &assignment, &marks)
}

fn cannot_write(path: &Path, error: &io::Error) -> String {
    format!("cannot write to {}: {error}", path.display())
}

/// Runs every test on every submission, on every core. A result's place does not depend on when it arrives.
fn mark<'s>(
    assignment: &Assignment,
    class: &'s [Submission],
    explains: bool,
    shows_progress: bool,
) -> Result<Vec<Marks<'s>>, String> {
    let width = assignment.tests.len();
    let results: Vec<OnceLock<_>> = (0..class.len() * width).map(|_| OnceLock::new()).collect();
    let (next, done) = (AtomicUsize::new(0), Mutex::new(0));
    let work = || {
        loop {
            let number = next.fetch_add(1, Ordering::Relaxed);
            let Some(place) = results.get(number) else { break };
            let result = attempt::run(assignment, &class[number / width], &assignment.tests[number % width], explains);
            // Loading says the same for each test.
            place.get_or_init(|| result.map(|(verdict, said)| (verdict, (number % width == 0).then_some(said))));
            if shows_progress && let Ok(mut done) = done.lock() {
                *done += 1;
                if *done % width == 0 || *done == 1 {
                    let _ = write!(io::stderr(), "\r% Graded {} of {}", *done / width, class.len());
                }
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..thread::available_parallelism().map_or(1, usize::from) {
            // If a thread cannot be had, the others do its share.
            let _ = thread::Builder::new().stack_size(WORKER_STACK).spawn_scoped(scope, work);
        }
        work();
    });
    if shows_progress {
        let _ = write!(io::stderr(), "\r\x1b[K");
    }

    let mut results = results.into_iter().filter_map(OnceLock::into_inner);
    let marks_of = |submission| {
        let (verdicts, said): (_, Vec<_>) = results.by_ref().take(width).collect::<Result<_, String>>()?;
        Ok(Marks { submission, messages: said.into_iter().flatten().flatten().collect(), verdicts })
    };
    class.iter().map(marks_of).collect()
}
