//! Writing terms to streams. What involves portray/1 is in library/system/portray.pl.

use rustc_hash::FxHashMap;

use super::reading::option_parts;
use super::streams::{self, StreamId};
use crate::machine::{Flow, Machine};
use crate::syntax::{self, WriteOptions, chars};
use crate::term::{Atom, Cell, Error, Functor, Result};

builtins! {
    "write(+Term) is det", "Writes Term, with operators and without quotes.", |m, [term]| to_output(m, term, write);
    "write(+Stream, +Term) is det", "As write/1, to Stream.", |m, args| to_stream(m, args, write);
    "writeln(+Term) is det", "As write/1, and then starts a new line.", |m, [term]| to_output(m, term, writeln);
    "writeln(+Stream, +Term) is det", "As writeln/1, to Stream.", |m, args| to_stream(m, args, writeln);
    "writeq(+Term) is det", "Writes Term with quotes where read/1 needs them.", |m, [term]| to_output(m, term, writeq);
    "writeq(+Stream, +Term) is det", "As writeq/1, to Stream.", |m, args| to_stream(m, args, writeq);
    "print(+Term) is det", "As writeq/1, but portray/1 may write any subterm.", |m, [term]| to_output(m, term, print);
    "print(+Stream, +Term) is det", "As print/1, to Stream.", |m, args| to_stream(m, args, print);
    "display(+Term) is det", "Writes Term without operators: +(1,2).", |m, [term]| to_output(m, term, display);
    "display(+Stream, +Term) is det", "As display/1, to Stream.", |m, args| to_stream(m, args, display);
    "write_canonical(+Term) is det", "Writes Term with quotes and without operators.",
        |m, [term]| to_output(m, term, write_canonical);
    "write_canonical(+Stream, +Term) is det", "As write_canonical/1, to Stream.",
        |m, args| to_stream(m, args, write_canonical);
    "write_term(+Term, +Options) is det",
        "Writes Term. The options are quoted, ignore_ops, numbervars, portray, dotlists, fullstop and nl, each with \
        true or false, and max_depth(N), priority(N), spacing(next_argument), variable_names(Bindings) and \
        module(Module), whose operators are used.",
        |m, [term, options]| to_output(m, term, |m, stream, term| write_term(m, stream, term, options));
    "write_term(+Stream, +Term, +Options) is det", "As write_term/2, to Stream.",
        |m, [stream, term, options]| to_stream(m, [stream, term], |m, to, term| write_term(m, to, term, options));
    "$portrays", "Something may portray terms.", |m, []| Ok(portrays(m));
    "$write_replacing(+Stream, +Term, +Options, +Pairs)", "Writes each Subterm-Text's Text for it.", write_replacing;
}

fn to_output<T>(m: &mut Machine, term: Cell, write: impl Fn(&mut Machine, StreamId, Cell) -> Result<T>) -> Result<T> {
    let stream = streams::current_output(m);
    write(m, stream, term)
}

fn to_stream<T>(
    m: &mut Machine,
    [stream, term]: [Cell; 2],
    write: impl Fn(&mut Machine, StreamId, Cell) -> Result<T>,
) -> Result<T> {
    let stream = streams::text_output(m, stream)?;
    write(m, stream, term)
}

/// A term's text, under the operators of `user` and the machine's flags and limits.
pub fn text(m: &mut Machine, term: Cell, options: &WriteOptions) -> Result<String> {
    text_in(m, Atom::USER, term, options)
}

fn text_in(m: &mut Machine, module: Atom, term: Cell, options: &WriteOptions) -> Result<String> {
    polling(m, |m, poll| {
        syntax::write(
            &m.heap,
            m.operators.of(module),
            term,
            &WriteOptions { iso: m.flags.iso, poll: Some(poll), ..*options },
        )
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

fn put(m: &mut Machine, stream: StreamId, term: Cell, options: &WriteOptions) -> Result<()> {
    let text = text(m, term, options)?;
    streams::write(m, stream, &text)
}

fn write(m: &mut Machine, stream: StreamId, term: Cell) -> Result<()> {
    put(m, stream, term, &WriteOptions::WRITE)
}

fn writeln(m: &mut Machine, stream: StreamId, term: Cell) -> Result<()> {
    write(m, stream, term)?;
    streams::write(m, stream, "\n")
}

fn writeq(m: &mut Machine, stream: StreamId, term: Cell) -> Result<()> {
    put(m, stream, term, &WriteOptions::WRITEQ)
}

fn display(m: &mut Machine, stream: StreamId, term: Cell) -> Result<()> {
    put(m, stream, term, &WriteOptions { ignore_ops: true, quoted: true, dotlists: true, ..WriteOptions::PLAIN })
}

fn write_canonical(m: &mut Machine, stream: StreamId, term: Cell) -> Result<()> {
    let text = canonical_text(m, term)?;
    streams::write(m, stream, &text)
}

/// A term as write_canonical/1 shows it.
pub fn canonical_text(m: &mut Machine, term: Cell) -> Result<String> {
    let names =
        if m.flags.iso { FxHashMap::default() } else { syntax::name_variables(&m.heap, term, FxHashMap::default())? };
    let name = |cell| names.get(&cell).cloned();
    text(m, term, &WriteOptions { names: Some(&name), dotlists: m.flags.iso, ..WriteOptions::CANONICAL })
}

fn print(m: &mut Machine, stream: StreamId, term: Cell) -> Result<Flow> {
    let options = ["portray", "numbervars", "quoted"].map(|name| m.heap.build(name, &[Cell::TRUE]));
    let options = m.heap.list(&options);
    write_term(m, stream, term, options)
}

/// Whether the program has clauses for portray/1, or the library has set a portrayer.
pub fn portrays(m: &mut Machine) -> bool {
    let [portray, module, portrayer] = ["portray", "$portray", "portrayer"].map(|name| m.heap.atoms.intern(name));
    let hooks = [m.db.visible(Atom::USER, Functor::new(portray, 1)), m.db.find(module, Functor::new(portrayer, 1))];
    hooks.into_iter().flatten().any(|pred| m.db[pred].clauses().count() > 0)
}

fn write_term(m: &mut Machine, stream: StreamId, term: Cell, options: Cell) -> Result<Flow> {
    let request = Request::parse(m, options)?;
    if request.portray && portrays(m) {
        let stream = streams::stream_term(m, stream);
        return Ok(m.call_system("$write_portrayed", &[stream, term, options]));
    }
    let text = request.text(m, term)?;
    streams::write(m, stream, &text).map(Flow::from)
}

fn write_replacing(m: &mut Machine, [stream, term, options, pairs]: [Cell; 4]) -> Result<()> {
    let (stream, mut request) = (streams::text_output(m, stream)?, Request::parse(m, options)?);
    for [subterm, text] in m.heap.expect_list(pairs)?.into_iter().filter_map(|pair| m.heap.unpack(pair, Atom::MINUS)) {
        request.names.extend(m.heap.string_text(text).map(|text| (subterm, text)));
    }
    let text = request.text(m, term)?;
    streams::write(m, stream, &text)
}

/// A term's text under a list of write_term/2's options, portray aside.
pub fn text_with(m: &mut Machine, term: Cell, options: Cell) -> Result<String> {
    Request::parse(m, options)?.text(m, term)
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
}

impl Request {
    fn parse(m: &mut Machine, list: Cell) -> Result<Request> {
        let options = WriteOptions { unicode_escapes: !m.flags.iso, ..WriteOptions::PLAIN };
        let mut request = Request {
            options,
            module: Atom::USER,
            names: FxHashMap::default(),
            portray: false,
            full_stop: false,
            new_line: false,
        };
        for option in m.heap.expect_list(list)? {
            match request.set(m, option) {
                // The standard blames the whole option for a bad value.
                Err(error) if m.flags.iso && !error.is_instantiation() => {
                    return Err(Error::domain("write_option", option));
                }
                Err(error) => return Err(error),
                Ok(Some(unsupported)) => streams::warn_of_option(m, &unsupported, "writing a term")?,
                Ok(None) => {}
            }
        }
        request.options.dotlists |= m.flags.iso && request.options.ignore_ops;
        Ok(request)
    }

    /// Obeys an option, or else gives its name.
    fn set(&mut self, m: &Machine, option: Cell) -> Result<Option<String>> {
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
            _ => return Ok(Some(name.to_owned())),
        }
        Ok(None)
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
