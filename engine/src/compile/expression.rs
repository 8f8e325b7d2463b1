//! Code for arithmetic and for tests.
//!
//! An expression becomes one instruction for each operator, over registers. Nothing is checked here: an operand that
//! is no number, such as `pi` or `foo(1)`, is built as a term, and the instruction's slow path evaluates it.
//! `Y is X * X + 1` is `multiply x2 = x0, x0` and then `add_int x1 = x2, 1`.

use super::assemble::Label;
use super::generate::Generator;
use super::registers::{padded, variables_of};
use super::tree::{Action, Condition, Simple, Term, Test, Var};
use super::{Accept, InPlace, Instr, Reg};
use crate::arithmetic::{Binary, Unary};
use crate::term::{Cell, Tag};

/// A register with an operand, and whether it is a temporary one.
type Operand = (Reg, bool);

impl Generator<'_> {
    /// The goal `result is expression`.
    pub fn is(&mut self, result: &Term, expression: &Term) -> Option<()> {
        if small_integer(expression).is_some() {
            return self.unify(result, expression);
        }
        self.initialise(variables_of([expression]))?;
        self.note_operands([result, expression]);
        let reg = self.compute(expression, |generator| {
            expression.for_each_var(&mut |var| generator.used(var));
            let wanted = match *result {
                Term::Var(var) if !generator.is_seen(var) => generator.wanted(var),
                _ => None,
            };
            generator.take(wanted)
        })?;
        self.get(result, reg, true)
    }

    /// Leaves the value of an expression in the register that `target` takes, once the operands are ready.
    fn compute(&mut self, term: &Term, target: impl FnOnce(&mut Self) -> Option<Reg>) -> Option<Reg> {
        let (name, args) = match term {
            Term::Compound { functor, args, .. } => (Some(functor.name()), &args[..]),
            _ => (None, &[][..]),
        };
        let (binary, unary) = (name.and_then(Binary::named), name.and_then(Unary::named));
        // A small integer goes in the instruction itself if it is, or can be made, the second operand.
        let commutes = matches!(binary, Some(Binary::Add | Binary::Multiply));
        let (immediate, other) = match args {
            [a, b] if commutes && small_integer(a).is_some() => (small_integer(a), Some(b)),
            [a, b] => (small_integer(b), Some(a)),
            _ => (None, None),
        };
        let operands = match (args, binary, unary) {
            (_, Some(_), _) if immediate.is_some() => [self.operand(other?)?; 2],
            ([a, b], Some(_), _) => [self.operand(a)?, self.operand(b)?],
            ([a], _, Some(_)) => [self.operand(a)?; 2],
            _ => [self.term_operand(term)?; 2],
        };
        // The result may take an operand's register. Subtracting a constant is adding its negation.
        self.release_operands(operands);
        let ([(a, _), (b, _)], to) = (operands, target(self)?);
        let negated = immediate.and_then(|value| Cell::checked_int(-value.as_int().filter(|&value| value != 0)?));
        self.emit_costed(|cost| match (args.len(), binary, unary, immediate, negated) {
            (2, Some(Binary::Add), _, Some(b), _) | (2, Some(Binary::Subtract), _, _, Some(b)) => {
                Instr::AddInt { cost, to, a, b }
            }
            (2, Some(Binary::Multiply), _, Some(b), _) => Instr::MultiplyInt { cost, to, a, b },
            (2, Some(op), _, Some(b), _) => Instr::BinaryInt { cost, op, to, a, b },
            (2, Some(Binary::Add), ..) => Instr::Add { cost, to, a, b },
            (2, Some(Binary::Subtract), ..) => Instr::Subtract { cost, to, a, b },
            (2, Some(Binary::Multiply), ..) => Instr::Multiply { cost, to, a, b },
            (2, Some(op), ..) => Instr::Binary { cost, op, to, a, b },
            (1, _, Some(op), ..) => Instr::Unary { cost, op, to, a },
            _ => Instr::Evaluate { cost, to, a },
        });
        Some(to)
    }

    fn operand(&mut self, term: &Term) -> Option<Operand> {
        match term {
            Term::Compound { .. } => Some((self.compute(term, |generator| generator.take(None))?, true)),
            _ => self.term_operand(term),
        }
    }

    /// Builds a term without giving up the registers of its variables, which an error may have to show.
    fn term_operand(&mut self, term: &Term) -> Option<Operand> {
        term.for_each_var(&mut |var| self.occurrences[var.0] += 1);
        let reg = self.put(term, None)?;
        if let Term::Var(var) = *term {
            self.used(var);
        }
        Some((reg, !matches!(term, Term::Var(_))))
    }

    fn release_operands(&mut self, operands: impl IntoIterator<Item = Operand>) {
        operands.into_iter().filter(|&(_, temporary)| temporary).for_each(|(reg, _)| self.free(reg));
    }

    /// Runs a built-in where it stands.
    pub fn inline(&mut self, args: &[Term], mut call: InPlace, instr: fn(InPlace) -> Instr) -> Option<()> {
        let output = |generator: &Self, arg: &Term| match *arg {
            Term::Var(var) if !generator.is_seen(var) && generator.occurrences[var.0] == 1 => Some(var),
            _ => None,
        };
        let outputs: Vec<Option<Var>> = args.iter().map(|arg| output(self, arg)).collect();
        self.initialise(variables_of(args.iter().zip(&outputs).filter(|it| it.1.is_none()).map(|it| it.0)))?;
        let mut operands = Vec::new();
        for (position, (arg, output)) in args.iter().zip(outputs).enumerate() {
            operands.push(match output {
                Some(var) => (self.take_for(var)?, false),
                None => self.term_operand(arg)?,
            });
            call.fresh |= u8::from(output.is_some()) << position;
        }
        self.note_operands(args);
        let args = padded(operands.iter().map(|&(reg, _)| reg));
        self.emit_costed(|cost| instr(InPlace { cost, args, ..call }));
        self.release_operands(operands);
        Some(())
    }

    /// Goes to `otherwise` unless a condition holds. Its variables are all in registers, and stay there.
    pub fn condition(&mut self, condition: &Condition, otherwise: Label) -> Option<()> {
        match condition {
            Condition::Test(goal) => {
                self.begin(&goal.args, self.needed);
                self.cost += goal.cost;
                self.test(goal, otherwise)?;
                self.end_site(goal.place);
            }
            Condition::All(parts) => parts.iter().try_for_each(|part| self.condition(part, otherwise))?,
            Condition::Not(part) => {
                let holds = self.code.label();
                self.condition(part, holds)?;
                self.code.emit(Instr::Jump { to: otherwise });
                self.code.place(holds);
            }
            Condition::Either(parts) => {
                let (second, holds) = (self.code.label(), self.code.label());
                self.condition(&parts[0], second)?;
                self.code.emit(Instr::Jump { to: holds });
                self.code.place(second);
                self.condition(&parts[1], otherwise)?;
                self.code.place(holds);
            }
        }
        Some(())
    }

    pub fn test(&mut self, goal: &Simple, otherwise: Label) -> Option<()> {
        let Action::Test(test) = goal.action else { return None };
        self.initialise(variables_of(&goal.args))?;
        match (test, &goal.args[..]) {
            (Test::Compare(accept), [a, b]) => {
                self.note_operands([a, b]);
                self.compare(accept, a, b, otherwise)
            }
            (Test::Identical(equal), [term, Term::Const(value)] | [Term::Const(value), term]) => {
                let value = *value;
                self.on_terms([term], |cost, [reg]| Instr::IsConst { cost, reg, equal, otherwise, value })
            }
            (Test::Identical(equal), [a, b]) => {
                self.on_terms([a, b], |cost, [a, b]| Instr::Identical { cost, a, b, equal, otherwise })
            }
            (Test::Order(accept), [a, b]) => {
                self.on_terms([a, b], |cost, [a, b]| Instr::Order { cost, a, b, accept, otherwise })
            }
            (Test::Differ, [a, b]) => {
                let verdict = self.take(None)?;
                self.on_terms([a, b], |cost, [a, b]| Instr::Differ { cost, a, b, verdict, otherwise })?;
                self.end_site(goal.place);
                self.code.emit(Instr::IsConst { cost: 0, reg: verdict, equal: true, otherwise, value: Cell::TRUE });
                self.free(verdict);
                Some(())
            }
            (Test::Type(classes), [a]) => {
                self.on_terms([a], |cost, [reg]| Instr::IsType { cost, reg, classes, otherwise })
            }
            _ => None,
        }
    }

    fn on_terms<const N: usize>(&mut self, terms: [&Term; N], make: impl FnOnce(u8, [Reg; N]) -> Instr) -> Option<()> {
        let operands = terms.iter().map(|term| self.term_operand(term)).collect::<Option<Vec<_>>>()?;
        self.emit_costed(|cost| make(cost, std::array::from_fn(|position| operands[position].0)));
        self.release_operands(operands);
        Some(())
    }

    fn compare(&mut self, accept: Accept, left: &Term, right: &Term, otherwise: Label) -> Option<()> {
        if small_integer(left).is_some() && small_integer(right).is_none() {
            // `0 < X` is `X > 0`: the bits for less and for greater change places.
            let mirrored = accept & 0b1010 | (accept & 1) << 2 | accept >> 2 & 1;
            return self.compare(mirrored, right, left, otherwise);
        }
        let a = self.operand(left)?;
        if let Some(b) = small_integer(right) {
            self.emit_costed(|cost| Instr::CompareInt { cost, a: a.0, accept, otherwise, b });
        } else {
            let b = self.operand(right)?;
            self.emit_costed(|cost| Instr::Compare { cost, a: a.0, b: b.0, accept, otherwise });
            self.release_operands([b]);
        }
        self.release_operands([a]);
        Some(())
    }
}

fn small_integer(term: &Term) -> Option<Cell> {
    match *term {
        Term::Const(cell) if cell.tag() == Tag::Int => Some(cell),
        _ => None,
    }
}
