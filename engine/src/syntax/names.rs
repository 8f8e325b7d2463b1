//! Names for variables that have none: letters, and `_` for those that occur once.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::term::{Cell, Heap};

/// The name that `numbervars/3` means by a number: `A` to `Z`, then `A1` and so on.
pub fn variable_name(number: usize) -> String {
    let letter = char::from(b'A' + (number % 26) as u8);
    if number < 26 { letter.into() } else { format!("{letter}{}", number / 26) }
}

/// Adds a name for each of the term's other variables, clashing with none of those given.
pub fn name_variables(heap: &Heap, term: Cell, mut names: FxHashMap<Cell, String>) -> FxHashMap<Cell, String> {
    let taken: FxHashSet<String> = names.values().cloned().collect();
    let mut letters = (0..).map(variable_name).filter(|name| !taken.contains(name));
    for (variable, is_repeated) in occurrences(heap, term) {
        names
            .entry(variable)
            .or_insert_with(|| if is_repeated { letters.next().unwrap_or_default() } else { "_".into() });
    }
    names
}

/// The variables in order, and whether each occurs again. Entering a shared subterm twice is enough to tell.
fn occurrences(heap: &Heap, term: Cell) -> Vec<(Cell, bool)> {
    let variables = heap.variables(term);
    let mut visits = FxHashMap::<Cell, u8>::default();
    let mut waiting = if variables.is_empty() { Vec::new() } else { vec![term] };
    while let Some(cell) = waiting.pop().map(|cell| heap.deref(cell)) {
        if !cell.is_atomic()
            && let count @ (0 | 1) = visits.entry(cell).or_default()
        {
            *count += 1;
            waiting.extend(heap.args(cell));
        }
    }
    variables.into_iter().map(|variable| (variable, visits[&variable] > 1)).collect()
}
