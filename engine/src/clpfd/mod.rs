//! Constraints over integers: the solver under library(clpfd).
//!
//! Everything that it knows is in heap terms, so backtracking, collection and copying need no code here. A variable's
//! domain is in its attribute (`variable`), with the propagators that wait on it. Posting a constraint (`post`,
//! `expression`, `reify`, `sum`) narrows domains and makes propagators, and the `store` then runs those that were woken
//! until none can narrow any more. `labeling` makes the choices of a search, whose choice points are Prolog's own.

mod bound;
mod domain;
mod explain;
mod expression;
mod labeling;
mod narrow;
mod origin;
mod post;
mod propagators;
mod reflect;
mod reify;
mod search_tree;
mod store;
mod sum;
mod unfold;
mod variable;

use crate::builtins::{Builtin, builtins};

pub use reflect::operators;
pub use unfold::unfold;

builtins! {
    "$fd_post(+Constraint)", "Posts a constraint.", post::post;
    "$fd_post_parts(+Goal, +Constraints, +Hidden)", "Posts constraints in the name of a goal.", post::post_parts;
    "$fd_expect(+Kind, @List)", "Checks for a `list`, one of `integers`, or one of `terms` that may be.", post::expect;
    "$fd_unified(+Attribute, +Value)", "Propagates the binding of a constrained variable.", post::unified;
    "$fd_domain(?Var, -Domain)", "Gives a variable's domain.", reflect::domain;
    "$fd_degree(?Var, -Count)", "Counts the propagators that a variable has had.", reflect::degree;
    "$fd_set(+Domain, -Set)", "Puts a domain in its simplest form.", reflect::set;
    "$fd_measure(+Domain, -Min, -Max, -Size)", "Gives the bounds and the size of a domain.", reflect::measure;
    "$fd_goals(+Var, -Goals, ?Tail)", "Gives a variable's constraints that have not been shown.", reflect::goals;
    "$fd_search(+Options, +Vars, -Search, -Goals, -Count)", "Checks the arguments of labeling/2.", labeling::begin;
    "$fd_select(+Search, +Vars, -Step)", "Picks the next variable, and how to split it.", labeling::select;
    "$fd_choose(+Search, +Var, +Relation, +Value, +Vars, -Step)", "Makes a choice, and selects again.", labeling::choose;
    "$fd_next(+Search, +Var, +Value, -Next)", "Gives the value to try after another.", labeling::next;
    "$fd_begin_tree(+Search, +Form)", "Starts to record a search.", search_tree::begin;
    "$fd_end_tree(-Report)", "Gives the recorded search as text or as a picture.", search_tree::end;
}

/// The tables of this room.
pub const FAMILIES: &[&[Builtin]] = &[BUILTINS];
