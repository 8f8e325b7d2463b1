//! Code for matching terms and for building them.
//!
//! One instruction matches a compound term and all its variables. An argument that is neither gets a register of its
//! own and is matched next, so there is no read or write mode to keep between instructions. Terms are built from the
//! inside out, and a ground one is copied in one go. With `+` for a register that receives a value:
//!
//! ```text
//! p(f(X, g(X)))    get_struct2 x0, f(+x2, +x3)      ... :- q(f(X, g(X)))    put_struct x2, g(+x3)
//!                  get_struct1 x3, g(x2)                                    put_struct x0, f(x3, x2)
//! ```

use super::generate::Generator;
use super::registers::{SCRATCH, padded};
use super::tree::Term;
use super::{Fresh, GROUP, InPlace, Instr, Reg};
use crate::term::{Atom, Cell, Functor, Tag};

/// The operands for a group of arguments.
struct Group {
    fresh: Fresh,
    regs: [Reg; GROUP],
    /// Which of them the instruction leaves to others.
    apart: [bool; GROUP],
}

impl Generator<'_> {
    /// Unifies the head with the argument registers.
    pub fn head(&mut self, args: &[Term]) -> Option<()> {
        let mut matched = Vec::new();
        for (arg, reg) in args.iter().zip((0..).map(Reg)) {
            self.allocation.busy.insert(reg.0);
            match *arg {
                Term::Var(var) if !self.is_seen(var) => {
                    self.settle(var, reg, 0);
                    self.used(var);
                }
                _ => matched.push((arg, reg)),
            }
        }
        matched.into_iter().try_for_each(|(arg, reg)| self.get(arg, reg, true))
    }

    /// The goal `a = b`.
    pub fn unify(&mut self, a: &Term, b: &Term) -> Option<()> {
        let is_new = |term: &Term, other: &Term| match *term {
            Term::Var(var) => !self.is_seen(var) && !super::registers::variables_of([other]).contains(var),
            _ => false,
        };
        // The first of the two is the one that is built, or taken as it is.
        let swap = is_new(a, b) || !is_new(b, a) && matches!(b, Term::Var(_));
        let (value, pattern) = if swap { (b, a) } else { (a, b) };
        let wanted = match *pattern {
            Term::Var(var) if is_new(pattern, value) => self.wanted(var),
            _ => None,
        };
        let reg = self.put(value, wanted)?;
        match *value {
            Term::Var(var) if !self.is_last_use(var) => self.get(pattern, reg, false).map(|()| self.used(var)),
            _ => {
                self.release(value, reg);
                self.allocation.busy.insert(reg.0);
                self.get(pattern, reg, true)
            }
        }
    }

    /// Unifies a register with a term. If the register is `owned`, nothing else needs it.
    pub fn get(&mut self, term: &Term, reg: Reg, owned: bool) -> Option<()> {
        match *term {
            Term::Var(var) if !self.is_seen(var) => {
                if owned {
                    self.settle(var, reg, 1);
                } else {
                    let to = self.take_for(var)?;
                    self.code.emit(Instr::Move { to, from: reg });
                }
                self.used(var);
                return Some(());
            }
            Term::Const(value) => self.emit_costed(|cost| Instr::GetConst { cost, reg, value }),
            Term::Compound { functor, ref args, .. } => return self.get_compound(functor, args, reg, owned),
            Term::Var(_) | Term::Literal(_) => {
                let other = self.put(term, None)?;
                let (name, args) = (Atom::EQUALS, [reg, other, SCRATCH]);
                match self.clause.checked_unify.filter(|_| is_var(term)) {
                    Some(native) => {
                        self.emit_costed(|cost| Instr::Inline(InPlace { cost, native, name, fresh: 0, count: 2, args }))
                    }
                    None => self.emit_costed(|cost| Instr::GetValue { cost, a: reg, b: other }),
                }
                self.release(term, other);
            }
        }
        if owned {
            self.free(reg);
        }
        Some(())
    }

    fn get_compound(&mut self, functor: Functor, args: &[Term], reg: Reg, owned: bool) -> Option<()> {
        self.spend();
        let (name, arity) = (functor.name(), functor.arity());
        if arity > GROUP {
            self.code.emit(Instr::GetWide { reg, arity: arity as u32, name });
        }
        for (number, group) in args.chunks(GROUP).enumerate() {
            // The register is read before any is written, so the last group may put an argument in it.
            if owned && (number + 1) * GROUP >= arity {
                self.free(reg);
            }
            let checks = self.clause.checked_unify.is_some();
            let Group { fresh, regs, apart } =
                self.operands(group, checks, |generator, _| Some((generator.take(None)?, true)))?;
            let (count, pair) = (group.len() as u8, [regs[0], regs[1]]);
            self.code.emit(match (functor, arity, fresh) {
                (Functor::CONS, _, 0b11) => Instr::SplitList { reg, args: pair },
                (Functor::CONS, _, 0b10) => Instr::ExtendList { reg, args: pair },
                (Functor::CONS, ..) => Instr::GetList { reg, fresh, args: pair },
                (_, 1, _) => Instr::GetStruct1 { reg, fresh, functor, args: [regs[0]] },
                (_, 2, _) => Instr::GetStruct2 { reg, fresh, functor, args: pair },
                (_, ..=GROUP, _) => Instr::GetStruct { reg, fresh, arity: count, name, args: regs },
                _ => Instr::GetArgs { reg, fresh, count, skip: u16::try_from(number * GROUP).ok()?, args: regs },
            });
            let args = |is_apart| group.iter().zip(regs).zip(apart).filter(move |it| it.1 == is_apart).map(|it| it.0);
            args(false).for_each(|(arg, reg)| self.release(arg, reg));
            args(true).try_for_each(|(arg, reg)| self.get(arg, reg, true))?;
        }
        Some(())
    }

    /// Finds registers for a group of arguments. `other` gives that of one that is no variable, and if it is fresh. If
    /// unification `checks` occurs, it also gives that of a variable which has occurred before.
    fn operands(
        &mut self,
        args: &[Term],
        checks: bool,
        mut other: impl FnMut(&mut Self, usize) -> Option<(Reg, bool)>,
    ) -> Option<Group> {
        let mut group = Group { fresh: 0, regs: [SCRATCH; GROUP], apart: [false; GROUP] };
        for (position, arg) in args.iter().enumerate() {
            let (reg, fresh) = match *arg {
                Term::Var(var) if self.is_seen(var) && !checks => (self.register_of(var)?, false),
                Term::Var(var) if !self.is_seen(var) && self.is_last_use(var) => (SCRATCH, true),
                Term::Var(var) if !self.is_seen(var) => (self.take_for(var)?, true),
                _ => {
                    group.apart[position] = true;
                    other(self, position)?
                }
            };
            group.regs[position] = reg;
            group.fresh |= u8::from(fresh) << position;
        }
        Some(group)
    }

    /// Gives a register that holds a term: a variable's own, or a new one, `wanted` if that is free by then.
    pub fn put(&mut self, term: &Term, wanted: Option<Reg>) -> Option<Reg> {
        match *term {
            Term::Var(var) => self.register_of(var),
            Term::Const(value) => {
                let reg = self.take(wanted)?;
                self.code.emit(Instr::PutConst { reg, value });
                Some(reg)
            }
            Term::Literal(cell) | Term::Compound { literal: Some(cell), .. } => self.put_literal(cell, wanted),
            Term::Compound { functor, ref args, .. } if args.len() > GROUP => {
                let reg = self.take(wanted)?;
                self.code.emit(Instr::PutVar { reg });
                self.get_compound(functor, args, reg, false).and(Some(reg))
            }
            Term::Compound { functor, ref args, .. } => self.put_compound(functor, args, wanted),
        }
    }

    fn put_compound(&mut self, functor: Functor, args: &[Term], wanted: Option<Reg>) -> Option<Reg> {
        // From the right, so that a list's elements are not all held while its tail is built.
        let mut built = [SCRATCH; GROUP];
        for (position, arg) in args.iter().enumerate().rev().filter(|(_, arg)| !is_var(arg)) {
            built[position] = self.put(arg, None)?;
        }
        let Group { fresh, regs, .. } = self.operands(args, false, |_, position| Some((built[position], false)))?;
        args.iter().zip(regs).for_each(|(arg, reg)| self.release(arg, reg));
        let reg = self.take(wanted)?;
        self.code.emit(match functor {
            Functor::CONS => Instr::PutList { reg, fresh, args: padded(regs.into_iter()) },
            _ => Instr::PutStruct { reg, fresh, arity: args.len() as u8, name: functor.name(), args: regs },
        });
        Some(reg)
    }

    /// Copies a ground term out of the clause's record, breadth first.
    fn put_literal(&mut self, term: Cell, wanted: Option<Reg>) -> Option<Reg> {
        let record = self.clause.record;
        if let Some(value) = term.float_in(record) {
            let reg = self.take(wanted)?;
            self.code.emit(Instr::PutFloat { reg, value });
            return Some(reg);
        }
        let mut data = vec![(term, true)];
        for at in 0.. {
            let Some(&(cell, is_term)) = data.get(at) else { break };
            let (from, points) = (cell.index(), is_term && cell.is_pointer());
            data[at] = (if points { Cell::pointer(cell.tag(), data.len()) } else { cell }, points);
            if points && cell.tag() != Tag::List {
                data.extend(record[from..=from + record[from].raw_words()].iter().map(|&word| (word, false)));
            }
            data.extend(if points { cell.args_in(record) } else { &[] }.iter().map(|&arg| (arg, true)));
        }
        let reg = self.take(wanted)?;
        self.code.emit(Instr::PutTerm { reg, length: data.len() as u32 });
        data.into_iter().for_each(|(cell, points)| self.code.emit(Instr::Data { cell, points }));
        Some(reg)
    }

    /// Gives up the register that `put` gave for a term.
    pub fn release(&mut self, term: &Term, reg: Reg) {
        match *term {
            Term::Var(var) => self.used(var),
            _ => self.free(reg),
        }
    }
}

fn is_var(term: &Term) -> bool {
    matches!(term, Term::Var(_))
}
