//! A port at which the tracer has stopped, as data for a host that draws it.

use super::line::{Shown, is_open, names_for};
use crate::database::Clause;
use crate::explain::event::{Port, Retry};
use crate::explain::frame::Instance;
use crate::explain::names::Namer;
use crate::machine::{Machine, State};
use crate::source::SourceSpan;
use crate::term::Result;

/// How many goals a stop tells of.
const MAX_FRAMES: usize = 50;

/// A port at which the tracer waits for a key. See [`Builder::on_tracer_stop`](crate::Builder::on_tracer_stop).
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct TracerStop {
    /// `Call`, `Exit`, `Redo`, `Fail` or `Exception`.
    pub port: &'static str,
    /// The goal's own clause that is next to run or has just succeeded. Failing that, the clause that the goal is in.
    pub clause: Option<ClausePlace>,
    /// The goal, and then those that wait for it, up to 50 in all.
    pub stack: Vec<TracerFrame>,
}

/// One goal of a [`TracerStop`].
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct TracerFrame {
    /// The number that the tracer prints before it.
    pub depth: usize,
    /// The goal as it stands, abridged if it is big.
    pub goal: String,
    /// The clause that it is running, or is about to.
    pub clause: Option<ClausePlace>,
    /// Those of that clause's variables, each as `Name = value`.
    pub bindings: Vec<String>,
}

/// Where a clause is written. Lines count from one.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct ClausePlace {
    /// The file's name, as it is shown.
    pub file: String,
    /// The line of its head.
    pub line: usize,
    /// The line of its full stop.
    pub last_line: usize,
}

impl ClausePlace {
    pub(crate) fn of(m: &Machine, clause: &Clause) -> Option<ClausePlace> {
        let SourceSpan { text, span, line, .. } = SourceSpan::of(m, clause)?;
        let last_line = line + text.content[span].matches('\n').count();
        Some(ClausePlace { file: text.name.to_string(), line, last_line })
    }
}

pub type Callback = Box<dyn FnMut(&TracerStop) + Send>;

#[derive(Default)]
pub struct Listener(pub Option<Callback>);

impl State for Listener {}

/// Tells the host of a stop, if it listens. No variable keeps a name from this, so the trace reads the same either way.
pub(super) fn announce(m: &mut Machine, shown: &Shown) -> Result<()> {
    if m.state::<Listener>().0.is_none() {
        return Ok(());
    }
    let stop = match shown.port {
        Port::Redo(Retry::Inside) => m.as_at(shown.call.level.min(m.level()).saturating_sub(1), |m| stop(m, shown)),
        _ => stop(m, shown),
    }?;
    m.state::<Listener>().0.iter_mut().for_each(|listen| listen(&stop));
    Ok(())
}

fn stop(m: &mut Machine, shown: &Shown) -> Result<TracerStop> {
    let (mut names, mut stack) = (names_for(m, &shown.call), Vec::new());
    for call in shown.call.lineage(m).take(MAX_FRAMES).collect::<Vec<_>>() {
        if !stack.is_empty() {
            names.look_in(m, &call.scope);
        }
        let goal = names.text(m, call.goal, 1200)?;
        let is_in_clause = !stack.is_empty() || matches!(shown.port, Port::Exit | Port::Redo(Retry::Branch));
        let (clause, bindings) = if is_in_clause {
            running(m, call.entered.filter(|_| is_open(m, &call)), &mut names)?
        } else if let Some(next) = shown.next_clause(m) {
            let instance = Instance(m.instance_term(next));
            m.tentatively(|m| {
                m.unify(call.qualified, instance.head(&m.heap));
                running(m, Some(instance), &mut names.clone())
            })?
        } else {
            (None, Vec::new())
        };
        stack.push(TracerFrame { depth: call.depth, goal, clause, bindings });
    }
    let own = stack.first().and_then(|frame| frame.clause.clone());
    let clause = own.or_else(|| shown.around(m)?.clause(m).and_then(|clause| ClausePlace::of(m, clause)));
    Ok(TracerStop { port: Port::NAMES[shown.port.index()], clause, stack })
}

/// The place of a clause that is running, and its bindings.
fn running(m: &mut Machine, clause: Option<Instance>, names: &mut Namer) -> Result<(Option<ClausePlace>, Vec<String>)> {
    let Some(instance) = clause else { return Ok((None, Vec::new())) };
    names.offer_clause(m, clause);
    let variables: Vec<_> = instance.variables(m).map(|(name, cell)| (m.heap.name(name).to_owned(), cell)).collect();
    Ok((instance.clause(m).and_then(|clause| ClausePlace::of(m, clause)), names.bindings(m, &variables)?))
}
