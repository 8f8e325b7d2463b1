//! The console's mode on Windows. A console keeps keys unseen until they are read, so it is raw only meanwhile.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::terminal;

/// Whether keys are being read.
static IS_HELD: AtomicBool = AtomicBool::new(false);

/// Windows has no signal that could come while the console is raw and be acted on.
pub fn guard_against_signals(_catches_ctrl_c: bool) -> io::Result<()> {
    Ok(())
}

/// Whether the console shows what is typed.
pub fn echoes() -> bool {
    true
}

/// Has every key arrive as a key, Ctrl-C among them.
pub fn for_keys() -> io::Result<()> {
    IS_HELD.store(true, Ordering::SeqCst);
    terminal::enable_raw_mode()
}

/// Has Ctrl-C interrupt, and other keys wait unseen.
pub fn for_running() -> io::Result<()> {
    if IS_HELD.swap(false, Ordering::SeqCst) { terminal::disable_raw_mode() } else { Ok(()) }
}

/// Lets the line editor set the mode for a while.
pub fn lend<T>(edit: impl FnOnce() -> T) -> T {
    IS_HELD.store(true, Ordering::SeqCst);
    let result = edit();
    IS_HELD.store(false, Ordering::SeqCst);
    result
}

/// Puts the console back for another program to use, until the next read.
pub fn release() {
    let _ = for_running();
}

/// Windows does not suspend programs: there Ctrl-Z ends the input.
pub fn suspend() -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Puts the console back when it is dropped.
pub struct Restorer;

impl Drop for Restorer {
    fn drop(&mut self) {
        release();
    }
}
