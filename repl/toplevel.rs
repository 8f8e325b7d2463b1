//! The top level: reading queries, and printing their answers one at a time.

use hornlet::{Detail, Engine, Error, Printed, Query, Result, Streams, TracerMode};
use unicode_width::UnicodeWidthStr;

use crate::keyboard::{CONTINUATION, CTRL_C, Keyboard, PROMPT};
use crate::screen::{BOLD, DIM, ERASE, RED};
use crate::session::Session;
use crate::wrap::wrap;

const HINT: &str = "; for more, a for all, Enter to stop";
const HINT_IF_ABBREVIATED: &str = "; for more, w to print in full, Enter to stop";
const KEYS: &str = "Press ; or space for more, a for all, w to print in full, or Enter to stop.";

/// How many answers are wanted after the first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum More {
    None,
    Ask,
    All,
}

/// What the user wants after seeing an answer.
enum Reply {
    Next,
    All,
    Stop,
    InFull,
    Help,
}

fn greet(session: &Session) {
    let name = session.screen.err.paint(BOLD, concat!("Hornlet ", env!("CARGO_PKG_VERSION")));
    session.screen.message(&format!("{name}. End each query with a full stop. Try `help.` or `halt.`\n"));
}

/// Answers queries until the input ends, or an error ends the run.
pub fn run(session: &Session, engine: &mut Engine) -> Result<()> {
    if !session.options.quiet {
        greet(session);
    }
    engine.set_tracer_stops(session.keyboard.is_some());
    loop {
        let outcome = read_query(session, engine).and_then(|text| match text {
            Some(text) => {
                session.screen.out.protocol.record(&as_typed(&text));
                answer(session, session.timed(engine).query(without_prompt(&text))?, More::Ask).map(Some)
            }
            None => Ok(None),
        });
        match outcome {
            Ok(None) => return Ok(()),
            Ok(Some(_)) => {}
            Err(Error::Aborted) if session.keyboard.as_ref().is_some_and(Keyboard::has_reported_abort) => continue,
            Err(error @ (Error::Syntax(_) | Error::Exception { .. } | Error::Aborted | Error::Panic(_))) => {
                session.report(&error);
            }
            Err(error) => return Err(error),
        }
        engine.take_diagnostics();
        session.screen.out.print("\n")?;
    }
}

fn read_query(session: &Session, engine: &mut Engine) -> Result<Option<String>> {
    let unreadable = |reason: String| Error::Usage(format!("cannot read a query: {reason}"));
    engine.streams().end_line()?;
    if let Some(keyboard) = &session.keyboard {
        let prompt = match engine.tracer_mode() {
            TracerMode::Off => PROMPT.to_owned(),
            TracerMode::Debug => format!("[debug] {PROMPT}"),
            TracerMode::Trace => format!("[trace] {PROMPT}"),
        };
        return keyboard.read_query(&prompt, engine.predicate_names()).map_err(|error| unreadable(error.to_string()));
    }
    let text = read_piped(engine.streams()).map_err(|error| match error {
        Error::Exception { .. } => unreadable(error.to_string()),
        _ => error,
    })?;
    if let Some(text) = text.as_ref().filter(|_| session.options.echo) {
        session.screen.out.draw(&as_typed(text))?;
    }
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

/// Prints a query's answers, and says whether there were any.
pub fn answer(session: &Session, mut query: Query, mut more: More) -> Result<bool> {
    let (out, mut detail, mut found) = (&session.screen.out, Detail::Brief, false);
    loop {
        let advanced = query.advance();
        if !matches!(advanced, Err(Error::Halt(_))) {
            query.streams().end_line()?;
        }
        if !advanced? {
            return out.print(&format!("{}\n", out.paint(RED, "false."))).map(|()| found);
        }
        found = true;
        match present(session, &mut query, more, &mut detail)? {
            Reply::Stop => return query.close().map(|()| true),
            Reply::All => more = More::All,
            _ => {}
        }
    }
}

/// Prints the latest answer, again if the user wants it in full, and gives the reply that ends it.
fn present(session: &Session, query: &mut Query, more: More, detail: &mut Detail) -> Result<Reply> {
    let (out, more) = (&session.screen.out, if query.has_alternatives() { more } else { More::None });
    loop {
        let printed = query.print(*detail)?;
        let text = styled(session, &printed.text);
        let reply = if let (More::Ask, Some(keyboard)) = (more, &session.keyboard) {
            ask(session, keyboard, &text, &printed)
        } else {
            out.print(&text)?;
            let wants_next = more == More::All || more == More::Ask && query.streams().accept_line(";")?;
            if wants_next { Reply::Next } else { Reply::Stop }
        };
        // A full stop would join a symbol before it.
        let is_spaced = more == More::Ask || text.ends_with(|last| "+-*/\\^<>=~:.?@#&$".contains(last));
        out.print(match reply {
            Reply::Next | Reply::All => " ;\n",
            Reply::Stop if is_spaced => " .\n",
            Reply::Stop => ".\n",
            Reply::InFull | Reply::Help => "\n",
        })?;
        match reply {
            Reply::InFull => *detail = Detail::Full,
            Reply::Help => session.screen.note(KEYS),
            Reply::Next | Reply::All | Reply::Stop => {
                remark_on(session, &printed);
                return Ok(reply);
            }
        }
    }
}

fn styled(session: &Session, text: &str) -> String {
    match session.screen.width() {
        _ if text == "true" => session.screen.out.paint(BOLD, text),
        // The last line needs room for its ` ;`.
        Some(width) => wrap(text, width.saturating_sub(3)),
        None => text.to_owned(),
    }
}

/// Says what an answer does not show as it is.
fn remark_on(session: &Session, printed: &Printed) {
    if printed.is_abbreviated {
        session.screen.note("This answer is very large, so it is abbreviated. print/1 writes a term in full.");
    }
    if printed.is_cyclic {
        session.screen.note("This answer has a cyclic term, which contains itself without end.");
    }
}

/// Shows an answer with a hint beside it, and waits for a key.
fn ask(session: &Session, keyboard: &Keyboard, text: &str, printed: &Printed) -> Reply {
    let out = &session.screen.out;
    let hint = if printed.is_abbreviated { HINT_IF_ABBREVIATED } else { HINT };
    let (width, last_line) = (session.screen.width().unwrap_or(80), text.rsplit('\n').next().unwrap_or_default());
    let column = if printed.text == "true" { printed.text.len() } else { last_line.width() % width };
    // A hint with no room beside the answer goes under it. Either way the cursor goes back to the answer's end.
    let (show, hide) = match (out.is_capable && hint.len() < width, column + hint.len() + 3 < width) {
        (false, _) => Default::default(),
        (true, true) => (format!("   {}\x1b[{}G", out.paint(DIM, hint), column + 1), ERASE),
        (true, false) => (format!("\n{}\x1b[A\x1b[{}G", out.paint(DIM, hint), column + 1), "\x1b[J"),
    };
    out.protocol.record(text);
    let key = keyboard.key_after(|| _ = out.draw(&format!("{text}{show}")));
    let _ = out.draw(hide);
    match key {
        Ok(Some(';' | ' ' | '\t' | 'n' | 'r')) => Reply::Next,
        Ok(Some('a')) => Reply::All,
        Ok(Some('w')) => Reply::InFull,
        Ok(Some('\n' | '.' | 'c' | 'q' | CTRL_C) | None) | Err(_) => Reply::Stop,
        Ok(Some(_)) => Reply::Help,
    }
}
