//! Terms of a file that can be read, but are no clause that can be stored.

use super::calls;
use super::source_clause::SourceClause;
use crate::builtins::predicates::indicated;
use crate::compile::is_control;
use crate::machine::Machine;
use crate::source::words::{self, indicator};
use crate::source::{Diagnostic, SourceSpan};
use crate::syntax::Span;
use crate::term::{Atom, Cell, Functor};

/// The predicate that a ball says cannot be defined.
pub fn refused_predicate(m: &Machine, ball: Cell) -> Option<Functor> {
    let [_, _, culprit] = m.heap.unpack_named(m.heap.unpack::<2>(ball, Atom::ERROR)?[0], "permission_error")?;
    indicated(m, Atom::USER, culprit).ok().map(|(_, functor)| functor)
}

pub fn explain_refusal(m: &mut Machine, term: Cell, ball: Cell, place: &SourceSpan) -> Diagnostic {
    let rule = [":-", "-->"].into_iter().find_map(|neck| m.heap.unpack_named::<2>(term, neck));
    let (head, source) = (rule.map_or(term, |[head, _]| head), &place.text.content[place.span.clone()]);
    let neck = [":-", "-->"].into_iter().filter_map(|neck| source.find(neck)).min().filter(|_| rule.is_some());
    let head_span =
        place.span.start..place.span.start + source[..neck.unwrap_or(source.len().saturating_sub(1))].trim_end().len();
    let at_head = |message: String| Diagnostic::error(message).at(&place.text, head_span.clone(), "");
    let formal = m.heap.unpack(ball, Atom::ERROR).map_or(ball, |[formal, _]| formal);
    if let Some(gap) = spaced_neck(source).filter(|_| rule.is_none()) {
        let span = place.span.start + gap.start..place.span.start + gap.end;
        let error = Diagnostic::error("`:-` has a space in it").at(&place.text, span, "");
        return error.note("the clause is skipped").help("write `:-` between the head of a rule and its body");
    }
    let error = match (refused_predicate(m, ball), m.heap.unpack_named(formal, "type_error")) {
        (Some(Functor::AND), _) if rule.is_some() => at_head("a rule can have only one head".into())
            .help("write a rule for each; or, if a fact comes first, end it with a full stop and not a comma"),
        (Some(Functor::AND), _) => at_head("these terms are joined by a comma, but they are no rule".into())
            .help("end each fact with a full stop; or, for a rule, write `:-` after its head"),
        (Some(Functor::OR | Functor::BAR), _) => at_head("a clause cannot state alternatives with `;`".into())
            .help("end each fact with a full stop; `;` belongs only after the `:-` of a rule"),
        (Some(Functor::IF), _) => at_head("`->` does not make a rule".into())
            .help("write `Conclusion :- Conditions`, or `-->` for a grammar rule"),
        (Some(functor), _) => {
            let name = m.heap.name(functor.name());
            let error = at_head(format!("the built-in {} cannot be redefined", indicator(m, functor)));
            let help = match name.starts_with(char::is_alphabetic) && name != "is" {
                true if rule.is_none()
                    && matches!(name, "write" | "nl" | "halt" | "op" | "dynamic" | "initialization") =>
                {
                    "to run it as the file loads, write `:-` before it".into()
                }
                true => format!("give yours another name, such as `my_{name}`, here and where it is called"),
                false => {
                    "a clause states a relation, such as `age(tom, 7).`; to run a goal, write `:-` before it".into()
                }
            };
            return error.note("its clauses here are skipped, and calls go to the built-in").help(help);
        }
        _ if head.is_var() => at_head("a clause cannot start with a variable".into())
            .help("the name of a predicate starts with a lower-case letter"),
        _ if !head.is_callable() => at_head(format!("{} cannot be the head of a clause", words::term(m, head)))
            .help("a clause starts with a name, as in `parent(tom, bob)`"),
        (_, Some([_, culprit])) => {
            let mut goals = calls::goals(m, Atom::USER, culprit).into_iter().map(|(_, goal)| goal);
            let odd = goals.find(|goal| !goal.is_callable() && !goal.is_var()).unwrap_or(culprit);
            let written = SourceClause::read(m, &place.text, place.span.start).and_then(|clause| {
                let is_construct = |cell| m.heap.functor(cell).is_some_and(is_control);
                let (mut parts, mut inside) = (clause.parts(m, &clause.body).into_iter(), 0);
                let is_goal = |part: &(Cell, Span)| {
                    let is_goal = part.1.start >= inside && !is_construct(part.0);
                    inside = if is_goal { part.1.end } else { inside };
                    is_goal && m.heap.compare(part.0, odd).is_eq()
                };
                parts.find(is_goal)
            });
            Diagnostic::error(format!("{} is not a goal", words::term(m, odd)))
                .at(&place.text, written.map_or(place.span.clone(), |part| part.1), "")
                .help("the body of a rule is made of goals, and a result goes in an argument, as in `X = 1`")
        }
        _ => at_head(format!("{} cannot be the head of this rule", words::term(m, head))),
    };
    error.note("the clause is skipped")
}

/// Where a clause has `: -`.
fn spaced_neck(source: &str) -> Option<Span> {
    let colon = source.find(':')?;
    let rest = source[colon + 1..].trim_start().strip_prefix('-')?;
    Some(colon..source.len() - rest.len()).filter(|span| span.len() > 2)
}
