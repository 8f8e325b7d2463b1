//! Draws a tree as an SVG picture, with the root at the top and each level in a row.

use super::svg::{Canvas, Card, Point, Size, Text, WRAP, edge_look};
use super::{Branch, Tree, layout};

/// The space beside a node, on each side.
const SIDE_GAP: f64 = 5.0;

/// The space between rows grows with the widest edge, so that edges do not lie flat, but stays within these.
const ROW_GAP: std::ops::RangeInclusive<f64> = 30.0..=110.0;

/// The labels of a tree that is wider than a screen are wrapped to each of these in turn, until it is not.
const NARROWER: [usize; 2] = [32, 24];
const SCREEN: f64 = 1600.0;

/// The nodes and the texts of their edges, measured and placed from left to right.
struct Spread<'a> {
    cards: Vec<Card<'a>>,
    texts: Vec<Text>,
    centres: Vec<f64>,
    width: f64,
}

/// One level of the tree: the texts of the edges that lead to it, above its nodes.
#[derive(Clone, Default)]
struct Row {
    gap: f64,
    edge_texts: f64,
    top: f64,
    height: f64,
}

impl Tree {
    pub fn to_svg<'a>(&'a self) -> String {
        let narrow = |spread: Spread<'a>, columns| if spread.width > SCREEN { self.spread(columns) } else { spread };
        let Spread { cards, texts, centres, width } = NARROWER.into_iter().fold(self.spread(WRAP), narrow);
        let rows = self.rows(&cards, &texts, &centres);

        let names: Vec<Text> = self.levels.iter().take(rows.len()).map(|name| Text::heading(name)).collect();
        let margin = names.iter().map(|name| name.size().width + 4.0 * SIDE_GAP).fold(0.0, f64::max);
        let width = margin + width;
        let top = |id: usize| Point { x: margin + centres[id], y: rows[self.vertices[id].level].top };

        let mut canvas = Canvas::default();
        for (name, row) in names.iter().zip(&rows) {
            let band = Size { width, height: row.height + 2.0 * SIDE_GAP };
            let band_top = Point { x: width / 2.0, y: row.top - SIDE_GAP };
            canvas.rectangle(band_top, band, format_args!(r##"rx="4" fill="#f3f5f7""##));
            let name_top = Point { x: margin / 2.0, y: row.top + (row.height - name.size().height) / 2.0 };
            canvas.text(name_top, name, "#52606d");
        }
        for (id, vertex) in self.vertices.iter().enumerate() {
            // Edges fan out from below the row, where they cannot run through a taller neighbour.
            let row = &rows[vertex.level];
            let fork = Point { y: row.top + row.height, ..top(id) };
            if !vertex.children.is_empty() && cards[id].size.height < row.height {
                canvas.line(top(id), fork, edge_look(Branch::Plain).0);
            }
            for &child in &vertex.children {
                let branch = self.vertices[child].node.branch;
                draw_edge(&mut canvas, fork, top(child), rows[vertex.level + 1].edge_texts, &texts[child], branch);
            }
            canvas.card(top(id), &cards[id]);
        }
        let height = rows.last().map_or(0.0, |row| row.top + row.height);
        canvas.finish(Size { width, height }, &self.title, &self.caption)
    }

    fn spread(&self, columns: usize) -> Spread<'_> {
        let cards: Vec<Card> = self.vertices.iter().map(|vertex| Card::new(&vertex.node, columns)).collect();
        let texts: Vec<Text> = self.vertices.iter().map(|vertex| Text::on_edge(&vertex.node.edge, columns)).collect();
        let room = |(card, text): (&Card, &Text)| card.size.width.max(text.size().width) + 2.0 * SIDE_GAP;
        let widths: Vec<f64> = cards.iter().zip(&texts).map(room).collect();
        let centres = layout::centres(self, &widths);
        let width = centres.iter().zip(&widths).map(|(x, width)| x + width / 2.0).fold(0.0, f64::max);
        Spread { cards, texts, centres, width }
    }

    fn rows(&self, cards: &[Card], texts: &[Text], centres: &[f64]) -> Vec<Row> {
        let deepest = self.vertices.iter().map(|vertex| vertex.level).max().unwrap_or(0);
        let mut rows = vec![Row::default(); deepest + 1];
        for (id, vertex) in self.vertices.iter().enumerate() {
            rows[vertex.level].height = rows[vertex.level].height.max(cards[id].size.height);
            for &child in &vertex.children {
                let row = &mut rows[vertex.level + 1];
                let slope = 24.0 + (centres[child] - centres[id]).abs() / 4.0;
                row.gap = row.gap.max(slope.clamp(*ROW_GAP.start(), *ROW_GAP.end()));
                row.edge_texts = row.edge_texts.max(texts[child].size().height);
            }
        }
        let mut bottom = 0.0;
        for row in &mut rows {
            row.top = bottom + row.gap + row.edge_texts;
            bottom = row.top + row.height;
        }
        rows
    }
}

/// The edge slants down to the band that is kept for texts, and drops straight from there to its own text or node.
fn draw_edge(canvas: &mut Canvas, from: Point, node: Point, band: f64, text: &Text, branch: Branch) {
    let (look, ink) = edge_look(branch);
    let bend = Point { y: node.y - band, ..node };
    let text_top = Point { y: node.y - text.size().height, ..node };
    canvas.line(from, bend, look);
    if text_top.y > bend.y {
        canvas.line(bend, text_top, look);
    }
    canvas.text(Point { y: text_top.y - 2.0, ..text_top }, text, ink);
    if branch == Branch::Cut {
        canvas.strike(Point { x: from.x + (bend.x - from.x) * 0.7, y: from.y + (bend.y - from.y) * 0.7 });
    }
}
