//! The options of `open/4` and `set_stream/2`.

use super::arguments::{any_stream, directed, option, stream};
use super::table;
use crate::builtins::options::{lookup, warn_ignored};
use crate::host::OpenMode;
use crate::host::streams::{Buffering, Encoding, EofAction, STANDARD_ALIASES, StreamId};
use crate::machine::{Flow, Machine};
use crate::term::{Cell, Error, Heap, Result};

pub(super) const TYPES: &[(&str, bool)] = &[("text", false), ("binary", true)];
pub(super) const MODES: &[(&str, OpenMode)] =
    &[("read", OpenMode::Read), ("write", OpenMode::Write), ("append", OpenMode::Append), ("update", OpenMode::Update)];
const NEWLINES: &[(&str, Newline)] = &[("detect", Newline::Detect), ("posix", Newline::Posix), ("dos", Newline::Dos)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Newline {
    Detect,
    Posix,
    Dos,
}

pub(super) enum Setting {
    Alias(String),
    Binary(bool),
    EofAction(EofAction),
    Encoding(Encoding),
    Buffering(Buffering),
    Newline(Newline),
    Column(usize),
    /// Whether to look for a byte order mark, or to write one. Only `open/4` can.
    Mark(bool),
    /// One that cannot be changed, with its name and the value that is asked for.
    Fixed(&'static str, bool),
    /// One that we do not have.
    Unknown,
}

impl Setting {
    /// The setting that an option stands for.
    pub fn named(heap: &Heap, cell: Cell, domain: &'static str) -> Result<Setting> {
        let (name, value) = option(heap, cell, domain)?;
        let fixed = |name| heap.expect_bool(value).ok().map(|wanted| Setting::Fixed(name, wanted));
        let word = heap.expect_name(value).unwrap_or_default();
        let setting = match name {
            "alias" => value.as_atom().map(|alias| Setting::Alias(heap.name(alias).to_owned())),
            "type" => lookup(TYPES, word).map(Setting::Binary),
            "eof_action" => lookup(EofAction::NAMES, word).map(Setting::EofAction),
            "encoding" => heap.expect_name(value).ok().and_then(Encoding::named).map(Setting::Encoding),
            "buffer" => lookup(Buffering::NAMES, word).map(Setting::Buffering),
            "newline" => lookup(NEWLINES, word).map(Setting::Newline),
            "line_position" => heap.expect_count(value).ok().filter(|&n| n < u32::MAX as usize).map(Setting::Column),
            "bom" => heap.expect_bool(value).ok().map(Setting::Mark),
            "reposition" => fixed("reposition"),
            "tty" => fixed("tty"),
            "close_on_abort" => fixed("close_on_abort"),
            _ => Some(Setting::Unknown),
        };
        setting.ok_or_else(|| Error::domain(domain, cell))
    }

    /// Says whether the setting could be obeyed.
    pub fn apply(self, m: &mut Machine, id: StreamId) -> Result<bool> {
        let is_terminal = id.is_standard() && table(m).terminal.is_some();
        let target = stream(m, id)?;
        let is_after_mark = target.position.chars == 0 && target.position.bytes > 0;
        match self {
            Setting::Alias(alias) => table(m).set_alias(alias, id),
            Setting::Binary(binary) => target.set_binary(binary),
            Setting::EofAction(action) => target.eof_action = action,
            // A byte order mark knows better than a program that only asks for the usual.
            Setting::Encoding(usual) if usual == Encoding::UTF8 && is_after_mark => {}
            Setting::Encoding(Encoding::Octet) if target.binary => {}
            Setting::Encoding(_) if target.binary => return Ok(false),
            Setting::Encoding(encoding) => (target.encoding, target.may_guess) = (encoding, false),
            Setting::Buffering(buffering) => target.buffering = buffering,
            Setting::Newline(newline) => {
                (target.any_newline, target.dos_newline) = (newline != Newline::Posix, newline == Newline::Dos);
            }
            Setting::Column(column) => target.position.column = column,
            Setting::Mark(_) => {}
            Setting::Fixed("reposition", wanted) if !wanted || target.can_seek() => {}
            Setting::Fixed("tty", wanted) if wanted == is_terminal => {}
            Setting::Fixed("close_on_abort", false) => {}
            Setting::Fixed(..) | Setting::Unknown => return Ok(false),
        }
        Ok(true)
    }
}

pub(super) fn set_stream(m: &mut Machine, [handle, cell]: [Cell; 2]) -> Result<Flow> {
    let id = any_stream(m, handle)?;
    let setting = Setting::named(&m.heap, cell, "stream_property")?;
    match &setting {
        Setting::Unknown | Setting::Mark(_) => return Err(Error::domain("stream_property", cell)),
        Setting::Alias(alias) => {
            if let Some((_, standard)) = STANDARD_ALIASES.into_iter().find(|(name, _)| name == alias) {
                directed(m, handle, standard == StreamId::USER_INPUT)?;
            }
        }
        _ => {}
    }
    Ok(if setting.apply(m, id)? { Flow::Succeed } else { warn_ignored(m, "set_stream", 2, &[cell]) })
}
