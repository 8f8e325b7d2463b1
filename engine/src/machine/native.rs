//! Running built-ins that are written in Rust.

use super::Machine;
use super::cleanup::Finalizer;
use super::scan::ScanMode;
use crate::compile::{Instr, Service};
use crate::database::{Address, Definition, PredId};
use crate::term::{Atom, Cell, Result};

/// The most arguments that a built-in written in Rust may have.
const MAX_ARGUMENTS: usize = 8;

/// A built-in's function, which is given its arguments dereferenced.
#[derive(Clone, Copy)]
pub struct Native {
    pub arity: usize,
    pub run: fn(&mut Machine, &[Cell]) -> Result<Flow>,
}

/// Produces a built-in's solutions, one for each call. Like a `State` it must hold no cells, and no atoms but pinned
/// ones and those in its arguments, which it is given afresh each time.
pub(super) type Generator = Box<dyn FnMut(&mut Machine, &[Cell]) -> Result<Solution> + Send>;

/// What one call of a generator came to.
pub struct Solution {
    /// Whether the arguments unified. If not, the bindings are undone and the generator is called again.
    pub matched: bool,
    /// Whether to leave a choice point.
    pub more: bool,
}

/// What a built-in asks the machine to do next. One that only succeeds or fails returns `bool` or `()` instead.
pub enum Flow {
    Fail,
    Succeed,
    /// Run a goal in the built-in's place, as call/1 would in the caller's module. If it is qualified with `system`,
    /// it counts no inferences.
    Call(Cell),
    /// Run one goal, which is no control construct, and count it, without giving it to the stepper.
    CallDirectly(Cell),
    Generate(Box<Generator>),
    /// Unify the first three arguments with the head, body and reference of each clause of a predicate.
    Clauses(PredId, ScanMode),
    /// Return to the host as if with an answer. The built-in fails when the host goes on.
    Pause,
}

impl From<bool> for Flow {
    #[inline(always)]
    fn from(succeeded: bool) -> Flow {
        if succeeded { Flow::Succeed } else { Flow::Fail }
    }
}

impl From<()> for Flow {
    #[inline(always)]
    fn from((): ()) -> Flow {
        Flow::Succeed
    }
}

impl Flow {
    pub fn generate(generator: impl FnMut(&mut Machine, &[Cell]) -> Result<Solution> + Send + 'static) -> Flow {
        Flow::Generate(Box::new(Box::new(generator)))
    }
}

impl Machine {
    /// The request to run a built-in, at no cost in inferences.
    pub fn call_system(&mut self, name: &str, args: &[Cell]) -> Flow {
        let goal = self.heap.build(name, args);
        Flow::Call(self.heap.qualified(Atom::SYSTEM, goal))
    }

    /// The first arguments, from a register on, dereferenced.
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn fetch(&self, first: usize, args: &mut [Cell]) {
        unrolled!(at < args.len(), MAX_ARGUMENTS, args[at] = self.heap.deref(self.regs.0[first + at]));
    }

    #[inline]
    pub(super) fn run_native(&mut self) -> Result<()> {
        let link = self.db.link_of(self.calls.callee);
        let Definition::Native(id) = self.db[link.target].definition() else { return self.link() };
        let Native { arity, run } = self.natives[usize::from(id.0)];
        self.context = link.context;
        let args = &mut [Cell::default(); MAX_ARGUMENTS][..arity];
        self.fetch(0, args);
        match run(self, args)? {
            Flow::Fail => self.pc = Address::FAIL,
            Flow::Succeed => self.proceed(),
            request => return self.run_request(request, args),
        }
        Ok(())
    }

    pub(super) fn run_request(&mut self, request: Flow, args: &[Cell]) -> Result<()> {
        self.poll_if_much_was_done();
        match request {
            Flow::Call(goal) => {
                let goal = self.after_woken_goals(goal);
                self.call_goal(self.context, goal, 0, true)
            }
            Flow::CallDirectly(goal) => self.call_goal(self.context, goal, 0, false),
            Flow::Generate(generator) => self.generate(*generator, args),
            Flow::Clauses(pred, mode) => self.scan(pred, mode),
            Flow::Pause => {
                self.pc = Address::of(Service::Answer);
                Ok(())
            }
            Flow::Fail | Flow::Succeed => unreachable!("these need no more work"),
        }
    }

    /// Succeeds from a built-in.
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(super) fn proceed(&mut self) {
        self.pc = self.stacks.continuation;
        self.poll_if_much_was_done();
        if self.has_woken_goals() {
            self.call_woken_goals();
        }
    }

    /// What comes before and after the call is apart from it, since a browser's build slows all that might wait.
    #[inline(always)]
    pub(super) fn run_inline(&mut self) -> Result<()> {
        let mut values = [Cell::default(); 3];
        let (Native { arity, run }, name) = self.prepare_inline(&mut values);
        let flow = run(self, &values[..arity])?;
        self.finish_inline(flow, name, &values[..arity]);
        Ok(())
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn prepare_inline(&mut self, values: &mut [Cell; 3]) -> (Native, Atom) {
        use Instr::*;
        let (Inline(call) | Arg(call) | Functor(call) | CompareTerms(call)) = self.db.code.instrs[self.pc.index() - 1]
        else {
            unreachable!("only these run a built-in in place")
        };
        unrolled!(position < call.count, 3, {
            if call.fresh >> position & 1 != 0 {
                self.regs[call.args[position]] = self.heap.new_var();
                values[position] = self.regs[call.args[position]];
            } else {
                values[position] = self.heap.deref(self.regs[call.args[position]]);
            }
        });
        (self.natives[usize::from(call.native.0)], call.name)
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn finish_inline(&mut self, flow: Flow, name: Atom, args: &[Cell]) {
        match flow {
            Flow::Succeed => {}
            Flow::Fail => {
                self.pc = Address::FAIL;
                return self.poll_if_much_was_done();
            }
            // It needs a real call after all, which it gets as if it had been woken.
            _ => {
                let goal = self.heap.compound(name, args);
                self.pending_goals.push(self.heap.qualified(Atom::SYSTEM, goal));
            }
        }
        self.poll_if_much_was_done();
        if self.has_woken_goals() {
            self.set_trap();
        }
    }

    fn generate(&mut self, mut generator: Generator, args: &[Cell]) -> Result<()> {
        let (level, callee) = (self.level(), Cell::count(self.calls.callee.0 as usize));
        self.push_choice(Address::of(Service::Regenerate), std::iter::once(callee).chain(args.iter().copied()));
        let solution = generator(self, args)?;
        if solution.more {
            self.push_finalizer(Finalizer { choice: level, generator: Some(generator) });
        } else {
            self.cut(level);
        }
        if solution.matched {
            self.proceed();
        } else {
            self.pc = Address::FAIL;
        }
        Ok(())
    }

    pub(super) fn regenerate(&mut self) -> Result<()> {
        let generator =
            self.pop_finalizer().and_then(|finalizer| finalizer.generator).expect("its choice point has a finalizer");
        self.calls.callee = PredId(self.regs.0[0].index() as u32);
        self.context = self.db[self.calls.callee].module;
        let arity = self.db[self.calls.callee].functor.arity();
        let args = &mut [Cell::default(); MAX_ARGUMENTS][..arity];
        self.fetch(1, args);
        self.generate(generator, args)
    }
}
