//! Arithmetic expressions as sums. Each part that is not linear gets a hidden variable and a propagator:
//!
//! ```text
//! 2*(X + 1) - abs(X - Y)    becomes    2*X - A + 2,    with    A = abs(D)    and    X - Y - D = 0
//! ```
//!
//! The walk is a stack machine, so a sum of a million terms needs no recursion.

use super::bound::{Bound, Interval, ONE, ZERO};
use super::propagators::{Kind, arithmetic};
use super::store::{Event, Step, Store};
use super::sum::{FALSE, Relation, Sum, TRUE};
use super::variable::int;
use crate::arithmetic::Binary;
use crate::term::{Atom, Cell, Error, Heap, View};

/// One of the six comparisons, as `sign * (Left - Right) + offset` related to zero.
#[derive(Clone, Copy)]
pub struct Comparison {
    pub relation: Relation,
    sign: i64,
    offset: i64,
}

impl Comparison {
    #[inline]
    pub fn named(name: &str) -> Option<Comparison> {
        let (relation, sign, offset) = match name {
            "#=" => (Relation::Equal, 1, 0),
            "#\\=" => (Relation::Differ, 1, 0),
            "#=<" => (Relation::AtMost, 1, 0),
            "#<" => (Relation::AtMost, 1, 1),
            "#>=" => (Relation::AtMost, -1, 0),
            "#>" => (Relation::AtMost, -1, 1),
            _ => return None,
        };
        Some(Comparison { relation, sign, offset })
    }

    pub fn holds(self, left: i64, right: i64) -> bool {
        match self.relation {
            Relation::Equal => left == right,
            Relation::Differ => left != right,
            Relation::AtMost => self.sign * left.cmp(&right) as i64 + self.offset <= 0,
        }
    }
}

/// The value of a shallow expression of small integers, if it is easily found.
pub fn small_value(heap: &Heap, term: Cell, depth: u32) -> Option<i64> {
    match heap.view(term) {
        View::Int(value) => Some(value),
        View::Compound(functor, &[left, right]) if depth > 0 => {
            let (a, b) = (small_value(heap, left, depth - 1)?, small_value(heap, right, depth - 1)?);
            match functor.name() {
                Atom::PLUS => a.checked_add(b),
                Atom::MINUS => a.checked_sub(b),
                Atom::STAR => a.checked_mul(b),
                Atom::DOUBLE_SLASH => a.checked_div(b),
                Atom::MOD if b > 0 => Some(a.rem_euclid(b)),
                _ => None,
            }
        }
        _ => None,
    }
}

/// The function of arithmetic that a function of two arguments in a constraint stands for. On integers, `/` is `//`.
pub fn binary(name: Atom) -> Option<Binary> {
    use Binary::*;
    match Binary::named(name)? {
        Divide => Some(IntDivide),
        Power | Gcd | Lcm | GetBit | Atan2 | Log | CopySign | NextToward => None,
        function => Some(function),
    }
}

enum Task {
    Read(Cell),
    /// Apply a function of so many arguments to the sums on top of the stack.
    Apply(Atom, usize),
}

/// The sums of the operands that are waiting for their function.
struct Operands {
    /// The terms of all of them, one sum after another, so that adding two moves nothing.
    terms: Vec<(Bound, Cell)>,
    /// Where each sum's terms start, and its constant.
    sums: Vec<(usize, Bound)>,
    /// Under reification, the truth values that say whether each division or power is defined.
    conditions: Option<Vec<Cell>>,
}

impl Operands {
    fn push(&mut self, heap: &Heap, term: Cell) {
        let value = Bound::of(heap, term);
        self.sums.push((self.terms.len(), value.clone().unwrap_or(ZERO)));
        self.terms.extend(value.is_none().then_some((ONE, term)));
    }

    fn top(&mut self) -> &mut (usize, Bound) {
        self.sums.last_mut().expect("every operand was read")
    }

    fn pop(&mut self) -> Sum {
        let (start, constant) = self.sums.pop().expect("every operand was read");
        let terms = if start == 0 { std::mem::take(&mut self.terms) } else { self.terms.split_off(start) };
        Sum { terms, constant }
    }

    fn scale(&mut self, factor: &Bound) {
        let (start, constant) = self.top();
        *constant = &*constant * factor;
        let start = *start;
        self.terms[start..].iter_mut().for_each(|(coefficient, _)| *coefficient = &*coefficient * factor);
    }

    /// Adds `sign` times the top sum to the one below it.
    fn add(&mut self, sign: i64) {
        if sign < 0 {
            self.scale(&Bound::Int(-1));
        }
        let (_, added) = self.sums.pop().expect("every operand was read");
        let (_, constant) = self.top();
        *constant = &*constant + &added;
    }

    /// Multiplies the top two sums, unless neither is a constant.
    fn multiply(&mut self) -> bool {
        let [.., (left, _), (right, _)] = self.sums[..] else { return false };
        if left != right && right != self.terms.len() {
            return false;
        }
        let (_, factor) = self.sums.remove(self.sums.len() - 1 - usize::from(left == right));
        self.scale(&factor);
        true
    }
}

impl Store<'_> {
    /// Posts that `truth` tells whether two expressions compare so. One that is undefined makes the comparison false.
    pub fn post_comparison(&mut self, comparison: Comparison, left: Cell, right: Cell, truth: Cell) -> Step {
        let is_plain = self.m.heap.deref(truth) == TRUE;
        if is_plain && comparison.relation == Relation::Differ && self.post_distance(left, right)? {
            return Ok(());
        }
        let (mut sum, conditions) = self.read_difference(left, right, !is_plain)?;
        if comparison.sign < 0 {
            sum.scale(&Bound::Int(-1));
        }
        sum.constant = &sum.constant + &Bound::Int(comparison.offset);
        if conditions.is_empty() {
            return self.post_sum(sum, comparison.relation, truth);
        }
        let holds = self.new_truth();
        self.post_sum(sum, comparison.relation, holds)?;
        let all = Bound::Int(conditions.len() as i64 + 1);
        self.post_sum(Sum::of(conditions.into_iter().chain([holds]).map(|it| (-1, it)), all), Relation::AtMost, truth)
    }

    /// Posts `abs(X - Y) #\= N` as one propagator, if that is what the two sides are.
    fn post_distance(&mut self, left: Cell, right: Cell) -> Step<bool> {
        let heap = &self.m.heap;
        let parts = [(left, right), (right, left)].into_iter().find_map(|(absolute, distance)| {
            let [x, y] = heap.unpack(heap.unpack::<1>(absolute, Atom::ABS)?[0], Atom::MINUS)?;
            let distance = Cell::checked_int(small_value(heap, distance, 2).filter(|&it| it >= 0)?)?;
            (x.is_var() && y.is_var()).then(|| [x, y, distance, Cell::int(-int(distance))])
        });
        parts.map_or(Ok(false), |args| self.post(Kind::NotEqual, Event::Fixed, &args).map(|()| true))
    }

    /// The sum for `left - right`, and the conditions under which it is defined, if it is reified.
    fn read_difference(&mut self, left: Cell, right: Cell, is_reified: bool) -> Step<(Sum, Vec<Cell>)> {
        let conditions = is_reified.then(Vec::new);
        let mut operands = Operands { terms: Vec::with_capacity(4), sums: Vec::with_capacity(4), conditions };
        let mut tasks = Vec::with_capacity(8);
        tasks.extend([Task::Apply(Atom::MINUS, 2), Task::Read(right), Task::Read(left)]);
        // A walk of more terms than the heap holds has shared parts or a cycle.
        let (mut steps, suspicious) = (0, self.m.heap.top());
        while let Some(task) = tasks.pop() {
            match task {
                Task::Read(term) => self.read(term, &mut tasks, &mut operands)?,
                Task::Apply(name, arity) => self.apply(name, arity, &mut operands)?,
            }
            steps += 1;
            if steps == suspicious
                && let Some(side) = [left, right].into_iter().find(|&it| self.m.heap.is_cyclic(it))
            {
                return self.raise(Error::domain("clpfd_expression", side));
            }
            if steps % 4096 == 0 {
                self.check(self.m.heap.afford(size_of_val(&operands.terms[..])))?;
                self.spend(1024)?;
            }
        }
        Ok((operands.pop(), operands.conditions.unwrap_or_default()))
    }

    fn read(&mut self, term: Cell, tasks: &mut Vec<Task>, operands: &mut Operands) -> Step {
        let heap = &self.m.heap;
        let term = match heap.view(term) {
            View::Var | View::Int(_) | View::BigInt => term,
            View::Compound(functor, &[inner]) if matches!(heap.name(functor.name()), "?" | "#") => inner,
            View::Compound(functor, args) if is_function(heap, functor.name(), args.len()) => {
                tasks.push(Task::Apply(functor.name(), args.len()));
                tasks.extend(args.iter().rev().map(|&arg| Task::Read(arg)));
                return Ok(());
            }
            _ => return self.raise(Error::domain("clpfd_expression", term)),
        };
        let term = self.var(term)?.cell;
        operands.push(&self.m.heap, term);
        Ok(())
    }

    fn apply(&mut self, name: Atom, arity: usize, operands: &mut Operands) -> Step {
        match (name, arity) {
            (Atom::PLUS, 2) => operands.add(1),
            (Atom::MINUS, 2) => operands.add(-1),
            (Atom::MINUS, 1) => operands.scale(&Bound::Int(-1)),
            (Atom::STAR, 2) if operands.multiply() => {}
            _ => {
                let last = self.term_for(operands.pop())?;
                let result = if arity == 1 {
                    self.post_unary(name, last)?
                } else {
                    let first = self.term_for(operands.pop())?;
                    self.post_binary(name, first, last, operands.conditions.as_mut())?
                };
                operands.push(&self.m.heap, self.m.heap.deref(result));
            }
        }
        Ok(())
    }

    /// An integer or a variable that equals a sum.
    fn term_for(&mut self, mut sum: Sum) -> Step<Cell> {
        match sum.terms[..] {
            [] => Ok(sum.constant.to_term(&mut self.m.heap)),
            [(Bound::Int(1), term)] if sum.constant == ZERO => Ok(term),
            _ => {
                let total = self.new_var();
                sum.terms.push((Bound::Int(-1), total));
                self.post_sum(sum, Relation::Equal, TRUE).map(|()| total)
            }
        }
    }

    fn post_unary(&mut self, name: Atom, x: Cell) -> Step<Cell> {
        if let Some(value) = self.value(x) {
            return arithmetic::evaluate(self, name, &[value]);
        }
        let result = self.new_var();
        match name {
            Atom::ABS => self.post(Kind::Absolute, Event::Any, &[result, x])?,
            _ => self.post(Kind::Function, Event::Fixed, &[result, name.into(), x])?,
        }
        Ok(result)
    }

    fn post_binary(&mut self, name: Atom, x: Cell, mut y: Cell, conditions: Option<&mut Vec<Cell>>) -> Step<Cell> {
        use Binary::*;
        // The one function that arithmetic does not have is `rdiv`, which is a division that leaves nothing over.
        let (function, is_exact) = binary(name).map_or((IntDivide, true), |function| (function, false));
        let name = if function == IntDivide { Atom::DOUBLE_SLASH } else { name };
        match (function, conditions) {
            (IntDivide | FloorDivide | Mod | Rem, Some(conditions)) => {
                y = self.safe_divisor(y, conditions)?;
                if is_exact {
                    let (rest, divides) = (self.post_binary(Atom::MOD, x, y, None)?, self.new_truth());
                    self.post_sum(Sum::of([(1, rest)], ZERO), Relation::Equal, divides)?;
                    conditions.push(divides);
                }
            }
            (IntDivide | FloorDivide | Mod | Rem, None) => {
                self.remove(y, Cell::int(0))?;
                if is_exact {
                    let quotient = self.new_var();
                    return self.post(Kind::Product, Event::Bounds, &[x, y, quotient]).map(|()| quotient);
                }
            }
            (IntPower, Some(conditions)) => y = self.safe_exponent(x, y, conditions)?,
            _ => {}
        }
        if let (Some(a), Some(b)) = (self.value(x), self.value(y)) {
            return arithmetic::evaluate(self, name, &[a, b]);
        }
        if matches!(function, ShiftLeft | ShiftRight) {
            return self.post_shift(x, y, if function == ShiftLeft { 1 } else { -1 });
        }
        let (result, flag) = (self.new_var(), |is_set: bool| Cell::int(is_set.into()));
        match function {
            Multiply => self.post(Kind::Product, Event::Any, &[result, x, y]),
            IntDivide | FloorDivide => {
                self.post(Kind::Quotient, Event::Any, &[result, x, y, flag(function == FloorDivide)])
            }
            Mod | Rem => self.post(Kind::Remainder, Event::Bounds, &[result, x, y, flag(function == Mod)]),
            IntPower => self.post(Kind::Power, Event::Bounds, &[result, x, y]),
            Min | Max => self.post(
                Kind::Extreme,
                Event::Bounds,
                &[result, Cell::int(if function == Max { 1 } else { -1 }), x, y],
            ),
            _ => self.post(Kind::Function, Event::Fixed, &[result, name.into(), x, y]),
        }?;
        Ok(result)
    }

    /// `x * 2^max(n, 0) div 2^max(-n, 0)`, where `n` is `sign * y`.
    fn post_shift(&mut self, mut x: Cell, y: Cell, sign: i64) -> Step<Cell> {
        for (sign, name) in [(sign, Atom::STAR), (-sign, Atom::DIV)] {
            if self.bounds_of(y)?.signed(sign).max > ZERO {
                let places = self.term_for(Sum::of([(sign, y)], ZERO))?;
                let places = self.post_binary(Atom::MAX, places, Cell::int(0), None)?;
                let factor = self.post_binary(Atom::CARET, Cell::int(2), places, None)?;
                x = self.post_binary(name, x, factor, None)?;
            }
        }
        Ok(x)
    }

    /// A divisor that is `y`, or 1 if that is zero.
    fn safe_divisor(&mut self, y: Cell, conditions: &mut Vec<Cell>) -> Step<Cell> {
        let var = self.var(y)?;
        if !self.contains(var, FALSE) {
            return Ok(y);
        }
        let is_defined = self.new_truth();
        conditions.push(is_defined);
        self.post_sum(Sum::of([(1, y)], ZERO), Relation::Differ, is_defined)?;
        let divisor = self.term_for(Sum::of([(1, y), (-1, is_defined)], ONE))?;
        self.remove(divisor, FALSE).map(|()| divisor)
    }

    /// An exponent that is `y`, or 0 if `x ^ y` is no integer.
    fn safe_exponent(&mut self, x: Cell, y: Cell, conditions: &mut Vec<Cell>) -> Step<Cell> {
        if self.var(y)?.min >= 0 {
            return Ok(y);
        }
        let [is_natural, is_unit, is_defined] = std::array::from_fn(|_| self.new_truth());
        conditions.push(is_defined);
        self.post_membership(y, &Interval::at_least(ZERO).into(), is_natural)?;
        self.post_membership(x, &arithmetic::units(), is_unit)?;
        self.post_sum(Sum::of([(-1, is_natural), (-1, is_unit)], ONE), Relation::AtMost, is_defined)?;
        self.post_binary(Atom::STAR, y, is_defined, None)
    }

    /// Posts that a sum compares so with an expression.
    pub fn post_total(&mut self, terms: Vec<(Bound, Cell)>, comparison: Comparison, total: Cell) -> Step {
        let (mut sum, _) = self.read_difference(FALSE, total, false)?;
        sum.terms.extend(terms);
        sum.scale(&Bound::Int(comparison.sign));
        sum.constant = &sum.constant + &Bound::Int(comparison.offset);
        self.post_sum(sum, comparison.relation, TRUE)
    }
}

fn is_function(heap: &Heap, name: Atom, arity: usize) -> bool {
    match arity {
        1 => matches!(name, Atom::MINUS | Atom::ABS | Atom::BACKSLASH | Atom::MSB | Atom::LSB | Atom::POPCOUNT),
        2 => binary(name).is_some() || heap.name(name) == "rdiv",
        _ => false,
    }
}
