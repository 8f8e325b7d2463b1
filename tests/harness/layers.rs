//! Imports between the folders of engine/src run one way, and the core stays small.

use std::fs;

use crate::support::{ROOT, files};

/// Each folder uses only those before it.
const LAYERS: &str = "host term arithmetic syntax compile database machine builtins source help diagnostics turbo load tabling draw explain clpfd toplevel api";

#[test]
fn no_layer_uses_a_later_one() {
    let rank = |name: &str| LAYERS.split_whitespace().position(|layer| layer == name);
    let mut faults = Vec::new();
    for path in files("engine/src", "rs", true) {
        let path_in_engine = path.strip_prefix(format!("{ROOT}/engine/src")).unwrap();
        let Some(folder) = path_in_engine.parent().and_then(|folders| folders.iter().next()?.to_str()) else {
            continue;
        };
        let own = rank(folder).unwrap_or_else(|| panic!("{folder} has no place among the layers"));
        let text = fs::read_to_string(&path).unwrap();
        for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
            for used in line.split("crate::").skip(1).flat_map(first_names) {
                faults.extend((rank(used) > Some(own)).then(|| format!("{} uses {used}", path_in_engine.display())));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn the_core_has_under_12_000_lines() {
    let core = ["term", "compile", "database", "machine"].map(|name| files(format!("engine/src/{name}"), "rs", true));
    let lines: usize = core.iter().flatten().map(|path| fs::read_to_string(path).unwrap().lines().count()).sum();
    assert!((1..12_000).contains(&lines), "the core has {lines} lines");
}

/// The `a` of `a::b`, or the `a` and the `c` of `{a::b, c}`.
fn first_names(path: &str) -> impl Iterator<Item = &str> {
    let items = path.trim_start_matches('{').split(", ").take(if path.starts_with('{') { usize::MAX } else { 1 });
    items.filter_map(|item| item.split(|it: char| !it.is_alphanumeric()).next())
}
