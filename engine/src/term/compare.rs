//! The standard order of terms: variables by age, then numbers by value, strings, atoms, and compound terms by
//! arity, name and arguments.

use std::cmp::Ordering;

use super::{Cell, Heap, Number, Revisits, Tag, View};

impl Heap {
    #[inline]
    pub fn compare(&self, a: Cell, b: Cell) -> Ordering {
        let (a, b) = (self.deref(a), self.deref(b));
        match (a.tag(), b.tag()) {
            (Tag::Int, Tag::Int) => (a.bits() as i64).cmp(&(b.bits() as i64)),
            _ if a == b => Ordering::Equal,
            _ => self.compare_terms(a, b),
        }
    }

    fn compare_terms(&self, a: Cell, b: Cell) -> Ordering {
        let mut revisits = Revisits::new(self.top);
        let mut waiting = Vec::new();
        let mut siblings = (std::slice::from_ref(&a), std::slice::from_ref(&b));
        loop {
            let (Some(&x), Some(&y)) = (siblings.0.split_off_first(), siblings.1.split_off_first()) else {
                let Some(next) = waiting.pop() else { return Ordering::Equal };
                siblings = next;
                continue;
            };
            let (x, y) = (self.deref(x), self.deref(y));
            if x == y {
                continue;
            }
            let order = match (self.view(x), self.view(y)) {
                (View::Int(m), View::Int(n)) => m.cmp(&n),
                (View::Atom(p), View::Atom(q)) => self.name(p).cmp(self.name(q)),
                (View::Var, View::Var) => x.index().cmp(&y.index()),
                (View::String, View::String) => self.blob_bytes(x).cmp(&self.blob_bytes(y)),
                (View::Compound(f, xs), View::Compound(g, ys)) if f == g => {
                    // A pair met again is equal so far, or the walk would have ended.
                    if !revisits.again((x, y)) {
                        if !siblings.0.is_empty() {
                            waiting.push(siblings);
                        }
                        siblings = (xs, ys);
                    }
                    continue;
                }
                (View::Compound(f, _), View::Compound(g, _)) => {
                    f.arity().cmp(&g.arity()).then_with(|| self.name(f.name()).cmp(self.name(g.name())))
                }
                (p, q) => match (self.number(x), self.number(y)) {
                    (Some(m), Some(n)) => compare_numbers(&m, &n),
                    _ => rank(p).cmp(&rank(q)),
                },
            };
            if order.is_ne() {
                return order;
            }
        }
    }
}

fn rank(view: View) -> u8 {
    match view {
        View::Var => 0,
        View::Int(_) | View::BigInt | View::Float(_) => 1,
        View::String => 2,
        View::Atom(_) => 3,
        View::Compound(..) => 4,
    }
}

/// By value, with a float before an equal integer, and not-a-number before everything.
fn compare_numbers(a: &Number, b: &Number) -> Ordering {
    let is_nan = |n: &Number| matches!(n, Number::Float(value) if value.is_nan());
    match (a.compare(b), a, b) {
        (None, ..) => is_nan(b).cmp(&is_nan(a)),
        (Some(order), Number::Float(x), Number::Float(y)) => order.then(x.total_cmp(y)),
        (Some(order), Number::Float(_), _) => order.then(Ordering::Less),
        (Some(order), _, Number::Float(_)) => order.then(Ordering::Greater),
        (Some(order), ..) => order,
    }
}
