//! Delimited continuations: what is waiting for a goal, as a term. Tables use them, and so do reset/3 and shift/1.
//!
//! A continuation is a list of steps, innermost first. A clause that is waiting is `'$frame'(Layout, Terms...)`. A
//! catch/3 or a reset/3 becomes a new call of it around all that was inside it, and so can only be the first step:
//!
//! ```text
//! p(X) :- catch(q, _, true), r(X).      q :- shift(a), s.
//!
//! [catch(call_continuation(['$frame'(0)]), _, user:true), '$frame'(1, X)]
//! ```

use rustc_hash::FxHashMap;

use super::loops::{self, Obstacle};
use super::with_tables;
use crate::builtins::builtins;
use crate::database::Address;
use crate::machine::{Flow, Frame, FrameKind, FrameLayout, Machine, Mark};
use crate::term::{Atom, Cell, Error, Functor, Result, Tag};

builtins! {
    "$reset(:Goal, ?Ball, -Rest)", "Runs Goal under a delimiter.", reset;
    "shift(+Ball) is det", "Stops the goal of the nearest reset/3 whose Ball unifies, and hands it what is left to do.",
        shift;
    "shift_for_copy(+Ball) is det", "The same as shift/1, whose continuations can always be copied.", shift;
    "$resume(+Step, +Level)", "Runs one step of a continuation, whose cuts go back to Level.", resume;
}

/// The delimiter of a reset/3 is `[RESET, Ball, Rest]`.
pub const RESET: Cell = Cell::NIL;

/// Whose delimiter a continuation reaches to.
#[derive(Clone, Copy)]
pub enum Reach {
    Table,
    /// The nearest reset/3 for this ball.
    Shift(Cell),
}

/// A place at which a clause has been captured.
struct Layout {
    frame: FrameLayout,
    obstacle: Option<Obstacle>,
    /// Whether the clause may be running a body that it holds as a term.
    interprets: bool,
}

#[derive(Default)]
pub struct Layouts {
    all: Vec<Layout>,
    numbers: FxHashMap<Address, usize>,
    /// `'$frame'`, which is pinned.
    name: Option<Atom>,
    /// Room for the steps of one continuation, and for the arguments of one step.
    steps: Vec<Cell>,
    args: Vec<Cell>,
}

impl Layouts {
    /// The steps between the running goal and a delimiter, and that delimiter's mark. After a shift, success goes
    /// on beyond the delimiter.
    pub fn capture(&mut self, m: &mut Machine, reach: Reach) -> std::result::Result<(Cell, Mark), Obstacle> {
        let mut frame = m.innermost_frame();
        self.steps.clear();
        loop {
            let step = match (m.frame_kind(frame), reach) {
                (FrameKind::Clause, _) => self.capture_clause(m, frame, reach)?,
                (FrameKind::Delimiter(mark @ [RESET, own, _]), Reach::Shift(ball)) if m.unifiable(own, ball) => {
                    m.return_to(m.frame_around(frame));
                    return Ok((m.heap.list(&self.steps), mark));
                }
                (FrameKind::Delimiter([RESET, ball, rest]), _) => self.wrap(m, "reset", [ball, rest]),
                (FrameKind::Delimiter(mark), Reach::Table) => return Ok((m.heap.list(&self.steps), mark)),
                (FrameKind::Delimiter(_), Reach::Shift(_)) => return Err(Obstacle::Table),
                (FrameKind::Catch([catcher, recovery, module]), _) => {
                    let recovery = m.heap.compound(Atom::COLON, &[module, recovery]);
                    self.wrap(m, "catch", [catcher, recovery])
                }
                (FrameKind::Marker, _) => {
                    frame = m.frame_around(frame);
                    continue;
                }
                (FrameKind::Trap, _) => return Err(Obstacle::WokenGoal),
                (FrameKind::Query, _) => return Err(Obstacle::Query),
            };
            self.steps.push(step);
            frame = m.frame_around(frame);
        }
    }

    /// Takes the steps so far, as the first argument of a goal.
    fn wrap(&mut self, m: &mut Machine, name: &str, [second, third]: [Cell; 2]) -> Cell {
        let inner = m.heap.list(&self.steps);
        self.steps.clear();
        let inner = m.heap.build("call_continuation", &[inner]);
        m.heap.build(name, &[inner, second, third])
    }

    fn capture_clause(&mut self, m: &mut Machine, frame: Frame, reach: Reach) -> std::result::Result<Cell, Obstacle> {
        let number = match self.numbers.get(&frame.at) {
            Some(&number) => number,
            None => {
                let layout = m.frame_layout(frame).ok_or(Obstacle::Query)?;
                let interprets = layout.has_levels() && crate::builtins::predicates::is_built_in(m, layout.goal.pred);
                self.all.push(Layout { obstacle: loops::around(m, &layout.goal), frame: layout, interprets });
                self.numbers.insert(frame.at, self.all.len() - 1);
                self.all.len() - 1
            }
        };
        let layout = &self.all[number];
        self.args.clear();
        self.args.push(Cell::count(number));
        self.args.extend(m.frame_terms(frame, &layout.frame));
        match (layout.obstacle, reach) {
            (Some(obstacle @ Obstacle::Findall), _) | (Some(obstacle), Reach::Table) => return Err(obstacle),
            (None, Reach::Table) if layout.interprets => {
                let mut bodies = self.args.iter().filter_map(|&body| loops::ending(m, &m.heap.cells, body));
                bodies.next().map_or(Ok(()), Err)?;
            }
            _ => {}
        }
        let name = *self.name.get_or_insert_with(|| m.heap.atoms.pinned("$frame"));
        Ok(m.heap.compound(name, &self.args))
    }

    /// Puts back every step of a continuation that `capture` made, and gives the request that starts it.
    #[inline]
    pub fn resume_all(&mut self, m: &mut Machine, steps: Cell) -> Result<Flow> {
        let (level, mut rest) = (m.level(), steps);
        if steps == Cell::NIL {
            return Ok(Flow::Succeed);
        }
        self.steps.clear();
        while let [_, more] = *rest.args_in(&m.heap.cells)
            && more != Cell::NIL
        {
            self.steps.push(m.heap.cells[more.index()]);
            rest = more;
        }
        for &step in self.steps.iter().rev() {
            self.resume(m, step, level)?;
        }
        self.resume(m, m.heap.cells[steps.index()], level)
    }

    /// Pushes a step's frame, or else gives the request to call it.
    #[inline(always)]
    fn resume(&self, m: &mut Machine, step: Cell, level: usize) -> Result<Flow> {
        let wrong = || Error::expected("continuation", step);
        let functor = (step.tag() == Tag::Struct).then(|| Functor::from_header(m.heap.cells[step.index()]));
        let functor = functor.filter(|functor| functor.arity() > 0).ok_or_else(wrong)?;
        if Some(functor.name()) != self.name {
            let is_wrapper = functor.arity() == 3 && matches!(m.heap.name(functor.name()), "catch" | "reset");
            return if is_wrapper { Ok(Flow::Call(m.heap.qualified(Atom::SYSTEM, step))) } else { Err(wrong()) };
        }
        let number = m.heap.deref(m.heap.cells[step.index() + 1]).as_int();
        let layout = number.and_then(|number| self.all.get(usize::try_from(number).ok()?)).map(|layout| &layout.frame);
        let layout = layout.filter(|layout| 1 + layout.term_count() == functor.arity()).ok_or_else(wrong)?;
        m.push_frame_copy(layout, step.index() + 2, level);
        Ok(Flow::Succeed)
    }
}

fn reset(m: &mut Machine, [goal, ball, rest]: [Cell; 3]) -> Result<Flow> {
    with_tables(m, |_, m| m.push_delimiter([RESET, ball, rest]));
    Ok(Flow::Call(goal))
}

fn shift(m: &mut Machine, [ball]: [Cell; 1]) -> Result<bool> {
    let captured = with_tables(m, |tables, m| tables.layouts.capture(m, Reach::Shift(ball)));
    let (steps, [_, own, rest]) = captured.map_err(|obstacle| {
        Error::existence("reset", ball).because(match obstacle {
            Obstacle::Findall => "shift/1 cannot leave findall/3, or a predicate that collects answers with it",
            Obstacle::Table => "shift/1 cannot leave a tabled predicate",
            Obstacle::WokenGoal => "shift/1 cannot leave a goal that a binding has woken",
            _ => "shift/1 must run inside the goal of a reset/3 whose second argument unifies with its own",
        })
    })?;
    let continuation = m.heap.build("call_continuation", &[steps]);
    Ok(m.unify(own, ball) && m.unify(rest, continuation))
}

fn resume(m: &mut Machine, [step, level]: [Cell; 2]) -> Result<Flow> {
    let level = m.heap.expect_count(level)?;
    with_tables(m, |tables, m| tables.layouts.resume(m, step, level))
}
