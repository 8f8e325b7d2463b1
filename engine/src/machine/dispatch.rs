//! The dispatch loop.

use super::Machine;
use super::fast_math;
use super::hot::{Hot, Step, each_of};
use crate::compile::{Instr, Service, Slot, class};
use crate::database::Address;
use crate::term::{Binary, Cell, Functor, Tag};

/// Why an instruction did not just go on to the next.
#[derive(Clone, Copy)]
pub(super) enum Exit {
    /// This one never leaves the loop.
    Fail,
    Service(Service),
    /// A call that spent this cost has found the fuel gone.
    Attention(u8),
    /// The instruction needs the whole machine. Its cost is spent.
    Slow,
    /// The instruction is done, and may have woken goals.
    Woken,
    /// A cut to this level passes a watched choice point.
    Cut(u32),
    /// Backtracking must wait for a poll.
    Retries,
    /// The instruction has done nothing, for want of room.
    HeapFull,
    FramesFull,
}

impl Machine {
    #[inline(never)]
    pub(super) fn dispatch(&mut self) -> Exit {
        let mut hot = Hot::new(self);
        let exit = loop {
            match hot.step() {
                Ok(()) => {}
                Err(Exit::Fail) => {
                    if let Err(exit) = hot.backtrack() {
                        break exit;
                    }
                }
                Err(exit) => break exit,
            }
        };
        (self.pc, self.heap.top, self.meter.fuel) = (Address(hot.pc as u32), hot.top, hot.fuel);
        exit
    }
}

impl Hot<'_> {
    /// Runs one instruction. `Instr` says what each means.
    #[inline(always)]
    fn step(&mut self) -> Step {
        let code = self.code;
        let instr = &code[self.pc];
        self.pc += 1;
        match *instr {
            Instr::GetConst { cost, reg, value } => {
                self.spend(cost);
                self.get_const(reg, value)?;
            }
            Instr::GetValue { cost, a, b } => {
                self.spend(cost);
                self.get_value(a, b)?;
            }
            Instr::GetList { reg, fresh, ref args } => self.get_list(reg, fresh, args)?,
            Instr::SplitList { reg, ref args } => self.get_list(reg, 0b11, args)?,
            Instr::ExtendList { reg, ref args } => self.get_list(reg, 0b10, args)?,
            Instr::GetStruct1 { reg, fresh, name, ref args } => {
                self.get_struct(reg, Functor::new(name, 1), fresh, args)?
            }
            Instr::GetStruct2 { reg, fresh, name, ref args } => {
                self.get_struct(reg, Functor::new(name, 2), fresh, args)?
            }
            Instr::GetStruct { reg, fresh, arity, name, ref args } => {
                self.get_struct(reg, Functor::new(name, arity.into()), fresh, args)?;
            }
            Instr::GetWide { reg, arity, name } => self.get_wide(reg, Functor::new(name, arity as usize))?,
            Instr::GetArgs { reg, fresh, count, skip, ref args } => {
                self.match_args(self.value(reg).index() + 1 + usize::from(skip), fresh, count, args)?;
            }

            Instr::PutVar { reg } => self.regs[reg] = self.new_var()?,
            Instr::PutConst { reg, value } => self.regs[reg] = value,
            Instr::PutList { reg, fresh, ref args } => self.regs[reg] = self.build(None, fresh, args)?,
            Instr::PutStruct { reg, fresh, arity, name, ref args } => {
                self.regs[reg] = self.build(Some(Functor::new(name, arity.into())), fresh, args)?;
            }
            Instr::PutTerm { reg, length } => self.regs[reg] = self.copy_data(length as usize)?,
            Instr::Move { to, from } => self.regs[to] = self.regs[from],
            Instr::Moves { count, ref moves } => each_of(count, moves, |_, (to, from)| self.regs[to] = self.regs[from]),

            Instr::Allocate { size, count, ref regs } => {
                self.allocate(size)?;
                self.store(Slot(0), count, regs);
            }
            Instr::Store { first, count, ref regs } => self.store(first, count, regs),
            Instr::Load { count, ref loads } => self.load(count, loads),
            Instr::Call { cost, user, pred } => {
                self.stacks.continuation = Address(self.pc as u32);
                self.call(pred, cost, user)?;
            }
            Instr::Execute { cost, user, pred } => self.call(pred, cost, user)?,
            Instr::LastCall { cost, user, pred } => {
                self.deallocate();
                self.call(pred, cost, user)?;
            }
            Instr::Proceed => self.pc = self.stacks.continuation.index(),
            Instr::Return => {
                self.deallocate();
                self.pc = self.stacks.continuation.index();
            }
            Instr::Inline { cost, .. } => {
                self.spend(cost);
                return Err(Exit::Slow);
            }

            Instr::Try { otherwise } => self.attempt(otherwise),
            Instr::TryClause { clause, otherwise } => {
                self.attempt(otherwise);
                self.jump(clause);
            }
            Instr::Neck { arity } => self.neck(arity),
            Instr::Commit => self.commit()?,
            Instr::Choose { otherwise } => self.choose(otherwise),
            Instr::Level { reg } => self.regs[reg] = Cell::count(self.stacks.choices.len()),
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
                    return Err(Exit::Slow);
                }
            }

            Instr::Switch { reg, var, list, boxed } => match self.value(reg).tag() {
                Tag::Ref | Tag::AttVar => self.jump(var),
                Tag::List => self.jump(list),
                Tag::Boxed => self.jump(boxed),
                _ => {}
            },
            Instr::Lookup { reg, mask } => self.lookup(reg, mask),

            Instr::IsType { cost, reg, classes, otherwise } => {
                self.spend(cost);
                self.branch(self.class_of(self.value(reg)) & classes != 0, otherwise)?;
            }
            Instr::IsConst { cost, reg, equal, otherwise, value } => {
                self.spend(cost);
                self.branch((self.value(reg) == value) == equal, otherwise)?;
            }
            Instr::Identical { cost, a, b, equal, otherwise } => {
                self.spend(cost);
                let (a, b) = (self.value(a), self.value(b));
                let same = a == b || a.tag() == b.tag() && has_parts(a) && self.order(a, b).is_eq();
                self.branch(same == equal, otherwise)?;
            }
            Instr::Order { cost, a, b, accept, otherwise } => {
                self.spend(cost);
                self.branch(fast_math::accepts(accept, Some(self.order(self.value(a), self.value(b)))), otherwise)?;
            }
            Instr::Differ { cost, a, b, otherwise, .. } => {
                self.spend(cost);
                let differ = self.differ(self.value(a), self.value(b))?;
                self.branch(differ, otherwise)?;
                self.pc += usize::from(differ);
            }
            Instr::Compare { cost, a, b, accept, otherwise } => {
                self.spend(cost);
                self.branch(self.compare(self.regs[a], self.regs[b], accept)?, otherwise)?;
            }
            Instr::CompareInt { cost, a, accept, otherwise, b } => {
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
            Instr::AddInt { cost, to, a, b } => self.binary(cost, Binary::Add, to, self.regs[a], b)?,
            Instr::Binary { cost, op, to, a, b } => self.binary(cost, op, to, self.regs[a], self.regs[b])?,
            Instr::BinaryInt { cost, op, to, a, b } => self.binary(cost, op, to, self.regs[a], b)?,
            Instr::Unary { cost, op, to, a } => self.unary(cost, Some(op), to, self.value(a))?,
            Instr::Evaluate { cost, to, a } => self.unary(cost, None, to, self.value(a))?,

            Instr::Service(service) => return Err(Exit::Service(service)),
            Instr::Data { .. } | Instr::Case { .. } => unreachable!("data is stepped over"),
        }
        Ok(())
    }

    #[inline(always)]
    fn class_of(&self, term: Cell) -> u16 {
        if term.tag() == Tag::Boxed { class::of_blob(self.heap[term.index()].blob().0) } else { 1 << term.tag() as u16 }
    }

    #[inline(always)]
    fn order(&self, a: Cell, b: Cell) -> std::cmp::Ordering {
        crate::term::standard_order(self.heap, self.atoms, a, b)
    }

    /// Whether two terms do not unify, unless attributed variables have a say.
    #[inline(always)]
    fn differ(&mut self, a: Cell, b: Cell) -> Step<bool> {
        if a.bits() & 3 == 0 && b.bits() & 3 == 0 {
            return Ok(a != b);
        }
        let binds_attributed =
            |_: &[Cell], changes: &[super::unify::Change]| changes.iter().any(|change| change.old.tag() == Tag::AttVar);
        match self.trail.rehearse(self.heap, (a, b), binds_attributed) {
            Some(true) => Err(Exit::Slow),
            unified => Ok(unified.is_none()),
        }
    }
}

/// Whether two different cells like this one can be the same term.
#[inline(always)]
fn has_parts(cell: Cell) -> bool {
    cell.is_compound() || cell.tag() == Tag::Boxed
}
