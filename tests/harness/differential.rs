//! Random programs give the answers, output and inference counts of a plain meta-interpreter, however they are run.
//!
//! `SEEDS=1000..50000 cargo test --test main differential` tries other programs.

mod program;
mod watching;

use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use hornlet::{Builder, Engine, Error, Severity};
use program::Program;

/// How many answers of a query are compared.
const ANSWERS: usize = 25;

/// Writes an answer or a ball, and counts no inferences.
const SHOW: &str = r"system:(\+ \+ (copy_term_nat([A, B, C, D, E, Ball], T), (cyclic_term(T) -> write(cyclic)
    ; T = [_, _, _, _, _, Raised], (nonvar(Raised), Raised = error(_, Context) -> ignore(Context = context(_, _)),
    setarg(2, Raised, 0) ; true), numbervars(T, 0, _), writeq(T)), nl))";

#[derive(PartialEq, Debug)]
struct Outcome {
    output: String,
    inferences: u64,
}

/// Counts the Call lines of a trace.
#[derive(Clone, Default)]
struct Calls(Arc<AtomicU64>);

impl Write for Calls {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.0.fetch_add(String::from_utf8_lossy(text).matches("Call: (").count() as u64, Ordering::Relaxed);
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn load(builder: Builder, text: &str) -> Engine {
    let mut engine = builder.capture_output().build();
    let diagnostics = engine.consult_text("program.pl", text).unwrap();
    assert!(diagnostics.iter().all(|it| it.severity != Severity::Error), "{diagnostics:#?}\n{text}");
    engine
}

/// A goal's output and count, and whether each answer left a choice point.
fn run(engine: &mut Engine, goal: &str) -> Result<(Outcome, Vec<bool>), Error> {
    let (before, mut choices) = (engine.inferences(), Vec::new());
    let mut query = engine.query(goal)?;
    while choices.len() < ANSWERS && query.advance()? {
        choices.push(query.has_alternatives());
    }
    query.close()?;
    let (output, inferences) = (engine.streams().take_output(), engine.inferences() - before);
    Ok((Outcome { output, inferences }, choices))
}

/// Compares the runs of one program, and gives how many queries were compared.
fn compare(seed: u64) -> Result<usize, String> {
    let (program, calls) = (Program::new(seed, false), Calls::default());
    let interpreter = include_str!("differential/reference.pl");
    let mut reference = load(Engine::builder(), &format!("{}{}{interpreter}", program.declarations, program.text));
    let mut engines = [
        ("normally", Engine::builder()),
        ("with the collector forced", Engine::builder().collect_always(true)),
        ("in debug mode", Engine::builder().debug(true).collect_always(seed.is_multiple_of(8))),
        ("traced", Engine::builder().error_output(calls.clone())),
        ("with trace points", Engine::builder().error_output(io::sink())),
        ("with a spy point", Engine::builder().error_output(io::sink())),
    ]
    .map(|(way, builder)| (way, load(builder, &program.text)));
    for (number, setting) in [(3, "trace"), (4, "trace([p1, p4, element])"), (5, "spy(unused)")] {
        engines[number].1.run(setting).unwrap();
    }
    let mut dynamic = load(Engine::builder(), &format!("{}{}", program.declarations, program.text));

    for (compared, query) in program.queries.iter().enumerate() {
        let goal = format!("catch({query}, Ball, true), {SHOW}");
        let mut expected = match run(&mut reference, &format!("run(({goal}))")) {
            Err(Error::Aborted) => return Ok(compared),
            outcome => outcome.unwrap().0,
        };
        let count = reference.query("nb_getval(inferences, N)").unwrap().next().unwrap().unwrap().get("N");
        expected.inferences = count.unwrap();
        let mut first_choices = None;
        for (way, engine) in &mut engines {
            let fault = |what: String| format!("seed {seed}, run {way}: ?- {query}.\n{what}\n{}", program.text);
            let (outcome, choices) = run(engine, &goal).map_err(|error| fault(error.to_string()))?;
            if outcome != expected {
                return Err(fault(format!("expected {expected:?}\nbut got  {outcome:?}")));
            } else if *first_choices.get_or_insert(choices.clone()) != choices {
                return Err(fault(format!("choice points were left at {choices:?}, and not {first_choices:?}")));
            }
        }
        let (outcome, _) = run(&mut dynamic, &goal).map_err(|error| format!("seed {seed}, dynamic: {error}"))?;
        if outcome != expected {
            return Err(format!(
                "seed {seed}, dynamic: ?- {query}. has {outcome:?} for {expected:?}\n{}",
                program.text
            ));
        }
        let lines = calls.0.swap(0, Ordering::Relaxed);
        if lines != expected.inferences {
            return Err(format!("seed {seed}: ?- {query}. has {lines} Call lines for {expected:?}\n{}", program.text));
        }
    }
    Ok(program.queries.len())
}

/// A line, and some columns of it.
type Place = (usize, Range<usize>);

/// Where the error that ends a query is said to be, if one does.
fn blamed(engine: &mut Engine, goal: &str) -> Option<Option<Place>> {
    let Err(Error::Exception { diagnostic, .. }) = run(engine, goal) else { return None };
    let width = || diagnostic.excerpts[0].labels[0].span.len();
    Some(diagnostic.place().map(|(_, line, column)| (line, column..column + width())))
}

fn holds((line, outer): &Place, (same, inner): &Place) -> bool {
    line == same && outer.start <= inner.start && inner.end <= outer.end
}

/// Checks that compiled code blames the goal that the stepper does, or none. Either may name the findall/3 or the like
/// that the goal is written in. Gives how often they named the same, and how often one of them was vaguer.
fn compare_blame(seed: u64) -> Result<[usize; 2], String> {
    let (program, mut counts) = (Program::new(seed, true), [0; 2]);
    let text = format!("{}{}", if seed.is_multiple_of(4) { &program.declarations } else { "" }, program.text);
    // A program can catch the limit that is set on its goal, but not this one.
    let builder = |debug| Engine::builder().debug(debug).inference_limit(100_000);
    let [mut compiled, mut stepped] = [false, true].map(|debug| load(builder(debug), &text));
    for (query, earlier) in program.queries.iter().zip(program.queries.iter().rev()) {
        // The calls of an earlier goal that has succeeded are the ones that might be blamed by mistake.
        let goal = format!("call_with_inference_limit((ignore(catch({earlier}, _, true)), {query}), 2000, _)");
        match (blamed(&mut compiled, &goal), blamed(&mut stepped, &goal)) {
            (Some(None), Some(Some(_))) => counts[1] += 1,
            (found, expected) if found == expected => counts[0] += usize::from(found.flatten().is_some()),
            (Some(Some(a)), Some(Some(b))) if holds(&a, &b) || holds(&b, &a) => counts[1] += 1,
            (found, expected) => {
                return Err(format!("seed {seed}: ?- {goal}. blames {found:?}, not {expected:?}\n{text}"));
            }
        }
    }
    Ok(counts)
}

/// What a check gives for each seed. If it finds faults, the test fails with the shortest.
fn for_each_seed<T>(check: fn(u64) -> Result<T, String>) -> Vec<T> {
    let seeds = std::env::var("SEEDS").unwrap_or("0..150".to_owned());
    let (first, last) = seeds.split_once("..").expect("SEEDS is a range");
    let outcomes: Vec<_> = (first.parse().unwrap()..last.parse().unwrap()).map(check).collect();
    let mut faults: Vec<&String> = outcomes.iter().filter_map(|outcome| outcome.as_ref().err()).collect();
    faults.sort_by_key(|fault| fault.len());
    let shortest: Vec<&str> = faults.iter().take(5).map(|fault| fault.as_str()).collect();
    assert!(faults.is_empty(), "{} programs differ, such as:\n\n{}", faults.len(), shortest.join("\n"));
    outcomes.into_iter().flatten().collect()
}

#[test]
fn random_programs_run_alike_every_way() {
    let compared = for_each_seed(compare);
    assert!(compared.iter().sum::<usize>() > 5 * compared.len(), "too few queries were short enough");
}

#[test]
fn an_error_is_blamed_on_the_goal_that_the_stepper_blames() {
    let counts = for_each_seed(compare_blame);
    let [named, vague] = [0, 1].map(|kind| counts.iter().map(|it| it[kind]).sum::<usize>());
    assert!(named > counts.len() && vague < named / 5, "{named} errors had their place, and {vague} a vaguer one");
}
