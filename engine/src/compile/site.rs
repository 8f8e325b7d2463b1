//! What the machine knows about compiled code beside its instructions.

use super::{Arrival, Instr, Reg, Slot};

/// A set of registers or of slots.
#[derive(Clone, Copy, Default, PartialEq, Debug)]
pub struct Bits(u128);

impl Bits {
    /// Registers and slots beyond this are never given to a variable.
    pub const CAPACITY: usize = 128;

    pub fn first(count: usize) -> Bits {
        (0..count as u8).collect()
    }

    pub fn insert(&mut self, member: u8) {
        self.0 |= 1 << member;
    }

    pub fn remove(&mut self, member: u8) {
        self.0 &= !(1 << member);
    }

    pub fn contains(self, member: u8) -> bool {
        self.0.checked_shr(member.into()).is_some_and(|bits| bits & 1 != 0)
    }

    pub fn union(self, other: Bits) -> Bits {
        Bits(self.0 | other.0)
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as u8);
            self.0 &= self.0.wrapping_sub(1);
            lowest
        })
    }
}

impl FromIterator<u8> for Bits {
    fn from_iter<I: IntoIterator<Item = u8>>(members: I) -> Bits {
        Bits(members.into_iter().fold(0, |bits, member| bits | 1 << member))
    }
}

/// A slot that holds the level of a cut.
#[derive(Clone, Copy, Debug)]
pub struct LevelSlot {
    pub slot: Slot,
    /// Whether the cut is that of `*->`.
    pub is_soft: bool,
}

/// A run of instructions that does one step of a clause, and the state of the machine when it is done.
#[derive(Clone, Default, Debug)]
pub struct Site {
    /// Which of the unit's clauses this is in.
    pub clause: u32,
    /// The cell of the clause's record that holds the goal: 0 for the head.
    pub goal: u32,
    /// Where the run ends, from the start of the unit.
    pub end: u32,
    /// The registers that are still needed, for woken goals to save.
    pub regs: Bits,
    /// The slots that are still needed, for the collector.
    pub slots: Bits,
    /// Those of the slots that hold no terms, for continuations.
    pub levels: Box<[LevelSlot]>,
    /// Whether the clause has pushed its frame.
    pub framed: bool,
    /// Whether a cut that needed no instruction comes next, so that woken goals must leave no choice point.
    pub commits: bool,
    /// For an inlined goal that can raise an error, where the goal's variables are, by their cell in the record.
    pub operands: Option<Box<[(u32, Reg)]>>,
}

/// What a listing says beside an instruction. A variable is given by its cell in the clause's record.
#[derive(Clone, Copy)]
pub enum Note {
    Clause(usize, Arrival),
    Reg(u32, Reg),
    Slot(u32, Slot),
}

/// The compiler's result.
#[derive(Default)]
pub struct Compiled {
    /// Each instruction, with the number of its site.
    pub instrs: Vec<(Instr, u32)>,
    pub sites: Vec<Site>,
    /// Where to start, for each tag that the first argument may have.
    pub entries: [u32; 8],
    /// If they were asked for, each with the place of its instruction.
    pub notes: Option<Vec<(usize, Note)>>,
}
