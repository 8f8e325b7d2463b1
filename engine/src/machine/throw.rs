//! catch/3 and exceptions.
//!
//! A catch/3 pushes a frame and a choice point. It is active while the frame is among the continuations, so an
//! exception walks those, and goes back to the state that the choice point saved.

use super::Machine;
use super::run::Outcome;
use crate::compile::Service;
use crate::database::Address;
use crate::term::{Attributes, Cell, Error, Fault, HasHeap, Record, Result, Stop};

/// The slots of a catch/3's frame.
const CATCHER: usize = 0;
const RECOVERY: usize = 1;
const MODULE: usize = 2;
const CHOICE: usize = 3;
pub(super) const CATCH_SLOTS: usize = 4;

const EXIT_CATCH: Address = Address::of(Service::ExitCatch);

impl Machine {
    pub(super) fn enter_catch(&mut self) -> Result<()> {
        let module = self.db.link_of(self.calls.callee).context;
        let [goal, catcher, recovery, ..] = self.regs.0;
        self.stacks.push_frame(&[catcher, recovery, module.into(), Cell::count(self.level())], EXIT_CATCH);
        self.push_choice(Address::FAIL, []);
        self.call_goal(module, goal, 0, true)
    }

    pub(super) fn exit_catch(&mut self) {
        let choice = self.stacks.slot(self.stacks.frame, CHOICE).index();
        if choice + 1 == self.level() {
            self.drop_choices(choice);
        }
        self.stacks.pop_frame();
        self.pc = self.stacks.continuation;
    }

    /// Sends an error to its handler, or else gives the query's outcome.
    #[cold]
    pub(super) fn raise(&mut self, mut error: Error) -> Option<Outcome> {
        loop {
            self.stacks.attempt.alternative = Address::FAIL;
            self.pending_goals.clear();
            let ball = self.without_limit(|m| m.ball_of(&error));
            self.calls.is_polling = false;
            let ball = match ball {
                Ok(ball) => Some(ball),
                Err(Stop::Abort) => None,
                Err(stop) => return Some(Outcome::Stopped(stop)),
            };
            match self.unwind(ball, error.is_memory()) {
                Ok(outcome) => return outcome,
                Err(next) => error = next,
            }
        }
    }

    fn ball_of(&mut self, error: &Error) -> std::result::Result<Record, Stop> {
        if error.is_memory() {
            self.heap.spare = (self.heap.limit() / 128).max(1 << 17);
            self.collect_soon();
        }
        let raiser = self.note_error_context(error).filter(|_| !matches!(error.fault(), Fault::Ball(_)));
        let raiser = raiser.map(|functor| {
            let indicator = self.heap.indicator(functor);
            self.heap.qualified(crate::term::Atom::SYSTEM, indicator)
        });
        let ball = error.to_term(&mut self.heap, raiser)?;
        let ball = self.copier.record(&mut self.heap, &[ball], Attributes::Keep).map_err(|_| Stop::Abort)?;
        self.note_ball(&ball);
        Ok(ball)
    }

    /// Goes to the recovery goal for a ball, or to a cleanup handler on the way. No ball means an abort.
    fn unwind(&mut self, ball: Option<Record>, is_memory: bool) -> Result<Option<Outcome>> {
        let ignored = self.hooks.reporting_module.filter(|_| is_memory).map(Cell::atom);
        loop {
            let catches = |frame| ball.is_some() && Some(self.stacks.slot(frame, MODULE)) != ignored;
            let catch = self.stacks.continuations().find(|&(frame, at)| at == EXIT_CATCH && catches(frame));
            let choice = catch.map_or(0, |(frame, _)| self.stacks.slot(frame, CHOICE).index().min(self.level() - 1));
            if let Some(cleanup) = self.next_cleanup(choice + 1) {
                self.clean_up_and_rethrow(cleanup, choice, ball.as_ref());
                return Ok(None);
            }
            self.rewind_to(choice);
            self.states.unwind(choice);
            self.unwind_alarms(choice);
            let Some(ball) = &ball else { return Ok(Some(Outcome::Stopped(Stop::Abort))) };
            let Some((frame, _)) = catch else { return Ok(Some(Outcome::Raised(ball.clone()))) };

            let [catcher, recovery, module] = [CATCHER, RECOVERY, MODULE].map(|slot| self.stacks.slot(frame, slot));
            self.stacks.frame = frame;
            self.stacks.pop_frame();
            let term = ball.restore(&mut self.heap);
            if self.unify(catcher, term) {
                self.cut(choice);
                self.recount_memory();
                if is_memory {
                    // What was small enough to be counted late must not use up the handler's room.
                    let excess = self.heap.memory().saturating_sub(self.heap.limit());
                    self.heap.spare += excess.min(self.heap.limit() / 16);
                }
                let recovery = self.after_woken_goals(recovery);
                return self.call_goal(self.heap.expect_atom(module)?, recovery, 0, true).map(|()| None);
            }
        }
    }

    /// Runs the handler of one choice point inside the catch/3 of another, and then goes on with the exception.
    fn clean_up_and_rethrow(&mut self, cleanup: usize, catch: usize, ball: Option<&Record>) {
        let handler = self.stacks.saved_by(cleanup)[0];
        self.rewind_to(cleanup);
        self.states.unwind(cleanup);
        self.unwind_alarms(cleanup);
        self.drop_choices(cleanup);
        self.recount_memory();
        let catch = self.stacks.choices[catch];
        (self.stacks.frame, self.stacks.continuation) = (catch.frame as usize, catch.continuation);
        let next = match ball {
            Some(ball) => {
                let ball = ball.restore(&mut self.heap);
                self.heap.build("throw", &[ball])
            }
            None => self.heap.atom("abort"),
        };
        self.call_helper(self.helpers.clean_up, &[handler, next]);
    }
}
