//! The one drawer of diagrams, for proofs, search trees, game trees and state spaces.
//!
//! A [`Tree`] is plain data that can be written as an indented outline or as a self-contained SVG picture. It is a
//! flat list in which a parent comes before its children, so nothing that walks it needs recursion.

mod graph;
mod layout;
mod svg;
mod terms;
mod text;
mod tree_picture;

use std::ops::{Index, IndexMut};

pub use terms::BUILTINS;

/// How a node is coloured in a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Plain,
    Success,
    Failure,
    Highlight,
    Faded,
}

/// How an edge is marked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Branch {
    #[default]
    Plain,
    /// Drawn bold.
    Chosen,
    /// Never searched, and so struck through.
    Cut,
}

/// A node, with the edge that leads to it. A node with nothing to show is drawn as a dot.
#[derive(Clone, Debug, Default)]
pub struct Node {
    /// May have several lines.
    pub label: String,
    /// Goes beside the label in an outline, and under it in a picture.
    pub note: String,
    /// Rows of squares, which a picture shows in place of the label. `black` and `white` are drawn as discs.
    pub grid: Vec<Vec<String>>,
    pub style: Style,
    /// The text on the edge from the parent.
    pub edge: String,
    pub branch: Branch,
}

/// A node's place in its [`Tree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeId(usize);

/// A tree of [`Node`]s, with the text that goes around it.
#[derive(Clone, Debug)]
pub struct Tree {
    pub title: String,
    pub caption: String,
    /// Names for the root's level, the one below it, and so on.
    pub levels: Vec<String>,
    vertices: Vec<Vertex>,
}

#[derive(Clone, Debug)]
struct Vertex {
    node: Node,
    level: usize,
    children: Vec<usize>,
}

impl Tree {
    pub const ROOT: NodeId = NodeId(0);

    pub fn new(root: Node) -> Tree {
        let vertices = vec![Vertex { node: root, level: 0, children: Vec::new() }];
        Tree { title: String::new(), caption: String::new(), levels: Vec::new(), vertices }
    }

    /// Makes `node` the last child of `parent`.
    pub fn add(&mut self, parent: NodeId, node: Node) -> NodeId {
        let id = self.vertices.len();
        let parent = &mut self.vertices[parent.0];
        parent.children.push(id);
        let level = parent.level + 1;
        self.vertices.push(Vertex { node, level, children: Vec::new() });
        NodeId(id)
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.vertices[id.0].node
    }
}

impl IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.vertices[id.0].node
    }
}
