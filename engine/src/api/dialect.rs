//! Programs and queries in Turbo Prolog. Loading one needs nothing special.

use std::path::Path;
use std::sync::Arc;

use super::engine::uncaught;
use super::query::{self, ORIGIN, Variables};
use super::{Engine, Error, Query, Result};
use crate::source::Text;
use crate::syntax::Quotes;
use crate::term::{Atom, Cell};
use crate::turbo::{self, Untranslated};
use crate::{diagnostics, load};

impl Engine {
    /// Like [`Engine::query`], but if the file that was loaded last is in Turbo Prolog, the query is read as that. One
    /// that only standard Prolog can read is still run.
    ///
    /// ```
    /// let mut engine = hornlet_engine::Engine::new();
    /// engine.consult_text("ages.pro", "predicates age(symbol, integer) clauses age(ida, 7).")?;
    /// let answer = engine.query_in_dialect(r#"Age("ida", Now) and Next = Now + 1"#)?.first()?;
    /// assert_eq!(answer.unwrap().get::<u32>("Next")?, 8);
    /// # Ok::<(), hornlet_engine::Error>(())
    /// ```
    pub fn query_in_dialect(&mut self, text: &str) -> Result<Query<'_>> {
        self.begin();
        diagnostics::set_query_text(&mut self.machine, text);
        let (goal, variables) = read_goal(self, Atom::USER, text)?;
        Ok(Query::new(self, goal, variables, false))
    }

    /// The text of a standard program that does what a Turbo Prolog file does. Nothing is loaded or run.
    ///
    /// There is none if the file is not in that dialect, or is of a kind that is not supported. A clause with a mistake
    /// is left out. [`Engine::take_diagnostics`] tells of either.
    pub fn translate(&mut self, file: impl AsRef<Path>) -> Result<Option<String>> {
        self.begin();
        self.take_diagnostics();
        self.guard(|m| load::translate(m, &file.as_ref().to_string_lossy()).map_err(|error| uncaught(m, &error)))
    }
}

/// Reads a query in the current dialect, or failing that in standard Prolog.
pub(super) fn read_goal(engine: &mut Engine, module: Atom, text: &str) -> Result<(Cell, Variables)> {
    let source = Text::new(ORIGIN, text);
    let query = match engine.guard(|m| Ok(turbo::query(m, &source)))? {
        Ok(query) => Arc::new(query),
        Err(Untranslated::Standard) => return query::read_goal(engine, module, text),
        Err(Untranslated::Unreadable(why)) => {
            // The program's text is atoms, which a string would never match.
            let quotes = std::mem::replace(&mut engine.machine.flags.double_quotes, Quotes::Atom);
            let read = query::read_goal(engine, module, text);
            engine.machine.flags.double_quotes = quotes;
            return read.or(Err(Error::Syntax(why)));
        }
        Err(Untranslated::Wrong(why)) => return Err(Error::Syntax(why)),
    };
    let m = &mut *engine.machine;
    diagnostics::set_query(m, Text { name: "".into(), translation: Some([query.clone()].into()), ..source });
    let read = query.read(&mut m.heap);
    let written = read.variables.iter().filter(|variable| variable.occurrences > 0);
    Ok((read.term, written.map(|variable| (variable.name.into(), variable.cell)).collect()))
}
