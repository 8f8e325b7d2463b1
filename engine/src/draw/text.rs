//! Writes a tree as an indented outline, one node a line, with the notes in a column at the side.

use super::{Branch, Node, Tree};
use crate::syntax::wrap::{columns, pieces, wrap, wrap_after};

/// Nodes below this level are indented no further, and give their level as a number.
const DEEPEST_INDENT: usize = 24;

/// A line that is wider than this does not push the column of notes out.
const WIDEST_ALIGNED: usize = 72;

impl Tree {
    /// The outline, wrapped to a terminal's width if it is for one.
    pub fn to_text(&self, width: Option<usize>) -> String {
        let (is_wrapped, width) = (width.is_some(), width.unwrap_or(usize::MAX));
        let beside_notes = self.entries(width).filter(|entry| !entry.side.is_empty());
        let widths = beside_notes.map(|entry| (columns(&entry.lines[entry.ends[0]]), columns(&entry.side)));
        let aligned = widths.filter(|&(line, side)| line <= WIDEST_ALIGNED && line + 2 + side <= width);
        let (widest, widest_side) = aligned.fold((0, 0), |most, (line, side)| (most.0.max(line), most.1.max(side)));
        let column = (widest + 2).min(width.saturating_sub(widest_side));

        let mut out: String = self.title.lines().map(|line| wrap_after("", "    ", line, width) + "\n").collect();
        for mut entry in self.entries(width) {
            entry.place_side(if is_wrapped && widest == 0 { width } else { column }, width);
            entry.lines.iter().for_each(|line| out.extend([line.trim_end(), "\n"]));
        }
        self.caption.lines().for_each(|line| out += &(wrap(line, width) + "\n"));
        out
    }

    /// The outline's nodes, from the top.
    fn entries(&self, width: usize) -> impl Iterator<Item = Entry> {
        // Indentation takes no more than half of the width.
        let deepest = (width / 6).clamp(1, DEEPEST_INDENT);
        let mut pending = vec![(0, true)];
        // For each ancestor below the root, what is drawn under its branch: a bar, if it has a sibling to come.
        let mut rails: Vec<&str> = Vec::new();
        std::iter::from_fn(move || {
            let (id, last) = pending.pop()?;
            let vertex = &self.vertices[id];
            pending.extend(vertex.children.iter().rev().enumerate().map(|(place, &child)| (child, place == 0)));
            let mut lead = String::new();
            if vertex.level > 0 {
                rails.truncate(vertex.level.min(deepest) - 1);
                lead = rails.concat() + if last { "└─ " } else { "├─ " };
                rails.push(if last { "   " } else { "│  " });
            }
            if vertex.level > deepest {
                lead += &format!("({}) ", vertex.level);
            }
            if let Some(name) = self.levels.get(vertex.level) {
                lead += &format!("{name} ");
            }
            let indent = rails.concat() + if vertex.children.is_empty() { "  " } else { "│ " };
            let (label, mut lines, mut ends) = (label(&vertex.node), Vec::new(), Vec::new());
            for line in label.lines().chain(label.is_empty().then_some("")) {
                let before = if lines.is_empty() { &lead } else { &indent };
                let rooms = [before, &indent].map(|before| width.saturating_sub(columns(before)));
                let starts = std::iter::once(before).chain(std::iter::repeat(&indent));
                lines.extend(starts.zip(pieces(line, rooms)).map(|(start, piece)| format!("{start}{piece}")));
                ends.push(lines.len() - 1);
            }
            Some(Entry { lines, ends, indent, side: side(&vertex.node) })
        })
    }
}

/// One node of the outline.
struct Entry {
    /// There is at least one.
    lines: Vec<String>,
    /// Which of them end a line of the label. The others have been wrapped, perhaps in the middle of a term.
    ends: Vec<usize>,
    /// What comes before each line but the first.
    indent: String,
    side: String,
}

impl Entry {
    /// Puts the side as near to a column as it fits: after the first line of the label that has room, or else below.
    fn place_side(&mut self, column: usize, width: usize) {
        if self.side.is_empty() {
            return;
        }
        let latest = width.saturating_sub(columns(&self.side));
        let padded = |line: &str, gap: usize| {
            let start = column.min(latest).max(columns(line) + gap);
            (start <= latest).then(|| format!("{line}{}{}", " ".repeat(start - columns(line)), self.side))
        };
        match self.ends.iter().find_map(|&at| Some((at, padded(&self.lines[at], 2)?))) {
            Some((at, line)) => self.lines[at] = line,
            None => {
                let below = padded(&self.indent, 0);
                self.lines.push(below.unwrap_or_else(|| wrap_after(&self.indent, &self.indent, &self.side, width)));
            }
        }
    }
}

fn label(node: &Node) -> String {
    let square = |square: &String| if square.is_empty() { ".".to_string() } else { square.clone() };
    let row = |row: &Vec<String>| row.iter().map(square).collect::<Vec<_>>().join(" ");
    let body = match node.label.is_empty() {
        true => node.grid.iter().map(row).collect::<Vec<_>>().join(" / "),
        false => node.label.clone(),
    };
    if node.edge.is_empty() { body } else { format!("{} → {body}", node.edge) }
}

fn side(node: &Node) -> String {
    let mark = match node.branch {
        Branch::Plain => "",
        Branch::Chosen => "chosen",
        Branch::Cut => "cut",
    };
    format!("{}  {mark}", node.note.replace('\n', " ")).trim().to_string()
}
