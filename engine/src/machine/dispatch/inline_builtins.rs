//! The common cases of a few built-ins, done without leaving the dispatch loop. Any other case, and every error, is
//! left to the built-in itself.

use std::cmp::Ordering;

use super::Exit;
use super::dispatcher::{Dispatcher, Step, each_of, rarely};
use super::matching::wake_if;
use crate::compile::{InPlace, Reg, Service};
use crate::database::Address;
use crate::term::{Atom, Cell, Functor, Tag, deref};

/// The most arguments that functor/3 makes here.
const SMALL_ARITY: i64 = 32;

impl Dispatcher<'_> {
    /// An argument, unless it is an output that has no variable yet.
    #[inline(always)]
    fn input(&self, call: &InPlace, position: usize) -> Option<Cell> {
        (call.fresh >> position & 1 == 0).then(|| self.value(call.args[position]))
    }

    /// Unifies an argument with a result, and tells whether that may have woken a goal.
    #[inline(always)]
    fn output(&mut self, call: &InPlace, position: usize, value: Cell) -> Step<bool> {
        let reg = call.args[position];
        if call.fresh >> position & 1 == 0 {
            return self.unify(self.regs[reg], value);
        }
        self.regs[reg] = value;
        Ok(false)
    }

    #[inline(always)]
    pub fn arg(&mut self, call: &InPlace) -> Step {
        self.spend(call.cost);
        let (Some(n), Some(term)) = (self.input(call, 0).and_then(Cell::as_int), self.input(call, 1)) else {
            return rarely(Exit::Slow);
        };
        let position = usize::try_from((n - 1) as u64).unwrap_or(usize::MAX);
        let Some(&arg) = term.args_in(self.heap).get(position) else { return rarely(Exit::Slow) };
        wake_if(self.output(call, 2, arg)?)
    }

    #[inline(always)]
    pub fn functor(&mut self, call: &InPlace) -> Step {
        self.spend(call.cost);
        let Some(term) = self.input(call, 0).filter(|term| !term.is_var()) else { return self.skeleton(call) };
        let (name, arity) = match term.functor_in(self.heap) {
            Some(functor) if functor.arity() > 0 => (functor.name().into(), functor.arity()),
            _ if term.is_compound() => return rarely(Exit::Slow),
            _ => (term, 0),
        };
        wake_if(self.output(call, 1, name)? | self.output(call, 2, Cell::count(arity))?)
    }

    #[inline(always)]
    fn skeleton(&mut self, call: &InPlace) -> Step {
        let name = self.input(call, 1).and_then(Cell::as_atom).filter(|&name| name != Atom::DOT);
        let arity = self.input(call, 2).and_then(Cell::as_int).filter(|arity| (1..=SMALL_ARITY).contains(arity));
        let (Some(name), Some(arity)) = (name, arity) else { return rarely(Exit::Slow) };
        let Ok(term) = self.new_structure(Functor::new(name, arity as usize)) else { return rarely(Exit::Slow) };
        wake_if(self.output(call, 0, term)?)
    }

    #[inline(always)]
    pub fn compare_terms(&mut self, call: &InPlace) -> Step {
        self.spend(call.cost);
        if call.fresh != 0b001 {
            return Err(Exit::Slow);
        }
        self.regs[call.args[0]] = Cell::atom(match self.order(self.value(call.args[1]), self.value(call.args[2])) {
            Ordering::Less => Atom::LESS,
            Ordering::Equal => Atom::EQUALS,
            Ordering::Greater => Atom::GREATER,
        });
        Ok(())
    }

    /// call/N of a plain goal that it has called lately.
    #[inline(always)]
    pub fn meta_call(&mut self) -> Step {
        let link = self.links[self.calls.callee.0 as usize];
        let (mut module, mut closure, extra) = (link.context, self.regs[Reg(0)], link.arity as usize - 1);
        if closure.tag() == Tag::Struct && self.heap[closure.index()] == Functor::QUALIFIED.header() {
            module = deref(self.heap, self.heap[closure.index() + 1]).as_atom().ok_or(Exit::Slow)?;
            closure = deref(self.heap, self.heap[closure.index() + 2]);
        }
        let own = closure.functor_in(self.heap).filter(|_| extra < 8).ok_or(Exit::Slow)?;
        let recent = *self.calls.recall(module, Functor::new(own.name(), own.arity() + extra)).ok_or(Exit::Slow)?;
        if own.name() == Atom::CALL {
            if self.meter.ticks_left <= 0 {
                return rarely(Exit::Slow);
            }
            self.meter.ticks_left -= 1;
        }
        let added: [Cell; 7] = std::array::from_fn(|number| self.regs.0[1 + number]);
        self.regs[Reg(0)] = Cell::NIL;
        for (number, &arg) in closure.args_in(self.heap).iter().enumerate() {
            self.regs[Reg(number as u8)] = arg;
        }
        each_of(extra as u8, &added, |number, arg| self.regs[Reg((own.arity() + number) as u8)] = arg);
        self.enter(recent.name, recent.cost)
    }

    /// Gives the third argument each integer from the first to the second.
    #[inline(always)]
    pub fn count_up(&mut self) -> Step {
        let [low, high, var] = [0, 1, 2].map(|number| self.value(Reg(number)));
        let (Some(from), Some(to), true) = (low.as_int(), high.as_int(), var.is_var()) else {
            return rarely(Exit::Slow);
        };
        if from < to {
            let (again, continuation) = (Address::of(Service::CountUp), self.stacks.continuation);
            self.stacks.push_choice(again, continuation, *self.top, self.trail.entries.len());
            self.stacks.saved.extend([Cell::int(from + 1), high, var]);
            self.trail.boundary = *self.top;
        } else if from > to {
            return Err(Exit::Fail);
        }
        self.go(self.stacks.continuation);
        self.bind(var, low)
    }
}
