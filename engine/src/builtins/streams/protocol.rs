//! Starting and stopping the copy of a session.

use super::arguments::{reason, text_of};
use super::files::{file_error, usable_path};
use super::table;
use crate::host::OpenMode;
use crate::machine::Machine;
use crate::term::{Cell, Error, Result};

builtins! {
    "protocol(+File) is det", "Copies queries, answers, messages and all standard input and output to File.",
        |m, [file]| start(m, file, OpenMode::Write);
    "protocola(+File) is det", "Like protocol/1, but keeps what is in File.", |m, [file]| start(m, file, OpenMode::Append);
    "noprotocol is det", "Stops the copying that protocol/1 started.", |m, []| stop(m);
    "protocolling(-File) is semidet", "The session is being copied to File.", protocolling;
}

fn start(m: &mut Machine, file: Cell, mode: OpenMode) -> Result<()> {
    let (path, name) = (usable_path(m, file)?, text_of(&m.heap, file)?);
    stop(m)?;
    let opened = m.host.files.open(&path, mode).map_err(|error| file_error(&error, "open", "source_sink", file))?;
    table(m).protocol.set_file(Some(opened));
    table(m).protocol_file = Some(name);
    Ok(())
}

fn stop(m: &mut Machine) -> Result<()> {
    let streams = table(m);
    let (flushed, name) = (streams.protocol.flush(), streams.protocol_file.take().unwrap_or_default());
    streams.protocol.set_file(None);
    flushed.map_err(|error| {
        let args = [m.heap.atom("write"), m.heap.atom(&name)];
        Error::formal(m.heap.build("io_error", &args)).because(reason(&error))
    })
}

fn protocolling(m: &mut Machine, [file]: [Cell; 1]) -> Result<bool> {
    let name = table(m).protocol_file.clone().map(|name| m.heap.atom(&name));
    Ok(name.is_some_and(|name| m.unify(file, name)))
}
