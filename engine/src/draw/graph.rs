//! Draws a small directed graph, such as a state space, as an SVG picture.
//!
//! The caller arranges the nodes in rows. An arrow is straight if it can be, and otherwise takes the gentlest curve
//! that keeps clear of the other nodes. Two plain arrows between the same nodes share one line with two heads.

use rustc_hash::FxHashMap;

use super::svg::{Canvas, Card, Point, Size, Text, WRAP, edge_look};
use super::{Branch, Node};
use crate::term::Result;

const COLUMN_GAP: f64 = 24.0;
const ROW_GAP: f64 = 64.0;

/// Narrow graphs are spread to this width, which leaves room for arrows to pass between the nodes.
const LEAST_WIDTH: f64 = 720.0;

/// The number of steps in which a curve is followed.
const STEPS: usize = 200;

#[derive(Default)]
pub(super) struct Graph {
    pub title: String,
    pub caption: String,
    pub rows: Vec<Vec<Node>>,
    pub arrows: Vec<Arrow>,
}

/// An edge between two nodes, which are numbered along the rows.
pub(super) struct Arrow {
    pub from: usize,
    pub to: usize,
    pub text: String,
    pub branch: Branch,
}

impl Arrow {
    fn is_plain(&self) -> bool {
        self.branch == Branch::Plain && self.text.is_empty()
    }
}

/// A node in its place.
struct Placed<'a> {
    card: Card<'a>,
    centre: Point,
}

impl Placed<'_> {
    fn is_within(&self, margin: f64, point: Point) -> bool {
        (point.x - self.centre.x).abs() < self.card.size.width / 2.0 + margin
            && (point.y - self.centre.y).abs() < self.card.size.height / 2.0 + margin
    }
}

impl Graph {
    /// Finding a way for an arrow takes time in proportion to the nodes, so `poll` is called before each.
    pub fn to_svg(&self, mut poll: impl FnMut() -> Result<()>) -> Result<String> {
        let (nodes, size) = self.place();
        let ends: FxHashMap<_, _> = self.arrows.iter().map(|arrow| ((arrow.from, arrow.to), arrow)).collect();
        let mut arrows: Vec<&Arrow> = self.arrows.iter().collect();
        arrows.sort_by_key(|arrow| !arrow.is_plain());
        let mut canvas = Canvas::default();
        for arrow in arrows {
            poll()?;
            let reverse = ends.get(&(arrow.to, arrow.from)).filter(|_| arrow.from != arrow.to);
            let shared = reverse.is_some_and(|reverse| reverse.is_plain() && arrow.is_plain());
            if shared && arrow.from > arrow.to {
                continue;
            }
            let gives_way = reverse.is_some_and(|reverse| !shared && !reverse.is_plain());
            draw_arrow(&mut canvas, &route(&nodes, size, arrow, gives_way), arrow, shared);
        }
        for Placed { card, centre } in &nodes {
            canvas.card(Point { y: centre.y - card.size.height / 2.0, ..*centre }, card);
        }
        Ok(canvas.finish(size, &self.title, &self.caption))
    }

    /// Spreads each row evenly over the width of the widest.
    fn place(&self) -> (Vec<Placed<'_>>, Size) {
        let rows: Vec<Vec<Card>> =
            self.rows.iter().map(|row| row.iter().map(|node| Card::new(node, WRAP)).collect()).collect();
        let column = rows.iter().flatten().map(|card| card.size.width).fold(0.0, f64::max) + COLUMN_GAP;
        let width = LEAST_WIDTH.max(column * rows.iter().map(Vec::len).max().unwrap_or(0) as f64);
        let gap = ROW_GAP.max(width / 16.0);
        let (mut nodes, mut top) = (Vec::new(), 0.0);
        for row in rows {
            let height = row.iter().map(|card| card.size.height).fold(0.0, f64::max);
            let step = width / row.len() as f64;
            for (place, card) in row.into_iter().enumerate() {
                nodes.push(Placed { card, centre: Point { x: (place as f64 + 0.5) * step, y: top + height / 2.0 } });
            }
            top += height + gap;
        }
        (nodes, Size { width, height: (top - gap).max(0.0) })
    }
}

/// A quadratic Bézier curve.
#[derive(Clone, Copy)]
struct Curve {
    from: Point,
    control: Point,
    to: Point,
}

impl Curve {
    /// The curve whose middle lies `bulge` to one side of the straight line.
    fn bent(from: Point, to: Point, bulge: f64) -> Curve {
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        let scale = 2.0 * bulge / dx.hypot(dy).max(1.0);
        let control = Point { x: from.x + dx / 2.0 - dy * scale, y: from.y + dy / 2.0 + dx * scale };
        Curve { from, control, to }
    }

    /// The polar form: the point at `s` if `s == t`, and otherwise the control point of the part from `s` to `t`.
    fn blossom(&self, s: f64, t: f64) -> Point {
        let mix = |a: f64, b: f64, c: f64| a * (1.0 - s) * (1.0 - t) + b * (s + t - 2.0 * s * t) + c * s * t;
        Point { x: mix(self.from.x, self.control.x, self.to.x), y: mix(self.from.y, self.control.y, self.to.y) }
    }

    fn at(&self, t: f64) -> Point {
        self.blossom(t, t)
    }
}

fn steps() -> impl DoubleEndedIterator<Item = f64> {
    (0..=STEPS).map(|step| step as f64 / STEPS as f64)
}

/// The arrow's course from border to border. One that `gives_way` leaves the straight line to its reverse.
fn route(nodes: &[Placed], page: Size, arrow: &Arrow, gives_way: bool) -> Curve {
    let (from, to) = (&nodes[arrow.from], &nodes[arrow.to]);
    if arrow.from == arrow.to {
        let Point { x, y } = Point { x: from.centre.x + from.card.size.width / 2.0, ..from.centre };
        return Curve { from: Point { x, y: y - 9.0 }, control: Point { x: x + 40.0, y }, to: Point { x, y: y + 9.0 } };
    }
    let is_clear = |curve: &Curve| {
        steps().step_by(2).map(|t| curve.at(t)).all(|point| {
            let in_the_way =
                |(id, node): (usize, &Placed)| ![arrow.from, arrow.to].contains(&id) && node.is_within(9.0, point);
            (0.0..=page.width).contains(&point.x)
                && (0.0..=page.height).contains(&point.y)
                && !nodes.iter().enumerate().any(in_the_way)
        })
    };
    let bulges = (usize::from(gives_way)..12).flat_map(|step| [14.0 * step as f64, -14.0 * step as f64]);
    let mut curves = bulges.map(|bulge| Curve::bent(from.centre, to.centre, bulge));
    let curve = curves.find(is_clear).unwrap_or(Curve::bent(from.centre, to.centre, 14.0));
    let start = steps().find(|&t| !from.is_within(1.0, curve.at(t))).unwrap_or(0.0);
    let end = steps().rfind(|&t| !to.is_within(1.0, curve.at(t))).unwrap_or(1.0);
    Curve { from: curve.at(start), control: curve.blossom(start, end), to: curve.at(end) }
}

fn draw_arrow(canvas: &mut Canvas, curve: &Curve, arrow: &Arrow, both_ways: bool) {
    let (look, ink) = if arrow.is_plain() { (r##"stroke="#9aa5b1""##, "#7b8794") } else { edge_look(arrow.branch) };
    let Curve { from, control, to } = *curve;
    canvas.element(format_args!(
        r#"<path d="M{:.1} {:.1}Q{:.1} {:.1} {:.1} {:.1}" fill="none" {look}/>"#,
        from.x, from.y, control.x, control.y, to.x, to.y
    ));
    let head = if arrow.branch == Branch::Chosen { 13.0 } else { 8.0 };
    draw_head(canvas, control, to, head, ink);
    if both_ways {
        draw_head(canvas, control, from, head, ink);
    }
    if arrow.branch == Branch::Cut {
        canvas.strike(curve.at(0.7));
    }
    if !arrow.text.is_empty() {
        let (text, middle) = (Text::on_edge(&arrow.text, WRAP), curve.at(0.5));
        let size = Size { width: text.size().width + 8.0, ..text.size() };
        let top = Point { y: middle.y - size.height / 2.0, ..middle };
        canvas.rectangle(top, size, format_args!(r##"rx="6" fill="#fff" stroke="{ink}""##));
        canvas.text(top, &text, ink);
    }
}

/// An arrowhead at `tip`, pointing away from `behind`.
fn draw_head(canvas: &mut Canvas, behind: Point, tip: Point, length: f64, ink: &str) {
    let scale = length / (tip.x - behind.x).hypot(tip.y - behind.y).max(1.0);
    let (dx, dy) = ((tip.x - behind.x) * scale, (tip.y - behind.y) * scale);
    let (x, y) = (tip.x + dx * 0.2, tip.y + dy * 0.2);
    canvas.element(format_args!(
        r#"<path d="M{x:.1} {y:.1}l{:.1} {:.1}l{:.1} {:.1}z" fill="{ink}"/>"#,
        -dx - dy * 0.4,
        -dy + dx * 0.4,
        dy * 0.8,
        -dx * 0.8
    ));
}
