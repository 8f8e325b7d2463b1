//! What the engine asks of a file system.

use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

/// The files that programs load, read and write, and the environment that goes with them.
/// See [`Builder::file_system`](crate::Builder::file_system), and [`MemoryFiles`](crate::MemoryFiles) for a ready one.
///
/// A path may hold `.` and `..`, and a relative one starts in [`FileSystem::current_dir`]. `ErrorKind::NotFound`
/// becomes an existence error, and other kinds permission errors. An operation that is left out is refused.
pub trait FileSystem: Send {
    /// Opens a file. Every mode but `Read` makes the file if there is none.
    fn open(&self, path: &Path, mode: OpenMode) -> io::Result<Box<dyn OpenFile>>;

    /// What is at a path.
    fn info(&self, path: &Path) -> io::Result<FileInfo>;

    /// The names in a directory, in any order, without `.` and `..`.
    fn read_dir(&self, _path: &Path) -> io::Result<Vec<String>> {
        Err(ErrorKind::Unsupported.into())
    }

    /// Makes a directory in one that exists.
    fn create_dir(&self, _path: &Path) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    /// Removes an empty directory.
    fn remove_dir(&self, _path: &Path) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    /// Removes a file.
    fn remove_file(&self, _path: &Path) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    /// Gives a file another name, in place of any file that has it.
    fn rename(&self, _old: &Path, _new: &Path) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    /// The one path that all the names of a file share, by which it is known to be loaded. By default there are no links.
    fn canonical_path(&self, path: &Path) -> PathBuf {
        absolute(self, path)
    }

    /// The working directory in which an engine starts, which is by default `/`.
    fn current_dir(&self) -> PathBuf {
        "/".into()
    }

    /// The directory for `tmp_file/2`, which is by default the current one.
    fn temp_dir(&self) -> PathBuf {
        self.current_dir()
    }

    /// The directory that `~` stands for, if any does.
    fn home_dir(&self) -> Option<PathBuf> {
        None
    }

    /// An environment variable, for `getenv/2` and for `$NAME` in a pattern. By default there are none.
    fn env_var(&self, _name: &str) -> Option<String> {
        None
    }
}

/// A path from the root, with no `.` or `..` in it.
pub(super) fn absolute(files: &(impl FileSystem + ?Sized), path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in files.current_dir().join(path).components() {
        if part == Component::ParentDir {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    plain
}

/// What [`FileSystem::open`] gives: anything that reads, writes and seeks, such as a `File` or a `Cursor<Vec<u8>>`.
pub trait OpenFile: Read + Write + Seek + Send {}

impl<T: Read + Write + Seek + Send> OpenFile for T {}

/// What a file is opened for, as in `open/3`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum OpenMode {
    /// To read from its start.
    Read,
    /// To write, once it has been emptied.
    Write,
    /// To write at its end.
    Append,
    /// To write over it from its start.
    Update,
}

/// What [`FileSystem::info`] gives. A device or a pipe is neither a file nor a directory.
#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
#[non_exhaustive]
pub struct FileInfo {
    /// Whether it is an ordinary file.
    pub is_file: bool,
    /// Whether it is a directory.
    pub is_directory: bool,
    /// Whether it may not be changed.
    pub is_read_only: bool,
    /// Its length in bytes.
    pub size: u64,
    /// When it was last changed, as the time since the start of 1970.
    pub modified: Duration,
}

impl FileInfo {
    /// An ordinary file of so many bytes.
    pub fn file(size: u64) -> FileInfo {
        FileInfo { is_file: true, size, ..FileInfo::default() }
    }

    /// A directory.
    pub fn directory() -> FileInfo {
        FileInfo { is_directory: true, ..FileInfo::default() }
    }
}
