//! Which of the user's goals is running, if that is certain.
//!
//! A last call leaves no frame, so frames alone cannot tell. Two more things are kept:
//!
//! - The *latest call*: the place of the last call that the user's code made. A choice point saves it, and code that
//!   runs a goal on the user's behalf, through call/N, replaces it by a place of its own, which names no goal.
//! - A *marker*: a frame that holds the latest call while a control construct, or one of the library's meta-predicates,
//!   runs. Such a predicate gets control back from the user's goals, and then the latest call is one that has succeeded.
//!
//! With `p(L) :- predsort(q, L, _).` an error in a last call of `q` is blamed on the latest call, because a frame of
//! predsort/3 that is waiting for call/N comes before the marker. An error in predsort/3 itself meets the marker first.

use std::sync::Arc;

use super::Machine;
use crate::compile::Service;
use crate::database::{Address, Clause, GoalRef, ModuleKind, PredId};
use crate::term::Cell;

/// How many frames are searched for the user's.
pub(super) const SEARCHED_FRAMES: usize = 2000;
/// The slots of a marker: the call that it stands for, and whether that is of a predicate and not a control construct.
const CALL: usize = 0;
const IS_PREDICATE: usize = 1;

/// A goal in a clause, or its head.
#[derive(Clone)]
pub struct Location {
    pub pred: PredId,
    pub clause: Arc<Clause>,
    pub goal: GoalRef,
}

impl Machine {
    /// Keeps the calls made so far from being blamed for a later error.
    pub fn forget_calls(&mut self) {
        self.stacks.latest_calls = Default::default();
    }

    /// Pushes a marker for the latest call. It replaces one that is only waiting to return, so loops take no room.
    #[inline]
    pub(super) fn push_marker(&mut self, is_predicate: bool) {
        let mut call = self.stacks.latest_call();
        if self.stacks.continuation == Address::RETURN {
            if self.user_site(call).is_none() {
                call = self.marked_call(self.stacks.frame);
            }
            self.stacks.pop_frame();
        }
        self.stacks.push_frame(&[Cell::count(call.index()), Cell::boolean(is_predicate)], Address::RETURN);
    }

    pub(super) fn marked_call(&self, marker: usize) -> Address {
        Address(self.stacks.slot(marker, CALL).index() as u32)
    }

    /// The user's goal that is running, or that called the library that is.
    pub fn blame(&self) -> Option<Location> {
        if let Some(inlined) = self.user_location(self.pc) {
            return Some(inlined);
        }
        if let Some(mut stepped) = self.stepped_goals(1) {
            return stepped.pop();
        }
        let (latest, inlined) = (self.stacks.latest_call(), self.db.code.site_before(self.pc));
        let mut suspect = self.user_location(latest);
        if suspect.is_some() && inlined.is_none() && self.callee_at(latest) == Some(self.calls.callee) {
            return suspect;
        }
        suspect.take_if(|_| {
            !self.calls_library(latest) || inlined.is_some_and(|(unit, _)| self.is_written_by_user(unit.pred))
        });

        // The frame of the clause that is running says only which of its calls has returned.
        let own_frames = usize::from(inlined.is_some_and(|(_, site)| site.framed));
        for (depth, (frame, at)) in self.stacks.continuations().skip(own_frames).enumerate() {
            if depth == SEARCHED_FRAMES {
                return None;
            } else if at == Address::RETURN {
                suspect.take_if(|_| self.stacks.slot(frame, IS_PREDICATE) == Cell::TRUE);
                if let found @ Some(_) = suspect.take().or_else(|| self.user_location(self.marked_call(frame))) {
                    return found;
                }
            } else if self.user_site(at).is_some() {
                // A predicate of the user's that this called may have passed on to any other.
                return suspect.or_else(|| self.user_location(at).filter(|_| self.calls_library(at)));
            } else if suspect.is_some() && self.waits_for_user(at) {
                break;
            }
        }
        suspect
    }

    fn stepped_goals(&self, most: usize) -> Option<Vec<Location>> {
        self.is_stepping.then(|| (self.hooks.running_goals)(self, most))?
    }

    /// Whether a continuation in the library is waiting for a goal that it was given.
    fn waits_for_user(&self, at: Address) -> bool {
        at == Address::of(Service::ExitCatch)
            || self.db.code.instr_before(at).and_then(|instr| instr.callee()).is_some_and(|(_, is_noted)| is_noted)
    }

    fn calls_library(&self, after: Address) -> bool {
        self.callee_at(after).is_some_and(|name| !self.is_users(self.db.link_of(name).target))
    }

    pub(super) fn callee_at(&self, after: Address) -> Option<PredId> {
        Some(self.db.code.instr_before(after)?.callee()?.0)
    }

    /// Whether the goals in a predicate's code, or the calls of a name, were written by the user.
    pub(super) fn is_written_by_user(&self, pred: PredId) -> bool {
        self.is_users(pred) || Some(self.db[pred].module) == self.hooks.compiled_goals
    }

    /// Whether a predicate is the program's, and not the library's or a built-in.
    pub fn is_users(&self, pred: PredId) -> bool {
        self.db.module_kind(self.db[pred].module) == ModuleKind::User
    }

    /// The predicate, the clause and the goal of the instruction before an address, if it is in the user's code.
    fn user_site(&self, after: Address) -> Option<(PredId, &Arc<Clause>, GoalRef)> {
        let (unit, site) = self.db.code.site_before(after).filter(|(unit, _)| self.is_users(unit.pred))?;
        Some((unit.pred, unit.clauses.get(site.clause as usize)?, GoalRef(site.goal as usize)))
    }

    pub(super) fn user_location(&self, after: Address) -> Option<Location> {
        self.user_site(after).map(|(pred, clause, goal)| Location { pred, clause: clause.clone(), goal })
    }

    /// The user's goals that are waiting for a call to succeed, innermost first. The stepper gives at most `most`.
    pub fn user_frames(&self, most: usize) -> impl Iterator<Item = Location> {
        let stepped = self.stepped_goals(most).unwrap_or_default();
        let compiled = self.stacks.continuations().take(SEARCHED_FRAMES).filter_map(|(_, at)| self.user_location(at));
        stepped.into_iter().chain(compiled)
    }
}
