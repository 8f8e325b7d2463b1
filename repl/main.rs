//! The `hornlet` command: its options, and the top level. It is a client of the engine's public API like any other.

#![forbid(unsafe_code)]

mod bundled;
mod editor;
mod json;
mod keyboard;
mod messages;
mod options;
mod piped;
mod screen;
mod session;
mod toplevel;
mod wrap;

use std::process::ExitCode;

use options::Options;

fn main() -> ExitCode {
    let options = Options::read();
    ExitCode::from(match &options.export {
        Some(folder) => bundled::export(folder),
        None if options.list => bundled::list(),
        None => session::run(&options),
    })
}
