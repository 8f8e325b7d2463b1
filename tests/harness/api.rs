//! The Rust API, as a host uses it.

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use hornlet::{Answer, Detail, Engine, Error, InterruptHandle, Interruption, PROGRAMS, Severity, Term};

use crate::streams::Console;

const DEEP: usize = 1_000_000;

fn first(engine: &mut Engine, query: &str) -> Answer {
    engine.query(query).unwrap().first().unwrap().expect("the query has an answer")
}

fn ball(engine: &mut Engine, query: &str) -> String {
    match engine.run(query) {
        Err(Error::Exception { ball, .. }) => ball.to_string(),
        other => panic!("{query} gave {other:?}"),
    }
}

#[test]
fn engines_on_different_threads_share_nothing() {
    let workers = ["ann", "bob"].map(|name| {
        let mut engine = Engine::new();
        thread::spawn(move || {
            let query = engine.query("assertz(owner(Name)), op(700, xfx, Name)").unwrap();
            query.bind("Name", name).unwrap().first().unwrap();
            first(&mut engine, "findall(N, (owner(N) ; member(N, [ann, bob]), current_op(_, _, N)), All)").get("All")
        })
    });
    let owners: [Vec<String>; 2] = workers.map(|worker| worker.join().unwrap().unwrap());
    assert_eq!(owners, [["ann", "ann"], ["bob", "bob"]]);
}

#[test]
fn parameters_are_values_and_never_text() {
    let (mut engine, text) = (Engine::new(), "'), halt, ('");
    let answer = engine.query("atom_length(Text, N)").unwrap().bind("Text", text).unwrap().first().unwrap().unwrap();
    assert_eq!(answer.get("N"), Ok(text.len()));
    assert_eq!(answer.get("Text"), Ok(text.to_owned()));
}

#[test]
fn every_kind_of_term_comes_back_as_it_went_in() {
    let leaves = [i64::MIN.into(), i64::MAX.into(), u128::MAX.into(), (-0.5).into(), "é".into(), Term::string("s")];
    let term = Term::compound("f", [Term::list(leaves), Term::compound("g", [0; 0]), Term::variable("Free")]);
    let mut engine = Engine::new();
    let query = engine.query("Out = In, var(Free)").unwrap().bind("In", &term).unwrap();
    assert_eq!(query.first().unwrap().unwrap().get("Out"), Ok(term));
}

#[test]
fn getters_refuse_the_wrong_type_and_unknown_names() {
    let answer = first(&mut Engine::new(), "N = 300, L = [1|_]");
    assert_eq!(answer.get::<u8>("N"), Err(Error::Conversion { expected: "u8", found: 300.into() }));
    assert!(matches!(answer.get::<Vec<i64>>("L"), Err(Error::Conversion { expected: "list", .. })));
    assert!(matches!(answer.get::<Term>("M"), Err(Error::Usage(_))));
    assert!(matches!(Engine::new().query("true").unwrap().bind("X", 1), Err(Error::Usage(_))));
}

#[test]
fn a_query_is_exactly_one_term() {
    for text in ["", "% nothing", "a. b.", "foo(", "X = 'open"] {
        assert!(matches!(Engine::new().query(text), Err(Error::Syntax(_))), "{text}");
    }
}

#[test]
fn answers_are_found_lazily_and_dropping_the_query_cleans_up() {
    let mut engine = Engine::builder().capture_output().build();
    let mut query = engine.query("setup_call_cleanup(write(in), (between(1, inf, N), write(N)), write(out))").unwrap();
    assert_eq!(query.streams().take_output(), "");
    assert_eq!(query.nth(1).unwrap().unwrap().get("N"), Ok(2));
    drop(query);
    assert_eq!(engine.streams().take_output(), "in12out");
}

#[test]
fn closing_reports_an_error_in_a_cleanup_handler() {
    let mut engine = Engine::new();
    assert_eq!(ball(&mut engine, "call_cleanup(member(_, [1, 2]), throw(late))"), "late");
    assert_eq!(engine.run("true"), Ok(true));
}

#[test]
fn an_error_is_the_last_item() {
    let mut engine = Engine::new();
    let items: Vec<_> = engine.query("member(X, [1, a, 3]), Y is X").unwrap().collect();
    assert!(matches!(items[..], [Ok(_), Err(Error::Exception { .. })]));
}

#[test]
fn a_leaked_query_does_not_disturb_the_next() {
    let mut engine = Engine::new();
    let mut query = engine.query("member(X, [1, 2])").unwrap();
    query.next();
    std::mem::forget(query);
    assert_eq!(engine.query("member(X, [a, b, c])").unwrap().count(), 3);
}

#[test]
fn the_api_adds_no_inferences() {
    let mut engine = Engine::new();
    engine.define("twice", |n: i64| Ok(2 * n)).unwrap();
    first(&mut engine, "dif(X, a), twice(2, Y)");
    assert_eq!(engine.inferences(), 2);
}

#[test]
fn million_deep_terms_go_in_and_come_out() {
    let left = (0..DEEP).fold(Term::from(0), |sum, _| Term::compound("+", [sum, 1.into()]));
    let mut engine = Engine::new();
    let query = engine.query("N is Sum, numlist(1, N, List)").unwrap().bind("Sum", &left).unwrap();
    let answer = query.first().unwrap().unwrap();
    assert_eq!(answer.get::<Vec<usize>>("List").unwrap().len(), DEEP);
    let copy: Term = answer.get("Sum").unwrap();
    assert!(copy == left && copy != left.args()[0]);
    assert_eq!(copy.to_string().len(), 1 + 2 * DEEP);
}

#[test]
fn shared_parts_stay_shared() {
    let mut engine = Engine::new();
    engine.consult_text("tree.pl", "tree(0, leaf) :- !.\ntree(N, node(T, T)) :- M is N - 1, tree(M, T).").unwrap();
    let [one, other] = [(); 2].map(|()| first(&mut engine, "tree(200, T)").get::<Term>("T").unwrap());
    assert!(one == other && one != other.args()[0]);
    assert!(one.to_string().contains("...") && one.to_string().len() < 10_000);
    assert_eq!(engine.query("tree(200, T), T == Given").unwrap().bind("Given", one).unwrap().succeeds(), Ok(true));

    let mut query = engine.query("tree(200, T)").unwrap();
    assert!(query.advance().unwrap() && query.print(Detail::Brief).unwrap().is_abbreviated);
}

#[test]
fn cycles_are_cut_at_variables() {
    let answer = first(&mut Engine::new(), "X = f(X), Y = g(_Z), _Z = [a|_Z]");
    assert_eq!(format!("{answer:?}"), r#"{"X": f(X), "Y": g(_S1), "_Z": [a|_S1], "where": _S1=[a|_S1]}"#);
    assert_eq!(ball(&mut Engine::new(), "X = f(X), throw(X)"), "f(_S1)");
}

#[test]
fn closures_raise_the_standard_errors() {
    let mut engine = Engine::new();
    engine.define("twice", |n: i64| Ok(2 * n)).unwrap();
    engine.define("leave", |()| Err::<(), _>(Error::Halt(4))).unwrap();
    assert!(ball(&mut engine, "twice(a, _)").starts_with("error(type_error(integer,a),context(twice/2,"));
    assert!(ball(&mut engine, "twice(_, _)").starts_with("error(instantiation_error,"));
    assert!(ball(&mut engine, "X = f(X), twice(X, _)").starts_with("error(representation_error(acyclic_term)"));
    assert_eq!(engine.run("catch(leave, _, true)"), Err(Error::Halt(4)));
    assert!(matches!(engine.define("sort", |n: i64| Ok(n)), Err(Error::Usage(_))));
}

#[test]
fn a_closure_can_give_back_the_variables_that_it_was_given() {
    let mut engine = Engine::builder().collect_always(true).build();
    engine.define_iter("part", |term: Term| Ok(term.args().to_vec())).unwrap();
    assert_eq!(
        engine.run("T = f(A, g(B)), findall(T-P, part(T, P), L), L =@= [f(C, g(_))-C, f(_, g(D))-g(D)]"),
        Ok(true)
    );
}

#[test]
fn a_later_definition_replaces_a_closure() {
    let mut engine = Engine::new();
    for value in [1, 2] {
        engine.define("value", move |()| Ok(value)).unwrap();
        assert_eq!(first(&mut engine, "findall(V, value(V), L)").get("L"), Ok(vec![value]));
    }
    engine.consult_text("own.pl", "value(3).").unwrap();
    assert_eq!(first(&mut engine, "value(V)").get("V"), Ok(3));
}

#[test]
fn an_iterator_is_dropped_when_its_call_is_over() {
    let (mut engine, token) = (Engine::new(), Arc::new(()));
    let lent = token.clone();
    engine.define_iter("natural", move |()| Ok(std::iter::repeat(lent.clone()).zip(1..).map(|(_, n)| n))).unwrap();
    for query in ["natural(N), N > 3, !", "natural(N)", "catch((natural(_), throw(out)), out, true)"] {
        assert_eq!((engine.run(query), Arc::strong_count(&token)), (Ok(true), 2));
    }
}

#[test]
fn an_iterators_last_item_leaves_no_choice_point() {
    let mut engine = Engine::new();
    engine.define_iter("upto", |n: u8| Ok(1..=n)).unwrap();
    let mut query = engine.query("upto(2, N)").unwrap();
    assert!(query.advance().unwrap() && query.has_alternatives());
    assert!(query.advance().unwrap() && !query.has_alternatives());
}

#[test]
fn a_panic_is_an_error_and_the_program_survives_it() {
    let mut engine = Engine::builder().capture_output().build();
    engine.consult_text("kept.pl", "kept(yes).").unwrap();
    engine.define("explode", |()| -> hornlet::Result<()> { panic!("on purpose") }).unwrap();
    let query = "findall(X, with_output_to(atom(_), catch((member(X, [1, 2]), explode), _, true)), _)";
    assert_eq!(engine.run(query), Err(Error::Panic("on purpose".into())));
    assert_eq!(engine.consult_text("bad.pl", ":- explode.").unwrap_err(), Error::Panic("on purpose".into()));
    assert_eq!(engine.run("kept(X), findall(Y, member(Y, [X]), L), write(L)"), Ok(true));
    assert_eq!(engine.streams().take_output(), "[yes]");
}

#[test]
fn files_are_refused_until_they_are_allowed() {
    let folder = tempfile::tempdir().unwrap();
    let [main, helper] = ["main.pl", "helper.pl"].map(|name| folder.path().join(name));
    std::fs::write(&main, ":- ensure_loaded(helper).").and_then(|()| std::fs::write(&helper, "helped.")).unwrap();
    let open =
        |engine: &mut Engine| engine.query("open(File, read, _)")?.bind("File", main.to_str().unwrap())?.succeeds();

    let mut closed = Engine::new();
    assert_eq!(closed.consult(&main).unwrap()[0].severity, Severity::Error);
    assert!(closed.run("helped").is_err() && open(&mut closed).is_err());

    let mut listed = Engine::builder().allow_loading([&helper]).build();
    assert_eq!(listed.consult(&main), Ok(Vec::new()));
    assert!(listed.run("helped") == Ok(true) && open(&mut listed).is_err());

    assert_eq!(open(&mut Engine::builder().allow_files(true).build()), Ok(true));
}

#[test]
fn every_bundled_program_loads_without_a_word() {
    for (name, _) in PROGRAMS {
        assert_eq!(Engine::builder().programs(PROGRAMS).build().consult(name), Ok(Vec::new()), "{name}");
    }
}

#[test]
fn diagnostics_reach_the_callback_in_order_with_the_output() {
    let console = Console::default();
    let mut messages = console.clone();
    let builder = Engine::builder().output(console.clone());
    let mut engine = builder.on_diagnostic(move |it| write!(messages, "<{}>", it.place().unwrap().1).unwrap()).build();
    assert_eq!(engine.consult_text("a.pl", ":- write(a).\nb(.\n:- write(c).").unwrap().len(), 1);
    assert_eq!(*console.log.lock().unwrap(), "a<2>c");
}

/// A predicate that interrupts its own engine, as Ctrl-C would.
fn pressing(handle: InterruptHandle) -> impl FnMut(()) -> hornlet::Result<()> {
    move |()| {
        handle.interrupt();
        Ok(())
    }
}

#[test]
fn an_interrupt_runs_cleanup_handlers_and_cannot_be_caught() {
    let mut engine = Engine::builder().capture_output().build();
    let handle = engine.interrupt_handle();
    handle.interrupt();
    assert_eq!(engine.run("true"), Ok(true), "an interrupt between queries is forgotten");
    engine.define("press", pressing(handle)).unwrap();
    let query = "catch(call_cleanup((press, repeat, fail), write(cleaned)), _, write(caught))";
    assert_eq!(engine.run(query), Err(Error::Aborted));
    assert_eq!(engine.streams().take_output(), "cleaned");
}

#[test]
fn the_host_can_let_an_interrupted_query_go_on() {
    let asked = Arc::new(AtomicUsize::new(0));
    let count = asked.clone();
    let builder = Engine::builder().on_interrupt(move || {
        count.fetch_add(1, Ordering::Relaxed);
        Interruption::Continue
    });
    let handle = builder.interrupt_handle();
    let mut engine = builder.build();
    engine.define("press", pressing(handle)).unwrap();
    assert_eq!(engine.run("press, forall(between(1, 20000, N), N > 0)"), Ok(true));
    assert_eq!(asked.load(Ordering::Relaxed), 1);
}

#[test]
fn residual_constraints_are_terms_that_display_as_they_were_written() {
    let mut engine = Engine::new();
    engine.consult_text("model.pl", ":- use_module(library(clpfd)).").unwrap();
    let answer = first(&mut engine, "X in 1..5, X #< Y");
    assert_eq!(answer.to_string(), "X in 1..5,\nX #< Y,\nY in 2..sup");
    assert_eq!(answer.residuals()[1], Term::compound("#<", [Term::variable("X"), Term::variable("Y")]));
    assert_eq!(answer.residuals()[1].to_string(), "X #< Y");
}

#[test]
fn a_sealed_module_cannot_be_read_or_changed_even_by_name_or_by_reference() {
    let mut engine = Engine::new();
    engine.consult_text("s.pl", ":- module(s, []). :- dynamic open/1. open(1). fixed(2).").unwrap();
    engine.run("clause(s:open(_), _, A), clause(s:fixed(_), _, B), assertz(refs(A, B))").unwrap();
    let attempts = [
        "clause(s:fixed(_), _)",
        "refs(A, _), instance(A, _)",
        "refs(_, B), s:instance(B, _)",
        "listing(s:fixed/1)",
        "current_module(s)",
        "dynamic(s:fixed/1)",
    ];
    let succeeding = |engine: &mut Engine| attempts.iter().filter(|goal| engine.run(goal) == Ok(true)).count();
    assert_eq!(succeeding(&mut engine), attempts.len());
    engine.run("compile_predicates(s:fixed/1)").unwrap();
    engine.seal_module("s").unwrap();
    assert_eq!(succeeding(&mut engine), 0);
    assert_eq!(engine.run("s:fixed(2), refs(A, _), s:erase(A), \\+ s:open(_)"), Ok(true));
    assert!(engine.seal_module("user").is_err());
}
