//! Asking about a stream, changing its settings, and moving within it.

use std::io::SeekFrom;

use super::arguments::{any_stream, choice, device_error, name_of, option, stream, stream_term, text_of};
use super::encoding::Encoding;
use super::stream::{Buffering, EofAction, Mode, Position, StreamId};
use super::{Streams, current_input, input, position, table};
use crate::machine::{Flow, Machine};
use crate::term::{Atom, Cell, Error, Heap, Result};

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
}

const TYPES: &[(&str, bool)] = &[("text", false), ("binary", true)];
const NEWLINES: &[(&str, bool)] = &[("detect", true), ("posix", false), ("dos", true)];
const POSITION: &str = "$stream_position";
const POSITION_FIELDS: [&str; 4] = ["char_count", "line_count", "line_position", "byte_count"];

/// An option of `open/4` or `set_stream/2`.
pub(super) enum Setting {
    Alias(String),
    Binary(bool),
    EofAction(EofAction),
    Encoding(Encoding),
    Buffering(Buffering),
    AnyNewline(bool),
    Column(usize),
    /// One that asks for what is always so, or that makes no difference here.
    Needless,
}

impl Setting {
    /// The setting that an option stands for, or none if its name is unknown.
    pub fn named(heap: &Heap, cell: Cell, domain: &'static str) -> Result<Option<Setting>> {
        let (name, value) = option(heap, cell, domain)?;
        let setting = match name.as_str() {
            "alias" => value.as_atom().map(|alias| Setting::Alias(heap.name(alias).to_owned())),
            "type" => choice(heap, value, TYPES).map(Setting::Binary),
            "eof_action" => choice(heap, value, EofAction::NAMES).map(Setting::EofAction),
            "encoding" => choice(heap, value, Encoding::NAMES).map(Setting::Encoding),
            "buffer" => choice(heap, value, Buffering::NAMES).map(Setting::Buffering),
            "newline" => choice(heap, value, NEWLINES).map(Setting::AnyNewline),
            "line_position" => heap.expect_count(value).ok().filter(|&n| n < 1 << 32).map(Setting::Column),
            "reposition" | "tty" | "close_on_abort" => heap.expect_bool(value).ok().map(|_| Setting::Needless),
            _ => return Ok(None),
        };
        setting.map(Some).ok_or_else(|| Error::domain(domain, cell))
    }

    pub fn apply(self, m: &mut Machine, id: StreamId) -> Result<()> {
        let target = stream(m, id)?;
        match self {
            Setting::Alias(alias) => table(m).set_alias(alias, id),
            Setting::Binary(binary) => target.set_binary(binary),
            Setting::EofAction(action) => target.eof_action = action,
            // A byte order mark knows better than the program.
            Setting::Encoding(Encoding::Utf8) if target.position.chars == 0 && target.position.bytes > 0 => {}
            Setting::Encoding(_) if target.binary => {}
            Setting::Encoding(encoding) => (target.encoding, target.undetected) = (encoding, false),
            Setting::Buffering(buffering) => target.buffering = buffering,
            Setting::AnyNewline(any) => target.any_newline = any,
            Setting::Column(column) => target.position.column = column,
            Setting::Needless => {}
        }
        Ok(())
    }
}

fn set_stream(m: &mut Machine, [handle, cell]: [Cell; 2]) -> Result<()> {
    let id = any_stream(m, handle)?;
    let setting = Setting::named(&m.heap, cell, "stream_property")?;
    let setting = setting.ok_or_else(|| Error::domain("stream_property", cell))?;
    if let Setting::Alias(alias) = &setting
        && let Some((_, standard)) = super::STANDARD_ALIASES.into_iter().find(|(name, _)| name == alias)
    {
        super::arguments::directed(m, handle, standard == StreamId::USER_INPUT)?;
    }
    setting.apply(m, id)
}

fn stream_property(m: &mut Machine, [handle, property]: [Cell; 2]) -> Result<Flow> {
    let ids: Vec<StreamId> = match any_stream(m, handle) {
        Ok(id) => vec![id],
        Err(_) if handle.is_var() => table(m).open.iter().map(|stream| stream.id).collect(),
        Err(_) => return Err(Error::domain("stream", handle)),
    };
    let wanted = m.heap.functor(property).map(|functor| (m.heap.name(functor.name()), functor.arity()));
    let names: Vec<_> = PROPERTIES.into_iter().filter(|&known| property.is_var() || wanted == Some(known)).collect();
    if names.is_empty() {
        return if m.flags.iso { Err(Error::domain("stream_property", property)) } else { Ok(Flow::Fail) };
    }
    let mut pairs = Vec::new();
    for id in ids {
        let term = if handle.is_var() { stream_term(m, id) } else { handle };
        for (name, _) in &names {
            for found in properties(m, id, name)? {
                pairs.push(m.heap.compound(Atom::MINUS, &[term, found]));
            }
        }
    }
    let target = m.heap.compound(Atom::MINUS, &[handle, property]);
    Ok(m.one_of(target, pairs))
}

const PROPERTIES: [(&str, usize); 14] = [
    ("file_name", 1),
    ("mode", 1),
    ("input", 0),
    ("output", 0),
    ("alias", 1),
    ("position", 1),
    ("end_of_stream", 1),
    ("eof_action", 1),
    ("reposition", 1),
    ("type", 1),
    ("buffer", 1),
    ("encoding", 1),
    ("newline", 1),
    ("tty", 1),
];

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
        "mode" => vec![name_of(it.mode, Mode::NAMES)],
        "alias" => streams.aliases.iter().filter(|(_, named)| *named == id).map(|(alias, _)| alias.as_str()).collect(),
        "end_of_stream" if it.past_end => vec!["past"],
        "end_of_stream" if it.is_input() => vec![if it.drained && it.unread().is_empty() { "at" } else { "not" }],
        "eof_action" => vec![name_of(it.eof_action, EofAction::NAMES)],
        "reposition" => vec![if it.can_seek() { "true" } else { "false" }],
        "type" => vec![name_of(it.binary, TYPES)],
        "buffer" if !it.is_input() => vec![name_of(it.buffering, Buffering::NAMES)],
        "encoding" => vec![name_of(it.encoding, Encoding::NAMES)],
        "newline" => vec![name_of(it.any_newline && it.is_input(), NEWLINES)],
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
    let mut pairs = Vec::new();
    for (name, count) in fields {
        let name = m.heap.atom(name);
        pairs.push(m.heap.compound(Atom::MINUS, &[name, Cell::count(count)]));
    }
    let target = m.heap.compound(Atom::MINUS, &[field, value]);
    Ok(m.one_of(target, pairs))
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
        "bof" => SeekFrom::Start(m.heap.expect_count(offset)? as u64),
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
