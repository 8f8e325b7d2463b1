//! Errors, put in words.

pub mod words;

use super::session::Spot;
use super::{Diagnostic, sources};
use crate::builtins::builtins;
use crate::database::Clause;
use crate::machine::Machine;
use crate::term::{Atom, Cell, Functor, Record};

builtins! {
    "print_message(+Kind, +Message) is det", "Reports a message.", |m, [_, ball]| { let d = explain_raised(m, ball, None); super::report(m, d); Ok(()) };
    "$report_raised(+Ball)", "Reports a ball.", |m, [ball]| { let d = explain_raised(m, ball, None); super::report(m, d); Ok(()) };
}

pub fn explain_error(m: &mut Machine, ball: &Record) -> Diagnostic {
    let ball = ball.restore(&mut m.heap);
    explain_raised(m, ball, None)
}

pub fn explain_raised(m: &mut Machine, ball: Cell, spot: Option<&Spot>) -> Diagnostic {
    let text = crate::syntax::write(&m.heap, &m.operators, ball, &crate::syntax::WriteOptions::ANSWER);
    let mut error = Diagnostic::error(text.unwrap_or_default());
    if let Some(spot) = m.incident.location.as_ref().and_then(|it| spot_of(m, &it.clause)) {
        error = error.on(&spot, "");
    }
    spot.into_iter().fold(error, |error, spot| error.on(spot, ""))
}

pub fn explain_directive(m: &mut Machine, ball: Cell, spot: &Spot) -> Diagnostic {
    explain_raised(m, ball, Some(spot))
}

pub fn explain_refusal(m: &mut Machine, ball: Cell, spot: &Spot) -> Diagnostic {
    explain_raised(m, ball, Some(spot))
}

pub fn undefined_export(m: &mut Machine, _: Atom, functor: Functor, spot: &Spot) -> Diagnostic {
    Diagnostic::error(format!("{} is exported but not defined", words::indicator(m, functor))).on(spot, "")
}

pub fn refused_predicate(_: &Machine, _: Cell) -> Option<Functor> {
    None
}

pub fn unsupported(_: &Machine, _: Cell) -> Option<String> {
    None
}

pub fn spot_of(m: &Machine, clause: &Clause) -> Option<Spot> {
    let source = clause.source.as_ref()?;
    let (text, start) = (sources::file(m, source.file)?.text.clone(), source.offset as usize);
    let end = start + crate::syntax::clause_end(text.content.get(start..)?, true)?;
    Some(Spot { file: source.file, text, span: start..end, line: source.line as usize })
}
