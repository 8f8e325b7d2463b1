//! What the loader says about a file's clauses. One mistake gets one message, so a later symptom of it is kept quiet.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::mistakes::{self, Excused, Switches};
use super::refusal::{explain_refusal, refused_predicate};
use super::source_clause::SourceClause;
use super::unknown::unsupported;
use super::{Omissions, explain_directive, singletons};
use crate::builtins::predicates::declared_items;
use crate::compile::is_control;
use crate::database::PredId;
use crate::machine::Machine;
use crate::source::library::{self, Library};
use crate::source::words::{self, indicator, listed, plain_indicator};
use crate::source::{Diagnostic, Severity, SourceSpan, Text, decoding, directive_in, files, report};
use crate::syntax::{self, ReadTerm, Span, SyntaxError, Variable};
use crate::term::{Atom, Cell, Functor};

/// How many errors, and how many warnings, are shown for one file.
pub const MAX_MESSAGES: usize = 100;

/// The words that head the sections of a Turbo Prolog program.
const SECTIONS: [&str; 6] = ["domains", "predicates", "clauses", "database", "constants", "goal"];

/// The libraries which bring operators that a program may lack, and signs of those in a clause.
const OPERATORS: [(&str, &[&str]); 4] = [
    ("library(clpfd)", &["#", " in ", " ins ", ".."]),
    ("library(clpb)", &["#", "~"]),
    ("library(chr)", &["chr_", "<=>", "==>"]),
    ("library(pce)", &["@", "?", ":->", ":<-"]),
];

/// The warnings that style_check/1 switches.
#[derive(Clone, Copy)]
pub struct Style {
    pub singleton: bool,
    pub discontiguous: bool,
    pub mistakes: Switches,
}

impl Default for Style {
    fn default() -> Style {
        Style { singleton: true, discontiguous: true, mistakes: mistakes::ALL }
    }
}

#[derive(Clone)]
struct Rule {
    span: Span,
    head: Option<Functor>,
}

/// What has been seen and said of one file while it loads.
#[derive(Default)]
pub struct Lint {
    name: Arc<str>,
    pub style: Style,
    /// How many errors and how many lesser messages there have been.
    counts: [usize; 2],
    pub has_terms: bool,
    /// Whether the file is in another language, so that nothing more is worth saying.
    is_foreign: bool,
    pub latest_clause: Span,
    /// The rule that the latest term is, or is a stray part of.
    latest_rule: Option<Rule>,
    /// The rule before the latest term, unless that is a rule itself.
    rule_before: Option<Rule>,
    /// The singleton variables of the latest clause, and the warning, which waits in case the next term explains them.
    singletons: Option<(Vec<String>, Diagnostic)>,
    /// Whether this term is the rest of a rule, and has been reported as that.
    is_stray: bool,
    /// The predicates that have been reported as apart or as protected.
    reported: FxHashSet<Functor>,
    /// The predicates that were taken over, each with its first new clause and its first old one.
    taken: Vec<(PredId, SourceSpan, Option<SourceSpan>)>,
}

impl Lint {
    pub fn new(text: &Text, style: Style) -> Lint {
        Lint { name: text.name.clone(), style, ..Lint::default() }
    }

    /// Reports a diagnostic, unless the file has had too many or is not Prolog at all. It is made only if it is wanted.
    pub fn say(&mut self, m: &mut Machine, severity: Severity, make: impl FnOnce(&mut Machine) -> Diagnostic) {
        let kind = usize::from(severity != Severity::Error);
        if self.is_foreign {
            return;
        }
        self.counts[kind] += 1;
        if self.counts[kind] <= MAX_MESSAGES {
            let diagnostic = Diagnostic { severity, ..make(m) };
            report::offer(m, diagnostic);
        } else if self.counts[kind] == MAX_MESSAGES + 1 {
            let (name, kinds) = (&self.name, ["errors", "warnings"][kind]);
            let message = format!("{name} has more than {MAX_MESSAGES} {kinds}, and the rest are not shown");
            report::offer(m, Diagnostic::new(severity, message));
        }
    }

    /// Whether another message of a severity could still be shown.
    fn has_room(&self, severity: Severity) -> bool {
        self.counts[usize::from(severity != Severity::Error)] <= MAX_MESSAGES
    }

    pub fn report(&mut self, m: &mut Machine, diagnostic: Diagnostic) {
        self.say(m, diagnostic.severity, |_| diagnostic);
    }
}

/// Reports a clause that could not be read.
pub fn unreadable(m: &mut Machine, lint: &mut Lint, place: &SourceSpan, error: &SyntaxError) {
    flush(m, lint);
    (lint.has_terms, lint.latest_rule) = (true, None);
    let text = place.text.clone();
    let clause = &text.content[error.clause.clone()];
    // A line that is not indented may start another clause, which a missing full stop has joined to the first.
    let names = clause.lines().filter_map(|line| line.split(|it| !syntax::chars::is_alphanumeric(it)).next());
    names.for_each(|name| note_skipped(m, lint, place, name));
    let omissions = m.state::<Omissions>();
    let lacks = |library| omissions.unsupported.get(library) == Some(&true);
    if OPERATORS.iter().any(|&(library, signs)| lacks(library) && signs.iter().any(|sign| clause.contains(sign))) {
        return;
    }
    let is_blamed = |library: &&str| error.help.as_ref().is_some_and(|help| help.contains(library));
    omissions.unsupported.extend(OPERATORS.iter().map(|it| it.0).filter(is_blamed).map(|it| (it.into(), true)));
    if let Some(word) = turbo_section(clause) {
        let error = Diagnostic::error("standard Prolog has no sections")
            .at(&text, error.clause.start + word.start..error.clause.start + word.end, "this opens one in Turbo Prolog")
            .note("a file is read as Turbo Prolog if it starts with a section, and has its rules under `clauses`")
            .help("if this is only a heading, put `%` before it");
        lint.report(m, error);
        lint.is_foreign = true;
        m.state::<Omissions>().unsupported.insert("Turbo Prolog".into(), true);
    }
    if let Some(error) = decoding::not_plain_text(&text, clause) {
        lint.report(m, error);
        lint.is_foreign = true;
    }
    lint.say(m, Severity::Error, |_| Diagnostic::syntax(&text.name, &text.content, error));
}

/// Remembers that the latest term, which is skipped, may have been meant to define a name.
fn note_skipped(m: &mut Machine, lint: &Lint, place: &SourceSpan, name: &str) {
    if lint.has_room(Severity::Error) {
        m.state::<Omissions>().skipped.entry(name.into()).or_insert_with(|| place.clone());
    }
}

/// Where the name of a section stands on a line of its own, or first before another word.
fn turbo_section(clause: &str) -> Option<Span> {
    let mut offset = 0;
    clause.split_inclusive('\n').find_map(|line| {
        let start = offset + line.len() - line.trim_start().len();
        let is_first = std::mem::replace(&mut offset, start + line.trim_start().len()) == 0;
        let mut words = line.split('%').next()?.split_whitespace();
        let word = words.next().filter(|word| SECTIONS.iter().any(|section| word.eq_ignore_ascii_case(section)))?;
        let is_commented = clause[..start].rfind("/*") > clause[..start].rfind("*/");
        let is_heading = words.next().is_none_or(|next| is_first && next.starts_with(char::is_alphabetic));
        (is_heading && !is_commented).then_some(start..start + word.len())
    })
}

/// Looks over a term that has just been read.
#[inline]
pub fn inspect(m: &mut Machine, lint: &mut Lint, place: &SourceSpan, read: &ReadTerm) {
    let rule = head_of_rule(m, read.term).map(|head| Rule { span: read.start..read.end, head: m.heap.functor(head) });
    let is_rule = rule.is_some();
    lint.rule_before = std::mem::replace(&mut lint.latest_rule, rule).filter(|_| !is_rule);
    lint.has_terms = true;
    if lint.style.mistakes != mistakes::ALL {
        m.state::<Excused>().0.insert((place.file, read.start), lint.style.mistakes);
    }
    let was_stray = std::mem::take(&mut lint.is_stray);
    if let Some(error) = stray_full_stop(lint, place).filter(|_| directive_in(m, read.term).is_none()) {
        let mut waiting = lint.singletons.iter().flat_map(|(names, _)| names);
        let shares_variable = waiting.any(|name| read.variables.iter().any(|it| it.name == name));
        let goal = m.heap.functor(read.term).filter(|&it| !is_control(it) && !is_built_in(m, read.term));
        let is_sure = shares_variable || goal.is_none();
        if is_sure || is_laid_out_as_goal(lint, place, goal) {
            take_as_stray(lint, place.span.end, goal);
            if !was_stray {
                lint.say(m, if is_sure { Severity::Error } else { Severity::Warning }, |_| {
                    Diagnostic::syntax(&place.text.name, &place.text.content, &error)
                });
            }
            return;
        }
    }
    flush(m, lint);
    if is_rule && let Some(warning) = stray_comma(m, &place.text, read) {
        return lint.report(m, warning);
    }
    let is_single = |variable: &&Variable| variable.occurrences == 1 && !variable.name.starts_with('_');
    let singles: Vec<&Variable> = read.variables.iter().filter(is_single).collect();
    if !singles.is_empty()
        && lint.style.singleton
        && lint.has_room(Severity::Warning)
        && directive_in(m, read.term).is_none()
    {
        let warning = singletons::warning(m, &place.text, read, &singles, is_rule);
        lint.singletons = Some((singles.iter().map(|it| it.name.into()).collect(), warning));
    }
}

fn stray_full_stop(lint: &Lint, SourceSpan { text, span, .. }: &SourceSpan) -> Option<SyntaxError> {
    syntax::stray_full_stop(&text.content, lint.rule_before.clone()?.span, span.clone())
}

/// Counts the latest term as more of the rule before it, so that what follows from that is not reported.
fn take_as_stray(lint: &mut Lint, end: usize, goal: Option<Functor>) {
    lint.latest_rule = lint.rule_before.clone().map(|rule| Rule { span: rule.span.start..end, ..rule });
    lint.reported.extend(lint.latest_rule.iter().flat_map(|rule| rule.head).chain(goal));
    (lint.singletons, lint.is_stray) = (None, true);
}

/// Whether a sound fact is laid out as one more goal of the rule before it.
fn is_laid_out_as_goal(lint: &Lint, SourceSpan { text, span, .. }: &SourceSpan, fact: Option<Functor>) -> bool {
    let Some(rule) = &lint.rule_before else { return false };
    let (Some(margin), Some(indent)) = (indent_at(text, rule.span.start), indent_at(text, span.start)) else {
        return false;
    };
    let mut body = text.content[rule.span.clone()].lines().skip(1).peekable();
    let is_aligned = match body.peek() {
        Some(_) => body.any(|line| line.strip_suffix(line.trim_start()) == Some(indent)),
        None => fact != rule.head && indent.strip_prefix(margin).is_some_and(|more| more != " "),
    };
    is_aligned && text.content[rule.span.end..span.start].matches('\n').count() == 1
}

/// The white space before an offset, if nothing else is before it on its line.
fn indent_at(text: &Text, offset: usize) -> Option<&str> {
    let before = text.content[..offset].trim_end_matches([' ', '\t']);
    (before.is_empty() || before.ends_with('\n')).then(|| &text.content[before.len()..offset])
}

/// Warns of a rule whose last goal is laid out as the next clause.
fn stray_comma(m: &mut Machine, text: &Text, read: &ReadTerm) -> Option<Diagnostic> {
    let (earlier, last) = text.content[read.start..read.end].rsplit_once('\n')?;
    let margin = indent_at(text, read.start)?;
    let is_code = |first: char| !first.is_whitespace() && first != '%';
    let is_flush = |line: &str| line.strip_prefix(margin).is_some_and(|rest| rest.starts_with(is_code));
    if !is_flush(last) || earlier.lines().skip(1).any(is_flush) {
        return None;
    }
    let (mut clause, mut end) = (SourceClause::read(m, text, read.start)?, None);
    while m.heap.functor(clause.goal.0) == Some(Functor::AND) {
        (end, clause.goal) = (Some(clause.argument(m, 0)?.1.end), clause.argument(m, 1)?);
    }
    let (end, (goal, span)) = (end?, clause.goal);
    let mut older = clause.names.iter().zip(&read.variables).filter(|(_, variable)| variable.offset < span.start);
    // Some people indent nothing, so after a single line the goal must also look unrelated to it.
    let is_related = goal.as_atom().is_some() || older.any(|(name, _)| m.heap.any_subterm(goal, |it| it == name.cell));
    if span.start != read.end - last.len() + margin.len()
        || is_built_in(m, goal)
        || is_related && !earlier.contains('\n')
    {
        return None;
    }
    let comma = end + text.content.get(end..span.start)?.find(',')?;
    let warning = Diagnostic::warning("this comma may be meant as a full stop")
        .at(text, comma..comma + 1, "the rule goes on")
        .at(text, span, "so this is its last goal, and not a new clause");
    Some(warning.help("end the rule with `.`; or, if the goal belongs to it, indent the goal"))
}

fn head_of_rule(m: &Machine, term: Cell) -> Option<Cell> {
    let (functor, args) = (m.heap.functor(term)?, m.heap.args(term));
    (args.len() == 2 && matches!(m.heap.name(functor.name()), ":-" | "-->" | "=>")).then(|| m.heap.deref(args[0]))
}

fn is_built_in(m: &Machine, goal: Cell) -> bool {
    m.heap.functor(goal).is_some_and(|it| library::is_built_in(m, m.heap.name(it.name()), it.arity()))
}

/// Gives the warning that has been waiting to see whether the next clause explains it.
pub fn flush(m: &mut Machine, lint: &mut Lint) {
    if let Some((_, warning)) = lint.singletons.take() {
        lint.report(m, warning);
    }
}

/// Warns that a predicate's clauses start again after those of another.
/// `runs` has the end of each predicate's latest run of clauses, and `latest` is the predicate of the clause before.
pub fn apart(
    m: &mut Machine,
    lint: &mut Lint,
    place: &SourceSpan,
    pred: PredId,
    runs: &FxHashMap<PredId, SourceSpan>,
    latest: Option<PredId>,
) {
    let functor = m.db[pred].functor;
    let is_allowed = m.db[pred].discontiguous || !lint.style.discontiguous || lint.is_stray;
    if is_allowed || m.state::<Library>().generated.contains(&functor) || !lint.reported.insert(functor) {
        return;
    }
    lint.say(m, Severity::Warning, |m| {
        let name = indicator(m, functor);
        let warning = Diagnostic::warning(format!("the clauses of {name} are not together"))
            .on(place, "it goes on here")
            .on(&runs[&pred], "its earlier clauses end here")
            .note("every clause is kept");
        // One odd clause among the others is more likely a typo than a choice of layout.
        let between = latest.filter(|&between| m.db[between].clauses().count() == 1);
        let odd = between.filter(|&between| {
            let (own, other) = (m.heap.name(functor.name()), m.heap.name(m.db[between].functor.name()));
            own == other || words::stem(own) != words::stem(other) && words::nearest(own, [other]).is_some()
        });
        match odd {
            Some(odd) => warning
                .on(&runs[&odd], format!("this is a clause of {}", indicator(m, m.db[odd].functor)))
                .help(format!("if the clause between them is meant to be one of {name}, check its name and arguments")),
            None => {
                warning.help(format!("move them together, or add `:- discontiguous {}.`", plain_indicator(m, functor)))
            }
        }
    });
}

/// Notes that a predicate's clauses are about to be replaced by this file's.
pub fn taken_over(m: &mut Machine, lint: &mut Lint, place: &SourceSpan, pred: PredId) {
    lint.taken.push((pred, place.clone(), SourceSpan::of_first(m, pred)));
}

/// Reports a term that could not be loaded because of an error.
pub fn refused(m: &mut Machine, lint: &mut Lint, place: &SourceSpan, term: Cell, ball: Cell) {
    if lint.is_stray {
        return;
    }
    lint.singletons = None;
    if directive_in(m, term).is_some() {
        return lint.say(m, Severity::Error, |m| explain_directive(m, ball, place));
    }
    for (_, head) in declared_items(m, Atom::USER, head_of_rule(m, term).unwrap_or(term)).unwrap_or_default() {
        if let Some(functor) = m.heap.functor(head) {
            note_skipped(m, lint, place, &m.heap.atoms.shared_text(functor.name()));
        }
    }
    let protected = refused_predicate(m, ball).filter(|functor| !is_control(*functor));
    if protected.is_none_or(|functor| lint.reported.insert(functor)) {
        lint.say(m, Severity::Error, |m| explain_refusal(m, term, ball, place));
    }
}

/// Whether a directive's error is about something unsupported that has been reported during this load.
pub fn is_said_already(m: &mut Machine, ball: Cell) -> bool {
    unsupported(m, ball).is_some_and(|what| m.state::<Omissions>().unsupported.insert(what, true) == Some(true))
}

pub fn end_text(m: &mut Machine, lint: &mut Lint) {
    flush(m, lint);
    lint.latest_rule = None;
}

/// Says what can only be said of a whole file.
pub fn finish(m: &mut Machine, lint: &mut Lint, place: &SourceSpan, is_typed: bool) {
    let text = place.text.clone();
    if !lint.has_terms && !is_typed {
        let warning = Diagnostic::warning(format!("{} defines nothing", text.name));
        let start = text.content.len() - text.content.trim_start().len();
        let warning = match text.content[start..].lines().next() {
            None => warning.note("the file is empty").help("check that it has been saved"),
            Some(line) => warning
                .at(&text, start..start + line.trim_end().len(), "")
                .note("the file holds only comments")
                .help("a comment runs from `%` to the end of its line, or from `/*` to `*/`"),
        };
        lint.report(m, warning);
    }
    let mut taken = std::mem::take(&mut lint.taken);
    while let Some((_, new, old)) = taken.first().cloned() {
        let file = old.as_ref().map(|old| old.file);
        let group: Vec<_> = taken.extract_if(.., |(_, _, old)| old.as_ref().map(|old| old.file) == file).collect();
        let names = listed(group.iter().map(|&(pred, ..)| indicator(m, m.db[pred].functor)), "and");
        let source = old.as_ref().map_or("that were asserted".into(), |old| format!("from {}", old.text.name));
        if files::is_bundled(m, place.file) || file.is_some_and(|file| files::is_bundled(m, file)) {
            let message = format!("{} replaces the clauses of {names} {source}", text.name);
            lint.report(m, Diagnostic::new(Severity::Note, message));
            continue;
        }
        let first = plain_indicator(m, m.db[group[0].0].functor);
        let warning = Diagnostic::warning(format!("this file replaces the clauses of {names} {source}"))
            .on(&new, "the new definition")
            .note("a predicate belongs to one file, so the earlier clauses are gone")
            .help(format!("to keep both, rename one, or put `:- multifile {first}.` before the first clause"));
        lint.report(m, old.iter().fold(warning, |warning, old| warning.on(old, "the earlier one")));
    }
}
