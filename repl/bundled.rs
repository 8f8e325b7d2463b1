//! `--list` and `--export`.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use hornlet::PROGRAMS;

/// Lists the programs by their first lines, `% name.pro: what it is`, leaving out those that are part of another.
pub fn list() -> u8 {
    let mut out = io::stdout().lock();
    for (file, text) in PROGRAMS {
        let summary = text.lines().next().and_then(|line| line.split_once(": ")).map_or("", |(_, summary)| summary);
        if !summary.starts_with("part of") {
            let _ = writeln!(out, "{:<12}{summary}", file.trim_end_matches(".pro"));
        }
    }
    0
}

/// Writes out each program that is not in the folder already.
pub fn export(folder: &Path) -> u8 {
    let (mut written, mut messages) = (0, io::stderr());
    let outcome = fs::create_dir_all(folder).and_then(|()| {
        for (file, text) in PROGRAMS {
            let path = folder.join(file);
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    let _ = writeln!(messages, "% Kept {}, which was there already.", path.display());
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
        Ok(()) => writeln!(messages, "% Wrote {written} of {} files to {}.", PROGRAMS.len(), folder.display()),
        Err(error) => writeln!(messages, "error: cannot write to {}: {error}", folder.display()),
    };
    u8::from(outcome.is_err())
}
