//! Grades a folder of submissions in parallel, each in an engine of its own, under limits.
//!
//! ```sh
//! cargo run --release --example grade -- FOLDER
//! ```
//!
//! The assignment is `rev(List, Reversed)`, which must be right, and must take linear time.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, io, thread};

use hornlet::{Engine, Severity};

/// Naive reverse takes over 20,000 inferences for the longest of these, so the limit catches it.
const LENGTHS: [u32; 4] = [0, 1, 5, 200];
const INFERENCE_LIMIT: u64 = 10_000;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = env::args_os().nth(1).ok_or("name a folder of submissions")?;
    for line in grade_folder(Path::new(&folder))? {
        println!("{line}");
    }
    Ok(())
}

/// A line for each Prolog file in the folder, in the order of their names.
fn grade_folder(folder: &Path) -> io::Result<Vec<String>> {
    let mut files: Vec<PathBuf> = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?;
    files.retain(|file| file.extension().is_some_and(|it| it == "pl" || it == "pro"));
    files.sort();
    let share = files.len().div_ceil(thread::available_parallelism()?.get()).max(1);
    Ok(thread::scope(|scope| {
        let start = |files| scope.spawn(move || <[PathBuf]>::iter(files).map(|file| grade(file)).collect::<Vec<_>>());
        let workers: Vec<_> = files.chunks(share).map(start).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("an engine turns panics into errors")).collect()
    }))
}

fn grade(file: &Path) -> String {
    // The submission gets no input and no files, and its output is discarded.
    let mut engine = Engine::builder()
        .inference_limit(INFERENCE_LIMIT)
        .time_limit(Duration::from_secs(10))
        .memory_limit(64 << 20)
        .build();
    let mut remarks = match engine.consult(file) {
        Ok(diagnostics) => {
            let errors = diagnostics.into_iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
            errors.map(|error| error.message).collect()
        }
        Err(error) => vec![format!("while loading, {error}")],
    };
    let faults: Vec<String> = LENGTHS.into_iter().filter_map(|length| check(&mut engine, length).err()).collect();
    let (name, passed) = (file.file_name().unwrap_or_default().display(), LENGTHS.len() - faults.len());
    remarks.extend(faults.into_iter().next());
    format!("{name}: {passed}/{}{}", LENGTHS.len(), remarks.iter().flat_map(|it| ["; ", it]).collect::<String>())
}

/// Reverses the numbers up to `length`, and says what went wrong if anything did.
fn check(engine: &mut Engine, length: u32) -> Result<(), String> {
    let list: Vec<u32> = (1..=length).collect();
    let answer = engine.query("rev(List, Reversed)").and_then(|query| query.bind("List", &list[..])?.first());
    match answer.and_then(|answer| answer.map(|answer| answer.get::<Vec<u32>>("Reversed")).transpose()) {
        Ok(Some(reversed)) if reversed.iter().eq(list.iter().rev()) => Ok(()),
        Ok(Some(_)) => Err(format!("for length {length}, the answer is wrong")),
        Ok(None) => Err(format!("for length {length}, there is no answer")),
        Err(error) => Err(format!("for length {length}, {error}")),
    }
}

#[test]
fn each_submission_gets_its_own_grade() {
    let folder = tempfile::tempdir().unwrap();
    let submissions = [
        ("good.pl", "rev(L, R) :- rev(L, [], R).\nrev([], R, R).\nrev([H|T], A, R) :- rev(T, [H|A], R)."),
        ("leaving.pl", ":- halt."),
        ("looping.pl", "rev(L, R) :- catch(rev(L, R), _, true)."),
        ("naive.pl", "rev([], []).\nrev([H|T], R) :- rev(T, S), append(S, [H], R)."),
        ("wrong.pl", "rev(L, L)."),
    ];
    for (name, text) in submissions {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let lines = grade_folder(folder.path()).unwrap();
    assert_eq!(lines[0], "good.pl: 4/4");
    assert!(lines[1].starts_with("leaving.pl: 0/4; while loading, the program halted with status 0; for length 0"));
    assert_eq!(lines[2], "looping.pl: 0/4; for length 0, the inference limit was reached");
    assert_eq!(lines[3], "naive.pl: 3/4; for length 200, the inference limit was reached");
    assert_eq!(lines[4], "wrong.pl: 2/4; for length 5, the answer is wrong");
}
