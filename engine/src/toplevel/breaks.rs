//! break/0: a top level inside a query.
//!
//! Nothing re-enters the machine, so the queries at a break are goals of the one that is waiting, which
//! library/system/query.pl runs in a loop. That loop pauses the machine to show the host a prompt, an answer or an
//! error. A pause is like an answer: the host goes on from it by backtracking.

use crate::builtins::builtins;
use crate::machine::{Flow, Machine, State};
use crate::term::{AtomMarks, Cell, Error, Record, Result};

builtins! {
    "break is det", "Starts a top level inside the query, which goes on when Ctrl-D or `end_of_file.` ends that.", start;
    "$pause_at_prompt(+Level)", "Asks the host for a query.", at_prompt;
    "$pause_at_answer(+Answer, +HasAlternatives)", "Shows the host an answer.",
        |m, [answer, more]| pause(m, Pause::Answer { answer, has_alternatives: more == Cell::TRUE });
    "$pause_at_error(+Ball)", "Shows the host an error.",
        |m, [ball]| Record::new(&mut m.heap, ball).and_then(|ball| pause(m, Pause::Error(ball)));
    "$take_query(-Query)", "The host has given Goal-Answer.", take_query;
    "$is_closing", "The host wants no more answers.", |m, []| Ok(std::mem::take(&mut m.state::<Breaks>().is_closing));
    "$end_break", "Goes back to the level before.", end;
}

/// Why the machine has paused. The host takes this at once, and its cell stays put until the machine goes on.
pub enum Pause {
    Prompt,
    Answer { answer: Cell, has_alternatives: bool },
    Error(Record),
}

#[derive(Default)]
pub struct Breaks {
    /// Whether the open query is a top level's, whose host knows of breaks.
    pub are_allowed: bool,
    pub level: usize,
    pub pause: Option<Pause>,
    /// The next query, as Goal-Answer.
    pub query: Option<Record>,
    /// Whether a query of the latest break is open, and whether the host wants it closed.
    pub is_serving: bool,
    pub is_closing: bool,
}

impl State for Breaks {
    fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.query.iter().for_each(|query| marks.mark_cells(query.cells()));
    }

    fn end_query(&mut self) {
        *self = Breaks::default();
    }
}

pub fn level(m: &Machine) -> usize {
    m.states.find::<Breaks>().map_or(0, |breaks| breaks.level)
}

fn expect_toplevel(m: &mut Machine) -> Result<()> {
    if m.state::<Breaks>().are_allowed {
        return Ok(());
    }
    let error = Error::permission("start", "toplevel", m.heap.atom("break"));
    Err(error.because("only a query that is typed at the top level can have a break"))
}

fn start(m: &mut Machine, []: [Cell; 0]) -> Result<Flow> {
    expect_toplevel(m)?;
    let inner = Cell::count(level(m) + 1);
    Ok(m.call_system("$break", &[inner]))
}

fn end(m: &mut Machine, []: [Cell; 0]) -> Result<()> {
    let breaks = m.state::<Breaks>();
    (breaks.level, breaks.is_serving) = (breaks.level.saturating_sub(1), true);
    Ok(())
}

fn pause(m: &mut Machine, pause: Pause) -> Result<Flow> {
    expect_toplevel(m)?;
    m.state::<Breaks>().pause = Some(pause);
    Ok(Flow::Pause)
}

fn at_prompt(m: &mut Machine, [level]: [Cell; 1]) -> Result<Flow> {
    expect_toplevel(m)?;
    let breaks = m.states.get::<Breaks>();
    (breaks.level, breaks.is_serving) = (m.heap.expect_count(level)?, false);
    pause(m, Pause::Prompt)
}

fn take_query(m: &mut Machine, [query]: [Cell; 1]) -> Result<bool> {
    let given = m.state::<Breaks>().query.take().map(|record| record.restore(&mut m.heap));
    m.state::<Breaks>().is_serving = true;
    m.forget_calls();
    m.error_context = Default::default();
    Ok(given.is_some_and(|given| m.unify(query, given)))
}
