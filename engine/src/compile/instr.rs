//! The instruction set.
//!
//! An instruction that starts a goal carries its `cost`: one inference, or none inside a built-in.

use crate::arithmetic::{Binary, Unary};
use crate::term::{Atom, Cell, Functor};

/// A predicate, as one module names it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default, Debug)]
pub struct PredId(pub u32);

/// A built-in that is written in Rust.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct NativeId(pub u16);

/// One of the machine's 256 registers. A call's arguments are in the first ones.
#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
pub struct Reg(pub u8);

/// A place in a frame, where a value is kept across calls. Slots run downwards, so this holds its number's complement.
#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
pub struct Slot(u8);

impl Slot {
    pub fn new(number: u8) -> Slot {
        Slot(!number)
    }

    pub fn number(self) -> u8 {
        !self.0
    }

    /// Where it is among all the slots that a frame could have.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// How many instructions to skip, counted from the next one. Code has no absolute addresses, so it runs anywhere.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Offset(pub i32);

impl Offset {
    /// As the other way out of a test: backtrack.
    pub const FAIL: Offset = Offset(i32::MIN);

    /// Where this leads from the instruction at a place, unless it is `FAIL`.
    pub fn target(self, place: usize) -> Option<usize> {
        (self != Offset::FAIL).then(|| place.wrapping_add_signed(1 + self.0 as isize))
    }
}

/// Which arguments of a compound term are first occurrences: bit `i` is set if register `i` receives a value.
pub type Fresh = u8;

/// The outcomes that a comparison accepts: bit 0 for less, 1 for equal, 2 for greater, 3 for unordered.
pub type Accept = u8;

/// The most arguments that one instruction matches or builds.
pub const GROUP: usize = 8;

/// A call of a built-in with its arguments in any registers. Those that are fresh are outputs, with no variable yet.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct InPlace {
    pub cost: u8,
    pub native: NativeId,
    pub name: Atom,
    pub fresh: Fresh,
    pub count: u8,
    pub args: [Reg; 3],
}

#[rustfmt::skip]
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Instr {
    // Unification. A compound term is matched if the register is bound, and built if it is not.
    /// Unify with an atom or a small integer.
    GetConst { cost: u8, reg: Reg, value: Cell },
    /// Unify two registers.
    GetValue { cost: u8, a: Reg, b: Reg },
    /// Unify with a list cell.
    GetList { reg: Reg, fresh: Fresh, args: [Reg; 2] },
    /// `GetList` whose head and tail are both new: taking a list apart.
    SplitList { reg: Reg, args: [Reg; 2] },
    /// `GetList` whose tail is new: adding to an output list.
    ExtendList { reg: Reg, args: [Reg; 2] },
    /// Unify with a structure of one argument.
    GetStruct1 { reg: Reg, fresh: Fresh, functor: Functor, args: [Reg; 1] },
    /// Unify with a structure of two arguments.
    GetStruct2 { reg: Reg, fresh: Fresh, functor: Functor, args: [Reg; 2] },
    /// Unify with a structure of up to `GROUP` arguments.
    GetStruct { reg: Reg, fresh: Fresh, arity: u8, name: Atom, args: [Reg; GROUP] },
    /// Unify with a wider structure of new variables, and leave it in the register for `GetArgs`.
    GetWide { reg: Reg, arity: u32, name: Atom },
    /// Unify `count` arguments of a wide structure, starting after its `skip`th.
    GetArgs { reg: Reg, fresh: Fresh, count: u8, skip: u16, args: [Reg; GROUP] },

    // Building values.
    /// A new variable.
    PutVar { reg: Reg },
    /// An atom or a small integer.
    PutConst { reg: Reg, value: Cell },
    /// A float.
    PutFloat { reg: Reg, value: f64 },
    /// A list cell.
    PutList { reg: Reg, fresh: Fresh, args: [Reg; 2] },
    /// A structure of up to `GROUP` arguments.
    PutStruct { reg: Reg, fresh: Fresh, arity: u8, name: Atom, args: [Reg; GROUP] },
    /// A copy of the ground term in the next `length` instructions, which are laid out as a record.
    PutTerm { reg: Reg, length: u32 },
    /// A cell of a `PutTerm`, and whether it holds an index.
    Data { cell: Cell, points: bool },
    /// Copy one register.
    Move { to: Reg, from: Reg },
    /// Copy `count` registers, in order.
    Moves { count: u8, moves: [(Reg, Reg); 7] },

    // Frames and calls.
    /// Push a frame of `size` slots, and `Store` into the first of them.
    Allocate { size: u8, fresh: Fresh, count: u8, regs: [Reg; GROUP] },
    /// Fill `count` slots, starting at `first`. A register that is fresh is first given a new variable.
    Store { first: Slot, fresh: Fresh, count: u8, regs: [Reg; GROUP] },
    /// Fetch `count` slots.
    Load { count: u8, loads: [(Reg, Slot); 7] },
    /// Copy registers, call a predicate, and go on from here. A `noted` call becomes the latest, for `blame`.
    Call { cost: u8, noted: bool, pred: PredId, count: u8, moves: [(Reg, Reg); 4] },
    /// Fetch slots, call a predicate, and go on from here.
    LoadCall { cost: u8, noted: bool, pred: PredId, count: u8, loads: [(Reg, Slot); 4] },
    /// Copy registers and call a predicate last, from a clause with no frame.
    Execute { cost: u8, noted: bool, pred: PredId, count: u8, moves: [(Reg, Reg); 4] },
    /// Fetch slots, pop the frame and call a predicate last.
    LastCall { cost: u8, noted: bool, pred: PredId, count: u8, loads: [(Reg, Slot); 4] },
    /// Succeed from a clause with no frame.
    Proceed,
    /// Pop the frame and succeed.
    Return,
    /// Run a built-in where it stands, leaving the other registers alone.
    Inline(InPlace),
    /// `Inline` for arg/3.
    Arg(InPlace),
    /// `Inline` for functor/3.
    Functor(InPlace),
    /// `Inline` for compare/3.
    CompareTerms(InPlace),

    // Choices. An attempt is a choice point that has not been made yet: it lives in a few fields of the machine, and
    // the code after it leaves alone the registers that the alternative needs.
    /// Start an attempt at the code that follows.
    Try { otherwise: Offset },
    /// Start an attempt at a clause.
    TryClause { clause: Offset, otherwise: Offset },
    /// Turn the attempt into a choice point that saves the arguments.
    Neck { arity: u8 },
    /// End the attempt and forget its alternative: a cut.
    Commit,
    /// Push a choice point for the other branch of a disjunction.
    Choose { otherwise: Offset },
    /// Note how many choice points there are.
    Level { reg: Reg },
    /// Remove the choice points made since a `Level`.
    Cut { reg: Reg },
    /// Disable the one choice point that was made just after a `Level`.
    SoftCut { reg: Reg },
    Jump { to: Offset },
    Fail { cost: u8 },
    /// Spend inferences for goals whose instructions carry no cost.
    Count { cost: u8 },
    /// Count a turn of a loop in a built-in, which spends no inferences but must still be interruptible.
    Tick,

    // Indexing.
    /// Fetch one argument of a compound term, counting from zero, or else `[]`.
    Part { to: Reg, from: Reg, part: u8 },
    /// Go by the kind of term in a register; atoms, integers and structures go on to the next instruction.
    Switch { reg: Reg, var: Offset, list: Offset, boxed: Offset },
    /// Look up a term's key in the cases that follow, starting where its masked hash says.
    Lookup { reg: Reg, mask: u32 },
    /// An entry of a `Lookup` table. A vacant place holds the `Jump` for all other keys.
    Case { key: Cell, to: Offset },
    /// Scan the stored clauses instead of attempting the `clauses` that follow, if an index rules out most of them.
    Seek { clauses: u32 },

    // Tests, which go to `otherwise` if they do not hold.
    /// The term is of one of the `classes`.
    IsType { cost: u8, reg: Reg, classes: u16, otherwise: Offset },
    /// The term is (`equal`) or is not an atom or small integer.
    IsConst { cost: u8, reg: Reg, equal: bool, otherwise: Offset, value: Cell },
    /// The terms are (`equal`) or are not identical.
    Identical { cost: u8, a: Reg, b: Reg, equal: bool, otherwise: Offset },
    /// Compare in the standard order.
    Order { cost: u8, a: Reg, b: Reg, accept: Accept, otherwise: Offset },
    /// The terms do not unify. This skips the next instruction, which tests `verdict` if woken goals had to decide.
    Differ { cost: u8, a: Reg, b: Reg, verdict: Reg, otherwise: Offset },
    /// Compare the values of two expressions.
    Compare { cost: u8, a: Reg, b: Reg, accept: Accept, otherwise: Offset },
    /// Compare the value of an expression with a small integer.
    CompareInt { cost: u8, a: Reg, accept: Accept, otherwise: Offset, b: Cell },

    // Arithmetic. An operand may be any expression, and small integers take the fast path.
    Add { cost: u8, to: Reg, a: Reg, b: Reg },
    Subtract { cost: u8, to: Reg, a: Reg, b: Reg },
    Multiply { cost: u8, to: Reg, a: Reg, b: Reg },
    AddInt { cost: u8, to: Reg, a: Reg, b: Cell },
    MultiplyInt { cost: u8, to: Reg, a: Reg, b: Cell },
    Binary { cost: u8, op: Binary, to: Reg, a: Reg, b: Reg },
    BinaryInt { cost: u8, op: Binary, to: Reg, a: Reg, b: Cell },
    Unary { cost: u8, op: Unary, to: Reg, a: Reg },
    Evaluate { cost: u8, to: Reg, a: Reg },

    /// Leave the dispatch loop to do something that the compiler never asks for.
    Service(Service),
}

const _: () = assert!(size_of::<Instr>() == 16);

impl Instr {
    pub fn for_each_offset(&mut self, mut visit: impl FnMut(&mut Offset)) {
        use Instr::*;
        match self {
            Switch { var, list, boxed, .. } => [var, list, boxed].into_iter().for_each(visit),
            TryClause { clause, otherwise } => [clause, otherwise].into_iter().for_each(visit),
            Jump { to } | Case { to, .. } => visit(to),
            Try { otherwise }
            | Choose { otherwise }
            | IsType { otherwise, .. }
            | IsConst { otherwise, .. }
            | Identical { otherwise, .. }
            | Order { otherwise, .. }
            | Differ { otherwise, .. }
            | Compare { otherwise, .. }
            | CompareInt { otherwise, .. } => visit(otherwise),
            _ => {}
        }
    }

    /// The predicate that this calls, and whether the call is noted.
    pub fn callee(self) -> Option<(PredId, bool)> {
        match self {
            Instr::Call { pred, noted, .. }
            | Instr::LoadCall { pred, noted, .. }
            | Instr::Execute { pred, noted, .. }
            | Instr::LastCall { pred, noted, .. } => Some((pred, noted)),
            _ => None,
        }
    }
}

/// Where the search for a key starts in a `Lookup` table, before masking.
#[inline(always)]
pub fn case_hash(key: Cell) -> u32 {
    (key.bits().wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 44) as u32
}

/// The machine's own routines, each at a fixed address. Those that enter a predicate act on the one last called.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Service {
    /// Find, load or compile the predicate, and then enter it.
    Link,
    /// Run a built-in that is written in Rust.
    Native,
    /// Add the caller's module to the meta-arguments, and then enter the predicate.
    Qualify,
    /// Run call/N.
    MetaCall,
    /// Count from one small integer to another, for between/3.
    CountUp,
    /// Run catch/3.
    Catch,
    /// Try the stored clauses of a dynamic or large predicate.
    Scan,
    /// Try the next stored clause.
    Rescan,
    /// Ask a built-in for its next solution.
    Regenerate,
    /// The goal of a catch/3 has succeeded.
    ExitCatch,
    /// The goal of a setup_call_cleanup/3 has no more solutions.
    FailCleanup,
    /// Stands in for an instruction before which woken goals must run.
    Wake,
    /// Go on with the code that woken goals interrupted.
    Resume,
    /// Go on with the alternative of an attempt that woken goals interrupted.
    Reattempt,
    /// Backtracking has come to a bookmark of the stepper's.
    Bookmark,
    /// Call a tabled predicate.
    Tabled,
    /// The goal of a table or of a reset/3 has succeeded.
    ExitDelimiter,
    /// Backtracking has come to a choice point of a table.
    Retry,
    /// The query has an answer.
    Answer,
    /// The query has no more answers.
    Exhausted,
}

impl Service {
    /// Every service, in the order of their addresses.
    #[rustfmt::skip]
    pub const ALL: [Service; 20] = {
        use Service::*;
        [Link, Native, Qualify, MetaCall, CountUp, Catch, Scan, Rescan, Regenerate, ExitCatch, FailCleanup, Wake,
         Resume, Reattempt, Bookmark, Tabled, ExitDelimiter, Retry, Answer, Exhausted]
    };
}

/// The classes that `IsType` tells apart: a bit for each tag, and above those a bit for each kind of blob.
pub mod class {
    use crate::term::{Blob, Tag};

    pub const fn of_blob(kind: Blob) -> u16 {
        256 << kind as u16
    }

    pub const VAR: u16 = 1 << Tag::Ref as u16 | 1 << Tag::AttVar as u16;
    const ATOM: u16 = 1 << Tag::Atom as u16;
    const COMPOUND: u16 = 1 << Tag::List as u16 | 1 << Tag::Struct as u16;
    pub const INTEGER: u16 = 1 << Tag::Int as u16 | of_blob(Blob::Positive) | of_blob(Blob::Negative);
    const FLOAT: u16 = of_blob(Blob::Float);

    /// The type tests, each with the classes that it accepts.
    pub const TESTS: [(&str, u16); 9] = [
        ("var", VAR),
        ("nonvar", !VAR),
        ("atom", ATOM),
        ("integer", INTEGER),
        ("float", FLOAT),
        ("number", INTEGER | FLOAT),
        ("atomic", !(VAR | COMPOUND)),
        ("compound", COMPOUND),
        ("callable", ATOM | COMPOUND),
    ];
}
