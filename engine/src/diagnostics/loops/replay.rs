//! Running the start of a goal again, to see the first calls of a recursion that did not end.
//!
//! This is a small interpreter of its own, since the machine may be in the middle of a query. It must do nothing that
//! can be noticed, and must go the way that the real run went. So it passes over output and `assert`, and gives up at any
//! goal whose outcome could be different now: input, a random number, a predicate that the program changes.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use super::trend::{MOST, Sample};
use crate::arithmetic::{Binary, Unary};
use crate::database::{Definition, ModuleKind, PredId, Row};
use crate::diagnostics::calls;
use crate::machine::{Flow, Machine};
use crate::source::library;
use crate::term::{Atom, Attributes, Cell, Functor, Number, Tag, View};

/// How much work is done in all. A goal costs `STEP`, and looking at a clause or copying a cell of one costs 1.
const FUEL: usize = 200_000;
const STEP: usize = 25;
/// The most calls that are sampled, the most functions in an expression, and the most cells in a number.
const MAX_SAMPLES: usize = 10 * MOST;
const MAX_SIZE: usize = 100;
/// The most subterms and characters that a built-in is given, or asked to make.
const MAX_DERIVED: usize = 1000;

/// The built-ins that look at their arguments and bind nothing.
const TESTS: &str = "var nonvar atom number integer float atomic compound is_list ground == \\== \\= @< @> @=< @>=";
/// Those whose results depend only on their arguments.
const DERIVERS: &str = "length sort msort keysort compare succ plus functor arg =.. copy_term atom_length atom_chars \
    atom_codes atom_number number_codes char_code atom_concat atomic_list_concat string_concat";
const FUNCTIONS: &str = "+ - * / // mod rem div abs min max";

/// A goal, and the place of the one that follows it among the tasks.
#[derive(Clone, Copy)]
struct Task {
    module: Atom,
    goal: Cell,
    /// How many choices a cut here leaves.
    level: usize,
    next: Option<usize>,
    /// The sample of the innermost call of the recursion that this goal is part of.
    caller: Option<usize>,
    /// The clause after which a retry goes on.
    after: Option<Row>,
}

/// What comes after a task.
enum Outcome {
    Run(Task),
    Succeed,
    Fail,
}

#[derive(Default)]
struct Replay {
    tasks: Vec<Task>,
    /// Each with the length of the trail.
    choices: Vec<(Task, usize)>,
    trail: Vec<Cell>,
    /// Each with the sample of its caller, and how many it has above it.
    samples: Vec<(Sample, Option<usize>, usize)>,
    spent: usize,
    /// The predicates that the program changes. None stands for one that it does not name.
    changed: FxHashSet<Option<Functor>>,
}

/// The calls of a predicate that are under way, outermost first, once a goal has run for a while.
pub fn calls(m: &mut Machine, pred: PredId, module: Atom, goal: Cell) -> Vec<Sample> {
    let mut replay = Replay::default();
    let mut note = |m: &Machine, module, goal| {
        replay.changed.extend(calls::changed_head(m, module, goal).map(|(_, head)| m.heap.functor(head)));
    };
    calls::goals(m, module, goal).into_iter().for_each(|(module, goal)| note(m, module, goal));
    if m.db.predicates().any(|(pred, it)| it.definition() == Definition::Dynamic && m.is_users(pred)) {
        calls::program(m)
            .into_iter()
            .for_each(|it| calls::each_goal(m, it, |m, _, module, goal| note(m, module, goal)));
    }
    let innermost = replay.run(m, pred, Task { module, goal, level: 0, next: None, caller: None, after: None });
    replay.undo(m, 0);
    let chain = std::iter::successors(innermost, |&at| replay.samples[at].1).map(|at| replay.samples[at].0.clone());
    chain.collect::<Vec<_>>().into_iter().rev().collect()
}

impl Replay {
    /// Gives the innermost sample when it stops, which it does inside the recursion if it can.
    fn run(&mut self, m: &mut Machine, pred: PredId, mut task: Task) -> Option<usize> {
        loop {
            self.spent += STEP;
            (task.module, task.goal) = m.heap.strip_module(task.module, task.goal);
            if task.after.is_none() && calls::users_callee(m, task.module, task.goal) == Some(pred) {
                let depth = task.caller.map_or(1, |caller| self.samples[caller].2 + 1);
                if depth <= MOST {
                    self.samples.push((Sample::of(m, task.goal), task.caller, depth));
                    task.caller = Some(self.samples.len() - 1);
                }
                if self.spent > FUEL / 2 || self.samples.len() == MAX_SAMPLES {
                    return task.caller;
                }
            }
            let Some(outcome) = self.step(m, task).filter(|_| self.spent < FUEL) else { return task.caller };
            task = match (outcome, task.next) {
                (Outcome::Run(task), _) => task,
                (Outcome::Succeed, Some(next)) => self.tasks[next],
                // A query that had an answer, and yet did not end, was asked for another.
                _ => {
                    let (task, length) = self.choices.pop()?;
                    self.undo(m, length);
                    task
                }
            };
        }
    }

    fn undo(&mut self, m: &mut Machine, length: usize) {
        self.trail.drain(length..).for_each(|variable| m.heap.cells[variable.index()] = variable);
    }

    fn unify(&mut self, m: &mut Machine, a: Cell, b: Cell) -> bool {
        let Some(bindings) = m.unifier(a, b) else { return false };
        for (variable, value) in bindings {
            m.heap.cells[variable.index()] = value;
            self.trail.push(variable);
        }
        true
    }

    /// The task that runs one goal and then another task.
    fn before(&mut self, goal: Cell, level: usize, then: Task) -> Task {
        self.tasks.push(then);
        Task { goal, level, next: Some(self.tasks.len() - 1), ..then }
    }

    /// Runs `( Condition -> Then ; Else )`.
    fn choose(&mut self, task: Task, [condition, then, otherwise]: [Cell; 3]) -> Outcome {
        let level = self.choices.len();
        self.choices.push((Task { goal: otherwise, ..task }, self.trail.len()));
        let commit = self.before(Atom::CUT.into(), level, Task { goal: then, ..task });
        Outcome::Run(self.before(condition, level + 1, commit))
    }

    /// Runs one goal, unless that cannot be done.
    fn step(&mut self, m: &mut Machine, task: Task) -> Option<Outcome> {
        let (functor, level) = (m.heap.functor(task.goal)?, self.choices.len());
        if let Some(pred) = calls::users_callee(m, task.module, task.goal) {
            return self.enter(m, pred, task);
        }
        let (name, fail) = (m.heap.atoms.shared_text(functor.name()), Cell::FALSE);
        let args: Vec<Cell> = m.heap.args(task.goal).iter().map(|&arg| m.heap.deref(arg)).collect();
        let holds = match (&*name, &args[..]) {
            (",", &[first, rest]) => {
                return Some(Outcome::Run(self.before(first, task.level, Task { goal: rest, ..task })));
            }
            (";", &[either, or]) => {
                if let Some([condition, then]) = m.heap.unpack(either, Atom::ARROW) {
                    return Some(self.choose(task, [condition, then, or]));
                }
                self.choices.push((Task { goal: or, ..task }, self.trail.len()));
                return Some(Outcome::Run(Task { goal: either, ..task }));
            }
            ("->", &[condition, then]) => return Some(self.choose(task, [condition, then, fail])),
            ("\\+" | "not", &[goal]) => return Some(self.choose(task, [goal, fail, Cell::TRUE])),
            ("once", &[goal]) => return Some(self.choose(task, [goal, Cell::TRUE, fail])),
            ("ignore", &[goal]) => return Some(self.choose(task, [goal, Cell::TRUE, Cell::TRUE])),
            ("memberchk", _) => {
                let goal = m.heap.build("member", &args);
                let goal = m.heap.qualified(Atom::SYSTEM, goal);
                return Some(self.choose(task, [goal, Cell::TRUE, fail]));
            }
            // The answers are not gathered, so the run ends at the variable if they ever do.
            ("findall" | "bagof" | "setof" | "aggregate_all", &[_, goal, _]) | ("forall", &[goal, Cell::TRUE]) => {
                let (search, unknown) = (m.heap.compound(Atom::COMMA, &[goal, fail]), m.heap.new_var());
                return Some(self.choose(task, [search, fail, unknown]));
            }
            ("forall", &[condition, action]) => {
                let negation = m.heap.compound(Atom::NOT_PROVABLE, &[action]);
                let search = m.heap.compound(Atom::COMMA, &[condition, negation]);
                return Some(self.choose(task, [search, fail, Cell::TRUE]));
            }
            ("time" | "initialization", &[goal]) | ("catch", &[goal, _, _]) => {
                return Some(Outcome::Run(Task { goal, level, ..task }));
            }
            ("call", [closure, extra @ ..]) | ("phrase", [closure, extra @ .., _, _]) if extra.len() < MAX_SIZE => {
                let (module, closure) = m.heap.strip_module(task.module, *closure);
                let goal = m.heap.with_arguments(closure, &args[1..]).ok()?;
                return Some(Outcome::Run(Task { module, goal, level, ..task }));
            }
            ("phrase", &[rule, list]) => {
                return Some(Outcome::Run(Task { goal: m.heap.build("phrase", &[rule, list, Cell::NIL]), ..task }));
            }
            ("!", []) => {
                self.choices.truncate(task.level);
                true
            }
            ("between", &[low, high, value]) => {
                let (low, value) = (low.as_int()?, m.heap.deref(value));
                let high =
                    high.as_int().or(m.heap.expect_name(high).is_ok_and(|it| it == "inf").then_some(i64::MAX))?;
                if !value.is_var() || low > high {
                    value.as_int().is_some_and(|value| (low..=high).contains(&value))
                } else {
                    let next = m.heap.put_number(&Number::Int(low + 1));
                    let rest = m.heap.build("between", &[next, args[1], value]);
                    self.choices.push((Task { goal: rest, ..task }, self.trail.len()));
                    self.unify(m, value, args[0])
                }
            }
            ("true" | "trace" | "notrace" | "debug" | "nodebug", []) | ("trace" | "spy", [_]) => true,
            ("assert" | "asserta" | "assertz" | "retractall" | "print", [_]) => true,
            ("fail" | "false", []) => false,
            ("=", &[a, b]) => self.unify(m, a, b),
            ("is", &[result, expression]) => {
                let value = evaluate(m, expression, &mut { MAX_SIZE })?;
                self.unify(m, result, value)
            }
            ("<" | ">" | "=<" | ">=" | "=:=" | "=\\=", &[a, b]) => {
                let [a, b] = [a, b].map(|side| evaluate(m, side, &mut { MAX_SIZE }).and_then(|it| m.heap.number(it)));
                match a?.compare(&b?)? {
                    Ordering::Less => matches!(&*name, "<" | "=<" | "=\\="),
                    Ordering::Equal => matches!(&*name, "=<" | ">=" | "=:="),
                    Ordering::Greater => matches!(&*name, ">" | ">=" | "=\\="),
                }
            }
            _ if calls::OUTPUT.contains(&(&*name, args.len())) => true,
            _ if TESTS.split(' ').any(|test| test == &*name) => {
                let test = library::builtins(m).find(|it| it.name == &*name && it.native.arity == args.len())?;
                matches!((test.native.run)(m, &args).ok()?, Flow::Succeed)
            }
            _ if DERIVERS.split_whitespace().any(|deriver| deriver == &*name) => self.derive(m, &name, task.goal)?,
            _ => {
                let pred = m.resolve(task.module, functor).ok()??;
                let is_library = m.db.module_kind(m.db[pred].module) == ModuleKind::Library;
                let goal = m.with_meta_arguments(pred, task.module, task.goal);
                return self.enter(m, is_library.then_some(pred)?, Task { goal, ..task });
            }
        };
        Some(if holds { Outcome::Succeed } else { Outcome::Fail })
    }

    /// Runs a built-in on small arguments, unless it has several answers. It gets a copy, whose bindings need no undoing.
    fn derive(&mut self, m: &mut Machine, name: &str, goal: Cell) -> Option<bool> {
        let (mut size, makes_room) = (0, matches!(name, "length" | "functor"));
        let is_large = m.heap.any_subterm(goal, |part| {
            size += 1 + match m.heap.view(part) {
                View::Atom(atom) => m.heap.name(atom).len(),
                View::Int(count) if makes_room && m.heap.args(goal).iter().any(|&it| m.heap.deref(it) == part) => {
                    count.clamp(0, MAX_DERIVED as i64) as usize
                }
                _ if part.tag() == Tag::Boxed => size_of_val(m.heap.blob_cells(part)),
                _ => 0,
            };
            size > MAX_DERIVED
        });
        self.spent += size;
        let arity = m.heap.args(goal).len();
        let builtin = library::builtins(m).find(|it| it.name == name && it.native.arity == arity && !is_large)?;
        let copy = m.copier.copy(&mut m.heap, goal, Attributes::Drop).ok()?;
        let args: Vec<Cell> = m.heap.args(copy).iter().map(|&arg| m.heap.deref(arg)).collect();
        match (builtin.native.run)(m, &args).ok()? {
            Flow::Succeed => Some(self.unify(m, goal, copy)),
            Flow::Fail => Some(false),
            _ => None,
        }
    }

    /// Runs the next clause of a predicate that could match.
    fn enter(&mut self, m: &mut Machine, pred: PredId, task: Task) -> Option<Outcome> {
        let it = &m.db[pred];
        let is_steady = match it.definition() {
            Definition::Static => true,
            Definition::Dynamic => {
                m.is_users(pred) && !self.changed.contains(&None) && !self.changed.contains(&Some(it.functor))
            }
            _ => false,
        };
        if !is_steady || it.tabled {
            return None;
        }
        let args: Vec<Cell> = m.heap.args(task.goal).iter().map(|&arg| m.heap.deref(arg)).collect();
        let mut later = it.clauses().iter_after(task.after).inspect(|_| self.spent += 1);
        let found = later.find(|(_, stored)| stored.may_match(&m.heap.cells, &args));
        drop(later);
        let Some((row, stored)) = found else { return Some(Outcome::Fail) };
        self.spent += stored.clause.term.cells().len();
        let (instance, module, level) = (stored.clause.instantiate(&mut m.heap), it.module, self.choices.len());
        self.choices.push((Task { after: Some(row), ..task }, self.trail.len()));
        let body = Task { module, goal: instance.body, level, after: None, ..task };
        Some(if self.unify(m, instance.head, task.goal) { Outcome::Run(body) } else { Outcome::Fail })
    }
}

/// The value of a small expression. The machine's evaluator may have been stopped in the middle of another.
fn evaluate(m: &mut Machine, expression: Cell, left: &mut usize) -> Option<Cell> {
    let Some(functor) = m.heap.functor(expression) else { return Some(m.heap.deref(expression)) };
    *left = left.checked_sub(1).filter(|_| FUNCTIONS.split(' ').any(|name| name == m.heap.name(functor.name())))?;
    let operands = m.heap.args(expression).to_vec().into_iter();
    let operands = operands.map(|it| evaluate(m, it, left).and_then(|value| m.heap.number(value)));
    let value = match &operands.collect::<Option<Vec<Number>>>()?[..] {
        [x] => m.evaluator.unary(&mut m.heap, Unary::named(functor.name())?, x.clone()),
        [x, y] => m.evaluator.binary(&mut m.heap, Binary::named(functor.name())?, x.clone(), y.clone()),
        _ => return None,
    };
    let value = m.heap.put_number(&value.ok()?);
    (value.is_simple() || m.heap.blob_cells(value).len() < MAX_SIZE).then_some(value)
}
