//! The table of open streams, and what the host supplies for the standard ones.
//!
//! The engine never touches the terminal. The host gives it readers and writers for the standard streams, and until
//! then input is empty, output is discarded and files are refused.

mod encoding;
mod protocol;
mod stream;

use std::io::{self, Read};

pub use encoding::{Encoding, Scanned, plain_text};
pub use protocol::Protocol;
use rustc_hash::FxHashSet;
pub use stream::{Buffering, CHUNK, Device, EofAction, Position, Stream, StreamId};

use super::OpenMode;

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

pub const STANDARD_ALIASES: [(&str, StreamId); 3] = [
    ("user_input", StreamId::USER_INPUT),
    ("user_output", StreamId::USER_OUTPUT),
    ("user_error", StreamId::USER_ERROR),
];

/// Gives the number of columns that a screen has now.
type Width = Box<dyn Fn() -> Option<usize> + Send>;

/// One engine's streams.
pub struct Streams {
    /// In the order of their ids. The first three are the standard ones, which are never closed.
    pub open: Vec<Stream>,
    next_id: usize,
    /// The standard names come first, and are always there.
    pub aliases: Vec<(String, StreamId)>,
    pub input: StreamId,
    pub output: StreamId,
    /// The stream of each running `with_output_to/2`, and the machine's level when it began.
    pub captures: Vec<(StreamId, usize)>,
    pub terminal: Option<Box<dyn Terminal>>,
    pub prompt: String,
    pub next_prompt: Option<String>,
    /// Whether standard output and standard error may be written in colour.
    pub colour: bool,
    pub error_colour: bool,
    pub output_width: Option<Width>,
    pub error_width: Option<Width>,
    pub protocol: Protocol,
    /// The file to which the standard streams are being copied.
    pub protocol_file: Option<String>,
    /// Whether it is the host that is reading standard input, and so the host that copies it.
    pub is_host_reading: bool,
    /// Whether a write has failed when no goal could be told.
    pub has_lost_output: bool,
    /// The warnings that have been given.
    pub warnings: FxHashSet<String>,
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
            output_width: None,
            error_width: None,
            protocol: Protocol::default(),
            protocol_file: None,
            is_host_reading: false,
            has_lost_output: false,
            warnings: FxHashSet::default(),
        };
        streams.add(Stream::new(OpenMode::Read, Device::Reader(Box::new(io::empty())))).eof_action = EofAction::Reset;
        streams.add(Stream::new(OpenMode::Append, Device::Writer(Box::new(io::sink()))));
        streams.add(Stream::new(OpenMode::Append, Device::Writer(Box::new(io::sink())))).buffering = Buffering::None;
        streams
    }
}

/// What the host sets.
impl Streams {
    pub fn set_input(&mut self, reader: Box<dyn Read + Send>) {
        let input = self.standard(StreamId::USER_INPUT);
        input.attach(Device::Reader(reader));
        (input.expects_mark, input.may_guess) = (true, true);
    }

    /// Notes that a line of input has ended the line on standard output.
    pub fn note_new_line(&mut self) {
        self.standard(StreamId::USER_OUTPUT).position.column = 0;
    }

    /// Whether what is written to a stream is shown in colour.
    pub fn has_colour(&self, id: StreamId) -> bool {
        self.colour && id == StreamId::USER_OUTPUT || self.error_colour && id == StreamId::USER_ERROR
    }

    /// The width to which the engine's own text is wrapped on a stream, if it is.
    pub fn width(&self, id: StreamId) -> Option<usize> {
        match id {
            StreamId::USER_OUTPUT => self.output_width.as_ref()?(),
            StreamId::USER_ERROR => self.error_width.as_ref()?(),
            _ => None,
        }
    }
}

/// The table.
impl Streams {
    pub fn standard(&mut self, id: StreamId) -> &mut Stream {
        &mut self.open[id.0]
    }

    #[inline]
    pub fn index_of(&self, id: StreamId) -> Option<usize> {
        if id.is_standard() { Some(id.0) } else { self.open.binary_search_by_key(&id, |stream| stream.id).ok() }
    }

    pub fn add(&mut self, mut stream: Stream) -> &mut Stream {
        stream.id = StreamId(self.next_id);
        self.next_id += 1;
        let index = self.open.len();
        self.open.push(stream);
        &mut self.open[index]
    }

    /// Takes a stream other than a standard one out of the table, and out of every role that it has.
    pub fn remove(&mut self, id: StreamId) -> Option<Stream> {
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

    pub fn current(&mut self, input: bool) -> &mut StreamId {
        if input { &mut self.input } else { &mut self.output }
    }

    /// The stream that is now called `user_input` or `user_output`.
    pub fn user(&self, input: bool) -> StreamId {
        self.aliases[usize::from(!input)].1
    }

    /// Adds a stream and makes it the current one of its direction until it is closed.
    pub fn redirect(&mut self, mut stream: Stream) -> StreamId {
        let input = stream.is_input();
        stream.displaced = Some(*self.current(input));
        let id = self.add(stream).id;
        *self.current(input) = id;
        id
    }

    pub fn named(&self, alias: &str) -> Option<StreamId> {
        match alias {
            "current_input" => Some(self.input),
            "current_output" => Some(self.output),
            _ => self.aliases.iter().find(|(name, _)| name == alias).map(|&(_, id)| id),
        }
    }

    pub fn set_alias(&mut self, alias: String, id: StreamId) {
        match self.aliases.iter_mut().find(|(name, _)| *name == alias) {
            Some((_, named)) => *named = id,
            None => self.aliases.push((alias, id)),
        }
    }

    /// Closes a capture, and puts back the output that it displaced, whatever the goal made current meanwhile.
    pub fn end_capture(&mut self, id: StreamId) -> String {
        if self.index_of(id).is_some() {
            self.output = id;
        }
        self.remove(id).map(|mut stream| stream.take_text()).unwrap_or_default()
    }

    /// Reads a line from the terminal, if there is one.
    pub fn read_terminal(&mut self) -> Option<io::Result<()>> {
        let mid_line = self.standard(StreamId::USER_OUTPUT).position.column > 0;
        let terminal = self.terminal.as_mut()?;
        let special = self.next_prompt.take();
        let prompt = special.as_deref().unwrap_or(if mid_line { "" } else { &self.prompt });
        let line = terminal.read_line(prompt);
        if let Ok(line) = &line {
            self.record(&format!("{prompt}{line}"));
        }
        self.note_new_line();
        let typed = self.standard(StreamId::USER_INPUT);
        if line.is_err() {
            typed.start = typed.buffer.len();
        }
        Some(line.map(|line| typed.supply(line.as_bytes())))
    }
}
