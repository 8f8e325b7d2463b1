//! Translating a clause or a query: its variables, its control, and the calls of the program's own predicates.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Mistake;
use super::domains::{Domain, Key, Scope};
use super::parser::{COMPARISONS, Form, Parsed, Tree};
use super::values::list;
use crate::builtins::predicates::{EXPANSION_HOOKS, is_protected};
use crate::diagnostics::calls::meta_arguments;
use crate::machine::Machine;
use crate::source::translation::{LIBRARY, NamedVariable, Node, Shape, Translated};
use crate::source::words;
use crate::syntax::Span;
use crate::term::{Atom, Cell, Functor};

/// The predicates by which a standard program changes how Prolog works, beside the expansion hooks.
const HOOKS: [&str; 5] = ["portray", "message_hook", "file_search_path", "library_directory", "end_of_file"];

/// Where the clauses are going.
#[derive(Default)]
pub struct Target {
    /// From a module they call library/on_import/turbo_support.pl. With none they go in a text, beside a part of that.
    pub module: Option<String>,
    /// The predicates of the program that must give way to that part.
    pub needed: FxHashSet<Key>,
}

impl Target {
    /// What a predicate of the program is called. It gets `my_` before a name that it cannot have.
    pub fn name(&self, key @ (name, arity): &Key) -> String {
        let is_hook = HOOKS.contains(&&**name) || EXPANSION_HOOKS.contains(&&**name);
        let is_needed = self.needed.contains(key);
        if is_protected(name, *arity) || is_hook || is_needed { format!("my_{name}") } else { name.clone() }
    }
}

/// What a support predicate is called in a text that also has the program's.
pub fn support_name(scope: &Scope, name: &str) -> String {
    let next = scope.predicates.range((name.to_owned(), 0)..).next();
    if next.is_some_and(|(key, _)| key.0 == name) { format!("turbo_{name}") } else { name.into() }
}

/// What is known of a variable at some point of its clause.
#[derive(Clone, Default)]
pub struct Knowledge {
    pub domain: Domain,
    /// Whether it has been in a goal. The dialect's goals leave no argument free.
    pub is_bound: bool,
}

/// What a clause does with the predicates.
#[derive(Default)]
pub struct Uses {
    pub called: Vec<(Key, Span)>,
    pub changed: Vec<Key>,
    pub writes: bool,
    pub needs_user: bool,
}

pub struct Translator<'a> {
    m: &'a mut Machine,
    pub scope: &'a Scope,
    pub target: &'a Target,
    text: &'a str,
    pub is_query: bool,
    pub is_in_head: bool,
    /// Those that the translation has added have no occurrences.
    variables: Vec<NamedVariable>,
    /// The place of each among those, by its name in small letters.
    numbers: FxHashMap<String, usize>,
    known: FxHashMap<String, Knowledge>,
    /// Each change to `known` with what it replaced, so that a branch can be undone.
    trail: Vec<(String, Knowledge)>,
    /// The goals that must come before and after the one that is being translated.
    pub before: Vec<Node>,
    pub after: Vec<Node>,
    pub uses: Uses,
    pub warnings: Vec<Mistake>,
}

pub fn node(name: &str, args: impl IntoIterator<Item = Node>, span: &Span) -> Node {
    Node { shape: Shape::Term(name.into(), args.into_iter().collect()), span: span.clone() }
}

pub fn chain(name: &'static str, links: Vec<Node>, span: &Span) -> Node {
    match <[Node; 1]>::try_from(links) {
        Ok([only]) => only,
        Err(links) => Node { shape: Shape::Chain(name, links), span: span.clone() },
    }
}

impl<'a> Translator<'a> {
    pub fn new(m: &'a mut Machine, scope: &'a Scope, target: &'a Target, text: &'a str) -> Translator<'a> {
        let (variables, numbers, known, trail, before, after, uses, warnings) = Default::default();
        let (is_query, is_in_head) = (false, false);
        Translator {
            m,
            scope,
            target,
            text,
            is_query,
            is_in_head,
            variables,
            numbers,
            known,
            trail,
            before,
            after,
            uses,
            warnings,
        }
    }

    pub fn quoted(&self, span: &Span) -> String {
        format!("`{}`", words::shortened(&self.text[span.clone()]))
    }

    pub fn variable(&mut self, name: &str, span: &Span) -> Node {
        if name == "_" {
            return Node { shape: Shape::Anonymous, span: span.clone() };
        }
        let number = *self.numbers.entry(name.to_lowercase()).or_insert(self.variables.len());
        if number == self.variables.len() {
            self.variables.push(NamedVariable { name: name.into(), occurrences: 0, offset: span.start });
        }
        self.variables[number].occurrences += 1;
        Node { shape: Shape::Variable(number), span: span.clone() }
    }

    /// A variable that the source lacks. `finish` makes its name differ from the others.
    pub fn new_variable(&mut self, name: &str, span: &Span) -> Node {
        self.variables.push(NamedVariable { name: name.into(), occurrences: 0, offset: span.start });
        Node { shape: Shape::Variable(self.variables.len() - 1), span: span.clone() }
    }

    pub fn knowledge(&self, name: &str) -> Knowledge {
        self.known.get(&name.to_lowercase()).cloned().unwrap_or_default()
    }

    fn learn(&mut self, name: &str, knowledge: Knowledge) {
        if name != "_" {
            let old = self.known.insert(name.to_lowercase(), knowledge);
            self.trail.push((name.to_lowercase(), old.unwrap_or_default()));
        }
    }

    /// Gives a variable a domain, unless it has one.
    pub fn learn_domain(&mut self, name: &str, domain: &Domain) {
        if let Knowledge { domain: Domain::Any, is_bound } = self.knowledge(name) {
            self.learn(name, Knowledge { domain: domain.clone(), is_bound });
        }
    }

    fn learn_bound(&mut self, tree: &Tree) {
        match &tree.form {
            Form::Variable(name) => self.learn(name, Knowledge { is_bound: true, ..self.knowledge(name) }),
            _ => tree.parts.iter().for_each(|part| self.learn_bound(part)),
        }
    }

    /// A call of a predicate of library/on_import/turbo_support.pl.
    pub fn support(&self, name: &str, args: impl IntoIterator<Item = Node>, span: &Span) -> Node {
        match self.target.module {
            Some(_) => node(":", [node(LIBRARY, [], span), node(name, args, span)], span),
            None => node(&support_name(self.scope, name), args, span),
        }
    }

    /// An argument of such a call that names the program's predicates.
    pub fn in_program(&self, term: Node) -> Node {
        let span = term.span.clone();
        chain(":", self.target.module.iter().map(|module| node(module, [], &span)).chain([term]).collect(), &span)
    }

    /// A head, a call or a fact of one of the program's predicates. The call of a function still lacks its result.
    pub fn own(&mut self, key: &Key, tree: &Tree) -> Parsed<Node> {
        let known: Vec<Domain> = tree.parts.iter().map(|part| self.domain_of(part)).collect();
        let name = if self.scope.predicates.contains_key(key) { self.target.name(key) } else { key.0.clone() };
        Ok(node(&name, self.terms(&tree.parts, &self.scope.arguments_given(key, &known))?, &tree.span))
    }

    pub fn clause(&mut self, key: &Key, head: &Tree, body: Option<&Tree>, span: &Span) -> Parsed<Node> {
        self.is_in_head = true;
        let head = self.own(key, head)?;
        self.is_in_head = false;
        // What the head converts or computes has its value only when the body has run.
        let (last, mut goals) = (std::mem::take(&mut self.before), Vec::new());
        body.map_or(Ok(()), |body| self.goal(body, &mut goals))?;
        goals.extend(last);
        let body_span = body.map_or(span, |body| &body.span);
        Ok(match goals.is_empty() {
            true => Node { span: span.clone(), ..head },
            false => node(":-", [head, chain(",", goals, body_span)], span),
        })
    }

    /// The goal as a clause whose arguments are its named variables, and the `Name = Value` of each for an answer.
    pub fn goal_clause(&mut self, name: &str, body: &Tree, span: &Span) -> Parsed<(Node, Node, Vec<Node>)> {
        let body = self.body(body)?;
        let named = self.variables.iter().enumerate().filter(|(_, it)| it.occurrences > 0 && !it.name.starts_with('_'));
        let (mut args, mut bindings) = (Vec::new(), Vec::new());
        for (number, variable) in named {
            let value = Node { shape: Shape::Variable(number), span: span.clone() };
            let shown = self.printable(value.clone(), &self.knowledge(&variable.name).domain)?;
            bindings.push(node("=", [node(&variable.name, [], span), shown], span));
            args.push(value);
        }
        Ok((node(name, args, span), body, bindings))
    }

    /// The goal that prints every answer of the goal's clause.
    pub fn show_answers(&self, head: Node, bindings: Vec<Node>) -> Node {
        let span = head.span.clone();
        self.support("show_answers", [self.in_program(head), list(bindings, &span)], &span)
    }

    pub fn body(&mut self, tree: &Tree) -> Parsed<Node> {
        let outer = (std::mem::take(&mut self.before), std::mem::take(&mut self.after));
        let mut goals = Vec::new();
        self.goal(tree, &mut goals)?;
        (self.before, self.after) = outer;
        Ok(chain(",", goals, &tree.span))
    }

    /// Translates bodies that are alternatives. Of what they teach, only the domains are kept.
    pub fn branches(&mut self, trees: &[Tree]) -> Parsed<Vec<Node>> {
        let (mark, mut bodies, mut domains) = (self.trail.len(), Vec::new(), FxHashMap::<String, Domain>::default());
        for tree in trees {
            bodies.push(self.body(tree)?);
            let changes = self.trail.split_off(mark);
            for (name, _) in &changes {
                let new = self.knowledge(name).domain;
                domains.entry(name.clone()).and_modify(|old| *old = self.scope.either(old, &new)).or_insert(new);
            }
            self.known.extend(changes.into_iter().rev());
        }
        domains.into_iter().for_each(|(name, domain)| self.learn_domain(&name, &domain));
        Ok(bodies)
    }

    fn goal(&mut self, tree: &Tree, goals: &mut Vec<Node>) -> Parsed<()> {
        let (span, key) = (&tree.span, tree.predicate());
        let calls = match (&tree.form, &tree.parts[..], &key) {
            (Form::And, parts, _) => return parts.iter().try_for_each(|part| self.goal(part, goals)),
            (Form::Or, parts, _) => return self.branches(parts).map(|bodies| goals.push(chain(";", bodies, span))),
            (Form::Operator("="), [left, right], _) => vec![self.equality(left, right, span)?],
            (Form::Operator(sign), [left, right], _) if COMPARISONS.contains(sign) => {
                vec![self.comparison(sign, left, right, span)?]
            }
            // The way out must work whatever the program defines.
            (_, _, Some(key)) if self.scope.predicates.contains_key(key) && !(self.is_query && key.0 == "halt") => {
                self.uses.called.push((key.clone(), span.clone()));
                vec![self.own(key, tree)?]
            }
            (_, _, Some(key)) => match self.built_in(key, tree)? {
                Some(calls) => calls,
                None => vec![self.foreign(key, tree)?],
            },
            _ => return Err(Mistake::error(span.clone(), format!("{} is a value, and not a goal", self.quoted(span)))),
        };
        goals.extend(self.before.drain(..).chain(calls).chain(self.after.drain(..)));
        if !key.is_some_and(|(name, _)| matches!(&*name, "not" | "free")) {
            self.learn_bound(tree);
        }
        Ok(())
    }

    /// A call of what is neither the program's nor the dialect's, such as why/1. Its goals are in the dialect.
    fn foreign(&mut self, key: &Key, tree: &Tree) -> Parsed<Node> {
        self.uses.called.push((key.clone(), tree.span.clone()));
        let functor = Functor::new(self.m.heap.atoms.intern(&key.0), key.1);
        let (kinds, mut args) = (meta_arguments(self.m, Atom::USER, functor), Vec::new());
        for (position, part) in tree.parts.iter().enumerate() {
            let is_goal = kinds.get(position).is_some_and(|&kind| kind == Cell::int(0) || kind == Atom::CARET.into());
            args.push(match part.form {
                Form::Variable(_) => self.term(part, &Domain::Any)?,
                _ if is_goal => self.body(part)?,
                _ if self.is_query => self.literally(part, matches!(&*key.0, "listing" | "spy" | "nospy" | "edit"))?,
                _ => self.term(part, &Domain::Any)?,
            });
        }
        let name = match &tree.form {
            Form::Name(name) if self.is_query && name.starts_with(char::is_lowercase) => name,
            _ => &key.0,
        };
        Ok(node(name, args, &tree.span))
    }

    /// A term in which nothing is evaluated, as the `move/2` of `spy(move/2)`, which `is_indicator`.
    fn literally(&mut self, tree: &Tree, is_indicator: bool) -> Parsed<Node> {
        let parts = tree.parts.iter().map(|part| self.literally(part, is_indicator)).collect::<Parsed<Vec<_>>>()?;
        let own = |name: &str| self.scope.predicates.keys().find(|key| is_indicator && key.0 == name.to_lowercase());
        Ok(match &tree.form {
            Form::Name(name) => node(&own(name).map_or(name.clone(), |key| self.target.name(key)), parts, &tree.span),
            Form::Operator(sign) => node(sign, parts, &tree.span),
            Form::List => chain(".", parts, &tree.span),
            Form::And => chain(",", parts, &tree.span),
            Form::Or => chain(";", parts, &tree.span),
            _ => self.term(tree, &Domain::Any)?,
        })
    }

    /// A term with the variables that have been met.
    pub fn finish(&self, term: Node, line: usize) -> Translated {
        let mut counts = FxHashMap::<&str, usize>::default();
        let mut taken: FxHashSet<String> = self.numbers.keys().cloned().collect();
        let variables = self.variables.iter().map(|variable| {
            let mut name = variable.name.clone();
            while variable.occurrences == 0 && !taken.insert(name.to_lowercase()) {
                let count = counts.entry(&variable.name).or_default();
                *count += 1;
                name = format!("{}{count}", variable.name);
            }
            NamedVariable { name, ..*variable }
        });
        Translated { term, variables: variables.collect(), line }
    }
}
