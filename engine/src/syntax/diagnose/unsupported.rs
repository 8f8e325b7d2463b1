//! Syntax that SWI-Prolog has and we lack.

use super::{Advice, Clause, advice};
use crate::syntax::error::SyntaxErrorKind;
use crate::syntax::token::{Kind, Token};

impl<'t> Clause<'t> {
    /// The token before the raw error and the one at it, if they are two terms with nothing between them.
    fn touching(&self) -> Option<(&Token<'t>, &Token<'t>)> {
        let pair = self.token(-1).zip(self.token(0)).filter(|_| self.kind == SyntaxErrorKind::OperatorExpected);
        pair.filter(|(before, here)| before.span.end == here.span.start)
    }

    /// `_{key: Value}`, `tag{}` and `Dict.key`.
    pub(super) fn dict(&self) -> Option<Advice> {
        let (before, here) = self.touching()?;
        let spelled = |distance| self.token(distance).map_or("", |token| self.spelling(token));
        let instead = "use a compound term such as `point(1, 2)`, a list of `Key-Value` pairs, or library(assoc)";
        match (&before.kind, &here.kind) {
            (Kind::Variable(_) | Kind::Name(_) | Kind::Quoted('\'', _), Kind::Punctuation('{'))
                if spelled(1) == "}" || spelled(2).starts_with(':') =>
            {
                let span = before.span.start..here.span.end;
                Some(advice("dicts are not supported", span, "this starts a dict").help(instead))
            }
            (Kind::Variable(_), Kind::Name(".")) => {
                let key = self.token(1).filter(|key| matches!(key.kind, Kind::Name(_) | Kind::Variable(_)))?;
                let span = before.span.start..key.span.end;
                let message = format!("`{}` looks into a dict, and dicts are not supported", self.excerpt(&span));
                let help = format!("if the dot ends the clause, put a space after it; otherwise {instead}");
                Some(advice(message, span, "").help(help))
            }
            _ => None,
        }
    }

    /// `1r3`.
    pub(super) fn rational(&self) -> Option<Advice> {
        let (before, here) = self.touching()?;
        let (Kind::Number(_), Kind::Name(name)) = (&before.kind, &here.kind) else { return None };
        name.strip_prefix('r').filter(|rest| rest.starts_with(|first: char| first.is_ascii_digit()))?;
        let advice =
            advice("rational numbers are not supported", before.span.start..here.span.end, "a rational number");
        Some(advice.help("divide with `/` for a float, or keep a fraction as two integers"))
    }
}
