//! sld_tree/1,2: the tree that Prolog searches.
//!
//! A node is a resolvent: the goal that is about to run, and those that wait for it. An edge has the bindings that led
//! to it. A built-in or a library predicate is one step, with a branch for each solution, unless it is for control.
//! The branches of a node are worked out when it is reached, so that those which a cut removes can still be drawn.

use std::collections::VecDeque;

use super::event::{Control, Event, Interest, Observer, Port, Retry, Verdict};
use super::frame::{Call, Instance, Scope, next_match, origin};
use super::names::{Namer, variables_in};
use super::observed::{Ending, Notes, Reporter};
use super::tables::Manner;
use crate::database::{ClauseRef, ModuleKind};
use crate::draw::{Branch, Node, NodeId, Style, Tree};
use crate::explain::flags;
use crate::machine::Machine;
use crate::source::words::counted;
use crate::term::{Atom, Cell, Heap, Result};

/// How many goals of a resolvent are written, and how many removed branches of one node are drawn.
const MAX_GOALS: usize = 6;
const MAX_REMOVED: usize = 4;

/// A cycle that gives answers is followed for so many nodes, or for a tenth of all that may be drawn if that is more.
const SCREENFUL: usize = 20;

/// A node that may have branches left.
struct Fork {
    node: usize,
    /// The number of its call, or zero for a control construct.
    call: usize,
    /// The level of its choice point.
    level: usize,
    /// The first few of those branches, each with its clause.
    left: VecDeque<(Option<ClauseRef>, Node)>,
}

pub struct SearchTree {
    is_picture: bool,
    tree: Option<Tree>,
    /// Every node that was reached, and whether the search went on from it, or ended there as it should.
    nodes: Vec<(NodeId, bool)>,
    /// `[Number | Variables]`: the node that the search is at, and the `Name = Variable` pairs in its label.
    position: Notes,
    forks: Vec<Fork>,
    /// The note for the next node: what led to it.
    via: String,
    removed: usize,
    /// How many negations have failed.
    refuted: usize,
    /// Whether the latest port was an exception's.
    is_unwinding: bool,
    bytes: usize,
}

impl SearchTree {
    pub fn new(m: &mut Machine, is_picture: bool) -> SearchTree {
        let (nodes, forks, via) = Default::default();
        SearchTree {
            is_picture,
            tree: None,
            nodes,
            position: Notes::new(m, "position"),
            forks,
            via,
            removed: 0,
            refuted: 0,
            is_unwinding: false,
            bytes: 0,
        }
    }

    /// The node that the search is at, and its variables.
    fn position(&self, m: &Machine) -> Option<(usize, Cell)> {
        m.heap.unpack(self.position.get(m), Atom::DOT).map(|[number, variables]| (number.index(), variables))
    }

    /// The bindings that have been made since the search came to its present node.
    fn edge(&self, m: &mut Machine, names: &mut Namer) -> Result<String> {
        let variables = self.position(m).map(|(_, list)| variables_in(&m.heap, list)).unwrap_or_default();
        Ok(names.bindings(m, &variables)?.join(if self.is_picture { "\n" } else { ", " }))
    }

    fn attach(&mut self, parent: Option<usize>, mut node: Node) -> NodeId {
        self.bytes += 2 * size_of::<Node>() + 12 * (node.label.len() + node.edge.len());
        if self.is_picture && !node.note.is_empty() {
            node.edge = format!("{}\n{}", std::mem::take(&mut node.note), node.edge).trim_end().to_owned();
        }
        match (&mut self.tree, parent) {
            (Some(tree), Some(parent)) => tree.add(self.nodes[parent].0, node),
            _ => {
                self.tree = Some(Tree::new(node));
                Tree::ROOT
            }
        }
    }

    /// Adds a branch to the present node, and moves to its end. `shown` lists the goals in its label: a leaf has none.
    fn grow(&mut self, m: &mut Machine, mut names: Namer, node: Node, shown: Cell) -> Result<usize> {
        let (parent, edge) = (self.position(m).map(|(number, _)| number), self.edge(m, &mut names)?);
        let note = std::mem::take(&mut self.via);
        let id = self.attach(parent, Node { edge, note, ..node });
        parent.into_iter().for_each(|parent| self.nodes[parent].1 = true);
        self.nodes.push((id, shown == Cell::NIL));
        let variables = names.list_of(m, shown);
        names.keep(m);
        let position = m.heap.cons(Cell::count(self.nodes.len() - 1), variables);
        self.position.set(m, position);
        Ok(self.nodes.len() - 1)
    }

    /// Adds the node at which `goal` is about to run.
    fn reach(&mut self, m: &mut Machine, goal: Cell, scope: &Scope, rest: Cell) -> Result<usize> {
        let mut names = names_for(m, scope);
        let (label, shown) = resolvent(m, &mut names, goal, rest)?;
        self.grow(m, names, Node { label, ..Node::default() }, shown)
    }

    fn leaf(&mut self, m: &mut Machine, names: Namer, label: String, style: Style) -> Result<()> {
        self.grow(m, names, Node { label, style, ..Node::default() }, Cell::NIL).map(drop)
    }

    /// Ends a branch with something other than an answer or a failure.
    fn break_off(&mut self, parent: Option<usize>, ending: Node) {
        let id = self.attach(parent, ending);
        parent.into_iter().for_each(|parent| self.nodes[parent].1 = true);
        self.nodes.push((id, true));
    }

    /// Breaks off the search at the newest node, unless it has ended there.
    fn end_newest(&mut self, ending: Node) {
        if let Some(newest) = self.nodes.len().checked_sub(1).filter(|&newest| !self.nodes[newest].1) {
            self.break_off(Some(newest), ending);
        }
    }

    /// The branch that the search would take to `goal` from where it is now.
    fn preview(&self, m: &mut Machine, mut names: Namer, goal: Cell, rest: Cell, note: String) -> Result<Node> {
        let label = resolvent(m, &mut names, goal, rest)?.0;
        Ok(Node { label, note, edge: self.edge(m, &mut names)?, style: Style::Faded, ..Node::default() })
    }

    /// The branches for the first few clauses that match a call, after a given one.
    fn clause_branches(
        &self,
        m: &mut Machine,
        call: &Call,
        mut after: Option<ClauseRef>,
    ) -> Result<Vec<(Option<ClauseRef>, Node)>> {
        let mut branches = Vec::new();
        while let Some(clause) = next_match(m, call, after) {
            if branches.len() == MAX_REMOVED {
                branches.push((None, remark("more clauses")));
                break;
            }
            let (instance, note) = (Instance(m.instance_term(clause)), origin(m, m.db.clause(clause)));
            let branch = m.tentatively(|m| {
                m.unify(call.qualified, instance.head(&m.heap));
                let mut names = names_for(m, &call.scope);
                names.offer_clause(m, Some(instance));
                self.preview(m, names, instance.body(&m.heap), call.rest, note)
            })?;
            branches.push((Some(clause), branch));
            after = Some(clause);
        }
        Ok(branches)
    }

    /// Drops the forks that backtracking has passed on its way to a call, and gives that call's own.
    fn return_to(&mut self, call: &Call) -> Option<&mut Fork> {
        self.via.clear();
        let position = self.forks.iter().rposition(|fork| fork.call == call.id)?;
        self.forks.truncate(position + 1);
        self.forks.last_mut()
    }

    /// Draws the branches of the forks that pass a test as removed.
    fn prune(&mut self, is_removed: impl Fn(&Fork) -> bool) {
        for position in 0..self.forks.len() {
            if is_removed(&self.forks[position]) {
                for (_, node) in std::mem::take(&mut self.forks[position].left) {
                    self.attach(Some(self.forks[position].node), Node { branch: Branch::Cut, ..node });
                    self.removed += 1;
                }
            }
        }
    }

    /// Draws the branches of the forks at or above a level as lost to an exception or a bound.
    fn abandon(&mut self, level: usize) {
        let lost: Vec<Fork> = self.forks.extract_if(.., |fork| fork.level >= level).collect();
        for fork in lost.into_iter().filter(|fork| !fork.left.is_empty()) {
            self.attach(Some(fork.node), remark("not reached"));
        }
    }

    fn port(&mut self, m: &mut Machine, port: Port, call: &Call) -> Result<()> {
        let (has_clauses, is_exception) = (call.kind(m) == ModuleKind::User, matches!(port, Port::Exception(_)));
        if std::mem::replace(&mut self.is_unwinding, is_exception) && !is_exception {
            self.abandon(m.level());
        }
        let is_tabled = call.tabled(m).is_some();
        match port {
            Port::Call => {
                let node = self.reach(m, call.goal, &call.scope, call.rest)?;
                let is_open = has_clauses && !is_tabled;
                let left = if is_open { self.clause_branches(m, call, None)?.into() } else { VecDeque::new() };
                self.forks.push(Fork { node, call: call.id, level: call.level, left });
            }
            Port::Exit if !has_clauses || is_tabled => {
                let has_more = m.has_alternatives_from(call.level);
                if call.is_control_predicate(m) {
                    // Its goals have forks of their own, whose branches are gone if it has left no choice point.
                    self.prune(|fork| !has_more && fork.level > call.level);
                } else if let Some(fork) = self.return_to(call) {
                    fork.left = has_more.then(|| (None, remark("other solutions"))).into_iter().collect();
                }
                if is_tabled {
                    self.via = "from the table".to_owned();
                }
            }
            Port::Redo(Retry::After(clause)) if has_clauses => {
                let left: VecDeque<_> = self.clause_branches(m, call, clause.reference(&m.heap))?.into();
                self.return_to(call).into_iter().for_each(|fork| fork.left = left.clone());
            }
            Port::Fail => {
                let is_test = matches!(m.heap.name(call.functor(&m.heap).name()), "not" | "forall") && !has_clauses;
                let Some(fork) = self.return_to(call) else { return Ok(()) };
                fork.left.clear();
                let node = fork.node;
                // These fail because a search below them has succeeded, so that does not show it.
                self.nodes[node].1 &= !is_test;
            }
            Port::Exception(ball) => {
                let thrown = m.heap.unpack::<2>(ball, Atom::ERROR).map_or(ball, |[formal, _]| formal);
                let label = format!("error: {}", Namer::default().text(m, thrown, 1200)?);
                self.end_newest(Node { style: Style::Highlight, ..remark(&label) });
            }
            _ => {}
        }
        Ok(())
    }

    fn control(&mut self, m: &mut Machine, control: Control, scope: &Scope, rest: Cell) -> Result<()> {
        match control {
            Control::Cut(level) => {
                self.reach(m, Atom::CUT.into(), scope, rest)?;
                self.prune(|fork| fork.level >= level);
            }
            Control::Choose(goal) => {
                let (node, names) = (self.reach(m, goal, scope, rest)?, names_for(m, scope));
                let other = m.heap.unpack::<2>(goal, Atom::SEMICOLON).map(|[_, other]| other);
                let left = other.map(|other| self.preview(m, names, other, rest, String::new())).transpose()?;
                let left = left.map(|node| (None, node)).into_iter().collect();
                self.forks.push(Fork { node, call: 0, level: m.level(), left });
            }
            Control::Commit(level) => self.prune(|fork| fork.level >= level),
            Control::SoftCommit(level) => self.prune(|fork| fork.level == level && fork.call == 0),
            Control::Proved(_, level) => {
                let names = names_for(m, scope);
                self.leaf(m, names, "true, so \\+ fails".to_owned(), Style::Failure)?;
                self.refuted += 1;
                self.forks.iter_mut().filter(|fork| fork.level >= level).for_each(|fork| fork.left.clear());
            }
            Control::Solved | Control::Derived => {
                let label = if matches!(control, Control::Solved) { "solved" } else { "an answer for the table" };
                let names = names_for(m, scope);
                self.leaf(m, names, label.to_owned(), Style::Plain)?;
            }
            Control::Otherwise(_) => {
                let here = self.position(m).map(|(node, _)| node);
                if let Some(position) = self.forks.iter().rposition(|fork| Some(fork.node) == here) {
                    let is_negation = self.forks[position].left.is_empty();
                    self.via = if is_negation { "not provable" } else { "" }.to_owned();
                    self.forks.truncate(position);
                }
            }
        }
        Ok(())
    }
}

fn remark(text: &str) -> Node {
    Node { label: text.to_owned(), style: Style::Faded, ..Node::default() }
}

fn names_for(m: &mut Machine, scope: &Scope) -> Namer {
    let mut names = Namer::load(m);
    (names.distinct, names.brief) = (true, true);
    names.look_in(m, scope);
    names
}

/// The text of a goal and of those that wait for it, and a list of the goals that it shows. The goals of a negation
/// have a search of their own, for which nothing waits.
fn resolvent(m: &mut Machine, names: &mut Namer, goal: Cell, mut rest: Cell) -> Result<(String, Cell)> {
    let (mut text, mut shown, mut waiting, mut joint) = (String::new(), Vec::new(), vec![goal], "");
    while let Some(goal) = waiting.pop().or_else(|| take_first(&m.heap, &mut rest)) {
        let goal = m.heap.deref(goal);
        if let Some([first, second]) = m.heap.unpack(goal, Atom::COMMA).filter(|_| waiting.len() < m.heap.top()) {
            waiting.extend([second, first]);
        } else if let Some([then]) = m.heap.unpack_named(goal, "$then") {
            joint = " -> ";
            waiting.push(then);
        } else if goal.as_atom().is_some_and(|name| m.heap.name(name) == "$negated") {
            break;
        } else if shown.len() == MAX_GOALS {
            text += ", ...";
            break;
        } else if goal != Cell::TRUE || joint == " -> " {
            text += &format!("{joint}{}", names.goal_text(m, goal, 999)?);
            shown.push(goal);
            joint = ", ";
        }
    }
    Ok((if text.is_empty() { "true".to_owned() } else { text }, m.heap.list(&shown)))
}

fn take_first(heap: &Heap, list: &mut Cell) -> Option<Cell> {
    let [first, rest] = heap.unpack(*list, Atom::DOT)?;
    *list = rest;
    Some(first)
}

impl Observer for SearchTree {
    fn interest(&self, m: &Machine, call: &Call) -> Interest {
        if call.is_inside_library(m) { Interest::None } else { Interest::Ports }
    }

    fn observe(&mut self, m: &mut Machine, event: Event) -> Result<Verdict> {
        let (scope, adds_node) = match event {
            Event::Port(port, call, _) => (call.scope, matches!(port, Port::Call)),
            Event::Enter(call, ..) => (call.scope, false),
            Event::Control(control, scope, _) => {
                (scope, matches!(control, Control::Cut(_) | Control::Choose(_) | Control::Solved | Control::Derived))
            }
            Event::Answer(scope) => (scope, true),
            Event::Passed(..) => return Ok(Verdict::Continue),
        };
        if scope.nested {
            return Ok(Verdict::Continue);
        } else if adds_node && self.nodes.len() >= flags(m).nodes.max(1) {
            self.break_off(self.position(m).map(|(node, _)| node), remark("..."));
            return Ok(Verdict::Stop);
        }
        match event {
            Event::Port(port, call, _) => self.port(m, port, &call)?,
            Event::Enter(call, clause, level) if call.kind(m) == ModuleKind::User => {
                let entered = clause.reference(&m.heap);
                if let Some(fork) = self.return_to(&call) {
                    while fork.left.pop_front().is_some_and(|(clause, _)| clause != entered) {}
                    fork.level = level;
                }
                self.via = origin(m, clause.clause(m));
            }
            Event::Enter(..) | Event::Passed(..) => {}
            Event::Control(control, scope, rest) => self.control(m, control, &scope, rest)?,
            Event::Answer(scope) => {
                let mut names = names_for(m, &scope);
                let variables = scope.clause.map(|query| variables_in(&m.heap, query.head(&m.heap)));
                let answer = names.bindings(m, &variables.unwrap_or_default())?;
                let label = match self.is_picture {
                    _ if answer.is_empty() => "true".to_owned(),
                    true => format!("true\n{}", answer.join("\n")),
                    false if answer.join(", ") == self.edge(m, &mut names)? => "true".to_owned(),
                    false => format!("true, with {}", answer.join(", ")),
                };
                self.leaf(m, names, label, Style::Success)?;
            }
        }
        Ok(Verdict::Continue)
    }
}

impl Reporter for SearchTree {
    fn finish(&mut self, m: &mut Machine, ending: &Ending) -> Result<String> {
        // A search that was broken off was at its newest node, and has not tried the branches that are left.
        if ending.is_cycle {
            self.forks.pop_if(|fork| fork.node + 1 == self.nodes.len());
            self.end_newest(Node { style: Style::Highlight, ..remark("the same call again") });
        }
        if ending.stopped.is_some() || ending.raised.is_some() {
            self.end_newest(remark("..."));
            self.abandon(0);
        }
        let dead_ends: Vec<usize> = (0..self.nodes.len()).filter(|&node| !self.nodes[node].1).collect();
        for &node in &dead_ends {
            self.attach(Some(node), Node { style: Style::Failure, ..remark("false") });
        }
        let mut tree = self.tree.take().unwrap_or_else(|| Tree::new(remark(&ending.goal)));
        let cut = if self.removed == 0 { String::new() } else { format!(", {} cut", self.removed) };
        tree.caption = format!(
            "{}, {}{cut}.",
            counted(ending.answers, "answer"),
            counted(dead_ends.len() + self.refuted, "failure")
        );
        ending.stopped.iter().for_each(|stopped| tree.caption += &format!("\n{stopped}"));
        if self.is_picture {
            tree.title = format!("?- {}.", ending.goal);
            return Ok(tree.to_svg());
        }
        Ok(tree.to_text(crate::builtins::streams::width(m)))
    }

    fn follows_cycle(&self, m: &Machine) -> bool {
        self.nodes.len() < SCREENFUL.max(flags(m).nodes / 10)
    }

    fn manner(&self) -> Manner {
        Manner::Searched
    }

    fn wants_more(&self) -> bool {
        true
    }

    fn bytes(&self) -> usize {
        self.bytes
    }
}
