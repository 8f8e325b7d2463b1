//! No input is lost, however it arrives, and the terminal is left as it was found.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use super::Terminal;
use crate::support::{HORNLET, hornlet};

fn pasted(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~\r")
}

/// Runs a script with job control, in which `$0` is the command. Its terminal starts with the usual settings.
fn in_shell(script: &str, term: &str) -> Terminal {
    let mut shell = Command::new("sh");
    shell.args(["-mc", &format!("stty sane; {script}"), HORNLET]).env("TERM", term).env("NO_COLOR", "1");
    Terminal::of(shell, tempfile::tempdir().unwrap())
}

/// Waits for what `stty -a` prints, and checks that the terminal echoes and gathers lines again.
fn expect_usual_settings(terminal: &mut Terminal) {
    let settings = terminal.expect("speed").before("echoe");
    assert!(settings.contains(" icanon") && settings.contains(" echo "), "{settings}");
}

#[test]
fn a_line_of_over_4096_bytes_reaches_read_and_user() {
    let long = "é".repeat(3000);
    for term in ["xterm", "dumb"] {
        let mut terminal = in_shell("\"$0\"", term);
        terminal.expect("?- ");
        for (query, check) in [("read(X), assertz(X).\r", "\r"), ("[user].\r", "\rend_of_file.\r")] {
            terminal.press(&format!("{query}long('{long}').{check}"));
            terminal.press("long(A), atom_length(A, N), abolish(long/1), throw(length(N)).\r");
            terminal.expect("length(3000)");
        }
    }
}

#[test]
fn a_long_line_that_is_typed_while_a_query_runs_is_whole() {
    let mut terminal = Terminal::start(&[]);
    terminal.enter("writeln(started), sleep(0.5), read(X), atom_length(X, N), throw(length(N)).").expect("started\n");
    terminal.press(&format!("{}.\rY is 6 * 7.\r", "a".repeat(5000))).expect("length(5000)").expect("Y = 42.");
}

#[test]
fn a_paste_feeds_read_and_then_the_prompt() {
    for keys in [pasted("read(X).\nfoo.\nY is 1 + 1."), "read(X).\rfoo.\rY is 1 + 1.\r".into()] {
        Terminal::start(&[]).press(&keys).expect("X = foo.\n").expect("Y = 2.\n");
    }
}

#[test]
fn keys_typed_ahead_reply_to_answers() {
    let mut terminal = Terminal::start(&[]);
    terminal
        .press("member(X, [a, b, c]).\r;;Y is 1 + 1.\r")
        .expect(" ;\nX = b")
        .expect(" ;\nX = c.\n")
        .expect("Y = 2.");
    terminal.expect("?- ").press(&pasted("member(X, [a, b]).\n;\nY is 1 + 2.")).expect(" ;\nX = b.\n").expect("Y = 3.");
    terminal.expect("?- ").press("X = only.\r;Y is 2 + 2.\r").expect("Y = 4.");
    terminal.expect("?- ").press("trace, atom(a).\rcn").expect("creep").expect("nodebug").expect("true.");
}

#[test]
fn a_query_typed_ahead_is_no_reply() {
    let mut terminal = Terminal::start(&[]);
    terminal.press("member(X, [a, b]).\rY is 1 + 1.\r\x1b[A\rZ is 2 + 9\x7f1").expect(" .\n").expect("Y = 2.\n");
    terminal.expect("Y = 2.\n").expect("?- Z is 2 + 1").ask(".", "Z = 3.");
}

#[test]
fn a_byte_that_is_not_utf8_costs_only_its_line() {
    let mut terminal = Terminal::start(&[]);
    terminal.session.process().get_file_handle().unwrap().write_all(b"X = \xff").unwrap();
    terminal.expect("not UTF-8").expect("?- ").ask("X is 6 * 7.", "X = 42.");
}

#[test]
fn ctrl_c_stops_a_read_from_a_pipe_and_loses_no_line() {
    let mut child =
        hornlet().arg("-q").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    writeln!(input, "writeln(started), read(X).").unwrap();
    assert_eq!(output.next().unwrap().unwrap(), "started");
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    assert_eq!(BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap(), "% Stopped.");
    writeln!(input, "Y = 2.").unwrap();
    drop(input);
    assert_eq!(output.map(Result::unwrap).collect::<String>(), "Y = 2.");
    assert!(child.wait().unwrap().signal().is_none());
}

#[test]
fn a_dumb_terminal_edits_a_line_and_cancels_a_query() {
    let mut terminal = in_shell("\"$0\"", "dumb");
    terminal.expect("?- ").enter("X = never,").expect("|    ").press("half").expect("half").press("\x03").expect("?- ");
    terminal.ask("X is 6 * 8\x7f7.", "X = 42.").enter("member(X, [a, b]).").expect("X = a").press(";").expect("X = b.");
    assert!(!terminal.expect("?- ").enter("halt.").session.exp_eof().unwrap().contains('\x1b'));
}

#[test]
fn ctrl_z_suspends_at_an_answer_and_at_the_prompt() {
    let mut terminal = in_shell("\"$0\"; stty -a; fg; stty -a; fg", "xterm");
    terminal.expect("?- ").enter("member(X, [a, b]).").expect("; for more").press("\x1a");
    expect_usual_settings(&mut terminal);
    terminal.expect("X = a").press(";").expect("X = b.").expect("?- ").press("Y is 6\x1a").expect("\x1b[?2004l");
    expect_usual_settings(&mut terminal);
    terminal.expect("?- Y is 6").ask(" * 7.", "Y = 42.");
}

#[test]
fn a_timeout_leaves_the_terminal_as_it_was() {
    let mut terminal = in_shell("\"$0\" --timeout 3; stty -a", "xterm");
    terminal.expect("\x1b[?2004h").expect("\x1b[?2004l");
    expect_usual_settings(&mut terminal);
}

#[test]
fn sigterm_leaves_the_terminal_as_it_was() {
    for (keys, shown) in [("", ""), ("member(X, [a, b]).\r", "; for more"), ("nl, sleep(100).\r", "\n\n")] {
        let mut terminal = in_shell("sh -c 'echo $$ > pid; exec \"$0\"' \"$0\"; echo status $?; stty -a", "xterm");
        terminal.expect("?- ").press(keys).expect(shown);
        let pid = fs::read_to_string(terminal.home.path().join("pid")).unwrap();
        assert!(Command::new("sh").args(["-c", &format!("kill {pid}")]).status().unwrap().success());
        expect_usual_settings(terminal.expect("status 143"));
    }
}
