//! Copying a session to a file, as students do to hand it in.

use std::fs::{File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::arguments::{reason, text_of};
use super::files::{file_error, usable_path};
use super::{StreamId, Streams, table};
use crate::machine::Machine;
use crate::term::{Cell, Error, Result};

builtins! {
    "protocol(+File) is det", "Copies queries, answers, messages and all standard input and output to File.",
        |m, [file]| start(m, file, false);
    "protocola(+File) is det", "Like protocol/1, but keeps what is in File.", |m, [file]| start(m, file, true);
    "noprotocol is det", "Stops the copying that protocol/1 started.", |m, []| stop(m);
    "protocolling(-File) is semidet", "The session is being copied to File.", protocolling;
}

/// The file to which `protocol/1` copies a session. The engine copies its standard streams, and a top level adds what
/// only it knows: the queries, the answers and the diagnostics. See [`Builder::protocol`](crate::Builder::protocol).
#[derive(Clone, Default, Debug)]
pub struct Protocol(Arc<Mutex<Option<Log>>>);

#[derive(Debug)]
struct Log {
    file: BufWriter<File>,
    /// The first failure that has not been reported.
    error: Option<io::Error>,
}

impl Protocol {
    fn log(&self) -> MutexGuard<'_, Option<Log>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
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
    pub(super) fn flush(&self) -> io::Result<()> {
        let mut held = self.log();
        let Some(Log { mut file, error }) = held.take() else { return Ok(()) };
        let flushed = file.flush();
        *held = Some(Log { file: BufWriter::new(file.into_parts().0), error: None });
        error.map_or(flushed, Err)
    }
}

impl Streams {
    #[inline]
    pub(super) fn record(&self, text: &str) {
        if self.protocol_file.is_some() {
            self.protocol.record(text);
        }
    }

    /// Copies the piped input that a program has read since the offset `start`.
    pub(super) fn record_input(&self, start: usize) {
        let input = &self.open[StreamId::USER_INPUT.0];
        if self.protocol_file.is_some() && !self.is_host_reading {
            self.record(&input.encoding.decode(&input.buffer[start..input.start]).0);
        }
    }
}

fn start(m: &mut Machine, file: Cell, append: bool) -> Result<()> {
    let (path, name) = (usable_path(m, file)?, text_of(&m.heap, file)?);
    stop(m)?;
    let opened = OpenOptions::new().write(true).create(true).append(append).truncate(!append).open(path);
    let opened = opened.map_err(|error| file_error(&error, "open", "source_sink", file))?;
    *table(m).protocol.log() = Some(Log { file: BufWriter::new(opened), error: None });
    table(m).protocol_file = Some(name);
    Ok(())
}

fn stop(m: &mut Machine) -> Result<()> {
    let streams = table(m);
    let (flushed, name) = (streams.protocol.flush(), streams.protocol_file.take().unwrap_or_default());
    *streams.protocol.log() = None;
    flushed.map_err(|error| {
        let args = [m.heap.atom("write"), m.heap.atom(&name)];
        Error::formal(m.heap.build("io_error", &args)).because(reason(&error))
    })
}

fn protocolling(m: &mut Machine, [file]: [Cell; 1]) -> Result<bool> {
    let name = table(m).protocol_file.clone().map(|name| m.heap.atom(&name));
    Ok(name.is_some_and(|name| m.unify(file, name)))
}
