//! The row for `--grade`: a class of small submissions, beside running SWI-Prolog's plunit once for each.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs, io};

use wait4::Wait4;

const SUBMISSIONS: usize = 300;
const TESTS: usize = 20;

/// What some processes used, one after another.
#[derive(Default)]
struct Usage {
    clock: f64,
    cpu: f64,
    megabytes: f64,
}

/// Makes the class in `folder`, grades it both ways, and prints the row. `CLASS` sets another number of submissions.
pub fn report(hornlet: &Path, folder: &Path) -> io::Result<()> {
    let size = env::var("CLASS").map_or(Ok(SUBMISSIONS), |size| size.parse()).map_err(io::Error::other)?;
    let (class, tests, marks) = (folder.join("class"), folder.join("tests.pl"), folder.join("marks.csv"));
    let file = |student: usize| class.join(format!("{student:05}.pl"));
    fs::create_dir(&class)?;
    fs::write(&tests, tests_text())?;
    (0..size).try_for_each(|student| fs::write(file(student), submission(student)))?;

    eprintln!("grading/class");
    let (mut ours, mut command) = (Usage::default(), Command::new(hornlet));
    command.arg("--grade").args([&class, &tests]).args(["--format", "csv"]).stdout(fs::File::create(&marks)?);
    ours.add(&mut command)?;
    let scores: Vec<_> =
        fs::read_to_string(&marks)?.lines().skip(1).map(|row| row.split(',').nth(1)?.parse().ok()).collect();
    if scores.len() != size || scores.iter().enumerate().any(|(student, &score)| score != Some(right_score(student))) {
        return Err(io::Error::other("--grade gave wrong marks"));
    }

    let mut theirs = Usage::default();
    let has_peer = (0..size).all(|student| {
        let mut swipl = Command::new("swipl");
        swipl.args(["-q", "-g", "run_tests", "-t", "halt"]).args([&file(student), &tests]).stdout(Stdio::null());
        theirs.add(&mut swipl).is_ok_and(|passed| passed == (right_score(student) == TESTS))
    });
    println!("\n| grading/: {size} submissions, {TESTS} tests | Hornlet | swipl | ratio |\n|---|--:|--:|--:|");
    let rows = [
        ("seconds on the clock", ours.clock, theirs.clock),
        ("CPU seconds", ours.cpu, theirs.cpu),
        ("peak MB", ours.megabytes, theirs.megabytes),
    ];
    for (name, ours, theirs) in rows {
        let peer = if has_peer { format!("{theirs:.2} | {:.2}", theirs / ours) } else { "- | -".into() };
        println!("| {name} | {ours:.2} | {peer} |");
    }
    Ok(())
}

impl Usage {
    /// Runs a command, and says whether it succeeded.
    fn add(&mut self, command: &mut Command) -> io::Result<bool> {
        let start = Instant::now();
        let ended = command.stdin(Stdio::null()).stderr(Stdio::null()).spawn()?.wait4()?;
        self.clock += start.elapsed().as_secs_f64();
        self.cpu += (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
        self.megabytes = self.megabytes.max(ended.rusage.maxrss as f64 / 1e6);
        Ok(ended.status.success())
    }
}

/// Half of the tests are of `rev/2`, and half of `total/2`.
fn tests_text() -> String {
    let mut text = String::from(":- begin_tests(homework).\n");
    for length in 2..TESTS / 2 + 2 {
        let list: Vec<usize> = (1..=length).collect();
        let (reversed, sum) = (list.iter().rev().collect::<Vec<_>>(), list.iter().sum::<usize>());
        text += &format!("test(rev_{length}, true(Found == {reversed:?})) :- rev({list:?}, Found).\n");
        text += &format!("test(total_{length}, true(Found == {sum})) :- total({list:?}, Found).\n");
    }
    text + ":- end_tests(homework).\n"
}

/// Every third student has `rev/2` wrong.
fn submission(student: usize) -> String {
    let order = if right_score(student) == TESTS { "Rest, [Head]" } else { "[Head], Rest" };
    format!(
        "rev([], []).\nrev([Head|Tail], Reversed) :- rev(Tail, Rest), append({order}, Reversed).\n\
         total([], 0).\ntotal([Head|Tail], Sum) :- total(Tail, Rest), Sum is Head + Rest.\n"
    )
}

fn right_score(student: usize) -> usize {
    if student % 3 == 2 { TESTS / 2 } else { TESTS }
}
