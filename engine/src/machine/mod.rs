//! The machine: a register machine in the line of Warren's, with every variable on the heap.
//!
//! `dispatch` runs instructions until one needs more than its few local variables, and `run` then does that work and
//! sends it back in. Nothing re-enters the loop: a built-in that needs a goal run returns that request.
//! docs/machine.md follows a query through it, and gives Warren's word for each of ours.

/// Does something for each number below a count, and below a constant of at most 8. A loop over an instruction's
/// operands is short, and the optimiser would not unroll it for WebAssembly.
macro_rules! unrolled {
    ($number:ident < $count:expr, $most:expr, $action:expr) => {
        unrolled!($number, usize::from($count), $most, $action, 0 1 2 3 4 5 6 7)
    };
    ($number:ident, $count:expr, $most:expr, $action:expr, $($each:literal)*) => {
        'all: { $(
            let $number = std::convert::identity::<usize>($each);
            if $number == $most || $number == $count { break 'all }
            $action;
        )* }
    };
}

mod blame;
mod call;
mod cleanup;
mod continuation;
mod dispatch;
mod error_context;
mod flags;
mod gc;
mod hooks;
mod link;
mod mutation;
mod native;
mod occurs;
mod poll;
mod run;
mod scan;
mod stacks;
mod state;
mod step;
mod throw;
mod unify;
mod wake;

pub use blame::Location;
pub use continuation::{Frame, FrameKind, FrameLayout, Mark};
pub use error_context::ErrorContext;
pub use flags::{Flags, Unknown};
pub use gc::Collector;
pub use hooks::Tabling;
pub use link::add_modules;
pub use native::{Flow, Native, Solution};
pub use poll::{Alarm, Event, Limits};
pub use run::Outcome;
pub use scan::ScanMode;
pub use state::{State, States};

use crate::arithmetic::Evaluator;
use crate::compile::{NativeId, Reg};
use crate::database::{Address, Database};
use crate::host::Host;
use crate::syntax::OperatorTables;
use crate::term::{Atom, Cell, Copier, HasHeap, Heap};
use call::Calls;
use cleanup::Finalizer;
use hooks::{Helpers, Hooks};
use poll::Meter;
use rustc_hash::FxHashMap;
use stacks::Stacks;
use unify::Trail;

struct Registers([Cell; 256]);

impl std::ops::Index<Reg> for Registers {
    type Output = Cell;

    #[inline(always)]
    fn index(&self, reg: Reg) -> &Cell {
        &self.0[usize::from(reg.0)]
    }
}

impl std::ops::IndexMut<Reg> for Registers {
    #[inline(always)]
    fn index_mut(&mut self, reg: Reg) -> &mut Cell {
        &mut self.0[usize::from(reg.0)]
    }
}

/// One Prolog engine's whole state. The registers come first, so that the dispatch loop needs one pointer for both.
#[repr(C)]
pub struct Machine {
    regs: Registers,
    pub heap: Heap,
    pub db: Database,
    pub operators: OperatorTables,
    pub flags: Flags,
    pub evaluator: Evaluator,
    pub copier: Copier,
    /// What the layers above keep: streams, the loader, the tracer.
    pub states: States,
    /// The module from which the running built-in was called.
    pub context: Atom,
    pub limits: Limits,
    pub collector: Collector,
    /// Where the latest exception was raised.
    pub error_context: ErrorContext,
    pub hooks: Hooks,

    pc: Address,
    calls: Calls,
    stacks: Stacks,
    trail: Trail,
    meter: Meter,
    /// The choice points that cannot just be dropped, oldest first.
    finalizers: Vec<Finalizer>,
    /// Goals to run before anything else, beside those that bindings have woken.
    pending_goals: Vec<Cell>,
    /// Each global variable's box on the heap.
    globals: FxHashMap<Atom, Cell>,
    natives: Vec<Native>,
    helpers: Helpers,
    /// Whether every goal is handed over to the stepper.
    is_stepping: bool,
    scan_args: Vec<Cell>,
    pub host: Host,
}

impl Default for Machine {
    fn default() -> Machine {
        let (mut db, mut host) = (Database::default(), Host::default());
        Machine {
            helpers: Helpers::new(&mut db),
            heap: Heap::default(),
            db,
            operators: OperatorTables::default(),
            flags: Flags::default(),
            evaluator: Evaluator::new(&mut host),
            copier: Copier::default(),
            states: States::default(),
            context: Atom::USER,
            limits: Limits::default(),
            collector: Collector::default(),
            error_context: ErrorContext::default(),
            hooks: Hooks::default(),
            regs: Registers([Cell::default(); 256]),
            pc: Address::FAIL,
            calls: Calls::default(),
            stacks: Stacks::default(),
            trail: Trail::default(),
            meter: Meter::default(),
            finalizers: Vec::new(),
            pending_goals: Vec::new(),
            globals: FxHashMap::default(),
            natives: Vec::new(),
            is_stepping: false,
            scan_args: Vec::new(),
            host,
        }
    }
}

impl HasHeap for Machine {
    fn heap(&mut self) -> &mut Heap {
        &mut self.heap
    }
}

impl Machine {
    /// The state of one of the layers above, which is made on first use.
    #[inline]
    pub fn state<T: State + Default>(&mut self) -> &mut T {
        self.states.get()
    }

    pub fn add_native(&mut self, native: Native) -> NativeId {
        self.natives.push(native);
        NativeId(self.natives.len() as u16 - 1)
    }
}
