//! A dialect case: `SUBJECT/NAME.pl`, whose `main/0` prints what `NAME.out` records, reading `NAME.in` if there is one.
//! The files that it loads are in folders below its own.
//! The tests and the `compare` example both run cases through here, so that Hornlet and SWI-Prolog are run alike.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

pub struct Case {
    pub program: PathBuf,
}

impl Case {
    pub fn named(name: &str) -> Case {
        Case { program: folder().join(name).with_extension("pl") }
    }

    pub fn all() -> io::Result<Vec<Case>> {
        let list = |folder| fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>();
        let mut programs = Vec::new();
        for path in list(folder())? {
            programs.extend(if path.is_dir() { list(path)? } else { vec![path] });
        }
        programs.retain(|path| path.extension().is_some_and(|it| it == "pl") && !path.ends_with("cases.pl"));
        programs.sort();
        Ok(programs.into_iter().map(|program| Case { program }).collect())
    }

    pub fn name(&self) -> String {
        self.program.strip_prefix(folder()).unwrap_or(&self.program).with_extension("").display().to_string()
    }

    pub fn recording(&self) -> PathBuf {
        self.program.with_extension("out")
    }

    /// Runs `main/0` in the program's own folder.
    pub fn run(&self, mut prolog: Command) -> io::Result<Output> {
        let input = File::open(self.program.with_extension("in")).map_or(Stdio::null(), Stdio::from);
        prolog
            .args(["-q", "-g", "main", "-t", "halt"])
            .arg(self.program.file_name().unwrap_or_default())
            .current_dir(self.program.parent().unwrap_or(Path::new(".")))
            .stdin(input)
            .output()
    }
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/dialect")
}

/// The first line at which two outputs part, after the lines that lead up to it. `None` if they are the same.
pub fn difference(expected: &[u8], actual: &[u8]) -> Option<String> {
    let lines = |text: &[u8]| -> Vec<String> {
        text.split_inclusive(|&byte| byte == b'\n').map(|line| String::from_utf8_lossy(line).into_owned()).collect()
    };
    if expected == actual {
        return None;
    }
    let (expected, actual) = (lines(expected), lines(actual));
    let same = expected.iter().zip(&actual).take_while(|(left, right)| left == right).count();
    let show = |lines: &[String]| lines.get(same).map_or("the end".to_owned(), |line| format!("{line:?}"));
    let before: String = expected[same.saturating_sub(3)..same].iter().map(|line| format!("    {line}")).collect();
    Some(format!("at line {}:\n{before}  expected {}\n  found    {}", same + 1, show(&expected), show(&actual)))
}
