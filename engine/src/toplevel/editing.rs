//! edit/0,1, and the note that a file has been edited elsewhere.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::builtins::predicates::indicated;
use crate::builtins::{builtins, streams};
use crate::database::ModuleKind;
use crate::machine::{Flow, Machine, State};
use crate::source::files::{self, File, Origin, Sources};
use crate::source::{Diagnostic, Severity, report};
use crate::term::{Atom, Cell, Error, Result, Tag};

builtins! {
    "edit is det", "Opens the first file that was loaded in your editor, and then runs make/0.", edit_first;
    "edit(+What) is det",
        "Opens your editor at a predicate, as Name or Name/Arity, or at a file, and then runs make/0. \
        file(Name) may be a new one.",
        edit;
}

/// The goals that load files again, or make that pointless.
const RELOADING: &str = "make consult reconsult load_files edit halt";

/// Opens a file at a line, and returns when the user is done.
pub type Editor = Box<dyn FnMut(&Path, usize) -> io::Result<()> + Send>;

#[derive(Default)]
pub struct Editing {
    pub editor: Option<Editor>,
    comparisons: FxHashMap<Atom, Comparison>,
}

/// Whether a file differed from the text that was loaded, when it last had this time and size.
struct Comparison {
    stamp: (Duration, u64),
    loaded: Arc<str>,
    differs: bool,
}

impl State for Editing {}

fn refusal(what: Cell, why: impl Into<String>) -> Error {
    Error::permission("edit", "source", what).because(why.into())
}

fn loaded_files(m: &mut Machine) -> Vec<(File, PathBuf)> {
    let loaded = m.state::<Sources>().files.iter().filter(|file| file.loaded_into.or(file.part_of).is_some());
    loaded.filter_map(|file| Some((file.clone(), path_of(file)?))).collect()
}

fn path_of(file: &File) -> Option<PathBuf> {
    if let Origin::Disk(path) = &file.origin { Some(path.clone()) } else { None }
}

fn expect_files(m: &mut Machine) -> Result<()> {
    if m.host.files_allowed {
        return Ok(());
    }
    Err(Error::permission("run", "predicate", m.heap.atom("edit")).because("files cannot be used in the sandbox"))
}

fn edit_first(m: &mut Machine, []: [Cell; 0]) -> Result<Flow> {
    expect_files(m)?;
    let Some((file, path)) = loaded_files(m).into_iter().next() else {
        let why = "no file of your own is loaded; `edit(file('name.pl'))` starts one";
        return Err(Error::permission("run", "predicate", m.heap.atom("edit")).because(why));
    };
    open(m, file.name.into(), &path, 1)
}

fn edit(m: &mut Machine, [what]: [Cell; 1]) -> Result<Flow> {
    expect_files(m)?;
    let (module, plain) = m.heap.strip_module(Atom::SYSTEM, what);
    let named_file = m.heap.unpack_named(plain, "file").map(|[name]| name);
    let place = match named_file {
        Some(_) => None,
        None => definition(m, Some(module).filter(|&module| module != Atom::SYSTEM), plain)?,
    };
    let name = files::spelling(m, named_file.unwrap_or(plain)).or_else(|error| match plain.is_compound() {
        true if named_file.is_none() => Ok(String::new()),
        _ => Err(error),
    })?;
    let found = place.or_else(|| Some((files::find(m, &name, None)?, 1)));
    let (path, line) = match found.and_then(|(file, line)| Some((files::file(m, file)?.origin.clone(), line))) {
        Some((Origin::Disk(path), line)) => (path, line),
        _ if named_file.is_some() => (m.host.absolute(&m.host.resolve(&name)), 1),
        Some((Origin::Bundled(_), _)) => {
            return Err(refusal(what, "it is bundled; `hornlet --export DIR` makes copies"));
        }
        Some((Origin::Given(_), _)) => return Err(refusal(what, "it was not loaded from a file")),
        None => return Err(refusal(what, "it is no file, and no predicate that a loaded file defines")),
    };
    open(m, what, &path, line)
}

/// The file and the line of the program's first clause for a name, an indicator or a head.
fn definition(m: &Machine, module: Option<Atom>, what: Cell) -> Result<Option<(Atom, usize)>> {
    let (name, arity) = match (indicated(m, Atom::USER, what), m.heap.functor(what)) {
        (Ok((_, functor)), _) => (functor.name(), Some(functor.arity())),
        (_, Some(functor)) => (functor.name(), what.is_compound().then_some(functor.arity())),
        _ if what.is_var() => return Err(Error::instantiation()),
        _ => return Ok(None),
    };
    let predicates = m.db.predicates().map(|(_, it)| it).filter(|it| {
        (it.functor.name() == name && arity.is_none_or(|arity| arity == it.functor.arity()))
            && module.map_or(m.db.module_kind(it.module) == ModuleKind::User, |module| module == it.module)
    });
    let places = predicates.filter_map(|it| {
        let source = it.clauses().iter().find_map(|(_, stored)| stored.clause.source.as_ref())?;
        Some((it.module != Atom::USER, source.line as usize, source.file))
    });
    Ok(places.min_by_key(|&(is_in_module, line, _)| (is_in_module, line)).map(|(_, line, file)| (file, line)))
}

fn open(m: &mut Machine, what: Cell, path: &Path, line: usize) -> Result<Flow> {
    m.state::<streams::Streams>().flush_all();
    let editor = m.state::<Editing>().editor.as_mut().ok_or_else(|| refusal(what, "there is no editor here"))?;
    editor(path, line).map_err(|error| refusal(what, error.to_string()))?;
    Ok(m.call_system("make", &[]))
}

/// Before a query, says which loaded files have changed, unless the query is about to see to that.
pub fn note_changes(m: &mut Machine, query: Cell) {
    let first = m.heap.unpack(query, Atom::COMMA).map_or(query, |[first, _]| first);
    let is_list = first.tag() == Tag::List;
    if is_list
        || m.heap.functor(first).is_some_and(|it| RELOADING.split(' ').any(|name| name == m.heap.name(it.name())))
    {
        return;
    }
    for (file, path) in loaded_files(m) {
        if has_changed(m, &file, &path) {
            let message = format!("{} has changed since it was loaded; `make.` loads it again", file.text.name);
            report(m, Diagnostic::new(Severity::Note, message));
        }
    }
}

/// Reads the file only if it has been touched since it was last compared, and never a pipe.
fn has_changed(m: &mut Machine, file: &File, path: &Path) -> bool {
    let Some(info) = m.host.files.info(path).ok().filter(|info| info.is_file) else { return false };
    let (stamp, loaded) = ((info.modified, info.size), file.text.content.clone());
    let known = m.state::<Editing>().comparisons.get(&file.name);
    if let Some(known) = known.filter(|it| it.stamp == stamp && Arc::ptr_eq(&it.loaded, &loaded)) {
        return known.differs;
    }
    let differs = files::read(m, file.name).is_ok_and(|(content, _)| content != loaded);
    m.state::<Editing>().comparisons.insert(file.name, Comparison { stamp, loaded, differs });
    differs
}
