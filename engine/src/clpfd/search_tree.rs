//! The tree that show_labeling/2 prints and draw_labeling/3 draws.
//!
//! A choice adds a node that is a dead end. If the search gets as far as its next step, the node is given instead the
//! domains that are narrower than they were at its parent.

use super::domain::Domain;
use super::explain::{source_names, state_of};
use super::labeling::{DEPTH, RELATIONS, Search, VARIABLES};
use super::reflect::domain_of;
use crate::draw::{Node, NodeId, Style, Tree};
use crate::explain::causes::Cause;
use crate::explain::names::Namer;
use crate::explain::{flags, stopped_at};
use crate::machine::{Machine, State};
use crate::source::words::counted;
use crate::term::{Cell, Result};

/// How many domains a node lists.
const MAX_LISTED: usize = 9;

struct Recording {
    tree: Tree,
    is_picture: bool,
    /// The machine's level when it began.
    level: usize,
    names: Vec<String>,
    /// The nodes from the root to the latest, each with the domains that it has.
    path: Vec<(NodeId, Vec<Domain>)>,
    /// The latest node, while it is a dead end.
    dead_end: Option<NodeId>,
    choices: usize,
    survivors: usize,
    solutions: usize,
    is_optimising: bool,
    is_full: bool,
}

/// The searches that are being recorded. A goal that one of them wakes may begin another.
#[derive(Default)]
struct Recordings(Vec<Recording>);

impl State for Recordings {
    fn bytes(&self) -> usize {
        self.0.iter().map(|it| 512 * it.choices + 64 * it.names.len() * it.path.len()).sum()
    }

    fn unwind(&mut self, level: usize) {
        self.0.retain(|recording| recording.level <= level);
    }
}

fn latest(m: &mut Machine) -> Option<&mut Recording> {
    m.state::<Recordings>().0.last_mut()
}

#[inline]
pub fn is_recording(m: &Machine) -> bool {
    m.states.find::<Recordings>().is_some_and(|recordings| !recordings.0.is_empty())
}

pub fn is_full(m: &mut Machine) -> bool {
    latest(m).is_none_or(|recording| recording.is_full)
}

fn variables(m: &Machine, search: Search) -> Vec<Cell> {
    m.heap.elements(search.get(&m.heap, VARIABLES)).collect()
}

/// The global variable that holds the latest recorded search, until backtracking.
const SEARCH: &str = "$labeling";

/// The names of the variables that are being labelled.
pub fn names(m: &mut Machine) -> Namer {
    let (mut names, global) = (Namer::load(m), m.heap.atoms.pinned(SEARCH));
    if let Some(search) = m.global(global).and_then(|search| Search::load(&m.heap, search).ok()) {
        let texts = latest(m).map(|recording| recording.names.clone()).unwrap_or_default();
        let named =
            texts.iter().zip(variables(m, search)).map(|(text, variable)| (m.heap.atoms.intern(text), variable));
        names.offer(named.collect::<Vec<_>>());
    }
    names
}

pub fn begin(m: &mut Machine, [term, form]: [Cell; 2]) -> Result<()> {
    let (search, is_picture) = (Search::load(&m.heap, term)?, m.heap.expect_name(form)? == "picture");
    let global = m.heap.atoms.pinned(SEARCH);
    let place = m.global_place(global);
    m.assign(place, term);
    search.set(m, DEPTH, Cell::int(0));
    let known = source_names(m, &variables(m, search));
    // A variable that has no name is called after its position.
    let stem = ["X", "V", "Var"].into_iter().find(|stem| {
        !known.iter().flatten().any(|name| name.strip_prefix(stem).is_some_and(|rest| rest.parse::<usize>().is_ok()))
    });
    let names = (1..)
        .zip(&known)
        .map(|(number, name)| name.clone().unwrap_or_else(|| format!("{}{number}", stem.unwrap_or("_"))));
    let recording = Recording {
        tree: Tree::new(Node::default()),
        is_picture,
        level: m.level(),
        names: names.collect(),
        path: Vec::new(),
        dead_end: Some(Tree::ROOT),
        choices: 0,
        survivors: 0,
        solutions: 0,
        is_optimising: false,
        is_full: false,
    };
    m.state::<Recordings>().0.push(recording);
    Ok(())
}

/// Adds the node for a choice, unless the tree has no room for it.
pub fn choose(m: &mut Machine, search: Search, variable: Cell, relation: Cell, value: Cell) -> Result<bool> {
    let (depth, most) = (search.get(&m.heap, DEPTH).index(), flags(m).nodes);
    search.set(m, DEPTH, Cell::count(depth + 1));
    let position = variables(m, search).iter().position(|&term| term == variable).unwrap_or(0);
    let value = Namer::default().text(m, value, 699)?;
    let Some(recording) = latest(m) else { return Ok(false) };
    recording.is_full = recording.choices + 1 >= most;
    if !recording.is_full {
        recording.path.truncate(depth + 1);
        let edge = format!("{} {} {value}", recording.names[position], RELATIONS[relation.index()]);
        // If no propagator is blamed, it is a woken goal that has failed.
        let label = "dead end: a delayed goal, such as dif/2, fails";
        let node = Node { edge, label: label.into(), style: Style::Failure, ..Node::default() };
        recording.dead_end = Some(recording.tree.add(recording.path[depth].0, node));
        recording.choices += 1;
    }
    Ok(!recording.is_full)
}

/// Gives the latest dead end its cause.
pub fn blame(m: &mut Machine, cause: Cause) {
    let Some(Recording { tree, dead_end: Some(node), is_picture, .. }) = latest(m) else { return };
    let gap = if *is_picture { "\n" } else { " " };
    let details = if cause.details.is_empty() { String::new() } else { format!(",{gap}with {}", cause.details) };
    (tree[*node].label, tree[*node].note) = (format!("dead end:{gap}{}{details}", cause.what), cause.place);
}

/// Notes that the latest choice has been propagated, and whether it leaves nothing to choose.
pub fn arrive(m: &mut Machine, search: Search, is_solution: bool) -> Result<()> {
    let (terms, depth) = (variables(m, search), search.get(&m.heap, DEPTH).index());
    let domains = terms.iter().map(|&term| domain_of(&m.heap, term)).collect::<Result<Vec<_>>>()?;
    let is_optimising = search.is_optimising(&m.heap);
    let Some(recording) = latest(m) else { return Ok(()) };
    // A woken goal that succeeds again comes back to a node that has been filled in.
    let Some(node) = recording.dead_end.take() else { return Ok(()) };
    let before = depth.checked_sub(1).map(|parent| &recording.path[parent].1);
    let edge = &recording.tree[node].edge;
    let is_news = |position: usize| {
        let is_said = !terms[position].is_var() && edge.starts_with(&format!("{} = ", recording.names[position]));
        before.map_or(terms[position].is_var(), |before| before[position] != domains[position] && !is_said)
    };
    let changed: Vec<usize> = (0..terms.len()).filter(|&position| is_news(position)).collect();
    let listed: Vec<_> = changed.iter().take(MAX_LISTED).map(|&it| (recording.names[it].clone(), terms[it])).collect();
    let mut lines = Vec::new();
    for (name, term) in listed {
        lines.extend(state_of(m, &mut Namer::default(), &name, term)?);
    }
    lines.extend((changed.len() > MAX_LISTED).then(|| format!("and {} more", changed.len() - MAX_LISTED)));
    let list = search.get(&m.heap, VARIABLES);
    let note = if is_solution { format!("solution {}", Namer::default().text(m, list, 699)?) } else { String::new() };
    let Some(recording) = latest(m) else { return Ok(()) };
    let label = if lines.is_empty() {
        "nothing else narrows".into()
    } else {
        lines.join(if recording.is_picture { "\n" } else { ", " })
    };
    let shown = &mut recording.tree[node];
    (shown.label, shown.note, shown.style) = (label, note, if is_solution { Style::Success } else { Style::Plain });
    recording.path.truncate(depth);
    recording.path.push((node, domains));
    recording.survivors += usize::from(depth > 0);
    recording.solutions += usize::from(is_solution);
    recording.is_optimising = is_optimising;
    Ok(())
}

pub fn end(m: &mut Machine, [report]: [Cell; 1]) -> Result<bool> {
    let Some(Recording { mut tree, choices, survivors, solutions, is_optimising, is_full, is_picture, .. }) =
        m.state::<Recordings>().0.pop()
    else {
        return Ok(false);
    };
    let [choices, dead_ends, found] = [(choices, "choice"), (choices - survivors, "dead end"), (solutions, "solution")]
        .map(|(count, noun)| counted(count, noun));
    let order = if is_optimising && solutions > 1 { ", each better than the one before" } else { "" };
    tree.caption = format!("{choices}, {dead_ends}, {found}{order}.");
    if is_full {
        tree.caption +=
            &format!("\n{}", stopped_at(&format!("at {}", counted(flags(m).nodes, "node")), "explain_nodes"));
    }
    let text = if is_picture { tree.to_svg() } else { tree.to_text(crate::builtins::streams::width(m)) };
    m.heap.afford(text.len())?;
    let text = m.heap.string(&text);
    Ok(m.unify(report, text))
}
