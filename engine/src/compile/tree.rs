//! A clause as the compiler sees it.

use super::{Accept, InPlace, Instr, NativeId, PredId};
use crate::term::{Atom, Cell, Functor};

/// One of a clause's variables, or one that the compiler adds to hold the level of a cut.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Var(pub usize);

#[derive(Clone, Copy, Default, PartialEq)]
pub struct VarSet([u64; 8]);

impl VarSet {
    pub const CAPACITY: usize = 512;

    pub fn insert(&mut self, var: Var) {
        self.0[var.0 / 64] |= 1 << (var.0 % 64);
    }

    pub fn contains(&self, var: Var) -> bool {
        self.0[var.0 / 64] >> (var.0 % 64) & 1 != 0
    }

    pub fn union(self, other: VarSet) -> VarSet {
        VarSet(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub fn iter(mut self) -> impl Iterator<Item = Var> {
        std::iter::from_fn(move || {
            let word = self.0.iter().position(|&bits| bits != 0)?;
            let lowest = self.0[word].trailing_zeros() as usize;
            self.0[word] &= self.0[word] - 1;
            Some(Var(word * 64 + lowest))
        })
    }
}

#[derive(Clone)]
pub enum Term {
    Var(Var),
    /// An atom or a small integer.
    Const(Cell),
    /// A blob or a large ground term, as a cell of the clause's record. It is copied whole.
    Literal(Cell),
    /// `literal` is set if the term is ground.
    Compound {
        functor: Functor,
        args: Vec<Term>,
        literal: Option<Cell>,
    },
}

impl Term {
    /// Visits each occurrence of a variable.
    pub fn for_each_var(&self, visit: &mut impl FnMut(Var)) {
        match self {
            Term::Var(var) => visit(*var),
            Term::Compound { args, .. } => args.iter().for_each(|arg| arg.for_each_var(visit)),
            Term::Const(_) | Term::Literal(_) => {}
        }
    }
}

/// A goal that binds nothing, and so can jump elsewhere instead of failing.
#[derive(Clone, Copy)]
pub enum Test {
    Type(u16),
    Identical(bool),
    Order(Accept),
    Differ,
    Compare(Accept),
}

#[derive(Clone, Copy)]
pub struct Callee {
    pub pred: PredId,
    /// Whether the goal is the user's, or runs one that is.
    pub noted: bool,
    /// Whether a built-in is calling one of its own helpers, which may be a loop that spends no inferences.
    pub ticks: bool,
}

/// What a goal does with its arguments.
#[derive(Clone, Copy)]
pub enum Action {
    Call(Callee),
    Inline(NativeId, Atom, fn(InPlace) -> Instr),
    Test(Test),
    Unify,
    Is,
    Fail,
    /// Does nothing but count.
    Count,
    /// The clause's first cut, if only inlined goals come before it.
    Neck,
    Level,
    Cut,
    SoftCut,
}

#[derive(Clone)]
pub struct Simple {
    pub action: Action,
    pub args: Vec<Term>,
    pub cost: u8,
    /// The cell of the clause's record that holds the goal.
    pub place: u32,
}

/// A condition that is made of tests.
#[derive(Clone)]
pub enum Condition {
    Test(Simple),
    All(Vec<Condition>),
    Either(Box<[Condition; 2]>),
    Not(Box<Condition>),
}

impl Condition {
    pub fn for_each_var(&self, visit: &mut impl FnMut(Var)) {
        match self {
            Condition::Test(test) => test.args.iter().for_each(|arg| arg.for_each_var(visit)),
            Condition::All(parts) => parts.iter().for_each(|part| part.for_each_var(visit)),
            Condition::Either(parts) => parts.iter().for_each(|part| part.for_each_var(visit)),
            Condition::Not(part) => part.for_each_var(visit),
        }
    }
}

/// How the second branch of a fork is reached, from the cheapest way to the dearest.
#[derive(Clone)]
pub enum Guard {
    /// By a jump, if the condition does not hold.
    Tests(Condition),
    /// By the failure of an attempt at these goals, which are all inlined.
    Attempt(Vec<Goal>),
    /// By backtracking to a choice point, which the first branch may cut.
    Choice,
}

/// A disjunction, an if-then-else or a negation.
#[derive(Clone)]
pub struct Fork {
    pub guard: Guard,
    pub branches: [Vec<Goal>; 2],
    /// The variables that are needed from the start of each branch on.
    pub needed: [VarSet; 2],
}

impl Fork {
    pub fn for_each_var(&self, visit: &mut impl FnMut(Var)) {
        let attempted = if let Guard::Attempt(goals) = &self.guard { &goals[..] } else { &[] };
        if let Guard::Tests(condition) = &self.guard {
            condition.for_each_var(visit);
        }
        for goal in self.branches.iter().flatten().chain(attempted) {
            match &goal.step {
                Step::Simple(simple) => simple.args.iter().for_each(|arg| arg.for_each_var(visit)),
                Step::Fork(fork) => fork.for_each_var(visit),
            }
        }
    }
}

#[derive(Clone)]
pub enum Step {
    Simple(Simple),
    Fork(Box<Fork>),
}

#[derive(Clone)]
pub struct Goal {
    pub step: Step,
    /// The variables that are needed after this goal.
    pub needed: VarSet,
}

impl Goal {
    pub fn new(step: Step) -> Goal {
        Goal { step, needed: VarSet::default() }
    }

    pub fn action(&self) -> Option<Action> {
        if let Step::Simple(simple) = &self.step { Some(simple.action) } else { None }
    }

    /// Whether this can be part of an attempt: it calls nothing, and leaves the choice points alone.
    pub fn is_inlined(&self) -> bool {
        match &self.step {
            Step::Simple(simple) => {
                use Action::*;
                matches!(simple.action, Inline(..) | Test(_) | Unify | Is | Fail | Count)
            }
            Step::Fork(fork) => {
                matches!(fork.guard, Guard::Tests(_)) && fork.branches.iter().flatten().all(Goal::is_inlined)
            }
        }
    }

    /// Whether the registers may be lost during this goal.
    pub fn needs_frame(&self) -> bool {
        match &self.step {
            Step::Simple(simple) => matches!(simple.action, Action::Call(_)),
            Step::Fork(fork) => {
                matches!(fork.guard, Guard::Choice) || fork.branches.iter().flatten().any(Goal::needs_frame)
            }
        }
    }
}

pub struct Clause<'r> {
    pub record: &'r [Cell],
    pub head: Vec<Term>,
    pub body: Vec<Goal>,
    /// The variables that the body needs.
    pub needed: VarSet,
    /// Each variable's cell in the record. Levels have none.
    pub cells: Vec<Option<u32>>,
    /// Holds the level that the clause's cuts go back to.
    pub level: Var,
    /// Every variable that holds a level, and whether that is for a soft cut.
    pub levels: Vec<(Var, bool)>,
    /// The built-in =/2, if it must do every unification that could make a cyclic term.
    pub checked_unify: Option<NativeId>,
    /// The most arguments that the head or a call has.
    pub widest: usize,
}
