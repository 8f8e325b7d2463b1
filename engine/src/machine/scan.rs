//! Going through a predicate's stored clauses: calling a dynamic or large predicate, clause/2 and retract/1.
//!
//! A fact is unified straight from its record. A rule is compiled when it is first run.

use super::Machine;
use super::call::register_count;
use crate::compile::{MAX_ARGUMENTS, Service};
use crate::database::{Address, ClauseRef, Cursor, PredId, Reader, Row};
use crate::term::{Cell, Result, Tag, deref};

/// How many clauses that cannot match are passed over in the hope of leaving no choice point.
const LOOKAHEAD: usize = 24;
/// A scan's choice point saves the predicate, the mode and the cursor after the registers.
const SCAN_CELLS: usize = 4;

/// What a scan does with each clause.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScanMode {
    Call,
    /// Unify with its head, body and reference. The last is left out if `[]` is given for it.
    Inspect,
    /// Inspect it and erase it.
    Retract,
    /// Give the stepper a copy of it in place of the body, and leave a choice point exactly if a call would.
    Step,
}

impl Machine {
    /// Erases a clause, unless that has been done.
    pub fn erase(&mut self, clause: ClauseRef) -> bool {
        let erased = self.db.erase(clause);
        if erased {
            self.reclaim(clause.pred);
        }
        erased
    }

    /// Frees those of a predicate's erased clauses that no choice point can still reach.
    #[inline]
    pub fn reclaim(&mut self, pred: PredId) {
        if !self.db[pred].clauses().has_lingering() {
            return;
        }
        let stacks = &self.stacks;
        self.db.reclaim(pred, |Reader { choice, generation }| {
            stacks.choices.get(choice).is_some_and(|it| it.alternative == Address::of(Service::Rescan))
                && matches!(stacks.saved_by(choice), [.., owner, began, _, _]
                    if owner.index() == pred.0 as usize && *began == Cell::int(generation as i64))
        });
    }

    /// The request to unify a head with no module, a body and a reference with those of each clause of a predicate.
    #[inline]
    pub fn each_clause(&mut self, pred: PredId, mode: ScanMode, parts: [Cell; 3]) -> super::Flow {
        self.regs.0[..3].copy_from_slice(&parts);
        super::Flow::Clauses(pred, mode)
    }

    /// The term that stands for a clause.
    pub fn clause_term(&mut self, clause: ClauseRef) -> Cell {
        let numbers = [clause.pred.0.into(), clause.row.0.into(), clause.birth as i64];
        self.heap.build("$clause", &numbers.map(Cell::int))
    }

    #[inline(never)]
    pub(super) fn scan(&mut self, pred: PredId, mode: ScanMode) -> Result<()> {
        self.reclaim(pred);
        self.fetch_arguments(pred, mode);
        let (cursor, _) = self.db.open(pred, &self.heap.cells, &self.scan_args);
        self.try_next_clause::<false>(pred, mode, cursor, None)
    }

    /// Scans the predicate that has just been called, if that is quicker than attempting so many of its clauses.
    #[inline(never)]
    pub(super) fn seek(&mut self, clauses: u32) -> Result<()> {
        let pred = self.db.code.owner(self.pc);
        self.fetch_arguments(pred, ScanMode::Call);
        let Some((cursor, passed)) = self.narrowed(pred, clauses) else { return Ok(()) };
        self.try_next_clause::<true>(pred, ScanMode::Call, cursor, passed)
    }

    /// A cursor for `scan_args`, if an index leaves far fewer than so many clauses, and the guards that it has passed.
    #[inline(always)]
    pub(super) fn narrowed(&mut self, pred: PredId, clauses: u32) -> Option<(Cursor, Option<u32>)> {
        let all = self.db[pred].clauses().all(self.db.generation());
        if let found @ (_, Some(_)) = self.pass_guards(pred, all) {
            return Some(found);
        }
        let (cursor, left) = self.db.open(pred, &self.heap.cells, &self.scan_args);
        (left * 3 <= clauses).then_some((cursor, None))
    }

    #[inline(always)]
    fn pass_guards(&mut self, pred: PredId, cursor: Cursor) -> (Cursor, Option<u32>) {
        let clauses = self.db[pred].clauses();
        let may_pay = clauses.has_rules && cursor.index == 0 && clauses.count() > LOOKAHEAD && !self.trail.occurs_check;
        let mut moved = cursor;
        match may_pay.then(|| self.db.pass_guards(pred, &self.heap.cells, &self.scan_args, &mut moved)) {
            Some(passed) => (moved, passed),
            None => (cursor, None),
        }
    }

    /// Goes on with the scan whose choice point has just put its cells in the registers.
    #[inline(never)]
    pub(super) fn rescan(&mut self) -> Result<()> {
        let (pred, mode, cursor) = scan_in(&self.regs.0[..self.stacks.restored]);
        self.fetch_arguments(pred, mode);
        self.try_next_clause::<true>(pred, mode, cursor, None)
    }

    /// The predicate, the arguments and the next clause of the call whose scan has saved these cells.
    pub(super) fn suspended_scan(&self, saved: &[Cell]) -> Option<(PredId, Vec<Cell>, Row)> {
        let (pred, mode, cursor) = scan_in(saved);
        let args = match mode {
            ScanMode::Call => &saved[..saved.len() - SCAN_CELLS],
            ScanMode::Step => self.heap.args(saved[0]),
            ScanMode::Inspect | ScanMode::Retract => return None,
        };
        Some((pred, args.to_vec(), self.db[pred].clauses().peek(&cursor)?.0))
    }

    #[inline(always)]
    fn push_scan_choice(&mut self, pred: PredId, mode: ScanMode, cursor: Cursor) {
        let count = if mode == ScanMode::Call { register_count(self.db[pred].functor) } else { 3 };
        let rest = i64::from(cursor.rows[0].0) << 16 | i64::from(cursor.index) << 2 | mode as i64;
        let own = [pred.0.into(), cursor.generation as i64, rest, cursor.rows[1].0.into()].map(Cell::int);
        self.db.add_reader(pred, Reader { choice: self.level(), generation: cursor.generation });
        self.push_choice(Address::of(Service::Rescan), []);
        self.stacks.save_registers(&self.regs, count as u8);
        self.stacks.saved.extend(own);
    }

    /// Puts the head's arguments, dereferenced, in `scan_args`.
    #[inline(always)]
    fn fetch_arguments(&mut self, pred: PredId, mode: ScanMode) {
        let arity = self.db[pred].functor.arity();
        let args = match mode {
            ScanMode::Call if arity <= MAX_ARGUMENTS => &self.regs.0[..arity],
            _ => self.heap.args(self.regs.0[0]),
        };
        self.scan_args.clear();
        self.scan_args.extend(args.iter().map(|&arg| self.heap.deref(arg)));
    }

    #[inline(always)]
    fn try_next_clause<const IS_LIKELY: bool>(
        &mut self,
        pred: PredId,
        mode: ScanMode,
        mut cursor: Cursor,
        mut passed: Option<u32>,
    ) -> Result<()> {
        self.pc = Address::FAIL;
        if mode == ScanMode::Call {
            self.db[pred].scans += 1;
            if passed.is_none() {
                (cursor, passed) = self.pass_guards(pred, cursor);
            }
            if let Some(passed) = passed {
                self.add_inferences(passed.into());
            }
        }
        let clauses = self.db[pred].clauses();
        let (row, stored) = loop {
            let Some((row, stored)) = clauses.peek(&cursor) else { return Ok(()) };
            clauses.advance(&mut cursor);
            // A clause that a narrow index or looking ahead has found is nearly sure to match.
            if IS_LIKELY && mode == ScanMode::Call || stored.may_match(&self.heap.cells, &self.scan_args) {
                break (row, stored);
            }
        };
        let mut passed = 0;
        let more = loop {
            let Some((_, next)) = clauses.peek(&cursor) else { break false };
            if passed == LOOKAHEAD || next.may_match(&self.heap.cells, &self.scan_args) {
                break true;
            }
            clauses.advance(&mut cursor);
            passed += 1;
        };
        if IS_LIKELY && more && cursor.index != 0 {
            clauses.prefetch(cursor);
        }
        let (clause, is_fact, code) =
            (ClauseRef { pred, row, birth: stored.birth() }, stored.clause.is_fact(), stored.code.start());
        self.heap.reserve(stored.clause.term.cells().len())?;
        let level = self.level();
        let compiled = if mode == ScanMode::Step { self.last_indexed_clause(pred) } else { None };
        if compiled.map_or(more, |last| last != row) {
            self.push_scan_choice(pred, mode, cursor);
        }
        match mode {
            ScanMode::Call if is_fact => {
                if self.unify_fact(clause) {
                    self.proceed();
                }
            }
            ScanMode::Call => self.run_rule(clause, code, level),
            ScanMode::Inspect | ScanMode::Retract => self.inspect(clause, mode),
            ScanMode::Step => {
                let instance = self.instance_term(clause);
                if self.unify(self.regs.0[1], instance) {
                    self.proceed();
                }
            }
        }
        Ok(())
    }

    /// Unifies a fact with `scan_args`. The rows of most tables are all atoms and small integers.
    #[inline(always)]
    fn unify_fact(&mut self, clause: ClauseRef) -> bool {
        let stored = self.db[clause.pred].clauses().row(clause.row);
        for (&own, &given) in stored.clause.args().iter().zip(&self.scan_args) {
            if !own.is_simple() {
                return self.unify_stored(clause, None);
            }
            match self.heap.deref(given) {
                var if var.is_var() => self.trail.bind(&mut self.heap.cells, var, own),
                value if value != own => return false,
                _ => {}
            }
        }
        true
    }

    /// Unifies a clause's head with `scan_args`, and its body with `body`. It is copied only if that needs it.
    #[inline]
    fn unify_stored(&mut self, clause: ClauseRef, body: Option<Cell>) -> bool {
        let clause = &self.db[clause.pred].clauses().row(clause.row).clause;
        let mut start = None;
        let pairs = clause.args().iter().zip(&self.scan_args).chain(clause.term.cells()[1..2].iter().zip(&body));
        for (&own, &given) in pairs {
            let mut own = own;
            let given = self.heap.deref(given);
            if own.is_pointer() {
                if is_same_flat_term(clause.term.cells(), own, &self.heap.cells, given) {
                    continue;
                }
                own = own.shifted(*start.get_or_insert_with(|| clause.instantiate(&mut self.heap).start));
            }
            if given.is_var() && !own.is_var() && !self.trail.occurs_check {
                self.trail.bind(&mut self.heap.cells, given, own);
            } else if own != given && !self.trail.unify(&mut self.heap.cells, own, given) {
                return false;
            }
        }
        true
    }

    fn run_rule(&mut self, clause: ClauseRef, code: Option<Address>, level: usize) {
        let start = code.unwrap_or_else(|| self.compile_clause(clause.pred, clause.row));
        if start != Address::INTERPRETED {
            self.regs.0[self.scan_args.len()] = Cell::count(level);
            self.pc = start;
            return;
        }
        self.poll_if_much_was_done();
        if let Some((name, interpreter)) = self.hooks.interpret_after
            && self.db[clause.pred].clauses().row(clause.row).clause.term.cells().contains(&name.into())
        {
            // That interpreter knows the names of the clause's variables, but never makes a last call.
            let (goal, instance) = (self.goal_in_registers(clause.pred), self.instance_term(clause));
            return self.call_helper(interpreter, &[goal, instance, Cell::count(level)]);
        }
        let body = self.heap.new_var();
        if self.unify_stored(clause, Some(body)) {
            let body = self.after_woken_goals(body);
            self.call_helper(self.helpers.call_body, &[body, self.db[clause.pred].module.into(), Cell::count(level)]);
        }
    }

    fn inspect(&mut self, clause: ClauseRef, mode: ScanMode) {
        let [_, body, reference, ..] = self.regs.0;
        if !self.unify_stored(clause, Some(body)) {
            return;
        }
        if self.heap.deref(reference) != Cell::NIL {
            let term = self.clause_term(clause);
            if !self.unify(reference, term) {
                return;
            }
        }
        // A clause that has been erased since the call began is still one of its solutions.
        if mode == ScanMode::Retract {
            self.erase(clause);
        }
        self.proceed();
    }
}

/// The scan that `push_scan_choice` has put at the end of some cells.
#[inline(always)]
fn scan_in(saved: &[Cell]) -> (PredId, ScanMode, Cursor) {
    let [pred, generation, rest, rows] = std::array::from_fn(|i| saved[saved.len() - SCAN_CELLS + i].bits() >> 3);
    let mode = [ScanMode::Call, ScanMode::Inspect, ScanMode::Retract, ScanMode::Step][rest as usize & 3];
    let rows = [Row((rest >> 16) as u32), Row(rows as u32)];
    (PredId(pred as u32), mode, Cursor { generation, index: u32::from(rest as u16 >> 2), rows })
}

/// Whether a record and the heap hold the same structure, of atoms and small integers only.
#[inline(always)]
fn is_same_flat_term(record: &[Cell], own: Cell, heap: &[Cell], given: Cell) -> bool {
    (own.tag(), given.tag()) == (Tag::Struct, Tag::Struct)
        && record[own.index()] == heap[given.index()]
        && own.args_in(record).iter().zip(given.args_in(heap)).all(|(&a, &b)| a.is_simple() && a == deref(heap, b))
}
