//! No term makes a predicate panic, overflow the native stack, or run on without heeding the limits.
//!
//! The variables `CALLS`, `SEED` and `SIZE` ask for a longer or a different run.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use hornlet_engine::{Builder, Engine, Error, FromTerm, Term};

/// Far too little for any recursion over a big term.
const STACK: usize = 512 << 10;

/// How long a single goal may keep silent before it counts as hung.
const PATIENCE: Duration = Duration::from_secs(120);

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().expect("the setting is a number"))
}

pub fn engine_with(builder: Builder, program: &str) -> Engine {
    let mut engine = builder.build();
    let diagnostics = engine.consult_text("program.pl", program).unwrap();
    assert!(diagnostics.is_empty(), "{diagnostics:?}");
    engine
}

/// Runs `work` on a small stack. It announces each step, and returns the faults that it found.
fn watch(work: impl FnOnce(Sender<String>) -> Vec<String> + Send + 'static) {
    let (announce, steps) = mpsc::channel();
    let worker = thread::Builder::new().stack_size(STACK).spawn(move || work(announce)).unwrap();
    let mut latest = String::new();
    loop {
        match steps.recv_timeout(PATIENCE) {
            Ok(step) => latest = step,
            Err(RecvTimeoutError::Timeout) => panic!("{latest} hangs"),
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    let faults = worker.join().unwrap();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn answers<T: FromTerm>(engine: &mut Engine, query: &str) -> Vec<T> {
    engine.query(query).unwrap().map(|answer| answer.unwrap().get("Answer").unwrap()).collect()
}

#[test]
fn big_and_cyclic_terms_go_through_every_walk() {
    watch(|announce| {
        let builder = Engine::builder().memory_limit(setting("SIZE", 20_000) as usize * 500);
        let mut engine = engine_with(builder, include_str!("hostile/big_terms.pl"));
        let mut faults = Vec::new();
        for shape in answers::<String>(&mut engine, "shape(Answer, 1, x, _)") {
            announce.send(shape.clone()).unwrap();
            let query = format!("failure({}, {shape}, Answer)", setting("SIZE", 20_000));
            faults.extend(answers::<String>(&mut engine, &query).iter().map(|walk| format!("{walk} on {shape}")));
        }
        faults
    });
}

#[test]
fn every_predicate_survives_arbitrary_arguments() {
    watch(|announce| {
        let fresh_engine = |collect_always| {
            let builder = Engine::builder().memory_limit(16 << 20).error_output(std::io::sink());
            let mut engine = engine_with(builder.collect_always(collect_always), include_str!("hostile/samples.pl"));
            engine.set_inference_limit(Some(5000));
            engine.set_time_limit(Some(Duration::from_millis(200)));
            engine
        };
        let mut random = fastrand::Rng::with_seed(setting("SEED", 1));
        let mut faults = Vec::new();
        let (mut ran, mut raised) = (0, 0);
        for name in Engine::new().predicate_names() {
            // What one predicate does to the flags, the operators or the program must not excuse the next.
            let mut engine = fresh_engine(random.u8(..8) == 0);
            let name = Term::atom(&name);
            for arity in answers::<i64>(&mut engine, &format!("arity(({name}), Answer)")) {
                let mut accepted: Vec<u16> = Vec::new();
                for _ in 0..if arity == 0 { 1 } else { setting("CALLS", 10) } {
                    // Changing one of some arguments that were accepted gets past the checks on the others.
                    let mut choices: Vec<u16> = (0..arity).map(|_| random.u16(..)).collect();
                    if !accepted.is_empty() && random.u8(..4) > 0 {
                        let changed = random.usize(..accepted.len());
                        choices.clone_from(&accepted);
                        choices[changed] = random.u16(..);
                    }
                    let call = format!("try(({name}), {choices:?})");
                    announce.send(call.clone()).unwrap();
                    match engine.run(&call) {
                        Err(Error::Panic(message)) => faults.push(format!("{call} panics: {message}")),
                        Err(Error::Syntax(error)) => faults.push(format!("{call} does not read: {error}")),
                        Err(_) => raised += 1,
                        Ok(succeeded) => {
                            ran += 1;
                            if succeeded || accepted.is_empty() {
                                accepted = choices;
                            }
                        }
                    }
                }
            }
        }
        assert!(ran > 1000 && raised > 1000, "only {ran} goals ran, and {raised} raised an error");
        faults
    });
}
