//! Writing terms to streams. What involves portray/1 is in library/system/portray.pl.
//!
//! A function that writes takes the stream argument of its built-in, or `None` for the current output.

use rustc_hash::FxHashMap;

use super::options::{warn_and_call, warn_ignored};
use super::reading::option_parts;
use super::streams::{self, text_output};
use crate::machine::{Flow, Machine};
use crate::syntax::{self, WriteOptions, chars};
use crate::term::{Atom, Cell, Error, Functor, Result};

builtins! {
    "write(+Term) is det", "Writes Term, with operators and without quotes.", |m, [term]| write(m, None, term);
    "write(+Stream, +Term) is det", "As write/1, to Stream.", |m, [s, term]| write(m, Some(s), term);
    "writeln(+Term) is det", "As write/1, and then starts a new line.", |m, [term]| writeln(m, None, term);
    "writeln(+Stream, +Term) is det", "As writeln/1, to Stream.", |m, [s, term]| writeln(m, Some(s), term);
    "writeq(+Term) is det", "Writes Term with quotes where read/1 needs them.", |m, [term]| writeq(m, None, term);
    "writeq(+Stream, +Term) is det", "As writeq/1, to Stream.", |m, [s, term]| writeq(m, Some(s), term);
    "print(+Term) is det", "As writeq/1, but portray/1 may write any subterm.", |m, [term]| print(m, None, term);
    "print(+Stream, +Term) is det", "As print/1, to Stream.", |m, [s, term]| print(m, Some(s), term);
    "display(+Term) is det", "Writes Term without operators: +(1,2).", |m, [term]| display(m, None, term);
    "display(+Stream, +Term) is det", "As display/1, to Stream.", |m, [s, term]| display(m, Some(s), term);
    "write_canonical(+Term) is det", "Writes Term with quotes and without operators.",
        |m, [term]| write_canonical(m, None, term);
    "write_canonical(+Stream, +Term) is det", "As write_canonical/1, to Stream.",
        |m, [s, term]| write_canonical(m, Some(s), term);
    "write_term(+Term, +Options) is det",
        "Writes Term. The options are quoted, ignore_ops, numbervars, portray, dotlists, fullstop and nl, each with \
        true or false, and max_depth(N), priority(N), spacing(next_argument), variable_names(Bindings) and \
        module(Module), whose operators are used.",
        |m, [term, options]| write_term(m, None, term, options);
    "write_term(+Stream, +Term, +Options) is det", "As write_term/2, to Stream.",
        |m, [stream, term, options]| write_term(m, Some(stream), term, options);
    "$portrays", "Something may portray terms.", |m, []| Ok(portrays(m));
    "$write_replacing(+Stream, +Term, +Options, +Pairs)", "Writes each Subterm-Text's Text for it.", write_replacing;
}

/// A term's text, under the operators of `user` and the machine's flags and limits.
pub fn text(m: &mut Machine, term: Cell, options: &WriteOptions) -> Result<String> {
    text_in(m, Atom::USER, term, options)
}

fn text_in(m: &mut Machine, module: Atom, term: Cell, options: &WriteOptions) -> Result<String> {
    polling(m, |m, poll| {
        let options = WriteOptions { iso: m.flags.iso, poll: Some(poll), ..*options };
        syntax::write(&m.heap, m.operators.of(module), term, &options)
    })
}

/// Does work that borrows the machine and so cannot poll it. The work is dropped when a poll is due, and starts again
/// if the poll lets the query go on.
pub fn polling<T>(m: &mut Machine, work: impl Fn(&Machine, &dyn Fn() -> Result<()>) -> Result<T>) -> Result<T> {
    loop {
        let was_due = std::cell::Cell::new(false);
        let result = work(m, &|| {
            was_due.set(m.is_poll_due());
            if was_due.get() { Err(Error::resource("time")) } else { Ok(()) }
        });
        if !was_due.get() {
            return result;
        }
        m.poll()?;
    }
}

fn put(m: &mut Machine, to: Option<Cell>, term: Cell, options: &WriteOptions) -> Result<()> {
    let (stream, text) = (text_output(m, to)?, text(m, term, options)?);
    streams::write(m, stream, &text)
}

fn write(m: &mut Machine, to: Option<Cell>, term: Cell) -> Result<()> {
    put(m, to, term, &WriteOptions::WRITE)
}

fn writeln(m: &mut Machine, to: Option<Cell>, term: Cell) -> Result<()> {
    let (stream, text) = (text_output(m, to)?, text(m, term, &WriteOptions::WRITE)?);
    streams::write(m, stream, &text)?;
    streams::write(m, stream, "\n")
}

fn writeq(m: &mut Machine, to: Option<Cell>, term: Cell) -> Result<()> {
    put(m, to, term, &WriteOptions::WRITEQ)
}

fn display(m: &mut Machine, to: Option<Cell>, term: Cell) -> Result<()> {
    put(m, to, term, &WriteOptions { ignore_ops: true, quoted: true, dotlists: true, ..WriteOptions::PLAIN })
}

fn write_canonical(m: &mut Machine, to: Option<Cell>, term: Cell) -> Result<()> {
    let (stream, text) = (text_output(m, to)?, canonical_text(m, term)?);
    streams::write(m, stream, &text)
}

/// A term as write_canonical/1 shows it.
pub fn canonical_text(m: &mut Machine, term: Cell) -> Result<String> {
    let names =
        if m.flags.iso { FxHashMap::default() } else { syntax::name_variables(&m.heap, term, FxHashMap::default())? };
    let name = |cell| names.get(&cell).cloned();
    text(m, term, &WriteOptions { names: Some(&name), dotlists: m.flags.iso, ..WriteOptions::CANONICAL })
}

fn print(m: &mut Machine, to: Option<Cell>, term: Cell) -> Result<Flow> {
    let options = ["portray", "numbervars", "quoted"].map(|name| m.heap.build(name, &[Cell::TRUE]));
    let options = m.heap.list(&options);
    write_term(m, to, term, options)
}

/// Whether the program has clauses for portray/1, or the library has set a portrayer.
pub fn portrays(m: &mut Machine) -> bool {
    let [portray, module, portrayer] = ["portray", "$portray", "portrayer"].map(|name| m.heap.atoms.intern(name));
    let hooks = [m.db.visible(Atom::USER, Functor::new(portray, 1)), m.db.find(module, Functor::new(portrayer, 1))];
    hooks.into_iter().flatten().any(|pred| m.db[pred].clauses().count() > 0)
}

fn write_term(m: &mut Machine, to: Option<Cell>, term: Cell, options: Cell) -> Result<Flow> {
    let (stream, request) = (text_output(m, to)?, Request::parse(m, options)?);
    let warning = warn_ignored(m, "write_term", 2 + usize::from(to.is_some()), &request.ignored);
    if request.portray && portrays(m) {
        let stream = streams::stream_term(m, stream);
        let goal = m.heap.build("$write_portrayed", &[stream, term, options]);
        return Ok(warn_and_call(m, warning, goal));
    }
    let text = request.text(m, term)?;
    streams::write(m, stream, &text).map(|()| warning)
}

fn write_replacing(m: &mut Machine, [stream, term, options, pairs]: [Cell; 4]) -> Result<()> {
    let (stream, mut request) = (text_output(m, Some(stream))?, Request::parse(m, options)?);
    for [subterm, text] in m.heap.expect_list(pairs)?.into_iter().filter_map(|pair| m.heap.unpack(pair, Atom::MINUS)) {
        request.names.extend(m.heap.string_text(text).map(|text| (subterm, text)));
    }
    let text = request.text(m, term)?;
    streams::write(m, stream, &text)
}

/// A term's text under a list of write_term/2's options, portray aside, and the options that were ignored.
pub fn text_with(m: &mut Machine, term: Cell, options: Cell) -> Result<(String, Vec<Cell>)> {
    let request = Request::parse(m, options)?;
    Ok((request.text(m, term)?, request.ignored))
}

/// What a list of options asks for.
struct Request {
    options: WriteOptions<'static>,
    /// The module whose operators are used.
    module: Atom,
    names: FxHashMap<Cell, String>,
    portray: bool,
    full_stop: bool,
    new_line: bool,
    ignored: Vec<Cell>,
}

impl Request {
    fn parse(m: &Machine, list: Cell) -> Result<Request> {
        let options = WriteOptions { unicode_escapes: !m.flags.iso, ..WriteOptions::PLAIN };
        let (names, portray, full_stop, new_line, ignored) = Default::default();
        let mut request = Request { options, module: Atom::USER, names, portray, full_stop, new_line, ignored };
        for option in m.heap.expect_list(list)? {
            // The standard blames the whole option for a bad value.
            request.set(m, option).map_err(|error| match m.flags.iso && !error.is_instantiation() {
                true => Error::domain("write_option", option),
                false => error,
            })?;
        }
        request.options.dotlists |= m.flags.iso && request.options.ignore_ops;
        Ok(request)
    }

    fn set(&mut self, m: &Machine, option: Cell) -> Result<()> {
        let (heap, options) = (&m.heap, &mut self.options);
        let (name, value) = option_parts(m, option, "write_option")?;
        match name {
            "quoted" => options.quoted = heap.expect_bool(value)?,
            "ignore_ops" => options.ignore_ops = heap.expect_bool(value)?,
            "numbervars" => options.numbervars = heap.expect_bool(value)?,
            "dotlists" => options.dotlists = heap.expect_bool(value)?,
            "character_escapes_unicode" => options.unicode_escapes = heap.expect_bool(value)?,
            "module" if !m.flags.iso => self.module = heap.expect_atom(value)?,
            "fullstop" => self.full_stop = heap.expect_bool(value)?,
            "nl" => self.new_line = heap.expect_bool(value)?,
            "portray" | "portrayed" => {
                self.portray = heap.expect_bool(value)?;
                options.numbervars |= self.portray;
            }
            "max_depth" => options.max_depth = usize::try_from(heap.expect_int(value)?).unwrap_or(0),
            "priority" => match heap.expect_int(value)? {
                priority @ 0..=1200 => options.priority = priority as u16,
                _ => return Err(Error::domain("operator_priority", value)),
            },
            "spacing" => match heap.expect_name(value)? {
                spacing @ ("standard" | "next_argument") => options.spacing = spacing != "standard",
                _ => return Err(Error::domain("spacing", value)),
            },
            "variable_names" => {
                for binding in heap.expect_list(value)? {
                    let [name, variable] = heap
                        .unpack(binding, Atom::EQUALS)
                        .ok_or_else(|| Error::expected("variable_assignment", binding))?;
                    let text = heap.expect_name(name)?;
                    if !m.flags.iso && !chars::is_variable_name(text) {
                        return Err(Error::domain("variable_name", name));
                    } else if variable.is_var() {
                        self.names.entry(variable).or_insert_with(|| text.to_owned());
                    }
                }
            }
            _ if m.flags.iso => return Err(Error::domain("write_option", option)),
            "no_lists" if value == Cell::TRUE => options.dotlists = true,
            // These ask for what is always done.
            "brace_terms" | "cycles" | "character_escapes" if value == Cell::TRUE => {}
            "no_lists" | "partial" | "quote_non_ascii" | "brace_terms"
                if heap.expect_bool(value).is_ok_and(|on| !on) => {}
            "attributes" if heap.expect_name(value).is_ok_and(|how| how == "ignore") => {}
            _ => self.ignored.push(option),
        }
        Ok(())
    }

    fn text(&self, m: &mut Machine, term: Cell) -> Result<String> {
        let name = |cell| self.names.get(&cell).cloned();
        let mut text = text_in(m, self.module, term, &WriteOptions { names: Some(&name), ..self.options })?;
        if self.full_stop {
            text.push_str(if text.ends_with(chars::is_symbol) { " ." } else { "." });
        }
        if self.new_line || self.full_stop {
            text.push(if self.new_line { '\n' } else { ' ' });
        }
        Ok(text)
    }
}
