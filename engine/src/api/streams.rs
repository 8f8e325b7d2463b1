//! The host's side of the standard streams.

use super::engine::uncaught;
use super::{Engine, Result};
use crate::builtins::streams::{self, StreamId};
use crate::syntax;

/// An engine's standard input and output, for a host that shares them with the program, as a top level does.
///
/// ```
/// use hornlet_engine::Engine;
///
/// let mut engine = Engine::builder().input("read(X), write(X).\nhello.\n".as_bytes()).capture_output().build();
/// while let Some(query) = engine.streams().read_query()? {
///     engine.run(&query)?;
///     engine.streams().end_line()?;
/// }
/// assert_eq!(engine.streams().take_output(), "hello\n");
/// # Ok::<(), hornlet_engine::Error>(())
/// ```
#[derive(Debug)]
pub struct Streams<'e>(pub(super) &'e mut Engine);

impl Streams<'_> {
    /// The output that has been [captured](crate::Builder::capture_output) since this was last called.
    pub fn take_output(&mut self) -> String {
        self.0.machine.state::<streams::Streams>().standard(StreamId::USER_OUTPUT).take_text()
    }

    /// Whether a write has ever failed with no goal there to raise an error in, as when a file is left open on a full
    /// disk. The only other sign of that is a warning on standard error.
    pub fn has_lost_output(&mut self) -> bool {
        self.0.machine.state::<streams::Streams>().has_lost_output
    }

    /// Writes a newline if the program has left a line of output unfinished.
    pub fn end_line(&mut self) -> Result<()> {
        self.0.guard(|m| match streams::position(m, StreamId::USER_OUTPUT).column {
            0 => Ok(()),
            _ => streams::write(m, StreamId::USER_OUTPUT, "\n").map_err(|error| uncaught(m, &error)),
        })
    }

    /// Takes the text of a query from the input, with the rest of its line if that is blank. At the end of the input
    /// this is `None`.
    pub fn read_query(&mut self) -> Result<Option<String>> {
        let text = self.read(|text, at_end| {
            let end = syntax::clause_end(text, at_end)?;
            let rest = first_line(&text[end..], at_end)?;
            Some(if syntax::is_blank(rest) && !rest.contains("/*") { end + rest.len() } else { end })
        })?;
        Ok((!syntax::is_blank(&text)).then_some(text))
    }

    /// Takes the next line of input that is not blank if it holds only `expected`, and says whether it did.
    pub fn accept_line(&mut self, expected: &str) -> Result<bool> {
        let taken = self.read(|text, at_end| {
            let blank = text.len() - text.trim_start().len();
            let line = first_line(&text[blank..], at_end)?;
            Some(if line.trim() == expected { blank + line.len() } else { 0 })
        })?;
        Ok(!taken.is_empty())
    }

    fn read(&mut self, how_much: impl FnMut(&str, bool) -> Option<usize>) -> Result<String> {
        self.0.guard(|m| {
            m.state::<streams::Streams>().is_host_reading = true;
            let text = streams::read_ahead(m, StreamId::USER_INPUT, how_much);
            m.state::<streams::Streams>().is_host_reading = false;
            text.map_err(|error| uncaught(m, &error))
        })
    }
}

/// A text's first line with its newline, unless more of the line may be still to come.
fn first_line(text: &str, at_end: bool) -> Option<&str> {
    text.find('\n').map(|end| &text[..=end]).or(at_end.then_some(text))
}

/// Where a text's first query ends, just after its full stop, or `None` if it is not complete.
///
/// ```
/// use hornlet_engine::query_end;
///
/// assert_eq!(query_end("X = 'a. b'. Y = 2."), Some(11));
/// assert_eq!(query_end("X = 1.5"), None);
/// ```
pub fn query_end(text: &str) -> Option<usize> {
    syntax::clause_end(text, true)
}
