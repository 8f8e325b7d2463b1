//! The top level: reading queries, and printing their answers one at a time. It knows no device, only a `Frontend`.

mod answers;
pub mod diagnostics;

pub use answers::{More, answer};
use hornlet_engine::{Engine, Error, Query, Result, Streams, TracerMode, visible};

pub const PROMPT: &str = "?- ";
pub const CONTINUATION: &str = "|    ";

/// What a top level is shown on and typed at.
pub trait Frontend {
    /// Whether a person is typing. If not, queries and replies come from the engine's standard input.
    fn has_person(&self) -> bool;

    /// Has the person type a query. There is none when they leave.
    fn read_query(&self, prompt: &str, predicates: Vec<String>) -> Result<Option<String>>;

    /// Shows the person an answer, and gives the key that they press. There is none if they are done.
    fn ask(&self, answer: &str, is_abbreviated: bool) -> Option<char>;

    /// Is given each query with its prompts, before it runs.
    fn log(&self, query: &str) -> Result<()>;

    /// Makes the engine ready, by setting its limits for instance, and reads a query with `Engine::toplevel_query`.
    fn open<'e>(&self, engine: &'e mut Engine, query: &str) -> Result<Query<'e>>;

    /// Is told whether a query had an answer, or what ended it.
    fn closed(&self, _engine: &Engine, _outcome: &Result<bool>) {}

    fn print(&self, text: &str) -> Result<()>;

    /// The word `true` or `false.`, as it is to be printed.
    fn verdict(&self, word: &str, is_true: bool) -> String;

    /// The number of columns to which answers are wrapped, if they are.
    fn width(&self) -> Option<usize>;

    fn note(&self, text: &str);

    /// Tells of the error that ended a query. It is false if nothing was left to tell.
    fn report(&self, error: &Error) -> bool;
}

/// Answers queries until the input ends, or an error ends the run.
pub fn run(frontend: &dyn Frontend, engine: &mut Engine) -> Result<()> {
    engine.set_tracer_stops(frontend.has_person());
    let is_break = engine.break_level() > 0;
    loop {
        let outcome = read_query(frontend, engine).and_then(|text| match text {
            Some(text) => {
                frontend.log(&as_typed(&text))?;
                let query = frontend.open(engine, without_prompt(&text));
                let outcome = query.and_then(|query| answer(frontend, query, More::Ask));
                frontend.closed(engine, &outcome);
                outcome.map(Some)
            }
            None => Ok(None),
        });
        match outcome {
            Ok(None) => return Ok(()),
            Ok(Some(_)) => {}
            // These also end the query that is waiting at the break.
            Err(error @ (Error::Aborted | Error::Panic(_))) if is_break => return Err(error),
            Err(error @ (Error::Syntax(_) | Error::Exception { .. } | Error::Aborted | Error::Panic(_))) => {
                if !frontend.report(&error) {
                    continue;
                }
            }
            Err(error) => return Err(error),
        }
        engine.take_diagnostics();
        frontend.print("\n")?;
    }
}

/// Runs the top level that break/0 asks for.
fn take_break(frontend: &dyn Frontend, engine: &mut Engine) -> Result<()> {
    let level = engine.break_level();
    frontend.note(&format!("Break level {level}. Ctrl-D or `end_of_file.` goes back to the waiting query."));
    run(frontend, engine)?;
    frontend.note(&format!("Exit break level {level}."));
    Ok(())
}

fn prompt(engine: &mut Engine) -> String {
    let mode = match engine.tracer_mode() {
        TracerMode::Off => "",
        TracerMode::Debug => "[debug] ",
        TracerMode::Trace => "[trace] ",
    };
    let level = Some(engine.break_level()).filter(|&level| level > 0).map(|level| format!("[{level}] "));
    let module = Some(engine.toplevel_module()).filter(|&name| name != "user");
    let module = module.map(|name| format!("{}: ", visible(name)));
    format!("{mode}{}{}{PROMPT}", level.unwrap_or_default(), module.unwrap_or_default())
}

fn read_query(frontend: &dyn Frontend, engine: &mut Engine) -> Result<Option<String>> {
    engine.streams().end_line()?;
    let text = if frontend.has_person() {
        frontend.read_query(&prompt(engine), engine.predicate_names())?
    } else {
        read_piped(engine.streams()).map_err(|error| match error {
            Error::Exception { .. } => Error::Usage(format!("cannot read a query: {error}")),
            _ => error,
        })?
    };
    Ok(text.filter(|text| text.trim() != "end_of_file."))
}

/// A query with its prompts.
fn as_typed(query: &str) -> String {
    format!("{PROMPT}{}\n", query.trim().replace('\n', &format!("\n{CONTINUATION}")))
}

fn read_piped(mut streams: Streams) -> Result<Option<String>> {
    // A script may ask for more answers than there were, and that must not spoil its next query.
    while streams.accept_line(";")? {}
    streams.read_query()
}

/// A query without the prompt that was pasted with it.
pub fn without_prompt(text: &str) -> &str {
    let text = text.trim();
    text.strip_prefix("?-").map_or(text, str::trim_start)
}
