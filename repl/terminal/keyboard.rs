//! The owner of the keyboard, which the top level and the program share: queries, lines, single keys and Ctrl-C.

use std::io::{self, ErrorKind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hornlet::toplevel::{CONTINUATION, PROMPT};
use hornlet::{InterruptHandle, Interruption, Terminal, query_end};
use rustyline::error::ReadlineError;
use unicode_width::UnicodeWidthChar;

use super::editor::{self, Editor};
use super::keys::{BACKSPACE, CTRL_C, CTRL_D, CTRL_U, CTRL_Z, Keys, MALFORMED, UP};
use super::mode;
use super::screen::{self, Screen};

#[derive(Clone)]
pub struct Keyboard {
    screen: Screen,
    interrupt: InterruptHandle,
    /// Whether Ctrl-C stops a query, and not the process.
    catches_ctrl_c: bool,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    /// Made at the first read. Until then the terminal is left alone.
    editor: Option<Editor>,
    echoes: bool,
    /// What has been typed ahead, and is not on the screen yet.
    keys: Keys,
    /// What has been entered and shown, and not yet used, such as the second of two pasted queries.
    unread: String,
    /// Whether Ctrl-C was pressed while the program was reading, when there is nothing to trace.
    is_cancelled: bool,
    /// Whether the query that is being aborted has been reported as stopped.
    is_reported: bool,
}

impl State {
    fn editor(&mut self) -> &mut Editor {
        self.editor.as_mut().expect("`take_over` has made it")
    }

    fn drop_input(&mut self) {
        self.keys.0.clear();
        self.unread.clear();
    }

    /// Takes the first line of what is unread.
    fn unread_line(&mut self) -> String {
        let end = self.unread.find('\n').map_or(self.unread.len(), |newline| newline + 1);
        self.unread.drain(..end).collect()
    }
}

impl Keyboard {
    pub fn new(screen: Screen, interrupt: InterruptHandle, catches_ctrl_c: bool) -> Keyboard {
        Keyboard { screen, interrupt, catches_ctrl_c, state: Arc::default() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The state, ready to be read with.
    fn take_over(&self) -> io::Result<MutexGuard<'_, State>> {
        let mut state = self.state();
        if state.editor.is_none() {
            mode::guard_against_signals(self.catches_ctrl_c)?;
            state.echoes = mode::echoes();
            state.editor = Some(Editor::new(&self.screen).map_err(io::Error::other)?);
        }
        Ok(state)
    }

    /// The next line with its newline, or nothing after Ctrl-D.
    fn line(&self, prompt: &str, hint: &'static str) -> io::Result<String> {
        let mut state = self.take_over()?;
        while state.unread.is_empty() {
            let entered = self.screen.pause(|before| self.enter(&mut state, before, prompt, hint));
            self.screen.line_ended();
            mode::for_running()?;
            match entered {
                Ok(text) => state.unread = text + "\n",
                Err(ReadlineError::Eof) => return Ok(String::new()),
                Err(ReadlineError::Interrupted) => return Err(ErrorKind::Interrupted.into()),
                Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => self.refuse_bytes(),
                #[cfg(windows)]
                Err(ReadlineError::Decode(_)) => self.refuse_bytes(),
                Err(error) => return Err(io::Error::other(error)),
            }
        }
        Ok(state.unread_line())
    }

    fn refuse_bytes(&self) {
        self.screen.note("That input was not UTF-8 text, so it is dropped. Check the terminal's encoding.");
    }

    /// Takes a line from the keys that were typed ahead, and has the editor finish it if they do not.
    fn enter(&self, state: &mut State, before: &str, prompt: &str, hint: &'static str) -> rustyline::Result<String> {
        let (mut line, mut age, is_editable) = (String::new(), 0, editor::is_usable());
        let is_typed = |key: &char| matches!(*key, '\n' | CTRL_C | CTRL_D | MALFORMED);
        let is_shown = !is_editable || state.keys.0.iter().any(is_typed);
        let show = |text: &str| _ = is_shown.then(|| self.screen.beside_keyboard().draw(text));
        let echoes = state.echoes || is_editable;
        let echo = |text: &str| _ = echoes.then(|| show(text));
        let erase = |line: &mut String| echo(&"\x08 \x08".repeat(line.pop().and_then(|it| it.width()).unwrap_or(0)));
        if !is_editable {
            mode::for_keys()?;
        }
        show(prompt);
        loop {
            if !is_editable {
                state.keys.wait()?;
            }
            let Some(key) = state.keys.0.pop_front() else { break };
            match key {
                '\n' => {
                    echo("\n");
                    return Ok(line);
                }
                CTRL_C | CTRL_D | CTRL_Z if key == CTRL_C || line.is_empty() && ends_input(key) => {
                    show("\n");
                    return Err(if key == CTRL_C { ReadlineError::Interrupted } else { ReadlineError::Eof });
                }
                CTRL_Z if !ends_input(key) => {
                    mode::suspend()?;
                    show(&format!("{prompt}{line}"));
                }
                MALFORMED => {
                    show("\n");
                    return Err(ErrorKind::InvalidData.into());
                }
                BACKSPACE => erase(&mut line),
                CTRL_U | UP => {
                    (0..line.chars().count()).for_each(|_| erase(&mut line));
                    if key == UP {
                        age += 1;
                        line = state.editor().earlier(age);
                        echo(&line);
                    }
                }
                _ if key.is_control() && key != '\t' => {}
                _ => {
                    line.push(key);
                    echo(key.encode_utf8(&mut [0; 4]));
                }
            }
        }
        // The editor draws its whole line, so what the program has written there becomes part of the prompt.
        if !before.is_empty() {
            let _ = self.screen.out.draw("\r");
        }
        mode::for_running()?;
        let (entered, after) = mode::lend(|| state.editor().read_line(&format!("{before}{prompt}"), &line, hint));
        state.keys.0.extend(after);
        entered
    }

    /// Reads lines up to a full stop, offering `predicates` for completion. After Ctrl-D there is no query.
    pub fn read_query(&self, prompt: &str, predicates: Vec<String>) -> io::Result<Option<String>> {
        self.take_over()?.editor().set_predicates(predicates);
        let mut text = String::new();
        loop {
            let line = match text.trim() {
                "" => self.line(prompt, ""),
                _ => self.line(CONTINUATION, "end the query with a full stop, or cancel it with Ctrl-C"),
            };
            match line {
                Ok(line) if line.is_empty() || line.starts_with(CTRL_D) => return Ok(None),
                // These were meant for answers that never came, and no query starts with one.
                Ok(line) if text.is_empty() => text += line.trim_start_matches([';', ' ']),
                Ok(line) => text += &line,
                Err(error) if error.kind() == ErrorKind::Interrupted => text.clear(),
                Err(error) => return Err(error),
            }
            if text.lines().all(is_remark) {
                text.clear();
            }
            if let Some(end) = query_end(&text) {
                let (rest, mut state) = (text.split_off(end), self.state());
                if !is_remark(&rest) {
                    state.unread.insert_str(0, rest.trim_start());
                }
                state.editor().remember(text.trim());
                return Ok(Some(text));
            }
        }
    }

    /// Shows an answer, and reads the key that replies to it. A query that was typed ahead is left for the prompt.
    pub fn reply_to(&self, show: impl FnOnce()) -> io::Result<Option<char>> {
        let pasted = {
            let mut state = self.state();
            let pasted = state.unread.starts_with(';').then(|| state.unread.remove(0));
            if pasted.is_some() && state.unread.starts_with('\n') {
                state.unread.remove(0);
            }
            pasted
        };
        if pasted.is_some() {
            show();
            return Ok(pasted);
        }
        self.key(show, Keys::start_with_query)
    }

    /// Reads one key, unless the keys that there are should be left alone. After Ctrl-D there is none.
    fn key(&self, show: impl FnOnce(), are_kept: impl Fn(&Keys) -> bool) -> io::Result<Option<char>> {
        let keys = &mut self.take_over()?.keys;
        mode::for_keys()?;
        show();
        let key = self.screen.pause(|before| {
            loop {
                keys.wait()?;
                let key = if are_kept(keys) { None } else { keys.0.pop_front() };
                if key != Some(CTRL_Z) || ends_input(CTRL_Z) {
                    return io::Result::Ok(key.filter(|&key| !ends_input(key)));
                }
                mode::suspend()?;
                self.screen.line_ended();
                let _ = self.screen.beside_keyboard().draw(before);
            }
        });
        mode::for_running().and(key)
    }

    /// After Ctrl-C the prompt is back at once, but the query is dropped only when the reply there is not `t`.
    pub fn offer_tracer(&self, say_where: impl FnOnce()) -> Interruption {
        if std::mem::take(&mut self.state().is_cancelled) {
            return Interruption::Abort;
        }
        self.state().drop_input();
        self.screen.erase_echo();
        say_where();
        self.screen.note("Stopped. Ask another query, or enter t to trace this one from where it was.");
        let reply = match self.line(PROMPT, "") {
            Ok(line) if line.trim() == "t" => return Interruption::Trace,
            Ok(line) if line.is_empty() => CTRL_D.to_string(),
            reply => reply.unwrap_or_default(),
        };
        let mut state = self.state();
        state.unread.insert_str(0, &reply);
        state.is_reported = true;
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

/// Whether a line is blank, or only a comment.
fn is_remark(line: &str) -> bool {
    line.trim_start().chars().next().is_none_or(|first| first == '%')
}

fn ends_input(key: char) -> bool {
    key == CTRL_D || cfg!(windows) && key == CTRL_Z
}

impl Terminal for Keyboard {
    fn read_line(&mut self, prompt: &str) -> io::Result<String> {
        match self.line(prompt, "") {
            Err(error) if error.kind() == ErrorKind::Interrupted => self.cancel(),
            line => line,
        }
    }

    fn read_key(&mut self) -> io::Result<Option<char>> {
        match self.key(|| (), |_| false)? {
            Some(CTRL_C) => self.cancel(),
            key => Ok(key),
        }
    }

    fn size(&self) -> Option<(usize, usize)> {
        screen::size()
    }
}
