//! Arithmetic as predicates. In a clause body the compiler does is/2 and the comparisons itself.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use crate::arithmetic::{Binary, Evaluator};
use crate::machine::Machine;
use crate::term::{Cell, Error, Heap, Number, Result, View};

builtins! {
    "is(?Number, +Expression) is semidet", "Number is the value of an arithmetic expression.", is;
    "=:=(+Left, +Right) is semidet",
        "The expressions have the same value.", |m, sides| Ok(order(m, sides)? == Some(Equal));
    "=\\=(+Left, +Right) is semidet",
        "The expressions have different values.", |m, sides| Ok(order(m, sides)? != Some(Equal));
    "<(+Left, +Right) is semidet",
        "The value of Left is less than that of Right.", |m, sides| Ok(order(m, sides)? == Some(Less));
    ">(+Left, +Right) is semidet",
        "The value of Left is greater than that of Right.", |m, sides| Ok(order(m, sides)? == Some(Greater));
    "=<(+Left, +Right) is semidet",
        "The value of Left is at most that of Right.", |m, sides| Ok(order(m, sides)?.is_some_and(Ordering::is_le));
    ">=(+Left, +Right) is semidet",
        "The value of Left is at least that of Right.", |m, sides| Ok(order(m, sides)?.is_some_and(Ordering::is_ge));
    "succ(?N, ?Next) is semidet", "Next is N + 1, and N is not negative. One of them must be known.", succ;
    "plus(?A, ?B, ?Sum) is semidet", "Sum is A + B, in integers. Two of them must be known.", plus;
    "divmod(+Dividend, +Divisor, -Quotient, -Remainder) is semidet", "The results of div and mod.", divmod;
    "set_random(+Option) is det",
        "seed(N) makes the random numbers repeatable, and seed(random) makes them unforeseeable.", set_random;
    "current_arithmetic_function(+Head) is semidet",
        "is/2 knows a function with the name and arity of Head.", is_function;
}

pub(super) fn unify_number(m: &mut Machine, cell: Cell, number: &Number) -> bool {
    let number = m.heap.put_number(number);
    m.unify(cell, number)
}

fn is(m: &mut Machine, [result, expression]: [Cell; 2]) -> Result<bool> {
    let value = m.evaluate(expression)?;
    Ok(unify_number(m, result, &value))
}

fn order(m: &mut Machine, [left, right]: [Cell; 2]) -> Result<Option<Ordering>> {
    let left = m.evaluate(left)?;
    Ok(left.compare_rounded(&m.evaluate(right)?))
}

fn integer(heap: &Heap, cell: Cell) -> Result<Number> {
    heap.number(cell)
        .filter(|number| !matches!(number, Number::Float(_)))
        .ok_or_else(|| Error::expected("integer", cell))
}

fn natural(heap: &Heap, cell: Cell) -> Result<Number> {
    match cell.as_int() {
        Some(value @ 0..) => Ok(Number::Int(value)),
        _ => heap.expect_size(cell).and_then(|_| integer(heap, cell)),
    }
}

fn unify_result(m: &mut Machine, result: Cell, function: Binary, x: Number, y: Number) -> Result<bool> {
    let value = m.evaluator.binary(&mut m.heap, function, x, y)?;
    Ok(unify_number(m, result, &value))
}

fn succ(m: &mut Machine, [n, next]: [Cell; 2]) -> Result<bool> {
    match (m.heap.optional(n, natural)?, m.heap.optional(next, natural)?) {
        (Some(n), _) => unify_result(m, next, Binary::Add, n, Number::Int(1)),
        (_, Some(Number::Int(0))) => Ok(false),
        (_, Some(next)) => unify_result(m, n, Binary::Subtract, next, Number::Int(1)),
        _ => Err(Error::instantiation()),
    }
}

fn plus(m: &mut Machine, [a, b, sum]: [Cell; 3]) -> Result<bool> {
    match (m.heap.optional(a, integer)?, m.heap.optional(b, integer)?, m.heap.optional(sum, integer)?) {
        (Some(a), Some(b), _) => unify_result(m, sum, Binary::Add, a, b),
        (Some(a), _, Some(sum)) => unify_result(m, b, Binary::Subtract, sum, a),
        (_, Some(b), Some(sum)) => unify_result(m, a, Binary::Subtract, sum, b),
        _ => Err(Error::instantiation()),
    }
}

fn divmod(m: &mut Machine, [dividend, divisor, quotient, remainder]: [Cell; 4]) -> Result<bool> {
    let (x, y) = (integer(&m.heap, dividend)?, integer(&m.heap, divisor)?);
    Ok(unify_result(m, quotient, Binary::FloorDivide, x.clone(), y.clone())?
        && unify_result(m, remainder, Binary::Mod, x, y)?)
}

fn set_random(m: &mut Machine, [option]: [Cell; 1]) -> Result<()> {
    let Some([seed]) = m.heap.unpack_named(option, "seed") else {
        let is_option = m.heap.args(option).len() == 1;
        return Err(if is_option { Error::domain } else { Error::expected }("random_option", option));
    };
    m.evaluator.random = match m.heap.view(seed) {
        View::Atom(name) if m.heap.name(name) == "random" => m.host.seeds.fork(),
        View::Int(seed) => fastrand::Rng::with_seed(seed as u64),
        View::BigInt | View::Float(_) => fastrand::Rng::with_seed(m.heap.blob_cells(seed)[1].bits()),
        _ => return Err(Error::expected("seed", seed)),
    };
    Ok(())
}

fn is_function(m: &mut Machine, [head]: [Cell; 1]) -> Result<bool> {
    let head = m.heap.strip_module(m.context, head).1;
    Ok(Evaluator::knows(&m.heap, m.heap.expect_callable(head)?))
}
