//! The Prolog flags.

use crate::syntax::{Quotes, ReadOptions};

/// What a call of an unknown predicate does.
#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
pub enum Unknown {
    #[default]
    Error,
    Warning,
    Fail,
}

pub struct Flags {
    pub iso: bool,
    pub unknown: Unknown,
    pub double_quotes: Quotes,
    pub back_quotes: Quotes,
    pub char_conversion: bool,
}

impl Default for Flags {
    fn default() -> Flags {
        let ReadOptions { double_quotes, back_quotes, iso, .. } = ReadOptions::default();
        Flags { iso, unknown: Unknown::Error, double_quotes, back_quotes, char_conversion: false }
    }
}
