//! The `hornlet` command: its options, and the top level. It is a client of the engine's public API like any other.

#![forbid(unsafe_code)]

mod bundled;
mod frontend;
mod grade;
mod json;
mod messages;
mod options;
mod session;
mod terminal;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use options::Options;

fn main() -> ExitCode {
    let options = match Options::read() {
        Ok(options) => options,
        Err(mistake) if mistake.use_stderr() => mistake.exit(),
        Err(help) => return status_of_printing(help.print()).into(),
    };
    ExitCode::from(match &options.export {
        Some(folder) => bundled::export(folder),
        None if options.list => bundled::list(),
        None if options.grade => grade::run(&options),
        None => session::run(&options),
    })
}

/// The exit status of a run that only prints something.
fn status_of_printing(printed: io::Result<()>) -> u8 {
    match printed {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "error: cannot write the output: {error}");
            session::ERROR
        }
        _ => session::SUCCESS,
    }
}
