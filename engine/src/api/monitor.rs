//! Control of a running query from outside: interrupts and reports of progress.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::diagnostics::loops;
use crate::host::streams::Streams;
use crate::load;
use crate::machine::{Event, Machine, State};
use crate::source::report::Reporter;
use crate::term::{Result, Stop};

const REPORT_INTERVAL: Duration = Duration::from_millis(100);
/// How far apart polls are kept while someone watches, so that a loop of slow goals is soon interrupted too.
const POLL_INTERVAL: Duration = Duration::from_millis(4);

/// Interrupts an engine from another thread, or from a handler of Ctrl-C.
///
/// ```
/// use hornlet_engine::{Engine, Error};
///
/// let mut engine = Engine::new();
/// let handle = engine.interrupt_handle();
/// let query = engine.query("repeat, fail")?;
/// std::thread::spawn(move || handle.interrupt());
/// assert_eq!(query.first(), Err(Error::Aborted));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct InterruptHandle(pub(super) Arc<AtomicBool>);

impl InterruptHandle {
    /// Interrupts the open query, which `catch/3` cannot prevent. If there is none, this does nothing.
    pub fn interrupt(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// What an interrupted query does next. See [`Builder::on_interrupt`](crate::Builder::on_interrupt).
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Interruption {
    /// Run its cleanup handlers, and end with [`Error::Aborted`](crate::Error::Aborted).
    Abort,
    /// Go on as if nothing had happened.
    Continue,
    /// Go on in the tracer, from the next call.
    Trace,
}

/// How a running query is getting on. See [`Builder::on_progress`](crate::Builder::on_progress).
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The query's inferences so far.
    pub inferences: u64,
    /// The memory that the engine holds, in bytes.
    pub memory: usize,
}

#[derive(Default)]
pub(super) struct Monitor {
    pub on_interrupt: Option<Box<dyn FnMut() -> Interruption + Send>>,
    pub on_progress: Option<Box<dyn FnMut(Progress) + Send>>,
    pub on_stop: Option<Reporter>,
    /// The inference count when the query started.
    pub first_inference: u64,
    next_report: Option<Duration>,
    /// The time and the count of steps.
    last_poll: (Duration, u64),
}

impl State for Monitor {}

pub(super) fn observe(m: &mut Machine, event: Event) -> Result<()> {
    match event {
        Event::Progress => report(m),
        Event::Limit => tell_whereabouts(m),
        Event::Interrupt => {
            tell_whereabouts(m);
            m.state::<Streams>().flush_all();
            match m.state::<Monitor>().on_interrupt.as_mut().map_or(Interruption::Abort, |decide| decide()) {
                Interruption::Abort => return Err(Stop::Abort.into()),
                Interruption::Continue => {}
                Interruption::Trace => crate::explain::start_tracing(m),
            }
        }
    }
    Ok(())
}

fn tell_whereabouts(m: &mut Machine) {
    let Some(mut tell) = m.state::<Monitor>().on_stop.take() else { return };
    let directive = load::loading_place(m);
    loops::whereabouts(m, directive.as_ref()).iter().for_each(&mut tell);
    m.state::<Monitor>().on_stop = Some(tell);
}

fn report(m: &mut Machine) {
    let (inferences, steps, memory) = (m.inferences(), m.steps(), m.heap.memory());
    let monitor = m.states.get::<Monitor>();
    let Some(on_progress) = &mut monitor.on_progress else { return };
    let now = m.host.clock.elapsed();
    let (then, steps_then) = std::mem::replace(&mut monitor.last_poll, (now, steps));
    let gap = now.saturating_sub(then).as_secs_f64() / POLL_INTERVAL.as_secs_f64();
    let affordable = if gap > 0.0 { (steps.saturating_sub(steps_then) as f64 / gap) as u64 } else { u64::MAX };
    // It only doubles, since a few quick goals say little about the next.
    m.limits.pace = Some(affordable.min(m.limits.pace.unwrap_or(1).saturating_mul(2)).max(1));
    if monitor.next_report.is_none_or(|due| now >= due) {
        monitor.next_report = Some(now.saturating_add(REPORT_INTERVAL));
        on_progress(Progress { inferences: inferences.saturating_sub(monitor.first_inference), memory });
    }
}
