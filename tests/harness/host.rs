//! An engine whose clock, random seed and files are the host's own.

use std::io::{self, Cursor, ErrorKind};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use hornlet::{Clock, Engine, Error, FileInfo, FileSystem, InterruptHandle, MemoryFiles, OpenFile, OpenMode};

/// What a goal binds `X` to, or the formal part of its error.
fn x(engine: &mut Engine, goal: &str) -> String {
    let query = format!("catch(({goal}), error(X, _), true), format(string(Text), '~q', [X])");
    engine.query(&query).unwrap().first().unwrap().map_or("false".into(), |answer| answer.get("Text").unwrap())
}

/// Moves only when the program sleeps.
struct Dreaming(Mutex<Duration>);

impl Clock for Dreaming {
    fn elapsed(&self) -> Duration {
        *self.0.lock().unwrap()
    }

    fn sleep(&self, time: Duration) {
        *self.0.lock().unwrap() += time;
    }
}

#[test]
fn every_time_comes_from_the_hosts_clock() {
    let clock = Dreaming(Duration::from_secs(100).into());
    let engine = &mut Engine::builder().clock(clock).time_limit(Duration::from_secs(3600)).build();
    assert_eq!(x(engine, "get_time(A), B is cputime, C is realtime, X = [A, B, C]"), "[100.0,100.0,100]");
    assert_eq!(x(engine, "statistics(walltime, _), sleep(900), statistics(walltime, X)"), "[900000,900000]");
    assert_eq!(x(engine, "statistics(cputime, X), statistics(process_cputime, X)"), "1000.0");
    assert_eq!(x(engine, "catch(call_with_time_limit(500, sleep(600)), time_limit_exceeded, get_time(X))"), "1500.0");
    assert_eq!(engine.run("sleep(7200)"), Err(Error::TimeLimit));
    assert_eq!(x(engine, "get_time(X)"), "5100.0");
}

#[test]
fn a_seed_decides_every_random_number() {
    let goal = "A is random(1 << 50), set_random(seed(random)), B is random_float, X = A-B";
    let seeded = |seed| x(&mut Engine::builder().random_seed(seed).build(), goal);
    assert_eq!(seeded(7), seeded(7));
    assert_ne!(seeded(7), seeded(8));
    assert_ne!(x(&mut Engine::new(), goal), x(&mut Engine::new(), goal));
}

fn in_memory(capacity: usize) -> (Engine, MemoryFiles) {
    let files = MemoryFiles::new(capacity);
    (Engine::builder().file_system(files.clone()).allow_files(true).build(), files)
}

#[test]
fn files_in_memory_are_loaded_and_reloaded() {
    let (engine, files) = &mut in_memory(1 << 20);
    files
        .write("course/main.pl", ":- ensure_loaded(parts/facts).\n:- ensure_loaded('../course/parts/facts').")
        .unwrap();
    files.write("course/parts/facts.pl", ":- flag(loads, N, N + 1).\nsize(1).").unwrap();
    assert!(engine.consult("course/main").unwrap().is_empty());
    assert_eq!(x(engine, "size(1), flag(loads, 1, 1), source_file(size(_), X)"), "'/course/parts/facts.pl'");
    files.write("course/parts/facts.pl", "size(2).").unwrap();
    assert_eq!(x(engine, "make, size(X)"), "2");
}

#[test]
fn files_in_memory_answer_as_those_on_a_disk_do() {
    let (folder, mut on_disk) = (tempfile::tempdir().unwrap(), Engine::builder().allow_files(true).build());
    let enter = on_disk.query("working_directory(_, Folder)").unwrap();
    enter.bind("Folder", folder.path().to_str().unwrap()).unwrap().succeeds().unwrap();
    let (mut engine, files) = in_memory(1 << 20);
    for (goal, expected) in [
        ("make_directory(d), tell('d/a.txt'), write('one. '), told, size_file('d/a.txt', X)", "5"),
        ("open('d/a.txt', append, S), write(S, 'two.'), close(S), read_file_to_terms('d/a.txt', X, [])", "[one,two]"),
        ("open('d/a.txt', update, S), write(S, six), close(S), see('d/a.txt'), read(X), seen", "six"),
        ("open('d/a.txt', read, S), seek(S, -4, eof, _), read(S, X), close(S)", "two"),
        ("exists_file('d/a.txt'), exists_directory(d), \\+ exists_file(d), access_file('d/b', write), X = yes", "yes"),
        (
            "make_directory('d/e'), tell('d/e/f'), told, tell('d.txt'), told, directory_files(d, X)",
            "['.',..,'a.txt',e]",
        ),
        ("expand_file_name('*/*.txt', X)", "['d/a.txt']"),
        ("rename_file('d/a.txt', d)", "permission_error(rename,file,'d/a.txt')"),
        ("rename_file('d/a.txt', 'd.txt'), \\+ exists_file('d/a.txt'), size_file('d.txt', X)", "9"),
        ("open('none/a', write, _)", "existence_error(source_sink,'none/a')"),
        ("open('d.txt/a', write, _)", "existence_error(source_sink,'d.txt/a')"),
        ("make_directory(d)", "permission_error(create,directory,d)"),
        ("delete_directory('d/e')", "permission_error(delete,directory,'d/e')"),
        ("delete_file('d/e/f'), delete_directory('d/e'), directory_files(d, X)", "['.',..]"),
        ("cd(d), protocol(log), write(hello), noprotocol, read_file_to_string('../d/log', X, [])", "\"hello\""),
    ] {
        assert_eq!([x(&mut engine, goal), x(&mut on_disk, goal)], [expected; 2], "{goal}");
    }
    assert_eq!(files.read("d.txt").unwrap(), b"six. two.");
    assert_eq!(x(&mut engine, "getenv('PATH', _) ; exists_file('/etc/passwd')"), "false");
}

#[test]
fn files_in_memory_fill_up_and_are_freed() {
    let (engine, files) = &mut in_memory(10_000);
    let write = |name| format!("open({name}, write, S), tab(S, 6000), close(S), X = written");
    assert_eq!(x(engine, &write("a")), "written");
    assert!(x(engine, &write("b")).starts_with("io_error(write"));
    assert!(x(engine, "open(b, write, S), seek(S, 1000000000000, bof, _), nl(S), close(S)").starts_with("io_error"));
    assert_eq!(files.write("a", [0; 20_000]).unwrap_err().kind(), ErrorKind::StorageFull);
    assert_eq!(x(engine, &format!("size_file(a, 6000), delete_file(a), {}", write("b"))), "written");
}

#[test]
fn a_file_system_needs_two_methods_and_is_behind_the_sandbox() {
    struct Facts;

    impl FileSystem for Facts {
        fn open(&self, path: &Path, _: OpenMode) -> io::Result<Box<dyn OpenFile>> {
            Ok(Box::new(Cursor::new(format!("from('{}').", path.display()).into_bytes())))
        }

        fn info(&self, _: &Path) -> io::Result<FileInfo> {
            Ok(FileInfo::file(0))
        }
    }

    let engine = &mut Engine::builder().allow_loading(["a.pl"]).file_system(Facts).build();
    assert_eq!(x(engine, "consult('a.pl'), from(X)"), "'/a.pl'");
    assert_eq!(x(engine, "consult('b.pl')"), "permission_error(access,source_sink,'b.pl')");
    let engine = &mut Engine::builder().file_system(Facts).allow_files(true).build();
    assert_eq!(x(engine, "delete_file(a)"), "permission_error(delete,file,a)");
}

/// Takes a second over each write, and interrupts the query at one of them.
#[derive(Clone)]
struct SlowPrinter(Arc<AtomicU64>, InterruptHandle);

const INTERRUPTED_WRITE: u64 = 10_000;

impl Clock for SlowPrinter {
    fn elapsed(&self) -> Duration {
        Duration::from_secs(self.0.load(Ordering::Relaxed))
    }

    fn sleep(&self, _: Duration) {}
}

impl io::Write for SlowPrinter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.fetch_add(1, Ordering::Relaxed) == INTERRUPTED_WRITE {
            self.1.interrupt();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_watched_loop_of_slow_goals_is_interrupted_within_a_few_turns() {
    let builder = Engine::builder();
    let printer = SlowPrinter(Arc::default(), builder.interrupt_handle());
    let mut engine = builder.clock(printer.clone()).output(printer.clone()).on_progress(drop).build();
    assert_eq!(engine.run("repeat, nl, flush_output, fail"), Err(Error::Aborted));
    let further = printer.elapsed().as_secs() - INTERRUPTED_WRITE;
    assert!(further < 10, "{further}");
}
