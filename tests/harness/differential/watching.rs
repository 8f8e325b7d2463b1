//! Compiled code that stands in for the stepper, or for the library, does what they would have done.

use std::io::{self, Write};
use std::sync::{Arc, Mutex};

use hornlet::{Engine, Error};
use regex::Regex;

use super::{Program, SHOW, for_each_seed, load, run};

#[derive(Clone, Default)]
struct Lines(Arc<Mutex<String>>);

impl Write for Lines {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().push_str(&String::from_utf8_lossy(text));
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The query, with its answers shown, and cut short if it takes long.
fn bounded(query: &str) -> String {
    format!(
        "catch(call_with_inference_limit({query}, 1500, Bound), Ball, true), Bound \\== inference_limit_exceeded, {SHOW}"
    )
}

/// Gives how many lines of the trace points were exactly the stepper's, and how many there were.
fn compare_points(seed: u64) -> Result<[usize; 2], String> {
    let program = Program::new(seed, false);
    // A point on a built-in has every goal stepped.
    let [compiled, stepped] = ["[p0, p1, element]", "[p0, p1, element, tab/2]"].map(|points| {
        let lines = Lines::default();
        let mut engine = load(Engine::builder().error_output(lines.clone()), &program.text);
        engine.run(&format!("trace({points})")).unwrap();
        let each = program.queries.iter().map(|query| {
            let outcome = run(&mut engine, &bounded(query)).unwrap().0;
            (outcome.inferences < 1500).then_some(std::mem::take(&mut *lines.0.lock().unwrap()))
        });
        each.map_while(|lines| lines).collect::<String>()
    });
    // Compiled code does not know every variable's name, nor the place of a goal that a binding has woken.
    let uncertain = Regex::new(r"\b[A-EX_]\w*\b|\s+(in program.pl:\d+)?").unwrap();
    let differs = |(a, b): &(&str, &str)| uncertain.replace_all(a, "") != uncertain.replace_all(b, "");
    if let Some((found, expected)) = compiled.lines().chain([""]).zip(stepped.lines().chain([""])).find(differs) {
        return Err(format!("seed {seed} shows\n{found}\nfor\n{expected}\n{}", program.text));
    }
    Ok([compiled.lines().zip(stepped.lines()).filter(|(a, b)| a == b).count(), stepped.lines().count()])
}

#[test]
fn trace_points_print_the_same_ports_from_compiled_code() {
    let counts = for_each_seed(compare_points);
    let [same, all] = [0, 1].map(|kind| counts.iter().map(|it| it[kind]).sum::<usize>());
    assert!(all > 10 * counts.len() && same * 100 > all * 95, "{same} of {all} lines were the same");
}

/// How many queries were short enough to compare.
type Compared = Result<usize, String>;

fn assert_enough(compared: &[usize]) {
    assert!(compared.iter().sum::<usize>() > 4 * compared.len(), "too few queries were short enough: {compared:?}");
}

/// Compares a program's queries, each as `wrap` makes it, when run normally and when every goal is stepped.
fn compare_with_stepper(seed: u64, program: &Program, text: &str, wrap: impl Fn(&str) -> String) -> Compared {
    let builder = |debug| Engine::builder().debug(debug).inference_limit(if debug { 20 * WARM_UP } else { 1_000_000 });
    let [mut compiled, mut stepped] = [false, true].map(|debug| load(builder(debug), text));
    for (compared, query) in program.queries.iter().enumerate() {
        let goal = wrap(query);
        let expected = run(&mut stepped, &goal);
        if expected == Err(Error::InferenceLimit) {
            return Ok(compared);
        }
        let found = run(&mut compiled, &goal);
        if found != expected {
            return Err(format!("seed {seed}: ?- {goal}.\nexpected {expected:?}\nbut got  {found:?}\n{text}"));
        }
    }
    Ok(program.queries.len())
}

/// More goals than a query steps under a depth limit before it turns to compiled code.
const WARM_UP: u64 = 1010;

#[test]
fn a_depth_limit_measures_compiled_code_as_the_stepper_does() {
    let compared = for_each_seed(|seed| {
        let program = Program::new(seed, seed.is_multiple_of(3));
        // A program that freezes goals is always stepped.
        let text = if seed.is_multiple_of(8) { program.text.clone() } else { program.text.replace("freeze(", "\\==(") };
        compare_with_stepper(seed, &program, &text, |query| {
            let warm_up = format!("call_with_depth_limit(forall(between(1, {WARM_UP}, _), atom(a)), 9, _)");
            let limit = 1 + seed % 6;
            format!(
                "{warm_up}, catch(call_with_depth_limit({query}, {limit}, Depth), Ball, true), write(Depth), {SHOW}"
            )
            .replace("write(Depth)", "(var(Depth) -> true ; write(Depth))")
        })
    });
    assert_enough(&compared);
}

#[test]
fn a_compiled_lambda_has_the_answers_and_the_count_of_a_copied_one() {
    let compared = for_each_seed(|seed| {
        let program = Program::new(seed, true);
        compare_with_stepper(seed, &program, &program.text, |query| format!("catch({query}, Ball, true), {SHOW}"))
    });
    assert_enough(&compared);
}
