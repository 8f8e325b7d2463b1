//! A file system that is held in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{FileInfo, FileSystem, OpenFile, OpenMode};

/// Files held in memory, under the directory `/`. Clones share them, so a host keeps one to see what a program wrote.
///
/// Files have no times. One that is removed or renamed while it is open can no longer be read or written.
#[derive(Clone, Debug)]
pub struct MemoryFiles(Arc<Mutex<Tree>>);

#[derive(Debug)]
struct Tree {
    /// By absolute path, so what is under a directory comes straight after it. A directory has no bytes.
    entries: BTreeMap<PathBuf, Option<Vec<u8>>>,
    free: usize,
    written: BTreeSet<PathBuf>,
}

impl MemoryFiles {
    /// An empty file system that is full at so many bytes, names included. An engine's memory limit does not cover it.
    pub fn new(capacity: usize) -> MemoryFiles {
        let entries = [("/".into(), None)].into();
        MemoryFiles(Arc::new(Mutex::new(Tree { entries, free: capacity, written: BTreeSet::new() })))
    }

    /// Makes or replaces a file, and makes the directories above it.
    pub fn write(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> io::Result<()> {
        let (path, contents) = (self.canonical_path(path.as_ref()), contents.as_ref());
        let missing: Vec<_> = path.ancestors().skip(1).take_while(|above| self.info(above).is_err()).collect();
        missing.into_iter().rev().try_for_each(|directory| self.create_dir(directory))?;
        self.tree().put(&path, Some(contents.into()))
    }

    /// What a file holds.
    pub fn read(&self, path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
        self.tree().file(&self.canonical_path(path.as_ref())).cloned()
    }

    /// The files that have been made or written to since this was last called, by their absolute paths.
    ///
    /// ```
    /// let files = hornlet_engine::MemoryFiles::new(1 << 20);
    /// let mut engine = hornlet_engine::Engine::builder().file_system(files.clone()).allow_files(true).build();
    /// engine.run("tell('notes.txt'), write(hello), told")?;
    /// assert_eq!(files.take_written(), [std::path::Path::new("/notes.txt")]);
    /// assert!(files.take_written().is_empty());
    /// # Ok::<(), hornlet_engine::Error>(())
    /// ```
    pub fn take_written(&self) -> Vec<PathBuf> {
        std::mem::take(&mut self.tree().written).into_iter().collect()
    }

    fn tree(&self) -> MutexGuard<'_, Tree> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn cost(path: &Path, entry: &Option<Vec<u8>>) -> usize {
    size_of::<(PathBuf, Vec<u8>)>() + path.as_os_str().len() + entry.as_ref().map_or(0, Vec::len)
}

impl Tree {
    fn file(&mut self, path: &Path) -> io::Result<&mut Vec<u8>> {
        Ok(self.entries.get_mut(path).ok_or(ErrorKind::NotFound)?.as_mut().ok_or(ErrorKind::IsADirectory)?)
    }

    /// All that is under a directory, however deep.
    fn under(&self, directory: &Path) -> io::Result<impl Iterator<Item = &PathBuf>> {
        if self.entries.get(directory).ok_or(ErrorKind::NotFound)?.is_some() {
            return Err(ErrorKind::NotADirectory.into());
        }
        let after = self.entries.range(directory.to_owned()..).skip(1).map(|(path, _)| path);
        Ok(after.take_while(move |path| path.starts_with(directory)))
    }

    /// Adds an entry, in place of any file. If that fails, nothing has changed.
    fn put(&mut self, path: &Path, entry: Option<Vec<u8>>) -> io::Result<()> {
        self.under(path.parent().unwrap_or(path)).map(drop)?;
        let freed = match self.entries.get(path) {
            Some(_) if entry.is_none() => return Err(ErrorKind::AlreadyExists.into()),
            Some(None) => return Err(ErrorKind::IsADirectory.into()),
            old => old.map_or(0, |old| cost(path, old)),
        };
        self.free = (self.free + freed).checked_sub(cost(path, &entry)).ok_or(ErrorKind::StorageFull)?;
        self.written.extend(entry.is_some().then(|| path.into()));
        self.entries.insert(path.into(), entry);
        Ok(())
    }

    fn take(&mut self, path: &Path) -> Option<Vec<u8>> {
        let entry = self.entries.remove(path)?;
        self.free += cost(path, &entry);
        self.written.remove(path);
        entry
    }
}

impl FileSystem for MemoryFiles {
    fn open(&self, path: &Path, mode: OpenMode) -> io::Result<Box<dyn OpenFile>> {
        let (path, mut tree) = (self.canonical_path(path), self.tree());
        if mode == OpenMode::Write || mode != OpenMode::Read && !tree.entries.contains_key(&path) {
            tree.put(&path, Some(Vec::new()))?;
        }
        tree.file(&path)?;
        Ok(Box::new(Handle { files: self.clone(), path, position: 0, appends: mode == OpenMode::Append }))
    }

    fn info(&self, path: &Path) -> io::Result<FileInfo> {
        let tree = self.tree();
        let entry = tree.entries.get(&self.canonical_path(path)).ok_or(ErrorKind::NotFound)?;
        Ok(entry.as_ref().map_or(FileInfo::directory(), |bytes| FileInfo::file(bytes.len() as u64)))
    }

    fn read_dir(&self, path: &Path) -> io::Result<Vec<String>> {
        let (directory, tree) = (self.canonical_path(path), self.tree());
        let children = tree.under(&directory)?.filter(|path| path.parent() == Some(&directory));
        Ok(children.filter_map(|path| Some(path.file_name()?.to_string_lossy().into())).collect())
    }

    fn create_dir(&self, path: &Path) -> io::Result<()> {
        self.tree().put(&self.canonical_path(path), None)
    }

    fn remove_dir(&self, path: &Path) -> io::Result<()> {
        let (path, mut tree) = (self.canonical_path(path), self.tree());
        if tree.under(&path)?.next().is_some() {
            return Err(ErrorKind::DirectoryNotEmpty.into());
        }
        path.parent().ok_or(ErrorKind::PermissionDenied)?;
        tree.take(&path);
        Ok(())
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        let (path, mut tree) = (self.canonical_path(path), self.tree());
        tree.file(&path)?;
        tree.take(&path);
        Ok(())
    }

    fn rename(&self, old: &Path, new: &Path) -> io::Result<()> {
        let (old, mut tree) = (self.canonical_path(old), self.tree());
        tree.file(&old)?;
        let bytes = tree.take(&old);
        tree.put(&self.canonical_path(new), bytes.clone()).or_else(|error| tree.put(&old, bytes).and(Err(error)))
    }
}

struct Handle {
    files: MemoryFiles,
    path: PathBuf,
    position: u64,
    appends: bool,
}

impl Handle {
    fn with_cursor<T>(&mut self, work: impl FnOnce(&mut Cursor<&mut Vec<u8>>) -> io::Result<T>) -> io::Result<T> {
        let mut tree = self.files.tree();
        let mut cursor = Cursor::new(tree.file(&self.path)?);
        cursor.set_position(self.position);
        work(&mut cursor).inspect(|_| self.position = cursor.position())
    }
}

impl Read for Handle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.with_cursor(|cursor| cursor.read(buffer))
    }
}

impl Seek for Handle {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        self.with_cursor(|cursor| cursor.seek(target))
    }
}

impl Write for Handle {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut tree = self.files.tree();
        let (free, file) = (tree.free, tree.file(&self.path)?);
        let start = if self.appends { file.len() } else { usize::try_from(self.position).unwrap_or(usize::MAX) };
        let end = start.saturating_add(bytes.len());
        let left = free.checked_sub(end.saturating_sub(file.len())).ok_or(ErrorKind::StorageFull)?;
        file.try_reserve(free - left)?;
        file.resize(end.max(file.len()), 0);
        file[start..end].copy_from_slice(bytes);
        (tree.free, self.position) = (left, end as u64);
        tree.written.insert(self.path.clone());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
