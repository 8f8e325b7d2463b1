//! The Prolog flags that the engine itself reads. The rest are kept by `builtins::flags`.

use rustc_hash::FxHashMap;

use super::Machine;
use crate::syntax::Quotes;
use crate::term::Atom;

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
    /// By the modules that have set it, whose atoms are pinned.
    unknown: FxHashMap<Atom, Unknown>,
    pub double_quotes: Quotes,
    pub back_quotes: Quotes,
    pub char_conversion: bool,
    pub debug: bool,
}

impl Default for Flags {
    fn default() -> Flags {
        Flags {
            iso: false,
            unknown: FxHashMap::default(),
            double_quotes: Quotes::String,
            back_quotes: Quotes::Codes,
            char_conversion: false,
            debug: false,
        }
    }
}

impl Machine {
    /// The flag `unknown` of a module: its own, or else that of the module it is in, or else that of `user`.
    pub fn unknown_in(&self, module: Atom) -> Unknown {
        let mut modules = [Some(module), self.db.outer_module(module), Some(Atom::USER)].into_iter().flatten();
        modules.find_map(|module| self.flags.unknown.get(&module).copied()).unwrap_or(Unknown::Error)
    }

    pub fn set_unknown_in(&mut self, module: Atom, action: Unknown) {
        self.heap.atoms.pin(module);
        self.flags.unknown.insert(module, action);
    }
}
