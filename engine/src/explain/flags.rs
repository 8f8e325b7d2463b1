//! How much the tracer and the explanations show, and how far they search. docs/debugging.md describes each flag.

use crate::builtins::flags::Extension;
use crate::machine::{Machine, State};
use crate::term::{Cell, Result};

#[derive(Clone, Copy)]
pub struct Flags {
    pub trace_library: bool,
    pub trace_pictures: bool,
    pub trace_lines: usize,
    pub term_size: usize,
    pub nodes: usize,
    pub depth: usize,
    pub inferences: usize,
    pub profile_inferences: usize,
}

impl Default for Flags {
    fn default() -> Flags {
        let (trace_lines, inferences, profile_inferences) = (100_000, 250_000, 10_000_000);
        Flags {
            trace_library: false,
            trace_pictures: false,
            trace_lines,
            term_size: 150,
            nodes: 200,
            depth: 10_000,
            inferences,
            profile_inferences,
        }
    }
}

impl State for Flags {}

pub fn flags(m: &Machine) -> Flags {
    m.states.find().copied().unwrap_or_default()
}

const NAMES: &str = "trace_lines explain_term_size explain_nodes explain_depth explain_inferences profile_inferences \
    trace_library trace_pictures";

pub const EXTENSION: Extension = Extension { names: NAMES, get, set };

/// The count that is so far along `NAMES`.
fn bound(m: &mut Machine, position: usize) -> Option<&mut usize> {
    let Flags { trace_lines, term_size, nodes, depth, inferences, profile_inferences, .. } = m.state();
    [trace_lines, term_size, nodes, depth, inferences, profile_inferences].into_iter().nth(position)
}

/// The flag that is so far along `NAMES`, if that is no count.
fn switch(m: &mut Machine, position: usize) -> &mut bool {
    let Flags { trace_library, trace_pictures, .. } = m.state();
    if NAMES.split(' ').nth(position) == Some("trace_library") { trace_library } else { trace_pictures }
}

fn get(m: &mut Machine, position: usize) -> Cell {
    bound(m, position).map(|count| Cell::count(*count)).unwrap_or_else(|| Cell::boolean(*switch(m, position)))
}

fn set(m: &mut Machine, position: usize, value: Cell) -> Result<()> {
    let (count, is_on) = (m.heap.expect_count(value), m.heap.expect_bool(value));
    match bound(m, position) {
        Some(bound) => *bound = (count? as u64).min(Cell::MAX_INT as u64) as usize,
        None => *switch(m, position) = is_on?,
    }
    Ok(())
}
