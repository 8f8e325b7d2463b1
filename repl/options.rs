//! The command line. The comments on the fields are its help.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Arg, ArgAction, ArgGroup, CommandFactory, FromArgMatches, Parser};

const STATUSES: &str = "Exit status: 0 for success, 1 if a goal, test or check failed, 2 after an uncaught error, \
                        3 at a limit.\n\
                        With --grade the limits are for each test: by default 256m, 10000000 inferences and 10 seconds.";

/// A small, fast Prolog for learning and teaching AI. It loads the files in order, and then asks for queries.
#[derive(Parser)]
#[command(version, override_usage = "hornlet [OPTIONS] [FILE|PROGRAM]... [-- ARGS]", after_help = STATUSES)]
#[command(group = ArgGroup::new("sources").args(["files", "scripts"]).multiple(true))]
#[command(group = ArgGroup::new("job").args(["query", "check", "test"]))]
pub struct Options {
    /// A file, whose .pro or .pl may be left out, or a bundled program
    #[arg(value_name = "FILE|PROGRAM")]
    pub files: Vec<PathBuf>,

    /// Arguments for the program, which finds them in the flag argv
    #[arg(last = true, value_name = "ARGS")]
    pub arguments: Vec<String>,

    /// Load FILE first; -l and -f are the same
    #[arg(short, short_aliases = ['l', 'f'], value_name = "FILE")]
    scripts: Vec<PathBuf>,

    /// Run GOAL after loading; may be given more than once
    #[arg(short = 'g', value_name = "GOAL", allow_hyphen_values = true, conflicts_with = "check")]
    pub goals: Vec<String>,

    /// Run GOAL in place of the top level, as in -t halt
    #[arg(short, value_name = "GOAL", allow_hyphen_values = true)]
    pub toplevel: Option<String>,

    /// Leave out the banner and notes
    #[arg(short, long)]
    pub quiet: bool,

    /// Print the first answer to QUERY, and exit
    #[arg(short = 'e', value_name = "QUERY", allow_hyphen_values = true)]
    pub query: Option<String>,

    /// With -e, print every answer
    #[arg(long, requires = "query")]
    pub all: bool,

    /// With -e, --check or --test, print one JSON object a line
    #[arg(long, requires = "job")]
    pub json: bool,

    /// Report errors, warnings and undefined predicates without running any goal
    #[arg(long, requires = "sources")]
    pub check: bool,

    /// Run the loaded plunit tests
    #[arg(long, requires = "sources")]
    pub test: bool,

    /// Mark a class: the files are SUBMISSIONS, a folder or one file, and TESTS
    #[arg(long, conflicts_with_all = ["job", "json", "goals", "toplevel", "scripts", "arguments"])]
    pub grade: bool,

    /// With --grade, the form of the report
    #[arg(long, requires = "grade")]
    pub format: Option<crate::grade::Format>,

    /// With --grade, write a text file for each student into DIR
    #[arg(long, value_name = "DIR", requires = "grade")]
    pub feedback: Option<PathBuf>,

    /// Print a Turbo Prolog program as standard Prolog
    #[arg(long, requires = "sources", conflicts_with_all = ["job", "grade", "goals", "toplevel", "arguments"])]
    pub translate: bool,

    /// List the bundled programs
    #[arg(long, exclusive = true)]
    pub list: bool,

    /// Write the bundled programs into DIR, keeping any file that is there
    #[arg(long, value_name = "DIR", exclusive = true)]
    pub export: Option<PathBuf>,

    /// Use strict ISO syntax, arithmetic and errors
    #[arg(long)]
    pub iso: bool,

    /// Limit all the memory that a program can take, as in 256m
    #[arg(long, value_name = "SIZE", default_value = "1g", value_parser = size, help_heading = "Limits")]
    #[arg(default_value_if("grade", "true", "256m"))]
    pub stack_limit: usize,

    /// Stop if a goal, a query or the loading of a file takes over N inferences and retries
    #[arg(long, value_name = "N", help_heading = "Limits")]
    pub max_inferences: Option<u64>,

    /// Stop when the whole run has taken SECONDS
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Limits")]
    pub timeout: Option<Duration>,

    /// Allow no files but the bundled programs and those named here
    #[arg(long, help_heading = "Limits")]
    pub sandbox: bool,

    /// For tests: collect garbage at every opportunity
    #[arg(long, hide = true)]
    pub collect_always: bool,

    /// For tests: start in debug mode
    #[arg(long, hide = true)]
    pub debug: bool,

    /// For tests: show piped input as if it were typed
    #[arg(long, hide = true)]
    pub echo: bool,
}

impl Options {
    /// The process's options, or else what to print: that they are wrong, or the help that they ask for.
    pub fn read() -> Result<Options, clap::Error> {
        let mut options = Options::from_arg_matches(&Options::command().mut_args(repeatable).try_get_matches()?)?;
        // In SWI-Prolog, `-f none` asks for no file.
        options.files.splice(..0, options.scripts.drain(..).filter(|file| file.as_os_str() != "none"));
        Ok(options)
    }

    /// Whether the run ends in the top level.
    pub fn wants_toplevel(&self) -> bool {
        let has_job = self.query.is_some() || self.check || self.test || self.translate;
        !has_job && self.toplevel.as_ref().is_none_or(|goal| goal == "prolog")
    }
}

/// Lets an option be given again, and the last one count. A second job would silently drop the first, so it is refused.
fn repeatable(option: Arg) -> Arg {
    let id = option.get_id().clone();
    let is_setting =
        matches!(option.get_action(), ArgAction::Set | ArgAction::SetTrue) && id != "query" && id != "export";
    if is_setting { option.overrides_with(id) } else { option }
}

fn size(text: &str) -> Result<usize, &'static str> {
    let text = text.to_ascii_lowercase();
    let text = text.strip_suffix('b').unwrap_or(&text);
    let units = [('k', 10), ('m', 20), ('g', 30)];
    let scaled = units.into_iter().find_map(|(unit, shift)| Some((text.strip_suffix(unit)?, shift)));
    let (number, shift) = scaled.unwrap_or((text, 0));
    match number.parse::<f64>().map(|number| number * f64::from(1 << shift)) {
        Ok(bytes) if bytes > (16_u64 << 30) as f64 => Err("the most is 16g"),
        Ok(bytes) if bytes >= f64::from(1 << 18) => Ok(bytes as usize),
        Ok(bytes) if bytes >= 0.0 => Err("the least is 256k"),
        _ => Err("write a number and k, m or g, as in 256m"),
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("write a number of seconds above zero, as in 2.5")
}
