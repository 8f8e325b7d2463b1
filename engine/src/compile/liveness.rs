//! The second pass: which variables are still needed after each goal.
//!
//! It goes backwards, adding each goal's variables to those that follow it. A variable counts as needed even before
//! its first occurrence, which does no harm: until then it has no value to keep.
//!
//! ```text
//! grandparent(X, Z) :-     needed next: X Y Z
//!     parent(X, Y),                       Y Z     so these two get slots: Warren's permanent variables
//!     parent(Y, Z).                       none
//! ```

use super::tree::{Action, Goal, Guard, Step, VarSet};

/// Fills in the `needed` sets of some goals, given what is needed after them, and gives what is needed before.
pub fn annotate(goals: &mut [Goal], mut needed: VarSet) -> VarSet {
    for goal in goals.iter_mut().rev() {
        goal.needed = needed;
        match &mut goal.step {
            // Nothing that follows `fail` is ever run.
            Step::Simple(simple) if matches!(simple.action, Action::Fail) => needed = VarSet::default(),
            Step::Simple(simple) => simple.args.iter().for_each(|arg| arg.for_each_var(&mut |var| needed.insert(var))),
            Step::Fork(fork) => {
                fork.needed = [0, 1].map(|branch| annotate(&mut fork.branches[branch], needed));
                needed = fork.needed[0].union(fork.needed[1]);
                match &mut fork.guard {
                    Guard::Tests(condition) => condition.for_each_var(&mut |var| needed.insert(var)),
                    Guard::Attempt(goals) => {
                        let before = annotate(goals, needed);
                        keep_throughout(goals, fork.needed[1]);
                        needed = before.union(fork.needed[1]);
                    }
                    Guard::Choice => {}
                }
            }
        }
    }
    needed
}

/// Makes variables needed all through an attempt, whose alternative expects to find them where they were.
fn keep_throughout(goals: &mut [Goal], kept: VarSet) {
    for goal in goals {
        goal.needed = goal.needed.union(kept);
        if let Step::Fork(fork) = &mut goal.step {
            fork.needed = fork.needed.map(|needed| needed.union(kept));
            fork.branches.iter_mut().for_each(|branch| keep_throughout(branch, kept));
        }
    }
}
