//! Clauses that no call can reach, because an earlier one matches all that they match and is certain to cut.

use rustc_hash::FxHashSet;

use super::{Mistake, Rule, Warnings, clauses, is_closed};
use crate::builtins::comparison::subsumes_term;
use crate::database::PredId;
use crate::diagnostics::calls;
use crate::diagnostics::check::Caller;
use crate::machine::Machine;
use crate::source::Diagnostic;
use crate::source::words::{counted, indicator};
use crate::term::{Atom, Cell, HasHeap};

/// How many of the clauses after a cut are compared with its own, which keeps a long table from taking long.
const REACH: usize = 200;

/// Whether a rule comes to a cut before any goal that could fail.
fn always_cuts(m: &Machine, rule: &Rule) -> bool {
    let mut rest = rule.body;
    while let Some([goal, others]) = m.heap.unpack(rest, Atom::COMMA) {
        let name = calls::built_in_name(m, rule.module, goal).unwrap_or("");
        if name != "true" && !calls::OUTPUT.contains(&(name, m.heap.args(goal).len())) {
            return goal == Atom::CUT.into();
        }
        rest = others;
    }
    rest == Atom::CUT.into()
}

pub fn check(m: &mut Machine, warnings: &mut Warnings, pred: PredId) {
    if !is_closed(m, pred) {
        return;
    }
    let (all, mut reported) = (clauses(m, pred), FxHashSet::default());
    for (number, &clause) in all.iter().enumerate() {
        if m.db.clause(clause).is_none_or(|it| it.is_fact()) || reported.contains(&clause) {
            continue;
        }
        m.with_scratch(|m| {
            let rule = Rule::of(m, clause).filter(|rule| always_cuts(m, rule))?;
            let mut hidden = all[number + 1..].iter().copied().take(REACH).collect::<Vec<_>>();
            hidden.retain(|&later| {
                let is_covered = |m: &mut Machine| {
                    let head = Rule::of(m, later).map_or(Cell::NIL, |later| later.head);
                    subsumes_term(m, [rule.head, head]).unwrap_or(false)
                };
                m.with_scratch(is_covered) && reported.insert(later)
            });
            let later = warnings.source(m, Mistake::UnreachableClause, &Caller::Rule(*hidden.first()?))?;
            let cutter = warnings.goal(m, Mistake::UnreachableClause, &rule, Atom::CUT.into())?;
            let message = format!("this clause of {} is never tried", indicator(m, m.db[pred].functor));
            let mut warning = Diagnostic::warning(message)
                .at(&later.text, later.head(m), "")
                .at(&cutter.text, cutter.goal.1.clone(), "every call that it matches comes to this cut first")
                .help("put the special case before the general one, or put a test before the cut");
            if hidden.len() > 1 {
                warning =
                    warning.note(format!("the same cut hides at least {}", counted(hidden.len() - 1, "more clause")));
            }
            warnings.add(Mistake::UnreachableClause, &later, warning);
            Some(())
        });
    }
}
