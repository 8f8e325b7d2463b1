//! The tracer: which ports it shows, and the predicates that say so. `line` words a port, and `keys` asks what next.

mod boards;
mod keys;
mod line;
pub mod pace;
pub mod stop;

pub(super) use boards::{take_repeat, to_portray};

use super::event::{Event, Interest, Observer, Port, Verdict};
use super::frame::Call;
use super::stepper;
use crate::builtins::builtins;
use crate::builtins::streams::{self, StreamId};
use crate::database::{Definition, ModuleKind};
use crate::explain::flags;
use crate::machine::{Machine, State};
use crate::source::library;
use crate::source::words::counted;
use crate::syntax::atom_text;
use crate::term::{Atom, Cell, Error, Functor, Result, Tag};

builtins! {
    "trace is det", "Shows every port of every goal from here on.", |m, []| switch(m, Mode::Trace);
    "notrace is det", "Stops showing ports. Spy points still start the tracer.", notrace;
    "tracing is semidet", "The tracer is showing every port.", |m, []| Ok(mode(m) == Mode::Trace);
    "debug is det", "Runs goals so that spy points start the tracer.", debug;
    "nodebug is det", "Stops tracing, and ignores spy points.", |m, []| switch(m, Mode::Off);
    "debugging is det", "Prints the tracer's mode, and its spy points and trace points.", debugging;
    "trace(+Predicates) is det",
        "Prints the ports of these predicates, without stopping. Each is a name or Name/Arity.",
        |m, [predicates]| add_points(m, predicates, Kind::Trace);
    "trace(+Predicates, +Ports) is det",
        "Like trace/1, for some ports only: +Port adds and -Port removes call, exit, redo, fail, exception or all.",
        trace_ports;
    "notrace(+Predicates) is det", "Removes the trace points that trace/1 set.",
        |m, [predicates]| remove_points(m, predicates, Kind::Trace);
    "spy(+Predicates) is det", "Starts the tracer whenever one of these is reached. Each is a name or Name/Arity.",
        |m, [predicates]| add_points(m, predicates, Kind::Spy);
    "nospy(+Predicates) is det", "Removes spy points.", |m, [predicates]| remove_points(m, predicates, Kind::Spy);
    "nospyall is det", "Removes every spy point.", nospyall;
    "leash(+Ports) is det",
        "Says where the tracer stops: +Port adds and -Port removes call, exit, redo, fail, exception or all.",
        |m, [ports]| change_ports(m, ports, |settings| &mut settings.unleashed);
    "visible(+Ports) is det", "Says which ports the tracer shows, in the terms of leash/1.",
        |m, [ports]| change_ports(m, ports, |settings| &mut settings.hidden);
}

/// The built-ins that steer the tracer, and have no ports in a trace.
const UNSEEN: [&str; 10] =
    ["trace", "notrace", "debug", "nodebug", "spy", "nospy", "nospyall", "leash", "visible", "halt"];

/// In debug mode, goals deeper than this are watched only when they are shown, so that long loops need no memory.
const DEEPEST_UNSHOWN: usize = 10_000;

/// What the tracer does with a query.
#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
pub enum Mode {
    /// Nothing, apart from printing trace points.
    #[default]
    Off,
    /// It keeps track of goals, and starts to show them at a spy point.
    Debug,
    /// It shows every port.
    Trace,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Spy,
    Trace,
}

/// A spy point or a trace point. It goes by name, so it outlasts a reload. The atom is pinned.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Point {
    kind: Kind,
    name: Atom,
    arity: Option<usize>,
}

impl Point {
    fn covers(&self, functor: Functor) -> bool {
        self.name == functor.name() && self.arity.is_none_or(|arity| arity == functor.arity())
    }
}

/// Which of `Port::NAMES` are left out.
type Ports = [bool; 5];

#[derive(Default)]
struct Settings {
    mode: Mode,
    /// The mode that the next query starts in.
    lasting: Mode,
    /// Whether there is a person to take keys from.
    interactive: bool,
    points: Vec<Point>,
    /// The ports that have been chosen for trace points. The last entry that covers a predicate counts.
    traced: Vec<(Point, Ports)>,
    unleashed: Ports,
    hidden: Ports,
    /// Nothing is shown until the call with this number and depth is left.
    skipping: Option<(usize, usize)>,
    /// How many lines this query has printed since the tracer last stopped.
    lines: usize,
    /// How much the program had written when the last line was printed.
    output_seen: usize,
    pacing: pace::Pacing,
}

impl State for Settings {
    fn end_query(&mut self) {
        (self.mode, self.skipping, self.lines) = (self.lasting, None, 0);
    }
}

impl Settings {
    fn has(&self, kind: Kind, functor: Functor) -> bool {
        self.points.iter().any(|point| point.kind == kind && point.covers(functor))
    }

    /// The ports of a predicate that its trace point prints.
    fn traced_ports(&self, functor: Functor) -> Ports {
        let chosen = self.traced.iter().rfind(|(point, _)| point.covers(functor));
        chosen.filter(|_| self.has(Kind::Trace, functor)).map_or([false; 5], |&(_, ports)| ports)
    }

    /// Whether a port of this predicate is one at which the tracer may stop.
    fn creeps_at(&self, functor: Functor) -> bool {
        self.mode == Mode::Trace || self.mode == Mode::Debug && self.has(Kind::Spy, functor)
    }

    fn is_skipping(&self, port: Port, call: &Call) -> bool {
        self.skipping.is_some_and(|(id, depth)| match call.id == id {
            true => matches!(port, Port::Redo(_)),
            false => call.depth > depth,
        })
    }
}

fn settings(m: &mut Machine) -> &mut Settings {
    m.state()
}

pub fn mode(m: &Machine) -> Mode {
    m.states.find::<Settings>().map_or(Mode::Off, |settings| settings.mode)
}

/// Sets the mode of this query and of those that follow.
pub fn set_mode(m: &mut Machine, mode: Mode) {
    let settings = settings(m);
    (settings.mode, settings.lasting, settings.skipping) = (mode, mode, None);
    m.flags.debug = mode != Mode::Off;
    pace::refresh(m);
}

/// Says whether debug mode runs every goal through the stepper.
pub fn step_thoroughly(m: &mut Machine, is_thorough: bool) {
    settings(m).pacing.is_thorough = is_thorough;
}

/// Shows the running query from its next call to its end.
pub fn start_tracing(m: &mut Machine) {
    let settings = settings(m);
    (settings.mode, settings.skipping, settings.lines) = (Mode::Trace, None, 0);
    stepper::update(m);
}

/// Says whether the tracer may stop for keys.
pub fn set_interactive(m: &mut Machine, interactive: bool) {
    settings(m).interactive = interactive;
}

/// Adds or removes a spy point for a host. Debug mode comes with the first, and goes with the last.
pub fn set_spy(m: &mut Machine, functor: Functor, is_on: bool) {
    m.heap.atoms.pin(functor.name());
    let point = Point { kind: Kind::Spy, name: functor.name(), arity: Some(functor.arity()) };
    remove_point(m, point);
    settings(m).points.extend(is_on.then_some(point));
    let has_spies = settings(m).points.iter().any(|point| point.kind == Kind::Spy);
    match mode(m) {
        Mode::Off if is_on => set_mode(m, Mode::Debug),
        Mode::Debug if !has_spies => set_mode(m, Mode::Off),
        _ => {}
    }
}

/// Whether a port of a watched goal gets a line.
pub(super) fn shows(m: &Machine, port: Port, call: &Call) -> bool {
    let (Some(settings), functor) = (m.states.find::<Settings>(), call.functor(&m.heap)) else { return false };
    let creeps = settings.creeps_at(functor) && !settings.hidden[port.index()] && !settings.is_skipping(port, call);
    (creeps || settings.traced_ports(functor)[port.index()]) && settings.lines <= flags(m).trace_lines
}

pub(super) struct Tracer;

impl Observer for Tracer {
    fn interest(&self, m: &Machine, call: &Call) -> Interest {
        let (Some(settings), functor) = (m.states.find::<Settings>(), call.functor(&m.heap)) else {
            return Interest::None;
        };
        let steers = call.kind(m) == ModuleKind::System && UNSEEN.contains(&m.heap.name(functor.name()));
        // A trace that starts inside the library finds a helper there, with no scope to say so.
        let is_helper = call.kind(m) == ModuleKind::Library
            && m.db.module_kind(call.module) == ModuleKind::Library
            && library::exporter(m.heap.name(functor.name()), functor.arity()).is_none();
        if steers || (is_helper || call.is_inside_library(m)) && !flags(m).trace_library {
            Interest::None
        } else if shows(m, Port::Call, call)
            || settings.traced_ports(functor)[1..].contains(&true) && settings.lines <= flags(m).trace_lines
            || settings.creeps_at(functor) && settings.skipping.is_none()
        {
            Interest::EveryClause
        } else if settings.mode == Mode::Debug && call.depth <= DEEPEST_UNSHOWN {
            Interest::Ports
        } else {
            Interest::None
        }
    }

    fn observe(&mut self, m: &mut Machine, event: Event) -> Result<Verdict> {
        let Event::Port(port, call, portraits) = event else { return Ok(Verdict::Continue) };
        let (is_shown, functor, most) = (shows(m, port, &call), call.functor(&m.heap), flags(m).trace_lines);
        let settings = settings(m);
        let creeps = settings.creeps_at(functor) && !settings.is_skipping(port, &call);
        if creeps {
            (settings.mode, settings.skipping) = (Mode::Trace, None);
            settings.pacing.restart();
            stepper::update(m);
        }
        if !is_shown {
            return Ok(Verdict::Continue);
        }
        let settings = self::settings(m);
        let shown = line::Shown { port, call, portraits, is_spied: settings.has(Kind::Spy, functor) };
        if creeps && settings.interactive && !settings.unleashed[port.index()] {
            settings.lines = 0;
            return keys::ask(m, &shown);
        }
        settings.lines += 1;
        if settings.lines <= most {
            let text = shown.text(m, false, 0)?;
            say(m, &(text + "\n"))?;
        } else {
            set_mode(m, Mode::Off);
            let lines = counted(most, "line");
            say(
                m,
                &format!("% The trace stops after {lines}, and the query goes on. The flag trace_lines sets this.\n"),
            )?;
        }
        Ok(Verdict::Continue)
    }
}

/// Writes to standard error, on a new line if the program has left one unfinished.
fn say(m: &mut Machine, text: &str) -> Result<()> {
    let output = streams::position(m, StreamId::USER_OUTPUT);
    if std::mem::replace(&mut settings(m).output_seen, output.chars) != output.chars && output.column > 0 {
        streams::write(m, StreamId::USER_ERROR, "\n")?;
    }
    streams::write_wrapped(m, StreamId::USER_ERROR, text)
}

fn switch(m: &mut Machine, mode: Mode) -> Result<()> {
    set_mode(m, mode);
    Ok(())
}

fn nospyall(m: &mut Machine, []: [Cell; 0]) -> Result<()> {
    settings(m).points.retain(|point| point.kind != Kind::Spy);
    pace::refresh(m);
    Ok(())
}

fn notrace(m: &mut Machine, []: [Cell; 0]) -> Result<()> {
    let settings = settings(m);
    let spies = settings.mode != Mode::Off && settings.points.iter().any(|point| point.kind == Kind::Spy);
    let debugs = spies || settings.lasting == Mode::Debug;
    switch(m, if debugs { Mode::Debug } else { Mode::Off })
}

fn debug(m: &mut Machine, []: [Cell; 0]) -> Result<()> {
    if mode(m) == Mode::Off {
        set_mode(m, Mode::Debug);
    }
    Ok(())
}

fn debugging(m: &mut Machine, []: [Cell; 0]) -> Result<()> {
    let mut text = format!("Mode: {}\n", ["nodebug", "debug", "trace"][mode(m) as usize]);
    let points = settings(m).points.clone();
    for (kind, heading) in [(Kind::Spy, "Spy points"), (Kind::Trace, "Trace points")] {
        let names: Vec<String> = points.iter().filter(|it| it.kind == kind).map(|it| point_text(m, it)).collect();
        text += &format!("{heading}: {}\n", if names.is_empty() { "none".to_owned() } else { names.join(", ") });
    }
    streams::print_wrapped(m, &text)
}

fn point_text(m: &Machine, point: &Point) -> String {
    let name = atom_text(m.heap.name(point.name));
    point.arity.map_or(name.to_string(), |arity| format!("{name}/{arity}"))
}

/// The members of a list or a conjunction, or else the term itself.
fn items(m: &Machine, term: Cell) -> Result<Vec<Cell>> {
    let mut term = m.heap.strip_module(Atom::USER, term).1;
    if term.tag() == Tag::List || term == Cell::NIL {
        return m.heap.expect_list(term);
    }
    m.heap.expect_acyclic(term)?;
    let mut items = Vec::new();
    while let Some([first, rest]) = m.heap.unpack(term, Atom::COMMA) {
        items.push(first);
        term = rest;
    }
    items.push(term);
    Ok(items)
}

/// Reads names, indicators and heads.
fn points(m: &mut Machine, predicates: Cell, kind: Kind) -> Result<Vec<Point>> {
    let mut points = Vec::new();
    for item in items(m, predicates)? {
        let (heap, item) = (&m.heap, m.heap.strip_module(Atom::USER, item).1);
        let indicator = heap.unpack(item, Atom::SLASH).map(|parts| (parts, 0));
        let (name, arity) = match indicator.or(heap.unpack(item, Atom::DOUBLE_SLASH).map(|parts| (parts, 2))) {
            Some(([name, arity], hidden)) => {
                let arity = heap.optional(arity, |heap, arity| heap.expect_count(arity))?;
                (heap.expect_atom(heap.strip_module(Atom::USER, name).1)?, arity.map(|it| it.saturating_add(hidden)))
            }
            None => {
                let functor = heap.functor(item).ok_or_else(|| Error::expected("predicate_indicator", item))?;
                (functor.name(), item.is_compound().then_some(functor.arity()))
            }
        };
        m.heap.atoms.pin(name);
        points.push(Point { kind, name, arity });
    }
    Ok(points)
}

fn add_points(m: &mut Machine, predicates: Cell, kind: Kind) -> Result<()> {
    for point in points(m, predicates, kind)? {
        add_point(m, point, [true; 5])?;
    }
    if kind == Kind::Spy { debug(m, []) } else { Ok(()) }
}

fn add_point(m: &mut Machine, point: Point, ports: Ports) -> Result<()> {
    if !is_defined(m, &point)? {
        let text = point_text(m, &point);
        say(m, &format!("% Nothing is called {text} yet. It will be watched if it is defined later.\n"))?;
    }
    let settings = settings(m);
    if !settings.points.contains(&point) {
        settings.points.push(point);
    }
    if point.kind == Kind::Trace {
        settings.traced.retain(|(other, _)| *other != point);
        settings.traced.push((point, ports));
    }
    pace::refresh(m);
    Ok(())
}

fn trace_ports(m: &mut Machine, [predicates, changes]: [Cell; 2]) -> Result<()> {
    for point in points(m, predicates, Kind::Trace)? {
        let settings = settings(m);
        let overlaps = |it: &Point| {
            (it.kind, it.name) == (point.kind, point.name) && it.arity.zip(point.arity).is_none_or(|(a, b)| a == b)
        };
        let old = settings.traced.iter().rfind(|(it, _)| overlaps(it)).filter(|_| settings.points.iter().any(overlaps));
        let old = old.map_or([false; 5], |&(_, ports)| ports);
        match changed_ports(m, old.map(|on| !on), changes)?.map(|off| !off) {
            [false, false, false, false, false] => remove_point(m, point),
            ports => add_point(m, point, ports)?,
        }
    }
    Ok(())
}

fn is_defined(m: &mut Machine, point: &Point) -> Result<bool> {
    /// More than any predicate of the library has.
    const MAX_ARGUMENTS: usize = 9;
    for functor in (0..=MAX_ARGUMENTS).map(|arity| Functor::new(point.name, arity)).filter(|&it| point.covers(it)) {
        m.resolve(Atom::USER, functor)?;
    }
    Ok(m.db.predicates().any(|(_, it)| it.definition() != Definition::None && point.covers(it.functor)))
}

fn remove_points(m: &mut Machine, predicates: Cell, kind: Kind) -> Result<()> {
    points(m, predicates, kind)?.into_iter().for_each(|gone| remove_point(m, gone));
    Ok(())
}

/// Removing one arity from a point that has only a name leaves the other arities that are defined.
fn remove_point(m: &mut Machine, gone: Point) {
    let mut points = std::mem::take(&mut settings(m).points);
    if points.contains(&Point { arity: None, ..gone }) {
        let defined = m.db.predicates().map(|(_, it)| it).filter(|it| it.definition() != Definition::None);
        for predicate in defined.filter(|it| it.functor.name() == gone.name) {
            let point = Point { arity: Some(predicate.functor.arity()), ..gone };
            points.retain(|&other| other != point);
            points.push(point);
        }
    }
    let is_gone = |it: &Point| gone.arity.is_none() || it.arity.is_none() || it.arity == gone.arity;
    points.retain(|it| !(it.kind == gone.kind && it.name == gone.name && is_gone(it)));
    settings(m).points = points;
    pace::refresh(m);
}

fn change_ports(m: &mut Machine, changes: Cell, choose: fn(&mut Settings) -> &mut Ports) -> Result<()> {
    let ports = *choose(settings(m));
    *choose(settings(m)) = changed_ports(m, ports, changes)?;
    Ok(())
}

/// The ports that are off, after some changes.
fn changed_ports(m: &Machine, mut ports: Ports, changes: Cell) -> Result<Ports> {
    for change in items(m, changes)? {
        let signed = [(Atom::PLUS, true), (Atom::MINUS, false)].into_iter();
        let signed = signed.filter_map(|(sign, on)| Some((m.heap.unpack::<1>(change, sign)?[0], on))).next();
        let (name, on) = signed.unwrap_or((change, true));
        let (chosen, is_group): (&[usize], bool) = match m.heap.expect_name(name)? {
            "all" | "full" => (&[0, 1, 2, 3, 4], true),
            "tight" => (&[0, 2, 3, 4], true),
            "half" => (&[0, 2], true),
            "loose" => (&[0], true),
            "none" | "off" => (&[], true),
            "unify" => (&[], false),
            port => match Port::NAMES.iter().position(|name| name.to_lowercase() == port) {
                Some(index) => (&[index], false),
                None => return Err(Error::domain("port", name)),
            },
        };
        if is_group && signed.is_none() {
            ports = [true; 5];
        }
        chosen.iter().for_each(|&index| ports[index] = !on);
    }
    Ok(ports)
}
