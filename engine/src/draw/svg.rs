//! What pictures of trees and graphs share: the SVG document, text, and the look of a node and an edge.
//!
//! All text is monospaced, so that its width is known without a font, and all of it passes through [`escape`].

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{Branch, Node, Style};
use crate::syntax::wrap::pieces;

const INK: &str = "#1f2933";
const FADED_INK: &str = "#9aa5b1";
const CHOSEN_INK: &str = "#1d5fbf";
const CUT_INK: &str = "#c62828";

const MARGIN: f64 = 16.0;
const PADDING: f64 = 5.0;
const DOT: f64 = 5.0;
const SQUARE: f64 = 14.0;

/// Labels are wrapped to this many columns, at most.
pub(super) const WRAP: usize = 44;

#[derive(Clone, Copy, Default)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    pub width: f64,
    pub height: f64,
}

/// Lines of text, centred on each other.
pub(super) struct Text {
    lines: Vec<String>,
    font_size: f64,
    attributes: &'static str,
}

impl Text {
    fn new(text: &str, columns: usize, font_size: f64, attributes: &'static str) -> Text {
        Text { lines: text.lines().flat_map(|line| wrap(line, columns)).collect(), font_size, attributes }
    }

    pub fn heading(text: &str) -> Text {
        Text::new(text, 2 * WRAP, 13.0, r#" font-weight="bold""#)
    }

    pub fn on_edge(text: &str, columns: usize) -> Text {
        Text::new(text, columns, 12.0, r#" font-style="italic""#)
    }

    pub fn size(&self) -> Size {
        let columns = self.lines.iter().map(|line| line.width()).max().unwrap_or(0);
        Size { width: columns as f64 * self.font_size * 0.61, height: self.lines.len() as f64 * self.line_height() }
    }

    fn line_height(&self) -> f64 {
        self.font_size + 3.0
    }
}

/// Breaks `line` between words or arguments. A word that is wider than any label is cut.
fn wrap(line: &str, columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for piece in pieces(&line.replace('\x1b', "\u{fffd}"), [columns; 2]) {
        let (mut line, mut width) = (String::new(), 0);
        for char in piece.chars() {
            if width + char.width().unwrap_or(1) > columns.max(WRAP) {
                lines.push(std::mem::take(&mut line));
                width = 0;
            }
            line.push(char);
            width += char.width().unwrap_or(1);
        }
        lines.push(line);
    }
    lines
}

/// Makes `text` safe between XML tags. Characters that XML forbids become U+FFFD.
fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for char in text.chars() {
        match char {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\t' => escaped.push(' '),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(char),
        }
    }
    escaped
}

/// A node, measured and ready to be drawn as a box.
pub(super) struct Card<'a> {
    node: &'a Node,
    label: Text,
    note: Text,
    /// The size of one square of the grid.
    square: Size,
    pub size: Size,
}

impl<'a> Card<'a> {
    pub fn new(node: &'a Node, columns: usize) -> Card<'a> {
        let label = Text::new(if node.grid.is_empty() { &node.label } else { "" }, columns, 13.0, "");
        // A short note, such as a value, is the point of its node. A long one, or a proof's source, is an aside.
        let note = match node.note.width() {
            ..=7 if !node.note.contains(':') && node.note != "library" => {
                Text::new(&node.note, WRAP, 13.0, r#" font-weight="bold""#)
            }
            _ => Text::new(&node.note, WRAP, 11.0, r#" opacity="0.7""#),
        };
        let texts = node.grid.iter().flatten().filter(|square| disc(square).is_none());
        let width = texts.map(|square| square_text(square).size().width + 4.0).fold(SQUARE, f64::max);
        let mut card = Card { node, label, note, square: Size { width, height: SQUARE }, size: Size::default() };
        let parts = [card.grid_size(), card.label.size(), card.note.size()];
        let height: f64 = parts.iter().map(|part| part.height).sum();
        let width = parts.iter().map(|part| part.width).fold(SQUARE, f64::max);
        card.size = match height > 0.0 {
            true => Size { width: width + 2.0 * PADDING, height: height + 2.0 * PADDING },
            false => Size { width: DOT, height: DOT },
        };
        card
    }

    fn grid_size(&self) -> Size {
        let columns = self.node.grid.iter().map(Vec::len).max().unwrap_or(0);
        Size { width: columns as f64 * self.square.width, height: self.node.grid.len() as f64 * self.square.height }
    }
}

fn square_text(square: &str) -> Text {
    Text { lines: vec![square.to_string()], font_size: 11.0, attributes: r#" font-weight="bold""# }
}

/// Whether the square holds a disc, and if so whether it is filled.
fn disc(square: &str) -> Option<bool> {
    match square {
        "black" => Some(true),
        "white" => Some(false),
        _ => None,
    }
}

/// The attributes of an edge's line, and the colour of its text.
pub(super) fn edge_look(branch: Branch) -> (&'static str, &'static str) {
    match branch {
        Branch::Plain => (r##"stroke="#52606d""##, INK),
        Branch::Chosen => (r##"stroke="#1d5fbf" stroke-width="3""##, CHOSEN_INK),
        Branch::Cut => (r##"stroke="#9aa5b1" stroke-dasharray="4 3""##, FADED_INK),
    }
}

/// The elements of a picture, in the order in which they are painted.
#[derive(Default)]
pub(super) struct Canvas {
    elements: String,
}

impl Canvas {
    pub fn element(&mut self, element: std::fmt::Arguments) {
        std::fmt::Write::write_fmt(&mut self.elements, element).expect("writing to a string cannot fail");
        self.elements.push('\n');
    }

    pub fn line(&mut self, from: Point, to: Point, look: &str) {
        let (Point { x: x1, y: y1 }, Point { x: x2, y: y2 }) = (from, to);
        self.element(format_args!(r#"<line x1="{x1:.1}" y1="{y1:.1}" x2="{x2:.1}" y2="{y2:.1}" {look}/>"#));
    }

    /// Like everything else here, a rectangle is placed by the middle of its top.
    pub fn rectangle(&mut self, top: Point, Size { width, height }: Size, look: std::fmt::Arguments) {
        let (x, y) = (top.x - width / 2.0, top.y);
        self.element(format_args!(r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" {look}/>"#));
    }

    pub fn text(&mut self, top: Point, text: &Text, ink: &str) {
        let Text { font_size, attributes, .. } = text;
        for (row, line) in text.lines.iter().enumerate().filter(|(_, line)| !line.is_empty()) {
            let (x, y) = (top.x, top.y + row as f64 * text.line_height() + font_size);
            let line = escape(line);
            self.element(format_args!(
                r#"<text x="{x:.1}" y="{y:.1}" font-size="{font_size}" fill="{ink}"{attributes}>{line}</text>"#
            ));
        }
    }

    /// Strikes an edge through at `at`.
    pub fn strike(&mut self, Point { x, y }: Point) {
        self.element(format_args!(
            r#"<path d="M{x:.1} {y:.1}m-4 -4l8 8m0 -8l-8 8" stroke="{CUT_INK}" stroke-width="2"/>"#
        ));
    }

    pub fn card(&mut self, top: Point, card: &Card) {
        let (fill, border, ink) = match card.node.style {
            Style::Plain => ("#ffffff", "#52606d", INK),
            Style::Success => ("#e3f6e5", "#2e7d32", "#1b5e20"),
            Style::Failure => ("#fdeaea", CUT_INK, "#8e1b1b"),
            Style::Highlight => ("#e3eefc", CHOSEN_INK, INK),
            Style::Faded => ("#ffffff", "#cbd2d9", FADED_INK),
        };
        self.rectangle(top, card.size, format_args!(r#"rx="4" fill="{fill}" stroke="{border}""#));
        let mut at = Point { x: top.x, y: top.y + PADDING };
        self.grid(at, card, ink);
        at.y += card.grid_size().height;
        self.text(at, &card.label, ink);
        at.y += card.label.size().height + if card.node.grid.is_empty() { 0.0 } else { 2.0 };
        self.text(at, &card.note, ink);
    }

    fn grid(&mut self, top: Point, card: &Card, ink: &str) {
        let left = top.x - card.grid_size().width / 2.0;
        for (row, squares) in card.node.grid.iter().enumerate() {
            for (column, square) in squares.iter().enumerate() {
                let x = left + (column as f64 + 0.5) * card.square.width;
                let at = Point { x, y: top.y + row as f64 * SQUARE };
                self.rectangle(at, card.square, format_args!(r##"fill="#fff" stroke="#cbd2d9""##));
                match disc(square) {
                    None => self.text(at, &square_text(square), ink),
                    Some(filled) => {
                        let (y, fill) = (at.y + SQUARE / 2.0, if filled { ink } else { "#fff" });
                        self.element(format_args!(
                            r#"<circle cx="{x:.1}" cy="{y:.1}" r="4.8" fill="{fill}" stroke="{ink}"/>"#
                        ));
                    }
                }
            }
        }
    }

    /// The whole document: what has been painted, which fills `body`, between a title and a caption.
    pub fn finish(self, body: Size, title: &str, caption: &str) -> String {
        let (title, caption) = (Text::heading(title), Text::new(caption, 2 * WRAP, 12.0, ""));
        let room = |text: &Text| if text.lines.is_empty() { 0.0 } else { text.size().height + MARGIN };
        let width = (body.width.max(title.size().width).max(caption.size().width) + 2.0 * MARGIN).ceil();
        let height = (room(&title) + body.height + room(&caption) + 2.0 * MARGIN).ceil();
        let (left, top) = ((width - body.width) / 2.0, MARGIN + room(&title));
        let mut page = Canvas::default();
        page.element(format_args!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\" \
             text-anchor=\"middle\" xml:space=\"preserve\">"
        ));
        page.rectangle(Point { x: width / 2.0, y: 0.0 }, Size { width, height }, format_args!(r##"fill="#fff""##));
        page.text(Point { x: width / 2.0, y: MARGIN }, &title, INK);
        page.element(format_args!("<g transform=\"translate({left:.1} {top:.1})\">\n{}</g>", self.elements));
        page.text(Point { x: width / 2.0, y: top + body.height + MARGIN }, &caption, INK);
        page.elements + "</svg>\n"
    }
}
