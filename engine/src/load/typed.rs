//! `[user]`: a source that grows as its clauses are typed, so that each is loaded, and its slips reported, at once.

use super::session::Session;
use crate::builtins::streams::{self, StreamId, Streams};
use crate::diagnostics::lint;
use crate::machine::Machine;
use crate::source::files::{self, Origin, Sources};
use crate::syntax;
use crate::term::{Atom, Result};

/// Makes a source of the first clauses, and says whether more may come.
pub fn begin(m: &mut Machine) -> Result<(Atom, bool)> {
    let mut text = String::new();
    let has_more = read_clauses(m, &mut text)?;
    let is_typed = |file: &&files::File| matches!(&file.origin, Origin::Given(name) if name.starts_with("user://"));
    let number = 1 + m.state::<Sources>().files.iter().filter(is_typed).count();
    Ok((files::give(m, &format!("user://{number}"), &text), has_more))
}

/// Waits for more clauses, and adds them to the source that is being loaded.
pub fn extend(m: &mut Machine, session: &mut Session) -> Result<()> {
    lint::flush(m, &mut session.lint);
    let mut text = session.place.text.content.to_string();
    session.awaits_typing = read_clauses(m, &mut text)?;
    m.heap.charge(text.len())?;
    session.place.text.content = text.into();
    files::file_mut(m, session.file).text = session.place.text.clone();
    Ok(())
}

/// Reads a clause, and any others that have come with it. It is false at the end of the input, or `end_of_file.`
fn read_clauses(m: &mut Machine, text: &mut String) -> Result<bool> {
    loop {
        let clause = streams::read_ahead(m, StreamId::USER_INPUT, |text, at_end| {
            let end = syntax::clause_end(text, at_end)?;
            let rest = text[end..].split_inclusive('\n').next().filter(|rest| syntax::is_blank(rest));
            Some(end + rest.map_or(0, str::len))
        })?;
        if syntax::is_blank(&clause) || clause.trim() == "end_of_file." {
            return Ok(false);
        }
        m.heap.afford(2 * text.len())?;
        text.push_str(&clause);
        if m.state::<Streams>().standard(StreamId::USER_INPUT).unread().trim_ascii().is_empty() {
            return Ok(true);
        }
    }
}
