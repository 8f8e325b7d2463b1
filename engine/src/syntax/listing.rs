//! Clauses laid out as in a listing: a goal a line, control constructs in columns, and long goals an argument a line.

use rustc_hash::FxHashMap;

use super::{Operators, WriteOptions, atom_text, chars, write};
use crate::term::{Atom, Cell, Functor, Heap, ListEnd, Result, Tag};

const RIGHT_MARGIN: usize = 78;
/// Terms that start beyond this column stay on one line, or the spaces before a deep term would outgrow all else.
const LAST_WRAPPED_COLUMN: usize = 200;
const INDENT: usize = 4;
const ARGUMENT: u16 = 999;

/// What a clause's layout depends on.
pub struct Layout<'a> {
    pub heap: &'a Heap,
    pub operators: &'a Operators,
    /// The name of every variable.
    pub names: &'a FxHashMap<Cell, String>,
    /// Whether those are the source's names, and not letters that stand for numbers.
    pub has_source_names: bool,
    /// Whether a predicate calls its argument at this position, counting from zero.
    pub is_called: &'a dyn Fn(Functor, usize) -> bool,
    pub poll: Option<&'a dyn Fn() -> Result<()>>,
}

/// A piece of the text. Those with a term also have the column at which it starts.
enum Piece {
    Text(&'static str),
    /// A new line, indented.
    Line(usize),
    Name(Atom),
    /// A term on one line, which has brackets if it is above this priority.
    Flat(Cell, u16),
    /// A term with an argument a line if it is too long for one.
    Wrapped(Cell, usize),
    Body(Cell, usize),
    /// A body in which a conjunction needs brackets.
    Goal(Cell, usize),
    /// What follows the opening bracket of a disjunction or an if-then-else, if it is up to this priority.
    Branches(Cell, usize, u16),
}

use Piece::{Body, Branches, Flat, Goal, Line, Name, Text, Wrapped};

impl Layout<'_> {
    /// The clause's text, with its full stop and new line.
    pub fn clause(&self, clause: Cell) -> Result<String> {
        let mut out = String::new();
        let mut pieces = if self.heap.is_cyclic(clause) { vec![Flat(clause, 1200)] } else { self.top(clause) };
        pieces.reverse();
        while let Some(piece) = pieces.pop() {
            let mut parts = Vec::new();
            match piece {
                Text(text) => out.push_str(text),
                Line(indent) => out.extend(std::iter::once('\n').chain(std::iter::repeat_n(' ', indent))),
                Name(name) => out.push_str(&atom_text(self.heap.name(name))),
                Flat(term, priority) => out.push_str(&self.flat(term, priority)?),
                Wrapped(term, column) => parts = self.wrapped(term, column)?,
                Body(body, column) => parts = self.body(body, column)?,
                Goal(goal, column) => parts = self.goal(goal, column)?,
                Branches(body, column, priority) => parts = self.branches(body, column, priority),
            }
            pieces.extend(parts.into_iter().rev());
            self.heap.afford(out.capacity() + pieces.capacity() * size_of::<Piece>())?;
            self.poll.map_or(Ok(()), |poll| poll())?;
        }
        out.push_str(if out.ends_with(chars::is_symbol) { " .\n" } else { ".\n" });
        Ok(out)
    }

    fn top(&self, clause: Cell) -> Vec<Piece> {
        let heap = self.heap;
        let name = heap.functor(clause).map_or("", |functor| heap.name(functor.name()));
        let rule = |head, neck, body| vec![head, Text(neck), Line(INDENT), Body(body, INDENT)];
        match (name, heap.args(clause)) {
            (":-", &[head, body]) if heap.deref(body) == Cell::TRUE => vec![Flat(head, ARGUMENT)],
            (":-", &[head, body]) => rule(Flat(head, ARGUMENT), " :-", body),
            ("-->", &[head, body]) => rule(Flat(head, 1199), " -->", body),
            ("=>", &[head, body]) => rule(Flat(head, 1199), " =>", body),
            (":-", &[body]) => self.directive(body),
            ("?-", &[body]) => vec![Text("?- "), Body(body, 3)],
            ("\\+" | "{}", [_]) => vec![Body(clause, 0)],
            _ if is_control(self.heap, clause) => vec![Body(clause, 0)],
            _ => vec![Flat(clause, ARGUMENT)],
        }
    }

    fn directive(&self, body: Cell) -> Vec<Piece> {
        match self.heap.unpack_named(body, "module") {
            Some([name, exports]) if exports.tag() == Tag::List => {
                let mut pieces = vec![Text(":- module("), Flat(name, ARGUMENT), Text(","), Line(10)];
                pieces.extend(self.list(exports, 10).into_iter().chain([Text(")")]));
                pieces
            }
            _ if self.heap.unpack_named::<1>(body, "meta_predicate").is_some() => vec![Text(":- "), Flat(body, 1199)],
            _ => vec![Text(":- "), Body(body, 3)],
        }
    }

    fn flat(&self, term: Cell, priority: u16) -> Result<String> {
        let names = |cell| self.names.get(&cell).cloned();
        let options = WriteOptions { priority, unicode_escapes: true, poll: self.poll, ..WriteOptions::ANSWER };
        write(self.heap, self.operators, term, &WriteOptions { names: Some(&names), ..options })
    }

    fn body(&self, body: Cell, column: usize) -> Result<Vec<Piece>> {
        match self.heap.unpack(body, Atom::COMMA) {
            Some([first, rest]) => Ok(vec![Body(first, column), Text(","), Line(column), Body(rest, column)]),
            None => self.goal(body, column),
        }
    }

    fn goal(&self, goal: Cell, column: usize) -> Result<Vec<Piece>> {
        let Some(functor) = self.heap.functor(goal) else { return Ok(vec![Flat(goal, ARGUMENT)]) };
        let args = self.heap.args(goal);
        let is_called = |position| (self.is_called)(functor, position);
        Ok(match (functor, args) {
            (Functor::AND, _) => vec![Text("( "), Body(goal, column + 2), Line(column), Text(")")],
            (Functor::RULE | Functor::BAR, _) => vec![Text("( "), Flat(goal, 1200), Line(column), Text(")")],
            (_, []) if self.operators.roles(self.heap.name(functor.name())).prefix.is_some() => {
                vec![Text("("), Name(functor.name()), Text(")")]
            }
            (Functor::NOT, &[inner]) => vec![Text("\\+ "), Goal(inner, column + 3)],
            _ if is_control(self.heap, goal) => {
                vec![Text("(   "), Branches(goal, column, 1100), Line(column), Text(")")]
            }
            (_, &[inner]) if functor.name() == Atom::CURLY => self.curly(inner, column),
            _ if self.is_plain(goal)
                && args.iter().zip(0..).any(|(&arg, n)| is_control(self.heap, arg) && is_called(n)) =>
            {
                let piece = |arg, n, column| if is_called(n) { Goal(arg, column) } else { Wrapped(arg, column) };
                self.arguments(goal, column, piece)
            }
            _ => self.wrapped(goal, column)?,
        })
    }

    fn branches(&self, body: Cell, column: usize, highest: u16) -> Vec<Piece> {
        match (branching(self.heap, body), self.heap.args(body)) {
            (Some((priority, text)), &[left, right]) if priority <= highest => {
                vec![Branches(left, column, priority - 1), Line(column), Text(text), Branches(right, column, priority)]
            }
            _ => vec![Body(body, column + INDENT)],
        }
    }

    fn curly(&self, inner: Cell, column: usize) -> Vec<Piece> {
        vec![Text("{ "), Body(inner, column + 2), Line(column), Text("}")]
    }

    /// Whether a term is written as a name and its arguments.
    fn is_plain(&self, term: Cell) -> bool {
        self.heap.functor(term).is_some_and(|functor| {
            let roles = self.operators.roles(self.heap.name(functor.name()));
            match functor.arity() {
                0 => false,
                1 => roles.prefix.or(roles.postfix).is_none() && self.heap.name(functor.name()) != "$VAR",
                2 => roles.infix.is_none(),
                _ => true,
            }
        })
    }

    fn wrapped(&self, term: Cell, column: usize) -> Result<Vec<Piece>> {
        let term = self.heap.deref(term);
        if !self.is_plain(term) || column > LAST_WRAPPED_COLUMN || column + self.width(term)? <= RIGHT_MARGIN {
            return Ok(vec![Flat(term, ARGUMENT)]);
        }
        let parts = if term.tag() == Tag::List { self.heap.skip_list(term).0 } else { self.heap.args(term).len() };
        self.heap.afford(parts * 6 * size_of::<Piece>())?;
        Ok(match self.heap.unpack(term, Atom::CURLY) {
            Some([inner]) => self.curly(inner, column),
            None if term.tag() == Tag::List => self.list(term, column),
            None => self.arguments(term, column, |arg, _, column| Wrapped(arg, column)),
        })
    }

    /// The width by which SWI-Prolog decides to wrap: without quotes or spaces, and with a variable counted as
    /// `$VAR(Name)`, or as `$VAR(10)` if it is the letter `K`.
    fn width(&self, term: Cell) -> Result<usize> {
        let names = |cell| match self.names.get(&cell)?.as_bytes() {
            &[letter @ b'A'..=b'Z'] if !self.has_source_names => Some(format!("$VAR({})", letter - b'A')),
            _ => Some(format!("$VAR({})", self.names[&cell])),
        };
        let options =
            WriteOptions { names: Some(&names), max_depth: RIGHT_MARGIN, poll: self.poll, ..WriteOptions::PLAIN };
        Ok(write(self.heap, self.operators, term, &options)?.chars().count())
    }

    fn arguments(&self, term: Cell, column: usize, piece: impl Fn(Cell, usize, usize) -> Piece) -> Vec<Piece> {
        let name = self.heap.functor(term).map_or(Atom::NIL, Functor::name);
        let column = column + atom_text(self.heap.name(name)).chars().count() + 1;
        let mut pieces = vec![Name(name), Text("(")];
        for (position, &arg) in self.heap.args(term).iter().enumerate() {
            if position > 0 {
                pieces.extend([Text(","), Line(column)]);
            }
            pieces.push(piece(arg, position, column));
        }
        pieces.push(Text(")"));
        pieces
    }

    fn list(&self, list: Cell, column: usize) -> Vec<Piece> {
        let mut pieces = vec![Text("[ ")];
        for (position, element) in self.heap.elements(list).enumerate() {
            if position > 0 {
                pieces.extend([Text(","), Line(column + 2)]);
            }
            pieces.push(Wrapped(element, column + 2));
        }
        if let ListEnd::Open(tail) | ListEnd::Other(tail) = self.heap.skip_list(list).1 {
            pieces.extend([Line(column), Text("| "), Wrapped(tail, column + 2)]);
        }
        pieces.extend([Line(column), Text("]")]);
        pieces
    }
}

/// The priority of a disjunction or an if-then-else, and the text that starts its second part.
fn branching(heap: &Heap, term: Cell) -> Option<(u16, &'static str)> {
    match heap.functor(term)? {
        Functor::OR | Functor::BAR => Some((1100, ";   ")),
        Functor::IF => Some((1050, "->  ")),
        Functor::SOFT_IF => Some((1050, "*-> ")),
        _ => None,
    }
}

/// Whether a term is a conjunction, a disjunction or an if-then-else.
pub fn is_control(heap: &Heap, term: Cell) -> bool {
    heap.functor(term) == Some(Functor::AND) || branching(heap, term).is_some()
}
