//! Stopping at a port, and obeying a key.

use super::boards::{self, Boards};
use super::line::{Page, Shown, names_for};
use super::{Kind, Mode, Point, say, set_mode, settings, stop};
use crate::builtins::listing::clause_text;
use crate::builtins::streams;
use crate::database::ModuleKind;
use crate::explain::event::{Port, Verdict};
use crate::explain::frame::{Instance, next_match, origin};
use crate::explain::names::Namer;
use crate::machine::Machine;
use crate::source::words::counted;
use crate::syntax::wrap::columns;
use crate::term::{Atom, Result, Stop};

const HELP: &str = "  \
  c  creep, as Enter and space do         g  goals that wait for this one
  s  skip to the end of this goal         v  view the clause, with its bindings
  u  up: skip to the end of its caller    w  write this goal in full
  l  leap to the next spy point           p  pictures of states, on or off
  r  retry this goal from its call        +  spy on this predicate
  f  fail this goal                       -  stop spying on it
  n  nodebug: go on without the tracer    h  help
  a  abort the query
";

/// How many of the waiting goals are listed.
pub const MAX_GOALS: usize = 20;

/// The room that a line leaves for the prompt and the usual replies.
const REPLY: usize = " ? creep".len();

/// Shows a port, and takes keys until one says how to go on.
pub fn ask(m: &mut Machine, shown: &Shown) -> Result<Verdict> {
    let (call, mut in_full) = (&shown.call, false);
    loop {
        let line = shown.text(m, std::mem::take(&mut in_full), REPLY)?;
        say(m, &format!("{line} ? "))?;
        stop::announce(m, shown)?;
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
            'p' => "pictures",
            '+' => "spy",
            '-' => "nospy",
            'h' | '?' => "help",
            _ => "unknown key (h for help)",
        };
        let end = columns(line.rsplit('\n').next().unwrap_or_default()) + " ? ".len() + word.len();
        let fits = end <= Page::of(m, Boards::default()).width;
        say(m, &format!("{}{word}\n", if fits { "" } else { "\n    " }))?;
        let functor = call.functor(&m.heap);
        let spy = Point { kind: Kind::Spy, name: functor.name(), arity: Some(functor.arity()) };
        let text = match word {
            "goals" => goals(m, shown)?,
            "view" => view(m, shown)?,
            "help" => help(m),
            "pictures" => match boards::toggle(m) {
                Some(reason) => reason.to_owned(),
                None => return Ok(Verdict::Continue),
            },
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
                super::pace::refresh(m);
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

/// The keys, in one column if there is no room for two.
fn help(m: &mut Machine) -> String {
    let width = Page::of(m, Boards::default()).width;
    if HELP.lines().all(|line| line.len() <= width) {
        return HELP.to_owned();
    }
    let keys = HELP.lines().flat_map(|line| line.split("    ")).map(str::trim).filter(|key| !key.is_empty());
    keys.map(|key| format!("  {key}\n")).collect()
}

/// The goal and its ancestors, as they stand now, each with the clause that it is running.
fn goals(m: &mut Machine, shown: &Shown) -> Result<String> {
    let (lineage, mut text) = (shown.call.lineage(m).take(MAX_GOALS).collect::<Vec<_>>(), String::new());
    let page = Boards::of(m, shown.portraits).map(|boards| Page::of(m, boards))?;
    for call in &lineage {
        let mut names = names_for(m, call);
        page.boards.offer(m, &mut names);
        let goal = names.text(m, call.goal, 1200)?;
        names.keep(m);
        let clause = call.entered.filter(|_| call.kind(m) == ModuleKind::User);
        let place = clause.map(|clause| origin(m, clause.clause(m))).unwrap_or_default();
        text += &page.line(&format!("    ({}) ", call.depth), &goal, &place, 0, 0);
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
    let page = Boards::of(m, shown.portraits).map(|boards| Page::of(m, boards))?;
    let own = call.entered.filter(|_| is_users && matches!(shown.port, Port::Exit | Port::Redo(_)));
    if let Some(instance) = own.or(shown.around(m)).filter(|instance| instance.clause(m).is_some()) {
        let mut names = names_for(m, call);
        let text = clause_with_bindings(m, instance, &mut names, &page)?;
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
        clause_with_bindings(m, instance, &mut names, &page)
    })
}

fn clause_with_bindings(m: &mut Machine, instance: Instance, names: &mut Namer, page: &Page) -> Result<String> {
    let Some(clause) = instance.clause(m).cloned() else { return Ok(String::new()) };
    let source = clause.instantiate(&mut m.heap);
    let source_names = clause.variables(source).map(|(name, cell)| (m.heap.deref(cell), m.heap.name(name).to_owned()));
    let source_names = source_names.collect();
    let rule = m.heap.compound(Atom::NECK, &[source.head, source.body]);
    let text = format!("% {}\n{}", origin(m, Some(&clause)), clause_text(m, rule, source_names)?);
    let indented = |line: &str| {
        let goal = line.trim_start();
        page.line(&format!("    {}", &line[..line.len() - goal.len()]), goal, "", 0, 0) + "\n"
    };

    names.offer_clause(m, Some(instance));
    page.boards.offer(m, names);
    let variables: Vec<_> = instance.variables(m).map(|(name, cell)| (m.heap.name(name).to_owned(), cell)).collect();
    let bindings = names.bindings(m, &variables)?;
    let bindings = bindings.iter().map(|binding| page.line("    % ", binding, "", 0, 0) + "\n");
    Ok(text.lines().map(indented).chain(bindings).collect())
}
