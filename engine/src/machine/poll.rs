//! Counting inferences, and everything that must be looked at now and then: limits, interrupts, memory.
//!
//! A call does nothing for these but spend one unit of fuel and test its sign. The fuel is handed out in slices, and
//! whoever needs a poll soon takes the rest of the slice away.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::Machine;
use crate::database::{Address, PredId};
use crate::term::{Error, Limit, Result, Stop};

/// How many inferences, retries or turns of a built-in's loop there are between polls.
const SLICE: u64 = 4096;
/// One goal may walk the whole heap, so a slice is shortened, down to an eighth, to keep its walks within so many cells.
const CELLS_PER_SLICE: usize = 1 << 30;
/// How many pairs of terms a built-in unifies between polls.
const PAIRS_PER_POLL: usize = 1 << 16;
/// How much of the inference limit a poll from inside a built-in spends, so that one that never ends is stopped.
const BUILT_IN_POLL_COST: u64 = 64;

/// What the host allows a query.
#[derive(Default)]
pub struct Limits {
    /// The value of `Machine::steps` beyond which the query is stopped.
    pub steps: Option<u64>,
    /// The reading of the host's clock at which it is stopped.
    pub deadline: Option<Duration>,
    /// Set from any thread to interrupt the query.
    pub interrupt: Arc<AtomicBool>,
    /// The most steps between polls, for a host that times them.
    pub pace: Option<u64>,
}

/// A limit that a program has set on one of its goals.
#[derive(Clone, Copy)]
pub enum Alarm {
    At(Duration),
    /// When the inference count passes this.
    After(u64),
    Rung,
}

/// What the monitor is told.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// The interrupt flag was set, and has been cleared.
    Interrupt,
    /// A limit is about to stop the query.
    Limit,
    /// The query is still running. This comes thousands of times a second.
    Progress,
}

#[derive(Default)]
pub(super) struct Meter {
    /// The inferences left in this slice, which ends when the count reaches `fuel_end`.
    pub fuel: i64,
    fuel_end: i64,
    /// The same for retries.
    pub retries_left: i64,
    retries_end: i64,
    /// The turns that loops in built-ins may take before the next poll.
    pub ticks_left: i64,
    /// The inference count from which a call polls.
    next_poll: u64,
    /// Oldest first, each with the level at which it was set. An exception that is caught below that removes it.
    alarms: Vec<(Alarm, usize)>,
}

impl Meter {
    pub fn inferences(&self) -> u64 {
        (self.fuel_end - self.fuel) as u64
    }

    fn set_fuel(&mut self, fuel: i64) {
        (self.fuel_end, self.fuel) = (self.fuel_end - self.fuel + fuel, fuel);
    }

    /// Starts a new slice of retries. With none, the next retry polls.
    pub fn set_retries(&mut self, retries: i64) {
        (self.retries_end, self.retries_left) = (self.retries_end - self.retries_left + retries, retries);
    }

    /// Starts a query, which pays for no turns that earlier ones took.
    pub fn start_query(&mut self) {
        self.ticks_left = SLICE as i64;
        self.request_poll();
    }

    /// Makes the next call poll.
    pub fn request_poll(&mut self) {
        self.set_fuel(-1);
        self.next_poll = 0;
    }
}

impl Machine {
    /// The inferences made since the engine started.
    pub fn inferences(&self) -> u64 {
        self.meter.inferences()
    }

    /// Adds to the inference count, for goals that the stepper runs by itself, or takes back what it should not count.
    pub fn add_inferences(&mut self, count: i64) {
        self.meter.fuel_end = (self.meter.fuel_end + count).max(self.meter.fuel);
        if self.inferences() >= self.meter.next_poll {
            self.meter.request_poll();
        }
    }

    /// Inferences and retries, which is what the host's limit is spent on.
    pub fn steps(&self) -> u64 {
        self.inferences() + (self.meter.retries_end - self.meter.retries_left) as u64
    }

    /// Sets an alarm for a goal that began at a level, and gives how many there were before it.
    pub fn push_alarm(&mut self, alarm: Alarm, level: usize) -> usize {
        self.meter.request_poll();
        self.meter.alarms.push((alarm, level));
        self.meter.alarms.len() - 1
    }

    pub fn alarm_count(&self) -> usize {
        self.meter.alarms.len()
    }

    pub fn truncate_alarms(&mut self, count: usize) {
        self.meter.alarms.truncate(count);
    }

    /// Removes the alarms of the goals that an exception has left, so that none rings in its handler.
    pub(super) fn unwind_alarms(&mut self, level: usize) {
        while self.meter.alarms.pop_if(|alarm| alarm.1 > level).is_some() {}
    }

    /// How many pairs of subterms have been unified, for `poll_after_unifying`.
    pub fn unified_pairs(&self) -> usize {
        self.trail.pairs
    }

    /// Polls if much has been unified `since`. A built-in that unifies in a loop calls this, as each turn may be long.
    #[inline]
    pub fn poll_after_unifying(&mut self, since: &mut usize) -> Result<()> {
        if self.trail.pairs.wrapping_sub(*since) < PAIRS_PER_POLL {
            return Ok(());
        }
        *since = self.trail.pairs;
        self.poll()
    }

    /// Checks for interrupts and limits. A built-in that may run for long calls this every few thousand steps.
    pub fn poll(&mut self) -> Result<()> {
        self.meter.retries_end += BUILT_IN_POLL_COST as i64;
        self.check_limits()
    }

    /// Whether an interrupt or a time limit awaits `poll`, for work that has only borrowed the machine.
    pub fn is_poll_due(&self) -> bool {
        let alarms =
            self.meter.alarms.iter().filter_map(|alarm| if let Alarm::At(at) = &alarm.0 { Some(at) } else { None });
        self.limits.interrupt.load(Ordering::Relaxed)
            || alarms.chain(&self.limits.deadline).any(|&at| self.host.clock.elapsed() >= at)
    }

    /// Counts one turn of a loop that spends no inferences.
    #[inline]
    pub(super) fn tick(&mut self) {
        self.meter.ticks_left -= 1;
        if self.meter.ticks_left < 0 {
            self.meter.ticks_left = SLICE as i64;
            self.meter.retries_end += BUILT_IN_POLL_COST as i64;
            self.meter.request_poll();
        }
    }

    /// Like `poll`, but spends nothing. This is for waiting, whose length must not decide how far a program gets.
    pub fn check_limits(&mut self) -> Result<()> {
        if self.limits.steps.is_some_and(|most| self.steps() > most) {
            return (self.hooks.monitor)(self, Event::Limit).and(Err(Stop::Limit(Limit::Inferences).into()));
        }
        if self.limits.deadline.is_some_and(|deadline| self.host.clock.elapsed() >= deadline) {
            return (self.hooks.monitor)(self, Event::Limit).and(Err(Stop::Limit(Limit::Time).into()));
        }
        if self.limits.interrupt.load(Ordering::Relaxed) {
            self.limits.interrupt.store(false, Ordering::Relaxed);
            (self.hooks.monitor)(self, Event::Interrupt)?;
        }
        (self.hooks.monitor)(self, Event::Progress)?;
        let inferences = self.inferences();
        for depth in 0..self.meter.alarms.len() {
            let ball = match self.meter.alarms[depth].0 {
                Alarm::At(deadline) if self.host.clock.elapsed() >= deadline => self.heap.atom("time_limit_exceeded"),
                Alarm::After(most) if inferences > most => {
                    self.heap.build("inference_limit_exceeded", &[crate::term::Cell::count(depth)])
                }
                _ => continue,
            };
            // The limits inside this one must not replace its ball on the way out.
            self.meter.alarms[depth..].iter_mut().for_each(|alarm| alarm.0 = Alarm::Rung);
            return Err(Error::ball(ball));
        }
        Ok(())
    }

    /// How many steps can be taken before the host's limits must be looked at.
    fn slice(&self) -> u64 {
        let cells = self.heap.top() + self.heap.atoms.bytes() / size_of::<crate::term::Cell>();
        let slice = ((CELLS_PER_SLICE / (cells + 1)) as u64).clamp(SLICE / 8, SLICE);
        let slice = slice.min(self.limits.pace.unwrap_or(SLICE));
        self.limits.steps.map_or(slice, |most| (most.saturating_sub(self.steps()) / 2).min(slice))
    }

    /// Called when a retry finds its slice used up. A loop of inlined goals makes no call, so it is collected from here.
    pub(super) fn poll_at_retry(&mut self) -> Result<()> {
        // The retry has been counted, and will be again.
        self.meter.retries_left += 1;
        self.meter.set_retries(0);
        self.rewind_to(self.level() - 1);
        self.forget_calls();
        self.pc = Address::FAIL;
        self.manage_memory(0)?;
        self.check_limits()?;
        self.meter.set_retries(self.slice() as i64 + 1);
        Ok(())
    }

    /// Makes a call that may have found the fuel gone. It is given to the stepper if it has spent a `cost`.
    pub(super) fn poll_at_call(&mut self, mut name: PredId, cost: u8) -> Result<()> {
        // The cost may be only that of inlined goals before the call.
        if self.is_stepping && cost > 0 && self.is_inference(name) {
            self.hand_over(name);
            name = self.helpers.step;
        }
        self.calls.callee = name;
        if self.inferences() >= self.meter.next_poll {
            // If an error is raised here, the calls that handle it start a new slice.
            self.meter.request_poll();
            (self.pc, self.calls.is_polling) = (Address::FAIL, true);
            self.manage_memory(super::call::register_count(self.db[name].functor).max(1))?;
            self.check_limits()?;
            self.calls.is_polling = false;
            let alarms = self.meter.alarms.iter();
            let alarms =
                alarms.filter_map(|alarm| if let Alarm::After(most) = alarm.0 { Some(most + 1) } else { None });
            let slice = if self.collector.always { 0 } else { self.slice() + 1 };
            self.meter.next_poll = alarms.fold(self.inferences() + slice, u64::min);
        }
        let fuel = self.meter.next_poll as i64 - self.inferences() as i64 - 1;
        self.meter.set_fuel(if self.is_stepping { fuel.min(0) } else { fuel });
        self.enter(name);
        Ok(())
    }
}
