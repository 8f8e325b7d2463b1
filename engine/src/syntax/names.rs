//! Names for variables that have none: letters, and `_` for those that occur once.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::term::{Cell, CellSet, Heap, Result};

/// What a variable's name takes, with its place in a table that has just grown.
const NAME_BYTES: usize = 112;

/// The name that `numbervars/3` means by a number: `A` to `Z`, then `A1` and so on.
pub fn variable_name(number: u64) -> String {
    let letter = char::from(b'A' + (number % 26) as u8);
    if number < 26 { letter.into() } else { format!("{letter}{}", number / 26) }
}

/// Adds a name for each of the term's other variables, clashing with none of those given.
pub fn name_variables(heap: &Heap, term: Cell, mut names: FxHashMap<Cell, String>) -> Result<FxHashMap<Cell, String>> {
    let taken: FxHashSet<String> = names.values().cloned().collect();
    let mut letters = (0..).map(variable_name).filter(|name| !taken.contains(name)).peekable();
    let (variables, repeated) = heap.occurrences(term);
    heap.afford(variables.len() * NAME_BYTES)?;
    for variable in variables {
        let is_repeated = repeated.contains(variable);
        names.entry(variable).or_insert_with(|| letters.next_if(|_| is_repeated).unwrap_or_else(|| "_".into()));
    }
    Ok(names)
}

impl Heap {
    /// A term's unbound variables in the order in which they first occur, and a set that has those which occur more than once.
    pub fn occurrences(&self, term: Cell) -> (Vec<Cell>, CellSet) {
        let (mut found, mut seen, mut repeated) = (Vec::new(), CellSet::default(), CellSet::default());
        let mut waiting = vec![term];
        while let Some(part) = waiting.pop().map(|part| self.deref(part)) {
            // Entering a shared or cyclic part twice is enough to see all its variables twice.
            if part.is_atomic() {
            } else if seen.insert(part) {
                found.extend(part.is_var().then_some(part));
                waiting.extend(self.args(part).iter().rev());
            } else if repeated.insert(part) {
                waiting.extend(self.args(part).iter().rev());
            }
        }
        (found, repeated)
    }
}
