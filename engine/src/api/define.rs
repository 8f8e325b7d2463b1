//! Predicates that the host writes in Rust.
//!
//! Each is one clause, `Head :- '$host'(Number, Head)`, in a module of built-ins that `user` imports it from. So a call
//! is one inference, whatever its arity.

use super::printing::CellNames;
use super::transfer::{Export, Import};
use super::{Engine, Error, Inputs, Outputs, Result, Term};
use crate::builtins::builtins;
use crate::builtins::predicates::is_protected;
use crate::database::{Clause, Definition, ModuleKind, Place};
use crate::machine::{Flow, Machine, Solution, State};
use crate::term::{self, Atom, Attributes, Cell, Functor};

builtins! {
    "$host(+Number, +Goal)", "Runs a predicate that the host has defined.", call;
}

/// The last arguments of each solution, or `None` for one that is to be passed over.
type Solutions = Box<dyn Iterator<Item = Option<Vec<Term>>> + Send>;
/// Starts a call, from its first arguments.
type Solver = Box<dyn FnMut(&[Term]) -> Result<Solutions> + Send>;

struct Predicate {
    functor: Functor,
    inputs: usize,
    solve: Solver,
}

#[derive(Default)]
struct Host(Vec<Predicate>);

impl State for Host {}

/// # Predicates written in Rust
impl Engine {
    /// Defines a predicate by a closure. Its first arguments are the closure's [`Inputs`], and its last are unified
    /// with the closure's [`Outputs`]. An input of the wrong type raises the standard error.
    ///
    /// A call is one inference. As with a library predicate, a program's own definition replaces this one.
    ///
    /// ```
    /// use hornlet_engine::{Engine, Error};
    ///
    /// let mut engine = Engine::new();
    /// engine.define("hypotenuse", |(a, b): (f64, f64)| Ok(a.hypot(b)))?;
    /// engine.define("is_upper", |text: String| Ok(text == text.to_uppercase()))?;
    /// engine.define("divide", |(a, b): (u32, u32)| match b {
    ///     0 => Err(Error::throw("no_way")),
    ///     _ => Ok((a / b, a % b)),
    /// })?;
    /// assert!(engine.run("hypotenuse(3, 4, 5.0), \\+ is_upper(abc), divide(7, 2, 3, 1)")?);
    /// assert!(engine.run("catch(divide(7, 0, _, _), no_way, true)")?);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn define<I: Inputs, O: Outputs>(
        &mut self,
        name: &str,
        mut function: impl FnMut(I) -> Result<O> + Send + 'static,
    ) -> Result<()> {
        self.install(name, I::ARITY, O::ARITY, move |args| {
            Ok(Box::new(std::iter::once(function(I::from_args(args)?)?.into_args())))
        })
    }

    /// Defines a predicate that has a solution for each item of an iterator, and is otherwise like [`Engine::define`].
    ///
    /// Items are taken one at a time, on backtracking, so there may be no end to them. No choice point is left once
    /// the iterator's `size_hint` says that it is empty. It is dropped when the call is cut or the query is closed.
    ///
    /// ```
    /// let mut engine = hornlet_engine::Engine::new();
    /// engine.define_iter("multiple", |n: u64| Ok((1..).map(move |times| n * times)))?;
    /// assert!(engine.run("multiple(7, M), M mod 5 =:= 0, !, M == 35")?);
    /// # Ok::<(), hornlet_engine::Error>(())
    /// ```
    pub fn define_iter<I: Inputs, S: IntoIterator<Item: Outputs + 'static, IntoIter: Send + 'static>>(
        &mut self,
        name: &str,
        mut function: impl FnMut(I) -> Result<S> + Send + 'static,
    ) -> Result<()> {
        self.install(name, I::ARITY, <S::Item>::ARITY, move |args| {
            Ok(Box::new(function(I::from_args(args)?)?.into_iter().map(Outputs::into_args)))
        })
    }

    fn install(
        &mut self,
        name: &str,
        inputs: usize,
        outputs: usize,
        solve: impl FnMut(&[Term]) -> Result<Solutions> + Send + 'static,
    ) -> Result<()> {
        let arity = inputs + outputs;
        if is_protected(name, arity) {
            return Err(Error::Usage(format!("{name}/{arity} is a built-in that cannot be redefined")));
        }
        self.begin();
        self.guard(|m| {
            let functor = Functor::new(m.heap.atoms.pinned(name), arity);
            let predicate = Predicate { functor, inputs, solve: Box::new(solve) };
            register(m, predicate).map_err(|error| super::engine::uncaught(m, &error))
        })
    }
}

fn register(m: &mut Machine, predicate: Predicate) -> term::Result<()> {
    let (module, functor) = (m.heap.atoms.pinned("$host"), predicate.functor);
    m.db.set_module_kind(module, ModuleKind::System);
    let (own, imported) = (m.db.intern_predicate(module, functor), m.db.intern_predicate(Atom::USER, functor));
    let predicates = &mut m.states.get::<Host>().0;
    if let Some(earlier) = predicates.iter_mut().find(|earlier| earlier.functor == functor) {
        *earlier = predicate;
    } else {
        let head = if functor.arity() == 0 { functor.name().into() } else { m.heap.skeleton(functor) };
        let body = m.heap.build("$host", &[Cell::count(predicates.len()), head]);
        let term = m.copier.record(&mut m.heap, &[head, body], Attributes::Drop)?;
        predicates.push(predicate);
        m.db.define(own, Definition::Static);
        m.db.add_clause(own, Clause { term, source: None }, Place::Last);
    }
    let replaced: Vec<_> = m.db.clauses(imported).map(|(clause, _)| clause).collect();
    replaced.into_iter().for_each(|clause| _ = m.db.erase(clause));
    m.db.define(imported, Definition::Imported(own));
    Ok(())
}

fn call(m: &mut Machine, [number, goal]: [Cell; 2]) -> term::Result<Flow> {
    let (number, functor) = (m.heap.expect_count(number)?, m.heap.expect_callable(goal)?);
    let predicate = m.states.get::<Host>().0.get_mut(number).filter(|predicate| predicate.functor == functor);
    let Some(Predicate { inputs, solve, .. }) = predicate else { return Ok(Flow::Fail) };
    m.heap.expect_acyclic(goal)?;
    let names: CellNames = variables(&m.heap, goal).map(|(name, cell)| (cell, name)).collect();
    let (mut export, inputs) = (Export::new(&m.heap, &names), *inputs);
    let args = m.heap.args(goal)[..inputs].iter().map(|&arg| export.term(arg)).collect::<term::Result<Vec<_>>>()?;
    let mut solutions = solve(&args).map_err(|error| raise(m, goal, error))?;
    Ok(Flow::generate(move |m, args| {
        let Some(outputs) = solutions.next() else { return Ok(Solution { matched: false, more: false }) };
        let matched = match outputs {
            Some(outputs) => unify(m, args[1], inputs, &outputs)?,
            None => false,
        };
        Ok(Solution { matched, more: solutions.size_hint().1 != Some(0) })
    }))
}

/// The variables of a goal, named by their order, which a collection does not change.
fn variables(heap: &term::Heap, goal: Cell) -> impl Iterator<Item = (String, Cell)> {
    (1..).map(|number| format!("_G{number}")).zip(heap.variables(goal))
}

fn importer(heap: &term::Heap, goal: Cell) -> Import {
    Import { variables: variables(heap, goal).map(|(name, cell)| (name.into(), cell)).collect() }
}

fn unify(m: &mut Machine, goal: Cell, inputs: usize, outputs: &[Term]) -> term::Result<bool> {
    let may_have_variables = outputs.iter().any(|it| matches!(it, Term::Variable(_) | Term::Compound(_)));
    let mut import = if may_have_variables { importer(&m.heap, goal) } else { Import::default() };
    for (position, output) in (inputs..).zip(outputs) {
        let value = import.term(&mut m.heap, output)?;
        if !m.unify(m.heap.args(goal)[position], value) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// What a program sees of a closure's error.
fn raise(m: &mut Machine, goal: Cell, error: Error) -> term::Error {
    if let Some(stop) = error.as_stop() {
        return stop.into();
    }
    let standard = |formal: Term| {
        let name = m.heap.functor(goal).map_or("", |functor| m.heap.name(functor.name()));
        let indicator = Term::compound("/", [Term::atom(name), m.heap.args(goal).len().into()]);
        Term::compound("error", [formal, Term::compound("context", [indicator, Term::variable("_")])])
    };
    let ball = match error {
        Error::Exception { ball, .. } => ball,
        Error::Conversion { found: Term::Variable(_), .. } => standard(Term::atom("instantiation_error")),
        Error::Conversion { expected, found } => standard(Term::compound("type_error", [expected.into(), found])),
        other => standard(Term::compound("system_error", [other.to_string()])),
    };
    importer(&m.heap, goal).term(&mut m.heap, &ball).map_or_else(|error| error, term::Error::ball)
}
