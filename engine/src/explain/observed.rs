//! Running one goal for a report, within the bounds that the flags set. The control is in library/system/explain.pl.

use rustc_hash::FxHashSet;

use super::cycles::{self, Cycles};
use super::event::{Event, Interest, Observer, Port, Verdict};
use super::failure::Failures;
use super::frame::{Call, Instance, Scope, origin};
use super::names::Namer;
use super::profile::Profile;
use super::proof::Proofs;
use super::search_tree::SearchTree;
use super::stepper;
use super::tables::Manner;
use crate::builtins::builtins;
use crate::diagnostics::loops::trend::{Kind, Trend};
use crate::explain::flags;
use crate::machine::{Flow, Machine, State};
use crate::source::words::{self, counted};
use crate::syntax::atom_text;
use crate::term::{Atom, AtomMarks, Cell, Error, Result};

builtins! {
    "$begin_observing(+Kind, +Goal, -Place, -Search)", "Sets an observer on a goal.", begin;
    "$begin_search(+Scope)", "Notes where the search is to be given up, if it must be.", begin_search;
    "$answer_found(+Scope)", "Reports an answer, and fails if the observer wants more.", answer_found;
    "$end_asides(+Scope)", "Goes back to the search itself, after the proofs of the answers of tables.", end_asides;
    "$end_observing(?Ball, -Answers, -Report)", "Takes the report of the newest observer.", end;
}

/// More than a watched goal usually takes while it waits for those that it has called.
const BYTES_PER_LEVEL: usize = 1 << 11;

/// How deep a recursion must be for its calls to be shown, when a search has taken too long.
const DEEP: usize = 50;

/// An observer that has something to say at the end.
pub trait Reporter: Observer + Send {
    /// The report, or its last part.
    fn finish(&mut self, m: &mut Machine, ending: &Ending) -> Result<String>;

    /// Whether to look for another answer.
    fn wants_more(&self) -> bool {
        false
    }

    /// Whether to go round a cycle again, which gives an answer each time.
    fn follows_cycle(&self, _: &Machine) -> bool {
        true
    }

    fn manner(&self) -> Manner {
        Manner::Live
    }

    /// The memory that it holds.
    fn bytes(&self) -> usize {
        0
    }

    fn mark_atoms(&self, _marks: &mut AtomMarks) {}
}

/// How a search ended.
#[derive(Default)]
pub struct Ending {
    /// The text of its goal.
    pub goal: String,
    pub answers: usize,
    /// Some lines that name the bound or the cycle at which it was stopped.
    pub stopped: Option<String>,
    /// Whether it was stopped because its latest call was the same as an earlier one.
    pub is_cycle: bool,
    /// The text of the exception that it raised.
    pub raised: Option<String>,
}

/// The sentence for a search that has reached a bound.
pub fn stopped_at(bound: &str, flag: &str) -> String {
    format!("Stopped {bound}. To go further, raise the flag {flag}.")
}

#[derive(Default)]
struct ObservedGoal {
    /// Missing while it is being told of an event.
    reporter: Option<Box<dyn Reporter>>,
    ending: Ending,
    /// Its level and its alarms are those of the machine when its search began.
    level: usize,
    alarms: usize,
    /// The inference count at its start, how many more it may make, and the flag that says so.
    start: u64,
    most: u64,
    flag: &'static str,
    /// The Exit and the Redo ports that it has passed, which are bounded too: backtracking makes no inferences.
    ports: [u64; 2],
    /// Whether its reporter has all that it wants.
    is_satisfied: bool,
    deepest: usize,
    /// The tables whose clauses it has seen, or the answers in the present proof that have been derived again.
    seen: FxHashSet<usize>,
    /// The level of such a derivation. A bound ends only that, and leaves the answer without its own proof.
    aside: Option<usize>,
    /// A profile does not look for them.
    cycles: Option<Cycles>,
}

impl ObservedGoal {
    fn is_running(&self) -> bool {
        self.ending.stopped.is_none() && !self.is_satisfied
    }
}

#[derive(Default)]
struct ObservedGoals(Vec<ObservedGoal>);

impl State for ObservedGoals {
    fn bytes(&self) -> usize {
        let cycles: usize = self.0.iter().flat_map(|observed| &observed.cycles).map(Cycles::bytes).sum();
        cycles + self.0.iter().flat_map(|observed| &observed.reporter).map(|reporter| reporter.bytes()).sum::<usize>()
    }

    fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.0.iter().flat_map(|observed| &observed.reporter).for_each(|reporter| reporter.mark_atoms(marks));
    }

    fn end_query(&mut self) {
        self.0.clear();
    }
}

/// An observed goal that has not been stopped, by its number in a scope.
fn running(m: &mut Machine, number: usize) -> Option<&mut ObservedGoal> {
    m.state::<ObservedGoals>().0.get_mut(number.checked_sub(1)?).filter(|observed| observed.is_running())
}

fn begin(m: &mut Machine, [kind, goal, before, search]: [Cell; 4]) -> Result<bool> {
    let (module, goal) = m.heap.strip_module(m.context, goal);
    m.heap.expect_callable(goal)?;
    let (body, place, outer) = (m.heap.as_body(goal)?, stepper::place(m), stepper::current_scope(m));
    let mut names = Namer::load(m);
    names.look_in(m, &outer);
    let variables = names.list_of(m, goal);
    names.brief = true;
    let text = names.goal_text(m, goal, 1200)?;
    names.keep(m);

    let flags = flags(m);
    let (mut most, mut flag, mut deepest) = (flags.inferences, "explain_inferences", flags.depth);
    let cycles = (m.heap.expect_name(kind)? != "profile").then(Cycles::default);
    let reporter: Box<dyn Reporter> = match m.heap.expect_name(kind)? {
        "why" => Box::new(Proofs::new(m, false)),
        "why_picture" => Box::new(Proofs::new(m, true)),
        "why_not" => Box::new(Failures::default()),
        "sld_text" => Box::new(SearchTree::new(m, false)),
        "sld_picture" => Box::new(SearchTree::new(m, true)),
        "profile" => {
            (most, flag, deepest) = (flags.profile_inferences, "profile_inferences", m.heap.limit() / BYTES_PER_LEVEL);
            Box::new(Profile::default())
        }
        _ => return Err(Error::domain("observer", kind)),
    };
    let ending = Ending { goal: text, ..Ending::default() };
    let (reporter, start, most, alarms) = (Some(reporter), m.inferences(), most as u64, m.alarm_count());
    let goals = &mut m.state::<ObservedGoals>().0;
    goals.push(ObservedGoal { reporter, ending, alarms, start, most, flag, deepest, cycles, ..Default::default() });

    let observer = goals.len();
    let caller = Call::load(m, place).ok().and_then(|call| call.scope.caller.or(Some(call.cell)));
    let clause = Some(Instance::of_goal(&mut m.heap, variables, body));
    let scope = Scope { clause, caller, observer, gauge: outer.gauge, depth: outer.depth, ..Scope::default() };
    let scope = scope.store(&mut m.heap);
    let made = m.heap.build("search", &[body, module.into(), scope]);
    Ok(m.unify(before, place) && m.unify(search, made))
}

fn begin_search(m: &mut Machine, [scope]: [Cell; 1]) -> Result<()> {
    let (number, level) = (Scope::load(&m.heap, scope)?.observer, m.level());
    running(m, number).into_iter().for_each(|observed| observed.level = level);
    Ok(())
}

fn answer_found(m: &mut Machine, [scope]: [Cell; 1]) -> Result<Flow> {
    let scope = Scope::load(&m.heap, scope)?;
    running(m, scope.observer).into_iter().for_each(|observed| observed.ending.answers += 1);
    if observe(m, scope.observer, Event::Answer(scope))? == Verdict::Stop {
        return Ok(stop(m, scope.observer));
    }
    let Some(observed) = running(m, scope.observer) else { return Ok(Flow::Fail) };
    observed.is_satisfied = observed.reporter.as_ref().is_some_and(|reporter| !reporter.wants_more());
    Ok(observed.is_satisfied.into())
}

fn end(m: &mut Machine, [ball, answers, report]: [Cell; 3]) -> Result<bool> {
    let Some(ObservedGoal { reporter: Some(mut reporter), mut ending, .. }) = m.state::<ObservedGoals>().0.pop() else {
        return Ok(false);
    };
    if !ball.is_var() {
        let thrown = m.heap.unpack::<2>(ball, Atom::ERROR).map_or(ball, |[formal, _]| formal);
        ending.raised = Some(Namer::default().text(m, thrown, 1200)?);
    }
    let text = reporter.finish(m, &ending)?;
    m.heap.afford(text.len())?;
    let text = m.heap.string(&text);
    Ok(m.unify(answers, Cell::count(ending.answers)) && m.unify(report, text))
}

pub fn interest(m: &Machine, call: &Call) -> Interest {
    let observed = m.states.find::<ObservedGoals>().and_then(|all| all.0.get(call.scope.observer - 1));
    let reporter = observed.filter(|it| it.is_running()).and_then(|it| it.reporter.as_ref());
    reporter.map_or(Interest::None, |reporter| reporter.interest(m, call))
}

pub fn manner(m: &Machine, number: usize) -> Manner {
    let observed = m.states.find::<ObservedGoals>().and_then(|all| all.0.get(number.checked_sub(1)?));
    observed.and_then(|it| it.reporter.as_ref()).map_or(Manner::Live, |reporter| reporter.manner())
}

/// Whether an observer meets a table for the first time.
pub fn is_first_sight(m: &mut Machine, number: usize, table: usize) -> bool {
    running(m, number).is_some_and(|observed| observed.seen.insert(table))
}

/// Whether to derive a table's answer again: not twice in a proof, and not if there is no room to show it.
pub fn begin_aside(m: &mut Machine, number: usize, stamp: usize) -> bool {
    let (level, nodes) = (m.level(), crate::explain::flags(m).nodes);
    running(m, number).is_some_and(|observed| {
        observed.aside = Some(level);
        observed.seen.len() < nodes && observed.seen.insert(stamp)
    })
}

fn end_asides(m: &mut Machine, [scope]: [Cell; 1]) -> Result<()> {
    if let Some(observed) = running(m, Scope::load(&m.heap, scope)?.observer) {
        observed.aside = None;
        observed.seen.clear();
    }
    Ok(())
}

pub fn observe(m: &mut Machine, number: usize, event: Event) -> Result<Verdict> {
    let Some(observed) = running(m, number) else { return Ok(Verdict::Continue) };
    if let Event::Port(port @ (Port::Exit | Port::Redo(_)), call, _) = event {
        let (count, name) = if matches!(port, Port::Exit) {
            (&mut observed.ports[0], "exit")
        } else {
            (&mut observed.ports[1], "redo")
        };
        *count += 1;
        if *count > observed.most {
            let (bound, flag) = (format!("after {}", counted(observed.most, name)), observed.flag);
            note_bound(m, &call, &bound, flag, DEEP);
            return Ok(Verdict::Stop);
        }
    }
    let Some(mut reporter) = observed.reporter.take() else { return Ok(Verdict::Continue) };
    let (verdict, follows_cycle) = (reporter.observe(m, event), reporter.follows_cycle(m));
    running(m, number).into_iter().zip([reporter]).for_each(|(observed, it)| observed.reporter = Some(it));
    match (verdict?, event) {
        (Verdict::Stop, _) => {
            let bound = format!("at {}", counted(flags(m).nodes, "node"));
            match event {
                Event::Port(_, call, _) => note_bound(m, &call, &bound, "explain_nodes", words::MAX_LISTED),
                _ => note_stop(m, number, stopped_at(&bound, "explain_nodes")),
            }
            Ok(Verdict::Stop)
        }
        (_, Event::Port(Port::Call, call, _)) if is_in_cycle(m, &call, follows_cycle) => Ok(Verdict::Stop),
        (verdict, Event::Port(Port::Exit, call, _)) => {
            with_cycles(m, number, |cycles, _| cycles.note_exit(&call));
            Ok(verdict)
        }
        (verdict, _) => Ok(verdict),
    }
}

fn with_cycles<T>(m: &mut Machine, number: usize, action: impl FnOnce(&mut Cycles, &Machine) -> T) -> Option<T> {
    let mut cycles = running(m, number)?.cycles.take()?;
    let result = action(&mut cycles, m);
    running(m, number)?.cycles = Some(cycles);
    Some(result)
}

/// Whether a call closes a cycle that is not to be followed. If so, that is noted.
fn is_in_cycle(m: &mut Machine, call: &Call, follows_cycle: bool) -> bool {
    let (number, alarms) = (call.scope.observer, m.alarm_count());
    // A limit that the program has set will end the cycle.
    let is_unlimited = running(m, number).is_some_and(|observed| observed.alarms == alarms);
    let repeat = with_cycles(m, number, |cycles, m| cycles.note_call(m, call)).flatten().filter(|_| is_unlimited);
    let Some(repeat) = repeat.filter(|it| it.is_trap || !follows_cycle && !it.may_be_cut(m)) else { return false };
    let text = repeat.text(m);
    running(m, number).into_iter().for_each(|observed| observed.ending.is_cycle = observed.aside.is_none());
    note_stop(m, number, text);
    true
}

fn note_stop(m: &mut Machine, number: usize, text: String) {
    running(m, number).into_iter().zip([text]).for_each(|(observed, text)| observed.ending.stopped = Some(text));
}

/// Notes that a bound has been reached at a call, with the values in any recursion above it that is so deep.
fn note_bound(m: &mut Machine, call: &Call, bound: &str, flag: &str, depth: usize) {
    let is_wanted = running(m, call.scope.observer).is_some_and(|it| it.cycles.is_some() && it.aside.is_none());
    let text = match is_wanted.then(|| cycles::recursion(m, call, depth)).flatten() {
        Some((calls, Some(Trend { words, kind: Kind::Misses { advice, .. } }))) => {
            format!("Stopped {bound}.\n{calls}\nSo {words}.\nTo end the recursion, {advice}.")
        }
        Some((calls, Some(trend))) => format!("{}\n{calls}\nSo {}.", stopped_at(bound, flag), trend.words),
        Some((calls, None)) if depth >= DEEP => format!("{}\n{calls}", stopped_at(bound, flag)),
        _ => match call.scope.users_clause(m).and_then(|it| it.clause(m)).filter(|_| is_wanted && depth >= DEEP) {
            Some(clause) => format!("The search had got to {}.\n{}", origin(m, Some(clause)), stopped_at(bound, flag)),
            None => stopped_at(bound, flag),
        },
    };
    note_stop(m, call.scope.observer, text);
}

/// Whether a call would take its observed goal past a bound. If so, that is noted.
pub fn is_over_bounds(m: &mut Machine, call: &Call) -> bool {
    let inferences = m.inferences();
    let Some(&mut ObservedGoal { start, most, flag, deepest, .. }) = running(m, call.scope.observer) else {
        return false;
    };
    if inferences.saturating_sub(start) >= most {
        note_bound(m, call, &format!("after {}", counted(most, "inference")), flag, DEEP);
    } else if call.depth > deepest {
        let functor = call.scope.parent(m).unwrap_or(*call).functor(&m.heap);
        let (name, calls) = (atom_text(m.heap.name(functor.name())), counted(deepest, "call"));
        let place = format!("{calls} deep, in {name}/{}", functor.arity());
        if deepest == flags(m).depth {
            let bound = format!("{place}, which may recurse for ever");
            note_bound(m, call, &bound, "explain_depth", DEEP.min(deepest / 4));
        } else {
            let advice = if crate::host::HAS_COMMAND_LINE { " To go further, raise --stack-limit." } else { "" };
            note_stop(m, call.scope.observer, format!("Stopped {place}, as every level takes memory.{advice}"));
        }
    } else {
        with_cycles(m, call.scope.observer, |cycles, m| cycles.note_effects(m, call));
        return false;
    }
    true
}

/// Makes the search of an observed goal fail at once.
pub fn stop(m: &mut Machine, number: usize) -> Flow {
    let Some(observed) = m.state::<ObservedGoals>().0.get_mut(number.wrapping_sub(1)) else { return Flow::Fail };
    let (level, alarms) = (observed.aside.unwrap_or(observed.level), observed.alarms);
    observed.ending.stopped.take_if(|_| observed.aside.is_some());
    m.truncate_alarms(alarms);
    m.backtrack_to(level)
}

/// A list on the heap that a reporter keeps for the present branch of the search: backtracking undoes its changes.
#[derive(Clone, Copy)]
pub struct Notes(Atom);

impl Notes {
    /// Some notes of the observed goal that is about to begin.
    pub fn new(m: &mut Machine, subject: &str) -> Notes {
        let name = format!("${subject}{}", m.state::<ObservedGoals>().0.len());
        let notes = Notes(m.heap.atoms.pinned(&name));
        notes.set(m, Cell::NIL);
        notes
    }

    pub fn get(self, m: &Machine) -> Cell {
        m.global(self.0).unwrap_or(Cell::NIL)
    }

    pub fn set(self, m: &mut Machine, list: Cell) {
        let place = m.global_place(self.0);
        m.assign(place, list);
    }
}
