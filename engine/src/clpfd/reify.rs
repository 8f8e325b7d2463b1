//! Constraints as truth values, and the connectives that join them.
//!
//! A formula is taken apart from the top, each part with the term that is its truth value. So what is known to hold is
//! posted as it is, and only the rest needs variables: `X #> 0 #/\ (Y #= 1 #\/ B)` makes one, for `Y #= 1`.

use super::bound::{Bound, Interval, ONE, ZERO};
use super::domain::Domain;
use super::expression::Comparison;
use super::propagators::Kind;
use super::store::{Event, Step, Store};
use super::sum::{FALSE, Relation, Sum, TRUE};
use crate::term::{Cell, Error, Heap};

/// Truth tables. Bit `2*A + B` is the value for A and B.
const AND: i64 = 0b1000;
const OR: i64 = 0b1110;
const EQUIVALENT: i64 = 0b1001;
const XOR: i64 = 0b0110;

fn truth_table(name: &str) -> Option<i64> {
    Some(match name {
        "#/\\" => AND,
        "#\\/" => OR,
        "#<==>" | "#<=>" => EQUIVALENT,
        "#\\" => XOR,
        "#==>" | "#=>" => 0b1011,
        "#<==" | "#<=" => 0b1101,
        _ => return None,
    })
}

/// The variable or integer that a formula is, if it is only a truth value.
fn as_truth(heap: &Heap, formula: Cell) -> Option<Cell> {
    let marked = ["?", "#"].into_iter().find_map(|mark| heap.unpack_named(formula, mark));
    Some(marked.map_or(heap.deref(formula), |[inner]| inner)).filter(|&it| it.is_var() || it == TRUE || it == FALSE)
}

/// The variable and the values of a formula like `X #= 1 #\/ X #= 4 #\/ 6 #= X`.
fn as_membership(heap: &Heap, formula: Cell) -> Option<(Cell, Domain)> {
    let (mut waiting, mut subject, mut values) = (vec![formula], None, Vec::new());
    while let Some(part) = waiting.pop() {
        if let Some(sides) = heap.unpack_named::<2>(part, "#\\/").filter(|_| values.len() < heap.top()) {
            waiting.extend(sides);
            continue;
        }
        let [a, b] = heap.unpack_named(part, "#=")?;
        let (variable, value) = if a.is_var() { (a, b) } else { (b, a) };
        values.push(Interval::point(Bound::of(heap, value)?));
        if !variable.is_var() || *subject.get_or_insert(variable) != variable {
            return None;
        }
    }
    Some((subject?, values.into_iter().collect()))
}

impl Store<'_> {
    /// Posts a formula of constraints and connectives.
    pub fn post_formula(&mut self, formula: Cell) -> Step {
        if self.m.heap.is_cyclic(formula) {
            return self.raise(Error::domain("clpfd_reifiable_expression", formula));
        }
        let mut waiting = vec![(formula, TRUE)];
        while let Some((formula, truth)) = waiting.pop() {
            self.spend(1)?;
            self.post_part(formula, self.m.heap.deref(truth), &mut waiting)?;
        }
        Ok(())
    }

    fn post_part(&mut self, formula: Cell, truth: Cell, waiting: &mut Vec<(Cell, Cell)>) -> Step {
        let heap = &self.m.heap;
        if let Some(value) = as_truth(heap, formula) {
            return self.equate(value, truth);
        }
        let name = heap.functor(formula).map_or("", |functor| heap.name(functor.name()));
        match (name, heap.args(formula), Comparison::named(name), truth_table(name)) {
            (_, &[left, right], Some(comparison), _) => self.post_comparison(comparison, left, right, truth),
            (_, &[left, right], _, Some(table)) => {
                match (table == OR).then(|| as_membership(heap, formula)).flatten() {
                    Some((variable, values)) => self.post_membership(variable, &values, truth),
                    None => self.post_connective(table, left, right, truth, waiting),
                }
            }
            ("#\\", &[inner], ..) => self.post_connective(XOR, inner, TRUE, truth, waiting),
            ("in" | "in_set", &[term, domain], ..) => {
                let term = self.var(term)?.cell;
                let domain = self.check(Domain::read(&self.m.heap, domain))?;
                self.post_membership(term, &domain, truth)
            }
            ("tuples_in", &[tuples, relation], ..) => self.post_reified_tuples(tuples, relation, truth),
            _ => self.raise(Error::domain("clpfd_reifiable_expression", formula)),
        }
    }

    fn post_connective(
        &mut self,
        table: i64,
        left: Cell,
        right: Cell,
        truth: Cell,
        waiting: &mut Vec<(Cell, Cell)>,
    ) -> Step {
        let mut sides = [left, right].map(|side| as_truth(&self.m.heap, side));
        for &side in sides.iter().flatten() {
            self.restrict(side, &Interval::new(ZERO, ONE))?;
        }
        match (table, truth, sides) {
            (AND, TRUE, _) | (OR, FALSE, _) => waiting.extend([(right, truth), (left, truth)]),
            (EQUIVALENT, TRUE, [Some(known), _]) => waiting.push((right, known)),
            (EQUIVALENT, TRUE, [_, Some(known)]) => waiting.push((left, known)),
            (XOR, TRUE, [_, Some(TRUE)]) => waiting.push((left, FALSE)),
            _ => {
                for (side, formula) in sides.iter_mut().zip([left, right]).rev().filter(|(side, _)| side.is_none()) {
                    waiting.push((formula, *side.insert(self.new_truth())));
                }
                let [a, b] = sides.map(Option::unwrap_or_default);
                self.post(Kind::Gate, Event::Fixed, &[truth, a, b, Cell::int(table)])?;
            }
        }
        Ok(())
    }

    /// A truth value that tells whether at least so many of some others hold.
    fn at_least(&mut self, count: usize, truths: Vec<Cell>) -> Step<Cell> {
        let (sum, truth) = (Sum::of(truths.into_iter().map(|it| (-1, it)), Bound::Int(count as i64)), self.new_truth());
        self.post_sum(sum, Relation::AtMost, truth).map(|()| truth)
    }

    /// A truth value that tells whether two terms are equal.
    pub fn are_equal(&mut self, a: Cell, b: Cell) -> Step<Cell> {
        let truth = self.new_truth();
        self.post_sum(Sum::of([(1, a), (-1, b)], ZERO), Relation::Equal, truth).map(|()| truth)
    }

    /// Each tuple matches a row in all its columns. Once that is known to hold, the table itself prunes more.
    fn post_reified_tuples(&mut self, tuples: Cell, relation: Cell, truth: Cell) -> Step {
        if truth == TRUE {
            return self.post_tuples(tuples, relation);
        }
        let args = [truth, self.m.heap.deref(tuples), self.m.heap.deref(relation)];
        let (tuples, rows) = (self.lists(tuples, Store::variables)?, self.lists(relation, Store::integers)?);
        self.post(Kind::TableIf, Event::Fixed, &args)?;
        let mut found = Vec::new();
        for tuple in &tuples {
            let mut matches = Vec::new();
            for row in rows.iter().filter(|row| row.len() == tuple.len()) {
                let equal = tuple.iter().zip(row).map(|(&a, &b)| self.are_equal(a, b)).collect::<Step<_>>()?;
                matches.push(self.at_least(row.len(), equal)?);
            }
            found.push(self.at_least(1, matches)?);
        }
        let all = Sum::of(found.into_iter().map(|it| (-1, it)), Bound::Int(tuples.len() as i64));
        self.post_sum(all, Relation::AtMost, truth)
    }
}
