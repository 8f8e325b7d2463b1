//! Laying an answer out as SWI-Prolog's top level does.
//!
//! Variables with equal values share a line, `X = Y, Y = 1`. An unbound variable takes the last name that the query
//! has for it; any other is `_` if it occurs once, and `_A`, `_B` and so on if not. A cycle is cut at a variable whose
//! value it is, or else at a new one, `_S1`, which is defined after the binding that needs it.

use std::cell::Cell as Counter;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::syntax::{self, Operators, WriteOptions};
use crate::term::{Cell, Heap, Result, View};

/// The most subterms that a brief answer shows whole.
const BRIEF_SIZE: usize = 10_000;
/// The same for a term's `Display`, which stops a small term with many shared parts from filling the memory.
const DISPLAY_SIZE: usize = 1 << 24;
/// How deep, or how far along a list, an abbreviated term is shown, and how many of its parts in all.
const ABBREVIATED_DEPTH: usize = 50;
const ABBREVIATED_SIZE: usize = 500;

/// How much of a very large answer to print.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Detail {
    /// Abbreviate any value that has over 10,000 subterms.
    Brief,
    /// Print everything that the memory limit has room for.
    Full,
}

/// An answer as a top level prints it. See [`Query::print`](crate::Query::print).
#[derive(Clone, PartialEq, Eq, Default, Debug)]
#[non_exhaustive]
pub struct Printed {
    /// The bindings and residual goals, one to a line, or `true`. There is no full stop.
    pub text: String,
    /// Whether parts of a very large term were left out.
    pub is_abbreviated: bool,
    /// Whether a term contains itself.
    pub is_cyclic: bool,
}

impl Printed {
    /// The text wrapped to a width, between the largest terms that fit. Quoted text is never broken.
    pub fn wrapped(&self, width: usize) -> String {
        self.text.lines().map(|line| syntax::wrap::wrap_answer(line, width)).collect::<Vec<_>>().join("\n")
    }
}

/// The names of variables, and of the terms at which cycles are cut.
pub type CellNames = FxHashMap<Cell, String>;

#[derive(Default)]
pub struct Naming {
    pub names: CellNames,
    /// The cycles that were given new names, each with the position of the first binding that has it.
    pub cycles: Vec<(usize, Cell)>,
    pub is_cyclic: bool,
}

/// An answer on the heap. Its cells are dereferenced.
#[derive(Default)]
pub struct Solution<'n> {
    pub bindings: Vec<(&'n str, Cell)>,
    pub residuals: Vec<Cell>,
    /// The operators to write the residual goals with, if those may be constraints.
    pub constraint_operators: Option<Operators>,
    /// What portray/1 writes for some subterms.
    pub portrayed: CellNames,
    /// How deep a brief answer goes, if the program has said. At 0 it is whole, however large.
    pub max_depth: Option<usize>,
}

impl Solution<'_> {
    fn terms(&self) -> impl Iterator<Item = Cell> {
        self.bindings.iter().map(|&(_, value)| value).chain(self.residuals.iter().copied())
    }

    /// Names every variable and cycle.
    pub fn naming(&self, heap: &Heap) -> Naming {
        let mut naming = Naming::default();
        let unbound = self.bindings.iter().filter(|(_, value)| value.is_var());
        naming.names.extend(unbound.map(|&(name, value)| (value, name.to_owned())));
        let is_free = |name: &String| self.bindings.iter().all(|(taken, _)| taken != name);

        let mut cycle_names = (1..).map(|number| format!("_S{number}")).filter(is_free);
        for (position, term) in self.terms().enumerate().filter(|&(_, term)| term.is_compound() && heap.is_cyclic(term))
        {
            naming.is_cyclic = true;
            for entry in heap.cycle_entries(term) {
                let is_own = |value| entry == term && heap.compare(value, entry).is_eq();
                let own_name = self.bindings.iter().rfind(|&&(_, value)| is_own(value));
                naming.names.entry(entry).or_insert_with(|| match own_name {
                    Some(&(name, _)) => name.to_owned(),
                    None => {
                        naming.cycles.push((position, entry));
                        cycle_names.next().unwrap_or_default()
                    }
                });
            }
        }

        let (variables, repeated) = self.variables(heap);
        let mut letters = (0..).map(|number| format!("_{}", syntax::variable_name(number))).filter(is_free);
        for variable in variables {
            let name = || if repeated.contains(&variable) { letters.next().unwrap_or_default() } else { "_".into() };
            naming.names.entry(variable).or_insert_with(name);
        }
        naming
    }

    /// The variables in the order in which they first occur, and those that occur again.
    fn variables(&self, heap: &Heap) -> (Vec<Cell>, FxHashSet<Cell>) {
        let (mut variables, mut seen, mut repeated) = (Vec::new(), FxHashSet::default(), FxHashSet::default());
        for term in self.terms().filter(|&term| !heap.is_ground(term)) {
            let (own, repeated_here) = heap.occurrences(term);
            repeated.extend(own.iter().filter(|&&it| repeated_here.contains(it) || seen.contains(&it)));
            variables.extend(own.into_iter().filter(|&it| seen.insert(it)));
        }
        (variables, repeated)
    }

    pub fn print(&self, heap: &Heap, operators: &Operators, detail: Detail, poll: Poll) -> Result<Printed> {
        let mut naming = self.naming(heap);
        naming.names.extend(self.portrayed.clone());
        self.print_with(&naming, heap, operators, detail, poll)
    }

    pub fn print_with(
        &self,
        naming: &Naming,
        heap: &Heap,
        operators: &Operators,
        detail: Detail,
        poll: Poll,
    ) -> Result<Printed> {
        let mut is_abbreviated = false;
        let mut write_with = |term: Cell, priority, own: Option<&Operators>| {
            if let Some(text) = self.portrayed.get(&term) {
                return Ok(text.clone());
            }
            let operand = priority < 999;
            let options = WriteOptions {
                priority,
                operand,
                max_depth: self.max_depth.filter(|_| detail == Detail::Brief).unwrap_or(0),
                constraints: own.is_some(),
                poll: Some(poll),
                ..WriteOptions::ANSWER
            };
            let may_abbreviate = detail == Detail::Brief && self.max_depth != Some(0);
            let abbreviate = may_abbreviate && is_larger(heap, term, &naming.names, BRIEF_SIZE);
            is_abbreviated |= abbreviate;
            write(heap, own.unwrap_or(operators), term, &naming.names, options, abbreviate)
        };
        let (mut lines, mut shown) = (Vec::new(), vec![false; self.bindings.len()]);
        for (position, &(mut name, value)) in self.bindings.iter().enumerate() {
            if shown[position] {
                continue;
            }
            let mut equations = Vec::new();
            for (later, &(alias, other)) in self.bindings.iter().enumerate().skip(position + 1) {
                if other == value || heap.compare(value, other).is_eq() {
                    equations.push(format!("{name} = {alias}"));
                    (name, shown[later]) = (alias, true);
                }
            }
            if !value.is_var() {
                equations.push(format!("{name} = {}", write_with(value, 699, None)?));
            }
            let mut line = equations.join(", ");
            let cycles = naming.cycles.iter().filter(|&&(first, _)| first == position);
            for (number, &(_, cycle)) in cycles.enumerate() {
                let comment = if number == 0 { " % where" } else { "" };
                line += &format!(",{comment}\n    {} = {}", naming.names[&cycle], write_with(cycle, 699, None)?);
            }
            lines.extend((!line.is_empty()).then_some(line));
        }
        for &goal in &self.residuals {
            lines.push(write_with(goal, 999, self.constraint_operators.as_ref())?);
        }
        for &(_, cycle) in naming.cycles.iter().filter(|&&(first, _)| shown.get(first).is_none_or(|&merged| merged)) {
            lines.push(format!("{} = {}", naming.names[&cycle], write_with(cycle, 699, None)?));
        }
        let text = if lines.is_empty() { "true".into() } else { lines.join(",\n") };
        Ok(Printed { text, is_abbreviated, is_cyclic: naming.is_cyclic })
    }
}

/// Is called now and then while a long text is written, and may stop the writing.
type Poll<'p> = &'p dyn Fn() -> Result<()>;

/// The text of a finite term that has `size` subterms.
pub fn writeq(heap: &Heap, operators: &Operators, term: Cell, names: &CellNames, size: usize) -> Result<String> {
    write(heap, operators, term, names, WriteOptions::WRITEQ, size > DISPLAY_SIZE)
}

/// The text of a residual goal that may be a constraint.
pub fn constraint(heap: &Heap, operators: &Operators, goal: Cell, names: &CellNames, size: usize) -> Result<String> {
    write(heap, operators, goal, names, WriteOptions { constraints: true, ..WriteOptions::WRITEQ }, size > DISPLAY_SIZE)
}

/// Whether more than `most` subterms would be written.
fn is_larger(heap: &Heap, term: Cell, names: &CellNames, most: usize) -> bool {
    let (mut size, mut waiting) = (1, vec![term]);
    while let Some(compound) = waiting.pop() {
        let args = heap.args(compound);
        size += args.len();
        if size > most {
            return true;
        }
        waiting.extend(args.iter().map(|&arg| heap.deref(arg)).filter(|arg| !names.contains_key(arg)));
    }
    false
}

fn write(
    heap: &Heap,
    operators: &Operators,
    term: Cell,
    names: &CellNames,
    options: WriteOptions,
    abbreviate: bool,
) -> Result<String> {
    let size = Counter::new(0);
    let abbreviation = |cell: Cell| {
        let View::Compound(functor, args) = heap.view(cell) else { return None };
        size.set(size.get() + args.len());
        (size.get() > ABBREVIATED_SIZE).then(|| match args.len() {
            0..=2 => "...".to_owned(),
            _ => format!("{}(...)", syntax::atom_text(heap.name(functor.name()))),
        })
    };
    let name = |cell: Cell| match names.get(&cell) {
        Some(name) => Some(name.clone()),
        None if cell.is_var() => Some("_".into()),
        None => abbreviate.then(|| abbreviation(cell))?,
    };
    let max_depth = if abbreviate && options.max_depth == 0 { ABBREVIATED_DEPTH } else { options.max_depth };
    let open_root = term.is_compound() && names.contains_key(&term);
    syntax::write(heap, operators, term, &WriteOptions { names: Some(&name), max_depth, open_root, ..options })
}
