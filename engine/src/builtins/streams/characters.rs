//! Reading and writing characters, codes, bytes and lines.
//!
//! A function here takes the stream argument of its built-in, or `None` for the current stream.

use super::arguments::{directed, stream, stream_term, text_input, text_of, typed};
use super::input::{self, read_key, read_line, read_until};
use super::output::{self, Sink, flush, write};
use super::table;
use crate::builtins::text::{self, Kind};
use crate::host::streams::StreamId;
use crate::machine::Machine;
use crate::term::{Cell, Error, Heap, Number, Result};
use Unit::{Byte, Char, Code};

builtins! {
    "get_char(?Char) is det", "Reads a character, or end_of_file.", |m, [c]| get(m, None, Char, c);
    "get_char(+Stream, ?Char) is det", "Like get_char/1, from Stream.", |m, [s, c]| get(m, Some(s), Char, c);
    "get_code(?Code) is det", "Reads a character's code, or -1 at the end.", |m, [c]| get(m, None, Code, c);
    "get_code(+Stream, ?Code) is det", "Like get_code/1, from Stream.", |m, [s, c]| get(m, Some(s), Code, c);
    "get_byte(?Byte) is det", "Reads a byte from a binary stream, or -1 at the end.", |m, [b]| get(m, None, Byte, b);
    "get_byte(+Stream, ?Byte) is det", "Like get_byte/1, from Stream.", |m, [s, b]| get(m, Some(s), Byte, b);
    "peek_char(?Char) is det", "Like get_char/1, but leaves the character unread.", |m, [c]| peek(m, None, Char, c);
    "peek_char(+Stream, ?Char) is det", "Like peek_char/1, from Stream.", |m, [s, c]| peek(m, Some(s), Char, c);
    "peek_code(?Code) is det", "Like get_code/1, but leaves the character unread.", |m, [c]| peek(m, None, Code, c);
    "peek_code(+Stream, ?Code) is det", "Like peek_code/1, from Stream.", |m, [s, c]| peek(m, Some(s), Code, c);
    "peek_byte(?Byte) is det", "Like get_byte/1, but leaves the byte unread.", |m, [b]| peek(m, None, Byte, b);
    "peek_byte(+Stream, ?Byte) is det", "Like peek_byte/1, from Stream.", |m, [s, b]| peek(m, Some(s), Byte, b);
    "put_char(+Char) is det", "Writes a character.", |m, [c]| put(m, None, Char, c);
    "put_char(+Stream, +Char) is det", "Like put_char/1, to Stream.", |m, [s, c]| put(m, Some(s), Char, c);
    "put_code(+Code) is det", "Writes the character with this code.", |m, [c]| put(m, None, Code, c);
    "put_code(+Stream, +Code) is det", "Like put_code/1, to Stream.", |m, [s, c]| put(m, Some(s), Code, c);
    "put_byte(+Byte) is det", "Writes a byte to a binary stream.", |m, [b]| put(m, None, Byte, b);
    "put_byte(+Stream, +Byte) is det", "Like put_byte/1, to Stream.", |m, [s, b]| put(m, Some(s), Byte, b);
    "nl is det", "Ends the line.", |m, []| nl(m, None);
    "nl(+Stream) is det", "Like nl/0, to Stream.", |m, [s]| nl(m, Some(s));
    "tab(+Count) is det", "Writes Count spaces. Count may be an expression.", |m, [n]| tab(m, None, n);
    "tab(+Stream, +Count) is det", "Like tab/1, to Stream.", |m, [s, n]| tab(m, Some(s), n);
    "flush_output is det", "Passes on what has been written so far.",
        |m, []| { let id = table(m).output; flush(m, id) };
    "flush_output(+Stream) is det", "Like flush_output/0, for Stream.",
        |m, [s]| { let id = directed(m, s, false)?; flush(m, id) };
    "ttyflush is det", "The same as flush_output(user_output).", |m, []| flush(m, StreamId::USER_OUTPUT);
    "get0(?Code) is det", "An old name for get_code/1.", |m, [c]| get(m, None, Code, c);
    "get0(+Stream, ?Code) is det", "An old name for get_code/2.", |m, [s, c]| get(m, Some(s), Code, c);
    "get(?Code) is det", "Reads the code of the next character that is not layout.", |m, [c]| get_visible(m, None, c);
    "get(+Stream, ?Code) is det", "Like get/1, from Stream.", |m, [s, c]| get_visible(m, Some(s), c);
    "put(+Char) is det", "Writes a character, given as itself or as its code.", |m, [c]| put(m, None, Code, c);
    "put(+Stream, +Char) is det", "Like put/1, to Stream.", |m, [s, c]| put(m, Some(s), Code, c);
    "skip(+Char) is det", "Reads up to and including the next Char.", |m, [c]| skip(m, None, c);
    "skip(+Stream, +Char) is det", "Like skip/1, from Stream.", |m, [s, c]| skip(m, Some(s), c);
    "get_single_char(-Code) is det", "Reads one key, without showing it or waiting for Enter.", get_single_char;
    "read_string(+Stream, ?Length, -String) is det", "Reads Length characters, or all that are left.", read_string;
    "read_string(+Stream, +Separators, +Pad, -Separator, -String) is det",
        "Reads up to one of Separators, whose code is Separator, and strips Pad from both ends.", read_field;
    "peek_string(+Stream, +Length, -String) is det", "The next Length characters, which are left unread.", peek_string;
    "read_line_to_string(+Stream, -String) is det", "Reads a line without its newline, or end_of_file.",
        |m, [s, line]| line_to(m, s, line, Kind::String);
    "read_line_to_codes(+Stream, -Codes) is det", "Like read_line_to_string/2, for a list of codes.",
        |m, [s, line]| line_to(m, s, line, Kind::Codes);
    "read_line_to_codes(+Stream, -Codes, ?Tail) is det",
        "Reads a line with its newline into an open list. At the end of the input, Tail is [].", line_to_open_list;
    "read_stream_to_codes(+Stream, -Codes) is det", "Reads all that is left of Stream.",
        |m, [s, codes]| stream_to(m, s, Sink::Term(Kind::Codes, codes));
    "read_stream_to_codes(+Stream, -Codes, ?Tail) is det", "Like read_stream_to_codes/2, into an open list.",
        |m, [s, codes, tail]| stream_to(m, s, Sink::OpenList(Kind::Codes, codes, tail));
    "copy_stream_data(+From, +To) is det", "Writes to one stream all that is left of another.", copy_stream_data;
}

/// The form in which a character is given. A byte is a character of a binary stream.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Unit {
    Char,
    Code,
    Byte,
}

impl Unit {
    /// The term for a character or for the end of the input.
    fn term(self, heap: &mut Heap, character: Option<char>) -> Cell {
        match (self, character) {
            (Char, Some(character)) => heap.char(character),
            (Char, None) => heap.atom("end_of_file"),
            (Code | Byte, _) => Cell::int(character.map_or(-1, |character| character as i64)),
        }
    }

    /// The character that a term gives. Only ISO minds whether that is by its code or as itself.
    fn character(self, m: &Machine, cell: Cell) -> Result<char> {
        let heap = &m.heap;
        match self {
            Char | Code if !m.flags.iso => any_character(heap, cell),
            Char => heap.expect_char(cell),
            Code => heap.expect_code(cell),
            Byte => {
                let byte = cell.as_int().and_then(|byte| u8::try_from(byte).ok());
                byte.map(char::from).ok_or_else(|| Error::expected("byte", cell))
            }
        }
    }

    /// Checks the argument that a read is to be unified with.
    fn check_result(self, m: &mut Machine, cell: Cell) -> Result<()> {
        if cell.is_var() || self.character(m, cell).is_ok() || cell == self.term(&mut m.heap, None) {
            return Ok(());
        }
        Err(match self {
            Char | Code if !m.flags.iso => Error::wrong_type("character", cell),
            Char => Error::wrong_type("in_character", cell),
            Byte => Error::wrong_type("in_byte", cell),
            Code if cell.as_int().is_some() => Error::representation("in_character_code"),
            Code => Error::wrong_type("integer", cell),
        })
    }
}

fn chosen(m: &mut Machine, handle: Option<Cell>, input: bool, unit: Unit) -> Result<StreamId> {
    let id = *table(m).current(input);
    let handle = match handle {
        Some(handle) => handle,
        None if stream(m, id)?.binary == (unit == Byte) => return Ok(id),
        None => stream_term(m, id),
    };
    typed(m, handle, input, unit == Byte)
}

fn deliver(m: &mut Machine, unit: Unit, character: Option<char>, result: Cell) -> Result<bool> {
    let term = unit.term(&mut m.heap, character);
    Ok(m.unify(result, term))
}

fn begin_read(m: &mut Machine, handle: Option<Cell>, unit: Unit, result: Cell) -> Result<StreamId> {
    unit.check_result(m, result)?;
    let id = chosen(m, handle, true, unit)?;
    input::begin(m, id).map(|()| id)
}

fn get(m: &mut Machine, handle: Option<Cell>, unit: Unit, result: Cell) -> Result<bool> {
    let id = begin_read(m, handle, unit, result)?;
    let character = input::advance(m, id, |_| true)?;
    deliver(m, unit, character, result)
}

fn peek(m: &mut Machine, handle: Option<Cell>, unit: Unit, result: Cell) -> Result<bool> {
    let id = begin_read(m, handle, unit, result)?;
    let character = input::peek(m, id, 0)?.map(|(character, _)| character);
    deliver(m, unit, character, result)
}

fn get_visible(m: &mut Machine, handle: Option<Cell>, result: Cell) -> Result<bool> {
    let id = begin_read(m, handle, Code, result)?;
    let character = input::advance(m, id, |character| character > ' ')?;
    deliver(m, Code, character, result)
}

fn skip(m: &mut Machine, handle: Option<Cell>, cell: Cell) -> Result<()> {
    let (id, wanted) = (chosen(m, handle, true, Code)?, any_character(&m.heap, cell)?);
    input::begin(m, id)?;
    input::advance(m, id, |character| character == wanted).map(drop)
}

/// Without a terminal, each key is the first thing on a line of input.
fn get_single_char(m: &mut Machine, [code]: [Cell; 1]) -> Result<bool> {
    let key = if table(m).terminal.is_some() {
        read_key(m)?
    } else {
        let (line, last) = read_until(m, StreamId::USER_INPUT, |character| character == '\n')?;
        line.trim_start_matches([' ', '\t']).chars().next().or(last)
    };
    deliver(m, Code, key, code)
}

fn put(m: &mut Machine, handle: Option<Cell>, unit: Unit, cell: Cell) -> Result<()> {
    let character = unit.character(m, cell)?;
    let id = chosen(m, handle, false, unit)?;
    write(m, id, character.encode_utf8(&mut [0; 4]))
}

/// A character given as old programs do: `a`, `97`, `"a"` or `[97]`.
fn any_character(heap: &Heap, cell: Cell) -> Result<char> {
    let found = match cell.as_int() {
        Some(_) => heap.expect_code(cell).ok(),
        None => heap.expect_char(cell).ok().or_else(|| text_of(heap, cell).ok()?.parse().ok()),
    };
    found.ok_or_else(|| Error::expected("character", cell))
}

fn nl(m: &mut Machine, handle: Option<Cell>) -> Result<()> {
    let id = chosen(m, handle, false, Char)?;
    write(m, id, "\n")
}

fn tab(m: &mut Machine, handle: Option<Cell>, count: Cell) -> Result<()> {
    let id = chosen(m, handle, false, Char)?;
    match m.evaluate(count)? {
        Number::Int(spaces) => output::repeat(m, id, ' ', usize::try_from(spaces.max(0)).unwrap_or(usize::MAX)),
        Number::Big(_) => Err(Error::representation("int64_t")),
        Number::Float(_) => Err(Error::wrong_type("integer", count)),
    }
}

fn read_rest(m: &mut Machine, handle: Cell) -> Result<String> {
    let id = text_input(m, handle)?;
    Ok(read_until(m, id, |_| false)?.0)
}

fn read_string(m: &mut Machine, [handle, length, string]: [Cell; 3]) -> Result<bool> {
    let text = match m.heap.optional(length, Heap::expect_count)? {
        None => read_rest(m, handle)?,
        Some(0) => text_input(m, handle).map(|_| String::new())?,
        Some(mut left) => {
            let id = text_input(m, handle)?;
            let (mut text, last) = read_until(m, id, |_| {
                left -= 1;
                left == 0
            })?;
            text.extend(last);
            text
        }
    };
    let counted = !length.is_var() || m.unify(length, Cell::count(text.chars().count()));
    Ok(counted && text::unify(m, string, Kind::String, &text)?)
}

fn read_field(m: &mut Machine, [handle, separators, pad, separator, string]: [Cell; 5]) -> Result<bool> {
    let id = text_input(m, handle)?;
    let (separators, pad) = (text_of(&m.heap, separators)?, text_of(&m.heap, pad)?);
    // Leading pad is skipped even where it is a separator.
    let mut started = false;
    let (text, last) = read_until(m, id, |character| {
        started |= !pad.contains(character);
        started && separators.contains(character)
    })?;
    let field = text.trim_matches(|character| pad.contains(character));
    Ok(deliver(m, Code, last, separator)? && text::unify(m, string, Kind::String, field)?)
}

fn peek_string(m: &mut Machine, [handle, length, string]: [Cell; 3]) -> Result<bool> {
    let id = text_input(m, handle)?;
    let (mut text, mut offset) = (String::new(), 0);
    for _ in 0..m.heap.expect_count(length)? {
        let Some((character, bytes)) = input::peek(m, id, offset)? else { break };
        m.heap.afford(2 * text.len())?;
        text.push(character);
        offset += bytes;
    }
    text::unify(m, string, Kind::String, &text)
}

fn line_to(m: &mut Machine, handle: Cell, result: Cell, kind: Kind) -> Result<bool> {
    let id = text_input(m, handle)?;
    match read_line(m, id)? {
        Some(line) => text::unify(m, result, kind, &line),
        None => deliver(m, Char, None, result),
    }
}

fn line_to_open_list(m: &mut Machine, [handle, codes, tail]: [Cell; 3]) -> Result<bool> {
    let id = text_input(m, handle)?;
    let (mut line, last) = read_until(m, id, |character| character == '\n')?;
    line.extend(last);
    Ok((last.is_some() || m.unify(tail, Cell::NIL)) && Sink::OpenList(Kind::Codes, codes, tail).receive(m, &line)?)
}

fn stream_to(m: &mut Machine, handle: Cell, sink: Sink) -> Result<bool> {
    let text = read_rest(m, handle)?;
    sink.receive(m, &text)
}

fn copy_stream_data(m: &mut Machine, [from, to]: [Cell; 2]) -> Result<()> {
    let (from, to) = (directed(m, from, true)?, directed(m, to, false)?);
    input::begin(m, from)?;
    while let Some(character) = input::advance(m, from, |_| true)? {
        write(m, to, character.encode_utf8(&mut [0; 4]))?;
    }
    Ok(())
}
