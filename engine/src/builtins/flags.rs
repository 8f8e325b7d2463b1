//! Prolog flags: those that are fields of the machine, those that describe the system, and a program's own.

use std::collections::BTreeMap;

use super::operators::source_module;
use super::options::{lookup, name_of, warn_ignored};
use super::reading::option_parts;
use crate::machine::{Flow, Machine, State, Unknown};
use crate::syntax::{Operators, Quotes, ReadOptions, read_text};
use crate::term::{Atom, AtomMarks, Cell, Error, Record, Result, View};

builtins! {
    "current_prolog_flag(?Flag, ?Value) is nondet", "The Prolog flag Flag has this value.", current_prolog_flag;
    "set_prolog_flag(+Flag, +Value) is det",
        "Changes a Prolog flag, such as double_quotes or unknown, or makes a new one.", set_prolog_flag;
    "create_prolog_flag(+Flag, +Value, +Options) is det",
        "Makes a flag. The options are access(read_only), type(term) and keep(true).", create_prolog_flag;
}

/// The flags that `field` reads.
const FIELDS: [&str; 8] =
    ["iso", "occurs_check", "unknown", "double_quotes", "back_quotes", "char_conversion", "debug", "stack_limit"];

/// The flags that cannot be changed, with the text of their values.
const CONSTANTS: [(&str, &str); 9] = [
    ("bounded", "false"),
    ("max_integer", "9223372036854775807"),
    ("min_integer", "-9223372036854775808"),
    ("max_tagged_integer", "1152921504606846975"),
    ("min_tagged_integer", "-1152921504606846976"),
    ("integer_rounding_function", "toward_zero"),
    ("max_arity", "unbounded"),
    ("max_char_code", "1114111"),
    ("dialect", "swi"),
];

/// Flags of SWI-Prolog's that would change a program's answers, with the only value that they can have here.
const UNSUPPORTED: [(&str, &str); 6] = [
    ("prefer_rationals", "false"),
    ("character_escapes", "true"),
    ("var_prefix", "false"),
    ("float_overflow", "error"),
    ("float_zero_div", "error"),
    ("float_undefined", "error"),
];

/// The first values of other flags that programs expect to find.
const DEFAULTS: [(&str, &str); 8] = [
    ("argv", "[]"),
    ("encoding", "utf8"),
    ("verbose", "normal"),
    ("gc", "true"),
    ("optimise", "false"),
    ("last_call_optimisation", "true"),
    ("answer_write_options", "[quoted(true), portray(true), spacing(next_argument)]"),
    ("debugger_write_options", "[quoted(true), portray(true), spacing(next_argument)]"),
];

const UNKNOWN: [(&str, Unknown); 3] =
    [("error", Unknown::Error), ("warning", Unknown::Warning), ("fail", Unknown::Fail)];

/// What a stored flag may be set to.
#[derive(Clone, Copy, PartialEq)]
enum Access {
    ReadOnly,
    /// A value of the same type as the present one.
    Typed,
    Free,
}

/// The flags that a layer above keeps. Each is given to its functions by its position among the names.
#[derive(Clone, Copy)]
pub struct Extension {
    /// With a space between each two.
    pub names: &'static str,
    pub get: fn(&mut Machine, usize) -> Cell,
    pub set: fn(&mut Machine, usize, Cell) -> Result<()>,
}

pub fn extend(m: &mut Machine, extension: Extension) {
    m.state::<Stored>().extensions.push(extension);
}

fn extended(m: &mut Machine, name: &str) -> Option<(Extension, usize)> {
    let mut all = m.state::<Stored>().extensions.iter();
    all.find_map(|&extension| Some((extension, extension.names.split(' ').position(|own| own == name)?)))
}

/// The flags that have been set, other than the fields.
#[derive(Default)]
struct Stored {
    extensions: Vec<Extension>,
    flags: BTreeMap<String, (Record, Access)>,
    bytes: usize,
}

impl State for Stored {
    fn bytes(&self) -> usize {
        self.bytes
    }

    fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.flags.values().for_each(|(value, _)| marks.mark_cells(value.cells()));
    }
}

fn field(m: &mut Machine, name: &str) -> Option<Cell> {
    let switch = |on| if m.flags.iso { ["off", "on"] } else { ["false", "true"] }[usize::from(on)];
    let word = match name {
        "iso" => return Some(Cell::boolean(m.flags.iso)),
        "occurs_check" => return Some(Cell::boolean(m.occurs_check())),
        "stack_limit" => return Some(m.heap.int(i64::try_from(m.heap.limit()).unwrap_or(i64::MAX))),
        "unknown" => name_of(&UNKNOWN, m.unknown_in(source_module(m))),
        "double_quotes" => name_of(Quotes::NAMES, m.flags.double_quotes),
        "back_quotes" => name_of(Quotes::NAMES, m.flags.back_quotes),
        "char_conversion" => switch(m.flags.char_conversion),
        "debug" => switch(m.flags.debug),
        _ => return extended(m, name).map(|(extension, position)| (extension.get)(m, position)),
    };
    Some(m.heap.atom(word))
}

/// The value of a flag that has been set, other than a field.
pub fn stored(m: &mut Machine, name: &str) -> Option<Cell> {
    Some(m.states.get::<Stored>().flags.get(name)?.0.restore(&mut m.heap))
}

/// A flag's value, if there is such a flag.
pub fn get(m: &mut Machine, name: &str) -> Option<Cell> {
    stored(m, name).or_else(|| field(m, name)).or_else(|| {
        let text = lookup(&CONSTANTS, name).or(lookup(&UNSUPPORTED, name)).or(lookup(&DEFAULTS, name))?;
        if text.starts_with(char::is_alphabetic) {
            return Some(m.heap.atom(text));
        }
        Some(read_text(text, &mut m.heap, &Operators::default(), &ReadOptions::default()).ok()??.term)
    })
}

/// Sets a flag that is not a field of the machine, such as `argv`.
pub fn set(m: &mut Machine, name: &str, value: Cell) -> Result<()> {
    store(m, name, value, Access::Typed)
}

fn store(m: &mut Machine, name: &str, value: Cell, access: Access) -> Result<()> {
    let size = |record: &Record| record.bytes() + name.len() + 96;
    let record = Record::new(&mut m.heap, value)?;
    let stored = m.state::<Stored>();
    stored.bytes += size(&record);
    stored.bytes -= stored.flags.insert(name.into(), (record, access)).map_or(0, |old| size(&old.0));
    Ok(())
}

fn current_prolog_flag(m: &mut Machine, [flag, value]: [Cell; 2]) -> Result<Flow> {
    if !flag.is_var() {
        let (module, flag) = m.heap.strip_module(source_module(m), flag);
        let name = m.heap.expect_name(flag)?.to_owned();
        if name == "unknown" {
            let action = m.heap.atom(name_of(&UNKNOWN, m.unknown_in(module)));
            return Ok(m.unify(value, action).into());
        }
        return match get(m, &name) {
            None if m.flags.iso => Err(Error::domain("prolog_flag", flag)),
            None => Ok(Flow::Fail),
            Some(current) => {
                let same_switch = m.heap.expect_bool(current).ok().zip(m.heap.expect_bool(value).ok());
                Ok((same_switch.is_some_and(|(a, b)| a == b) || m.unify(value, current)).into())
            }
        };
    }
    let built_in = CONSTANTS.iter().chain(&UNSUPPORTED).chain(&DEFAULTS).map(|row| row.0).chain(FIELDS);
    let Stored { extensions, flags, .. } = m.state();
    let built_in = built_in.chain(extensions.iter().flat_map(|extension| extension.names.split(' ')));
    let mut names: Vec<String> = built_in.map(String::from).chain(flags.keys().cloned()).collect();
    names.sort();
    names.dedup();
    Ok(Flow::each(names, |m, args, name| {
        let flag = m.heap.atom(&name);
        Ok(m.unify(args[0], flag) && get(m, &name).is_some_and(|value| m.unify(args[1], value)))
    }))
}

fn set_prolog_flag(m: &mut Machine, [flag, value]: [Cell; 2]) -> Result<()> {
    let (module, flag) = m.heap.strip_module(source_module(m), flag);
    let name = m.heap.expect_name(flag)?.to_owned();
    if !m.heap.is_ground(value) {
        return Err(Error::instantiation());
    }
    let access = m.state::<Stored>().flags.get(&name).map_or(Access::Typed, |flag| flag.1);
    if access == Access::ReadOnly || lookup(&CONSTANTS, &name).is_some() {
        return Err(Error::permission("modify", "flag", flag));
    }
    let outcome = match get(m, &name) {
        None if m.flags.iso => return Err(Error::domain("prolog_flag", flag)),
        Some(_) if field(m, &name).is_some() => set_field(m, module, &name, value),
        Some(old) if lookup(&UNSUPPORTED, &name).is_some() && old != value => {
            return Err(Error::permission("modify", "flag", flag).because("Hornlet supports no other value"));
        }
        Some(old) if access == Access::Typed => like(m, old, value).and_then(|value| store(m, &name, value, access)),
        _ => store(m, &name, value, access),
    };
    outcome.map_err(|error| match m.flags.iso && !error.is_memory() {
        true => Error::domain("flag_value", m.heap.compound(Atom::PLUS, &[flag, value])),
        false => error,
    })
}

/// The new value of a flag, if it has the type of the old one.
fn like(m: &Machine, old: Cell, new: Cell) -> Result<Cell> {
    match m.heap.view(old) {
        View::Atom(Atom::TRUE | Atom::FALSE) => m.heap.expect_bool(new).map(Cell::boolean),
        View::Atom(name) if name != Atom::NIL => m.heap.expect_atom(new).map(Cell::atom),
        View::Int(_) => m.heap.expect_int(new).map(|_| new),
        _ => Ok(new),
    }
}

fn set_field(m: &mut Machine, module: Atom, name: &str, value: Cell) -> Result<()> {
    let quotes = |name| lookup(Quotes::NAMES, m.heap.expect_name(value)?).ok_or_else(|| Error::domain(name, value));
    match name {
        "iso" => m.set_iso(m.heap.expect_bool(value)?),
        "occurs_check" => m.set_occurs_check(m.heap.expect_bool(value)?),
        "double_quotes" => m.flags.double_quotes = quotes("double_quotes")?,
        "back_quotes" => m.flags.back_quotes = quotes("back_quotes")?,
        "char_conversion" => m.flags.char_conversion = m.heap.expect_bool(value)?,
        "debug" => m.flags.debug = m.heap.expect_bool(value)?,
        "unknown" => {
            let action = lookup(&UNKNOWN, m.heap.expect_name(value)?);
            m.set_unknown_in(module, action.ok_or_else(|| Error::domain("unknown", value))?);
        }
        // The limit belongs to the host. Files that ask for more still load, and usually fit.
        "stack_limit" => _ = m.heap.expect_count(value)?,
        _ => extended(m, name).map_or(Ok(()), |(extension, position)| (extension.set)(m, position, value))?,
    }
    Ok(())
}

fn create_prolog_flag(m: &mut Machine, [flag, value, options]: [Cell; 3]) -> Result<Flow> {
    let name = m.heap.expect_name(flag)?.to_owned();
    let (mut keep, mut read_only, mut free, mut ignored) = (false, false, false, Vec::new());
    for option in m.heap.expect_list(options)? {
        let parts = option_parts(m, option, "prolog_flag_option");
        match parts.and_then(|(name, setting)| Ok((name, m.heap.expect_name(setting)?))) {
            Ok(("keep", setting @ ("true" | "false"))) => keep = setting == "true",
            Ok(("access", setting @ ("read_only" | "read_write"))) => read_only = setting == "read_only",
            Ok(("type", "term")) => free = true,
            // Any other type is that of the first value.
            Ok(("type", "boolean")) if m.heap.expect_bool(value).is_ok() => {}
            Ok(("type", "atom")) if value.as_atom().is_some() => {}
            Ok(("type", "integer")) if m.heap.expect_int(value).is_ok() => {}
            Ok(("type", "float")) if matches!(m.heap.view(value), View::Float(_)) => {}
            _ => ignored.push(option),
        }
    }
    match get(m, &name) {
        _ if !m.heap.is_ground(value) => Err(Error::instantiation()),
        Some(_) if keep => Ok(()),
        Some(_) if !m.state::<Stored>().flags.contains_key(&name) => set_prolog_flag(m, [flag, value]),
        _ if read_only => store(m, &name, value, Access::ReadOnly),
        _ => store(m, &name, value, if free { Access::Free } else { Access::Typed }),
    }?;
    Ok(warn_ignored(m, "create_prolog_flag", 3, &ignored))
}

impl Machine {
    /// Turns the standard's syntax, arithmetic and errors on or off. The standard has no strings.
    pub fn set_iso(&mut self, iso: bool) {
        if iso != self.flags.iso {
            self.flags.double_quotes = if iso { Quotes::Codes } else { Quotes::String };
        }
        (self.flags.iso, self.evaluator.iso) = (iso, iso);
    }
}
