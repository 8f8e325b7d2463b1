//! docs/reference.md is made from the declarations of the predicates. `RECORD=1` writes it again.

use std::path::Path;
use std::{env, fs};

use crate::support::{ROOT, hornlet};

#[test]
fn the_reference_is_current() {
    let output = hornlet().args(["-q", "-g", "'$reference'", "-t", "halt"]).output().unwrap();
    assert!(output.status.success());
    let (page, made) = (Path::new(ROOT).join("docs/reference.md"), String::from_utf8(output.stdout).unwrap());
    if env::var_os("RECORD").is_some() {
        fs::write(&page, &made).unwrap();
    }
    let is_current = fs::read_to_string(page).is_ok_and(|written| written == made);
    assert!(is_current, "a declaration has changed: run `RECORD=1 cargo test --test main reference`");
}
