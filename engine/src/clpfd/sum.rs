//! Linear sums, and the choice of the cheapest way to compare one with zero.
//!
//! ```text
//! 2*X - 6 = 0          X is fixed              X - Y + 2 = 0      an Affine propagator, which keeps holes
//! X - Y = 0            X and Y are unified     X - Y + 2 \= 0     a NotEqual propagator
//! X + Y - Z =< 0       one Linear propagator, however many terms there are
//! ```

use super::bound::{Bound, Interval, ONE, ZERO};
use super::domain::Domain;
use super::propagators::Kind;
use super::store::{Event, Step, Store};
use super::variable::pack_domain;
use crate::term::Cell;

/// The truth value of a constraint that simply holds.
pub const TRUE: Cell = Cell::int(1);
pub const FALSE: Cell = Cell::int(0);

/// How a sum compares with zero.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Relation {
    Equal,
    Differ,
    AtMost,
}

impl Relation {
    pub const ALL: [Relation; 3] = [Relation::Equal, Relation::Differ, Relation::AtMost];
}

/// Coefficients with their variables, and a constant.
#[derive(Clone)]
pub struct Sum {
    pub terms: Vec<(Bound, Cell)>,
    pub constant: Bound,
}

impl Sum {
    /// A sum of terms with small coefficients.
    pub fn of(terms: impl IntoIterator<Item = (i64, Cell)>, constant: Bound) -> Sum {
        Sum { terms: terms.into_iter().map(|(factor, term)| (Bound::Int(factor), term)).collect(), constant }
    }

    pub fn scale(&mut self, factor: &Bound) {
        self.terms.iter_mut().for_each(|(coefficient, _)| *coefficient = &*coefficient * factor);
        self.constant = &self.constant * factor;
    }

    /// Makes this the sum that is at most zero exactly if it was above zero.
    pub fn invert(&mut self) {
        self.scale(&Bound::Int(-1));
        self.constant = &self.constant + &ONE;
    }

    /// Divides by the coefficients' common factor, and tells whether that divided the constant too. If not, it is
    /// rounded up, which keeps the sign of the sum.
    fn reduce(&mut self) -> bool {
        if self.terms.iter().any(|(coefficient, _)| matches!(coefficient, Bound::Int(1 | -1))) {
            return true;
        }
        let factor = self.terms.iter().fold(ZERO, |factor, (coefficient, _)| factor.gcd(coefficient));
        if factor <= ONE {
            return true;
        }
        self.terms.iter_mut().for_each(|(coefficient, _)| *coefficient = coefficient.div_floor(&factor));
        let is_exact = self.constant.div_exact(&factor).is_some();
        self.constant = self.constant.div_ceil(&factor);
        is_exact
    }
}

impl Store<'_> {
    /// Leaves each unbound variable once, and moves the rest to the constant.
    pub fn simplify(&mut self, sum: &mut Sum) -> Step {
        for (coefficient, term) in &mut sum.terms {
            *term = self.var(*term)?.cell;
            if let Some(value) = self.value(*term) {
                sum.constant = &sum.constant + &(&std::mem::replace(coefficient, ZERO) * &value);
            }
        }
        sum.terms.sort_unstable_by_key(|(_, term)| term.bits());
        sum.terms.dedup_by(|next, last| {
            if next.1 == last.1 {
                last.0 = &last.0 + &next.0;
            }
            next.1 == last.1
        });
        sum.terms.retain(|(coefficient, _)| *coefficient != ZERO);
        Ok(())
    }

    /// Posts that `truth`, which is 0, 1 or a variable of those values, tells whether a sum is so related to zero.
    pub fn post_sum(&mut self, mut sum: Sum, mut relation: Relation, truth: Cell) -> Step {
        let mut truth = self.m.heap.deref(truth);
        if truth == FALSE {
            truth = TRUE;
            match relation {
                Relation::Equal => relation = Relation::Differ,
                Relation::Differ => relation = Relation::Equal,
                Relation::AtMost => sum.invert(),
            }
        }
        self.simplify(&mut sum)?;
        if !sum.reduce() && relation != Relation::AtMost {
            return self.decide(truth, relation == Relation::Differ);
        }
        let Sum { terms, constant } = &sum;
        match (&terms[..], relation) {
            ([], Relation::AtMost) => self.decide(truth, constant.sign() <= 0),
            ([], _) => self.decide(truth, (constant.sign() == 0) == (relation == Relation::Equal)),
            // The coefficient of a lone variable has been reduced to 1 or -1.
            ([(sign, x)], Relation::Equal | Relation::Differ) => {
                let value = (-&(sign * constant)).to_term(&mut self.m.heap);
                match (truth, relation) {
                    (TRUE, Relation::Equal) => self.fix(*x, value),
                    (TRUE, _) => self.remove(*x, value),
                    _ => self.post(
                        Kind::Is,
                        Event::Any,
                        &[truth, *x, value, Cell::int((relation == Relation::Equal).into())],
                    ),
                }
            }
            ([(sign, x)], Relation::AtMost) if truth == TRUE => {
                self.restrict(*x, &Interval::at_most(ZERO).preimage(sign, constant))
            }
            ([x, y], Relation::Equal) if truth == TRUE && is_affine(x, y, constant) => self.post_affine(x, y, constant),
            ([x, y], Relation::Equal) if truth == TRUE && is_affine(y, x, constant) => self.post_affine(y, x, constant),
            (&[(Bound::Int(a @ (1 | -1)), x), (Bound::Int(b), y)], Relation::Differ) if truth == TRUE && a == -b => {
                let offset = (constant * &Bound::Int(b)).to_term(&mut self.m.heap);
                if offset.as_int().is_none() {
                    return self.post_linear(&sum, relation, truth);
                }
                self.post(Kind::NotEqual, Event::Fixed, &[x, y, offset, offset])
            }
            _ => self.post_linear(&sum, relation, truth),
        }
    }

    /// Gives a truth value its value.
    #[inline]
    pub fn decide(&mut self, truth: Cell, holds: bool) -> Step {
        if truth == TRUE { self.require(holds) } else { self.fix(truth, Cell::int(holds.into())) }
    }

    /// Posts `a*x + b*y + constant = 0`, where `a` is 1 or -1.
    fn post_affine(&mut self, (a, x): &(Bound, Cell), (b, y): &(Bound, Cell), constant: &Bound) -> Step {
        let (factor, offset) = (-&(a * b), -&(a * constant));
        if factor == ONE && offset == ZERO {
            return self.equate(*x, *y);
        }
        let [factor, offset] = [factor, offset].map(|it| it.to_term(&mut self.m.heap));
        self.post(Kind::Affine, Event::Any, &[*x, *y, factor, offset])
    }

    fn post_linear(&mut self, sum: &Sum, relation: Relation, truth: Cell) -> Step {
        let mut args = Vec::with_capacity(3 + 2 * sum.terms.len());
        args.extend([truth, Cell::count(relation as usize), sum.constant.to_term(&mut self.m.heap)]);
        args.extend(sum.terms.iter().flat_map(|(coefficient, term)| [coefficient.to_term(&mut self.m.heap), *term]));
        let event = match (relation, truth) {
            (Relation::AtMost, _) | (Relation::Equal, TRUE) => Event::Bounds,
            (Relation::Differ, TRUE) => Event::Fixed,
            _ => Event::Any,
        };
        self.post(Kind::Linear, event, &args)
    }

    /// Posts that `truth` tells whether a term is in a domain.
    pub fn post_membership(&mut self, term: Cell, domain: &Domain, truth: Cell) -> Step {
        let term = self.var(term)?.cell;
        match self.m.heap.deref(truth) {
            TRUE => self.intersect(term, domain),
            FALSE => self.intersect(term, &domain.complement()),
            truth => {
                let packed = pack_domain(&mut self.m.heap, domain.intervals());
                self.post(Kind::Member, Event::Any, &[truth, term, packed])
            }
        }
    }
}

/// Whether an equation makes the first variable a shift or a multiple of the second. As in SWI-Prolog, only those carry
/// holes from one domain to the other: more pruning would change which variable `ff` picks.
fn is_affine((a, _): &(Bound, Cell), (b, _): &(Bound, Cell), constant: &Bound) -> bool {
    a.abs() == ONE && (b.abs() == ONE || *constant == ZERO)
}
