//! The top level on a real terminal.

mod input;
mod wrapping;

use std::process::Command;

use rexpect::reader::Options;
use rexpect::session::{PtySession, spawn_with_options};
use tempfile::TempDir;

use crate::support::HORNLET;

/// The binary on a terminal, in a folder of its own that is also its home.
pub struct Terminal {
    session: PtySession,
    pub home: TempDir,
}

impl Terminal {
    /// Starts the top level with no colours, and waits for its prompt.
    pub fn start(arguments: &[&str]) -> Terminal {
        let mut terminal = Terminal::spawn(tempfile::tempdir().unwrap(), arguments, "1");
        terminal.expect("?- ");
        terminal
    }

    fn spawn(home: TempDir, arguments: &[&str], no_color: &str) -> Terminal {
        let mut command = Command::new(HORNLET);
        command.args(arguments).env("TERM", "xterm").env("NO_COLOR", no_color);
        Terminal::of(command, home)
    }

    fn of(mut command: Command, home: TempDir) -> Terminal {
        command.current_dir(&home).env("HOME", home.path()).env_remove("HORNLET_HISTORY");
        Terminal { session: spawn_with_options(command, Options::new().timeout_ms(Some(30_000))).unwrap(), home }
    }

    pub fn press(&mut self, keys: &str) -> &mut Terminal {
        self.session.send(keys).and_then(|_| self.session.flush()).unwrap();
        self
    }

    /// Types a line, and waits until the editor has let go of it.
    pub fn enter(&mut self, line: &str) -> &mut Terminal {
        self.press(&format!("{line}\r")).expect("\n")
    }

    /// Waits for a text, and gives all that came before it.
    pub fn before(&mut self, text: &str) -> String {
        self.session.exp_string(&text.replace('\n', "\r\n")).unwrap()
    }

    pub fn expect(&mut self, text: &str) -> &mut Terminal {
        self.before(text);
        self
    }

    /// Runs a query, and waits for a text and then the next prompt.
    pub fn ask(&mut self, query: &str, reply: &str) -> &mut Terminal {
        self.enter(query).expect(reply).expect("?- ")
    }

    /// Waits for the end of the process, and gives its status.
    pub fn status(&mut self) -> i32 {
        self.session.exp_eof().unwrap();
        match self.session.process().wait().unwrap() {
            rexpect::process::WaitStatus::Exited(_, status) => status,
            other => panic!("it ended with {other:?}"),
        }
    }
}

#[test]
fn one_key_asks_for_more_answers_or_stops() {
    let mut terminal = Terminal::start(&[]);
    terminal.enter("member(X, [a, b, c, d]).").expect("X = a").expect("; for more");
    terminal.press(";").expect(" ;\nX = b").press(" ").expect(" ;\nX = c").press("\r").expect(" .\n\n").expect("?- ");
    terminal.enter("member(X, [a, b]).").expect("X = a").press("?").expect("Press ;").expect("X = a");
    terminal.press(".").expect(" .\n").expect("?- ");
    terminal.enter("between(1, 3, X) ; fail.").expect("X = 1").press("a").expect(" ;\nX = 2 ;\nX = 3 ;\nfalse.\n");
}

#[test]
fn an_answer_with_no_choice_point_ends_at_once() {
    Terminal::start(&[]).ask("X = 1.", "X = 1.\n\n").ask("write(hello).", "hello\ntrue.\n");
}

#[test]
fn a_very_large_answer_is_abbreviated_until_w_is_pressed() {
    let mut terminal = Terminal::start(&[]);
    terminal.enter("numlist(1, 6000, L) ; true.").expect("|...]").expect("w to print in full");
    terminal.press("w").expect("5999, 6000]").press("\r").expect("?- ");
    terminal.ask("numlist(1, 6000, L).", "abbreviated");
}

#[test]
fn a_long_answer_is_wrapped_and_whole() {
    let mut terminal = Terminal::start(&[]);
    let answer = terminal.enter("findall(state(N, N), between(1, 30, N), Path).").before("state(30, 30)].");
    assert_eq!(answer.matches("state(").count(), 29);
    assert!(answer.lines().all(|line| line.len() < 80 && line.matches('(').count() == line.matches(')').count()));
}

#[test]
fn queries_span_lines_and_a_pasted_prompt_is_dropped() {
    let mut terminal = Terminal::start(&[]);
    terminal.enter("?- X = 'a.").expect("|    ").ask("b', Y = 2.", "Y = 2.");
    terminal.enter("X = never").expect("|    ").press("\x03").expect("?- ").ask("X = 1. Y = 2.", "X = 1.\n\nY = 2.\n");
}

#[test]
fn lines_that_arrive_together_are_all_read() {
    let mut terminal = Terminal::start(&[]);
    terminal.press("X = 1,\rY = 2.\rread(Z).\rthree.\r").expect("X = 1,\nY = 2.\n").expect("Z = three.\n");
}

#[test]
fn ctrl_c_stops_a_query_and_keeps_the_program() {
    let mut terminal = Terminal::start(&[]);
    terminal.ask("assertz(kept(yes)).", "true.");
    for goal in ["repeat, fail", "catch((repeat, fail), _, true)", "sleep(1000)"] {
        terminal.enter(&format!("writeln(started), {goal}.")).expect("started\n");
        terminal.press("\x03").expect("Stopped").expect("?- ").ask("kept(X).", "X = yes.");
    }
    terminal.enter("catch(read(_), _, true).").expect("|: ").press("\x03").expect("Stopped.\n").expect("?- ");
    terminal.ask("kept(X).", "X = yes.");
}

#[test]
fn ctrl_c_says_where_the_query_was() {
    let mut terminal = Terminal::start(&[]);
    terminal
        .ask("assertz(down(0)), assertz((down(N) :- (N = -9 -> writeln(past) ; true), M is N - 2, down(M))).", "true.");
    terminal.enter("down(3).").expect("past\n").press("\x03").expect("the query was in `down/1`");
    terminal.expect("the calls were down(3)").expect("argument 1 has run past the base case").expect("Stopped");
}

#[test]
fn a_stopped_query_can_go_on_in_the_tracer() {
    let mut terminal = Terminal::start(&[]);
    terminal.ask("assertz((loop :- loop)).", "true.").enter("writeln(started), loop.").expect("started\n");
    terminal.press("\x03").expect("?- ").enter("t").expect("Call: ").expect("loop");
}

#[test]
fn a_long_query_shows_a_status_line() {
    let mut terminal = Terminal::start(&[]);
    terminal.enter("sleep(1000).").expect("1 inferences, 1 MB").press("\x03").expect("?- ");
}

#[test]
fn ctrl_d_and_halt_leave() {
    assert_eq!(Terminal::start(&[]).press("\x04").status(), 0);
    assert_eq!(Terminal::start(&[]).enter("halt(4).").status(), 4);
    assert_eq!(Terminal::start(&["--timeout", "1"]).status(), 3);
}

#[test]
fn the_program_shares_the_terminal() {
    let mut terminal = Terminal::start(&[]);
    terminal.enter("read(X).").expect("|: ").ask("foo(bar).", "X = foo(bar).");
    terminal.enter("write('Name? '), read(X).").expect("Name? \r").expect("Name? ").ask("ann.", "X = ann.");
    terminal.enter("get_char(C).").expect("|: ").ask("xyz", "C = x.");
    terminal.enter("get_char(C).").expect("|: ").ask("w", "C = w.");
}

#[test]
fn tab_completes_predicates_and_files() {
    let mut terminal = Terminal::start(&[]);
    std::fs::write(terminal.home.path().join("relatives.pl"), "grandparent(ann, cy).").unwrap();
    terminal.ask("[relat\t].", "true.").ask("grandp\t(ann, X).", "X = cy.");
    terminal.ask("atom_len\t(abc, N).", "N = 3.").ask("X = 'relat\t'.", "X = 'relatives.pl'.");
}

#[test]
fn history_outlives_the_process() {
    let mut first = Terminal::start(&[]);
    first.ask("X is 6 * 7.", "X = 42.").press("\x04").status();
    Terminal::spawn(first.home, &[], "1").expect("?- ").ask("\x1b[A", "X = 42.");
}

#[test]
fn history_of_the_first_release_opens() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join(".hornlet_history"), "#V2\nX = 'a\\\\\\\\b',\\nY is 6 * 7.\ntrue.\n").unwrap();
    Terminal::spawn(home, &[], "1").expect("?- ").press("\x1b[A\x1b[A\r").expect("X = 'a\\\\b',\nY = 42.");
}

#[test]
fn the_tracer_has_colour() {
    let mut terminal = Terminal::spawn(tempfile::tempdir().unwrap(), &["-e", "trace, atom(a)"], "");
    terminal.expect("\x1b[1mCall:\x1b[0m");
}

#[test]
fn a_protocol_has_the_session_without_its_hints() {
    let mut terminal = Terminal::start(&[]);
    terminal.ask("protocol(log).", "true.").enter("member(X, [a, b]).").expect("; for more").press(";").expect("?- ");
    terminal.enter("read(X).").expect("|: ").ask("hi.", "X = hi.").press("\x04").status();
    let log = std::fs::read_to_string(terminal.home.path().join("log")).unwrap();
    assert_eq!(log, "true.\n\n?- member(X, [a, b]).\nX = a ;\nX = b.\n\n?- read(X).\n|: hi.\nX = hi.\n\n");
}

#[test]
fn colour_obeys_no_color() {
    for (no_color, has_colour) in [("", true), ("1", false)] {
        let mut terminal = Terminal::spawn(tempfile::tempdir().unwrap(), &[], no_color);
        let shown = terminal.expect("?- ").press("f(a)").enter(".").before("?- ");
        assert_eq!(shown.contains("\x1b[0m"), has_colour, "{shown:?}");
    }
}

#[test]
fn a_game_of_tic_tac_toe() {
    let mut terminal = Terminal::start(&["tictactoe"]);
    terminal.enter("play.");
    for (typed, reply) in [("1", "I play 5."), ("five", "Please type"), ("2.", "I play 3."), ("4", "I win.\ntrue.\n")] {
        terminal.expect("Your move: \r").expect("Your move: ").enter(typed).expect(reply);
    }
    terminal.expect("?- ").enter("play.").expect("Your move: \r").expect("Your move: ");
    terminal.press("\x04").expect("true.\n").expect("?- ").ask("X = 1.", "X = 1.");
}

#[test]
fn t_after_an_answer_traces_the_search_for_the_next() {
    let mut terminal = Terminal::start(&[]);
    terminal.enter("member(X, [a, b]), atom(X).").expect("; for more").press("t").expect("Call: ").expect("atom(b)");
    terminal.expect(" ? ").press("c").expect("Exit: ").expect(" ? ").press("c").expect("X = b.\n\n");
    assert!(!terminal.before("?- ").contains("[trace]"));
}

#[test]
fn the_prompt_shows_the_break_level_and_the_module() {
    let mut terminal = Terminal::start(&[]);
    terminal.enter("break, X = after.").expect("[1] ?- ").enter("module(lists).").expect("[1] lists: ?- ");
    terminal.enter("member(Y, [a, b]).").expect("; for more").press("\r").expect("?- ").press("\x04");
    terminal.expect("X = after.").expect("lists: ?- ").enter("break.").expect("[1] ");
    terminal.enter("writeln(started), repeat, fail.").expect("started\n").press("\x03").expect("Stopped").expect("?- ");
    assert!(!terminal.enter("Z is 6 * 7.").expect("Z = 42.").before("?- ").contains("[1]"));
}

#[test]
fn user_reports_a_slip_before_the_next_clause_is_typed() {
    let mut terminal = Terminal::start(&[]);
    terminal.enter("[user].").expect("|: ").enter(":- op(700, xfx, likes).").expect("|: ");
    terminal.enter("ann likes (bob.").expect("never closed").expect("user://1:2").expect("|: ");
    terminal.enter("ann likes Bob.").expect("appears only once").expect("|: ").press("\x04").expect("true.");
    terminal.expect("?- ").ask("Who likes cy.", "Who = ann.");
}
