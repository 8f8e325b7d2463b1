//! The user's files, and keeping an engine's program the same as they are.

use std::collections::BTreeSet;
use std::path::Path;

use hornlet::{Builder, Engine, Error, FileSystem, MemoryFiles, PROGRAMS, Result, Severity};

use crate::host;
use crate::page::Page;
use crate::request::{Place, Query, SourceFile};

/// WebAssembly's memory never shrinks, and may come to twice this. A phone has to find room for it.
const MEMORY_LIMIT: usize = 256 << 20;
/// The room for the user's files, and those that programs write.
const CAPACITY: usize = 64 << 20;

/// A file's name as the page has it, with no `.`, `..` or root.
pub fn plain_name(name: &str) -> String {
    MemoryFiles::new(0).canonical_path(Path::new(name)).to_string_lossy().trim_start_matches('/').into()
}

/// The files, which outlast any engine.
pub struct Workspace {
    pub files: MemoryFiles,
    /// Those that are the user's.
    names: BTreeSet<String>,
}

/// The names of the files that differ from what they were.
#[derive(Default)]
pub struct Changes {
    edited: BTreeSet<String>,
    added_or_removed: BTreeSet<String>,
}

impl Workspace {
    pub fn new() -> Workspace {
        Workspace { files: MemoryFiles::new(CAPACITY), names: BTreeSet::new() }
    }

    pub fn builder(&self) -> Builder {
        let builder = Engine::builder().programs(PROGRAMS).memory_limit(MEMORY_LIMIT).random_seed(host::seed());
        builder.file_system(self.files.clone()).allow_files(true)
    }

    /// Makes the files what the editor has, and adds to `changes`.
    pub fn update(&mut self, files: &[SourceFile], changes: &mut Changes) -> Result<()> {
        let names: BTreeSet<String> = files.iter().map(|file| plain_name(&file.name)).collect();
        changes.added_or_removed.extend(self.names.symmetric_difference(&names).cloned());
        for gone in self.names.difference(&names) {
            // A program may have removed it first.
            let _ = self.files.remove_file(Path::new(gone));
        }
        self.names = names;
        let mut differing =
            files.iter().filter(|it| !self.files.read(&it.name).is_ok_and(|old| old == it.text.as_bytes()));
        let outcome = differing.try_for_each(|SourceFile { name, text }| {
            changes.edited.insert(plain_name(name));
            self.files.write(name, text).map_err(|error| Error::Usage(format!("cannot keep {name}: {error}")))
        });
        self.files.take_written();
        outcome
    }
}

/// What one engine has been given.
#[derive(Default)]
pub struct Program {
    /// Those since it last loaded.
    pub changes: Changes,
    is_used: bool,
    /// Whether loading was stopped half way.
    is_partial: bool,
    has_errors: bool,
    spied: BTreeSet<(String, usize)>,
}

fn loaded(engine: &Engine) -> BTreeSet<String> {
    engine.loaded_files().iter().map(|name| plain_name(name)).collect()
}

impl Program {
    /// Whether a query needs an empty database: it asks for one, or loading into this one would leave something stale.
    pub fn is_stale(&self, engine: &Engine, query: &Query) -> bool {
        let (loaded, moved) = (loaded(engine), &self.changes.added_or_removed);
        let is_other = query.program.as_ref().is_some_and(|file| !loaded.contains(&plain_name(file)));
        // A new file may be the one that was missing.
        let is_moved = !moved.is_disjoint(&loaded) || self.has_errors && !moved.is_empty();
        self.is_used && (query.afresh || is_other || is_moved || self.is_partial)
    }

    /// Loads a file into an empty database, or else loads again those that have changed.
    pub fn load(&mut self, engine: &mut Engine, file: Option<&str>, page: &Page) -> Result<()> {
        let is_edited = !std::mem::take(&mut self.changes).edited.is_disjoint(&loaded(engine));
        let mut outcome = match (std::mem::replace(&mut self.is_used, true), file) {
            (false, Some(file)) => engine.consult(file),
            _ if !is_edited => return Ok(()),
            // Any other kind of query would abandon the one that waits.
            _ if engine.break_level() > 0 => engine.toplevel_query("make")?.succeeds().map(|_| Vec::new()),
            _ => engine.run("system:make").map(|_| Vec::new()),
        };
        while let Err(Error::Halt(_)) = outcome {
            page.note("The program halted as it was loaded, but it stays loaded for queries.");
            outcome = engine.resume_consult();
        }
        self.is_partial = outcome.is_err();
        self.has_errors |= outcome?.iter().chain(&engine.take_diagnostics()).any(|it| it.severity == Severity::Error);
        Ok(())
    }

    /// Spies on the predicates at some places, instead of those at the places before.
    pub fn spy(&mut self, engine: &mut Engine, places: &[Place]) {
        let files = engine.loaded_files();
        let predicate = |place: &Place| {
            engine.predicate_at(files.iter().find(|name| plain_name(name) == plain_name(&place.file))?, place.line)
        };
        let wanted: BTreeSet<_> = places.iter().filter_map(predicate).collect();
        self.spied.difference(&wanted).for_each(|(name, arity)| engine.set_spy_point(name, *arity, false));
        wanted.iter().for_each(|(name, arity)| engine.set_spy_point(name, *arity, true));
        self.spied = wanted;
    }
}
