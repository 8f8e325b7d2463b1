//! Files and their names. Whatever looks at the file system goes through `check_file_access` first.

use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf, is_separator};

use super::arguments::{reason, text_of};
use crate::host::{self, FileSystem, OpenMode};
use crate::machine::{Flow, Machine};
use crate::term::{Cell, Error, Result, Tag};

builtins! {
    "exists_file(+File) is semidet", "File exists and is not a directory.",
        |m, [file]| usable_path(m, file).map(|path| m.host.is_file(&path));
    "exists_directory(+Directory) is semidet", "Directory exists.",
        |m, [name]| usable_path(m, name).map(|path| m.host.is_directory(&path));
    "access_file(+File, +Mode) is semidet", "File allows Mode: read, write, append, exist or none.", access_file;
    "size_file(+File, -Bytes) is det", "File's size.", size_file;
    "time_file(+File, -Time) is det", "When File was last changed, as get_time/1 gives times.", time_file;
    "delete_file(+File) is det", "Removes File.",
        |m, [file]| on(m, file, "delete", "file", FileSystem::remove_file);
    "rename_file(+Old, +New) is det", "Gives a file another name.",
        |m, [old, new]| usable_path(m, new).and_then(|new| on(m, old, "rename", "file", |fs, old| fs.rename(old, &new)));
    "make_directory(+Directory) is det", "Makes a directory.",
        |m, [name]| on(m, name, "create", "directory", FileSystem::create_dir);
    "delete_directory(+Directory) is det", "Removes an empty directory.",
        |m, [name]| on(m, name, "delete", "directory", FileSystem::remove_dir);
    "directory_files(+Directory, -Names) is det", "The names in Directory in order, with `.` and `..`.",
        directory_files;
    "expand_file_name(+Pattern, -Names) is det",
        "The files that match Pattern, in order. It may have `*`, `?`, `[a-z]`, `{a,b}`, `~` and `$NAME`.",
        super::patterns::expand_file_name;
    "working_directory(-Old, +New) is det", "Changes the directory in which relative file names start.",
        working_directory;
    "tmp_file(+Base, -File) is det", "A new name for a temporary file.", tmp_file;
    "absolute_file_name(+File, -Absolute) is det", "File's name from the root. File may be Alias(Name).", absolute_file_name;
    "is_absolute_file_name(+File) is semidet", "File's name starts at the root.",
        |m, [file]| Ok(host::is_absolute(Path::new(&text_of(&m.heap, file)?)));
    "file_base_name(+File, -Name) is det", "The last part of a file's name.", file_base_name;
    "file_directory_name(+File, -Directory) is det", "All but the last part of a file's name.", file_directory_name;
    "file_name_extension(?Base, ?Extension, ?Name) is semidet", "Adds an extension to a name, or takes it off.",
        file_name_extension;
    "directory_file_path(+Directory, +File, -Path) is det", "The name of File in Directory.", directory_file_path;
    "getenv(+Name, -Value) is semidet", "The environment variable Name has Value. Refused where files are.", getenv;
    "shell(+Command) is det", "Clears the screen for `clear` or `cls`. Others are errors: Hornlet runs no programs.",
        |m, [command]| shell(m, command);
    "shell(+Command, -Status) is det", "Like shell/1, with Status 0.",
        |m, [command, status]| shell(m, command).map(|()| m.unify(status, Cell::int(0)));
}

/// Raises an error unless the host has allowed files.
pub fn check_file_access(m: &mut Machine, path: &Path) -> Result<()> {
    if m.host.files_allowed {
        return Ok(());
    }
    let file = m.heap.atom(&path.to_string_lossy());
    Err(Error::permission("access", "source_sink", file).because("files cannot be used in the sandbox"))
}

pub(super) fn usable_path(m: &mut Machine, file: Cell) -> Result<PathBuf> {
    let name = PathBuf::from(text_of(&m.heap, file)?);
    check_file_access(m, &name)?;
    Ok(m.host.resolve(name))
}

pub(super) fn file_error(error: &io::Error, action: &'static str, kind: &'static str, file: Cell) -> Error {
    match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => Error::existence(kind, file),
        _ => Error::permission(action, kind, file),
    }
    .because(reason(error))
}

/// Does something to a file, which errors call an `action` on a `kind` of thing.
fn on<T>(
    m: &mut Machine,
    file: Cell,
    action: &'static str,
    kind: &'static str,
    operation: impl FnOnce(&(dyn FileSystem + 'static), &Path) -> io::Result<T>,
) -> Result<T> {
    let path = usable_path(m, file)?;
    operation(&*m.host.files, &path).map_err(|error| file_error(&error, action, kind, file))
}

fn unify_name(m: &mut Machine, cell: Cell, name: impl AsRef<Path>) -> Result<bool> {
    let atom = m.heap.atom(&host::with_slashes(name));
    Ok(m.unify(cell, atom))
}

fn access_file(m: &mut Machine, [file, mode]: [Cell; 2]) -> Result<bool> {
    let path = usable_path(m, file)?;
    let (path, files) = (m.host.absolute(&path), &m.host.files);
    let writable = |path: &Path| files.info(path).is_ok_and(|info| !info.is_read_only);
    let exists = files.info(&path).is_ok();
    match m.heap.expect_name(mode)? {
        "none" => Ok(true),
        "exist" => Ok(exists),
        "read" => Ok(if m.host.is_file(&path) { files.open(&path, OpenMode::Read).is_ok() } else { exists }),
        "write" | "append" => Ok(if exists { writable(&path) } else { path.parent().is_some_and(writable) }),
        _ => Err(Error::domain("io_mode", mode)),
    }
}

fn size_file(m: &mut Machine, [file, size]: [Cell; 2]) -> Result<bool> {
    let bytes = on(m, file, "read", "file", FileSystem::info)?.size;
    Ok(m.unify(size, Cell::int(bytes as i64)))
}

fn time_file(m: &mut Machine, [file, time]: [Cell; 2]) -> Result<bool> {
    let changed = on(m, file, "read", "file", FileSystem::info)?.modified;
    let seconds = m.heap.float(changed.as_secs_f64());
    Ok(m.unify(time, seconds))
}

fn directory_files(m: &mut Machine, [directory, list]: [Cell; 2]) -> Result<bool> {
    let mut names = on(m, directory, "read", "file", FileSystem::read_dir)?;
    names.sort();
    let names = [".", ".."].into_iter().chain(names.iter().map(String::as_str));
    let atoms: Vec<Cell> = names.map(|name| m.heap.atom(name)).collect();
    let found = m.heap.list(&atoms);
    Ok(m.unify(list, found))
}

fn working_directory(m: &mut Machine, [old, new]: [Cell; 2]) -> Result<bool> {
    let here = m.heap.atom(".");
    let current = usable_path(m, here).map(|path| m.host.absolute(&path))?.join("");
    if !unify_name(m, old, current)? {
        return Ok(false);
    }
    let path = on(m, new, "enter", "directory", |files, path| files.read_dir(path).map(|_| path.to_owned()))?;
    m.host.directory = Some(m.host.absolute(&path));
    Ok(true)
}

fn tmp_file(m: &mut Machine, [base, file]: [Cell; 2]) -> Result<bool> {
    usable_path(m, base)?;
    let name = format!("hornlet_{}_{:016x}", text_of(&m.heap, base)?, host::unpredictable());
    unify_name(m, file, m.host.files.temp_dir().join(name))
}

fn absolute_file_name(m: &mut Machine, [file, result]: [Cell; 2]) -> Result<Flow> {
    if file.is_compound() && file.tag() != Tag::List {
        let options = [("file_errors", "fail"), ("relative_to", ".")].map(|(name, value)| {
            let value = m.heap.atom(value);
            m.heap.build(name, &[value])
        });
        let options = m.heap.list(&options);
        return Ok(m.call_system("absolute_file_name", &[file, result, options]));
    }
    let path = usable_path(m, file)?;
    unify_name(m, result, m.host.absolute(&path)).map(Flow::from)
}

/// A name's directory and its last part. A root is both, with its drive if it has one.
fn split(name: &str) -> (&str, &str) {
    let drive = match Path::new(name).components().next() {
        Some(Component::Prefix(drive)) => drive.as_os_str().len(),
        _ => 0,
    };
    let parts = name[drive..].trim_end_matches(is_separator);
    match parts.rsplit_once(is_separator) {
        Some(("", base)) => (&name[..=drive], base),
        Some((folders, base)) => (&name[..drive + folders.len()], base),
        None if name[drive..].starts_with(is_separator) => (&name[..=drive], &name[..=drive]),
        None => (if drive > 0 { &name[..drive] } else { "." }, parts),
    }
}

fn file_base_name(m: &mut Machine, [file, base]: [Cell; 2]) -> Result<bool> {
    let name = text_of(&m.heap, file)?;
    unify_name(m, base, split(&name).1)
}

fn file_directory_name(m: &mut Machine, [file, directory]: [Cell; 2]) -> Result<bool> {
    let name = text_of(&m.heap, file)?;
    unify_name(m, directory, split(&name).0)
}

fn directory_file_path(m: &mut Machine, [directory, file, path]: [Cell; 3]) -> Result<bool> {
    let joined = Path::new(&text_of(&m.heap, directory)?).join(text_of(&m.heap, file)?);
    unify_name(m, path, joined)
}

fn file_name_extension(m: &mut Machine, [base, extension, full]: [Cell; 3]) -> Result<bool> {
    let dotted = |m: &Machine| {
        let text = text_of(&m.heap, extension)?;
        Ok::<_, Error>(if text.is_empty() || text.starts_with('.') { text } else { format!(".{text}") })
    };
    if full.is_var() {
        let (name, ending) = (text_of(&m.heap, base)?, dotted(m)?);
        return unify_name(m, full, if name.ends_with(&ending) { name } else { name + &ending });
    }
    let name = text_of(&m.heap, full)?;
    let (stem, found) = name.rsplit_once('.').filter(|(_, found)| !found.contains(is_separator)).unwrap_or((&name, ""));
    let matches = if extension.is_var() { unify_name(m, extension, found)? } else { dotted(m)? == name[stem.len()..] };
    Ok(matches && unify_name(m, base, stem)?)
}

fn getenv(m: &mut Machine, [name, value]: [Cell; 2]) -> Result<bool> {
    if !m.host.files_allowed {
        let error = Error::permission("access", "environment_variable", name);
        return Err(error.because("the environment cannot be read in the sandbox"));
    }
    m.host.files.env_var(&text_of(&m.heap, name)?).map_or(Ok(false), |text| unify_name(m, value, text))
}

/// Games clear the screen with `shell(clear)`, which needs no other program.
fn shell(m: &mut Machine, command: Cell) -> Result<()> {
    if matches!(text_of(&m.heap, command)?.as_str(), "clear" | "cls") {
        return super::write(m, super::StreamId::USER_OUTPUT, "\x1b[H\x1b[2J\x1b[3J");
    }
    Err(Error::permission("execute", "shell_command", command).because("Hornlet does not run other programs"))
}
