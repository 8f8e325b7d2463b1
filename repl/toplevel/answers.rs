//! Printing a query's answers, and taking the reply to each.

use hornlet_engine::{Detail, Error, Printed, Query, Result};

use super::Frontend;

const KEYS: &str = "Press ; or space for more, a for all, t to trace the next, w to print in full, or Enter to stop.";
const CTRL_C: char = '\x03';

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
    Trace,
    Stop,
    InFull,
    Help,
}

/// Prints a query's answers, and says whether there were any.
pub fn answer(frontend: &dyn Frontend, mut query: Query, mut more: More) -> Result<bool> {
    let (mut detail, mut found) = (Detail::Brief, false);
    loop {
        let advanced = query.advance();
        if !matches!(advanced, Err(Error::Halt(_))) {
            query.streams().end_line()?;
        }
        if !advanced? {
            return frontend.print(&format!("{}\n", frontend.verdict("false.", false))).map(|()| found);
        }
        if let Some(engine) = query.at_break() {
            super::take_break(frontend, engine)?;
            continue;
        }
        found = true;
        match present(frontend, &mut query, more, &mut detail)? {
            Reply::Stop => return query.close().map(|()| true),
            Reply::All => more = More::All,
            Reply::Trace => query.trace(),
            _ => {}
        }
    }
}

/// Prints the latest answer, again if the user wants it in full, and gives the reply that ends it.
fn present(frontend: &dyn Frontend, query: &mut Query, more: More, detail: &mut Detail) -> Result<Reply> {
    let more = if query.has_alternatives() { more } else { More::None };
    loop {
        let printed = query.print(*detail)?;
        let text = styled(frontend, &printed);
        let reply = if more == More::Ask && frontend.has_person() {
            ask(frontend, &text, &printed)
        } else {
            frontend.print(&text)?;
            let wants_next = more == More::All || more == More::Ask && query.streams().accept_line(";")?;
            if wants_next { Reply::Next } else { Reply::Stop }
        };
        // A full stop would join a symbol before it.
        let is_spaced = more == More::Ask || text.ends_with(|last| "+-*/\\^<>=~:.?@#&$".contains(last));
        frontend.print(match reply {
            Reply::Next | Reply::All | Reply::Trace => " ;\n",
            Reply::Stop if is_spaced => " .\n",
            Reply::Stop => ".\n",
            Reply::InFull | Reply::Help => "\n",
        })?;
        match reply {
            Reply::InFull => *detail = Detail::Full,
            Reply::Help => frontend.note(KEYS),
            Reply::Next | Reply::All | Reply::Trace | Reply::Stop => {
                remark_on(frontend, &printed);
                return Ok(reply);
            }
        }
    }
}

fn styled(frontend: &dyn Frontend, printed: &Printed) -> String {
    match frontend.width() {
        _ if printed.text == "true" => frontend.verdict("true", true),
        // The last line needs room for its ` ;`.
        Some(width) => printed.wrapped(width.saturating_sub(3)),
        None => printed.text.clone(),
    }
}

/// Says what an answer does not show as it is.
fn remark_on(frontend: &dyn Frontend, printed: &Printed) {
    if printed.is_abbreviated {
        frontend.note("This answer is very large, so it is abbreviated. print/1 writes a term in full.");
    }
    if printed.is_cyclic {
        frontend.note("This answer has a cyclic term, which contains itself without end.");
    }
}

fn ask(frontend: &dyn Frontend, text: &str, printed: &Printed) -> Reply {
    match frontend.ask(text, printed.is_abbreviated) {
        Some(';' | ' ' | '\t' | 'n' | 'r') => Reply::Next,
        Some('a') => Reply::All,
        Some('t') => Reply::Trace,
        Some('w') => Reply::InFull,
        Some('\n' | '.' | 'c' | 'q' | CTRL_C) | None => Reply::Stop,
        Some(_) => Reply::Help,
    }
}
