//! The counters of flag/3: numbers and atoms kept under a key, which backtracking leaves alone.

use rustc_hash::FxHashMap;

use super::recorded::expect_key;
use crate::machine::{Flow, Machine, State};
use crate::term::{Atom, AtomMarks, Cell, Error, Functor, Number, Result, Tag};

builtins! {
    "flag(+Key, -Old, +New) is semidet",
        "Old is the value under Key, at first 0. It is replaced by New, an expression or an atom.", flag;
    "get_flag(+Key, -Value) is semidet", "Value is the one that flag/3 keeps under Key.", get_flag;
    "set_flag(+Key, +Value) is det", "Sets the value that flag/3 keeps under Key to a number or an atom.", set_flag;
    "current_flag(?Key) is nondet", "flag/3 keeps a value under Key.", current_flag;
}

#[derive(Clone, Copy)]
enum Value {
    Int(i64),
    Float(f64),
    Atom(Atom),
}

/// A key is an atom, a small integer or the header of a compound term.
#[derive(Default)]
struct Counters(FxHashMap<Cell, Value>);

impl State for Counters {
    fn bytes(&self) -> usize {
        self.0.len() * 2 * size_of::<(Cell, Value)>()
    }

    fn mark_atoms(&self, marks: &mut AtomMarks) {
        for (&key, &value) in &self.0 {
            marks.mark_cells(&[key]);
            if let Value::Atom(atom) = value {
                marks.mark(atom);
            }
        }
    }
}

fn flag(m: &mut Machine, [key, old, new]: [Cell; 3]) -> Result<bool> {
    if !get_flag(m, [key, old])? {
        return Ok(false);
    }
    let mut new = m.heap.deref(new);
    if new.as_atom().is_none() {
        let number = m.evaluate(new)?;
        new = m.heap.put_number(&number);
    }
    set_flag(m, [key, new]).map(|()| true)
}

fn get_flag(m: &mut Machine, [key, value]: [Cell; 2]) -> Result<bool> {
    let key = expect_key(m, key)?;
    let current = match m.state::<Counters>().0.get(&key).copied().unwrap_or(Value::Int(0)) {
        Value::Int(number) => m.heap.int(number),
        Value::Float(number) => m.heap.float(number),
        Value::Atom(atom) => atom.into(),
    };
    Ok(m.unify(value, current))
}

fn set_flag(m: &mut Machine, [key, value]: [Cell; 2]) -> Result<()> {
    let key = expect_key(m, key)?;
    let value = match (value.as_atom(), m.heap.number(value)) {
        (Some(atom), _) => Value::Atom(atom),
        (_, Some(Number::Float(number))) => Value::Float(number),
        (_, Some(_)) => Value::Int(m.heap.expect_int(value)?),
        _ => return Err(Error::expected("flag_value", value)),
    };
    m.heap.afford(0)?;
    m.state::<Counters>().0.insert(key, value);
    Ok(())
}

fn current_flag(m: &mut Machine, [key]: [Cell; 1]) -> Result<Flow> {
    let mut keys: Vec<Cell> = m.state::<Counters>().0.keys().copied().collect();
    for key in keys.iter_mut().filter(|key| key.tag() == Tag::Header) {
        let functor = Functor::from_header(*key);
        m.heap.reserve(functor.arity())?;
        *key = m.heap.skeleton(functor);
    }
    keys.sort_by(|&a, &b| m.heap.compare(a, b));
    Ok(m.one_of(key, keys))
}
