//! Compiled code for the control constructs that findall/3 and its like are given as terms.
//!
//! A goal's shape is its control constructs, the names of its goals and its arithmetic, with everything else left as
//! parameters. Each shape becomes one hidden predicate, so `(p(a, X), X > 1)` and `(p(Y, Z), Z > 9)` share their code.

use rustc_hash::FxHashMap;

use crate::compile::is_control;
use crate::database::{Clause, Definition, ModuleKind, Place};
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
const MAX_NODES: usize = 80;
const PARAMETER: Cell = Cell::NIL;

#[derive(Default)]
struct Shapes {
    /// The predicate of each shape, whose clause keeps the shape's atoms alive.
    names: FxHashMap<Vec<Cell>, Atom>,
    latest: Outline,
}

impl State for Shapes {}

#[derive(Default)]
struct Outline {
    /// The module, and then a functor or `PARAMETER` for each node, parents first.
    shape: Vec<Cell>,
    arguments: Vec<Cell>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Goal,
    Expression,
    Data,
}

fn by_shape(m: &mut Machine, [goal, call]: [Cell; 2]) -> Result<bool> {
    let (module, body) = m.heap.strip_module(m.context, goal);
    let suits = body.is_compound()
        && m.heap.functor(body).is_some_and(is_control)
        && m.db.module_kind(module) == ModuleKind::User
        && !m.is_stepping()
        // A shape is a system module's, and so is compiled without the check.
        && !m.occurs_check();
    let compiled = if suits { compiled_call(m, module, body)? } else { None };
    Ok(m.unify(call, compiled.unwrap_or(goal)))
}

fn compiled_call(m: &mut Machine, module: Atom, body: Cell) -> Result<Option<Cell>> {
    let Shapes { names, latest } = m.states.get();
    latest.shape.splice(.., [module.into()]);
    latest.arguments.clear();
    if latest.add(&m.heap, body, Role::Goal).is_none() {
        return Ok(None);
    }
    let name = match names.get(&latest.shape) {
        Some(&name) => name,
        None => {
            let shape = latest.shape.clone();
            let Some(name) = hidden_predicate(m, &shape, |heap, name| clause_of(heap, name, &shape))? else {
                return Ok(None);
            };
            name
        }
    };
    let call = goal_term(&mut m.heap, name, &m.states.get::<Shapes>().latest.arguments);
    Ok(m.hooks.compiled_goals.map(|module| m.heap.qualified(module, call)))
}

impl Outline {
    /// Adds a term, unless it is too large or would mean something else once compiled.
    fn add(&mut self, heap: &Heap, term: Cell, role: Role) -> Option<()> {
        let term = Some(heap.deref(term)).filter(|_| self.shape.len() < MAX_NODES)?;
        let is_kept = match role {
            Role::Goal => true,
            Role::Expression => term.tag() == Tag::Struct && !heap.args(term).is_empty(),
            Role::Data => false,
        };
        if !is_kept {
            self.shape.push(PARAMETER);
            self.arguments.push(term);
            return Some(());
        }
        let functor = heap.functor(term).filter(|functor| term.is_compound() == (functor.arity() > 0))?;
        let inner = match (heap.name(functor.name()), functor.arity()) {
            _ if role == Role::Expression => role,
            (":", 2) | ("trace", 0) => return None,
            ("is" | "<" | ">" | "=<" | ">=" | "=:=" | "=\\=", 2) => Role::Expression,
            _ if is_control(functor) => Role::Goal,
            _ => Role::Data,
        };
        self.shape.push(functor.header());
        heap.args(term).iter().try_for_each(|&arg| self.add(heap, arg, inner))
    }
}

/// The name of the predicate for a key, unless there are too many. A new one gets the head and the body from `clause`.
pub(super) fn hidden_predicate(
    m: &mut Machine,
    key: &[Cell],
    clause: impl FnOnce(&mut Heap, Atom) -> [Cell; 2],
) -> Result<Option<Atom>> {
    let names = &m.states.get::<Shapes>().names;
    if names.contains_key(key) || names.len() == MAX_SHAPES {
        return Ok(names.get(key).copied());
    }
    let name = m.heap.atoms.pinned(&format!("$shape{}", names.len()));
    let clause = clause(&mut m.heap, name);
    let term = m.copier.record(&mut m.heap, &clause, Attributes::Drop)?;
    let module = hidden_module(m);
    let pred = m.db.intern_predicate(module, m.heap.expect_callable(clause[0])?);
    m.db.define(pred, Definition::Static);
    m.db.add_clause(pred, Clause { term, source: None }, Place::Last);
    m.state::<Shapes>().names.insert(key.to_vec(), name);
    Ok(Some(name))
}

/// The system module for clauses that are made of the user's goals.
pub fn hidden_module(m: &mut Machine) -> Atom {
    m.hooks.compiled_goals.unwrap_or_else(|| {
        let module = *m.hooks.compiled_goals.insert(m.heap.atoms.pinned("$shapes"));
        m.db.set_module_kind(module, ModuleKind::System);
        module
    })
}

fn clause_of(heap: &mut Heap, name: Atom, shape: &[Cell]) -> [Cell; 2] {
    let (mut built, mut parameters) = (Vec::new(), Vec::new());
    for &node in shape[1..].iter().rev() {
        let term = if node == PARAMETER {
            parameters.push(heap.new_var());
            parameters[parameters.len() - 1]
        } else {
            let functor = Functor::from_header(node);
            let args: Vec<Cell> = built.drain(built.len() - functor.arity()..).rev().collect();
            goal_term(heap, functor.name(), &args)
        };
        built.push(term);
    }
    parameters.reverse();
    [goal_term(heap, name, &parameters), heap.compound(Atom::COLON, &[shape[0], built[0]])]
}

pub(super) fn goal_term(heap: &mut Heap, name: Atom, args: &[Cell]) -> Cell {
    if args.is_empty() { name.into() } else { heap.compound(name, args) }
}
