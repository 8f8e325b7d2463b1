//! The code space: every instruction in the engine, in one array, and the way from an address back to its clause.
//!
//! Code is installed a unit at a time. A unit that is no longer wanted may still be running, so it is only retired;
//! its room is used again once the collector has found no frame or choice point inside it.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Clause;
use super::gaps::Gaps;
use crate::compile::{Compiled, Instr, PredId, Service, Site};

/// A place in the code space.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default, Debug)]
pub struct Address(pub u32);

impl Address {
    /// Holds a `Fail`.
    pub const FAIL: Address = Address(0);
    /// Holds a `Proceed`.
    pub const PROCEED: Address = Address(1);
    /// Holds a `Return`.
    pub const RETURN: Address = Address(2);
    /// Stands for the code of a clause that cannot be compiled.
    pub const INTERPRETED: Address = Address::FAIL;

    #[inline(always)]
    pub const fn of(service: Service) -> Address {
        Address(3 + service as u32)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The code of one predicate, or of one stored clause.
pub struct Unit {
    pub pred: PredId,
    pub start: Address,
    length: usize,
    /// Whether it is kept even when it has been retired and is not running.
    is_pinned: bool,
    pub sites: Box<[Site]>,
    /// Keeps the clauses' atoms alive, and tells errors where they happened.
    pub clauses: Vec<Arc<Clause>>,
}

impl Unit {
    fn bytes(&self) -> usize {
        self.sites.len() * size_of::<Site>() + self.clauses.iter().map(|clause| clause.bytes()).sum::<usize>()
    }
}

/// The unit and the site that an instruction belongs to.
#[derive(Clone, Copy)]
struct Origin {
    unit: u32,
    site: u32,
}

const NOWHERE: Origin = Origin { unit: u32::MAX, site: u32::MAX };

pub struct Code {
    pub instrs: Vec<Instr>,
    origins: Vec<Origin>,
    units: Vec<Option<Unit>>,
    vacant_units: Vec<u32>,
    gaps: Gaps,
    retired: Vec<u32>,
    unit_bytes: usize,
    /// The memory that retired units hold.
    pub retired_bytes: usize,
    /// The instructions that a `Wake` stands in for.
    displaced: FxHashMap<Address, Instr>,
}

impl Default for Code {
    fn default() -> Code {
        let mut instrs = vec![Instr::Fail { cost: 0 }, Instr::Proceed, Instr::Return];
        instrs.extend(Service::ALL.map(Instr::Service));
        Code {
            origins: vec![NOWHERE; instrs.len()],
            instrs,
            units: Vec::new(),
            vacant_units: Vec::new(),
            gaps: Gaps::default(),
            retired: Vec::new(),
            unit_bytes: 0,
            retired_bytes: 0,
            displaced: FxHashMap::default(),
        }
    }
}

impl Code {
    pub fn install(&mut self, pred: PredId, compiled: Compiled, clauses: Vec<Arc<Clause>>) -> Address {
        // The place after the last instruction is the unit's too: a last call leaves that address, and a trap may go there.
        let length = compiled.instrs.len() + 1;
        let start = self.gaps.take(length).unwrap_or_else(|| {
            let end = self.instrs.len();
            self.instrs.resize(end + length, Instr::Proceed);
            self.origins.resize(end + length, NOWHERE);
            end
        });
        let start = Address(start as u32);
        let unit = self.vacant_units.pop().unwrap_or_else(|| {
            self.units.push(None);
            self.units.len() as u32 - 1
        });
        for (at, (instr, site)) in
            (start.index()..).zip(compiled.instrs.into_iter().chain([(Instr::Proceed, u32::MAX)]))
        {
            self.instrs[at] = instr;
            self.origins[at] = Origin { unit, site };
        }
        let installed = Unit { pred, start, length, is_pinned: false, sites: compiled.sites.into(), clauses };
        self.unit_bytes += installed.bytes();
        self.units[unit as usize] = Some(installed);
        start
    }

    /// The predicate whose code an address is in.
    pub fn owner(&self, address: Address) -> PredId {
        self.units[self.origins[address.index()].unit as usize].as_ref().expect("the code is running").pred
    }

    pub fn instr_before(&self, address: Address) -> Option<Instr> {
        self.instrs.get(address.index().checked_sub(1)?).copied()
    }

    /// The site of the instruction before `address`: the one that a return address or a program counter has just left.
    #[inline]
    pub fn site_before(&self, address: Address) -> Option<(&Unit, &Site)> {
        let origin = self.origins.get(address.index().checked_sub(1)?)?;
        let unit = self.units.get(origin.unit as usize)?.as_ref()?;
        Some((unit, unit.sites.get(origin.site as usize)?))
    }

    /// How many slots the clause that is waiting at an address has in its frame.
    pub fn frame_size(&self, address: Address) -> Option<usize> {
        (0..address.0).rev().find_map(|at| {
            match self.displaced.get(&Address(at)).unwrap_or(&self.instrs[at as usize]) {
                Instr::Allocate { size, .. } => Some(usize::from(*size)),
                _ => None,
            }
        })
    }

    /// Keeps the unit that an address is in for the life of the engine.
    pub fn pin(&mut self, address: Address) {
        if let Some(Some(unit)) = self.units.get_mut(self.origins[address.index() - 1].unit as usize) {
            unit.is_pinned = true;
        }
    }

    /// Gives up the unit that starts at an address.
    pub fn retire(&mut self, start: Address) {
        let unit = self.origins[start.index()].unit;
        if let Some(Some(retired)) = self.units.get(unit as usize) {
            self.retired_bytes += retired.bytes() + retired.length * size_of::<Instr>();
            self.retired.push(unit);
        }
    }

    /// Frees the retired units that contain none of the addresses in use.
    pub fn sweep(&mut self, in_use: impl Iterator<Item = Address>) {
        let running: FxHashSet<u32> = in_use.map(|address| self.origins[address.index()].unit).collect();
        self.retired_bytes = 0;
        for id in self.retired.extract_if(.., |unit| !running.contains(unit)) {
            let Some(unit) = self.units[id as usize].take_if(|unit| !unit.is_pinned) else { continue };
            let room = unit.start.index()..unit.start.index() + unit.length;
            self.displaced.retain(|address, _| !room.contains(&address.index()));
            self.origins[room.clone()].fill(NOWHERE);
            self.unit_bytes -= unit.bytes();
            let size = self.gaps.free(room, self.instrs.len());
            self.instrs.truncate(size);
            self.origins.truncate(size);
            self.vacant_units.push(id);
        }
    }

    /// The predicates whose code this holds, and the names that it calls.
    pub fn predicates(&self) -> impl Iterator<Item = PredId> {
        let instrs = self.units.iter().flatten().flat_map(|unit| &self.instrs[unit.start.index()..][..unit.length - 1]);
        let called = instrs.chain(self.displaced.values()).filter_map(|instr| Some(instr.callee()?.0));
        self.units.iter().flatten().map(|unit| unit.pred).chain(called)
    }

    pub fn clauses(&self) -> impl Iterator<Item = &Clause> {
        self.units.iter().flatten().flat_map(|unit| &unit.clauses).map(Arc::as_ref)
    }

    pub fn bytes(&self) -> usize {
        self.instrs.len() * (size_of::<Instr>() + size_of::<Origin>()) + self.unit_bytes
    }

    /// Makes the machine stop at an address, once.
    pub fn set_trap(&mut self, address: Address) {
        let instr = std::mem::replace(&mut self.instrs[address.index()], Instr::Service(Service::Wake));
        self.displaced.entry(address).or_insert(instr);
    }

    pub fn clear_trap(&mut self, address: Address) {
        if let Some(instr) = self.displaced.remove(&address) {
            self.instrs[address.index()] = instr;
        }
    }
}
