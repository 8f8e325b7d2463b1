//! What the editor asks: checks, declarations, and the text of a file that is opened. Each has an engine of its own.

use std::collections::HashMap;
use std::time::Duration;

use hornlet::{Description, Diagnostic, Engine, Error, PROGRAMS, decode_source};
use serde_json::{Value, json};

use crate::host;
use crate::request::SourceFile;
use crate::workspace::{Changes, Workspace, plain_name};

/// A check runs a program's term_expansion/2, which may never end.
const TIME_LIMIT: Duration = Duration::from_secs(5);

pub fn check(files: &[SourceFile], program: &str) -> Value {
    let mut workspace = Workspace::new();
    let mut engine = workspace.builder().clock(host::Clock).time_limit(TIME_LIMIT).build();
    let checked = workspace.update(files, &mut Changes::default()).and_then(|()| engine.check([program]));
    let diagnostics = checked.unwrap_or_else(|error| {
        let error = match error {
            Error::TimeLimit => Error::Usage(format!("the check was given up after {} s", TIME_LIMIT.as_secs())),
            error => error,
        };
        engine.take_diagnostics().into_iter().chain([error.diagnostic()]).collect()
    });
    let own = files.iter().map(|file| (plain_name(&file.name), line_starts(&file.text)));
    let bundled = PROGRAMS.iter().filter(|(name, _)| *name == program);
    let lines = bundled.map(|(name, text)| (name.to_string(), line_starts(text))).chain(own).collect();
    let diagnostics: Value = diagnostics.iter().map(|it| diagnostic(it, &lines)).collect();
    let predicates = predicates(engine.describe_program());
    json!({ "kind": "checked", "checked": { "diagnostics": diagnostics, "predicates": predicates } })
}

pub fn catalogue() -> Value {
    let programs = PROGRAMS.iter().map(|(name, text)| {
        let summary = text.lines().next().and_then(|line| line.split_once(": ")).map_or("", |(_, summary)| summary);
        json!({ "name": name, "text": text, "summary": summary, "isPart": summary.starts_with("part of") })
    });
    let catalogue = json!({
        "version": env!("CARGO_PKG_VERSION"),
        "programs": programs.collect::<Value>(),
        "predicates": predicates(Engine::new().describe_library()),
    });
    json!({ "kind": "catalogue", "catalogue": catalogue })
}

pub fn decode(name: &str, bytes: &[u8]) -> Value {
    let (text, remarks) = decode_source(name, bytes);
    let words = |it: &Diagnostic| it.help.as_ref().map_or(it.message.clone(), |help| format!("{}: {help}", it.message));
    json!({ "kind": "decoded", "decoded": { "text": text, "messages": remarks.iter().map(words).collect::<Value>() } })
}

fn predicates(descriptions: Vec<Description>) -> Value {
    let all = descriptions.into_iter();
    all.map(|it| json!({ "name": it.name, "arity": it.arity, "modes": it.modes, "help": it.help, "home": it.home }))
        .collect()
}

/// A text's length as JavaScript counts it.
fn units(text: &str) -> usize {
    text.encode_utf16().count()
}

fn line_starts(text: &str) -> Vec<usize> {
    text.split('\n').scan(0, |start, line| Some(std::mem::replace(start, *start + units(line) + 1))).collect()
}

fn diagnostic(it: &Diagnostic, line_starts: &HashMap<String, Vec<usize>>) -> Value {
    let labels = it.excerpts.iter().flat_map(|excerpt| excerpt.labels.iter().map(move |label| (excerpt, label)));
    let marks = labels.filter_map(|(excerpt, label)| {
        let file = plain_name(&excerpt.file);
        let start = line_starts.get(&file)?.get(excerpt.first_line - 1)?;
        let [from, to] = [label.span.start, label.span.end].map(|at| Some(start + units(excerpt.text.get(..at)?)));
        Some(json!({ "file": file, "from": from?, "to": to?, "label": label.text }))
    });
    json!({
        "severity": it.severity.to_string(),
        "message": it.message,
        "notes": it.notes,
        "help": it.help,
        "marks": marks.collect::<Value>(),
    })
}
