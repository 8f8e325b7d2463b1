//! What help/0, help/1 and apropos/1 print.

use std::fmt::Write;

use super::toolkit::{self, Kit};
use super::{Doc, Home, docs_with, documented};
use crate::arithmetic::Evaluator;
use crate::builtins::predicates::indicated;
use crate::builtins::streams::{self, print_wrapped};
use crate::machine::Machine;
use crate::source::{files, library, words};
use crate::term::{Atom, Cell, Functor, Result};

const INTRODUCTION: &str = "\
End every query with a full stop.
  [family].         load family.pro or family.pl, or a bundled program
  make.             load again the files that have changed
  check.            look for classic mistakes in them
  listing(move).    show a predicate's clauses
  trace, Goal.      step through a goal
  spy(move).        start stepping when a predicate is called
  why(Goal).        show its proof
  why_not(Goal).    explain why it fails
  sld_tree(Goal).   show its search tree
  time(Goal).       count its inferences
  profile(Goal).    show where they go
  help(findall).    describe a predicate
  apropos(sort).    find predicates by a word
  halt.             leave
";

/// Words that a beginner may ask about, and the predicates that they lead to.
const WORDS: &[(&str, &str)] = &[
    ("cut cuts", "!"),
    ("negation negate naf", "\\+"),
    ("list", "member append length"),
    ("all solutions collect", "findall bagof setof"),
    ("size count", "length aggregate_all"),
    ("contains", "member"),
    ("concat concatenate join", "append atom_concat"),
    ("map", "maplist"),
    ("filter", "include exclude"),
    ("fold reduce", "foldl"),
    ("fact facts database", "assertz retract dynamic"),
    ("newline", "nl"),
    ("import", "use_module"),
    ("proof explain", "why why_not"),
    ("if then else if_then_else conditional", "->"),
    ("or disjunction semicolon", ";"),
    ("and conjunction comma", ","),
    ("unify unification", "="),
    ("equal equals equality", "= == =:="),
    ("different not_equal inequality", "\\= \\== =\\= dif"),
    ("less greater comparison", "< =< > >="),
    ("arithmetic assign assignment calculate", "is"),
    ("univ", "=.."),
    ("quit exit bye", "halt"),
    ("load reload", "consult make"),
    ("output println printf", "writeln format"),
    ("input", "read"),
    ("loop loops for while", "between forall repeat"),
    ("grammar grammars dcg -->", "phrase"),
    ("exception exceptions try", "catch throw"),
    ("tracer tracing debugger breakpoint", "trace spy"),
    ("tabling memo memoization", "table"),
];

fn describe(out: &mut String, doc: &Doc) {
    let _ = write!(out, "{}{}  [{}]", if out.is_empty() { "" } else { "\n" }, doc.modes, doc.home.text());
    let mut column = usize::MAX;
    for word in doc.help.split(' ').filter(|word| !word.is_empty()) {
        if column.saturating_add(word.len()) >= 80 {
            out.push_str("\n   ");
            column = 3;
        }
        column += 1 + word.len();
        out.extend([" ", word]);
    }
    out.push('\n');
    if let Home::Toolkit(name) = doc.home {
        let _ = writeln!(out, "    {}", how_to_load(name));
    }
}

pub fn how_to_load(kit: &str) -> String {
    format!("To load it, put `:- use_module(library({kit})).` in your file.")
}

/// A line for each predicate, with the first sentence of its help.
fn summarise<'d, 't: 'd>(out: &mut String, docs: impl Iterator<Item = &'d Doc<'t>>) {
    for Doc { name, arity, help, .. } in docs {
        let sentence = help.find(". ").map_or(&help[..], |end| &help[..=end]);
        let _ = writeln!(out, "{:<23}  {sentence}", format!("{name}/{arity}"));
    }
}

pub fn introduce(m: &mut Machine, []: [Cell; 0]) -> Result<()> {
    let (mut out, kits) = (String::from(INTRODUCTION), toolkit::kits(m));
    if !kits.is_empty() {
        out += "The toolkit is for your own problem or game. use_module(library(Name)) loads:\n";
    }
    for Kit { name, summary, .. } in kits {
        let _ = writeln!(out, "  {:<16}  {summary}", format!("help({name})."));
    }
    print_wrapped(m, &out)
}

/// Lists a module of the toolkit or of the library, or all of the toolkit.
fn list_library(out: &mut String, all: &[Doc], kits: &[Kit], word: &str) {
    for kit in kits.iter().filter(|kit| kit.name == word || matches!(word, "toolkit" | "tools")) {
        let gap = if out.is_empty() { "" } else { "\n" };
        let _ = writeln!(out, "{gap}library({}): {}", kit.name, kit.summary);
        summarise(out, all.iter().filter(|doc| doc.home == Home::Toolkit(&kit.name)));
        let _ = writeln!(out, "{}", how_to_load(&kit.name));
    }
    if out.is_empty() {
        summarise(
            out,
            all.iter().filter(|doc| matches!(doc.home, Home::Library(stem) if library::title(stem) == word)),
        );
    }
}

pub fn help(m: &mut Machine, [topic]: [Cell; 1]) -> Result<()> {
    let (kits, mut out) = (toolkit::kits(m), String::new());
    let all = docs_with(m, &kits);
    if let Some([name]) = m.heap.unpack_named(topic, "library") {
        list_library(&mut out, &all, &kits, &files::spelling(m, name)?);
        if out.is_empty() {
            out = format!("{} has no predicates of its own here.\n", words::term(m, topic));
        }
        return print_wrapped(m, &out);
    }
    let topic = m.heap.string_text(topic).map_or(topic, |text| m.heap.atom(&text));
    let (name, arity) = match indicated(m, Atom::USER, topic) {
        Ok((_, functor)) => (functor.name(), Some(functor.arity())),
        Err(_) => (m.heap.expect_callable(topic)?.name(), topic.is_compound().then(|| m.heap.args(topic).len())),
    };
    let is_wanted =
        |other: usize| arity.is_none_or(|arity| arity == other || name == Atom::CALL && other == 2 && arity > 2);
    let (text, mut own_arities) = (m.heap.name(name), Vec::new());
    let named = m.db.predicates().map(|(_, it)| it).filter(|it| it.module == Atom::USER && it.functor.name() == name);
    for pred in named.filter(|it| is_wanted(it.functor.arity())).filter_map(|it| m.db.visible(Atom::USER, it.functor)) {
        if m.is_users(pred) {
            let (functor, file) = (m.db[pred].functor, m.db[pred].file.and_then(|file| files::file(m, file)));
            let home = Home::Program(file.map_or("asserted", |file| &file.text.name));
            let declared = file.into_iter().flat_map(|file| documented(&file.text.content, home));
            let mut declared = declared.filter(|doc| (doc.name, doc.arity) == (text, functor.arity()));
            let indicator = words::plain_indicator(m, functor);
            let help = format!("The program defines it, and `listing({indicator})` shows how.");
            describe(&mut out, &declared.next().unwrap_or_else(|| Doc::new(&indicator, help, home)));
            own_arities.push(functor.arity());
        }
    }
    let ours = all.iter().filter(|it| it.name == text && is_wanted(it.arity) && !own_arities.contains(&it.arity));
    ours.for_each(|doc| describe(&mut out, doc));
    for arity in (0..=3).filter(|&arity| is_wanted(arity) && Evaluator::knows(&m.heap, Functor::new(name, arity))) {
        let indicator = words::plain_indicator(m, Functor::new(name, arity));
        describe(
            &mut out,
            &Doc::new(&indicator, "An arithmetic function, for is/2 and the comparisons.".into(), Home::BuiltIn),
        );
    }
    if arity.is_none() {
        list_library(&mut out, &all, &kits, text);
    }
    let meant = WORDS.iter().find(|(words, _)| out.is_empty() && words.split(' ').any(|word| word == text));
    for name in meant.iter().flat_map(|(_, names)| names.split(' ')) {
        all.iter().filter(|doc| doc.name == name).for_each(|doc| describe(&mut out, doc));
    }
    if out.is_empty() && files::program_named(m, text).is_some() {
        out = format!("{0} is a bundled program, and `[{0}].` loads it.\n", words::plain_term(m, name.into()));
    }
    if out.is_empty() {
        let topics = || all.iter().map(|doc| doc.name).chain(kits.iter().map(|kit| &*kit.name));
        out = match topics().find(|other| *other == text).or_else(|| words::nearest(text, topics())) {
            Some(near) => format!("There is no {}. Try `help({near})`.\n", words::term(m, topic)),
            None => format!("There is no {}. apropos/1 finds predicates by a word.\n", words::term(m, topic)),
        };
    }
    print_wrapped(m, &out)
}

pub fn apropos(m: &mut Machine, [word]: [Cell; 1]) -> Result<()> {
    let (word, kits) = (streams::text_of(&m.heap, word)?.to_lowercase(), toolkit::kits(m));
    let mut found = docs_with(m, &kits);
    found.retain(|doc| doc.name.contains(&word) || doc.help.to_lowercase().contains(&word));
    found.sort_by_key(|doc| !doc.name.contains(&word));
    let mut out = String::new();
    summarise(&mut out, found.iter());
    print_wrapped(m, if found.is_empty() { "No predicate has that in its name or its description.\n" } else { &out })
}
