//! The queries of a top level, which has habits that a host's other queries do without.

use std::io;
use std::path::Path;

use super::{Builder, Engine, Error, Query, Result, dialect};
use crate::diagnostics;
use crate::term::Atom;
use crate::toplevel::breaks::{self, Breaks};
use crate::toplevel::editing::{self, Editing};
use crate::toplevel::{self, bindings};

impl Builder {
    /// Gives `edit/0,1` an editor: a function that opens a file at a line, and returns when the user is done. It is
    /// called only if files are allowed.
    pub fn editor(mut self, open: impl FnMut(&Path, usize) -> io::Result<()> + Send + 'static) -> Builder {
        self.0.machine.state::<Editing>().editor = Some(Box::new(open));
        self
    }
}

impl Engine {
    /// Reads a query that a person has typed, whose answers are then found with [`Query::advance`].
    ///
    /// It differs from [`Engine::query_in_dialect`] in four ways. `$X` stands for the value of `X` in an earlier answer.
    /// It runs in the module that `module/1` has chosen. A note tells of loaded files that have changed. And `break/0`
    /// stops it at a break: see [`Query::at_break`].
    ///
    /// ```
    /// use hornlet_engine::{Detail, Engine};
    ///
    /// let mut engine = Engine::new();
    /// engine.toplevel_query("X = 6")?.advance()?;
    /// let mut query = engine.toplevel_query("Y is $X * 7")?;
    /// query.advance()?;
    /// assert_eq!(query.print(Detail::Brief)?.text, "Y = 42,\nX = 6");
    /// # Ok::<(), hornlet_engine::Error>(())
    /// ```
    pub fn toplevel_query(&mut self, text: &str) -> Result<Query<'_>> {
        // At a break the machine keeps the query that is waiting.
        self.is_busy &= self.break_level() == 0;
        self.begin();
        diagnostics::set_query_text(&mut self.machine, text);
        let module = toplevel::module(&self.machine);
        let (goal, mut variables) = dialect::read_goal(self, module, text)?;
        let goal = self.guard(|m| {
            editing::note_changes(m, goal);
            let goal = bindings::recall(m, goal, &mut variables).map_err(Error::Syntax)?;
            m.state::<Breaks>().are_allowed = true;
            Ok(if module == Atom::USER { goal } else { m.heap.qualified(module, goal) })
        })?;
        Ok(Query::new(self, goal, variables, true))
    }

    /// The module in which [`Engine::toplevel_query`] runs a query.
    pub fn toplevel_module(&self) -> &str {
        self.machine.heap.name(toplevel::module(&self.machine))
    }

    /// How many queries are waiting at a break.
    pub fn break_level(&self) -> usize {
        breaks::level(&self.machine)
    }
}
