//! The text of a port: `Call: (3) parent(ann, Middle)`, with a clause's place at the side.

use super::boards::Boards;
use crate::database::{ClauseRef, Definition, ModuleKind};
use crate::explain::event::{Port, Retry};
use crate::explain::flags;
use crate::explain::frame::{Call, Instance, next_match, origin};
use crate::explain::names::{Namer, abridge};
use crate::host::streams::{StreamId, Streams};
use crate::machine::Machine;
use crate::syntax::wrap::{columns, wrap_after};
use crate::tabling;
use crate::term::{Atom, Cell, Result};

/// Goals below this depth are indented no further.
const DEEPEST_INDENT: usize = 16;
/// The column at which the side starts, if the goal leaves room.
const SIDE: usize = 56;
/// The terminal's codes for the colour of each port.
const COLOURS: [&str; 5] = ["1", "1;32", "1;33", "1;31", "1;35"];

/// A port that is being shown.
pub struct Shown {
    pub port: Port,
    pub call: Call,
    pub portraits: Cell,
    pub is_spied: bool,
}

impl Shown {
    /// The line, with the goal abridged and portrayed unless it is wanted `in_full`. On a terminal it is wrapped, and
    /// leaves `spare` columns after its end.
    pub fn text(&self, m: &mut Machine, in_full: bool, spare: usize) -> Result<String> {
        let boards = Boards::of(m, self.portraits)?;
        let goal = if matches!(self.port, Port::Redo(Retry::Inside)) {
            // The bindings of the last solution have yet to be undone.
            // The level of a call that has been resumed from a continuation may no longer be there.
            m.as_at(self.call.level.min(m.level()).saturating_sub(1), |m| self.goal(m, &boards, in_full))?.0
        } else {
            let (goal, names) = self.goal(m, &boards, in_full)?;
            names.keep(m);
            goal
        };
        let (page, has_colour) = (Page::of(m, boards), m.state::<Streams>().has_colour(StreamId::USER_ERROR));
        let paint = |code: &str, text: &str| match has_colour && !text.is_empty() {
            true => format!("\x1b[{code}m{text}\x1b[0m"),
            false => text.to_owned(),
        };
        // Indentation takes no more than two fifths of the width.
        let indent = "  ".repeat(self.call.depth.min(page.width / 5).clamp(1, DEEPEST_INDENT) - 1);
        let port = paint(COLOURS[self.port.index()], &format!("{}:", Port::NAMES[self.port.index()]));
        let lead = format!("{} {indent}{port} ({}) ", if self.is_spied { '*' } else { ' ' }, self.call.depth);
        Ok(page.line(&lead, &goal, &paint("2", &self.side(m)?), SIDE, spare))
    }

    fn goal(&self, m: &mut Machine, boards: &Boards, in_full: bool) -> Result<(String, Namer)> {
        let mut names = names_for(m, &self.call);
        if in_full {
            return Ok((names.whole_text(m, self.call.goal, 1200)?, names));
        }
        for [subterm, text] in m.heap.elements(self.portraits).filter_map(|it| m.heap.unpack(it, Atom::MINUS)) {
            names.portraits.extend(m.heap.string_text(text).map(|text| (subterm, text)));
        }
        boards.offer(m, &mut names);
        Ok((names.text(m, self.call.goal, 1200)?, names))
    }

    /// What a tabled goal does at this port, unless it runs a clause.
    fn table_words(&self, m: &mut Machine) -> Option<&'static str> {
        let pred = self.call.tabled(m)?;
        match self.port {
            Port::Exit => Some("from the table"),
            Port::Redo(Retry::Inside) => Some("next answer of the table"),
            Port::Call | Port::Fail => match (self.port, tabling::status(m, pred, self.call.qualified).ok()??.is_final)
            {
                (Port::Call, true) => Some("its table is complete"),
                (Port::Call, false) => Some("its table is unfinished"),
                (_, false) => Some("waits for the table's answers"),
                (_, true) => None,
            },
            _ => None,
        }
    }

    /// The goal's own clause that is next to run, if this port leads to one.
    pub fn next_clause(&self, m: &mut Machine) -> Option<ClauseRef> {
        match self.port {
            _ if !is_open(m, &self.call) => None,
            Port::Call => next_match(m, &self.call, None),
            Port::Redo(Retry::After(clause)) => next_match(m, &self.call, clause.reference(&m.heap)),
            _ => None,
        }
    }

    /// The clause that the goal is written in.
    pub fn around(&self, m: &mut Machine) -> Option<Instance> {
        if flags(m).trace_library { self.call.scope.clause } else { self.call.scope.users_clause(m) }
    }

    /// The goal's own clause that is next to run or has just succeeded. Failing that, the clause that the goal is in.
    fn side(&self, m: &mut Machine) -> Result<String> {
        let (call, is_open) = (&self.call, is_open(m, &self.call));
        if let Some(words) = self.table_words(m) {
            return Ok(words.to_owned());
        }
        let own = match self.port {
            Port::Exit if is_open => return Ok(origin(m, call.entered.and_then(|clause| clause.clause(m)))),
            Port::Redo(Retry::Branch) if is_open => {
                return Ok(format!("next branch of {}", origin(m, call.entered.and_then(|clause| clause.clause(m)))));
            }
            _ => self.next_clause(m),
        };
        if let Some(clause) = own {
            return Ok(origin(m, m.db.clause(clause)));
        }
        let around = self.around(m).and_then(|clause| clause.clause(m)).filter(|clause| clause.source.is_some());
        let around = around.map(|clause| format!("in {}", origin(m, Some(clause))));
        let is_dynamic = call.pred.is_some_and(|pred| m.db[pred].definition() == Definition::Dynamic);
        Ok(match self.port {
            Port::Call if is_open => "no clause matches".to_owned(),
            // The call may yet run a clause that has been erased since it began.
            Port::Redo(Retry::After(_)) if is_open && is_dynamic => {
                "no later clause that is still there matches".to_owned()
            }
            Port::Redo(Retry::After(_)) if is_open => "no later clause matches".to_owned(),
            Port::Exception(ball) => {
                let thrown = m.heap.unpack::<2>(ball, Atom::ERROR).map_or(ball, |[formal, _]| formal);
                let thrown = abridge(&mut m.heap, thrown, 12, &Default::default());
                let thrown = Namer::default().text(m, thrown, 1200)?;
                around.map_or(thrown.clone(), |around| format!("{thrown} {around}"))
            }
            _ => around.unwrap_or_default(),
        })
    }
}

/// What the tracer's lines are laid out on.
pub struct Page {
    /// Anywhere but on a terminal, this is more than any line takes.
    pub width: usize,
    pub boards: Boards,
}

impl Page {
    pub fn of(m: &mut Machine, boards: Boards) -> Page {
        Page { width: m.state::<Streams>().width(StreamId::USER_ERROR).unwrap_or(usize::MAX), boards }
    }

    /// A text after its lead, with its further lines hanging under it. The side ends the last line, or has one of its
    /// own, as near to a column as leaves `spare` columns after it.
    pub fn line(&self, lead: &str, text: &str, side: &str, column: usize, spare: usize) -> String {
        let indent = " ".repeat((columns(lead) + 2).min(self.width / 2));
        let leads = std::iter::once(lead).chain(std::iter::repeat(""));
        let lines = leads.zip(text.split('\n')).map(|(lead, line)| wrap_after(lead, &indent, line, self.width));
        let text = self.boards.draw(lines.collect::<Vec<_>>().join("\n"));

        let end = columns(text.rsplit('\n').next().unwrap_or_default());
        let latest = self.width.saturating_sub(columns(side) + spare);
        match column.min(latest).max(end + 2) {
            _ if side.is_empty() && end <= latest => text,
            start if start <= latest => format!("{text}{}{side}", " ".repeat(start - end)),
            _ => {
                let indent = " ".repeat(column.min(latest).max(indent.len()));
                format!("{text}\n{}", wrap_after(&indent, &indent, side, self.width.saturating_sub(spare)))
            }
        }
    }
}

/// Whether a goal's clauses are shown.
pub fn is_open(m: &Machine, call: &Call) -> bool {
    call.kind(m) == ModuleKind::User || call.kind(m) == ModuleKind::Library && flags(m).trace_library
}

/// The names with which to write a goal.
pub fn names_for(m: &mut Machine, call: &Call) -> Namer {
    let mut names = Namer::load(m);
    names.look_in(m, &call.scope);
    // A variable that the library has made takes its name from the user's clause that it is given to.
    if call.scope.in_library
        && call.kind(m) == ModuleKind::User
        && let Some(clause) = next_match(m, call, None)
    {
        let instance = Instance(m.instance_term(clause));
        m.tentatively(|m| {
            m.unify(call.qualified, instance.head(&m.heap));
            names.offer_clause(m, Some(instance));
        });
    }
    names
}
