//! Input from a pipe or a file.

use std::collections::VecDeque;
use std::io::{self, BufRead, ErrorKind, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::screen::Channel;

/// How long a read waits before it lets the engine look at its limits.
const PATIENCE: Duration = Duration::from_millis(50);
/// The most that is read at once.
const BLOCK: usize = 1 << 16;

/// Standard input, which never keeps the engine waiting for long: a thread does the waiting. Nothing is read until the
/// engine asks, since what a run leaves unread belongs to the next command.
#[derive(Default)]
pub struct Input {
    /// The read that is under way.
    pending: Option<Receiver<io::Result<Vec<u8>>>>,
    unread: VecDeque<u8>,
}

impl Read for Input {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() {
            let pending = self.pending.take().map_or_else(start_reading, Ok)?;
            match pending.recv_timeout(PATIENCE) {
                Ok(block) => self.unread = block?.into(),
                Err(RecvTimeoutError::Timeout) => {
                    self.pending = Some(pending);
                    return Err(ErrorKind::Interrupted.into());
                }
                Err(error) => return Err(io::Error::other(error)),
            }
        }
        self.unread.read(bytes)
    }
}

fn start_reading() -> io::Result<Receiver<io::Result<Vec<u8>>>> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        let mut block = vec![0; BLOCK];
        let length = io::stdin().read(&mut block);
        block.truncate(*length.as_ref().unwrap_or(&0));
        sender.send(length.map(|_| block))
    })?;
    Ok(receiver)
}

/// Standard input for `--echo`. A line that starts with the prompt `|: ` is shown as it is read, without the prompt.
pub struct Echo(pub Channel);

impl Read for Echo {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let mut line = String::new();
        io::stdin().lock().take(bytes.len() as u64).read_line(&mut line)?;
        if line.starts_with("|: ") {
            self.0.draw(&line).map_err(io::Error::other)?;
        }
        line.strip_prefix("|: ").unwrap_or(&line).as_bytes().read(bytes)
    }
}
