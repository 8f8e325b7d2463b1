//! Posting a constraint: checking its arguments, and choosing its propagators.

use rustc_hash::FxHashSet;

use super::bound::{Bound, Interval, ONE, ZERO};
use super::domain::Domain;
use super::explain;
use super::expression::{Comparison, small_value};
use super::propagators::Kind;
use super::reflect::domain_of;
use super::store::{Event, Failed, Step, Store};
use super::sum::{Relation, Sum, TRUE};
use super::variable::{HIDDEN, domain_in, is_record};
use crate::explain::causes;
use crate::machine::Machine;
use crate::term::{Atom, Cell, Error, Result, Tag};

/// How deep an expression may be to be tried as plain arithmetic first.
const SHALLOW: u32 = 4;

pub fn post(m: &mut Machine, [goal]: [Cell; 1]) -> Result<bool> {
    match as_arithmetic(m, goal) {
        Some(holds) if holds || !explain::is_explaining(m) => Ok(holds),
        _ => Store::update(m, goal, |store| store.post_goal(goal)),
    }
}

/// Posts the constraints that together do the work of a goal, with variables of their own.
pub fn post_parts(m: &mut Machine, [goal, parts, hidden]: [Cell; 3]) -> Result<bool> {
    let (parts, hidden) = (m.heap.expect_list(parts)?, m.heap.variables(hidden));
    Store::update(m, goal, |store| {
        hidden.into_iter().try_for_each(|variable| store.mark(variable, HIDDEN))?;
        parts.into_iter().try_for_each(|part| store.post_goal(part))
    })
}

pub fn expect(m: &mut Machine, [kind, list]: [Cell; 2]) -> Result<bool> {
    let kind = m.heap.atoms.shared_text(m.heap.expect_atom(kind)?);
    Store::update(m, Cell::NIL, |store| {
        match &*kind {
            "integers" => store.integers(list),
            "terms" => store.variables(list),
            _ => store.list(list),
        }
        .map(drop)
    })
}

/// The hook for a constrained variable that has been unified.
pub fn unified(m: &mut Machine, [record, value]: [Cell; 2]) -> Result<bool> {
    if !is_record(&m.heap, record) {
        return Err(Error::wrong_type("clpfd_attribute", record));
    }
    if causes::are_wanted(m) {
        let domain = domain_in(&m.heap, record.index());
        if domain.intersection(&domain_of(&m.heap, value)?).is_empty() {
            return explain::note_misfit(m, &domain, value).map(|()| false);
        }
    }
    Store::update(m, Cell::NIL, |store| store.hand_over(record.index(), value))
}

/// Whether a comparison holds, if it needs no constraint.
#[inline]
fn as_arithmetic(m: &mut Machine, goal: Cell) -> Option<bool> {
    let &[left, right] = m.heap.args(goal) else { return None };
    let comparison = Comparison::named(m.heap.name(m.heap.functor(goal)?.name()))?;
    let (variable, value) = match (small_value(&m.heap, left, SHALLOW), small_value(&m.heap, right, SHALLOW)) {
        (Some(a), Some(b)) => return Some(comparison.holds(a, b)),
        (Some(value), None) => (m.heap.deref(right), value),
        (None, value) => (m.heap.deref(left), value?),
    };
    (comparison.relation == Relation::Equal && variable.tag() == Tag::Ref).then(|| {
        let value = m.heap.int(value);
        m.unify(variable, value)
    })
}

/// Arguments.
impl Store<'_> {
    fn list(&mut self, list: Cell) -> Step<Vec<Cell>> {
        self.check(self.m.heap.expect_list(list))
    }

    pub fn lists(&mut self, list: Cell, read: fn(&mut Self, Cell) -> Step<Vec<Cell>>) -> Step<Vec<Vec<Cell>>> {
        self.list(list)?.into_iter().map(|inner| read(self, inner)).collect()
    }

    /// A list of variables and integers.
    pub fn variables(&mut self, list: Cell) -> Step<Vec<Cell>> {
        self.list(list)?.into_iter().map(|term| Ok(self.var(term)?.cell)).collect()
    }

    fn integer(&mut self, term: Cell) -> Step<Bound> {
        self.value(term).map_or_else(|| self.raise(Error::expected("integer", self.m.heap.deref(term))), Ok)
    }

    pub fn integers(&mut self, list: Cell) -> Step<Vec<Cell>> {
        self.list(list)?.into_iter().map(|term| self.integer(term).map(|_| term)).collect()
    }

    /// A comparison that is given by its name. Another term is not of the `domain`.
    fn comparison(&mut self, name: Cell, domain: &'static str) -> Step<Comparison> {
        let name = self.m.heap.deref(name);
        match self.m.heap.expect_name(name).ok().and_then(Comparison::named) {
            Some(comparison) => Ok(comparison),
            None if name.is_var() => self.raise(Error::instantiation()),
            None => self.raise(Error::domain(domain, name)),
        }
    }

    fn domain_of_values(&self, values: &[Cell]) -> Domain {
        values.iter().filter_map(|&value| self.value(value)).map(Interval::point).collect()
    }
}

/// Constraints.
impl Store<'_> {
    fn post_goal(&mut self, goal: Cell) -> Step {
        let heap = &self.m.heap;
        let name = heap.functor(goal).map_or("", |functor| heap.name(functor.name()));
        if let (&[left, right], Some(comparison)) = (heap.args(goal), Comparison::named(name)) {
            return self.post_comparison(comparison, left, right, TRUE);
        }
        match (name, heap.args(goal)) {
            ("ins", &[terms, domain]) => {
                let terms = self.variables(terms)?;
                let domain = self.check(Domain::read(&self.m.heap, domain))?;
                terms.into_iter().try_for_each(|term| self.intersect(term, &domain))
            }
            ("all_different", &[terms]) => self.variables(terms).and_then(|terms| self.post_different(&terms)),
            ("all_distinct", &[terms]) => self.variables(terms).and_then(|terms| self.post_distinct(&terms)),
            ("sum", &[terms, name, total]) => {
                let terms = self.variables(terms)?.into_iter().map(|term| (ONE, term)).collect();
                let comparison = self.comparison(name, "scalar_product_relation")?;
                self.post_total(terms, comparison, total)
            }
            ("scalar_product", &[factors, terms, name, total]) => {
                let factors: Vec<Bound> =
                    self.list(factors)?.into_iter().map(|it| self.integer(it)).collect::<Step<_>>()?;
                let (terms, comparison) = (self.variables(terms)?, self.comparison(name, "scalar_product_relation")?);
                self.require(factors.len() == terms.len())?;
                self.post_total(factors.into_iter().zip(terms).collect(), comparison, total)
            }
            ("count", &[value, terms, name, total]) => {
                let (value, terms) = (self.var(value)?.cell, self.variables(terms)?);
                let comparison = self.comparison(name, "count_relation")?;
                let matches =
                    terms.into_iter().map(|term| Ok((ONE, self.are_equal(term, value)?))).collect::<Step<_>>()?;
                self.post_total(matches, comparison, total)
            }
            ("chain", &[terms, name]) => {
                let (terms, comparison) = (self.variables(terms)?, self.comparison(name, "chain_relation")?);
                if comparison.relation == Relation::Differ {
                    return self.raise(Error::domain("chain_relation", name));
                }
                terms.windows(2).try_for_each(|pair| self.post_comparison(comparison, pair[0], pair[1], TRUE))
            }
            ("lex_chain", &[lists]) => self.lists(lists, Store::variables)?.windows(2).try_for_each(|pair| {
                let args = [&[Cell::count(pair[0].len())], &pair[0][..], &pair[1]].concat();
                self.post(Kind::Lexical, Event::Bounds, &args)
            }),
            ("element", &[index, terms, value]) => {
                let terms = self.variables(terms)?;
                let (index, value) = (self.var(index)?.cell, self.var(value)?.cell);
                self.restrict(index, &Interval::new(ONE, Bound::Int(terms.len() as i64)))?;
                self.post(Kind::Element, Event::Any, &[&[index, value], &terms[..]].concat())
            }
            ("minimum" | "maximum", &[extreme, terms]) => {
                let sign = Cell::int(if name == "maximum" { 1 } else { -1 });
                let args = [&[self.var(extreme)?.cell, sign], &self.variables(terms)?[..]].concat();
                self.post(Kind::Extreme, Event::Bounds, &args)
            }
            ("nvalue", &[count, terms]) => {
                let args = [&[self.var(count)?.cell], &self.variables(terms)?[..]].concat();
                self.post(Kind::ValueCount, Event::Any, &args)
            }
            ("tuples_in", &[tuples, relation]) => self.post_tuples(tuples, relation),
            ("circuit", &[terms]) => self.post_circuit(terms),
            ("cardinality", &[terms, pairs, by_flow]) => self.post_cardinality(terms, pairs, by_flow),
            ("cumulative", &[tasks, limit]) => self.post_cumulative(tasks, limit),
            ("$apart", &[x, x_length, y, y_length]) => {
                self.post(Kind::Apart, Event::Bounds, &[x, x_length, y, y_length].map(|arg| self.m.heap.deref(arg)))
            }
            ("zcompare", &[order, a, b]) => {
                let (a, b) = (self.var(a)?.cell, self.var(b)?.cell);
                let propagator = self.create(Kind::Compare, &[order, a, b])?;
                self.schedule(propagator);
                [a, b].into_iter().try_for_each(|term| self.subscribe(term, Event::Bounds, propagator.cell()))
            }
            _ => self.post_formula(goal),
        }
    }

    /// Each variable gets a propagator of its own, which takes its value from the others when it is fixed.
    fn post_different(&mut self, terms: &[Cell]) -> Step {
        let (variables, values): (Vec<Cell>, Vec<Cell>) = terms.iter().partition(|term| term.is_var());
        let (mut seen, taken) = (FxHashSet::default(), self.domain_of_values(&values));
        self.require(variables.iter().all(|&it| seen.insert(it)) && taken.size() == Bound::Int(values.len() as i64))?;
        let (all, free) = (self.m.heap.compound(Atom::MINUS, &variables), taken.complement());
        for (position, &variable) in variables.iter().enumerate() {
            let propagator = self.create(Kind::Different, &[Cell::count(position), all])?;
            self.subscribe(variable, Event::Fixed, propagator.cell())?;
            self.intersect(variable, &free)?;
        }
        Ok(())
    }

    fn post_distinct(&mut self, terms: &[Cell]) -> Step {
        self.post_different(terms)?;
        self.post(Kind::Distinct, Event::Any, terms)
    }

    pub fn post_tuples(&mut self, tuples: Cell, relation: Cell) -> Step {
        let (tuples, rows) = (self.lists(tuples, Store::variables)?, self.lists(relation, Store::integers)?);
        // Tuples of one width share one table.
        let mut table = (usize::MAX, Cell::NIL, 0);
        for tuple in tuples {
            if table.0 != tuple.len() {
                let rows = rows.iter().filter(|row| row.len() == tuple.len());
                let cells: Vec<Cell> = rows.clone().flatten().copied().collect();
                table = (tuple.len(), self.m.heap.compound(Atom::MINUS, &cells), rows.count());
            }
            let (width, cells, count) = table;
            self.check(self.m.heap.reserve(count))?;
            let starts: Vec<Cell> = (0..count).map(|row| Cell::count(row * width)).collect();
            let starts = self.m.heap.compound(Atom::MINUS, &starts);
            self.post(Kind::Table, Event::Any, &[&[cells, starts, Cell::count(count)], &tuple[..]].concat())?;
        }
        Ok(())
    }

    fn post_circuit(&mut self, terms: Cell) -> Step {
        let terms = self.variables(terms)?;
        for (position, &term) in terms.iter().enumerate() {
            self.restrict(term, &Interval::new(ONE, Bound::Int(terms.len() as i64)))?;
            if terms.len() > 1 {
                self.remove(term, Cell::count(position + 1))?;
            }
        }
        let terms: Vec<Cell> = terms.into_iter().map(|term| self.m.heap.deref(term)).collect();
        self.post_distinct(&terms)?;
        self.post(Kind::Connected, Event::Any, &terms)
    }

    fn post_cardinality(&mut self, terms: Cell, list: Cell, by_flow: Cell) -> Step {
        let (terms, mut keys, mut counts) = (self.variables(terms)?, Vec::new(), Vec::new());
        for pair in self.list(list)? {
            let Some([key, count]) = self.m.heap.unpack(pair, Atom::MINUS) else {
                return self.raise(if pair.is_var() {
                    Error::instantiation()
                } else {
                    Error::domain("gcc_pair", pair)
                });
            };
            self.integer(key)?;
            keys.push(key);
            counts.push(self.var(count)?.cell);
        }
        let (values, total) = (self.domain_of_values(&keys), Bound::Int(terms.len() as i64));
        if values.size() != Bound::Int(keys.len() as i64) {
            return self.raise(Error::domain("gcc_unique_key_pairs", list));
        }
        terms.iter().try_for_each(|&term| self.intersect(term, &values))?;
        counts.iter().try_for_each(|&count| self.restrict(count, &Interval::new(ZERO, total.clone())))?;
        self.post_sum(Sum::of(counts.iter().map(|&count| (-1, count)), total), Relation::Equal, TRUE)?;
        let args = [&[self.m.heap.deref(by_flow), Cell::count(keys.len())], &keys[..], &counts, &terms].concat();
        self.post(Kind::Cardinality, Event::Any, &args)
    }

    fn post_cumulative(&mut self, tasks: Cell, limit: Cell) -> Step {
        let (tasks, most) = (self.list(tasks)?, self.integer(limit)?);
        let mut args = vec![self.m.heap.deref(limit)];
        for task in tasks {
            let Some([start, duration, end, usage, _]) = self.m.heap.unpack_named(task, "task") else {
                return if task.is_var() { self.raise(Error::instantiation()) } else { Err(Failed) };
            };
            self.restrict(duration, &Interval::at_least(ONE))?;
            self.restrict(usage, &Interval::new(ZERO, most.clone()))?;
            self.post_sum(Sum::of([(1, start), (1, duration), (-1, end)], ZERO), Relation::Equal, TRUE)?;
            args.extend([start, end, usage]);
        }
        self.propagate()?;
        for &term in &args {
            let bounds = self.bounds_of(term)?;
            if !bounds.min.is_finite() || !bounds.max.is_finite() {
                return self.raise(
                    Error::instantiation().because("each task needs a finite domain for its start and its end"),
                );
            }
        }
        self.post(Kind::Cumulative, Event::Bounds, &args)
    }
}
