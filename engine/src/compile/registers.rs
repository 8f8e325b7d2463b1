//! Register and slot allocation, done while code is generated.
//!
//! A variable stays in a register for as long as it can, and is first put in the one where the next call wants it. It
//! is copied to a slot only when a call or a choice point is about to lose the registers, and the frame is pushed no
//! sooner than that. A slot is never given to another variable, since a choice point may still need it.
//!
//! This is allocation in one pass, with argument targeting. In
//! `p([H|T], S) :- q(T, S), r(H).` the match of the list puts `T` straight in x0, where `q` wants it, `S` never leaves
//! x1, and only `H` is stored. What is still out of place at a call is put right by one parallel move.

use super::generate::Generator;
use super::tree::{Action, Goal, Guard, Step, Term, Var, VarSet};
use super::{Bits, GROUP, Instr, LevelSlot, Note, Reg, Slot};
use crate::term::Cell;

/// Receives values that nobody needs.
pub const SCRATCH: Reg = Reg(255);

#[derive(Clone, Copy, Default)]
pub struct Home {
    pub reg: Option<Reg>,
    slot: Option<Slot>,
    /// Whether the slot has been filled.
    stored: bool,
    /// Whether the variable has been given a value, or been made.
    pub seen: bool,
    /// Where the next call wants it.
    wanted: Option<Reg>,
}

/// Where everything is, at one point of a clause.
#[derive(Clone, Default)]
pub struct Allocation {
    pub homes: Vec<Home>,
    pub busy: Bits,
    /// The argument registers, while an attempt at the clause may still have to pass them on.
    pub reserved: Bits,
    pub framed: bool,
    pub slots_used: usize,
}

/// Where the value for a register comes from.
#[derive(Clone, Copy)]
pub enum Source {
    Reg(Reg),
    Slot(Slot),
    Const(Cell),
    NewVar,
}

impl Generator<'_> {
    pub fn home(&mut self, var: Var) -> &mut Home {
        &mut self.allocation.homes[var.0]
    }

    pub fn is_seen(&self, var: Var) -> bool {
        self.allocation.homes[var.0].seen
    }

    pub fn is_free(&self, reg: Reg) -> bool {
        !self.allocation.busy.union(self.allocation.reserved).contains(reg.0)
    }

    /// Takes a register: the preferred one if it is free, and otherwise one that no call passes an argument in.
    pub fn take(&mut self, preferred: Option<Reg>) -> Option<Reg> {
        let others = (self.clause.widest + 1..Bits::CAPACITY).map(|number| Reg(number as u8));
        let reg = preferred.into_iter().chain(others).find(|&reg| self.is_free(reg))?;
        self.allocation.busy.insert(reg.0);
        Some(reg)
    }

    pub fn free(&mut self, reg: Reg) {
        if reg != SCRATCH {
            self.allocation.busy.remove(reg.0);
        }
    }

    /// Takes a register for a variable that the next instruction gives a value.
    pub fn take_for(&mut self, var: Var) -> Option<Reg> {
        let wanted = self.home(var).wanted;
        let reg = self.take(wanted)?;
        self.settle(var, reg, 0);
        Some(reg)
    }

    pub fn wanted(&self, var: Var) -> Option<Reg> {
        self.allocation.homes[var.0].wanted
    }

    /// A variable's register, once it has been loaded or made.
    pub fn register_of(&mut self, var: Var) -> Option<Reg> {
        let mut only = VarSet::default();
        only.insert(var);
        self.load(only)?;
        self.initialise(only)?;
        self.home(var).reg
    }

    /// Makes a register a variable's home. It is filled by the next instruction, or by one that is so many `back`.
    pub fn settle(&mut self, var: Var, reg: Reg, back: usize) {
        self.code.note(back, self.clause.cells[var.0].map(|cell| Note::Reg(cell, reg)));
        self.allocation.busy.insert(reg.0);
        *self.home(var) = Home { reg: Some(reg), seen: true, ..*self.home(var) };
    }

    /// Starts a goal: counts the occurrences of its variables, so that `used` can tell which is the last.
    pub fn begin(&mut self, terms: &[Term], needed: VarSet) {
        self.needed = needed;
        self.occurrences.fill(0);
        terms.iter().for_each(|term| term.for_each_var(&mut |var| self.occurrences[var.0] += 1));
    }

    /// Whether the occurrence of a variable that is being compiled is the last thing that needs it.
    pub fn is_last_use(&self, var: Var) -> bool {
        self.occurrences[var.0] <= 1 && !self.needed.contains(var)
    }

    /// Notes that an occurrence of a variable has been compiled, and frees its register if that was the last.
    pub fn used(&mut self, var: Var) {
        if self.is_last_use(var) {
            self.forget(var);
        }
        self.occurrences[var.0] = self.occurrences[var.0].saturating_sub(1);
    }

    fn forget(&mut self, var: Var) {
        if let Some(reg) = self.home(var).reg.take() {
            self.free(reg);
        }
    }

    /// Frees the registers of all other variables.
    pub fn keep_only(&mut self, needed: VarSet) {
        (0..self.allocation.homes.len()).map(Var).filter(|&var| !needed.contains(var)).for_each(|var| self.forget(var));
    }

    pub fn lose_registers(&mut self) {
        self.keep_only(VarSet::default());
        self.allocation.busy = Bits::default();
    }

    /// Notes where the calls that come next want their variables. The first call to want one has its way.
    pub fn look_ahead(&mut self, goals: &[Goal]) {
        fn visit(homes: &mut [Home], goals: &[Goal]) {
            for goal in goals {
                match &goal.step {
                    Step::Simple(call) if matches!(call.action, Action::Call(_)) => {
                        for (number, arg) in call.args.iter().enumerate() {
                            if let Term::Var(var) = arg {
                                homes[var.0].wanted.get_or_insert(Reg(number as u8));
                            }
                        }
                    }
                    Step::Simple(_) => {}
                    Step::Fork(fork) if matches!(fork.guard, Guard::Choice) => visit(homes, &fork.branches[0]),
                    Step::Fork(fork) => fork.branches.iter().for_each(|branch| visit(homes, branch)),
                }
                if goal.needs_frame() {
                    return;
                }
            }
        }
        self.allocation.homes.iter_mut().for_each(|home| home.wanted = None);
        visit(&mut self.allocation.homes, goals);
    }

    /// Brings those of some variables that are only in slots into registers.
    pub fn load(&mut self, vars: VarSet) -> Option<()> {
        let mut loads = Vec::new();
        for var in vars.iter() {
            if let Home { reg: None, slot: Some(slot), stored: true, .. } = *self.home(var) {
                loads.push((self.take_for(var)?, slot));
            }
        }
        self.emit_loads(&loads);
        Some(())
    }

    /// Loads at once what the first few of a run of inlined goals will need.
    pub fn load_ahead(&mut self, goals: &[Goal]) -> Option<()> {
        let args = goals.iter().take(4).map_while(|goal| match &goal.step {
            Step::Simple(simple) if goal.is_inlined() => Some(&simple.args),
            _ => None,
        });
        self.load(variables_of(args.flatten()))
    }

    /// Makes those of some variables that have not occurred yet.
    pub fn initialise(&mut self, vars: VarSet) -> Option<()> {
        for var in vars.iter() {
            if !self.is_seen(var) {
                let reg = self.take_for(var)?;
                self.code.emit(Instr::PutVar { reg });
            }
        }
        Some(())
    }

    pub fn slot_for(&mut self, var: Var) -> Option<Slot> {
        if self.home(var).slot.is_none() {
            self.home(var).slot = Some(Slot::new(self.allocation.slots_used as u8));
            self.allocation.slots_used += 1;
            self.frame_size = self.frame_size.max(self.allocation.slots_used);
        }
        self.home(var).slot.filter(|_| self.frame_size <= Bits::CAPACITY)
    }

    /// Pushes the frame unless that has been done, and stores those of some variables that are only in registers.
    pub fn save(&mut self, vars: VarSet) -> Option<()> {
        self.save_making(vars, VarSet::default())
    }

    /// Like `save`, where some of the variables have been given registers but have yet to be made.
    pub fn save_making(&mut self, vars: VarSet, unmade: VarSet) -> Option<()> {
        let mut stores = Vec::new();
        for var in vars.iter() {
            if let Home { reg: Some(reg), stored: false, .. } = *self.home(var) {
                let slot = self.slot_for(var)?;
                self.code.note(0, self.clause.cells[var.0].map(|cell| Note::Slot(cell, slot)));
                stores.push((slot, reg, unmade.contains(var)));
                self.home(var).stored = true;
            }
        }
        // One instruction fills a run of neighbouring slots, and `Allocate` fills the first run itself.
        stores.sort_by_key(|store| store.0.number());
        let mut runs =
            stores.chunk_by(|a, b| a.0.number() + 1 == b.0.number()).flat_map(|run| run.chunks(GROUP)).peekable();
        let operands = |run: &[(Slot, Reg, bool)]| {
            let fresh = run.iter().rfold(0, |fresh, store| fresh << 1 | u8::from(store.2));
            (fresh, run.len() as u8, padded(run.iter().map(|store| store.1)))
        };
        if !std::mem::replace(&mut self.allocation.framed, true) {
            let (fresh, count, regs) = operands(runs.next_if(|run| run[0].0 == Slot::new(0)).unwrap_or_default());
            self.code.emit(Instr::Allocate { size: 0, fresh, count, regs });
        }
        for run in runs {
            let (fresh, count, regs) = operands(run);
            self.code.emit(Instr::Store { first: run[0].0, fresh, count, regs });
        }
        Some(())
    }

    /// The slots that hold some variables.
    pub fn slots_of(&self, vars: VarSet) -> Bits {
        let homes = vars.iter().map(|var| self.allocation.homes[var.0]);
        homes.filter(|home| home.stored).filter_map(|home| Some(home.slot?.number())).collect()
    }

    /// Those of some slots that hold levels.
    pub fn level_slots(&self, slots: Bits) -> Box<[LevelSlot]> {
        let own = |&(var, is_soft): &(Var, bool)| Some(LevelSlot { slot: self.allocation.homes[var.0].slot?, is_soft });
        self.clause.levels.iter().filter_map(own).filter(|level| slots.contains(level.slot.number())).collect()
    }

    pub fn source(&mut self, var: Var) -> Source {
        match *self.home(var) {
            Home { reg: Some(reg), .. } => Source::Reg(reg),
            Home { slot: Some(slot), stored: true, .. } => Source::Slot(slot),
            _ => Source::NewVar,
        }
    }

    /// Fills registers all at once: each gets what its source held before any of them changed.
    pub fn arrange(&mut self, targets: &[(Reg, Source)]) {
        self.emit_moves(&ordered_moves(targets));
        self.emit_values(targets);
        self.emit_loads(&loads(targets));
    }

    /// Like `arrange`, but leaves the last few moves, or else the last few loads, for the call's own instruction.
    pub fn arrange_for_call(&mut self, targets: &[(Reg, Source)], only_loads: bool) -> (Vec<Move>, Vec<Load>) {
        let (mut moves, mut loads) = (ordered_moves(targets), loads(targets));
        // A constant is put after the moves, so a move that reads its register cannot be left until the call.
        let is_value = |source: &Source| matches!(source, Source::Const(_) | Source::NewVar);
        let clobbers = targets.iter().any(|(to, source)| is_value(source) && moves.iter().any(|it| it.1 == *to));
        let left = if only_loads || clobbers || !loads.is_empty() { 0 } else { 4 };
        let left = (moves.split_off(moves.len().saturating_sub(left)), loads.split_off(loads.len().saturating_sub(4)));
        self.emit_moves(&moves);
        self.emit_values(targets);
        self.emit_loads(&loads);
        left
    }

    fn emit_moves(&mut self, moves: &[Move]) {
        for group in moves.chunks(7) {
            self.code.emit(match *group {
                [(to, from)] => Instr::Move { to, from },
                _ => Instr::Moves { count: group.len() as u8, moves: padded(group.iter().copied()) },
            });
        }
    }

    fn emit_values(&mut self, targets: &[(Reg, Source)]) {
        for &(reg, source) in targets {
            match source {
                Source::Const(value) => self.code.emit(Instr::PutConst { reg, value }),
                Source::NewVar => self.code.emit(Instr::PutVar { reg }),
                Source::Reg(_) | Source::Slot(_) => {}
            }
        }
    }

    fn emit_loads(&mut self, loads: &[Load]) {
        for group in loads.chunks(7) {
            self.code.emit(Instr::Load { count: group.len() as u8, loads: padded(group.iter().copied()) });
        }
    }
}

/// A destination and a source.
type Move = (Reg, Reg);
type Load = (Reg, Slot);

fn loads(targets: &[(Reg, Source)]) -> Vec<Load> {
    targets
        .iter()
        .filter_map(|&(to, from)| if let Source::Slot(slot) = from { Some((to, slot)) } else { None })
        .collect()
}

/// The moves between registers, in an order in which none overwrites the source of a later one.
fn ordered_moves(targets: &[(Reg, Source)]) -> Vec<Move> {
    let as_move = |&(to, from): &(Reg, Source)| if let Source::Reg(from) = from { Some((to, from)) } else { None };
    let mut pending: Vec<Move> = targets.iter().filter_map(as_move).filter(|(to, from)| to != from).collect();
    let mut moves = Vec::new();
    while let Some(&(first, _)) = pending.first() {
        match pending.iter().position(|&(to, _)| pending.iter().all(|&(_, from)| from != to)) {
            Some(ready) => moves.push(pending.remove(ready)),
            None => {
                // What is left is cycles. Setting one value aside opens one up.
                moves.push((SCRATCH, first));
                pending.iter_mut().filter(|(_, from)| *from == first).for_each(|(_, from)| *from = SCRATCH);
            }
        }
    }
    moves
}

/// An instruction's array of operands, of which only the first are used.
pub fn padded<T: Default, const N: usize>(mut items: impl Iterator<Item = T>) -> [T; N] {
    std::array::from_fn(|_| items.next().unwrap_or_default())
}

pub fn variables_of<'t>(terms: impl IntoIterator<Item = &'t Term>) -> VarSet {
    let mut vars = VarSet::default();
    terms.into_iter().for_each(|term| term.for_each_var(&mut |var| vars.insert(var)));
    vars
}
