//! The host's limits hold whatever a program does. Nothing is timed: a limit that did not hold would never return.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::process::Stdio;
use std::time::Duration;

use hornlet::{Engine, Error};

use crate::hostile::engine_with;
use crate::support::hornlet;

const PROGRAM: &str = "
    loop :- loop.
    stubborn :- catch(loop, _, stubborn).
    tree(0, 1) :- !.
    tree(N, T + T) :- M is N - 1, tree(M, T).
    many(1). many(2). many(3). many(4). many(5). many(6). many(7). many(8).
    term_expansion(trap, _) :- loop.
    portray(trap) :- loop.
";

/// Goals that would run for ever, or as good as.
const ENDLESS: &[&str] = &[
    "loop",
    "repeat, fail",
    "between(1, inf, _), fail",
    "stubborn",
    "repeat, catch(loop, _, true), fail",
    "setup_call_cleanup(true, loop, loop)",
    "setup_call_cleanup(true, true, loop)",
    "setup_call_cleanup(true, many(_), loop)",
    "catch(call_cleanup(throw(ball), loop), _, true)",
    "call_cleanup(abort, loop)",
    "call_with_inference_limit(stubborn, 1000000000000, _)",
    "repeat, call_with_inference_limit(loop, 10, _), fail",
    "repeat, catch(call_with_time_limit(0.001, loop), _, true), fail",
    "freeze(X, loop), X = 1",
    "G = call(G), G",
    "system:(repeat, fail)",
    "forall(repeat, true)",
    "print(trap)",
    "length(L, 40), maplist(many, L), fail",
];

fn stops_everything(engine: &mut Engine, error: Error) {
    for goal in ENDLESS {
        assert_eq!(engine.run(goal), Err(error.clone()), "{goal}");
    }
    for text in [":- loop.", ":- initialization(stubborn).", ":- if(loop).\n:- endif.", "trap."] {
        assert_eq!(engine.consult_text("loading.pl", text), Err(error.clone()), "{text}");
    }
    engine.set_time_limit(None);
    assert_eq!(engine.run("many(8)"), Ok(true));
}

#[test]
fn the_inference_limit_holds() {
    stops_everything(&mut engine_with(Engine::builder().inference_limit(20_000), PROGRAM), Error::InferenceLimit);
}

#[test]
fn the_time_limit_holds() {
    let mut engine = engine_with(Engine::builder(), PROGRAM);
    engine.set_time_limit(Some(Duration::from_millis(20)));
    for goal in ["sleep(1000)", "tree(80, T), write(T)", "tree(80, T), format(atom(_), '~w', [T])"] {
        assert_eq!(engine.run(goal), Err(Error::TimeLimit), "{goal}");
    }
    stops_everything(&mut engine, Error::TimeLimit);
}

#[test]
fn a_built_in_that_unifies_or_computes_in_a_loop_spends_the_inference_limit() {
    let mut engine = Engine::new();
    let program = ":- dynamic same/2.
copies(X, N, List) :- length(List, N), maplist(=(X), List).
sum(X, Sum, Sum + X * X).
prepare :-
numlist(1, 30000, A), append(A, [x], B), copies(B, 30000, Bs), nb_setval(terms, A-B-Bs),
forall(between(1, 30000, _), assertz(same(X, X))),
Big is 1 << 400000, copies(Big, 30000, Bigs), foldl(sum, Bigs, 0, Sum), nb_setval(sum, Sum).";
    engine.consult_text("long.pl", program).unwrap();
    assert_eq!(engine.run("prepare"), Ok(true));
    engine.set_inference_limit(Some(1000));
    for goal in ["memberchk(A, Bs)", "retractall(same(A, B))", "nb_getval(sum, Sum), _ is Sum"] {
        assert_eq!(engine.run(&format!("nb_getval(terms, A-B-Bs), {goal}")), Err(Error::InferenceLimit), "{goal}");
    }
}

#[test]
fn a_goal_that_never_backtracks_can_spend_exactly_its_limit() {
    let mut engine = Engine::builder().build();
    engine.consult_text("walk.pl", "walk([]).\nwalk([_|Rest]) :- walk(Rest).").unwrap();
    engine.set_inference_limit(Some(10_000));
    let mut walk = |length| engine.query("walk(List)")?.bind("List", vec![0; length])?.succeeds();
    assert_eq!((walk(9_999), walk(10_000)), (Ok(true), Err(Error::InferenceLimit)));
}

#[test]
fn all_the_answers_of_a_query_share_its_limit() {
    let mut engine = Engine::builder().inference_limit(1000).build();
    assert_eq!(engine.query("repeat").unwrap().last(), Some(Err(Error::InferenceLimit)));
}

#[test]
fn waiting_spends_no_inferences() {
    struct Slow(u32);
    impl Read for Slow {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            self.0 = self.0.saturating_sub(1);
            if self.0 > 0 { Err(ErrorKind::Interrupted.into()) } else { Ok(0) }
        }
    }
    let mut engine = Engine::builder().input(Slow(1000)).inference_limit(50).build();
    assert_eq!(engine.run("read(end_of_file), sleep(0.1)"), Ok(true));
}

#[test]
fn the_hosts_own_time_is_not_counted() {
    let mut engine = Engine::builder().time_limit(Duration::from_secs(1)).build();
    let answers = engine.query("member(X, [1, 2])").unwrap().inspect(|_| std::thread::sleep(Duration::from_secs(1)));
    assert_eq!(answers.map(Result::unwrap).count(), 2);
}

#[test]
fn whatever_a_program_grows_counts_against_the_memory_limit() {
    let growing = [
        "length(_, 100000000)",
        "findall(x, repeat, _)",
        "repeat, assertz(fact(abc)), fail",
        "repeat, write('some output that is kept'), fail",
        "tree(80, T), write(T)",
        "between(1, inf, N), atom_concat(a, N, A), recordz(key, A), fail",
    ];
    for goal in growing {
        let mut engine = engine_with(Engine::builder().capture_output().memory_limit(4 << 20), PROGRAM);
        let Err(Error::Exception { ball, .. }) = engine.run(goal) else { panic!("{goal} raised nothing") };
        assert_eq!(ball.args()[0].to_string(), "resource_error(memory)", "{goal}");
    }
}

#[test]
fn an_answer_too_large_to_copy_is_an_error() {
    let mut engine = Engine::builder().memory_limit(4 << 20).build();
    assert!(matches!(engine.query("numlist(1, 100000, L)").unwrap().first(), Err(Error::Exception { .. })));
    assert_eq!(engine.run("numlist(1, 100000, L)"), Ok(true));
}

#[test]
fn timeout_holds_while_the_process_waits_for_a_pipe() {
    let waiting: [&[&str]; 4] = [&[], &["-e", "read(_)"], &["-e", "get_single_char(_)"], &["-e", "repeat, nl, fail"]];
    let children = waiting.map(|arguments| {
        let mut command = hornlet();
        command.args(["--timeout", "0.2"]).args(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
    });
    for (mut child, arguments) in children.into_iter().zip(waiting) {
        // Waiting would close the input if the child still had it.
        let _input = child.stdin.take();
        assert_eq!(child.wait().unwrap().code(), Some(3), "{arguments:?}");
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let endless: [&[&str]; 3] =
        [&["-e", "repeat, catch(nl, _, true), fail"], &["-e", "repeat", "--all"], &["-e", "repeat", "--all", "--json"]];
    for arguments in endless {
        let mut child = hornlet().args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stderr)), (Some(0), "".into()));
    }
}
