//! What can go wrong in a built-in: the ISO errors, a thrown ball, or a reason to stop the query.
//!
//! An error holds cells, so it must reach the machine before the next collection. The machine then builds the
//! `error(Formal, Context)` term and fills in the predicate.

use super::{Cell, Heap};

pub type Result<T> = std::result::Result<T, Error>;

/// A limit that the host set on a query.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Limit {
    Inferences,
    Time,
}

/// A reason to end the query, which `catch/3` does not see.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Stop {
    Halt(i32),
    /// `abort/0` or an interrupt. This is the one stop that lets cleanup handlers run.
    Abort,
    Limit(Limit),
    /// Nobody reads standard output any more.
    OutputClosed,
}

#[derive(Debug)]
pub enum Fault {
    /// The formal term `name(words..., culprit)` of an error.
    Standard {
        name: &'static str,
        words: [Option<&'static str>; 2],
        culprit: Option<Cell>,
    },
    /// Any other formal term.
    Formal(Cell),
    /// A term to throw as it is.
    Ball(Cell),
    Stop(Stop),
}

/// A boxed fault, so that results stay small, with the text for its context if it has any.
#[derive(Debug)]
pub struct Error(Box<(Fault, Option<String>)>);

impl Error {
    #[cold]
    fn new(fault: Fault) -> Error {
        Error(Box::new((fault, None)))
    }

    #[cold]
    fn standard(name: &'static str, word: Option<&'static str>, culprit: Option<Cell>) -> Error {
        Error::new(Fault::Standard { name, words: [word, None], culprit })
    }

    pub fn instantiation() -> Error {
        Error::standard("instantiation_error", None, None)
    }

    pub fn uninstantiation(culprit: Cell) -> Error {
        Error::standard("uninstantiation_error", None, Some(culprit))
    }

    /// A type error, or an instantiation error if the (dereferenced) culprit is unbound.
    pub fn expected(kind: &'static str, culprit: Cell) -> Error {
        if culprit.is_var() { Error::instantiation() } else { Error::wrong_type(kind, culprit) }
    }

    pub fn wrong_type(kind: &'static str, culprit: Cell) -> Error {
        Error::standard("type_error", Some(kind), Some(culprit))
    }

    pub fn domain(domain: &'static str, culprit: Cell) -> Error {
        Error::standard("domain_error", Some(domain), Some(culprit))
    }

    pub fn existence(kind: &'static str, culprit: Cell) -> Error {
        Error::standard("existence_error", Some(kind), Some(culprit))
    }

    pub fn permission(action: &'static str, kind: &'static str, culprit: Cell) -> Error {
        let words = [Some(action), Some(kind)];
        Error::new(Fault::Standard { name: "permission_error", words, culprit: Some(culprit) })
    }

    pub fn representation(what: &'static str) -> Error {
        Error::standard("representation_error", Some(what), None)
    }

    pub fn evaluation(what: &'static str) -> Error {
        Error::standard("evaluation_error", Some(what), None)
    }

    pub fn resource(what: &'static str) -> Error {
        Error::standard("resource_error", Some(what), None)
    }

    /// The memory limit would be passed.
    pub fn memory() -> Error {
        Error::resource("memory")
    }

    pub fn syntax(what: &'static str) -> Error {
        Error::standard("syntax_error", Some(what), None)
    }

    /// `error(Formal, Context)`, for a formal term that has no constructor here.
    pub fn formal(formal: Cell) -> Error {
        Error::new(Fault::Formal(formal))
    }

    pub fn ball(ball: Cell) -> Error {
        Error::new(Fault::Ball(ball))
    }

    /// Adds the `Message` of `context(Name/Arity, Message)`.
    pub fn because(mut self, message: impl Into<String>) -> Error {
        self.0.1 = Some(message.into());
        self
    }

    pub fn fault(&self) -> &Fault {
        &self.0.0
    }

    pub fn is_instantiation(&self) -> bool {
        matches!(self.fault(), Fault::Standard { name: "instantiation_error", .. })
    }

    pub fn is_memory(&self) -> bool {
        matches!(self.fault(), Fault::Standard { name: "resource_error", words: [Some("memory"), _], .. })
    }

    /// The term to throw, with `raiser` as the predicate in its context.
    pub fn to_term(&self, heap: &mut Heap, raiser: Option<Cell>) -> std::result::Result<Cell, Stop> {
        let formal = match *self.fault() {
            Fault::Stop(stop) => return Err(stop),
            Fault::Ball(ball) => return Ok(ball),
            Fault::Formal(formal) => formal,
            Fault::Standard { name, words, culprit } => {
                let args: Vec<Cell> = words.into_iter().flatten().map(|word| heap.atom(word)).chain(culprit).collect();
                heap.build(name, &args)
            }
        };
        let raiser = raiser.unwrap_or_else(|| heap.new_var());
        let message = match &self.0.1 {
            Some(text) => heap.atom(text),
            None => heap.new_var(),
        };
        let context = heap.build("context", &[raiser, message]);
        Ok(heap.build("error", &[formal, context]))
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Error {
        Error::new(Fault::Stop(stop))
    }
}
