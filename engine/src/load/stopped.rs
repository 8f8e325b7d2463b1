//! Going on with a load that `halt`, `abort` or a limit has stopped.
//!
//! Those end the query, and nothing in Prolog can catch them. The loader keeps its sessions until the next query starts,
//! so a host can have that query take them up.

use super::session::{Loader, Session, note_source_module};
use crate::machine::Machine;
use crate::source::{Diagnostic, Excerpt, files};
use crate::term::{Atom, Cell};

/// The loads that were under way, outermost first.
pub struct Stopped(Vec<Session>);

pub fn take(m: &mut Machine) -> Stopped {
    Stopped(std::mem::take(&mut m.state::<Loader>().stopped))
}

/// The term that was being loaded.
pub fn place(m: &mut Machine) -> Option<Excerpt> {
    Diagnostic::error("").on(&m.state::<Loader>().stopped.last()?.place, "").excerpts.pop()
}

impl Stopped {
    /// Opens the loads again, and gives the goal that finishes them. The rest of a directive that loaded a file is lost.
    pub fn goal(self, m: &mut Machine) -> Cell {
        let mut loads = Vec::new();
        for (depth, session) in self.0.iter().enumerate().rev() {
            let into = files::file_mut(m, session.file).loaded_into.unwrap_or(Atom::USER);
            let source = m.heap.qualified(into, session.file.into());
            loads.push(m.heap.build("load", &[Cell::count(depth), source]));
        }
        m.state::<Loader>().sessions = self.0;
        note_source_module(m);
        let loads = m.heap.list(&loads);
        let goal = m.heap.build("$resume_loads", &[loads]);
        m.heap.qualified(Atom::SYSTEM, goal)
    }
}
