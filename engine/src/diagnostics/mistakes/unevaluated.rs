//! An argument such as `N-1` that is given to a predicate which wants a number.
//!
//! Passing an expression is no mistake in itself: the callee may evaluate it, take it apart or build on it. It is one if
//! the callee can end only by *matching* that argument with a number, as `fact(0, 1)` does.

use rustc_hash::FxHashMap;

use super::order::Step;
use super::{Mistake, Rule, Warnings, clauses, is_closed};
use crate::arithmetic::Evaluator;
use crate::database::{ClauseRef, PredId};
use crate::diagnostics::arguments::evaluated;
use crate::diagnostics::calls;
use crate::diagnostics::source_clause::SourceClause;
use crate::machine::Machine;
use crate::source::{Diagnostic, words};
use crate::term::{Cell, Functor, HasHeap};

/// The built-ins and library predicates that raise an error for an expression, with the positions of those arguments.
const INTEGERS: [(&str, usize, &[usize]); 8] = [
    ("between", 3, &[0, 1]),
    ("numlist", 3, &[0, 1]),
    ("succ", 2, &[0, 1]),
    ("length", 2, &[1]),
    ("nth0", 3, &[0]),
    ("nth1", 3, &[0]),
    ("arg", 3, &[0]),
    ("functor", 3, &[2]),
];

/// The goals by which a clause asks what kind of term it has.
const INSPECTORS: [&str; 12] =
    ["=", "==", "\\=", "\\==", "=..", "functor", "arg", "compound", "atomic", "number", "integer", "float"];

/// What the clauses of a predicate do with one of its arguments.
#[derive(Default)]
struct Uses {
    /// The first clause that ends the recursion by matching it with a number, and that number if it is a small integer.
    base: Option<(ClauseRef, Option<i64>)>,
    /// A clause that ends it by matching it with another argument, and the arguments that it is compared with.
    twin: Option<(ClauseRef, usize)>,
    compared: Vec<usize>,
    /// Whether some head has a variable there, and whether arithmetic is done on that.
    has_variable: bool,
    is_evaluated: bool,
    /// Whether some clause can make sense of an expression, or at least end with one.
    takes_terms: bool,
}

impl Uses {
    fn of(m: &mut Machine, pred: PredId, position: usize) -> Uses {
        let mut uses = Uses::default();
        for clause in clauses(m, pred) {
            m.with_scratch(|m| Rule::of(m, clause).inspect(|rule| uses.note(m, clause, rule, position)));
        }
        uses
    }

    fn note(&mut self, m: &mut Machine, clause: ClauseRef, rule: &Rule, position: usize) {
        let goals = calls::goals(m, rule.module, rule.body);
        let args: Vec<Cell> = m.heap.args(rule.head).iter().map(|&arg| m.heap.deref(arg)).collect();
        let own = args[position];
        let has_own = |term: Cell| own.is_var() && m.heap.any_subterm(term, |cell| cell == own);
        let goes_on = goals.iter().any(|&(module, goal)| {
            let passes_on = m.heap.args(goal).iter().any(|&arg| is_expression(m, arg) && has_own(arg));
            calls::users_callee(m, module, goal).is_some_and(|callee| callee == clause.pred || passes_on)
        });
        // A clause that only fails is no way to end, and so is not missed.
        if goals.last().is_some_and(|&goal| calls::is_among(m, goal, ["fail", "false"].into_iter())) && !own.is_var() {
            self.takes_terms |= own.is_compound();
            return;
        }
        if !own.is_var() {
            self.takes_terms |= own.is_compound();
            self.base = self.base.or(m.heap.number(own).filter(|_| !goes_on).map(|_| (clause, own.as_int())));
            return;
        }
        self.has_variable = true;
        let twin = (0..args.len()).find(|&other| other != position && args[other] == own);
        self.twin = self.twin.or(twin.filter(|_| !goes_on).map(|other| (clause, other)));
        for &(module, goal) in goals.iter().filter(|(_, goal)| has_own(*goal)) {
            let name = calls::built_in_name(m, module, goal).unwrap_or("");
            let sides: Vec<Cell> = m.heap.args(goal).iter().map(|&arg| m.heap.deref(arg)).collect();
            let other = sides.iter().copied().find(|&side| side != own).filter(|_| sides.contains(&own));
            let number = other.filter(|&other| m.heap.number(other).is_some());
            if let (Some(number), "=" | "==" | "is") = (number, name) {
                self.base = self.base.or(Some((clause, number.as_int())));
            } else if let Some(positions) = m.heap.functor(goal).and_then(|functor| evaluated(m, module, functor)) {
                self.is_evaluated |= positions.iter().any(|&at| has_own(sides[at]));
                self.compared.extend(args.iter().position(|&arg| Some(arg) == other && name != "is"));
                self.takes_terms |=
                    !goes_on || name == "=:=" && sides.contains(&own) || name == "is" && sides[1] == own;
            } else if number.is_none() || !matches!(name, "\\=" | "\\==") {
                self.takes_terms |= !goes_on || INSPECTORS.contains(&name) && sides.contains(&own);
            }
        }
    }

    /// The clause that an expression was meant to match, and cannot. `own` is the variable that it replaces in a recursion.
    fn missed_by(&self, m: &Machine, expression: Cell, own: Option<Cell>) -> Option<ClauseRef> {
        if self.takes_terms || !self.has_variable {
            return self.base.filter(|_| !self.takes_terms).map(|(clause, _)| clause);
        }
        let (functor, args) = (m.heap.functor(expression)?, m.heap.args(expression));
        let counts = matches!(args, &[a, b] if Some(m.heap.deref(a)) == own && m.heap.deref(b).as_int().is_some());
        if let Some((clause, _)) = self.twin.filter(|(_, other)| counts && self.compared.contains(other)) {
            return Some(clause);
        }
        let (clause, number) = self.base?;
        // What only adds to a count never comes to 0 or 1, and so misses nothing.
        let may_reach = match (m.heap.name(functor.name()), functor.arity()) {
            ("+" | "*", 2) => number.is_none_or(|number| number > 1),
            (name, arity) => arity == 2 && matches!(name, "-" | "/" | "//" | "div" | "mod" | "rem"),
        };
        let is_numeric = self.is_evaluated || counts && self.twin.is_none();
        (may_reach && is_numeric && !m.heap.is_ground(expression)).then_some(clause)
    }
}

/// Whether a term is made of arithmetic functions, numbers and variables, and has at least one function.
fn is_expression(m: &Machine, term: Cell) -> bool {
    let is_function = |it: Functor| it != Functor::CONS && it.arity() > 0 && Evaluator::knows(&m.heap, it);
    m.heap.deref(term).is_compound()
        && !m.heap.any_subterm(term, |it| m.heap.functor(it).is_some_and(|it| !is_function(it)))
}

/// The uses of the arguments that have been asked about.
#[derive(Default)]
pub struct Wants(FxHashMap<(PredId, usize), Uses>);

impl Wants {
    pub fn check(&mut self, m: &mut Machine, warnings: &mut Warnings, rule: &Rule, step: &Step) {
        for position in 0..m.heap.args(step.goal).len() {
            let expression = m.heap.args(step.goal)[position];
            if step.is_negated || !is_expression(m, expression) {
                continue;
            }
            let callee = calls::users_callee(m, step.module, step.goal).filter(|&pred| is_closed(m, pred));
            let base = callee.and_then(|pred| {
                let own = (rule.pred() == Some(pred)).then(|| m.heap.deref(m.heap.args(rule.head)[position]));
                let uses = self.0.entry((pred, position)).or_insert_with(|| Uses::of(m, pred, position));
                uses.missed_by(m, expression, own)
            });
            let called = (calls::built_in_name(m, step.module, step.goal), m.heap.args(step.goal).len());
            let needs_integer = INTEGERS.iter().any(|it| (Some(it.0), it.1) == called && it.2.contains(&position));
            if (base.is_some() || needs_integer) && warn(m, warnings, rule, step.goal, position, base).is_some() {
                return;
            }
        }
    }
}

fn warn(
    m: &mut Machine,
    warnings: &mut Warnings,
    rule: &Rule,
    goal: Cell,
    position: usize,
    base: Option<ClauseRef>,
) -> Option<()> {
    let source = warnings.goal(m, Mistake::UnevaluatedArgument, rule, goal)?;
    let (span, callee) = (source.argument(m, position)?.1, words::indicator(m, m.heap.functor(goal)?));
    let text = words::shortened(&source.text.content[span.clone()]);
    let message = format!("`{text}` is not computed here, and {callee} wants a number");
    let mut warning = Diagnostic::warning(message).at(&source.text, span, "this is passed on as it is written");
    if let Some(base) = base.and_then(|base| SourceClause::of_clause(m, base.pred, &m.db.clause(base)?.clone())) {
        warning = warning.at(&base.text, base.head(m), "so it never matches the number here");
    }
    let mut names = ["M".to_owned()].into_iter().chain((1..).map(|number| format!("M{number}")));
    let unused = names.find(|new| source.names.iter().all(|old| old.text != *new))?;
    let goal = if source.is_grammar_rule { format!("{{ {unused} is {text} }}") } else { format!("{unused} is {text}") };
    let help = format!("compute it first, with `{goal}`, and pass `{unused}`");
    warnings.add(Mistake::UnevaluatedArgument, &source, warning.help(help));
    Some(())
}
