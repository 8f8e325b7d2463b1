//! The operator table.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use OperatorKind::{Fx, Fy, Xf, Xfx, Xfy, Yf, Yfx};

/// Where an operator stands (`f`), and whether each operand may have its own priority (`y`) or only a lower one (`x`).
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum OperatorKind {
    Fx,
    Fy,
    Xfx,
    Xfy,
    Yfx,
    Xf,
    Yf,
}

impl OperatorKind {
    pub fn from_name(name: &str) -> Option<OperatorKind> {
        [Fx, Fy, Xfx, Xfy, Yfx, Xf, Yf].into_iter().find(|kind| kind.name() == name)
    }

    pub fn name(self) -> &'static str {
        ["fx", "fy", "xfx", "xfy", "yfx", "xf", "yf"][self as usize]
    }

    /// Whether it stands before, between or after its operands. A name has one operator for each position.
    pub fn position(self) -> usize {
        usize::from(self.is_infix()) + 2 * usize::from(self.is_postfix())
    }

    pub fn is_prefix(self) -> bool {
        matches!(self, Fx | Fy)
    }

    pub fn is_infix(self) -> bool {
        matches!(self, Xfx | Xfy | Yfx)
    }

    pub fn is_postfix(self) -> bool {
        matches!(self, Xf | Yf)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Operator {
    /// From 1 to 1200. The lower it is, the tighter the operator binds.
    pub priority: u16,
    pub kind: OperatorKind,
}

impl Operator {
    /// The highest priority that the left operand may have.
    pub fn left(self) -> u16 {
        self.priority - u16::from(!matches!(self.kind, Yfx | Yf))
    }

    /// The highest priority that the right operand may have.
    pub fn right(self) -> u16 {
        self.priority - u16::from(!matches!(self.kind, Xfy | Fy))
    }
}

/// The operators of one name.
#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
pub struct Roles {
    pub prefix: Option<Operator>,
    pub infix: Option<Operator>,
    pub postfix: Option<Operator>,
}

impl Roles {
    pub fn iter(self) -> impl Iterator<Item = Operator> {
        [self.prefix, self.infix, self.postfix].into_iter().flatten()
    }
}

/// The operators that a module sees. The keys are texts, not atoms, so the atom collector need not know of the table.
#[derive(Clone)]
pub struct Operators(FxHashMap<Cow<'static, str>, Roles>);

const STANDARD: &[(u16, OperatorKind, &str)] = &[
    (1200, Xfx, ":- --> =>"),
    (1200, Fx, ":- ?-"),
    (1150, Fx, "dynamic discontiguous initialization meta_predicate module_transparent multifile public table"),
    (1150, Fx, "thread_initialization thread_local volatile"),
    (1105, Xfy, "|"),
    (1100, Xfy, ";"),
    (1050, Xfy, "-> *->"),
    (1000, Xfy, ","),
    (900, Fy, "\\+"),
    (800, Xfx, ":="),
    (700, Xfx, "= \\= == \\== =@= \\=@= @< @> @=< @>= =.. is =:= =\\= < > =< >= as >:< :<"),
    (600, Xfy, ":"),
    (500, Yfx, "+ - /\\ \\/"),
    (400, Yfx, "* / // mod rem div rdiv xor << >>"),
    (200, Xfx, "**"),
    (200, Xfy, "^"),
    (200, Fy, "- + \\"),
    (1, Fx, "$"),
];

impl Default for Operators {
    fn default() -> Operators {
        let mut operators = Operators(FxHashMap::with_capacity_and_hasher(64, Default::default()));
        for &(priority, kind, names) in STANDARD {
            names.split(' ').for_each(|name| operators.set(name.into(), priority, kind));
        }
        operators
    }
}

impl Operators {
    #[inline]
    pub fn roles(&self, name: &str) -> Roles {
        self.0.get(name).copied().unwrap_or_default()
    }

    pub fn prefix(&self, name: &str) -> Option<Operator> {
        self.roles(name).prefix
    }

    pub fn infix(&self, name: &str) -> Option<Operator> {
        self.roles(name).infix
    }

    pub fn is_operator(&self, name: &str) -> bool {
        self.roles(name) != Roles::default()
    }

    /// Replaces the name's prefix, infix or postfix operator. Priority zero removes it.
    pub fn define(&mut self, name: &str, priority: u16, kind: OperatorKind) {
        self.set(name.to_owned().into(), priority, kind);
    }

    fn set(&mut self, name: Cow<'static, str>, priority: u16, kind: OperatorKind) {
        let roles = self.0.entry(name).or_default();
        let role = match kind {
            Fx | Fy => &mut roles.prefix,
            Xfx | Xfy | Yfx => &mut roles.infix,
            Xf | Yf => &mut roles.postfix,
        };
        *role = (priority > 0).then_some(Operator { priority, kind });
    }

    /// About how much memory the table takes.
    pub fn bytes(&self) -> usize {
        self.0.capacity() * (size_of::<(Cow<str>, Roles)>() + 16)
    }

    /// Every operator, in no useful order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Operator)> {
        self.0.iter().flat_map(|(name, roles)| roles.iter().map(move |operator| (&**name, operator)))
    }
}
