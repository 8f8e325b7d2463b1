//! Properties of the reader and the writer together. Particular cases are in tests/prolog and tests/dialect.

use dashu_int::IBig;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::term::{Atom, Cell, Heap, Number};

#[derive(Clone, Debug)]
enum Tree {
    Variable(usize),
    Number(Number),
    Atom(String),
    String(String),
    Compound(String, Vec<Tree>),
}

const NAMES: &[&str] = &[
    "a", "A", "", " ", "[]", "{}", ".", ",", "|", ";", "!", "-", "-", "+", "*", "^", "**", "=", ":-", "\\+", "\\", "$",
    "is", "mod", "dynamic", "/*", "%", "'", "e", "é", "→", "0", "pre", "post", "right", "an op", "?", "$VAR",
];

fn operators() -> Operators {
    use OperatorKind::*;
    let mut operators = Operators::default();
    for (name, priority, kind) in
        [("pre", 500, Fy), ("post", 200, Yf), ("right", 500, Xfy), ("an op", 700, Xfx), ("?", 900, Xf)]
    {
        operators.define(name, priority, kind);
    }
    operators
}

fn tree() -> impl Strategy<Value = Tree> {
    let text = || proptest::collection::vec(any::<char>(), 0..4).prop_map(String::from_iter);
    let name = move || prop_oneof![8 => select(NAMES).prop_map(String::from), 1 => text()];
    let leaf = prop_oneof![
        2 => (0..3_usize).prop_map(Tree::Variable),
        3 => (-2..3_i64).prop_map(|value| Tree::Number(Number::Int(value))),
        1 => (any::<i128>(), 0..128).prop_map(|(value, shift)| Tree::Number(IBig::from(value >> shift).into())),
        1 => any::<f64>().prop_map(|value| Tree::Number(Number::Float(value))),
        5 => name().prop_map(Tree::Atom),
        1 => text().prop_map(Tree::String),
    ];
    leaf.prop_recursive(5, 24, 2, move |inner| {
        let arguments =
            prop_oneof![9 => proptest::collection::vec(inner.clone(), 1..3), 1 => proptest::collection::vec(inner, 3)];
        (name(), arguments).prop_map(|(name, arguments)| Tree::Compound(name, arguments))
    })
}

fn build(heap: &mut Heap, variables: &[Cell], tree: &Tree) -> Cell {
    match tree {
        Tree::Variable(number) => variables[*number],
        Tree::Number(number) => heap.put_number(number),
        Tree::Atom(name) => heap.atom(name),
        Tree::String(text) => heap.string(text),
        Tree::Compound(name, arguments) => {
            let arguments: Vec<Cell> = arguments.iter().map(|argument| build(heap, variables, argument)).collect();
            heap.build(name, &arguments)
        }
    }
}

/// Whether the text reads as the term, given the variables that it names `_0`, `_1` and so on.
fn reads_as(heap: &mut Heap, text: &str, term: Cell, iso: bool) -> Result<bool, String> {
    let options = ReadOptions { iso, ..ReadOptions::default() };
    let read = read_text(text, heap, &operators(), &options).map_err(|error| error.message.clone())?.ok_or("blank")?;
    for variable in read.variables {
        heap.cells[variable.cell.index()] = Cell::var(variable.name[1..].parse().map_err(|_| variable.name)?);
    }
    Ok(heap.compare(term, read.term).is_eq())
}

/// Fragments of clauses, right and wrong.
const FRAGMENTS: &[&str] = &[
    "a", "f(", "X", "1", "0'", "0x", "1.", "e", "(", ")", "[", "]", "{", "}", ",", "|", ".", ". ", ".\n", " ", "\n",
    "\n  ", "'", "\"", "\\", "\\x", "%", "/*", "*/", "//", "#", ":-", "-", "=", "<=", "=>", "!", ";", "table", "é",
    "“", "\u{200B}",
];

fn seeded() -> Config {
    Config { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_quoted_term_reads_back_the_same(tree in tree(), iso: bool, ignore_ops: bool, spacing: bool) {
        let mut heap = Heap::default();
        let variables = [(); 3].map(|()| heap.new_var());
        let term = build(&mut heap, &variables, &tree);
        let options = WriteOptions { quoted: true, iso, ignore_ops, spacing, ..WriteOptions::PLAIN };
        let text = write(&heap, &operators(), term, &options).unwrap();
        prop_assert_eq!(reads_as(&mut heap, &text, term, iso), Ok(true), "{}", text);
    }

    #[test]
    fn any_text_is_read_to_its_end_with_errors_that_point_into_it(
        fragments in proptest::collection::vec(select(FRAGMENTS), 0..24),
        iso: bool,
    ) {
        let (text, mut heap, operators) = (fragments.concat(), Heap::default(), operators());
        let (mut reader, mut reached) = (Reader::new(&text), 0);
        let options = ReadOptions { iso, spans: true, ..ReadOptions::default() };
        while let Some(read) = reader.next(&mut heap, &operators, &options).transpose() {
            let end = read.as_ref().map_or_else(|error| error.clause.end, |read| read.end);
            prop_assert!(end > reached);
            reached = end;
            if let Err(error) = read {
                let mut spans = error.related.iter().map(|(span, _)| span).chain([&error.span, &error.clause]);
                prop_assert!(spans.all(|span| text.get(span.clone()).is_some()));
            }
        }
        prop_assert!(text.starts_with("#!") || token::skip_layout(&text[reached..], iso).is_empty());
    }
}

#[test]
fn deep_and_long_terms_are_read_and_written() {
    let count = 200_000;
    for (open, middle, close) in [("f(", "a", ")"), ("[", "a", "]"), ("", "1", "+1"), ("a^", "a", ""), ("- ", "-a", "")]
    {
        let (text, mut heap, operators) =
            (open.repeat(count) + middle + &close.repeat(count), Heap::default(), operators());
        let term = read_text(&text, &mut heap, &operators, &ReadOptions::default()).unwrap().unwrap().term;
        assert!(write(&heap, &operators, term, &WriteOptions::WRITEQ).unwrap() == text, "{open}{middle}{close}");
    }
}

#[test]
fn a_clause_beyond_the_memory_limit_is_skipped() {
    let text = format!("a([{}0]). b.", "0,".repeat(100_000));
    let (mut heap, mut reader) = (Heap::default(), Reader::new(&text));
    heap.set_limit(1 << 20);
    let mut next = || reader.next(&mut heap, &operators(), &ReadOptions::default());
    assert!(next().unwrap_err().is_memory());
    assert_eq!(next().unwrap().map(|read| &text[read.start..read.end]), Some("b."));
}

#[test]
fn writing_an_exponential_term_stops_at_the_memory_limit() {
    let mut heap = Heap::default();
    heap.set_limit(1 << 20);
    let term = (0..100).fold(Cell::NIL, |half, _| heap.compound(Atom::MINUS, &[half, half]));
    assert!(write(&heap, &operators(), term, &WriteOptions::WRITE).unwrap_err().is_memory());
}

#[test]
fn spans_lead_to_each_subterm() {
    let (text, mut heap) = ("a :- (b ; c), f([X, -1|Y]).", Heap::default());
    let options = ReadOptions { spans: true, ..ReadOptions::default() };
    let read = read_text(text, &mut heap, &operators(), &options).unwrap().unwrap();
    let at = |path: &[usize]| {
        let step = |(term, _), &n: &usize| (heap.args(term)[n], read.spans.argument(term, n).unwrap());
        &text[path.iter().fold((read.term, read.spans.whole.clone()), step).1]
    };
    assert_eq!([at(&[1, 0]), at(&[1, 0, 1]), at(&[1, 1])], ["(b ; c)", "c", "f([X, -1|Y])"]);
    assert_eq!([at(&[1, 1, 0, 1, 0]), at(&[1, 1, 0, 1, 1])], ["-1", "Y"]);
}

#[test]
fn a_clause_ends_only_at_a_full_stop_outside_quotes_and_comments() {
    for unfinished in ["a", "a.", "'a. ", "a % b. \n", "a /* b. ", "X = 0'. ", "X =.. ", "1.5"] {
        assert_eq!(clause_end(unfinished, false), None, "{unfinished}");
    }
    assert_eq!([clause_end("a.", true), clause_end("a. b. ", false), clause_end("a.%", false)], [Some(2); 3]);
}
