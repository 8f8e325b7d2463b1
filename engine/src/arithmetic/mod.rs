//! Arithmetic: the functions that `is/2` knows, and the evaluation of expressions built at run time.
//!
//! Compiled arithmetic calls `unary` and `binary` whenever its own small-integer path does not apply, so both ways of
//! evaluating give the same results and errors. There are no rational numbers.

mod float;
mod functions;
mod in_place;
mod integer;

use std::f64::consts;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use functions::{Binary, Unary};
pub use integer::small as small_result;

use crate::host::{Clock, Host};
use crate::term::{Atom, Cell, Error, Functor, Heap, Number, Result, View};

/// How many functions an evaluation applies, beyond the size of the heap, before it looks for cycles and shared parts.
const FREE_STEPS: usize = 1 << 16;

/// How many entries the stacks keep room for between evaluations.
const KEPT_ROOM: usize = 1 << 10;

/// How deep an expression may be to be tried without the stacks.
const SMALL_DEPTH: u32 = 6;

/// After making big integers of so many bytes, an evaluation pauses to let the machine poll.
const BYTES_PER_PAUSE: usize = 1 << 16;

enum Task {
    Evaluate(Cell),
    /// Apply this term's function to the values on the stack, where the first argument is on top.
    Apply(Functor, Cell),
}

/// Evaluates expressions. Only while an evaluation is paused does it need any term that it holds.
pub struct Evaluator {
    /// Follow the standard where it differs from SWI-Prolog.
    pub iso: bool,
    pub random: fastrand::Rng,
    pub clock: Arc<dyn Clock>,
    tasks: Vec<Task>,
    values: Vec<Number>,
    expression: Cell,
    /// An expression with more nodes than the heap is cyclic or shares parts, and then each is evaluated once.
    free_steps: usize,
    known: FxHashMap<Cell, Number>,
    /// The bytes of the big integers that wait on the stack or in `known`.
    held: usize,
}

impl Evaluator {
    pub fn new(host: &mut Host) -> Evaluator {
        let (iso, tasks, values, expression, free_steps, known, held) = Default::default();
        let (random, clock) = (host.seeds.fork(), host.clock.clone());
        Evaluator { iso, random, clock, tasks, values, expression, free_steps, known, held }
    }

    /// The value of an expression, or `None` if the evaluation has paused, to be resumed. Arguments are evaluated from
    /// the right, which decides between two errors.
    #[inline]
    pub fn start(&mut self, heap: &mut Heap, expression: Cell) -> Result<Option<Number>> {
        if let Some(number) = heap.number(expression) {
            return Ok(Some(number));
        }
        if let Some(value) = small_value(heap, expression, SMALL_DEPTH) {
            return Ok(Some(Number::Int(value)));
        }
        self.clear();
        (self.expression, self.free_steps) = (expression, heap.top() + FREE_STEPS);
        self.tasks.push(Task::Evaluate(expression));
        self.resume(heap)
    }

    pub fn resume(&mut self, heap: &mut Heap) -> Result<Option<Number>> {
        let result = self.run(heap);
        if !matches!(result, Ok(None)) {
            self.clear();
        }
        result
    }

    fn clear(&mut self) {
        self.tasks.clear();
        self.values.clear();
        self.tasks.shrink_to(KEPT_ROOM);
        self.values.shrink_to(KEPT_ROOM);
        (self.known, self.held) = Default::default();
    }

    fn run(&mut self, heap: &mut Heap) -> Result<Option<Number>> {
        let mut made = 0;
        while let Some(task) = self.tasks.pop() {
            let value = match task {
                Task::Evaluate(cell) => match heap.view(cell) {
                    View::Int(value) => Number::Int(value),
                    View::Float(value) => Number::Float(value),
                    View::Compound(functor, args) if functor != Functor::CONS => {
                        let cell = heap.deref(cell);
                        if self.free_steps == 1 && heap.is_cyclic(self.expression) {
                            return Err(Error::wrong_type("expression", self.expression).because("cyclic term"));
                        }
                        self.free_steps = self.free_steps.saturating_sub(1);
                        if let Some(value) = self.known.get(&cell) {
                            value.clone()
                        } else {
                            self.tasks.push(Task::Apply(functor, cell));
                            self.tasks.extend(args.iter().map(|&arg| Task::Evaluate(arg)));
                            continue;
                        }
                    }
                    _ => self.leaf(heap, cell)?,
                },
                Task::Apply(functor, cell) => {
                    let first = self.values.len() - functor.arity();
                    self.held -= self.values[first..].iter().map(integer::bytes).sum::<usize>();
                    let value = self.apply(heap, functor)?;
                    if self.free_steps == 0 {
                        self.held += integer::bytes(&value);
                        self.known.insert(cell, value.clone());
                    }
                    value
                }
            };
            if self.tasks.is_empty() {
                return Ok(Some(value));
            }
            if let Number::Big(_) = value {
                (self.held, made) = (self.held + integer::bytes(&value), made + integer::bytes(&value));
                heap.afford(self.held)?;
            }
            self.values.push(value);
            if made > BYTES_PER_PAUSE {
                break;
            }
        }
        Ok(None)
    }

    fn leaf(&mut self, heap: &mut Heap, cell: Cell) -> Result<Number> {
        let code = |character: char| Number::Int(character as i64);
        match heap.view(cell) {
            View::Atom(Atom::NIL) if !self.iso => Err(Error::wrong_type("evaluable", Cell::NIL)),
            View::Atom(name) => self.apply(heap, Functor::new(name, 0)),
            View::String => {
                let text = heap.string_text(cell).unwrap_or_default();
                text.parse().map(code).map_err(|_| not_one_character(cell))
            }
            View::Compound(_, &[head, tail]) if heap.deref(tail) == Cell::NIL => match heap.view(head) {
                View::Int(value) if value >= 0 => Ok(Number::Int(value)),
                _ => heap.expect_char(head).map(code),
            },
            View::Compound(..) => Err(not_one_character(cell)),
            _ => heap.expect_number(cell),
        }
    }

    fn pop(&mut self) -> Number {
        self.values.pop().expect("every argument was evaluated")
    }

    #[inline]
    fn apply(&mut self, heap: &mut Heap, functor: Functor) -> Result<Number> {
        let name = functor.name();
        let value = match functor.arity() {
            0 => self.nullary(heap.name(name)).map(Ok),
            1 => Unary::named(name).map(|function| {
                let x = self.pop();
                self.unary(heap, function, x)
            }),
            2 => Binary::named(name).map(|function| {
                let (x, y) = (self.pop(), self.pop());
                self.binary(heap, function, x, y)
            }),
            3 if heap.name(name) == "powm" => Some(integer::power_modulo(heap, self.pop(), self.pop(), self.pop())),
            _ => None,
        };
        value.unwrap_or_else(|| Err(Error::wrong_type("evaluable", heap.indicator(functor))))
    }

    /// The value of a function of no arguments.
    fn nullary(&mut self, name: &str) -> Option<Number> {
        match name {
            "random_float" => Some(Number::Float(self.random.f64().max(f64::MIN_POSITIVE))),
            "cputime" => Some(Number::Float(self.clock.cpu_time().as_secs_f64())),
            "realtime" => Some(Number::Int(self.clock.unix_time().as_secs() as i64)),
            _ => Evaluator::constant(name),
        }
    }

    fn constant(name: &str) -> Option<Number> {
        Some(match name {
            "pi" => Number::Float(consts::PI),
            "e" => Number::Float(consts::E),
            "inf" | "infinite" => Number::Float(f64::INFINITY),
            "nan" => Number::Float(f64::NAN),
            "epsilon" => Number::Float(f64::EPSILON),
            "max_integer" => Number::Int(i64::MAX),
            "min_integer" => Number::Int(i64::MIN),
            "max_tagged_integer" => Number::Int(Cell::MAX_INT),
            "min_tagged_integer" => Number::Int(Cell::MIN_INT),
            _ => return None,
        })
    }

    /// Whether `is/2` knows a function of this name and arity.
    pub fn knows(heap: &Heap, functor: Functor) -> bool {
        match functor.arity() {
            0 => match heap.name(functor.name()) {
                "random_float" | "cputime" | "realtime" => true,
                name => Evaluator::constant(name).is_some(),
            },
            1 => Unary::named(functor.name()).is_some(),
            2 => Binary::named(functor.name()).is_some(),
            arity => (heap.name(functor.name()), arity) == ("powm", 3),
        }
    }
}

/// The value of a shallow expression whose operations all stay within 64-bit integers.
fn small_value(heap: &Heap, expression: Cell, depth: u32) -> Option<i64> {
    match heap.view(expression) {
        View::Int(value) => Some(value),
        View::Compound(functor, &[x, y]) if depth > 0 => {
            let function = Binary::named(functor.name())?;
            integer::small(function, small_value(heap, x, depth - 1)?, small_value(heap, y, depth - 1)?)
        }
        _ => None,
    }
}

fn not_one_character(text: Cell) -> Error {
    Error::wrong_type("[]", text).because("a list or string in arithmetic must hold one character")
}
