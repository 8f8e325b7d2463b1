//! The Prolog flags.

/// What a call of an unknown predicate does.
#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
pub enum Unknown {
    #[default]
    Error,
    Warning,
    Fail,
}

#[derive(Default)]
pub struct Flags {
    pub iso: bool,
    pub unknown: Unknown,
}
