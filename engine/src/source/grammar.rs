//! Grammar rules: translating them to clauses, and running their bodies with phrase/2,3.
//!
//! A body is translated from the outside in. Each part that is a body in its turn gets a new variable in its place, a
//! hole, which is filled when that part's turn comes.

use crate::builtins::builtins;
use crate::compile::is_control;
use crate::machine::{Flow, Machine};
use crate::term::{Atom, Cell, Error, Functor, Heap, ListEnd, Result, Tag, View};

builtins! {
    "phrase(:Body, ?List) is nondet", "List is a phrase that the grammar Body describes.",
        |m, [body, list]| phrase(m, [body, list, Cell::NIL]);
    "phrase(:Body, ?List, ?Rest) is nondet",
        "List starts with a phrase that the grammar Body describes, and goes on with Rest.", phrase;
    "dcg_translate_rule(+Rule, -Clause) is semidet", "Clause is the grammar rule Head --> Body as an ordinary clause.",
        translate_rule;
    "$grammar_clause(+Term, -Clause)", "Clause is Term as the loader stores it.",
        |m, [term, clause]| expand(&mut m.heap, term).map(|it| m.unify(clause, it));
}

fn phrase(m: &mut Machine, [body, list, rest]: [Cell; 3]) -> Result<Flow> {
    if let Some(&odd) = [list, rest].iter().find(|it| !(it.is_var() || it.tag() == Tag::List || **it == Cell::NIL)) {
        return Err(Error::wrong_type("list", odd));
    }
    let (module, body) = m.heap.strip_module(m.context, body);
    if body.is_var() {
        return Err(Error::instantiation());
    }
    let goal = Translation::new(&mut m.heap).body(body, list, rest)?;
    Ok(Flow::Call(m.heap.qualified(module, goal)))
}

fn translate_rule(m: &mut Machine, [rule, clause]: [Cell; 2]) -> Result<bool> {
    let Some(parts) = m.heap.unpack_named(rule, "-->") else { return Ok(false) };
    let translated = rule_clause(&mut m.heap, parts, Terminals::InBody)?;
    Ok(m.unify(clause, translated))
}

/// The goal for a grammar body, between two new variables.
pub fn body_goal(heap: &mut Heap, body: Cell) -> Result<Cell> {
    let (start, end) = (heap.new_var(), heap.new_var());
    Translation::new(heap).body(body, start, end)
}

/// Where the terminals that open a rule go.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Terminals {
    InBody,
    /// Where the first-argument switch can see them.
    InHead,
}

/// The clause that a term in a file stands for: its translation if it is a grammar rule, and otherwise itself.
#[inline]
pub fn expand(heap: &mut Heap, term: Cell) -> Result<Cell> {
    heap.unpack_named(term, "-->").map_or(Ok(term), |parts| rule_clause(heap, parts, Terminals::InHead))
}

fn rule_clause(heap: &mut Heap, [head, mut body]: [Cell; 2], opening: Terminals) -> Result<Cell> {
    let (head, pushback) = heap.unpack(head, Atom::COMMA).map_or((head, None), |[head, list]| (head, Some(list)));
    let (module, plain) = heap.strip_module(Atom::NIL, head);
    let functor = heap.expect_callable(plain)?;
    if is_control(functor) || matches!(functor.name(), Atom::DOT | Atom::NIL | Atom::CURLY) {
        return Err(Error::permission("define", "dcg_nonterminal", head));
    }
    let (mut start, end) = (heap.new_var(), heap.new_var());
    let mut input = start;
    if opening == Terminals::InHead && pushback.is_none() {
        let (first, rest) = heap.unpack(body, Atom::COMMA).map_or((body, None), |[first, rest]| (first, Some(rest)));
        if let Some(terminals) = terminals(heap, first)?.filter(|terminals| !terminals.is_empty()) {
            start = if rest.is_some() { start } else { end };
            input = heap.list_with_tail(terminals.into_iter(), start);
            let Some(rest) = rest else { return extended(heap, module, plain, [input, end]) };
            body = rest;
        }
    }
    let head = extended(heap, module, plain, [input, end])?;
    let body = match pushback {
        None => Translation::new(heap).body(body, start, end)?,
        Some(list) => {
            // What is pushed back is a body in its turn, which describes the start of what is left.
            let middle = heap.new_var();
            let goals = Translation::new(heap).body(body, start, middle)?;
            let last = Translation::new(heap).body(list, end, middle)?;
            heap.compound(Atom::COMMA, &[goals, last])
        }
    };
    Ok(heap.compound(Atom::NECK, &[head, body]))
}

/// A non-terminal with its two lists, in a module unless that is `[]`.
fn extended(heap: &mut Heap, module: Atom, non_terminal: Cell, lists: [Cell; 2]) -> Result<Cell> {
    let name = heap.expect_callable(non_terminal)?.name();
    let goal = heap.compound(name, &[heap.args(non_terminal), &lists].concat());
    Ok(if module == Atom::NIL { goal } else { heap.qualified(module, goal) })
}

/// The elements of a proper list or the codes of a string, if the term is one of those.
fn terminals(heap: &Heap, term: Cell) -> Result<Option<Vec<Cell>>> {
    if let Some(text) = heap.string_text(term) {
        heap.reserve(2 * text.len())?;
        return Ok(Some(text.chars().map(|character| Cell::int(character as i64)).collect()));
    }
    match heap.skip_list(term) {
        (_, ListEnd::Nil) => Ok(Some(heap.elements(term).collect())),
        (1.., ListEnd::Other(_)) => Err(Error::wrong_type("list", term)),
        _ => Ok(None),
    }
}

struct Translation<'h> {
    heap: &'h mut Heap,
    /// Each hole, with its body and the lists before and after that.
    waiting: Vec<[Cell; 4]>,
}

impl Translation<'_> {
    fn new(heap: &mut Heap) -> Translation<'_> {
        Translation { heap, waiting: Vec::new() }
    }

    fn body(mut self, body: Cell, start: Cell, end: Cell) -> Result<Cell> {
        if self.heap.functor(body).is_some_and(is_control) {
            self.heap.expect_acyclic(body)?;
        }
        let whole = self.sequence(body, start, end)?;
        while let Some([hole, body, start, end]) = self.waiting.pop() {
            self.heap.cells[hole.index()] = self.sequence(body, start, end)?;
        }
        Ok(whole)
    }

    fn hole(&mut self, body: Cell, start: Cell, end: Cell) -> Cell {
        let hole = self.heap.new_var();
        self.waiting.push([hole, body, start, end]);
        hole
    }

    /// The conjunction for a body, which is flat however the body's commas are nested.
    fn sequence(&mut self, body: Cell, mut start: Cell, end: Cell) -> Result<Cell> {
        let (mut goals, mut parts) = (Vec::new(), vec![body]);
        while let Some(part) = parts.pop() {
            self.heap.reserve(4 * goals.len())?;
            if let Some([first, rest]) = self.heap.unpack(part, Atom::COMMA) {
                parts.extend([rest, first]);
                continue;
            }
            let next = if parts.is_empty() { end } else { self.heap.new_var() };
            self.part(self.heap.deref(part), start, next, &mut goals)?;
            start = next;
        }
        let conjunction = goals.into_iter().rev().reduce(|rest, goal| self.heap.compound(Atom::COMMA, &[goal, rest]));
        Ok(conjunction.unwrap_or(Cell::TRUE))
    }

    fn part(&mut self, part: Cell, start: Cell, end: Cell, goals: &mut Vec<Cell>) -> Result<()> {
        if let Some(terminals) = terminals(self.heap, part)? {
            let list = self.heap.list_with_tail(terminals.into_iter(), end);
            goals.push(self.heap.compound(Atom::EQUALS, &[start, list]));
            return Ok(());
        }
        let (goal, reads_nothing) = match self.heap.view(part) {
            View::Var => (self.heap.build("phrase", &[part, start, end]), false),
            View::Compound(Functor::CONS, _) => (self.heap.build("$append", &[part, end, start]), false),
            View::Atom(Atom::CUT) => (part, true),
            View::Atom(Atom::CURLY) => (Cell::TRUE, true),
            View::Compound(functor, &[goal]) if functor.name() == Atom::CURLY => (goal, true),
            View::Compound(Functor::NOT, &[body]) => {
                let ignored = self.heap.new_var();
                let body = self.hole(body, start, ignored);
                (self.heap.compound(Atom::NOT_PROVABLE, &[body]), true)
            }
            View::Compound(Functor::OR | Functor::BAR, &[either, or]) => {
                let branches = [self.hole(either, start, end), self.hole(or, start, end)];
                (self.heap.compound(Atom::SEMICOLON, &branches), false)
            }
            View::Compound(functor @ (Functor::IF | Functor::SOFT_IF), &[condition, then]) => {
                let middle = self.heap.new_var();
                let parts = [self.hole(condition, start, middle), self.hole(then, middle, end)];
                (self.heap.compound(functor.name(), &parts), false)
            }
            View::Compound(Functor::QUALIFIED, &[module, body]) => {
                let body = self.hole(body, start, end);
                (self.heap.compound(Atom::COLON, &[module, body]), false)
            }
            _ => (extended(self.heap, Atom::NIL, part, [start, end])?, false),
        };
        goals.push(goal);
        if reads_nothing {
            goals.push(self.heap.compound(Atom::EQUALS, &[end, start]));
        }
        Ok(())
    }
}
