//! Indexes the library, so that starting an engine reads none of it.
//!
//! Each file in library/ opens with `:- module(Name, [Exports]).` The index lists the files with the operators that
//! they export, and maps every exported predicate to its file, sorted by name and arity.

#![expect(clippy::disallowed_methods, reason = "those rules are for the engine as it runs")]

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=library");
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("library");
    let (mut files, mut exports) = (String::new(), Vec::new());
    let paths = [sources_in(&root)?, sources_in(&root.join("system"))?, sources_in(&root.join("on_import"))?].concat();
    for (number, path) in paths.iter().enumerate() {
        let stem = path.file_stem().and_then(|stem| stem.to_str()).ok_or("a file's name is not text")?;
        let [is_system, needs_import] = ["system", "on_import"].map(|folder| path.starts_with(root.join(folder)));
        let relative = format!("/library/{}", path.strip_prefix(&root)?.display());
        let text = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {relative:?}))");
        let items = export_list(&fs::read_to_string(path)?).ok_or(format!("{relative} has no export list"))?;
        let (operators, predicates): (Vec<_>, Vec<_>) = items.into_iter().partition(|item| item.starts_with("op("));
        let operators = operators.join(", ");
        let kind = format!("is_system: {is_system}, needs_import: {needs_import}");
        writeln!(files, "File {{ stem: {stem:?}, {kind}, text: {text}, operators: {operators:?} }},")?;
        for item in predicates {
            let (name, arity) =
                indicator(&item).ok_or(format!("{relative} exports {item}, which is not understood"))?;
            exports.push((name, arity, number));
        }
    }
    exports.sort();
    // A name that arrives only with an import takes nothing from the others.
    let shared: Vec<_> = exports.iter().filter(|it| !paths[it.2].starts_with(root.join("on_import"))).collect();
    if let Some([first, _]) = shared.windows(2).find(|pair| (&pair[0].0, pair[0].1) == (&pair[1].0, pair[1].1)) {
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

/// The items of a module's export list. No name in it may hold a bracket, a comma or `%`.
fn export_list(source: &str) -> Option<Vec<String>> {
    let code: String = source.lines().filter_map(|line| line.split('%').next()).collect();
    let (mut items, mut item, mut depth) = (Vec::new(), String::new(), 0);
    for character in code.split_once(":- module(")?.1.split_once('[')?.1.chars() {
        match character {
            ',' | ']' if depth == 0 => {
                items.extend(Some(item.trim().to_owned()).filter(|item| !item.is_empty()));
                if character == ']' {
                    return Some(items);
                }
                item.clear();
                continue;
            }
            '(' | '[' => depth += 1,
            ')' | ']' => depth -= 1,
            _ => {}
        }
        item.push(character);
    }
    None
}

/// The name and arity that `name/2` or `name//2` stands for.
fn indicator(item: &str) -> Option<(String, usize)> {
    let (name, arity) = item.rsplit_once('/')?;
    let (name, hidden) = name.strip_suffix('/').map_or((name, 0), |name| (name, 2));
    let name = name.trim().trim_matches(['(', ')']);
    let name = if name.starts_with('\'') { name.trim_matches('\'').replace("\\\\", "\\") } else { name.into() };
    Some((name, arity.trim().parse::<usize>().ok()? + hidden))
}
