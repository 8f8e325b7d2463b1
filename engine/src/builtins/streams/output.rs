//! Writing to a stream, and capturing what is written as a term.

use super::arguments::{self, device_error, stream};
use super::table;
use crate::builtins::text::{self, Kind};
use crate::host::OpenMode;
use crate::host::streams::{CHUNK, Device, Stream, StreamId};
use crate::machine::Machine;
use crate::syntax::visible;
use crate::syntax::wrap::wrap;
use crate::term::{Cell, Error, Result};

builtins! {
    "print_wrapped(+Text) is det",
        "Writes Text. On a terminal its lines wrap between words or arguments, under their own indentation.",
        |m, [text]| arguments::text_of(&m.heap, text).and_then(|text| print_wrapped(m, &text));
    "$begin_capture(+Sink)", "Sends the current output to memory.", begin_capture;
    "$end_capture(+Sink)", "Ends the latest capture, and gives its text to Sink.", end_capture;
    "$report(+Text)", "Writes a message to user_error, with escapes for what a terminal would obey.", report;
    "$drop_capture", "Ends the latest capture.", |m, []| Ok(captured(m).is_some());
}

pub fn write(m: &mut Machine, id: StreamId, mut text: &str) -> Result<()> {
    if id == StreamId::USER_ERROR {
        flush(m, StreamId::USER_OUTPUT)?;
    }
    if id.is_standard() {
        table(m).record(text);
    }
    loop {
        let length = (CHUNK..text.len()).find(|&at| text.is_char_boundary(at)).unwrap_or(text.len());
        let (piece, rest) = text.split_at(length);
        if stream(m, id)?.in_memory() {
            m.heap.charge(length)?;
        }
        let written = stream(m, id)?.write(piece);
        check(m, id, written)?;
        if rest.is_empty() {
            return Ok(());
        }
        text = rest;
        m.poll()?;
    }
}

/// Writes some lines of the engine's own, which are wrapped if the stream has a width.
pub fn write_wrapped(m: &mut Machine, id: StreamId, text: &str) -> Result<()> {
    match table(m).width(id) {
        Some(width) => write(m, id, &wrap(text, width)),
        None => write(m, id, text),
    }
}

/// Writes text that does not move the cursor.
pub fn write_unseen(m: &mut Machine, id: StreamId, text: &str) -> Result<()> {
    let column = stream(m, id)?.position.column;
    write(m, id, text)?;
    stream(m, id).map(|sink| sink.position.column = column)
}

/// Writes a character many times, without ever holding them all.
pub(super) fn repeat(m: &mut Machine, id: StreamId, character: char, count: usize) -> Result<()> {
    let run = character.to_string();
    for _ in 0..count / CHUNK {
        write(m, id, &run.repeat(CHUNK))?;
        m.poll()?;
    }
    write(m, id, &run.repeat(count % CHUNK))
}

pub fn flush(m: &mut Machine, id: StreamId) -> Result<()> {
    let written = stream(m, id)?.flush();
    check(m, id, written)
}

/// There is nowhere to report a failure of standard error, so it is only noted, unless its reader has gone.
fn check(m: &mut Machine, id: StreamId, written: std::io::Result<()>) -> Result<()> {
    match written {
        Err(error) if id == StreamId::USER_ERROR && error.kind() != std::io::ErrorKind::BrokenPipe => {
            table(m).has_lost_output = true;
            Ok(())
        }
        Err(error) => Err(device_error(m, "write", id, &error)),
        Ok(()) => Ok(()),
    }
}

/// Gives a warning on standard error, unless it has been given before.
pub fn warn(m: &mut Machine, message: &str) -> Result<()> {
    const MAX_WARNINGS: usize = 100;
    let (line, given) = (format!("warning: {}\n", visible(message)), &mut table(m).warnings);
    if given.len() < MAX_WARNINGS && given.insert(line.clone()) {
        write_wrapped(m, StreamId::USER_ERROR, &line)
    } else {
        Ok(())
    }
}

fn report(m: &mut Machine, [text]: [Cell; 1]) -> Result<()> {
    let (text, error) = (arguments::text_of(&m.heap, text)?, super::current_error(m));
    write_wrapped(m, error, &visible(&text))
}

/// Where `format/3` and `with_output_to/2` put their text.
#[derive(Clone, Copy)]
pub enum Sink {
    Stream(StreamId),
    Term(Kind, Cell),
    /// A list of characters or codes, and its tail.
    OpenList(Kind, Cell, Cell),
}

impl Sink {
    pub fn named(m: &mut Machine, cell: Cell) -> Result<Sink> {
        if !cell.is_compound() || arguments::id_in(&m.heap, cell).is_some() {
            return arguments::text_output(m, Some(cell)).map(Sink::Stream);
        }
        let (functor, args) = m.heap.expect_compound(cell)?;
        match (m.heap.name(functor.name()), args) {
            ("atom", &[atom]) => Ok(Sink::Term(Kind::Atom, atom)),
            ("string", &[string]) => Ok(Sink::Term(Kind::String, string)),
            ("codes", &[list]) => Ok(Sink::Term(Kind::Codes, list)),
            ("chars", &[list]) => Ok(Sink::Term(Kind::Chars, list)),
            ("codes", &[list, tail]) => Ok(Sink::OpenList(Kind::Codes, list, tail)),
            ("chars", &[list, tail]) => Ok(Sink::OpenList(Kind::Chars, list, tail)),
            _ => Err(Error::wrong_type("output", cell)),
        }
    }

    /// Writes the text to a stream, or unifies it with a term.
    pub fn receive(self, m: &mut Machine, text: &str) -> Result<bool> {
        match self {
            Sink::Stream(id) => write(m, id, text).map(|()| true),
            Sink::Term(kind, term) => text::unify(m, term, kind, text),
            Sink::OpenList(kind, list, tail) => {
                m.heap.reserve(5 * text.len())?;
                let closed = text::make(&mut m.heap, kind, text)?;
                let elements = m.heap.expect_list(closed)?;
                let open = m.heap.list_with_tail(elements.into_iter(), tail);
                Ok(m.unify(list, open))
            }
        }
    }
}

fn begin_capture(m: &mut Machine, [sink]: [Cell; 1]) -> Result<()> {
    Sink::named(m, sink)?;
    let level = m.level();
    let streams = table(m);
    let id = streams.redirect(Stream::new(OpenMode::Write, Device::Memory));
    streams.captures.push((id, level));
    Ok(())
}

fn captured(m: &mut Machine) -> Option<String> {
    let streams = table(m);
    let (id, _) = streams.captures.pop()?;
    Some(streams.end_capture(id))
}

fn end_capture(m: &mut Machine, [sink]: [Cell; 1]) -> Result<bool> {
    let text = captured(m).unwrap_or_default();
    if text.len() > CHUNK {
        m.recount_memory();
    }
    Sink::named(m, sink)?.receive(m, &text)
}

/// Writes to the current output.
pub fn print(m: &mut Machine, text: &str) -> Result<()> {
    let output = super::current_output(m);
    write(m, output, text)
}

pub fn print_wrapped(m: &mut Machine, text: &str) -> Result<()> {
    let output = super::current_output(m);
    write_wrapped(m, output, text)
}

/// The width of the current output, if it has one.
pub fn width(m: &mut Machine) -> Option<usize> {
    let output = super::current_output(m);
    table(m).width(output)
}
