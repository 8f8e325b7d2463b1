//! Finding each student's files in what a course platform exports.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use hornlet::{Diagnostic, Severity};

use super::message;

const EXTENSIONS: [&str; 3] = ["pl", "pro", "prolog"];
/// What systems leave in folders and archives, beside names that start with a dot.
const STRAYS: [&str; 3] = ["__MACOSX", "Thumbs.db", "desktop.ini"];

/// One student's work.
#[derive(Default)]
pub struct Submission {
    /// No other has this name, even where case is ignored.
    pub name: String,
    /// The files to load, in order.
    pub files: Vec<PathBuf>,
    /// The files that those may load.
    pub loadable: Vec<PathBuf>,
    /// What is missing, or cannot be read.
    pub problems: Vec<String>,
}

/// The submissions at a path, in order of name. The teacher's `tests` and `feedback` may be among them.
pub fn find(
    path: &Path,
    tests: &Path,
    feedback: Option<&Path>,
    submitted: &[String],
    say: &dyn Fn(&Diagnostic),
) -> Result<Vec<Submission>, String> {
    let unreadable = |path: &Path, error: io::Error| format!("cannot read {}: {error}", path.display());
    if !path.metadata().map_err(|error| unreadable(path, error))?.is_dir() {
        return Ok(vec![single(path, stem(path))]);
    }
    let (tests, feedback) =
        (fs::read(tests).map_err(|error| unreadable(tests, error))?, feedback.map(fs::canonicalize));
    let feedback = feedback.and_then(Result::ok);
    let mut found = entries(path).map_err(|error| unreadable(path, error))?;
    found.retain(|entry| match entry.is_dir() {
        true => feedback.is_none() || entry.canonicalize().ok() != feedback,
        false if is_source(entry) && !holds(entry, &tests) => true,
        false => {
            let why = if is_source(entry) { "holds the tests" } else { "does not end in .pl or .pro" };
            say(&message(Severity::Warning, format!("{} is not graded, since it {why}", entry.display())));
            false
        }
    });
    if found.is_empty() {
        return Err(format!("{} holds no submissions: no Prolog file, and no folder", path.display()));
    }
    let short = |entry: &Path| if entry.is_dir() { whole_name(entry) } else { stem(entry) };
    let (mut seen, mut taken) = (HashSet::new(), HashSet::new());
    let shared: HashSet<_> =
        found.iter().map(|it| short(it).to_lowercase()).filter(|it| !seen.insert(it.clone())).collect();
    let submission = |entry: &PathBuf| {
        let mut name = if shared.contains(&short(entry).to_lowercase()) { whole_name(entry) } else { short(entry) };
        while !taken.insert(name.to_lowercase()) {
            name.push('+');
        }
        if entry.is_dir() { folder(entry, name, submitted, &tests) } else { single(entry, name) }
    };
    Ok(found.iter().map(submission).collect())
}

/// A folder as one student's work, if it directly holds a file that the tests ask for.
pub fn one_student(path: &Path, tests: &Path, submitted: &[String]) -> Option<Submission> {
    let is_wanted = |entry: &PathBuf| entry.is_file() && submitted.iter().any(|name| is_named(entry, name));
    let tests = fs::read(tests).ok()?;
    entries(path).ok()?.iter().any(is_wanted).then(|| folder(path, whole_name(path), submitted, &tests))
}

fn single(file: &Path, name: String) -> Submission {
    Submission { name, files: vec![file.into()], loadable: vec![file.into()], problems: Vec::new() }
}

fn folder(path: &Path, name: String, submitted: &[String], tests: &[u8]) -> Submission {
    let mut submission = Submission { name, ..Submission::default() };
    // A file comes before those that are deeper. A link could lead to anyone's work, so none is followed.
    let mut folders = std::collections::VecDeque::from([path.to_owned()]);
    while let Some(folder) = folders.pop_front() {
        let found = entries(&folder).map_err(|error| format!("cannot read {}: {error}", folder.display()));
        for entry in found.map_err(|problem| submission.problems.push(problem)).unwrap_or_default() {
            match entry.symlink_metadata() {
                Ok(it) if it.is_dir() => folders.push_back(entry),
                Ok(it) if it.is_file() && !holds(&entry, tests) => submission.loadable.push(entry),
                _ => {}
            }
        }
    }
    for wanted in submitted {
        match submission.loadable.iter().find(|file| is_named(file, wanted)) {
            Some(file) => submission.files.push(file.clone()),
            None => submission.problems.push(format!("{wanted} is missing")),
        }
    }
    if submitted.is_empty() {
        submission.files = submission.loadable.iter().filter(|file| is_source(file)).cloned().collect();
        submission.problems.extend(submission.files.is_empty().then(|| "there is no Prolog file".into()));
    }
    submission
}

/// What a folder holds, in order of name, without the strays.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| !(whole_name(path).starts_with('.') || STRAYS.contains(&&*whole_name(path))));
    paths.sort_by_cached_key(|path| (whole_name(path).to_lowercase(), path.clone()));
    Ok(paths)
}

fn holds(file: &Path, bytes: &[u8]) -> bool {
    file.metadata().is_ok_and(|it| it.len() == bytes.len() as u64) && fs::read(file).is_ok_and(|it| it == bytes)
}

fn is_source(file: &Path) -> bool {
    file.extension().is_some_and(|own| EXTENSIONS.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

/// Whether a path ends in a name, in any case, whose extension may have been left out.
fn is_named(file: &Path, name: &str) -> bool {
    let lower = PathBuf::from(file.to_string_lossy().to_lowercase());
    lower.ends_with(name.to_lowercase()) || is_source(file) && lower.with_extension("").ends_with(name.to_lowercase())
}

fn whole_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
