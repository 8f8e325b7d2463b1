//! Comparisons on integers at the speed of arithmetic. The compiler asks for this in place of a call:
//!
//! ```text
//! Z #= X // Y + 1     ( ( \+ integer(X) ; \+ integer(Y) ; Y =:= 0 ) -> post it ; Z is X // Y + 1 )
//! ```
//!
//! If Z may have a value already, that must be no expression. Both branches are inlined, so a clause needs no more of a frame or a choice point than it would with is/2.

use super::expression;
use crate::arithmetic::Binary;
use crate::compile::tree::{Action, Condition, Fork, Goal, Guard, Simple, Step, Term, Test};
use crate::compile::{Accept, Instr, Linker, class};
use crate::machine::Machine;
use crate::term::{Atom, Cell, Functor};

const LESS: Accept = 0b001;
const EQUAL: Accept = 0b010;
const GREATER: Accept = 0b100;

/// The goal that does the work of a call, if that is one of the library's comparisons. `record` is its clause.
pub fn unfold(m: &mut Machine, module: Atom, functor: Functor, call: &Simple, record: &[Cell]) -> Option<Goal> {
    let accept = match m.heap.name(functor.name()) {
        "#=" => EQUAL,
        "#\\=" => LESS | GREATER,
        "#<" => LESS,
        "#=<" => LESS | EQUAL,
        "#>" => GREATER,
        "#>=" => GREATER | EQUAL,
        _ => return None,
    };
    let [left, right] = &call.args[..] else { return None };
    if !m.assume_builtin(module, functor) {
        return None;
    }
    let goal = |action, args| Simple { action, args, cost: 0, place: call.place };
    let test = |test, args| Condition::Test(goal(Action::Test(test), args));
    let (result, inputs) = match (left, right) {
        (Term::Var(_), _) if accept == EQUAL => (Some(left), vec![right]),
        (_, Term::Var(_)) if accept == EQUAL => (Some(right), vec![left]),
        _ => (None, vec![left, right]),
    };
    let (mut variables, mut hazards) = (Vec::new(), Vec::new());
    for input in &inputs {
        input.for_each_var(&mut |var| variables.extend((!variables.contains(&var)).then_some(var)));
        check(input, &mut |accept, operand| {
            hazards.push(test(Test::Compare(accept), vec![operand.clone(), Term::Const(Cell::int(0))]))
        })?;
    }
    let unknown = variables.into_iter().map(|var| test(Test::Type(!class::INTEGER), vec![Term::Var(var)]));
    let side = usize::from(!matches!(left, Term::Var(_)));
    let unfit = result.filter(|_| !is_first_occurrence(record, call.place as usize, side));
    let unfit = unfit.map(|result| test(Test::Type(!(class::INTEGER | class::VAR)), vec![result.clone()]));
    // The quick branch is the second, so that each test jumps towards it and it ends with no jump of its own.
    let needs_posting =
        unknown.chain(unfit).chain(hazards).rev().reduce(|rest, first| Condition::Either(Box::new([first, rest])));

    let quick = match result {
        Some(result) => goal(Action::Is, vec![result.clone(), inputs[0].clone()]),
        None => goal(Action::Test(Test::Compare(accept)), call.args.clone()),
    };
    let counted = |goal| Goal::new(Step::Simple(Simple { cost: call.cost, ..goal }));
    let Some(needs_posting) = needs_posting else { return Some(counted(quick)) };
    let name = m.heap.atoms.pinned("$fd_post");
    let native = m.native(Functor::new(name, 1))?;
    let constraint = Term::Compound { functor, args: call.args.clone(), literal: None };
    let post = goal(Action::Inline(native, name, Instr::Inline), vec![constraint]);
    let branches = [post, quick].map(|branch| vec![counted(branch)]);
    Some(Goal::new(Step::Fork(Box::new(Fork {
        guard: Guard::Tests(needs_posting),
        branches,
        needed: Default::default(),
    }))))
}

/// Whether the variable that is an argument of the goal at some place in a clause is written nowhere before that goal.
fn is_first_occurrence(record: &[Cell], place: usize, argument: usize) -> bool {
    let (goal, mut waiting) = (record[place], vec![record[1], record[0]]);
    let variable = goal.args_in(record)[argument];
    // A clause whose parts are shared may take longer than this, and is not worth it.
    for _ in record {
        match waiting.pop() {
            Some(part) if part == variable => return false,
            Some(part) if part == goal => return record.iter().filter(|&&cell| cell == goal).count() == 1,
            part => waiting.extend(part.unwrap_or_default().args_in(record).iter().rev()),
        }
    }
    false
}

/// Checks that is/2 gives an expression of integers the value that a constraint would. For that to be so, each operand
/// that is given to `avoid` must not compare so with zero.
fn check(term: &Term, avoid: &mut impl FnMut(Accept, &Term)) -> Option<()> {
    let Term::Compound { functor, args, .. } = term else {
        return matches!(term, Term::Var(_)).then_some(()).or(constant(term).map(drop));
    };
    args.iter().try_for_each(|arg| check(arg, avoid))?;
    match (&args[..], functor.name()) {
        ([_], Atom::MINUS | Atom::ABS | Atom::BACKSLASH) => {}
        ([_, operand], name) if name != Atom::SLASH => match expression::binary(name)? {
            Binary::IntDivide | Binary::FloorDivide | Binary::Mod | Binary::Rem
                if constant(operand).is_none_or(|it| it == 0) =>
            {
                avoid(EQUAL, operand);
            }
            Binary::IntPower if constant(operand).is_none_or(|it| it < 0) => avoid(LESS, operand),
            _ => {}
        },
        _ => return None,
    }
    Some(())
}

fn constant(term: &Term) -> Option<i64> {
    if let Term::Const(cell) = term { cell.as_int() } else { None }
}
