//! `format/1,2,3` and `ansi_format/3`.
//!
//! `~@` and `portray/1` need goals run, and a built-in cannot run one. So a call that has any first asks for each to be run
//! with its output captured, and for `'$format'/3` to be called with those texts in place of the arguments.

mod colour;
mod numbers;
mod page;
mod template;

pub use numbers::grouped;

use dashu_int::IBig;

use super::options::warn_ignored;
use super::streams::{self, Position, Sink, text_of};
use super::writing;
use crate::machine::{Flow, Machine};
use crate::syntax::WriteOptions;
use crate::term::{Atom, Cell, Error, ListEnd, Number, Result};
use page::Page;
use template::{Count, Piece, arguments_of, pieces};

builtins! {
    "format(+Template) is det", "Like format/2, with no arguments.",
        |m, [template]| format(m, None, template, Cell::NIL);
    "format(+Template, :Arguments) is det",
        "Writes Template, with the Arguments in place of directives such as ~w, ~a, ~d and ~2f. ~n is a newline.",
        |m, [template, args]| format(m, None, template, args);
    "format(+Sink, +Template, :Arguments) is det",
        "Like format/2, to a stream or to atom(A), string(S), codes(Cs) or chars(Cs).",
        |m, [sink, template, args]| format(m, Some(sink), template, args);
    "ansi_format(+Style, +Template, :Arguments) is det",
        "Like format/2, but on a terminal in a style such as [bold, fg(red)].", colour::ansi_format;
    "$format(+Sink, +Template, +Arguments)", "format/3, once each goal has been replaced by its output.", resume;
    "$write_escape(+Text)", "Writes an escape sequence.", colour::write_escape;
}

/// The distance to the next column stop, if `~+` gives none.
const COLUMN_WIDTH: usize = 8;
const FLOAT_DIGITS: usize = 6;
/// How many directives are obeyed between polls.
const POLL_INTERVAL: usize = 1024;

fn format(m: &mut Machine, sink_term: Option<Cell>, template: Cell, args: Cell) -> Result<Flow> {
    let sink = match sink_term {
        Some(term) => Sink::named(m, term)?,
        None => Sink::Stream(streams::current_output(m)),
    };
    let (text, (module, mut args)) = (text_of(&m.heap, template)?, arguments(m, args)?);
    let needs_goals = pieces(&text).any(|piece| match piece {
        Piece::Directive(_, letter) => letter == '@' || letter == 'p' && writing::portrays(m),
        Piece::Text(_) => false,
    });
    if !needs_goals {
        return run(m, sink, &text, &args, WriteOptions::WRITEQ);
    }
    let goals = take_goals(m, module, &text, &mut args);
    let sink = sink_term.unwrap_or_else(|| m.heap.atom("current_output"));
    let (goals, args) = (m.heap.list(&goals), m.heap.list(&args));
    Ok(m.call_system("$format_after", &[goals, sink, template, args]))
}

fn resume(m: &mut Machine, [sink, template, args]: [Cell; 3]) -> Result<Flow> {
    let (sink, text, args) = (Sink::named(m, sink)?, text_of(&m.heap, template)?, m.heap.expect_list(args)?);
    run(m, sink, &text, &args, WriteOptions::WRITE)
}

/// The arguments, and the module of those that are goals. Anything but a list is the only argument.
fn arguments(m: &Machine, args: Cell) -> Result<(Atom, Vec<Cell>)> {
    let (module, plain) = m.heap.strip_module(m.context, args);
    match m.heap.skip_list(plain).1 {
        ListEnd::Nil => Ok((module, m.heap.expect_list(plain)?)),
        _ => Ok((m.context, vec![args])),
    }
}

/// Replaces each argument that needs a goal run by a variable, and gives the `Goal-Variable` pairs.
fn take_goals(m: &mut Machine, module: Atom, template: &str, args: &mut [Cell]) -> Vec<Cell> {
    let (mut pairs, mut at) = (Vec::new(), 0);
    for piece in pieces(template) {
        let Piece::Directive(count, letter) = piece else { continue };
        at += usize::from(matches!(count, Count::Starred));
        if let ('p' | '@', Some(arg)) = (letter, args.get_mut(at)) {
            let (module, goal) =
                if letter == 'p' { (Atom::SYSTEM, m.heap.build("print", &[*arg])) } else { (module, *arg) };
            let goal = m.heap.qualified(module, goal);
            *arg = m.heap.new_var();
            pairs.push(m.heap.compound(Atom::MINUS, &[goal, *arg]));
        }
        at += arguments_of(letter);
    }
    pairs
}

/// Formats to a sink. A stream gets the text up to a mistake, which helps to find it.
fn run(m: &mut Machine, sink: Sink, template: &str, args: &[Cell], printing: WriteOptions) -> Result<Flow> {
    let start = if let Sink::Stream(id) = sink { streams::position(m, id) } else { Position::default() };
    let mut job = Job { m, page: Page::starting_at(start), args: args.iter(), printing, ignored: Vec::new() };
    let outcome = job.obey_all(template);
    let Job { page, ignored, .. } = job;
    match (outcome, sink) {
        (Ok(()), _) if sink.receive(m, page.text())? => Ok(warn_ignored(m, "write_term", 2, &ignored)),
        (Ok(()), _) => Ok(Flow::Fail),
        (Err(error), Sink::Stream(id)) if !error.is_memory() => streams::write(m, id, page.text()).and(Err(error)),
        (Err(error), _) => Err(error),
    }
}

/// One call in progress.
struct Job<'a> {
    m: &'a mut Machine,
    page: Page,
    args: std::slice::Iter<'a, Cell>,
    /// How `~p` writes its argument: plainly, if that has been replaced by what `print/1` made of it.
    printing: WriteOptions<'a>,
    /// The options of write_term/2 that `~W` was given in vain.
    ignored: Vec<Cell>,
}

impl Job<'_> {
    fn obey_all(&mut self, template: &str) -> Result<()> {
        for (done, piece) in pieces(template).enumerate() {
            match piece {
                Piece::Text(text) => self.page.push(&self.m.heap, text)?,
                Piece::Directive(count, letter) => {
                    let count = self.count(count)?;
                    self.obey(count, letter)?;
                }
            }
            if (done + 1).is_multiple_of(POLL_INTERVAL) {
                self.m.poll()?;
            }
        }
        if self.args.len() > 0 { Err(self.mistake("too many arguments")) } else { Ok(()) }
    }

    fn obey(&mut self, count: Option<usize>, letter: char) -> Result<()> {
        let heap = &self.m.heap;
        match letter {
            '~' => self.page.push(heap, "~"),
            'n' => self.page.repeat(heap, '\n', count.unwrap_or(1)),
            'N' => self.page.repeat(heap, '\n', usize::from(self.page.column() > 0)),
            't' => {
                let fill = count.map_or(Some(' '), |code| u32::try_from(code).ok().and_then(char::from_u32));
                self.page.mark_fill(fill.ok_or_else(|| Error::representation("character_code"))?);
                Ok(())
            }
            '|' => self.page.stop_at(heap, count.unwrap_or(self.page.column())),
            '+' => self.page.stop_at(heap, self.page.last_stop().saturating_add(count.unwrap_or(COLUMN_WIDTH))),
            'i' => self.argument().map(drop),
            'c' => {
                let arg = self.argument()?;
                let character = self.m.heap.expect_code(arg).map_err(|_| self.unfit(letter, arg))?;
                self.page.repeat(&self.m.heap, character, count.unwrap_or(1))
            }
            _ => {
                let text = self.text(count, letter)?;
                self.page.push(&self.m.heap, &text)
            }
        }
    }

    /// The text of a directive that shows its argument.
    fn text(&mut self, count: Option<usize>, letter: char) -> Result<String> {
        if !"wqkWasp@dDIrRfeg".contains(letter) {
            return Err(Error::existence("format_character", self.m.heap.char(letter)));
        }
        let arg = self.argument()?;
        match letter {
            'a' if !arg.is_atomic() => Err(self.unfit(letter, arg)),
            'p' => writing::text(self.m, arg, &self.printing),
            'w' | 'a' | '@' => writing::text(self.m, arg, &WriteOptions::WRITE),
            'q' => writing::text(self.m, arg, &WriteOptions::WRITEQ),
            'k' => writing::canonical_text(self.m, arg),
            'W' => {
                let options = self.argument()?;
                let (text, ignored) = writing::text_with(self.m, arg, options)?;
                self.ignored.extend(ignored);
                Ok(text)
            }
            's' => {
                let text = text_of(&self.m.heap, arg).map_err(|_| self.unfit(letter, arg))?;
                Ok(if let Some(most) = count { text.chars().take(most).collect() } else { text })
            }
            _ => self.number(count, letter, arg),
        }
    }

    fn number(&mut self, count: Option<usize>, letter: char, arg: Cell) -> Result<String> {
        self.page.afford(&self.m.heap, '0', count.unwrap_or(0))?;
        let value = self.m.evaluate(arg)?;
        let digits = count.unwrap_or(FLOAT_DIGITS);
        let integer: IBig = match value {
            Number::Int(value) if letter == 'd' && count.is_none() => return Ok(value.to_string()),
            Number::Int(value) => value.into(),
            Number::Big(value) => value,
            Number::Float(value) if "feg".contains(letter) => return Ok(numbers::float(value, letter, digits)),
            Number::Float(_) => return Err(self.unfit(letter, arg)),
        };
        Ok(match letter {
            'd' => numbers::integer(&integer, count.unwrap_or(0), None),
            'D' => numbers::integer(&integer, count.unwrap_or(0), Some((',', 3))),
            'I' => numbers::integer(&integer, 0, Some(('_', count.unwrap_or(3).max(1)))),
            'f' => numbers::fixed_integer(&integer, digits),
            'e' | 'g' => numbers::float(integer.to_f64().value(), letter, digits),
            _ => match count.unwrap_or(8) {
                radix @ 2..=36 if letter == 'r' => integer.in_radix(radix as _).to_string(),
                radix @ 2..=36 => integer.in_radix(radix as _).to_string().to_uppercase(),
                radix => return Err(Error::domain("radix", Cell::count(radix))),
            },
        })
    }

    fn count(&mut self, count: Count) -> Result<Option<usize>> {
        match count {
            Count::Absent => Ok(None),
            Count::Given(count) => Ok(Some(count)),
            Count::Starred => {
                let count = self.argument()?.as_int().filter(|&count| count >= 0);
                let count = count.map(|count| usize::try_from(count).unwrap_or(usize::MAX));
                count.map(Some).ok_or_else(|| self.mistake("no or negative integer for `*' argument"))
            }
        }
    }

    fn argument(&mut self) -> Result<Cell> {
        self.args.next().copied().ok_or_else(|| self.mistake("not enough arguments"))
    }

    fn mistake(&mut self, what: &str) -> Error {
        let what = self.m.heap.atom(what);
        Error::formal(self.m.heap.build("format", &[what]))
    }

    fn unfit(&mut self, letter: char, arg: Cell) -> Error {
        let letter = self.m.heap.char(letter);
        Error::formal(self.m.heap.build("format_argument_type", &[letter, arg]))
    }
}
