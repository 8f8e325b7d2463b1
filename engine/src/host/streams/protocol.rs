//! Copying a session to a file, as students do to hand it in.

use std::fmt;
use std::io::{self, BufWriter, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{StreamId, Streams};
use crate::host::OpenFile;

/// The file to which `protocol/1` copies a session. The engine copies its standard streams, and a top level adds what
/// only it knows: the queries, the answers and the diagnostics. See [`Builder::protocol`](crate::Builder::protocol).
#[derive(Clone, Default)]
pub struct Protocol(Arc<Mutex<Option<Log>>>);

impl fmt::Debug for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Protocol").finish_non_exhaustive()
    }
}

struct Log {
    file: BufWriter<Box<dyn OpenFile>>,
    /// The first failure that has not been reported.
    error: Option<io::Error>,
}

impl Protocol {
    fn log(&self) -> MutexGuard<'_, Option<Log>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts to copy to a file, or stops.
    pub(crate) fn set_file(&self, file: Option<Box<dyn OpenFile>>) {
        *self.log() = file.map(|file| Log { file: BufWriter::new(file), error: None });
    }

    /// Adds a text, without its colours, if a session is being copied.
    pub fn record(&self, text: &str) {
        let Some(log) = &mut *self.log() else { return };
        let mut pieces = text.split("\x1b[");
        let first = pieces.next().into_iter();
        let after_code = |piece| str::split_once(piece, |c: char| c.is_ascii_alphabetic()).map_or("", |(_, rest)| rest);
        let written = first.chain(pieces.map(after_code)).try_for_each(|piece| log.file.write_all(piece.as_bytes()));
        log.error = log.error.take().or(written.err());
    }

    /// Like a stream, this drops what could not be written, so that its error is reported once.
    pub(crate) fn flush(&self) -> io::Result<()> {
        let mut held = self.log();
        let Some(Log { mut file, error }) = held.take() else { return Ok(()) };
        let flushed = file.flush();
        *held = Some(Log { file: BufWriter::new(file.into_parts().0), error: None });
        error.map_or(flushed, Err)
    }
}

impl Streams {
    #[inline]
    pub fn record(&self, text: &str) {
        if self.protocol_file.is_some() {
            self.protocol.record(text);
        }
    }

    /// Copies the piped input that a program has read since the offset `start`.
    pub fn record_input(&self, start: usize) {
        let input = &self.open[StreamId::USER_INPUT.0];
        if self.protocol_file.is_some() && !self.is_host_reading {
            self.record(&input.encoding.decode(&input.buffer[start..input.start]).0);
        }
    }
}
