//! Streams and their options as terms, with the ISO errors for terms that are neither.

use std::io;

use super::{Streams, table};
use crate::builtins::text;
use crate::host::streams::{Stream, StreamId};
use crate::machine::Machine;
use crate::term::{Atom, Cell, Error, Heap, Result, Stop};

const NAME: &str = "$stream";

/// The term that stands for a stream.
pub fn stream_term(m: &mut Machine, id: StreamId) -> Cell {
    term(&mut m.heap, id)
}

fn term(heap: &mut Heap, id: StreamId) -> Cell {
    heap.build(NAME, &[Cell::count(id.0)])
}

/// The stream that a stream term stands for, open or not.
pub(super) fn id_in(heap: &Heap, cell: Cell) -> Option<StreamId> {
    let [number] = heap.unpack_named(cell, NAME)?;
    usize::try_from(number.as_int()?).ok().map(StreamId)
}

/// A stream, which must still be open.
#[inline]
pub(super) fn stream(m: &mut Machine, id: StreamId) -> Result<&mut Stream> {
    let streams = m.states.get::<Streams>();
    match streams.index_of(id) {
        Some(index) => Ok(&mut streams.open[index]),
        None => Err(Error::existence("stream", term(&mut m.heap, id))),
    }
}

/// The open stream that a stream term or an alias names.
pub(super) fn any_stream(m: &mut Machine, cell: Cell) -> Result<StreamId> {
    let cell = m.heap.deref(cell);
    match (cell.as_atom(), id_in(&m.heap, cell)) {
        (Some(alias), _) => {
            m.states.get::<Streams>().named(m.heap.name(alias)).ok_or_else(|| Error::existence("stream", cell))
        }
        (_, Some(id)) => Ok(stream(m, id)?.id),
        _ if cell.is_var() => Err(Error::instantiation()),
        _ => Err(Error::domain("stream_or_alias", cell)),
    }
}

fn direction(input: bool) -> &'static str {
    if input { "input" } else { "output" }
}

/// Like `any_stream`, for one that goes the right way. Either way there is one called `user`.
pub(super) fn directed(m: &mut Machine, cell: Cell, input: bool) -> Result<StreamId> {
    if m.heap.deref(cell) == Atom::USER.into() {
        return Ok(table(m).user(input));
    }
    let id = any_stream(m, cell)?;
    if stream(m, id)?.is_input() == input { Ok(id) } else { Err(Error::permission(direction(input), "stream", cell)) }
}

/// Like `directed`, for reading or writing bytes or text. Only ISO refuses text on a binary stream.
pub(super) fn typed(m: &mut Machine, cell: Cell, input: bool, binary: bool) -> Result<StreamId> {
    let (id, iso) = (directed(m, cell, input)?, m.flags.iso);
    match (stream(m, id)?.binary, binary) {
        (false, true) => Err(Error::permission(direction(input), "text_stream", cell)),
        (true, false) if iso => Err(Error::permission(direction(input), "binary_stream", cell)),
        _ => Ok(id),
    }
}

/// The stream that an argument names, to read text from.
pub fn text_input(m: &mut Machine, cell: Cell) -> Result<StreamId> {
    typed(m, cell, true, false)
}

/// The stream that an argument names, to write text to. With no argument, it is the current output.
pub fn text_output(m: &mut Machine, cell: Option<Cell>) -> Result<StreamId> {
    match cell {
        Some(cell) => typed(m, cell, false, false),
        None => Ok(table(m).output),
    }
}

/// The error for a device that has failed at some `action`.
#[cold]
pub(super) fn device_error(m: &mut Machine, action: &str, id: StreamId, error: &io::Error) -> Error {
    if id.is_standard() && error.kind() == io::ErrorKind::BrokenPipe {
        return Stop::OutputClosed.into();
    }
    let args = [m.heap.atom(action), stream_term(m, id)];
    Error::formal(m.heap.build("io_error", &args)).because(reason(error))
}

/// The system's words for an error, without its number.
pub(super) fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or_default().to_owned()
}

/// The text of an atom, a string, or a list of characters or codes. A number is not text here.
pub fn text_of(heap: &Heap, cell: Cell) -> Result<String> {
    let cell = heap.deref(cell);
    let found = text::any(heap, cell, "text").ok().filter(|_| heap.number(cell).is_none());
    found.map(|found| found.to_string()).ok_or_else(|| Error::expected("text", cell))
}

/// The name and value of an option such as `type(binary)`.
pub(super) fn option<'h>(heap: &'h Heap, cell: Cell, domain: &'static str) -> Result<(&'h str, Cell)> {
    match (heap.functor(cell), heap.args(cell)) {
        (Some(functor), &[value]) if !heap.deref(value).is_var() => Ok((heap.name(functor.name()), heap.deref(value))),
        (_, [_]) => Err(Error::instantiation()),
        _ if cell.is_var() => Err(Error::instantiation()),
        _ => Err(Error::domain(domain, cell)),
    }
}
