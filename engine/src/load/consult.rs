//! The predicates that load files, and the opening and closing of each load.
//!
//! Each of them hands its files to '$load'/3 in library/system/loading.pl, which takes the steps that `steps` gives.

use super::options::{Condition, LoadOptions};
use super::session::{Loader, Session, current_session, note_source_module};
use super::{clauses, hooks, modules, typed};
use crate::builtins::options::{warn_and_call, warn_ignored};
use crate::builtins::predicates::most_general;
use crate::builtins::streams;
use crate::builtins::{builtins, one_row_of, reading};
use crate::diagnostics::lint::Lint;
use crate::diagnostics::mistakes::Excused;
use crate::diagnostics::{self, Omissions};
use crate::help::toolkit;
use crate::machine::{Flow, Machine};
use crate::source::files::{self, Origin, Sources};
use crate::source::{Diagnostic, Severity, SourceSpan, directive_in, library, report, words};
use crate::syntax;
use crate::term::{Atom, Cell, Error, Heap, Result, Tag};

builtins! {
    "consult(:Files) is det",
        "Loads a file or a list of them, replacing what each defined before. The file user is what you type.", consult;
    "reconsult(:Files) is det", "The same as consult/1.", consult;
    "compile(:Files) is det", "The same as consult/1.", consult;
    ".(+File, +Files) is det", "A list as a goal, such as [family, jugs], consults its files.", consult_list;
    "[] is det", "Consults no files.", |_, []| Ok(());
    "ensure_loaded(:Files) is det", "Loads the files that have not been loaded.",
        |m, [files]| load_once(m, files, &[]);
    "load_files(:Files) is det", "The same as consult/1.", consult;
    "load_files(:Files, +Options) is det",
        "Like consult/1. The options are if(When), which is true, changed, not_loaded or exists, imports(List), \
        reexport(Bool), module(Module), must_be_module(Bool), stream(Stream), encoding(Name), expand(Bool) and \
        silent(Bool).",
        load_files;
    "use_module(:Files) is det", "Loads modules unless that has been done, and imports all that they export.",
        |m, [files]| load_once(m, files, &[]);
    "use_module(:File, +Imports) is det",
        "Like use_module/1, but imports only a list of predicates and operators, or all except(List).",
        |m, [file, imports]| load_once(m, file, &[("imports", imports)]);
    "autoload(:Files) is det", "The same as use_module/1.", |m, [files]| load_once(m, files, &[]);
    "autoload(:File, +Imports) is det", "The same as use_module/2.",
        |m, [file, imports]| load_once(m, file, &[("imports", imports)]);
    "reexport(:Files) is det", "Like use_module/1, and exports what it imports.",
        |m, [files]| load_once(m, files, &[("reexport", Cell::TRUE)]);
    "reexport(:File, +Imports) is det", "Like use_module/2, and exports what it imports.",
        |m, [file, imports]| load_once(m, file, &[("reexport", Cell::TRUE), ("imports", imports)]);
    "unload_file(+File) is det", "Removes what File defined.", unload_file;
    "make is det", "Loads again every file that has changed.", make;
    "exists_source(+File) is semidet", "File is a program or a library that could be loaded.", exists_source;
    "source_file(?File) is nondet", "File has been loaded.", source_file;
    "source_file(:Head, ?File) is nondet", "Head's predicate is defined in File.", defining_file;
    "$open_source(+Spec, +Module, +Options, -File, -Depth)", "Finds a source, and starts a load at Depth if it needs one.",
        open_source;
    "$path_text(+Spec, -Path)", "Path is the name that Spec spells.", path_text;
    "$close_source(+Depth)", "Ends the load at Depth, if there is one, however far it got.", close_source;
}

/// The goal that loads a file which the host has named.
pub fn file_goal(m: &mut Machine, name: &str) -> Cell {
    files::permit(m, name);
    let spec = m.heap.atom(name);
    consult_goal(m, spec)
}

/// The goal that loads a text, replacing any that was given by the same name.
pub fn text_goal(m: &mut Machine, name: &str, text: &str) -> Cell {
    let file = files::give(m, name, text);
    let spec = known(m, file);
    consult_goal(m, spec)
}

fn consult_goal(m: &mut Machine, spec: Cell) -> Cell {
    diagnostics::set_query_text(m, "");
    let specs = m.heap.list(&[spec]);
    let goal = m.heap.build("$load", &[specs, Atom::USER.into(), Cell::NIL]);
    m.heap.qualified(Atom::SYSTEM, goal)
}

/// The term that names a source which has been found before.
fn known(m: &mut Machine, file: Atom) -> Cell {
    m.heap.build("$source", &[file.into()])
}

fn load_files(m: &mut Machine, [files, options]: [Cell; 2]) -> Result<Flow> {
    let parsed = LoadOptions::parse(m, options)?;
    let (module, files) = m.heap.strip_module(m.context, files);
    let is_list = files == Cell::NIL || files.tag() == Tag::List;
    let specs = if is_list { m.heap.expect_list(files)? } else { vec![files] };
    let specs = m.heap.list(&specs);
    let args = [specs, module.into(), options];
    let goal = m.heap.build(if parsed.is_pattern { "$load_matching" } else { "$load" }, &args);
    let warning = warn_ignored(m, "load_files", 2, &parsed.ignored);
    Ok(warn_and_call(m, warning, goal))
}

fn consult(m: &mut Machine, [files]: [Cell; 1]) -> Result<Flow> {
    load_files(m, [files, Cell::NIL])
}

fn consult_list(m: &mut Machine, [first, rest]: [Cell; 2]) -> Result<Flow> {
    let files = m.heap.cons(first, rest);
    consult(m, [files])
}

fn load_once(m: &mut Machine, files: Cell, options: &[(&str, Cell)]) -> Result<Flow> {
    let once = ("if", m.heap.atom("not_loaded"));
    let options: Vec<Cell> = options.iter().chain([&once]).map(|&(name, value)| m.heap.build(name, &[value])).collect();
    let options = m.heap.list(&options);
    load_files(m, [files, options])
}

fn path_text(m: &mut Machine, [spec, path]: [Cell; 2]) -> Result<bool> {
    let text = m.heap.atom(&files::spelling(m, spec)?);
    Ok(m.unify(path, text))
}

fn unload_file(m: &mut Machine, [spec]: [Cell; 1]) -> Result<()> {
    let asker = current_session(m).map(|session| session.place.file);
    let file = locate(m, spec, asker)?;
    clauses::forget(m, file);
    modules::forget(m, file);
    files::file_mut(m, file).loaded_into = None;
    Ok(())
}

/// The loaded files that are not as they were, or that include one which is not.
fn changed_files(m: &mut Machine) -> Vec<Atom> {
    let mut changed = Vec::new();
    for file in m.state::<Sources>().files.clone() {
        let whole = file.part_of.or(file.loaded_into.and(Some(file.name)));
        if let Some(whole) = whole.filter(|whole| !changed.contains(whole))
            && files::read(m, file.name).is_ok_and(|(content, _)| content != file.text.content)
        {
            changed.push(whole);
        }
    }
    changed
}

fn make(m: &mut Machine, []: [Cell; 0]) -> Result<Flow> {
    let mut specs = Vec::new();
    for name in changed_files(m) {
        let (module, spec) = (files::file_mut(m, name).loaded_into.unwrap_or(Atom::USER), known(m, name));
        report(m, Diagnostic::new(Severity::Note, format!("reloading {}", m.heap.name(name))));
        specs.push(m.heap.qualified(module, spec));
    }
    let specs = m.heap.list(&specs);
    consult(m, [specs])
}

fn exists_source(m: &mut Machine, [spec]: [Cell; 1]) -> Result<Flow> {
    if let Some([name]) = m.heap.unpack_named(spec, "library")
        && let name = files::spelling(m, name)?
        && (library::is_provided(&name) || toolkit::names(m).any(|kit| kit == name))
    {
        return Ok(Flow::Succeed);
    }
    if hooks::is_aliased(m, spec) {
        let path = m.heap.new_var();
        return Ok(m.call_system("$aliased_source", &[spec, path]));
    }
    Ok(is_found(m, spec)?.into())
}

/// Whether a term names a source that can be loaded without following an alias.
fn is_found(m: &mut Machine, spec: Cell) -> Result<bool> {
    if m.heap.args(spec).len() == 1 {
        return Ok(false);
    }
    let (name, asker) = (files::spelling(m, spec)?, current_session(m).map(|session| session.place.file));
    Ok(files::find(m, &name, asker).is_some())
}

/// A file's name as programs are given it: its whole path, if it has one.
pub fn full_name(m: &mut Machine, file: Atom) -> Cell {
    match files::file(m, file).map(|file| file.origin.clone()) {
        Some(Origin::Disk(path)) => m.heap.atom(&crate::host::with_slashes(path)),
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
    let pairs = owned.into_iter().map(|(functor, name)| [most_general(m, functor), full_name(m, name)]).collect();
    Ok(one_row_of(m, [head, file], pairs))
}

/// The source that a term names.
pub fn locate(m: &mut Machine, spec: Cell, asker: Option<Atom>) -> Result<Atom> {
    let known = m.heap.unpack_named(spec, "$source").and_then(|[name]| files::file(m, name.as_atom()?));
    if let Some(file) = known {
        return Ok(file.name);
    }
    // An alias gets this far only if none of its folders has the file.
    if m.heap.args(spec).len() == 1 {
        let name = words::plain_term(m, spec);
        return Err(files::missing(m, &name, spec));
    }
    let name = files::spelling(m, spec)?;
    let found = files::find(m, &name, asker).filter(|&file| super::stand_ins::admit(m, &name, file, asker));
    found.ok_or_else(|| files::missing(m, &name, spec))
}

fn open_source(m: &mut Machine, [spec, module, options, found, depth]: [Cell; 5]) -> Result<bool> {
    let (module, options) = (m.heap.expect_atom(module)?, LoadOptions::parse(m, options)?);
    let outer = m.state::<Loader>().sessions.len();
    if outer == 0 {
        m.state::<Omissions>().unsupported.values_mut().for_each(|was_said| *was_said = false);
    }
    let (asker, is_optional) = (current_session(m).map(|it| it.place.file), options.condition == Condition::Exists);
    let is_typed = spec == Atom::USER.into() && options.stream.is_none();
    let mut awaits_typing = false;
    let file = if let Some(stream) = options.stream {
        Some(read_stream(m, spec, stream)?)
    } else if let Some([name]) = m.heap.unpack_named(spec, "library") {
        let name = files::spelling(m, name)?;
        let kit = if library::is_provided(&name) { None } else { Some(toolkit::source(m, &name)) };
        if kit == Some(None) && !is_optional {
            return Err(Error::existence("source_sink", spec));
        }
        kit.flatten()
    } else if is_typed {
        let (file, has_more) = typed::begin(m)?;
        awaits_typing = has_more;
        Some(file)
    } else if is_optional && !is_found(m, spec)? {
        None
    } else {
        Some(locate(m, spec, asker)?)
    };
    if let Some(file) = file {
        if options.encoding.is_some() {
            files::file_mut(m, file).encoding = options.encoding;
        }
        if options.must_be_module {
            expect_module(m, file)?;
        }
        if is_wanted(m, file, &options) {
            start(m, file, module, is_typed, awaits_typing, &options)?;
        }
    }
    // Nothing is imported from a file that is not there.
    let is_library = m.heap.unpack_named::<1>(spec, "library").is_some();
    let source = file.map_or(if is_library { spec } else { Cell::NIL }, Cell::from);
    Ok(m.unify(found, source) && m.unify(depth, Cell::count(outer)))
}

fn is_wanted(m: &mut Machine, file: Atom, options: &LoadOptions) -> bool {
    // A file that loads itself, by however many steps, would never end.
    if m.state::<Loader>().sessions.iter().any(|it| it.file == file && !it.is_read) {
        return false;
    }
    match options.condition {
        _ if files::file_mut(m, file).loaded_into.is_none() || options.stream.is_some() => true,
        Condition::Always => true,
        Condition::Changed | Condition::Exists => changed_files(m).contains(&file),
        Condition::NotLoaded => false,
    }
}

/// Raises an error unless a source starts with `:- module(Name, Exports)`, after any word on its encoding.
fn expect_module(m: &mut Machine, file: Atom) -> Result<()> {
    let (text, options) = (files::read(m, file)?.0, reading::options(m));
    let mut reader = syntax::Reader::new(&text);
    loop {
        let read = reader.next(&mut m.heap, &m.operators, &options).map_err(|error| error.to_error(&mut m.heap))?;
        let term = read.map_or_else(|| m.heap.atom("end_of_file"), |read| read.term);
        let goal = directive_in(m, term).and_then(|goal| m.heap.functor(goal));
        match goal.map(|goal| (m.heap.name(goal.name()), goal.arity())) {
            Some(("module", 2)) => return Ok(()),
            Some(("encoding" | "expects_dialect", 1)) => {}
            _ => {
                let why = format!("{} does not start with `:- module(Name, Exports).`", m.heap.name(file));
                return Err(Error::domain("module_header", term).because(why));
            }
        }
    }
}

/// Makes a source of the rest of a stream, under the name that a term spells.
fn read_stream(m: &mut Machine, name: Cell, stream: Cell) -> Result<Atom> {
    let (name, stream) = (files::spelling(m, name)?, streams::text_input(m, stream)?);
    let text = streams::read_ahead(m, stream, |_, _| None)?;
    m.heap.charge(text.len())?;
    Ok(files::give(m, &name, &text))
}

/// Reads a source, and gives the place before its first term.
pub fn beginning(m: &mut Machine, file: Atom) -> Result<SourceSpan> {
    let (content, remarks) = files::read(m, file)?;
    m.state::<Excused>().0.retain(|place, _| place.0 != file);
    let text = &mut files::file_mut(m, file).text;
    (text.content, text.translation) = (content, None);
    let place = SourceSpan { file, text: text.clone(), span: 0..0, line: 1 };
    remarks.into_iter().for_each(|remark| report(m, remark));
    Ok(place)
}

fn start(
    m: &mut Machine,
    file: Atom,
    module: Atom,
    is_typed: bool,
    awaits_typing: bool,
    options: &LoadOptions,
) -> Result<()> {
    if options.is_announced {
        report(m, Diagnostic::new(Severity::Note, format!("loading {}", m.heap.name(file))));
    }
    let place = beginning(m, file)?;
    if !is_typed {
        crate::turbo::leave(m);
    }
    options.module.into_iter().for_each(|name| m.heap.atoms.pin(name));
    m.heap.atoms.pin(module);
    let mut trailing = Vec::new();
    if files::file_mut(m, file).loaded_into.replace(module).is_some() {
        trailing = clauses::forget(m, file);
        modules::forget(m, file);
    }
    m.state::<Omissions>().skipped.retain(|_, place| place.file != file);
    let loader = m.state::<Loader>();
    let lint = Lint::new(&place.text, loader.sessions.last().map_or(loader.style, |outer| outer.lint.style));
    loader.sessions.push(Session {
        file,
        place,
        includers: Vec::new(),
        module,
        branches: Vec::new(),
        afterwards: Default::default(),
        has_begun: false,
        has_ended: false,
        is_read: false,
        is_done: false,
        given_name: options.module,
        is_typed,
        awaits_typing,
        outer_quotes: None,
        trailing,
        defined: Default::default(),
        declared: Default::default(),
        latest: None,
        matching: Vec::new(),
        loans: Vec::new(),
        lint,
    });
    Ok(())
}

fn close_source(m: &mut Machine, [depth]: [Cell; 1]) -> Result<()> {
    let depth = m.heap.expect_count(depth)?;
    let sessions = &mut m.state::<Loader>().sessions;
    let mut ended = sessions.split_off(depth.min(sessions.len()));
    ended.iter_mut().rev().for_each(|session| session.restore_flags(m));
    // abort/0 closes each load on its way out.
    ended.retain(|session| !session.is_done);
    m.state::<Loader>().stopped.splice(..0, ended);
    note_source_module(m);
    Ok(())
}
