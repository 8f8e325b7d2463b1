//! Places a tree's nodes from left to right, tidily: a parent is centred over its children, equal subtrees look
//! alike, and subtrees are as close as their outlines allow.
//!
//! This is Reingold and Tilford's algorithm ("Tidier Drawings of Trees", 1981) for nodes of any width and degree.
//! Siblings are packed once from each side and the two are averaged, as in Kennedy's "Drawing Trees" (1996), which
//! spreads small subtrees evenly between large ones. It takes time in proportion to the number of nodes.

use super::Tree;

/// Cousins are this much further apart than siblings, so that families stand out.
const FAMILY_GAP: f64 = 14.0;

/// The outline of a subtree: how far it reaches to the left and right of its root on each level.
#[derive(Default)]
struct Contour {
    /// The deepest level comes first, so that a new root is a push.
    levels: Vec<(f64, f64)>,
    /// Added to every entry of `levels`, so that moving a subtree costs nothing.
    shift: f64,
}

impl Contour {
    /// Left and right edges, from the top level down.
    fn edges(&self) -> impl Iterator<Item = (f64, f64)> {
        self.levels.iter().rev().map(|&(left, right)| (left + self.shift, right + self.shift))
    }

    /// The outline of both, whose top levels are side by side.
    fn merge(self, other: Contour) -> Contour {
        let (mut deep, shallow) = if self.levels.len() >= other.levels.len() { (self, other) } else { (other, self) };
        for (level, (left, right)) in deep.levels.iter_mut().rev().zip(shallow.edges()) {
            *level = (level.0.min(left - deep.shift), level.1.max(right - deep.shift));
        }
        deep
    }
}

/// The x of each node's centre, given the room that each needs, such that the leftmost reaches to 0.
pub(super) fn centres(tree: &Tree, widths: &[f64]) -> Vec<f64> {
    let mut centres = vec![0.0; widths.len()];
    let mut contours: Vec<Contour> = widths.iter().map(|_| Contour::default()).collect();
    // Children come after their parent, so this goes up the tree, placing each child relative to its parent.
    for (id, vertex) in tree.vertices.iter().enumerate().rev() {
        let children: Vec<Contour> =
            vertex.children.iter().map(|&child| std::mem::take(&mut contours[child])).collect();
        let offsets = sibling_offsets(&children);
        let mut whole = Contour::default();
        for ((&child, mut contour), offset) in vertex.children.iter().zip(children).zip(offsets) {
            centres[child] = offset;
            contour.shift += offset;
            whole = whole.merge(contour);
        }
        whole.levels.push((-widths[id] / 2.0 - whole.shift, widths[id] / 2.0 - whole.shift));
        contours[id] = whole;
    }
    centres[0] = -contours[0].edges().map(|(left, _)| left).fold(0.0, f64::min);
    for (id, vertex) in tree.vertices.iter().enumerate() {
        for &child in &vertex.children {
            centres[child] += centres[id];
        }
    }
    centres
}

/// Where each of these subtrees goes, relative to their parent.
fn sibling_offsets(siblings: &[Contour]) -> Vec<f64> {
    let mut depths: Vec<usize> = siblings.iter().map(|contour| contour.levels.len()).collect();
    depths.sort_unstable();
    // Levels that only the deepest sibling reaches cannot collide with anything.
    let shared = depths.iter().rev().nth(1).copied().unwrap_or(0);
    let from_left = pack(siblings.iter().map(|contour| contour.edges().take(shared)));
    let mirrored = siblings.iter().rev().map(|contour| contour.edges().take(shared).map(|(l, r)| (-r, -l)));
    let from_right = pack(mirrored);
    let places: Vec<f64> = from_left.iter().zip(from_right.iter().rev()).map(|(a, b)| (a - b) / 2.0).collect();
    let middle = places.first().zip(places.last()).map_or(0.0, |(first, last)| (first + last) / 2.0);
    places.iter().map(|place| place - middle).collect()
}

/// Puts each outline as far left as it can go without overlapping those before it.
fn pack(outlines: impl Iterator<Item = impl Iterator<Item = (f64, f64)>>) -> Vec<f64> {
    let mut taken: Vec<f64> = Vec::new();
    let place = |outline: Vec<(f64, f64)>| {
        let gaps = std::iter::once(0.0).chain(std::iter::repeat(FAMILY_GAP));
        let needs = outline.iter().zip(&taken).zip(gaps).map(|(((left, _), taken), gap)| taken + gap - left);
        let place = needs.fold(0.0, f64::max);
        taken.resize(taken.len().max(outline.len()), 0.0);
        taken.iter_mut().zip(&outline).for_each(|(taken, (_, right))| *taken = place + right);
        place
    };
    outlines.map(Iterator::collect).map(place).collect()
}

#[cfg(test)]
mod tests {
    use super::super::{Node, NodeId};
    use super::*;

    #[test]
    fn parents_are_centred_and_nodes_keep_their_order_without_overlap() {
        let mut random = fastrand::Rng::with_seed(7);
        for size in 1..120 {
            let mut tree = Tree::new(Node::default());
            for id in 1..size {
                tree.add(NodeId(random.usize(..id)), Node::default());
            }
            let widths: Vec<f64> = (0..size).map(|_| f64::from(random.u8(5..100))).collect();
            let x = centres(&tree, &widths);
            let mut level = vec![0];
            while !level.is_empty() {
                let mut reached = 0.0;
                for &id in &level {
                    assert!(x[id] - widths[id] / 2.0 > reached - 1e-6, "node {id} of {size} overlaps");
                    reached = x[id] + widths[id] / 2.0;
                    if let children @ [first, ..] = &tree.vertices[id].children[..] {
                        assert!((x[*first] + x[children[children.len() - 1]] - 2.0 * x[id]).abs() < 1e-6);
                    }
                }
                level = level.iter().flat_map(|&id| tree.vertices[id].children.clone()).collect();
            }
        }
    }
}
