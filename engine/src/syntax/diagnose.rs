//! From the slip at which reading stopped to words for the clause's author.

use super::error::{Explanation, Slip, Stumble};
use super::token::Lexer;
use super::{Operators, SyntaxError};

/// Explains a slip in the clause at which the lexer stands.
pub fn explain(mut lexer: Lexer, _operators: &Operators, Stumble { slip, span }: Stumble) -> SyntaxError {
    let start = lexer.offset;
    lexer.skip_clause();
    let message = match slip {
        Slip::OperatorExpected => "an operator or a comma is missing here",
        Slip::PriorityClash(_) => "these operators need brackets",
        Slip::Unbalanced => "the brackets do not match",
        Slip::EndOfFile => "the last clause has no full stop",
        Slip::Memory => "this clause does not fit in the memory limit",
        _ => "this cannot be read",
    };
    let (message, clause) = (message.into(), start..lexer.offset);
    SyntaxError(Box::new(Explanation {
        slip,
        message,
        span,
        label: String::new(),
        related: vec![],
        help: None,
        clause,
    }))
}
