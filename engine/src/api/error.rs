//! Everything that can end a query other than failure.

use super::{Diagnostic, Term};
use crate::term::{Limit, Stop};

/// The result of a call into an engine.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call into an engine gave no result. The engine can be used again after any of these.
///
/// ```
/// use hornlet_engine::{Engine, Error};
///
/// let mut engine = Engine::new();
/// let Err(Error::Exception { ball, .. }) = engine.run("throw(no_water)") else { panic!() };
/// assert_eq!(ball.to_string(), "no_water");
/// assert!(matches!(engine.run("halt(3)"), Err(Error::Halt(3))));
/// assert!(matches!(engine.run("foo(a"), Err(Error::Syntax(_))));
/// ```
#[derive(Clone, PartialEq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The query could not be read.
    #[error("{}", .0.message)]
    Syntax(Box<Diagnostic>),
    /// An exception that the program did not catch. Passing the memory limit raises one too.
    #[error("{}", diagnostic.message)]
    Exception {
        /// The term that was thrown.
        ball: Term,
        /// What went wrong and where, in words.
        diagnostic: Box<Diagnostic>,
    },
    /// The program called `halt/0` or `halt/1`.
    #[error("the program halted with status {0}")]
    Halt(i32),
    /// The query was interrupted, or the program called `abort/0`.
    #[error("the query was aborted")]
    Aborted,
    /// The limit set by [`Builder::inference_limit`](crate::Builder::inference_limit) was reached.
    #[error("the inference limit was reached")]
    InferenceLimit,
    /// The limit set by [`Builder::time_limit`](crate::Builder::time_limit) was reached.
    #[error("the time limit was reached")]
    TimeLimit,
    /// Standard output or standard error is a pipe that nobody reads any more.
    #[error("standard output is closed")]
    OutputClosed,
    /// A term is not of the type that was asked for. From a closure, this raises a type or instantiation error.
    #[error("expected {expected}, found {found}")]
    Conversion {
        /// The name of the type.
        expected: &'static str,
        /// The term.
        found: Term,
    },
    /// The host asked for something that makes no sense, such as a variable that is not in the query.
    #[error("{0}")]
    Usage(String),
    /// The engine or one of the host's closures panicked, with this message. The query is lost, but not the program.
    #[error("internal error: {0}")]
    Panic(String),
}

impl Error {
    /// The error with which a closure throws `ball`, for `catch/3` to see.
    pub fn throw(ball: impl Into<Term>) -> Error {
        let ball = ball.into();
        Error::Exception { diagnostic: Box::new(Diagnostic::error(format!("unhandled exception: {ball}"))), ball }
    }

    /// The error as a message for a person, with the source that it concerns if there is any.
    pub fn diagnostic(&self) -> Diagnostic {
        match self {
            Error::Syntax(diagnostic) | Error::Exception { diagnostic, .. } => (**diagnostic).clone(),
            _ => Diagnostic::error(self.to_string()),
        }
    }

    pub(super) fn from_stop(stop: Stop) -> Error {
        match stop {
            Stop::Halt(status) => Error::Halt(status),
            Stop::Abort => Error::Aborted,
            Stop::Limit(Limit::Inferences) => Error::InferenceLimit,
            Stop::Limit(Limit::Time) => Error::TimeLimit,
            Stop::OutputClosed => Error::OutputClosed,
        }
    }

    pub(super) fn as_stop(&self) -> Option<Stop> {
        match *self {
            Error::Halt(status) => Some(Stop::Halt(status)),
            Error::Aborted => Some(Stop::Abort),
            Error::InferenceLimit => Some(Stop::Limit(Limit::Inferences)),
            Error::TimeLimit => Some(Stop::Limit(Limit::Time)),
            Error::OutputClosed => Some(Stop::OutputClosed),
            _ => None,
        }
    }
}
