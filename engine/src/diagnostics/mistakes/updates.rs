//! `assert` or `retract` on a predicate that is static.

use rustc_hash::FxHashSet;

use super::order::Step;
use super::{Mistake, Rule, Warnings};
use crate::builtins::predicates::{declared_items, indicated};
use crate::database::{Definition, PredId};
use crate::diagnostics::calls;
use crate::diagnostics::check::Caller;
use crate::diagnostics::source_clause::SourceClause;
use crate::machine::Machine;
use crate::source::{Diagnostic, SourceSpan, words};
use crate::term::{Atom, Cell, Functor, HasHeap};

/// The predicates that may be dynamic when the program runs, although they are static when it is only checked.
#[derive(Default)]
pub struct Updates {
    freed: FxHashSet<Functor>,
    frees_any: bool,
}

impl Updates {
    pub fn of(m: &mut Machine, program: &[PredId], directives: &[Rule]) -> Updates {
        let (mut updates, mut reached) = (Updates::default(), FxHashSet::default());
        for &pred in program {
            calls::each_goal(m, pred, |m, _, module, goal| updates.note_release(m, module, goal));
        }
        for directive in directives {
            let Caller::Directive(place) = &directive.origin else { continue };
            let (module, goal) = m.heap.strip_module(directive.module, directive.body);
            let is_deferred = m.heap.unpack_named::<1>(goal, "initialization").is_some()
                || m.heap
                    .unpack_named(goal, "initialization")
                    .is_some_and(|[_, when]| m.heap.expect_name(when).ok() != Some("now"));
            let mut waiting = Vec::new();
            // A change that comes before a predicate's first clause makes it dynamic.
            let mut note = |m: &mut Machine, waiting: &mut Vec<PredId>, module, goal| {
                updates.note_release(m, module, goal);
                if !is_deferred {
                    let target = static_target(m, module, goal).filter(|&pred| !is_defined_before(m, pred, place));
                    updates.freed.extend(target.map(|pred| m.db[pred].functor));
                    waiting.extend(calls::users_callee(m, module, goal).filter(|&callee| reached.insert(callee)));
                }
            };
            calls::goals(m, module, goal).into_iter().for_each(|(module, goal)| note(m, &mut waiting, module, goal));
            while let Some(pred) = waiting.pop() {
                calls::each_goal(m, pred, |m, _, module, goal| note(m, &mut waiting, module, goal));
            }
        }
        updates
    }

    /// Notes a goal that could make a static predicate dynamic, or take its clauses away.
    fn note_release(&mut self, m: &Machine, module: Atom, goal: Cell) {
        match (calls::built_in_name(m, module, goal), m.heap.args(goal)) {
            (Some("abolish" | "dynamic"), &[items]) => {
                for (module, item) in declared_items(m, module, items).unwrap_or(vec![(module, items)]) {
                    let named = indicated(m, module, item).ok().map(|(_, functor)| functor);
                    self.frees_any |= named.is_none();
                    self.freed.extend(named);
                }
            }
            (Some("abolish" | "dynamic" | "unload_file"), _) => self.frees_any = true,
            _ => {}
        }
    }

    pub fn check(&self, m: &mut Machine, warnings: &mut Warnings, rule: &Rule, step: &Step) -> Option<()> {
        let pred = static_target(m, step.module, step.goal)?;
        let functor = Some(m.db[pred].functor).filter(|it| !self.frees_any && !self.freed.contains(it))?;
        let source = warnings.goal(m, Mistake::StaticUpdate, rule, step.goal)?;
        let name = words::indicator(m, functor);
        let message = format!("{} will raise an error: {name} is static", source.quoted());
        let mut warning = Diagnostic::warning(message).at(&source.text, source.goal.1.clone(), "");
        let first = m.db.clauses(pred).next()?.1.clone();
        if let Some(first) =
            m.with_scratch(|m| SourceClause::of_clause(m, pred, &first).map(|it| (it.head(m), it.text)))
        {
            warning = warning.at(&first.1, first.0, "a file defines it, so it cannot be changed");
        }
        let help = format!("add `:- dynamic {}.` before its first clause", words::plain_indicator(m, functor));
        warnings.add(Mistake::StaticUpdate, &source, warning.help(help));
        Some(())
    }
}

/// The static predicate of the program that a goal would change. Those of `user` are not another module's to change.
fn static_target(m: &Machine, module: Atom, goal: Cell) -> Option<PredId> {
    let (module, head) = calls::changed_head(m, module, goal)?;
    let functor = m.heap.functor(head)?;
    let own = m.db.find(module, functor).filter(|&own| m.db[own].definition() != Definition::None);
    let pred = own.and(m.db.visible(module, functor))?;
    (m.is_users(pred) && m.db[pred].definition() == Definition::Static && m.db[pred].clauses().count() > 0)
        .then_some(pred)
}

fn is_defined_before(m: &Machine, pred: PredId, place: &SourceSpan) -> bool {
    SourceSpan::of_first(m, pred).is_some_and(|first| first.file == place.file && first.span.start < place.span.start)
}
