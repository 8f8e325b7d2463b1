//! Asking about a stream, changing its settings, and moving within it.

use std::io::SeekFrom;

use super::arguments::{any_stream, device_error, stream, stream_term, text_of};
use super::settings::{MODES, TYPES, set_stream};
use super::{Streams, current_input, input, position, table};
use crate::builtins::one_row_of;
use crate::builtins::options::name_of;
use crate::host::streams::{Buffering, EofAction, Position, StreamId};
use crate::machine::{Flow, Machine};
use crate::term::{Cell, Error, Heap, Result};

builtins! {
    "stream_property(?Stream, ?Property) is nondet",
        "An open stream has a property, such as alias(A), file_name(F), mode(M), input or position(P).",
        stream_property;
    "set_stream(+Stream, +Setting) is det",
        "Changes the alias, type, eof_action, encoding, buffer, newline or line_position of Stream.", set_stream;
    "at_end_of_stream is semidet", "The current input has nothing left to read.",
        |m, []| { let id = current_input(m); at_end(m, id) };
    "at_end_of_stream(+Stream) is semidet", "Stream has nothing left to read.",
        |m, [handle]| { let id = any_stream(m, handle)?; at_end(m, id) };
    "set_stream_position(+Stream, +Position) is det", "Goes back to a position that stream_property/2 gave.",
        set_stream_position;
    "stream_position_data(?Field, +Position, -Value) is nondet",
        "The char_count, line_count, line_position or byte_count of a position.", stream_position_data;
    "seek(+Stream, +Offset, +From, -Byte) is det", "Moves Offset bytes from bof, current or eof, and so to Byte.", seek;
    "line_count(+Stream, -Line) is det", "The line that Stream is on, from 1.",
        |m, args| measure(m, args, |position| position.line);
    "line_position(+Stream, -Column) is det", "The column that Stream is at, from 0.",
        |m, args| measure(m, args, |position| position.column);
    "character_count(+Stream, -Count) is det", "How many characters have passed through Stream.",
        |m, args| measure(m, args, |position| position.chars);
    "byte_count(+Stream, -Count) is det", "How many bytes have passed through Stream.",
        |m, args| measure(m, args, |position| position.bytes);
    "prompt(-Old, +New) is det", "Changes the prompt shown when a program reads from the terminal.", prompt;
    "prompt1(+Prompt) is det", "Sets the prompt for the next line only.", prompt1;
    "tty_size(-Rows, -Columns) is det", "The size of the terminal. It is an error if there is none.", tty_size;
}

const POSITION: &str = "$stream_position";
const POSITION_FIELDS: [&str; 4] = ["char_count", "line_count", "line_position", "byte_count"];
/// Each has one argument, but for `input` and `output`.
const PROPERTIES: &str =
    "file_name mode input output alias position end_of_stream eof_action reposition type buffer encoding newline tty";

fn stream_property(m: &mut Machine, [handle, property]: [Cell; 2]) -> Result<Flow> {
    let ids: Vec<StreamId> = match any_stream(m, handle) {
        Ok(id) => vec![id],
        Err(_) if handle.is_var() => table(m).open.iter().map(|stream| stream.id).collect(),
        Err(_) => return Err(Error::domain("stream", handle)),
    };
    let wanted = m.heap.functor(property).map(|functor| (m.heap.name(functor.name()), functor.arity()));
    let is_wanted = |&name: &&str| wanted == Some((name, usize::from(!matches!(name, "input" | "output"))));
    let names: Vec<&str> = PROPERTIES.split(' ').filter(|name| property.is_var() || is_wanted(name)).collect();
    if names.is_empty() {
        return if m.flags.iso { Err(Error::domain("stream_property", property)) } else { Ok(Flow::Fail) };
    }
    let mut pairs = Vec::new();
    for id in ids {
        let term = if handle.is_var() { stream_term(m, id) } else { handle };
        for name in &names {
            pairs.extend(properties(m, id, name)?.into_iter().map(|found| [term, found]));
        }
    }
    Ok(one_row_of(m, [handle, property], pairs))
}

/// A stream's properties of one name.
fn properties(m: &mut Machine, id: StreamId, name: &str) -> Result<Vec<Cell>> {
    // Looking ahead on standard input could wait for ever.
    if name == "end_of_stream" && stream(m, id)?.can_seek() {
        at_end(m, id)?;
    }
    let streams: &Streams = m.states.get();
    let Some(it) = streams.index_of(id).map(|index| &streams.open[index]) else { return Ok(Vec::new()) };
    let values: Vec<&str> = match name {
        "input" | "output" if it.is_input() == (name == "input") => return Ok(vec![m.heap.atom(name)]),
        "position" => {
            let Position { chars, line, column, bytes } = it.position;
            let term = m.heap.build(POSITION, &[chars, line, column, bytes].map(Cell::count));
            return Ok(vec![m.heap.build(name, &[term])]);
        }
        "file_name" => it.file_name.as_deref().into_iter().collect(),
        "mode" => vec![name_of(MODES, it.mode)],
        "alias" => streams.aliases.iter().filter(|(_, named)| *named == id).map(|(alias, _)| alias.as_str()).collect(),
        "end_of_stream" if it.past_end => vec!["past"],
        "end_of_stream" if it.is_input() => vec![if it.drained && it.scan(0).is_none() { "at" } else { "not" }],
        "eof_action" => vec![name_of(EofAction::NAMES, it.eof_action)],
        "reposition" => vec![if it.can_seek() { "true" } else { "false" }],
        "type" => vec![name_of(TYPES, it.binary)],
        "buffer" if !it.is_input() => vec![name_of(Buffering::NAMES, it.buffering)],
        "encoding" => vec![it.encoding.name()],
        "newline" if it.is_input() => vec![if it.any_newline { "detect" } else { "posix" }],
        "newline" => vec![if it.dos_newline { "dos" } else { "posix" }],
        "tty" if id.is_standard() && streams.terminal.is_some() => vec!["true"],
        _ => Vec::new(),
    };
    let values: Vec<Cell> = values.into_iter().map(|value| m.heap.atom(value)).collect();
    Ok(values.into_iter().map(|value| m.heap.build(name, &[value])).collect())
}

fn at_end(m: &mut Machine, id: StreamId) -> Result<bool> {
    Ok(stream(m, id)?.is_input() && input::peek(m, id, 0)?.is_none())
}

fn measure(m: &mut Machine, [handle, count]: [Cell; 2], field: fn(Position) -> usize) -> Result<bool> {
    let id = any_stream(m, handle)?;
    let found = field(position(m, id));
    Ok(m.unify(count, Cell::count(found)))
}

/// The fields of a position term, in the order of `POSITION_FIELDS`.
fn position_in(heap: &Heap, term: Cell) -> Result<[usize; 4]> {
    let wrong = || if term.is_var() { Error::instantiation() } else { Error::domain("stream_position", term) };
    let cells: [Cell; 4] = heap.unpack_named(term, POSITION).ok_or_else(wrong)?;
    let fields = cells.map(|cell| cell.as_int().and_then(|field| usize::try_from(field).ok()));
    if fields.contains(&None) { Err(wrong()) } else { Ok(fields.map(Option::unwrap_or_default)) }
}

fn stream_position_data(m: &mut Machine, [field, term, value]: [Cell; 3]) -> Result<Flow> {
    let fields = POSITION_FIELDS.into_iter().zip(position_in(&m.heap, term)?);
    let pairs = fields.map(|(name, count)| [m.heap.atom(name), Cell::count(count)]).collect();
    Ok(one_row_of(m, [field, value], pairs))
}

fn move_to(m: &mut Machine, handle: Cell, target: SeekFrom) -> Result<StreamId> {
    let id = any_stream(m, handle)?;
    if !stream(m, id)?.can_seek() {
        return Err(Error::permission("reposition", "stream", handle));
    }
    let moved = stream(m, id)?.seek(target);
    moved.map(|()| id).map_err(|error| device_error(m, "seek", id, &error))
}

fn set_stream_position(m: &mut Machine, [handle, term]: [Cell; 2]) -> Result<()> {
    any_stream(m, handle)?;
    let [chars, line, column, bytes] = position_in(&m.heap, term)?;
    let id = move_to(m, handle, SeekFrom::Start(bytes as u64))?;
    stream(m, id)?.position = Position { chars, line, column, bytes };
    Ok(())
}

fn seek(m: &mut Machine, [handle, offset, from, byte]: [Cell; 4]) -> Result<bool> {
    let target = match m.heap.expect_name(from)? {
        "bof" => SeekFrom::Start(m.heap.expect_count(offset).and(m.heap.expect_int(offset))? as u64),
        "current" => SeekFrom::Current(m.heap.expect_int(offset)?),
        "eof" => SeekFrom::End(m.heap.expect_int(offset)?),
        _ => return Err(Error::domain("seek_method", from)),
    };
    let id = move_to(m, handle, target)?;
    let reached = position(m, id).bytes as i64;
    let reached = m.heap.int(reached);
    Ok(m.unify(byte, reached))
}

fn prompt(m: &mut Machine, [old, new]: [Cell; 2]) -> Result<bool> {
    let current = m.heap.atom(&m.states.get::<Streams>().prompt);
    if !m.unify(old, current) {
        return Ok(false);
    }
    table(m).prompt = text_of(&m.heap, new)?;
    Ok(true)
}

fn prompt1(m: &mut Machine, [text]: [Cell; 1]) -> Result<()> {
    table(m).next_prompt = Some(text_of(&m.heap, text)?);
    Ok(())
}

fn tty_size(m: &mut Machine, [rows, columns]: [Cell; 2]) -> Result<bool> {
    let Some((height, width)) = table(m).terminal.as_ref().and_then(|terminal| terminal.size()) else {
        let error = Error::formal(m.heap.atom("system_error"));
        return Err(error.because("tty_size/2 needs a terminal that knows its size"));
    };
    Ok(m.unify(rows, Cell::count(height)) && m.unify(columns, Cell::count(width)))
}
