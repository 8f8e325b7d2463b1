//! The common cases of a few built-ins, done without leaving the dispatch loop. Any other case, and every error, is
//! left to the built-in itself.

use super::Exit;
use super::dispatcher::{Dispatcher, Step, rarely};
use crate::compile::{GROUP, InPlace, Reg, Service};
use crate::database::Address;
use crate::machine::call::Recent;
use crate::machine::stacks::push;
use crate::term::{Atom, Cell, Functor, Tag, deref};

/// The most arguments that functor/3 makes here.
const SMALL_ARITY: i64 = 32;

impl Dispatcher<'_> {
    /// An argument, unless it is an output that has no variable yet.
    #[inline(always)]
    fn input(&self, call: &InPlace, position: usize) -> Option<Cell> {
        (call.fresh >> position & 1 == 0).then(|| self.value(call.args[position]))
    }

    /// Unifies an argument with a result, as `unify_next` does.
    #[inline(always)]
    fn output(&mut self, left: usize, call: &InPlace, position: usize, value: Cell) -> Step<usize> {
        let reg = call.args[position];
        if call.fresh >> position & 1 == 0 {
            return self.unify_next(left, self.regs[reg], value);
        }
        self.regs[reg] = value;
        Ok(left)
    }

    #[inline(always)]
    pub fn arg(&mut self, call: &InPlace) -> Step {
        self.spend(call.cost);
        let (Some(n), Some(term)) = (self.input(call, 0).and_then(Cell::as_int), self.input(call, 1)) else {
            return rarely(Exit::Slow);
        };
        let position = usize::try_from((n - 1) as u64).unwrap_or(usize::MAX);
        let Some(&arg) = term.args_in(self.heap()).get(position) else { return rarely(Exit::Slow) };
        let left = self.output(0, call, 2, arg)?;
        self.finish(left)
    }

    #[inline(always)]
    pub fn functor(&mut self, call: &InPlace) -> Step {
        self.spend(call.cost);
        let Some(term) = self.input(call, 0).filter(|term| !term.is_var()) else { return self.skeleton(call) };
        let (name, arity) = match term.functor_in(self.heap()) {
            Some(functor) if functor.arity() > 0 => (functor.name().into(), functor.arity()),
            _ if term.is_compound() => return rarely(Exit::Slow),
            _ => (term, 0),
        };
        let left = self.output(0, call, 1, name)?;
        let left = self.output(left, call, 2, Cell::count(arity))?;
        self.finish(left)
    }

    #[inline(always)]
    fn skeleton(&mut self, call: &InPlace) -> Step {
        let name = self.input(call, 1).and_then(Cell::as_atom).filter(|&name| name != Atom::DOT);
        let arity = self.input(call, 2).and_then(Cell::as_int).filter(|arity| (1..=SMALL_ARITY).contains(arity));
        let (Some(name), Some(arity)) = (name, arity) else { return rarely(Exit::Slow) };
        let Ok(term) = self.new_structure(Functor::new(name, arity as usize)) else { return rarely(Exit::Slow) };
        let left = self.output(0, call, 0, term)?;
        self.finish(left)
    }

    #[inline(always)]
    pub fn compare_terms(&mut self, call: &InPlace) -> Step {
        self.spend(call.cost);
        if call.fresh != 0b001 {
            return Err(Exit::Slow);
        }
        self.regs[call.args[0]] = self.order(call.args[1], call.args[2])?.into();
        Ok(())
    }

    /// call/N of a plain goal of few arguments that it has called lately.
    #[inline(always)]
    pub fn meta_call(&mut self) -> Step {
        let link = &self.links[self.calls.callee.0 as usize];
        let (mut module, mut closure, extra) = (link.context, self.regs[Reg(0)], link.arity as usize - 1);
        if self.heap().get(closure.index_if(Tag::Struct)) == Some(&Functor::QUALIFIED.header()) {
            let at = closure.index_if(Tag::Struct);
            module = deref(self.heap(), self.cells[at + 1]).as_atom().ok_or(Exit::Slow)?;
            closure = deref(self.heap(), self.cells[at + 2]);
        }
        let at = closure.index_if(Tag::Struct);
        let own = match self.heap().get(at) {
            Some(&header) => Functor::from_header(header),
            None => Functor::new(closure.as_atom().ok_or(Exit::Slow)?, 0),
        };
        if own.arity() + extra > GROUP {
            return Err(Exit::Slow);
        }
        let &Recent { name, cost, .. } = self.calls.recall(module, own.with_more(extra)).ok_or(Exit::Slow)?;
        if own.name() == Atom::CALL {
            if self.meter.ticks_left <= 0 {
                return rarely(Exit::Slow);
            }
            self.meter.ticks_left -= 1;
        }
        // The added arguments move up or down to follow the closure's own.
        if own.arity() == 0 {
            unrolled!(number < extra, GROUP, self.regs.0[number] = self.regs.0[1 + number]);
        } else if own.arity() > 1 {
            unrolled!(back < extra, GROUP, {
                let from = (extra as u8).wrapping_sub(back as u8);
                self.regs[Reg(from.wrapping_add(own.arity() as u8 - 1))] = self.regs[Reg(from)];
            });
        }
        if at < self.heap_end {
            unrolled!(number < own.arity(), GROUP, self.regs.0[number] = self.cells[at + 1 + number]);
        }
        self.enter(name, cost)
    }

    /// Gives the third argument each integer from the first to the second.
    #[inline(always)]
    pub fn count_up(&mut self) -> Step {
        let [low, high, var] = [0, 1, 2].map(|number| self.value(Reg(number)));
        let (Some(from), Some(to), true) = (low.as_int(), high.as_int(), var.is_var()) else {
            return rarely(Exit::Slow);
        };
        if from < to {
            self.choose(Address::of(Service::CountUp), self.stacks.continuation)?;
            push(&mut self.stacks.saved, [Cell::int(from + 1), high, var]);
        } else if from > to {
            return Err(Exit::Fail);
        }
        self.go(self.stacks.continuation);
        self.bind((var, var.index()), low)
    }
}
