//! Streams: the table of open ones, what the host supplies, and the built-ins that read and write characters.
//!
//! The engine never touches the terminal. The host gives it readers and writers for the standard streams, and until
//! then input is empty, output is discarded and files are refused.

mod arguments;
pub(super) mod characters;
mod encoding;
pub(super) mod files;
mod input;
pub(super) mod open;
pub(super) mod output;
mod patterns;
pub(super) mod properties;
pub(super) mod protocol;
mod settings;
mod stream;

use std::io::{self, Read, Write};
use std::path::PathBuf;

pub use arguments::{stream_term, text_input, text_of, text_output};
pub use encoding::{Encoding, plain_text};
pub use files::{check_file_access, resolve};
pub use input::{read_ahead, read_end, read_key};
pub use output::{Sink, flush, warn, warn_of_option, write, write_unseen};
pub use protocol::Protocol;
pub use stream::{Position, StreamId};

use rustc_hash::FxHashSet;

use crate::machine::{Machine, State};
use crate::syntax::visible;
use stream::{Buffering, Device, EofAction, Mode, Stream};

/// The keyboard, when a person is at it. Both methods give `ErrorKind::Interrupted` for Ctrl-C.
pub trait Terminal: Send {
    /// Shows a prompt and reads a line, with its newline. The empty string is the end of input.
    fn read_line(&mut self, prompt: &str) -> io::Result<String>;

    /// Reads one key without showing it or waiting for Enter.
    fn read_key(&mut self) -> io::Result<Option<char>>;

    /// The number of rows and of columns, for `tty_size/2`, if they are known.
    fn size(&self) -> Option<(usize, usize)> {
        None
    }
}

const STANDARD_ALIASES: [(&str, StreamId); 3] = [
    ("user_input", StreamId::USER_INPUT),
    ("user_output", StreamId::USER_OUTPUT),
    ("user_error", StreamId::USER_ERROR),
];

/// One engine's streams.
pub struct Streams {
    /// In the order of their ids. The first three are the standard ones, which are never closed.
    open: Vec<Stream>,
    next_id: usize,
    /// The standard names come first, and are always there.
    aliases: Vec<(String, StreamId)>,
    input: StreamId,
    output: StreamId,
    /// The stream of each running `with_output_to/2`, and the machine's level when it began.
    captures: Vec<(StreamId, usize)>,
    terminal: Option<Box<dyn Terminal>>,
    prompt: String,
    next_prompt: Option<String>,
    colour: bool,
    error_colour: bool,
    protocol: Protocol,
    /// The file to which the standard streams are being copied.
    protocol_file: Option<String>,
    /// Whether it is the host that is reading standard input, and so the host that copies it.
    pub is_host_reading: bool,
    /// Whether a write has failed when no goal could be told.
    has_lost_output: bool,
    /// The warnings that have been given.
    warnings: FxHashSet<String>,
    files_allowed: bool,
    /// Where relative file names start, if the program has changed that. The process's own directory never changes.
    directory: Option<PathBuf>,
}

impl Default for Streams {
    fn default() -> Streams {
        let mut streams = Streams {
            open: Vec::new(),
            next_id: 0,
            aliases: STANDARD_ALIASES.map(|(name, id)| (name.to_owned(), id)).into(),
            input: StreamId::USER_INPUT,
            output: StreamId::USER_OUTPUT,
            captures: Vec::new(),
            terminal: None,
            prompt: "|: ".to_owned(),
            next_prompt: None,
            colour: false,
            error_colour: false,
            protocol: Protocol::default(),
            protocol_file: None,
            is_host_reading: false,
            has_lost_output: false,
            warnings: FxHashSet::default(),
            files_allowed: false,
            directory: None,
        };
        streams.add(Stream::new(Mode::Read, Device::Reader(Box::new(io::empty())))).eof_action = EofAction::Reset;
        streams.add(Stream::new(Mode::Append, Device::Writer(Box::new(io::sink()))));
        streams.add(Stream::new(Mode::Append, Device::Writer(Box::new(io::sink())))).buffering = Buffering::None;
        streams
    }
}

impl State for Streams {
    fn bytes(&self) -> usize {
        self.open.iter().map(|stream| size_of::<Stream>() + stream.buffer.len()).sum()
    }

    fn unwind(&mut self, level: usize) {
        while let Some((id, _)) = self.captures.pop_if(|(_, began)| *began > level) {
            self.end_capture(id);
        }
        // The rest of a line that was typed for one query is no input for the next.
        let typed = &mut self.open[StreamId::USER_INPUT.0];
        if level == 0 && self.terminal.is_some() {
            typed.start = typed.buffer.len();
        }
    }
}

/// What the host sets.
impl Streams {
    pub fn set_input(&mut self, reader: Box<dyn Read + Send>) {
        let input = self.standard(StreamId::USER_INPUT);
        input.attach(Device::Reader(reader));
        (input.expects_mark, input.may_guess) = (true, true);
    }

    pub fn set_output(&mut self, writer: Box<dyn Write + Send>) {
        self.standard(StreamId::USER_OUTPUT).attach(Device::Writer(writer));
    }

    pub fn set_error(&mut self, writer: Box<dyn Write + Send>) {
        self.standard(StreamId::USER_ERROR).attach(Device::Writer(writer));
    }

    /// Keeps standard output for `take_output`. It counts against the memory limit until it is taken.
    pub fn capture_output(&mut self) {
        self.standard(StreamId::USER_OUTPUT).attach(Device::Memory);
    }

    pub fn take_output(&mut self) -> String {
        self.standard(StreamId::USER_OUTPUT).take_text()
    }

    /// Reads standard input from a terminal, with prompts.
    pub fn set_terminal(&mut self, terminal: Box<dyn Terminal>) {
        self.terminal = Some(terminal);
    }

    /// Whether each line of standard output is passed on at once.
    pub fn set_line_buffered(&mut self, on: bool) {
        self.standard(StreamId::USER_OUTPUT).buffering = if on { Buffering::Line } else { Buffering::Full };
    }

    /// Whether `ansi_format/3` may use colour on standard output.
    pub fn set_colour(&mut self, on: bool) {
        self.colour = on;
    }

    /// Whether the tracer and `ansi_format/3` may use colour on standard error.
    pub fn set_error_colour(&mut self, on: bool) {
        self.error_colour = on;
    }

    pub fn protocol(&self) -> Protocol {
        self.protocol.clone()
    }

    pub fn has_lost_output(&self) -> bool {
        self.has_lost_output
    }

    pub fn allow_files(&mut self, allowed: bool) {
        self.files_allowed = allowed;
    }

    pub fn files_allowed(&self) -> bool {
        self.files_allowed
    }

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

    /// Notes that a line of input has ended the line on standard output.
    fn note_new_line(&mut self) {
        self.standard(StreamId::USER_OUTPUT).position.column = 0;
    }

    /// Whether what is written to a stream is shown in colour.
    pub fn has_colour(&self, id: StreamId) -> bool {
        self.colour && id == StreamId::USER_OUTPUT || self.error_colour && id == StreamId::USER_ERROR
    }
}

/// The table.
impl Streams {
    fn standard(&mut self, id: StreamId) -> &mut Stream {
        &mut self.open[id.0]
    }

    #[inline]
    fn index_of(&self, id: StreamId) -> Option<usize> {
        if id.is_standard() { Some(id.0) } else { self.open.binary_search_by_key(&id, |stream| stream.id).ok() }
    }

    fn add(&mut self, mut stream: Stream) -> &mut Stream {
        stream.id = StreamId(self.next_id);
        self.next_id += 1;
        let index = self.open.len();
        self.open.push(stream);
        &mut self.open[index]
    }

    /// Takes a stream other than a standard one out of the table, and out of every role that it has.
    fn remove(&mut self, id: StreamId) -> Option<Stream> {
        let stream = self.open.remove(self.index_of(id).filter(|_| !id.is_standard())?);
        for ((_, named), (_, standard)) in self.aliases.iter_mut().zip(STANDARD_ALIASES) {
            if *named == id {
                *named = standard;
            }
        }
        self.aliases.retain(|&(_, named)| named != id);
        let fallback = stream.displaced.filter(|&other| self.index_of(other).is_some());
        let fallback = fallback.unwrap_or(self.user(stream.is_input()));
        let current = self.current(stream.is_input());
        if *current == id {
            *current = fallback;
        }
        Some(stream)
    }

    fn current(&mut self, input: bool) -> &mut StreamId {
        if input { &mut self.input } else { &mut self.output }
    }

    /// The stream that is now called `user_input` or `user_output`.
    fn user(&self, input: bool) -> StreamId {
        self.aliases[usize::from(!input)].1
    }

    /// Adds a stream and makes it the current one of its direction until it is closed.
    fn redirect(&mut self, mut stream: Stream) -> StreamId {
        let input = stream.is_input();
        stream.displaced = Some(*self.current(input));
        let id = self.add(stream).id;
        *self.current(input) = id;
        id
    }

    fn named(&self, alias: &str) -> Option<StreamId> {
        match alias {
            "current_input" => Some(self.input),
            "current_output" => Some(self.output),
            _ => self.aliases.iter().find(|(name, _)| name == alias).map(|&(_, id)| id),
        }
    }

    fn set_alias(&mut self, alias: String, id: StreamId) {
        match self.aliases.iter_mut().find(|(name, _)| *name == alias) {
            Some((_, named)) => *named = id,
            None => self.aliases.push((alias, id)),
        }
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
