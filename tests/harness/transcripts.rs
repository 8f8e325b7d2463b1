//! The transcripts in tests/transcripts, README.md and docs/ are what the binary prints.
//!
//! Each page runs in an empty folder, block after block, with standard error merged into standard output.
//!
//! - In a `console` block, `$ ` starts a command for `sh`. Its output follows, and `[exit N]` unless the status is 0.
//! - A `prolog-session ARGS` block is one top level. `?- ` starts a query and `|    ` continues it, `|: ` comes before
//!   a line typed to the program, and a line that ends in ` ;` asks for the next answer.
//! - A block in any language with `file=NAME` on its fence is written to that file.
//!
//! In expected output `[..]` is any text in a line, and the line `...` is any lines. Times and the numbers of variables
//! always match. `$ROOT` is the project's folder. With `RECORD=1`, blocks that differ are rewritten.

use std::io::{Read, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use regex::Regex;

use crate::support::{HORNLET, ROOT, check_each, files, manual};

/// How long a command may run before it is taken to hang.
const PATIENCE: Duration = Duration::from_secs(120);

#[test]
fn transcripts_are_true() {
    check_each(&[files("tests/transcripts", "md", true), manual()].concat(), check_page);
}

fn check_page(path: &Path) -> Result<(), String> {
    let (page, folder) = (fs::read_to_string(path).unwrap(), tempfile::tempdir().unwrap());
    let (mut lines, mut recorded, mut faults) = (page.lines().zip(1..), String::new(), String::new());
    while let Some((line, number)) = lines.next() {
        recorded += &format!("{line}\n");
        let Some(info) = line.strip_prefix("```") else { continue };
        let block: Vec<&str> = lines.by_ref().map(|(line, _)| line).take_while(|&line| line != "```").collect();
        let mut text = joined(&block);
        if let Some(name) = info.split(' ').find_map(|word| word.strip_prefix("file=")) {
            let file = folder.path().join(name);
            fs::create_dir_all(file.parent().unwrap()).and_then(|()| fs::write(&file, &text)).unwrap();
        } else if let Some(parts) = replay(info, &block, folder.path()) {
            text.clear();
            for (expected, actual) in parts {
                let is_true = matches(&expected, &actual);
                if !is_true {
                    faults += &format!("line {number}: expected\n{expected}but found\n{actual}\n");
                }
                text += if is_true { &expected } else { &actual };
            }
        }
        recorded += &format!("{text}```\n");
    }
    match faults.is_empty() {
        true => Ok(()),
        false if env::var_os("RECORD").is_some() => fs::write(path, recorded).map_err(|error| error.to_string()),
        false => Err(faults),
    }
}

fn joined(lines: &[&str]) -> String {
    lines.iter().flat_map(|line| [line, "\n"]).collect()
}

/// Runs a block if it is a transcript, and gives each part of it as it is written and as it came out.
fn replay(info: &str, block: &[&str], folder: &Path) -> Option<Vec<(String, String)>> {
    if let Some(arguments) = info.strip_prefix("prolog-session") {
        let output = run(&format!("exec hornlet -q --echo {arguments}"), &keystrokes(block), folder);
        return Some(vec![(joined(block), format!("{}\n", output.trim_end()))]);
    }
    let commands = (info == "console").then(|| block.chunk_by(|_, next| !next.starts_with("$ ")))?;
    let replay_command = |lines: &[&str]| {
        let length = lines.iter().position(|line| !line.ends_with('\\')).map_or(lines.len(), |last| last + 1);
        let command = joined(&lines[..length]);
        let output =
            run(command.strip_prefix("$ ").unwrap_or("echo A console block starts with a command"), "", folder);
        (joined(lines), command + &output)
    };
    Some(commands.map(replay_command).collect())
}

/// What the user of a session types.
fn keystrokes(block: &[&str]) -> String {
    let (mut typed, mut in_query) = (String::new(), false);
    for line in block {
        let query = line.strip_prefix("?- ").or(line.strip_prefix("|    ").filter(|_| in_query));
        in_query = query.is_some();
        let reply = line.find("|: ").map(|prompt| &line[prompt..]);
        if let Some(keys) = query.or(reply).or(line.ends_with(" ;").then_some(";")) {
            typed += &format!("{keys}\n");
        }
    }
    typed
}

fn run(script: &str, input: &str, folder: &Path) -> String {
    let [mut keys, mut screen] = [(); 2].map(|()| tempfile::tempfile().unwrap());
    keys.write_all(input.as_bytes()).and_then(|()| keys.rewind()).unwrap();
    let path = format!("{}:{}", Path::new(HORNLET).parent().unwrap().display(), env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-c", script]).current_dir(folder).env("PATH", path).env("ROOT", ROOT).stdin(Stdio::from(keys));
    let mut child = shell.stdout(screen.try_clone().unwrap()).stderr(screen.try_clone().unwrap()).spawn().unwrap();
    let start = Instant::now();
    while child.try_wait().unwrap().is_none() && start.elapsed() < PATIENCE {
        thread::sleep(Duration::from_millis(1) + start.elapsed() / 10);
    }
    let status = child.kill().and_then(|()| child.wait()).unwrap();
    let mut bytes = Vec::new();
    screen.rewind().and_then(|()| screen.take(1 << 20).read_to_end(&mut bytes)).unwrap();
    let output = joined(&String::from_utf8_lossy(&bytes).lines().collect::<Vec<_>>());
    match status.code() {
        Some(0) => output,
        Some(code) => format!("{output}[exit {code}]\n"),
        None => format!("{output}[{status}]\n"),
    }
}

fn matches(expected: &str, actual: &str) -> bool {
    static CHANGING: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[0-9.]+ CPU in [0-9.]+ seconds \([^)]*\)|(?-u:\b)_G?[0-9]+(?-u:\b)").unwrap());
    let steady = |text: &str| -> Vec<String> {
        text.trim_end().lines().map(|line| CHANGING.replace_all(line.trim_end(), "_").into_owned() + "\n").collect()
    };
    let pattern = |line: &String| match line.as_str() {
        "...\n" => "(?:.*\n)*".into(),
        _ => regex::escape(line).replace(&regex::escape("[..]"), ".*"),
    };
    let (patterns, actual) = (steady(expected).iter().map(pattern).collect::<String>(), steady(actual).concat());
    Regex::new(&format!("^{patterns}$")).unwrap().is_match(&actual)
}

#[test]
fn wildcards_match_no_more_than_they_say() {
    assert!(matches("a[..]z\n...\nX = _12\n", "abcz\none\ntwo\nX = _7\n"));
    assert!(!matches("a[..]z\n", "abc\nz\n"));
    assert!(!matches("a\n...\nz\n", "a\nz\nmore\n"));
    assert!(!matches("a\n", "a\nb\n"));
    assert!(!matches("% 1 inferences, 0.1 CPU in 0.1 seconds (9)\n", "% 2 inferences, 0.1 CPU in 0.1 seconds (9)\n"));
}
