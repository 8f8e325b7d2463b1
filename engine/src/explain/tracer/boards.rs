//! States as small boards, under the flag `trace_pictures`. library/system/portray.pl asks state_picture/2 for them.
//!
//! While a line is written and wrapped, a board is a run of one private-use character, as wide as its picture. Its
//! rows are then drawn from there downwards:
//!
//! ```text
//! Exit: (1) successors(│X O X│, 1, [│X O X│, │X O X│])
//!                      │O X O│      │O X O│  │O X O│
//!                      │O . .│      │O . X│  │O X .│
//! ```

use super::{Mode, settings};
use crate::builtins::writing;
use crate::explain::flags::{Flags, flags};
use crate::explain::frame::Call;
use crate::explain::names::Namer;
use crate::machine::{Machine, State};
use crate::syntax::wrap::columns;
use crate::syntax::{WriteOptions, visible};
use crate::term::{Atom, Cell, Functor, Result};

/// The character that stands for the first board.
const FIRST_MARK: u32 = 0x10_0000;

/// A grid with more rows than this, or wider, is no small board.
const TALLEST: usize = 20;
const WIDEST: usize = 44;

/// Whether the port at which the tracer has stopped is to be reported again, since it now needs other portraits.
#[derive(Default)]
struct Repeat(bool);

impl State for Repeat {}

/// Turns the flag over, and has the port shown again. If that would show nothing new, it gives the reason.
pub fn toggle(m: &mut Machine) -> Option<&'static str> {
    if !flags(m).trace_pictures && !has_pictures(m) {
        return Some("    Pictures come from state_picture(State, Rows), which this program does not define.\n");
    }
    m.state::<Flags>().trace_pictures ^= true;
    m.state::<Repeat>().0 = true;
    None
}

pub fn take_repeat(m: &mut Machine) -> bool {
    std::mem::take(&mut m.state::<Repeat>().0)
}

fn has_pictures(m: &mut Machine) -> bool {
    let functor = Functor::new(m.heap.atoms.intern("state_picture"), 2);
    m.db.visible(Atom::USER, functor).is_some_and(|pred| m.db[pred].clauses().count() > 0)
}

/// What `'$portraits'/2` is to look at for a port, if anything: `Goals-Lists`, with a list for portray/1 and some
/// lists of terms for state_picture/2. A port that may stop for a key needs those that the keys show too.
pub fn to_portray(m: &mut Machine, call: &Call) -> Option<Cell> {
    let (portrays, draws) = (writing::portrays(m), flags(m).trace_pictures && has_pictures(m));
    if !portrays && !draws {
        return None;
    }
    let mut lists: Vec<Vec<Cell>> = Vec::new();
    if draws {
        let may_stop = settings(m).interactive && settings(m).mode != Mode::Off;
        let calls = call.lineage(m).take(if may_stop { super::keys::MAX_GOALS } else { 1 });
        lists.extend(calls.map(|call| m.heap.args(call.goal).to_vec()));
        let clauses = [call.entered, call.scope.clause].into_iter().flatten().filter(|_| may_stop);
        lists.extend(clauses.map(|clause| clause.variables(m).map(|(_, value)| value).collect()));
    }
    let lists: Vec<Cell> = lists.iter().map(|terms| m.heap.list(terms)).collect();
    let parts = [if portrays { m.heap.list(&[call.goal]) } else { Cell::NIL }, m.heap.list(&lists)];
    Some(m.heap.compound(Atom::MINUS, &parts))
}

/// The pictures of some terms.
#[derive(Default)]
pub struct Boards(Vec<Board>);

struct Board {
    term: Cell,
    /// How many variables the term had when its picture was made.
    variables: usize,
    rows: Vec<String>,
}

impl Boards {
    /// Takes each `Term-Rows` of a port's portraits.
    pub fn of(m: &mut Machine, portraits: Cell) -> Result<Boards> {
        let pairs: Vec<_> = m.heap.elements(portraits).filter_map(|it| m.heap.unpack(it, Atom::MINUS)).collect();
        let mut boards = Vec::new();
        for [term, grid] in pairs {
            boards.extend(rows(m, grid)?.map(|rows| Board { term, variables: m.heap.variables(term).len(), rows }));
        }
        Ok(Boards(boards))
    }

    /// Has marks written for the boards. One whose bindings have since been undone is left as a term.
    pub fn offer(&self, m: &Machine, names: &mut Namer) {
        for (board, mark) in self.0.iter().zip((FIRST_MARK..).filter_map(char::from_u32)) {
            if m.heap.variables(board.term).len() == board.variables {
                names.portraits.insert(board.term, mark.to_string().repeat(columns(&board.rows[0])));
            }
        }
    }

    /// A text with each mark replaced by its board, which adds lines below it.
    pub fn draw(&self, text: String) -> String {
        if self.0.is_empty() {
            return text;
        }
        text.split('\n').flat_map(|line| self.draw_line(line)).collect::<Vec<_>>().join("\n")
    }

    fn draw_line(&self, mut rest: &str) -> Vec<String> {
        let board = |mark: char| self.0.get((mark as u32).checked_sub(FIRST_MARK)? as usize);
        let mut lines = vec![String::new()];
        while let Some((at, mark, board)) = rest.char_indices().find_map(|(at, it)| Some((at, it, board(it)?))) {
            lines[0] += &rest[..at];
            let column = columns(&lines[0]);
            lines.resize(lines.len().max(board.rows.len()), String::new());
            for (line, row) in lines.iter_mut().zip(&board.rows) {
                *line += &format!("{}{row}", " ".repeat(column.saturating_sub(columns(line))));
            }
            rest = rest[at..].trim_start_matches(mark);
        }
        lines[0] += rest;
        lines
    }
}

/// The rows of a grid as texts of one width, unless it is not a small one.
fn rows(m: &mut Machine, grid: Cell) -> Result<Option<Vec<String>>> {
    let rows: Vec<Vec<Cell>> = m.heap.elements(grid).map(|row| m.heap.elements(row).collect()).collect();
    let length = rows.iter().map(Vec::len).max().unwrap_or(0);
    if length == 0 || length > WIDEST || rows.len() > TALLEST {
        return Ok(None);
    }
    let texts = rows.iter().map(|row| row.iter().map(|&it| square(m, m.heap.deref(it))).collect());
    let texts: Vec<Vec<String>> = texts.collect::<Result<_>>()?;
    let width = texts.iter().flatten().map(|text| columns(text)).max().unwrap_or(0);
    let line = |row: &Vec<String>| {
        let squares = (0..length).map(|at| row.get(at).map_or("", String::as_str));
        let padded: Vec<String> = squares.map(|text| " ".repeat(width - columns(text)) + text).collect();
        format!("│{}│", padded.join(" "))
    };
    Ok((length * (width + 1) < WIDEST).then(|| texts.iter().map(line).collect()))
}

/// A square as the bundled programs print it.
fn square(m: &mut Machine, square: Cell) -> Result<String> {
    let options = WriteOptions { max_depth: 4, ..WriteOptions::WRITE };
    let text = if square.is_var() { String::new() } else { writing::text(m, square, &options)? };
    Ok(match text.as_str() {
        "" => ".".to_owned(),
        "black" | "white" => text[..1].to_owned(),
        _ => visible(&text).replace(['\n', '\t'], " "),
    })
}
