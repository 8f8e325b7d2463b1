//! The graph algorithms of the global constraints: strongly connected components, and assignment by flow.

use std::ops::RangeInclusive;

/// A list of numbers for each node, all in one array.
#[derive(Default)]
pub struct Graph {
    targets: Vec<usize>,
    /// Where each node's list ends.
    ends: Vec<usize>,
}

impl Graph {
    pub fn add_node(&mut self, targets: impl IntoIterator<Item = usize>) {
        self.targets.extend(targets);
        self.ends.push(self.targets.len());
    }

    pub fn nodes(&self) -> usize {
        self.ends.len()
    }

    pub fn edges(&self) -> usize {
        self.targets.len()
    }

    pub fn targets(&self, node: usize) -> &[usize] {
        &self.targets[node.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[node]]
    }

    /// A number for each node, which is the same for those that can reach each other. This is Tarjan's algorithm.
    pub fn components(&self) -> Vec<usize> {
        const NONE: usize = usize::MAX;
        // A node's rank is its place on the stack, and `lowest` the least rank that it is known to reach.
        let [mut component, mut lowest] = [NONE; 2].map(|none| vec![none; self.nodes()]);
        let (mut stack, mut path) = (Vec::new(), Vec::<(usize, usize, &[usize])>::new());
        for root in 0..self.nodes() {
            let mut entering = (lowest[root] == NONE).then_some(root);
            loop {
                if let Some(node) = entering.take() {
                    lowest[node] = stack.len();
                    path.push((node, stack.len(), self.targets(node)));
                    stack.push(node);
                }
                let Some((node, rank, targets)) = path.last_mut() else { break };
                match targets.first() {
                    Some(&next) if lowest[next] == NONE => entering = Some(next),
                    Some(&next) => {
                        if component[next] == NONE {
                            lowest[*node] = lowest[*node].min(lowest[next]);
                        }
                        *targets = &targets[1..];
                    }
                    None => {
                        if lowest[*node] == *rank {
                            stack.drain(*rank..).for_each(|member| component[member] = *node);
                        }
                        path.pop();
                    }
                }
            }
        }
        component
    }
}

/// A value for each variable, such that each value is used as often as it may be.
///
/// As Régin showed, a variable can take another value in some such assignment exactly if the two values can reach each
/// other in the graph of moves. In that, a value leads to the other choices of the variables that hold it. One more
/// node is reached from the values that have room, and leads to those that can spare a variable.
pub struct Assignment {
    values: Vec<usize>,
    components: Vec<usize>,
}

impl Assignment {
    /// Each node of `choices` is a variable, and leads to its values.
    pub fn find(choices: &Graph, uses: &[RangeInclusive<usize>]) -> Option<Assignment> {
        let mut flow = Flow {
            choices,
            values: vec![None; choices.nodes()],
            holders: vec![Vec::new(); uses.len()],
            wanted_by: vec![None; uses.len()],
        };
        // An augmenting path leaves no value with fewer holders, so the lower limits are met first.
        let needed: usize = uses.iter().map(|it| it.start()).sum();
        let placed = (0..choices.nodes()).filter(|&it| needed > 0 && flow.augment(it, |value| *uses[value].start()));
        if placed.count() < needed {
            return None;
        }
        if !(0..choices.nodes()).all(|it| flow.values[it].is_some() || flow.augment(it, |value| *uses[value].end())) {
            return None;
        }
        let mut moves = Graph::default();
        for (holders, uses_of_value) in flow.holders.iter().zip(uses) {
            let others = holders.iter().flat_map(|&holder| choices.targets(holder)).copied();
            moves.add_node(others.chain((holders.len() < *uses_of_value.end()).then_some(uses.len())));
        }
        moves.add_node((0..uses.len()).filter(|&value| flow.holders[value].len() > *uses[value].start()));
        Some(Assignment { values: flow.values.into_iter().flatten().collect(), components: moves.components() })
    }

    /// Whether some assignment gives a variable this one of its choices.
    pub fn allows(&self, variable: usize, value: usize) -> bool {
        self.components[self.values[variable]] == self.components[value]
    }

    /// The values that every assignment uses, where each can be used once.
    pub fn vital(&self) -> impl Iterator<Item = usize> {
        self.values.iter().copied().filter(|&value| Some(&self.components[value]) != self.components.last())
    }
}

struct Flow<'g> {
    choices: &'g Graph,
    values: Vec<Option<usize>>,
    holders: Vec<Vec<usize>>,
    /// For each value that the current search has reached, the variable from which it did.
    wanted_by: Vec<Option<usize>>,
}

impl Flow<'_> {
    /// Finds a value for one more variable, by a breadth-first search for others that can move aside.
    fn augment(&mut self, first: usize, capacity: impl Fn(usize) -> usize) -> bool {
        let (mut queue, mut next, mut reached) = (vec![first], 0, Vec::new());
        let mut free = None;
        while let (Some(&variable), None) = (queue.get(next), free) {
            next += 1;
            for &value in self.choices.targets(variable) {
                if self.wanted_by[value].is_some() {
                    continue;
                }
                self.wanted_by[value] = Some(variable);
                reached.push(value);
                if self.holders[value].len() < capacity(value) {
                    free = Some(value);
                    break;
                }
                queue.extend(&self.holders[value]);
            }
        }
        let is_found = free.is_some();
        while let Some((value, variable)) = free.and_then(|value| Some((value, self.wanted_by[value]?))) {
            self.holders[value].push(variable);
            free = self.values[variable].replace(value);
            free.into_iter().for_each(|left| self.holders[left].retain(|&holder| holder != variable));
        }
        reached.into_iter().for_each(|value| self.wanted_by[value] = None);
        is_found
    }
}
