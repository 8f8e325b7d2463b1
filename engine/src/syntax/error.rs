//! Syntax errors: the raw error at which reading stopped, and the explanation that is made from it.

use std::ops::Deref;

use super::Span;
use crate::term::{Error, Heap};

/// Why the tokens or the parser could not go on.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum SyntaxErrorKind {
    IllegalCharacter,
    IllegalNumber,
    FloatOverflow,
    IntegerTooLarge,
    UndefinedEscape(char),
    IllegalCharacterCode,
    UnclosedQuote(char),
    UnclosedComment,
    /// A term follows a term.
    OperatorExpected,
    /// The operator lacks its right operand.
    OperandExpected,
    /// A closing bracket, a comma, a bar or a full stop stands where a term must start.
    TermExpected,
    /// The operator's priority is too high for it to be an operand of this other one.
    PriorityClash(Span),
    /// A closing bracket or a full stop does not match the last opening bracket.
    Unbalanced,
    /// More than one term follows the bar of a list.
    ListRest,
    EndOfFile,
    Memory,
}

/// What was wrong, and the token at which that was noticed.
#[derive(Debug)]
pub struct RawSyntaxError {
    pub kind: SyntaxErrorKind,
    pub span: Span,
}

impl SyntaxErrorKind {
    pub(super) fn at(self, span: Span) -> Box<RawSyntaxError> {
        Box::new(RawSyntaxError { kind: self, span })
    }
}

/// A clause that could not be read.
#[derive(Debug)]
pub struct SyntaxError {
    pub(super) kind: SyntaxErrorKind,
    /// The text that was skipped.
    pub clause: Span,
    pub(super) advice: Box<Advice>,
}

/// What to tell the clause's author. The marked text is the likely mistake, which may lie before the raw error.
#[derive(Debug)]
pub struct Advice {
    pub message: String,
    pub span: Span,
    /// The words under the marker.
    pub label: String,
    /// Other places that bear on the mistake, with their labels.
    pub related: Vec<(Span, String)>,
    /// The likely fix.
    pub help: Option<String>,
}

impl Deref for SyntaxError {
    type Target = Advice;

    fn deref(&self) -> &Advice {
        &self.advice
    }
}

impl SyntaxError {
    /// Whether the clause was refused only because it would pass the memory limit.
    pub fn is_memory(&self) -> bool {
        self.kind == SyntaxErrorKind::Memory
    }

    /// The error that `catch/3` sees, with the message in its context.
    pub fn to_error(&self, heap: &mut Heap) -> Error {
        let mut about = |name, character| {
            let character = heap.char(character);
            let what = heap.build(name, &[character]);
            Error::formal(heap.build("syntax_error", &[what]))
        };
        let error = match self.kind {
            SyntaxErrorKind::Memory => return Error::memory(),
            SyntaxErrorKind::IntegerTooLarge => Error::resource("integer_size"),
            SyntaxErrorKind::UndefinedEscape(character) => about("undefined_char_escape", character),
            SyntaxErrorKind::UnclosedQuote(quote) => about("end_of_file_in_quoted", quote),
            SyntaxErrorKind::IllegalCharacter => Error::syntax("illegal_character"),
            SyntaxErrorKind::IllegalNumber => Error::syntax("illegal_number"),
            SyntaxErrorKind::FloatOverflow => Error::syntax("float_overflow"),
            SyntaxErrorKind::IllegalCharacterCode => Error::syntax("illegal_character_code"),
            SyntaxErrorKind::UnclosedComment => Error::syntax("end_of_file_in_block_comment"),
            SyntaxErrorKind::OperatorExpected => Error::syntax("operator_expected"),
            SyntaxErrorKind::OperandExpected => Error::syntax("operator_balance"),
            SyntaxErrorKind::TermExpected | SyntaxErrorKind::Unbalanced => Error::syntax("cannot_start_term"),
            SyntaxErrorKind::PriorityClash(_) => Error::syntax("operator_clash"),
            SyntaxErrorKind::ListRest => Error::syntax("list_rest"),
            SyntaxErrorKind::EndOfFile => Error::syntax("end_of_file"),
        };
        error.because(self.message.as_str())
    }
}
