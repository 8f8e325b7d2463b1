//! Indexes the library, so that starting an engine reads none of it.
//!
//! Each file in library/ opens with `:- module(Name, [Exports]).` The index lists the files, and maps every export to
//! its file, sorted by name and arity.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=library");
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("library");
    let (mut files, mut exports) = (String::new(), Vec::new());
    let paths = [sources_in(&root)?, sources_in(&root.join("system"))?].concat();
    for (number, path) in paths.iter().enumerate() {
        let stem = path.file_stem().and_then(|stem| stem.to_str()).ok_or("a file's name is not text")?;
        let is_system = path.parent() != Some(&root);
        let relative = format!("/library/{}{stem}.pl", if is_system { "system/" } else { "" });
        let text = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {relative:?}))");
        writeln!(files, "File {{ stem: {stem:?}, is_system: {is_system}, text: {text} }},")?;
        let listed = exports_of(&fs::read_to_string(path)?).ok_or(format!("{relative} has no readable export list"))?;
        exports.extend(listed.into_iter().map(|(name, arity)| (name, arity, number)));
    }
    exports.sort();
    if let Some([first, _]) = exports.windows(2).find(|pair| (&pair[0].0, pair[0].1) == (&pair[1].0, pair[1].1)) {
        return Err(format!("{}/{} is exported twice", first.0, first.1).into());
    }
    let index = format!(
        "pub static FILES: &[File] = &[{files}];\npub static EXPORTS: &[(&str, usize, usize)] = &{exports:?};\n"
    );
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("library_index.rs"), index)?)
}

fn sources_in(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "pl"));
    paths.sort();
    Ok(paths)
}

/// The names and arities in a module's export list, which holds only `name/2` and `name//2`.
fn exports_of(source: &str) -> Option<Vec<(String, usize)>> {
    let code: String = source.lines().filter_map(|line| line.split('%').next()).collect();
    let list = code.split_once(":- module(")?.1.split_once('[')?.1.split_once(']')?.0;
    let export = |item: &str| {
        let (name, arity) = item.rsplit_once('/')?;
        let (name, hidden) = name.strip_suffix('/').map_or((name, 0), |name| (name, 2));
        let name = name.trim().trim_matches(['(', ')']);
        let name = if name.starts_with('\'') { name.trim_matches('\'').replace("\\\\", "\\") } else { name.into() };
        Some((name, arity.trim().parse::<usize>().ok()? + hidden))
    };
    list.split(',').filter(|item| !item.trim().is_empty()).map(export).collect()
}
