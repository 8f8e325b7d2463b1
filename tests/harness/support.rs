//! What the harnesses share: finding their cases, running the binary, and using every core.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::{env, fs, thread};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub const HORNLET: &str = env!("CARGO_BIN_EXE_hornlet");

/// The binary, with no input.
pub fn hornlet() -> Command {
    let mut command = Command::new(HORNLET);
    command.stdin(Stdio::null());
    command
}

/// The files with an extension in a folder of the project, in order, and in its folders too if `is_deep`.
pub fn files(folder: impl AsRef<Path>, extension: &str, is_deep: bool) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(Path::new(ROOT).join(folder)).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() && is_deep {
            found.extend(files(&path, extension, true));
        } else if path.extension().is_some_and(|it| it == extension) {
            found.push(path);
        }
    }
    found.sort();
    found
}

fn name(path: &Path) -> String {
    path.strip_prefix(ROOT).unwrap_or(path).display().to_string()
}

/// The paths that contain `ONLY`. There may be none only if every harness is being run, and another has some.
fn chosen(paths: &[PathBuf]) -> Vec<&PathBuf> {
    let only = env::var("ONLY").unwrap_or_default();
    let is_chosen = |path: &&PathBuf| name(path).contains(&only);
    let found: Vec<_> = paths.iter().filter(is_chosen).collect();
    if found.is_empty() {
        let runs_all = env::args().skip(1).all(|argument| argument.starts_with('-'));
        let others = [files("tests", "pl", true), files("tests/transcripts", "md", true), manual()].concat();
        assert!(runs_all && others.iter().any(|path| is_chosen(&path)), "ONLY={only} is in the name of no case");
    }
    found
}

/// The README and the pages of the manual.
pub fn manual() -> Vec<PathBuf> {
    [files("", "md", false), files("docs", "md", true)].concat()
}

/// Checks each file, several at once, and fails with all their faults. If `ONLY` is set, a path must contain it.
pub fn check_each(paths: &[PathBuf], check: impl Fn(&Path) -> Result<(), String> + Sync) {
    assert!(!paths.is_empty(), "there are no cases");
    let (waiting, faults) = (Mutex::new(chosen(paths).into_iter()), Mutex::new(Vec::new()));
    let next = || waiting.lock().unwrap().next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(path) = next() {
                    if let Err(fault) = check(path) {
                        faults.lock().unwrap().push(format!("---- {}\n{fault}", name(path)));
                    }
                }
            });
        }
    });
    let faults = faults.into_inner().unwrap();
    assert!(faults.is_empty(), "{} failed:\n{}", faults.len(), faults.join("\n"));
}
