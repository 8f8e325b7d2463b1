//! Getting back from the line editor what it has read past the end of a line.
//!
//! On Unix rustyline reads a block at a time, and shows nobody its buffer. So Enter does not end its work: the line is
//! put aside, the terminal is told to wait for no more input, and the keys that follow are collected until rustyline
//! finds the end of the input.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustyline::{Cmd, ConditionalEventHandler, Event, EventContext, KeyCode, KeyEvent, Modifiers, Movement};

use super::keys::{self, BACKSPACE, CTRL_Z, ESCAPE, UP};
use super::mode;

const CTRL_R: char = '\x12';

/// Sees each key before the editor does.
#[derive(Clone, Default)]
pub struct Handback(Arc<Mutex<Progress>>);

#[derive(Default)]
struct Progress {
    entered: Option<String>,
    after: Vec<char>,
    /// Whether a list of completions may be on show, in which Enter means one more line.
    is_listing: bool,
    /// Whether the prompt may have given way to that of a search.
    has_searched: bool,
}

impl Handback {
    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_entered(&self) -> bool {
        self.progress().entered.is_some()
    }

    /// The line, if one was entered, and the keys after it.
    pub fn take(&self) -> (Option<String>, Vec<char>) {
        let progress = std::mem::take(&mut *self.progress());
        (progress.entered, progress.after)
    }
}

impl ConditionalEventHandler for Handback {
    fn handle(&self, event: &Event, _: usize, _: bool, context: &EventContext) -> Option<Cmd> {
        let (key, mut progress) = (character(*event.get(0)?), self.progress());
        if progress.entered.is_some() {
            // The rest of a paste may be on its way, and must not be cut inside a character.
            if progress.after.is_empty() {
                let _ = mode::end_input_after(1);
            }
            progress.after.extend(key);
            return Some(Cmd::Noop);
        }
        let key = key?;
        progress.is_listing = key == '\t' || progress.is_listing && "yY \n".contains(key);
        progress.has_searched |= key == CTRL_R;
        if key == CTRL_Z {
            return mode::suspend().ok().map(|()| Cmd::Repaint);
        }
        if key != '\n' || progress.is_listing {
            return None;
        }
        mode::end_input_after(0).ok()?;
        let line = progress.entered.insert(context.line().to_owned()).clone();
        // The line is left with the cursor at its end, and with no hint or marked bracket.
        Some(if context.pos() < line.len() {
            Cmd::Move(Movement::EndOfBuffer)
        } else if progress.has_searched || line.is_empty() || line.ends_with([')', ']', '}']) {
            Cmd::Repaint
        } else {
            Cmd::Noop
        })
    }
}

fn character(KeyEvent(code, modifiers): KeyEvent) -> Option<char> {
    Some(match code {
        KeyCode::BracketedPasteStart | KeyCode::BracketedPasteEnd => return None,
        _ if modifiers.contains(Modifiers::ALT) => ESCAPE,
        KeyCode::Char(letter) if modifiers.contains(Modifiers::CTRL) => keys::control(letter),
        KeyCode::Char(character) => character,
        KeyCode::Enter => '\n',
        KeyCode::Tab => '\t',
        KeyCode::Backspace => BACKSPACE,
        KeyCode::Up => UP,
        _ => ESCAPE,
    })
}
