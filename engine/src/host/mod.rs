//! All that touches the world outside the engine: clocks, random seeds, files and streams. This layer uses no other.
//!
//! Only os.rs calls the operating system, as clippy.toml makes sure, and only for what the host has not replaced.

mod clock;
mod files;
mod memory_files;
#[expect(clippy::disallowed_methods, clippy::disallowed_types)]
mod os;
pub mod streams;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use clock::Clock;
pub use files::{FileInfo, FileSystem, OpenFile, OpenMode};
pub use memory_files::MemoryFiles;
pub use os::unpredictable;

/// Whether a message may advise an option of the command. A browser has none.
pub const HAS_COMMAND_LINE: bool = !cfg!(target_family = "wasm");

/// A path as programs are given it: with `/` between its parts on Windows too, as SWI-Prolog has it.
pub fn with_slashes(path: impl AsRef<Path>) -> String {
    path.as_ref().to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// Whether a path starts at the root. `Path::is_absolute` knows of none that does in WebAssembly.
pub fn is_absolute(path: &Path) -> bool {
    if cfg!(windows) { path.is_absolute() } else { path.has_root() }
}

/// One engine's view of the outside.
pub struct Host {
    /// The evaluator shares this, for `cputime` and `realtime`.
    pub clock: Arc<dyn Clock>,
    /// Where each sequence of random numbers gets its seed, unless the program gives one.
    pub seeds: fastrand::Rng,
    pub files: Box<dyn FileSystem>,
    pub files_allowed: bool,
    /// Where relative file names start, if the program has changed that. The process's own directory never changes.
    pub directory: Option<PathBuf>,
}

impl Default for Host {
    fn default() -> Host {
        Host {
            clock: Arc::new(os::OsClock::default()),
            seeds: fastrand::Rng::with_seed(unpredictable()),
            files: Box::new(os::OsFiles),
            files_allowed: false,
            directory: None,
        }
    }
}

impl Host {
    /// What a name means in this engine's working directory. `~` at its start is the user's home.
    pub fn resolve(&self, name: impl AsRef<Path>) -> PathBuf {
        let name = name.as_ref();
        if let Ok(rest) = name.strip_prefix("~")
            && let Some(home) = self.files.home_dir()
        {
            return home.join(rest);
        }
        self.directory.as_ref().map_or_else(|| name.to_owned(), |directory| directory.join(name))
    }

    /// A resolved path from the root, with no `.` or `..` in it.
    pub fn absolute(&self, path: &Path) -> PathBuf {
        files::absolute(&*self.files, path)
    }

    pub fn is_file(&self, path: &Path) -> bool {
        self.files.info(path).is_ok_and(|info| info.is_file)
    }

    pub fn is_directory(&self, path: &Path) -> bool {
        self.files.info(path).is_ok_and(|info| info.is_directory)
    }

    /// The names in a folder, which is the working directory if its name is empty. There are none if it is unreadable.
    pub fn names_in(&self, folder: impl AsRef<Path>) -> Vec<String> {
        self.files.read_dir(&self.resolve(Path::new(".").join(folder))).unwrap_or_default()
    }
}
