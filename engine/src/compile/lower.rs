//! The first pass: from a clause's record to a tree of goals.
//!
//! One recursive descent numbers the variables, chooses the goals to inline, and makes each control construct a *fork*
//! with the cheapest guard that can run it:
//!
//! ```text
//! ( X > 0 -> a ; b )      Fork(Tests(X > 0), [a], [b])                    jumps, as nothing is bound
//! ( X = f(_) -> a ; b )   Fork(Attempt([X = f(_)]), [a], [b])             undoes bindings, with no choice point
//! ( p(X) -> a ; b )       Level(L), Fork(Choice, [p(X), Cut(L), a], [b])
//! ```
//!
//! `\+`, once/1, forall/2 and findall/3 are spelled with the same parts. A cut is a goal on a variable that holds its
//! level, so the later passes need no special case for it. A built-in that a program could redefine is inlined only on
//! the linker's word that it has not.

use super::tree::{Action, Callee, Clause, Condition, Fork, Goal, Guard, Simple, Step, Term, Test, Var, VarSet};
use super::{Instr, Linker, MAX_ARGUMENTS, Owner, class, liveness};
use crate::term::{Atom, Cell, Functor, Tag};

/// How deeply terms and control constructs may nest, and how many subterms a clause may have.
const MAX_DEPTH: usize = 150;
const MAX_SUBTERMS: usize = 1 << 16;
/// A ground term with more subterms than this is copied whole even in the head.
const LARGE: usize = 24;

pub fn clause<'r>(module: Atom, record: &'r [Cell], linker: &mut dyn Linker) -> Option<Clause<'r>> {
    let (cells, levels) = (vec![None], vec![(Var(0), false)]);
    let is_users = linker.owner(module) == Owner::User;
    let mut lowering = Lowering { record, linker, is_users, cells, levels, budget: MAX_SUBTERMS, depth: 0, widest: 0 };
    let (level, head) = (Var(0), lowering.arguments(record[0])?);
    let mut body = lowering.body(1, Scope { module, level })?;
    // A cut that follows only inlined goals is at the neck, where no choice point has been made yet.
    let neck = body.iter().position(|goal| !goal.is_inlined());
    if let Some(Goal { step: Step::Simple(cut), .. }) = neck.map(|position| &mut body[position])
        && let (Action::Cut, [Term::Var(Var(0))]) = (cut.action, &cut.args[..])
    {
        (cut.action, cut.args) = (Action::Neck, Vec::new());
    }
    let needed = liveness::annotate(&mut body, VarSet::default());
    let Lowering { cells, levels, widest, .. } = lowering;
    let is_checked = linker.checks_occurs() && linker.owner(module) != Owner::System;
    let checked_unify = if is_checked { linker.native(Functor::UNIFY) } else { None };
    Some(Clause { record, head, body, needed, cells, level, levels, checked_unify, widest })
}

/// What a goal takes from the construct around it.
#[derive(Clone, Copy)]
struct Scope {
    module: Atom,
    /// Holds the level that a cut goes back to.
    level: Var,
}

struct Lowering<'a> {
    record: &'a [Cell],
    linker: &'a mut dyn Linker,
    is_users: bool,
    cells: Vec<Option<u32>>,
    levels: Vec<(Var, bool)>,
    budget: usize,
    depth: usize,
    widest: usize,
}

/// Terms.
impl Lowering<'_> {
    fn nested<T>(&mut self, lower: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.depth += 1;
        let result = if self.depth > MAX_DEPTH { None } else { lower(self) };
        self.depth -= 1;
        result
    }

    fn new_var(&mut self, cell: Option<u32>) -> Option<Var> {
        self.cells.push(cell);
        (self.cells.len() <= VarSet::CAPACITY).then_some(Var(self.cells.len() - 1))
    }

    fn new_level(&mut self, is_soft: bool) -> Option<Var> {
        let level = self.new_var(None)?;
        self.levels.push((level, is_soft));
        Some(level)
    }

    fn term(&mut self, cell: Cell) -> Option<Term> {
        self.budget = self.budget.checked_sub(1)?;
        if cell.is_var() {
            let place = Some(cell.index() as u32);
            let known = self.cells.iter().position(|&known| known == place);
            return known.map(Var).or_else(|| self.new_var(place)).map(Term::Var);
        }
        let Some(functor) = cell.functor_in(self.record).filter(|_| cell.is_compound()) else {
            return Some(if cell.tag() == Tag::Boxed { Term::Literal(cell) } else { Term::Const(cell) });
        };
        match self.ground_size(cell) {
            Some(size) if size > LARGE || functor.arity() == 0 => {
                self.budget = self.budget.checked_sub(size)?;
                Some(Term::Literal(cell))
            }
            size => {
                let args = self.nested(|lowering| lowering.terms(cell.args_in(lowering.record)))?;
                Some(Term::Compound { functor, args, literal: size.and(Some(cell)) })
            }
        }
    }

    fn terms(&mut self, cells: &[Cell]) -> Option<Vec<Term>> {
        cells.iter().map(|&cell| self.term(cell)).collect()
    }

    fn arguments(&mut self, goal: Cell) -> Option<Vec<Term>> {
        let args = goal.args_in(self.record);
        self.widest = self.widest.max(args.len());
        if args.len() > MAX_ARGUMENTS { None } else { self.terms(args) }
    }

    /// How many subterms a term has, as far as the budget goes, if it is ground.
    fn ground_size(&self, term: Cell) -> Option<usize> {
        let (mut waiting, mut size) = (vec![term], 0);
        while let Some(cell) = waiting.pop().filter(|_| size <= self.budget) {
            if cell.is_var() {
                return None;
            }
            size += 1;
            waiting.extend(cell.args_in(self.record).iter().rev());
        }
        Some(size)
    }
}

/// Goals. Each is given as its place in the record.
impl Lowering<'_> {
    /// The places of the two arguments of a control construct.
    fn parts(&self, place: usize, functor: Functor) -> Option<(usize, usize)> {
        let cell = self.record[place];
        (cell.functor_in(self.record) == Some(functor)).then(|| (cell.index() + 1, cell.index() + 2))
    }

    fn body(&mut self, mut place: usize, scope: Scope) -> Option<Vec<Goal>> {
        self.nested(|lowering| {
            let mut goals = Vec::new();
            while let Some((first, rest)) = lowering.parts(place, Functor::AND) {
                goals.extend(lowering.body(first, scope)?);
                place = rest;
            }
            goals.extend(lowering.goal(place, scope)?);
            Some(goals)
        })
    }

    fn goal(&mut self, place: usize, scope: Scope) -> Option<Vec<Goal>> {
        self.budget = self.budget.checked_sub(1)?;
        let cell = self.record[place];
        let Some(functor) = cell.functor_in(self.record) else { return self.meta_call(place, scope) };
        let (first, second) = (cell.index() + 1, cell.index() + 2);
        let owner = self.linker.owner(scope.module);
        let cost = u8::from(owner != Owner::System);
        let count = simple(Action::Count, Vec::new(), cost, place);
        let name = self.linker.name(functor.name()).to_owned();
        let action = match (name.as_str(), functor.arity()) {
            _ if cell.is_compound() && functor.arity() == 0 => return None,
            ("true", 0) => return Some(Vec::new()),
            ("!", 0) => return Some(vec![on_level(Action::Cut, scope.level)]),
            (";" | "|", 2) => return self.disjunction(first, second, scope),
            ("->" | "*->", 2) => return self.conditional(place, vec![fail()], scope),
            ("\\+", 1) => return self.if_then_else(first, vec![fail()], Vec::new(), scope),
            ("once", 1) if self.is_plain_body(first) => {
                return Some([vec![count], self.if_then_else(first, Vec::new(), vec![fail()], scope)?].concat());
            }
            ("not", 1) | ("ignore", 1) | ("forall", 2) if self.can_unfold(place, functor, scope) => {
                return Some([vec![count], self.unfold(first, functor, scope)?].concat());
            }
            ("findall", 3) if self.is_plain_body(second) => return self.findall(place, cost, scope),
            (":", 2) => match self.record[first].as_atom() {
                Some(module) if !self.record[second].is_var() => return self.body(second, Scope { module, ..scope }),
                _ => return self.meta_call(place, scope),
            },
            _ if owner != Owner::System && self.linker.is_interpreted(functor) => return None,
            _ if owner == Owner::System && matches!(functor, Functor::LEVEL | Functor::CUT_TO | Functor::IS_LEVEL) => {
                if let Term::Var(level) = self.term(self.record[first])? {
                    self.levels.push((level, false));
                }
                match functor {
                    Functor::LEVEL => Action::Level,
                    Functor::CUT_TO => Action::Cut,
                    _ => return Some(Vec::new()),
                }
            }
            (name, arity) => match inlined(name, arity) {
                Some(action) => action,
                None if runs_in_place(name, functor) && self.linker.assume_builtin(scope.module, functor) => {
                    self.inline(functor).unwrap_or_else(|| self.call(functor, scope))
                }
                None => self.call(functor, scope),
            },
        };
        let cost = if functor.name() == Atom::CALL && functor.arity() > 0 { 0 } else { cost };
        let call = Simple { action, args: self.arguments(cell)?, cost, place: place as u32 };
        Some(vec![
            self.linker
                .unfold(scope.module, functor, &call, self.record)
                .unwrap_or_else(|| Goal::new(Step::Simple(call))),
        ])
    }

    fn call(&mut self, functor: Functor, scope: Scope) -> Action {
        let (pred, owner) = (self.linker.predicate(scope.module, functor), self.linker.owner(scope.module));
        let runs_goals = functor.name() == Atom::CALL || functor == Functor::WAKE;
        let noted = self.is_users || owner == Owner::User || runs_goals;
        Action::Call(Callee { pred, noted, ticks: owner == Owner::System })
    }

    fn inline(&mut self, functor: Functor) -> Option<Action> {
        let instr = match self.linker.name(functor.name()) {
            "arg" if !self.linker.checks_occurs() => Instr::Arg,
            "functor" => Instr::Functor,
            "compare" => Instr::CompareTerms,
            _ => Instr::Inline,
        };
        Some(Action::Inline(self.linker.native(functor)?, functor.name(), instr))
    }

    fn can_unfold(&mut self, place: usize, functor: Functor, scope: Scope) -> bool {
        (1..=functor.arity()).all(|number| self.is_plain_body(self.record[place].index() + number))
            && self.linker.assume_builtin(scope.module, functor)
    }

    /// not/1, ignore/1 or forall/2 as the control constructs that define it.
    fn unfold(&mut self, first: usize, functor: Functor, scope: Scope) -> Option<Vec<Goal>> {
        let mut condition = self.opaque_body(first, scope)?;
        if functor.arity() == 2 {
            condition.extend(self.if_then_else(first + 1, vec![fail()], Vec::new(), scope)?);
        }
        let then = if self.linker.name(functor.name()) == "ignore" { Vec::new() } else { vec![fail()] };
        self.choose_by(condition, then, Vec::new())
    }

    fn meta_call(&mut self, place: usize, scope: Scope) -> Option<Vec<Goal>> {
        self.widest = self.widest.max(1);
        Some(vec![simple(self.call(Functor::CALL, scope), vec![self.term(self.record[place])?], 0, place)])
    }

    /// Whether a meta-argument means the same compiled as called: no goal in it is a variable, or is not callable.
    fn is_plain_body(&self, place: usize) -> bool {
        let (mut waiting, mut budget) = (vec![self.record[place]], self.budget);
        while let Some(goal) = waiting.pop() {
            match (goal.functor_in(self.record), budget.checked_sub(1)) {
                (None | Some(Functor::QUALIFIED), _) | (_, None) => return false,
                (Some(functor), _) if super::is_control(functor) => waiting.extend(goal.args_in(self.record)),
                _ => {}
            }
            budget -= 1;
        }
        true
    }

    /// `open_bag, ( Goal, add_to_bag, fail ; close_bag )`, as in library/system/control.pl.
    fn findall(&mut self, place: usize, cost: u8, scope: Scope) -> Option<Vec<Goal>> {
        let first = self.record[place].index() + 1;
        let (template, results) = (self.term(self.record[first])?, self.term(self.record[first + 2])?);
        let open = simple(self.inline(Functor::OPEN_BAG)?, vec![results.clone()], cost, place);
        let add = simple(self.inline(Functor::ADD_TO_BAG)?, vec![template], 0, place);
        let close = simple(self.inline(Functor::CLOSE_BAG)?, vec![results, Term::Const(Cell::NIL)], 0, place);
        let search = [self.opaque_body(first + 1, scope)?, vec![add, fail()]].concat();
        Some(vec![open, fork(Guard::Choice, search, vec![close])])
    }

    fn disjunction(&mut self, either: usize, or: usize, scope: Scope) -> Option<Vec<Goal>> {
        let otherwise = self.body(or, scope)?;
        if self.parts(either, Functor::IF).or(self.parts(either, Functor::SOFT_IF)).is_some() {
            return self.conditional(either, otherwise, scope);
        }
        Some(vec![fork(Guard::Choice, self.body(either, scope)?, otherwise)])
    }

    /// `If -> Then` or `If *-> Then`, with the goals for when `If` fails.
    fn conditional(&mut self, place: usize, otherwise: Vec<Goal>, scope: Scope) -> Option<Vec<Goal>> {
        let condition = self.record[place].index() + 1;
        let then = self.body(condition + 1, scope)?;
        if self.parts(place, Functor::IF).is_some() {
            return self.if_then_else(condition, then, otherwise, scope);
        }
        let condition = self.opaque_body(condition, scope)?;
        self.committed_choice(condition, Action::SoftCut, then, otherwise)
    }

    fn if_then_else(&mut self, place: usize, then: Vec<Goal>, otherwise: Vec<Goal>, scope: Scope) -> Option<Vec<Goal>> {
        let condition = self.opaque_body(place, scope)?;
        self.choose_by(condition, then, otherwise)
    }

    fn choose_by(&mut self, condition: Vec<Goal>, then: Vec<Goal>, otherwise: Vec<Goal>) -> Option<Vec<Goal>> {
        let guard = match as_tests(&condition) {
            Some(tests) => Guard::Tests(tests),
            None if condition.iter().all(Goal::is_inlined) => Guard::Attempt(condition),
            None => return self.committed_choice(condition, Action::Cut, then, otherwise),
        };
        Some(vec![fork(guard, then, otherwise)])
    }

    fn committed_choice(
        &mut self,
        test: Vec<Goal>,
        cut: Action,
        then: Vec<Goal>,
        other: Vec<Goal>,
    ) -> Option<Vec<Goal>> {
        let level = self.new_level(matches!(cut, Action::SoftCut))?;
        let first = [test, vec![on_level(cut, level)], then].concat();
        Some(vec![on_level(Action::Level, level), fork(Guard::Choice, first, other)])
    }

    /// A body whose cuts reach no further than itself.
    fn opaque_body(&mut self, place: usize, scope: Scope) -> Option<Vec<Goal>> {
        let level = self.new_level(false)?;
        let mut goals = self.body(place, Scope { level, ..scope })?;
        if liveness::annotate(&mut goals, VarSet::default()).contains(level) {
            goals.insert(0, on_level(Action::Level, level));
        }
        Some(goals)
    }
}

fn simple(action: Action, args: Vec<Term>, cost: u8, place: usize) -> Goal {
    Goal::new(Step::Simple(Simple { action, args, cost, place: place as u32 }))
}

/// The failure that is part of a control construct, and so is no inference.
fn fail() -> Goal {
    simple(Action::Fail, Vec::new(), 0, 1)
}

fn on_level(action: Action, level: Var) -> Goal {
    simple(action, vec![Term::Var(level)], 0, 1)
}

fn fork(guard: Guard, first: Vec<Goal>, second: Vec<Goal>) -> Goal {
    Goal::new(Step::Fork(Box::new(Fork { guard, branches: [first, second], needed: Default::default() })))
}

/// The goals as a condition for jumps, if they are all tests.
fn as_tests(goals: &[Goal]) -> Option<Condition> {
    let parts = goals.iter().enumerate().map(|(position, goal)| match &goal.step {
        Step::Simple(test @ Simple { action: Action::Test(_), .. }) => Some(Condition::Test(test.clone())),
        Step::Simple(_) => None,
        Step::Fork(fork) => match (&fork.guard, &fork.branches[0][..], &fork.branches[1][..]) {
            (
                Guard::Tests(tests),
                [Goal { step: Step::Simple(Simple { action: Action::Fail, cost: 0, .. }), .. }],
                [],
            ) => Some(Condition::Not(Box::new(tests.clone()))),
            // A test after a disjunction would be run once for each of its solutions, and counted as often.
            (Guard::Choice, either, or) if position + 1 == goals.len() => {
                Some(Condition::Either(Box::new([as_tests(either)?, as_tests(or)?])))
            }
            _ => None,
        },
    });
    parts.collect::<Option<_>>().map(Condition::All)
}

/// The built-ins that have instructions of their own.
fn inlined(name: &str, arity: usize) -> Option<Action> {
    let test = match (name, arity) {
        ("=", 2) => return Some(Action::Unify),
        ("is", 2) => return Some(Action::Is),
        ("fail" | "false", 0) => return Some(Action::Fail),
        ("\\=", 2) => Test::Differ,
        ("==", 2) => Test::Identical(true),
        ("\\==", 2) => Test::Identical(false),
        ("@<", 2) => Test::Order(0b001),
        ("@=<", 2) => Test::Order(0b011),
        ("@>", 2) => Test::Order(0b100),
        ("@>=", 2) => Test::Order(0b110),
        ("<", 2) => Test::Compare(0b001),
        ("=<", 2) => Test::Compare(0b011),
        (">", 2) => Test::Compare(0b100),
        (">=", 2) => Test::Compare(0b110),
        ("=:=", 2) => Test::Compare(0b010),
        ("=\\=", 2) => Test::Compare(0b1101),
        (_, 1) => Test::Type(class::TESTS.iter().find(|test| test.0 == name)?.1),
        _ => return None,
    };
    Some(Action::Test(test))
}

/// The built-ins that do nothing but read and unify terms, and are mostly called for one solution.
fn runs_in_place(name: &str, functor: Functor) -> bool {
    [Functor::DETERMINISTIC, Functor::OPEN_BAG, Functor::ADD_TO_BAG, Functor::BY_SHAPE].contains(&functor)
        || matches!(
            (name, functor.arity()),
            ("ground" | "is_list" | "string", 1)
                | ("memberchk" | "msort" | "succ" | "nb_getval" | "b_getval", 2)
                | ("=.." | "copy_term" | "length" | "sort" | "keysort" | "term_variables", 2)
                | ("atom_length" | "atom_chars" | "atom_codes" | "char_code" | "number_codes", 2)
                | ("functor" | "arg" | "compare" | "atom_concat", 3)
        )
}
