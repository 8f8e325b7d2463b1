//! Control: the primitives under library/system/control.pl.

use std::time::Duration;

use crate::database::ModuleKind;
use crate::machine::{Alarm, Flow, Machine};
use crate::term::{Cell, Error, Number, Result, Stop};

builtins! {
    "fail is failure", "Fails.", |_, []| Ok(false);
    "false is failure", "The same as fail.", |_, []| Ok(false);
    "throw(+Ball) is erroneous", "Abandons the search up to the nearest catch/3 whose catcher unifies with Ball.", throw;
    "halt is erroneous", "Ends the program with status 0.", |m, []| halt(m, [Cell::int(0)]);
    "halt(+Status) is erroneous", "Ends the program with an exit status.", halt;
    "$exit(+Status)", "Ends the program at once.", exit;
    "abort is erroneous", "Abandons the query. catch/3 does not stop this.", |_, []| Err::<(), _>(Stop::Abort.into());
    "strip_module(:Term, -Module, -Plain) is det", "Splits Module:Plain. Module is the caller's if Term names none.", strip_module;
    "context_module(-Module) is det", "Module is the one that this goal is in.", |m, [module]| Ok(m.unify(module, m.context.into()));
    "garbage_collect is det", "Frees unused memory now.", collect;
    "garbage_collect_atoms is det", "The same as garbage_collect.", collect;
    "$rethrow(+Ball)", "Throws a caught ball again, leaving the place where it was raised as it is.", rethrow;
    "$call_directly(:Goal)", "Runs and counts a plain goal that the stepper has been given.", |_, [goal]| Ok(Flow::CallDirectly(goal));
    "$deterministic(+Level)", "No alternative has been left since Level.", |m, [level]| Ok(!m.has_alternatives_from(level.index()));
    "$push_cleanup(:Handler)", "Pushes a choice point that runs Handler when it is removed.", push_cleanup;
    "$time_alarm(+Seconds, -Mark)", "Sets an alarm.", time_alarm;
    "$inference_alarm(+Inferences, +Level)", "Sets an alarm for a goal that began at Level.", inference_alarm;
    "$next_alarm(-Mark)", "Mark is that of the next alarm.", |m, [mark]| Ok(m.unify(mark, Cell::count(m.alarm_count())));
    "$clear_alarms(+Mark)", "Removes an alarm, and those set since.", clear_alarms;
}

fn throw(_: &mut Machine, [ball]: [Cell; 1]) -> Result<()> {
    Err(if ball.is_var() { Error::instantiation() } else { Error::ball(ball) })
}

fn rethrow(m: &mut Machine, ball: [Cell; 1]) -> Result<()> {
    m.error_context.keep = true;
    throw(m, ball)
}

fn halt(m: &mut Machine, [status]: [Cell; 1]) -> Result<Flow> {
    m.heap.expect_int(status)?;
    // That module is loaded only if at_halt/1 has been called.
    let halting = m.heap.atoms.intern("$halting");
    if m.db.module_kind(halting) == ModuleKind::System {
        Ok(m.call_system("$halt", &[status]))
    } else {
        exit(m, [status])
    }
}

fn exit(m: &mut Machine, [status]: [Cell; 1]) -> Result<Flow> {
    Err(Stop::Halt(m.heap.expect_int(status)? as i32).into())
}

fn strip_module(m: &mut Machine, [term, module, plain]: [Cell; 3]) -> Result<bool> {
    let (name, rest) = m.heap.strip_module(m.context, term);
    Ok(m.unify(module, name.into()) && m.unify(plain, rest))
}

fn collect(m: &mut Machine, []: [Cell; 0]) -> Result<()> {
    m.collect_soon();
    Ok(())
}

fn push_cleanup(m: &mut Machine, [handler]: [Cell; 1]) -> Result<()> {
    m.push_cleanup(handler);
    Ok(())
}

fn time_alarm(m: &mut Machine, [seconds, mark]: [Cell; 2]) -> Result<bool> {
    let seconds = match m.heap.expect_number(seconds)? {
        Number::Int(whole) => whole as f64,
        Number::Float(seconds) => seconds,
        Number::Big(_) => f64::INFINITY,
    };
    let wait = Duration::try_from_secs_f64(seconds.max(0.0)).ok();
    let deadline = wait.and_then(|wait| m.host.clock.elapsed().checked_add(wait));
    let depth = m.push_alarm(deadline.map_or(Alarm::Rung, Alarm::At), m.level());
    Ok(m.unify(mark, Cell::count(depth)))
}

fn inference_alarm(m: &mut Machine, [inferences, level]: [Cell; 2]) -> Result<()> {
    let inferences = m.heap.expect_count(inferences).and(m.heap.expect_int(inferences))?;
    m.push_alarm(Alarm::After(m.inferences() + inferences as u64), level.index());
    Ok(())
}

fn clear_alarms(m: &mut Machine, [mark]: [Cell; 1]) -> Result<()> {
    m.truncate_alarms(m.heap.expect_count(mark)?);
    Ok(())
}
