//! profile/1: the ports of every predicate, counted.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use super::event::{Event, Interest, Observer, Port, Retry, Verdict};
use super::frame::{Call, kind_of, origin};
use super::observed::{Ending, Reporter};
use crate::builtins::format::grouped;
use crate::database::{ModuleKind, PredId};
use crate::machine::Machine;
use crate::source::words::counted;
use crate::syntax::indicator_text;
use crate::tabling;
use crate::term::{Functor, Result};

/// Each column's heading, and the place of its port in `Port::NAMES`.
const COLUMNS: [(&str, usize); 5] = [("Calls", 0), ("Redos", 2), ("Exits", 1), ("Fails", 3), ("Errors", 4)];

#[derive(Default)]
pub struct Profile {
    ports: FxHashMap<(Functor, Option<PredId>), [u64; 5]>,
    /// How many calls of each tabled predicate found that they had a table already.
    from_tables: FxHashMap<PredId, u64>,
}

impl Observer for Profile {
    fn interest(&self, _: &Machine, _: &Call) -> Interest {
        Interest::Counts
    }

    fn observe(&mut self, m: &mut Machine, event: Event) -> Result<Verdict> {
        match event {
            Event::Port(port, call, _) => {
                self.ports.entry((call.functor(&m.heap), call.pred)).or_default()[port.index()] += 1;
                if let (Port::Call, Some(pred)) = (port, call.tabled(m)) {
                    let has_table = tabling::status(m, pred, call.qualified)?.is_some();
                    *self.from_tables.entry(pred).or_default() += u64::from(has_table);
                }
            }
            Event::Passed(pred, [redos, fails]) => {
                let counts = self.ports.entry((m.db[pred].functor, Some(pred))).or_default();
                counts[Port::Redo(Retry::Inside).index()] += redos;
                counts[Port::Fail.index()] += fails;
            }
            _ => {}
        }
        Ok(Verdict::Continue)
    }
}

impl Reporter for Profile {
    fn finish(&mut self, m: &mut Machine, ending: &Ending) -> Result<String> {
        let row = |(&(functor, pred), &counts): (&(Functor, Option<PredId>), _)| {
            let mut home = home(m, pred);
            if let Some(&calls) = pred.and_then(|pred| self.from_tables.get(&pred)) {
                home += &format!(", with {} answered from a table", counted(calls, "call"));
            }
            (indicator_text(&m.heap, functor), counts, home)
        };
        let mut rows: Vec<(String, [u64; 5], String)> = self.ports.iter().map(row).collect();
        rows.sort_by_key(|(name, counts, home)| (Reverse(counts[0]), name.clone(), home.clone()));
        let totals: [u64; 5] = std::array::from_fn(|port| rows.iter().map(|row| row.1[port]).sum());
        rows.push(("Total".to_owned(), totals, String::new()));

        let columns = &COLUMNS[..COLUMNS.len() - usize::from(totals[4] == 0)];
        let first = rows.iter().map(|row| row.0.width()).chain(["Predicate".len()]).max().unwrap_or(0);
        let line = |name: &str, cell: &dyn Fn(&str, usize) -> String, last: &str| {
            let mut line = format!("{name}{}", " ".repeat(first - name.width()));
            for &(heading, port) in columns {
                let width = heading.len().max(grouped(totals[port]).len());
                line += &format!("  {:>width$}", cell(heading, port));
            }
            format!("{line}  {last}").trim_end().to_owned() + "\n"
        };
        let mut text = line("Predicate", &|heading, _| heading.to_owned(), "Defined in");
        rows.iter().for_each(|(name, counts, home)| text += &line(name, &|_, port| grouped(counts[port]), home));
        Ok(ending.stopped.iter().fold(text, |text, stopped| format!("{text}{stopped}\n")))
    }
}

/// Where a predicate is defined.
fn home(m: &Machine, pred: Option<PredId>) -> String {
    let Some(pred) = pred else { return "unknown".to_owned() };
    match (kind_of(m, Some(pred)), m.db.clauses(pred).next()) {
        (ModuleKind::System | ModuleKind::Sealed, _) => "built-in".to_owned(),
        (ModuleKind::Library, _) => format!("library({})", m.heap.name(m.db[pred].module)),
        (ModuleKind::User, Some((_, first))) if first.source.is_some() => origin(m, Some(first)),
        (ModuleKind::User, _) => "dynamic".to_owned(),
    }
}
