//! Lists programs/*.pro for the library target to embed, and sizes the stack on Windows.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=programs");
    // The main thread gets the 8 MB that it has on Unix, and not 1 MB.
    match (&*env::var("CARGO_CFG_TARGET_OS")?, &*env::var("CARGO_CFG_TARGET_ENV")?) {
        ("windows", "msvc") => println!("cargo::rustc-link-arg-bins=/STACK:8388608"),
        ("windows", _) => println!("cargo::rustc-link-arg-bins=-Wl,--stack,8388608"),
        _ => {}
    }
    let mut rows = Vec::new();
    for entry in fs::read_dir("programs")? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if name.ends_with(".pro") {
            let path = format!("/programs/{name}");
            rows.push(format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?})))"));
        }
    }
    rows.sort();
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("programs.rs"), format!("&[{}]", rows.join(", ")))?)
}
