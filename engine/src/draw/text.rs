//! Writes a tree as an indented outline, one node a line, with the notes in a column at the side.

use unicode_width::UnicodeWidthStr;

use super::{Branch, Node, Tree};

/// Nodes below this level are indented no further, and give their level as a number.
const DEEPEST_INDENT: usize = 24;

/// A line that is wider than this does not push the column of notes out.
const WIDEST_ALIGNED: usize = 72;

impl Tree {
    pub fn to_text(&self) -> String {
        let widths = self.lines().filter(|line| !line.side.is_empty()).map(|line| line.first.width());
        let column = widths.filter(|&width| width <= WIDEST_ALIGNED).max().unwrap_or(0);
        let whole_lines = |text: &str| text.lines().flat_map(|line| [line, "\n"]).collect::<String>();
        let mut out = whole_lines(&self.title);
        for Line { first, side, more } in self.lines() {
            out += &match side.is_empty() {
                true => format!("{}\n{more}", first.trim_end()),
                false => format!("{first}{}  {side}\n{more}", " ".repeat(column.saturating_sub(first.width()))),
            };
        }
        out + &whole_lines(&self.caption)
    }

    /// The outline's lines, from the top.
    fn lines(&self) -> impl Iterator<Item = Line> {
        let mut pending = vec![(0, true)];
        // For each ancestor below the root, what is drawn under its branch: a bar, if it has a sibling to come.
        let mut rails: Vec<&str> = Vec::new();
        std::iter::from_fn(move || {
            let (id, last) = pending.pop()?;
            let vertex = &self.vertices[id];
            pending.extend(vertex.children.iter().rev().enumerate().map(|(place, &child)| (child, place == 0)));
            let mut first = String::new();
            if vertex.level > 0 {
                rails.truncate(vertex.level.min(DEEPEST_INDENT) - 1);
                first = rails.concat() + if last { "└─ " } else { "├─ " };
                rails.push(if last { "   " } else { "│  " });
            }
            if vertex.level > DEEPEST_INDENT {
                first += &format!("({}) ", vertex.level);
            }
            if let Some(name) = self.levels.get(vertex.level) {
                first += &format!("{name} ");
            }
            let label = label(&vertex.node);
            let mut label_lines = label.lines();
            first += label_lines.next().unwrap_or("");
            let hanging = if vertex.children.is_empty() { "  " } else { "│ " };
            let more = label_lines.map(|line| format!("{}{hanging}{line}\n", rails.concat())).collect();
            Some(Line { first, side: side(&vertex.node), more })
        })
    }
}

/// One node of the outline.
struct Line {
    first: String,
    side: String,
    /// The further lines of its label, each with its indent and newline.
    more: String,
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
