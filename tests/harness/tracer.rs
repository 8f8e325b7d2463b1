//! The tracer's keys, on a real terminal.

use crate::terminal::Terminal;

const FAMILY: &str = "parent(ann, bob).
parent(bob, pat).
parent(bob, liz).
grandparent(X, Z) :- parent(X, Middle), parent(Middle, Z).
spin(N) :- Next is N + 1, spin(Next).
";

/// A top level that has the family loaded, and has been asked a query.
fn asked(query: &str) -> Terminal {
    let mut terminal = Terminal::start(&[]);
    std::fs::write(terminal.home.path().join("family.pl"), FAMILY).unwrap();
    terminal.ask("[family].", "true.").enter(query);
    terminal
}

/// For each step, checks that the very next port is the one given, and presses a key there.
fn steer<'t>(terminal: &'t mut Terminal, steps: &[(&str, &str)]) -> &'t mut Terminal {
    for (port, key) in steps {
        let shown = terminal.before(" ? ");
        let ports: Vec<&str> = shown.lines().filter(|line| line.contains(": (")).collect();
        assert!(ports.len() == 1 && ports[0].contains(port), "expected {port}, but the tracer showed:\n{shown}");
        terminal.press(key).expect("\n");
    }
    terminal
}

#[test]
fn enter_space_and_c_creep_from_port_to_port() {
    let steps = [
        ("Call: (1) grandparent(ann, pat)", "\r"),
        ("Call: (2) parent(ann, Middle)", " "),
        ("Exit: (2) parent(ann, bob)", "c"),
        ("Call: (2) parent(bob, pat)", "c"),
        ("Exit: (2) parent(bob, pat)", "c"),
        ("Exit: (1) grandparent(ann, pat)", "c"),
    ];
    steer(&mut asked("trace, grandparent(ann, pat)."), &steps).expect("true");
}

#[test]
fn skip_hides_a_goals_insides_and_up_the_rest_of_its_callers() {
    let skip = [("Call: (1) grandparent(pat, Who)", "s"), ("Fail: (1) grandparent(pat, Who)", "c")];
    let up = [("Call: (1) grandparent(ann, Who)", "c"), ("Call: (2)", "u"), ("Exit: (1) grandparent(ann, pat)", "c")];
    let mut terminal = asked("trace, grandparent(pat, Who).");
    steer(&mut terminal, &skip).expect("false.").expect("[trace] ?- ").enter("grandparent(ann, Who).");
    steer(&mut terminal, &up).expect("Who = pat");
}

#[test]
fn leap_runs_to_the_next_spy_point() {
    let steps = [
        ("*   Call: (2) parent(ann, Middle)", "l"),
        ("*   Exit: (2) parent(ann, bob)", "l"),
        ("*   Call: (2) parent(bob, Who)", "-"),
        ("Call: (2) parent(bob, Who)", "l"),
    ];
    let mut terminal = asked("spy(parent), grandparent(ann, Who).");
    steer(&mut terminal, &steps).expect("Who = pat").press("\r").expect("[debug] ?- ");
}

#[test]
fn retry_undoes_bindings_and_starts_the_goal_again() {
    let steps = [
        ("Call: (1) parent(ann, Who)", "c"),
        ("Exit: (1) parent(ann, bob)", "r"),
        ("Call: (1) parent(ann, Who)", "f"),
        ("Fail: (1) parent(ann, Who)", "r"),
        ("Call: (1) parent(ann, Who)", "c"),
        ("Exit: (1) parent(ann, bob)", "c"),
    ];
    steer(&mut asked("trace, parent(ann, Who)."), &steps).expect("Who = bob.");
}

#[test]
fn retry_works_after_an_exception() {
    let steps =
        [("Call: (1) spin(a)", "s"), ("Exception: (1) spin(a)", "r"), ("Call: (1) spin(a)", "f"), ("Fail", "c")];
    steer(&mut asked("trace, spin(a)."), &steps).expect("false.");
}

#[test]
fn fail_gives_up_a_goal_that_has_solutions_left() {
    let steps = [("Call: (1)", "c"), ("Exit: (1) parent(bob, pat)", "f"), ("Fail: (1) parent(bob, Who)", "c")];
    steer(&mut asked("trace, parent(bob, Who)."), &steps).expect("false.");
}

#[test]
fn abort_and_ctrl_c_end_the_query_and_nodebug_ends_the_trace() {
    let mut terminal = asked("trace, spin(0).");
    steer(&mut terminal, &[("Call: (1) spin(0)", "a")]).expect("[trace] ?- ").enter("spin(1).");
    terminal.expect(" ? ").press("\x03").expect("[trace] ?- ").enter("parent(ann, Who).");
    steer(&mut terminal, &[("Call: (1) parent(ann, Who)", "n")]).expect("Who = bob.");
    assert!(!terminal.before("?- ").contains("[trace]"));
}

#[test]
fn goals_view_and_help_inform_and_stay_at_the_port() {
    let mut terminal = asked("trace, grandparent(ann, Who).");
    steer(&mut terminal, &[("Call: (1)", "c"), ("Call: (2)", "s"), ("Exit: (2)", "c"), ("Call: (2)", "g")]);
    terminal.expect("(2) parent(bob, Who)\n").expect("(1) grandparent(ann, Who)  family.pl:4\n");
    steer(&mut terminal, &[("Call: (2) parent(bob, Who)", "v")]).expect("% family.pl:4\n");
    terminal.expect("parent(Middle, Z).\n").expect("% X = ann\n").expect("% Z = Who\n").expect("% Middle = bob\n");
    steer(&mut terminal, &[("Call: (2) parent(bob, Who)", "h")]).expect("leap to the next spy point");
    terminal.expect(" ? ").press("z").expect("unknown key");
}

#[test]
fn the_tracer_stops_only_at_leashed_ports() {
    let mut terminal = asked("leash(-all), leash(+exit), trace, parent(ann, Who).");
    let shown = terminal.before(" ? ");
    assert!(shown.contains("Call: (1) parent(ann, Who)") && shown.contains("Exit: (1) parent(ann, bob)"), "{shown}");
}

#[test]
fn a_trace_point_never_stops() {
    asked("trace(parent/2), grandparent(ann, liz).").expect("Exit: (1) parent(bob, liz)").expect("true");
}

#[test]
fn ctrl_c_then_t_traces_the_running_query_and_no_other() {
    let mut terminal = asked("writeln(started), spin(0).");
    terminal.expect("started\n").press("\x03").expect("?- ").enter("t");
    steer(&mut terminal, &[("Call: (1) spin(", "c"), ("Call: (2) Next is ", "a")]).expect("?- ");
    terminal.enter("parent(ann, Who).");
    assert!(!terminal.before("Who = bob.").contains("Call"));
}
