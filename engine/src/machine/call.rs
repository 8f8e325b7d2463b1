//! Calling a goal that is a term: call/N.
//!
//! Nothing is compiled. A plain goal's arguments go straight to the registers, and a control construct is taken apart
//! by '$call_body'/3 in library/system/control.pl.

use super::Machine;
use crate::compile::{MAX_ARGUMENTS, is_control};
use crate::database::{Address, Entries, PredId, Predicate};
use crate::term::{Atom, Cell, Error, Functor, Result, Tag};

/// How many names call/N remembers.
const RECENT: usize = 128;
const NO_GOAL: Functor = Functor::from_header(Cell::NIL);

/// A name that call/N has looked up.
#[derive(Clone, Copy)]
pub(super) struct Recent {
    module: Atom,
    functor: Functor,
    pub name: PredId,
    pub cost: u8,
}

/// The latest calls.
pub(super) struct Calls {
    /// The name that was called last, on which the services act.
    pub callee: PredId,
    /// What that call spent, if it found the fuel gone.
    pub cost: u8,
    /// Whether that call is waiting for a poll, with its arguments in the registers.
    pub is_polling: bool,
    /// Lets the dispatch loop run call/N by itself. Only plain goals are here.
    recent: [Recent; RECENT],
}

impl Default for Calls {
    fn default() -> Calls {
        let vacant = Recent { module: Atom::USER, functor: NO_GOAL, name: PredId(0), cost: 0 };
        Calls { callee: PredId(0), cost: 0, is_polling: false, recent: [vacant; RECENT] }
    }
}

impl Calls {
    #[inline(always)]
    fn place(module: Atom, functor: Functor) -> usize {
        ((functor.header().bits() + module.index() as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as usize % RECENT
    }

    #[inline(always)]
    pub fn recall(&self, module: Atom, functor: Functor) -> Option<&Recent> {
        Some(&self.recent[Calls::place(module, functor)]).filter(|it| it.functor == functor && it.module == module)
    }

    /// Forgets a name that has been freed, or whose cost may have changed, as it does when its library is loaded.
    pub fn forget(&mut self, predicate: &Predicate) {
        self.recent[Calls::place(predicate.module, predicate.functor)].functor = NO_GOAL;
    }
}

/// How many registers hold the arguments of a call. A goal too wide for them is passed whole.
#[inline]
pub(super) fn register_count(functor: Functor) -> usize {
    if functor.arity() > MAX_ARGUMENTS { 1 } else { functor.arity() }
}

impl Machine {
    /// Goes to a predicate whose arguments are in the registers.
    #[inline]
    pub(super) fn enter(&mut self, name: PredId) {
        self.calls.callee = name;
        self.enter_at(&self.db.entries[name.0 as usize].clone());
    }

    #[inline]
    pub(super) fn enter_at(&mut self, entries: &Entries) {
        let first = self.heap.deref(self.regs.0[0]);
        self.regs.0[0] = first;
        self.pc = entries[first.tag() as usize];
    }

    /// Goes to a predicate, at no cost in inferences.
    #[inline]
    pub fn call_helper(&mut self, helper: PredId, args: &[Cell]) {
        self.regs.0[..args.len()].copy_from_slice(args);
        self.enter(helper);
    }

    /// The goal of the call whose arguments are in the registers.
    pub(super) fn goal_in_registers(&mut self, name: PredId) -> Cell {
        let functor = self.db[name].functor;
        match functor.arity() {
            0 => functor.name().into(),
            arity if arity > MAX_ARGUMENTS => self.regs.0[0],
            arity => self.heap.compound(functor.name(), &self.regs.0[..arity]),
        }
    }

    /// Runs call/N.
    #[inline]
    pub(super) fn meta_call(&mut self) -> Result<()> {
        let name = &self.db[self.calls.callee];
        let (module, functor) = (name.module, name.functor);
        if functor.name() == Atom::CALL && functor.arity() <= MAX_ARGUMENTS {
            return self.call_goal(module, self.regs.0[0], functor.arity() - 1, true);
        }
        let goal = self.goal_in_registers(self.calls.callee);
        let (closure, extra) = self.heap.args(goal).split_first().ok_or_else(Error::instantiation)?;
        let (closure, extra) = (*closure, extra.to_vec());
        let (module, closure) = self.heap.strip_module(module, closure);
        let goal = self.heap.with_arguments(closure, &extra)?;
        self.call_goal(module, goal, 0, true)
    }

    /// Calls a closure with `extra` more arguments, which follow the first register.
    pub(super) fn call_goal(&mut self, module: Atom, closure: Cell, extra: usize, steps: bool) -> Result<()> {
        let (module, closure) = self.heap.strip_module(module, closure);
        let own = self.heap.expect_callable(closure)?;
        let functor = Functor::new(own.name(), own.arity() + extra);
        if functor.arity() > MAX_ARGUMENTS || is_control(functor) {
            let goal = self.heap.with_arguments(closure, &self.regs.0[1..=extra])?;
            if is_control(functor) {
                return self.call_control(module, goal);
            }
            self.regs.0[0] = goal;
        } else {
            self.regs.0[0] = Cell::NIL;
            if own.arity() != 1 {
                self.regs.0.copy_within(1..=extra, own.arity());
            }
            for (reg, &arg) in self.regs.0.iter_mut().zip(closure.args_in(&self.heap.cells)) {
                *reg = arg;
            }
        }
        let name = self.db.intern_predicate(module, functor);
        let cost = u8::from(self.is_inference(name));
        if functor.arity() <= MAX_ARGUMENTS {
            self.calls.recent[Calls::place(module, functor)] = Recent { module, functor, name, cost };
        }
        if functor.name() == Atom::CALL {
            // `G = call(G)` must notice Ctrl-C, though it never spends an inference.
            self.tick();
        }
        self.meter.fuel -= i64::from(cost);
        if self.meter.fuel < 0 {
            return self.poll_at_call(name, if steps { cost } else { 0 });
        }
        self.enter(name);
        Ok(())
    }

    /// Whether a call of a name counts. One of call/N never does.
    pub(super) fn is_inference(&self, name: PredId) -> bool {
        let Predicate { counted, functor, .. } = self.db[name];
        counted && (functor.name() != Atom::CALL || functor.arity() == 0)
    }

    fn call_control(&mut self, module: Atom, goal: Cell) -> Result<()> {
        if goal.tag() == Tag::Atom {
            self.pc = Address::PROCEED;
            return Ok(());
        }
        if let Some([prefix, _]) = self.heap.unpack(goal, Atom::COLON) {
            // The prefixes that are atoms have been removed, unless call/N has only now made the term.
            self.heap.expect_atom(prefix)?;
            if self.heap.unpack::<2>(self.heap.strip_module(module, goal).1, Atom::COLON).is_some() {
                self.heap.expect_acyclic(goal)?;
            }
        }
        let body = self.heap.as_body(goal)?;
        if self.is_stepping && self.db.module_kind(module) != crate::database::ModuleKind::System {
            let goal = self.heap.qualified(module, body);
            self.call_helper(self.helpers.step, &[goal]);
        } else {
            self.push_marker(false);
            self.call_helper(self.helpers.call_body, &[body, module.into(), Cell::count(self.level())]);
        }
        Ok(())
    }
}
