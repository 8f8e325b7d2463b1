//! `ansi_format/3`: styles as a terminal's escape sequences.

use crate::builtins::streams::{self, Streams};
use crate::machine::{Flow, Machine};
use crate::term::{Cell, Error, Heap, Result};

const COLOURS: [&str; 8] = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];

pub fn ansi_format(m: &mut Machine, [style, template, args]: [Cell; 3]) -> Result<Flow> {
    let is_list = style == Cell::NIL || m.heap.unpack::<2>(style, crate::term::Atom::DOT).is_some();
    let attributes = if is_list { m.heap.expect_list(style)? } else { vec![style] };
    let output = streams::current_output(m);
    if style.is_var() {
        return Err(Error::instantiation());
    }
    if !m.state::<Streams>().has_colour(output) {
        return super::format(m, None, template, args);
    }
    let codes: Vec<String> = attributes.iter().filter_map(|&attribute| code(&m.heap, attribute)).collect();
    let ignored: Vec<Cell> = attributes.into_iter().filter(|&attribute| code(&m.heap, attribute).is_none()).collect();
    let ignored = m.heap.list(&ignored);
    let escape = m.heap.string(&format!("\x1b[{}m", codes.join(";")));
    let (module, args) = super::arguments(m, args)?;
    let args = m.heap.list(&args);
    let args = m.heap.qualified(module, args);
    Ok(m.call_system("$format_styled", &[escape, ignored, template, args]))
}

/// Writes an escape sequence, which takes no room on the line.
pub fn write_escape(m: &mut Machine, [escape]: [Cell; 1]) -> Result<()> {
    let (output, text) = (streams::current_output(m), streams::text_of(&m.heap, escape)?);
    streams::write_unseen(m, output, &text)
}

/// The parameters that select an attribute. There are none if it is not known.
fn code(heap: &Heap, attribute: Cell) -> Option<String> {
    let name = heap.name(heap.functor(attribute)?.name());
    let base = if name.contains("bg") { 40 } else { 30 };
    let level = |cell: Cell| u8::try_from(heap.deref(cell).as_int()?).ok();
    match (name, heap.args(attribute)) {
        ("bold", []) => Some("1".into()),
        ("faint", []) => Some("2".into()),
        ("italic", []) => Some("3".into()),
        ("underline", []) => Some("4".into()),
        ("negative", []) => Some("7".into()),
        ("crossed_out", []) => Some("9".into()),
        ("fg" | "bg" | "hfg" | "hbg" | "fg8" | "bg8", &[colour]) => {
            let Ok(colour) = heap.expect_name(colour) else {
                return Some(format!("{};5;{}", base + 8, level(colour)?));
            };
            if let Some(rgb) = colour.strip_prefix('#') {
                let [_, red, green, blue] = u32::from_str_radix(rgb, 16).ok()?.to_be_bytes();
                return Some(format!("{};2;{red};{green};{blue}", base + 8));
            }
            let bright = if name.starts_with('h') { 60 } else { 0 };
            Some((base + bright + COLOURS.iter().position(|&known| known == colour)?).to_string())
        }
        ("fg" | "bg", &[red, green, blue]) => {
            Some(format!("{};2;{};{};{}", base + 8, level(red)?, level(green)?, level(blue)?))
        }
        _ => None,
    }
}
