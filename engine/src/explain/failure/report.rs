//! The words of why_not/1: a tree that has a line for each clause, and as many levels as fit on a screen.

use super::{Attempt, Failure, LEVELS, Snapshot};
use crate::arithmetic::Evaluator;
use crate::builtins::format::grouped;
use crate::database::{ClauseRef, ModuleKind, PredId};
use crate::draw::{Node, NodeId, Tree};
use crate::explain::frame::{kind_of, origin};
use crate::explain::names::{Namer, variables_in};
use crate::machine::Machine;
use crate::source::words::{counted, listed};
use crate::syntax::{indicator_text, number_text};
use crate::term::{Atom, Cell, Functor, HasHeap, Result};

/// The most lines that a report has, if it can be shortened to that.
const SCREEN: usize = 22;
/// The most clauses that are listed for the goal that was asked about, and for any other.
const MAX_CLAUSES: [usize; 2] = [14, 4];
/// The most values that are listed for one argument.
const MAX_VALUES: usize = 5;
/// A goal and its bindings share a line if they are no longer than this together.
const SHORT_LINE: usize = 42;
const CONSTRAINED: &str = "a delayed goal, such as dif/2, forbids the binding";

pub fn text(m: &mut Machine, goal: &str, query: &Attempt) -> Result<String> {
    let mut text = String::new();
    for levels in (1..=LEVELS).rev() {
        let mut report = Report { m, tree: Tree::new(line(format!("{goal} is false"), String::new())), levels };
        if let Some((_, failure)) = &query.furthest {
            let mut subject = report.restore(&failure.goal)?;
            let mut parent = Tree::ROOT;
            if !query.is_whole_goal {
                let label = format!("it gets as far as {}", report.obstacle(&mut subject, query, 0)?);
                parent = report.tree.add(parent, line(label, String::new()));
            }
            report.explain(parent, failure, &mut subject, 0)?;
            report.mention_earlier_cut(parent, query);
        }
        text = report.tree.to_text(crate::builtins::streams::width(report.m));
        if text.lines().count() <= SCREEN {
            break;
        }
    }
    Ok(text)
}

fn line(label: String, note: String) -> Node {
    Node { label, note, ..Node::default() }
}

/// A failed goal, back on the heap.
struct Subject {
    goal: Cell,
    /// If it is a negation, the solution that its goal has.
    proved: Cell,
    text: String,
    pred: Option<PredId>,
    generation: u64,
    table: Option<String>,
    names: Namer,
    variables: Vec<(String, Cell)>,
    causes: Vec<(String, String)>,
}

/// Where a head differs from a goal.
struct Mismatch {
    /// Counting from one.
    argument: usize,
    given: String,
    wanted: String,
    /// How many arguments would match, each taken alone.
    alike: usize,
    /// Whether one side is a number and the other an expression.
    is_unevaluated: bool,
    /// The head, if the clause has no line in a file at which to read it.
    fact: Option<String>,
}

impl Mismatch {
    fn text(&self, wanted: &str) -> String {
        let hint = if self.is_unevaluated { " (only is/2 evaluates)" } else { "" };
        format!("argument {} is {}, not {wanted}{hint}", self.argument, self.given)
    }
}

/// What became of a clause.
enum Fate<'a> {
    Entered(&'a Attempt),
    Mismatched(Mismatch),
    /// A cut in the clause with this number kept it from being tried, and whether its head would have matched.
    Skipped(usize, bool),
    /// It matches, as far as can be told afterwards.
    Unclear,
}

struct Report<'a> {
    m: &'a mut Machine,
    tree: Tree,
    levels: usize,
}

impl Report<'_> {
    fn restore(&mut self, snapshot: &Snapshot) -> Result<Subject> {
        let (heap, mut names) = (&mut self.m.heap, Namer::default());
        let start = heap.paste(snapshot.terms.cells());
        let [goal, own, values, proved] = std::array::from_fn(|root| heap.cells[start + root]);
        let own = variables_in(heap, own).into_iter().map(|(name, variable)| (heap.atoms.intern(&name), variable));
        names.offer(own.collect::<Vec<_>>());
        names.brief = true;
        let (variables, text) = (variables_in(heap, values), names.goal_text(self.m, goal, 1200)?);
        let causes = snapshot.causes.clone();
        let (pred, generation, table) = (snapshot.pred, snapshot.generation, snapshot.table.clone());
        Ok(Subject { goal, proved, text, pred, generation, causes, table, names, variables })
    }

    /// The goal at which an attempt failed. At the top level the values of the clause's variables follow it.
    fn obstacle(&mut self, subject: &mut Subject, attempt: &Attempt, level: usize) -> Result<String> {
        subject.variables.retain(|(_, value)| level == 0 && !value.is_var());
        let (bindings, mut text) =
            (subject.names.bindings(self.m, &subject.variables)?.join(", "), subject.text.clone());
        if attempt.repeats > 0 {
            text += &format!(" (first of {} tries)", grouped(attempt.repeats as u64 + 1));
        }
        Ok(match text.len() + bindings.len() {
            _ if bindings.is_empty() => text,
            ..=SHORT_LINE => format!("{text}, with {bindings}"),
            _ => format!("{text}\nwith {bindings}"),
        })
    }

    /// Adds the reasons for a failure, at a level below the goal that was asked about.
    fn explain(&mut self, parent: NodeId, failure: &Failure, subject: &mut Subject, level: usize) -> Result<()> {
        if subject.table.is_some() {
            return self.explain_goal(parent, &[], subject, level);
        }
        let is_cut_short = failure.height > 0 && (level >= self.levels || failure.attempts.is_empty());
        let (cause, calls) = match failure.causes().next() {
            _ if is_cut_short => (None, failure.height),
            Some(last) if failure.folded > 0 => (Some(last), failure.folded),
            _ => return self.explain_goal(parent, &failure.attempts, subject, level),
        };
        let snapshot = cause.map_or(&failure.deepest, |cause| &cause.goal);
        let mut subject = self.restore(snapshot)?;
        let label = format!("{} down, that comes to {}", counted(calls, "call"), subject.text);
        let node = self.tree.add(parent, line(label, self.within(snapshot)));
        match cause {
            Some(cause) => self.explain(node, cause, &mut subject, level + 1),
            None => self.explain_goal(node, &[], &mut subject, level + 1),
        }
    }

    fn mention_earlier_cut(&mut self, parent: NodeId, attempt: &Attempt) {
        if let Some(clause) = attempt.earlier_cut {
            let name = indicator_text(&self.m.heap, self.m.db[clause.pred].functor);
            let label = format!("a cut in {name}, called earlier, kept that from trying other solutions");
            self.tree.add(parent, line(label, origin(self.m, self.m.db.clause(clause))));
        }
    }

    fn within(&self, snapshot: &Snapshot) -> String {
        snapshot.clause.map(|clause| format!("in {}", origin(self.m, self.m.db.clause(clause)))).unwrap_or_default()
    }

    fn explain_goal(
        &mut self,
        parent: NodeId,
        attempts: &[Attempt],
        subject: &mut Subject,
        level: usize,
    ) -> Result<()> {
        if let Some(reason) = subject.table.take() {
            self.tree.add(parent, line(reason, String::new()));
            return Ok(());
        }
        if let Some(pred) = subject.pred.filter(|_| kind_of(self.m, subject.pred) == ModuleKind::User) {
            self.explain_clauses(parent, pred, attempts, subject, level)?;
            self.add_causes(parent, subject);
            return Ok(());
        }
        if !subject.causes.is_empty() {
            self.add_causes(parent, subject);
            return Ok(());
        }
        let name = self.m.heap.functor(subject.goal).map_or("", |functor| self.m.heap.name(functor.name()));
        let is_collector = matches!(name, "findall" | "aggregate_all" | "not" | "tnot");
        if let Some((_, cause)) = attempts.first().and_then(|it| it.furthest.as_ref()).filter(|_| !is_collector) {
            let mut inner = self.restore(&cause.goal)?;
            let node = self.tree.add(parent, line(format!("it fails at {}", inner.text), String::new()));
            return self.explain(node, cause, &mut inner, level + 1);
        }
        if let Some(reason) = self.built_in_reason(subject)? {
            self.tree.add(parent, line(reason, String::new()));
        }
        Ok(())
    }

    fn add_causes(&mut self, parent: NodeId, subject: &mut Subject) {
        for (label, place) in subject.causes.drain(..) {
            self.tree.add(parent, line(label, place));
        }
    }

    /// What a built-in's failure does not say for itself.
    fn built_in_reason(&mut self, subject: &mut Subject) -> Result<Option<String>> {
        let m = &mut *self.m;
        let Some(functor) = m.heap.functor(subject.goal) else { return Ok(None) };
        let args: Vec<Cell> = m.heap.args(subject.goal).iter().map(|&arg| m.heap.deref(arg)).collect();
        let name = m.heap.name(functor.name()).to_owned();
        let mut value = |term: Cell| m.evaluate(term).ok().map(|number| number_text(&number));
        Ok(match (name.as_str(), &args[..]) {
            ("\\+", _) => Some(format!("{} is true", subject.names.goal_text(m, subject.proved, 999)?)),
            ("not" | "tnot", &[goal]) => Some(format!("{} is true", subject.names.goal_text(m, goal, 999)?)),
            ("is", &[left, right]) if left.is_compound() => {
                value(right).map(|_| "is/2 does not evaluate its left side, as =:= does".to_owned())
            }
            ("is", &[_, right]) if right.is_compound() => {
                value(right).map(|value| format!("the right side is {value}"))
            }
            ("<" | ">" | "=<" | ">=" | "=:=" | "=\\=", &[left, right]) if left.is_compound() || right.is_compound() => {
                value(left).zip(value(right)).map(|(left, right)| format!("that is {left} {name} {right}"))
            }
            ("=" | "==", &[left, right]) if is_unevaluated(m, left, right) => {
                Some(format!("{name} does not evaluate, as is/2 and =:= do"))
            }
            ("=", &[left, right]) if m.unifiable(left, right) => {
                Some(CONSTRAINED.to_owned()).filter(|_| !subject.text.contains("..."))
            }
            ("==", &[left, right]) if m.unifiable(left, right) => Some("== binds no variables, as = would".to_owned()),
            ("\\=", &[left, right]) if !m.heap.is_ground(subject.goal) && m.unifiable(left, right) => {
                Some("they could still be made equal: test later, or use dif/2".to_owned())
            }
            _ if subject.pred.is_none() => Some(format!("{} is not defined", indicator_text(&m.heap, functor))),
            _ => None,
        })
    }

    fn explain_clauses(
        &mut self,
        parent: NodeId,
        pred: PredId,
        attempts: &[Attempt],
        subject: &mut Subject,
        level: usize,
    ) -> Result<()> {
        let name = indicator_text(&self.m.heap, self.m.db[pred].functor);
        let mut fates = self.fates(pred, attempts, subject)?;
        let mismatches: Vec<&Mismatch> = fates
            .iter()
            .filter_map(|(.., fate)| if let Fate::Mismatched(it) = fate { Some(it) } else { None })
            .collect();
        if fates.is_empty() {
            self.tree.add(parent, line(format!("{name} has no clauses"), String::new()));
            return Ok(());
        }
        let most = MAX_CLAUSES[usize::from(level > 0)];
        let is_one_reason =
            mismatches.iter().all(|it| it.argument == mismatches[0].argument && it.alike <= mismatches[0].alike);
        if mismatches.len() == fates.len() && is_one_reason && (level > 0 || fates.len() > most) {
            let label = format!("no clause of {name} matches: {}", mismatches[0].text(&alternatives(&mismatches)));
            self.tree.add(parent, line(label, origin(self.m, self.m.db.clause(fates[0].1))));
            return Ok(());
        }

        // The clauses that came nearest to succeeding are the ones to show.
        let nearness = |fate: &Fate| if let Fate::Mismatched(mismatch) = fate { mismatch.alike } else { usize::MAX };
        fates.sort_by_key(|(.., fate)| std::cmp::Reverse(nearness(fate)));
        let left_out = fates.split_off(if fates.len() > most { most - 1 } else { fates.len() });
        fates.sort_by_key(|&(number, ..)| number);
        for (number, clause, fate) in fates {
            self.explain_clause(parent, number, clause, &fate, level)?;
        }
        if !left_out.is_empty() {
            let all_mismatch = left_out.iter().all(|(.., fate)| matches!(fate, Fate::Mismatched(_)));
            let verb = if all_mismatch { "do not match" } else { "fail too" };
            self.tree.add(parent, line(format!("{} {verb}", counted(left_out.len(), "other clause")), String::new()));
        }
        Ok(())
    }

    fn explain_clause(
        &mut self,
        parent: NodeId,
        number: usize,
        clause: ClauseRef,
        fate: &Fate,
        level: usize,
    ) -> Result<()> {
        let note = origin(self.m, self.m.db.clause(clause));
        let words = match fate {
            Fate::Entered(attempt @ Attempt { furthest: Some((_, cause)), .. }) => {
                let mut subject = self.restore(&cause.goal)?;
                let label = format!("clause {number} gets as far as {}", self.obstacle(&mut subject, attempt, level)?);
                let node = self.tree.add(parent, line(label, note));
                self.explain(node, cause, &mut subject, level + 1)?;
                self.mention_earlier_cut(node, attempt);
                if attempt.lost_solutions {
                    let label = "the cut kept the goals before it from trying other solutions".to_owned();
                    self.tree.add(node, line(label, String::new()));
                }
                return Ok(());
            }
            Fate::Entered(_) => format!("matches, but {CONSTRAINED}"),
            Fate::Mismatched(mismatch) => {
                let fact = mismatch.fact.as_ref().map(|fact| format!("({fact}) ")).unwrap_or_default();
                format!("{fact}does not match: {}", mismatch.text(&mismatch.wanted))
            }
            Fate::Skipped(cutter, true) => {
                format!("would match, but the cut in clause {cutter} keeps it from being tried")
            }
            Fate::Skipped(cutter, false) => {
                format!("is not tried after the cut in clause {cutter}, and would not match")
            }
            Fate::Unclear => "does not match".to_owned(),
        };
        self.tree.add(parent, line(format!("clause {number} {words}"), note));
        Ok(())
    }

    /// Each of a predicate's clauses, with its number and what became of it.
    fn fates<'a>(
        &mut self,
        pred: PredId,
        attempts: &'a [Attempt],
        subject: &mut Subject,
    ) -> Result<Vec<(usize, ClauseRef, Fate<'a>)>> {
        let clauses = self.m.db.clauses(pred).map(|(clause, _)| clause);
        let clauses: Vec<ClauseRef> = clauses.filter(|clause| clause.birth <= subject.generation).collect();
        let by_clause: rustc_hash::FxHashMap<_, _> = attempts.iter().map(|attempt| (attempt.clause, attempt)).collect();
        let (mut fates, mut cutter) = (Vec::new(), None);
        for (number, clause) in (1_usize..).zip(clauses) {
            let fate = match (by_clause.get(&Some(clause)), cutter) {
                (Some(attempt), _) => {
                    cutter = attempt.cut.then_some(number);
                    Fate::Entered(attempt)
                }
                (None, Some(cutter)) => {
                    Fate::Skipped(cutter, self.m.with_scratch(|m| Self::mismatch(m, clause, subject))?.is_none())
                }
                (None, None) => {
                    self.m.with_scratch(|m| Self::mismatch(m, clause, subject))?.map_or(Fate::Unclear, Fate::Mismatched)
                }
            };
            fates.push((number, clause, fate));
            if number.is_multiple_of(1024) {
                self.m.heap.afford(number * 2 * size_of::<Mismatch>())?;
                self.m.poll()?;
            }
        }
        Ok(fates)
    }

    /// The first argument of a clause's head that does not unify with the goal's, once those before it have.
    fn mismatch(m: &mut Machine, clause: ClauseRef, subject: &mut Subject) -> Result<Option<Mismatch>> {
        let Some(stored) = m.db.clause(clause) else { return Ok(None) };
        let instance = stored.instantiate(&mut m.heap);
        let own_names: Vec<(Atom, Cell)> =
            stored.variables(instance).map(|(name, it)| (name, m.heap.deref(it))).collect();
        let args = m.heap.args(subject.goal).iter().zip(m.heap.args(instance.head));
        let pairs: Vec<(Cell, Cell)> = args.map(|(&given, &wanted)| (given, wanted)).collect();
        let head = stored.source.is_none().then_some(instance.head);
        let alike = pairs.iter().filter(|&&(given, wanted)| m.unifiable(given, wanted)).count();
        m.tentatively(|m| {
            for (argument, &(given, wanted)) in (1..).zip(&pairs) {
                if !m.unifiable(given, wanted) {
                    let mut names = subject.names.clone();
                    names.offer(own_names);
                    let is_unevaluated = is_unevaluated(m, given, wanted);
                    let (given, wanted) = (names.text(m, given, 999)?, names.text(m, wanted, 999)?);
                    let fact = head.map(|head| names.text(m, head, 999)).transpose()?;
                    return Ok(Some(Mismatch { argument, given, wanted, alike, is_unevaluated, fact }));
                }
                m.unify(given, wanted);
            }
            Ok(None)
        })
    }
}

fn is_unevaluated(m: &Machine, a: Cell, b: Cell) -> bool {
    let is_expression = |term: Cell| {
        m.heap.functor(term).is_some_and(|it| it != Functor::CONS && it.arity() > 0 && Evaluator::knows(&m.heap, it))
    };
    [(a, b), (b, a)].into_iter().any(|(number, other)| m.heap.number(number).is_some() && is_expression(other))
}

/// The different values that some heads want: `ann, bob or tom`.
fn alternatives(mismatches: &[&Mismatch]) -> String {
    let mut values: Vec<&str> = Vec::new();
    for mismatch in mismatches {
        if !values.contains(&mismatch.wanted.as_str()) {
            if values.len() == MAX_VALUES {
                return values.join(", ") + ", ...";
            }
            values.push(&mismatch.wanted);
        }
    }
    listed(values.into_iter().map(String::from), "or")
}
