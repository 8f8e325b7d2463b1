//! `--list` and `--export`.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use hornlet::{PROGRAMS, visible};

/// Lists the programs by their first lines, `% name.pro: what it is`, leaving out those that are part of another.
pub fn list() -> u8 {
    let mut lines = String::new();
    for (file, text) in PROGRAMS {
        let summary = text.lines().next().and_then(|line| line.split_once(": ")).map_or("", |(_, summary)| summary);
        if !summary.starts_with("part of") {
            lines += &format!("{:<12}{summary}\n", file.trim_end_matches(".pro"));
        }
    }
    crate::status_of_printing(io::stdout().write_all(lines.as_bytes()))
}

/// Writes out each program that is not in the folder already.
pub fn export(folder: &Path) -> u8 {
    let (mut written, mut messages) = (0, io::stderr());
    let outcome = fs::create_dir_all(folder).and_then(|()| {
        for (file, text) in PROGRAMS {
            let path = folder.join(file);
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    let _ = writeln!(messages, "% Kept {}, which was there already.", shown(&path));
                }
                created => {
                    created?.write_all(text.as_bytes())?;
                    written += 1;
                }
            }
        }
        Ok(())
    });
    let _ = match &outcome {
        Ok(()) => writeln!(messages, "% Wrote {written} of {} files to {}.", PROGRAMS.len(), shown(folder)),
        Err(error) => writeln!(messages, "error: cannot write to {}: {error}", shown(folder)),
    };
    u8::from(outcome.is_err())
}

fn shown(path: &Path) -> String {
    visible(&path.to_string_lossy())
}
