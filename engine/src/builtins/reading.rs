//! Reading terms from streams and from text.

use rustc_hash::FxHashMap;

use super::operators::source_module;
use super::options::{lookup, warn_ignored};
use super::streams::{self, StreamId};
use super::text::{self, Kind};
use super::writing;
use crate::machine::{Flow, Machine, State};
use crate::syntax::{self, Quotes, ReadOptions, ReadTerm, Reader, SyntaxError, Variable, WriteOptions};
use crate::term::{Atom, Cell, Error, Heap, Result, View};

builtins! {
    "read(-Term) is det", "Reads a term that ends with a full stop, or gives end_of_file.",
        |m, [term]| read_term(m, None, term, Cell::NIL);
    "read(+Stream, -Term) is det", "As read/1, from Stream.",
        |m, [stream, term]| read_term(m, Some(stream), term, Cell::NIL);
    "read_term(-Term, +Options) is det",
        "As read/1. The options are variable_names(-Bindings), variables(-List), singletons(-Bindings), \
        module(+Module), double_quotes(+Type), back_quotes(+Type) and syntax_errors(+Action), which is error, fail, \
        quiet or dec10.",
        |m, [term, options]| read_term(m, None, term, options);
    "read_term(+Stream, -Term, +Options) is det", "As read_term/2, from Stream.",
        |m, [stream, term, options]| read_term(m, Some(stream), term, options);
    "read_term_from_atom(+Text, -Term, +Options) is det", "As read_term/2, from Text, which needs no full stop.",
        |m, args| read_text(m, args, "read_term_from_atom");
    "atom_to_term(+Text, -Term, -Bindings) is det",
        "Reads Term from Text. Bindings has Name=Variable for its variables.", atom_to_term;
    "term_to_atom(?Term, ?Atom) is det", "Reads Term from Atom if that is bound, and otherwise writes it with quotes.",
        |m, [term, atom]| convert(m, [term, atom, Cell::NIL], Kind::Atom);
    "term_string(?Term, ?String) is det", "As term_to_atom/2, with a string.",
        |m, [term, string]| convert(m, [term, string, Cell::NIL], Kind::String);
    "term_string(?Term, ?String, +Options) is det", "As term_string/2, with options for reading or writing.",
        |m, args| convert(m, args, Kind::String);
    "char_conversion(+From, +To) is det",
        "While the flag char_conversion is true, read/1 takes the character From for To, except between quotes.",
        char_conversion;
    "current_char_conversion(?From, ?To) is nondet", "char_conversion/2 has set From to be read as To.",
        current_char_conversion;
}

/// How the flags say to read.
pub fn options(m: &Machine) -> ReadOptions {
    ReadOptions {
        double_quotes: m.flags.double_quotes,
        back_quotes: m.flags.back_quotes,
        iso: m.flags.iso,
        spans: false,
    }
}

/// The name and the dereferenced value of `Name(Value)`, `Name=Value`, or a bare `Name`, whose value is `true`.
pub fn option_parts<'m>(m: &'m Machine, option: Cell, domain: &'static str) -> Result<(&'m str, Cell)> {
    let heap = &m.heap;
    match (heap.view(option), heap.unpack(option, Atom::EQUALS)) {
        (View::Var, _) => Err(Error::instantiation()),
        (View::Compound(functor, &[value]), _) => Ok((heap.name(functor.name()), heap.deref(value))),
        (View::Atom(name), _) if !m.flags.iso => Ok((heap.name(name), Cell::TRUE)),
        (_, Some([name, value])) if !m.flags.iso => Ok((heap.expect_name(name)?, value)),
        _ => Err(Error::domain(domain, option)),
    }
}

/// Reads from the stream that a `handle` names, or else from the current input.
fn read_term(m: &mut Machine, handle: Option<Cell>, term: Cell, options: Cell) -> Result<Flow> {
    let stream = if let Some(handle) = handle { streams::text_input(m, handle)? } else { streams::current_input(m) };
    let request = Request::parse(m, options, ("read_term", 2 + usize::from(handle.is_some())))?;
    // Finding the end of a clause takes a pass of its own, which most clauses in a file can do without.
    if let Some(text) = streams::plain_lines(m, stream)?.filter(|_| !m.flags.char_conversion)
        && let Ok(Some(read)) = Reader::new(&text).next(&mut m.heap, m.operators.of(request.module), &request.options)
    {
        streams::pass_plain(m, stream, &text[..read.end])?;
        return Ok(request.answer(m, Some(read), term));
    }
    loop {
        let text =
            streams::read_ahead(m, stream, |text, at_end| syntax::clause_end_in(text, at_end, request.options.iso))?;
        let text = converted(m, text);
        match Reader::new(&text).next(&mut m.heap, m.operators.of(request.module), &request.options) {
            Ok(None) => return streams::read_end(m, stream).map(|()| request.answer(m, None, term)),
            Ok(read) => return Ok(request.answer(m, read, term)),
            Err(error) => request.complain(m, &error)?,
        }
        if request.on_error != OnError::Skip {
            return Ok(Flow::Fail);
        }
    }
}

fn read_text(m: &mut Machine, [text, term, options]: [Cell; 3], caller: &'static str) -> Result<Flow> {
    let (text, request) = (text::any(&m.heap, text, "text")?, Request::parse(m, options, (caller, 3))?);
    match syntax::read_text(&text, &mut m.heap, m.operators.of(request.module), &request.options) {
        Ok(read) => Ok(request.answer(m, read, term)),
        Err(error) => request.complain(m, &error).map(|()| Flow::Fail),
    }
}

fn atom_to_term(m: &mut Machine, [text, term, bindings]: [Cell; 3]) -> Result<Flow> {
    let option = m.heap.build("variable_names", &[bindings]);
    let options = m.heap.list(&[option]);
    read_text(m, [text, term, options], "atom_to_term")
}

fn convert(m: &mut Machine, [term, text, options]: [Cell; 3], kind: Kind) -> Result<Flow> {
    if !text.is_var() {
        return read_text(m, [text, term, options], "term_string");
    }
    let (written, ignored) = if options == Cell::NIL {
        (writing::text(m, term, &WriteOptions { quoted: true, ..WriteOptions::PLAIN })?, Vec::new())
    } else {
        let quoted = m.heap.build("quoted", &[Cell::TRUE]);
        let options = m.heap.cons(quoted, options);
        writing::text_with(m, term, options)?
    };
    Ok(if text::unify(m, text, kind, &written)? { warn_ignored(m, "term_string", 3, &ignored) } else { Flow::Fail })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum OnError {
    Raise,
    /// Say so, and fail.
    Warn,
    Fail,
    /// Say so, and read the next term.
    Skip,
}

const ON_ERROR: &[(&str, OnError)] =
    &[("error", OnError::Raise), ("fail", OnError::Warn), ("quiet", OnError::Fail), ("dec10", OnError::Skip)];

#[derive(Clone, Copy)]
enum Report {
    Variables,
    Names,
    Singletons,
}

/// What a list of options asks for.
struct Request {
    options: ReadOptions,
    /// The module whose operators are used.
    module: Atom,
    on_error: OnError,
    reports: Vec<(Report, Cell)>,
    /// The name and arity of the built-in, and the options that it ignores.
    caller: (&'static str, usize),
    ignored: Vec<Cell>,
}

impl Request {
    fn parse(m: &Machine, list: Cell, caller: (&'static str, usize)) -> Result<Request> {
        let (options, module, reports, ignored) = (options(m), source_module(m), Vec::new(), Vec::new());
        let mut request = Request { options, module, on_error: OnError::Raise, reports, caller, ignored };
        for option in m.heap.expect_list(list)? {
            let (name, value) = option_parts(m, option, "read_option")?;
            let unfit = || Error::domain("read_option", option);
            let quotes = || lookup(Quotes::NAMES, m.heap.expect_name(value)?).ok_or_else(unfit);
            match name {
                "variables" => request.reports.push((Report::Variables, value)),
                "variable_names" => request.reports.push((Report::Names, value)),
                "singletons" => request.reports.push((Report::Singletons, value)),
                "module" if !m.flags.iso => request.module = m.heap.expect_atom(value)?,
                "double_quotes" => request.options.double_quotes = quotes()?,
                "back_quotes" => request.options.back_quotes = quotes()?,
                "syntax_errors" => request.on_error = lookup(ON_ERROR, m.heap.expect_name(value)?).ok_or_else(unfit)?,
                // To ignore these would leave their arguments unbound.
                "term_position" | "subterm_positions" | "comments" => return Err(unfit()),
                _ if m.flags.iso => return Err(unfit()),
                // These ask for what is always done.
                "var_prefix" | "cycles" if m.heap.expect_bool(value).is_ok_and(|on| !on) => {}
                "character_escapes" | "dotlists" if value == Cell::TRUE => {}
                _ => request.ignored.push(option),
            }
        }
        Ok(request)
    }

    fn complain(&self, m: &mut Machine, error: &SyntaxError) -> Result<()> {
        match self.on_error {
            _ if error.is_memory() => Err(Error::memory()),
            OnError::Raise => Err(error.to_error(&mut m.heap)),
            OnError::Fail => Ok(()),
            OnError::Warn | OnError::Skip => {
                let warning = format!("warning: syntax error: {}\n", syntax::visible(&error.message));
                streams::write(m, StreamId::USER_ERROR, &warning)
            }
        }
    }

    fn answer(&self, m: &mut Machine, read: Option<ReadTerm>, term: Cell) -> Flow {
        let (value, variables) =
            read.map_or_else(|| (m.heap.atom("end_of_file"), Vec::new()), |read| (read.term, read.variables));
        let binding = |heap: &mut Heap, variable: &Variable| {
            let name = heap.atom(variable.name);
            heap.compound(Atom::EQUALS, &[name, variable.cell])
        };
        let mut pairs = vec![(term, value)];
        for &(report, target) in &self.reports {
            let items: Vec<Cell> = match report {
                Report::Variables => m.heap.variables(value),
                Report::Names => variables.iter().map(|variable| binding(&mut m.heap, variable)).collect(),
                Report::Singletons => {
                    let singletons = variables.iter().filter(|variable| variable.occurrences == 1);
                    singletons.map(|variable| binding(&mut m.heap, variable)).collect()
                }
            };
            pairs.push((target, m.heap.list(&items)));
        }
        let is_unified = pairs.into_iter().all(|(target, value)| m.unify(target, value));
        if is_unified { warn_ignored(m, self.caller.0, self.caller.1, &self.ignored) } else { Flow::Fail }
    }
}

/// The characters that are read as others.
#[derive(Default)]
struct Conversions(FxHashMap<char, char>);

impl State for Conversions {}

fn converted(m: &Machine, text: String) -> String {
    let Some(Conversions(table)) = m.states.find().filter(|_| m.flags.char_conversion) else { return text };
    let (mut quote, mut is_escaped) = (None, false);
    let convert = |character| {
        let character = if quote.is_some() { character } else { *table.get(&character).unwrap_or(&character) };
        if !is_escaped && matches!(character, '\'' | '"' | '`') && quote.is_none_or(|open| open == character) {
            quote = quote.xor(Some(character));
        }
        is_escaped = !is_escaped && quote.is_some() && character == '\\';
        character
    };
    text.chars().map(convert).collect()
}

fn char_conversion(m: &mut Machine, [from, to]: [Cell; 2]) -> Result<()> {
    let (from, to) = (m.heap.expect_char(from)?, m.heap.expect_char(to)?);
    m.state::<Conversions>().0.insert(from, to);
    Ok(())
}

fn current_char_conversion(m: &mut Machine, [from, to]: [Cell; 2]) -> Result<Flow> {
    let (from, to) = (m.heap.optional(from, Heap::expect_char)?, m.heap.optional(to, Heap::expect_char)?);
    let table = &m.state::<Conversions>().0;
    let mut sources: Vec<char> =
        from.map_or_else(|| ('\0'..='\u{FF}').chain(table.keys().copied()).collect(), |from| vec![from]);
    sources.sort_unstable();
    sources.dedup();
    let pairs = sources.into_iter().map(|source| [source, *table.get(&source).unwrap_or(&source)]);
    let pairs: Vec<_> = pairs.filter(|pair| to.is_none_or(|to| to == pair[1])).collect();
    Ok(Flow::each(pairs, |m, args, pair| {
        let [from, to] = pair.map(|character| m.heap.char(character));
        Ok(m.unify(args[0], from) && m.unify(args[1], to))
    }))
}
