//! Left recursion: a chain of first goals that comes back to where it began, and would do so again from there.
//!
//! `len([_|T], N) :- len(T, M), ...` is none, since its call may not match its head. `nat(0). nat(N) :- nat(M), N is M+1.`
//! is one, but is meant to count for ever. So a chain that gives answers as it goes is reported only if it builds no new
//! values, and thus must soon have nothing more to find.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Mistake, Rule, Warnings, clauses, is_closed};
use crate::database::{ClauseRef, PredId};
use crate::diagnostics::arguments::evaluated;
use crate::diagnostics::{calls, tables};
use crate::machine::Machine;
use crate::source::words::{MAX_LISTED, indicator, listed};
use crate::source::{Diagnostic, files};
use crate::term::{Atom, Cell, Functor, HasHeap, Result};

/// The goals with which a program can run its clauses in another order, or only so far.
const BOUNDS: [&str; 4] = ["clause", "call_with_depth_limit", "call_with_inference_limit", "call_with_time_limit"];

/// Whether a goal is one of those, or is ready for memory to run out.
fn is_bound(m: &Machine, (module, goal): (Atom, Cell)) -> bool {
    let is_full = |term| m.heap.unpack_named::<1>(term, "resource_error").is_some();
    calls::is_among(m, (module, goal), BOUNDS.into_iter())
        || m.heap.unpack_named(goal, "catch").is_some_and(|[_, catcher, _]| m.heap.any_subterm(catcher, is_full))
}

/// A call that a clause makes before it does anything else.
struct Link {
    rule: Rule,
    goal: Cell,
    callee: PredId,
    /// The goals that follow it.
    rest: Vec<Cell>,
    /// Whether a clause or a branch before it could give an answer.
    has_earlier: bool,
}

fn has_cut(m: &Machine, term: Cell) -> bool {
    m.heap.any_subterm(term, |cell| cell == Atom::CUT.into())
}

/// The links of a predicate, up to the first cut that could keep a call from them.
fn links(m: &mut Machine, pred: PredId) -> Vec<Link> {
    let mut links = Vec::new();
    for (number, clause) in clauses(m, pred).into_iter().enumerate() {
        let is_rule = m.db.clause(clause).is_some_and(|it| !it.is_fact());
        let Some(rule) = is_rule.then(|| Rule::of(m, clause)).flatten() else { continue };
        let (cuts, mut waiting) = (has_cut(m, rule.body), vec![(m.heap.deref(rule.body), Vec::new(), number > 0)]);
        while let Some((goal, mut rest, has_earlier)) = waiting.pop() {
            if let Some([first, others]) = m.heap.unpack(goal, Atom::COMMA) {
                rest.push(others);
                waiting.push((first, rest, has_earlier));
            } else if let Some([either, or]) = m.heap.unpack(goal, Atom::SEMICOLON) {
                if !matches!(m.heap.functor(either), Some(Functor::IF | Functor::SOFT_IF)) && !cuts {
                    waiting.extend([(or, rest.clone(), true), (either, rest, has_earlier)]);
                }
            } else if let Some(callee) = calls::users_callee(m, rule.module, goal) {
                let link = Link { rule: rule.clone(), goal, callee, rest, has_earlier };
                links.extend(link.repeats(m, callee == pred).then_some(link));
            }
        }
        if cuts {
            break;
        }
    }
    links
}

impl Link {
    /// Whether its clause takes every call that the chain can make: one to itself, or else any call at all.
    fn repeats(&self, m: &Machine, is_direct: bool) -> bool {
        let (head, goal) = (self.rule.head, self.goal);
        let count = |term, variable| {
            let mut count = 0;
            m.heap.any_subterm(term, |cell| {
                count += usize::from(cell == variable);
                false
            });
            count
        };
        let is_free = |arg: Cell| arg.is_var() && count(head, arg) == 1;
        let args = |term| m.heap.args(term).iter().map(|&arg| m.heap.deref(arg));
        // An argument such as `N-1` or `s(N)` does make progress, of a kind.
        let is_plain = |arg: Cell| arg.is_var() || m.heap.is_ground(arg);
        if !is_direct {
            return args(head).all(is_free) && args(goal).all(is_plain);
        }
        // A fresh variable matches anything, but then the parts of the head's argument are fresh in turn.
        let is_fresh = |arg: Cell| arg.is_var() && count(head, arg) == 0 && count(goal, arg) == 1;
        args(head).zip(args(goal)).all(|(wanted, given)| {
            is_free(wanted) && is_plain(given) || is_fresh(given) || m.heap.compare(wanted, given).is_eq()
        })
    }

    /// Whether the goals after it make nothing new of its answers, or compute what it needed to be given.
    fn is_idle(&self, m: &mut Machine, is_grammar_rule: bool) -> bool {
        let goals: Vec<_> = self.rest.iter().flat_map(|&rest| calls::goals(m, self.rule.module, rest)).collect();
        let is_input = |result: Cell| {
            m.heap.args(self.goal).iter().any(|&arg| m.heap.deref(arg) == result)
                && !m.heap.any_subterm(self.rule.head, |cell| cell == result)
        };
        let is_late =
            goals.iter().any(|it| m.heap.unpack_named(it.1, "is").is_some_and(|[result, _]| is_input(result)));
        !has_cut(m, self.rule.body) && (is_grammar_rule || is_late || builds_nothing(m, goals))
    }
}

/// Whether some goals, and all that they lead to, only look up and compare what the program's clauses have in them.
fn builds_nothing(m: &mut Machine, goals: Vec<(Atom, Cell)>) -> bool {
    let (mut waiting, mut seen) = (Vec::<ClauseRef>::new(), FxHashSet::default());
    let is_flat =
        |m: &Machine, term| m.heap.args(term).iter().all(|&it| m.heap.deref(it).is_var() || m.heap.is_ground(it));
    let mut are_harmless = |m: &Machine, waiting: &mut Vec<ClauseRef>, goals: Vec<(Atom, Cell)>| {
        goals.into_iter().all(|(module, goal)| match calls::users_callee(m, module, goal) {
            Some(callee) => {
                waiting.extend(if seen.insert(callee) { clauses(m, callee) } else { Vec::new() });
                is_flat(m, goal)
            }
            None => match calls::built_in_name(m, module, goal).unwrap_or("") {
                "=" => is_flat(m, goal),
                "\\=" | "==" | "\\==" | "dif" | "not" => true,
                // A comparison evaluates both sides, and so gives no value to either.
                _ => m.heap.functor(goal).and_then(|it| evaluated(m, module, it)).is_some_and(|it| it.len() == 2),
            },
        })
    };
    let mut is_harmless = are_harmless(m, &mut waiting, goals);
    while let Some(clause) = waiting.pop().filter(|_| is_harmless) {
        is_harmless = m.with_scratch(|m| {
            Rule::of(m, clause).is_some_and(|rule| {
                let goals = calls::goals(m, rule.module, rule.body);
                is_flat(m, rule.head) && are_harmless(m, &mut waiting, goals)
            })
        });
    }
    is_harmless
}

pub fn check(m: &mut Machine, warnings: &mut Warnings, program: &[PredId], directives: &[Rule]) -> Result<()> {
    let goals: Vec<_> = directives.iter().flat_map(|rule| calls::goals(m, rule.module, rule.body)).collect();
    let mut is_bounded = goals.into_iter().any(|goal| is_bound(m, goal));
    for &pred in program {
        if !m.db[pred].file.is_some_and(|file| files::is_bundled(m, file)) {
            calls::each_goal(m, pred, |m, _, module, goal| is_bounded |= is_bound(m, (module, goal)));
        }
    }
    let plain: Vec<PredId> = program.iter().copied().filter(|&it| is_closed(m, it) && !m.db[it].tabled).collect();
    let graph: FxHashMap<PredId, Vec<Link>> =
        plain.iter().filter(|_| !is_bounded).map(|&it| (it, links(m, it))).collect();

    // A depth-first search. `depths` has the place on the path of each predicate that has been reached, until it is left.
    let mut depths = FxHashMap::<PredId, Option<usize>>::default();
    for &start in &plain {
        let mut path = Vec::<(&[Link], usize)>::new();
        let mut next = Some(start);
        loop {
            if let Some((pred, links)) = next.take().and_then(|pred| graph.get_key_value(&pred)) {
                match depths.get(pred) {
                    None => {
                        depths.insert(*pred, Some(path.len()));
                        path.push((links, 0));
                    }
                    Some(&Some(depth)) if path.len() - depth <= MAX_LISTED => {
                        m.poll()?;
                        let cycle: Vec<&Link> = path[depth..].iter().map(|&(links, taken)| &links[taken - 1]).collect();
                        m.with_scratch(|m| warn(m, warnings, &cycle));
                    }
                    Some(_) => {}
                }
            }
            let Some((links, taken)) = path.last_mut() else { break };
            match links.get(*taken) {
                Some(link) => (next, *taken) = (Some(link.callee), *taken + 1),
                None => {
                    path.pop();
                    let left = path.last().map_or(start, |&(links, taken)| links[taken - 1].callee);
                    depths.insert(left, None);
                }
            }
        }
    }
    Ok(())
}

fn warn(m: &mut Machine, warnings: &mut Warnings, cycle: &[&Link]) -> Option<()> {
    let sources = cycle.iter().map(|link| warnings.goal(m, Mistake::LeftRecursion, &link.rule, link.goal));
    let sources: Vec<_> = sources.collect::<Option<_>>()?;
    if cycle.iter().any(|link| link.has_earlier) {
        // `again. again :- again.` is how repeat/0 is written.
        let is_same = |link: &&Link| link.goal.as_atom().is_some() || m.heap.compare(link.rule.head, link.goal).is_eq();
        let is_repeat = cycle.iter().all(|link| link.rest.is_empty() && is_same(link));
        if is_repeat || !cycle.iter().zip(&sources).all(|(link, source)| link.is_idle(m, source.is_grammar_rule)) {
            return None;
        }
    }
    let pred = cycle[0].rule.pred()?;
    let others =
        listed(cycle.iter().filter(|it| it.callee != pred).map(|it| indicator(m, m.db[it.callee].functor)), "and");
    let (name, through) =
        (indicator(m, m.db[pred].functor), if others.is_empty() { others } else { format!(" through {others}") });
    let mut warning =
        Diagnostic::warning(format!("left recursion: {name} calls itself{through} before it does anything else"));
    for (position, source) in sources.iter().enumerate() {
        let label = if position == 0 { "a search that gets here never ends" } else { "and this is a first goal too" };
        warning = warning.at(&source.text, source.goal.1.clone(), label);
    }
    let fix = match cycle.iter().all(|link| link.rest.is_empty()) {
        true => "give the facts another name, and write rules that call only those",
        false => "put a goal that makes progress before the recursive call",
    };
    let help = format!("{fix}{}", tables::advice(m, pred, ";\nor"));
    warnings.add(Mistake::LeftRecursion, &sources[0], warning.help(help));
    Some(())
}
