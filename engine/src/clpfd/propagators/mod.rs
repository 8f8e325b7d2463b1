//! The propagators. Each is a function that narrows the domains of its arguments, and the table here lists them all.
//!
//! Whatever else it does, a propagator must fail if its variables are all fixed and its constraint is false. It must
//! also bear two of its variables being the same.

pub mod arithmetic;
mod counting;
mod distinct;
mod graph;
mod linear;
mod logic;
mod lookup;
mod schedule;

use super::store::{Event, Propagator, Status, Step, Store};
use super::variable::{HIDDEN, is_marked, record_of};

#[derive(Clone, Copy, PartialEq)]
pub enum Priority {
    Cheap,
    /// Runs only when no cheap one is waiting.
    Costly,
}

/// Declares `Kind`. A row has the kind, its priority and its function, under a comment that gives its arguments.
macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident, $priority:ident, $run:path;)*) => {
        #[derive(Clone, Copy, PartialEq)]
        pub enum Kind { $($(#[$doc])* $kind),* }

        impl Kind {
            #[inline(always)]
            pub fn numbered(number: usize) -> Kind {
                [$(Kind::$kind),*][number]
            }

            #[inline(always)]
            pub fn priority(self) -> Priority {
                match self { $(Kind::$kind => Priority::$priority),* }
            }

            #[inline(always)]
            pub fn run(self, store: &mut Store, propagator: Propagator) -> Step<Status> {
                match self { $(Kind::$kind => $run(store, propagator)),* }
            }
        }
    };
}

kinds! {
    /// `X, Y, A, B`: X - Y is neither A nor B.
    NotEqual, Cheap, linear::not_equal;
    /// `X, Y, Factor, Offset`: X = Factor*Y + Offset.
    Affine, Cheap, linear::affine;
    /// `Truth, Relation, Constant, A1, X1, A2, X2...`: whether the sum is so related to zero.
    Linear, Cheap, linear::linear;
    /// `Truth, X, Value, Sense`: X = Value exactly if Truth = Sense.
    Is, Cheap, logic::is;
    /// `Truth, X, Domain`: whether X is in the domain.
    Member, Cheap, logic::member;
    /// `Truth, A, B, Table`: a connective.
    Gate, Cheap, logic::gate;
    /// `Order, X, Y`: zcompare/3, while the order is unbound.
    Compare, Cheap, logic::compare;
    /// `Length, Xs..., Ys...`: the first list does not come after the second.
    Lexical, Cheap, logic::lexical;
    /// `Z, X, Y`: Z = X*Y.
    Product, Cheap, arithmetic::product;
    /// `Z, X, Y, IsFloored`: Z is `X // Y` or `X div Y`.
    Quotient, Cheap, arithmetic::quotient;
    /// `Z, X, Y, IsFloored`: Z is `X rem Y` or `X mod Y`.
    Remainder, Cheap, arithmetic::remainder;
    /// `Z, X, Y`: Z = X^Y.
    Power, Cheap, arithmetic::power;
    /// `Z, X`: Z = abs(X).
    Absolute, Cheap, arithmetic::absolute;
    /// `Z, Sign, Xs...`: Z is the greatest X if the sign is 1, and the least if it is -1.
    Extreme, Cheap, arithmetic::extreme;
    /// `Z, Name, Xs...`: Z is the value of a function, once its arguments have theirs.
    Function, Cheap, arithmetic::function;
    /// `Position, Xs`: the X at this position differs from the others.
    Different, Cheap, distinct::different;
    /// `Xs...`: each can have a value that no other has.
    Distinct, Costly, distinct::distinct;
    /// `Xs...`: every node can reach every other, where node I leads to the values of the Ith X.
    Connected, Costly, distinct::connected;
    /// `Index, Value, Xs...`: element/3.
    Element, Cheap, lookup::element;
    /// `Cells, Rows, Count, Xs...`: the Xs are one of the first Count rows, each given by where it starts in the cells.
    Table, Costly, lookup::table;
    /// `Truth, Tuples, Rows`: tuples_in/2 is posted if the truth value becomes 1.
    TableIf, Cheap, lookup::table_if;
    /// `ByFlow, Length, Keys..., Counts..., Xs...`: global_cardinality/2.
    Cardinality, Costly, counting::cardinality;
    /// `Count, Xs...`: nvalue/2.
    ValueCount, Costly, counting::value_count;
    /// `X, XLength, Y, YLength`: the stretches of these lengths that start at X and at Y do not overlap.
    Apart, Cheap, schedule::apart;
    /// `Limit, Start1, End1, Usage1...`: cumulative/2.
    Cumulative, Costly, schedule::cumulative;
}

impl Store<'_> {
    /// Lets a propagator take account of two of its variables having been unified.
    pub fn merge_terms(&mut self, propagator: Propagator) -> Step {
        if propagator.kind(&self.m.heap) != Kind::Linear || !self.is_live(propagator) {
            return Ok(());
        }
        self.acting_for(propagator, |store| linear::merge_terms(store, propagator))
    }

    /// The propagators of a variable that still rule something out, as far as is easily seen, oldest first.
    pub fn constraints_on(&mut self, record: usize) -> Step<Vec<Propagator>> {
        let mut found = Vec::new();
        for propagator in Event::ALL.map(|event| self.live_subscribers(record, event)).concat() {
            let heap = &self.m.heap;
            // These are not dropped as soon as they could be.
            let is_open = match propagator.kind(heap) {
                Kind::NotEqual => linear::may_be_equal(self, propagator)?,
                Kind::Different => {
                    heap.args(self.arg(propagator, 1)).iter().filter(|&&it| heap.deref(it).is_var()).nth(1).is_some()
                }
                Kind::Compare => heap.deref(self.arg(propagator, 0)).is_var(),
                _ => true,
            };
            found.extend(is_open.then_some(propagator));
        }
        found.sort_by_key(|propagator| propagator.origin(&self.m.heap).index());
        Ok(found)
    }

    /// Whether a propagator does nothing but define a hidden truth value, which matters only if another reads it.
    pub fn defines_hidden_truth(&self, propagator: Propagator) -> bool {
        let heap = &self.m.heap;
        matches!(propagator.kind(heap), Kind::Linear | Kind::Is | Kind::Member | Kind::Gate | Kind::TableIf)
            && record_of(heap, heap.deref(self.arg(propagator, 0)))
                .is_some_and(|record| is_marked(heap, record, HIDDEN))
    }
}
