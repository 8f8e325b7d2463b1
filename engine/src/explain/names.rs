//! Writing goals for a person: variables carry their names from the source, and big terms are cut down.
//!
//! The names that have been shown are kept in a list on the heap, so a variable keeps its name from line to line and
//! backtracking forgets those that it has freed. A name is used again only when its variable has been bound.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::frame::{Instance, Scope};
use crate::builtins::writing;
use crate::compile::is_control;
use crate::explain::flags;
use crate::machine::Machine;
use crate::syntax::Abridger;
use crate::syntax::{WriteOptions, atom_text, variable_name};
use crate::term::{Atom, Cell, Functor, HasHeap, Heap, Result};

/// How many of the latest names are looked at, and how many of those may be out of use before they are dropped.
const REMEMBERED: usize = 500;
const MAX_UNUSED: usize = 64;
/// How many ancestors' clauses are searched for a name.
const ANCESTORS: usize = 8;
/// The longest text, in bytes, that an abridged term shows.
const LONGEST_TEXT: usize = 200;

#[derive(Clone, Copy)]
struct Named {
    /// Dereferenced, and so no variable if it has been bound since.
    variable: Cell,
    name: Atom,
    /// Tells apart the variables that have one name, counting from one.
    number: usize,
}

/// The names of variables, oldest first.
#[derive(Clone, Default)]
pub struct Namer {
    named: Vec<Named>,
    /// Which of those came from the list on the heap, and the rest of that list.
    loaded: std::ops::Range<usize>,
    older: Option<Cell>,
    /// Names that are not yet in use, best first.
    offered: Vec<(Atom, Cell)>,
    /// Never use a name twice.
    pub distinct: bool,
    /// Abridge terms to a quarter of the usual size.
    pub brief: bool,
    /// The texts to write in place of some subterms.
    pub portraits: FxHashMap<Cell, String>,
}

fn list_name(m: &mut Machine) -> Atom {
    m.heap.atoms.pinned("$names")
}

impl Namer {
    /// The names of the query's variables, and those that have been kept.
    pub fn load(m: &mut Machine) -> Namer {
        let name = list_name(m);
        let (heap, mut names) = (&m.heap, Namer::default());
        let query = heap.elements(m.answer()).filter_map(|pair| heap.unpack(pair, Atom::EQUALS));
        names
            .named
            .extend(query.filter_map(|[name, variable]| Some(Named { variable, name: name.as_atom()?, number: 1 })));
        let (start, mut list) = (names.named.len(), m.global(name).unwrap_or(Cell::NIL));
        while let Some([variable, name, number, rest]) = heap.unpack(list, Atom::EQUALS)
            && names.named.len() < start + REMEMBERED
        {
            names.named.extend(name.as_atom().map(|name| Named { variable, name, number: number.index() }));
            list = rest;
        }
        names.named[start..].reverse();
        Namer { loaded: start..names.named.len(), older: Some(list), ..names }
    }

    /// Keeps the names that have been given, until backtracking.
    pub fn keep(self, m: &mut Machine) {
        let name = list_name(m);
        let unused = self.named[self.loaded.clone()].iter().filter(|it| !it.variable.is_var()).count();
        let (older, new) = match self.older {
            Some(older) if unused > MAX_UNUSED => (older, &self.named[self.loaded.start..]),
            _ if self.named.len() == self.loaded.end => return,
            _ => (m.global(name).unwrap_or(Cell::NIL), &self.named[self.loaded.end..]),
        };
        let list = new.iter().filter(|it| it.variable.is_var()).fold(older, |rest, it| {
            m.heap.compound(Atom::EQUALS, &[it.variable, it.name.into(), Cell::count(it.number), rest])
        });
        let place = m.global_place(name);
        m.assign(place, list);
    }

    /// Takes new names from the clause that some goals are written in, or else from those that led to it.
    pub fn look_in(&mut self, m: &Machine, scope: &Scope) {
        let scopes = std::iter::successors(Some(*scope), |scope| Some(scope.parent(m)?.scope)).take(ANCESTORS);
        let own = scope.clause.filter(|_| flags(m).trace_library);
        let clauses = own.into_iter().chain(scopes.filter_map(|scope| scope.users_clause(m)));
        self.offered = clauses.flat_map(|clause| clause.variables(m)).filter(|(_, cell)| cell.is_var()).collect();
    }

    /// Takes new names from these before any others.
    pub fn offer(&mut self, variables: impl IntoIterator<Item = (Atom, Cell)>) {
        self.offered.splice(..0, variables);
    }

    pub fn offer_clause(&mut self, m: &Machine, clause: Option<Instance>) {
        self.offer(clause.into_iter().flat_map(|clause| clause.variables(m)));
    }

    /// The name of an unbound variable, if it has been given one.
    pub fn of(&self, heap: &Heap, variable: Cell) -> Option<String> {
        let Named { name, number, .. } = *self.named.iter().find(|it| it.variable == variable)?;
        Some(match (heap.name(name), number) {
            ("_", _) => format!("_{}", variable_name(number as u64 - 1)),
            (name, 1) => name.to_owned(),
            (name, _) => format!("{name}_{number}"),
        })
    }

    /// Names the variables of a term. One that has no name in the source needs one only if it occurs twice.
    pub fn name_all(&mut self, heap: &mut Heap, term: Cell) {
        let (anonymous, mut seen) = (heap.atoms.pinned("_"), Vec::new());
        heap.walk::<()>(term, |variable| {
            if variable.is_var() && seen.len() < REMEMBERED && !self.named.iter().any(|it| it.variable == variable) {
                let offered = self.offered.iter().find(|it| it.1 == variable).map(|it| it.0);
                match offered.or(seen.contains(&variable).then_some(anonymous)) {
                    Some(name) => self.add(variable, name),
                    None => seen.push(variable),
                }
            }
            ControlFlow::Continue(())
        });
    }

    fn add(&mut self, variable: Cell, name: Atom) {
        let rivals = self.named.iter().filter(|it| it.name == name && (self.distinct || it.variable.is_var()));
        let number = rivals.map(|it| it.number).max().unwrap_or(0) + 1;
        self.named.push(Named { variable, name, number });
    }

    fn abridge(&self, m: &mut Machine, term: Cell) -> Cell {
        let size = flags(m).term_size.div_ceil(if self.brief { 4 } else { 1 });
        abridge(&mut m.heap, term, size, &self.portraits)
    }

    /// A term's text, abridged if it is big. A priority of 999 suits an argument, and 699 the right of `=`.
    pub fn text(&mut self, m: &mut Machine, term: Cell, priority: u16) -> Result<String> {
        let short = self.abridge(m, term);
        self.whole_text(m, short, priority)
    }

    /// A goal's text as a person would type it, with spaces around comparisons and control constructs.
    pub fn goal_text(&mut self, m: &mut Machine, goal: Cell, priority: u16) -> Result<String> {
        let short = self.abridge(m, goal);
        self.name_all(&mut m.heap, short);
        self.spaced(m, short, priority)
    }

    /// The goal has been abridged, which bounds the recursion.
    fn spaced(&mut self, m: &mut Machine, goal: Cell, priority: u16) -> Result<String> {
        let Some(functor) = m.heap.functor(goal) else { return self.whole_text(m, goal, priority) };
        let name = m.heap.name(functor.name()).to_owned();
        let own = m.operators.infix(&name).map_or(0, |operator| operator.priority);
        let (text, own) = match *m.heap.args(goal) {
            [inner] if functor == Functor::NOT => (format!("\\+ {}", self.spaced(m, inner, 900)?), 900),
            [left, right] if is_control(functor) && own >= 1000 => {
                let gap = if functor == Functor::AND { "" } else { " " };
                (format!("{}{gap}{name} {}", self.spaced(m, left, own - 1)?, self.spaced(m, right, own)?), own)
            }
            [left, right] if own == 700 => (
                format!("{} {} {}", self.whole_text(m, left, 699)?, atom_text(&name), self.whole_text(m, right, 699)?),
                own,
            ),
            _ => return self.whole_text(m, goal, priority),
        };
        Ok(if own > priority { format!("({text})") } else { text })
    }

    pub fn whole_text(&mut self, m: &mut Machine, term: Cell, priority: u16) -> Result<String> {
        self.name_all(&mut m.heap, term);
        let mut texts = self.portraits.clone();
        for variable in m.heap.variables(term).into_iter().take(REMEMBERED) {
            texts.extend(self.of(&m.heap, variable).map(|name| (variable, name)));
        }
        let name = |cell: Cell| texts.get(&cell).cloned().or_else(|| cell.is_var().then(|| "_".to_owned()));
        writing::text(
            m,
            term,
            &WriteOptions { names: Some(&name), priority, operand: priority < 999, ..WriteOptions::ANSWER },
        )
    }

    /// `Name = Value` for each of some variables that has been bound, or has become another variable.
    pub fn bindings(&mut self, m: &mut Machine, variables: &[(String, Cell)]) -> Result<Vec<String>> {
        let mut bindings = Vec::new();
        for (name, value) in variables.iter().filter(|(name, _)| !name.starts_with('_')) {
            let text = self.text(m, *value, 699)?;
            if text != *name && text != "_" {
                bindings.push(format!("{name} = {text}"));
            }
        }
        Ok(bindings)
    }

    /// The list `[Name = Variable, ...]` of a term's variables that have names, for `variables_in` to read later.
    pub fn list_of(&mut self, m: &mut Machine, term: Cell) -> Cell {
        let short = self.abridge(m, term);
        self.name_all(&mut m.heap, short);
        let mut pairs = Vec::new();
        for variable in m.heap.variables(short) {
            if let Some(name) = self.of(&m.heap, variable) {
                let name = m.heap.atom(&name);
                pairs.push(m.heap.compound(Atom::EQUALS, &[name, variable]));
            }
        }
        m.heap.list(&pairs)
    }
}

/// The names and dereferenced values in a list `[Name = Value, ...]`.
pub fn variables_in(heap: &Heap, list: Cell) -> Vec<(String, Cell)> {
    let pairs = heap.elements(list).filter_map(|pair| heap.unpack(pair, Atom::EQUALS));
    pairs.filter_map(|[name, value]| Some((heap.name(name.as_atom()?).to_owned(), value))).collect()
}

/// A copy of a term that has about `size` subterms at most, with `...` for its deepest parts and the ends of its long
/// lists. It has the same variables, and the subterms that have portraits.
pub fn abridge(heap: &mut Heap, term: Cell, size: usize, portraits: &FxHashMap<Cell, String>) -> Cell {
    let cost = |functor: Functor| if functor == Functor::CONS { 1 } else { functor.arity() };
    for depth in [size.min(400), 24, 16, 12, 9, 7, 5, 4, 3, 2, 1] {
        let (is_kept, plain) = (&|cell| portraits.contains_key(&cell), Abridger::new(size.saturating_sub(1), cost));
        let mut abridger = Abridger { longest_atom: LONGEST_TEXT, longest_blob: LONGEST_TEXT, is_kept, ..plain };
        let copy = |heap: &mut Heap| Some(abridger.copy(heap, term, depth)).filter(|_| !abridger.ran_out);
        if let Some(copy) = heap.with_scratch_unless(Option::is_some, copy) {
            return copy;
        }
    }
    let dots = heap.atom("...");
    heap.functor(term).map_or(dots, |functor| heap.compound(functor.name(), &[dots]))
}
