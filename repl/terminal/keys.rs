//! The queue of keys that have been pressed and not yet used. A key is the character that a terminal sends for it.

use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

pub const CTRL_C: char = '\x03';
pub const CTRL_D: char = '\x04';
pub const CTRL_U: char = '\x15';
pub const CTRL_Z: char = '\x1a';
pub const BACKSPACE: char = '\x7f';
/// The up arrow is Ctrl-P, as it is to the line editor.
pub const UP: char = '\x10';
/// Stands where bytes that are no text cut the input short.
pub const MALFORMED: char = '\0';
/// Any other key that has no character.
pub const ESCAPE: char = '\x1b';

/// Keys that are no further apart than this have come together.
const TOGETHER: Duration = Duration::from_millis(5);
/// How often a wait looks whether the terminal is still there.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Keys(pub VecDeque<char>);

impl Keys {
    /// Waits until there is a key, and takes in all that came with it. A terminal that has been closed gives Ctrl-D.
    pub fn wait(&mut self) -> io::Result<()> {
        while self.0.is_empty() {
            let mut time = PATIENCE;
            while event::poll(time)? {
                if let Event::Key(key) = event::read()? {
                    self.0.extend(character(key));
                }
                time = TOGETHER;
            }
            if !io::stdin().is_terminal() {
                self.0.push_back(CTRL_D);
            }
        }
        Ok(())
    }

    /// Whether the keys start with a whole query, which is then no reply to an answer.
    pub fn start_with_query(&self) -> bool {
        let text: String = self.0.iter().collect();
        let first = text.lines().next().unwrap_or_default();
        first.len() > 2 && !first.starts_with([';', '.', ' ', CTRL_C]) && hornlet::query_end(&text).is_some()
    }
}

/// The key that a letter is with Ctrl.
pub fn control(letter: char) -> char {
    match letter.to_ascii_lowercase() {
        'h' => BACKSPACE,
        'm' => '\n',
        letter @ 'a'..='z' => char::from(letter as u8 & 0x1f),
        _ => ESCAPE,
    }
}

fn character(key: KeyEvent) -> Option<char> {
    // Windows reports AltGr as Ctrl with Alt.
    let has_ctrl = key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT);
    (key.kind != KeyEventKind::Release).then(|| match key.code {
        KeyCode::Char(letter) if has_ctrl => control(letter),
        KeyCode::Char(character) => character,
        KeyCode::Enter => '\n',
        KeyCode::Tab => '\t',
        KeyCode::Backspace => BACKSPACE,
        KeyCode::Up => UP,
        _ => ESCAPE,
    })
}
