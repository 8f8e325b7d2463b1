//! The predicates that load files, and the opening and closing of each load.
//!
//! Each of them hands its files to '$load'/3 in library/system/loading.pl, which takes the steps that `steps` gives.

use super::lint::{self, Lint};
use super::session::{Loader, Session, Spot, current_session, note_source_module};
use super::sources::{self, Origin, Sources};
use super::{clauses, library, modules};
use crate::builtins::builtins;
use crate::builtins::predicates::most_general;
use crate::builtins::streams::{self, StreamId};
use crate::machine::{Flow, Machine};
use crate::syntax;
use crate::term::{Atom, Cell, Error, Heap, Result, Tag};

builtins! {
    "consult(:Files) is det",
        "Loads a file or a list of them, replacing what each defined before. The file user is what you type.",
        |m, [files]| load(m, files, "consult", &[]);
    "reconsult(:Files) is det", "The same as consult/1.", |m, [files]| load(m, files, "consult", &[]);
    ".(+File, +Files) is det", "A list as a goal, such as [family, jugs], consults its files.", consult_list;
    "[] is det", "Consults no files.", |_, []| Ok(());
    "ensure_loaded(:Files) is det", "Loads the files that have not been loaded.",
        |m, [files]| load(m, files, "ensure_loaded", &[]);
    "load_files(:Files) is det", "The same as consult/1.", |m, [files]| load(m, files, "consult", &[]);
    "load_files(:Files, +Options) is det",
        "Like consult/1, or like ensure_loaded/1 given if(not_loaded) or if(changed).", load_files;
    "use_module(:Files) is det", "Loads modules unless that has been done, and imports all that they export.",
        |m, [files]| load(m, files, "ensure_loaded", &[]);
    "use_module(:File, +Imports) is det",
        "Like use_module/1, but imports only a list of predicates, or all except(List).",
        |m, [file, imports]| load(m, file, "use_module", &[imports]);
    "reexport(:Files) is det", "Like use_module/1, and exports what it imports.",
        |m, [files]| load(m, files, "reexport", &[]);
    "reexport(:File, +Imports) is det", "Like use_module/2, and exports what it imports.",
        |m, [file, imports]| load(m, file, "reexport", &[imports]);
    "unload_file(+File) is det", "Removes what File defined.", unload_file;
    "make is det", "Loads again every file that has changed.", make;
    "exists_source(+File) is semidet", "File is a program or a library that could be loaded.", exists_source;
    "source_file(?File) is nondet", "File has been loaded.", source_file;
    "source_file(:Head, ?File) is nondet", "Head's predicate is defined in File.", defining_file;
    "$open_source(+Spec, +Module, +How, -File, -Depth)", "Finds a source, and starts a load at Depth if it needs one.",
        open_source;
    "$close_source(+Depth)", "Ends the load at Depth, if there is one, however far it got.", close_source;
}

/// The goal that loads a file which the host has named.
pub fn file_goal(m: &mut Machine, name: &str) -> Cell {
    sources::permit(m, name);
    let spec = m.heap.atom(name);
    consult_goal(m, spec)
}

/// The goal that loads a text, replacing any that was given by the same name.
pub fn text_goal(m: &mut Machine, name: &str, text: &str) -> Cell {
    let file = sources::give(m, name, text);
    let spec = known(m, file);
    consult_goal(m, spec)
}

fn consult_goal(m: &mut Machine, spec: Cell) -> Cell {
    super::set_query_text(m, "");
    let (specs, how) = (m.heap.list(&[spec]), m.heap.atom("consult"));
    let goal = m.heap.build("$load", &[specs, Atom::USER.into(), how]);
    m.heap.qualified(Atom::SYSTEM, goal)
}

/// The term that names a source which has been found before.
fn known(m: &mut Machine, file: Atom) -> Cell {
    m.heap.build("$source", &[file.into()])
}

fn load(m: &mut Machine, files: Cell, how: &str, imports: &[Cell]) -> Result<Flow> {
    let (module, files) = m.heap.strip_module(m.context, files);
    let is_list = files == Cell::NIL || files.tag() == Tag::List;
    let specs = if is_list { m.heap.expect_list(files)? } else { vec![files] };
    let (specs, how) = (m.heap.list(&specs), m.heap.build(how, imports));
    Ok(m.call_system("$load", &[specs, module.into(), how]))
}

fn consult_list(m: &mut Machine, [first, rest]: [Cell; 2]) -> Result<Flow> {
    let files = m.heap.cons(first, rest);
    load(m, files, "consult", &[])
}

fn load_files(m: &mut Machine, [files, options]: [Cell; 2]) -> Result<Flow> {
    let is_condition = |option| m.heap.unpack_named(option, "if").is_some_and(|[when]| when != Cell::TRUE);
    let how = if m.heap.expect_list(options)?.into_iter().any(is_condition) { "ensure_loaded" } else { "consult" };
    load(m, files, how, &[])
}

fn unload_file(m: &mut Machine, [spec]: [Cell; 1]) -> Result<()> {
    let asker = current_session(m).map(|session| session.spot.file);
    let file = locate(m, spec, asker)?;
    clauses::forget(m, file);
    modules::forget(m, file);
    sources::file_mut(m, file).loaded_into = None;
    Ok(())
}

fn make(m: &mut Machine, []: [Cell; 0]) -> Result<Flow> {
    let mut changed = Vec::new();
    for file in m.state::<Sources>().files.clone() {
        let whole = file.part_of.or(file.loaded_into.and(Some(file.name)));
        if let Some(whole) = whole.filter(|whole| !changed.contains(whole))
            && sources::read(m, file.name).is_ok_and(|(content, _)| content != file.text.content)
        {
            changed.push(whole);
        }
    }
    let mut specs = Vec::new();
    for name in changed {
        let (module, spec) = (sources::file_mut(m, name).loaded_into.unwrap_or(Atom::USER), known(m, name));
        super::report(m, super::Diagnostic::new(super::Severity::Note, format!("reloading {}", m.heap.name(name))));
        specs.push(m.heap.qualified(module, spec));
    }
    let specs = m.heap.list(&specs);
    load(m, specs, "consult", &[])
}

fn exists_source(m: &mut Machine, [spec]: [Cell; 1]) -> Result<bool> {
    if let Some([name]) = m.heap.unpack_named(spec, "library") {
        return Ok(library::is_provided(&sources::spelling(m, name)?));
    }
    let (name, asker) = (sources::spelling(m, spec)?, current_session(m).map(|session| session.spot.file));
    Ok(sources::find(m, &name, asker).is_some())
}

/// A file's name as programs are given it: its whole path, if it has one.
pub fn full_name(m: &mut Machine, file: Atom) -> Cell {
    match sources::file(m, file).map(|file| file.origin.clone()) {
        Some(Origin::Disk(path)) => m.heap.atom(&path.to_string_lossy()),
        _ => file.into(),
    }
}

fn source_file(m: &mut Machine, [file]: [Cell; 1]) -> Result<Flow> {
    let loaded = m.state::<Sources>().files.iter().filter(|file| file.loaded_into.is_some());
    let names: Vec<Atom> = loaded.map(|file| file.name).collect();
    let names = names.into_iter().map(|name| full_name(m, name)).collect();
    Ok(m.one_of(file, names))
}

fn defining_file(m: &mut Machine, [head, file]: [Cell; 2]) -> Result<Flow> {
    let (module, head) = m.heap.strip_module(m.context, head);
    let wanted = m.heap.optional(head, Heap::expect_callable)?;
    let owned = m.db.predicates().filter(|(_, it)| it.module == module && wanted.is_none_or(|own| own == it.functor));
    let owned: Vec<_> = owned.filter_map(|(_, it)| Some((it.functor, it.file?))).collect();
    let mut pairs = Vec::new();
    for (functor, name) in owned {
        let pair = [most_general(m, functor), full_name(m, name)];
        pairs.push(m.heap.list(&pair));
    }
    let pair = m.heap.list(&[head, file]);
    Ok(m.one_of(pair, pairs))
}

/// The source that a term names.
pub fn locate(m: &mut Machine, spec: Cell, asker: Option<Atom>) -> Result<Atom> {
    let known = m.heap.unpack_named(spec, "$source").and_then(|[name]| sources::file(m, name.as_atom()?));
    if let Some(file) = known {
        return Ok(file.name);
    }
    let name = sources::spelling(m, spec)?;
    sources::find(m, &name, asker).ok_or_else(|| sources::missing(m, &name, spec))
}

fn open_source(m: &mut Machine, [spec, module, how, found, depth]: [Cell; 5]) -> Result<bool> {
    let (module, spec) = m.heap.strip_module(m.heap.expect_atom(module)?, spec);
    let outer = m.state::<Loader>().sessions.len();
    if outer == 0 {
        m.state::<Loader>().unsupported.values_mut().for_each(|was_said| *was_said = false);
    }
    let source = if let Some([name]) = m.heap.unpack_named(spec, "library") {
        if !library::is_provided(&sources::spelling(m, name)?) {
            return Err(Error::existence("source_sink", spec));
        }
        spec
    } else {
        let (asker, is_typed) = (current_session(m).map(|session| session.spot.file), spec == Atom::USER.into());
        let file = if is_typed { read_typed(m)? } else { locate(m, spec, asker)? };
        let is_wanted = m.heap.expect_name(how).is_ok_and(|how| how == "consult");
        // A file that loads itself, by however many steps, would never end.
        let is_being_read = m.state::<Loader>().sessions.iter().any(|it| it.file == file && !it.is_read);
        if (is_wanted || sources::file_mut(m, file).loaded_into.is_none()) && !is_being_read {
            start(m, file, module, is_typed)?;
        }
        file.into()
    };
    let source = m.heap.qualified(module, source);
    Ok(m.unify(found, source) && m.unify(depth, Cell::count(outer)))
}

/// Reads clauses from the user, up to the end of the input or `end_of_file.`
fn read_typed(m: &mut Machine) -> Result<Atom> {
    let mut text = String::new();
    loop {
        let clause = streams::read_ahead(m, StreamId::USER_INPUT, |text, at_end| {
            let end = syntax::clause_end(text, at_end)?;
            let rest = text[end..].split_inclusive('\n').next().filter(|rest| syntax::is_blank(rest));
            Some(end + rest.map_or(0, str::len))
        })?;
        if syntax::is_blank(&clause) || clause.trim() == "end_of_file." {
            break;
        }
        m.heap.afford(2 * text.len())?;
        text.push_str(&clause);
    }
    let is_typed = |file: &&sources::File| matches!(&file.origin, Origin::Given(name) if name.starts_with("user://"));
    let number = 1 + m.state::<Sources>().files.iter().filter(is_typed).count();
    Ok(sources::give(m, &format!("user://{number}"), &text))
}

/// Reads a source, and gives the place before its first term.
pub fn beginning(m: &mut Machine, file: Atom) -> Result<Spot> {
    let (content, is_windows_1252) = sources::read(m, file)?;
    let text = &mut sources::file_mut(m, file).text;
    text.content = content;
    let spot = Spot { file, text: text.clone(), span: 0..0, line: 1 };
    if is_windows_1252 {
        super::report(m, lint::old_encoding(&spot.text));
    }
    Ok(spot)
}

fn start(m: &mut Machine, file: Atom, module: Atom, is_typed: bool) -> Result<()> {
    let spot = beginning(m, file)?;
    m.heap.atoms.pin(module);
    let mut trailing = Vec::new();
    if sources::file_mut(m, file).loaded_into.replace(module).is_some() {
        trailing = clauses::forget(m, file);
        modules::forget(m, file);
    }
    let loader = m.state::<Loader>();
    let style = loader.sessions.last().map_or(loader.style, |outer| outer.style);
    loader.skipped.retain(|_, spot| spot.file != file);
    loader.sessions.push(Session {
        file,
        spot,
        includers: Vec::new(),
        module,
        branches: Vec::new(),
        afterwards: Default::default(),
        is_read: false,
        is_typed,
        outer_quotes: None,
        trailing,
        style,
        defined: Default::default(),
        declared: Default::default(),
        latest: None,
        matching: Vec::new(),
        loans: Vec::new(),
        lint: Lint::default(),
        counts: [0; 2],
    });
    Ok(())
}

fn close_source(m: &mut Machine, [depth]: [Cell; 1]) -> Result<()> {
    let depth = m.heap.expect_count(depth)?;
    let sessions = &mut m.state::<Loader>().sessions;
    let ended = sessions.split_off(depth.min(sessions.len()));
    ended.into_iter().rev().for_each(|mut session| session.restore_flags(m));
    note_source_module(m);
    Ok(())
}
