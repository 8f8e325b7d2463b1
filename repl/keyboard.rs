//! Input from a terminal, which the top level and the program share: queries, lines, single keys and Ctrl-C.

use std::io::{self, ErrorKind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use hornlet::{InterruptHandle, Interruption, Terminal, query_end};
use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex, Termios};
use rustyline::error::ReadlineError;

use crate::editor::Editor;
use crate::piped::{has_input, read_input};
use crate::screen::Screen;

pub const CTRL_C: char = '\x03';
const CTRL_D: char = '\x04';
const ESCAPE: char = '\x1b';
pub const PROMPT: &str = "?- ";
pub const CONTINUATION: &str = "|    ";

#[derive(Clone)]
pub struct Keyboard {
    screen: Screen,
    interrupt: InterruptHandle,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    /// Made when the first line is read.
    editor: Option<Editor>,
    /// What has been entered and not yet used, such as the second of two pasted queries.
    unread: String,
    /// Whether Ctrl-C was pressed while the program was reading, when there is nothing to trace.
    is_cancelled: bool,
    /// Whether the query that is being aborted has been reported as stopped.
    is_reported: bool,
}

impl Keyboard {
    pub fn new(screen: Screen, interrupt: InterruptHandle) -> Keyboard {
        Keyboard { screen, interrupt, state: Arc::default() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn edit<T>(&self, action: impl FnOnce(&mut Editor) -> T) -> io::Result<T> {
        let editor = &mut self.state().editor;
        Ok(action(match editor {
            Some(editor) => editor,
            None => editor.insert(Editor::new(&self.screen).map_err(io::Error::other)?),
        }))
    }

    /// The next line with its newline, or nothing after Ctrl-D.
    fn line(&self, prompt: &str, hint: &'static str) -> io::Result<String> {
        let unread = std::mem::take(&mut self.state().unread);
        if !unread.is_empty() {
            return Ok(unread);
        }
        // The editor draws its whole line, so what the program has written there becomes part of the prompt.
        let line = self.screen.pause(|before| {
            if !before.is_empty() {
                let _ = self.screen.out.draw("\r");
            }
            self.edit(|editor| editor.read_line(&format!("{before}{prompt}"), hint))
        });
        self.screen.line_ended();
        match line? {
            Ok(line) => Ok(line + "\n"),
            Err(ReadlineError::Eof) => Ok(String::new()),
            Err(ReadlineError::Interrupted) => Err(ErrorKind::Interrupted.into()),
            Err(error) => Err(io::Error::other(error)),
        }
    }

    /// Reads lines up to a full stop, offering `predicates` for completion. After Ctrl-D there is no query.
    pub fn read_query(&self, prompt: &str, predicates: Vec<String>) -> io::Result<Option<String>> {
        self.edit(|editor| editor.set_predicates(predicates))?;
        let mut text = String::new();
        loop {
            let line = match text.trim() {
                "" => self.line(prompt, ""),
                _ => self.line(CONTINUATION, "end the query with a full stop, or cancel it with Ctrl-C"),
            };
            match line {
                Ok(line) if line.is_empty() || line.starts_with(CTRL_D) => return Ok(None),
                Ok(line) => text += &line,
                Err(error) if error.kind() == ErrorKind::Interrupted => text.clear(),
                Err(error) => return Err(error),
            }
            if text.lines().all(|line| line.trim_start().starts_with('%')) {
                text.clear();
            }
            if let Some(end) = query_end(&text) {
                let rest = text.split_off(end);
                let rest = rest.trim_start();
                let rest = if rest.starts_with('%') { rest.split_once('\n').unwrap_or_default().1 } else { rest };
                rest.trim_start().clone_into(&mut self.state().unread);
                self.edit(|editor| editor.remember(text.trim()))?;
                return Ok(Some(text));
            }
        }
    }

    /// Shows something, and then reads one key. After Ctrl-D there is none.
    pub fn key_after(&self, show: impl FnOnce()) -> io::Result<Option<char>> {
        let _mode = KeyMode::enter()?;
        show();
        let key = self.screen.pause(|_| read_character())?;
        // An arrow or a function key is one key, though it sends several characters.
        while key == Some(ESCAPE) && has_input(Duration::from_millis(10)) && read_character()?.is_some() {}
        Ok(key.filter(|&key| key != CTRL_D).map(|key| if key == '\r' { '\n' } else { key }))
    }

    /// After Ctrl-C the prompt is back at once, but the query is dropped only when the reply there is not `t`.
    pub fn offer_tracer(&self) -> Interruption {
        if std::mem::take(&mut self.state().is_cancelled) {
            return Interruption::Abort;
        }
        self.state().unread.clear();
        self.screen.erase_echo();
        self.screen.note("Stopped. Ask another query, or enter t to trace this one from where it was.");
        let reply = match self.line(PROMPT, "") {
            Ok(line) if line.trim() == "t" => return Interruption::Trace,
            Ok(line) if line.is_empty() => CTRL_D.to_string(),
            reply => reply.unwrap_or_default(),
        };
        let mut state = self.state();
        (state.unread, state.is_reported) = (reply, true);
        Interruption::Abort
    }

    /// Whether the user has been told that the latest query was stopped.
    pub fn has_reported_abort(&self) -> bool {
        std::mem::take(&mut self.state().is_reported)
    }

    /// Turns a Ctrl-C that the program has read into an interrupt.
    fn cancel<T>(&self) -> io::Result<T> {
        self.state().is_cancelled = true;
        self.interrupt.interrupt();
        Err(ErrorKind::Interrupted.into())
    }
}

impl Terminal for Keyboard {
    fn read_line(&mut self, prompt: &str) -> io::Result<String> {
        match self.line(prompt, "") {
            Err(error) if error.kind() == ErrorKind::Interrupted => self.cancel(),
            line => line,
        }
    }

    fn read_key(&mut self) -> io::Result<Option<char>> {
        match self.key_after(|| ())? {
            Some(CTRL_C) => self.cancel(),
            key => Ok(key),
        }
    }

    fn size(&self) -> Option<(usize, usize)> {
        let size = termios::tcgetwinsize(io::stdin()).ok().filter(|size| size.ws_col > 0)?;
        Some((size.ws_row.into(), size.ws_col.into()))
    }
}

fn read_character() -> io::Result<Option<char>> {
    let mut bytes = [0; 4];
    for length in 1..=bytes.len() {
        if read_input(&mut bytes[length - 1..length])? == 0 {
            return Ok(None);
        }
        match str::from_utf8(&bytes[..length]) {
            Ok(text) => return Ok(text.chars().next()),
            Err(error) if error.error_len().is_some() => break,
            Err(_) => {}
        }
    }
    Ok(Some(char::REPLACEMENT_CHARACTER))
}

/// The terminal's settings, which are put back when this is dropped.
pub struct KeyMode(Termios);

impl KeyMode {
    pub fn save() -> io::Result<KeyMode> {
        Ok(KeyMode(termios::tcgetattr(io::stdin())?))
    }

    /// Has keys arrive one at a time and unseen, Ctrl-C among them.
    fn enter() -> io::Result<KeyMode> {
        let saved = KeyMode::save()?;
        let mut settings = saved.0.clone();
        settings.local_modes -= LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG;
        (settings.special_codes[SpecialCodeIndex::VMIN], settings.special_codes[SpecialCodeIndex::VTIME]) = (1, 0);
        termios::tcsetattr(io::stdin(), OptionalActions::Now, &settings)?;
        Ok(saved)
    }
}

impl Drop for KeyMode {
    fn drop(&mut self) {
        let _ = termios::tcsetattr(io::stdin(), OptionalActions::Now, &self.0);
    }
}
