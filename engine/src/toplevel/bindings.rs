//! `$X` in a query, which stands for the value that `X` had in the latest answer to bind it.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use crate::machine::{Machine, State};
use crate::source::Diagnostic;
use crate::term::{Atom, AtomMarks, Cell, Heap, Record, Tag};

/// The most subterms that a kept value has, so that keeping it takes no time or memory that a program would miss.
const MAX_SIZE: usize = 100_000;

/// The values by name. One that was too large is `None`.
#[derive(Default)]
struct Kept {
    values: FxHashMap<String, Option<Record>>,
    bytes: usize,
}

impl State for Kept {
    fn bytes(&self) -> usize {
        self.bytes
    }

    fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.values.values().flatten().for_each(|value| marks.mark_cells(value.cells()));
    }
}

fn is_small(heap: &Heap, term: Cell) -> bool {
    let mut size = 0;
    !heap.any_subterm(term, |_| {
        size += 1;
        size > MAX_SIZE
    })
}

/// Keeps the value of each `Name = Variable` in an answer's list.
pub fn keep_all(m: &mut Machine, answer: Cell) {
    let pairs: Vec<_> = m.heap.elements(answer).filter_map(|pair| m.heap.unpack(pair, Atom::EQUALS)).collect();
    for [name, value] in pairs {
        if let Ok(name) = m.heap.expect_name(name).map(str::to_owned) {
            keep(m, &name, value);
        }
    }
}

/// All the values together take at most an eighth of the memory.
fn keep(m: &mut Machine, name: &str, value: Cell) {
    if value.is_var() && m.attributes(value) == Cell::NIL {
        return;
    }
    let kept = m.states.get::<Kept>();
    kept.bytes -= kept.values.remove(name).flatten().map_or(0, |old| old.bytes());
    let record = is_small(&m.heap, value).then(|| Record::new(&mut m.heap, value).ok()).flatten();
    let record = record.filter(|record| kept.bytes + record.bytes() <= m.heap.limit() / 8);
    kept.bytes += record.as_ref().map_or(0, Record::bytes);
    kept.values.insert(name.into(), record);
}

/// Puts its value in the place of each `$X` in a goal that has just been read, and gives the new goal.
///
/// An `X` that occurs in no other way takes the value too, and goes last, so that the answer shows what it stood for.
pub fn recall(m: &mut Machine, goal: Cell, variables: &mut Vec<(String, Cell)>) -> Result<Cell, Box<Diagnostic>> {
    let (root, mut places) = (m.heap.list(&[goal]), Vec::new());
    let names: FxHashMap<Cell, &str> = variables.iter().map(|(name, cell)| (*cell, name.as_str())).collect();
    m.heap.walk(root, |parent| {
        for (position, &arg) in m.heap.args(parent).iter().enumerate() {
            let place = parent.index() + usize::from(parent.tag() == Tag::Struct) + position;
            let named = m.heap.unpack_named(m.heap.deref(arg), "$").and_then(|[variable]| names.get(&variable));
            places.extend(named.map(|name| (place, name.to_string())));
        }
        ControlFlow::<()>::Continue(())
    });
    if places.is_empty() {
        return Ok(goal);
    }
    let mut values = FxHashMap::default();
    for (place, name) in places {
        if !values.contains_key(&name) {
            values.insert(name.clone(), restore(m, &name)?);
        }
        m.heap.cells[place] = values[&name];
    }
    let left = m.heap.variables(root);
    for (name, _) in variables.extract_if(.., |(_, cell)| !left.contains(cell)).collect::<Vec<_>>() {
        variables.extend(values.remove_entry(&name));
    }
    Ok(m.heap.deref(m.heap.args(root)[0]))
}

fn restore(m: &mut Machine, name: &str) -> Result<Cell, Box<Diagnostic>> {
    let mistake = match m.states.get::<Kept>().values.get(name) {
        Some(Some(value)) => return Ok(value.restore(&mut m.heap)),
        Some(None) => Diagnostic::error(format!("the value of `{name}` was too large to keep for `${name}`"))
            .help("keep a large term with nb_setval/2, and fetch it with nb_getval/2"),
        None => Diagnostic::error(format!("`${name}` has no value, because no earlier answer has bound `{name}`")),
    };
    Err(Box::new(mistake))
}
