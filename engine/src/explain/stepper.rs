//! The primitives under library/system/stepper.pl: choosing how each goal is run, and passing events to its observer.

use rustc_hash::FxHashMap;

use super::event::{Control, Event, Interest, Observer, Port, Retry, Verdict};
use super::frame::{Call, Instance, Scope, kind_of};
use super::tracer::pace::{self, Pace};
use super::tracer::{self, Tracer};
use super::{caller, depth, observed};
use crate::builtins::builtins;
use crate::compile::is_control;
use crate::database::{ModuleKind, PredId};
use crate::machine::{ErrorContext, Flow, Location, Machine, ScanMode, State};
use crate::term::{Atom, AtomMarks, Cell, Error, Functor, Result, Tag};

builtins! {
    "$take_over(+Module, +Goal, -Place, -Scope)", "Gives the scope of a goal that is handed over.", take_over;
    "$hand_back(+Place)", "Returns to the place where the stepper took over.", hand_back;
    "$adopt(+Goal, +Instance, -Place, -Call)", "Takes over a call that the machine has begun.", adopt;
    "$prepare(+Goal, +Module, +Scope, +Rest, -Plan)", "Plan says how to run Goal.", prepare;
    "$candidate(+Goal, -Instance, +Call)", "Counts a call, and copies each clause that might match.", candidate;
    "$enter(+Call, +Instance, +Cut, -Body, -Module, -Scope, -Rest)", "Unifies a clause's head with a goal.", enter;
    "$control(+Step, +Scope, +Rest)", "Reports what a control construct does.", control;
    "$owner(+Scope, -Call)", "The scope is that of a watched call's own clause.", owner;
    "$report(+Port, +Call)", "Reports a port, once any portraits that it will show have been made.", report;
    "$port(+Port, +Call, +Portraits)", "Reports a port with its portraits.",
        |m, [name, call, portraits]| port(m, name, Call::load(m, call)?, portraits);
    "$bookmark(+Goal)", "Pushes a choice point that runs Goal but is no alternative.", bookmark;
    "$mark_redo(+Call, +Level)", "Sees to it that backtracking into a goal reports a Redo.", mark_redo;
    "$report_passed(+Observer, +Counts)", "Reports the ports of merged bookmarks, and fails.", report_passed;
    "$retrying(+Call)", "The observer has asked for this goal to start again.", retrying;
    "$pause_stepping", "Runs goals unwatched and uncounted.", pause;
    "$resume_stepping", "Ends a pause.", resume;
    "$keep_stepping", "Has the machine hand over its goals if the current scope needs that.", keep_stepping;
    "$limit_depth(+Gauge, -Place)", "Measures the depth of the goals that are handed over next.", limit_depth;
    "$set_depth(+Depth)", "Says how deep those goals are.", set_depth;
    "$stepping(+Bool)", "Says whether the machine hands over its goals.", stepping;
}

/// How many of the user's waiting goals an error is told of.
const BACKTRACE: usize = 64;

#[derive(Default)]
struct Stepper {
    /// The name of the global variable that holds the latest `Call` or `Scope`.
    place: Option<Atom>,
    calls: usize,
    retrying: Option<usize>,
    /// During a pause, the inference count and the error context from before it.
    paused: Option<(u64, ErrorContext)>,
}

impl State for Stepper {
    fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.paused.iter().for_each(|(_, context)| context.mark_atoms(marks));
    }

    fn end_query(&mut self) {
        (self.retrying, self.paused) = (None, None);
    }
}

/// Sets the machine's hooks, and declares this layer's flags.
pub fn install(m: &mut Machine) {
    crate::builtins::flags::extend(m, super::flags::EXTENSION);
    let interpreter = m.db.intern_predicate(Atom::SYSTEM, Functor::STEP_CLAUSE);
    m.hooks.interpret_after = Some((m.heap.atoms.pinned("trace"), interpreter));
    m.hooks.reporting_module = Some(m.heap.atoms.pinned("$stepper"));
    m.hooks.running_goals = stepped_goals;
    m.hooks.is_watched = is_watched;
}

/// Whether compiled code must hand over the calls of a name.
fn is_watched(m: &Machine, name: PredId, target: PredId) -> bool {
    let is_seen = || match kind_of(m, Some(target)) {
        ModuleKind::User => m.db[name].counted,
        kind => kind == ModuleKind::Library && m.is_users(name),
    };
    pace::is_point(m, m.db[target].functor) && is_seen() && !is_paused(m)
}

fn is_paused(m: &Machine) -> bool {
    m.states.find::<Stepper>().is_some_and(|stepper| stepper.paused.is_some())
}

/// The record of the goal or the clause that the stepper is at, or `[]`.
pub fn place(m: &Machine) -> Cell {
    m.states.find::<Stepper>().and_then(|stepper| m.global(stepper.place?)).unwrap_or(Cell::NIL)
}

pub fn set_place(m: &mut Machine, place: Cell) {
    let name = *m.states.get::<Stepper>().place.get_or_insert_with(|| m.heap.atoms.pinned("$place"));
    let index = m.global_place(name);
    m.assign(index, place);
}

/// The scope of the goals that a built-in, a binding or compiled code sets off now.
pub fn current_scope(m: &Machine) -> Scope {
    let place = place(m);
    if let Ok(call) = Call::load(m, place) {
        return call.inner_scope(m, None);
    }
    let Ok(scope) = Scope::load(&m.heap, place) else { return Scope::default() };
    let site = scope.site.or(scope.clause.map(|clause| clause.head(&m.heap)));
    Scope { site, owned: false, nested: true, ..scope }
}

/// Turns the stepper on or off, as the tracer and the current scope need.
pub fn update(m: &mut Machine) {
    update_for(m, &current_scope(m));
}

fn keep_stepping(m: &mut Machine, []: [Cell; 0]) -> Result<()> {
    update(m);
    Ok(())
}

fn update_for(m: &mut Machine, scope: &Scope) {
    switch(m, scope.is_observed() || pace::pace(m) != Pace::Points);
}

/// Says whether the machine is to hand over every goal, and gives whether it will.
fn switch(m: &mut Machine, is_needed: bool) -> bool {
    let is_on = is_needed && !is_paused(m);
    m.set_stepping(is_on);
    is_on
}

/// The user's goal that is running, and those that are waiting for it.
fn stepped_goals(m: &Machine, most: usize) -> Option<Vec<Location>> {
    let place = place(m);
    let call = Call::load(m, place).ok().or_else(|| Scope::load(&m.heap, place).ok()?.parent(m))?;
    let own = call.location(m);
    let waiting = call.lineage(m).skip(1).filter(|_| own.is_some()).take(BACKTRACE).filter_map(|it| it.location(m));
    Some(own.clone().into_iter().chain(waiting).take(most).collect())
}

fn take_over(m: &mut Machine, [module, goal, before, scope]: [Cell; 4]) -> Result<bool> {
    let (module, outer) = (m.heap.expect_atom(module)?, current_scope(m));
    // The goal after a point's is handed over too, and may call one.
    let is_wanted = match pace::pace(m) {
        Pace::Points if place(m) == Cell::NIL => true,
        pace => pace != Pace::Every && m.heap.functor(goal).is_some_and(|functor| pace::is_point(m, functor)),
    };
    let found = (is_wanted && !outer.is_observed()).then(|| caller::compiled_scope(m, module, goal, outer));
    let inner = found.flatten().unwrap_or(outer).store(&mut m.heap);
    Ok(m.unify(before, place(m)) && m.unify(scope, inner))
}

fn hand_back(m: &mut Machine, [place]: [Cell; 1]) -> Result<()> {
    set_place(m, place);
    Ok(())
}

fn adopt(m: &mut Machine, [goal, instance, before, call]: [Cell; 4]) -> Result<bool> {
    let pred = Instance::load(&m.heap, instance)?.reference(&m.heap).map(|clause| clause.pred);
    let scope = current_scope(m);
    let stored = scope.store(&mut m.heap);
    let adopted = Call::new(Atom::USER, goal, pred, scope, Cell::NIL).store(&mut m.heap, stored);
    Ok(m.unify(before, place(m)) && m.unify(call, adopted))
}

fn prepare(m: &mut Machine, [goal, module, scope, rest, plan]: [Cell; 5]) -> Result<Flow> {
    let module = m.heap.expect_atom(module)?;
    let is_let_go = m.heap.functor(goal) == Some(Functor::AND) && lets_go(m, scope)?;
    let chosen = match (m.heap.functor(goal), m.heap.args(goal)) {
        _ if is_let_go => m.heap.build("let_go", &[goal]),
        // A goal that was a variable in the source is opaque to cuts, whatever it is now.
        (Some(Functor::QUALIFIED), &[prefix, inner]) if m.heap.deref(prefix).tag() == Tag::Atom && !inner.is_var() => {
            m.heap.build("qualified", &[prefix, inner])
        }
        (Some(Functor::QUALIFIED) | None, _) => plan_closure(m, module, goal, scope, goal, &[])?,
        (Some(functor), _) if is_control(functor) => m.heap.build("control", &[goal]),
        (Some(functor), [closure, extra @ ..]) if functor.name() == Atom::CALL => {
            let (closure, extra) = (*closure, extra.to_vec());
            plan_closure(m, module, goal, scope, closure, &extra)?
        }
        (Some(functor), _) => match plan_call(m, module, goal, functor, scope, rest)? {
            Ok(chosen) => chosen,
            Err(flow) => return Ok(flow),
        },
    };
    Ok(m.unify(plan, chosen).into())
}

/// Turns the stepper off for a conjunction, if nobody needs to see its goals.
fn lets_go(m: &mut Machine, stored: Cell) -> Result<bool> {
    let scope = Scope::load(&m.heap, stored)?;
    let lets_go = !scope.is_observed() && pace::lets_go(m, &scope);
    if lets_go {
        // Like a call that runs compiled, this has a record with no number.
        let call = Call::new(Atom::USER, Cell::TRUE, None, scope, Cell::NIL).store(&mut m.heap, stored);
        set_place(m, call);
        switch(m, false);
    }
    Ok(lets_go)
}

/// Plans a call/N. One that is in error is left to the machine to report.
fn plan_closure(m: &mut Machine, module: Atom, goal: Cell, scope: Cell, closure: Cell, extra: &[Cell]) -> Result<Cell> {
    let (scope, (inner_module, mut body)) = (Scope::load(&m.heap, scope)?, m.heap.strip_module(module, closure));
    let inner = Scope { site: scope.site.or(Some(goal)), ..scope }.store(&mut m.heap);
    let functor = m.heap.functor(body).filter(|&functor| functor != Functor::QUALIFIED);
    if let (Some(functor), [_, ..]) = (functor, extra) {
        body = m.heap.compound(functor.name(), &[m.heap.args(body), extra].concat());
    }
    if let Some(body) = functor.and_then(|_| m.heap.as_body(body).ok()) {
        return Ok(m.heap.build("called", &[inner_module.into(), body, inner]));
    }
    let stored = scope.store(&mut m.heap);
    let call = Call::new(module, goal, None, scope, Cell::NIL).store(&mut m.heap, stored);
    set_place(m, call);
    Ok(m.heap.build("native", &[goal]))
}

/// Plans the call of a predicate, or else says what is to happen instead, since a bound has been reached.
fn plan_call(
    m: &mut Machine,
    module: Atom,
    goal: Cell,
    functor: Functor,
    stored: Cell,
    rest: Cell,
) -> Result<std::result::Result<Cell, Flow>> {
    let scope = Scope::load(&m.heap, stored)?;
    let mut call = Call::new(module, goal, m.resolve_call(module, functor)?, scope, rest);
    // A program can start the tracer, and must not learn from it what a sealed module does next.
    let is_secret = m.db.module_kind(module) == ModuleKind::Sealed
        && call.kind(m) != ModuleKind::User
        && scope.observer == 0
        && !(scope.gauge.is_some() && pace::is_idle(m));
    let is_needed = !is_secret && (scope.is_observed() || pace::follows(m, &call));
    if !switch(m, is_needed) || m.db.module_kind(module) == ModuleKind::System {
        let record = call.store(&mut m.heap, stored);
        set_place(m, record);
        return Ok(Ok(m.heap.build("native", &[goal])));
    }
    if is_too_deep(m, &call) {
        return Ok(Err(Flow::Fail));
    }
    if scope.gauge.is_some()
        && scope.observer == 0
        && pace::is_idle(m)
        && let Some(twin) = depth::twin_goal(m, &call)?
    {
        set_place(m, stored);
        return Ok(Ok(m.heap.build("twin", &[twin])));
    }
    let calls = &mut m.state::<Stepper>().calls;
    *calls += 1;
    (call.id, call.level) = (*calls, m.level() + 1);
    call.depth = scope.parent(m).map_or(0, |parent| parent.depth) + 1;
    if observed::is_over_bounds(m, &call) {
        return Ok(Err(observed::stop(m, scope.observer)));
    }
    if !scope.is_silent {
        call.interest = if scope.observer == 0 { Tracer.interest(m, &call) } else { observed::interest(m, &call) };
    }

    let has_clauses = call.kind(m) != ModuleKind::System;
    if let Some(pred) = call.pred.filter(|_| has_clauses) {
        call.qualified = m.with_meta_arguments(pred, module, goal);
    }
    let record = call.store(&mut m.heap, stored);
    set_place(m, record);
    let task = if call.tabled(m).is_some() {
        m.heap.build("tabled", &[record])
    } else if has_clauses {
        m.heap.build("clauses", &[call.qualified, record])
    } else {
        let goal = m.heap.qualified(module, goal);
        m.heap.build("builtin", &[goal])
    };
    Ok(Ok(if call.is_watched() { m.heap.build("watched", &[task, record]) } else { m.heap.build("quiet", &[task]) }))
}

/// Moves the gauge of a call_with_depth_limit/3, on which unification does not count.
fn is_too_deep(m: &mut Machine, call: &Call) -> bool {
    let Some(gauge) = call.scope.gauge.filter(|_| call.functor(&m.heap) != Functor::UNIFY) else { return false };
    let Some([limit, reached]) = m.heap.unpack_named(gauge, "gauge") else { return false };
    let depth = call.scope.depth + 1;
    m.heap.cells[gauge.index() + 2] = Cell::count(depth.max(reached.index()));
    limit.as_int().is_some_and(|limit| depth as i64 > limit)
}

fn limit_depth(m: &mut Machine, [gauge, before]: [Cell; 2]) -> Result<bool> {
    let [limit, _] = m.heap.unpack_named(gauge, "gauge").ok_or_else(|| Error::wrong_type("gauge", gauge))?;
    m.heap.expect_int(limit)?;
    let (outer, scope) = (place(m), Scope { gauge: Some(gauge), depth: 0, ..current_scope(m) });
    let stored = scope.store(&mut m.heap);
    set_place(m, stored);
    update_for(m, &scope);
    depth::revise(m);
    Ok(m.unify(before, outer))
}

fn set_depth(m: &mut Machine, [depth]: [Cell; 1]) -> Result<()> {
    let stored = Scope { depth: m.heap.expect_count(depth)?.saturating_sub(1), ..current_scope(m) }.store(&mut m.heap);
    set_place(m, stored);
    Ok(())
}

fn stepping(m: &mut Machine, [is_on]: [Cell; 1]) -> Result<()> {
    switch(m, is_on == Cell::TRUE);
    Ok(())
}

fn candidate(m: &mut Machine, [_, _, call]: [Cell; 3]) -> Result<Flow> {
    let call = Call::load(m, call)?;
    m.add_inferences(call.tabled(m).is_none().into());
    Ok(call.pred.map_or(Flow::Fail, |pred| Flow::Clauses(pred, ScanMode::Step)))
}

fn enter(m: &mut Machine, [call, instance, cut, body, module, scope, rest]: [Cell; 7]) -> Result<Flow> {
    let (mut call, instance) = (Call::load(m, call)?, Instance::load(&m.heap, instance)?);
    let (head, cut) = (instance.head(&m.heap), m.heap.expect_count(cut)?);
    let Some(pred) = call.pred else { return Ok(Flow::Fail) };
    if call.is_watched() {
        let live = instance.reference(&m.heap).filter(|&clause| m.db.clause(clause).is_some());
        let has_later = || live.is_some_and(|it| m.db[it.pred].clauses().iter_after(Some(it.row)).next().is_some());
        if m.level() > cut || call.interest != Interest::Ports && has_later() {
            // The bookmark goes before the head's bindings, but a head that does not match is no reason for a Redo.
            if !m.unifiable(call.qualified, head) {
                return Ok(Flow::Fail);
            }
            let port = m.heap.build("redo", &[instance.0]);
            push_redo(m, port, &call);
        }
        call.enter(m, instance);
    }
    if !m.unify(call.qualified, head) {
        return Ok(Flow::Fail);
    }
    let inner = call.inner_scope(m, Some(instance)).store(&mut m.heap);
    set_place(m, inner);
    let outputs =
        [(body, instance.body(&m.heap)), (module, m.db[pred].module.into()), (scope, inner), (rest, call.rest)];
    if !outputs.into_iter().all(|(output, value)| m.unify(output, value)) {
        return Ok(Flow::Fail);
    }
    if call.is_watched() { announce(m, &call.scope, Event::Enter(call, instance, cut)) } else { Ok(Flow::Succeed) }
}

fn push_redo(m: &mut Machine, port: Cell, call: &Call) {
    let report = m.heap.compound(Functor::REPORT_REDO.name(), &[port, call.cell]);
    m.push_bookmark(report);
}

/// If the newest choice point is a bookmark, then it reports the Redo of the goal that it belongs to.
fn mark_redo(m: &mut Machine, [call, before]: [Cell; 2]) -> Result<()> {
    // The record's own level is out of date if the call has been resumed from a continuation.
    let call = Call { level: m.heap.expect_count(before)? + 1, ..Call::load(m, call)? };
    if call.interest == Interest::Counts && !m.has_alternatives_from(call.level) {
        merge_bookmarks(m, &call)?;
    } else if !m.is_at_bookmark() {
        let port = m.heap.atom("redo");
        push_redo(m, port, &call);
    }
    Ok(())
}

/// Replaces the bookmarks of a call and of its descendants by one that counts their ports, in a list of
/// `-(Predicate, Redos, Fails)`.
fn merge_bookmarks(m: &mut Machine, call: &Call) -> Result<()> {
    let mut totals: FxHashMap<usize, [usize; 2]> = FxHashMap::default();
    let mut add = |pred: usize, [redos, fails]: [usize; 2]| {
        let total = totals.entry(pred).or_default();
        *total = [total[0] + redos, total[1] + fails];
    };
    for goal in m.take_bookmarks(call.level.saturating_sub(1)) {
        let (subject, counts) = match (m.heap.expect_callable(goal)?, m.heap.args(goal)) {
            (Functor::REPORT_REDO, &[_, subject]) => (subject, [1, 0]),
            (Functor::REPORT_FAILURE, &[subject]) => (subject, [0, 1]),
            (Functor::REPORT_PASSED, &[_, list]) => {
                passed_in(m, list).into_iter().for_each(|[pred, redos, fails]| add(pred, [redos, fails]));
                continue;
            }
            _ => continue,
        };
        Call::load(m, subject)?.pred.into_iter().for_each(|pred| add(pred.0 as usize, counts));
    }
    let rows = totals.into_iter().map(|(pred, [redos, fails])| [pred, redos, fails].map(Cell::count));
    let rows: Vec<Cell> = rows.map(|row| m.heap.compound(Atom::MINUS, &row)).collect();
    let list = m.heap.list(&rows);
    // The place would otherwise keep the records of the descendants alive.
    set_place(m, call.cell);
    let report = m.heap.compound(Functor::REPORT_PASSED.name(), &[Cell::count(call.scope.observer), list]);
    m.push_bookmark(report);
    Ok(())
}

fn passed_in(m: &Machine, list: Cell) -> Vec<[usize; 3]> {
    let rows = m.heap.elements(list).take(m.heap.top()).filter_map(|row| m.heap.unpack::<3>(row, Atom::MINUS));
    rows.map(|row| row.map(Cell::index)).filter(|row| row[0] < m.db.entries.len()).collect()
}

fn report_passed(m: &mut Machine, [observer, list]: [Cell; 2]) -> Result<Flow> {
    for [pred, redos, fails] in passed_in(m, list) {
        observed::observe(m, observer.index(), Event::Passed(PredId(pred as u32), [redos as u64, fails as u64]))?;
    }
    Ok(Flow::Fail)
}

fn bookmark(m: &mut Machine, [goal]: [Cell; 1]) -> Result<()> {
    m.push_bookmark(goal);
    Ok(())
}

fn control(m: &mut Machine, [step, stored, rest]: [Cell; 3]) -> Result<Flow> {
    let (scope, (functor, args)) = (Scope::load(&m.heap, stored)?, m.heap.expect_compound(step)?);
    let (first, last) = (args.first().map(|&it| m.heap.deref(it)), args.last().map(|&it| m.heap.deref(it).index()));
    let control = match (m.heap.name(functor.name()), first.zip(last)) {
        ("cut", Some((_, level))) => Control::Cut(level),
        ("choose", Some((goal, _))) => Control::Choose(goal),
        ("commit", Some((_, level))) => Control::Commit(level),
        ("soft_commit", Some((_, level))) => Control::SoftCommit(level),
        ("proved", Some((goal, level))) => Control::Proved(goal, level),
        ("solved", _) => Control::Solved,
        ("otherwise", Some((known, _))) => Control::Otherwise(known),
        _ => return Err(Error::domain("step", step)),
    };
    // Removing choice points may set off cleanup handlers, which belong to this scope.
    set_place(m, stored);
    if scope.is_silent { Ok(Flow::Succeed) } else { announce(m, &scope, Event::Control(control, scope, rest)) }
}

fn owner(m: &mut Machine, [scope, call]: [Cell; 2]) -> Result<bool> {
    let scope = Scope::load(&m.heap, scope)?;
    Ok(scope.parent.filter(|_| scope.owned).is_some_and(|parent| m.unify(call, parent)))
}

fn port_of(m: &Machine, port: Cell) -> Result<Port> {
    Ok(match (m.heap.name(m.heap.expect_callable(port)?.name()), m.heap.args(port)) {
        ("call", []) => Port::Call,
        ("exit", []) => Port::Exit,
        ("redo", &[instance]) => Port::Redo(Retry::After(Instance::load(&m.heap, instance)?)),
        ("redo", []) => Port::Redo(Retry::Inside),
        ("branch", []) => Port::Redo(Retry::Branch),
        ("fail", []) => Port::Fail,
        ("exception", &[ball]) => Port::Exception(m.heap.deref(ball)),
        _ => return Err(Error::domain("port", port)),
    })
}

fn report(m: &mut Machine, [name, call]: [Cell; 2]) -> Result<Flow> {
    let call = Call::load(m, call)?;
    let is_shown = call.scope.observer == 0 && tracer::shows(m, port_of(m, name)?, &call);
    match is_shown.then(|| tracer::to_portray(m, &call)).flatten() {
        Some(terms) => Ok(m.call_system("$report_portrayed", &[name, call.cell, terms])),
        None => port(m, name, call, Cell::NIL),
    }
}

fn port(m: &mut Machine, port: Cell, call: Call, portraits: Cell) -> Result<Flow> {
    let flow = announce(m, &call.scope, Event::Port(port_of(m, port)?, call, portraits))?;
    let is_repeated = call.scope.observer == 0 && tracer::take_repeat(m);
    Ok(if is_repeated { m.call_system("$report", &[port, call.cell]) } else { flow })
}

/// Tells a scope's observer of an event, and does as it says.
pub fn announce(m: &mut Machine, scope: &Scope, event: Event) -> Result<Flow> {
    let verdict =
        if scope.observer == 0 { Tracer.observe(m, event)? } else { observed::observe(m, scope.observer, event)? };
    match (verdict, event) {
        (Verdict::Stop, _) => Ok(observed::stop(m, scope.observer)),
        (Verdict::Retry | Verdict::Fail, Event::Port(port, call, _)) => {
            m.state::<Stepper>().retrying = (verdict == Verdict::Retry).then_some(call.id);
            Ok(if matches!(port, Port::Fail) { Flow::Succeed } else { m.backtrack_to(call.level) })
        }
        _ => Ok(Flow::Succeed),
    }
}

fn retrying(m: &mut Machine, [call]: [Cell; 1]) -> Result<bool> {
    let Some(wanted) = m.state::<Stepper>().retrying else { return Ok(false) };
    let is_wanted = Call::load(m, call)?.id == wanted;
    Ok(m.state::<Stepper>().retrying.take_if(|_| is_wanted).is_some())
}

fn pause(m: &mut Machine, []: [Cell; 0]) -> Result<()> {
    m.state::<Stepper>().paused = Some((m.inferences(), m.error_context.clone()));
    update(m);
    Ok(())
}

fn resume(m: &mut Machine, []: [Cell; 0]) -> Result<()> {
    if let Some((inferences, context)) = m.state::<Stepper>().paused.take() {
        m.add_inferences(inferences as i64 - m.inferences() as i64);
        m.error_context = context;
    }
    pace::unlink_points(m);
    update(m);
    Ok(())
}

impl Machine {
    /// The request to give up all that has been begun at or above a level, which no catch/3 can prevent.
    pub fn backtrack_to(&mut self, level: usize) -> Flow {
        self.cut(level);
        self.states.unwind(level.max(2) - 1);
        self.call_system("fail", &[])
    }
}
