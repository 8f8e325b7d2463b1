//! The operator-precedence parser, which builds one clause on the heap.
//!
//! It is Dijkstra's shunting yard, with a stack of finished terms, one of operators that wait for their right operand,
//! and one of open brackets. A name that could be a prefix operator is taken for one, and is turned back into an atom
//! if what follows cannot be its operand, as in `- = X`.

use rustc_hash::FxHashMap;

use super::error::{RawSyntaxError, SyntaxErrorKind::*};
use super::operators::Roles;
use super::token::{Kind, Lexer, Token, skip_layout};
use super::{Operator, OperatorKind, Operators, Quotes, ReadOptions, Span, Spans, Variable, number, quoted};
use crate::term::{Atom, Cell, Functor, Heap};

type Result<T> = std::result::Result<T, Box<RawSyntaxError>>;

const COMMA: Operator = Operator { priority: 1000, kind: OperatorKind::Xfy };
/// Above every operator. In the standard, it is also the priority of an atom that is an operator.
const ABOVE_ALL: u16 = 1201;
/// Up to this many variables, a search of the list is quicker than a table.
const FEW_VARIABLES: usize = 16;

struct Operand {
    cell: Cell,
    priority: u16,
    span: Span,
    /// The principal operator, to blame if the priority is too high.
    operator: Span,
}

struct Waiting {
    name: Atom,
    operator: Operator,
    /// The name's other reading, should an infix operator find no right operand.
    postfix: Option<Operator>,
    span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bracket {
    Clause,
    Round,
    Curly,
    Arguments(Atom),
    List,
    /// A list after its bar.
    Tail,
}

/// An open bracket, with the heights that the other two stacks had when it opened.
#[derive(Clone, Copy)]
struct Open {
    bracket: Bracket,
    start: usize,
    operands: usize,
    waiting: usize,
}

/// The parser's stacks, which are kept from clause to clause.
#[derive(Default)]
pub struct Stacks {
    operands: Vec<Operand>,
    waiting: Vec<Waiting>,
    outer: Vec<Open>,
    arguments: Vec<Cell>,
}

impl Stacks {
    fn bytes(&self) -> usize {
        size_of_val(&*self.operands) + size_of_val(&*self.waiting) + size_of_val(&*self.outer)
    }
}

pub struct Parser<'p, 't> {
    lexer: &'p mut Lexer<'t>,
    heap: &'p mut Heap,
    operators: &'p Operators,
    options: &'p ReadOptions,
    stacks: &'p mut Stacks,
    open: Open,
    /// Whether a term has just ended, so that an operator or a closing bracket must follow.
    after_term: bool,
    variables: Vec<Variable<'t>>,
    /// The positions in `variables` of all but the first few.
    positions: FxHashMap<&'t str, usize>,
    spans: Spans,
}

impl<'p, 't> Parser<'p, 't> {
    pub fn new(
        lexer: &'p mut Lexer<'t>,
        heap: &'p mut Heap,
        operators: &'p Operators,
        options: &'p ReadOptions,
        stacks: &'p mut Stacks,
    ) -> Self {
        stacks.operands.clear();
        stacks.waiting.clear();
        stacks.outer.clear();
        let open = Open { bracket: Bracket::Clause, start: lexer.offset, operands: 0, waiting: 0 };
        let (variables, positions, spans) = Default::default();
        Parser { lexer, heap, operators, options, stacks, open, after_term: false, variables, positions, spans }
    }

    /// Reads up to a full stop, or to the end of the text if that may stand for one.
    pub fn clause(mut self, stop_is_optional: bool) -> Result<(Cell, Vec<Variable<'t>>, Spans)> {
        loop {
            let Token { kind, span } = self.lexer.next()?;
            // No token makes more than a list cell of each of its bytes.
            let needed = self.stacks.bytes() + 2 * size_of::<Cell>() * (span.len() + self.stacks.operands.len());
            if self.heap.afford(needed).is_err() {
                return Err(Memory.at(span));
            }
            match kind {
                Kind::EndOfText if !stop_is_optional => return Err(EndOfFile.at(span)),
                Kind::FullStop | Kind::EndOfText if self.open.bracket != Bracket::Clause => {
                    return Err(Unbalanced.at(span));
                }
                Kind::FullStop | Kind::EndOfText => {
                    self.finish_term(&span)?;
                    let Operand { cell, span: whole, .. } = self.pop();
                    return Ok((cell, self.variables, Spans { whole, ..self.spans }));
                }
                Kind::Punctuation(closer @ (')' | ']' | '}')) => self.close(closer, span)?,
                Kind::Punctuation(separator @ (',' | '|')) => self.separator(separator, span)?,
                Kind::Name(name) => self.name(name, true, span)?,
                Kind::Quoted('\'', name) => self.name(&name, self.options.iso || quoted::needs_quotes(&name), span)?,
                _ if self.after_term => return Err(OperatorExpected.at(span)),
                Kind::Punctuation('(') => self.begin(Bracket::Round, span.start),
                Kind::Punctuation('[') => self.begin(Bracket::List, span.start),
                Kind::Punctuation(_) => self.begin(Bracket::Curly, span.start),
                Kind::Variable(name) => {
                    let cell = self.variable(name, span.start);
                    self.push(cell, span);
                }
                Kind::Number(number) => {
                    let cell = self.heap.put_number(&number);
                    self.push(cell, span);
                }
                Kind::Quoted(quote, text) => {
                    let cell = self.text(quote, &text);
                    self.push(cell, span);
                }
            }
        }
    }

    fn variable(&mut self, name: &'t str, offset: usize) -> Cell {
        if name == "_" {
            return self.heap.new_var();
        }
        let among_first = self.variables.iter().take(FEW_VARIABLES).position(|variable| variable.name == name);
        let position = among_first.or_else(|| self.positions.get(name).copied()).unwrap_or_else(|| {
            let position = self.variables.len();
            if position >= FEW_VARIABLES {
                self.positions.insert(name, position);
            }
            self.variables.push(Variable { name, cell: self.heap.new_var(), occurrences: 0, offset });
            position
        });
        self.variables[position].occurrences += 1;
        self.variables[position].cell
    }

    fn text(&mut self, quote: char, text: &str) -> Cell {
        let items: Vec<Cell> = match if quote == '"' { self.options.double_quotes } else { self.options.back_quotes } {
            Quotes::String => return self.heap.string(text),
            Quotes::Atom => return self.heap.atom(text),
            Quotes::Codes => text.chars().map(|c| Cell::int(c as i64)).collect(),
            Quotes::Chars => text.chars().map(|c| self.heap.char(c)).collect(),
        };
        self.heap.list(&items)
    }

    /// Takes a name as a sign, a functor, an operator or an atom.
    fn name(&mut self, text: &str, may_be_operator: bool, span: Span) -> Result<()> {
        if !self.after_term && may_be_operator && self.signed_number(text, &span)? {
            return Ok(());
        }
        let name = self.heap.atoms.intern(text);
        if !self.after_term && self.lexer.eat('(') {
            self.begin(Bracket::Arguments(name), span.start);
            return Ok(());
        }
        let is_plain = !may_be_operator || (self.options.iso && matches!(name, Atom::COMMA | Atom::BAR));
        let roles = if is_plain { Roles::default() } else { self.operators.roles(text) };
        if let (Some(operator), false) = (roles.prefix, self.after_term) {
            self.stacks.waiting.push(Waiting { name, operator, postfix: None, span });
        } else if !self.follows_operand(name, roles, &span)? {
            if self.after_term {
                return Err(OperatorExpected.at(span));
            }
            self.push_atom(name, roles != Roles::default(), span);
        }
        Ok(())
    }

    /// Reads a number if the name is its sign. The standard has no plus sign, and lets layout follow a minus sign.
    fn signed_number(&mut self, sign: &str, span: &Span) -> Result<bool> {
        let rest = match (sign, self.options.iso) {
            ("-" | "+", false) => self.lexer.rest(),
            ("-", true) => skip_layout(self.lexer.rest(), true),
            _ => return Ok(false),
        };
        if !rest.starts_with(|c: char| c.is_ascii_digit()) {
            return Ok(false);
        }
        let Kind::Number(number) = self.lexer.next()?.kind else { return Ok(false) };
        let cell = self.heap.put_number(&if sign == "-" { number::negated(number) } else { number });
        self.push(cell, span.start..self.lexer.offset);
        Ok(true)
    }

    /// Takes a name as an infix or postfix operator, if it is one and has a left operand.
    fn follows_operand(&mut self, name: Atom, roles: Roles, span: &Span) -> Result<bool> {
        let Some(operator) = roles.infix.or(roles.postfix) else { return Ok(false) };
        self.give_up_waiting(operator.left())?;
        if !self.after_term {
            return Ok(false);
        }
        self.reduce(operator.left())?;
        let waiting = Waiting { name, operator, postfix: roles.postfix, span: span.clone() };
        if operator.kind.is_postfix() {
            self.apply(waiting)?;
        } else {
            self.stacks.waiting.push(waiting);
            self.after_term = false;
        }
        Ok(true)
    }

    /// If the last operator has no operand yet and binds tighter than `priority`, reads it as an atom or as postfix.
    fn give_up_waiting(&mut self, priority: u16) -> Result<()> {
        if self.after_term || self.stacks.waiting.len() == self.open.waiting {
            return Ok(());
        }
        let can_stand_alone = |last: &Waiting| last.operator.kind.is_prefix() || last.postfix.is_some();
        match self.stacks.waiting.pop_if(|last| last.operator.priority < priority && can_stand_alone(last)) {
            Some(last @ Waiting { postfix: Some(operator), .. }) => self.apply(Waiting { operator, ..last })?,
            Some(last) => self.push_atom(last.name, true, last.span),
            None => {}
        }
        Ok(())
    }

    /// Applies the waiting operators up to this priority. In the standard, `xfy` and `fy` wait out their own.
    fn reduce(&mut self, priority: u16) -> Result<()> {
        let iso = self.options.iso;
        let is_complete =
            |operator: Operator| if iso { operator.right() < priority } else { operator.priority <= priority };
        while self.stacks.waiting.len() > self.open.waiting
            && let Some(last) = self.stacks.waiting.pop_if(|last| is_complete(last.operator))
        {
            self.apply(last)?;
        }
        Ok(())
    }

    fn apply(&mut self, Waiting { name, operator, span, .. }: Waiting) -> Result<()> {
        let first = self.stacks.operands.len() - if operator.kind.is_infix() { 2 } else { 1 };
        let mut whole = span.clone();
        for operand in &self.stacks.operands[first..] {
            if operand.priority > if operand.span.start < span.start { operator.left() } else { operator.right() } {
                return Err(PriorityClash(span).at(operand.operator.clone()));
            }
            whole = whole.start.min(operand.span.start)..whole.end.max(operand.span.end);
        }
        let cell = self.compound(name, first);
        self.stacks.operands.push(Operand { cell, priority: operator.priority, span: whole, operator: span });
        self.after_term = true;
        Ok(())
    }

    /// Leaves one operand for all that was read since the last bracket or separator. `next` is the token after it.
    fn finish_term(&mut self, next: &Span) -> Result<()> {
        self.give_up_waiting(ABOVE_ALL)?;
        if !self.after_term {
            return Err(match self.stacks.waiting[self.open.waiting..].last() {
                Some(last) => OperandExpected.at(last.span.clone()),
                None => TermExpected.at(next.clone()),
            });
        }
        self.reduce(ABOVE_ALL)?;
        let is_argument = matches!(self.open.bracket, Bracket::Arguments(_) | Bracket::List | Bracket::Tail);
        match self.stacks.operands.last() {
            Some(last) if self.options.iso && is_argument && (COMMA.priority..ABOVE_ALL).contains(&last.priority) => {
                Err(PriorityClash(self.open.start..self.open.start + 1).at(last.operator.clone()))
            }
            _ => Ok(()),
        }
    }

    /// Takes a comma or a bar as the end of an argument, or else as an operator.
    fn separator(&mut self, separator: char, span: Span) -> Result<()> {
        match (self.open.bracket, separator) {
            (Bracket::Tail, _) => return Err(ListRest.at(span)),
            (Bracket::List, _) | (Bracket::Arguments(_), ',') => {
                self.finish_term(&span)?;
                self.after_term = false;
                if separator == '|' {
                    self.open.bracket = Bracket::Tail;
                }
            }
            _ => {
                let (name, infix) =
                    if separator == ',' { (Atom::COMMA, Some(COMMA)) } else { (Atom::BAR, self.operators.infix("|")) };
                if !self.follows_operand(name, Roles { infix, ..Roles::default() }, &span)? {
                    return Err(if self.after_term { OperatorExpected } else { TermExpected }.at(span));
                }
            }
        }
        Ok(())
    }

    fn begin(&mut self, bracket: Bracket, start: usize) {
        let open = Open { bracket, start, operands: self.stacks.operands.len(), waiting: self.stacks.waiting.len() };
        self.stacks.outer.push(std::mem::replace(&mut self.open, open));
        self.after_term = false;
    }

    fn close(&mut self, closer: char, span: Span) -> Result<()> {
        let Open { bracket, start, operands: first, waiting } = self.open;
        let is_empty = self.stacks.operands.len() == first && self.stacks.waiting.len() == waiting;
        let cell = match (bracket, closer) {
            (Bracket::List, ']') if is_empty => Cell::NIL,
            (Bracket::Curly, '}') if is_empty => Atom::CURLY.into(),
            (Bracket::Arguments(name), ')') if is_empty && !self.options.iso => self.compound(name, first),
            (Bracket::Round | Bracket::Arguments(_), ')')
            | (Bracket::List | Bracket::Tail, ']')
            | (Bracket::Curly, '}') => {
                self.finish_term(&span)?;
                match bracket {
                    _ if self.stacks.operands.len() - first > Functor::MAX_ARITY => {
                        return Err(Memory.at(span));
                    }
                    Bracket::Arguments(name) => self.compound(name, first),
                    Bracket::Curly => self.compound(Atom::CURLY, first),
                    Bracket::List | Bracket::Tail => self.list(first, bracket == Bracket::Tail),
                    Bracket::Round | Bracket::Clause => self.pop().cell,
                }
            }
            _ => return Err(Unbalanced.at(span)),
        };
        self.open = self.stacks.outer.pop().unwrap_or(self.open);
        match cell.as_atom() {
            Some(name) if is_empty && self.lexer.eat('(') => self.begin(Bracket::Arguments(name), start),
            _ => self.push(cell, start..span.end),
        }
        Ok(())
    }

    /// Builds a compound term of the operands from `first` on, and removes them.
    fn compound(&mut self, name: Atom, first: usize) -> Cell {
        let Stacks { operands, arguments, .. } = self.stacks;
        arguments.clear();
        arguments.extend(operands[first..].iter().map(|operand| operand.cell));
        let cell = self.heap.compound(name, arguments);
        if self.options.spans {
            let numbered = operands[first..].iter().enumerate();
            self.spans.arguments.extend(numbered.map(|(n, operand)| ((cell, n), operand.span.clone())));
        }
        operands.truncate(first);
        cell
    }

    /// Builds a list of the operands from `first` on, and removes them.
    fn list(&mut self, first: usize, has_tail: bool) -> Cell {
        let end = self.lexer.offset;
        let (tail, mut rest) = if has_tail { Some(self.pop()) } else { None }
            .map_or((Cell::NIL, end - 1..end), |tail| (tail.cell, tail.span));
        let items = &self.stacks.operands[first..];
        let list = self.heap.list_with_tail(items.iter().map(|item| item.cell), tail);
        if self.options.spans {
            for (n, item) in items.iter().enumerate().rev() {
                let pair = list.shifted(2 * n);
                self.spans.arguments.extend([((pair, 0), item.span.clone()), ((pair, 1), rest)]);
                rest = item.span.start..end;
            }
        }
        self.stacks.operands.truncate(first);
        list
    }

    fn push(&mut self, cell: Cell, span: Span) {
        self.stacks.operands.push(Operand { cell, priority: 0, operator: span.clone(), span });
        self.after_term = true;
    }

    fn push_atom(&mut self, name: Atom, is_operator: bool, span: Span) {
        let priority = if is_operator && self.options.iso { ABOVE_ALL } else { 0 };
        self.stacks.operands.push(Operand { cell: name.into(), priority, operator: span.clone(), span });
        self.after_term = true;
    }

    fn pop(&mut self) -> Operand {
        self.stacks.operands.pop().expect("a finished term is on the stack")
    }
}
