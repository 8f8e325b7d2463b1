//! The operating system's clock, files and randomness, which an engine has until its host gives it others.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, Instant, UNIX_EPOCH};
use std::{env, fs, io, thread};

use super::{Clock, FileInfo, FileSystem, OpenFile, OpenMode};

/// A number that differs from call to call, whatever seed the host has set.
pub fn unpredictable() -> u64 {
    RandomState::new().hash_one(())
}

/// Starts when it is first read, so that making one is safe on a platform that has no clock.
#[derive(Default)]
pub struct OsClock(OnceLock<Instant>);

impl Clock for OsClock {
    fn elapsed(&self) -> Duration {
        self.0.get_or_init(Instant::now).elapsed()
    }

    fn sleep(&self, time: Duration) {
        thread::sleep(time);
    }

    fn unix_time(&self) -> Duration {
        UNIX_EPOCH.elapsed().unwrap_or_default()
    }

    #[cfg(any(unix, windows))]
    fn cpu_time(&self) -> Duration {
        cpu_time::ThreadTime::try_now().map(|time| time.as_duration()).unwrap_or_default()
    }

    #[cfg(any(unix, windows))]
    fn process_cpu_time(&self) -> Duration {
        cpu_time::ProcessTime::try_now().map(|time| time.as_duration()).unwrap_or_default()
    }
}

pub struct OsFiles;

impl FileSystem for OsFiles {
    fn open(&self, path: &Path, mode: OpenMode) -> io::Result<Box<dyn OpenFile>> {
        let (mut options, writes) = (fs::OpenOptions::new(), mode != OpenMode::Read);
        options.read(!writes).write(writes).create(writes);
        Ok(Box::new(options.append(mode == OpenMode::Append).truncate(mode == OpenMode::Write).open(path)?))
    }

    fn info(&self, path: &Path) -> io::Result<FileInfo> {
        let data = path.metadata()?;
        Ok(FileInfo {
            is_file: data.is_file(),
            is_directory: data.is_dir(),
            is_read_only: data.permissions().readonly(),
            size: data.len(),
            modified: data.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default(),
        })
    }

    fn read_dir(&self, path: &Path) -> io::Result<Vec<String>> {
        path.read_dir()?.map(|entry| Ok(entry?.file_name().to_string_lossy().into())).collect()
    }

    fn create_dir(&self, path: &Path) -> io::Result<()> {
        fs::create_dir(path)
    }

    fn remove_dir(&self, path: &Path) -> io::Result<()> {
        fs::remove_dir(path)
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn rename(&self, old: &Path, new: &Path) -> io::Result<()> {
        fs::rename(old, new)
    }

    fn canonical_path(&self, path: &Path) -> PathBuf {
        dunce::canonicalize(path).unwrap_or_else(|_| path.into())
    }

    fn current_dir(&self) -> PathBuf {
        env::current_dir().unwrap_or_default()
    }

    fn temp_dir(&self) -> PathBuf {
        env::temp_dir()
    }

    fn home_dir(&self) -> Option<PathBuf> {
        env::home_dir()
    }

    fn env_var(&self, name: &str) -> Option<String> {
        env::var_os(name).map(|value| value.to_string_lossy().into())
    }
}
