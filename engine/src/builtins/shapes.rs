//! Compiled code for the control constructs that findall/3 and its like are given as terms.
//!
//! A goal's shape is its control constructs, the names of its goals and its arithmetic, with everything else left as
//! parameters. Each shape becomes one hidden predicate, so `(p(a, X), X > 1)` and `(p(Y, Z), Z > 9)` share their code.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::compile::is_control;
use crate::database::{Clause, Definition, ModuleKind, Place, PredId};
use crate::machine::{Machine, State};
use crate::term::{Atom, Attributes, Cell, Functor, Heap, Result, Tag};

builtins! {
    "$by_shape(:Goal, -Call)", "Call does what Goal does, by compiled code if Goal is a control construct.", by_shape;
    "$spend(+Count)", "Counts the inferences of goals that a hidden predicate stands in for.",
        |m, [count]| m.heap.expect_count(count).map(|count| m.add_inferences(count.min(u8::MAX.into()) as i64));
}

/// A shape is never freed, since a call of it may be waiting anywhere on the heap. So there are only this many, of at
/// most this size, which bounds them all to a few megabytes. Any other goal is left for call/1 to take apart.
const MAX_SHAPES: usize = 1000;
pub(super) const MAX_NODES: usize = 80;
const PARAMETER: Cell = Cell::NIL;

#[derive(Default)]
struct Shapes {
    known: HashTable<Shape>,
    /// The room of the latest outline.
    spare: Option<Box<Outline>>,
}

impl State for Shapes {}

struct Shape {
    hash: u64,
    key: Box<[Cell]>,
    /// Its clause keeps the key's atoms alive.
    pred: PredId,
}

#[derive(Default)]
pub(super) struct Outline {
    /// The module, and then a functor, `PARAMETER` or the number of a variable for each node, parents first.
    pub shape: Vec<Cell>,
    pub arguments: Vec<Cell>,
    /// For a goal that is to be copied, the variables that are not. The others are part of its shape.
    pub shared: Option<Vec<Cell>>,
    pub variables: Vec<Cell>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Goal,
    Expression,
    Data,
    /// Inside data that has variables to be copied.
    Part,
}

fn by_shape(m: &mut Machine, [goal, call]: [Cell; 2]) -> Result<bool> {
    let (module, body) = m.heap.strip_module(m.context, goal);
    let suits = body.is_compound()
        && m.heap.functor(body).is_some_and(is_control)
        && m.db.module_kind(module) == ModuleKind::User
        && !m.is_stepping()
        // A shape is a system module's, and so is compiled without the check.
        && !m.occurs_check();
    let compiled =
        suits.then(|| with_outline(m, module, |m, outline| compiled_call(m, outline, module, body))).flatten();
    Ok(m.unify(call, compiled.unwrap_or(goal)))
}

/// Lends an outline that has nothing but its module.
#[inline(always)]
pub(super) fn with_outline<T>(m: &mut Machine, module: Atom, work: impl FnOnce(&mut Machine, &mut Outline) -> T) -> T {
    let mut outline = m.state::<Shapes>().spare.take().unwrap_or_default();
    [&mut outline.shape, &mut outline.arguments, &mut outline.variables].into_iter().for_each(Vec::clear);
    outline.shape.push(module.into());
    outline.shared = None;
    let result = work(m, &mut outline);
    m.state::<Shapes>().spare = Some(outline);
    result
}

fn compiled_call(m: &mut Machine, outline: &mut Outline, module: Atom, body: Cell) -> Option<Cell> {
    outline.add(&m.heap, body, Role::Goal)?;
    let pred = hidden_predicate(m, &outline.shape, |heap, name| {
        let (terms, parameters) = terms_of(heap, &outline.shape[1..]);
        [goal_term(heap, name, &parameters), heap.qualified(module, terms[0])]
    })?;
    let call = goal_term(&mut m.heap, m.db[pred].functor.name(), &outline.arguments);
    Some(m.heap.qualified(m.db[pred].module, call))
}

impl Outline {
    /// Adds a term, unless it is too large or would mean something else once compiled.
    #[inline(always)]
    pub fn add(&mut self, heap: &Heap, term: Cell, role: Role) -> Option<()> {
        let term = Some(heap.deref(term)).filter(|_| self.shape.len() < MAX_NODES)?;
        if role != Role::Goal && !self.has_parts(heap, term, role) {
            self.add_leaf(term);
            return Some(());
        }
        self.add_parts(heap, term, role)
    }

    fn add_parts(&mut self, heap: &Heap, term: Cell, role: Role) -> Option<()> {
        let (functor, args) = (term.functor_in(&heap.cells)?, term.args_in(&heap.cells));
        let inner = match role {
            _ if term.is_compound() && args.is_empty() => return None,
            Role::Expression | Role::Part => role,
            Role::Data => Role::Part,
            Role::Goal => match (heap.name(functor.name()), functor.arity()) {
                (":", 2) | ("trace", 0) => return None,
                ("is" | "<" | ">" | "=<" | ">=" | "=:=" | "=\\=", 2) => Role::Expression,
                _ if is_control(functor) => Role::Goal,
                _ => Role::Data,
            },
        };
        self.shape.push(functor.header());
        for &arg in args {
            self.add(heap, arg, inner)?;
        }
        Some(())
    }

    #[inline(always)]
    fn has_parts(&self, heap: &Heap, term: Cell, role: Role) -> bool {
        term.is_compound()
            && (role == Role::Part
                || role == Role::Expression && term.tag() == Tag::Struct && !heap.args(term).is_empty()
                || self.shared.is_some() && !heap.is_ground(term))
    }

    #[inline(always)]
    fn add_leaf(&mut self, term: Cell) {
        if term.is_var() && self.shared.as_ref().is_some_and(|shared| !shared.contains(&term)) {
            let known = self.variables.iter().position(|&it| it == term);
            self.shape.push(Cell::count(known.unwrap_or(self.variables.len())));
            if known.is_none() {
                self.variables.push(term);
            }
        } else {
            self.shape.push(PARAMETER);
            self.arguments.push(term);
        }
    }
}

/// The predicate for a key, unless there is no room for it. A new one gets the head and the body from `clause`.
#[inline(always)]
pub(super) fn hidden_predicate(
    m: &mut Machine,
    key: &[Cell],
    clause: impl FnOnce(&mut Heap, Atom) -> [Cell; 2],
) -> Option<PredId> {
    let hash = key.iter().fold(0u64, |hash, cell| hash.rotate_left(11).wrapping_add(cell.bits()));
    let (hash, known) = (FxBuildHasher.hash_one(hash), &m.states.get::<Shapes>().known);
    let found = known.find(hash, |shape| *shape.key == *key);
    if found.is_some() || known.len() == MAX_SHAPES {
        return found.map(|shape| shape.pred);
    }
    let name = m.heap.atoms.pinned(&format!("$shape{}", known.len()));
    let clause = clause(&mut m.heap, name);
    let term = m.copier.record(&mut m.heap, &clause, Attributes::Drop).ok()?;
    let module = hidden_module(m);
    let pred = m.db.intern_predicate(module, m.heap.functor(clause[0])?);
    m.db.define(pred, Definition::Static);
    m.db.add_clause(pred, Clause { term, source: None }, Place::Last);
    m.state::<Shapes>().known.insert_unique(hash, Shape { hash, key: key.into(), pred }, |shape| shape.hash);
    Some(pred)
}

/// The system module for clauses that are made of the user's goals.
pub fn hidden_module(m: &mut Machine) -> Atom {
    m.hooks.compiled_goals.unwrap_or_else(|| {
        let module = *m.hooks.compiled_goals.insert(m.heap.atoms.pinned("$shapes"));
        m.db.set_module_kind(module, ModuleKind::System);
        module
    })
}

/// The terms that some nodes are the outline of, and their parameters.
pub(super) fn terms_of(heap: &mut Heap, nodes: &[Cell]) -> (Vec<Cell>, Vec<Cell>) {
    let variables: Vec<Cell> = nodes.iter().map(|_| heap.new_var()).collect();
    let (mut built, mut parameters) = (Vec::new(), Vec::new());
    for &node in nodes.iter().rev() {
        let term = if node == PARAMETER {
            parameters.push(heap.new_var());
            parameters[parameters.len() - 1]
        } else if let Some(number) = node.as_int() {
            variables[number as usize]
        } else {
            let functor = Functor::from_header(node);
            let args: Vec<Cell> = built.drain(built.len() - functor.arity()..).rev().collect();
            goal_term(heap, functor.name(), &args)
        };
        built.push(term);
    }
    built.reverse();
    parameters.reverse();
    (built, parameters)
}

pub(super) fn goal_term(heap: &mut Heap, name: Atom, args: &[Cell]) -> Cell {
    if args.is_empty() { name.into() } else { heap.compound(name, args) }
}
