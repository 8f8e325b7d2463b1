//! Programs that push the engine hard print the right answer, within a cap on the memory of the whole process.
//!
//! Each file in tests/stress defines `main/0`, and has the lines `% Answer: TEXT` and `% Memory: N MB`, and may have
//! `% Options: ...` for the command. This is a test binary of its own because Linux starts a child's peak memory at its parent's, which other tests would raise.

mod support;

use std::fs::{self, File};

use wait4::Wait4;

use crate::support::{check_each, files, hornlet};

#[test]
fn programs_give_their_answers_within_their_memory() {
    check_each(&files("tests/stress", "pl", false), |path| {
        let text = fs::read_to_string(path).unwrap();
        let field = |name| text.lines().find_map(|line| line.strip_prefix(name)).ok_or(format!("no `{name}` line"));
        let (answer, cap) = (field("% Answer: ")?, field("% Memory: ")?.trim_end_matches(" MB").parse().unwrap());

        let folder = tempfile::tempdir().unwrap();
        let [out, err] = ["stdout", "stderr"].map(|name| folder.path().join(name));
        let mut command = hornlet();
        command.current_dir(&folder).stdout(File::create(&out).unwrap()).stderr(File::create(&err).unwrap());
        command.args(field("% Options: ").unwrap_or_default().split_whitespace());
        let usage = command.args(["--timeout", "300", "-g", "main", "-t", "halt"]).arg(path).spawn().unwrap().wait4();
        let (usage, printed) = (usage.unwrap(), fs::read_to_string(out).unwrap());
        match usage.rusage.maxrss >> 20 {
            _ if !usage.status.success() => {
                Err(format!("{}\n{:.2000}", usage.status, fs::read_to_string(err).unwrap()))
            }
            _ if printed != format!("{answer}\n") => Err(format!("expected {answer}, found {printed:.200}")),
            peak if peak > cap => Err(format!("took {peak} MB, and may take {cap} MB")),
            _ => Ok(()),
        }
    });
}
