//! Reads the terms with which programs describe trees and graphs. The predicates that they call are in
//! library/system/drawing.pl, which prints or saves the text that is made here.

use rustc_hash::FxHashMap;

use super::graph::{Arrow, Graph};
use super::{Branch, Node, Style, Tree};
use crate::builtins::{builtins, streams};
use crate::machine::Machine;
use crate::syntax::{self, WriteOptions};
use crate::term::{Cell, Error, Result};

builtins! {
    "$tree_text(+Tree, +Options, -Text) is det", "Text is Tree as an outline.", tree_text;
    "$tree_svg(+Tree, +Options, -Text) is det", "Text is a picture of Tree.", tree_svg;
    "$graph_svg(+Rows, +Arrows, +Options, -Text) is det", "Text is a picture of a graph.", graph_svg;
}

fn tree_text(m: &mut Machine, [tree, options, text]: [Cell; 3]) -> Result<bool> {
    let outline = Diagram { m, bytes: 0 }.tree(tree, options)?.to_text(streams::width(m));
    unify_string(m, text, &outline)
}

fn tree_svg(m: &mut Machine, [tree, options, text]: [Cell; 3]) -> Result<bool> {
    let svg = Diagram { m, bytes: 0 }.tree(tree, options)?.to_svg();
    unify_string(m, text, &svg)
}

fn graph_svg(m: &mut Machine, [rows, arrows, options, text]: [Cell; 4]) -> Result<bool> {
    let svg = Diagram { m, bytes: 0 }.graph(rows, arrows, options)?.to_svg(|| m.poll())?;
    unify_string(m, text, &svg)
}

fn unify_string(m: &mut Machine, term: Cell, text: &str) -> Result<bool> {
    m.heap.afford(2 * text.len())?;
    let string = m.heap.string(text);
    Ok(m.unify(term, string))
}

/// Reads one diagram. Shared subterms can make it far larger than its term, so this counts the memory as it goes.
struct Diagram<'a> {
    m: &'a mut Machine,
    bytes: usize,
}

/// Roughly what a piece of text costs, once it has been stored, measured and drawn, and what each byte adds.
const BYTES_PER_TEXT: usize = 600;
const BYTES_PER_BYTE: usize = 12;

impl Diagram<'_> {
    fn tree(mut self, root: Cell, options: Cell) -> Result<Tree> {
        if self.m.heap.is_cyclic(root) {
            return Err(Error::wrong_type("acyclic_term", root));
        }
        let (node, children) = self.subtree(root)?;
        let mut tree = Tree::new(node);
        let mut pending = vec![(Tree::ROOT, children)];
        while let Some((parent, children)) = pending.pop() {
            for child in self.m.heap.expect_list(children)? {
                let (node, below) = self.subtree(child)?;
                pending.push((tree.add(parent, node), below));
            }
        }
        for (option, name, value) in self.settings(options, "drawing_option")? {
            match name.as_str() {
                "title" => tree.title = self.text(value)?,
                "caption" => tree.caption = self.text(value)?,
                "levels" => tree.levels = self.each(value, Self::text)?,
                _ => return Err(Error::domain("drawing_option", option)),
            }
        }
        Ok(tree)
    }

    /// The root of `tree(Label, Children)` or `tree(Label, Attributes, Children)`, and the list of its children.
    fn subtree(&mut self, term: Cell) -> Result<(Node, Cell)> {
        let heap = &self.m.heap;
        let short = heap.unpack_named(term, "tree").map(|[label, children]| [label, Cell::NIL, children]);
        let parts = short.or_else(|| heap.unpack_named(term, "tree"));
        let [label, attributes, children] = parts.ok_or_else(|| Error::expected("tree", term))?;
        Ok((self.node(label, attributes)?, children))
    }

    fn graph(mut self, rows: Cell, arrows: Cell, options: Cell) -> Result<Graph> {
        let mut graph = Graph::default();
        let mut numbers = FxHashMap::default();
        graph.rows = self.each(rows, |diagram, row| {
            diagram.each(row, |diagram, vertex| {
                let [name, attributes] = diagram.parts(vertex, "vertex")?;
                if numbers.insert(diagram.write(name, &WriteOptions::WRITEQ)?, numbers.len()).is_some() {
                    return Err(Error::permission("redefine", "vertex", name));
                }
                diagram.node(name, attributes)
            })
        })?;
        graph.arrows = self.each(arrows, |diagram, arrow| {
            let [from, to, attributes] = diagram.parts(arrow, "arrow")?;
            let Node { edge, branch, .. } = diagram.node(from, attributes)?;
            let mut number = |name| {
                let number = numbers.get(&diagram.write(name, &WriteOptions::WRITEQ)?);
                number.copied().ok_or_else(|| Error::existence("vertex", name))
            };
            Ok(Arrow { from: number(from)?, to: number(to)?, text: edge, branch })
        })?;
        for (option, name, value) in self.settings(options, "drawing_option")? {
            match name.as_str() {
                "title" => graph.title = self.text(value)?,
                "caption" => graph.caption = self.text(value)?,
                _ => return Err(Error::domain("drawing_option", option)),
            }
        }
        Ok(graph)
    }

    fn node(&mut self, label: Cell, attributes: Cell) -> Result<Node> {
        let mut node = Node { label: self.text(label)?, ..Node::default() };
        for (attribute, name, value) in self.settings(attributes, "drawing_attribute")? {
            let word = value.as_atom().map_or("", |atom| self.m.heap.name(atom));
            match (name.as_str(), word) {
                ("note", _) => node.note = self.text(value)?,
                ("edge", _) => node.edge = self.text(value)?,
                ("grid", _) => node.grid = self.each(value, |diagram, row| diagram.each(row, Self::square))?,
                ("style", "plain") => node.style = Style::Plain,
                ("style", "success") => node.style = Style::Success,
                ("style", "failure") => node.style = Style::Failure,
                ("style", "highlight") => node.style = Style::Highlight,
                ("style", "faded") => node.style = Style::Faded,
                ("branch", "plain") => node.branch = Branch::Plain,
                ("branch", "chosen") => node.branch = Branch::Chosen,
                ("branch", "cut") => node.branch = Branch::Cut,
                _ => return Err(Error::domain("drawing_attribute", attribute)),
            }
        }
        Ok(node)
    }

    /// Each `name(Value)` of a list, with its name and its value.
    fn settings(&mut self, list: Cell, kind: &'static str) -> Result<Vec<(Cell, String, Cell)>> {
        self.each(list, |diagram, setting| {
            let heap = &diagram.m.heap;
            match (heap.expect_callable(setting)?, heap.args(setting)) {
                (functor, &[value]) => Ok((setting, heap.name(functor.name()).to_string(), heap.deref(value))),
                _ => Err(Error::domain(kind, setting)),
            }
        })
    }

    fn parts<const N: usize>(&self, term: Cell, name: &'static str) -> Result<[Cell; N]> {
        self.m.heap.unpack_named(term, name).ok_or_else(|| Error::expected(name, term))
    }

    fn each<T>(&mut self, list: Cell, mut read: impl FnMut(&mut Self, Cell) -> Result<T>) -> Result<Vec<T>> {
        let items = self.m.heap.expect_list(list)?;
        self.spend(items.len() * size_of::<T>())?;
        items.into_iter().map(|item| read(self, item)).collect()
    }

    /// An unbound square is an empty one.
    fn square(&mut self, term: Cell) -> Result<String> {
        self.text(term).map(|text| if term.is_var() { String::new() } else { text })
    }

    fn text(&mut self, term: Cell) -> Result<String> {
        self.write(term, &WriteOptions::WRITE)
    }

    fn write(&mut self, term: Cell, options: &WriteOptions) -> Result<String> {
        let text = syntax::write(&self.m.heap, &self.m.operators, term, options)?;
        self.spend(BYTES_PER_TEXT + BYTES_PER_BYTE * text.len())?;
        Ok(text)
    }

    fn spend(&mut self, bytes: usize) -> Result<()> {
        self.bytes += bytes;
        self.m.heap.afford(self.bytes)?;
        self.m.poll()
    }
}
