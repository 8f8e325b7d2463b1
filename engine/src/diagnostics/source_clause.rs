//! The clause, directive or query of an error, read again so that its parts have places and names.

use crate::builtins::reading;
use crate::database::{Clause, GoalRef, PredId};
use crate::machine::{Location, Machine};
use crate::source::{Diagnostic, SourceSpan, Text, borrowing, words};
use crate::syntax::{ReadOptions, Span, Spans};
use crate::term::{Atom, Cell, Functor};

/// A subterm, and where it stands.
pub type Part = (Cell, Span);

/// A named variable of the clause.
pub struct NamedVariable {
    pub text: String,
    pub cell: Cell,
    pub occurrences: usize,
}

pub struct SourceClause {
    /// A query's text has no name, and is not shown again.
    pub text: Text,
    /// The predicate whose clause this is.
    pub pred: Option<PredId>,
    pub body: Part,
    /// The goal that went wrong, as nearly as it is known.
    pub goal: Part,
    pub names: Vec<NamedVariable>,
    pub is_grammar_rule: bool,
    term: Cell,
    spans: Spans,
}

impl SourceClause {
    /// The term that starts at an offset, with all of its body as the goal.
    pub fn read(m: &mut Machine, text: &Text, start: usize) -> Option<SourceClause> {
        let options = ReadOptions { spans: true, ..reading::options(m) };
        let read = borrowing::read_again(m, text, start, &options).ok()??;
        let names = read.variables.iter();
        let names = names
            .map(|it| NamedVariable { text: it.name.into(), cell: it.cell, occurrences: it.occurrences })
            .collect();
        let has_body =
            m.heap.functor(read.term).is_some_and(|it| matches!(m.heap.name(it.name()), ":-" | "?-" | "-->" | "=>"));
        let args = m.heap.args(read.term);
        let body = args.last().zip(read.spans.argument(read.term, args.len().wrapping_sub(1)));
        let body = body.filter(|_| has_body && !text.name.is_empty()).map(|(&body, span)| (m.heap.deref(body), span));
        let body = body.unwrap_or((read.term, read.spans.whole.clone()));
        let (text, is_grammar_rule) = (text.clone(), m.heap.unpack_named::<2>(read.term, "-->").is_some());
        Some(SourceClause {
            text,
            pred: None,
            goal: body.clone(),
            body,
            names,
            is_grammar_rule,
            term: read.term,
            spans: read.spans,
        })
    }

    pub fn of_clause(m: &mut Machine, pred: PredId, clause: &Clause) -> Option<SourceClause> {
        let place = SourceSpan::of(m, clause)?;
        Some(SourceClause { pred: Some(pred), ..SourceClause::read(m, &place.text, place.span.start)? })
    }

    /// A goal is found by how many terms of its name come before it, which grammar rules and expansion seldom change.
    pub fn at(m: &mut Machine, location: &Location) -> Option<SourceClause> {
        let mut clause = SourceClause::of_clause(m, location.pred, &location.clause)?;
        let (stored, goal) = (&location.clause, location.goal);
        let Some(functor) = stored.functor(goal).filter(|_| goal != GoalRef::HEAD) else { return Some(clause) };
        let before = stored.parts(Functor::arity).take_while(|&part| part != goal);
        let earlier = before.filter(|&part| stored.functor(part) == Some(functor)).count();
        let found = clause.callers_of(m, &clause.body, functor);
        if let Some(goal) = found.get(earlier).or(found.first().filter(|_| found.len() == 1)) {
            clause.goal = goal.clone();
        }
        Some(clause)
    }

    /// A part and its subterms, in the order in which they are written.
    pub fn parts(&self, m: &Machine, whole: &Part) -> Vec<Part> {
        let (mut waiting, mut parts) = (vec![whole.clone()], Vec::new());
        while let Some((cell, span)) = waiting.pop() {
            let args = m.heap.args(cell).iter().enumerate().rev();
            let place = |position| self.spans.argument(cell, position).unwrap_or(span.clone());
            waiting.extend(args.map(|(position, &arg)| (m.heap.deref(arg), place(position))));
            parts.push((cell, span));
        }
        parts
    }

    /// The subterms that could call a predicate: its goals, or else closures and non-terminals, which lack arguments.
    pub fn callers_of(&self, m: &Machine, whole: &Part, functor: Functor) -> Vec<Part> {
        let mut parts = self.parts(m, whole);
        let arity = |part: &Part| m.heap.functor(part.0).filter(|it| it.name() == functor.name()).map(Functor::arity);
        let best = parts.iter().filter_map(arity).filter(|&arity| arity <= functor.arity()).max();
        parts.retain(|part| best.is_some() && arity(part) == best);
        parts
    }

    /// Narrows the goal to the part of it that calls a predicate, if only one could have been the goal as it was run,
    /// and says whether it has. `answer` has a `Name = Value` for each variable of a query, as it was at that time.
    pub fn narrow(&mut self, m: &Machine, functor: Functor, run: Option<Cell>, answer: Cell) -> bool {
        if m.heap.functor(self.goal.0) == Some(functor) && self.pred.is_some() {
            return true;
        }
        let mut found = self.callers_of(m, &self.goal, functor);
        found.retain(|part| run.is_none_or(|run| self.could_be(m, part.0, run, Cell::NIL)));
        if found.len() > 1 && self.text.name.is_empty() {
            found.retain(|part| run.is_none_or(|run| self.could_be(m, part.0, run, answer)));
        }
        if let [only] = &found[..] {
            self.goal = only.clone();
        }
        found.len() == 1
    }

    /// Whether a written goal or closure could have become the goal that was run, which may have been abridged.
    fn could_be(&self, m: &Machine, written: Cell, run: Cell, answer: Cell) -> bool {
        let heap = &m.heap;
        let value_of = |variable: Cell| {
            let name = &self.names.iter().find(|name| name.cell == variable)?.text;
            let mut pairs = heap.elements(answer).filter_map(|pair| heap.unpack(pair, Atom::EQUALS));
            pairs.find(|pair| heap.expect_name(pair[0]).is_ok_and(|it| it == name)).map(|[_, value]| value)
        };
        let pairs = |a, b, is_value| heap.args(a).iter().zip(heap.args(b)).map(move |(&a, &b)| (a, b, is_value));
        let mut waiting: Vec<_> = pairs(written, run, false).collect();
        while let Some((written, run, is_value)) = waiting.pop() {
            let (written, run) = (heap.deref(written), heap.deref(run));
            if [written, run].iter().any(|&it| heap.expect_name(it).is_ok_and(|name| name == "...")) {
            } else if written.is_var() && !is_value {
                waiting.extend(value_of(written).map(|value| (value, run, true)));
            } else if written.is_compound() && heap.functor(written) == heap.functor(run) {
                waiting.extend(pairs(written, run, is_value));
            } else if heap.compare(written, run).is_ne() {
                return false;
            }
        }
        true
    }

    /// Whether a grammar rule or phrase/2,3 calls a predicate here, without writing its last two arguments.
    pub fn calls_nonterminal(&self, m: &Machine, functor: Functor) -> bool {
        let is_phrase = |part: &Part| m.heap.functor(part.0).is_some_and(|it| m.heap.name(it.name()) == "phrase");
        let is_short = |part: &Part| m.heap.args(part.0).len() + 2 == functor.arity();
        let is_parsed = |part: &Part| self.callers_of(m, part, functor).iter().any(is_short);
        if self.is_grammar_rule {
            return is_parsed(&self.goal);
        }
        self.parts(m, &self.body).iter().any(|part| is_phrase(part) && is_parsed(part))
    }

    /// Where the head of the clause stands.
    pub fn head(&self, m: &Machine) -> Span {
        let is_rule = self.body.0 != self.term && m.heap.args(self.term).len() == 2;
        self.spans.argument(self.term, 0).filter(|_| is_rule).unwrap_or(self.spans.whole.clone())
    }

    /// The goal as it is written, in backquotes.
    pub fn quoted(&self) -> String {
        format!("`{}`", words::shortened(&self.text.content[self.goal.1.clone()]))
    }

    pub fn argument(&self, m: &Machine, position: usize) -> Option<Part> {
        Some((m.heap.deref(*m.heap.args(self.goal.0).get(position)?), self.spans.argument(self.goal.0, position)?))
    }

    /// The named variables of a written term, each with its value in the same term as it was run.
    pub fn values(&self, m: &Machine, written: Cell, run: Cell) -> Vec<(&NamedVariable, Cell)> {
        let (mut waiting, mut values) = (vec![(written, run)], Vec::<(&NamedVariable, Cell)>::new());
        while let Some((written, run)) = waiting.pop().filter(|_| values.len() < words::MAX_LISTED) {
            let (written, run) = (m.heap.deref(written), m.heap.deref(run));
            if written.is_var() {
                let name = self.names.iter().find(|name| name.cell == written);
                values.extend(name.filter(|_| values.iter().all(|it| it.0.cell != written)).map(|name| (name, run)));
            } else if m.heap.functor(written) == m.heap.functor(run) {
                waiting.extend(m.heap.args(written).iter().copied().zip(m.heap.args(run).iter().copied()).rev());
            }
        }
        values
    }

    /// The first later goal of the body that could give a variable its value.
    pub fn later_source(&self, m: &Machine, variable: Cell) -> Option<Span> {
        let mut rest = Some(self.body.clone());
        let goals = std::iter::from_fn(|| {
            let (cell, span) = rest.take()?;
            let Some([first, others]) = m.heap.unpack(cell, Atom::COMMA) else { return Some((cell, span)) };
            rest = Some((others, self.spans.argument(cell, 1)?));
            Some((first, self.spans.argument(cell, 0)?))
        });
        let mut later = goals.filter(|(_, span)| span.start >= self.goal.1.end);
        let binds = |goal: Cell| match (m.heap.unpack_named(goal, "is"), m.heap.functor(goal)) {
            (Some([result, _]), _) => result == variable,
            (_, Some(functor)) if functor == Functor::UNIFY || is_plain(m, functor) => {
                m.heap.any_subterm(goal, |cell| cell == variable)
            }
            _ => false,
        };
        later.find(|&(goal, _)| binds(goal)).map(|(_, span)| span)
    }

    /// Marks a stretch of the clause, unless that is a query.
    pub fn mark(&self, diagnostic: Diagnostic, span: Span, label: impl Into<String>) -> Diagnostic {
        if self.text.name.is_empty() { diagnostic } else { diagnostic.at(&self.text, span, label) }
    }
}

/// Whether a goal may well bind its arguments: it is no test, comparison or output.
fn is_plain(m: &Machine, functor: Functor) -> bool {
    let name = m.heap.name(functor.name());
    let is_output = ["write", "print", "format", "assert"].iter().any(|start| name.starts_with(start));
    name.starts_with(char::is_alphabetic) && !is_output
}
