//! The third pass: code for a clause's control flow. `unify` and `expression` do its terms and its inlined goals.
//!
//! A clause is its head, its guards (the inlined goals that come first), its neck, and the rest. Up to the neck it runs
//! as an attempt, by Carlsson's shallow backtracking: a failure there costs a jump, and no choice point.
//!
//! ```text
//! max(X, Y, X) :- X >= Y, !.      get_value x2, x0                head
//!                                 compare x0 >= x1, else fail     guard
//!                                 commit                          neck; with no cut, `neck 3` makes the choice point
//!                                 proceed
//! ```
//!
//! Each branch of a fork starts from a copy of the allocation. A fork in last position needs nothing more, since each
//! branch leaves the clause by itself. Otherwise the branches must end with their variables in the same places: in
//! slots if either can lose the registers, and else in the registers that the first one left them in.

use super::assemble::{Assembler, Label};
use super::registers::{Allocation, Home, Source, padded, variables_of};
use super::tree::{Action, Callee, Clause, Fork, Goal, Guard, Simple, Step, Term, Var, VarSet};
use super::{Bits, InPlace, Instr, Note, Offset, Reg, Site};
use crate::term::Cell;

/// How a clause is reached. One that is reached in two ways is compiled twice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrival {
    /// By an attempt: other clauses follow, and need the argument registers.
    Attempted,
    /// With nothing else to try.
    Last,
    /// By a scan, which has made any choice point, and put the level for cuts in the register after the arguments.
    Scanned,
}

/// Whether control comes out at the end of some code.
#[derive(Clone, Copy, PartialEq)]
enum Flow {
    Continues,
    Ends,
}

pub struct Generator<'a> {
    pub clause: &'a Clause<'a>,
    pub code: &'a mut Assembler,
    pub allocation: Allocation,
    /// The variables that are needed after the current goal.
    pub needed: VarSet,
    /// How many occurrences of each variable the current goal has left.
    pub occurrences: Vec<u32>,
    /// The inferences that no instruction has spent yet.
    pub cost: u8,
    pub frame_size: usize,
    /// The current site, as far as it is known.
    site: Site,
}

pub fn clause(clause: &Clause, number: usize, arrival: Arrival, code: &mut Assembler) -> Option<()> {
    let start = code.len();
    code.note(0, Some(Note::Clause(number, arrival)));
    let mut generator = Generator {
        clause,
        code,
        allocation: Allocation { homes: vec![Home::default(); clause.cells.len()], ..Allocation::default() },
        needed: VarSet::default(),
        occurrences: vec![0; clause.cells.len()],
        cost: 0,
        frame_size: 0,
        site: Site { clause: number as u32, ..Site::default() },
    };
    generator.whole_clause(arrival)?;
    let frame_size = generator.frame_size as u8;
    for instr in code.instrs_from(start) {
        if let Instr::Allocate { size, .. } = instr {
            *size = frame_size;
        }
    }
    Some(())
}

/// Bookkeeping.
impl Generator<'_> {
    pub fn emit_costed(&mut self, make: impl FnOnce(u8) -> Instr) {
        self.code.emit(make(std::mem::take(&mut self.cost)));
    }

    /// Spends the inferences that are owed, before an instruction that may fail and carries no cost.
    pub fn spend(&mut self) {
        if self.cost > 0 {
            self.emit_costed(|cost| Instr::Count { cost });
        }
    }

    /// Notes where the variables of an inlined goal are, in case it raises an error.
    pub fn note_operands<'t>(&mut self, terms: impl IntoIterator<Item = &'t Term>) {
        let operand = |var: Var| Some((self.clause.cells[var.0]?, self.allocation.homes[var.0].reg?));
        self.site.operands = Some(variables_of(terms).iter().filter_map(operand).collect());
    }

    pub fn end_site(&mut self, goal: u32) {
        let next = Site { clause: self.site.clause, ..Site::default() };
        let (regs, slots) = (self.allocation.busy.union(self.allocation.reserved), self.slots_of(self.needed));
        let (levels, framed) = (self.level_slots(slots), self.allocation.framed);
        let site = Site { goal, regs, slots, levels, framed, ..std::mem::replace(&mut self.site, next) };
        self.code.end_site(site);
    }
}

/// Control.
impl Generator<'_> {
    fn whole_clause(&mut self, arrival: Arrival) -> Option<()> {
        let Clause { head, body, level, .. } = self.clause;
        let (guards, mut rest) = body.split_at(body.iter().take_while(|goal| goal.is_inlined()).count());
        let cuts = rest.first().is_some_and(|goal| matches!(goal.action(), Some(Action::Neck)));
        if cuts {
            rest = &rest[1..];
        }
        // With no other clause to cut, a cut is needed only for the choice points that woken goals leave.
        let cuts_level = cuts && (arrival == Arrival::Scanned || arrival == Arrival::Last && !guards.is_empty());

        self.allocation.busy = Bits::first(head.len());
        if arrival == Arrival::Attempted {
            // The next clause needs the arguments as they came.
            self.allocation.reserved = self.allocation.busy;
        }
        self.look_ahead(body);
        let level_reg = Reg(head.len() as u8);
        if arrival == Arrival::Scanned {
            self.settle(*level, level_reg, 0);
        } else if cuts_level || self.clause.needed.contains(*level) {
            let reg = self.take_for(*level)?;
            self.code.emit(Instr::Level { reg });
        }
        let level_reg = self.home(*level).reg.filter(|_| cuts_level);
        if let Some(reg) = level_reg {
            self.allocation.reserved.insert(reg.0);
        }

        self.begin(head, self.clause.needed);
        self.head(head)?;
        self.keep_only(self.needed);
        self.site.commits = cuts && arrival == Arrival::Last && guards.is_empty();
        self.end_site(0);
        if self.goals(guards, false)? == Flow::Ends {
            return Some(());
        }
        // The neck. After it the arguments are no longer reserved.
        match (level_reg, arrival) {
            (Some(reg), _) => self.code.emit(Instr::Cut { reg }),
            (None, Arrival::Attempted) if cuts => self.code.emit(Instr::Commit),
            (None, Arrival::Attempted) => self.code.emit(Instr::Neck { arity: head.len() as u8 }),
            _ => {}
        }
        self.allocation.reserved = Bits::default();
        self.end_site(0);
        self.goals(rest, true).map(drop)
    }

    /// A run of goals, which ends the clause if it is `last`.
    fn goals(&mut self, goals: &[Goal], last: bool) -> Option<Flow> {
        for (position, goal) in goals.iter().enumerate() {
            let is_last = last && position + 1 == goals.len();
            if position == 0 || !goals[position - 1].is_inlined() {
                self.load_ahead(&goals[position..])?;
            }
            let flow = match &goal.step {
                Step::Simple(simple) => self.simple(simple, goal.needed, is_last)?,
                Step::Fork(fork) => self.fork(fork, goal, is_last)?,
            };
            if flow == Flow::Ends {
                return Some(flow);
            }
            if goal.needs_frame() {
                self.look_ahead(&goals[position + 1..]);
            }
        }
        if !last {
            return Some(Flow::Continues);
        }
        self.spend();
        self.code.emit(if self.allocation.framed { Instr::Return } else { Instr::Proceed });
        self.end_site(0);
        Some(Flow::Ends)
    }

    fn simple(&mut self, goal: &Simple, needed: VarSet, last: bool) -> Option<Flow> {
        self.begin(&goal.args, needed);
        if self.cost.checked_add(goal.cost).is_none() {
            self.spend();
        }
        self.cost += goal.cost;
        if !matches!(goal.action, Action::Call(_)) {
            self.load(variables_of(&goal.args))?;
        }
        let mut flow = Flow::Continues;
        match (goal.action, &goal.args[..]) {
            (Action::Call(callee), _) => flow = self.call(goal, callee, last)?,
            (Action::Inline(native, name, instr), args) => {
                let call =
                    InPlace { cost: 0, native, name, fresh: 0, count: args.len() as u8, args: Default::default() };
                self.inline(args, call, instr)?;
            }
            (Action::Test(_), _) => self.test(goal, Offset::FAIL)?,
            (Action::Unify, [a, b]) => self.unify(a, b)?,
            (Action::Is, [result, expression]) => self.is(result, expression)?,
            (Action::Fail, _) => {
                self.emit_costed(|cost| Instr::Fail { cost });
                flow = Flow::Ends;
            }
            (Action::Level, [level @ Term::Var(_)]) => {
                let reg = self.take(None)?;
                self.code.emit(Instr::Level { reg });
                self.get(level, reg, true)?;
            }
            (Action::Cut | Action::SoftCut, &[Term::Var(level)]) => {
                let reg = self.register_of(level)?;
                self.spend();
                self.code.emit(if let Action::Cut = goal.action { Instr::Cut { reg } } else { Instr::SoftCut { reg } });
            }
            (Action::Count, _) => {}
            _ => return None,
        }
        self.keep_only(needed);
        self.end_site(goal.place);
        Some(flow)
    }

    fn call(&mut self, goal: &Simple, Callee { pred, noted, ticks }: Callee, last: bool) -> Option<Flow> {
        // Compound arguments are built first, while their variables are still where they were.
        let is_built = |arg: &&Term| matches!(arg, Term::Compound { .. } | Term::Literal(_));
        self.load(variables_of(goal.args.iter().filter(is_built)))?;
        let mut targets = Vec::new();
        for (arg, to) in goal.args.iter().zip((0..).map(Reg)).filter(|(arg, _)| is_built(arg)) {
            targets.push((to, Source::Reg(self.put(arg, Some(to))?)));
        }
        let mut unmade = VarSet::default();
        for (arg, to) in goal.args.iter().zip((0..).map(Reg)) {
            match *arg {
                Term::Const(value) => targets.push((to, Source::Const(value))),
                Term::Var(var) if self.is_seen(var) || self.is_last_use(var) => targets.push((to, self.source(var))),
                Term::Var(var) if self.needed.contains(var) && !last => {
                    // A new variable that outlives the call is made by the instruction that stores it.
                    unmade.insert(var);
                    let reg = self.take(Some(to))?;
                    self.settle(var, reg, 0);
                    targets.push((to, Source::Reg(reg)));
                }
                Term::Var(var) => targets.push((to, Source::Reg(self.register_of(var)?))),
                Term::Compound { .. } | Term::Literal(_) => {}
            }
        }
        if targets.is_empty() {
            // A call looks at the tag of the first register, even if that is no argument.
            targets.push((Reg(0), Source::Const(Cell::NIL)));
        }
        if !last {
            self.save_making(self.needed, unmade)?;
        } else if ticks {
            self.code.emit(Instr::Tick);
        }
        let framed = self.allocation.framed;
        let (moves, loads) = self.arrange_for_call(&targets, last && framed);
        let (count, by_moves) = ((moves.len() + loads.len()) as u8, loads.is_empty());
        let (moves, loads) = (padded(moves.into_iter()), padded(loads.into_iter()));
        self.emit_costed(|cost| match (last, framed) {
            (false, _) if by_moves => Instr::Call { cost, noted, pred, count, moves },
            (false, _) => Instr::LoadCall { cost, noted, pred, count, loads },
            (true, false) => Instr::Execute { cost, noted, pred, count, moves },
            (true, true) => Instr::LastCall { cost, noted, pred, count, loads },
        });
        self.lose_registers();
        Some(if last { Flow::Ends } else { Flow::Continues })
    }

    fn fork(&mut self, fork: &Fork, goal: &Goal, last: bool) -> Option<Flow> {
        let joins_in_slots = !last && goal.needs_frame();
        // A variable that first occurs after the fork need not be made before the branches join.
        let mut needed = VarSet::default();
        goal.needed.iter().filter(|&var| self.is_seen(var)).for_each(|var| needed.insert(var));
        fork.for_each_var(&mut |var| _ = goal.needed.contains(var).then(|| needed.insert(var)));
        if joins_in_slots {
            self.save(needed)?;
            needed.iter().try_for_each(|var| self.slot_for(var).map(drop))?;
        }
        let (otherwise, end) = (self.code.label(), self.code.label());
        let (entry_flow, second_start) = self.guard(fork, otherwise)?;

        let mut joined: Option<Allocation> = None;
        if entry_flow == Flow::Continues && self.branch(fork, 0, last)? == Flow::Continues {
            self.join(needed, joins_in_slots, None)?;
            self.code.emit(Instr::Jump { to: end });
            self.end_site(0);
            joined = Some(self.allocation.clone());
        }
        let slots_used = std::mem::replace(&mut self.allocation, second_start).slots_used;
        if let Guard::Choice = fork.guard {
            // The collector finds a choice point's live slots at the instruction before its alternative.
            self.needed = fork.needed[1];
            self.code.emit(Instr::Fail { cost: 0 });
            self.end_site(0);
        }
        self.code.place(otherwise);
        if self.branch(fork, 1, last)? == Flow::Continues {
            self.join(needed, joins_in_slots, joined.as_ref())?;
            self.end_site(0);
            joined.get_or_insert_with(|| self.allocation.clone());
        }
        self.code.place(end);
        let Some(allocation) = joined else { return Some(Flow::Ends) };
        self.allocation = Allocation { slots_used: slots_used.max(self.allocation.slots_used), ..allocation };
        Some(Flow::Continues)
    }

    /// Arranges to reach `otherwise`, and gives the allocation that it is reached with.
    fn guard(&mut self, fork: &Fork, otherwise: Label) -> Option<(Flow, Allocation)> {
        self.needed = fork.needed[0].union(fork.needed[1]);
        match &fork.guard {
            Guard::Tests(condition) => {
                let mut vars = VarSet::default();
                condition.for_each_var(&mut |var| vars.insert(var));
                self.needed = self.needed.union(vars);
                self.load(vars)?;
                self.initialise(vars)?;
                self.spend();
                self.condition(condition, otherwise)?;
                self.end_site(0);
                Some((Flow::Continues, self.allocation.clone()))
            }
            Guard::Attempt(goals) => {
                self.spend();
                let before = self.allocation.clone();
                self.code.emit(Instr::Try { otherwise });
                let flow = self.goals(goals, false)?;
                self.code.emit(Instr::Commit);
                self.end_site(0);
                Some((flow, before))
            }
            Guard::Choice => {
                self.spend();
                self.save(fork.needed[1])?;
                self.code.emit(Instr::Choose { otherwise });
                let first = self.allocation.clone();
                self.lose_registers();
                Some((Flow::Continues, std::mem::replace(&mut self.allocation, first)))
            }
        }
    }

    fn branch(&mut self, fork: &Fork, number: usize, last: bool) -> Option<Flow> {
        self.keep_only(fork.needed[number]);
        if fork.branches[number].iter().any(Goal::needs_frame) {
            self.look_ahead(&fork.branches[number]);
        }
        self.goals(&fork.branches[number], last)
    }

    /// Ends a branch with every needed variable made, and in its slot or where the `earlier` branch left it.
    fn join(&mut self, needed: VarSet, in_slots: bool, earlier: Option<&Allocation>) -> Option<()> {
        self.spend();
        self.keep_only(needed);
        self.initialise(needed)?;
        if in_slots {
            self.save(needed)?;
            self.lose_registers();
        } else if let Some(earlier) = earlier {
            let target = |var: Var| Some((earlier.homes[var.0].reg?, self.source(var)));
            let targets: Vec<_> = needed.iter().filter_map(target).collect();
            self.arrange(&targets);
        }
        Some(())
    }
}
