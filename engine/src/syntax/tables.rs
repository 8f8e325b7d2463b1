//! Which operators each module reads with.
//!
//! A module sees its own operators, then those of the module that it is in, which for all but a unit of tests is
//! `user`. One that has declared any has a whole table of its own, so that reading never looks in two.

use std::collections::BTreeMap;
use std::ops::Deref;

use super::{Operator, OperatorKind, Operators};
use crate::term::Atom;

/// What op/3 says of one name. Priority zero hides an operator.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Declaration {
    pub priority: u16,
    pub kind: OperatorKind,
    pub name: String,
}

impl Declaration {
    pub fn apply_to(&self, table: &mut Operators) {
        table.define(&self.name, self.priority, self.kind);
    }

    /// The operator of a table that this would replace.
    pub fn rival_in(&self, table: &Operators) -> Option<Operator> {
        table.roles(&self.name).iter().find(|it| it.kind.position() == self.kind.position())
    }

    pub fn holds_in(&self, table: &Operators) -> bool {
        self.rival_in(table) == (self.priority > 0).then_some(Operator { priority: self.priority, kind: self.kind })
    }

    fn key(&self) -> (String, usize) {
        (self.name.clone(), self.kind.position())
    }
}

struct Scope {
    /// The atom is pinned.
    module: Atom,
    /// `user`, or the module of an earlier scope.
    outer: Atom,
    /// By name and position.
    own: BTreeMap<(String, usize), Declaration>,
    table: Operators,
}

/// The operators of every module. It dereferences to those of `user`, with which terms are written.
#[derive(Default)]
pub struct OperatorTables {
    user: Operators,
    scopes: Vec<Scope>,
}

impl Deref for OperatorTables {
    type Target = Operators;

    fn deref(&self) -> &Operators {
        &self.user
    }
}

impl OperatorTables {
    pub fn of(&self, module: Atom) -> &Operators {
        self.scopes.iter().find(|scope| scope.module == module).map_or(&self.user, |scope| &scope.table)
    }

    /// Has a module see the operators of `outer`, unless it has a table already.
    pub fn nest(&mut self, module: Atom, outer: Atom) {
        if outer != Atom::USER {
            self.nest(outer, Atom::USER);
        }
        if module != Atom::USER && self.scopes.iter().all(|scope| scope.module != module) {
            self.scopes.push(Scope { module, outer, own: BTreeMap::new(), table: self.of(outer).clone() });
        }
    }

    /// Declares an operator in a module, and so in those inside it that have none of their own in its place.
    pub fn declare(&mut self, module: Atom, declaration: &Declaration) {
        self.nest(module, Atom::USER);
        if module == Atom::USER {
            declaration.apply_to(&mut self.user);
        }
        let (key, mut changed) = (declaration.key(), vec![module]);
        for scope in &mut self.scopes {
            if scope.module == module {
                scope.own.insert(key.clone(), declaration.clone());
            } else if changed.contains(&scope.outer) && !scope.own.contains_key(&key) {
                changed.push(scope.module);
            } else {
                continue;
            }
            declaration.apply_to(&mut scope.table);
        }
    }

    /// What the modules other than `user` have declared or imported, oldest module first.
    pub fn local(&self) -> impl Iterator<Item = (Atom, &Declaration)> {
        self.scopes.iter().flat_map(|scope| scope.own.values().map(|declaration| (scope.module, declaration)))
    }

    /// About how much memory the modules' tables take.
    pub fn bytes(&self) -> usize {
        self.scopes.iter().map(|scope| scope.table.bytes()).sum()
    }
}
