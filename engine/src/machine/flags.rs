//! The Prolog flags that the engine itself reads. The rest are kept by `builtins::flags`.

use super::Machine;
use crate::syntax::Quotes;

/// What a call of an unknown predicate does.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Unknown {
    Error,
    Warning,
    Fail,
}

pub struct Flags {
    /// Follow the standard where it differs from SWI-Prolog. `Machine::set_iso` sets it.
    pub iso: bool,
    pub unknown: Unknown,
    pub double_quotes: Quotes,
    pub back_quotes: Quotes,
    pub char_conversion: bool,
    pub debug: bool,
}

impl Default for Flags {
    fn default() -> Flags {
        Flags {
            iso: false,
            unknown: Unknown::Error,
            double_quotes: Quotes::String,
            back_quotes: Quotes::Codes,
            char_conversion: false,
            debug: false,
        }
    }
}

impl Machine {
    /// Turns the standard's syntax, arithmetic and errors on or off. The standard has no strings.
    pub fn set_iso(&mut self, iso: bool) {
        if iso != self.flags.iso {
            self.flags.double_quotes = if iso { Quotes::Codes } else { Quotes::String };
        }
        (self.flags.iso, self.evaluator.iso) = (iso, iso);
    }
}
