//! The built-ins for streams and files, and the reading and writing that others use. The streams are in `host`.

mod arguments;
pub(super) mod characters;
pub(super) mod files;
mod input;
pub(super) mod open;
pub(super) mod output;
mod patterns;
pub(super) mod properties;
pub(super) mod protocol;
mod settings;

use std::io;

pub use arguments::{stream_term, text_input, text_of, text_output};
pub use files::check_file_access;
pub use input::{pass_plain, plain_lines, read_ahead, read_end, read_key};
pub use output::{Sink, flush, print, print_wrapped, warn, width, write, write_unseen, write_wrapped};

use crate::host::streams::Stream;
pub use crate::host::streams::{Position, StreamId, Streams};
use crate::machine::{Machine, State};
use crate::syntax::visible;

impl State for Streams {
    fn bytes(&self) -> usize {
        self.open.iter().map(|stream| size_of::<Stream>() + stream.buffer.len()).sum()
    }

    fn unwind(&mut self, level: usize) {
        while let Some((id, _)) = self.captures.pop_if(|(_, began)| *began > level) {
            self.end_capture(id);
        }
    }

    fn end_query(&mut self) {
        // The rest of a line that was typed for one query is no input for the next.
        let typed = &mut self.open[StreamId::USER_INPUT.0];
        if self.terminal.is_some() {
            typed.start = typed.buffer.len();
        }
    }
}

impl Streams {
    /// Passes on all buffered output. No goal is there to raise an error in, so output that is lost gets a warning.
    pub fn flush_all(&mut self) {
        let mut warnings = String::new();
        let mut check = |name: &str, written: io::Result<()>| {
            if let Some(error) = written.err().filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
                warnings += &format!("warning: could not write {}: {}\n", visible(name), arguments::reason(&error));
            }
        };
        for stream in &mut self.open {
            let written = stream.flush();
            check(stream.file_name.as_deref().unwrap_or("the output"), written);
        }
        if let Some(name) = &self.protocol_file {
            check(name, self.protocol.flush());
        }
        self.has_lost_output |= !warnings.is_empty();
        let _ = self.standard(StreamId::USER_ERROR).write(&warnings);
    }
}

#[inline]
fn table(m: &mut Machine) -> &mut Streams {
    m.state()
}

pub fn current_input(m: &mut Machine) -> StreamId {
    table(m).input
}

pub fn current_output(m: &mut Machine) -> StreamId {
    table(m).output
}

/// Where a stream has got to. A closed one is at its start.
pub fn position(m: &mut Machine, id: StreamId) -> Position {
    arguments::stream(m, id).map(|stream| stream.position).unwrap_or_default()
}

/// The stream that is now called `user_error`, which a program can change with `set_stream/2`.
pub fn current_error(m: &mut Machine) -> StreamId {
    table(m).aliases[StreamId::USER_ERROR.0].1
}
