//! Showing clauses as source text.

use std::ops::ControlFlow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::options::warn_ignored;
use super::predicates::is_sealed;
use super::reading::option_parts;
use super::streams::{self, print};
use super::writing;
use crate::database::{ClauseRef, Definition, ModuleKind, PredId};
use crate::machine::{Flow, Machine};
use crate::syntax::{self, Layout, WriteOptions};
use crate::term::{Atom, Cell, Error, Functor, HasHeap, Result, Tag};

builtins! {
    "listing is det", "Shows every predicate that the program has defined.", list_all;
    "listing(+What) is det", "Shows the clauses of Name, Name/Arity, Name//Arity or a list of these.",
        |m, [what]| listing(m, [what, Cell::NIL]);
    "listing(+What, +Options) is det",
        "As listing/1. With variable_names(generated), variables are called A, B and so on.", listing;
    "portray_clause(+Clause) is det", "Writes Clause as listing/1 would, with a full stop and a new line.",
        |m, [clause]| print_clause(m, clause, FxHashMap::default());
    "portray_clause(+Stream, +Clause) is det", "As portray_clause/1, to Stream.", |m, [stream, clause]| portray_clause_to(m, [stream, clause, Cell::NIL]);
    "portray_clause(+Stream, +Clause, +Options) is det",
        "As portray_clause/2. Of the options, it heeds variable_names(Bindings) and module(Module).", portray_clause_to;
}

/// A name is looked for in the library up to this arity.
const MAX_LIBRARY_ARGUMENTS: usize = 12;

fn portray_clause_to(m: &mut Machine, [stream, clause, options]: [Cell; 3]) -> Result<Flow> {
    let (stream, mut names) = (streams::text_output(m, Some(stream))?, FxHashMap::default());
    let (mut module, mut ignored) = (Atom::USER, Vec::new());
    for option in m.heap.expect_list(options)? {
        match option_parts(m, option, "portray_clause_option") {
            Ok(("module", name)) => module = m.heap.expect_atom(name)?,
            Ok(("variable_names", bindings)) => {
                for binding in m.heap.expect_list(bindings)? {
                    if let Some([name, variable]) = m.heap.unpack(binding, Atom::EQUALS).filter(|it| it[1].is_var()) {
                        names.insert(variable, m.heap.expect_name(name)?.into());
                    }
                }
            }
            // These ask for what is done anyway.
            Ok(("quoted" | "numbervars", Cell::TRUE)) => {}
            _ => ignored.push(option),
        }
    }
    let text = clause_text_in(m, module, clause, names)?;
    streams::write(m, stream, &text)?;
    Ok(warn_ignored(m, "portray_clause", 3, &ignored))
}

fn print_clause(m: &mut Machine, clause: Cell, names: FxHashMap<Cell, String>) -> Result<()> {
    let text = clause_text(m, clause, names)?;
    print(m, &text)
}

/// A clause as a listing shows it. `names` is for the variables, or other subterms, that have their own.
pub fn clause_text(m: &mut Machine, clause: Cell, names: FxHashMap<Cell, String>) -> Result<String> {
    clause_text_in(m, Atom::USER, clause, names)
}

fn clause_text_in(m: &mut Machine, module: Atom, clause: Cell, names: FxHashMap<Cell, String>) -> Result<String> {
    let has_source_names = !names.is_empty();
    let (names, called) = (&syntax::name_variables(&m.heap, clause, names)?, called_arguments(m, clause)?);
    let is_called = &|functor, position| called.contains(&(functor, position));
    writing::polling(m, |m, poll| {
        let (heap, operators) = (&m.heap, m.operators.of(module));
        Layout { heap, operators, names, has_source_names, is_called, poll: Some(poll) }.clause(clause)
    })
}

/// The arguments that are goals, of the predicates to which a clause passes a control construct.
fn called_arguments(m: &mut Machine, clause: Cell) -> Result<FxHashSet<(Functor, usize)>> {
    let (heap, mut callers, mut called) = (&m.heap, FxHashSet::default(), FxHashSet::default());
    heap.walk::<()>(clause, |term| {
        if heap.args(term).iter().any(|&arg| syntax::is_control(heap, arg)) {
            callers.extend(heap.functor(term));
        }
        ControlFlow::Continue(())
    });
    for functor in callers {
        let modes = m.resolve(m.context, functor)?.and_then(|pred| m.db[pred].meta()).unwrap_or_default();
        let goals = modes.iter().zip(0..).filter(|(mode, _)| mode.as_int().is_some());
        called.extend(goals.map(|(_, position)| (functor, position)));
        // The machine runs these itself, so they have no declaration.
        if matches!(m.heap.name(functor.name()), "call" | "catch") {
            called.insert((functor, 0));
            called.extend((functor.name() != Atom::CALL).then_some((functor, 2)));
        }
    }
    Ok(called)
}

/// The predicates with clauses of their own, or room for some, whose module and functor pass a test.
fn defined(m: &Machine, test: impl Fn(Atom, Functor) -> bool) -> Vec<PredId> {
    let own = m.db.predicates().filter(|(_, it)| matches!(it.definition(), Definition::Static | Definition::Dynamic));
    let own = own.filter(|(_, it)| m.db.module_kind(it.module) != ModuleKind::Sealed);
    own.filter(|(_, it)| test(it.module, it.functor)).map(|(pred, _)| pred).collect()
}

fn list_all(m: &mut Machine, []: [Cell; 0]) -> Result<()> {
    for pred in defined(m, |module, functor| module == m.context && !m.heap.name(functor.name()).starts_with('$')) {
        print(m, "\n")?;
        list_predicate(m, pred, true)?;
    }
    Ok(())
}

fn listing(m: &mut Machine, [what, options]: [Cell; 2]) -> Result<Flow> {
    let (mut keep_names, mut ignored) = (true, Vec::new());
    for option in m.heap.expect_list(options)? {
        let (name, value) = option_parts(m, option, "listing_option")?;
        match (name, m.heap.expect_name(value)) {
            ("variable_names", Ok(names @ ("source" | "generated"))) => keep_names = names == "source",
            ("source", Ok("false")) => {}
            _ => ignored.push(option),
        }
    }
    for_each_named(m, what, |m, pred| list_predicate(m, pred, keep_names).and_then(|()| print(m, "\n")))?;
    Ok(warn_ignored(m, "listing", 2, &ignored))
}

/// Visits the predicates that an item means, or a list of items.
pub(super) fn for_each_named(
    m: &mut Machine,
    what: Cell,
    visit: impl Fn(&mut Machine, PredId) -> Result<()>,
) -> Result<()> {
    let (module, what) = m.heap.strip_module(m.context, what);
    let items = if what.tag() == Tag::List || what == Cell::NIL { m.heap.expect_list(what)? } else { vec![what] };
    items.into_iter().try_for_each(|item| matching(m, module, item)?.into_iter().try_for_each(|pred| visit(m, pred)))
}

/// What a name, an indicator or a head means in a module, or else in any other of the program's modules.
fn matching(m: &mut Machine, module: Atom, what: Cell) -> Result<Vec<PredId>> {
    let (module, what) = m.heap.strip_module(module, what);
    let indicator = m.heap.unpack(what, Atom::SLASH).map(|parts| (parts, 0));
    let (module, name, arity) = match indicator.or_else(|| Some((m.heap.unpack_named(what, "//")?, 2))) {
        Some(([name, arity], extra)) => {
            let (module, name) = m.heap.strip_module(module, name);
            let arity = m.heap.optional(arity, |heap, arity| heap.expect_count(arity))?;
            (module, m.heap.expect_atom(name)?, arity.map(|arity| arity.saturating_add(extra)))
        }
        None => {
            let functor = m.heap.expect_callable(what)?;
            (module, functor.name(), what.is_compound().then_some(functor.arity()))
        }
    };
    let fits = |functor: Functor| functor.name() == name && arity.is_none_or(|arity| arity == functor.arity());
    let mut found = defined(m, |owner, functor| owner == module && fits(functor));
    if found.is_empty() {
        for functor in (0..=MAX_LIBRARY_ARGUMENTS).map(|arity| Functor::new(name, arity)).filter(|&it| fits(it)) {
            found.extend(m.resolve(module, functor)?.filter(|&pred| !is_sealed(m, pred)));
        }
    }
    if found.is_empty() {
        found = defined(m, |owner, functor| fits(functor) && m.db.module_kind(owner) != ModuleKind::System);
    }
    if found.is_empty() { Err(Error::existence("procedure", what)) } else { Ok(found) }
}

fn list_predicate(m: &mut Machine, pred: PredId, keep_names: bool) -> Result<()> {
    let (module, functor) = (m.db[pred].module, m.db[pred].functor);
    if m.db.module_kind(module) == ModuleKind::System {
        let indicator = m.heap.indicator(functor);
        let indicator = writing::text(m, indicator, &WriteOptions::WRITEQ)?;
        return print(m, &format!("%   Built in: {indicator}\n"));
    }
    let declarations = declarations(m, pred)?;
    print(m, &declarations)?;
    let clauses: Vec<ClauseRef> = m.db.clauses(pred).map(|(clause, _)| clause).collect();
    for (count, clause) in clauses.into_iter().enumerate() {
        m.with_scratch(|m| {
            let Some(clause) = m.db.clause(clause) else { return Ok(()) };
            m.heap.reserve(clause.term.cells().len())?;
            let instance = clause.instantiate(&mut m.heap);
            let named = clause.variables(instance).filter(|_| keep_names);
            let names = named.map(|(name, cell)| (m.heap.deref(cell), m.heap.name(name).to_owned())).collect();
            let head = seen_from_user(m, module, instance.head);
            let rule = m.heap.compound(Atom::NECK, &[head, instance.body]);
            print_clause(m, rule, names)
        })?;
        if count % 1024 == 1023 {
            m.poll()?;
        }
    }
    Ok(())
}

fn seen_from_user(m: &mut Machine, module: Atom, term: Cell) -> Cell {
    if module == Atom::USER { term } else { m.heap.qualified(module, term) }
}

/// The directives that declare a predicate, with a blank line after them if there are any.
fn declarations(m: &mut Machine, pred: PredId) -> Result<String> {
    let predicate = &m.db[pred];
    let (module, name, is_multifile) = (predicate.module, predicate.functor.name(), predicate.multifile);
    let is_dynamic = predicate.definition() == Definition::Dynamic;
    let modes = predicate.meta().map(|modes| m.heap.compound(name, modes));
    let indicator = m.heap.indicator(predicate.functor);
    let tabled = m.db[pred].tabled.then(|| m.with_tabling(|tabling, m| tabling.declaration(m, pred))).flatten();
    let mut text = String::new();
    let declared = [
        ("table", tabled),
        ("dynamic", is_dynamic.then_some(indicator)),
        ("multifile", is_multifile.then_some(indicator)),
        ("meta_predicate", modes),
    ];
    for (word, argument) in declared {
        if let Some(argument) = argument.map(|argument| seen_from_user(m, module, argument)) {
            text += &format!(":- {word} {}.\n", writing::text(m, argument, &WriteOptions::WRITEQ)?);
        }
    }
    Ok(if text.is_empty() { text } else { text + "\n" })
}
