//! Measures how the cost of somebody's `rev(List, Reversed)` grows with the length of the list.
//!
//! ```sh
//! cargo run --release --example growth -- FILE
//! ```
//!
//! The file is not trusted: it may halt while it loads, loop, or define the predicates that its answers are checked with.

use std::env;
use std::path::Path;
use std::time::Duration;

use hornlet::{Engine, Error, Result};

const LENGTHS: [u32; 3] = [10, 100, 1000];
/// How many directives may halt or loop before the rest of the file is given up.
const MAX_STOPS: usize = 5;

const CHECKER: &str = "
    :- module(checker, []).
    cost(Length, Inferences) :-
        numlist(1, Length, List),
        call_time(once(rev(List, Reversed)), Used),
        reverse(List, Wanted),
        Reversed == Wanted,
        memberchk(inferences(Inferences), Used).
";

fn main() -> Result<()> {
    let file = env::args_os().nth(1).ok_or(Error::Usage("name a file that defines rev/2".into()))?;
    measure(Path::new(&file))?.iter().for_each(|line| println!("{line}"));
    Ok(())
}

fn measure(file: &Path) -> Result<Vec<String>> {
    // The program gets no input and no files, and its output is discarded.
    let builder = Engine::builder().inference_limit(100_000).time_limit(Duration::from_secs(10));
    let (mut engine, mut lines) = (builder.memory_limit(64 << 20).build(), Vec::new());
    engine.consult_text("checker.pl", CHECKER)?;
    engine.seal_module("checker")?;

    let mut loaded = engine.consult(file);
    while let (Err(error), Some(place)) = (&loaded, engine.stopped_at())
        && lines.len() < MAX_STOPS
    {
        lines.push(format!("line {}: {error}", place.first_line));
        loaded = engine.resume_consult();
    }
    lines.extend(loaded?.iter().map(|diagnostic| diagnostic.message.clone()));

    for length in LENGTHS {
        let outcome = match engine.query("checker:cost(Length, Inferences)")?.bind("Length", length)?.first() {
            Ok(Some(answer)) => format!("{} inferences", answer.get::<u64>("Inferences")?),
            Ok(None) => "the answer is wrong".into(),
            Err(error) => error.to_string(),
        };
        lines.push(format!("length {length}: {outcome}"));
    }
    Ok(lines)
}

#[test]
fn naive_reverse_is_seen_to_be_quadratic_although_its_file_halts_and_redefines_reverse() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let text = ":- halt.\nreverse(_, []).\nrev([], []).\nrev([H|T], R) :- rev(T, S), append(S, [H], R).";
    std::fs::write(&file, text).unwrap();
    let lines = measure(file.path()).unwrap();
    let count = |line: &str| line.split(' ').nth(2).unwrap().parse::<u32>().unwrap();
    assert_eq!(lines[0], "line 1: the program halted with status 0");
    assert!(count(&lines[2]) > 50 * count(&lines[1]), "{lines:?}");
    assert_eq!(lines[3], "length 1000: the inference limit was reached");
}
