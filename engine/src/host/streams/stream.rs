//! One open stream: its buffer, where its bytes come from or go, and its position.

use std::io::{self, Read, Seek, SeekFrom, Write};

use super::encoding::{Encoding, Scanned};
use crate::host::{OpenFile, OpenMode};

/// How many bytes are read at a time, and how many are kept before they are written.
pub const CHUNK: usize = 1 << 16;

/// Names a stream. A number is never used twice, so a closed stream stays closed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct StreamId(pub usize);

impl StreamId {
    pub const USER_INPUT: StreamId = StreamId(0);
    pub const USER_OUTPUT: StreamId = StreamId(1);
    pub const USER_ERROR: StreamId = StreamId(2);

    pub fn is_standard(self) -> bool {
        self <= StreamId::USER_ERROR
    }
}

/// How much of a stream has been read or written. Lines count from one, and the rest from zero.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Position {
    pub chars: usize,
    pub line: usize,
    pub column: usize,
    pub bytes: usize,
}

impl Default for Position {
    fn default() -> Position {
        Position { chars: 0, line: 1, column: 0, bytes: 0 }
    }
}

impl Position {
    /// Moves past some characters. Only a stream knows how many bytes they take.
    pub fn pass(&mut self, text: &str) {
        let mut rest = text.chars();
        loop {
            let plain = rest.as_str().bytes().take_while(|byte| (b' '..=b'~').contains(byte)).count();
            (self.chars, self.column, rest) = (self.chars + plain, self.column + plain, rest.as_str()[plain..].chars());
            let Some(character) = rest.next() else { break };
            self.pass_char(character);
        }
    }

    #[inline]
    fn pass_char(&mut self, character: char) {
        self.chars += 1;
        self.line += usize::from(character == '\n');
        self.column = match character {
            '\n' | '\r' => 0,
            '\t' => (self.column | 7) + 1,
            '\x08' => self.column.saturating_sub(1),
            _ => self.column + 1,
        };
    }
}

/// What a read does once the end has been read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EofAction {
    Error,
    EofCode,
    Reset,
}

impl EofAction {
    pub const NAMES: &[(&str, EofAction)] =
        &[("error", EofAction::Error), ("eof_code", EofAction::EofCode), ("reset", EofAction::Reset)];
}

/// When output leaves the buffer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Buffering {
    Full,
    Line,
    None,
}

impl Buffering {
    pub const NAMES: &[(&str, Buffering)] =
        &[("full", Buffering::Full), ("line", Buffering::Line), ("false", Buffering::None)];
}

pub enum Device {
    Reader(Box<dyn Read + Send>),
    Writer(Box<dyn Write + Send>),
    File(Box<dyn OpenFile>),
    /// The buffer is all there is: a string being read, or output being captured.
    Memory,
}

pub struct Stream {
    pub id: StreamId,
    pub mode: OpenMode,
    pub device: Device,
    /// Input that has been fetched, of which `start` bytes have been read; or output that has not been passed on.
    pub buffer: Vec<u8>,
    pub start: usize,
    pub position: Position,
    pub file_name: Option<String>,
    pub binary: bool,
    pub encoding: Encoding,
    /// Whether the first bytes, which may be a byte order mark, are yet to be fetched.
    pub expects_mark: bool,
    /// Whether nothing has said what the encoding is, so that it is guessed if the input turns out not to be UTF-8.
    pub may_guess: bool,
    /// How many bytes at the end of the buffer are not yet known to be UTF-8.
    unchecked: usize,
    /// Whether bytes that are no character have been read, and nobody has been told.
    pub is_malformed: bool,
    /// Whether input may have any line ends, and a final Ctrl-Z.
    pub any_newline: bool,
    /// Whether output has CR LF for a newline.
    pub dos_newline: bool,
    pub buffering: Buffering,
    pub eof_action: EofAction,
    /// The device has no more input.
    pub drained: bool,
    /// The program has read the end.
    pub past_end: bool,
    /// What was the current stream before this one, to go back to when this one is closed.
    pub displaced: Option<StreamId>,
}

impl Stream {
    pub fn new(mode: OpenMode, device: Device) -> Stream {
        let in_memory = matches!(device, Device::Memory);
        Stream {
            id: StreamId(0),
            mode,
            device,
            buffer: Vec::new(),
            start: 0,
            position: Position::default(),
            file_name: None,
            binary: false,
            encoding: Encoding::UTF8,
            expects_mark: false,
            may_guess: false,
            unchecked: 0,
            is_malformed: false,
            any_newline: !in_memory,
            dos_newline: false,
            buffering: Buffering::Full,
            eof_action: EofAction::EofCode,
            drained: in_memory,
            past_end: false,
            displaced: None,
        }
    }

    /// Changes the device, and forgets what was buffered for the old one.
    pub fn attach(&mut self, device: Device) {
        let _ = self.flush();
        (self.device, self.buffer, self.start, self.drained) = (device, Vec::new(), 0, false);
    }

    /// The output that has been captured since it was last taken.
    pub fn take_text(&mut self) -> String {
        let bytes = if self.in_memory() { std::mem::take(&mut self.buffer) } else { Vec::new() };
        String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
    }

    pub fn is_input(&self) -> bool {
        self.mode == OpenMode::Read
    }

    pub fn in_memory(&self) -> bool {
        matches!(self.device, Device::Memory)
    }

    pub fn can_seek(&self) -> bool {
        matches!(self.device, Device::File(_)) || self.in_memory() && self.is_input()
    }

    pub fn set_binary(&mut self, binary: bool) {
        if binary != self.binary {
            self.encoding = if binary { Encoding::Octet } else { Encoding::UTF8 };
        }
        self.binary = binary;
    }

    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// The character `offset` bytes into the unread input, if it has been fetched.
    #[inline(always)]
    pub fn scan(&self, offset: usize) -> Option<Scanned> {
        match self.buffer.get(self.start + offset) {
            Some(&byte @ b' '..=b'~') if self.encoding == Encoding::UTF8 => Some((byte.into(), 1)),
            _ => self.decode(&self.unread()[offset..]),
        }
    }

    fn decode(&self, bytes: &[u8]) -> Option<Scanned> {
        if self.any_newline && !self.binary {
            self.encoding.scan_text(bytes, self.drained)
        } else {
            self.encoding.scan(bytes, self.drained)
        }
    }

    #[inline]
    pub fn consume(&mut self, (character, length): Scanned) {
        if character == char::REPLACEMENT_CHARACTER {
            self.is_malformed |= self.encoding.decode(&self.unread()[..length]).1;
        }
        self.start += length;
        self.position.bytes += length;
        self.position.pass_char(character);
    }

    /// Adds to the unread input whatever the device has ready, waiting if it has nothing.
    pub fn fetch(&mut self) -> io::Result<()> {
        let mut chunk = [0; CHUNK];
        let length = match &mut self.device {
            Device::Reader(reader) => reader.read(&mut chunk)?,
            Device::File(file) => file.read(&mut chunk)?,
            Device::Writer(_) | Device::Memory => 0,
        };
        self.supply(&chunk[..length]);
        if std::mem::take(&mut self.expects_mark)
            && !self.binary
            && let Some(marked) = Encoding::marked(&self.buffer)
        {
            (self.encoding, self.start) = marked;
            (self.position.bytes, self.may_guess) = (self.start, false);
        }
        if self.may_guess && self.encoding == Encoding::UTF8 {
            self.guess_unless_utf8(length);
        }
        Ok(())
    }

    /// Looks at the bytes that have just been fetched.
    fn guess_unless_utf8(&mut self, fetched: usize) {
        let fresh = &self.buffer[self.buffer.len().saturating_sub(self.unchecked + fetched)..];
        match str::from_utf8(fresh) {
            Ok(_) => self.unchecked = 0,
            Err(cut) if cut.error_len().is_none() && !self.drained => self.unchecked = fresh.len() - cut.valid_up_to(),
            Err(_) => self.encoding = Encoding::guess(fresh),
        }
    }

    /// Adds to the unread input. No bytes at all mean its end.
    pub fn supply(&mut self, bytes: &[u8]) {
        self.drained = bytes.is_empty();
        if !self.drained {
            self.buffer.drain(..std::mem::take(&mut self.start));
            self.buffer.shrink_to(2 * (self.buffer.len() + CHUNK));
            self.buffer.extend_from_slice(bytes);
        }
    }

    pub fn write(&mut self, text: &str) -> io::Result<()> {
        let before = self.buffer.len();
        if self.dos_newline && !self.binary {
            self.encoding.encode(&text.replace('\n', "\r\n"), &mut self.buffer);
        } else {
            self.encoding.encode(text, &mut self.buffer);
        }
        self.position.bytes += self.buffer.len() - before;
        self.position.pass(text);
        let due = match self.buffering {
            Buffering::Full => false,
            Buffering::Line => text.contains('\n'),
            Buffering::None => true,
        };
        if due || self.buffer.len() >= CHUNK { self.flush() } else { Ok(()) }
    }

    /// Passes buffered output on. What could not be written is dropped, so that its error is reported once.
    pub fn flush(&mut self) -> io::Result<()> {
        let sink: &mut dyn Write = match &mut self.device {
            _ if self.mode == OpenMode::Read || self.buffer.is_empty() => return Ok(()),
            Device::Writer(writer) => writer,
            Device::File(file) => file,
            Device::Reader(_) | Device::Memory => return Ok(()),
        };
        let written = sink.write_all(&self.buffer).and_then(|()| sink.flush());
        self.buffer.clear();
        written
    }

    /// How many bytes the device holds.
    fn size(&mut self) -> io::Result<u64> {
        let Device::File(file) = &mut self.device else { return Ok(self.buffer.len() as u64) };
        let (here, end) = (file.stream_position()?, file.seek(SeekFrom::End(0))?);
        file.seek(SeekFrom::Start(here)).map(|_| end)
    }

    /// Starts a file that is empty, and whose encoding has a byte order mark, with one.
    pub fn write_mark(&mut self) {
        let is_empty = self.size().unwrap_or(0) == 0;
        if is_empty && self.encoding.is_unicode() {
            self.encoding.encode("\u{feff}", &mut self.buffer);
            self.position.bytes = self.buffer.len();
        }
    }

    /// Moves to a byte of a stream that `can_seek`.
    pub fn seek(&mut self, target: SeekFrom) -> io::Result<()> {
        self.flush()?;
        let offset = match target {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(distance) => (self.position.bytes as u64).checked_add_signed(distance),
            SeekFrom::End(distance) => self.size()?.checked_add_signed(distance),
        };
        let offset = offset.and_then(|offset| usize::try_from(offset).ok()).ok_or(io::ErrorKind::InvalidInput)?;
        if let Device::File(file) = &mut self.device {
            file.seek(SeekFrom::Start(offset as u64))?;
            (self.buffer, self.start, self.drained) = (Vec::new(), 0, false);
            // The middle of a character says nothing about the encoding.
            self.may_guess &= offset == 0;
        } else {
            self.start = self.buffer.len().min(offset);
        }
        (self.position.bytes, self.past_end) = (offset, false);
        Ok(())
    }
}

impl Drop for Stream {
    /// A program that forgets to close a file loses nothing.
    fn drop(&mut self) {
        let _ = self.flush();
    }
}
