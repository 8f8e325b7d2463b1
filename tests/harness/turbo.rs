//! Each program in tests/turbo prints its `.out` when it is given its `.in`, and so does what `--translate` makes of it.
//!
//! With `SWIPL=swipl` the translations are run in that too.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::support::{HORNLET, check_each, files};

#[test]
fn turbo_programs_and_their_translations_print_what_is_recorded() {
    check_each(&files("tests/turbo", "pro", false), |program| {
        let (folder, expected) =
            (tempfile::tempdir().unwrap(), fs::read_to_string(program.with_extension("out")).unwrap());
        let translation = folder.path().join("translated.pl");
        fs::write(&translation, run(HORNLET, &["--translate"], program, program)?).unwrap();
        run(HORNLET, &["--check"], program, program)?;
        let other = env::var("SWIPL").ok();
        let runs = [(HORNLET, program), (HORNLET, &translation)];
        for (prolog, file) in runs.into_iter().chain(other.as_deref().map(|other| (other, &*translation))) {
            let output = run(prolog, &["-t", "halt"], file, program)?;
            if output != expected {
                return Err(format!("{prolog} {} printed\n{output}\nand not\n{expected}", file.display()));
            }
        }
        Ok(())
    });
}

/// The output of a run in an empty folder, with the input of a program. There must be no messages.
fn run(prolog: &str, options: &[&str], file: &Path, program: &Path) -> Result<String, String> {
    let (folder, input) = (tempfile::tempdir().unwrap(), fs::File::open(program.with_extension("in")));
    let arguments = ["-q"].iter().chain(options).map(OsStr::new).chain([file.as_os_str()]);
    let mut command = Command::new(prolog);
    let output =
        command.args(arguments).current_dir(&folder).stdin(input.map_or(Stdio::null(), Stdio::from)).output().unwrap();
    match output.status.success() && output.stderr.is_empty() {
        true => Ok(String::from_utf8_lossy(&output.stdout).into()),
        false => Err(format!("{prolog} {options:?}: {}\n{}", output.status, String::from_utf8_lossy(&output.stderr))),
    }
}
