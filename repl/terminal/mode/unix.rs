//! The terminal's mode on Unix, and putting it back however the process stops.
//!
//! From the first read on, the terminal neither echoes nor gathers lines, even while a query runs. If it did, it would
//! cut a pasted line short at 4,096 bytes. crossterm's raw mode is adjusted to keep newlines and signals working.

use std::fs::File;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;

use crossterm::terminal;
use rustix::process::{self, Signal};
use rustix::termios::{self, InputModes, LocalModes, OptionalActions, OutputModes, SpecialCodeIndex, Termios};
use signal_hook::consts::{SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::{flag, low_level};

/// Whether the terminal is as it was found.
static IS_FREE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
/// Whether the line editor has the terminal, and has asked it to mark what is pasted.
static IS_LENT: AtomicBool = AtomicBool::new(false);
/// Whether the process is ending. Whoever changes the mode holds this lock.
static IS_OVER: Mutex<bool> = Mutex::new(false);

fn lock() -> MutexGuard<'static, bool> {
    IS_OVER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Has the signals that end the process put the terminal back first. Ctrl-C is one unless it has another use.
pub fn guard_against_signals(catches_ctrl_c: bool) -> io::Result<()> {
    let fatal = if catches_ctrl_c { &[SIGTERM, SIGQUIT][..] } else { &[SIGTERM, SIGQUIT, SIGINT] };
    for &signal in fatal {
        flag::register_conditional_default(signal, IS_FREE.clone())?;
    }
    let mut signals = Signals::new(fatal)?;
    thread::spawn(move || {
        for signal in &mut signals {
            drop(Restorer);
            let _ = low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}

/// Whether the terminal shows what is typed. One that does not, as in Emacs, has shown it already.
pub fn echoes() -> bool {
    termios::tcgetattr(io::stdin()).is_ok_and(|settings| settings.local_modes.contains(LocalModes::ECHO))
}

fn adjust(change: impl FnOnce(&mut Termios)) -> io::Result<()> {
    let mut settings = termios::tcgetattr(io::stdin())?;
    change(&mut settings);
    Ok(termios::tcsetattr(io::stdin(), OptionalActions::Now, &settings)?)
}

fn hold(sends_signals: bool) -> io::Result<()> {
    let is_over = lock();
    if *is_over {
        return Ok(());
    }
    // In the background this waits for `fg`, and meanwhile a signal finds nothing to put back.
    adjust(|_| ())?;
    IS_FREE.store(false, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    adjust(|settings| {
        // A shell may have had the terminal since crossterm did.
        settings.make_raw();
        settings.output_modes |= OutputModes::OPOST;
        settings.local_modes.set(LocalModes::ISIG, sends_signals);
        settings.input_modes.set(InputModes::IXON, sends_signals);
    })
}

/// Has every key arrive as a key, Ctrl-C among them.
pub fn for_keys() -> io::Result<()> {
    hold(false)
}

/// Has Ctrl-C interrupt, and other keys wait unseen.
pub fn for_running() -> io::Result<()> {
    hold(true)
}

/// Lets the line editor set the mode for a while.
pub fn lend<T>(edit: impl FnOnce() -> T) -> T {
    IS_LENT.store(true, Ordering::SeqCst);
    let result = edit();
    IS_LENT.store(false, Ordering::SeqCst);
    result
}

/// Has a read find the end of the input once no key has come for some tenths of a second.
pub fn end_input_after(tenths: u8) -> io::Result<()> {
    adjust(|settings| {
        (settings.special_codes[SpecialCodeIndex::VMIN], settings.special_codes[SpecialCodeIndex::VTIME]) = (0, tenths);
    })
}

fn mark_pastes(sequence: &str) {
    if IS_LENT.load(Ordering::SeqCst) {
        let _ = File::options().write(true).open("/dev/tty").and_then(|mut tty| tty.write_all(sequence.as_bytes()));
    }
}

fn put_back() {
    let is_in_background = || termios::tcgetpgrp(io::stdin()).is_ok_and(|group| group != process::getpgrp());
    if !IS_FREE.load(Ordering::SeqCst) && !is_in_background() {
        mark_pastes("\x1b[?2004l");
        let _ = terminal::disable_raw_mode();
    }
    IS_FREE.store(true, Ordering::SeqCst);
}

/// Puts the terminal back for another program to use, until the next read.
pub fn release() {
    let _changing = lock();
    put_back();
}

/// Does what Ctrl-Z does, and returns after `fg`, ready for keys.
pub fn suspend() -> io::Result<()> {
    release();
    process::kill_current_process_group(Signal::TSTP)?;
    for_keys()?;
    mark_pastes("\x1b[?2004h");
    Ok(())
}

/// Puts the terminal back for good when it is dropped.
pub struct Restorer;

impl Drop for Restorer {
    fn drop(&mut self) {
        let mut is_over = lock();
        *is_over = true;
        put_back();
    }
}
