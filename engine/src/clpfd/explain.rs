//! Putting constraints into words: the one that emptied a domain, and the variable that cannot be labelled.

use super::bound::Interval;
use super::domain::Domain;
use super::labeling::is_objective;
use super::reflect::domain_of;
use super::{origin, search_tree};
use crate::diagnostics::source_clause::SourceClause;
use crate::explain::causes::{self, Cause};
use crate::explain::names::Namer;
use crate::machine::{Location, Machine};
use crate::source::words::shortened;
use crate::term::{Atom, Cell, Error, Functor, Result};

/// How many variables of a constraint are described.
const MAX_DESCRIBED: usize = 4;

/// Whether anybody wants to know why constraints fail.
#[inline]
pub fn is_explaining(m: &Machine) -> bool {
    causes::are_wanted(m) || search_tree::is_recording(m)
}

/// Tells those who want to know that the constraint with this origin has failed.
pub fn note_conflict(m: &mut Machine, origin: Cell) -> Result<()> {
    if search_tree::is_recording(m) {
        let names = search_tree::names(m);
        let cause = describe(m, origin, names)?;
        search_tree::blame(m, cause);
        return Ok(());
    }
    let site = origin::site(&m.heap, origin);
    if !site.is_some_and(|site| causes::repeat(m, site)) {
        let names = causes::names(m);
        let cause = describe(m, origin, names)?;
        causes::note(m, site, cause);
    }
    Ok(())
}

/// Tells why_not/1 that a variable with this domain has been unified with a term that has none of its values.
pub fn note_misfit(m: &mut Machine, domain: &Domain, term: Cell) -> Result<()> {
    let other = domain_of(&m.heap, term)?;
    let (own, other) = (domain_text(m, domain)?, domain_text(m, &other)?);
    let what = match term.is_var() {
        true => format!("the domains {own} and {other} have no value in common"),
        false => format!("{other} is not in the variable's domain, {own}"),
    };
    causes::note(m, None, Cause { what, ..Cause::default() });
    Ok(())
}

/// The cause of a dead end in branch and bound.
pub fn no_better() -> Cause {
    Cause { what: "it cannot beat the best so far".into(), ..Cause::default() }
}

fn describe(m: &mut Machine, origin: Cell, mut names: Namer) -> Result<Cause> {
    let goal = origin::goal(&m.heap, origin);
    // The propagators of an objective have the option as their goal.
    if m.heap.args(goal).len() == 1 && m.heap.functor(goal).is_some_and(|it| is_objective(m.heap.name(it.name()))) {
        return Ok(no_better());
    }
    let location = origin::location(m, origin).cloned();
    let clause = location.and_then(|location| SourceClause::at(m, &location));
    // The goal in the source may be one, such as a maplist/2, that only led to the constraint.
    let written = clause.as_ref().and_then(|clause| {
        let found = clause.callers_of(m, &clause.goal, m.heap.functor(goal)?);
        let part = found.into_iter().find(|part| m.heap.functor(part.0) == m.heap.functor(goal))?;
        let values = clause.values(m, part.0, goal).into_iter().map(|(name, value)| (name.text.clone(), value));
        Some((shortened(&clause.text.content[part.1]).to_string(), values.collect::<Vec<_>>()))
    });
    let (text, values) = match written {
        Some(written) => written,
        None => {
            let (text, variables) = (names.goal_text(m, goal, 999)?, m.heap.variables(goal));
            (text, variables.into_iter().filter_map(|it| Some((names.of(&m.heap, it)?, it))).collect())
        }
    };
    let mut details = Vec::new();
    for (name, value) in values.into_iter().take(MAX_DESCRIBED) {
        details.extend(state_of(m, &mut names, &name, value)?);
    }
    let place = clause.map(|clause| {
        let line = 1 + clause.text.content[..clause.goal.1.start].matches('\n').count();
        format!("{}:{line}", clause.text.name.rsplit(['/', '\\']).next().unwrap_or_default())
    });
    Ok(Cause {
        what: format!("{text} empties a domain"),
        details: details.join(", "),
        place: place.unwrap_or_default(),
    })
}

/// `X = 3` or `X in 1..5`, unless nothing is known of the variable.
pub fn state_of(m: &mut Machine, names: &mut Namer, name: &str, value: Cell) -> Result<Option<String>> {
    if !value.is_var() {
        return Ok(Some(format!("{name} = {}", names.text(m, value, 699)?)));
    }
    let domain = domain_of(&m.heap, value)?;
    (domain.intervals() != [Interval::ALL]).then(|| Ok(format!("{name} in {}", domain_text(m, &domain)?))).transpose()
}

/// A domain's text, which does not depend on the operators that the program has imported.
fn domain_text(m: &mut Machine, domain: &Domain) -> Result<String> {
    let mut parts = Vec::new();
    for part in domain.intervals().iter().take(2 * MAX_DESCRIBED) {
        let [min, max] = [&part.min, &part.max].map(|end| end.to_term(&mut m.heap));
        let (min, max) = (Namer::default().text(m, min, 999)?, Namer::default().text(m, max, 999)?);
        parts.push(if part.min == part.max { min } else { format!("{min}..{max}") });
    }
    parts.extend((domain.intervals().len() > parts.len()).then(|| "...".to_owned()));
    Ok(parts.join("\\/"))
}

/// The names that the program has for the terms of the list which the running goal was given, as far as they are known.
/// They are the query's, or those of a list of that length in the calling clause which the goal's argument stands for.
pub fn source_names(m: &mut Machine, terms: &[Cell]) -> Vec<Option<String>> {
    let written = m.blame().and_then(|location| written_list(m, &location, terms.len())).unwrap_or_default();
    let names = Namer::load(m);
    let name = |(position, &term): (usize, &Cell)| {
        written.get(position).cloned().flatten().or_else(|| names.of(&m.heap, term))
    };
    terms.iter().enumerate().map(name).collect()
}

fn written_list(m: &mut Machine, location: &Location, length: usize) -> Option<Vec<Option<String>>> {
    let clause = SourceClause::at(m, location)?;
    let heap = &m.heap;
    let argument = match (heap.name(heap.functor(clause.goal.0)?.name()), heap.args(clause.goal.0)) {
        ("label" | "indomain", &[list]) | ("labeling" | "show_labeling" | "draw_labeling", &[_, list, ..]) => {
            heap.deref(list)
        }
        _ => return None,
    };
    let defines = |part: Cell| heap.unpack_named(part, "=").filter(|[name, _]| *name == argument).map(|[_, list]| list);
    let list = clause.parts(m, &clause.body).into_iter().find_map(|part| defines(part.0)).unwrap_or(argument);
    let items = if heap.unpack_named::<1>(clause.goal.0, "indomain").is_some() {
        vec![argument]
    } else {
        heap.expect_list(list).ok()?
    };
    let name = |item: Cell| Some(clause.names.iter().find(|name| name.cell == item)?.text.clone());
    (items.len() == length).then(|| items.into_iter().map(name).collect())
}

/// The error for labelling a list that has a variable with an infinite domain at some position.
pub fn unbounded(m: &mut Machine, terms: &[Cell], position: usize, domain: &Domain) -> Result<Error> {
    let name = source_names(m, terms).swap_remove(position);
    let subject =
        name.as_ref().map_or_else(|| format!("element {} of the list", position + 1), |name| format!("`{name}`"));
    let domain = domain_text(m, domain)?;
    let reason = m.heap.atom(&format!("{subject} cannot be labelled, because its domain {domain} is not finite"));
    let (formal, name) = (m.heap.atom("instantiation_error"), m.heap.atoms.intern("labeling"));
    let raiser = m.heap.indicator(Functor::new(name, 2));
    let context = m.heap.build("context", &[raiser, reason]);
    Ok(Error::ball(m.heap.compound(Atom::ERROR, &[formal, context])))
}
