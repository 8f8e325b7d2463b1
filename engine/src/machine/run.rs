//! Running a query: the loop around `dispatch`, which does whatever that leaves it for.

use super::Machine;
use super::dispatch::Exit;
use super::unify::NOTHING_WOKEN;
use crate::compile::{Instr, Service};
use crate::database::Address;
use crate::term::{Atom, Cell, MARGIN, Record, Result, Stop};

/// The frame whose one slot holds the query's answer term.
const QUERY_FRAME: usize = 2;

/// How a search for an answer ends. After any but `Answer`, the query can only be closed.
#[derive(Debug)]
pub enum Outcome {
    Answer,
    Exhausted,
    /// An exception that nothing caught. `Machine::error_context` says where it was raised.
    Raised(Record),
    Stopped(Stop),
}

/// What the inner loop leaves to the outer.
#[derive(Clone, Copy)]
enum Request {
    Inline,
    Service(Service),
    Exit(Exit),
}

impl Machine {
    /// Sets up a goal, to be run in `user` by `next_answer`. `answer` is any term whose bindings are wanted.
    /// There is one query at a time, and each must be closed.
    pub fn start(&mut self, goal: Cell, answer: Cell) {
        self.stacks.push_frame(&[answer], Address::of(Service::Answer));
        self.push_choice(Address::of(Service::Exhausted), []);
        self.stacks.lowest_plain_cut = 1;
        self.meter.start_query();
        self.forget_calls();
        self.error_context = Default::default();
        let goal = self.heap.qualified(Atom::USER, goal);
        self.call_helper(self.helpers.call, &[goal]);
    }

    /// The `answer` term of the open query, wherever the collector has moved it.
    pub fn answer(&self) -> Cell {
        self.stacks.slot(QUERY_FRAME, 0)
    }

    /// Whether another answer is possible.
    pub fn has_alternatives(&self) -> bool {
        self.has_alternatives_from(1)
    }

    /// Runs the open query until it has an answer, or is over.
    pub fn next_answer(&mut self) -> Outcome {
        let outcome = self.run();
        self.pc = if matches!(outcome, Outcome::Answer) { Address::FAIL } else { Address::of(Service::Exhausted) };
        outcome
    }

    /// Ends the open query and undoes its bindings. If it had answers left, its cleanup handlers are run, and an
    /// exception or a stop in those is the result.
    pub fn close(&mut self) -> Option<Outcome> {
        let mut outcome = None;
        if self.pc == Address::FAIL && self.has_alternatives() {
            self.cut(1);
            if self.has_woken_goals() {
                self.call_woken_goals();
                outcome = Some(self.run()).filter(|it| matches!(it, Outcome::Raised(_) | Outcome::Stopped(_)));
            }
        }
        self.reset();
        outcome
    }

    /// Drops the open query, if there is one, without running anything. This is also the way back from a panic.
    pub fn reset(&mut self) {
        self.trail.undo(&mut self.heap.cells, 0);
        self.heap.set_top(self.trail.frozen_top);
        (self.trail.old_top, self.trail.boundary) = (self.heap.top(), self.heap.top());
        self.trail.first_woken = NOTHING_WOKEN;
        let frames = std::mem::take(&mut self.stacks.frames);
        self.stacks = super::Stacks { frames, ..Default::default() };
        self.finalizers.clear();
        self.pending_goals.clear();
        self.truncate_alarms(0);
        self.states.end_query();
        self.pc = Address::of(Service::Exhausted);
        self.release_memory();
    }

    fn run(&mut self) -> Outcome {
        loop {
            let result = match self.run_without_polling() {
                Ok(Request::Inline) => self.run_inline(),
                Ok(Request::Service(Service::Native)) => self.run_native(),
                Ok(Request::Service(Service::Answer)) => match self.check_limits() {
                    Ok(()) => return Outcome::Answer,
                    error => error,
                },
                Ok(Request::Service(Service::Exhausted)) => return Outcome::Exhausted,
                Ok(Request::Service(service)) => self.run_service(service),
                Ok(Request::Exit(exit)) => self.handle_exit(exit),
                Err(error) => Err(error),
            };
            if let Some(outcome) = result.err().and_then(|error| self.raise(error)) {
                return outcome;
            }
        }
    }

    /// Runs until there is something to do that may poll. In a browser, code that leads to a poll is slower.
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn run_without_polling(&mut self) -> Result<Request> {
        loop {
            if self.heap.top() + MARGIN > self.heap.cells.len() {
                self.heap.grow(0);
            }
            match self.dispatch() {
                Exit::Unify => self.finish_unifying(),
                Exit::Slow => match self.db.code.instrs[self.pc.index() - 1] {
                    Instr::Inline(_) => return Ok(Request::Inline),
                    Instr::Seek { clauses } => self.seek(clauses)?,
                    Instr::Service(Service::Scan) => self.call_stored()?,
                    Instr::Service(Service::Rescan) => self.rescan()?,
                    Instr::Service(service) => return Ok(Request::Service(service)),
                    _ => {
                        if !self.run_briefly() {
                            return Ok(Request::Exit(Exit::Slow));
                        }
                    }
                },
                exit => return Ok(Request::Exit(exit)),
            }
        }
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn run_service(&mut self, service: Service) -> Result<()> {
        match service {
            Service::Tabled | Service::ExitDelimiter | Service::Retry => return self.run_tabling_hook(service),
            Service::Link => return self.link(),
            Service::MetaCall => return self.meta_call(),
            Service::Catch => return self.enter_catch(),
            Service::Regenerate => return self.regenerate(),
            Service::Bookmark => return self.call_goal(Atom::SYSTEM, self.regs.0[0], 0, true),
            Service::Qualify => self.qualify(),
            Service::ExitCatch => self.exit_catch(),
            Service::FailCleanup => self.clean_up_after_failure(),
            Service::Wake => self.spring_trap(),
            Service::Resume => self.resume(false),
            Service::Reattempt => self.resume(true),
            Service::CountUp => return Err(crate::term::Error::instantiation()),
            _ => unreachable!("`run` sees to these"),
        }
        Ok(())
    }

    #[inline(never)]
    fn handle_exit(&mut self, exit: Exit) -> Result<()> {
        match exit {
            Exit::HeapFull => {
                self.heap.grow(self.heap.cells.len() - self.heap.top());
                self.repeat_instruction();
            }
            Exit::StacksFull => {
                self.stacks.grow();
                self.repeat_instruction();
            }
            Exit::Slow => return self.run_slowly(),
            Exit::Poll => return self.poll_at_call(self.calls.callee, self.calls.cost),
            Exit::Retries => return self.poll_at_retry(),
            Exit::Cut => {
                self.cut(self.stacks.cut_level);
                if self.has_woken_goals() {
                    self.set_trap();
                }
            }
            Exit::Fail | Exit::Unify => unreachable!("the inner loops see to these"),
        }
        Ok(())
    }

    fn repeat_instruction(&mut self) {
        self.pc.0 -= 1;
        self.meter.request_poll();
    }
}
