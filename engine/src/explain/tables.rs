//! The primitives under library/system/table_steps.pl, which steps through tabled goals.
//!
//! The tracer and the profile see a table being filled as it really is. That work jumps between saved continuations,
//! and has no shape that a tree could show. So the other observers have the table filled out of sight, and then see its
//! clauses run once more, with every tabled goal in them answered from its own table.

use super::event::{Control, Event};
use super::frame::{Call, Scope};
use super::observed::{self, Notes};
use super::stepper;
use crate::builtins::builtins;
use crate::machine::{Flow, Machine};
use crate::tabling;
use crate::term::{Atom, Cell, Error, Result};

builtins! {
    "$table_manner(+Call, -Manner)", "Counts a tabled call, and says how its observer wants to see it.", manner;
    "$call_table(+Call)", "Gives the answers of a tabled call, and fills its table first if it is new.", call_table;
    "$note_answer(+Call)", "Notes which answer a table has just given, for its proof.", note_answer;
    "$take_answers(+Scope, -Answers)", "Answers has answer(Call, Table, Stamp) for each note.", take_answers;
    "$show_clauses(+Call, -Goal)", "This is the first call of its table whose clauses are to be seen.", show_clauses;
    "$reopen(+Call, +Table, +Stamp, -Goal, -Answer)", "Gives a table's call, to prove that answer again.", reopen;
    "$derived(+Call)", "Reports that a clause has found an answer for a table, and fails.", derived;
}

/// How an observer sees a tabled goal.
#[derive(Clone, Copy)]
pub enum Manner {
    /// With all the work of filling its table.
    Live,
    /// As its answers. Each that is part of a proof is derived again afterwards.
    Proved(Notes),
    /// As its answers, after its clauses if it has none.
    Failing,
    /// As its clauses, and then its answers.
    Searched,
}

fn manner_of(m: &Machine, call: &Call) -> Manner {
    if call.scope.is_silent { Manner::Live } else { observed::manner(m, call.scope.observer) }
}

fn manner(m: &mut Machine, [call, manner]: [Cell; 2]) -> Result<bool> {
    let call = Call::load(m, call)?;
    m.add_inferences(1);
    let name = m.heap.atom(match manner_of(m, &call) {
        Manner::Proved(_) if call.is_watched() => "proved",
        Manner::Failing if call.is_watched() => "failing",
        Manner::Searched if call.is_watched() && !call.scope.nested => "searched",
        _ => "answered",
    });
    Ok(m.unify(manner, name))
}

fn load_tabled(m: &Machine, cell: Cell) -> Result<(Call, crate::database::PredId)> {
    let call = Call::load(m, cell)?;
    Ok((call, call.tabled(m).ok_or_else(|| Error::wrong_type("tabled_call", cell))?))
}

fn call_table(m: &mut Machine, [call]: [Cell; 1]) -> Result<Flow> {
    let (mut call, pred) = load_tabled(m, call)?;
    tabling::call(m, pred, call.qualified, |m, goal| {
        // Continuations hold the records of their goals, so those must not lead far. A table must also not depend on
        // the depth limit of whoever calls it first.
        let scope = Scope { parent: None, caller: None, gauge: None, ..call.scope };
        if matches!(manner_of(m, &call), Manner::Live) {
            call.redirect(m, goal, scope);
        } else {
            let scope = Scope { is_silent: true, ..scope };
            let stored = scope.store(&mut m.heap);
            call = Call::new(call.module, goal, call.pred, scope, Cell::NIL);
            call.store(&mut m.heap, stored);
        }
        m.call_system("$step_clauses", &[goal, call.cell])
    })
}

fn note_answer(m: &mut Machine, [call]: [Cell; 1]) -> Result<()> {
    let call = Call::load(m, call)?;
    if let Manner::Proved(notes) = manner_of(m, &call) {
        let (table, stamp) = tabling::latest_answer(m);
        let note = m.heap.build("answer", &[call.cell, Cell::count(table), stamp]);
        let list = m.heap.cons(note, notes.get(m));
        notes.set(m, list);
    }
    Ok(())
}

fn take_answers(m: &mut Machine, [scope, answers]: [Cell; 2]) -> Result<bool> {
    let mut taken = Vec::new();
    if let Manner::Proved(notes) = observed::manner(m, Scope::load(&m.heap, scope)?.observer) {
        taken.extend(m.heap.elements(notes.get(m)));
        taken.reverse();
        notes.set(m, Cell::NIL);
    }
    let list = m.heap.list(&taken);
    Ok(m.unify(answers, list))
}

fn show_clauses(m: &mut Machine, [call, goal]: [Cell; 2]) -> Result<bool> {
    let (mut call, pred) = load_tabled(m, call)?;
    let Some(table) = tabling::status(m, pred, call.qualified)? else { return Ok(false) };
    if !observed::is_first_sight(m, call.scope.observer, table.number) {
        return Ok(false);
    }
    call.redirect(m, call.qualified, call.scope);
    Ok(m.unify(goal, call.qualified))
}

fn reopen(m: &mut Machine, [call, table, stamp, goal, answer]: [Cell; 5]) -> Result<bool> {
    let ((mut call, pred), stamp) = (load_tabled(m, call)?, m.heap.expect_count(stamp)?);
    let Some(pattern) = tabling::call_of(m, pred, m.heap.expect_count(table)?)? else { return Ok(false) };
    if !observed::begin_aside(m, call.scope.observer, stamp) {
        return Ok(false);
    }
    let found = call.qualified;
    call.redirect(m, pattern, call.scope);
    Ok(m.unify(goal, pattern) && m.unify(answer, found))
}

fn derived(m: &mut Machine, [call]: [Cell; 1]) -> Result<Flow> {
    let call = Call::load(m, call)?;
    let scope = call.inner_scope(m, call.entered);
    Ok(match stepper::announce(m, &scope, Event::Control(Control::Derived, scope, Atom::NIL.into()))? {
        Flow::Succeed => Flow::Fail,
        stop => stop,
    })
}
