//! What the arguments of a recursion are doing.
//!
//! From `fact(3, 7)`, `fact(2, _)`, `fact(1, _)`, `fact(0, _)`, `fact(-1, _)` and the clause `fact(0, 1)` comes
//! "argument 1 has run past the base case".

use std::cmp::Ordering;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow;

use crate::database::{ClauseRef, PredId};
use crate::diagnostics::calls;
use crate::machine::Machine;
use crate::source::words;
use crate::syntax::number_text;
use crate::term::{Atom, Cell, HasHeap, Number, Tag};

/// How many calls it takes to show a trend, and how many are worth taking.
pub const FEWEST: usize = 3;
pub const MOST: usize = 40;
/// How many subterms of a goal are looked at.
const LARGEST: usize = 500;
/// Calls share a line if they are no longer than this together.
const SHORT_LINE: usize = 130;

/// A hash that is the same for goals which differ only in the names of their variables. A large goal has none, and
/// nor has one with a constraint.
pub fn variant_key(m: &Machine, goal: Cell) -> Option<u64> {
    let (mut hasher, mut variables, mut left) = (DefaultHasher::new(), Vec::new(), LARGEST);
    let unfit = m.heap.walk(goal, |part| {
        match part.tag() {
            _ if left == 0 => return ControlFlow::Break(()),
            Tag::AttVar => return ControlFlow::Break(()),
            Tag::Ref => {
                let known = variables.iter().position(|&it| it == part);
                variables.extend(known.is_none().then_some(part));
                Cell::var(known.unwrap_or(variables.len() - 1)).hash(&mut hasher);
            }
            Tag::Boxed => m.heap.blob_cells(part).hash(&mut hasher),
            _ => m.heap.functor(part).map_or(part, |functor| functor.header()).hash(&mut hasher),
        }
        left -= 1;
        ControlFlow::Continue(())
    });
    unfit.is_none().then(|| hasher.finish())
}

#[derive(Clone)]
enum Measure {
    Number(Number),
    /// How many subterms any other term has.
    Size(usize),
}

/// A call as it was when it was made.
#[derive(Clone)]
pub struct Sample {
    pub text: String,
    key: Option<u64>,
    args: Vec<Measure>,
}

impl Sample {
    pub fn of(m: &Machine, goal: Cell) -> Sample {
        let size = |arg| {
            let mut size = 0;
            m.heap.any_subterm(arg, |_| {
                size += 1;
                size == LARGEST
            });
            Measure::Size(if size < LARGEST && m.heap.is_cyclic(arg) { LARGEST } else { size })
        };
        let args = m.heap.args(goal).iter().map(|&arg| m.heap.number(arg).map_or_else(|| size(arg), Measure::Number));
        Sample { text: words::plain_goal(m, goal), key: variant_key(m, goal), args: args.collect() }
    }

    fn number(&self, position: usize) -> Option<&Number> {
        if let Measure::Number(number) = self.args.get(position)? { Some(number) } else { None }
    }
}

/// The first call that is the same as an earlier one.
fn first_repeat(samples: &[Sample]) -> Option<usize> {
    (1..samples.len()).find(|&at| samples[..at].iter().any(|it| it.key.is_some() && it.key == samples[at].key))
}

/// Some calls in their order, to follow a few words: on the same line if they are short, and else one to a line.
pub fn chain(mut calls: Vec<&str>) -> String {
    if calls.len() > words::MAX_LISTED {
        calls.splice(FEWEST..calls.len() - FEWEST, ["..."]);
    }
    let line = calls.join(" → ");
    if line.chars().count() <= SHORT_LINE { format!(" {line}") } else { format!("\n  {}", calls.join("\n→ ")) }
}

/// The first few calls of a recursion, or those up to its first repeat, and then the latest.
pub fn outline(samples: &[Sample], latest: Option<&Sample>) -> String {
    let shown = first_repeat(samples).map_or(FEWEST, |at| FEWEST.max(at + 1));
    let first = samples.iter().take(shown).map(|it| it.text.as_str());
    chain(first.chain(["..."]).chain(latest.map(|it| it.text.as_str())).collect())
}

/// What some calls show.
pub struct Trend {
    pub words: String,
    pub kind: Kind,
}

pub enum Kind {
    /// One of the calls is the same as an earlier one.
    Repeats,
    /// A number has missed the clause that should have ended the recursion.
    Misses { base: ClauseRef, advice: String },
    /// Some arguments keep going one way, which may be as it should.
    Drifts,
}

impl Trend {
    /// `samples` are calls of a predicate, each made for the one before, and `latest` came long after.
    pub fn of(m: &mut Machine, pred: PredId, samples: &[Sample], latest: Option<&Sample>) -> Option<Trend> {
        if let Some(at) = first_repeat(samples) {
            let words = format!("the same call comes round again: {}", samples[at].text);
            return Some(Trend { words, kind: Kind::Repeats });
        }
        let (mut changes, all) = (Vec::new(), samples.iter().chain(latest).collect::<Vec<_>>());
        for position in (0..samples.first()?.args.len()).filter(|_| samples.len() >= FEWEST) {
            let size = |it: &Sample| if let Measure::Size(size) = it.args[position] { size } else { 1 };
            if let Some(numbers) = all.iter().map(|it| it.number(position)).collect::<Option<Vec<_>>>() {
                let Some(way) = direction(&numbers, |a, b| b.compare(a)) else { continue };
                if let Some(missed) = missed_base(m, pred, position, way, &all) {
                    return Some(missed);
                }
                changes.push((position, if way.is_lt() { "keeps falling" } else { "keeps rising" }));
            } else {
                let sizes: Vec<usize> = samples.iter().map(size).take_while(|&size| size < LARGEST).collect();
                let grows = direction(&sizes, |a, b| Some(b.cmp(a))) == Some(Ordering::Greater);
                changes.extend(grows.then_some((position, "is a term that keeps growing")));
            }
        }
        let words = words::listed(changes.iter().map(|(at, change)| format!("argument {} {change}", at + 1)), "and");
        (!changes.is_empty()).then_some(Trend { words, kind: Kind::Drifts })
    }
}

/// The way that some values go, if they never turn back, and move in most steps.
fn direction<T>(values: &[T], step: impl Fn(&T, &T) -> Option<Ordering>) -> Option<Ordering> {
    let mut steps: Vec<Ordering> = values.windows(2).map(|pair| step(&pair[0], &pair[1])).collect::<Option<_>>()?;
    let all = steps.len();
    steps.retain(|step| step.is_ne());
    let way = *steps.first()?;
    (steps.len() >= (all / 2).max(FEWEST - 1) && steps.iter().all(|&step| step == way)).then_some(way)
}

/// A clause that ends a recursion when an argument is some number.
struct Base {
    clause: ClauseRef,
    number: Number,
    /// The other argument that holds the number, as in `count(N, N)`.
    twin: Option<usize>,
}

/// What a clause does with the argument that is counted.
enum Role {
    Base(Base),
    /// It makes another call. These are the names of its arguments.
    Step(Vec<Option<Atom>>),
}

/// Nothing, if the clause could end the recursion at any number. `steady` has the arguments that never change.
fn role(m: &mut Machine, clause: ClauseRef, position: usize, steady: &[Option<&Number>]) -> Option<Role> {
    let instance = m.db.clause(clause)?.instantiate(&mut m.heap);
    let goals = calls::goals(m, m.db[clause.pred].module, instance.body);
    let args: Vec<Cell> = m.heap.args(instance.head).iter().map(|&arg| m.heap.deref(arg)).collect();
    let own = args[position];
    let is_bound = |&goal: &(Atom, Cell)| {
        calls::is_among(m, goal, ["<", ">", "=<", ">="].into_iter()) && m.heap.any_subterm(goal.1, |it| it == own)
    };
    if own.is_var() && goals.iter().any(is_bound) {
        return None;
    }
    let base = |term: Cell| {
        let twin = (0..args.len()).find(|&other| args[other] == term && term.is_var() && steady[other].is_some());
        let number = m.heap.number(term).or_else(|| steady[twin?].cloned())?;
        Some(Role::Base(Base { clause, number, twin }))
    };
    let tested = goals.first().and_then(|&(_, goal)| {
        let [left, right] = ["=", "==", "=:="].into_iter().find_map(|name| m.heap.unpack_named(goal, name))?;
        (left == own).then_some(right)
    });
    base(own).or_else(|| base(tested?)).or_else(|| {
        let names: Vec<(Atom, Cell)> = m.db.clause(clause)?.variables(instance).collect();
        let name = |arg: &Cell| names.iter().find(|it| m.heap.deref(it.1) == *arg).map(|it| it.0);
        let goes_on = goals.iter().any(|&(module, goal)| calls::users_callee(m, module, goal).is_some());
        goes_on.then(|| Role::Step(args.iter().map(name).collect()))
    })
}

/// The trend of a number that goes one `way`, if it has left every base case behind and nothing else would stop it.
fn missed_base(m: &mut Machine, pred: PredId, position: usize, way: Ordering, calls: &[&Sample]) -> Option<Trend> {
    let (first, last) = (calls.first()?, calls.last()?.number(position)?);
    let is_steady = |at, number| calls.iter().all(|it| it.number(at).is_some_and(|it| is_equal(it, number)));
    let steady: Vec<_> = (0..first.args.len()).map(|at| first.number(at).filter(|it| is_steady(at, it))).collect();
    let clauses: Vec<ClauseRef> = m.db.clauses(pred).map(|(clause, _)| clause).take(MOST + 1).collect();
    let (mut bases, mut names) = (Vec::new(), None);
    for &clause in &clauses {
        match m.with_scratch(|m| role(m, clause, position, &steady))? {
            Role::Base(base) => bases.push(base),
            Role::Step(own) => names = names.or(Some(own)),
        }
    }
    if clauses.len() > MOST || !bases.iter().all(|base| last.compare(&base.number) == Some(way)) {
        return None;
    }
    // The one that the number came to first, so that the test keeps every base case from the recursive clause.
    let base = bases.into_iter().reduce(|a, b| if a.number.compare(&b.number) == Some(way) { b } else { a })?;
    let has_passed = first.number(position)?.compare(&base.number) != Some(way);
    let name = |at: usize| names.as_ref().and_then(|names| names[at]).map(|name| m.heap.name(name));
    let (number, sign) = (number_text(&base.number), if way.is_lt() { ">" } else { "<" });
    let test = format!("{} {sign} {}", name(position).unwrap_or("N"), base.twin.and_then(name).unwrap_or(&number));
    let verb = if has_passed { "has run past" } else { "is moving away from" };
    let words = format!("argument {} {verb} the base case, which is {number}", position + 1);
    let advice = format!("put a test such as `{test}` before the recursive call");
    Some(Trend { words, kind: Kind::Misses { base: base.clause, advice } })
}

fn is_equal(a: &Number, b: &Number) -> bool {
    a.compare(b) == Some(Ordering::Equal)
}
