//! Source files: finding one by name, reading it, and remembering those that have been loaded.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Diagnostic, Text, decoding, translation};
use crate::builtins::streams;
use crate::host::OpenMode;
use crate::host::streams::{Encoding, plain_text};
use crate::machine::{Machine, State};
use crate::term::{Atom, Cell, Error, Result, View};

/// What is tried after a name, in order.
const EXTENSIONS: [&str; 5] = ["", ".pro", ".pl", ".PRO", ".PL"];

/// Which source a file is. Two names for the same source have equal origins.
#[derive(Clone, PartialEq, Eq)]
pub enum Origin {
    /// By its canonical path.
    Disk(PathBuf),
    /// By its place in the host's table.
    Bundled(usize),
    /// A text that the host gave, or that was typed, by its name.
    Given(String),
}

/// A source that has been found.
#[derive(Clone)]
pub struct File {
    /// The name that it is shown by, which no other file has. The atom is pinned.
    pub name: Atom,
    pub origin: Origin,
    /// The text that was last read.
    pub text: Text,
    /// The module into which it was loaded, once it has been.
    pub loaded_into: Option<Atom>,
    /// The module that it declares.
    pub module: Option<Atom>,
    /// The file that includes it.
    pub part_of: Option<Atom>,
    /// The encoding that load_files/2 has been given for it.
    pub encoding: Option<Encoding>,
}

#[derive(Default)]
pub struct Sources {
    bundled: Vec<Text>,
    /// The files that the host named, which may be loaded even if no others may.
    permitted: Vec<PathBuf>,
    pub files: Vec<File>,
    /// Whether the files that are loaded are only checked, and their goals are not run.
    pub is_checking: bool,
    /// Whether a Turbo Prolog goal that needs a user or a file is passed over, as it is for a grader.
    pub is_unattended: bool,
}

impl State for Sources {
    fn bytes(&self) -> usize {
        let weight = |text: &Text| if text.translation.is_some() { translation::BYTES_PER_BYTE } else { 1 };
        self.files.iter().map(|file| file.text.content.len() * weight(&file.text)).sum()
    }
}

/// Adds to the table of bundled programs.
pub fn add_program(m: &mut Machine, name: &str, text: &str) {
    m.state::<Sources>().bundled.push(Text::new(name, text));
}

pub fn programs(m: &Machine) -> &[Text] {
    m.states.find::<Sources>().map_or(&[], |sources| &sources.bundled)
}

/// The place in that table of the program that a name stands for.
pub fn program_named(m: &Machine, name: &str) -> Option<usize> {
    EXTENSIONS.iter().find_map(|ending| programs(m).iter().position(|it| it.name.strip_prefix(name) == Some(ending)))
}

/// The source for a place in that table.
pub fn program(m: &mut Machine, number: usize) -> Atom {
    register(m, programs(m)[number].name.to_string(), Origin::Bundled(number))
}

pub fn file(m: &Machine, name: Atom) -> Option<&File> {
    m.states.find::<Sources>()?.files.iter().find(|file| file.name == name)
}

pub fn file_mut(m: &mut Machine, name: Atom) -> &mut File {
    m.state::<Sources>().files.iter_mut().find(|file| file.name == name).expect("a file is never forgotten")
}

/// The module in which the source that is shown by a name was read, outside any unit of tests.
pub fn module_reading(m: &Machine, shown: &str) -> Atom {
    let part = m.states.find::<Sources>().and_then(|sources| sources.files.iter().find(|it| *it.text.name == *shown));
    let whole = part.and_then(|part| file(m, part.part_of.unwrap_or(part.name)));
    whole.and_then(|whole| whole.module.or(whole.loaded_into)).unwrap_or(Atom::USER)
}

pub fn is_bundled(m: &Machine, name: Atom) -> bool {
    file(m, name).is_some_and(|file| matches!(file.origin, Origin::Bundled(_)))
}

/// The file name that a term spells: text, or `folder/name`.
pub fn spelling(m: &Machine, spec: Cell) -> Result<String> {
    m.heap.expect_acyclic(spec)?;
    let (mut rest, mut parts) = (spec, Vec::new());
    let text = |part| match m.heap.view(part) {
        View::Var => Err(Error::instantiation()),
        View::Compound(..) => Err(Error::existence("source_sink", spec)),
        _ => streams::text_of(&m.heap, part),
    };
    while let Some([folder, name]) = m.heap.unpack(rest, Atom::SLASH) {
        parts.push(text(name)?);
        rest = folder;
    }
    parts.push(text(rest)?);
    parts.reverse();
    Ok(parts.join("/"))
}

/// The canonical path of a file, if there is one that is no folder.
fn existing(m: &mut Machine, path: &Path) -> Option<PathBuf> {
    let path = m.host.resolve(path);
    m.host.files.info(&path).is_ok_and(|it| !it.is_directory).then(|| m.host.files.canonical_path(&path))
}

/// Lets the file that a name stands for be loaded, whether or not the host allows others.
pub fn permit(m: &mut Machine, name: &str) {
    let found = EXTENSIONS.iter().find_map(|extension| existing(m, Path::new(&format!("{name}{extension}"))));
    m.state::<Sources>().permitted.extend(found);
}

/// Finds a source: beside the file that asks for it, then in the working directory, then among the bundled programs.
pub fn find(m: &mut Machine, name: &str, asker: Option<Atom>) -> Option<Atom> {
    let names = EXTENSIONS.map(|extension| format!("{name}{extension}"));
    let bundled = |m: &mut Machine| {
        program_named(m, name).map(|number| (programs(m)[number].name.to_string(), Origin::Bundled(number)))
    };
    let on_disk = |m: &mut Machine, folder: &Path, shown: &Path| {
        names.iter().find_map(|name| {
            let path = existing(m, &folder.join(name))?;
            let is_allowed = m.host.files_allowed || m.state::<Sources>().permitted.contains(&path);
            is_allowed.then(|| (shown.join(name).to_string_lossy().into_owned(), Origin::Disk(path)))
        })
    };
    let beside = asker.and_then(|asker| file(m, asker).cloned()).and_then(|asker| match &asker.origin {
        Origin::Disk(path) => on_disk(m, path.parent()?, Path::new(&*asker.text.name).parent()?),
        Origin::Bundled(_) => bundled(m),
        Origin::Given(_) => None,
    });
    let (shown, origin) = beside.or_else(|| on_disk(m, Path::new(""), Path::new(""))).or_else(|| bundled(m))?;
    Some(register(m, shown, origin))
}

/// The error for a source that `find` did not find. In the sandbox it does not say whether the file exists.
pub fn missing(m: &mut Machine, name: &str, spec: Cell) -> Error {
    streams::check_file_access(m, Path::new(name)).err().unwrap_or_else(|| Error::existence("source_sink", spec))
}

/// Makes a source of a text.
pub fn give(m: &mut Machine, name: &str, content: &str) -> Atom {
    let name = register(m, name.into(), Origin::Given(name.into()));
    file_mut(m, name).text.content = plain_text(content).into();
    name
}

fn register(m: &mut Machine, mut shown: String, origin: Origin) -> Atom {
    let sources = m.states.get::<Sources>();
    if let Some(known) = sources.files.iter().find(|file| file.origin == origin) {
        return known.name;
    }
    while sources.files.iter().any(|file| *file.text.name == shown) {
        shown = match origin {
            Origin::Disk(_) => format!("./{shown}"),
            Origin::Bundled(_) => format!("{shown} (bundled)"),
            Origin::Given(_) => format!("{shown} (text)"),
        };
    }
    let (name, text) = (m.heap.atoms.pinned(&shown), Text::new(shown, ""));
    sources.files.push(File { name, origin, text, loaded_into: None, module: None, part_of: None, encoding: None });
    name
}

/// What a source holds now, and remarks on how it was saved.
pub fn read(m: &mut Machine, name: Atom) -> Result<(Arc<str>, Vec<Diagnostic>)> {
    let path = match file_mut(m, name).origin.clone() {
        Origin::Disk(path) => path,
        Origin::Bundled(number) => return Ok((m.state::<Sources>().bundled[number].content.clone(), Vec::new())),
        Origin::Given(_) => return Ok((file_mut(m, name).text.content.clone(), Vec::new())),
    };
    let (mut bytes, room) = (Vec::new(), m.heap.limit().saturating_sub(m.heap.memory()).min(u32::MAX as usize) / 3);
    let result =
        m.host.files.open(&path, OpenMode::Read).and_then(|file| file.take(room as u64).read_to_end(&mut bytes));
    match result {
        Ok(length) if length == room => return Err(Error::memory()),
        Ok(_) => {}
        Err(error) => return Err(Error::permission("open", "source_sink", name.into()).because(error.to_string())),
    }
    let asked = file_mut(m, name).encoding;
    let (text, remarks) = decoding::decode(m.heap.name(name), &std::mem::take(&mut bytes), asked);
    m.heap.charge(text.content.len())?;
    Ok((text.content, remarks))
}

/// Whether a name that is no source is a folder. In the sandbox nothing is said to be.
pub fn is_folder(m: &mut Machine, name: &str) -> bool {
    m.host.files_allowed && m.host.is_directory(&m.host.resolve(name))
}

/// The text of a bundled program.
pub fn bundled_text(m: &Machine, name: Atom) -> Option<&Text> {
    let Origin::Bundled(number) = file(m, name)?.origin else { return None };
    m.states.find::<Sources>()?.bundled.get(number)
}

/// The names that a missing source may have been meant for: the files in its folder, and the bundled programs.
pub fn neighbours(m: &mut Machine, name: &str) -> Vec<String> {
    let folder = Path::new(name).parent().unwrap_or(Path::new(""));
    let mut names = Vec::new();
    if m.host.files_allowed {
        names.extend(m.host.names_in(folder).iter().map(|entry| folder.join(entry).to_string_lossy().into_owned()));
        names.sort();
    }
    names.extend(m.state::<Sources>().bundled.iter().map(|text| text.name.to_string()));
    names
}
