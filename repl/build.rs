//! Lists programs/*.pro for the library target to embed.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=programs");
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
