//! Reading from a stream, with as much lookahead as the reader needs and never more waiting than that.

use std::io::ErrorKind;

use super::arguments::{device_error, stream, stream_term};
use super::{flush, table, warn};
use crate::host::streams::{CHUNK, Encoding, EofAction, Scanned, StreamId};
use crate::machine::Machine;
use crate::term::{Error, Result};

/// Asks the device for more input, after showing the output that may have asked for it. There may still be none.
fn fetch(m: &mut Machine, id: StreamId) -> Result<()> {
    if id == StreamId::USER_INPUT { m.check_limits() } else { m.poll() }?;
    m.heap.charge(CHUNK).or_else(|_| {
        m.recount_memory();
        m.heap.charge(CHUNK)
    })?;
    let mut typed = None;
    if id == StreamId::USER_INPUT {
        flush(m, StreamId::USER_OUTPUT)?;
        typed = table(m).read_terminal();
    }
    let source = stream(m, id)?;
    match typed.unwrap_or_else(|| source.fetch()) {
        Err(error) if error.kind() == ErrorKind::Interrupted => m.check_limits(),
        Err(error) => Err(device_error(m, "read", id, &error)),
        Ok(()) => Ok(()),
    }
}

/// Starts a read, by doing what the stream's `eof_action` says if its end has already been read.
pub(super) fn begin(m: &mut Machine, id: StreamId) -> Result<()> {
    let source = stream(m, id)?;
    match source.eof_action {
        _ if !source.past_end => {}
        EofAction::EofCode => {}
        EofAction::Reset => (source.past_end, source.drained) = (false, source.in_memory()),
        EofAction::Error => return Err(Error::permission("input", "past_end_of_stream", stream_term(m, id))),
    }
    Ok(())
}

/// The character `offset` bytes ahead, or none at the end.
pub(super) fn peek(m: &mut Machine, id: StreamId, offset: usize) -> Result<Option<Scanned>> {
    loop {
        let source = stream(m, id)?;
        match source.scan(offset) {
            None if !source.drained => fetch(m, id)?,
            found => return Ok(found),
        }
    }
}

/// Reads up to and including a character that passes a test, and gives it, or none at the end.
#[inline]
pub(super) fn advance(m: &mut Machine, id: StreamId, mut stop: impl FnMut(char) -> bool) -> Result<Option<char>> {
    loop {
        let (found, drained) = advance_in_buffer(m, id, &mut stop)?;
        if found.is_some() || drained {
            return Ok(found);
        }
        fetch(m, id)?;
    }
}

/// `advance` within what has been fetched. Also tells whether that was all there is.
#[inline]
fn advance_in_buffer(
    m: &mut Machine,
    id: StreamId,
    stop: &mut impl FnMut(char) -> bool,
) -> Result<(Option<char>, bool)> {
    let source = stream(m, id)?;
    let (line, start, mut found) = (source.position.line, source.start, None);
    while found.is_none()
        && let Some(scanned @ (character, _)) = source.scan(0)
    {
        source.consume(scanned);
        found = stop(character).then_some(character);
    }
    let (drained, new_line) = (source.drained, source.position.line > line);
    source.past_end |= found.is_none() && drained;
    if source.is_malformed {
        warn_of_bytes(m, id)?;
    }
    if id == StreamId::USER_INPUT && table(m).terminal.is_none() {
        table(m).record_input(start);
        // A program that asks a question and reads the answer expects to be on a new line, as it is on a terminal.
        if new_line {
            table(m).note_new_line();
        }
    }
    Ok((found, drained))
}

#[cold]
fn warn_of_bytes(m: &mut Machine, id: StreamId) -> Result<()> {
    let source = stream(m, id)?;
    source.is_malformed = false;
    let (name, title) = (source.file_name.as_deref().unwrap_or("the input"), source.encoding.title());
    let message = format!("{name} is read as {title}, but some of its bytes are not, and they are read as U+FFFD");
    warn(m, &message)
}

/// Starts a read, and does `advance`. Also gives the text before the character.
pub(super) fn read_until(
    m: &mut Machine,
    id: StreamId,
    mut stop: impl FnMut(char) -> bool,
) -> Result<(String, Option<char>)> {
    begin(m, id)?;
    let mut text = String::new();
    loop {
        let (found, drained) = advance_in_buffer(m, id, &mut |character| {
            let stops = stop(character);
            text.extend((!stops).then_some(character));
            stops
        })?;
        if found.is_some() || drained {
            return Ok((text, found));
        }
        m.heap.afford(text.len())?;
        fetch(m, id)?;
    }
}

/// Reads a line, without its newline. There is none at the end of the input.
pub(super) fn read_line(m: &mut Machine, id: StreamId) -> Result<Option<String>> {
    let (mut line, last) = read_until(m, id, |character| character == '\n')?;
    if line.ends_with('\r') {
        line.pop();
    }
    Ok((last.is_some() || !line.is_empty()).then_some(line))
}

/// Reads a key from the terminal, or else the next character of standard input.
pub fn read_key(m: &mut Machine) -> Result<Option<char>> {
    flush(m, StreamId::USER_OUTPUT)?;
    while let Some(terminal) = &mut table(m).terminal {
        match terminal.read_key() {
            Ok(key) => return Ok(key),
            Err(error) if error.kind() == ErrorKind::Interrupted => m.check_limits()?,
            Err(error) => return Err(device_error(m, "read", StreamId::USER_INPUT, &error)),
        }
    }
    begin(m, StreamId::USER_INPUT)?;
    advance(m, StreamId::USER_INPUT, |_| true)
}

/// Shows `enough` ever more of the unread text, and whether that is all there is, until it says how many bytes of the
/// text to read. If it never does, all are read. Reading nothing at the end is reading the end of the file.
///
/// The text at least doubles each time, unless that would mean waiting for standard input.
pub fn read_ahead(
    m: &mut Machine,
    id: StreamId,
    mut enough: impl FnMut(&str, bool) -> Option<usize>,
) -> Result<String> {
    /// How far past the wanted length to look for the end of a line.
    const SLACK: usize = 256;
    begin(m, id)?;
    let (mut text, mut offset, mut shown) = (String::new(), 0, 0);
    let (length, at_end) = loop {
        m.heap.afford(2 * text.len())?;
        let source = stream(m, id)?;
        let mut doubled = false;
        while !doubled && let Some((character, length)) = source.scan(offset) {
            text.push(character);
            offset += length;
            doubled = text.len() > 2 * shown + if character == '\n' { 0 } else { SLACK };
        }
        let at_end = !doubled && source.drained;
        if doubled || at_end || id == StreamId::USER_INPUT && text.len() > shown {
            shown = text.len();
            if let Some(length) = enough(&text, at_end).or(at_end.then_some(shown)) {
                break (length, at_end);
            }
        } else {
            fetch(m, id)?;
        }
    };
    text.truncate(length);
    let mut left = text.len();
    if left > 0 || at_end && shown == 0 {
        advance(m, id, |character| {
            left -= character.len_utf8();
            left == 0
        })?;
    }
    Ok(text)
}

/// The unread text up to the first line that ends with a full stop, if that is near, and all of it is plain ASCII.
pub fn plain_lines(m: &mut Machine, id: StreamId) -> Result<Option<String>> {
    let source = stream(m, id)?;
    if id == StreamId::USER_INPUT || source.encoding != Encoding::UTF8 || source.past_end {
        return Ok(None);
    }
    let is_plain = |byte: &&u8| matches!(byte, b' '..=b'~' | b'\n' | b'\t');
    let near = source.unread().iter().take(512).take_while(is_plain);
    let end = near.zip(source.unread().iter().skip(1)).position(|pair| pair == (&b'.', &b'\n'));
    Ok(end.and_then(|end| String::from_utf8(source.unread()[..end + 2].into()).ok()))
}

/// Reads the start of what `plain_lines` has shown.
pub fn pass_plain(m: &mut Machine, id: StreamId, text: &str) -> Result<()> {
    let source = stream(m, id)?;
    source.position.pass(text);
    (source.start, source.position.bytes) = (source.start + text.len(), source.position.bytes + text.len());
    Ok(())
}

/// Reads the end of the input, for a reader that has found nothing but layout before it.
pub fn read_end(m: &mut Machine, id: StreamId) -> Result<()> {
    stream(m, id).map(|source| source.past_end = true)
}
