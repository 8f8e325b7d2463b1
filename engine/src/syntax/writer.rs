//! The writer: terms to text, laid out as SWI-Prolog does, or as GNU Prolog does under the `iso` option.
//!
//! A stack holds what is still to be written. A space goes between two tokens only where they would otherwise read
//! as one, and an infix operator that needed a space before it gets one after it too.

use std::cmp::Ordering;
use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::quoted::Escapes;
use super::{Operator, Operators, chars, number, number_text, quoted, variable_name};
use crate::term::{Atom, Cell, Functor, Heap, Number, Result, Tag, View};

/// The highest priority that an argument may have without brackets.
const ARGUMENT: u16 = 999;
/// How many steps are taken between checks of the limits.
const CHECK_INTERVAL: usize = 1 << 12;

#[derive(Clone, Copy)]
pub struct WriteOptions<'a> {
    pub quoted: bool,
    pub ignore_ops: bool,
    /// Write `'$VAR'(1)` as `B`.
    pub numbervars: bool,
    /// Put a space after each comma.
    pub spacing: bool,
    /// Put spaces around `in` and the operators that start with `#`, as in `X #< Y`.
    pub constraints: bool,
    /// Write `...` for what lies deeper, or further along a list. Zero is no limit.
    pub max_depth: usize,
    /// The highest priority that the term may have without brackets.
    pub priority: u16,
    /// The term is the operand of an operator, so an atom that is an operator needs brackets.
    pub operand: bool,
    /// Write lists as `'.'(a,[])`.
    pub dotlists: bool,
    /// Write `{}(a)` for `{a}`, and quote atoms beyond Latin-1.
    pub canonical: bool,
    /// Write `\u001B` for `\x1B\`.
    pub unicode_escapes: bool,
    /// Write what a reader of the standard's syntax takes for the same term.
    pub iso: bool,
    /// Is asked about each dereferenced subterm, and may give the text to write in its place.
    pub names: Option<&'a dyn Fn(Cell) -> Option<String>>,
    /// Do not ask `names` about the term itself, so that a cyclic term can be shown as `X = f(X)`.
    pub open_root: bool,
    /// Is called now and then while a long text is written, and may stop the writing.
    pub poll: Option<&'a dyn Fn() -> Result<()>>,
}

impl WriteOptions<'_> {
    /// As `write_term/2` with no options.
    pub const PLAIN: Self = WriteOptions {
        quoted: false,
        ignore_ops: false,
        numbervars: false,
        spacing: false,
        constraints: false,
        max_depth: 0,
        priority: 1200,
        operand: false,
        dotlists: false,
        canonical: false,
        unicode_escapes: false,
        iso: false,
        names: None,
        open_root: false,
        poll: None,
    };
    pub const WRITE: Self = WriteOptions { numbervars: true, ..Self::PLAIN };
    pub const WRITEQ: Self = WriteOptions { quoted: true, ..Self::WRITE };
    pub const CANONICAL: Self = WriteOptions { quoted: true, ignore_ops: true, canonical: true, ..Self::PLAIN };
    /// As in answers, traces and listings.
    pub const ANSWER: Self = WriteOptions { spacing: true, ..Self::WRITEQ };

    fn escapes(&self) -> Escapes {
        match (self.unicode_escapes, self.iso) {
            (true, _) => Escapes::Unicode,
            (false, true) => Escapes::Iso,
            (false, false) => Escapes::Hex,
        }
    }
}

/// A term's text. Cycles that have no name are shown as `@(S_1,[S_1=f(S_1)])`.
pub fn write(heap: &Heap, operators: &Operators, term: Cell, options: &WriteOptions) -> Result<String> {
    let term = heap.deref(term);
    let (out, tasks, cycles) = Default::default();
    let mut writer = Writer { heap, operators, options, out, tasks, cycles, last: Last::Token };
    let place = Place { priority: options.priority, operand: options.operand, depth: 1 };
    let mut cycles = Vec::new();
    if term.is_compound() && options.max_depth == 0 && heap.is_cyclic(term) {
        cycles = heap.cycle_entries(term);
        cycles.retain(|&entry| writer.name_for(entry).is_none());
        cycles.sort_by_key(|entry| entry.index());
    }
    if cycles.is_empty() {
        writer.whole(term, place, options.open_root)?;
        return Ok(writer.out);
    }
    writer.cycles = cycles.iter().copied().zip(1..).collect();
    writer.out.push_str("@(");
    writer.whole(term, place.argument(), false)?;
    writer.comma();
    for (&entry, number) in cycles.iter().zip(1..) {
        match number {
            1 => writer.out.push('['),
            _ => writer.comma(),
        }
        let _ = write!(writer.out, "S_{number}=");
        writer.whole(entry, place.operand(699), true)?;
    }
    Ok(writer.out + "])")
}

/// What a subterm's surroundings ask of it.
#[derive(Clone, Copy)]
struct Place {
    priority: u16,
    operand: bool,
    depth: u32,
}

impl Place {
    fn argument(self) -> Place {
        Place { priority: ARGUMENT, operand: false, depth: self.depth.saturating_add(1) }
    }

    fn operand(self, priority: u16) -> Place {
        Place { priority, operand: true, ..self.argument() }
    }
}

enum Task {
    Term(Cell, Place),
    /// An infix operator and its right operand.
    Infix(Atom, Cell, Place),
    Postfix(Atom),
    /// A compound term's arguments from this one on, and the closing bracket.
    Arguments(Cell, u32, Place),
    /// What follows an element of a list, which had this place.
    Tail(Cell, Place),
    Close(char),
}

/// What the text so far ends with.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Last {
    Token,
    /// A prefix operator, which a bracket would turn into a functor.
    Prefix,
    /// A prefix operator that a digit would also turn into a sign.
    Sign,
}

struct Writer<'w> {
    heap: &'w Heap,
    operators: &'w Operators,
    options: &'w WriteOptions<'w>,
    out: String,
    tasks: Vec<Task>,
    cycles: FxHashMap<Cell, usize>,
    last: Last,
}

impl Writer<'_> {
    fn whole(&mut self, term: Cell, place: Place, open_root: bool) -> Result<()> {
        if open_root {
            self.unnamed(term, place)
        } else {
            self.term(term, place)
        }
        let mut steps = 0_usize;
        while let Some(task) = self.tasks.pop() {
            match task {
                Task::Term(term, place) => self.term(term, place),
                Task::Infix(name, right, place) => {
                    self.infix(name);
                    self.term(right, place);
                }
                Task::Postfix(name) => _ = self.atom(name),
                Task::Arguments(compound, position, place) => self.argument(compound, position, place),
                Task::Tail(tail, place) => self.tail(self.heap.deref(tail), place),
                Task::Close(bracket) => self.out.push(bracket),
            }
            steps += 1;
            let is_due = steps.is_multiple_of(CHECK_INTERVAL);
            if is_due || self.out.len() > 1 << 16 {
                self.heap.afford(self.out.capacity() + size_of_val(&*self.tasks))?;
            }
            if is_due && let Some(poll) = self.options.poll {
                poll()?;
            }
        }
        Ok(())
    }

    fn name_for(&self, term: Cell) -> Option<String> {
        let cycle = || self.cycles.get(&term).map(|number| format!("S_{number}"));
        self.options.names.and_then(|names| names(term)).or_else(cycle)
    }

    fn is_too_deep(&self, place: Place) -> bool {
        self.options.max_depth != 0 && place.depth as usize > self.options.max_depth
    }

    fn term(&mut self, term: Cell, place: Place) {
        let term = self.heap.deref(term);
        if self.is_too_deep(place) {
            self.token("...");
        } else if let Some(name) = self.name_for(term) {
            // What stands in for a term is not read back, so only words are kept apart.
            if name.starts_with(chars::is_symbol) {
                self.last = Last::Token;
                return self.out.push_str(&name);
            }
            self.token(&name);
        } else {
            self.unnamed(term, place);
        }
    }

    fn unnamed(&mut self, term: Cell, place: Place) {
        let text = match self.heap.view(term) {
            View::Compound(functor, args) => return self.compound(term, functor, args, place),
            View::Atom(name) => {
                let is_dot = name == Atom::DOT && !self.options.iso;
                self.bracket_if(place.operand && (is_dot || self.operators.is_operator(self.heap.name(name))));
                self.atom(name);
                return;
            }
            View::Var => format!("_{}", term.index()),
            View::String => {
                let text = self.heap.string_text(term).unwrap_or_default();
                if !self.options.quoted {
                    self.last = Last::Token;
                    return self.out.push_str(&text);
                }
                quoted::quote(&text, '"', self.options.escapes())
            }
            View::Float(value) => number::float_text(value, self.options.iso),
            View::Int(_) | View::BigInt => self.heap.number(term).as_ref().map_or(String::new(), number_text),
        };
        self.token(&text);
    }

    fn compound(&mut self, term: Cell, functor: Functor, args: &[Cell], place: Place) {
        let name = functor.name();
        match *args {
            [head, tail] if term.tag() == Tag::List && !self.options.dotlists => {
                self.token("[");
                return self.tasks.extend([Task::Tail(tail, place.argument()), Task::Term(head, place.argument())]);
            }
            [inner]
                if name == Atom::CURLY && !(self.options.canonical || self.options.iso && self.options.ignore_ops) =>
            {
                self.token("{");
                let inside = Place { priority: 1200, ..place.argument() };
                return self.tasks.extend([Task::Close('}'), Task::Term(inner, inside)]);
            }
            [inner] => {
                if let Some(text) = self.special(name, inner) {
                    self.token(&text);
                    return;
                }
            }
            _ => {}
        }
        let Some(operator) = self.operator_of(term) else {
            self.atom(name);
            self.out.push('(');
            return self.tasks.push(Task::Arguments(term, 0, place.argument()));
        };
        self.bracket_if(operator.priority > place.priority);
        let is_tied = !self.options.iso && self.is_tied(args[args.len() - 1], operator);
        let right = place.operand(operator.right().saturating_sub(is_tied.into()));
        if operator.kind.is_prefix() {
            self.atom(name);
            let is_sign = name == Atom::MINUS || (name == Atom::PLUS && !self.options.iso);
            self.last = if is_sign { Last::Sign } else { Last::Prefix };
            if self.options.iso {
                return self.iso_operand(name, args[0], right);
            }
            return self.tasks.push(Task::Term(args[0], right));
        }
        let is_tied = self.options.iso && self.is_tied(args[0], operator);
        let left = place.operand(operator.left().saturating_sub(is_tied.into()));
        let rest = args.get(1).map_or(Task::Postfix(name), |&operand| Task::Infix(name, operand, right));
        self.tasks.extend([rest, Task::Term(args[0], left)]);
    }

    /// Follows a prefix operator. In the standard even `- 1` is a number, so the compound term is `- (1)`.
    fn iso_operand(&mut self, name: Atom, operand: Cell, mut place: Place) {
        if name == Atom::MINUS && self.starts_with_digit(operand) {
            self.bracket_if(true);
            place.priority = 1200;
        } else if self.is_word(name) && (self.heap.deref(operand).tag() == Tag::List) {
            self.out.push(' ');
        }
        self.tasks.push(Task::Term(operand, place));
    }

    fn is_word(&self, name: Atom) -> bool {
        !self.heap.name(name).starts_with(|first| chars::is_symbol(first) || chars::is_solo(first))
    }

    /// Whether two operators of one priority lean opposite ways, as `xfy` and `yfx` do. Without brackets the first is
    /// read as the inner one, or in the standard the second, so quoted text needs them for the other grouping.
    fn is_tied(&self, operand: Cell, outer: Operator) -> bool {
        let leans_left = |operator: Operator| operator.left() == operator.priority;
        let leans_right = |operator: Operator| operator.right() == operator.priority;
        self.options.quoted
            && self.operator_of(operand).is_some_and(|inner| {
                inner.priority == outer.priority
                    && (leans_left(inner) && leans_right(outer) || leans_right(inner) && leans_left(outer))
            })
    }

    /// The text of a numbered variable or a stream.
    fn special(&self, name: Atom, argument: Cell) -> Option<String> {
        let WriteOptions { numbervars, iso, .. } = *self.options;
        match (self.heap.name(name), self.heap.view(argument)) {
            ("$VAR", View::Int(number @ 0..)) if numbervars => Some(variable_name(number as u64)),
            ("$VAR", View::Int(number)) if numbervars && !iso => Some(format!("S_{}", -number)),
            ("$VAR", View::Atom(name)) if numbervars && !iso => {
                Some(self.heap.name(name)).filter(|name| chars::is_variable_name(name)).map(str::to_owned)
            }
            ("$stream", View::Int(number)) => Some(format!("<stream>({number})")),
            _ => None,
        }
    }

    /// The operator with which a term is written, if it has one.
    fn operator_of(&self, term: Cell) -> Option<Operator> {
        let operator = self.declared_operator(term)?;
        let is_plus = !self.options.iso && self.heap.functor(term)?.name() == Atom::PLUS;
        let reads_as_signed = is_plus && self.is_unsigned_number(self.heap.args(term)[0]);
        (!(operator.kind.is_prefix() && reads_as_signed)).then_some(operator)
    }

    fn declared_operator(&self, term: Cell) -> Option<Operator> {
        let View::Compound(functor, args) = self.heap.view(term) else { return None };
        let roles = self.operators.roles(self.heap.name(functor.name()));
        match args.len() {
            _ if self.options.ignore_ops || functor == Functor::CONS => None,
            1 => roles.prefix.or(roles.postfix),
            2 => roles.infix,
            _ => None,
        }
    }

    fn is_unsigned_number(&self, term: Cell) -> bool {
        match self.heap.view(term) {
            View::Float(value) => value.is_sign_positive(),
            _ => self.heap.number(term).and_then(|number| number.compare(&Number::Int(0))).is_some_and(Ordering::is_ge),
        }
    }

    fn starts_with_digit(&self, term: Cell) -> bool {
        let left_operand = |&term: &Cell| {
            let outer = self.declared_operator(term).filter(|operator| !operator.kind.is_prefix())?;
            let left = self.heap.args(term)[0];
            let is_loose = self.declared_operator(left).is_some_and(|inner| inner.priority > outer.left());
            (!is_loose && !self.is_tied(left, outer)).then_some(left)
        };
        // No chain of left operands is longer than the heap, unless it is cyclic.
        let leftmost = std::iter::successors(Some(term), left_operand).take(self.heap.top() + 1).last();
        leftmost.is_some_and(|leftmost| self.is_unsigned_number(leftmost))
    }

    fn argument(&mut self, compound: Cell, position: u32, place: Place) {
        let Some(&argument) = self.heap.args(compound).get(position as usize) else { return self.out.push(')') };
        if position > 0 {
            self.comma();
        }
        self.tasks.push(Task::Arguments(compound, position + 1, place));
        self.term(argument, place);
    }

    fn tail(&mut self, tail: Cell, place: Place) {
        let place = place.argument();
        match *self.heap.args(tail) {
            _ if tail == Cell::NIL => self.out.push(']'),
            [head, rest] if tail.tag() == Tag::List && !self.is_too_deep(place) && self.name_for(tail).is_none() => {
                self.comma();
                self.tasks.push(Task::Tail(rest, place));
                self.term(head, place);
            }
            _ => {
                self.out.push('|');
                self.tasks.push(Task::Close(']'));
                self.term(tail, place);
            }
        }
    }

    fn infix(&mut self, name: Atom) {
        let wants_space = match name {
            Atom::COMMA | Atom::BAR => {
                self.out.push_str(self.heap.name(name));
                self.options.spacing
            }
            _ if self.options.iso && self.is_word(name)
                || self.options.constraints && is_constraint(self.heap.name(name)) =>
            {
                self.out.push(' ');
                self.atom(name);
                true
            }
            _ => self.atom(name),
        };
        if wants_space {
            self.out.push(' ');
        }
    }

    fn comma(&mut self) {
        self.out.push_str(if self.options.spacing { ", " } else { "," });
    }

    fn bracket_if(&mut self, needed: bool) {
        if needed {
            self.token("(");
            self.tasks.push(Task::Close(')'));
        }
    }

    /// Writes an atom, and says whether it needed a space before it.
    fn atom(&mut self, atom: Atom) -> bool {
        let name = self.heap.name(atom);
        let is_wide = || self.options.canonical && name.chars().any(|c| c > '\u{FF}');
        if self.options.quoted && (quoted::needs_quotes(name) || is_wide()) {
            self.token(&quoted::quote(name, '\'', self.options.escapes()))
        } else {
            self.token(name)
        }
    }

    /// Writes a token, and says whether it needed a space before it.
    fn token(&mut self, text: &str) -> bool {
        let before = std::mem::replace(&mut self.last, Last::Token);
        let Some(first) = text.chars().next() else { return false };
        let would_join = self.out.chars().next_back().is_some_and(|last| match first {
            '{' if self.options.iso => before != Last::Token && !chars::is_symbol(last),
            '(' | '{' => before != Last::Token,
            '0'..='9' if before == Last::Sign => true,
            '\'' => last == first || last.is_ascii_digit(),
            '"' => last == first,
            _ if chars::is_alphanumeric(first) => chars::is_alphanumeric(last),
            _ => chars::is_symbol(first) && chars::is_symbol(last),
        });
        if would_join {
            self.out.push(' ');
        }
        self.out.push_str(text);
        would_join
    }
}

fn is_constraint(operator: &str) -> bool {
    operator.starts_with('#') || operator == "in"
}
