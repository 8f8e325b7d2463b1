//! The line editor: history, completion and matching brackets.

use std::borrow::Cow;
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs};

use hornlet::PROGRAMS;
use rustyline::completion::{Completer, Pair};
use rustyline::config::{Behavior, ColorMode};
use rustyline::highlight::{CmdKind, Highlighter, MatchingBracketHighlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::history::FileHistory;
use rustyline::validate::Validator;
use rustyline::{CompletionType, Config, Context, Helper};

#[cfg(unix)]
use super::handback::Handback;
use super::screen::{DIM, Screen};

const HISTORY_SIZE: usize = 1000;

/// Whether lines can be edited. On these terminals rustyline would read behind the back of the keyboard's owner.
pub fn is_usable() -> bool {
    !env::var("TERM").is_ok_and(|name| ["dumb", "cons25", "emacs"].contains(&&*name.to_lowercase()))
}

pub struct Editor {
    inner: rustyline::Editor<Assistant, FileHistory>,
    history: Option<PathBuf>,
}

impl Editor {
    pub fn new(screen: &Screen) -> rustyline::Result<Editor> {
        // crossterm starts first, or it would keep the editor from hearing that the window has been resized.
        crossterm::event::poll(Duration::ZERO)?;
        let config = Config::builder()
            .max_history_size(HISTORY_SIZE)?
            .completion_type(CompletionType::List)
            .behavior(if screen.out.is_terminal { Behavior::Stdio } else { Behavior::PreferTerm })
            .color_mode(if screen.out.has_colour { ColorMode::Enabled } else { ColorMode::Disabled });
        let mut inner = rustyline::Editor::with_config(config.build())?;
        let assistant = Assistant::default();
        #[cfg(unix)]
        inner.bind_sequence(
            rustyline::Event::Any,
            rustyline::EventHandler::Conditional(Box::new(assistant.handback.clone())),
        );
        inner.set_helper(Some(assistant));
        let history = env::var_os("HORNLET_HISTORY").map(PathBuf::from);
        let history = history.or_else(|| Some(env::home_dir()?.join(".hornlet_history")));
        // There is no history the first time, and the top level works as well without one.
        let _ = history.as_ref().map(|path| inner.load_history(path));
        Ok(Editor { inner, history })
    }

    /// Reads the rest of a line, and also gives the keys that came after it. The hint is shown while it is empty.
    pub fn read_line(
        &mut self,
        prompt: &str,
        start: &str,
        hint: &'static str,
    ) -> (rustyline::Result<String>, Vec<char>) {
        self.inner.helper_mut().into_iter().for_each(|assistant| assistant.hint = hint);
        let line = self.inner.readline_with_initial(prompt, (start, ""));
        #[cfg(unix)]
        if let Some((Some(entered), mut after)) = self.inner.helper().map(|assistant| assistant.handback.take()) {
            if matches!(&line, Err(rustyline::error::ReadlineError::Io(_))) {
                after.push(super::keys::MALFORMED);
            }
            return (Ok(entered), after);
        }
        (line, Vec::new())
    }

    /// The query that was entered so many queries ago.
    pub fn earlier(&self, age: usize) -> String {
        self.inner.history().iter().rev().take(age).last().cloned().unwrap_or_default()
    }

    pub fn remember(&mut self, query: &str) {
        let _ = self.inner.add_history_entry(query);
        let _ = self.history.as_ref().map(|path| self.inner.append_history(path));
    }

    pub fn set_predicates(&mut self, names: Vec<String>) {
        if let Some(assistant) = self.inner.helper_mut() {
            assistant.predicates = names;
        }
    }
}

#[derive(Default)]
struct Assistant {
    predicates: Vec<String>,
    hint: &'static str,
    brackets: MatchingBracketHighlighter,
    #[cfg(unix)]
    handback: Handback,
}

impl Assistant {
    /// Whether Enter has been pressed, so that the line is being drawn for the last time.
    fn is_entered(&self) -> bool {
        #[cfg(unix)]
        return self.handback.is_entered();
        #[cfg(windows)]
        false
    }
}

impl Helper for Assistant {}

impl Validator for Assistant {}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        let (typed, mut names) = completions(&line[..cursor], &self.predicates);
        names.retain(|name| name.starts_with(typed));
        names.sort();
        names.dedup();
        let pairs = names.into_iter().map(|name| Pair { display: name.clone(), replacement: name });
        Ok((cursor - typed.len(), pairs.collect()))
    }
}

/// The start of a name that ends the text, and the names of that kind.
fn completions<'t>(text: &'t str, predicates: &[String]) -> (&'t str, Vec<String>) {
    if text.matches('\'').count() % 2 == 1 {
        let path = text.rsplit('\'').next().unwrap_or_default();
        let (folder, name) = path.split_at(path.rfind(std::path::is_separator).map_or(0, |slash| slash + 1));
        return (name, files_in(folder));
    }
    let before = text.trim_end_matches(|character: char| character.is_alphanumeric() || character == '_');
    let opening = before.trim_start().trim_start_matches("?-").trim_start();
    let loads = ["consult(", "consult([", "ensure_loaded(", "use_module("].iter().any(|it| before.ends_with(it));
    if !(loads || opening.starts_with('[') && !opening.contains(']')) {
        return (&text[before.len()..], predicates.to_vec());
    }
    let files = files_in("").into_iter().chain(PROGRAMS.iter().map(|(file, _)| file.to_string()));
    let stems = files.filter_map(|file| Some(file.strip_suffix(".pro").or(file.strip_suffix(".pl"))?.to_owned()));
    (&text[before.len()..], stems.collect())
}

/// The names in a folder, with a slash after those of folders.
fn files_in(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(if folder.is_empty() { "." } else { folder }).into_iter().flatten().flatten();
    let name = |entry: fs::DirEntry| {
        Some(entry.file_name().into_string().ok()? + if entry.path().is_dir() { "/" } else { "" })
    };
    entries.filter_map(name).filter(|name| !name.starts_with('.')).collect()
}

/// A hint that the right arrow does not turn into input.
struct Advice(&'static str);

impl Hint for Advice {
    fn display(&self) -> &str {
        self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Assistant {
    type Hint = Advice;

    fn hint(&self, line: &str, _: usize, _: &Context) -> Option<Advice> {
        (line.is_empty() && !self.hint.is_empty() && !self.is_entered()).then_some(Advice(self.hint))
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, cursor: usize) -> Cow<'l, str> {
        if self.is_entered() { line.into() } else { self.brackets.highlight(line, cursor) }
    }

    fn highlight_char(&self, line: &str, cursor: usize, kind: CmdKind) -> bool {
        self.brackets.highlight_char(line, cursor, kind) || self.is_entered()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        format!("\x1b[{DIM}m{hint}\x1b[0m").into()
    }
}
