//! Declarations, and what a directive can ask about the load that it is in.

use super::session::{Loader, current_session, note_source_module};
use super::{clauses, consult};
use crate::builtins::predicates::{declared_items, indicated, items_with_options, static_error};
use crate::builtins::reading::option_parts;
use crate::builtins::{builtins, one_row_of};
use crate::database::{Definition, PredId};
use crate::diagnostics::mistakes;
use crate::machine::{Flow, Machine, Unknown};
use crate::source::files::{self, Sources};
use crate::term::{Atom, Cell, Error, Record, Result, Tag};

builtins! {
    "dynamic(:Indicators) is det",
        "Lets these predicates be changed by assert and retract, and fail if they have no clauses.", dynamic;
    "dynamic(:Indicators, +Options) is det", "As dynamic/1, with multifile(true) or discontiguous(true).",
        dynamic_with;
    "compile_predicates(:Indicators) is det", "Makes dynamic predicates static.", compile_predicates;
    "thread_local(:Indicators) is det", "The same as dynamic/1.", dynamic;
    "discontiguous(:Indicators) is det", "Lets the clauses of these predicates stand apart with no warning.",
        |m, [indicators]| declare_as(m, indicators, "discontiguous");
    "multifile(:Indicators) is det", "Lets several files add clauses to these predicates.",
        |m, [indicators]| declare_as(m, indicators, "multifile");
    "meta_predicate(:Heads) is det",
        "Says which arguments are goals, as in maplist(1, ?), so that they run in the caller's module.", meta_predicate;
    "public(:Indicators) is det", "Does nothing: every predicate of a program can be inspected.", |_, [_]| Ok(());
    "redefine_system_predicate(+Head) is det",
        "Does nothing: a program may define any built-in that is not in the ISO core, and none that is.",
        |m, [head]| m.heap.expect_callable(head).map(|_| ());
    "module_transparent(:Indicators) is erroneous", "Raises an error: use meta_predicate/1 instead.",
        |m, [_]| lacking(m, "module_transparent");
    "initialization(:Goal) is det", "Runs Goal when the file has been loaded.",
        |m, [goal]| initialize(m, goal, "after_load");
    "initialization(:Goal, +When) is det",
        "Runs Goal now, or after_load, or as the main goal, after which the program halts.", initialization;
    "style_check(+Change) is det", "Switches a warning off or on for the rest of the file: -singleton, +discontiguous.",
        style_check;
    "unknown(-Old, +New) is det",
        "Says what calling an unknown predicate does: fail, warning or error. See the flag unknown.", unknown;
    "source_location(-File, -Line) is semidet", "The term that is being loaded starts at this Line of File.",
        source_location;
    "prolog_load_context(?Key, ?Value) is nondet", "While a file loads: its module, source, file or directory. \
        While a term is expanded: also the term, and its variable_names.",
        load_context;
    "$set_source_module(-Old, +New)", "Sends the rest of the file to another module.", set_source_module;
    "$nest_module(+Inner, +Outer)", "Lets Inner see the predicates, operators and hooks of Outer.", nest_module;
    "$expand_always(+Module)", "Has a module's terms expanded although there is no hook.", expand_always;
    "$is_checking", "Goals are passed over.", |m, []| Ok(m.state::<Sources>().is_checking);
    "$unattended", "From now on, no goal section that needs a user or a file is run.", |m, []| {
        m.state::<Sources>().is_unattended = true;
        Ok(true)
    };
    "$main_goal(-Goal)", "Goal was given to initialization/2 as the main one.", main_goal;
}

/// Defines each of the predicates, with no clauses if it is new, and makes a change to it.
fn declare(m: &mut Machine, indicators: Cell, change: impl Fn(&mut Machine, PredId) -> Result<()>) -> Result<()> {
    for (module, indicator, options) in items_with_options(m, m.context, indicators)? {
        let (module, functor) = indicated(m, module, indicator)?;
        let pred = clauses::own_entry(m, module, functor)?;
        if matches!(m.db[pred].definition(), Definition::None | Definition::Imported(_)) {
            m.db.define(pred, clauses::first_definition(m, pred));
        }
        let (owner, is_empty) = (m.db[pred].file, m.db[pred].clauses().count() == 0);
        if let Some(session) = current_session(m).filter(|it| is_empty || owner.is_none_or(|file| file == it.file)) {
            session.declared.insert(pred);
            m.db[pred].file = owner.or(Some(session.file));
        }
        change(m, pred)?;
        declared_items(m, module, options)?.into_iter().try_for_each(|(_, option)| set_option(m, pred, option))?;
    }
    Ok(())
}

/// Obeys an option after `as`.
fn set_option(m: &mut Machine, pred: PredId, option: Cell) -> Result<()> {
    let functor = m.heap.expect_callable(option)?;
    match (m.heap.name(functor.name()), functor.arity()) {
        ("multifile", 0) => m.db[pred].multifile = true,
        ("discontiguous", 0) => m.db[pred].discontiguous = true,
        // These are about threads and saved states, of which there are none.
        ("local" | "private" | "shared" | "volatile", 0) => {}
        // These matter only to a table that is declared to follow the predicate's changes.
        ("incremental" | "monotonic" | "lazy" | "opaque", 0) | ("abstract", 1) => {}
        _ => return Err(Error::domain("predicate_option", option)),
    }
    Ok(())
}

fn dynamic_with(m: &mut Machine, [indicators, options]: [Cell; 2]) -> Result<()> {
    let mut words = Vec::new();
    for option in m.heap.expect_list(options)? {
        match option_parts(m, option, "predicate_option")? {
            ("thread", kind) => words.push(kind),
            ("abstract", _) => words.push(option),
            (name, is_on) => {
                let name = name.to_owned();
                words.extend(m.heap.expect_bool(is_on)?.then(|| m.heap.atom(&name)));
            }
        }
    }
    let words = m.heap.list(&words);
    let declared = m.heap.build("as", &[indicators, words]);
    dynamic(m, [declared])
}

fn compile_predicates(m: &mut Machine, [indicators]: [Cell; 1]) -> Result<()> {
    for (module, indicator) in declared_items(m, m.context, indicators)? {
        let (module, functor) = indicated(m, module, indicator)?;
        let pred = m.db.visible(module, functor).filter(|&pred| m.is_users(pred));
        let pred = pred.ok_or_else(|| Error::existence("procedure", indicator))?;
        m.db.define(pred, Definition::Static);
    }
    Ok(())
}

fn dynamic(m: &mut Machine, [indicators]: [Cell; 1]) -> Result<()> {
    let is_imported_dynamic = |m: &Machine, (module, indicator)| {
        let visible = |(module, functor)| {
            let own = m.db.find(module, functor)?;
            m.db.visible(module, functor).filter(|_| matches!(m.db[own].definition(), Definition::Imported(_)))
        };
        let target = indicated(m, module, indicator).ok().and_then(visible);
        target.is_some_and(|target| m.db[target].definition() == Definition::Dynamic)
    };
    for (module, indicator, options) in items_with_options(m, m.context, indicators)? {
        if !is_imported_dynamic(m, (module, indicator)) {
            let indicator = m.heap.qualified(module, indicator);
            let indicator = m.heap.build("as", &[indicator, options]);
            declare(m, indicator, |m, pred| {
                if m.flags.iso && m.db[pred].definition() == Definition::Static && m.db[pred].clauses().count() > 0 {
                    return Err(static_error(m, pred));
                }
                m.db.define(pred, Definition::Dynamic);
                Ok(())
            })?;
        }
    }
    Ok(())
}

fn declare_as(m: &mut Machine, indicators: Cell, option: &str) -> Result<()> {
    let option = m.heap.atom(option);
    declare(m, indicators, |m, pred| set_option(m, pred, option))
}

fn meta_predicate(m: &mut Machine, [heads]: [Cell; 1]) -> Result<()> {
    for (module, head) in declared_items(m, m.context, heads)? {
        let pred = clauses::own_entry(m, module, m.heap.expect_compound(head)?.0)?;
        set_meta(m, pred, head)?;
    }
    Ok(())
}

/// Declares a predicate's meta-arguments, from a head such as `maplist(1, ?)`.
pub fn set_meta(m: &mut Machine, pred: PredId, head: Cell) -> Result<()> {
    let specs: Box<[Cell]> = m.heap.args(head).iter().map(|&spec| m.heap.deref(spec)).collect();
    if let Some(&odd) = specs.iter().find(|spec| !matches!(spec.tag(), Tag::Atom | Tag::Int)) {
        return Err(Error::expected("meta_argument_specifier", odd));
    }
    m.db.set_meta(pred, Some(specs));
    Ok(())
}

fn lacking(m: &mut Machine, feature: &str) -> Result<()> {
    Err(Error::existence("feature", m.heap.atom(feature)))
}

fn initialization(m: &mut Machine, [goal, when]: [Cell; 2]) -> Result<Flow> {
    match &*m.heap.atoms.shared_text(m.heap.expect_atom(when)?) {
        word @ ("now" | "after_load" | "main") => initialize(m, goal, word),
        "program" | "restore" | "restore_state" | "prepare_state" => initialize(m, goal, "after_load"),
        _ => Err(Error::domain("initialization_type", when)),
    }
}

fn initialize(m: &mut Machine, goal: Cell, when: &str) -> Result<Flow> {
    m.heap.expect_callable(goal)?;
    let qualified = m.heap.qualified(m.context, goal);
    let record = Record::new(&mut m.heap, qualified)?;
    let loader = m.state::<Loader>();
    match (when, loader.sessions.last_mut()) {
        ("main", _) => loader.main = Some(record),
        ("after_load", Some(session)) => session.afterwards.push_back((record, session.place.clone())),
        _ => return Ok(Flow::Call(goal)),
    }
    Ok(Flow::Succeed)
}

fn main_goal(m: &mut Machine, [goal]: [Cell; 1]) -> Result<bool> {
    let main = m.state::<Loader>().main.take().map(|record| record.restore(&mut m.heap));
    Ok(main.is_some_and(|main| m.unify(goal, main)))
}

fn style_check(m: &mut Machine, [changes]: [Cell; 1]) -> Result<bool> {
    for (_, change) in declared_items(m, Atom::USER, changes)? {
        let (sign, name) = match m.heap.expect_compound(change)? {
            (sign, &[name]) => (m.heap.atoms.shared_text(sign.name()), m.heap.expect_atom(name)?),
            _ => return Err(Error::domain("style_name", change)),
        };
        let loader = m.states.get::<Loader>();
        let style = loader.sessions.last_mut().map_or(&mut loader.style, |session| &mut session.lint.style);
        let switch = match m.heap.name(name) {
            "singleton" => &mut style.singleton,
            "discontiguous" => &mut style.discontiguous,
            "no_effect" | "var_branches" | "charset" | "atom" | "dollar" | "string" => &mut false,
            other => match mistakes::NAMES.iter().position(|&kind| kind == other) {
                Some(kind) => &mut style.mistakes[kind],
                None => return Err(Error::domain("style_name", name.into())),
            },
        };
        match &*sign {
            "+" | "-" => *switch = &*sign == "+",
            _ if *switch => {}
            _ => return Ok(false),
        }
    }
    Ok(true)
}

fn unknown(m: &mut Machine, [old, new]: [Cell; 2]) -> Result<bool> {
    let before = m.heap.atom(match m.unknown_in(m.context) {
        Unknown::Error => "trace",
        Unknown::Warning => "warning",
        Unknown::Fail => "fail",
    });
    if !m.unify(old, before) {
        return Ok(false);
    }
    if m.heap.deref(new).is_var() {
        return Ok(m.unify(new, before));
    }
    let action = match m.heap.expect_name(new)? {
        "trace" | "error" => Unknown::Error,
        "warning" => Unknown::Warning,
        "fail" => Unknown::Fail,
        _ => return Err(Error::domain("unknown", new)),
    };
    m.set_unknown_in(m.context, action);
    Ok(true)
}

fn source_location(m: &mut Machine, [file, line]: [Cell; 2]) -> Result<bool> {
    let current = current_session(m).map(|session| (session.place.file, session.place.line));
    Ok(current.is_some_and(|(name, number)| m.unify(file, name.into()) && m.unify(line, Cell::count(number))))
}

fn load_context(m: &mut Machine, [key, value]: [Cell; 2]) -> Result<Flow> {
    let Some((module, source, file)) = current_session(m).map(|it| (it.module, it.file, it.place.file)) else {
        return Ok(Flow::Fail);
    };
    let mut facts = vec![
        ("module", module.into()),
        ("source", consult::full_name(m, source)),
        ("file", consult::full_name(m, file)),
    ];
    if let files::Origin::Disk(path) = files::file_mut(m, file).origin.clone() {
        facts.extend(path.parent().map(|folder| ("directory", m.heap.atom(&crate::host::with_slashes(folder)))));
    }
    facts.push(("dialect", m.heap.atom("swi")));
    let expanded = m.heap.atoms.intern("$loading");
    if let Some([term, names]) = m.global(expanded).and_then(|pair| m.heap.unpack(pair, Atom::MINUS)) {
        facts.extend([("variable_names", names), ("term", term)]);
    }
    let pairs = facts.into_iter().map(|(name, fact)| [m.heap.atom(name), fact]).collect();
    Ok(one_row_of(m, [key, value], pairs))
}

fn set_source_module(m: &mut Machine, [old, new]: [Cell; 2]) -> Result<bool> {
    let module = m.heap.expect_atom(new)?;
    m.heap.atoms.pin(module);
    let outer = current_session(m).map_or(Atom::USER, |session| std::mem::replace(&mut session.module, module));
    note_source_module(m);
    Ok(m.unify(old, outer.into()))
}

fn nest_module(m: &mut Machine, [inner, outer]: [Cell; 2]) -> Result<()> {
    let (inner, outer) = (m.heap.expect_atom(inner)?, m.heap.expect_atom(outer)?);
    if outer != inner && m.db.outer_module(outer) != Some(inner) {
        m.db.set_outer_module(inner, outer);
        m.operators.nest(inner, outer);
    }
    Ok(())
}

fn expand_always(m: &mut Machine, [module]: [Cell; 1]) -> Result<()> {
    let module = m.heap.expect_atom(module)?;
    m.heap.atoms.pin(module);
    m.state::<Loader>().expanding.insert(module);
    Ok(())
}
