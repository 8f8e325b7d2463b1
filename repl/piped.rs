//! Input from a pipe or a file.

use std::io::{self, BufRead, ErrorKind, Read};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use crate::screen::Channel;

/// How long a read waits before it lets the engine look at its limits.
const PATIENCE: Duration = Duration::from_millis(50);

/// Whether standard input can be read without waiting, or can within some time.
pub fn has_input(time: Duration) -> bool {
    let time = Timespec::try_from(time).ok();
    poll(&mut [PollFd::new(&io::stdin(), PollFlags::IN)], time.as_ref()) != Ok(0)
}

/// Reads standard input with no buffer, so that `has_input` is right.
pub fn read_input(bytes: &mut [u8]) -> io::Result<usize> {
    Ok(rustix::io::retry_on_intr(|| rustix::io::read(io::stdin(), &mut *bytes))?)
}

/// Standard input, which never keeps the engine waiting for long.
pub struct Input;

impl Read for Input {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if has_input(PATIENCE) { read_input(bytes) } else { Err(ErrorKind::Interrupted.into()) }
    }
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
