//! Reading a text clause by clause, and going on after one that cannot be read.

use rustc_hash::FxHashMap;

use super::parser::{Parser, Stacks};
use super::token::{Lexer, skip_layout};
use super::{Operators, Span, SyntaxError, diagnose};
use crate::term::{Cell, HasHeap, Heap};

/// What quoted text reads as.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Quotes {
    Codes,
    Chars,
    Atom,
    String,
}

impl Quotes {
    pub const NAMES: &[(&str, Quotes)] =
        &[("codes", Quotes::Codes), ("chars", Quotes::Chars), ("atom", Quotes::Atom), ("string", Quotes::String)];
}

#[derive(Clone, Copy, Debug)]
pub struct ReadOptions {
    pub double_quotes: Quotes,
    pub back_quotes: Quotes,
    /// Accept only the standard's syntax.
    pub iso: bool,
    /// Record where every subterm stands.
    pub spans: bool,
}

impl Default for ReadOptions {
    fn default() -> ReadOptions {
        ReadOptions { double_quotes: Quotes::String, back_quotes: Quotes::Codes, iso: false, spans: false }
    }
}

/// A variable with a name other than `_`.
#[derive(Clone, Copy, Debug)]
pub struct Variable<'t> {
    pub name: &'t str,
    pub cell: Cell,
    pub occurrences: usize,
    /// Where it first occurs.
    pub offset: usize,
}

/// Where a term and its parts stand in the text. The keys are cells, so this is good until the next collection.
#[derive(Default, Debug)]
pub struct Spans {
    pub whole: Span,
    pub(super) arguments: FxHashMap<(Cell, usize), Span>,
}

impl Spans {
    /// Where a compound subterm's argument stands, counting from zero, if `ReadOptions::spans` was set.
    pub fn argument(&self, compound: Cell, position: usize) -> Option<Span> {
        self.arguments.get(&(compound, position)).cloned()
    }

    /// Says where the arguments of a compound term stand.
    pub fn place(&mut self, compound: Cell, spans: impl IntoIterator<Item = Span>) {
        self.arguments.extend(spans.into_iter().enumerate().map(|(position, span)| ((compound, position), span)));
    }
}

#[derive(Debug)]
pub struct ReadTerm<'t> {
    pub term: Cell,
    /// In the order in which they first occur.
    pub variables: Vec<Variable<'t>>,
    /// The offset of the first token.
    pub start: usize,
    /// The offset after the full stop.
    pub end: usize,
    /// The line of the first token, counting from one.
    pub line: usize,
    pub spans: Spans,
}

pub struct Reader<'t> {
    lexer: Lexer<'t>,
    stacks: Stacks,
    /// An offset whose line is known, and that line.
    counted: (usize, usize),
    stop_is_optional: bool,
    /// Whether a first line that starts with `#`, and cannot be read, is passed over.
    may_have_title: bool,
}

impl<'t> Reader<'t> {
    /// A reader at the start of the text, or after its `#!` line.
    pub fn new(text: &'t str) -> Reader<'t> {
        let offset = if text.starts_with("#!") { text.find('\n').unwrap_or(text.len()) } else { 0 };
        let lexer = Lexer { text, offset, iso: false };
        Reader { lexer, stacks: Stacks::default(), counted: (0, 1), stop_is_optional: false, may_have_title: false }
    }

    /// A reader of a file that goes on after a clause, which starts on `line`.
    pub fn resuming(text: &'t str, clause: Span, line: usize) -> Reader<'t> {
        let mut reader = Reader { counted: (clause.start, line), may_have_title: true, ..Reader::new(text) };
        reader.lexer.offset = reader.lexer.offset.max(clause.end);
        reader
    }

    /// The line on which the latest clause starts, whether or not it could be read.
    pub fn line(&self) -> usize {
        self.counted.1
    }

    /// Reads the next clause, if there is one. After an error the reader stands at the clause that follows.
    pub fn next(
        &mut self,
        heap: &mut Heap,
        operators: &Operators,
        options: &ReadOptions,
    ) -> Result<Option<ReadTerm<'t>>, SyntaxError> {
        self.lexer.iso = options.iso;
        self.lexer.skip_layout();
        if self.lexer.rest().is_empty() {
            return Ok(None);
        }
        let start = self.lexer.offset;
        let (offset, line) = self.counted;
        let line = line + self.lexer.text[offset..start].bytes().filter(|&byte| byte == b'\n').count();
        self.counted = (start, line);
        let parse = |heap: &mut Heap| {
            Parser::new(&mut self.lexer, heap, operators, options, &mut self.stacks).clause(self.stop_is_optional)
        };
        match heap.with_scratch_unless(Result::is_ok, parse) {
            Ok((term, variables, spans)) => {
                Ok(Some(ReadTerm { term, variables, start, end: self.lexer.offset, line, spans }))
            }
            Err(raw) => {
                if start == 0 && self.may_have_title && self.lexer.text.starts_with('#') {
                    self.lexer.offset = self.lexer.text.find('\n').unwrap_or(self.lexer.text.len());
                    return self.next(heap, operators, options);
                }
                let error = diagnose::explain(Lexer { offset: start, ..self.lexer }, operators, *raw);
                self.lexer.offset = error.clause.end;
                Err(error)
            }
        }
    }
}

/// Reads the first term of a text in which the last full stop may be left out.
pub fn read_text<'t>(
    text: &'t str,
    heap: &mut Heap,
    operators: &Operators,
    options: &ReadOptions,
) -> Result<Option<ReadTerm<'t>>, SyntaxError> {
    Reader { stop_is_optional: true, ..Reader::new(text) }.next(heap, operators, options)
}

/// The offset after the first full stop. One that ends the text counts only if no more text can come.
pub fn clause_end(text: &str, at_end: bool) -> Option<usize> {
    clause_end_in(text, at_end, false)
}

/// Like `clause_end`, in the standard's syntax if `iso` is set.
pub fn clause_end_in(text: &str, at_end: bool, iso: bool) -> Option<usize> {
    let mut lexer = Lexer { text, offset: 0, iso };
    (lexer.skip_clause() && (at_end || lexer.offset < text.len())).then_some(lexer.offset)
}

/// Whether the text holds only layout and comments.
pub fn is_blank(text: &str) -> bool {
    skip_layout(text, false).is_empty()
}
