//! Compares Hornlet with SWI-Prolog, which must be installed as `swipl`.
//!
//! ```text
//! cargo run --example compare                           every case in tests/dialect
//! cargo run --example compare -- terms/text ~/mine.pl   a case by name, and any file that defines main/0
//! cargo run --example compare -- --record terms/text    also saves SWI-Prolog's output, for the tests to expect
//! ```

#[path = "../tests/harness/dialect/case.rs"]
mod case;

use std::process::{Command, ExitCode};
use std::{fs, io, path};

use case::{Case, difference};
use clap::Parser;

/// Runs main/0 of each program in SWI-Prolog and in Hornlet, and shows where their output differs.
#[derive(Parser)]
struct Arguments {
    /// Save SWI-Prolog's output as NAME.out beside each program
    #[arg(long)]
    record: bool,
    /// Prolog files, or the names of cases in tests/dialect; all of those by default
    programs: Vec<String>,
}

fn main() -> ExitCode {
    match compare_all(&Arguments::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("compare: {error}");
            ExitCode::from(2)
        }
    }
}

fn compare_all(arguments: &Arguments) -> io::Result<bool> {
    let cases = match arguments.programs.as_slice() {
        [] => Case::all()?,
        programs => programs.iter().map(|program| find(program)).collect::<io::Result<_>>()?,
    };
    let mut alike = 0;
    for case in &cases {
        alike += usize::from(compare(case, arguments.record)?);
    }
    println!("{alike} of {} programs print the same in both", cases.len());
    Ok(alike == cases.len())
}

fn find(program: &str) -> io::Result<Case> {
    [Case { program: path::absolute(program)? }, Case::named(program)]
        .into_iter()
        .find(|case| case.program.is_file())
        .ok_or_else(|| io::Error::other(format!("{program} is neither a file nor a case in tests/dialect")))
}

fn compare(case: &Case, record: bool) -> io::Result<bool> {
    let reference = case.run(swipl()).map_err(|error| io::Error::other(format!("cannot run swipl: {error}")))?.stdout;
    if record {
        fs::write(case.recording(), &reference)?;
    }
    let stale = fs::read(case.recording()).ok().and_then(|recorded| difference(&reference, &recorded));
    if let Some(difference) = &stale {
        println!("{}: the recording differs from this SWI-Prolog {difference}\n", case.name());
    }
    let output = case.run(hornlet())?;
    let wrong = difference(&reference, &output.stdout);
    if let Some(difference) = &wrong {
        println!("{}: Hornlet differs {difference}\n{}", case.name(), String::from_utf8_lossy(&output.stderr));
    }
    Ok(stale.is_none() && wrong.is_none())
}

/// SWI-Prolog without the user's own settings, in UTF-8, and without the prompt that it shows even to piped input.
fn swipl() -> Command {
    let mut swipl = Command::new("swipl");
    swipl.args(["-f", "none", "-g", "prompt(_, '')"]).env("LC_ALL", "C.UTF-8");
    swipl
}

/// Going through Cargo makes sure that the binary is up to date.
fn hornlet() -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--manifest-path", concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml"), "--"]);
    cargo
}
