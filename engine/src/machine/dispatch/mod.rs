//! The dispatch loop.

mod dispatcher;
mod fast_math;
mod inline_builtins;
mod matching;
mod slow;

pub(super) use dispatcher::small;

use crate::arithmetic::Binary;
use crate::compile::{Fresh, GROUP, Instr, Reg, Service, Slot, class};
use crate::machine::Machine;
use crate::term::{Cell, Functor, Tag, plain_order, plainly_same};
use dispatcher::{Dispatcher, Step, rarely};

/// Why an instruction did not just go on to the next. It carries no data, so that the optimiser turns each way out of
/// an instruction into a plain jump.
#[derive(Clone, Copy)]
pub(in crate::machine) enum Exit {
    /// This one never leaves the loop.
    Fail,
    /// A call has found the fuel gone. `Calls::cost` is what it spent.
    Poll,
    /// The instruction needs the whole machine. Its cost is spent.
    Slow,
    /// The instruction is done, but for the unifications in `Trail::left`.
    Unify,
    /// A cut to `Stacks::cut_level` passes a choice point that has a finalizer.
    Cut,
    /// Backtracking must wait for a poll.
    Retries,
    /// The instruction has done nothing, for want of room.
    HeapFull,
    StacksFull,
}

/// Runs the next instruction at once if it is the one that most often follows, which is cheaper than dispatching on
/// it. The pairs were chosen by counting them over the benchmark.
macro_rules! fuse {
    ($dispatcher:ident, $instr:pat => $action:expr) => {
        if let Some(&$instr) = $dispatcher.peek() {
            $dispatcher.fetch();
            $action;
        }
    };
}

impl Machine {
    #[inline(never)]
    pub(in crate::machine) fn dispatch(&mut self) -> Exit {
        let mut dispatcher = Dispatcher::new(self);
        let exit = loop {
            let step = match dispatcher.step() {
                Err(Exit::Unify) => dispatcher.unify_flatly(),
                step => step,
            };
            match step {
                Ok(()) => {}
                Err(Exit::Fail) => {
                    if let Err(exit) = dispatcher.backtrack() {
                        break exit;
                    }
                }
                Err(exit) => break exit,
            }
        };
        (self.pc, self.meter.fuel) = (dispatcher.address(), dispatcher.fuel);
        exit
    }
}

impl Dispatcher<'_> {
    /// Runs one instruction. `Instr` says what each means.
    #[inline(always)]
    fn step(&mut self) -> Step {
        match *self.fetch() {
            Instr::GetConst { cost, reg, ref value } => {
                self.spend(cost);
                self.get_const(reg, value)?;
                self.then_proceed();
            }
            Instr::GetValue { cost, a, b } => {
                self.spend(cost);
                self.unify(self.regs[a], self.regs[b])?;
                self.then_proceed();
            }
            Instr::GetList { reg, fresh, ref args } => self.get_list(reg, fresh, args)?,
            Instr::SplitList { reg, ref args } => {
                self.get_list(reg, 0b11, args)?;
                fuse!(self, Instr::ExtendList { reg, ref args } => self.extend_list(reg, args)?);
            }
            Instr::ExtendList { reg, ref args } => self.extend_list(reg, args)?,
            Instr::GetStruct1 { reg, ref fresh, ref functor, ref args } => {
                self.get_struct(reg, functor, 1, fresh, args)?
            }
            Instr::GetStruct2 { reg, ref fresh, ref functor, ref args } => {
                self.get_struct(reg, functor, 2, fresh, args)?
            }
            Instr::GetStruct { reg, ref fresh, arity, name, ref args } => {
                self.get_struct(reg, &Functor::new(name, arity.into()), arity.into(), fresh, args)?;
            }
            Instr::GetWide { reg, arity, name } => self.get_wide(reg, Functor::new(name, arity as usize))?,
            Instr::GetArgs { reg, fresh, count, skip, ref args } => {
                let at = self.value(reg).index() + usize::from(skip);
                self.match_args(at, 1, fresh, count.into(), args)?;
            }

            Instr::PutVar { reg } => self.regs[reg] = self.new_var()?,
            Instr::PutConst { reg, value } => self.regs[reg] = value,
            Instr::PutFloat { reg, value } => self.regs[reg] = self.float(value).ok_or(Exit::HeapFull)?,
            Instr::PutList { reg, fresh, ref args } => self.regs[reg] = self.build(None, 2, fresh, args)?,
            Instr::PutStruct { reg, fresh, arity, name, ref args } => {
                self.regs[reg] = self.build(Some(Functor::new(name, arity.into())), arity.into(), fresh, args)?;
            }
            Instr::PutTerm { reg, length } => self.regs[reg] = self.copy_data(length as usize)?,
            Instr::Move { to, from } => self.regs[to] = self.regs[from],
            Instr::Moves { count, ref moves } => self.move_all(count, moves),

            Instr::Allocate { size, fresh, count, ref regs } => {
                self.make_variables(fresh, regs)?;
                self.allocate(size, count, regs)?;
                fuse!(self, Instr::Call { ref cost, ref noted, ref pred, count, ref moves } => {
                    self.move_all(count, moves);
                    self.call_and_return(*pred, *cost, *noted)?;
                });
            }
            Instr::Store { first, fresh, count, ref regs } => self.store_and_call(first, fresh, count, regs)?,
            Instr::Load { count, ref loads } => self.load(count, loads),
            Instr::Call { ref cost, ref noted, ref pred, count, ref moves } => {
                self.move_all(count, moves);
                self.call_and_return(*pred, *cost, *noted)?;
            }
            Instr::LoadCall { ref cost, ref noted, ref pred, count, ref loads } => {
                self.load(count, loads);
                self.call_and_return(*pred, *cost, *noted)?;
            }
            Instr::Execute { ref cost, ref noted, ref pred, count, ref moves } => {
                self.move_all(count, moves);
                self.call(*pred, *cost, *noted)?;
            }
            Instr::LastCall { ref cost, ref noted, ref pred, count, ref loads } => {
                self.load(count, loads);
                self.deallocate();
                self.call(*pred, *cost, *noted)?;
            }
            Instr::Proceed => self.proceed(),
            Instr::Return => {
                self.deallocate();
                self.proceed();
            }
            Instr::Inline(ref call) => {
                self.spend(call.cost);
                return Err(Exit::Slow);
            }
            Instr::Arg(ref call) => self.arg(call)?,
            Instr::Functor(ref call) => self.functor(call)?,
            Instr::CompareTerms(ref call) => self.compare_terms(call)?,

            Instr::Try { otherwise } => self.attempt(otherwise),
            Instr::TryClause { clause, otherwise } => self.try_clause(clause, otherwise),
            Instr::Neck { ref arity } => {
                self.neck(arity)?;
                self.then_proceed();
            }
            Instr::Commit => {
                self.commit()?;
                self.then_proceed();
            }
            Instr::Choose { otherwise } => self.choose(self.target(otherwise), self.target(otherwise))?,
            Instr::Level { reg } => {
                self.regs[reg] = Cell::count(self.stacks.choices.len());
                fuse!(self, Instr::Choose { otherwise } => self.choose(self.target(otherwise), self.target(otherwise))?);
            }
            Instr::Cut { reg } => self.cut(reg)?,
            Instr::SoftCut { reg } => self.soft_cut(reg)?,
            Instr::Jump { to } => self.jump(to),
            Instr::Fail { cost } => {
                self.spend(cost);
                return Err(Exit::Fail);
            }
            Instr::Count { cost } => self.spend(cost),
            Instr::Tick => {
                self.meter.ticks_left -= 1;
                if self.meter.ticks_left < 0 {
                    return rarely(Exit::Slow);
                }
            }

            Instr::Part { to, from, part } => self.regs[to] = self.value(from).part_in(self.heap(), part),
            Instr::Switch { reg, var, list, boxed } => match self.value(reg).tag() {
                Tag::Ref | Tag::AttVar => self.jump(var),
                Tag::List => self.jump(list),
                Tag::Boxed => self.jump(boxed),
                _ => fuse!(self, Instr::Lookup { reg, mask } => self.look_up_clause(reg, mask)),
            },
            Instr::Lookup { reg, mask } => self.look_up_clause(reg, mask),

            Instr::IsType { cost, reg, classes, ref otherwise } => {
                self.spend(cost);
                self.branch(self.class_of(self.value(reg)) & classes != 0, otherwise)?;
            }
            Instr::IsConst { cost, reg, equal, ref otherwise, value } => {
                self.spend(cost);
                self.branch((self.value(reg) == value) == equal, otherwise)?;
            }
            Instr::Identical { cost, a, b, equal, ref otherwise } => {
                self.spend(cost);
                let same = plainly_same(self.heap(), self.value(a), self.value(b), true).ok_or(Exit::Slow)?;
                self.branch(same == equal, otherwise)?;
            }
            Instr::Order { cost, a, b, accept, ref otherwise } => {
                self.spend(cost);
                self.branch(fast_math::accepts(accept, Some(self.order(a, b)?)), otherwise)?;
            }
            Instr::Differ { cost, a, b, ref otherwise, .. } => {
                self.spend(cost);
                let same = plainly_same(self.heap(), self.value(a), self.value(b), false).ok_or(Exit::Slow)?;
                self.branch(!same, otherwise)?;
                if !same {
                    self.fetch();
                }
            }
            Instr::Compare { cost, a, b, accept, ref otherwise } => {
                self.spend(cost);
                self.branch(self.compare(self.regs[a], self.regs[b], accept)?, otherwise)?;
            }
            Instr::CompareInt { cost, a, accept, ref otherwise, b } => {
                self.spend(cost);
                self.branch(self.compare(self.regs[a], b, accept)?, otherwise)?;
            }

            Instr::Add { cost, to, a, b } => self.binary(cost, Binary::Add, to, self.regs[a], self.regs[b])?,
            Instr::Subtract { cost, to, a, b } => {
                self.binary(cost, Binary::Subtract, to, self.regs[a], self.regs[b])?
            }
            Instr::Multiply { cost, to, a, b } => {
                self.binary(cost, Binary::Multiply, to, self.regs[a], self.regs[b])?
            }
            Instr::AddInt { cost, to, a, b } => {
                self.binary(cost, Binary::Add, to, self.regs[a], b)?;
                fuse!(self, Instr::Execute { cost, noted, pred, count: 0, .. } => self.call(pred, cost, noted)?);
            }
            Instr::MultiplyInt { cost, to, a, b } => self.binary(cost, Binary::Multiply, to, self.regs[a], b)?,
            Instr::Binary { cost, op, to, a, b } => self.binary(cost, op, to, self.regs[a], self.regs[b])?,
            Instr::BinaryInt { cost, op, to, a, b } => self.binary(cost, op, to, self.regs[a], b)?,
            Instr::Unary { cost, op, to, a } => self.unary(cost, Some(op), to, self.value(a))?,
            Instr::Evaluate { cost, to, a } => self.unary(cost, None, to, self.value(a))?,

            Instr::Service(Service::MetaCall) => self.meta_call()?,
            Instr::Service(Service::CountUp) => self.count_up()?,
            Instr::Service(_) => return Err(Exit::Slow),
            // An arm that only leaves has its value loaded before every dispatch, unless that is hidden.
            Instr::Seek { .. } => return rarely(std::hint::black_box(Exit::Slow)),
            Instr::Data { .. } | Instr::Case { .. } => unreachable!("data is stepped over"),
        }
        Ok(())
    }

    #[inline(always)]
    fn extend_list(&mut self, reg: Reg, args: &[Reg; 2]) -> Step {
        self.get_list(reg, 0b10, args)?;
        fuse!(self, Instr::Execute { cost, noted, pred, count: 0, .. } => self.call(pred, cost, noted)?);
        Ok(())
    }

    #[inline(always)]
    fn store_and_call(&mut self, first: Slot, fresh: Fresh, count: u8, regs: &[Reg; GROUP]) -> Step {
        self.make_variables(fresh, regs)?;
        self.store(first, count, regs);
        fuse!(self, Instr::LoadCall { ref cost, ref noted, ref pred, count, ref loads } => {
            self.load(count, loads);
            self.call_and_return(*pred, *cost, *noted)?;
        });
        Ok(())
    }

    #[inline(always)]
    fn proceed(&mut self) {
        self.go(self.stacks.continuation);
        fuse!(self, Instr::Load { count, ref loads } => self.load(count, loads));
    }

    #[inline(always)]
    fn then_proceed(&mut self) {
        fuse!(self, Instr::Proceed => {
            self.go(self.stacks.continuation);
            std::hint::black_box(());
        });
    }

    #[inline(always)]
    pub fn then_try_clause(&mut self) {
        fuse!(self, Instr::TryClause { clause, otherwise } => self.try_clause(clause, otherwise));
    }

    #[inline(always)]
    fn look_up_clause(&mut self, reg: Reg, mask: u32) {
        self.lookup(reg, mask);
        self.then_try_clause();
    }

    #[inline(always)]
    fn class_of(&self, term: Cell) -> u16 {
        if term.tag() == Tag::Boxed {
            class::of_blob(self.heap()[term.index()].blob().0)
        } else {
            1 << (term.bits() & 7)
        }
    }

    #[inline(always)]
    pub fn order(&self, a: Reg, b: Reg) -> Step<std::cmp::Ordering> {
        plain_order(self.heap(), self.value(a), self.value(b)).ok_or(Exit::Slow)
    }
}
