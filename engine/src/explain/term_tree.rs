//! print_term_tree/1 and draw_term_tree/2: a term as a tree, with each name above its arguments.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::names::Namer;
use super::stepper;
use crate::builtins::{builtins, streams};
use crate::draw::{Node, Style, Tree};
use crate::explain::flags;
use crate::machine::Machine;
use crate::source::words::counted;
use crate::syntax::atom_text;
use crate::term::{Atom, Cell, Heap, Result, Tag};

builtins! {
    "$term_tree_text(@Term, -Text) is det", "Text is Term as an outline.", |m, [term, text]| {
        let outline = tree(m, term)?.to_text(streams::width(m));
        let outline = m.heap.string(&outline);
        Ok(m.unify(text, outline))
    };
    "$term_tree_svg(@Term, -Text) is det", "Text is a picture of Term.", |m, [term, text]| {
        let picture = tree(m, term)?.to_svg();
        let picture = m.heap.string(&picture);
        Ok(m.unify(text, picture))
    };
}

/// Roughly what a node costs, once it has been labelled and drawn.
const BYTES_PER_NODE: usize = 2000;

/// The tree of a term. If it is too big, the levels nearest the root are kept.
fn tree(m: &mut Machine, term: Cell) -> Result<Tree> {
    let (most, mut tree, mut shown) = (flags(m).nodes, Tree::new(Node::default()), 1);
    let cycles = if m.heap.is_cyclic(term) { m.heap.cycle_entries(term) } else { Vec::new() };
    let (cycles, mut entered): (FxHashSet<Cell>, FxHashSet<Cell>) = (cycles.into_iter().collect(), Default::default());
    let (mut waiting, mut leaves) = (VecDeque::from([(Tree::ROOT, term)]), Vec::new());
    while let Some((id, term)) = waiting.pop_front() {
        let Some((label, parts, tail)) = branches(&m.heap, term, most) else {
            leaves.push((id, term));
            continue;
        };
        tree[id].label = label;
        if cycles.contains(&term) && !entered.insert(term) {
            tree[id].note = "again: the term is cyclic".to_owned();
            continue;
        }
        for (part, edge) in parts.into_iter().map(|part| (part, "")).chain(tail.map(|tail| (tail, "tail"))) {
            if shown >= most {
                tree.add(id, Node { label: "...".to_owned(), style: Style::Faded, ..Node::default() });
                tree.caption = format!("To see more than {}, raise the flag explain_nodes.", counted(most, "node"));
                break;
            }
            waiting.push_back((tree.add(id, Node { edge: edge.to_owned(), ..Node::default() }), m.heap.deref(part)));
            shown += 1;
        }
        m.heap.afford(shown * BYTES_PER_NODE)?;
        m.poll()?;
    }

    // A variable needs a name if it is in two leaves, so they are named together.
    let mut names = Namer::load(m);
    names.look_in(m, &stepper::current_scope(m));
    let all = m.heap.list(&leaves.iter().map(|&(_, leaf)| leaf).collect::<Vec<_>>());
    names.name_all(&mut m.heap, all);
    for (id, leaf) in leaves {
        (tree[id].label, tree[id].style) = (names.text(m, leaf, 1200)?, Style::Highlight);
    }
    Ok(tree)
}

/// The label of a term, its first few parts, and its tail if it is a list that does not end in `[]`. A leaf has none,
/// and a list of leaves is one.
fn branches(heap: &Heap, term: Cell, most: usize) -> Option<(String, Vec<Cell>, Option<Cell>)> {
    if term.tag() != Tag::List {
        let (functor, args) = (heap.functor(term)?, heap.args(term));
        let (name, parts) = (heap.name(functor.name()), args[..args.len().min(most + 1)].to_vec());
        return (!parts.is_empty() && name != "$VAR").then(|| (atom_text(name).to_string(), parts, None));
    }
    let (mut parts, mut rest) = (Vec::new(), term);
    while let Some([first, tail]) = heap.unpack(rest, Atom::DOT).filter(|_| parts.len() <= most) {
        parts.push(first);
        rest = tail;
    }
    let is_flat = !parts.iter().any(|part| part.is_compound());
    (!is_flat).then(|| ("[...]".to_owned(), parts, Some(rest).filter(|&rest| rest != Cell::NIL)))
}
