//! serialized/2, pair by pair, and cumulative/2, by its time table.
//!
//! A task that must start by 3 and cannot end before 5 is sure to run from 3 to 5. The profile adds up the usage of
//! those compulsory parts, and each task is pushed off the stretches where it would not fit on top of the others.

use crate::clpfd::bound::{Bound, Interval, ZERO};
use crate::clpfd::store::{Propagator, Status, Step, Store};
use crate::term::Cell;

/// Once one order of two tasks is impossible, the other is imposed.
pub fn apart(s: &mut Store, p: Propagator) -> Step<Status> {
    let [x, x_length, y, y_length] = s.args(p);
    let [x_length, y_length] = [x_length, y_length].map(|length| s.value(length).unwrap_or(ZERO));
    let (a, b) = (s.bounds_of(x)?, s.bounds_of(y)?);
    for ((first, own, length), (second, other, other_length)) in
        [((x, &a, &x_length), (y, &b, &y_length)), ((y, &b, &y_length), (x, &a, &x_length))]
    {
        if &own.max + length <= other.min {
            return Ok(Status::Entailed);
        }
        if &other.min + other_length > own.max {
            s.restrict(first, &Interval::at_most(&other.max - length))?;
            return s.restrict(second, &Interval::at_least(&own.min + length)).map(|()| Status::Waiting);
        }
    }
    Ok(Status::Stable)
}

struct Task {
    terms: [Cell; 3],
    start: Interval,
    end: Interval,
    usage: Bound,
}

/// A stretch of time, without its end, in which so much of the resource is left.
struct Stretch {
    from: Bound,
    to: Bound,
    spare: Bound,
}

pub fn cumulative(s: &mut Store, p: Propagator) -> Step<Status> {
    let (limit, args) = (s.value(s.arg(p, 0)).unwrap_or(ZERO), s.args_from(p, 1));
    let mut tasks = Vec::with_capacity(args.len() / 3);
    for &terms @ [start, end, usage] in args.as_chunks().0 {
        tasks.push(Task { terms, start: s.bounds_of(start)?, end: s.bounds_of(end)?, usage: s.bounds_of(usage)?.min });
    }
    let profile = profile(&tasks, &limit);
    s.spend((tasks.len() * profile.len() / 8) as u64)?;
    s.require(profile.iter().all(|stretch| stretch.spare >= ZERO))?;
    for task in tasks.iter().filter(|task| task.terms.iter().any(|term| term.is_var())) {
        let [start, end, usage] = task.terms;
        for Stretch { from, to, spare } in profile.iter().filter(|it| it.to > task.start.min && it.from < task.end.max)
        {
            if task.start.max <= *from && *to <= task.end.min && task.usage > ZERO {
                // Its own usage is in the profile here.
                s.restrict(usage, &Interval::at_most(spare + &task.usage))?;
            } else if task.start.max < *to
                && *from < task.end.min
                && task.start.max < task.end.min
                && task.usage == ZERO
            {
                s.restrict(usage, &Interval::at_most(spare.clone()))?;
            } else if *spare < task.usage {
                // At no moment of the stretch can it have started and not have ended.
                if task.end.min > *from {
                    s.restrict(start, &Interval::at_least(to.min(&task.end.min).clone()))?;
                }
                if task.start.max < *to {
                    s.restrict(end, &Interval::at_most(from.max(&task.start.max).clone()))?;
                }
            }
        }
    }
    Ok(Status::entailed_if(args.iter().all(|term| !term.is_var())))
}

/// The stretches in which some task is sure to use the resource, in order.
fn profile(tasks: &[Task], limit: &Bound) -> Vec<Stretch> {
    let sure = tasks.iter().filter(|task| task.start.max < task.end.min && task.usage > ZERO);
    let mut steps: Vec<_> =
        sure.flat_map(|it| [(&it.start.max, -&it.usage), (&it.end.min, it.usage.clone())]).collect();
    steps.sort_unstable();
    let (mut stretches, mut spare) = (Vec::new(), limit.clone());
    for pair in steps.windows(2) {
        spare = &spare + &pair[0].1;
        if pair[0].0 < pair[1].0 && spare < *limit {
            stretches.push(Stretch { from: pair[0].0.clone(), to: pair[1].0.clone(), spare: spare.clone() });
        }
    }
    stretches
}
