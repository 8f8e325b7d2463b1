//! Unification, and the trail that lets it be undone.

use rustc_hash::FxHashSet;

use super::Machine;
use crate::compile::GROUP;
use crate::term::{Cell, Functor, Tag, cold_path, plainly_same, resolve};

/// A heap cell, and what it held before it was changed.
#[derive(Clone, Copy)]
pub(super) struct TrailEntry {
    pub index: usize,
    pub old: Cell,
}

pub(super) const NOTHING_WOKEN: usize = usize::MAX;

/// What has come of unifying two terms by their outermost layer.
pub(super) enum Meeting {
    Unified,
    Different,
    /// These two are left to do. They have been dereferenced.
    Left(Cell, Cell),
}

pub(super) struct Trail {
    pub entries: Vec<TrailEntry>,
    /// Changes to cells below this are recorded. It is at least the newest choice point's heap top, and `old_top`.
    pub boundary: usize,
    /// The cells below this have survived a collection. Since changes to them are recorded, the trail also tells the
    /// collector which of them point at younger cells.
    pub old_top: usize,
    /// Backtracking does not free the cells below this, among which are the values of nb_setval/2 and nb_setarg/3.
    pub frozen_top: usize,
    /// No entry before this one binds an attributed variable whose goals have yet to run.
    pub first_woken: usize,
    /// Whether `unify` refuses to make a cyclic term.
    pub occurs_check: bool,
    /// Counts the pairs of arguments, and of blobs' words, that have been compared, so that loops know when to poll.
    pub pairs: usize,
    /// The unifications that the dispatch loop has left of its latest instruction, and their number.
    pub left: ([(Cell, Cell); GROUP], usize),
    /// The runs of argument pairs that a unification has yet to do: two heap indices and a length.
    waiting: Vec<(usize, usize, usize)>,
    /// The pairs that a unification of cyclic or much shared terms has entered.
    seen: FxHashSet<(Cell, Cell)>,
}

impl Default for Trail {
    fn default() -> Trail {
        let (entries, waiting, seen) = Default::default();
        Trail {
            entries,
            boundary: 0,
            old_top: 0,
            frozen_top: 0,
            first_woken: NOTHING_WOKEN,
            occurs_check: false,
            pairs: 0,
            left: Default::default(),
            waiting,
            seen,
        }
    }
}

impl Trail {
    #[inline(always)]
    pub fn heap_top_after_failure(&mut self, saved_top: usize) -> usize {
        if saved_top >= self.old_top {
            return saved_top;
        }
        self.old_top = saved_top.max(self.frozen_top);
        self.old_top
    }

    /// Binds an unbound variable of either kind.
    #[inline(always)]
    pub fn bind(&mut self, heap: &mut [Cell], var: Cell, value: Cell) {
        if var.has_attributes() {
            self.first_woken = self.first_woken.min(self.entries.len());
        }
        if var.has_attributes() || var.index() < self.boundary {
            self.entries.push(TrailEntry { index: var.index(), old: var });
        }
        heap[var.index()] = value;
    }

    /// Binds the unbound variable that is at an index, unless it has attributes or the trail would have to grow.
    #[inline(always)]
    pub fn bind_quickly(&mut self, heap: &mut [Cell], (old, index): (Cell, usize), value: Cell) -> Meeting {
        if old.has_attributes() || index < self.boundary && self.entries.len() == self.entries.capacity() {
            cold_path();
            return Meeting::Left(old, value);
        } else if index < self.boundary {
            self.entries.push(TrailEntry { index, old });
        }
        heap[index] = value;
        Meeting::Unified
    }

    /// Unifies two terms, if that needs no call and no look at their parts.
    #[inline(always)]
    pub fn meet(&mut self, heap: &mut [Cell], a: Cell, b: Cell) -> Meeting {
        match (resolve(heap, a), resolve(heap, b)) {
            ((var, true, at), (value, false, _)) => self.bind_quickly(heap, (var, at), value),
            ((value, false, _), (var, true, at)) => self.bind_quickly(heap, (var, at), value),
            ((a, ..), (b, ..)) if a == b => Meeting::Unified,
            ((a, false, _), (b, ..)) if a.is_simple() || b.is_simple() => Meeting::Different,
            ((a, false, _), (b, ..)) => Meeting::Left(a, b),
            ((a, ..), (b, ..)) => {
                // A plain variable is bound before an attributed one, and otherwise the younger.
                let first = if a.tag() == b.tag() { a.bits() > b.bits() } else { b.has_attributes() };
                let (var, value) = if first { (a, b) } else { (b, a) };
                self.bind_quickly(heap, (var, var.index()), value)
            }
        }
    }

    #[inline(always)]
    pub fn undo(&mut self, heap: &mut [Cell], length: usize) {
        if length < self.entries.len() {
            self.entries[length..].iter().rev().for_each(|entry| heap[entry.index] = entry.old);
            self.entries.truncate(length);
        }
    }

    /// Unifies two terms. On failure some bindings may be left, for backtracking to undo.
    #[inline(never)]
    pub fn unify(&mut self, heap: &mut [Cell], a: Cell, b: Cell) -> bool {
        if self.occurs_check {
            return self.unify_finitely(heap, a, b);
        }
        let meeting = match self.meet(heap, a, b) {
            Meeting::Left(a, b) => self.meet_arguments(heap, a, b),
            decided => decided,
        };
        match meeting {
            Meeting::Left(var, value) if var.is_var() => self.bind(heap, var, value),
            Meeting::Left(a, b) => return self.unify_deeply(heap, a, b),
            Meeting::Different => return false,
            Meeting::Unified => {}
        }
        true
    }

    /// Like `meet`, for what that has left. Most such terms are flat structures, which need none of the care that
    /// `unify_deeply` takes. If these are not, they are left again, whole: each walk may go far before it sees a cycle.
    #[inline(always)]
    pub fn meet_arguments(&mut self, heap: &mut [Cell], left: Cell, right: Cell) -> Meeting {
        let (x, y) = (left.index_if(Tag::Struct), right.index_if(Tag::Struct));
        if x >= heap.len() || y >= heap.len() || self.occurs_check {
            return Meeting::Left(left, right);
        } else if heap[x] != heap[y] {
            return Meeting::Different;
        }
        let arity = Functor::from_header(heap[x]).arity();
        self.pairs = self.pairs.wrapping_add(arity);
        for position in 1..arity + 1 {
            match self.meet(heap, heap[x + position], heap[y + position]) {
                Meeting::Unified => {}
                Meeting::Different => return Meeting::Different,
                Meeting::Left(..) => return Meeting::Left(left, right),
            }
        }
        Meeting::Unified
    }

    /// Unifies two terms that `meet` has left.
    #[inline(never)]
    pub fn unify_deeply(&mut self, heap: &mut [Cell], mut a: Cell, mut b: Cell) -> bool {
        if self.occurs_check {
            return self.unify_finitely(heap, a, b);
        }
        let (mut left, mut right, mut remaining) = (0, 0, 0);
        // As in `Revisits`: a walk of more compound terms than the heap has room for is going round in circles.
        let mut free_steps = heap.len() / 2 + 1;
        self.waiting.clear();
        loop {
            let (x, y) = (a.index(), b.index());
            let args = match (a.tag(), b.tag()) {
                (Tag::List, Tag::List) => (x, y, 2),
                (Tag::Struct, Tag::Struct) if heap[x] == heap[y] => {
                    (x + 1, y + 1, Functor::from_header(heap[x]).arity())
                }
                (Tag::Boxed, Tag::Boxed) if self.same_blob(heap, x, y) => (x, y, 0),
                (Tag::Ref | Tag::AttVar, _) => {
                    self.bind(heap, a, b);
                    (x, y, 0)
                }
                _ => return false,
            };
            if free_steps > 1 || self.is_new_pair(free_steps == 1, a, b) {
                if remaining > 0 {
                    self.waiting.push((left, right, remaining));
                }
                (left, right, remaining) = args;
            }
            free_steps = free_steps.saturating_sub(1);
            self.pairs = self.pairs.wrapping_add(args.2);
            (a, b) = loop {
                while remaining == 0 {
                    let Some(run) = self.waiting.pop() else { return true };
                    (left, right, remaining) = run;
                }
                (left, right, remaining) = (left + 1, right + 1, remaining - 1);
                match self.meet(heap, heap[left - 1], heap[right - 1]) {
                    Meeting::Unified => {}
                    Meeting::Different => return false,
                    Meeting::Left(a, b) => break (a, b),
                }
            };
        }
    }

    #[cold]
    #[inline(never)]
    fn is_new_pair(&mut self, is_first: bool, a: Cell, b: Cell) -> bool {
        if is_first {
            self.seen = FxHashSet::default();
        }
        self.seen.insert((a, b))
    }

    /// Whether two dereferenced terms unify, unless attributed variables have a say. Nothing is bound.
    #[inline(always)]
    pub fn would_unify(&mut self, heap: &mut [Cell], a: Cell, b: Cell) -> Option<bool> {
        if let known @ Some(_) = plainly_same(heap, a, b, false) {
            return known;
        }
        let wakes = |_: &[Cell], entries: &[TrailEntry]| entries.iter().any(|entry| entry.old.tag() == Tag::AttVar);
        match self.trial_unify(heap, (a, b), wakes) {
            Some(true) => None,
            unified => Some(unified.is_some()),
        }
    }

    /// Unifies two terms, shows the variables that this bound to `inspect` if it succeeded, and undoes it all.
    pub fn trial_unify<T>(
        &mut self,
        heap: &mut [Cell],
        (a, b): (Cell, Cell),
        inspect: impl FnOnce(&[Cell], &[TrailEntry]) -> T,
    ) -> Option<T> {
        let (length, boundary, first_woken) = (self.entries.len(), self.boundary, self.first_woken);
        self.boundary = usize::MAX;
        let result = self.unify(heap, a, b).then(|| inspect(heap, &self.entries[length..]));
        self.undo(heap, length);
        (self.boundary, self.first_woken) = (boundary, first_woken);
        result
    }

    fn same_blob(&mut self, heap: &[Cell], a: usize, b: usize) -> bool {
        let words = heap[a].raw_words();
        self.pairs = self.pairs.wrapping_add(words);
        heap[a] == heap[b] && heap[a..=a + words] == heap[b..=b + words]
    }
}

impl Machine {
    /// Unifies two terms. If they do not unify, the built-in must fail, since some bindings may have been made.
    #[inline]
    pub fn unify(&mut self, a: Cell, b: Cell) -> bool {
        match resolve(&self.heap.cells, a) {
            (var, true, _) if !b.is_var() && !self.trail.occurs_check => {
                self.trail.bind(&mut self.heap.cells, var, b);
                true
            }
            (a, ..) => a == b || self.trail.unify(&mut self.heap.cells, a, b),
        }
    }

    /// Unifies two dereferenced terms, or else binds nothing. There is no answer if woken goals would have to decide.
    #[inline]
    pub fn try_unify(&mut self, a: Cell, b: Cell) -> Option<bool> {
        self.trail.would_unify(&mut self.heap.cells, a, b).map(|would| would && self.unify(a, b))
    }

    /// Whether two terms would unify, attributes aside. Nothing is bound.
    pub fn unifiable(&mut self, a: Cell, b: Cell) -> bool {
        self.trail.trial_unify(&mut self.heap.cells, (a, b), |_, _| ()).is_some()
    }

    /// The variables that unifying two terms would bind, each with its value, oldest binding first. Nothing is bound.
    pub fn unifier(&mut self, a: Cell, b: Cell) -> Option<Vec<(Cell, Cell)>> {
        self.trail.trial_unify(&mut self.heap.cells, (a, b), |heap, entries| {
            entries.iter().map(|entry| (entry.old, heap[entry.index])).collect()
        })
    }

    /// Runs `action`, and then undoes every binding that it made. The terms that it built stay.
    pub fn tentatively<T>(&mut self, action: impl FnOnce(&mut Machine) -> T) -> T {
        let (length, boundary, first_woken) = (self.trail.entries.len(), self.trail.boundary, self.trail.first_woken);
        self.trail.boundary = usize::MAX;
        let result = action(self);
        self.trail.undo(&mut self.heap.cells, length);
        (self.trail.boundary, self.trail.first_woken) = (boundary.max(self.trail.old_top), first_woken);
        result
    }
}
