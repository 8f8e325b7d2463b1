//! Opening the user's own editor, for edit/0,1.

use std::env;
use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::{Command, Stdio};

use super::mode;

/// Opens a file at a line, and waits until the editor is closed.
pub fn open(file: &Path, line: usize) -> io::Result<()> {
    let words = command()?;
    let Some((program, options)) = words.split_first() else { return Err(io::Error::other("the editor has no name")) };
    // Piped input holds queries, which are not the editor's to read.
    let input = if io::stdin().is_terminal() { Stdio::inherit() } else { Stdio::null() };
    mode::release();
    match Command::new(program).args(options).args(place(program, file, line)).stdin(input).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(io::Error::other(format!("the editor `{program}` ended with {status}"))),
        Err(error) => Err(io::Error::other(format!("the editor `{program}` cannot be started: {error}"))),
    }
}

/// The editor's name and options.
fn command() -> io::Result<Vec<String>> {
    let named =
        ["VISUAL", "EDITOR"].into_iter().filter_map(|name| env::var(name).ok()).find(|it| !it.trim().is_empty());
    match named {
        Some(path) if Path::new(&path).is_file() => Ok(vec![path]),
        Some(text) => shell_words::split(&text.replace(std::path::MAIN_SEPARATOR, "/"))
            .map_err(|error| io::Error::other(format!("the editor `{text}` has a {error}"))),
        None if cfg!(windows) => Ok(vec!["notepad".into()]),
        None => Err(io::Error::other("no editor is named in the environment variable VISUAL or EDITOR")),
    }
}

/// The arguments that take an editor to a line of a file.
fn place(program: &str, file: &Path, line: usize) -> Vec<OsString> {
    let mut with_line = OsString::from(file);
    with_line.push(format!(":{line}"));
    match &*Path::new(program).file_stem().unwrap_or_default().to_string_lossy().to_lowercase() {
        "code" | "codium" => vec!["--wait".into(), "--goto".into(), with_line],
        "subl" | "zed" => vec!["--wait".into(), with_line],
        "notepad++" => vec![format!("-n{line}").into(), file.into()],
        "notepad" | "open" => vec![file.into()],
        _ => vec![format!("+{line}").into(), file.into()],
    }
}
