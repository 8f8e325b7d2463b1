//! The plunit files in tests/prolog pass as they are, with the collector forced, and in debug mode.

use crate::support::{check_each, files, hornlet};

fn run_all(options: &[&str]) {
    check_each(&files("tests/prolog", "pl", false), |path| {
        let folder = tempfile::tempdir().unwrap();
        let mut command = hornlet();
        command.current_dir(&folder).args(["-q", "--test", "--json", "--timeout", "120"]).args(options).arg(path);
        let output = command.output().unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        let (passed, others): (Vec<_>, Vec<_>) =
            report.lines().partition(|line| line.contains(r#""outcome":"passed""#));
        if output.status.success() && !passed.is_empty() {
            return Ok(());
        }
        Err(format!("{}\n{}{}", others.join("\n"), String::from_utf8_lossy(&output.stderr), output.status))
    });
}

#[test]
fn prolog_tests_pass() {
    run_all(&[]);
}

#[test]
fn collecting_at_every_opportunity_changes_no_answer() {
    run_all(&["--collect-always"]);
}

#[test]
fn debug_mode_changes_no_answer() {
    run_all(&["--debug"]);
}
