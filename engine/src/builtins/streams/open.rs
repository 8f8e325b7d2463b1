//! Opening and closing streams and choosing the current ones, in ISO's way and in Edinburgh's.

use std::io::ErrorKind;

use super::arguments::{any_stream, device_error, directed, id_in, option, stream, stream_term, text_of};
use super::files::{file_error, usable_path};
use super::settings::{MODES, Setting};
use super::{flush, table};
use crate::builtins::options::{lookup, warn_ignored};
use crate::host::OpenMode;
use crate::host::streams::{Device, Encoding, Stream, StreamId};
use crate::machine::{Flow, Machine};
use crate::term::{Atom, Cell, Error, Result};

builtins! {
    "open(+File, +Mode, -Stream) is det", "Opens File to read, write, append or update.",
        |m, [file, mode, stream]| open(m, [file, mode, stream, Cell::NIL]);
    "open(+File, +Mode, -Stream, +Options) is det",
        "Like open/3. The options are alias(Name), type(binary), eof_action(Action), encoding(Name), bom(Bool), \
        newline(Style) and buffer(Mode).", open;
    "open_string(+Text, -Stream) is det", "Opens a stream that reads Text.", open_string;
    "open_null_stream(-Stream) is det", "Opens a stream that discards what is written to it.", open_null_stream;
    "close(+Stream) is det", "Closes Stream. The standard streams stay open.",
        |m, [stream]| close(m, [stream, Cell::NIL]);
    "close(+Stream, +Options) is det", "Like close/1. With force(true) it raises no error.", close;
    "is_stream(@Term) is semidet", "Term is an open stream or the alias of one.",
        |m, [term]| Ok(any_stream(m, term).is_ok());
    "current_input(?Stream) is det", "Stream is the one that read/1 and get_char/1 use.",
        |m, [stream]| current(m, stream, true);
    "current_output(?Stream) is det", "Stream is the one that write/1 and nl/0 use.",
        |m, [stream]| current(m, stream, false);
    "set_input(+Stream) is det", "Makes Stream the current input.", |m, [stream]| select(m, stream, true);
    "set_output(+Stream) is det", "Makes Stream the current output.", |m, [stream]| select(m, stream, false);
    "see(+Source) is det", "Reads from a file, a stream or `user` until seen/0.",
        |m, [source]| switch(m, source, OpenMode::Read);
    "tell(+Sink) is det", "Writes to a file, a stream or `user` until told/0.",
        |m, [sink]| switch(m, sink, OpenMode::Write);
    "append(+Sink) is det", "Like tell/1, but keeps what is in the file.", |m, [sink]| switch(m, sink, OpenMode::Append);
    "seeing(?Source) is det", "Source is the current input, for see/1 to go back to.",
        |m, [source]| switched(m, source, true);
    "telling(?Sink) is det", "Sink is the current output, for tell/1 to go back to.",
        |m, [sink]| switched(m, sink, false);
    "seen is det", "Closes the current input, and goes back to the one before it.", |m, []| close_current(m, true);
    "told is det", "Closes the current output, and goes back to the one before it.", |m, []| close_current(m, false);
}

fn open(m: &mut Machine, [file, mode, handle, options]: [Cell; 4]) -> Result<Flow> {
    if file.is_var() {
        return Err(Error::instantiation());
    }
    m.heap.expect_atom(mode)?;
    let (options, mut settings, mut ignored) = (m.heap.expect_list(options)?, Vec::new(), Vec::new());
    for &cell in &options {
        match Setting::named(&m.heap, cell, "stream_option")? {
            Setting::Alias(alias) if table(m).named(&alias).is_some() => {
                return Err(Error::permission("open", "source_sink", cell));
            }
            Setting::Unknown | Setting::Mark(_) if m.flags.iso => return Err(Error::domain("stream_option", cell)),
            setting => settings.push(setting),
        }
    }
    if !handle.is_var() {
        return Err(Error::uninstantiation(handle));
    }
    let mode = lookup(MODES, m.heap.expect_name(mode)?).ok_or_else(|| Error::domain("io_mode", mode))?;
    let plain_text = !settings.iter().any(|s| matches!(s, Setting::Binary(true) | Setting::Encoding(Encoding::Octet)));
    let mark = settings.iter().rev().find_map(|s| if let Setting::Mark(wanted) = s { Some(*wanted) } else { None });
    let opened = open_file(m, file, mode, plain_text, mark != Some(false))?;
    let id = table(m).add(opened).id;
    for (setting, option) in settings.into_iter().zip(options) {
        if !setting.apply(m, id)? {
            ignored.push(option);
        }
    }
    if mark == Some(true) && mode != OpenMode::Read {
        stream(m, id)?.write_mark();
    }
    let term = stream_term(m, id);
    Ok(if m.unify(handle, term) { warn_ignored(m, "open", 4, &ignored) } else { Flow::Fail })
}

/// Opens a file. If it `is_text` to be read, its bytes say how it is encoded, and so may a byte order mark.
fn open_file(m: &mut Machine, file: Cell, mode: OpenMode, is_text: bool, expects_mark: bool) -> Result<Stream> {
    if m.flags.iso && !file.is_var() && file.as_atom().is_none() {
        return Err(Error::domain("source_sink", file));
    }
    let path = usable_path(m, file)?;
    let fail = |error: std::io::Error| file_error(&error, "open", "source_sink", file);
    if m.host.is_directory(&path) {
        return Err(fail(ErrorKind::IsADirectory.into()));
    }
    let mut opened = Stream::new(mode, Device::File(m.host.files.open(&path, mode).map_err(fail)?));
    opened.file_name = Some(text_of(&m.heap, file)?);
    opened.may_guess = is_text;
    if is_text && mode == OpenMode::Read && m.host.is_file(&path) {
        opened.expects_mark = expects_mark;
        opened.fetch().map_err(fail)?;
        opened.drained = false;
        m.heap.charge(opened.buffer.len())?;
    }
    Ok(opened)
}

fn open_string(m: &mut Machine, [text, handle]: [Cell; 2]) -> Result<bool> {
    let mut opened = Stream::new(OpenMode::Read, Device::Memory);
    opened.buffer = text_of(&m.heap, text)?.into_bytes();
    give(m, opened, handle)
}

fn open_null_stream(m: &mut Machine, [handle]: [Cell; 1]) -> Result<bool> {
    give(m, Stream::new(OpenMode::Write, Device::Writer(Box::new(std::io::sink()))), handle)
}

fn give(m: &mut Machine, opened: Stream, handle: Cell) -> Result<bool> {
    if !handle.is_var() {
        return Err(Error::uninstantiation(handle));
    }
    m.heap.charge(size_of::<Stream>() + opened.buffer.len())?;
    let id = table(m).add(opened).id;
    let term = stream_term(m, id);
    Ok(m.unify(handle, term))
}

fn close(m: &mut Machine, [handle, options]: [Cell; 2]) -> Result<()> {
    let mut force = false;
    for cell in m.heap.expect_list(options)? {
        let (name, value) = option(&m.heap, cell, "close_option")?;
        let value = m.heap.expect_bool(value).ok().filter(|_| name == "force");
        force = value.ok_or_else(|| Error::domain("close_option", cell))?;
    }
    let closed = any_stream(m, handle).and_then(|id| close_stream(m, id));
    if force && !handle.is_var() { Ok(()) } else { closed }
}

fn close_stream(m: &mut Machine, id: StreamId) -> Result<()> {
    match table(m).remove(id) {
        Some(mut closed) => closed.flush().map_err(|error| device_error(m, "write", id, &error)),
        None => flush(m, id),
    }
}

fn current(m: &mut Machine, handle: Cell, input: bool) -> Result<bool> {
    let id = *table(m).current(input);
    if handle.is_var() {
        let term = stream_term(m, id);
        return Ok(m.unify(handle, term));
    }
    any_stream(m, handle).map(|given| given == id).map_err(|_| Error::domain("stream", handle))
}

fn select(m: &mut Machine, handle: Cell, input: bool) -> Result<()> {
    *table(m).current(input) = directed(m, handle, input)?;
    Ok(())
}

/// Makes a stream current, or a file, which is opened unless an earlier switch to it has left it open.
fn switch(m: &mut Machine, target: Cell, mode: OpenMode) -> Result<()> {
    let input = mode == OpenMode::Read;
    if target == Atom::USER.into() || id_in(&m.heap, target).is_some() || any_stream(m, target).is_ok() {
        return select(m, target, input);
    }
    let name = Some(text_of(&m.heap, target)?);
    let streams = table(m);
    let earlier = streams.open.iter().find(|s| s.displaced.is_some() && s.is_input() == input && s.file_name == name);
    if let Some(id) = earlier.map(|stream| stream.id) {
        *streams.current(input) = id;
    } else {
        let opened = open_file(m, target, mode, true, true)?;
        table(m).redirect(opened);
    }
    Ok(())
}

fn switched(m: &mut Machine, target: Cell, input: bool) -> Result<bool> {
    let id = *table(m).current(input);
    let term = if id == table(m).user(input) { Atom::USER.into() } else { stream_term(m, id) };
    Ok(m.unify(target, term))
}

/// A capture is left open for its `with_output_to/2` to close.
fn close_current(m: &mut Machine, input: bool) -> Result<()> {
    let id = *table(m).current(input);
    if !input && stream(m, id)?.in_memory() {
        return Ok(());
    }
    if id.is_standard() {
        *table(m).current(input) = table(m).user(input);
    }
    close_stream(m, id)
}
