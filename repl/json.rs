//! The objects of `--json`, one to a line. Each has a `type`, and terms in it are text, as `writeq/1` writes them.

use hornlet::{Answer, Diagnostic, Error, Result, Severity, Term};
use serde_json::{Map, Value, json};

use crate::terminal::Screen;

/// How many bytes of output an object holds. All that a printing loop makes could not be written by a deadline.
const MOST_OUTPUT: usize = 10_000_000;

/// Prints an object with the program's output since the last one.
pub fn print(screen: &Screen, mut object: Value, output: String) -> Result<()> {
    let kept = (0..=MOST_OUTPUT.min(output.len())).rfind(|&end| output.is_char_boundary(end)).unwrap_or(0);
    if kept > 0 {
        object["output"] = output[..kept].into();
    }
    if kept < output.len() {
        object["output_omitted"] = (output.len() - kept).into();
    }
    screen.out.print(&format!("{object}\n"))
}

pub fn answer(answer: &Answer) -> Value {
    let bindings: Map<_, _> = answer.bindings().map(|(name, value)| (name.into(), value.to_string().into())).collect();
    let residuals: Vec<_> = answer.residuals().iter().map(Term::to_string).collect();
    json!({ "type": "answer", "bindings": bindings, "residuals": residuals })
}

pub fn failure() -> Value {
    json!({ "type": "failure" })
}

pub fn diagnostic(diagnostic: &Diagnostic) -> Value {
    let severity = match diagnostic.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "note",
    };
    described(json!({ "type": "diagnostic", "severity": severity }), diagnostic)
}

pub fn error(error: &Error) -> Value {
    match error {
        Error::Halt(status) => json!({ "type": "halt", "status": status }),
        Error::InferenceLimit => json!({ "type": "limit", "limit": "inferences" }),
        Error::TimeLimit => json!({ "type": "limit", "limit": "time" }),
        Error::Exception { ball, diagnostic } => {
            described(json!({ "type": "error", "ball": ball.to_string() }), diagnostic)
        }
        _ => described(json!({ "type": "error" }), &error.diagnostic()),
    }
}

fn described(mut object: Value, diagnostic: &Diagnostic) -> Value {
    object["message"] = diagnostic.message.as_str().into();
    if let Some((file, line, column)) = diagnostic.place() {
        (object["file"], object["line"], object["column"]) = (file.into(), line.into(), column.into());
    }
    if let Some((line, column)) = diagnostic.end() {
        (object["end_line"], object["end_column"]) = (line.into(), column.into());
    }
    if !diagnostic.notes.is_empty() {
        object["notes"] = diagnostic.notes.clone().into();
    }
    if let Some(help) = &diagnostic.help {
        object["help"] = help.as_str().into();
    }
    object
}

/// The query that runs one test for each answer.
pub const TESTS: &str = "plunit:test_outcome(Unit, Name, File, Line, Outcome, Expected, Actual)";

/// An answer to `TESTS`.
pub fn test(answer: &Answer) -> Result<Value> {
    let text = |variable| answer.get::<String>(variable);
    let mut object = json!({
        "type": "test",
        "unit": text("Unit")?,
        "name": text("Name")?,
        "file": text("File")?,
        "line": answer.get::<u64>("Line")?,
        "outcome": text("Outcome")?,
    });
    if object["outcome"] == "failed" {
        (object["expected"], object["actual"]) = (text("Expected")?.into(), text("Actual")?.into());
    }
    Ok(object)
}

/// The last object of a run of tests: how many had each outcome.
pub fn summary(outcomes: &[Value]) -> Value {
    let mut object = json!({ "type": "summary" });
    for outcome in ["passed", "failed", "blocked", "skipped"] {
        object[outcome] = outcomes.iter().filter(|&it| it == outcome).count().into();
    }
    object
}
