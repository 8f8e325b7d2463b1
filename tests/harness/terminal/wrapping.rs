//! What Hornlet prints fits the terminal, and says the same as it does in a pipe.

use std::process::Command;

use unicode_width::UnicodeWidthStr;

use super::Terminal;
use crate::support::HORNLET;

const BOARD: &str = "rows(cols(_, _, _), cols(_, 'O', _), cols(_, _, _))";

/// What the binary prints on a terminal of some width, after `redirect` has been added to its command.
fn printed(columns: usize, redirect: &str, program: &str, query: &str) -> String {
    let mut command = Command::new("sh");
    let script = format!("stty cols {columns} rows 24; \"$0\" \"$@\" {redirect}; echo END");
    command.args(["-c", &script, HORNLET, program, "-e", query]).env("NO_COLOR", "1");
    decoded(&Terminal::of(command, tempfile::tempdir().unwrap()).before("END"))
}

/// The terminal's reader makes a character of each byte.
fn decoded(bytes: &str) -> String {
    String::from_utf8(bytes.chars().map(|byte| byte as u8).filter(|&byte| byte != b'\r').collect()).unwrap()
}

fn words(text: &str) -> Vec<&str> {
    let mut words: Vec<&str> = text.split([' ', '\n', '│']).filter(|word| !word.is_empty()).collect();
    words.sort_unstable();
    words
}

#[test]
fn reports_fit_the_terminal_and_break_no_word() {
    let cities = "['東京', '大阪', '京都', '札幌', '横浜', '神戸', '福岡', '仙台', '広島', '奈良']";
    let cases = [
        ("tictactoe", format!("trace(successors), successors({BOARD}, 1, _)")),
        ("tictactoe", format!("why(child_board(1, {BOARD}, 1, _))")),
        ("tictactoe", format!("why_not(three_in_a_row({BOARD}, 'X'))")),
        ("tictactoe", format!("sld_tree(child_board(1, {BOARD}, 1, _))")),
        ("tictactoe", format!("show_search(1, 1, {BOARD}), print_term_tree(f([{cities}, {cities}]))")),
        ("jugs", format!("trace, append({cities}, [], _)")),
        ("jugs", "show_frontier(best, jugs(0, 0), jugs(2, 0))".to_owned()),
        ("jugs", "show_frontier(widest, jugs(0, 0), jugs(2, 0))".to_owned()),
        ("jugs", "apropos(tree)".to_owned()),
    ];
    for (program, query) in cases {
        let piped = printed(50, "2>&1 | cat", program, &query);
        assert!(piped.lines().any(|line| line.width() > 50), "a pipe has been wrapped:\n{piped}");
        for columns in [50, 80] {
            let shown = printed(columns, "", program, &query);
            assert!(shown.lines().all(|line| line.width() <= columns), "{query} at {columns} columns:\n{shown}");
            assert_eq!(words(&shown), words(&piped), "{query}");
        }
    }
}

#[test]
fn what_a_program_writes_or_captures_is_not_wrapped() {
    let query = format!("with_output_to(string(_S), why(initial_state({BOARD}))), write(_S), fail");
    assert!(printed(50, "", "tictactoe", &query).contains(&format!("\ninitial_state({BOARD})  tictactoe.pro:")));
}

#[test]
fn a_trace_is_wrapped_when_only_it_goes_to_the_terminal() {
    let shown =
        printed(80, ">/dev/null", "tictactoe", &format!("trace(successors/3, exit), successors({BOARD}, 1, _)"));
    assert_eq!(shown.lines().filter(|line| line.starts_with("              rows(cols(")).count(), 7, "{shown}");
}

#[test]
fn a_message_wraps_its_words_and_its_labels() {
    let mut terminal = Terminal::start(&[]);
    let clause = "h(bridge([1,2],[],left), bridge([],[1,2],right, Val).\nlength(a, b).\n";
    std::fs::write(terminal.home.path().join("slip.pl"), clause).unwrap();
    let shown = decoded(&terminal.enter("[slip].").before("true."));
    assert!(shown.contains(&format!("perhaps a `)` belongs before\n  |{:49}this\n", "")), "{shown}");
    assert!(shown.contains("here and where it is\n          called\n"), "{shown}");
}

#[test]
fn a_long_line_of_source_is_cut_and_keeps_every_label() {
    let folder = tempfile::tempdir().unwrap();
    let (file, filler) = (folder.path().join("wide.pl"), "writeln('adding up all of the marks'), ".repeat(2));
    let clauses = format!("mean(L, M) :- M is S / 2, {filler}sum_list(L, S).\nlost :- {filler}{filler}\n    a b.\n");
    std::fs::write(&file, clauses).unwrap();
    for (query, labels) in
        [("mean([1], _)", ["has no value yet", "may get its value"]), ("lost", ["skipped", "lost :-"])]
    {
        let shown = printed(80, "", file.to_str().unwrap(), query);
        assert!(shown.lines().all(|line| line.width() <= 80), "{shown}");
        assert!(labels.iter().all(|label| shown.contains(label)), "{shown}");
    }
}

#[test]
fn the_tracers_stops_and_keys_fit_and_p_shows_boards() {
    let mut terminal = Terminal::start(&["tictactoe"]);
    terminal.enter(&format!("trace, successors({BOARD}, 1, _)."));
    let mut shown = String::new();
    for key in ["c", "c", "c", "g", "v", "h", "z", "w", "p", "g", "v", "p", "a"] {
        shown += &(decoded(&terminal.before(" ?")) + " ?");
        terminal.press(key);
    }
    let lines = || shown.lines().skip_while(|line| !line.starts_with("    Call: (2)"));
    assert!(lines().count() > 30 && lines().all(|line| line.width() <= 80), "{shown}");
    assert!(shown.contains(&format!("Call: (4) copy_term(│. . .│, Child)\n{:28}│. O .│\n", "")), "{shown}");
    assert!(shown.contains("(1) successors(│. . .│") && shown.contains("% Board = │. . .│"), "{shown}");
    assert!(shown.rsplit_once("pictures").unwrap().1.contains("copy_term(rows(cols("), "{shown}");
}

#[test]
fn p_says_when_a_program_has_no_pictures() {
    let mut terminal = Terminal::start(&[]);
    terminal.enter("trace, atom(a).").expect(" ? ").press("p").expect("state_picture").expect("Call: (1) atom(a)");
}
