//! Standard output and standard error: colour, where the cursor stands, and the status line of a long query.

use std::env;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use hornlet::{Error, Progress, Protocol, visible, wrap};
use unicode_width::UnicodeWidthStr;

pub const BOLD: &str = "1";
pub const DIM: &str = "2";
pub const RED: &str = "1;31";
/// Erases from the cursor to the end of the line.
const ERASE: &str = "\x1b[K";

/// How long a query runs, without waiting for a key, before the status line appears.
const STATUS_DELAY: Duration = Duration::from_secs(2);
/// The longest unfinished line that is remembered.
const LONGEST_LINE: usize = 1000;

/// Standard output or standard error.
#[derive(Clone)]
pub struct Channel {
    is_error: bool,
    pub is_terminal: bool,
    /// Whether it is a terminal that understands escape sequences.
    pub is_capable: bool,
    pub has_colour: bool,
    cursor: Arc<Mutex<Cursor>>,
    pub protocol: Protocol,
}

/// What both channels have left on the terminal.
struct Cursor {
    /// The text before the cursor on its line.
    line: Vec<u8>,
    shows_status: bool,
    busy_since: Instant,
}

#[derive(Clone)]
pub struct Screen {
    pub out: Channel,
    pub err: Channel,
}

impl Screen {
    pub fn new(protocol: &Protocol) -> Screen {
        let cursor = Arc::new(Mutex::new(Cursor { line: Vec::new(), shows_status: false, busy_since: Instant::now() }));
        let channel = |is_error, is_terminal| {
            let is_capable = is_terminal && takes_escape_sequences();
            let has_colour = is_capable && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
            Channel {
                is_error,
                is_terminal,
                is_capable,
                has_colour,
                cursor: cursor.clone(),
                protocol: protocol.clone(),
            }
        };
        Screen { out: channel(false, io::stdout().is_terminal()), err: channel(true, io::stderr().is_terminal()) }
    }

    /// The width of the terminal, if standard output is one.
    pub fn width(&self) -> Option<usize> {
        self.out.width()
    }

    /// The channel that someone at the keyboard sees.
    pub fn beside_keyboard(&self) -> &Channel {
        if self.out.is_terminal { &self.out } else { &self.err }
    }

    /// What shows a hint after an answer, and what hides it again. Both leave the cursor at the answer's end.
    pub fn hint_after(&self, answer: &str, hint: &str) -> (String, &'static str) {
        let (out, width) = (&self.out, self.width().unwrap_or(80));
        let last_line = answer.rsplit('\n').next().unwrap_or_default();
        let column = if answer == out.paint(BOLD, "true") { "true".len() } else { last_line.width() % width };
        // A hint with no room beside the answer goes under it.
        match (out.is_capable && hint.len() < width, column + hint.len() + 3 < width) {
            (false, _) => Default::default(),
            (true, true) => (format!("   {}\x1b[{}G", out.paint(DIM, hint), column + 1), ERASE),
            (true, false) => (format!("\n{}\x1b[A\x1b[{}G", out.paint(DIM, hint), column + 1), "\x1b[J"),
        }
    }

    /// Writes a message on lines of its own. It is false if standard error is a pipe that has been closed.
    pub fn message(&self, text: &str) -> bool {
        let is_mid_line = self.err.is_terminal && !self.err.cursor().line.is_empty();
        self.err.print(&format!("{}{text}\n", if is_mid_line { "\n" } else { "" })) != Err(Error::OutputClosed)
    }

    /// Writes a remark as a Prolog comment.
    pub fn note(&self, text: &str) {
        let comment = wrap(&format!("% {}", visible(text)), self.err.width().unwrap_or(usize::MAX));
        self.message(&self.err.paint(DIM, &comment));
    }

    /// Waits for the keyboard, with the status line out of the way. `wait` is given the text before the cursor.
    pub fn pause<T>(&self, wait: impl FnOnce(&str) -> T) -> T {
        let line = {
            let mut cursor = self.err.cursor();
            cursor.erase_status();
            String::from_utf8_lossy(&cursor.line).into_owned()
        };
        let result = wait(&line);
        self.err.cursor().busy_since = Instant::now();
        result
    }

    /// Notes that the line has been ended by other means, such as the Enter key.
    pub fn line_ended(&self) {
        self.err.cursor().line.clear();
    }

    pub fn erase_status(&self) {
        self.err.cursor().erase_status();
    }

    /// Gets the `^C` that the terminal has shown out of the way of a message.
    pub fn erase_echo(&self) {
        let mut cursor = self.err.cursor();
        cursor.shows_status |= self.err.is_capable && cursor.line.is_empty();
        if !cursor.shows_status {
            cursor.pass(b"^C");
        }
    }

    /// Shows how a long query is getting on, unless that would spoil a line of its output.
    pub fn show_status(&self, progress: Progress) {
        let mut cursor = self.err.cursor();
        let elapsed = cursor.busy_since.elapsed();
        if elapsed >= STATUS_DELAY && cursor.line.is_empty() {
            let (inferences, megabytes) = (grouped(progress.inferences), progress.memory.div_ceil(1 << 20));
            let mut text = format!("% {} s, {inferences} inferences, {megabytes} MB; Ctrl-C stops", elapsed.as_secs());
            text.truncate(self.width().map_or(usize::MAX, |width| width - 1));
            cursor.shows_status = write!(io::stderr(), "\r{}{ERASE}", self.err.paint(DIM, &text)).is_ok();
        }
    }
}

/// The terminal's rows and columns, if it knows them.
pub fn size() -> Option<(usize, usize)> {
    let (columns, rows) = crossterm::terminal::size().ok().filter(|&(columns, _)| columns > 0)?;
    Some((rows.into(), columns.into()))
}

fn takes_escape_sequences() -> bool {
    // A Windows console has to be asked to.
    #[cfg(windows)]
    if !crossterm::ansi_support::supports_ansi() {
        return false;
    }
    env::var_os("TERM").is_none_or(|name| name != "dumb")
}

impl Cursor {
    fn erase_status(&mut self) {
        if std::mem::take(&mut self.shows_status) {
            let _ = write!(io::stderr(), "\r{ERASE}");
        }
    }

    fn pass(&mut self, bytes: &[u8]) {
        let line_start = bytes.iter().rposition(|byte| b"\r\n".contains(byte)).map(|end| end + 1);
        if line_start.is_some() {
            self.line.clear();
        }
        let room = LONGEST_LINE.saturating_sub(self.line.len());
        self.line.extend(bytes[line_start.unwrap_or(0)..].iter().take(room));
    }
}

impl Channel {
    fn cursor(&self) -> MutexGuard<'_, Cursor> {
        self.cursor.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The width of the terminal, if this is one.
    pub fn width(&self) -> Option<usize> {
        self.is_terminal.then(|| size().map_or(80, |(_, columns)| columns))
    }

    pub fn paint(&self, style: &str, text: &str) -> String {
        if self.has_colour { format!("\x1b[{style}m{text}\x1b[0m") } else { text.to_owned() }
    }

    /// Writes a text that is part of the session, and so of its protocol.
    pub fn print(&self, text: &str) -> Result<(), Error> {
        self.protocol.record(text);
        self.draw(text)
    }

    /// Writes a text that is not, such as an echo.
    pub fn draw(&self, text: &str) -> Result<(), Error> {
        self.put(text.as_bytes()).map_err(|error| match error.kind() {
            ErrorKind::BrokenPipe => Error::OutputClosed,
            _ => Error::Usage(format!("cannot write the output: {error}")),
        })
    }

    /// Writes something that leaves the cursor where it was.
    pub fn decorate(&self, text: &str) -> Result<(), Error> {
        let line = self.cursor().line.clone();
        let drawn = self.draw(text);
        self.cursor().line = line;
        drawn
    }

    fn put(&self, bytes: &[u8]) -> io::Result<()> {
        if self.is_terminal {
            let mut cursor = self.cursor();
            cursor.erase_status();
            cursor.pass(bytes);
        }
        if self.is_error {
            return io::stderr().write_all(bytes);
        }
        let mut out = io::stdout().lock();
        out.write_all(bytes).and_then(|()| out.flush())
    }
}

impl Write for Channel {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.put(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}
