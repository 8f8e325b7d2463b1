//! `cargo bench`: Hornlet's CPU time and peak memory, beside SWI-Prolog's and GNU Prolog's from the same run.
//!
//! Each folder of benches/ is a group with its own means. Each file in it defines `main/0`, which prints the text of the
//! file's `% Answer:` line. GNU Prolog runs the file of the same name in the group's gnu/ folder, if there is one.
//! Arguments pick measurements by `group/name` (`cargo bench -- queens waits/`). `HORNLET` names another binary to
//! measure, and `RUNS` the number of runs of which the fastest counts.

mod grading;

use std::ffi::OsStr;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs};

use wait4::Wait4;

/// GNU Prolog has no collector, and its stacks have fixed sizes, in kilobytes.
const GNU_STACKS: [(&str, &str); 4] =
    [("GLOBALSZ", "1000000"), ("LOCALSZ", "200000"), ("TRAILSZ", "200000"), ("MAX_ATOM", "65536")];

/// The group of what a user waits for, which has no means.
const WAITS: &str = "waits";

/// What one run of a process used.
#[derive(Clone, Copy)]
struct Usage {
    seconds: f64,
    megabytes: f64,
}

/// A file whose `main/0` must print `answer`.
struct Program {
    group: String,
    name: String,
    path: PathBuf,
    answer: String,
}

/// A command that runs a program, and its fastest run so far.
struct Entrant {
    command: Command,
    best: Usage,
}

/// One line of the report. A peer is absent when it is not installed or cannot run the program.
struct Row<'p> {
    program: &'p Program,
    hornlet: Entrant,
    swipl: Option<Entrant>,
    gplc: Option<Entrant>,
}

struct Bench {
    hornlet: PathBuf,
    runs: usize,
    scratch: tempfile::TempDir,
}

fn main() -> ExitCode {
    match report() {
        Ok(()) => ExitCode::SUCCESS,
        Err(problem) => {
            eprintln!("error: {problem}");
            ExitCode::FAILURE
        }
    }
}

fn report() -> Result<(), String> {
    let filters: Vec<String> = env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let bench = Bench {
        hornlet: env::var_os("HORNLET").map_or(env!("CARGO_BIN_EXE_hornlet").into(), PathBuf::from),
        runs: env::var("RUNS").map_or(Ok(5), |runs| runs.parse()).map_err(|_| "RUNS must be a number")?,
        scratch: tempfile::tempdir().map_err(|error| error.to_string())?,
    };
    let programs = programs(&filters)?;
    let grades = filters.is_empty() || filters.iter().any(|filter| "grading/class".contains(filter));
    if programs.is_empty() && !grades {
        return Err(format!("no program's name contains {}", filters.join(" or ")));
    }
    if !programs.is_empty() {
        report_programs(&bench, &programs)?;
    }
    if grades {
        grading::report(&bench.hornlet, bench.scratch.path()).map_err(|error| format!("grading: {error}"))?;
    }
    Ok(())
}

fn report_programs(bench: &Bench, programs: &[Program]) -> Result<(), String> {
    let mut rows = programs.iter().map(|program| bench.row(program)).collect::<Result<Vec<_>, _>>()?;
    // A program's runs are spread over the whole benchmark, so that a busy spell of the machine spoils only one.
    for run in 2..=bench.runs {
        eprintln!("Run {run} of {}", bench.runs);
        rows.iter_mut().try_for_each(Row::run_again)?;
    }

    println!("Times are CPU seconds, the least of {} runs. A ratio above 1 means Hornlet is faster.", bench.runs);
    rows.chunk_by(|a, b| a.program.group == b.program.group).for_each(print_group);
    Ok(())
}

fn print_group(rows: &[Row]) {
    let group = &rows[0].program.group;
    println!("\n| {group}/ | Hornlet s | swipl -O s | ratio | gplc s | ratio | Hornlet MB | swipl MB | gplc MB |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    rows.iter().for_each(Row::print);
    if group != WAITS {
        println!();
        print_mean("swipl -O", rows.iter().filter_map(|row| row.ratio(&row.swipl)).collect());
        print_mean("gplc", rows.iter().filter_map(|row| row.ratio(&row.gplc)).collect());
    }
}

fn print_mean(peer: &str, ratios: Vec<f64>) {
    if !ratios.is_empty() {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        let least = ratios.iter().copied().fold(f64::INFINITY, f64::min);
        println!("Against {peer}: geometric mean {mean:.2}, least {least:.2}, over {} programs.", ratios.len());
    }
}

/// The programs whose `group/name` contains any of `filters`, in that order.
fn programs(filters: &[String]) -> Result<Vec<Program>, String> {
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut programs = Vec::new();
    for folder in entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("benches"))?.iter().filter(|it| it.is_dir()) {
        for path in entries(folder)?.into_iter().filter(|path| path.is_file()) {
            let (group, name) = (stem(folder), stem(&path));
            if filters.is_empty() || filters.iter().any(|filter| format!("{group}/{name}").contains(filter)) {
                let source = fs::read_to_string(&path).map_err(|error| format!("{name}: {error}"))?;
                let answer = source.lines().find_map(|line| line.strip_prefix("% Answer: "));
                let answer = answer.ok_or(format!("{name} has no `% Answer:` line"))?.to_owned();
                programs.push(Program { group, name, path, answer });
            }
        }
    }
    Ok(programs)
}

/// What a folder holds, in order of name.
fn entries(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let paths = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = paths.map_err(|error| format!("{}: {error}", folder.display()))?;
    paths.sort();
    Ok(paths)
}

impl Bench {
    /// Runs each Prolog once. A wrong answer from Hornlet ends the benchmark.
    fn row<'p>(&self, program: &'p Program) -> Result<Row<'p>, String> {
        eprintln!("{}/{}", program.group, program.name);
        let enter = |mut command: Command| measure(&mut command, program).map(|best| Entrant { command, best });
        let interpreted = |prolog: &OsStr, options: &[&str]| {
            let mut command = Command::new(prolog);
            command.args(options).args(["-q", "-g", "main", "-t", "halt"]).arg(&program.path);
            enter(command)
        };
        let hornlet = interpreted(self.hornlet.as_os_str(), &[])?;
        let swipl = interpreted("swipl".as_ref(), &["-O"]).ok();
        let native = if program.group == WAITS { None } else { self.native(program) };
        Ok(Row { program, hornlet, swipl, gplc: native.and_then(|command| enter(command).ok()) })
    }

    /// Compiles the program to native code with GNU Prolog, and gives the command that runs that.
    fn native(&self, program: &Program) -> Option<Command> {
        let start = self.scratch.path().join("start.pl");
        let binary = self.scratch.path().join(format!("{}_{}", program.group, program.name));
        let own = program.path.with_file_name("gnu").join(program.path.file_name()?);
        fs::write(&start, ":- initialization((main, halt)).\n").ok()?;
        let mut gplc = Command::new("gplc");
        gplc.args(["--no-top-level", "-o"])
            .arg(&binary)
            .arg(if own.exists() { &own } else { &program.path })
            .arg(&start);
        gplc.output().ok().filter(|compiled| compiled.status.success())?;
        let mut command = Command::new(&binary);
        command.envs(GNU_STACKS);
        Some(command)
    }
}

/// Runs `command` once, and checks that it prints the program's answer.
fn measure(command: &mut Command, program: &Program) -> Result<Usage, String> {
    let prolog = command.get_program().to_string_lossy().into_owned();
    let failed = |error: std::io::Error| format!("{prolog}: {error}");
    let mut child =
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().map_err(failed)?;
    let mut printed = String::new();
    child.stdout.take().expect("the output is piped").read_to_string(&mut printed).map_err(failed)?;
    let ended = child.wait4().map_err(failed)?;
    if !ended.status.success() || printed.trim_end() != program.answer {
        let Program { name, answer, .. } = program;
        return Err(format!("{name} printed {:?} instead of {answer:?} ({})", printed.trim_end(), ended.status));
    }
    let seconds = (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
    Ok(Usage { seconds, megabytes: ended.rusage.maxrss as f64 / 1e6 })
}

impl Row<'_> {
    fn run_again(&mut self) -> Result<(), String> {
        for entrant in [Some(&mut self.hornlet), self.swipl.as_mut(), self.gplc.as_mut()].into_iter().flatten() {
            let usage = measure(&mut entrant.command, self.program)?;
            if usage.seconds < entrant.best.seconds {
                entrant.best = usage;
            }
        }
        Ok(())
    }

    fn ratio(&self, peer: &Option<Entrant>) -> Option<f64> {
        peer.as_ref().map(|peer| peer.best.seconds / self.hornlet.best.seconds)
    }

    fn print(&self) {
        let cell = |value: Option<f64>, digits: usize| value.map_or("-".into(), |value| format!("{value:.digits$}"));
        let seconds = |entrant: Option<&Entrant>| cell(entrant.map(|it| it.best.seconds), 3);
        let memory = |entrant: Option<&Entrant>| cell(entrant.map(|it| it.best.megabytes), 0);
        let cells = [
            seconds(Some(&self.hornlet)),
            seconds(self.swipl.as_ref()),
            cell(self.ratio(&self.swipl), 2),
            seconds(self.gplc.as_ref()),
            cell(self.ratio(&self.gplc), 2),
            memory(Some(&self.hornlet)),
            memory(self.swipl.as_ref()),
            memory(self.gplc.as_ref()),
        ];
        println!("| {:<20} | {} |", self.program.name, cells.map(|cell| format!("{cell:>6}")).join(" | "));
    }
}
