//! What a host needs if it shows the program in an editor: declarations, spy points by line, and the tracer's stops.

use super::{Builder, ClausePlace, Description, Diagnostic, Engine, TracerStop};
use crate::explain::{self, stop};
use crate::help;
use crate::source::decoding;
use crate::source::files::Sources;
use crate::term::Functor;

/// The text of a source file as a consult would read it, and remarks on how it was saved. What is not plain text, such
/// as a word processor's document, has none.
///
/// ```
/// let (text, remarks) = hornlet_engine::decode_source("drinks.pl", b"drink(caf\xE9).\r\n");
/// assert_eq!(text.unwrap(), "drink(café).\n");
/// assert!(remarks[0].message.starts_with("drinks.pl is not UTF-8"));
/// assert_eq!(hornlet_engine::decode_source("essay.pl", b"%PDF-1.7").0, None);
/// ```
pub fn decode_source(name: &str, bytes: &[u8]) -> (Option<String>, Vec<Diagnostic>) {
    let (text, remarks) = decoding::decode(name, bytes, None);
    match decoding::not_plain_text(&text, &text.content) {
        Some(refusal) => (None, vec![refusal]),
        None => (Some(text.content.to_string()), remarks),
    }
}

impl Builder {
    /// Is told of each port at which the tracer stops, just before the [`Builder::terminal`] is asked for a key.
    pub fn on_tracer_stop(mut self, listen: impl FnMut(&TracerStop) + Send + 'static) -> Builder {
        self.0.machine.state::<stop::Listener>().0 = Some(Box::new(listen));
        self
    }
}

impl Engine {
    /// The built-ins and the library's predicates, by name.
    pub fn describe_library(&self) -> Vec<Description> {
        help::describe_library(&self.machine)
    }

    /// The program's predicates that a query can call, by name, with what their `%!` comments say.
    ///
    /// ```
    /// let mut engine = hornlet_engine::Engine::new();
    /// engine.consult_text("jugs.pl", "%! full(?Gallons) is det.\n% The jug is full.\nfull(4).\nempty(0).")?;
    /// let [empty, full] = &engine.describe_program()[..] else { panic!() };
    /// assert_eq!([&empty.modes, &full.modes, &full.help], ["empty/1", "full(?Gallons) is det", "The jug is full."]);
    /// # Ok::<(), hornlet_engine::Error>(())
    /// ```
    pub fn describe_program(&self) -> Vec<Description> {
        help::describe_program(&self.machine)
    }

    /// The files that are loaded or included, by the names that messages give them.
    pub fn loaded_files(&self) -> Vec<String> {
        let files = self.machine.states.find::<Sources>().into_iter().flat_map(|sources| &sources.files);
        files.filter(|it| it.loaded_into.or(it.part_of).is_some()).map(|it| it.text.name.to_string()).collect()
    }

    /// The name and arity of the predicate that has a clause on a line of a loaded file.
    ///
    /// ```
    /// let mut engine = hornlet_engine::Engine::new();
    /// engine.consult_text("jugs.pl", "full(4).\n\nhalf(X) :-\n    full(Y), X is Y / 2.")?;
    /// assert_eq!(engine.predicate_at("jugs.pl", 4), Some(("half".into(), 1)));
    /// assert_eq!(engine.predicate_at("jugs.pl", 2), None);
    /// # Ok::<(), hornlet_engine::Error>(())
    /// ```
    pub fn predicate_at(&self, file: &str, line: usize) -> Option<(String, usize)> {
        let m = &*self.machine;
        let clauses =
            m.db.predicates().flat_map(|(pred, it)| m.db.clauses(pred).map(|(_, clause)| (it.functor, clause)));
        let before = clauses.filter_map(|(functor, clause)| {
            let source =
                clause.source.as_ref().filter(|it| it.line as usize <= line && m.heap.name(it.file) == file)?;
            Some((source.offset, functor, clause))
        });
        let (_, functor, clause) = before.max_by_key(|&(offset, ..)| offset)?;
        (ClausePlace::of(m, clause)?.last_line >= line).then(|| (m.heap.name(functor.name()).into(), functor.arity()))
    }

    /// Adds or removes a spy point. Debug mode comes with the first, and goes with the last.
    pub fn set_spy_point(&mut self, name: &str, arity: usize, is_on: bool) {
        let name = self.machine.heap.atoms.pinned(name);
        explain::set_spy(&mut self.machine, Functor::new(name, arity.min(Functor::MAX_ARITY)), is_on);
    }
}
