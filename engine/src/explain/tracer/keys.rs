//! Stopping at a port, and obeying a key.

use super::line::{Shown, names_for};
use super::{Kind, Mode, Point, say, set_mode, settings};
use crate::builtins::listing::clause_text;
use crate::builtins::streams;
use crate::database::ModuleKind;
use crate::explain::event::{Port, Verdict};
use crate::explain::flags;
use crate::explain::frame::{Instance, next_match, origin};
use crate::explain::names::Namer;
use crate::machine::Machine;
use crate::source::words::counted;
use crate::term::{Atom, Result, Stop};

const HELP: &str = "  \
  c, Enter, space  creep to the next port       g  goals: those that wait for this one
  s  skip to the end of this goal               v  view the clause, with its bindings
  u  up: skip to the end of its caller          w  write this goal in full
  l  leap to the next spy point                 +  spy on this predicate
  r  retry this goal from its call              -  stop spying on it
  f  fail this goal                             n  nodebug: go on without the tracer
  a  abort the query                            h  help
";

/// How many of the waiting goals are listed.
const MAX_GOALS: usize = 20;

/// Shows a port, and takes keys until one says how to go on.
pub fn ask(m: &mut Machine, shown: &Shown) -> Result<Verdict> {
    let (call, mut in_full) = (&shown.call, false);
    loop {
        let line = shown.text(m, std::mem::take(&mut in_full))?;
        say(m, &format!("{line} ? "))?;
        // The end of input abandons the query.
        let key = streams::read_key(m)?.unwrap_or('a');
        let word = match key {
            'c' | ' ' | '\n' | '\r' => "creep",
            's' => "skip",
            'u' => "up",
            'l' => "leap",
            'r' => "retry",
            'f' => "fail",
            'a' => "abort",
            'n' => "nodebug",
            'g' => "goals",
            'v' => "view",
            'w' => "write",
            '+' => "spy",
            '-' => "nospy",
            'h' | '?' => "help",
            _ => "unknown key (h for help)",
        };
        say(m, &format!("{word}\n"))?;
        let functor = call.functor(&m.heap);
        let spy = Point { kind: Kind::Spy, name: functor.name(), arity: Some(functor.arity()) };
        let text = match word {
            "goals" => goals(m, shown)?,
            "view" => view(m, shown)?,
            "help" => HELP.to_owned(),
            _ => String::new(),
        };
        say(m, &text)?;
        match word {
            "creep" => {}
            "skip" if matches!(shown.port, Port::Call | Port::Redo(_)) => {
                settings(m).skipping = Some((call.id, call.depth));
            }
            "skip" => {}
            "up" => settings(m).skipping = Some(call.scope.parent(m).map_or((0, 0), |it| (it.id, it.depth))),
            "leap" => set_mode(m, Mode::Debug),
            "nodebug" => set_mode(m, Mode::Off),
            "retry" => return Ok(Verdict::Retry),
            "fail" => return Ok(Verdict::Fail),
            "abort" => return Err(Stop::Abort.into()),
            "spy" | "nospy" => {
                m.heap.atoms.pin(spy.name);
                let points = &mut settings(m).points;
                points.retain(|point| !(point.kind == Kind::Spy && point.covers(functor)));
                points.extend((word == "spy").then_some(spy));
                continue;
            }
            _ => {
                in_full = word == "write";
                continue;
            }
        }
        return Ok(Verdict::Continue);
    }
}

/// The goal and its ancestors, as they stand now, each with the clause that it is running.
fn goals(m: &mut Machine, shown: &Shown) -> Result<String> {
    let (lineage, mut text) = (shown.call.lineage(m).take(MAX_GOALS).collect::<Vec<_>>(), String::new());
    for call in &lineage {
        let mut names = names_for(m, call);
        let goal = names.text(m, call.goal, 1200)?;
        names.keep(m);
        let clause = call.entered.filter(|_| call.kind(m) == ModuleKind::User);
        let place = clause.map(|clause| origin(m, clause.clause(m))).unwrap_or_default();
        text += format!("    ({}) {goal}  {place}", call.depth).trim_end();
        text += "\n";
    }
    match shown.call.depth.saturating_sub(lineage.len()) {
        0 => Ok(text),
        more => Ok(format!("{text}    and {} above\n", counted(more, "goal"))),
    }
}

/// The clause that the goal is written in, or that has just succeeded, and then the values of its variables.
fn view(m: &mut Machine, shown: &Shown) -> Result<String> {
    let call = &shown.call;
    let is_users = call.kind(m) == ModuleKind::User;
    let own = call.entered.filter(|_| is_users && matches!(shown.port, Port::Exit | Port::Redo(_)));
    let around = if flags(m).trace_library { call.scope.clause } else { call.scope.users_clause(m) };
    if let Some(instance) = own.or(around).filter(|instance| instance.clause(m).is_some()) {
        let mut names = names_for(m, call);
        let text = clause_with_bindings(m, instance, &mut names)?;
        names.keep(m);
        return Ok(text);
    }
    // A goal of the query is in no clause, so the one that it is about to enter is shown.
    let Some(clause) = is_users.then(|| next_match(m, call, None)).flatten() else {
        return Ok("    This goal is in no clause.\n".to_owned());
    };
    let (instance, mut names) = (Instance(m.instance_term(clause)), names_for(m, call));
    m.tentatively(|m| {
        m.unify(call.qualified, instance.head(&m.heap));
        clause_with_bindings(m, instance, &mut names)
    })
}

fn clause_with_bindings(m: &mut Machine, instance: Instance, names: &mut Namer) -> Result<String> {
    let Some(clause) = instance.clause(m).cloned() else { return Ok(String::new()) };
    let source = clause.instantiate(&mut m.heap);
    let source_names = clause.variables(source).map(|(name, cell)| (m.heap.deref(cell), m.heap.name(name).to_owned()));
    let source_names = source_names.collect();
    let rule = m.heap.compound(Atom::NECK, &[source.head, source.body]);
    let mut text = format!("% {}\n{}", origin(m, Some(&clause)), clause_text(m, rule, source_names)?);

    names.offer_clause(m, Some(instance));
    let variables: Vec<_> = instance.variables(m).map(|(name, cell)| (m.heap.name(name).to_owned(), cell)).collect();
    let bindings = names.bindings(m, &variables)?;
    bindings.iter().for_each(|binding| text += &format!("% {binding}\n"));
    Ok(text.lines().map(|line| format!("    {line}\n")).collect())
}
