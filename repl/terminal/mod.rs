//! The devices: the screen, the keyboard and piped input. Only `mode` differs between Unix and Windows.
//!
//! The keyboard has one owner, `Keyboard`, and what has been typed waits in its one queue. crossterm fills that when a
//! key is wanted. rustyline borrows the keyboard to edit one line, and hands back whatever it read past the line's end.

mod editor;
#[cfg(unix)]
mod handback;
mod keyboard;
mod keys;
#[cfg_attr(unix, path = "mode/unix.rs")]
#[cfg_attr(windows, path = "mode/windows.rs")]
mod mode;
pub mod piped;
mod screen;
pub mod text_editor;

pub use keyboard::Keyboard;
pub use mode::Restorer;
pub use screen::{BOLD, RED, Screen, grouped};

/// Ends the process, and leaves the terminal as it was found.
pub fn exit(status: u8) -> ! {
    drop(Restorer);
    std::process::exit(status.into())
}
