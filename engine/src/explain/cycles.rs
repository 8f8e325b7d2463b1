//! Noticing that an observed goal is going round in circles, and saying what its recursion was doing when it is stopped.
//!
//! With no side effects, a call does what an equal call did. So let V1, V2, ... be equal calls, each made inside the one
//! before. If V1 does not exit between the call of one of these and the next, then V2 will not in the round after that,
//! and so on: the search never comes back. `nat(X)` is no such case, since each round gives it an answer.

use rustc_hash::FxHashMap;

use super::frame::{Call, origin};
use crate::database::{ModuleKind, PredId};
use crate::diagnostics::loops::REMEMBER;
use crate::diagnostics::loops::trend::{self, Sample, Trend, variant_key};
use crate::diagnostics::{calls, table_advice};
use crate::machine::Machine;
use crate::source::words::listed;
use crate::term::Cell;

/// How many ancestors are searched for an equal call.
const LONGEST_CYCLE: usize = 1000;

/// The built-ins and the libraries whose outcome depends on nothing but their arguments, and that change nothing.
const PURE: &str = "= \\= == \\== @< @> @=< @>= compare var nonvar atom number integer float atomic compound callable \
    is_list ground functor arg =.. copy_term length memberchk between succ plus sort msort keysort findall bagof setof \
    forall not once ignore phrase fail false print atom_codes atom_chars atom_length atom_concat number_codes";
const PURE_LIBRARIES: [&str; 5] = ["lists", "apply", "pairs", "ordsets", "assoc"];
const COMPARISONS: [&str; 7] = ["is", "<", ">", "=<", ">=", "=:=", "=\\="];
const CHANGING_FUNCTIONS: [&str; 4] = ["random", "random_float", "cputime", "realtime"];

/// Equal calls, each made inside the one before.
struct Nest {
    /// The numbers of the outermost and the innermost.
    first: usize,
    latest: usize,
    /// Whether the outermost has exited since the innermost was called.
    has_exited: bool,
}

/// A call that is equal to one of its ancestors.
pub struct Repeat {
    /// The calls from that ancestor to this one, innermost first.
    calls: Vec<Call>,
    /// Whether the search can never get out, and not even to give an answer.
    pub is_trap: bool,
}

#[derive(Default)]
pub struct Cycles {
    nests: FxHashMap<u64, Nest>,
    /// The key of each nest, by the number of its first call.
    keys: FxHashMap<usize, u64>,
    /// The number of the latest call after which an equal call may not do the same.
    latest_effect: usize,
}

fn is_pure(m: &Machine, call: &Call) -> bool {
    let name_of = |term: Cell| m.heap.functor(term).map_or("", |functor| m.heap.name(functor.name()));
    let name = name_of(call.goal);
    match call.kind(m) {
        // The depth limit and the tables are there to end such recursions.
        _ if call.scope.gauge.is_some() || call.tabled(m).is_some() => false,
        ModuleKind::User => true,
        ModuleKind::Library => call.pred.is_some_and(|pred| PURE_LIBRARIES.contains(&m.heap.name(m.db[pred].module))),
        _ if COMPARISONS.contains(&name) => {
            !m.heap.any_subterm(call.goal, |it| CHANGING_FUNCTIONS.contains(&name_of(it)))
        }
        _ => {
            calls::OUTPUT.contains(&(name, m.heap.args(call.goal).len()))
                || PURE.split_whitespace().any(|it| it == name)
        }
    }
}

impl Cycles {
    /// Is told of every call, watched or not.
    pub fn note_effects(&mut self, m: &Machine, call: &Call) {
        if !is_pure(m, call) {
            self.latest_effect = call.id;
        }
    }

    pub fn note_exit(&mut self, call: &Call) {
        let nest = self.keys.get(&call.id).and_then(|key| self.nests.get_mut(key));
        nest.into_iter().for_each(|nest| nest.has_exited = true);
    }

    pub fn note_call(&mut self, m: &Machine, call: &Call) -> Option<Repeat> {
        let key = variant_key(m, call.goal).filter(|_| call.kind(m) == ModuleKind::User)?;
        if let Some(nest) = self.nests.get_mut(&key).filter(|nest| nest.first > self.latest_effect) {
            let calls: Vec<Call> = call.lineage(m).take(LONGEST_CYCLE).take_while(|it| it.id >= nest.latest).collect();
            if calls.last().is_some_and(|outer| outer.id == nest.latest && outer.pred == call.pred) {
                nest.latest = call.id;
                return Some(Repeat { calls, is_trap: !std::mem::take(&mut nest.has_exited) });
            }
        }
        let old = self.nests.insert(key, Nest { first: call.id, latest: call.id, has_exited: false });
        old.into_iter().for_each(|old| _ = self.keys.remove(&old.first));
        self.keys.insert(call.id, key);
        None
    }

    pub fn bytes(&self) -> usize {
        self.nests.capacity() * 2 * size_of::<(u64, Nest)>()
    }
}

/// A watched call that is still running, as it was when it was made.
fn sample(m: &mut Machine, call: &Call) -> Sample {
    m.as_at(call.level - 1, |m| Sample::of(m, call.goal))
}

impl Repeat {
    /// Whether a goal that is waiting could take away the choice points of the cycle, and so end it.
    pub fn may_be_cut(&self, m: &Machine) -> bool {
        let name_of = |term: Cell| m.heap.functor(term).map_or("", |functor| m.heap.name(functor.name()));
        m.heap.any_subterm(self.calls[0].rest, |part| matches!(name_of(part), "!" | "$then" | "$negated"))
            || self.calls[0].lineage(m).any(|call| call.kind(m) != ModuleKind::User)
    }

    /// The cycle in words, with the way to end it.
    pub fn text(&self, m: &mut Machine) -> String {
        let own: Vec<Call> = self.calls.iter().rev().copied().filter(|it| it.kind(m) == ModuleKind::User).collect();
        let (Some((last, earlier)), Some(pred)) = (own.split_last(), self.calls[0].pred) else { return String::new() };
        let mut texts: Vec<String> = earlier.iter().map(|call| sample(m, call).text).collect();
        texts.push(Sample::of(m, last.goal).text);
        let mut places = Vec::new();
        for place in earlier.iter().filter_map(|call| call.entered).map(|clause| origin(m, clause.clause(m))) {
            places.extend(Some(place).filter(|place| !places.contains(place)));
        }
        let table = table_advice(m, pred, ", or");
        let advice = match earlier {
            _ if !self.is_trap => "To follow it further, raise the flag explain_nodes.".into(),
            [_] => format!("To end it, put a goal that makes progress before the recursive call{table}."),
            _ => format!("To end it, {REMEMBER}{table}."),
        };
        let (calls, places) = (trend::chain(texts.iter().map(String::as_str).collect()), listed(places, "and"));
        format!(
            "Stopped in a cycle:{calls}\nThat is the same call again, by way of {places}, so the search never ends.\n{advice}"
        )
    }
}

/// The first calls and the latest of a recursion that is at least so deep above a call, and what they show.
pub fn recursion(m: &mut Machine, call: &Call, depth: usize) -> Option<(String, Option<Trend>)> {
    let own: Vec<Call> = call.lineage(m).skip(1).filter(|it| it.kind(m) == ModuleKind::User).collect();
    let count = |pred: Option<PredId>| own.iter().filter(|it| it.pred == pred).count();
    let pred =
        own.iter().take(trend::MOST).map(|it| it.pred).find(|&pred| count(pred) >= depth.max(trend::FEWEST + 1))??;
    let of_pred: Vec<Call> = own.into_iter().filter(|it| it.pred == Some(pred)).collect();
    let samples: Vec<Sample> = of_pred[1..].iter().rev().take(trend::MOST).map(|call| sample(m, call)).collect();
    let latest = sample(m, &of_pred[0]);
    Some((
        format!("The calls were{}", trend::outline(&samples, Some(&latest))),
        Trend::of(m, pred, &samples, Some(&latest)),
    ))
}
