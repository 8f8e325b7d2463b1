//! Goals that come before their variables have values, and `N is N + 1`.
//!
//! A variable is *fresh* at a goal if neither the head nor any goal on the way there has it. So it is certainly unbound:
//! in `p(N) :- N is M + 1, q(M).` that holds of `M`, and nothing is known of `N`.

use rustc_hash::FxHashSet;

use super::{Mistake, Rule, Warnings};
use crate::diagnostics::arguments::evaluated;
use crate::diagnostics::calls;
use crate::diagnostics::source_clause::SourceClause;
use crate::machine::Machine;
use crate::source::{Diagnostic, words};
use crate::term::{Atom, Cell};

/// Goals that are nested deeper than this are not looked at.
const MAX_DEPTH: usize = 100;

/// A goal that runs where it is written, with nothing in its clause to catch its errors.
pub struct Step {
    pub module: Atom,
    pub goal: Cell,
    fresh: Vec<Cell>,
    /// Whether it is all that a negation has, and so may be meant to fail.
    pub is_negated: bool,
}

#[derive(Default)]
struct Walk {
    /// The variables that may have values, and the same in the order in which they were met.
    seen: FxHashSet<Cell>,
    history: Vec<Cell>,
    steps: Vec<Step>,
}

impl Walk {
    /// Notes the variables of a term, and gives those that were fresh.
    fn see(&mut self, m: &Machine, term: Cell) -> Vec<Cell> {
        let mut fresh = m.heap.variables(term);
        fresh.retain(|&variable| self.seen.insert(variable));
        self.history.extend(&fresh);
        fresh
    }

    /// Walks goals whose bindings are undone afterwards, and gives the variables that they could have bound.
    fn aside(&mut self, m: &Machine, module: Atom, goals: &[Cell], depth: usize) -> Vec<Cell> {
        let start = self.history.len();
        goals.iter().for_each(|&goal| self.body(m, module, goal, depth));
        let undone = self.history.split_off(start);
        undone.iter().for_each(|variable| _ = self.seen.remove(variable));
        undone
    }

    fn body(&mut self, m: &Machine, module: Atom, body: Cell, depth: usize) {
        let (module, mut goal) = m.heap.strip_module(module, body);
        if depth > MAX_DEPTH {
            return drop(self.see(m, goal));
        }
        while let Some([first, rest]) = m.heap.unpack(goal, Atom::COMMA) {
            self.body(m, module, first, depth + 1);
            goal = rest;
        }
        let ((module, goal), depth) = (m.heap.strip_module(module, goal), depth + 1);
        match (calls::built_in_name(m, module, goal).unwrap_or(""), m.heap.args(goal)) {
            ("," | "->" | "*->", goals @ [_, _]) | ("once" | "ignore" | "call" | "time", goals @ [_]) => {
                goals.iter().for_each(|&goal| self.body(m, module, goal, depth));
            }
            (";" | "|", &[either, or]) => {
                let bound = self.aside(m, module, &[either], depth);
                self.body(m, module, or, depth);
                bound.into_iter().for_each(|variable| drop(self.see(m, variable)));
            }
            ("\\+" | "not", &[inner]) => {
                self.aside(m, module, &[inner], depth);
                self.steps.last_mut().into_iter().for_each(|last| last.is_negated |= last.goal == m.heap.deref(inner));
            }
            ("forall", goals @ [_, _]) => drop(self.aside(m, module, goals, depth)),
            ("findall" | "aggregate_all", &[_, inner, result]) => {
                self.aside(m, module, &[inner], depth);
                self.see(m, result);
            }
            ("bagof" | "setof", &[_, mut inner, _]) => {
                while let Some([_, rest]) = m.heap.unpack(inner, Atom::CARET) {
                    inner = rest;
                }
                self.body(m, module, inner, depth);
                self.see(m, goal);
            }
            _ => {
                let fresh = self.see(m, goal);
                self.steps.push(Step { module, goal, fresh, is_negated: false });
            }
        }
    }
}

/// The steps of a rule, in order. What is given to any other predicate, such as freeze/2, may run later or never.
pub fn steps(m: &Machine, rule: &Rule) -> Vec<Step> {
    let mut walk = Walk::default();
    walk.see(m, rule.head);
    walk.body(m, rule.module, rule.body, 0);
    walk.steps
}

pub fn check(m: &mut Machine, warnings: &mut Warnings, rule: &Rule, step: &Step) -> Option<()> {
    let (name, &[left, right]) = (calls::built_in_name(m, step.module, step.goal)?, m.heap.args(step.goal)) else {
        return None;
    };
    let sides = [left, right].map(|side| m.heap.deref(side));
    let has = |term: Cell, variable: Cell| m.heap.any_subterm(term, |cell| cell == variable);
    let is_fresh_update = step.fresh.contains(&sides[0]) && has(right, sides[0]);
    if name == "is" && sides[0].is_var() && !step.is_negated && (is_fresh_update || is_update(m, sides[0], right)) {
        return reassignment(m, warnings, rule, step.goal);
    }
    if let Some(positions) = evaluated(m, step.module, m.heap.functor(step.goal)?) {
        let variable = *step.fresh.iter().find(|&&variable| positions.iter().any(|&at| has(sides[at], variable)))?;
        return unbound_arithmetic(m, warnings, rule, step.goal, variable);
    }
    let (outcome, test) = match (name, step.is_negated) {
        ("\\=", false) => ("fails", "\\="),
        ("\\==", false) => ("succeeds", "\\=="),
        ("=", true) => ("succeeds, so its negation fails", "\\+"),
        _ => return None,
    };
    let side = (0..2).find(|&at| step.fresh.contains(&sides[at]) && !has(sides[1 - at], sides[at]))?;
    let source = warnings.goal(m, Mistake::UnboundInequality, rule, step.goal)?;
    let (name, warning) = unbound(m, &source, source.argument(m, side)?.0, &format!("always {outcome}"))?;
    let help = format!("`{test}` does not wait: put it after a goal that finds `{name}`, or use dif/2, which does");
    warnings.add(Mistake::UnboundInequality, &source, warning.help(help));
    Some(())
}

/// Whether an expression is a variable with something added to it or taken from it, or is its multiple or its share.
/// Other expressions may be meant to equal the variable, as in `N is N // 2 * 2` or `X is abs(X)`.
fn is_update(m: &Machine, variable: Cell, expression: Cell) -> bool {
    let has_variable = |term| m.heap.any_subterm(term, |cell| cell == variable);
    let (mut rest, mut is_top, mut changes) = (m.heap.deref(expression), true, false);
    for _ in 0..MAX_DEPTH {
        let Some(functor) = m.heap.functor(rest).filter(|it| it.arity() == 2) else { break };
        let (name, [mut inner, mut other]) = (m.heap.name(functor.name()), [0, 1].map(|at| m.heap.args(rest)[at]));
        if matches!(name, "+" | "*") && has_variable(other) {
            (inner, other) = (other, inner);
        }
        let neutral = match name {
            "+" | "-" => 0,
            "*" | "/" | "//" | "div" if is_top && m.heap.deref(inner) == variable => 1,
            _ => return false,
        };
        if has_variable(other) {
            return false;
        }
        let order = m.heap.number(other).zip(m.heap.number(Cell::int(neutral))).and_then(|(a, b)| a.compare(&b));
        (rest, is_top, changes) = (m.heap.deref(inner), false, changes || order.is_none_or(|order| order.is_ne()));
    }
    rest == variable && changes
}

fn reassignment(m: &mut Machine, warnings: &mut Warnings, rule: &Rule, goal: Cell) -> Option<()> {
    let source = warnings.goal(m, Mistake::Reassignment, rule, goal)?;
    let [name, expression] = [0, 1].map(|at| Some(words::shortened(&source.text.content[source.argument(m, at)?.1])));
    let (name, expression) = (name?, expression?);
    let mut names = (1..).map(|number| format!("{name}{number}"));
    let unused = names.find(|new| source.names.iter().all(|old| old.text != *new))?;
    let is = if source.is_translated() { "=" } else { "is" };
    let warning = Diagnostic::warning(format!("{} cannot change the value of `{name}`", source.quoted()))
        .at(&source.text, source.goal.1.clone(), format!("`{name}` is the same on both sides"))
        .help(format!("use a new variable for the new value, as in `{unused} {is} {expression}`"));
    warnings.add(Mistake::Reassignment, &source, warning);
    Some(())
}

fn unbound_arithmetic(m: &mut Machine, warnings: &mut Warnings, rule: &Rule, goal: Cell, variable: Cell) -> Option<()> {
    let source = warnings.goal(m, Mistake::UnboundArithmetic, rule, goal)?;
    let written = source.values(m, source.goal.0, goal).into_iter().find(|it| it.1 == variable)?.0.cell;
    let (name, warning) = unbound(m, &source, written, "will raise an error")?;
    let help = match source.later_source(m, written) {
        Some(_) => format!("goals run from left to right: put this one after the goal that finds `{name}`"),
        None => format!("arithmetic works only on known numbers: the head or an earlier goal must give `{name}`"),
    };
    warnings.add(Mistake::UnboundArithmetic, &source, warning.help(help));
    Some(())
}

/// The name of a fresh variable of the goal, and the warning. One that appears nowhere else has had its own.
fn unbound(m: &Machine, source: &SourceClause, variable: Cell, outcome: &str) -> Option<(String, Diagnostic)> {
    let name = source.names.iter().find(|it| it.cell == variable && it.occurrences > 1)?.text.clone();
    let place = source.parts(m, &source.goal).into_iter().find(|part| part.0 == variable)?.1;
    let message = format!("{} {outcome}: `{name}` has no value yet", source.quoted());
    let warning = Diagnostic::warning(message).at(&source.text, place, "no earlier goal gives it one");
    let later = source.later_source(m, variable).into_iter();
    let warning = later.fold(warning, |it, span| it.at(&source.text, span, format!("`{name}` may get its value here")));
    Some((name, warning))
}
