//! Clocks and counters, and the primitives under library/system/timing.pl.

use std::time::Duration;

use super::format::grouped;
use super::streams::{self, StreamId};
use crate::machine::{Machine, State};
use crate::term::{Cell, Error, Heap, Number, Result};

builtins! {
    "get_time(-Seconds) is det", "The time, in seconds since the start of 1970.", get_time;
    "sleep(+Seconds) is det", "Waits. Seconds may be a float.", sleep;
    "statistics(+Key, -Value) is det",
        "A figure such as inferences, cputime (seconds), or runtime and walltime ([Milliseconds, SinceLastAsked]).",
        statistic;
    "statistics is det", "Prints the time, inferences and memory used so far.", statistics;
    "$usage(-Usage)", "The inferences, CPU seconds and seconds used so far.", usage;
    "$used_since(+Usage, -Used)", "What has been used since, as call_time/2 gives it.", used_since;
    "$report_time(+Usage)", "Prints what has been used since.", report_time;
}

/// The longest that `sleep/1` goes without noticing an interrupt or a limit.
const NAP: Duration = Duration::from_millis(20);

/// When the time was first asked for, and the values that `statistics/2` last gave for the keys that come with a difference.
#[derive(Default)]
struct Clocks {
    started: Option<Duration>,
    last_runtime: i64,
    last_walltime: i64,
    last_real_time: i64,
}

impl State for Clocks {}

fn seconds_elapsed(m: &mut Machine) -> f64 {
    let now = m.host.clock.elapsed();
    now.saturating_sub(*m.state::<Clocks>().started.get_or_insert(now)).as_secs_f64()
}

fn get_time(m: &mut Machine, [seconds]: [Cell; 1]) -> Result<bool> {
    let now = m.heap.float(m.host.clock.unix_time().as_secs_f64());
    Ok(m.unify(seconds, now))
}

fn float_in(heap: &Heap, cell: Cell) -> Result<f64> {
    match heap.number(cell).ok_or_else(|| Error::expected("float", cell))? {
        Number::Int(value) => Ok(value as f64),
        Number::Big(value) => Ok(value.to_f64().value()),
        Number::Float(value) => Ok(value),
    }
}

fn sleep(m: &mut Machine, [seconds]: [Cell; 1]) -> Result<()> {
    let wait = Duration::try_from_secs_f64(float_in(&m.heap, seconds)?.max(0.0)).unwrap_or(Duration::MAX);
    let end = m.host.clock.elapsed().saturating_add(wait);
    streams::flush(m, StreamId::USER_OUTPUT)?;
    while let Some(left) = end.checked_sub(m.host.clock.elapsed()).filter(|left| !left.is_zero()) {
        m.host.clock.sleep(left.min(NAP));
        m.check_limits()?;
    }
    Ok(())
}

fn statistic(m: &mut Machine, [key, value]: [Cell; 2]) -> Result<bool> {
    m.recount_memory();
    let (heap_bytes, (stack_bytes, trail_bytes)) = (m.heap.top() * size_of::<Cell>(), m.stack_bytes());
    let (used, limit) = (m.heap.memory() as i64, i64::try_from(m.heap.limit()).unwrap_or(i64::MAX));
    let (inferences, collections, freed) = (m.inferences(), m.collector.collections, m.collector.freed_bytes);
    let (elapsed, clock, clocks) = (seconds_elapsed(m), &m.host.clock, m.states.get::<Clocks>());
    let cpu_seconds = || clock.cpu_time().as_secs_f64();
    let and_change = |now: f64, last: &mut i64| [now as i64, now as i64 - std::mem::replace(last, now as i64)];
    let pair = |heap: &mut Heap, figures: [i64; 2]| {
        let figures = figures.map(|figure| heap.int(figure));
        heap.list(&figures)
    };
    let heap = &mut m.heap;
    let found = match heap.expect_name(key)? {
        "inferences" => heap.int(inferences as i64),
        "cputime" => heap.float(cpu_seconds()),
        "process_cputime" => heap.float(clock.process_cpu_time().as_secs_f64()),
        "epoch" | "process_epoch" => heap.float(clock.unix_time().as_secs_f64() - elapsed),
        "runtime" | "cpu_time" | "user_time" => pair(heap, and_change(cpu_seconds() * 1e3, &mut clocks.last_runtime)),
        "walltime" => pair(heap, and_change(elapsed * 1e3, &mut clocks.last_walltime)),
        "real_time" => pair(heap, and_change(clock.unix_time().as_secs_f64(), &mut clocks.last_real_time)),
        "memory" | "core" => pair(heap, [used, limit - used]),
        "program" | "program_space" => pair(heap, [m.db.bytes() as i64, limit - used]),
        "global_stack" => pair(heap, [heap_bytes as i64, limit - used]),
        "local_stack" => pair(heap, [stack_bytes as i64, limit - used]),
        "heapused" => Cell::count(m.db.bytes() + heap.atoms.bytes()),
        "globalused" | "global" => Cell::count(heap_bytes),
        "localused" | "local" => Cell::count(stack_bytes),
        "trailused" | "trail" => Cell::count(trail_bytes),
        "stack" => Cell::count(heap_bytes + stack_bytes + trail_bytes),
        "stack_limit" => heap.int(limit),
        "atoms" => Cell::count(heap.atoms.iter().count()),
        "collections" => heap.int(collections as i64),
        "collected" => heap.int(freed as i64),
        _ => return Err(Error::domain("statistics_key", key)),
    };
    Ok(m.unify(value, found))
}

fn statistics(m: &mut Machine, []: [Cell; 0]) -> Result<()> {
    m.recount_memory();
    let kilobytes = |bytes: usize| grouped(bytes.div_ceil(1024) as u64);
    let (stacks, trail) = m.stack_bytes();
    let report = format!(
        "% {} inferences, {:.3} CPU seconds, {} garbage collections\n\
         % {} KB in use of {} KB: terms {}, stacks {}, program {}, atoms {}\n",
        grouped(m.inferences()),
        m.host.clock.cpu_time().as_secs_f64(),
        grouped(m.collector.collections),
        kilobytes(m.heap.memory()),
        kilobytes(m.heap.limit()),
        kilobytes(m.heap.top() * size_of::<Cell>()),
        kilobytes(stacks + trail),
        kilobytes(m.db.bytes()),
        kilobytes(m.heap.atoms.bytes()),
    );
    tell(m, &report)
}

fn tell(m: &mut Machine, text: &str) -> Result<()> {
    let error = streams::current_error(m);
    streams::write(m, error, text)
}

/// What has been used, in all or since some point.
struct Usage {
    inferences: u64,
    cpu: f64,
    wall: f64,
}

impl Usage {
    fn now(m: &mut Machine) -> Usage {
        Usage { inferences: m.inferences(), wall: seconds_elapsed(m), cpu: m.host.clock.cpu_time().as_secs_f64() }
    }

    fn since(m: &mut Machine, term: Cell) -> Result<Usage> {
        let now = Usage::now(m);
        let [inferences, cpu, wall] =
            m.heap.unpack_named(term, "usage").ok_or_else(|| Error::expected("usage", term))?;
        Ok(Usage {
            inferences: now.inferences.saturating_sub(m.heap.expect_int(inferences)? as u64),
            cpu: now.cpu - float_in(&m.heap, cpu)?,
            wall: now.wall - float_in(&m.heap, wall)?,
        })
    }

    fn cells(&self, heap: &mut Heap) -> [Cell; 3] {
        [heap.int(self.inferences as i64), heap.float(self.cpu), heap.float(self.wall)]
    }
}

fn usage(m: &mut Machine, [term]: [Cell; 1]) -> Result<bool> {
    let cells = Usage::now(m).cells(&mut m.heap);
    let found = m.heap.build("usage", &cells);
    Ok(m.unify(term, found))
}

fn used_since(m: &mut Machine, [start, list]: [Cell; 2]) -> Result<bool> {
    let [inferences, cpu, wall] = Usage::since(m, start)?.cells(&mut m.heap);
    let items = [("inferences", inferences), ("cpu", cpu), ("wall", wall)].map(|(name, it)| m.heap.build(name, &[it]));
    let found = m.heap.list(&items);
    Ok(m.unify(list, found))
}

fn report_time(m: &mut Machine, [start]: [Cell; 1]) -> Result<()> {
    let Usage { inferences, cpu, wall } = Usage::since(m, start)?;
    let share = if wall > 0.0 { (100.0 * cpu / wall).min(100.0) } else { 100.0 };
    let lips = if cpu > 0.0 { format!("{:.0}", inferences as f64 / cpu) } else { "Infinite".to_owned() };
    let count = grouped(inferences);
    let line = format!("% {count} inferences, {cpu:.3} CPU in {wall:.3} seconds ({share:.0}% CPU, {lips} Lips)\n");
    tell(m, &line)
}
